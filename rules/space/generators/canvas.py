"""A grid while it is being drawn."""

from collections.abc import Iterable, Iterator
from itertools import product

from rules.space.model import DOOR, OPEN_DOOR, WALL
from rules.space.squares import Square


def block(left: int, top: int, right: int, bottom: int) -> Iterator[Square]:
    """Yield the squares of a rectangle, column by column. All four bounds are included."""
    return product(range(left, right + 1), range(top, bottom + 1))


def beside(square: Square) -> tuple[Square, ...]:
    """Return the four squares that share a side with this one: east, south, west and north."""
    x, y = square
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


class Canvas:
    """Terrain by square. It is at least as wide as it is high, so a generator may take west to east as the long way."""

    def __init__(self, width: int, height: int, mark: str) -> None:
        """Make a canvas of this size, with the terrain `mark` on every square."""
        self.width = width
        self.height = height
        self.marks = dict.fromkeys(block(0, 0, width - 1, height - 1), mark)
        self.rooms: set[Square] = set()  # The floor of side rooms. All other floor is the hall.

    def paint(self, squares: Iterable[Square], mark: str) -> None:
        """Set the terrain of these squares. Any that lie off the canvas are ignored."""
        for square in squares:
            if square in self.marks:
                self.marks[square] = mark

    def passable(self) -> set[Square]:
        """Return every square of the canvas that is not a wall, doors included."""
        return {square for square, mark in self.marks.items() if mark != WALL}

    def is_on_rim(self, square: Square) -> bool:
        """Whether the square is in the outermost row or column."""
        x, y = square
        return x in (0, self.width - 1) or y in (0, self.height - 1)

    def is_by_door(self, square: Square) -> bool:
        """Whether a door, open or shut, is beside the square."""
        return any(self.marks.get(each) in (DOOR, OPEN_DOOR) for each in beside(square))

    def is_doorway(self, square: Square) -> bool:
        """Whether a door would fit on a square.

        It needs wall on two opposite sides, a way through on the other two, and no door beside it.
        """
        east, south, west, north = (self.marks.get(each, WALL) == WALL for each in beside(square))
        return east == west and north == south and east != north and not self.is_by_door(square)
