"""The squares that a blast or a cloud of smoke covers, as far as one viewer may know them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.places.areas import Area
from rules.engine.places.blasts import is_within
from rules.engine.scene import AnyScene
from rules.space.model import Blast, Cloud, Map
from rules.space.squares import Point, Square, centre, square_of

_WIDEST = 40  # Squares of radius. On open ground a wider mark is not listed square by square.


@dataclass(frozen=True, slots=True)
class Mark:
    """The ground that a blast or a cloud covers. It holds no square that is dark to the viewer."""

    full: frozenset[Square] = frozenset()
    half: frozenset[Square] = frozenset()  # Where a blast did half of its harm.
    middle: Point | None = None  # None for a cone or a line, and where it is dark.
    # On open ground, which has no walls, a round mark is also two circles: their radii in squares, full and half.
    circles: tuple[float, float] | None = None


def blast_mark(scene: AnyScene, board: Map, dark: frozenset[Square]) -> Mark | None:
    """Return the squares that the latest blast hit in full and by half, leaving out the `dark` ones.

    It lasts for the rest of its round and the next. Returns None after that, or if none of it can be seen.
    """
    blast = board.blast
    if blast is None or scene.clock - blast.clock > scene.rules.time.round_length:
        return None
    reach = max(blast.radius or 0, blast.reach or 0)
    full = set[Square]()
    half = set[Square]()
    for square in _squares_around(board, blast.at, reach):
        if square in dark:
            continue
        in_full = _takes_it_in_full(board, blast, square)
        in_reach = blast.reach is not None and is_within(board, blast.at, centre(square), blast.reach)
        if (in_full or in_reach) and _was_exposed(scene, board, blast, square):
            marked = full if in_full else half
            marked.add(square)
    circles = None
    is_round = blast.shape in (None, "radius")
    if board.grid is None and is_round:
        circles = board.squares_in(blast.radius or 0), board.squares_in(reach)
    if not (full or half or circles):
        return None
    shows_middle = is_round and not blast.hollow and square_of(blast.at) not in dark
    middle = blast.at if circles or shows_middle else None
    return Mark(frozenset(full), frozenset(half), middle, circles)


def smoke_marks(scene: AnyScene, board: Map, dark: frozenset[Square]) -> tuple[Mark, ...]:
    """Return the squares covered by each cloud of smoke, less the `dark` ones. A cloud that is all dark is left out."""
    marks = (_smoke_mark(scene, board, cloud, dark) for cloud in scene.space.clouds)
    return tuple(mark for mark in marks if mark.full or mark.circles)


def _smoke_mark(scene: AnyScene, board: Map, cloud: Cloud, dark: frozenset[Square]) -> Mark:
    """Mark the squares that a cloud covers, other than the `dark` ones. On open ground the mark has its circle too."""
    near = (square for square in _squares_around(board, cloud.at, cloud.radius) if square not in dark)
    squares = frozenset(square for square in near if scene.space.is_in(cloud, centre(square)))
    if board.grid:
        return Mark(squares)
    radius = board.squares_in(cloud.radius)
    return Mark(squares, middle=cloud.at, circles=(radius, radius))


def _takes_it_in_full(board: Map, blast: Blast, square: Square) -> bool:
    """Whether the square is in the blast's inner circle or its area, walls aside.

    It is False for the middle square of a hollow blast, and for a blast with no radius.
    """
    if blast.radius is None or (blast.hollow and square == square_of(blast.at)):
        return False
    if blast.shape is None:
        return is_within(board, blast.at, centre(square), blast.radius)
    area = Area(blast.shape, blast.radius, blast.at, blast.toward or blast.at, blast.diagonals)
    return area.holds(centre(square), board.scale)


def _was_exposed(scene: AnyScene, board: Map, blast: Blast, square: Square) -> bool:
    """Whether the square lay open to the blast, with no wall between.

    The blast's own record decides, or if it has none, the walls as they are now.
    """
    if board.grid is None or blast.exposed is None:
        return scene.space.layout.sees(square_of(blast.at), square)
    return bool(int(blast.exposed, 16) & board.grid.bits([square]))


def _squares_around(board: Map, point: Point, metres: float) -> Iterator[Square]:
    """Yield the map's block of squares that holds everything within this distance of a point.

    On open ground, a very wide block yields nothing.
    """
    x, y = square_of(point)
    span = math.ceil(board.squares_in(metres)) + 1
    if board.grid:
        columns = range(max(0, x - span), min(board.grid.width, x + span + 1))
        rows = range(max(0, y - span), min(board.grid.height, y + span + 1))
    elif span <= _WIDEST:
        columns = range(x - span, x + span + 1)
        rows = range(y - span, y + span + 1)
    else:
        return iter(())
    return ((column, row) for row in rows for column in columns)
