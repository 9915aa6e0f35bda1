"""A grid from typed rows or a typed size."""

import re

from rules.space.model import FLOOR, TERRAIN, Grid
from rules.space.squares import name_of
from rules.text import limits
from rules.text.names import fold, quoted, tidy
from rules.text.refusal import Refusal

LEGEND = ", ".join(f"{mark} {meaning}" for mark, meaning in TERRAIN.items())
_FENCE = re.compile(r"```[a-z]*[ \t]*(?=[\r\n])|`")
_SIZE = re.compile(r"([0-9]{1,9}) ?(?:x|×|\*|by) ?([0-9]{1,9})")
_LIMIT = f"A map is from 1 by 1 to {limits.MAP_SIDE} by {limits.MAP_SIDE} squares"


def read_rows(typed: str) -> Grid:
    """Read a grid from typed rows, on lines of their own or divided by `/`.

    Spaces, a code fence and a phone's curly quotes do no harm. Refuses no rows, ragged rows, an unknown mark and a map
    that is too large.
    """
    lines = (line for line in re.split(r"[/\r\n]+", _FENCE.sub("", typed)) if line.strip())
    rows = [row for line in lines if (row := tidy(line).replace(" ", "").replace("O", "o"))]
    if not rows:
        raise Refusal(f"There are no rows to make a map from. Draw them with {LEGEND}.")
    _check_size(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark not in TERRAIN:
                raise Refusal(f"{quoted(mark)} at {name_of((x, y))} means nothing on a map. Use {LEGEND}.")
        if len(row) != len(rows[0]):
            raise Refusal(f"Row {y + 1} is {len(row)} squares long, but row 1 is {len(rows[0])}. Make them alike.")
    return Grid(rows=tuple(rows))


def read_size(typed: str) -> tuple[int, int]:
    """Read a size such as `20x12` as columns and rows, or refuse."""
    if not (match := _SIZE.fullmatch(fold(typed))):
        raise Refusal(f"{quoted(typed)} is not a size. Give columns and rows, such as 20x12, or open.")
    return _check_size(int(match[1]), int(match[2]))


def bare_grid(width: int, height: int) -> Grid:
    """Make a grid that is all floor. Refuses a size past the limit."""
    _check_size(width, height)
    return Grid(rows=(FLOOR * width,) * height)


def _check_size(width: int, height: int) -> tuple[int, int]:
    """Return the width and height, and refuse a map that is empty or over the limit of size."""
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise Refusal(f"{_LIMIT}; this one is {width:,} by {height:,}.")
    return width, height
