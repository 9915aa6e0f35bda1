"""Which part of the map a picture shows, and where on the picture each point of it falls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from rules.space.model import Grid
from rules.space.squares import Point, Square
from rules.views.map import MapView

WIDTH = 800  # Pixels of map, which a phone shows at a little under half size.
MARGIN = 36  # Above and to the left, for the names of columns and rows.
COMFORTABLE, READABLE = 20, 24  # Squares across, on a phone.
_AREA = 420_000  # Pixels. The time to draw and the size of the file go by it.
_FEWEST = 14
_LARGEST_SQUARE = 72

Box = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Frame:
    left: int
    top: int
    columns: int
    rows: int
    step: int = 1  # Squares to a cell. More than 1 only on an open map that is zoomed out.

    @property
    def cell(self) -> int:
        """Pixels across a cell."""
        return min(
            _LARGEST_SQUARE, WIDTH // max(self.columns, self.rows), math.isqrt(_AREA // (self.columns * self.rows))
        )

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
    """The whole grid if it is readable. Otherwise the focus, with as many of the nearest tokens as fit."""
    if view.whole or view.focus is None or max(grid.width, grid.height) <= READABLE:
        return Frame(0, 0, grid.width, grid.height)
    focus, points = view.focus, [view.focus]
    for point in sorted((token.at for token in view.tokens), key=lambda point: math.dist(point, focus)):
        if all(high - low <= READABLE - 3 for low, high in _bounds([*points, point])):
            points.append(point)
    (left, columns), (top, rows) = (
        _span(*bounds, least, size)
        for bounds, least, size in zip(_bounds(points), (COMFORTABLE, 16), (grid.width, grid.height), strict=True)
    )
    return Frame(left, top, columns, rows)


def _span(low: float, high: float, least: int, size: int) -> tuple[int, int]:
    length = min(size, READABLE, max(least, math.ceil(high - low) + 5))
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
