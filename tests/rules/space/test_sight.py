"""There is one definition of sight, and a move that fog stops costs what was walked."""

from random import Random

import pytest

from rules.files.maps.stock import stock_maps
from rules.space.layout import Layout
from rules.space.model import DOOR, LOCKED_DOOR, WALL, Grid
from rules.space.rows import read_rows
from tests.rules.table import ANN, Table


def assert_one_sight(grid, eyes):
    layout = Layout(grid)
    clear = [square for square in grid.squares() if grid.terrain(square) not in (WALL, DOOR, LOCKED_DOOR)]
    for eye in [*Random(1).sample(clear, min(eyes, len(clear))), (-3, 2)]:
        assert layout.seen_from(eye) & set(clear) == {square for square in clear if layout.sees(eye, square)}, eye


@pytest.mark.parametrize("name", stock_maps())
def test_fog_lifts_from_just_the_squares_that_are_in_sight(name):
    assert_one_sight(read_rows(stock_maps()[name].rows), eyes=12)


@pytest.mark.parametrize("seed", range(12))
def test_so_it_does_among_pillars_and_thin_walls(seed):
    rng = Random(seed)
    rows = ["".join(rng.choices(".#", (12 - seed, 1), k=13)) for _ in range(10)]
    corners = [(rng.randint(1, 10), rng.randint(1, 7)) for _ in range(seed % 3 * 6)]
    walls = [rng.choice([(x, y, x + 2, y), (x, y, x, y + 1)]) for x, y in corners]
    assert_one_sight(Grid(rows=read_rows("/".join(rows)).rows, walls=walls), eyes=15)


@pytest.mark.parametrize("rules", ["hostile-intent", "generic", "star-frontiers"])
def test_a_stopped_move_is_charged_like_a_move_to_where_it_stops(rules):
    def walk(to):
        table = Table(rules, seed=1)
        table.option("fog", "on")
        table.map("." * 40 + "/##." + "#" * 37 + "/##." + "#" * 37 + "/##." + "#" * 37)
        table.join("Mara", at="A1")
        table.add("Guard", at="C4")
        table.initiative()
        return table, table.act("Mara", "move", destination=to, by=ANN)

    (stopped, told), (short, told_short) = walk("AN1"), walk("C1")
    assert "the move stops" in told.public
    assert stopped["Mara"] == short["Mara"]
    flags = [[line.text for line in each.report.lines if line.kind == "flag"] for each in (told, told_short)]
    assert flags[0] == flags[1]
