"""Small smooth drawings, and lettering. Pillow does not smooth edges, so a sketch is drawn large and then shrunk."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.draw.font import font

Pixel = tuple[float, float]
Corners = tuple[float, float, float, float]  # Left, top, right and bottom.

INK, WHITE = "#14161c", "#ffffff"
_FINE = 3  # How many times too large a sketch is drawn.


class Sketch:
    """A square drawing. All its measures are shares of its width, so it runs from 0 to 1 each way."""

    def __init__(self, pixels: int, background: str | None = None) -> None:
        """Start a square sketch, `pixels` wide when finished, which is clear unless it has a `background` colour.

        Translucent colours blend with what is under them only if it has a background.
        """
        self._side = pixels * _FINE
        self._image = Image.new("RGB" if background else "RGBA", (self._side, self._side), background or 0)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def box(self, corners: Corners, fill: str, rounding: float = 0) -> None:
        """Fill a rectangle, whose corners and rounding are given as shares of the sketch's side."""
        left, top, right, bottom = (round(part * self._side) for part in corners)
        self._draw.rounded_rectangle(
            (left, top, max(left, right - 1), max(top, bottom - 1)), rounding * self._side, fill
        )

    def disc(self, middle: Pixel, radius: float, fill: str) -> None:
        """Fill a circle, whose middle and radius are given as shares of the sketch's side."""
        self._draw.circle(self._scaled(middle), radius * self._side, fill)

    def line(self, points: Sequence[Pixel], fill: str, width: float) -> None:
        """Draw a line through the points. They and its width are given as shares of the sketch's side."""
        self._draw.line([self._scaled(point) for point in points], fill, self._width(width), joint="curve")

    def polygon(self, points: Sequence[Pixel], fill: str) -> None:
        """Fill a polygon, whose corners are given as shares of the sketch's side."""
        self._draw.polygon([self._scaled(point) for point in points], fill)

    def sector(self, middle: Pixel, radius: float, degrees: tuple[float, float], fill: str) -> None:
        """Fill a slice of a disc, between two angles that run clockwise from the east."""
        x, y = self._scaled(middle)
        far = radius * self._side
        self._draw.pieslice((x - far, y - far, x + far, y + far), *degrees, fill)

    def finished(self) -> Image.Image:
        """Return the sketch as an image, reduced to its final size, which smooths its edges."""
        return self._image.reduce(_FINE)

    def _scaled(self, point: Pixel) -> Pixel:
        """Turn a point given as shares of the side into pixels."""
        return point[0] * self._side, point[1] * self._side

    def _width(self, share: float) -> int:
        """Turn a share of the side into a line's width, of at least one pixel."""
        return max(1, round(share * self._side))


def around(middle: Pixel, bearing: float, distance: float) -> Pixel:
    """Return the point at a distance from `middle`, on a bearing in degrees clockwise from the top."""
    angle = math.radians(bearing)
    return middle[0] + distance * math.sin(angle), middle[1] - distance * math.cos(angle)


def stamp(image: Image.Image, sprite: Image.Image, middle: Pixel) -> None:
    """Put a sprite on an image, centred on a point."""
    corner = round(middle[0] - sprite.width / 2), round(middle[1] - sprite.height / 2)
    image.paste(sprite, corner, sprite if sprite.mode == "RGBA" else None)


def put_text(image: Image.Image, text: str, at: Pixel, size: int, ink: str, *, centred: bool = True) -> None:
    """Write one line of text on the image. `at` is its middle or, if not `centred`, the middle of its left end."""
    mask = _lettering(text, size)
    left = at[0] - mask.width / 2 if centred else at[0]
    image.paste(ink, (round(left), round(at[1] - mask.height / 2)), mask)


def text_width(text: str, size: int) -> int:
    """Measure the text in pixels, as it is lettered at this size."""
    return _lettering(text, size).width


def shortened(text: str, size: int, room: float) -> str:
    """Return the text, cut short with an ellipsis if at this size of type it is wider than `room` pixels."""
    while len(text) > 1 and font(size).getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    return text


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int) -> Image.Image:
    """Render the text at this size as a greyscale mask."""
    mask = Image.new("L", (math.ceil(font(size).getlength(text)) + 2, 2 * size))
    ImageDraw.Draw(mask).text((1, size * 1.36), text, 255, font(size), "ls")  # Capitals are 0.72 of the size.
    return mask
