"""Where each token is drawn: on its square, in a ring with those who share it, or at the picture's rim."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.draw.map.frame import MARGIN, Frame
from cogs.draw.map.sketch import INK, WHITE, Pixel, around, put_text
from cogs.draw.map.tokens import put_token
from rules.space.squares import heading_to
from rules.views.map import MapView, Token

BUBBLE = 46  # Pixels across the bubble of somebody outside the picture.
_MOST_BUBBLES = 8  # Past so many, the farther ones are only counted.
_LAYERS = ("down", "unhurt", "injured")  # From the bottom up, so that no neighbour covers the mark of a wound.


class Bubble(NamedTuple):
    """A marker at the picture's rim, for the tokens that lie outside it in one direction."""

    at: Pixel
    bearing: float
    tokens: list[Token]


def draw_tokens(page: Image.Image, view: MapView, frame: Frame) -> None:
    """Draw every token on a page that has the frame inside its margins.

    Tokens that would cover each other are drawn smaller, in a ring. Those outside the frame are bubbles at its rim.
    """
    for bubble in bubbles(view, frame):
        put_bubble(page, bubble._replace(at=(bubble.at[0] + MARGIN, bubble.at[1] + MARGIN)))
    size = min(64, max(round(frame.cell * 0.92), 20 if frame.cell > 12 else 12))
    for (x, y), heap in _heaps(view, frame, size).items():
        middle = (MARGIN + x, MARGIN + y)
        if len(heap) == 1:
            put_token(page, heap[0], middle, size)
            continue
        smaller = round(size * 0.8)
        spread = smaller * min(0.55 / math.sin(math.pi / len(heap)), 2)
        if view.grid:
            spread *= 0.7  # They keep close to their square.
        for place, token in enumerate(heap):
            put_token(page, token, around(middle, 360 * place / len(heap) - 45, spread), smaller)


def bubbles(view: MapView, frame: Frame) -> list[Bubble]:
    """Place a bubble for each of a few tokens outside the frame, and one to count the rest on each side.

    Tokens on turn are chosen first and those who are down last, and otherwise the nearest. Each bubble takes the place
    on the rim that is nearest to its direction and covers no other or token, if any such is left. Nothing is drawn.
    """
    middle = frame.size[0] / 2, frame.size[1] / 2
    outside = [token for token in view.tokens if not frame.holds(token.at)]
    outside.sort(
        key=lambda token: (not token.on_turn, token.health == "down", math.dist(middle, frame.pixel(token.at)))
    )
    farther: dict[int, list[Token]] = {}
    for token in outside[_MOST_BUBBLES:]:
        quarter = round(heading_to(middle, frame.pixel(token.at)) / 90) % 4
        farther.setdefault(quarter, []).append(token)
    taken: list[Pixel] = [frame.pixel(token.at) for token in view.tokens if frame.holds(token.at)]
    rim = list(_rim(frame))
    singles = [[token] for token in outside[:_MOST_BUBBLES]]
    found = []
    for group in [*singles, *farther.values()]:
        real = frame.pixel(group[0].at)
        bearing = heading_to(middle, real)
        rim.sort(key=lambda place: abs((heading_to(middle, place) - bearing + 180) % 360 - 180))
        free = (place for place in rim if all(math.dist(place, other) >= BUBBLE for other in taken))
        place = next(free, rim[0])
        taken.append(place)
        found.append(Bubble(place, heading_to(place, real), group))
    return found


def put_bubble(page: Image.Image, bubble: Bubble, width: int = BUBBLE) -> None:
    """Draw a small token, or a count of several, in a bubble whose tip points to where they are."""
    draw = ImageDraw.Draw(page)
    at, bearing, tokens = bubble
    for colour, radius in ((INK, width / 2), (WHITE, width / 2 - 2)):
        tip = [around(at, bearing, radius * 1.6), around(at, bearing + 50, radius), around(at, bearing - 50, radius)]
        draw.polygon(tip, colour)
        draw.circle(at, radius, colour)
    if len(tokens) == 1:
        put_token(page, tokens[0], at, round(width * 0.66))
    elif tokens:
        put_text(page, f"+{len(tokens)}", at, 17, INK)


def _rim(frame: Frame) -> Iterator[Pixel]:
    """Yield the pixels at which a bubble may sit, spaced out just inside the frame's four edges."""
    width, height = frame.size
    inset = BUBBLE * 0.6
    for x in range(round(inset), max(round(inset) + 1, round(width - inset)), BUBBLE // 2 + 1):
        yield from ((x, inset), (x, height - inset))
    for y in range(round(inset), round(height - inset), BUBBLE // 2 + 1):
        yield from ((inset, y), (width - inset, y))


def _heaps(view: MapView, frame: Frame, size: int) -> dict[Pixel, list[Token]]:
    """Group the tokens in the frame that would cover each other if drawn `size` pixels wide, by each group's pixel.

    On a grid, only those at the very same place are grouped. A token by itself is a group of one. In each group, the
    one whose turn it is comes last.
    """
    near = 1 if view.grid else size  # On a grid only those on one square are gathered, however small it is drawn.
    heaps: dict[Pixel, list[Token]] = {}
    for token in sorted(view.tokens, key=lambda token: (token.on_turn, _LAYERS.index(token.health))):
        if frame.holds(token.at):
            at = frame.pixel(token.at)
            heap = next((heap for heap in heaps if math.dist(heap, at) < near), at)
            heaps.setdefault(heap, []).append(token)
    return heaps
