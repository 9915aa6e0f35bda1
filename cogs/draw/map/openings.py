"""Doors and windows, each one square long."""

from functools import lru_cache

from PIL import Image

from cogs.draw.map.sketch import INK, WHITE, Sketch, around
from rules.space.model import LOCKED_DOOR, OPEN_DOOR

WINDOW = "window"
_DOOR, _LOCKED, _GLASS = "#f2a22c", "#c22433", "#8fdcf7"


@lru_cache(maxsize=64)
def opening_sprite(kind: str, pixels: int, *, upright: bool = False) -> Image.Image:
    """Paint a window, or a door that is shut, open or locked, as a sprite one square wide.

    It runs from west to east across the sprite's middle, or from north to south if `upright`.
    """
    sketch = Sketch(pixels)
    if kind == WINDOW:
        sketch.box((0, 0.39, 1, 0.61), INK)
        sketch.box((0.06, 0.44, 0.94, 0.56), _GLASS)
    elif kind == OPEN_DOOR:
        _open_door(sketch)
    else:
        _shut_door(sketch, is_locked=kind == LOCKED_DOOR)
    sprite = sketch.finished()
    return sprite.transpose(Image.Transpose.TRANSPOSE) if upright else sprite


def _shut_door(sketch: Sketch, *, is_locked: bool) -> None:
    """Paint a closed door across the tile, in another colour and with a keyhole if it is locked."""
    sketch.box((0, 0.33, 1, 0.67), INK)
    sketch.box((0.06, 0.38, 0.94, 0.62), _LOCKED if is_locked else _DOOR)
    if is_locked:
        sketch.disc((0.5, 0.5), 0.22, INK)
        sketch.disc((0.5, 0.5), 0.17, WHITE)
        sketch.disc((0.5, 0.5), 0.07, INK)
    else:
        sketch.line([(0.5, 0.36), (0.5, 0.64)], INK, 0.04)


def _open_door(sketch: Sketch) -> None:
    """Paint an open door: a leaf that has swung back, with the floor that it swept, as on an architect's plan."""
    hinge = (0.1, 0.8)
    sketch.sector(hinge, 0.84, (298, 360), "#a8660a")
    sketch.sector(hinge, 0.79, (298, 360), "#ffe6b0c0")
    sketch.line([hinge, around(hinge, 28, 0.86)], INK, 0.24)
    sketch.line([hinge, around(hinge, 28, 0.81)], _DOOR, 0.14)
    for left in (0, 0.86):
        sketch.box((left, 0.68, left + 0.14, 0.92), INK, 0.03)
