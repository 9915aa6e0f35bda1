"""Picking from a list, as from a random table: `pick Noble, Merchant x2, [1d4+1] pirates`."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from rules.dice import DiceError, parse
from rules.dice.errors import one_line
from rules.dice.inline import INLINE_ROLL, fill_in
from rules.text.names import is_blank, quoted
from rules.text.refusal import Refusal

MOST_PICKS = 10  # At once, as in `3#pick`.
MOST_WEIGHT = 1_000
MOST_ROLLS = 5  # In one entry.
_WORKING = 100  # Characters for the dice of one roll.

_START = re.compile(r"\s*(?:([0-9]{1,6}) ?# ?)?pick(?::|\s|$)", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\[[^][]*\]|\([^()]*\)|[^,])+")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3},[0-9]{3}(?![0-9])")
_WEIGHT = re.compile(r"(.*\S) [x×] ?([0-9]{1,9})", re.IGNORECASE)
_EXAMPLE = "pick Noble, Merchant x2, [1d4+1] pirates"


class PickEntry(NamedTuple):
    """One thing in a list to pick from."""

    text: str
    weight: int  # How many faces of the die it has.


class Picked(NamedTuple):
    """The entry that one pick gave, with the dice that gave it."""

    text: str  # The entry, with the totals of its dice filled in.
    working: str  # `d4 (4) · 1d4 (2) + 1 = 3`

    def __str__(self) -> str:
        """Write the entry that was picked, followed by the dice that picked it."""
        return f"{self.text} · {self.working}"


class PickList(NamedTuple):
    """A list to pick from, and how many times to pick."""

    entries: list[PickEntry]
    repeats: int

    @property
    def sides(self) -> int:
        """The number of sides of the die that chooses among the entries, which is the sum of their weights."""
        return sum(entry.weight for entry in self.entries)

    def pick(self, face: Callable[[int], int]) -> list[Picked]:
        """Pick an entry by weight for each repeat, and roll any dice that are written in it.

        `face(sides)` throws every die. An entry may come up more than once.
        """
        highest_faces = list(accumulate(entry.weight for entry in self.entries))
        picked = []
        for _ in range(self.repeats):
            shown = face(self.sides)
            text, rolls = fill_in(self.entries[bisect_left(highest_faces, shown)].text, face)
            dice = [f"d{self.sides} ({shown})", *(one_line(roll.render(limit=_WORKING)) for roll in rolls)]
            picked.append(Picked(text, " · ".join(dice)))
        return picked


def is_pick(text: str) -> bool:
    """Whether the text is a list to pick from, and not dice: it begins with `pick` or `3#pick`."""
    return _START.match(text) is not None


def read_pick(text: str) -> PickList:
    """Read a list to pick from, for which `is_pick` must be true. Commas divide the entries, except inside brackets.

    Refuses fewer than two entries, too many picks, a bad weight or roll, and a comma as in `1,000`.
    """
    start = _START.match(text)
    assert start is not None
    repeats = int(start[1] or 1)
    if not 1 <= repeats <= MOST_PICKS:
        raise Refusal(f"Pick from 1 to {MOST_PICKS} times at once.")
    if thousands := _THOUSANDS.search(text):
        raise Refusal(
            f"{quoted(thousands[0])} could be one number or two entries. Drop the comma, or put a space after it."
        )
    parts = (" ".join(part.split()) for part in _ENTRY.findall(one_line(text[start.end() :])))
    entries = [_read_entry(part) for part in parts if not is_blank(part)]
    if len(entries) < 2:
        raise Refusal(f"Give two or more things to pick from, with commas between them: {_EXAMPLE}.")
    return PickList(entries, repeats)


def _read_entry(text: str) -> PickEntry:
    """Read one entry and its weight, which is 1 unless it ends as in `x2`. Refuses a bad weight or bad rolls."""
    weighted = _WEIGHT.fullmatch(text)
    entry = PickEntry(weighted[1], int(weighted[2])) if weighted else PickEntry(text, 1)
    if not 1 <= entry.weight <= MOST_WEIGHT:
        raise Refusal(f"In {quoted(text)}, the number after x is how likely it is, from 1 to {MOST_WEIGHT:,}.")
    rolls = INLINE_ROLL.findall(entry.text)
    if len(rolls) > MOST_ROLLS:
        raise Refusal(f"{quoted(text)} has {len(rolls)} rolls, and one entry may have {MOST_ROLLS}.")
    for dice in rolls:
        try:
            parse(dice)
        except DiceError as error:
            raise Refusal(f"The roll {quoted(dice)} cannot be made. {error}") from None
    return entry
