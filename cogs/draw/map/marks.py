"""What is marked on the ground: the squares in reach, blasts, smoke, the last moves and the last shot."""

import math
from collections.abc import Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.draw.map.frame import WIDTH, Frame
from cogs.draw.map.ground import SIDES, thickened
from cogs.draw.map.sketch import INK, WHITE, Pixel, Sketch, around, stamp
from cogs.draw.map.tokens import team_colour
from rules.space.squares import Square, heading_to, square_of
from rules.views.map import MapView
from rules.views.marks import Mark


class Tint(NamedTuple):
    """How a set of squares is marked. Each tint has a pattern too, so that none rests on its colour alone."""

    fill: str
    edge: str
    stripes: str | None = None
    puffs: str | None = None


REACH = Tint("#a8dcff38", "#0f8fd6")
FULL_BLAST = Tint("#ff7324b8", "#b82e00")
HALF_BLAST = Tint("#ffd27a58", "#e06a00", stripes="#ff732498")
SMOKE = Tint("#8b919bc0", "#4b505a", puffs="#eef0f3d0")
# The ends of the edge on each of a square's `SIDES`, from its top left corner.
_EDGES = {(0, -1): (0, 0, 1, 0), (1, 0): (1, 0, 1, 1), (0, 1): (0, 1, 1, 1), (-1, 0): (0, 0, 0, 1)}
_TRACER = "#fff07a"
_ARROWHEAD = 22  # Pixels long.
_MOST_SMOOTHED = 120_000  # Pixels in the box around an arrow.
_FARTHEST = 10 * WIDTH  # Pixels. Pillow's time goes by a shape's size, even outside the picture.


def draw_areas(image: Image.Image, view: MapView, frame: Frame) -> None:
    """Tint and outline the squares in reach, in smoke and in the latest blast.

    Smoke or a blast that lists no squares is drawn as circles. On a zoomed-out map the reach is left out, and smoke and
    the blast are circles where they have them.
    """
    draw = ImageDraw.Draw(image, "RGBA")
    if frame.step > 1:
        for mark in filter(None, (*view.clouds, view.blast)):
            _draw_from_afar(draw, frame, mark, is_blast=mark is view.blast)
        return
    smoke = frozenset[Square]().union(*(cloud.full for cloud in view.clouds))
    blast = view.blast or Mark()
    reach = _reach_without_holes(view)
    _fill(image, frame, reach - blast.full - blast.half - smoke, REACH)
    _fill(image, frame, blast.half, HALF_BLAST)
    _fill(image, frame, blast.full, FULL_BLAST)
    _fill(image, frame, smoke, SMOKE)
    _outline(draw, frame, reach, REACH)
    _outline(draw, frame, blast.half | blast.full, HALF_BLAST)
    _outline(draw, frame, blast.full, FULL_BLAST)
    _outline(draw, frame, smoke, SMOKE)
    for mark in (*view.clouds, blast):
        if not (mark.full or mark.half):
            _draw_from_afar(draw, frame, mark, is_blast=mark is blast)


@lru_cache(maxsize=32)
def tint_tile(tint: Tint, pixels: int) -> Image.Image:
    """Paint one translucent square of a tint, with its stripes or puffs."""
    sketch = Sketch(pixels)
    sketch.box((0, 0, 1, 1), tint.fill)
    if tint.stripes:
        for start in (0, 0.5, 1, 1.5, 2):
            sketch.line([(start - 2, -1), (start + 1, 2)], tint.stripes, 0.13)
    if tint.puffs:
        for middle, radius in (((0.28, 0.58), 0.17), ((0.5, 0.44), 0.23), ((0.72, 0.58), 0.17), ((0.5, 0.62), 0.15)):
            sketch.disc(middle, radius, tint.puffs)
    return sketch.finished()


def draw_circles(draw: ImageDraw.ImageDraw, middle: Pixel, radii: tuple[float, float], *, is_blast: bool) -> None:
    """Draw a blast as two circles, of full and of half effect, or smoke as one. The `radii` are in pixels.

    It is for open ground, where squares are too small to see. A circle that is far outside the picture is left out.
    """
    full, half = radii
    rings = [(half, HALF_BLAST), (full, FULL_BLAST)] if is_blast else [(full, SMOKE)]
    for radius, tint in rings:
        if radius and max(radius, *map(abs, middle)) < _FARTHEST:
            draw.circle(middle, max(6, radius), tint.fill, tint.edge, 3)


def draw_moves(image: Image.Image, view: MapView, frame: Frame) -> None:
    """Dot the way that each token last took, and draw the line of the last shot and the star of the latest blast."""
    for token in view.tokens:
        trail = [frame.pixel(point) for point in token.trail]
        draw_trail(image, trail, team_colour(token.team), frame.cell)
    if view.blast and view.blast.middle and frame.holds(view.blast.middle):
        stamp(image, _burst(max(8, frame.cell // frame.step)), frame.pixel(view.blast.middle))
    if view.shot:
        start, end = map(frame.pixel, view.shot)
        draw_shot(image, start, end, frame.cell * 0.5)


def draw_trail(image: Image.Image, trail: list[tuple[int, int]], colour: str, cell: int) -> None:
    """Draw a dotted line through the trail's pixels, with a larger dot at its start. `cell` sets the dots' size."""
    dot = _dot(colour, max(5, cell // 4))
    for point in _points_along(trail, max(8, cell / 3)):
        stamp(image, dot, point)
    if trail:
        stamp(image, _dot(colour, max(7, cell * 2 // 5)), trail[0])


def draw_shot(image: Image.Image, start: Pixel, end: Pixel, short_by: float) -> None:
    """Draw a shot's arrow from `start`, stopping `short_by` pixels short of `end`, where the target's token is.

    Nothing is drawn if that leaves no length, or an end is very far outside the picture.
    """
    if max(map(abs, (*start, *end))) > _FARTHEST or math.dist(start, end) <= short_by:
        return
    left, top = (max(0, round(min(ends)) - _ARROWHEAD) for ends in zip(start, end, strict=True))
    width = min(image.width, round(max(start[0], end[0])) + _ARROWHEAD) - left
    height = min(image.height, round(max(start[1], end[1])) + _ARROWHEAD) - top
    if width <= 0 or height <= 0:
        return
    # It is smoothed by being drawn at twice its size, unless that would take too long.
    fine = 2 if width * height < _MOST_SMOOTHED else 1
    layer = Image.new("RGBA", (width * fine, height * fine))
    tail, target = (((x - left) * fine, (y - top) * fine) for x, y in (start, end))
    draw = ImageDraw.Draw(layer)
    back = heading_to(end, start)
    head = _ARROWHEAD * fine
    tip = around(target, back, short_by * fine)
    for colour, thickness in ((INK, 7), (_TRACER, 4)):
        draw.line([tail, around(tip, back, head * 0.6)], colour, thickness * fine)
    draw.polygon([tip, around(tip, back - 26, head), around(tip, back + 26, head)], _TRACER, INK, 2 * fine)
    layer = layer.reduce(fine)
    image.paste(layer, (left, top), layer)


def _draw_from_afar(draw: ImageDraw.ImageDraw, frame: Frame, mark: Mark, *, is_blast: bool) -> None:
    """Draw an area on a zoomed-out map: as circles if it has them, or else by filling its squares of full effect."""
    zoom = frame.cell / frame.step
    if mark.circles and mark.middle:
        radii = mark.circles[0] * zoom, mark.circles[1] * zoom
        draw_circles(draw, frame.pixel(mark.middle), radii, is_blast=is_blast)
    else:
        for square in filter(frame.holds, mark.full):
            draw.rectangle(frame.box(square), FULL_BLAST.fill if is_blast else SMOKE.fill)


def _reach_without_holes(view: MapView) -> frozenset[Square]:
    """Return the squares in reach, and each token's square that borders two or more of them.

    Left out, such a square would be outlined as a hole.
    """
    holes = set()
    for x, y in {square_of(token.at) for token in view.tokens}:
        neighbours_in_reach = sum((x + dx, y + dy) in view.reach for dx, dy in SIDES)
        if neighbours_in_reach > 1:
            holes.add((x, y))
    return view.reach | holes


def _fill(image: Image.Image, frame: Frame, squares: Set[Square], tint: Tint) -> None:
    """Tint those of the squares that are in the frame, with the tint's pattern if it has one."""
    draw = ImageDraw.Draw(image, "RGBA")
    for square in filter(frame.holds, squares):
        if tint.stripes or tint.puffs:
            tile = tint_tile(tint, frame.cell)
            image.paste(tile, frame.pixel(square), tile)
        else:
            draw.rectangle(frame.box(square), tint.fill)  # It is quicker than a tile.


def _outline(draw: ImageDraw.ImageDraw, frame: Frame, squares: Set[Square], tint: Tint) -> None:
    """Draw the tint's edge along the outer border of the squares, as far as they are in the frame."""
    for x, y in filter(frame.holds, squares):
        for dx, dy in SIDES:
            if (x + dx, y + dy) not in squares:
                x1, y1, x2, y2 = _EDGES[dx, dy]
                draw.rectangle(thickened(frame, (x + x1, y + y1, x + x2, y + y2), 1), tint.edge)


def _points_along(line: list[tuple[int, int]], gap: float) -> list[Pixel]:
    """Return points about `gap` pixels apart along a line, without its last point or any far outside the picture.

    A very long stretch has them only near its ends, where the picture can be.
    """
    points: list[Pixel] = []
    for (x1, y1), (x2, y2) in pairwise(line):
        number = max(1, round(math.hypot(x2 - x1, y2 - y1) / gap))
        places = range(number) if number < 200 else [*range(100), *range(number - 100, number)]
        points += [(x1 + (x2 - x1) * place / number, y1 + (y2 - y1) * place / number) for place in places]
    return [point for point in points if max(map(abs, point)) < _FARTHEST]


@lru_cache(maxsize=32)
def _dot(colour: str, pixels: int) -> Image.Image:
    """Make an image of a coloured dot with a white rim."""
    sketch = Sketch(pixels)
    sketch.disc((0.5, 0.5), 0.48, WHITE)
    sketch.disc((0.5, 0.5), 0.36, colour)
    return sketch.finished()


@lru_cache(maxsize=8)
def _burst(pixels: int) -> Image.Image:
    """Paint the star that marks the square where a blast went off."""
    sketch = Sketch(pixels)
    for size, colour in ((0.5, "#7a1500"), (0.38, _TRACER)):
        star = [around((0.5, 0.5), point * 22.5, size * (0.5 if point % 2 else 1)) for point in range(16)]
        sketch.polygon(star, colour)
    return sketch.finished()
