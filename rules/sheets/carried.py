"""A weapon as somebody carries it: the gear, and what has happened to it. Every game stores its weapons so."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from rules.engine.catalogue import Gear
from rules.stored import Model
from rules.text.refusal import Refusal

MOST_FIRED = 999_999
LARGEST_PILE = 9999


class Armament(Gear):
    """The base of a game's weapon, with what the shared code must know to count its ammunition."""

    capacity_field: ClassVar[str] = "shots"  # The figure that `Pistol Shots 6/9` changes.

    @property
    def capacity(self) -> int | None:
        """How many shots it holds when full; None if it never runs out."""
        return getattr(self, self.capacity_field, None) or None

    @property
    def has_shots(self) -> bool:
        """Whether the weapon counts its shots, so that `Shots 2/7` can be said of it."""
        return self.capacity is not None

    @property
    def piles(self) -> bool:
        """Whether several of it are kept as one entry with a number, as grenades are. By default they are not."""
        return False

    @property
    def is_consumable(self) -> bool:
        """Whether the weapon is gone once used, and so cannot be reloaded."""
        return self.piles

    def show_supply(self, left: int, full: int) -> str:
        """Write what is left in the weapon as a stat line reads it back: `Shots 6/7`."""
        return f"Shots {left}/{full}"


W = TypeVar("W", bound=Armament)


class Carried(Model, Generic[W]):
    """One entry in a sheet's weapons. A second gun of one name is a second entry, with ammunition of its own."""

    weapon: W
    count: int = Field(default=1, ge=0, le=LARGEST_PILE)  # The size of a pile, where the weapon has no figure for it.
    fired: int = Field(default=0, ge=0, le=MOST_FIRED)  # Shots fired since the weapon was last full.
    dropped: bool = False
    broken: bool = False

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def full(self) -> int:
        """How many shots it holds when full, summed over the `count` in a pile; 0 if it takes no ammunition."""
        return (self.weapon.capacity or 0) * self.count

    @property
    def left(self) -> int:
        """How many shots are left; 0 if it takes no ammunition."""
        return max(0, self.full - self.fired)

    @property
    def is_used_up(self) -> bool:
        """Whether the weapon is gone for good, as the last grenade is. An empty gun is not."""
        return self.weapon.is_consumable and self.weapon.capacity is not None and not self.left

    @property
    def supply(self) -> str:
        """What is left in it, without its name: `Shots 6/7`, or `x2` of grenades. Empty if it takes no ammunition."""
        if self.weapon.capacity is None:
            return ""
        return f"x{self.left}" if self.weapon.is_consumable else self.weapon.show_supply(self.left, self.full)

    def use(self, shots: int) -> None:
        """Take shots out of it, stopping at empty."""
        self.fired += min(shots, self.left)


Entry = TypeVar("Entry", bound=Carried[Any])


def by_name(weapons: Iterable[Entry]) -> dict[str, Entry]:
    """The weapons under the names that their bearer calls them by. A second of one name is `Revolver 2`."""
    named: dict[str, Entry] = {}
    for entry in weapons:
        name = entry.weapon.name
        number = 1
        while name in named:
            number += 1
            name = f"{entry.weapon.name} {number}"
        named[name] = entry
    return named


def require_in_hand(bearer: str, name: str, entry: Carried[Any]) -> None:
    """Refuse to use a weapon that has been dropped."""
    if entry.dropped:
        raise Refusal(f"{bearer} has dropped the {name}. Use /act pick up, or name another weapon.")
