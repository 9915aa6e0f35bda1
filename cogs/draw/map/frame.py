"""Which part of the map a picture shows, and where on the picture each point of it falls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from rules.space.model import Grid
from rules.space.squares import Point, Square, square_of
from rules.views.map import MapView

WIDTH = 800  # Pixels of map, which a phone shows at a little under half size.
MARGIN = 40  # Above and to the left, for the names of columns and rows.
COMFORTABLE = 20  # Squares across that a phone shows with ease,
READABLE = 24  # and the most that it shows readably.
_AREA = 420_000  # Pixels. The time to draw and the size of the file go by it.
_FEWEST = 14  # Columns in the picture of an open map.
_LARGEST_SQUARE = 72  # Pixels.

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Frame:
    """A block of the map, in cells. A cell is one square, unless the picture is zoomed out."""

    left: int
    top: int
    columns: int
    rows: int
    step: int = 1  # Squares to a cell. More than 1 only on an open map that is zoomed out.
    art_square: int = 0  # Pixels across a square of the background, if there is one.

    @cached_property
    def cell(self) -> int:
        """The width of a cell in pixels: as large as the limits on a picture's width and area allow.

        If the background's squares are nearly of that size, it is theirs, since art that is not resized is sharper and
        quicker.
        """
        by_width = WIDTH // max(self.columns, self.rows)
        by_area = math.isqrt(_AREA // (self.columns * self.rows))
        most = min(_LARGEST_SQUARE, by_width, by_area)
        if most > 32:
            most -= most % 4  # Fewer sizes, so that the tiles of an earlier picture serve again.
        return self.art_square if 0.75 * most <= self.art_square <= 1.1 * most else most

    @property
    def size(self) -> tuple[int, int]:
        """The frame's width and height in pixels."""
        return self.columns * self.cell, self.rows * self.cell

    def pixel(self, point: Point) -> tuple[int, int]:
        """Return the pixel on which a point of the map, in squares, falls, counted from the frame's top left corner."""
        zoom = self.cell / self.step
        return round((point[0] - self.left) * zoom), round((point[1] - self.top) * zoom)

    def box(self, square: Square) -> Box:
        """Return the left, top, right and bottom pixels of a square of the map, all of them inside it."""
        left, top = self.pixel(square)
        right, bottom = self.pixel((square[0] + 1, square[1] + 1))
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def holds(self, point: Point) -> bool:
        """Whether a point of the map, in squares, lies within the frame."""
        return 0 <= point[0] - self.left < self.columns * self.step and 0 <= point[1] - self.top < self.rows * self.step

    def squares(self) -> Iterator[Square]:
        """Yield the map square of each cell, row by row, for a frame that has one square to a cell."""
        return ((self.left + x, self.top + y) for y in range(self.rows) for x in range(self.columns))


def frame_for(view: MapView) -> Frame:
    """Choose the part of the map to draw: a grid is cropped, and an open map is zoomed to show everybody."""
    return _cropped(view, view.grid) if view.grid else _zoomed(view)


def _cropped(view: MapView, grid: Grid) -> Frame:
    """Frame all that is known of the grid if that is readable, or else the focus and the nearest tokens that fit.

    A focus that is on the grid but outside the known part is framed in the second way too. A view of the whole map, or
    one with no focus, always gets all that is known.
    """
    known = _known(view, grid)
    focus = view.focus
    if view.whole or focus is None:
        return known
    misses_focus = grid.holds(square_of(focus)) and not known.holds(focus)
    if max(known.columns, known.rows) <= READABLE and not misses_focus:
        return known
    points = [focus]
    for point in sorted((token.at for token in view.tokens), key=lambda point: math.dist(point, focus)):
        if all(high - low <= READABLE - 3 for low, high in _bounds([*points, point])):
            points.append(point)
    (west, east), (north, south) = _bounds(points)
    columns = min(grid.width, READABLE, max(COMFORTABLE, math.ceil(east - west) + 5))
    rows = min(grid.height, READABLE, max(16, math.ceil(south - north) + 5))
    return Frame(_start(west, east, columns, grid.width), _start(north, south, rows, grid.height), columns, rows)


def _known(view: MapView, grid: Grid) -> Frame:
    """Frame the whole grid or, in fog, only what has been seen with a rim of the dark, so that it is drawn larger.

    If nothing has been seen, the whole grid is framed.
    """
    lit: list[Point] = [square for square in grid.squares() if square not in view.dark] if view.dark else []
    if not lit:
        return Frame(0, 0, grid.width, grid.height)
    (west, east), (north, south) = _bounds(lit)
    columns = min(grid.width, max(12, int(east - west) + 3))
    rows = min(grid.height, max(7, int(south - north) + 3))
    left = _start(west, east + 1, columns, grid.width)
    top = _start(north, south + 1, rows, grid.height)
    return Frame(left, top, columns, rows)


def _start(low: float, high: float, length: int, size: int) -> int:
    """Return where a span of `length` squares begins if it is centred between `low` and `high`.

    It is shifted as needed to lie between 0 and `size`.
    """
    return max(0, min(size - length, round((low + high - length) / 2)))


def _zoomed(view: MapView) -> Frame:
    """Frame an open map around all its tokens and the view's focus, with as many squares to a cell as that takes."""
    points = [token.at for token in view.tokens]
    if view.focus:
        points.append(view.focus)
    (west, east), (north, south) = _bounds(points or [(_FEWEST / 2, 4.0)])
    extent = max(east - west, south - north)
    step = next(step for step in round_numbers() if extent / step <= COMFORTABLE - 4)
    columns = max(_FEWEST, math.ceil(extent / step) + 4)
    rows = max(9, math.ceil((south - north) / step) + 4)
    left = round((west + east) / 2 / step - columns / 2)
    top = round((north + south) / 2 / step - rows / 2)
    # Squares above and left of A1 have no names, so they are shown only if somebody is there.
    if west >= 0:
        left = max(0, left)
    if north >= 0:
        top = max(0, top)
    return Frame(left * step, top * step, columns, rows, step)


def round_numbers() -> Iterator[int]:
    """Yield 1, 2, 5, 10, 20, 50 and so on, without end."""
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _bounds(points: list[Point]) -> list[tuple[float, float]]:
    """Return the least and the greatest x of the points as one pair, and the same for y as another."""
    return [(min(values), max(values)) for values in zip(*points, strict=True)]
