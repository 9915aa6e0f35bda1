"""Long searches share their work, and still find the shortest way."""

import gc
import weakref
from random import Random

import pytest

from rules.requests.auto import Auto
from rules.requests.maps import Draw
from rules.space import paths
from rules.space.layout import layout_of
from rules.space.model import Grid
from rules.space.paths import Paths, paths_on
from rules.space.squares import name_of
from tests.rules.table import Table


@pytest.mark.parametrize("seed", range(12))
def test_a_shared_search_finds_what_a_flood_finds(seed, monkeypatch):
    monkeypatch.setattr(paths, "_QUICK_SEARCH", 1)
    rng = Random(seed)
    marks = "." * (6 + 8 * seed) + "##+~o*"
    rows = tuple("".join(rng.choices(marks, k=14)) for _ in range(11))
    grid = Grid(rows=rows, walls=((4, 0, 4, 7),), windows=((8, 5, 13, 5),))
    ways = paths_on(layout_of(grid), ("exact", "equal", "alternating")[seed % 3])
    floor = [square for square in grid.squares() if grid.terrain(square) == "."]
    assert all(ways.exits(square) == ways._work_out_exits(square) for square in grid.squares())
    start, *barred = rng.sample(floor, 8)
    costs = ways.within(start, 999, frozenset(barred))
    for end in rng.sample(floor, 20):
        route = ways.to(start, end, frozenset(barred))
        assert (route and route.cost) == pytest.approx(costs.get(end))


def test_a_crowd_behind_a_long_wall_searches_the_map_once(monkeypatch):
    grid = Grid(rows=(*["." * 30 + "#" + "." * 29] * 59, "." * 60))
    ways, looked_at, exits = paths_on(layout_of(grid)), [], Paths.exits
    monkeypatch.setattr(Paths, "exits", lambda self, square: looked_at.append(square) or exits(self, square))
    for row in range(40):
        assert ways.beside((5, row), (50, 3), frozenset([(50, 3)]), frozenset([(50, 3), (4, row)]))
    assert len(looked_at) < 60 * 60 + 40 * 400  # Each alone would look at some 2,500 squares.


def test_the_tactic_keeps_no_layout_that_the_bounded_caches_have_let_go():
    table, layouts = Table("generic", seed=1), weakref.WeakSet()
    table.map(size="30x12")
    table.do(Draw(what="cover", squares="F1-F8"))
    table.add("Blue, HP 9999, Bow (+0, 1d4, range 60 m)", side="party", at="B5")
    table.add("Red, HP 9999, Bow (+0, 1d4, range 60 m)", at="P5")
    table.initiative()
    for column in range(20):  # Each door makes a new layout.
        table.do(Draw(what="door", squares=name_of((column, 11))))
        table.do(Auto())
        layouts.add(table.scene.layout)
    layout_of.cache_clear()
    paths_on.cache_clear()
    gc.collect()
    assert len(layouts) <= 1
