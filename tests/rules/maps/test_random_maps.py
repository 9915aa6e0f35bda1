"""Every random map can be fought on, whatever its kind, number and size."""

from random import Random

import pytest

from rules.files.maps.random_maps import RandomPlace, place_kinds, read_place
from rules.space.layout import layout_of
from rules.space.model import COVER, FLOOR, WALL
from rules.space.paths import paths_on
from rules.space.squares import read_squares
from rules.text.refusal import Refusal

KINDS = ["deck", "warehouse", "street", "bar", "woods", "cave", "dungeon"]


def reach(grid, start, barred=frozenset()):
    return set(paths_on(layout_of(grid)).within(start, 1e9, barred))


@pytest.mark.parametrize("kind", KINDS)
def test_every_map_is_connected_and_has_cover_and_starting_places(kind):
    rng = Random(kind)
    sizes = [None] * 8 + ["6x6", "6x40", "60x7", "45x45"]
    sizes += [f"{rng.randint(6, 24)}x{rng.randint(6, 24)}" for _ in range(14)]
    for number, size in enumerate(sizes):
        board = RandomPlace(kind, number).map(1.5, size)
        grid, (ours, theirs) = board.grid, map(read_squares, board.starts)
        assert size in (None, f"{grid.width}x{grid.height}")
        assert reach(grid, ours[0]) == {square for square in grid.squares() if grid.terrain(square) != WALL}
        assert COVER in "".join(grid.rows)
        assert not set(ours) & set(theirs)
        assert {grid.terrain(square) for square in ours + theirs} == {FLOOR}
        assert size or min(len(ours), len(theirs)) >= 6


@pytest.mark.parametrize("kind", KINDS)
def test_no_single_square_bars_the_way_between_the_sides(kind):
    for number in range(4):
        board = RandomPlace(kind, number).map(1.5)
        ours, theirs = map(read_squares, board.starts)
        route = paths_on(layout_of(board.grid)).to(ours[0], theirs[0], frozenset())
        for square in set(route.squares) - {*ours, *theirs}:
            assert any(reach(board.grid, start, frozenset([square])) & set(theirs) for start in ours), (number, square)


def test_a_number_stands_for_one_map():
    assert place_kinds().keys() == set(KINDS)
    drawn = read_place("random cave", Random(1))
    assert read_place(drawn.layout, Random(2)).map(2) == drawn.map(2)
    assert read_place(drawn.map(2).name, Random(3)) == drawn
    assert RandomPlace("cave", drawn.number + 1).map(2).grid != drawn.map(2).grid


@pytest.mark.parametrize(
    ("typed", "size", "cause"),
    [
        ("random castle", None, "no kind of place called “castle”. .*(deck|cave)"),
        ("random 4217", None, "which kind of place"),
        ("random bar 12345678901", None, "at most 9 digits"),
        ("random bar", "5x20", "at least 6 by 6"),
        ("random bar", "101x20", "100 by 100"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_cause(typed, size, cause):
    with pytest.raises(Refusal, match=cause):
        read_place(typed, Random(0)).map(1.5, size)
