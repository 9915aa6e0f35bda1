"""The map as a file: the ground, what has just happened on it, the tokens, the names of the squares, and the key."""

import io
import math
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from cogs.draw.map.crowd import draw_tokens
from cogs.draw.map.frame import MARGIN, WIDTH, Frame, frame_for
from cogs.draw.map.ground import Ground
from cogs.draw.map.key import PAPER, draw_key, entries_for
from cogs.draw.map.marks import draw_areas, draw_moves
from cogs.draw.map.road import road_picture
from cogs.draw.map.sketch import put_text, shortened
from rules.space.squares import column_name, has_name
from rules.views.map import MapView

_NAMES = "#f4f5f7"
# In pixels: the border, the size of type, and the height of a caption.
_EDGE = 8
_TYPE = 24
_CAPTION = 34
_MOST_CAPTIONS = 3
_LIGHT = 80_000  # Bytes. A picture that comes to more is saved more coarsely.


def map_picture(view: MapView, art: bytes | None = None) -> tuple[str, bytes]:
    """Draw the map, or a chase's road, and return a file's name and bytes: `map.png`, or `map.jpg` if `art` is given.

    `art` is the bytes of the map's background. A picture of more than `_LIGHT` bytes is saved more coarsely, and may
    still be over that.
    """
    page = road_picture(view) if view.on_the_road else _page(view, art)
    name, versions = ("map.jpg", _as_jpegs(page)) if art else ("map.png", _as_pngs(page))
    for data in versions:
        if len(data) <= _LIGHT:
            break
    return name, data


def _as_jpegs(page: Image.Image) -> Iterator[bytes]:
    """Yield the page as JPEG bytes, each time at a lower quality."""
    for quality in (50, 28, 15):
        yield _saved(page, "JPEG", quality=quality, optimize=True)


def _as_pngs(page: Image.Image) -> Iterator[bytes]:
    """Yield the page as PNG bytes: first saved quickly, and then with fewer colours and more compression."""
    for colours, effort in ((256, 3), (64, 6)):
        yield _saved(page.quantize(colours, Image.Quantize.FASTOCTREE), "PNG", compress_level=effort)


def _page(view: MapView, art: bytes | None) -> Image.Image:
    """Draw the whole picture of a map: ground, areas, moves, tokens, coordinates, captions and key.

    The ground is drawn on `art`, the bytes of a background, if that is given and the map has a grid.
    """
    frame = frame_for(view)
    background = None
    if art and view.grid:
        background = Image.open(io.BytesIO(art))
        frame = replace(frame, art_square=background.width // view.grid.width)
    ground = Ground(view, frame, background)
    field = ground.floor()
    draw_areas(field, view, frame)
    ground.add_all_that_stands(field)
    draw_moves(field, view, frame)

    width = max(field.width, WIDTH * 3 // 4) + MARGIN + _EDGE
    captions = _chase_captions(view)
    key = draw_key(entries_for(view, frame, ground), width - 3 * _EDGE)
    foot = MARGIN + field.height + _EDGE
    key_top = foot + len(captions) * _CAPTION
    page = Image.new("RGB", (width, key_top + key.height + _EDGE // 2), PAPER)
    page.paste(field, (MARGIN, MARGIN))
    page.paste(key, (2 * _EDGE, key_top))
    for row, caption in enumerate(captions):
        at = (2 * _EDGE, foot + (row + 0.5) * _CAPTION)
        put_text(page, shortened(caption, 21, key.width), at, 21, _NAMES, centred=False)
    _name_squares(page, frame)
    draw_tokens(page, view, frame)
    return page


def _chase_captions(view: MapView) -> list[str]:
    """Write a caption for each of the first few chases: how it stands, and both speeds."""
    return [
        f"{chase.standing} ({chase.pursuer.speed} to {chase.quarry.speed})" for chase in view.chases[:_MOST_CAPTIONS]
    ]


def _name_squares(page: Image.Image, frame: Frame) -> None:
    """Write the columns' letters along the top and the rows' numbers down the left, as many as there is room for."""
    zoom = frame.cell / frame.step
    columns = range(frame.left, frame.left + frame.columns * frame.step, frame.step)
    rows = range(frame.top, frame.top + frame.rows * frame.step, frame.step)
    # Two letters are set smaller, so that each column of a picture that is comfortable on a phone has its name.
    size, room = (19, 33) if columns[-1] >= 26 else (_TYPE, 25)
    for column in columns[:: math.ceil(room / frame.cell)]:
        if has_name((column, 0)):
            x = MARGIN + (column + 0.5 - frame.left) * zoom
            put_text(page, column_name(column), (x, MARGIN / 2), size, _NAMES)
    for row in rows[:: math.ceil(25 / frame.cell)]:
        if has_name((0, row)):
            y = MARGIN + (row + 0.5 - frame.top) * zoom
            put_text(page, str(row + 1), (MARGIN / 2, y), _TYPE if row < 99 else 16, _NAMES)


def _saved(image: Image.Image, kind: str, **how: int) -> bytes:
    """Encode the image in the format `kind`, with Pillow's options `how`, and return the bytes."""
    out = io.BytesIO()
    image.save(out, kind, **how)
    return out.getvalue()
