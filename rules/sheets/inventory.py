"""The gear on a sheet, in lists that hold one of each name."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from rules.text.names import exact, fold


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
T = TypeVar("T")


def find(typed: str, *shelves: Mapping[str, T]) -> T | None:
    """What was named in full, from the first shelf that has it: what is held, say, and then the catalogue."""
    return next((shelf[name] for shelf in shelves if (name := exact(typed, shelf))), None)


def put(held: list[N], item: N) -> None:
    """In the place of its namesake, else last."""
    place = next((place for place, other in enumerate(held) if fold(other.name) == fold(item.name)), len(held))
    held[place : place + 1] = [item]


def take_off(held: list[N], typed: str) -> bool:
    """False if nothing held has that name."""
    name = exact(typed, (item.name for item in held))
    held[:] = [item for item in held if item.name != name]
    return name is not None
