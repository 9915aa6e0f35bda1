"""The key under a picture. It explains whatever that picture shows, and nothing else."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.draw.map import marks
from cogs.draw.map.crowd import Bubble, put_bubble
from cogs.draw.map.frame import Frame, round_numbers
from cogs.draw.map.ground import Ground
from cogs.draw.map.looks import STYLES, floor_tile, prop_tile, unknown_tile, wall_tile
from cogs.draw.map.openings import WINDOW, opening_sprite
from cogs.draw.map.sketch import Pixel, put_text, shortened, stamp, text_width
from cogs.draw.map.tokens import put_health_bar, put_token, team_colour
from rules.space.model import COVER, DOOR, LOCKED_DOOR, OPEN_DOOR, ROUGH, WALL, Look
from rules.views.map import MapView, Token

PAPER, FAINT = "#20242c", "#c3c9d4"
# In pixels: a row's height, a sample's width, the size of type, and the gap between two entries.
_ROW = 36
_SAMPLE = 28
_TYPE = 21
_GAP = 18
_MOST_SIDES = 6
_PLAIN = Token("", "", "", 0, (0, 0), "")
_OPENINGS = {DOOR: "door", OPEN_DOOR: "open door", LOCKED_DOOR: "locked", WINDOW: "window"}


class KeyEntry(NamedTuple):
    """One item of the key: a word, and a sample of what it stands for, `width` pixels wide."""

    word: str
    draw_sample: Callable[[Image.Image, Pixel], None]  # It is given the sample's middle.
    width: int = _SAMPLE


def draw_key(entries: Iterable[KeyEntry], width: int) -> Image.Image:
    """Draw the key as an image `width` pixels wide: each entry's sample and word, in as many rows as they need."""
    placed = []
    x = 0
    row = 0
    for entry in entries:
        length = entry.width + 7 + text_width(entry.word, _TYPE)
        if x and x + length > width:
            x = 0
            row += 1
        placed.append((entry, x + 2, (row + 0.5) * _ROW))
        x += length + _GAP
    image = Image.new("RGB", (width, (row + 1) * _ROW), PAPER)
    for entry, x, y in placed:
        entry.draw_sample(image, (x + entry.width / 2, y))
        put_text(image, entry.word, (x + entry.width + 5, y), _TYPE, FAINT, centred=False)
    return image


def entries_for(view: MapView, frame: Frame, ground: Ground) -> list[KeyEntry]:
    """List the key's entries for a map's picture: the scale, then the tokens, the marks and the ground."""
    return [
        scale_entry(view, frame.cell / frame.step / view.scale),
        *token_entries(view.tokens),
        *_mark_entries(view, frame),
        *_ground_entries(view.look, ground),
    ]


def scale_entry(view: MapView, pixels_a_metre: float) -> KeyEntry:
    """Make the key's entry for the scale: a bar a round number of squares long, labelled with its distance."""
    squares = next(number for number in round_numbers() if number * view.scale * pixels_a_metre >= 30)
    length = round(squares * view.scale * pixels_a_metre)

    def draw(image: Image.Image, at: Pixel) -> None:
        x, y = at
        left = x - length / 2
        right = x + length / 2
        ImageDraw.Draw(image).line([(left, y - 7), (left, y + 5), (right, y + 5), (right, y - 7)], FAINT, 3)

    return KeyEntry(view.show_distance(squares * view.scale), draw, length + 2)


def token_entries(tokens: Sequence[Token]) -> Iterator[KeyEntry]:
    """Yield the key's entries for the first few sides, then for each mark that any token has.

    The marks are: on turn, a health bar, hurt, down, hidden and vehicle.
    """
    sides = sorted({(token.team, token.side) for token in tokens})
    for team, side in sides[:_MOST_SIDES]:
        yield _token_entry(shortened(side, _TYPE, 150), replace(_PLAIN, team=team))
    if on_turn := [token for token in tokens if token.on_turn]:
        yield _token_entry("turn", replace(_PLAIN, on_turn=True, team=on_turn[0].team))
    hurt = [token for token in tokens if token.health == "injured"]
    if any(token.share_left is not None for token in hurt):
        yield KeyEntry("health", lambda image, at: put_health_bar(image, 0.7, at, _SAMPLE + 4))
    if vaguely_hurt := [token for token in hurt if token.share_left is None]:
        yield _token_entry("hurt", replace(_PLAIN, health="injured", team=vaguely_hurt[0].team))
    if fallen := [token for token in tokens if token.health == "down"]:
        yield _token_entry("down", replace(_PLAIN, health="down", team=fallen[0].team))
    if hidden := [token for token in tokens if token.hidden]:
        yield _token_entry("hidden", replace(_PLAIN, hidden=True, team=hidden[0].team))
    if vehicles := [token for token in tokens if token.heading is not None]:
        yield _token_entry("vehicle", replace(_PLAIN, heading=90, team=vehicles[0].team))


def happening_entries(view: MapView) -> Iterator[KeyEntry]:
    """Yield the key's entries for the last shot, a blast's full and half effect, and smoke, if the view has each."""
    if view.shot:
        yield KeyEntry(
            "last shot", lambda image, at: marks.draw_shot(image, (at[0] - 18, at[1]), (at[0] + 19, at[1]), 0), 38
        )
    if blast := view.blast:
        full_radius, half_radius = blast.circles or (0, 0)
        if blast.full or full_radius:
            yield _tint_entry("blast", view.look, marks.FULL_BLAST)
        if blast.half or half_radius > full_radius:
            yield _tint_entry("half blast", view.look, marks.HALF_BLAST)
    if view.clouds:
        yield _tint_entry("smoke", view.look, marks.SMOKE)


def _mark_entries(view: MapView, frame: Frame) -> Iterator[KeyEntry]:
    """Yield the key's entries for the marks in use: off the edge, in reach, moved, and what has happened."""
    if not all(frame.holds(token.at) for token in view.tokens):
        yield KeyEntry("off the edge", lambda image, at: put_bubble(image, Bubble((at[0] - 3, at[1]), 90, []), 24), 32)
    if frame.step == 1 and any(map(frame.holds, view.reach)):
        yield _tint_entry("in reach", view.look, marks.REACH)
    if moved := [token for token in view.tokens if token.trail]:
        yield KeyEntry("moved", partial(_draw_trail, team_colour(moved[0].team)))
    yield from happening_entries(view)


def _ground_entries(look: Look, ground: Ground) -> Iterator[KeyEntry]:
    """Yield the key's entries for the terrain in view: walls or trees, openings, cover, rough ground and fog."""
    style = STYLES[look]
    features = ground.features
    if WALL in features and style.wall:
        yield _tile_entry("tree", look, prop_tile(style.wall, 0, _SAMPLE))
    elif WALL in features:
        yield _tile_entry("wall", look, wall_tile(look, (True, True, True, True), _SAMPLE))
    for kind, word in _OPENINGS.items():
        if kind in features:
            yield _tile_entry(word, look, opening_sprite(kind, _SAMPLE))
    for mark, word, painter in ((COVER, "cover", style.cover), (ROUGH, "rough", style.rough)):
        if mark in features:
            yield _tile_entry(word, look, prop_tile(painter, 0, _SAMPLE))
    if ground.has_fog:
        yield _tile_entry("unseen", look, unknown_tile(_SAMPLE - 2))


def _token_entry(word: str, token: Token) -> KeyEntry:
    """Make an entry of the key that shows a small token beside the word."""
    return KeyEntry(word, lambda image, at: put_token(image, token, at, 21))


def _tile_entry(word: str, look: Look, tile: Image.Image) -> KeyEntry:
    """Make an entry of the key that shows the tile, on a piece of floor, beside the word."""

    def draw(image: Image.Image, at: Pixel) -> None:
        stamp(image, floor_tile(look, 0, _SAMPLE), at)
        stamp(image, tile, at)

    return KeyEntry(word, draw)


def _tint_entry(word: str, look: Look, tint: marks.Tint) -> KeyEntry:
    """Make an entry of the key that shows a tinted, outlined square beside the word."""
    sample = marks.tint_tile(tint, _SAMPLE).copy()
    ImageDraw.Draw(sample).rectangle((0, 0, _SAMPLE - 1, _SAMPLE - 1), outline=tint.edge, width=3)
    return _tile_entry(word, look, sample)


def _draw_trail(colour: str, image: Image.Image, at: Pixel) -> None:
    """Draw the key's short sample of a move's trail."""
    x, y = round(at[0]), round(at[1])
    marks.draw_trail(image, [(x - 9, y), (x + 21, y)], colour, 30)
