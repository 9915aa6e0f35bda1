"""What lies under the tokens: floor or art, the grid's lines, walls, doors, cover and fog."""

from PIL import Image, ImageDraw

from cogs.draw.map.frame import Frame
from rules.space.model import COVER, DOOR, LOCKED_DOOR, OPEN_DOOR, ROUGH, WALL, Grid, Segment
from rules.space.squares import Square, square_of
from rules.views.map import MapView

FLOOR, LINES, STONE, DARK = "#ece7db", "#cdc6b6", "#454c5c", "#101217"
_CRATE, _CRATE_EDGE, _SCRUB, _TUFT = "#d3b887", "#94794a", "#cfd6b4", "#87965f"
_DOORS = {DOOR: "#e08a1e", OPEN_DOOR: "#e08a1e", LOCKED_DOOR: "#b3202c"}
_GLASS = "#8fdcf7"
REACH, REACH_EDGE = "#4fc3f728", "#1e9fd8"
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def ground(view: MapView, frame: Frame, art: Image.Image | None) -> Image.Image:
    image = _art(art, view, view.grid, frame) if art and view.grid else Image.new("RGB", frame.size, FLOOR)
    draw, (width, height) = ImageDraw.Draw(image, "RGBA"), frame.size
    terrain = {square: view.grid.terrain(square) for square in frame.squares()} if view.grid else {}
    for square, mark in terrain.items():
        if mark == ROUGH:
            _rough(draw, frame, square, over_art=bool(art))
    ink, thick = ("#00000048", 1) if art else (LINES, 2 if frame.cell > 24 else 1)
    for x in range(0, width, frame.cell):
        draw.rectangle((x, 0, x + thick - 1, height), ink)
    for y in range(0, height, frame.cell):
        draw.rectangle((0, y, width, y + thick - 1), ink)
    if frame.step == 1:
        _reach(draw, frame, view)
    for square, mark in terrain.items():
        if mark == WALL:
            draw.rectangle(frame.box(square), STONE)
        elif mark == COVER:
            fill = _CRATE + "60" if art else _CRATE
            draw.rectangle(frame.box(square, 0.14), fill, _CRATE_EDGE, max(1, frame.cell // 14))
    for square, mark in terrain.items():
        if mark in _DOORS:
            _door(draw, frame, _across(terrain, square), mark)
    return image


def fog_and_thin_walls(image: Image.Image, view: MapView, frame: Frame, *, over_art: bool) -> None:
    """Thin walls go over the fog, since half of one that bounds a room lies on the dark side."""
    if not view.grid:
        return
    draw = ImageDraw.Draw(image, "RGBA")
    for square in view.dark.intersection(frame.squares()):
        draw.rectangle(frame.box(square), DARK)
    right, bottom = frame.left + frame.columns, frame.top + frame.rows
    walls = [
        (x1, y1, x2, y2)
        for x1, y1, x2, y2 in view.grid.walls
        if x1 <= right and x2 >= frame.left and y1 <= bottom and y2 >= frame.top
    ]
    half = max(1, frame.cell // 13)
    # Art may be of any colour, so over it a wall is pale with a dark rim.
    for reach, colour in ((half + 1, DARK), (half - 1, FLOOR)) if over_art else ((half, STONE),):
        for wall in walls:
            draw.rectangle(_thickened(frame, wall, reach), colour)
    for window in view.grid.windows:
        draw.rectangle(_thickened(frame, window, half + 1, ends=False), _GLASS, DARK)
    for door in view.grid.doors:
        for segment in door.segments:
            _door(draw, frame, segment, door.state)


def _art(art: Image.Image, view: MapView, grid: Grid, frame: Frame) -> Image.Image:
    art.draft("RGB", (grid.width * frame.cell, grid.height * frame.cell))  # Decode it no larger than needed.
    side = art.width // grid.width
    left, top = frame.left * side, frame.top * side
    part = art.crop((left, top, left + frame.columns * side, top + frame.rows * side))
    # Before it is resized, which would blend what is under the fog into the squares beside it.
    for x, y in view.dark.intersection(frame.squares()):
        part.paste(DARK, (x * side - left, y * side - top, (x + 1) * side - left, (y + 1) * side - top))
    return part.resize(frame.size, Image.Resampling.BILINEAR)


def _rough(draw: ImageDraw.ImageDraw, frame: Frame, square: Square, *, over_art: bool) -> None:
    draw.rectangle(frame.box(square), _SCRUB + "60" if over_art else _SCRUB)
    x, y = square
    for left, level in ((0.14, 0.36), (0.34, 0.72)):
        zigzag = [frame.pixel((x + left + n * 0.13, y + level - n % 2 * 0.12)) for n in range(5)]
        draw.line(zigzag, _TUFT, max(1, frame.cell // 14))


def _reach(draw: ImageDraw.ImageDraw, frame: Frame, view: MapView) -> None:
    # Somebody who stands among the squares in reach makes no hole worth an outline.
    stood_on = {square_of(token.at) for token in view.tokens}
    reach = view.reach | {(x, y) for x, y in stood_on if sum((x + dx, y + dy) in view.reach for dx, dy in _SIDES) > 1}
    for x, y in reach.intersection(frame.squares()):
        draw.rectangle(frame.box((x, y)), REACH)
        for dx, dy in _SIDES:
            if (x + dx, y + dy) not in reach:
                side = (x + (dx > 0), y + (dy > 0), x + (dx >= 0), y + (dy >= 0))
                draw.rectangle(_thickened(frame, side, 1), REACH_EDGE)


def _across(terrain: dict[Square, str], square: Square) -> tuple[float, float, float, float]:
    """The line of a door that fills a square: from wall to wall."""
    x, y = square
    north, east, south, west = (terrain.get((x + dx, y + dy)) in (WALL, *_DOORS) for dx, dy in _SIDES)
    return (x + 0.5, y, x + 0.5, y + 1) if north + south > east + west else (x, y + 0.5, x + 1, y + 0.5)


def _door(draw: ImageDraw.ImageDraw, frame: Frame, line: tuple[float, float, float, float], state: str) -> None:
    """Shut, it is a bar. Open, only its ends are left. Locked, it is red and has a keyhole."""
    x1, y1, x2, y2 = line
    dx, dy, half = 0.16 * (x2 > x1), 0.16 * (y2 > y1), max(2, frame.cell // 7)
    for part in ((x1, y1, x1 + dx, y1 + dy), (x2 - dx, y2 - dy, x2, y2)) if state == OPEN_DOOR else (line,):
        draw.rectangle(_thickened(frame, part, half, ends=False), _DOORS[state], DARK, 1 + (half > 3))
    if state == LOCKED_DOOR:
        draw.circle(frame.pixel(((x1 + x2) / 2, (y1 + y2) / 2)), half * 0.7, FLOOR)


def _thickened(
    frame: Frame, line: Segment | tuple[float, float, float, float], half: int, *, ends: bool = True
) -> tuple[int, int, int, int]:
    (x1, y1), (x2, y2) = frame.pixel(line[:2]), frame.pixel(line[2:])
    across, down = (half if ends or line[0] == line[2] else 0), (half if ends or line[1] == line[3] else 0)
    return x1 - across, y1 - down, x2 + across, y2 + down
