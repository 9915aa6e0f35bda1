"""One token: its side's shape and colour, its label, its health, and the ring of the turn."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.draw.map.sketch import INK, WHITE, Pixel, Sketch, around, put_text, stamp, text_width
from rules.views.map import Token

TEAMS = ("#1c62c9", "#c62f2f", "#7a3fb8", "#187a4c", "#8a5a12", "#0f7585")
TURN = "#ffd23e"
_HURT, _FALLEN, _CROSS = "#d10f1f", "#686d78", "#30343d"
_BARS = ((2 / 3, "#4fd463"), (1 / 3, "#ffc02e"), (0, "#ff4b3e"))  # The colour of a health bar above each share.
_ROOM = 2.0  # A sprite's width over its token's, for the ring and the marks.
_MIDDLE = (0.5, 0.5)
_SMALLEST_LABELLED = 16  # Pixels.

# By team, so that sides can be told apart without colour: the number of corners, the first one's bearing, and its
# distance from the middle.
_SHAPES = ((40, 0, 1.0), (4, 45, 1.27), (6, 30, 1.1), (4, 0, 1.25), (5, 0, 1.15), (5, 180, 1.15))
_VEHICLE = ((0, 1.4), (48, 1.0), (143, 1.22), (217, 1.22), (312, 1.0))  # Each corner's bearing and distance.


def team_colour(team: int) -> str:
    """Return a team's colour. The colours repeat when there are more teams than colours."""
    return TEAMS[team % len(TEAMS)]


def put_token(image: Image.Image, token: Token, at: Pixel, size: int) -> None:
    """Draw a token with its middle at a point, with its label if that is legible.

    One who is injured has a health bar, or a drop of blood if the share that is left is unknown. `size` is the width of
    a round token, in pixels.
    """
    has_bar = token.health == "injured" and token.share_left is not None
    health = "unhurt" if has_bar else token.health
    stamp(image, _sprite(token.team, token.heading, health, token.on_turn, token.hidden, size), at)
    if token.label and size >= _SMALLEST_LABELLED:
        ink = _colour(token.team, token.health) if token.hidden else WHITE
        put_text(image, token.label, at, _type_size(token.label, size), ink)
    if has_bar:
        put_health_bar(image, token.share_left or 0, (at[0], at[1] + size * 0.5), round(size * 1.1))


def put_health_bar(image: Image.Image, share: float, at: Pixel, width: int) -> None:
    """Draw a bar centred on `at`, filled as far as the `share` of health that is left: green, amber or red."""
    draw = ImageDraw.Draw(image)
    height = max(5, round(width * 0.3))
    left, top = round(at[0] - width / 2), round(at[1] - height / 2)
    rim = 2 if height > 7 else 1
    colour = next(colour for least, colour in _BARS if share >= least)
    filled = max(1, round((width - 2 * rim) * share))
    draw.rectangle((left, top, left + width - 1, top + height - 1), INK)
    for length, fill in ((width - 2 * rim, _FALLEN), (filled, colour)):
        draw.rectangle((left + rim, top + rim, left + rim + length - 1, top + height - rim - 1), fill)


def _type_size(label: str, size: int) -> int:
    """Return the size of type for the label of a token `size` pixels wide: the usual, or less if the label is long."""
    usual = round(size * 0.54)
    fitting = round(usual * size * 0.88 / text_width(label, usual))
    return min(usual, max(7, fitting))


def _colour(team: int, health: str) -> str:
    """Return a token's colour: its team's, or that of the fallen if it is down."""
    return _FALLEN if health == "down" else team_colour(team)


@lru_cache(maxsize=128)
def _sprite(team: int, heading: int | None, health: str, on_turn: bool, hidden: bool, size: int) -> Image.Image:
    """Paint a token without its label: its team's shape, or a vehicle's if it has a heading.

    It is marked for its health, for being on turn and for being hidden.
    """
    sketch = Sketch(round(size * _ROOM))
    radius = 0.5 / _ROOM
    colour = _colour(team, health)
    corners, first, far = _SHAPES[team % len(_SHAPES)]
    side_shape = [(first + 360 * corner / corners, far) for corner in range(corners)]
    outline = side_shape if heading is None else [(bearing + heading, distance) for bearing, distance in _VEHICLE]

    def layer(shape: Sequence[tuple[float, float]], grown: float, fill: str, middle: Pixel = _MIDDLE) -> None:
        sketch.polygon([around(middle, bearing, radius * distance * grown) for bearing, distance in shape], fill)

    if health == "down":
        radius *= 0.9
    else:
        layer(outline, 1.08, "#00000058", (0.52, 0.535))
    if on_turn:
        layer(outline, 1.38, INK)
        layer(outline, 1.3, TURN)
    if hidden:
        layer(outline, 1.04, colour)
        layer(outline, 0.86, WHITE)
    else:
        layer(outline, 1.08, INK if on_turn else WHITE)
        layer(outline, 0.97, colour)
    if heading is not None and team:
        # A vehicle's outline shows its heading, so its side's shape is a badge on its tail.
        tail = around(_MIDDLE, heading + 180, radius * 1.05)
        layer(side_shape, 0.32, INK, tail)
        layer(side_shape, 0.24, WHITE, tail)
    if health == "down":
        for bearing in (45, 135):
            ends = [around(_MIDDLE, bearing, radius * 1.35), around(_MIDDLE, bearing + 180, radius * 1.35)]
            sketch.line(ends, _CROSS, radius * 0.22)
    elif health == "injured":
        _drop(sketch, around(_MIDDLE, 56, radius * 1.15), radius * 0.32)
    return sketch.finished()


def _drop(sketch: Sketch, middle: Pixel, radius: float) -> None:
    """Paint a drop of blood: the mark of one who is hurt, for a viewer who may not know how badly."""
    for size, colour in ((radius * 1.45, INK), (radius * 1.25, WHITE), (radius * 0.85, _HURT)):
        sketch.disc(middle, size, colour)
        sketch.polygon([around(middle, 0, size * 1.8), around(middle, 58, size), around(middle, -58, size)], colour)
