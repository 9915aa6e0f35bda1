"""What a change did to a sheet: each figure before and after, and why any part did nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.sheets import doubts
from rules.sheets.applying import Taken
from rules.sheets.fields import Field, Skills
from rules.sheets.free import FreeParts
from rules.sheets.gear import Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.items import Items
from rules.sheets.layout import Layout
from rules.sheets.pools import DerivedPool
from rules.text.names import exact, listed, quoted


class Difference(NamedTuple):
    """One entry of a sheet, before and after. None means that the sheet lacks it, and "" that it has no value."""

    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        """Word the change: `STR 7 → 9` for a figure, and `added` or `removed` for other things."""
        if self.before is None and not _is_figure(self.after):
            return f"{self.label} {self.after} added" if self.after else f"{self.label} added"
        if self.after is None and not _is_figure(self.before):
            return f"{self.label} removed"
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

    def of(self, holder: Field) -> dict[str, str]:
        """Return one field's entries, as values by label."""
        return self._entries[id(holder)]

    def differences(self, later: "SheetEntries", fields: Iterable[Field]) -> list[Difference]:
        """List each entry of these fields that differs in `later`.

        Where two of them hold one figure, as with STR, the later one shows it.
        """
        found: dict[tuple[int, str], Difference] = {}
        for each in fields:
            before = self.of(each)
            after = later.of(each)
            # A weapon, an item and a skill may share a name and still be three things.
            owner = id(each) if isinstance(each, Shelf | Items | Skills) else 0
            for label in before | after:
                if before.get(label) != after.get(label):
                    earlier = found.get((owner, label), Difference(label, None, None))
                    was = before.get(label, earlier.before)
                    now = after.get(label, earlier.after)
                    found[owner, label] = Difference(label, was, now)
        return list(found.values())


class Watcher:
    """Watches a sheet while a change is applied to it part by part, and works out what each part did."""

    def __init__(self, layout: Layout, sheet: Any, catalogue: Any) -> None:
        """Record the sheet as it stands before the change."""
        self._layout = layout
        self._sheet = sheet
        self._catalogue = catalogue
        self._changes = Changes()
        self._shown = list(layout.written)  # The fields whose differences are told. A vital is added once it is typed.
        self._stored = sheet.model_dump()
        self._first = self._latest = SheetEntries(layout.all, sheet, catalogue)

    def after_part(self, text: str, taken: list[Taken]) -> None:
        """Look at the sheet afresh, and record what one typed part has just done to it. Call it after each part.

        That is a state with no figure, a remark on a replaced bonus or on gear held already, or why it did nothing.
        `taken` is the plain parts that `text` stood for, each with the field that read it.
        """
        self._shown += [each.field for each in taken if each.field and self._is_unshown_vital(each.field)]
        earlier = self._latest
        has_changed = self._look_again()
        differences = earlier.differences(self._latest, self._shown)
        # Such a pool may store something new, though what is shown of it stays the same.
        is_derived_pool = bool(taken) and isinstance(taken[0].field, DerivedPool)
        if differences:
            self._remark_on_bonuses(taken, differences)
            self._remark_on_gear_held_already(taken, differences)
        elif has_changed and not is_derived_pool:
            self._changes.states.append(text)
        elif taken:
            part, taker = taken[0]
            reason = (taker or Field()).why_unchanged(part, self._sheet, self._catalogue)
            self._changes.remarks.append(f"{quoted(text)} changes nothing: {reason}.")

    def conclude(self) -> Changes:
        """Return the outcome: each difference between the sheet at the start and as it is now, with all remarks."""
        self._look_again()
        self._changes.differences = self._first.differences(self._latest, self._shown)
        self._remark_on_what_stays()
        return self._changes

    def _is_unshown_vital(self, taker: Field) -> bool:
        """Whether a field is one of the game's own whose differences are not yet told."""
        is_own = any(taker is each for each in self._layout.own)
        return is_own and not any(taker is each for each in self._shown)

    def _look_again(self) -> bool:
        """Record the sheet as it is now, and return whether anything stored differs from the last look."""
        stored = self._sheet.model_dump()
        if stored == self._stored:
            return False
        self._stored = stored
        self._latest = SheetEntries(self._layout.all, self._sheet, self._catalogue)
        return True

    def _remark_on_what_stays(self) -> None:
        """Add one remark that lists the old entries which a new one may have been meant to replace, if there are any.

        They are those with a like name, as `Spot` is to `Spot Hidden`, and any other armour when armour was added.
        """
        added: list[str] = []
        unchanged: list[str] = []
        rivals: list[str] = []
        for holder in self._layout.written:
            if not (holder.takes_any_name or isinstance(holder, FreeParts)):
                continue
            before = self._first.of(holder)
            after = self._latest.of(holder)
            new = [label for label in after if label not in before]
            old = [label for label in before if after.get(label) == before[label]]
            added += new
            unchanged += old
            if new and isinstance(holder, Shelf) and not holder.holds_weapons:
                rivals += old
        rivals += [label for label in unchanged if any(doubts.are_alike(label, each) for each in added)]
        if rivals:
            names = listed(list(dict.fromkeys(rivals)))
            self._changes.remarks.append(f"The sheet still has {names} as well. -{rivals[0]} removes it.")

    def _remark_on_bonuses(self, taken: list[Taken], differences: list[Difference]) -> None:
        """Add a remark for each of these parts that replaced a bonus, in case it was meant to add to it."""
        for part, _ in taken:
            remarks = (doubts.on_replaced_bonus(part, each.before, each.after) for each in differences)
            if remark := next((each for each in remarks if each), None):
                self._changes.remarks.append(remark)

    def _remark_on_gear_held_already(self, taken: list[Taken], differences: list[Difference]) -> None:
        """Add a remark for each of these parts that names held gear and changed nothing, though another part did.

        That is the Mesh of `swap Jack for Mesh`, on a sheet that had both.
        """
        if len(taken) < 2:
            return
        changed = {each.label for each in differences}
        for part, taker in taken:
            name = exact(part.text, taker.names(self._sheet)) if isinstance(taker, Inventory) else None
            if name and name not in changed:
                self._changes.remarks.append(f"The sheet had {name} already.")
