"""The generator of natural places: open ground or caverns, perhaps with a stream."""

from random import Random

from rules.space.generators.canvas import Canvas
from rules.space.generators.kinds import Wilds
from rules.space.model import FLOOR, ROUGH, WALL

_SMOOTHINGS = 2
_CROWD = 5  # A square becomes rock if so many of the nine around and on it are rock.
_FORDS = 0.2  # The share of a stream's length that can be crossed dry.


def draw_wilds(plan: Wilds, width: int, height: int, rng: Random) -> Canvas:
    """Draw open ground or caverns, perhaps with a stream."""
    canvas = Canvas(width, height, FLOOR)
    if plan.rock:
        _raise_rock(canvas, plan.rock, rng)
    if rng.random() < plan.stream:
        _run_stream(canvas, rng)
    return canvas


def _raise_rock(canvas: Canvas, share: float, rng: Random) -> None:
    """Paint a rim of rock round the canvas, and clumps of rock inside it.

    The clumps grow from squares picked at random, each with the chance `share`, from 0 to 1.
    """
    rock = [[rng.random() < share for _ in range(canvas.width - 2)] for _ in range(canvas.height - 2)]
    for _ in range(_SMOOTHINGS):
        rock = _smoothed(rock)
    solid = [True] * canvas.width
    for y, row in enumerate([solid, *([True, *row, True] for row in rock), solid]):
        canvas.marks.update(((x, y), WALL) for x, is_rock in enumerate(row) if is_rock)


def _smoothed(rock: list[list[bool]]) -> list[list[bool]]:
    """Return the rock after one step of clumping: a square is rock if at least five of the nine around and on it were.

    All that lies outside counts as rock.
    """
    solid = [True] * len(rock[0])
    rimmed = [[True, *row, True] for row in (solid, *rock, solid)]
    threes = [[a + b + c for a, b, c in zip(row, row[1:], row[2:], strict=False)] for row in rimmed]
    return [
        [a + b + c >= _CROWD for a, b, c in zip(above, level, below, strict=True)]
        for above, level, below in zip(threes, threes[1:], threes[2:], strict=False)
    ]


def _run_stream(canvas: Canvas, rng: Random) -> None:
    """Draw a stream of rough ground, two squares wide, that wanders from north to south.

    Rock is left as it is, and some rows are skipped as fords.
    """
    x = rng.randint(canvas.width // 3, 2 * canvas.width // 3)
    for y in range(canvas.height):
        x += rng.choice((-1, 0, 0, 1))
        if rng.random() >= _FORDS:
            canvas.paint([square for square in ((x, y), (x + 1, y)) if canvas.marks.get(square) == FLOOR], ROUGH)
