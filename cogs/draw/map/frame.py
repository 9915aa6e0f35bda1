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
COMFORTABLE, READABLE = 20, 24  # Squares across, on a phone.
_AREA = 420_000  # Pixels. The time to draw and the size of the file go by it.
_FEWEST = 14
_LARGEST_SQUARE = 72

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Frame:
    left: int
    top: int
    columns: int
    rows: int
    step: int = 1  # Squares to a cell. More than 1 only on an open map that is zoomed out.
    art_square: int = 0  # Pixels across a square of the background, if there is one.

    @cached_property
    def cell(self) -> int:
        """Pixels across a cell. Art that is nearly of that size is drawn as it is, which is sharper and quicker."""
        most = min(
            _LARGEST_SQUARE, WIDTH // max(self.columns, self.rows), math.isqrt(_AREA // (self.columns * self.rows))
        )
        return self.art_square if 0.75 * most <= self.art_square <= 1.1 * most else most

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.cell, self.rows * self.cell

    def pixel(self, point: Point) -> tuple[int, int]:
        zoom = self.cell / self.step
        return round((point[0] - self.left) * zoom), round((point[1] - self.top) * zoom)

    def box(self, square: Square, inset: float = 0) -> Box:
        """A square's pixels, less a share of its width on every side."""
        (x, y), gap, cell = self.pixel(square), round(self.cell * inset), self.cell
        return x + gap, y + gap, x + cell - 1 - gap, y + cell - 1 - gap

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left < self.columns * self.step and 0 <= point[1] - self.top < self.rows * self.step

    def squares(self) -> Iterator[Square]:
        return ((self.left + x, self.top + y) for y in range(self.rows) for x in range(self.columns))


def frame_for(view: MapView) -> Frame:
    return _cropped(view, view.grid) if view.grid else _zoomed(view)


def _cropped(view: MapView, grid: Grid) -> Frame:
    """All that is known of the grid, if that is readable. Otherwise the focus, and the nearest tokens that fit."""
    known = _known(view, grid)
    if (
        view.whole
        or view.focus is None
        or (max(known.columns, known.rows) <= READABLE and not _misses(known, view.focus, grid))
    ):
        return known
    focus, points = view.focus, [view.focus]
    for point in sorted((token.at for token in view.tokens), key=lambda point: math.dist(point, focus)):
        if all(high - low <= READABLE - 3 for low, high in _bounds([*points, point])):
            points.append(point)
    (left, columns), (top, rows) = (
        _span(low, high, min(size, READABLE, max(least, math.ceil(high - low) + 5)), size)
        for (low, high), least, size in zip(_bounds(points), (COMFORTABLE, 16), (grid.width, grid.height), strict=True)
    )
    return Frame(left, top, columns, rows)


def _known(view: MapView, grid: Grid) -> Frame:
    """In fog, what has been seen and a rim of the dark, so that it is drawn as large as it can be."""
    lit: list[Point] = [square for square in grid.squares() if square not in view.dark] if view.dark else []
    if not lit:
        return Frame(0, 0, grid.width, grid.height)
    (left, columns), (top, rows) = (
        _span(low, high + 1, min(size, max(least, int(high - low) + 3)), size)
        for (low, high), least, size in zip(_bounds(lit), (12, 7), (grid.width, grid.height), strict=True)
    )
    return Frame(left, top, columns, rows)


def _misses(frame: Frame, point: Point, grid: Grid) -> bool:
    return grid.holds(square_of(point)) and not frame.holds(point)


def _span(low: float, high: float, length: int, size: int) -> tuple[int, int]:
    """The first square and the length of a span that is centred between two points, as far as the grid allows."""
    return max(0, min(size - length, round((low + high - length) / 2))), length


def _zoomed(view: MapView) -> Frame:
    """An open map has no edges, so the picture takes in everybody."""
    points = [token.at for token in view.tokens] + ([view.focus] if view.focus else []) or [(_FEWEST / 2, 4.0)]
    (west, east), (north, south) = _bounds(points)
    extent = max(east - west, south - north)
    step = next(step for step in round_numbers() if extent / step <= COMFORTABLE - 4)
    columns = max(_FEWEST, math.ceil(extent / step) + 4)
    rows = max(9, math.ceil((south - north) / step) + 4)
    left, top = round((west + east) / 2 / step - columns / 2), round((north + south) / 2 / step - rows / 2)
    return Frame(left * step, top * step, columns, rows, step)


def round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _bounds(points: list[Point]) -> list[tuple[float, float]]:
    return [(min(values), max(values)) for values in zip(*points, strict=True)]
