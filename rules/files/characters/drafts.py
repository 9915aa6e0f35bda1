"""What every shape of sheet is turned into, before a ruleset reads it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.sheets.parts import split_parts
from rules.text import limits
from rules.text.names import quoted, tidy
from rules.text.refusal import Refusal

LONGEST_PART = 400

Kind = Literal["any", "skill", "armour", "weapon", "item", "carried"]
"""Where a part stood. A heading tells what `Recon 1` or a bare `5` means.

An `item` is gear if the ruleset knows it. What is only `carried`, such as money or stowed armour, never is.
"""


class Entry(NamedTuple):
    text: str
    kind: Kind = "any"


@dataclass(slots=True)
class Draft:
    name: str
    place: str  # `Line 4`, for a message.
    entries: list[Entry] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Understood, but of no use in a fight: an age, a rank.
    doubts: list[str] = field(default_factory=list)

    def add(self, text: str, kind: Kind = "any") -> None:
        if len(self.entries) > limits.STAT_LINE_PARTS:
            raise Refusal(f"{self.place}: {quoted(self.name)} has more than {limits.STAT_LINE_PARTS} parts.")
        if text := tidy(text):
            self.entries.append(Entry(text if len(text) <= LONGEST_PART else text[:LONGEST_PART] + "…", kind))

    def add_list(self, text: str, kind: Kind = "any") -> None:
        for part in split_parts(text):
            self.add(part, kind)


@dataclass(slots=True)
class Drafts:
    found: list[Draft] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # What belongs to no character: titles, notes, ships.

    def keep(self, draft: Draft) -> None:
        require_within_limit(len(self.found) + 1)
        self.found.append(draft)

    def skip(self, place: str, text: str) -> None:
        self.skipped.append(f"{place}: {quoted(text)}")


def require_within_limit(sheets: int) -> None:
    if sheets > limits.SHEETS_IN_FILE:
        raise Refusal(f"A file holds at most {limits.SHEETS_IN_FILE} sheets, and that has more. Split it into parts.")
