"""Universal VTT (.dd2vtt, .uvtt, .df2vtt): one JSON document, measured in squares, as map makers export it."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from rules.space.drawing import with_terrain
from rules.space.edges import Edge, segments_of, snap
from rules.space.model import COVER, Door, Grid
from rules.space.rows import bare_grid
from rules.space.squares import Point, Square
from rules.text import limits
from rules.text.faults import cause_of
from rules.text.refusal import Refusal

_BoundedNumber = Annotated[float, Field(ge=-limits.FIGURE, le=limits.FIGURE)]


class _Pair(BaseModel):
    """A point or a size, in squares."""

    x: _BoundedNumber
    y: _BoundedNumber


class _Resolution(BaseModel):
    """Where the map begins, and how large it is."""

    map_origin: _Pair = _Pair(x=0, y=0)  # A cropped export keeps the whole building's walls, measured from its corner.
    map_size: _Pair


class _Portal(BaseModel):
    """A door or a window, whose `bounds` are its two ends."""

    bounds: list[_Pair]
    closed: bool = True  # If not, Dungeondraft means a window, and Arkenforge an open door. We make a window.


class UniversalMap(BaseModel):
    """The parts of a Universal VTT file that we use. Lights are not among them."""

    resolution: _Resolution
    line_of_sight: list[list[_Pair]] | None = None
    objects_line_of_sight: list[list[_Pair]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None  # In base64.

    @property
    def size(self) -> tuple[float, float]:
        """The map's width and height, in squares."""
        return self.resolution.map_size.x, self.resolution.map_size.y

    def points(self, line: Iterable[_Pair]) -> list[Point]:
        """Convert a line of the file to points measured from the map's own corner."""
        origin = self.resolution.map_origin
        return [(point.x - origin.x, point.y - origin.y) for point in line]


def read_export(text: str) -> UniversalMap:
    """Parse a Universal VTT file, or refuse with the place of its first fault."""
    try:
        return UniversalMap.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = f"at {place}: {cause_of(first)}" if place else cause_of(first)
        raise Refusal(f"That is not a whole Universal VTT map ({cause}). Export it again.") from None


def grid_of(export: UniversalMap) -> Grid:
    """Build a grid from a Universal VTT file. Refuse a map with too many squares, points, walls or doors.

    A closed portal becomes a door, and an open one a window. These and the walls move to the nearest edges of squares,
    and furniture becomes low cover.
    """
    grid = bare_grid(*(math.ceil(round(side, 2)) for side in export.size))
    walls = export.line_of_sight or []
    furniture = export.objects_line_of_sight or []
    portals = export.portals or []
    if sum(map(len, [*walls, *furniture, *(portal.bounds for portal in portals)])) > limits.MAP_POINTS:
        raise Refusal(f"That map's walls have more than {limits.MAP_POINTS:,} points. Export a part of it.")

    def edges(line: list[Point]) -> set[Edge]:
        """Return the edges of squares that lie nearest to a line through these points."""
        return {edge for ends in pairwise(line) for edge in snap(*ends, grid.width, grid.height)}

    doors = []
    windows: set[Edge] = set()
    openings: set[Edge] = set()
    for portal in sorted(portals, key=lambda portal: not portal.closed):  # Where both want an edge, the door has it.
        bounds = export.points(portal.bounds)
        own = (edges(bounds) or edges(_widened(bounds))) - openings
        openings |= own
        if not portal.closed:
            windows |= own
        elif own:
            doors.append({"segments": segments_of(own)})
    wall_edges = {edge for line in walls for edge in edges(export.points(line))}
    thin = segments_of(wall_edges - openings)
    covered = {square for line in furniture if line for square in _under(export.points(line), grid)}
    try:
        rows = with_terrain(grid, covered, COVER).rows
        return Grid(rows=rows, walls=thin, windows=segments_of(windows), doors=tuple(map(Door.model_validate, doors)))
    except ValidationError:
        most = f"{limits.MAP_WALLS:,} straight walls and {limits.MAP_DOORS} doors"
        raise Refusal(f"A map holds at most {most}, and that one has more. Export a part of it.") from None


def _widened(portal: list[Point]) -> list[Point]:
    """Return the two ends of a door narrower than a square, stretched about its middle to a square's width.

    Unstretched, it might pass no square's centre, and the wall would close. Any other door is returned unchanged.
    """
    if len(portal) < 2:
        return portal
    x1, y1 = portal[0]
    x2, y2 = portal[-1]
    width = max(abs(x2 - x1), abs(y2 - y1))
    if not 0 < width < 1:
        return portal
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    dx, dy = (x2 - x1) / width / 2, (y2 - y1) / width / 2
    return [(x - dx, y - dy), (x + dx, y + dy)]


def _under(outline: list[Point], grid: Grid) -> Iterator[Square]:
    """Yield the squares whose centres lie within an outline's bounds. A small thing gets the one that it stands on."""
    columns = _span([x for x, _ in outline], grid.width)
    rows = _span([y for _, y in outline], grid.height)
    return product(columns, rows)


def _span(coordinates: list[float], size: int) -> range:
    """Return the columns or rows, of `size` in all, whose centres lie between the least and greatest coordinate.

    If no centre does, the range is just the column or row that holds their middle. Any off the map are left out.
    """
    low = round(min(coordinates))
    high = round(max(coordinates))
    if low >= high:
        low = math.floor((min(coordinates) + max(coordinates)) / 2)
        high = low + 1
    return range(max(low, 0), min(high, size))
