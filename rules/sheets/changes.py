"""What a change did to a sheet: each figure before and after, and why any part did nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.sheets.fields import Field, Skills
from rules.sheets.gear import Shelf
from rules.sheets.items import Items


class Difference(NamedTuple):
    """One entry of a sheet, before and after. None means that the sheet lacks it, and "" that it has no value."""

    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        """Word the change: `STR 7 → 9` for a figure, and `added` or `taken off` for other things."""
        if self.before is None and not _is_figure(self.after):
            return f"{self.label} {self.after} added" if self.after else f"{self.label} added"
        if self.after is None and not _is_figure(self.before):
            return f"{self.label} taken off"
        return f"{self.label} {_shown(self.before)} → {_shown(self.after)}"


def _is_figure(value: str | None) -> bool:
    """Whether a value starts with a digit or a sign."""
    return value is not None and value[:1] in tuple("+-0123456789")


def _shown(value: str | None) -> str:
    """Word a value for a list of changes: `none` for None, and `(as listed)` for an empty one."""
    if value is None:
        return "none"
    return value or "(as listed)"


@dataclass
class Changes:
    """The outcome of one change to one sheet."""

    differences: list[Difference] = field(default_factory=list)
    states: list[str] = field(default_factory=list)  # Parts that changed something with no figure, such as `awake`.
    remarks: list[str] = field(default_factory=list)  # Sentences, such as why a part changed nothing.

    @property
    def shown(self) -> list[str]:
        """Each thing that changed, in a few words."""
        return [*map(str, self.differences), *self.states]


class SheetEntries:
    """The entries of a sheet's fields at one moment."""

    def __init__(self, fields: Iterable[Field], sheet: Any, catalogue: Any) -> None:
        """Record each field's entries as the sheet stands now, to compare later."""
        self._entries = {id(each): each.entries(sheet, catalogue) for each in fields}

    def differences(self, later: "SheetEntries", fields: Iterable[Field]) -> list[Difference]:
        """What differs in these fields. Where two of them hold one figure, as with STR, the later one shows it."""
        found: dict[tuple[int, str], Difference] = {}
        for each in fields:
            before, after = self._entries[id(each)], later._entries[id(each)]
            for label in before | after:
                if before.get(label) != after.get(label):
                    key = (id(each) if isinstance(each, Shelf | Items | Skills) else 0, label)
                    was = before.get(label, found[key].before if key in found else None)
                    now = after.get(label, found[key].after if key in found else None)
                    found[key] = Difference(label, was, now)
        return list(found.values())
