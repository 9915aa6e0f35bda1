"""A picture to go behind a map, shrunk once to what a phone can show."""

import io
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

from rules.text import limits
from rules.text.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

DAMAGED = "The picture is damaged or cut short. Save it again as PNG, JPEG or WebP."
DAMAGED_IN_EXPORT = "The map's picture in that file is damaged. To import the rest, delete the key picture from it."
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# All in pixels.
_SHOWN = 720  # A small map is kept about as wide as it is shown.
_USUAL_SQUARE = 32
_LARGEST_SQUARE = 72
_LONGEST = 2_400  # The longer side of the whole picture.
_BLOCK = 8  # JPEG works in blocks. With whole ones to a square, nothing under the fog tints a square in sight.
_BEHIND = "#20242c"  # What shows through a transparent picture.
_ORIENTATION = 0x0112  # The tag in EXIF.
_QUARTER_TURNS = (5, 6, 7, 8)  # Those of its values that swap width and height.
_GREYS_IN_ONE = 257  # Of 16 bits, in one of 8.
_UNREADABLE = (OSError, ValueError, SyntaxError)


def opened(data: bytes) -> "Picture | None":
    """Open a picture, reading only its header. Returns None if the data is no picture, and refuses a huge one."""
    from PIL import Image  # On first use, so that the bot starts without it.

    too_large = f"The picture has more than {limits.PICTURE_PIXELS / 1e6:g} million pixels. Export it smaller."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except (OSError, ValueError):
        return None
    if picture.width * picture.height > limits.PICTURE_PIXELS:
        raise Refusal(too_large)
    return picture


def upright_size(picture: "Picture") -> tuple[int, int]:
    """Return a picture's width and height as it is shown.

    A phone stores a photo on its side, with a note to turn it. Refuse a damaged picture.
    """
    try:
        orientation = picture.getexif().get(_ORIENTATION)
    except _UNREADABLE:
        raise Refusal(DAMAGED) from None
    return (picture.height, picture.width) if orientation in _QUARTER_TURNS else picture.size


def check_shrunk(data: bytes, grid: tuple[int, int]) -> None:
    """Refuse a picture from an export, unless it is a whole JPEG such as `shrunk` makes.

    `grid` is the map's width and height in squares.
    """
    columns, rows = grid
    picture = opened(data)
    if picture and (picture.format, picture.mode) == ("JPEG", "RGB"):
        square = picture.width // columns
        if picture.size == (columns * square, rows * square) and max(picture.size) <= _LONGEST:
            with suppress(*_UNREADABLE):
                picture.load()
                return
    raise Refusal(DAMAGED_IN_EXPORT)


def shrunk(picture: "Picture", grid: tuple[int, int], covers: tuple[float, float]) -> bytes:
    """Resize a picture to an upright JPEG of the whole grid, with a whole number of pixels to each square.

    `grid` is the map's size in squares, and `covers` is how many of them the picture spans from the top left corner. A
    small picture is enlarged, and `picture` itself may be changed. Refuse a damaged picture.
    """
    from PIL import Image, ImageOps

    square = _pixels_to_a_square(max(grid))
    width, height = (max(1, round(squares * square)) for squares in covers)
    try:
        picture.draft("RGB", (max(width, height),) * 2)  # A JPEG can be decoded small.
        ImageOps.exif_transpose(picture, in_place=True)
        small = _in_colour(picture).resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2).convert("RGBA")
    except _UNREADABLE:
        raise Refusal(DAMAGED) from None
    columns, rows = grid
    art = Image.new("RGB", (columns * square, rows * square), _BEHIND)
    art.paste(small, (0, 0), small)
    out = io.BytesIO()
    art.save(out, "JPEG", quality=80, subsampling=0)
    return out.getvalue()


def _pixels_to_a_square(longer_side: int) -> int:
    """Choose the width in pixels of one square, for a map with so many squares along its longer side."""
    pixels = min(_LARGEST_SQUARE, _SHOWN // longer_side)
    pixels = max(pixels, _USUAL_SQUARE)
    pixels = min(pixels, _LONGEST // longer_side)
    return pixels - pixels % _BLOCK


def _in_colour(picture: "Picture") -> "Picture":
    """Convert to RGB or RGBA. Pillow would clip 16 bits of grey to 8, so they are scaled first."""
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda grey: grey / _GREYS_IN_ONE).convert("L")
    return picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA")
