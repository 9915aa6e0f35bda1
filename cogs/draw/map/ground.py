"""What lies under the tokens: floor or art, cover, walls, doors, windows and fog."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from cogs.draw.map.frame import Box, Frame
from cogs.draw.map.looks import (
    STYLES,
    UNKNOWN,
    Painter,
    Sides,
    floor_tile,
    prop_tile,
    unknown_tile,
    variant_of,
    wall_tile,
)
from cogs.draw.map.openings import WINDOW, opening_sprite
from cogs.draw.map.sketch import INK, stamp
from rules.space.edges import edges_of
from rules.space.model import COVER, DOOR, LOCKED_DOOR, OPEN_DOOR, ROUGH, WALL, Grid, Segment
from rules.space.squares import Square, centre
from rules.views.map import MapView

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # North, east, south and west.
_DOORS = (DOOR, OPEN_DOOR, LOCKED_DOOR)
_SHADOW = "#00000030"


class Ground:
    """The part of a map that is in the frame. It is drawn in two layers, so that marks can lie between them."""

    def __init__(self, view: MapView, frame: Frame, art: Image.Image | None) -> None:
        """Survey the terrain, walls, doors and fog that the frame holds.

        `art` is the map's background, if it has one.
        """
        self._view = view
        self._frame = frame
        self._art = art
        self._style = STYLES[view.look]
        self._dark = view.dark.intersection(frame.squares())
        self._terrain: dict[str, list[Square]] = {}
        self._thin_walls: list[Segment] = []
        self._openings: list[tuple[str, tuple[float, float], bool]] = []  # The kind, the middle, and if it is upright.
        if view.grid:
            self._survey(view.grid)

    @property
    def features(self) -> set[str]:
        """The kinds of terrain, door and window in the frame, for the key: characters of `TERRAIN`, and `WINDOW`.

        A thin wall counts as `WALL`.
        """
        found = {*self._terrain, *(kind for kind, _, _ in self._openings)}
        return found | {WALL} if self._thin_walls else found

    @property
    def has_fog(self) -> bool:
        """Whether any square is drawn as unseen."""
        return bool(self._dark)

    def floor(self) -> Image.Image:
        """Make a new image of the lower layer: the art or floor tiles, rough ground, and any shadows of walls."""
        grid = self._view.grid
        image = self._ruled_art(self._art, grid) if self._art and grid else self._tiled_floor()
        self._put_props(image, ROUGH, self._style.rough)
        if self._style.casts_shadow:
            self._shade_beside_walls(image)
        return image

    def add_all_that_stands(self, image: Image.Image) -> None:
        """Draw the upper layer onto the image: cover, walls, fog, doors and windows.

        Thin walls go over the fog, since half of one that bounds a room lies on the dark side.
        """
        cell = self._frame.cell
        self._put_props(image, COVER, self._style.cover)
        for square in self._terrain.get(WALL, ()):
            if self._style.wall:
                tile = prop_tile(self._style.wall, variant_of(square), cell)
            else:
                tile = wall_tile(self._view.look, self._exposed_sides(square), cell)
            image.paste(tile, self._frame.pixel(square), tile)
        for square in self._dark:
            image.paste(unknown_tile(cell), self._frame.pixel(square))
        self._draw_thin_walls(image)
        for kind, middle, upright in self._openings:
            stamp(image, opening_sprite(kind, cell, upright=upright), self._frame.pixel(middle))

    def _put_props(self, image: Image.Image, mark: str, painter: Painter) -> None:
        """Draw the painter's prop on each square in the frame whose terrain is `mark`.

        Over art each is only a small badge, which leaves the art's own furniture in view.
        """
        pixels = self._frame.cell * 2 // 3 if self._art else self._frame.cell
        for square in self._terrain.get(mark, ()):
            stamp(image, prop_tile(painter, variant_of(square), pixels), self._frame.pixel(centre(square)))

    def _survey(self, grid: Grid) -> None:
        """Record what the frame holds of the grid: its squares by terrain, thin walls, doors and windows."""
        for square in self._frame.squares():
            self._terrain.setdefault(grid.terrain(square), []).append(square)
        for state in _DOORS:
            for square in self._terrain.get(state, ()):
                self._openings.append((state, centre(square), _stands_upright(grid, square)))
        self._thin_walls = self._in_frame(grid.walls)
        self._add_thin_openings(WINDOW, grid.windows)
        for door in grid.doors:
            self._add_thin_openings(door.state, door.segments)

    def _add_thin_openings(self, kind: str, segments: Iterable[Segment]) -> None:
        """Record a door or window of this kind on each edge in the frame that the segments cover."""
        for (x1, y1), (x2, y2) in sorted(edges_of(self._in_frame(segments))):
            middle = (x1 + x2 + 1) / 2, (y1 + y2 + 1) / 2
            is_upright = y1 == y2  # The squares on its two sides are in one row.
            self._openings.append((kind, middle, is_upright))

    def _in_frame(self, segments: Iterable[Segment]) -> list[Segment]:
        """Keep the segments that touch or cross the frame."""
        frame = self._frame
        right, bottom = frame.left + frame.columns, frame.top + frame.rows
        return [
            (x1, y1, x2, y2)
            for x1, y1, x2, y2 in segments
            if x1 <= right and x2 >= frame.left and y1 <= bottom and y2 >= frame.top
        ]

    def _tiled_floor(self) -> Image.Image:
        """Make an image of the frame's size, covered with the floor tiles of the map's look."""
        frame = self._frame
        image = Image.new("RGB", frame.size)
        for x, y in frame.squares():
            corner = (x - frame.left) * frame.cell, (y - frame.top) * frame.cell
            image.paste(floor_tile(self._view.look, variant_of((x, y)), frame.cell), corner)
        return image

    def _ruled_art(self, art: Image.Image, grid: Grid) -> Image.Image:
        """Return the frame's part of the background, at the frame's size, with fog and the grid's lines."""
        frame = self._frame
        art.draft("RGB", (grid.width * frame.cell, grid.height * frame.cell))  # Decode it no larger than needed.
        side = art.width // grid.width
        left, top = frame.left * side, frame.top * side
        part = art.crop((left, top, left + frame.columns * side, top + frame.rows * side))
        # The fog goes on before the resizing, which would blend what is under it into the squares beside it.
        for x, y in self._dark:
            part.paste(UNKNOWN, (x * side - left, y * side - top, (x + 1) * side - left, (y + 1) * side - top))
        image = part.resize(frame.size, Image.Resampling.BILINEAR)
        draw = ImageDraw.Draw(image, "RGBA")
        for x in range(0, image.width, frame.cell):
            draw.line((x, 0, x, image.height), "#00000048")
        for y in range(0, image.height, frame.cell):
            draw.line((0, y, image.width, y), "#00000048")
        return image

    def _exposed_sides(self, square: Square) -> Sides:
        """Say for north, east, south and west whether a wall's square faces a seen square that is no wall."""
        x, y = square
        grid = self._view.grid
        assert grid is not None
        north, east, south, west = (
            grid.holds(beside) and grid.terrain(beside) != WALL and beside not in self._view.dark
            for beside in ((x + dx, y + dy) for dx, dy in SIDES)
        )
        return north, east, south, west

    def _shade_beside_walls(self, image: Image.Image) -> None:
        """Draw a shadow along the exposed south and east sides of each wall square, as if lit from the northwest."""
        draw = ImageDraw.Draw(image, "RGBA")
        depth = max(1, self._frame.cell // 6)
        for square in self._terrain.get(WALL, ()):
            _, east, south, _ = self._exposed_sides(square)
            left, top, right, bottom = self._frame.box(square)
            if south:
                draw.rectangle((left, bottom + 1, right, bottom + depth), _SHADOW)
            if east:
                draw.rectangle((right + 1, top, right + depth, bottom), _SHADOW)

    def _draw_thin_walls(self, image: Image.Image) -> None:
        """Draw the walls that lie between squares, each with a rim so that it shows on fog and on art of any colour."""
        draw = ImageDraw.Draw(image)
        half = max(1, self._frame.cell // 11)
        rim, core = (INK, "#ece7db") if self._art else (self._style.wall_edge, self._style.wall_top)
        for reach, colour in ((half + 1, rim), (half - 1, core)):
            for wall in self._thin_walls:
                draw.rectangle(thickened(self._frame, wall, reach), colour)


def thickened(frame: Frame, segment: Segment, half: int) -> Box:
    """Return the box of pixels around a segment of the grid, grown by `half` pixels on every side."""
    (x1, y1), (x2, y2) = frame.pixel(segment[:2]), frame.pixel(segment[2:])
    return x1 - half, y1 - half, x2 + half, y2 + half


def _stands_upright(grid: Grid, square: Square) -> bool:
    """Whether a door that fills a square runs from north to south, judged by the walls and doors beside it.

    It does if more of them lie to its north and south than to its east and west.
    """
    x, y = square
    north, east, south, west = (grid.terrain((x + dx, y + dy)) in (WALL, *_DOORS) for dx, dy in SIDES)
    return north + south > east + west
