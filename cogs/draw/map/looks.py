"""The look of each kind of place, and its squares as small pictures. Those are drawn once and remembered."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from cogs.draw.map import floors, props
from cogs.draw.map.sketch import Sketch
from rules.space.model import Look
from rules.space.squares import Square

Painter = Callable[[Sketch, Random], None]
Sides = tuple[bool, bool, bool, bool]  # North, east, south and west.

UNKNOWN = "#0b0d12"
_HATCH = "#2c3342"
_VARIANTS = 6
_SMALLEST_PATTERNED = 16  # Pixels.


class MapStyle(NamedTuple):
    """The colours and painters of one look of map, such as a ship's deck or a wood."""

    floor: str
    pattern: Painter
    wall_top: str
    wall_face: str  # The side that is turned to the south, and so to the viewer.
    wall_edge: str
    cover: Painter = props.crate
    rough: Painter = props.rubble
    rounding: float = 0.06  # How much a wall's outer corners are rounded.
    wall: Painter | None = None  # What stands for a wall, if that is no masonry.

    @property
    def casts_shadow(self) -> bool:
        """Whether its walls have a shadow: they do unless they are rounded, or are painted as props such as trees."""
        return self.wall is None and self.rounding < 0.1


STYLES: dict[Look, MapStyle] = {
    "plain": MapStyle("#ece7db", floors.bare, "#69738a", "#434b5e", "#232834"),
    "deck": MapStyle("#c3ccd6", floors.plating, "#475a77", "#2b374d", "#1b2433", props.cargo_case),
    "concrete": MapStyle("#d6d4cc", floors.concrete, "#5d626b", "#3c4048", "#25282e"),
    "paving": MapStyle("#bdb9b2", floors.paving, "#8a5242", "#5a3229", "#33201b"),
    "boards": MapStyle("#dfbf8e", floors.boards, "#76523a", "#4d3322", "#2a1b12", props.table),
    "grass": MapStyle(
        "#b7d28e", floors.grass, "#2b6236", "#173a22", "#173a22", props.boulder, props.undergrowth, wall=props.tree
    ),
    "rock": MapStyle("#d2c3a8", floors.rock, "#62544a", "#3f342d", "#271f1a", props.boulder, rounding=0.36),
    "flagstones": MapStyle("#b9b6ad", floors.flagstones, "#595869", "#393846", "#23222c", props.barrel),
}


def variant_of(square: Square) -> int:
    """Choose which of a tile's few versions a square takes. It is always the same, and follows no plain pattern."""
    return hash(square) // 7 % _VARIANTS


@lru_cache(maxsize=256)
def floor_tile(look: Look, variant: int, pixels: int) -> Image.Image:
    """Paint a square of the look's floor, `pixels` wide, with the grid's line along its top and its left.

    A very small one has no pattern.
    """
    style = STYLES[look]
    sketch = Sketch(pixels, style.floor)
    if pixels >= _SMALLEST_PATTERNED:
        style.pattern(sketch, Random(variant))
    line = max(1, round(pixels / 22)) / pixels
    sketch.box((0, 0, 1, line), "#00000044")
    sketch.box((0, line, line, 1), "#00000044")
    return sketch.finished()


@lru_cache(maxsize=256)
def prop_tile(painter: Painter, variant: int, pixels: int) -> Image.Image:
    """Paint a prop as a tile `pixels` square. The same variant always looks the same."""
    sketch = Sketch(pixels)
    painter(sketch, Random(variant))
    return sketch.finished()


@lru_cache(maxsize=512)
def wall_tile(look: Look, exposed: Sides, pixels: int) -> Image.Image:
    """Paint a square of wall, with an edge on each `exposed` side. On the others it runs on into its neighbour."""
    style = STYLES[look]
    sketch = Sketch(pixels)
    north, east, south, west = exposed

    def layer(inset: float, foot: float, colour: str, top_inset: float | None = None) -> None:
        """Fill the tile, short of each exposed side by `inset`, or in the south by `foot`."""
        left = inset if west else -1
        top = (top_inset or inset) if north else -1
        right = 1 - inset if east else 2
        bottom = 1 - foot if south else 2
        sketch.box((left, top, right, bottom), colour, style.rounding)

    layer(0, 0, style.wall_edge)
    layer(0.05, 0.05, style.wall_face)
    layer(0.05, 0.3, _lighter(style.wall_top))
    layer(0.05, 0.3, style.wall_top, top_inset=0.13)
    tile = sketch.finished()
    if pixels >= _SMALLEST_PATTERNED:
        outline = tile.getchannel("A")
        tile.alpha_composite(_wall_grain(look, pixels))
        tile.putalpha(outline)
    return tile


@lru_cache(maxsize=16)
def _wall_grain(look: Look, pixels: int) -> Image.Image:
    """Paint the look's floor pattern as a nearly clear tile, to lay over a wall."""
    grain = prop_tile(STYLES[look].pattern, 2, pixels).copy()
    grain.putalpha(grain.getchannel("A").point(lambda level: min(level, 22)))
    return grain


@lru_cache(maxsize=32)
def unknown_tile(pixels: int) -> Image.Image:
    """Paint a square that nobody has seen: black and hatched, as no wall is."""
    sketch = Sketch(pixels, UNKNOWN)
    for start in (-0.5, 0, 0.5, 1, 1.5, 2):
        sketch.line([(start + 1, -1), (start - 2, 2)], _HATCH, 0.05)
    return sketch.finished()


def _lighter(colour: str) -> str:
    """Return a `#rrggbb` colour made a little lighter."""
    return "#" + "".join(f"{min(255, part + 38):02x}" for part in bytes.fromhex(colour[1:]))
