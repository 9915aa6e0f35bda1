"""Squares, points, and their names.

Everything is measured in squares from the map's top left corner, with y growing southwards. So A1 is the square
(0, 0), and its centre is the point (0.5, 0.5).
"""

import math
import re
from functools import lru_cache
from string import ascii_uppercase

from rules.text import limits
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

Square = tuple[int, int]
Point = tuple[float, float]

HEADINGS = {
    "north": 0,
    "northeast": 45,
    "east": 90,
    "southeast": 135,
    "south": 180,
    "southwest": 225,
    "west": 270,
    "northwest": 315,
}
_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})")
_COLUMNS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]
_ROWS = 999


def centre(square: Square) -> Point:
    """Return the point at the middle of a square."""
    return square[0] + 0.5, square[1] + 0.5


@lru_cache(maxsize=4096)
def square_of(point: Point) -> Square:
    """Return the square in which a point lies."""
    return math.floor(point[0]), math.floor(point[1])


def steps_apart(one: Square, other: Square) -> int:
    """Count the steps between two squares, with a diagonal step as 1."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def ahead(point: Point, heading: float, squares: float) -> Point:
    """Return the point that lies so many squares from this one along a heading, in degrees clockwise from north."""
    angle = math.radians(heading)
    return round(point[0] + squares * math.sin(angle), 3), round(point[1] - squares * math.cos(angle), 3)


def heading_to(start: Point, end: Point) -> float:
    """Return the direction from one point to another, in degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def nearest_on_line(point: Point, start: Point, end: Point) -> Point:
    """Return the point on the straight line from `start` to `end` that is nearest to `point`."""
    origin = complex(*start)
    line = complex(*end) - origin
    share = ((complex(*point) - origin) / line).real if line else 0
    found = origin + line * min(max(share, 0), 1)
    return found.real, found.imag


def compass(heading: float) -> str:
    """Name the nearest of the eight compass points to a heading: `northeast`."""
    return list(HEADINGS)[round(heading / 45) % 8]


def column_name(column: int) -> str:
    """Return the letters that name a column, counting from 0 for A."""
    return _COLUMNS[column]


def has_name(square: Square) -> bool:
    """Whether a square has a name such as `D7`. An open map goes on where the names run out."""
    return 0 <= square[0] < len(_COLUMNS) and 0 <= square[1] < _ROWS


def name_of(square: Square) -> str:
    """Return a square's name: A1 for (0, 0). The square must be one for which `has_name` is True."""
    return f"{_COLUMNS[square[0]]}{square[1] + 1}"


def square_named(typed: str) -> Square | None:
    """Read a square's name, such as `D7`, in any case. Returns None if the text is not one."""
    match = _NAME.fullmatch(fold(typed))
    return (_COLUMNS.index(match[1].upper()), int(match[2]) - 1) if match else None


def read_squares(typed: str) -> list[Square]:
    """Read a list such as `C1-C5, E2` of single squares and of blocks given by two corners, and list each square once.

    Refuses anything else, an empty list, and too many squares.
    """
    found: dict[Square, None] = {}
    text = re.sub(r" ?[-:] ?", "-", fold(typed))
    for item in re.findall(r"[^,; ]+", text):
        corners = [square for part in item.split("-") if (square := square_named(part))]
        if len(corners) != item.count("-") + 1 or len(corners) > 2:
            raise Refusal(f"{quoted(item)} is not a square. Name one, such as D7, or a block, such as B2-D4.")
        (x1, y1), (x2, y2) = corners[0], corners[-1]
        left, right = sorted((x1, x2))
        top, bottom = sorted((y1, y2))
        if len(found) + (right - left + 1) * (bottom - top + 1) > limits.MAP_SIDE**2:
            raise Refusal(f"Name at most {limits.MAP_SIDE**2:,} squares at once.")
        found |= dict.fromkeys((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    if not found:
        raise Refusal("No square was named. Name one, such as D7, or a block, such as B2-D4.")
    return list(found)
