"""Sight, cover and paths, on drawn grids and on seeded random ones."""

import math
from itertools import pairwise, product
from random import Random

import pytest

from rules.space import drawing
from rules.space.edges import edge_between, edges_of, segments_of, snap
from rules.space.layout import Cover, Layout, layout_of, lies_between, steps
from rules.space.model import Door, Grid
from rules.space.paths import paths_on
from rules.space.rows import read_rows, read_size
from rules.space.squares import name_of, read_squares, square_named
from rules.text.refusal import Refusal

NOBODY = frozenset()


def random_grid(seed):
    rng = Random(seed)
    rows = tuple("".join(rng.choices(".#+'*o~", [30, 4, 1, 1, 1, 2, 2], k=9)) for _ in range(7))
    lines = [[(rng.uniform(0, 9), rng.uniform(0, 7)) for _ in "ab"] for _ in range(3)]
    walls, *doors = (snap(*line, 9, 7) for line in lines)
    doors = [Door(segments=segments_of(edges - walls), state=rng.choice("+'*")) for edges in doors[:1] if edges - walls]
    return Grid(rows=rows, walls=segments_of(walls), doors=tuple(doors))


def at(*names):
    return [square_named(name) for name in names]


@pytest.mark.parametrize("seed", range(10))
def test_sight_is_the_same_both_ways(seed):
    grid = random_grid(seed)
    layout, floor = Layout(grid), [square for square in grid.squares() if grid.terrain(square) in ".'o~"]
    answers = set()
    for one, other in product(floor, floor):
        there, back = layout.stopped_at(one, other) == other, layout.stopped_at(other, one) == one
        assert there == back == layout.sees(one, other)
        answers.add(there)
    assert answers == {True, False}


@pytest.mark.parametrize("seed", range(20))
def test_no_path_crosses_a_wall_or_cuts_its_corner_and_each_is_the_shortest(seed):
    grid = random_grid(seed)
    paths, rng = paths_on(layout_of(grid)), Random(seed)
    walls = set(edges_of([*grid.walls, *(part for door in grid.doors if door.state == "*" for part in door.segments)]))
    floor = [square for square in grid.squares() if grid.terrain(square) == "."]
    start, foe = rng.sample(floor, 2)
    costs = paths.within(start, 1000, frozenset([foe]))
    for end in floor:
        route = paths.to(start, end, frozenset([foe]))
        assert (route and route.cost) == pytest.approx(costs.get(end))
        for one, other in pairwise(route.squares if route else ()):
            assert other != foe
            for corner in {(one[0], other[1]), (other[0], one[1])}:
                assert grid.holds(corner)
                assert grid.terrain(corner) not in "#*"
                assert not walls & {edge_between(one, corner), edge_between(corner, other)}


@pytest.mark.parametrize("seed", range(20))
def test_a_room_of_slanting_walls_stays_closed(seed):
    rng = Random(seed)
    corners = [
        (rng.randint(2, 8) / 2, 5.5),
        (5.5, rng.randint(2, 8) / 2),
        (rng.uniform(7, 10), 5),
        (6, rng.randint(7, 10)),
    ]
    edges = set().union(*(snap(*side, 11, 11) for side in pairwise([*corners, corners[0]])))
    grid = Grid(rows=("." * 11,) * 11, walls=segments_of(edges))
    assert set(edges_of(grid.walls)) == edges
    assert paths_on(layout_of(grid)).to((5, 5), (0, 0), NOBODY) is None


def test_a_diagonal_costs_root_two_and_rough_ground_double():
    paths = paths_on(layout_of(read_rows("..~./##.#/....")))
    assert paths.to(*at("A1", "D1"), NOBODY).cost == 4
    assert paths_on(layout_of(None)).to(*at("A1", "D3"), NOBODY).cost == pytest.approx(1 + 2 * math.sqrt(2))


def test_a_shut_door_stops_sight_but_not_a_path_and_a_locked_one_stops_both():
    shut, locked = read_rows(".+."), read_rows(".*.")
    route = paths_on(layout_of(shut)).to(*at("A1", "C1"), NOBODY)
    assert not layout_of(shut).sees(*at("A1", "C1"))
    assert layout_of(drawing.opened_along(shut, route.squares)).sees(*at("A1", "C1"))
    assert paths_on(layout_of(locked)).to(*at("A1", "C1"), NOBODY) is None


@pytest.mark.parametrize(
    ("rows", "shooter", "target", "cover"),
    [
        ("...o.", "A1", "E1", Cover.LOW),
        ("...o.", "E1", "A1", Cover.NONE),
        ("..../..#./....", "B3", "D1", None),
        ("..../..#./....", "A1", "D1", Cover.NONE),
        ("..#./..../....", "B3", "D1", Cover.CORNER),
        ("..#./..../....", "D1", "B3", Cover.NONE),
    ],
)
def test_cover_is_what_stands_next_to_the_target(rows, shooter, target, cover):
    layout, pair = layout_of(read_rows(rows)), at(shooter, target)
    assert (layout.cover(*pair) if layout.sees(*pair) else None) == cover


def test_sight_from_far_off_the_grid_still_meets_its_walls():
    layout = layout_of(read_rows("#../.../..."))
    assert not layout.sees((-5_000_000, 0), (2, 0))
    assert layout.sees((-5_000_000, 1), (2, 1))


def test_the_squares_between_two_are_those_that_the_line_enters():
    for end in product(range(-4, 5), repeat=2):
        entered = {(x, y) for x, y, _, _ in steps((0, 0), end)} - {(0, 0)}
        assert {each for each in product(range(-5, 6), repeat=2) if lies_between(each, (0, 0), end)} == entered


def test_looking_around_shows_the_room_and_its_walls_and_nothing_behind():
    grid = read_rows("..#../..+../..#..")
    assert set(filter(grid.holds, layout_of(grid).seen_from((0, 0)))) == set(read_squares("A1-C3"))


def test_floor_clears_a_thin_wall_between_the_squares_named():
    grid = Grid(rows=("..", ".."), walls=((1, 0, 1, 2),))
    assert drawing.drawn(grid, read_squares("A1-B1"), ".").walls == ((1, 1, 1, 2),)


@pytest.mark.parametrize(
    "typed",
    ["...#/.'o.", "...#\r\n.'o.\r\n", "```\n...#  \n.'o.\n```", "```text\n…#\n.’O.```", "\ufeff. . . #\n\n. ' o ."],
)
def test_rows_read_the_same_however_they_were_pasted(typed):
    assert read_rows(typed).rows == ("...#", ".'o.")


@pytest.mark.parametrize(
    ("read", "typed", "said"),
    [
        (read_rows, ".../..", "Row 2 is 2 squares long, but row 1 is 3"),
        (read_rows, ".../.x.", "“x” at B2"),
        (read_rows, "." * 101, "101 by 1"),
        (read_rows, "``` ```", "no rows"),
        (read_size, "0x5", "0 by 5"),
        (read_size, "big", "not a size"),
        (read_squares, "C1-5", "not a square"),
        (read_squares, "A1-ZZ999", "at most"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(read, typed, said):
    with pytest.raises(Refusal, match=said):
        read(typed)


def test_squares_are_named_in_any_case_and_past_z():
    assert [name_of(square) for square in read_squares("z1 - AA1; cv100")] == ["Z1", "AA1", "CV100"]
