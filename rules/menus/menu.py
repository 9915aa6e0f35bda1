"""A menu as data: lists to pick from, and buttons that each carry a request."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.requests.base import Request

Picks = dict[str, list[str]]  # What has been picked in each list, by the list's field.


@dataclass(frozen=True, slots=True)
class Selector:
    """One list of a menu: each entry's hint by its name, and the entries now picked."""

    field: str
    hints: dict[str, str]
    picked: list[str]
    most: int = 1
    least: int = 1
    prompt: str = ""  # What the list is called, if not by its field.


class Offer(NamedTuple):
    """A button of a menu, with the request that pressing it makes."""

    label: str
    request: Request


@dataclass(slots=True)
class Menu:
    """A private menu as data, which its builders fill with a title, notes, lists and buttons."""

    picks: Picks
    title: str = ""
    notes: list[str] = field(default_factory=list)
    small_print: list[str] = field(default_factory=list)
    selectors: dict[str, Selector] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)  # By a key that stays the same, the likeliest first.
    number_words: dict[str, str] = field(default_factory=dict)  # Hints, by the words that a form must ask for.
    bends: bool = False  # What it offers bends a rule or endangers somebody, so no button is blue.

    def choose(self, field: str, hints: dict[str, str], default: str | None = None) -> str:
        """Add a list that takes one pick, and return the pick.

        If none is made yet, or it is no longer on offer, it is the default or else the first entry.
        """
        default = default or next(iter(hints))
        return self.choose_some(field, hints, default=[default])[0]

    def choose_some(
        self, field: str, hints: dict[str, str], *, most: int = 1, default: Iterable[str] = ()
    ) -> list[str]:
        """Add a list that takes up to `most` picks, and return those picked, or else the default.

        With no default, the list may stay empty.
        """
        fallback = list(default)
        picked = [name for name in self.picks.get(field, []) if name in hints][:most] or fallback
        self.selectors[field] = Selector(field, hints, picked, most, len(fallback))
        return picked
