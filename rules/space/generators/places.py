"""Making a random map of a kind of place."""

from random import Random

from rules.space.generators import finishing
from rules.space.generators.canvas import Canvas
from rules.space.generators.furnishing import furnish
from rules.space.generators.hall import draw_hall
from rules.space.generators.kinds import Hall, PlaceKind, Wilds
from rules.space.generators.maze import draw_maze
from rules.space.generators.wilds import draw_wilds
from rules.space.model import Grid, Map
from rules.space.squares import Square, name_of
from rules.text.refusal import Refusal

SMALLEST_SIDE = 6


def generate_map(kind: PlaceKind, number: int, size: tuple[int, int], scale: float) -> Map:
    """Generate a random map of a kind of place, with each side's starting squares.

    `number` is its seed. The same kind, number and size always give the same map. Refuses a size that is too small.
    """
    width, height = size
    if min(size) < SMALLEST_SIDE:
        raise Refusal(
            f"A random map needs at least {SMALLEST_SIDE} by {SMALLEST_SIDE} squares, to have room for two sides and "
            f"cover; this one is {width} by {height}."
        )
    rng = Random(number)
    canvas = _draw(kind, max(size), min(size), rng)
    finishing.connect(canvas)
    furnish(canvas, kind.furnishings, rng)
    west, east = finishing.choose_anchors(canvas, kind.apart, rng)
    finishing.open_second_way(canvas, (west, east))
    ours = finishing.starting_squares(canvas, west, east, rng)
    theirs = finishing.starting_squares(canvas, east, west, rng)

    def turned(square: Square) -> Square:
        """Swap x and y for a tall map, which is drawn on its side."""
        return square if width >= height else (square[1], square[0])

    def named(squares: list[Square]) -> str:
        """Write the canvas's squares by their names on the finished map: `B2, C2`."""
        return ", ".join(name_of(turned(square)) for square in squares)

    rows = tuple("".join(canvas.marks[turned((x, y))] for x in range(width)) for y in range(height))
    starts = named(ours), named(theirs)
    return Map(grid=Grid(rows=rows), scale=scale, name=f"{kind.title} {number}", starts=starts, look=kind.look)


def _draw(kind: PlaceKind, width: int, height: int, rng: Random) -> Canvas:
    """Generate a place of this size, as a hall, wilds or a maze according to its kind's plan."""
    if isinstance(kind.plan, Hall):
        return draw_hall(kind.plan, width, height, rng)
    if isinstance(kind.plan, Wilds):
        return draw_wilds(kind.plan, width, height, rng)
    return draw_maze(kind.plan, width, height, rng)
