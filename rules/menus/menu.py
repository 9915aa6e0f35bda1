"""A menu as data: lists to pick from, and buttons that each carry a request."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.requests.base import Request

Picks = dict[str, list[str]]  # What has been picked in each list, by the list's field.


@dataclass(frozen=True, slots=True)
class Choice:
    """One list of a menu: the options' hints by their names, and those now picked."""

    field: str
    options: dict[str, str]
    picked: list[str]
    most: int = 1
    least: int = 1


class Offer(NamedTuple):
    label: str
    request: Request


@dataclass(slots=True)
class Menu:
    picks: Picks
    title: str = ""
    notes: list[str] = field(default_factory=list)
    small_print: list[str] = field(default_factory=list)
    choices: dict[str, Choice] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)  # By a key that stays the same, the likeliest first.
    offers_build: bool = False  # Build a fight comes before all else in it.
    bends: bool = False  # What it offers bends a rule.

    def choose(self, field: str, options: dict[str, str], default: str | None = None) -> str:
        """Add a list that takes one pick. One that is not made yet, or is not on offer, falls to the default."""
        return self.choose_some(field, options, default=[default or next(iter(options))])[0]

    def choose_some(
        self, field: str, options: dict[str, str], *, most: int = 1, default: Iterable[str] = ()
    ) -> list[str]:
        """With no default, the list may stay empty."""
        fallback = list(default)
        picked = [name for name in self.picks.get(field, []) if name in options][:most] or fallback
        self.choices[field] = Choice(field, options, picked, most, len(fallback))
        return picked

    def honours_picks(self) -> bool:
        """Whether all that was picked is still on offer."""
        shown = {name: set(choice.picked) for name, choice in self.choices.items()}
        return all(shown.get(name, set()) == set(names) for name, names in self.picks.items())
