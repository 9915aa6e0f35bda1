"""A sheet's fields in the orders that reading and writing need, with the fields that every game shares added."""

from collections.abc import Sequence
from typing import Any

from rules.sheets.fields import Field, Fields
from rules.sheets.free import FreeParts, HeldParts, Kind, Notes
from rules.sheets.gear import Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.items import Items

_FREE_HEADINGS: dict[Kind, str] = {
    "levels": "Other skills",
    "chances": "Chances",
    "counters": "Counters",
    "figures": "Other figures",
}


class Layout:
    """All the fields of one kind of sheet."""

    def __init__(self, fields: Fields, vitals: Sequence[Field], *, is_carrier: bool) -> None:
        """Arrange a game's fields. A carrier, as every combatant is, also gets free parts, items and notes."""
        self.is_carrier = is_carrier
        self.sections = _with_shared_fields(fields) if is_carrier else fields  # Under the headings of `/sheet`.
        self.own = [*_flattened(fields), *vitals]  # Those that the game declares.
        self.written = _flattened(self.sections)
        self.all = [*self.written, *vitals]
        self.inventory = Inventory([each for each in self.all if isinstance(each, Shelf)])
        shared = [Items(), Notes(), self.inventory, HeldParts()] if is_carrier else [self.inventory]
        self.asked = sorted([*self.own, *shared], key=lambda each: each.rank)  # A typed part is offered in this order.

    def write(self, sheet: Any, catalogue: Any) -> dict[str, list[str]]:
        """Write the sheet as parts of a stat line, under headings. Reading them gives the same sheet, unhurt."""
        written = {}
        for heading, fields in self.sections.items():
            written[heading] = [part for each in fields for part in each.write(sheet, catalogue)]
        return written

    def vocabulary(self, catalogue: Any) -> list[str]:
        """List the parts that the fields suggest, such as `Medic-1` and `Rifle`."""
        return [part for each in self.all for part in each.offer(catalogue)]


def _flattened(fields: Fields) -> list[Field]:
    """List the fields of every heading, in order."""
    return [each for section in fields.values() for each in section]


def _with_shared_fields(fields: Fields) -> Fields:
    """Return a copy of a game's fields by heading, with those of the free parts, the items and the notes added."""
    sections = {heading: list(section) for heading, section in fields.items()}
    for kind, heading in _FREE_HEADINGS.items():
        sections.setdefault(heading, []).append(FreeParts(kind))
    return sections | {"Carried": [Items()], "Notes": [Notes()]}
