"""A map as it is stored. Every field here is part of the stored format, and goes into every undo snapshot."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from rules.space.squares import Point, Square
from rules.stored import Model
from rules.text import limits

FLOOR = "."
WALL = "#"
DOOR = "+"
OPEN_DOOR = "'"
LOCKED_DOOR = "*"
COVER = "o"
ROUGH = "~"
TERRAIN = {
    FLOOR: "floor",
    WALL: "wall",
    DOOR: "door",
    OPEN_DOOR: "open door",
    LOCKED_DOOR: "locked door",
    COVER: "cover",
    ROUGH: "rough",
}
# What the ground is made of. It changes only the picture.
Look = Literal["plain", "deck", "concrete", "paving", "boards", "grass", "rock", "flagstones"]
Shape = Literal["radius", "cone", "line", "cube"]
SMALL_SQUARE = 2  # Metres. A square up to this size holds one standing combatant.
MOST_CLOUDS = 30

_GridLine = Annotated[int, Field(ge=0, le=limits.MAP_SIDE)]
_Coordinate = Annotated[float, Field(ge=-limits.MAP_REACH, le=limits.MAP_REACH)]
_Metres = Annotated[float, Field(ge=0, le=limits.FIGURE)]
# A set of squares, as `Grid.bits` gives it, in hexadecimal.
_Bits = Annotated[str, Field(pattern=r"^[0-9a-f]{1,2500}$")]
Place = tuple[_Coordinate, _Coordinate]  # A `Point` that is stored.
Segment = tuple[
    _GridLine, _GridLine, _GridLine, _GridLine
]  # Along a line of the grid, rightwards or down: x1, y1, x2, y2.


class Door(Model):
    """A thin door, between squares. A wide or slanting one has several segments, which open together."""

    model_config = ConfigDict(frozen=True)

    segments: tuple[Segment, ...] = Field(min_length=1, max_length=limits.MAP_SIDE)
    state: Literal["+", "'", "*"] = "+"  # As in the rows: shut, open or locked.


class Grid(Model):
    """A map's squares, walls, doors and windows.

    It never changes in place, so what is worked out from it can be cached.
    """

    model_config = ConfigDict(frozen=True)

    rows: tuple[str, ...] = Field(min_length=1, max_length=limits.MAP_SIDE)  # A character of TERRAIN for each square.
    walls: tuple[Segment, ...] = Field(default=(), max_length=limits.MAP_WALLS)  # Thin ones, between squares.
    doors: tuple[Door, ...] = Field(default=(), max_length=limits.MAP_DOORS)
    windows: tuple[Segment, ...] = Field(default=(), max_length=limits.MAP_WALLS)  # Seen through, but not crossed.

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """Validate the grid, and return it.

        Raises ValueError for rows that are ragged, too long or wrongly marked, and for a wall, window or door that does
        not run along a line of the grid.
        """
        if not 0 < self.width <= limits.MAP_SIDE or any(len(row) != self.width for row in self.rows):
            raise ValueError(f"the rows must be of one length, from 1 to {limits.MAP_SIDE}")
        if any(row.strip("".join(TERRAIN)) for row in self.rows):
            raise ValueError(f"the rows may hold only {' '.join(TERRAIN)}")
        doorways = (segment for door in self.doors for segment in door.segments)
        for x1, y1, x2, y2 in (*self.walls, *self.windows, *doorways):
            if not (x1 == x2 and y1 < y2) and not (y1 == y2 and x1 < x2):
                raise ValueError("a wall, window or door must run rightwards or down, along a line of the grid")
        return self

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Return the grid itself: it never changes, so copies of an encounter can share it."""
        return self

    @property
    def width(self) -> int:
        """The number of squares in each row of the grid."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, square: Square) -> bool:
        """Whether the square is inside the grid."""
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def terrain(self, square: Square) -> str:
        """Return a square's mark of `TERRAIN`. Beyond the edges, where only vehicles go, all is floor."""
        return self.rows[square[1]][square[0]] if self.holds(square) else FLOOR

    def bits(self, squares: Iterable[Square]) -> int:
        """Pack a set of squares into one number, with a bit for each square, row by row.

        Any off the grid are ignored.
        """
        return sum(1 << (y * self.width + x) for x, y in set(filter(self.holds, squares)))

    def squares(self) -> Iterator[Square]:
        """Yield every square of the grid, row by row."""
        return ((x, y) for y in range(self.height) for x in range(self.width))


class Blast(Model):
    """An explosion or a spell's area that has gone off. It is kept only so that the picture can mark it."""

    at: Place
    radius: _Metres | None = None  # How far it did its full harm. None if it did that nowhere.
    reach: _Metres | None = None  # How far it did half, if it did.
    clock: int = 0  # When it went off.
    exposed: _Bits | None = None  # The squares that no wall or door sheltered at the time.
    # For an area, whose size is `radius`. See `Area` in rules/engine/places/areas.py.
    shape: Shape | None = None
    toward: Place | None = None
    diagonals: str = Field(default="exact", max_length=limits.NAME)
    hollow: bool = False  # It spared the square that it spread from.


class Shot(Model):
    """An attack at a distance that the players saw both ends of. It is kept only for the picture."""

    start: Place
    end: Place
    clock: int = 0  # When it was made.


class Cloud(Model):
    """Smoke that hangs over the ground, as far as the walls let it."""

    at: Place
    radius: float = Field(ge=0, le=limits.FIGURE)  # Metres.
    word: str = Field(max_length=limits.NAME)  # The ruleset's, for a shot into it, out of it or through it.
    ends: int  # By the clock.


class Map(Model):
    """An encounter's map: its ground and scale, what players have seen of it, and any smoke."""

    grid: Grid | None = None  # None for an open plane, with no edges or walls.
    scale: float = Field(default=1.5, ge=limits.MAP_SCALE[0], le=limits.MAP_SCALE[1])  # Metres across a square.
    name: str = Field(default="", max_length=limits.NAME)  # The name of the stock map or the file that it came from.
    look: Look = "plain"
    background: str | None = Field(default=None, max_length=100)  # The id of a picture, which is stored apart.
    starts: tuple[str, str] | None = None  # Where the party starts, and where the others do: `B2-D4, F1`.
    seen: _Bits = "0"  # In fog, what the players' combatants have seen.
    blast: Blast | None = None  # The latest blast, for the picture.
    shot: Shot | None = None  # The latest shot, for the picture.
    clouds: tuple[Cloud, ...] = Field(default=(), max_length=MOST_CLOUDS)  # Some may have lifted.

    @property
    def crowds(self) -> bool:
        """Whether the squares are so large that any number of combatants may share one."""
        return self.scale > SMALL_SQUARE

    def squares_in(self, metres: float) -> float:
        """Convert metres to squares of this map, without rounding."""
        return metres / self.scale

    def seen_squares(self) -> set[Square]:
        """Return the squares that the players' combatants have seen. It is empty on a map with no grid."""
        if not self.grid:
            return set()
        bits = reversed(f"{int(self.seen, 16):b}")
        return {square for square, bit in zip(self.grid.squares(), bits, strict=False) if bit == "1"}

    def has_seen(self, square: Square) -> bool:
        """Whether the players' combatants have seen a square.

        Any square off the grid, or on an open map, counts as seen.
        """
        if not (self.grid and self.grid.holds(square)):
            return True
        return bool(int(self.seen, 16) >> (square[1] * self.grid.width + square[0]) & 1)

    def see(self, squares: Iterable[Square]) -> None:
        """Mark squares as seen by the players, which lifts the fog from them."""
        self.see_bits(self.grid.bits(squares) if self.grid else 0)

    def see_bits(self, bits: int) -> None:
        """Mark squares as seen, given as a number from `Grid.bits`."""
        self.seen = f"{int(self.seen, 16) | bits:x}"


def rounded(point: Point) -> Place:
    """Return a point as it is stored: rounded to a thousandth of a square, and kept within the map's limits."""
    x, y = (round(min(max(part, -limits.MAP_REACH), limits.MAP_REACH), 3) for part in point)
    return x, y
