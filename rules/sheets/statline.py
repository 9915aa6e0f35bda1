"""The base of each game's reader of stat lines. A game declares the fields of its sheet, and this does the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from rules.engine.catalogue import C
from rules.engine.state import BaseSheet
from rules.sheets.advice import SEE_HELP, Doubt
from rules.sheets.applying import Applier, RollTotal
from rules.sheets.changes import Changes, Watcher
from rules.sheets.doubts import on_stock_score
from rules.sheets.fields import Field, Fields
from rules.sheets.free import KINDS, FreeParts, Kind
from rules.sheets.inventory import Passing
from rules.sheets.layout import Layout
from rules.sheets.lexicon import Lexicon
from rules.sheets.model import Carrier
from rules.sheets.name_doubts import remarks_on_name
from rules.sheets.opening import split_opening
from rules.sheets.parts import Part, split_parts, split_run
from rules.sheets.pools import DerivedPool, Pool
from rules.sheets.remarks import idle_remark
from rules.sheets.respelling.open_lists import extend_belongings, extend_bonuses, join_open_notes
from rules.sheets.respelling.regrouping import regroup
from rules.sheets.upp import Upp
from rules.sheets.words import everyday, plain_label
from rules.stored import Model
from rules.text import limits
from rules.text.faults import explain
from rules.text.names import exact, listed
from rules.text.refusal import Refusal

T = TypeVar("T", bound=Model)

# Words that only a pasted stat block has: its row of scores, or the full text of an attack.
_STAT_BLOCK = re.compile(r"STR DEX CON INT WIS CHA [0-9]|(?:Weapon|Spell) Attack: \+[0-9]+ to hit.{0,80}\. Hit: [0-9]")
_PLAINLY = Passing()
_MOST_REASONS = 3  # In one refusal.
# What follows gear's name to say how much is left: ` Shots 3/30`, ` x3`, ` 20`.
_SUPPLY = re.compile(r"(?i)(?: shots| x)?[ :=]{0,3}[+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?$")


@dataclass(slots=True)
class Reading(Generic[T]):
    """What a stat line was read as: a name, a sheet, and anything that was not understood."""

    name: str
    sheet: T
    bare: bool  # Only a name was given.
    unread: dict[str, Doubt] = field(default_factory=dict)  # Each part not understood, and why.
    rolled: list[str] = field(default_factory=list)  # The scores that were typed in dice: `HP 2d8+2 = 11`.
    remarks: list[str] = field(default_factory=list)  # Sentences on how it was read, such as what was passed over.
    kept: list[str] = field(default_factory=list)  # The typed parts that became a note or an item for want of a rule.

    def whole(self) -> "Reading[T]":
        """Return this reading, or refuse if any part was not understood."""
        _refuse_unread(self.unread)
        return self


class SheetReader(Generic[T, C]):
    """Reads and writes one kind of sheet: a ruleset's combatants, or its vehicles. See docs/sheets.md."""

    model: type[T]
    fields: ClassVar[Fields] = {}
    vitals: ClassVar[Sequence[Field]] = ()  # What can be typed, but is not written: wounds and states.
    reads_free: ClassVar[Sequence[Kind]] = ()  # The kinds of free part that the game's rules read.

    # What a game may override.

    def blank(self, catalogue: C) -> T:
        """A sheet of average figures, before any part is read."""
        return self.model()

    def issued(self, catalogue: C) -> list[str]:
        """List the parts, such as standard gear, that a sheet gets if its stat line is only a name."""
        return catalogue.issued

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        """Divide the first part into the name and any parts that follow it with no comma, such as a UPP."""
        for each in self._layout.all:
            if split := each.split_name(first, catalogue):
                return split
        return first, []

    def stage(self, text: str, catalogue: C) -> int:
        """Return the number by which a part is sorted before reading. By default all are 0, and keep their order.

        Lower stages are read first, so a part may depend on one typed after it.
        """
        return 0

    def implied(self, parts: list[str], catalogue: C) -> list[str]:
        """List more parts for a new sheet, which follow from the `parts` read: `HD 2` gives `HP 2d8`. Here, none."""
        return []

    def idle(self, sheet: T, catalogue: C) -> list[str]:
        """List the sheet's free levels, chances, counters and figures, of the kinds that this game's rules do not read.

        Each is as a stat line writes it. Items and notes are not listed, and a vehicle's sheet has none.
        """
        if not isinstance(sheet, Carrier):
            return []
        kinds = (kind for kind in KINDS if kind not in self.reads_free)
        return [part for kind in kinds for part in FreeParts(kind).write(sheet, catalogue)]

    def check_gear(self, gear: Any, catalogue: C) -> None:
        """Do nothing: this is a hook, which a game may override to check a server's own gear.

        An override refuses faults that the gear's model cannot see, such as an unknown condition.
        """

    def revise(self, sheet: T, catalogue: C) -> None:
        """Bring whatever follows from the figures up to date, after a line or a change. By default, do nothing."""

    def carry_over(self, sheet: T, elapsed: int) -> None:
        """Change the sheet, which is a copy, for use in another encounter. Here, clear its spent actions and its aim.

        A game also drops ids of others and the rest of a fight's own state, and lowers times on the clock by `elapsed`
        seconds, which may be negative. Wounds stay.
        """
        if isinstance(sheet, BaseSheet):
            sheet.spent = 0
            sheet.aim = None

    # Reading.

    def read(self, line: str, catalogue: C, roll: RollTotal | None = None) -> Reading[T]:
        """Read a whole stat line as a new sheet. With no `roll`, a score in dice gets their average.

        A part that is not understood is not refused, but goes in the reading's `unread`.
        """
        name, parts = self.split_line(line, catalogue)
        return self.read_parts(name, parts, catalogue, roll)

    def read_with_stock(self, line: str, catalogue: C, roll: RollTotal | None = None) -> Reading[T]:
        """Read a stat line that a user has typed, as a new sheet. `roll` rolls any scores in dice.

        A stock name gives that character, changed by the parts that follow, unless they describe somebody whole: a UPP,
        or several figures and gear. Harmless words that nothing reads become notes, and are listed in `kept`. Refuse a
        pasted stat block.
        """
        if _STAT_BLOCK.search(line):
            raise Refusal("That is a stat block. Paste it whole into /character import, which keeps its lines.")
        name, parts = self.split_line(line, catalogue)
        stock = exact(name, catalogue.stock)
        if stock is None:
            reading = self.read_parts(name, parts, catalogue, roll, keeps_unknown=True)
            lexicon = Lexicon(self._layout.own, reading.sheet, catalogue)
            reading.remarks += remarks_on_name(name, line, lexicon)
            return reading
        if self._is_whole_character(parts, catalogue):
            reading = self.read_parts(name, parts, catalogue, roll, keeps_unknown=True)
            reading.remarks.append(f"This is a sheet of its own, with nothing from the stock {stock}.")
            return reading
        reading = self.read_parts(stock, split_parts(catalogue.stock[stock]), catalogue, roll)
        reading.remarks.clear()  # They would be about words that the user did not type.
        reading.kept.clear()
        if parts:
            self._amend(reading, parts, catalogue, roll)
            reading.remarks.append(f"This is the stock {stock}, with your changes.")
        return reading

    def split_line(self, line: str, catalogue: C) -> tuple[str, list[str]]:
        """Split a stat line into the name and its other parts. Refuse a combatant's name that holds a figure."""
        first, *rest = split_parts(line) or [""]
        if self._layout.is_carrier:
            lexicon = Lexicon(self._layout.own, self.blank(catalogue), catalogue)
            name, parts = split_opening(first, lexicon, lambda text: self.split_name(text, catalogue))
        else:
            name, parts = self.split_name(first, catalogue)
        return name, [*parts, *rest]

    def read_parts(
        self, name: str, parts: list[str], catalogue: C, roll: RollTotal | None = None, *, keeps_unknown: bool = False
    ) -> Reading[T]:
        """Read a name and the parts of its stat line as a new sheet. With no parts, it gets the issued ones.

        A part that is not understood goes in the reading's `unread`, or with `keeps_unknown` becomes a note if it is
        harmless. Too many parts, or a sheet out of bounds, is refused.
        """
        sheet = self.blank(catalogue)
        applier = self._applier(sheet, catalogue, roll, keeps_unknown=keeps_unknown)
        as_read = []
        for text in self._in_order(parts or self.issued(catalogue), applier, edit=False):
            as_read += [taken.part.text for taken in applier.apply(text, edit=False)]
        for text in self.implied([*as_read, *applier.unread], catalogue):
            applier.apply(text, edit=False)
        typed_gear = self.gear(sheet)
        self._finish(sheet, catalogue)
        if added := [each for each in self.gear(sheet) if each not in typed_gear]:
            applier.remarks.add(f"Added, since the other gear needs it: {listed(added)}.")
        remarks = applier.remarks
        return Reading(name, sheet, not parts, applier.unread, applier.rolled, remarks.sentences, remarks.kept)

    def change(self, sheet: T, parts: list[str], catalogue: C, roll: RollTotal | None = None) -> Changes:
        """Change a sheet in place by typed parts, and return what changed, with remarks. `roll` rolls any dice in them.

        Refuse if any part is not understood or a figure ends out of bounds, which may leave the sheet partly changed.
        """
        applier = self._applier(sheet, catalogue, roll)
        idle_before = self.idle(sheet, catalogue)
        watcher = Watcher(self._layout, sheet, catalogue)
        for text in self._in_order(parts, applier, edit=True):
            watcher.after_part(text, applier.apply(text, edit=True))
        _refuse_unread(applier.unread)
        self._finish(sheet, catalogue)
        changes = watcher.conclude()
        # A part that no rule reads is named when it is new, and again if its name suggests that a rule does.
        labels = tuple(each.label for each in changes.differences if each.before is None or _sounds_read(each.label))
        newly_idle = [part for part in self.idle(sheet, catalogue) if part not in idle_before]
        kept = [part for part in newly_idle if part.startswith(labels)] + applier.remarks.kept
        if kept:
            changes.remarks.append(idle_remark(kept))
        changes.remarks += [f"Rolled {each}." for each in applier.rolled]
        changes.remarks += applier.remarks.sentences
        return changes

    def _is_whole_character(self, parts: list[str], catalogue: C) -> bool:
        """Whether the parts are a whole character's, and no mere changes to one.

        They are if they take nothing off, and have a UPP, or several figures and gear.
        """
        if not parts or any(part.startswith("-") for part in parts):
            return False
        applier = self._applier(self.blank(catalogue), catalogue, None)
        takers = [field for text in parts for _, field in applier.apply(text, edit=False) if field]
        has_figures = sum(bool(field.labels_known()) for field in takers) > 1
        has_gear = any(field is self._layout.inventory for field in takers)
        return any(isinstance(field, Upp) for field in takers) or (has_figures and has_gear)

    def _amend(self, reading: Reading[T], parts: list[str], catalogue: C, roll: RollTotal | None) -> None:
        """Apply typed parts to the reading of a stock character, and add their rolls, remarks and unread parts to it.

        A plain figure is given afresh, a new weapon becomes the one in hand, and harmless words become notes. Refuses a
        sheet that ends out of bounds.
        """
        sheet = reading.sheet
        applier = self._applier(sheet, catalogue, roll, keeps_unknown=True)
        stock_gear = self.gear(sheet)
        for text in self._in_order(parts, applier, edit=False):
            for taken in applier.amend(text):
                applier.remarks.add(on_stock_score(taken.part))
        new_gear = [name for name in self.gear(sheet) if name not in stock_gear]
        self._layout.inventory.put_first(new_gear, sheet)
        self._finish(sheet, catalogue)
        reading.unread |= applier.unread
        reading.rolled += applier.rolled
        reading.remarks += applier.remarks.sentences
        reading.kept += applier.remarks.kept

    def divide(self, parts: list[str], sheet: T, catalogue: C, *, edit: bool) -> list[str]:
        """Return the parts with each run of figures, such as `STR 9 DEX 7`, split up. Refuse too many parts.

        `M16 Shots 3/30` stays whole if there is gear called M16.
        """
        runs = [split_run(part) for part in parts]
        _refuse_too_many(sum(map(len, runs)))
        if all(len(run) == 1 for run in runs):
            return parts
        gear = [name for shelf in self._layout.inventory.shelves for name in shelf.listed(catalogue)]
        gear += self.gear(sheet)
        gear += [Part.of(run[0]).name for run in runs if len(run) == 1]  # This very line may bring the gear.
        divided = []
        for part, run in zip(parts, runs, strict=True):
            divided += [part] if _names_gear(part, gear) else run
        return divided

    def _in_order(self, parts: list[str], applier: Applier, *, edit: bool) -> list[str]:
        """Return the parts ready to apply: joined where commas divided them, split where they run on, and sorted.

        `applier` is told which came from a run, and gets any remarks. Refuse too many parts.
        """
        _refuse_too_many(len(parts))
        catalogue = applier.catalogue
        if self._layout.is_carrier:
            parts = join_open_notes(parts, applier.lexicon, applier.remarks)
            parts = extend_belongings(parts, applier.lexicon)
            parts = extend_bonuses(parts, applier.lexicon)
        parts = regroup(parts)
        divided = self.divide(parts, applier.sheet, catalogue, edit=edit)
        applier.from_runs = set(divided) - set(parts)
        return sorted(divided, key=lambda text: self.stage(text, catalogue))

    def _applier(self, sheet: T, catalogue: C, roll: RollTotal | None, *, keeps_unknown: bool = False) -> Applier:
        """Make the `Applier` that puts typed parts on this sheet, with this game's fields."""
        lexicon = Lexicon(self._layout.own, sheet, catalogue)
        return Applier(
            sheet, self._layout, lexicon, lambda name: self.drop(sheet, name, catalogue), roll, keeps_unknown
        )

    def drop(self, sheet: T, name: str, catalogue: C) -> bool:
        """Take off the gear, skill or state that `-name` means, and return whether any field took the name."""
        return any(each.drop(name, sheet, catalogue) for each in (self._layout.inventory, *self._layout.all))

    def _finish(self, sheet: T, catalogue: C) -> None:
        """Revise the sheet, and refuse it if any figure is out of bounds: once stored, it would never load."""
        self.revise(sheet, catalogue)
        try:
            self.model.model_validate_json(sheet.model_dump_json())
        except ValidationError as error:
            raise Refusal(f"That sheet cannot be: {explain(error)}.") from None

    # Writing.

    def write(self, sheet: T, catalogue: C) -> dict[str, list[str]]:
        """The sheet as parts of a stat line, under headings. Reading them gives the same sheet, unhurt."""
        return self._layout.write(sheet, catalogue)

    def pools(self, sheet: T, catalogue: C) -> str:
        """Write the sheet's pools as they are now, for the tracker and `/status`: `Hits 2/3 Life 5/5`.

        Pools that are declared only among the `vitals` are left out.
        """
        pools = (each for fields in self.fields.values() for each in fields if isinstance(each, Pool | DerivedPool))
        return " ".join(text for pool in pools for text in pool.show(sheet, catalogue))

    def vocabulary(self, catalogue: C) -> Iterable[str]:
        """Parts to offer when one is not understood, and while one is typed."""
        return self._layout.vocabulary(catalogue)

    # Gear.

    def gear(self, sheet: T) -> list[str]:
        """The names of all that is carried or worn."""
        return self._layout.inventory.names(sheet)

    def portable(self, sheet: T) -> list[str]:
        """The names of the gear that is offered as loot. A game leaves out what is no thing, such as a bite."""
        return self.gear(sheet)

    def give(
        self, name: str, giver: T, taker: T, catalogue: C, count: int | None = None, passing: Passing = _PLAINLY
    ) -> bool:
        """Move one piece of gear, half empty or broken as it may be, or `count` of a pile, from one sheet to another.

        Return whether its figures were changed, so as to follow its new bearer. What the taker has no place for is
        refused, unless `passing` allows it. A refusal changes nothing.
        """
        return self._layout.inventory.move(name, count, giver, taker, catalogue, passing)

    @cached_property
    def _layout(self) -> Layout:
        """This sheet's fields, with the shared ones, in the orders for reading and writing."""
        return Layout(self.fields, self.vitals, is_carrier=issubclass(self.model, Carrier))


class VehicleReader(SheetReader[T, C]):
    """A reader of vehicles' stat lines, in which a model's name alone is enough."""

    def issued(self, catalogue: C) -> list[str]:
        """Return nothing, since a vehicle is issued no gear."""
        return []

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        """Take a line's first part as the vehicle's name, and also as a part if it is a listed model."""
        model = exact(first, getattr(catalogue, "vehicles", {}))
        return (model, [model]) if model else (first, [])


def _refuse_unread(unread: dict[str, Doubt]) -> None:
    """Refuse, with the first few reasons, if any part was not understood. The pointer to `/help` is given once."""
    if not unread:
        return
    doubts = list(unread.values())[:_MOST_REASONS]
    sentences = list(dict.fromkeys(str(doubt.without_topics({SEE_HELP.topic})) for doubt in doubts))
    if any(SEE_HELP in doubt.tips for doubt in doubts):
        sentences.append(SEE_HELP.text)
    raise Refusal(" ".join(sentences))


def _sounds_read(label: str) -> bool:
    """Whether a label is a word for health, armour or attacks, which a user would expect the rules to read."""
    words = everyday()
    return plain_label(label) in words.life | words.worn | words.rolled_in_play


def _refuse_too_many(parts: int) -> None:
    """Refuse a count of parts that is over the limit for one stat line."""
    if parts > limits.STAT_LINE_PARTS:
        raise Refusal(f"A stat line has at most {limits.STAT_LINE_PARTS} parts.")


def _names_gear(part: str, gear: list[str]) -> bool:
    """Whether a part is one of the names in `gear`, alone or with what is left in it: `M16`, `Rifle 2 Shots 3/30`."""
    name = _SUPPLY.sub("", part)
    spellings = [part, name]
    if "shots" in part[len(name) :].lower():
        spellings.append(re.sub(r"[ -]?[0-9]$", "", name))  # The second of two guns is called `Rifle 2`.
    return any(exact(each, dict.fromkeys(gear)) for each in spellings)
