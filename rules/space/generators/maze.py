"""The generator of dungeons: a chamber in each plot of a lattice, and passages between neighbours."""

from random import Random
from typing import NamedTuple

from rules.space.generators.canvas import Canvas, beside, block
from rules.space.generators.kinds import Maze
from rules.space.model import DOOR, FLOOR, OPEN_DOOR, WALL
from rules.space.squares import Square

_Plot = tuple[int, int]  # Its column and row in the lattice.


class _Chamber(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def draw_maze(plan: Maze, width: int, height: int, rng: Random) -> Canvas:
    """Draw a dungeon of chambers that are joined by passages."""
    canvas = Canvas(width, height, WALL)
    plot_width, plot_height = plan.cell
    columns = max(1, round((width - 1) / plot_width))
    rows = max(1, round((height - 1) / plot_height))
    chambers: dict[_Plot, _Chamber] = {}
    for column, row in block(0, 0, columns - 1, rows - 1):
        left, right = _stretch(width, columns, column, rng)
        top, bottom = _stretch(height, rows, row, rng)
        chambers[column, row] = _Chamber(left, top, right, bottom)
        canvas.rooms.update(block(left, top, right, bottom))
    canvas.paint(canvas.rooms, FLOOR)
    passages = [_passage(chambers[one], chambers[other], rng) for one, other in _links(list(chambers), plan.loops, rng)]
    dug = [square for passage in passages for square in passage if square not in canvas.rooms]
    canvas.paint(dug, FLOOR)
    for square in dug:
        is_mouth = not canvas.rooms.isdisjoint(beside(square))
        if is_mouth and canvas.is_doorway(square) and rng.random() < plan.doors:
            canvas.marks[square] = rng.choice((DOOR, OPEN_DOOR))
    return canvas


def _stretch(length: int, plots: int, plot: int, rng: Random) -> tuple[int, int]:
    """Choose the first and last square of a chamber along one axis of this length, which is divided into `plots`.

    The chamber fills most of plot number `plot`, and always its middle.
    """
    first = (length - 1) * plot // plots + 1
    last = (length - 1) * (plot + 1) // plots - 1
    slack = max(0, min(2, (last - first) // 2))
    before, after = rng.choice([(0, slack), (slack, 0), (slack // 2, slack // 2), (0, slack // 2)])
    return first + before, last - after


def _links(plots: list[_Plot], loops: float, rng: Random) -> list[tuple[_Plot, _Plot]]:
    """Choose the pairs of neighbouring plots to join by passages.

    Enough are chosen at random to connect them all, and each other pair with the chance `loops`.
    """
    known = set(plots)
    pairs = [(plot, other) for plot in plots for other in beside(plot)[:2] if other in known]
    rng.shuffle(pairs)
    group_of = {plot: {plot} for plot in plots}
    links = []
    for one, other in pairs:
        if other not in group_of[one]:
            smaller, larger = sorted((group_of[one], group_of[other]), key=len)
            larger |= smaller
            group_of.update(dict.fromkeys(smaller, larger))
            links.append((one, other))
        elif rng.random() < loops:
            links.append((one, other))
    return links


def _passage(one: _Chamber, other: _Chamber, rng: Random) -> list[Square]:
    """List the squares of a straight passage from one chamber to the other, which lies east or south of it."""
    if other.left > one.right:
        y = rng.randint(max(one.top, other.top), min(one.bottom, other.bottom))
        return list(block(one.right, y, other.left, y))
    x = rng.randint(max(one.left, other.left), min(one.right, other.right))
    return list(block(x, one.bottom, x, other.top))
