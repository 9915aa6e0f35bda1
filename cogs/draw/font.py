"""The one font of every picture. It has Latin, Greek and Cyrillic letters, and draws a box for any other."""

import io
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


@lru_cache(maxsize=32)
def font(size: int) -> "FreeTypeFont":
    """Load the font at a size in pixels."""
    from PIL import ImageFont  # On first use, so that the bot starts without it.

    data = (files("data") / "fonts" / "DejaVuSans-Bold.ttf").read_bytes()
    return ImageFont.truetype(io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)
