"""The map as a picture: the ground, what has just happened on it, the tokens, and the margins."""

import io
import math
from dataclasses import replace
from itertools import pairwise, takewhile

from PIL import Image, ImageDraw

from cogs.draw.map.frame import MARGIN, WIDTH, Frame, frame_for, round_numbers
from cogs.draw.map.ground import DARK, FLOOR, REACH_EDGE, fog_and_thin_walls, ground
from cogs.draw.map.tokens import TEAMS, put_text, put_token
from rules.space.squares import Point, column_name, has_name
from rules.views.map import MapView, Token

_PAPER, _INK, _FAINT = "#20242c", "#f4f5f7", "#b9c0cc"
_BLAST, _BLAST_EDGE = "#ff6a0038", "#e85400"
_SMOKE, _SMOKE_EDGE = "#7d838c70", "#8d939c"
_FOOT, _EDGE, _TYPE = 52, 8, 25
_LIGHT = 60_000  # Bytes. Busy art that comes to more is saved more coarsely.
_POINTER = 30  # The width of a token that stands for one outside the picture.
_LAYERS = ("down", "unhurt", "injured")  # From the bottom up, so that no neighbour covers the mark of a wound.
_PLAIN = Token("", "", "", 0, (0, 0), "")

Pixel = tuple[float, float]


def map_picture(view: MapView, art: bytes | None = None) -> tuple[str, bytes]:
    """A file's name and bytes: PNG for flat colours, and WebP over art."""
    frame, background = frame_for(view), Image.open(io.BytesIO(art)) if art else None
    if background and view.grid:
        frame = replace(frame, art_square=background.width // view.grid.width)
    field = ground(view, frame, background)
    _happenings(field, view, frame)
    fog_and_thin_walls(field, view, frame, over_art=bool(art))
    page = Image.new("RGB", (max(field.width, WIDTH * 3 // 4) + MARGIN + _EDGE, field.height + MARGIN + _FOOT), _PAPER)
    page.paste(field, (MARGIN, MARGIN))
    _name_squares(page, frame)
    _foot(page, view, frame)
    _tokens(page, view, frame)
    if not art:
        return "map.png", _saved(page.quantize(128, Image.Quantize.FASTOCTREE), "PNG", compress_level=4)
    data = _saved(page, "WEBP", quality=50, method=0)
    return "map.webp", data if len(data) <= _LIGHT else _saved(page, "WEBP", quality=25, method=0)


def _saved(image: Image.Image, kind: str, **how: int) -> bytes:
    out = io.BytesIO()
    image.save(out, kind, **how)
    return out.getvalue()


def _happenings(field: Image.Image, view: MapView, frame: Frame) -> None:
    draw = ImageDraw.Draw(field, "RGBA")
    circles = [(cloud, _SMOKE, _SMOKE_EDGE) for cloud in view.clouds]
    for (point, squares), fill, edge in circles + ([(view.blast, _BLAST, _BLAST_EDGE)] if view.blast else []):
        middle, radius = frame.pixel(point), max(8, squares * frame.cell / frame.step)
        if max(radius, *map(abs, middle)) < 10 * WIDTH:  # Pillow's time goes by the size, even outside the picture.
            draw.circle(middle, radius, fill, edge, 4)
            draw.circle(middle, 6, edge)
    for token in view.tokens:
        trail, colour = [frame.pixel(point) for point in token.trail], TEAMS[token.team % len(TEAMS)]
        for dot in _dots(trail, max(8, frame.cell / 3)):
            draw.circle(dot, max(2, frame.cell / 11), colour, FLOOR)
        if trail:
            draw.circle(trail[0], frame.cell / 5, FLOOR, colour, max(2, frame.cell // 12))


def _dots(line: list[tuple[int, int]], gap: float) -> list[Pixel]:
    """Points along the line. A very long stretch has them only near its ends, where the picture can be."""
    dots: list[Pixel] = []
    for (x1, y1), (x2, y2) in pairwise(line):
        number = max(1, round(math.hypot(x2 - x1, y2 - y1) / gap))
        places = range(number) if number < 200 else [*range(100), *range(number - 100, number)]
        dots += [(x1 + (x2 - x1) * n / number, y1 + (y2 - y1) * n / number) for n in places]
    return dots


def _tokens(page: Image.Image, view: MapView, frame: Frame) -> None:
    """The one whose turn it is goes on top."""
    size = min(64, max(round(frame.cell * 0.96), 20 if frame.cell > 12 else 12))
    heaps: dict[Pixel, list[Token]] = {}
    for token in sorted(view.tokens, key=lambda token: (token.on_turn, _LAYERS.index(token.health))):
        at: Pixel = frame.pixel(token.at) if frame.holds(token.at) else _at_rim(frame, token.at)
        # On a grid only those on one square share a heap, however small the squares are drawn.
        near = 1 if view.grid and frame.holds(token.at) else size
        heaps.setdefault(next((heap for heap in heaps if math.dist(heap, at) < near), at), []).append(token)
    for (x, y), heap in heaps.items():
        # A heap stands in a ring, each a little smaller. On a grid it keeps close to its square.
        each = size if len(heap) == 1 else round(size * 0.8)
        spread = (
            0 if len(heap) == 1 else each * min(0.55 / math.sin(math.pi / len(heap)), 2) * (0.7 if view.grid else 1)
        )
        for place, token in enumerate(heap):
            angle = math.tau * (place / len(heap) + 0.625)
            at = MARGIN + x + spread * math.cos(angle), MARGIN + y + spread * math.sin(angle)
            if frame.holds(token.at):
                put_token(page, token, at, each)
            else:
                _pointer(page, token, at, _bearing(frame, token.at))


def _bearing(frame: Frame, point: Point) -> float:
    (x, y), (width, height) = frame.pixel(point), frame.size
    return math.atan2(y - height / 2, x - width / 2)


def _at_rim(frame: Frame, point: Point) -> Pixel:
    """Where the line from the picture's middle to the point leaves it."""
    angle, (width, height) = _bearing(frame, point), frame.size
    dx, dy = math.cos(angle), math.sin(angle)
    far = min(max(1, side / 2 - _POINTER) / max(abs(part), 1e-9) for side, part in ((width, dx), (height, dy)))
    return width / 2 + dx * far, height / 2 + dy * far


def _pointer(page: Image.Image, token: Token, at: Pixel, angle: float) -> None:
    """A small token in a bubble, whose tip points to where it really is."""
    draw = ImageDraw.Draw(page)
    for colour, radius in ((DARK, _POINTER * 0.8), (_INK, _POINTER * 0.72)):
        tip = [(0, 1.75), (0.95, 1), (-0.95, 1)]
        corners = [
            (at[0] + radius * far * math.cos(angle + by), at[1] + radius * far * math.sin(angle + by))
            for by, far in tip
        ]
        draw.polygon(corners, colour)
        draw.circle(at, radius, colour)
    put_token(page, token, at, _POINTER)


def _name_squares(page: Image.Image, frame: Frame) -> None:
    zoom = frame.cell / frame.step
    columns, rows = (
        [first + cell * frame.step for cell in range(cells)]
        for first, cells in ((frame.left, frame.columns), (frame.top, frame.rows))
    )
    # Two letters are set smaller, so that each column of a picture that is comfortable on a phone has its name.
    size, room = (20, 36) if columns[-1] >= 26 else (_TYPE, 26)
    for column in columns[:: math.ceil(room / frame.cell)]:
        if has_name((column, 0)):
            put_text(page, column_name(column), (MARGIN + (column + 0.5 - frame.left) * zoom, MARGIN / 2), size, _INK)
    for row in rows[:: math.ceil(26 / frame.cell)]:
        if has_name((0, row)):
            size = _TYPE if row < 99 else 16
            put_text(page, str(row + 1), (MARGIN / 2, MARGIN + (row + 0.5 - frame.top) * zoom), size, _INK)


def _foot(page: Image.Image, view: MapView, frame: Frame) -> None:
    """A scale bar, and a key to the marks that are in use."""
    draw, y, per_metre = ImageDraw.Draw(page), page.height - _FOOT // 2, frame.cell / frame.step / view.scale
    if frame.step == 1:
        metres = view.scale * max(1, 110 // frame.cell)
    else:
        metres = max(takewhile(lambda metres: metres * per_metre <= 200, round_numbers()))
    end = MARGIN + round(metres * per_metre)
    draw.line([(MARGIN, y - 8), (MARGIN, y + 4), (end, y + 4), (end, y - 8)], _FAINT, 3)
    x = end + 10
    x += put_text(page, view.show_distance(metres), (x, y), _TYPE, _FAINT, centred=False) + 40
    if view.reach and frame.step == 1:
        draw.rectangle((x - 10, y - 10, x + 10, y + 10), "#d3e1df", REACH_EDGE, 3)
        x += put_text(page, "in reach", (x + 18, y), _TYPE - 2, _FAINT, centred=False) + 44
    key = (
        ("turn", replace(_PLAIN, on_turn=True), any(token.on_turn for token in view.tokens)),
        ("hurt", replace(_PLAIN, health="injured"), any(token.health == "injured" for token in view.tokens)),
        ("down", replace(_PLAIN, health="down"), any(token.health == "down" for token in view.tokens)),
        ("hidden", replace(_PLAIN, hidden=True), any(token.hidden for token in view.tokens)),
    )
    for word, sample, in_use in key:
        if in_use and x < page.width - 90:
            put_token(page, sample, (x, y), 22)
            x += put_text(page, word, (x + 18, y), _TYPE - 2, _FAINT, centred=False) + 44
