"""A quick way to ask `Layout.sees` of every square at once, by sweeping the shadows of walls outward from the eye.

Each eighth of the compass is swept apart. Within one, a square is `depth` columns out and `side` rows across, with
0 <= side <= depth, and the line to its centre has the slope side / depth. A line that runs exactly along the edge of
a shadow touches a corner, and for those few `Layout.sees` itself is asked.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.space.squares import Square

Slopes = tuple[float, float]  # The lines strictly between these two slopes.
Corner = tuple[int, int]  # The side and depth of a square's corner, doubled so that they are whole.
IsClear = Callable[[int, int, int, int], bool]

_EVERY_SLOPE: Slopes = (-0.1, 1)  # It takes in the level line, and leaves out the diagonal, which is all corners.


@dataclass(frozen=True, slots=True)
class _Octant:
    """One eighth of the compass around the eye, with its own two axes."""

    eye: Square
    outward: Square  # One step deeper.
    across: Square  # One step to the side.
    depths: int  # How far the grid goes each way.
    sides: int

    def square(self, depth: int, side: int) -> Square:
        """Return the map square that lies `depth` steps outward from the eye and `side` steps across."""
        x, y = self.eye
        return x + depth * self.outward[0] + side * self.across[0], y + depth * self.outward[1] + side * self.across[1]


def squares_in_sight(
    eye: Square, width: int, height: int, is_clear: IsClear, sees: Callable[[Square, Square], bool]
) -> set[Square]:
    """Return `eye`, which must be a clear square of the grid, and every square in sight of it. Walls are left out.

    `is_clear(x, y, dx, dy)` says whether sight passes from a square to the next. `sees(eye, square)` settles the lines
    that touch a corner.
    """
    x, y = eye
    room = {(1, 0): width - 1 - x, (-1, 0): x, (0, 1): height - 1 - y, (0, -1): y}
    seen = {eye}
    for level, upright in product([(1, 0), (-1, 0)], [(0, 1), (0, -1)]):
        for outward, across in ((level, upright), (upright, level)):
            octant = _Octant(eye, outward, across, room[outward], room[across])
            lit, corners = _sweep(octant, is_clear)
            seen.update(lit, _seen_past_corners(octant, corners, sees))
    return seen


def _sweep(octant: _Octant, is_clear: IsClear) -> tuple[list[Square], set[Corner]]:
    """Sweep an octant outward, and return the squares whose centres no shadow touches and the shadows' corners."""
    lit = [_EVERY_SLOPE]
    squares: list[Square] = []
    corners: set[Corner] = {(1, 1)}

    def shade(low: Corner, high: Corner) -> None:
        """Cast a shadow between two corners: remove its slopes from the lit ones, and note the corners."""
        corners.update((low, high))
        lit[:] = _outside(lit, low[0] / low[1], high[0] / high[1])

    for depth in range(1, octant.depths + 1):
        near, far = 2 * depth - 1, 2 * depth + 1
        sides = _sides_touched(lit, depth, min(depth, octant.sides))
        if not sides:
            break
        # A line enters the column, passes its centres, and only then may cross into another of its rows.
        for side in sides:
            if not is_clear(*octant.square(depth - 1, side), *octant.outward):
                shade((2 * side - 1, near), (2 * side + 1, near))
        for low, high in lit:
            squares += (octant.square(depth, side) for side in sides if low < side / depth < high)
        for side in sides:
            if side and not is_clear(*octant.square(depth, side - 1), *octant.across):
                shade((2 * side - 1, far), (2 * side - 1, near))
    return squares, corners


def _sides_touched(lit: list[Slopes], depth: int, most: int) -> list[int]:
    """List the rows, up to `most`, of the column at this depth that any unshadowed line from the eye passes through."""
    sides: set[int] = set()
    for low, high in lit:
        first, last = math.floor(low * (depth - 0.5)), math.ceil(high * (depth + 0.5))
        sides.update(range(max(first, 0), min(last, most) + 1))
    return sorted(sides)


def _outside(lit: list[Slopes], start: float, end: float) -> list[Slopes]:
    """Return what is left of the unshadowed ranges of slope when a shadow falls from slope `start` to slope `end`."""
    parts = (part for low, high in lit for part in ((low, min(high, start)), (max(low, end), high)))
    return [(low, high) for low, high in parts if low < high]


def _seen_past_corners(
    octant: _Octant, corners: set[Corner], sees: Callable[[Square, Square], bool]
) -> Iterator[Square]:
    """Yield the squares in sight whose centres are exactly in line with the eye and one of the corners."""
    strides = {Fraction(side, depth).as_integer_ratio() for side, depth in corners if side > 0}
    for side, depth in strides:
        for times in range(1, min(octant.depths // depth, octant.sides // side) + 1):
            square = octant.square(times * depth, times * side)
            if not sees(octant.eye, square):
                break
            yield square
