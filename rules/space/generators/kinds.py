"""What the data says of a kind of place, such as a warehouse or a cave."""

from typing import Annotated, Literal

from pydantic import Field

from rules.space.model import Look
from rules.stored import Model

Span = tuple[int, int]  # The least and the most, both included.
Zone = Literal["hall", "rooms"]


class Hall(Model):
    """A long open space with a row of rooms along one side or both: a corridor, a street, a taproom."""

    generator: Literal["hall"]
    rows_of_rooms: Literal[1, 2]
    room_length: Span
    room_depth: int  # The most, in squares of floor.
    hall_width: int  # The least. Rooms are made shallower to leave it.
    outdoors: bool = False  # No wall closes the hall's ends.
    gaps: float = 0  # The chance that an alley or an open bay follows a room.
    inner_doors: float = 0.5  # The chance of a door between two neighbouring rooms.
    end_rooms: bool = False  # A room takes the whole width at each end, and the hull narrows around it.


class Wilds(Model):
    """Natural ground: open to the sky, or hollowed out of rock."""

    generator: Literal["wilds"]
    rock: float = 0  # The share of squares that start as rock, before it is smoothed into caverns.
    stream: float = 0  # The chance of a stream across the map.


class Maze(Model):
    """Separate chambers, joined by passages."""

    generator: Literal["maze"]
    cell: Span  # The width and height of the plot that each chamber stands in.
    loops: float  # The chance of a passage between neighbours that are joined already by another way.
    doors: float  # The chance of a door where a passage meets a chamber.


class Furnishing(Model):
    """Something that is scattered over the floor."""

    shape: str  # Rows divided by `/`, as in a typed map.
    per_hundred: float  # How many for each hundred squares of floor. With 0, there is exactly one.
    zone: Zone | None = None  # None for anywhere.
    clear: bool = True  # It needs bare floor all around it.
    turns: bool = True  # It may also stand at a right angle.
    lattice: Span = (1, 1)  # Its corner lies on every so-manyth column and row, so that several line up.


class PlaceKind(Model):
    """A kind of random map: its size, its generator's settings and its furniture."""

    title: str
    about: str
    look: Look
    size: Span  # The map's size when none is asked for.
    apart: Span  # The squares between the two sides' starting places, where the map has room.
    plan: Annotated[Hall | Wilds | Maze, Field(discriminator="generator")]
    furnishings: list[Furnishing]
