"""Thin walls and doors lie on the edges between squares. Here they are turned to and from other forms."""

import math
from collections.abc import Iterable, Iterator

from rules.space.model import Segment
from rules.space.squares import Point, Square

Edge = tuple[Square, Square]  # The two squares that it parts, the western or northern one first.


def edge_between(one: Square, other: Square) -> Edge:
    """Return the edge between two neighbouring squares, which is the same whichever is given first."""
    return (one, other) if one < other else (other, one)


def edges_of(segments: Iterable[Segment]) -> Iterator[Edge]:
    """Split segments of wall into edges, each one square long."""
    for x1, y1, x2, y2 in segments:
        yield from (((x1 - 1, y), (x1, y)) for y in range(y1, y2))
        yield from (((x, y1 - 1), (x, y1)) for x in range(x1, x2))


def segments_of(edges: Iterable[Edge]) -> tuple[Segment, ...]:
    """Join edges that are in line into as few straight segments as will do, and return those in sorted order."""
    starts: dict[tuple[bool, int, int], Square] = {}  # Where each segment starts, by whether it is upright and its end.
    for before, (x, y) in sorted(set(edges)):
        upright = before[1] == y
        start = starts.pop((upright, x, y), (x, y))  # It goes on with a segment that ends here, or begins one.
        end = (x, y + 1) if upright else (x + 1, y)
        starts[upright, *end] = start
    return tuple(sorted((*start, x, y) for (_, x, y), start in starts.items()))


def snap(start: Point, end: Point, width: int, height: int) -> set[Edge]:
    """Return the grid's edges that stand for a wall drawn at any angle from `start` to `end`.

    It parts two neighbours if it runs between their centres, so a room that is closed stays closed. Whatever lies
    outside a grid of this size is left out.
    """
    # A nudge that follows no likely slope, so that a wall exactly through a centre falls to one side of it.
    start, end = ((x - 1e-6 * math.pi, y - 1e-6) for x, y in (start, end))
    across = _crossings(start, end, width, height)
    down = _crossings(start[::-1], end[::-1], height, width)
    return {((x - 1, y), (x, y)) for x, y in across} | {((x, y - 1), (x, y)) for y, x in down}


def _crossings(start: Point, end: Point, width: int, height: int) -> Iterator[Square]:
    """Yield, for each row whose line of centres a wall crosses, the first square to the east of the wall.

    A crossing outside the grid, or on its rim, is left out.
    """
    (x1, y1), (x2, y2) = sorted((start, end), key=lambda point: point[1])
    for row in range(max(0, math.ceil(y1 - 0.5)), min(height, math.ceil(y2 - 0.5))):
        column = math.ceil(x1 + (x2 - x1) * (row + 0.5 - y1) / (y2 - y1) - 0.5)
        if 0 < column < width:
            yield column, row
