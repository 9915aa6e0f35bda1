"""A picture to go behind a map, shrunk once to what a phone can show."""

import io
import warnings
from typing import TYPE_CHECKING

from rules.text import limits
from rules.text.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

DAMAGED = "The picture is damaged or cut short. Save it again as PNG, JPEG or WebP."
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# In pixels: a small map is kept about as wide as it is shown, and a large one at so many to a square, up to a limit.
_SHOWN, _SQUARE, _LONGEST = 720, 32, 2_400
_BLOCK = 8  # JPEG works in blocks. With whole ones to a square, nothing under the fog tints a square in sight.
_BEHIND = "#20242c"  # What shows through a transparent picture.


class TooManyPixels(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"The picture has more than {limits.PICTURE_PIXELS / 1e6:g} million pixels. Export it smaller."
        )


def opened(data: bytes) -> "Picture | None":
    """The picture, of which only the header has been read. None if it is no picture."""
    from PIL import Image  # On first use, so that the bot starts without it.

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise TooManyPixels from None
    except (OSError, ValueError):
        return None
    if picture.width * picture.height > limits.PICTURE_PIXELS:
        raise TooManyPixels
    return picture


def shrunk(picture: "Picture", grid: tuple[int, int], covers: tuple[float, float]) -> bytes:
    """A JPEG with a whole number of pixels to each square of the grid. The picture `covers` so many squares of it."""
    from PIL import Image, ImageOps

    square = min(max(_SQUARE, min(72, _SHOWN // max(grid))), _LONGEST // max(grid)) // _BLOCK * _BLOCK
    width, height = (max(1, round(squares * square)) for squares in covers)
    try:
        picture.draft("RGB", (max(width, height),) * 2)  # A JPEG can be decoded small.
        ImageOps.exif_transpose(picture, in_place=True)
        whole = picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA")
        small = whole.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2).convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        raise Refusal(DAMAGED) from None
    art, out = Image.new("RGB", (grid[0] * square, grid[1] * square), _BEHIND), io.BytesIO()
    art.paste(small, (0, 0), small)
    art.save(out, "JPEG", quality=80, subsampling=0)
    return out.getvalue()
