"""Tokens. Pillow does not smooth the edges of shapes, so each is drawn large, shrunk and remembered."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.draw.font import font
from rules.views.map import Token

TEAMS = ("#1c62c9", "#c62f2f", "#7a3fb8", "#187a4c", "#8a5a12", "#0f7585")
TURN, HURT = "#ffd23e", "#ff8c1a"
_FALLEN, _RIM, _PALE = "#7c818c", "#101217", "#ffffff"
_ROOM = 1.7  # A sprite's width over its token's, for the ring and the marks.
_FINE = 3

# By team, so that sides can be told apart without colour: the number of corners, the first one's bearing, and its
# distance from the middle.
_SHAPES = ((40, 0, 1.0), (4, 45, 1.27), (6, 30, 1.1), (4, 0, 1.25), (5, 0, 1.15), (5, 180, 1.15))
_VEHICLE = ((0, 1.4), (48, 1.0), (143, 1.22), (217, 1.22), (312, 1.0))


def put_token(image: Image.Image, token: Token, at: tuple[float, float], size: int) -> None:
    """`size` is the width of a round one."""
    sprite = _sprite(token.team, token.heading, token.health, token.on_turn, token.hidden, size)
    image.paste(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)), sprite)
    if token.label and size >= 16:
        ink = _colour(token.team, token.health) if token.hidden else _PALE
        put_text(image, token.label, at, round(size * (0.62, 0.5, 0.38)[len(token.label) - 1]), ink)


def put_text(
    image: Image.Image, text: str, at: tuple[float, float], size: int, ink: str, *, centred: bool = True
) -> int:
    """Returns its width. `at` is its middle, or else the middle of its left end."""
    mask = _lettering(text, size)
    image.paste(ink, (round(at[0] - centred * mask.width / 2), round(at[1] - mask.height / 2)), mask)
    return mask.width


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int) -> Image.Image:
    mask = Image.new("L", (math.ceil(font(size).getlength(text)) + 2, 2 * size))
    ImageDraw.Draw(mask).text((1, size * 1.36), text, 255, font(size), "ls")  # Capitals are 0.72 of the size.
    return mask


def _colour(team: int, health: str) -> str:
    return _FALLEN if health == "down" else TEAMS[team % len(TEAMS)]


@lru_cache(maxsize=128)
def _sprite(team: int, heading: int | None, health: str, on_turn: bool, hidden: bool, size: int) -> Image.Image:
    side = round(size * _ROOM * (1 if heading is None else 1.2)) * _FINE
    image, middle, radius = Image.new("RGBA", (side, side)), side / 2, size * _FINE / 2
    draw, colour = ImageDraw.Draw(image), _colour(team, health)

    def point(bearing: float, distance: float) -> tuple[float, float]:
        angle = math.radians(bearing)
        return middle + radius * distance * math.sin(angle), middle - radius * distance * math.cos(angle)

    corners, first, far = _SHAPES[team % len(_SHAPES)]
    outline = [(first + 360 * corner / corners, far) for corner in range(corners)]
    if heading is not None:
        outline = [(bearing + heading, distance) for bearing, distance in _VEHICLE]
    layers = [(1.33, _RIM), (1.27, TURN)] if on_turn else []
    layers += [(1.04, colour), (0.88, _PALE)] if hidden else [(1.06, _RIM if on_turn else _PALE), (0.98, colour)]
    for grown, fill in layers:
        draw.polygon([point(bearing, distance * grown) for bearing, distance in outline], fill)
    if heading is not None and team:
        # A vehicle's outline is its heading, so its side's shape is a badge on its tail.
        tail = point(heading + 180, 1.05)
        draw.regular_polygon((tail, radius * 0.3 * far), corners, first - 180 / corners, _PALE, _RIM, _FINE)
    if health == "down":
        for bearing in (45, 135):
            draw.line([point(bearing, 1.3), point(bearing + 180, 1.3)], _RIM, round(radius * 0.17))
    elif health == "injured":
        draw.circle(point(45, 1.08), radius * 0.4, HURT, _RIM, round(radius * 0.09))
    return image.reduce(_FINE)
