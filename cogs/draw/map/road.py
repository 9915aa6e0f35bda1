"""A chase over open ground, drawn as a road. It is turned so that the quarry drives to the right."""

import math
from dataclasses import replace

from PIL import Image, ImageDraw

from cogs.draw.map.crowd import BUBBLE, Bubble, put_bubble
from cogs.draw.map.frame import WIDTH
from cogs.draw.map.key import FAINT, PAPER, KeyEntry, draw_key, happening_entries, token_entries
from cogs.draw.map.marks import draw_circles, draw_shot
from cogs.draw.map.sketch import WHITE, Pixel, put_text, shortened, text_width
from cogs.draw.map.tokens import TURN, put_token
from rules.space.squares import Point, compass
from rules.views.map import ChaseView, MapView, Token

_ASPHALT, _VERGE, _PAINT = "#3d424c", "#6f8a55", "#d9dce2"
_LANE, _HEADLINE, _FOOT = 96, 40, 62  # Heights, in pixels.
_TOKEN = 54  # A token's width, in pixels.
_TYPE = 25  # The size of type.
_END = 120  # Pixels of road beyond the first and the last.
_SHORTEST = 40  # Metres of road between those ends, so that a small gap looks small.
_MOST_LANES = 6
_MOST_HEADLINES = 3


class _Road:
    """Where each point of the map falls along the picture. Each token has a lane to itself."""

    def __init__(self, view: MapView, racers: list[Token]) -> None:
        """Turn the road to the first quarry's heading, and centre and zoom it so that all the `racers` fit."""
        self.heading = view.chases[0].quarry.heading or 0
        places = [self._along(token.at) for token in racers]
        self._middle = (min(places) + max(places)) / 2
        self.zoom = (WIDTH - 2 * _END) / max(max(places) - min(places), _SHORTEST / view.scale)

    def x(self, point: Point) -> float:
        """Return the horizontal pixel at which a point of the map falls on the picture of the road."""
        return WIDTH / 2 + (self._along(point) - self._middle) * self.zoom

    def _along(self, point: Point) -> float:
        """Return how far a point lies in the direction of the road's heading, in squares."""
        angle = math.radians(self.heading)
        return point[0] * math.sin(angle) - point[1] * math.cos(angle)


def road_picture(view: MapView) -> Image.Image:
    """Draw the chases as a road with a lane for each of the first few tokens, racers first, and a key.

    How each chase stands is written above the road, and the first chase's gap is measured below it.
    """
    racers = list(dict.fromkeys(token for chase in view.chases for token in (chase.quarry, chase.pursuer)))
    road = _Road(view, racers)
    others = sorted((token for token in view.tokens if token not in racers), key=lambda token: token.health == "down")
    tokens = (racers + others)[:_MOST_LANES]
    headlines = [chase.standing for chase in view.chases[:_MOST_HEADLINES]]
    top = len(headlines) * _HEADLINE + 30
    bottom = top + len(tokens) * _LANE
    bearing = KeyEntry(compass(road.heading), lambda image, at: put_text(image, "→", at, 28, FAINT))
    key = draw_key([bearing, *token_entries(tokens), *happening_entries(view)], WIDTH - 32)
    page = Image.new("RGB", (WIDTH, bottom + _FOOT + 16 + key.height), PAPER)
    for row, headline in enumerate(headlines):
        put_text(page, shortened(headline, _TYPE, WIDTH - 20), (WIDTH / 2, (row + 0.7) * _HEADLINE), _TYPE, WHITE)
    _pave(page, top, len(tokens))
    places = {token: (road.x(token.at), top + (lane + 0.5) * _LANE) for lane, token in enumerate(tokens)}
    _mark_happenings(page, view, road, places, (top, bottom))
    for token, at in places.items():
        _put_in_lane(page, token, at, road)
    _measure_gap(page, view.chases[0], road, bottom + 42)
    page.paste(key, (16, bottom + _FOOT + 10))
    return page


def _pave(page: Image.Image, top: int, lanes: int) -> None:
    """Paint a road across the page from `top` down: verges, asphalt, and dashes between the lanes."""
    draw = ImageDraw.Draw(page)
    bottom = top + lanes * _LANE
    draw.rectangle((0, top - 14, WIDTH, bottom + 14), _VERGE)
    draw.rectangle((0, top - 3, WIDTH, bottom + 3), _PAINT)
    draw.rectangle((0, top, WIDTH, bottom), _ASPHALT)
    for y in range(top + _LANE, bottom, _LANE):
        for x in range(10, WIDTH, 70):
            draw.rectangle((x, y - 1, x + 38, y + 2), _PAINT)


def _mark_happenings(
    page: Image.Image, view: MapView, road: _Road, places: dict[Token, Pixel], edges: tuple[int, int]
) -> None:
    """Draw smoke and a blast across the road, and the last shot if a token in a lane stands at each of its ends.

    `edges` are the pixels of the road's top and bottom.
    """
    top, bottom = edges
    strip = page.crop((0, top, WIDTH, bottom))
    for mark in filter(None, (*view.clouds, view.blast)):
        if mark.middle and mark.circles:
            radii = mark.circles[0] * road.zoom, mark.circles[1] * road.zoom
            middle = road.x(mark.middle), strip.height / 2
            draw_circles(ImageDraw.Draw(strip, "RGBA"), middle, radii, is_blast=mark is view.blast)
    page.paste(strip, (0, top))
    by_point = {token.at: at for token, at in places.items()}
    if view.shot and all(end in by_point for end in view.shot):
        draw_shot(page, by_point[view.shot[0]], by_point[view.shot[1]], _TOKEN * 0.7)


def _put_in_lane(page: Image.Image, token: Token, at: Pixel, road: _Road) -> None:
    """Draw a token with its name and speed beside it. One beyond the road's ends is a bubble at that end."""
    true_x, y = at
    x = min(max(true_x, BUBBLE), WIDTH - BUBBLE)
    turned = token if token.heading is None else replace(token, heading=(token.heading - road.heading + 90) % 360)
    if x == true_x:
        put_token(page, turned, (x, y), _TOKEN)
    else:
        put_bubble(page, Bubble((x, y), 90 if true_x > x else 270, [turned]))
    name = shortened(token.name, _TYPE, 300)
    width = max(text_width(name, _TYPE), text_width(token.speed, _TYPE))
    left = x + _TOKEN + 4 if x < WIDTH / 2 else x - _TOKEN - 4 - width
    put_text(page, name, (left, y - 16 if token.speed else y), _TYPE, WHITE, centred=False)
    put_text(page, token.speed, (left, y + 16), _TYPE, TURN, centred=False)


def _measure_gap(page: Image.Image, chase: ChaseView, road: _Road, y: int) -> None:
    """Draw a ruler under the road at height `y`, from the pursuer to the quarry, labelled with the gap between them."""
    left, right = sorted((road.x(chase.pursuer.at), road.x(chase.quarry.at)))
    draw = ImageDraw.Draw(page)
    half = text_width(chase.gap, _TYPE) / 2 + 10  # Of the label's width.
    draw.line([(left, y - 18), (left, y), (right, y), (right, y - 18)], FAINT, 3)
    middle = (left + right) / 2 if right - left > 2 * half + 20 else right + half + 4
    draw.rectangle((middle - half, y - 14, middle + half, y + 14), PAPER)
    put_text(page, chase.gap, (middle, y), _TYPE, WHITE)
