"""The one reader and writer of stat lines. A game declares the fields of its sheet, and this does the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from rules.engine.catalogue import C
from rules.engine.state import BaseSheet
from rules.sheets.applying import Applier, Roll, Taken
from rules.sheets.changes import Changes, SheetEntries
from rules.sheets.fields import Field, Fields, OneOf
from rules.sheets.free import KINDS, FreeParts, HeldParts, Kind, Notes
from rules.sheets.gear import Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.items import Items
from rules.sheets.lexicon import Lexicon
from rules.sheets.model import Carrier
from rules.sheets.opening import doubtful_tail, split_opening
from rules.sheets.parts import DICE, Part, split_parts, split_run
from rules.sheets.pools import DerivedPool, Pool
from rules.sheets.regrouping import regroup
from rules.sheets.runs import COMMA_ADVICE, seems_a_run
from rules.sheets.upp import Upp
from rules.sheets.words import everyday
from rules.stored import Model
from rules.text import limits
from rules.text.faults import explain
from rules.text.names import alike, exact, listed, quoted
from rules.text.refusal import Refusal

T = TypeVar("T", bound=Model)

_FREE_HEADINGS: dict[Kind, str] = {
    "levels": "Other skills",
    "chances": "Chances",
    "counters": "Counters",
    "figures": "Other figures",
}
_STAT_BLOCK = re.compile(r"Armor Class [0-9].{0,80} Hit Points [0-9].{0,200} STR DEX CON INT WIS CHA ")
_SEE_HELP = "/help shows how a stat line is written."
_UNLABELLED = re.compile(r"[^\W\d_]{0,2}[0-9][0-9/]*")  # `45/45`, `S7`.
_SUM_TO_WORK_OUT = re.compile(r"[^0-9]+ [0-9]+ ?[+-] ?[0-9]+")  # `gp 52 - 10`.
_SUPPLY = re.compile(r"(?i)(?: shots| x)?[ :=]{0,3}[+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?$")


@dataclass(slots=True)
class Reading(Generic[T]):
    """What a stat line was read as: a name, a sheet, and anything that was not understood."""

    name: str
    sheet: T
    bare: bool  # Only a name was given.
    unread: dict[str, str] = field(default_factory=dict)  # Each part not understood, and why.
    rolled: list[str] = field(default_factory=list)  # The scores that were typed in dice: `HP 2d8+2 = 11`.
    remarks: list[str] = field(default_factory=list)  # Sentences on how it was read, such as what was passed over.

    def whole(self) -> "Reading[T]":
        """Return this reading, or refuse if any part was not understood."""
        if self.unread:
            reasons = " ".join(list(self.unread.values())[:3])
            raise Refusal(f"{reasons.replace(f' {_SEE_HELP}', '')} {_SEE_HELP}" if _SEE_HELP in reasons else reasons)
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
        """The parts that a name alone gets."""
        return catalogue.issued

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        """Divide the first part into the name and any parts that follow it with no comma, such as a UPP."""
        return next(filter(None, (each.split_name(first, catalogue) for each in self._declared)), (first, []))

    def stage(self, text: str, catalogue: C) -> int:
        """Return the stage at which a part is read.

        Lower stages come first, so a part may depend on one typed after it.
        """
        return 0

    def implied(self, parts: list[str], catalogue: C) -> list[str]:
        """More parts for a new sheet, which follow from those read. They may be in dice: `HD 2` gives `HP 2d8`."""
        return []

    def idle(self, sheet: T, catalogue: C) -> list[str]:
        """The sheet's free parts that no rule reads, as they are written."""
        if not isinstance(sheet, Carrier):
            return []
        kinds = (kind for kind in KINDS if kind not in self.reads_free)
        return [part for kind in kinds for part in FreeParts(kind).write(sheet, catalogue)]

    def check_gear(self, gear: Any, catalogue: C) -> None:
        """Refuse a server's own gear for what its model cannot see, such as a condition that the game lacks."""

    def revise(self, sheet: T, catalogue: C) -> None:
        """Bring whatever follows from the figures up to date, after a line or a change. By default, do nothing."""

    def carry_over(self, sheet: T, elapsed: int) -> None:
        """Ready a copy of the sheet for another encounter, whose clock reads `elapsed` seconds less (or more).

        Wounds stay. Times on the clock are lowered by `elapsed`; ids of others and a fight's own state are dropped.
        """
        if isinstance(sheet, BaseSheet):
            sheet.spent = 0
            sheet.aim = None

    # Reading.

    def read(self, line: str, catalogue: C, roll: Roll | None = None) -> Reading[T]:
        """Read a whole stat line as a new sheet. With no `roll`, a score in dice gets their average.

        A part that is not understood is not refused, but goes in the reading's `unread`.
        """
        name, parts = self.split_line(line, catalogue)
        return self.read_parts(name, parts, catalogue, roll)

    def read_with_stock(self, line: str, catalogue: C, roll: Roll | None = None) -> Reading[T]:
        """As `read`, but a stock character's name gives that character, changed by any parts that follow.

        A line that describes somebody whole, with a UPP or with several figures and gear, is a sheet of its own. Refuse
        a pasted stat block.
        """
        if _STAT_BLOCK.search(line):
            raise Refusal("That is a whole stat block. Paste it into /character import, which keeps its lines.")
        name, parts = self.split_line(line, catalogue)
        stock = exact(name, catalogue.stock)
        if stock is None:
            reading = self.read_parts(name, parts, catalogue, roll)
            reading.remarks += self._remarks_on_name(reading, line, catalogue)
            return reading
        if self._describe_somebody(parts, catalogue):
            reading = self.read_parts(name, parts, catalogue, roll)
            reading.remarks.append(f"This is a sheet of its own, with nothing from the stock {stock}.")
            return reading
        reading = self.read_parts(stock, split_parts(catalogue.stock[stock]), catalogue, roll)
        if parts:
            self._amend(reading, parts, catalogue, roll)
            reading.remarks.append(f"This is the stock {stock}, with your changes.")
        return reading

    def _remarks_on_name(self, reading: Reading[T], line: str, catalogue: C) -> list[str]:
        """Point out whatever stays in the name though it may have been meant for the sheet."""
        name = reading.name
        if (number := re.search(r" ([0-9]+)$", name)) and (reading.bare or len(number[1]) > 1):
            return [f"The {number[1]} is a part of the name. A figure needs its label."]
        choices = (each for each in self._own if isinstance(each, OneOf) and not each.labels)
        options = [option for each in choices if not each.write(reading.sheet, catalogue) for option in each.options]
        if found := list(filter(None, (exact(word.strip("()"), options) for word in name.split()))):
            return [f"{option} is only a part of the name. For the sheet, write it after a comma." for option in found]
        is_ended = reading.bare or f"{name}," in line or f'"{name}"' in line
        tail = doubtful_tail(name)
        is_class_and_level = re.fullmatch(r"[^0-9]+ [0-9]", tail) and f'"{name}"' not in line
        is_description = tail.islower() and name[0].isupper() and everyday().is_description(tail)  # `Mei monk`.
        if tail and (is_class_and_level or (is_description and f'"{name}"' not in line) or not is_ended):
            return [f"{quoted(tail)} is a part of the name. A comma ends a name."]
        return []

    def split_line(self, line: str, catalogue: C) -> tuple[str, list[str]]:
        """The name in a stat line, and its other parts."""
        first, *rest = split_parts(line) or [""]
        if self._is_carrier:
            lexicon = Lexicon(self._own, self.blank(catalogue), catalogue)
            name, parts = split_opening(first, lexicon, lambda text: self.split_name(text, catalogue))
        else:
            name, parts = self.split_name(first, catalogue)
        return name, [*parts, *rest]

    def read_parts(self, name: str, parts: list[str], catalogue: C, roll: Roll | None = None) -> Reading[T]:
        """Read a name and the parts of its stat line as a new sheet. With no parts, it gets the issued ones.

        A part that is not understood goes in the reading's `unread`. Too many parts, or a sheet out of bounds, is
        refused.
        """
        sheet = self.blank(catalogue)
        applier = self._applier(sheet, catalogue, roll)
        ordered = self._in_order(parts or self.issued(catalogue), applier, edit=False)
        as_read = [part.text for text in ordered for part, _ in applier.apply(text, edit=False)]
        for text in self.implied([*as_read, *applier.unread], catalogue):
            applier.apply(text, edit=False)
        self._finish(sheet, catalogue)
        return Reading(name, sheet, not parts, applier.unread, applier.rolled, applier.remarks)

    def change(self, sheet: T, parts: list[str], catalogue: C, roll: Roll | None = None) -> Changes:
        """Apply typed parts to a sheet that is in play, and return what changed, with remarks.

        Refuse if any part is not understood, which may leave the sheet partly changed.
        """
        applier = self._applier(sheet, catalogue, roll)
        changes = Changes()
        idle = self.idle(sheet, catalogue)
        shown = list(self._written)
        first = latest = SheetEntries(self._declared, sheet, catalogue)
        stored = sheet.model_dump()
        for text in self._in_order(parts, applier, edit=True):
            taken = applier.apply(text, edit=True)
            shown += [each for each in self.vitals if any(each is field for _, field in taken)]
            was, stored = stored, sheet.model_dump()
            if stored == was:
                changes.remarks += [self._why_unchanged(text, each, sheet, catalogue) for each in taken[:1]]
                continue
            earlier = latest
            latest = SheetEntries(self._declared, sheet, catalogue)
            if not earlier.differences(latest, shown):
                if taken and isinstance(taken[0].field, DerivedPool):
                    changes.remarks.append(self._why_unchanged(text, taken[0], sheet, catalogue))
                else:
                    changes.states.append(text)
        Reading("", sheet, False, applier.unread).whole()
        self._finish(sheet, catalogue)
        if sheet.model_dump() != stored:
            latest = SheetEntries(self._declared, sheet, catalogue)
        changes.differences = first.differences(latest, shown)
        new_labels = tuple(each.label for each in changes.differences if each.before is None)
        if kept := [part for part in self.idle(sheet, catalogue) if part.startswith(new_labels) and part not in idle]:
            changes.remarks.append(idle_remark(kept))
        changes.remarks += [*(f"Rolled {each}." for each in applier.rolled), *applier.remarks]
        return changes

    def _why_unchanged(self, text: str, taken: Taken, sheet: T, catalogue: C) -> str:
        """Write the sentence that says a typed part changes nothing, with its field's reason."""
        reason = (taken.field or Field()).why_unchanged(taken.part, sheet, catalogue)
        return f"{quoted(text)} changes nothing: {reason}."

    def _describe_somebody(self, parts: list[str], catalogue: C) -> bool:
        """Whether the parts are a whole character's, and no mere changes to one.

        They are if they take nothing off, and have a UPP, or several figures and gear.
        """
        if not parts or any(part.startswith("-") for part in parts):
            return False
        applier = self._applier(self.blank(catalogue), catalogue, None)
        takers = [field for text in parts for _, field in applier.apply(text, edit=False) if field]
        has_figures = sum(bool(field.labels_known()) for field in takers) > 1
        has_gear = any(field is self._inventory for field in takers)
        return any(isinstance(field, Upp) for field in takers) or (has_figures and has_gear)

    def _amend(self, reading: Reading[T], parts: list[str], catalogue: C, roll: Roll | None) -> None:
        """Apply typed parts to the reading of a stock character, and add their remarks and unread parts to it.

        A plain figure is given afresh, and a new weapon becomes the one in hand.
        """
        sheet = reading.sheet
        applier = self._applier(sheet, catalogue, roll)
        gear = self.gear(sheet)
        for text in self._in_order(parts, applier, edit=False):
            applier.amend(text)
        self._inventory.put_first([name for name in self.gear(sheet) if name not in gear], sheet)
        self._finish(sheet, catalogue)
        reading.unread |= applier.unread
        reading.rolled += applier.rolled
        reading.remarks += applier.remarks

    def divide(self, parts: list[str], sheet: T, catalogue: C, *, edit: bool) -> list[str]:
        """Return the parts with each run of figures, such as `STR 9 DEX 7`, split up. Refuse too many parts.

        `M16 Shots 3/30` stays whole if there is gear called M16.
        """
        runs = [split_run(part) for part in parts]
        _refuse_too_many(sum(map(len, runs)))
        if any(len(run) > 1 for run in runs):
            gear = [name for shelf in self._inventory.shelves for name in shelf.listed(catalogue)]
            gear += [*self.gear(sheet), *(Part.of(part).name for part in parts if len(split_run(part)) == 1)]
            runs = [
                [part] if run[1:] and _names_gear(part, gear) else run for part, run in zip(parts, runs, strict=True)
            ]
        return [item for run in runs for item in run]

    def _in_order(self, parts: list[str], applier: Applier, *, edit: bool) -> list[str]:
        """Regroup and divide typed parts, and sort them into the order of applying. Refuse too many."""
        _refuse_too_many(len(parts))
        catalogue = applier.catalogue
        divided = self.divide(regroup(applier.join_notes(parts)), applier.sheet, catalogue, edit=edit)
        return sorted(divided, key=lambda text: self.stage(text, catalogue))

    def _applier(self, sheet: T, catalogue: C, roll: Roll | None) -> Applier:
        """Make the `Applier` that puts typed parts on this sheet, with this game's fields."""
        return Applier(
            sheet,
            Lexicon(self._own, sheet, catalogue),
            self._asked,
            drop=lambda name: self.drop(sheet, name, catalogue),
            advise=lambda part: self._advice(part, catalogue),
            roll=roll,
        )

    def _advice(self, part: Part, catalogue: C) -> str:
        """What to try in place of a part that is not understood."""
        if seems_a_run(part.text):
            return f"It seems to be several parts. {COMMA_ADVICE}"
        if part.edit and _SUM_TO_WORK_OUT.fullmatch(part.text):
            return "Give the new figure, or only the signed number that changes it."
        if _UNLABELLED.fullmatch(part.text):
            figures = (offer for offer in self.vocabulary(catalogue) if Part.of(offer).figure)
            return f"A figure needs its name, as in {next(figures, 'Age 30')}. {_SEE_HELP}"
        advice = []
        if near := alike(part.text, self.vocabulary(catalogue)):
            advice.append(f"Did you mean {listed(near, 'or')}?")
        if part.bracketed:
            advice.append(self._inventory.advice(catalogue))
        if self._is_carrier and not re.search("[0-9(]", part.text) and len(part.text) <= limits.NAME:
            advice.append(f"To keep it anyway, write Items ({part.text}) or Notes ({part.text}).")
        elif self._is_carrier and not near and not part.bracketed:
            advice.append(f"To keep it as text, write Notes ({part.text[: limits.NAME]}).")
        if not near:
            advice.append(_SEE_HELP)
        return " ".join(filter(None, advice))

    def drop(self, sheet: T, name: str, catalogue: C) -> bool:
        """Take off what `-Cloth` names; False if the sheet has no such thing."""
        return any(each.drop(name, sheet, catalogue) for each in (self._inventory, *self._declared))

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
        sections = self._sections.items()
        return {
            heading: [part for each in fields for part in each.write(sheet, catalogue)] for heading, fields in sections
        }

    def pools(self, sheet: T, catalogue: C) -> str:
        """The pools under the headings, for the tracker and `/status`: `Hits 2/3 Life 5/5`."""
        pools = (each for fields in self.fields.values() for each in fields if isinstance(each, Pool | DerivedPool))
        return " ".join(text for pool in pools for text in pool.show(sheet, catalogue))

    def vocabulary(self, catalogue: C) -> Iterable[str]:
        """Parts to offer when one is not understood, and while one is typed."""
        return [part for each in self._declared for part in each.offer(catalogue)]

    # Gear.

    def gear(self, sheet: T) -> list[str]:
        """The names of all that is carried or worn."""
        return self._inventory.names(sheet)

    def portable(self, sheet: T) -> list[str]:
        """The names of the gear that is offered as loot. A game leaves out what is no thing, such as a bite."""
        return self.gear(sheet)

    def give(
        self, name: str, giver: T, taker: T, catalogue: C, count: int | None = None, *, or_as_item: bool = False
    ) -> None:
        """Move one piece of gear as it is, half empty or broken, or some of a stack. A refusal changes nothing."""
        self._inventory.move(name, count, giver, taker, catalogue, or_as_item=or_as_item)

    @cached_property
    def _sections(self) -> Fields:
        """The fields by heading, with free parts, items and notes added for a sheet that carries things."""
        if not self._is_carrier:
            return self.fields
        sections = {heading: list(fields) for heading, fields in self.fields.items()}
        for kind, heading in _FREE_HEADINGS.items():
            sections.setdefault(heading, []).append(FreeParts(kind))
        return sections | {"Carried": [Items()], "Notes": [Notes()]}

    @cached_property
    def _is_carrier(self) -> bool:
        """Whether this kind of sheet holds items, notes and free parts."""
        return issubclass(self.model, Carrier)

    @cached_property
    def _own(self) -> list[Field]:
        """The fields that the game declares."""
        return [*(each for fields in self.fields.values() for each in fields), *self.vitals]

    @cached_property
    def _written(self) -> list[Field]:
        """The fields that `/sheet` shows: the game's and the shared ones."""
        return [each for fields in self._sections.values() for each in fields]

    @cached_property
    def _declared(self) -> list[Field]:
        """The written fields, followed by the vitals."""
        return [*self._written, *self.vitals]

    @cached_property
    def _inventory(self) -> Inventory:
        """One field that reads gear for all of the game's shelves."""
        return Inventory([each for each in self._declared if isinstance(each, Shelf)])

    @cached_property
    def _asked(self) -> list[Field]:
        """The game's fields and the shared ones, in the order in which each is offered a typed part."""
        shared = [Items(), Notes(), self._inventory, HeldParts()] if self._is_carrier else [self._inventory]
        return sorted([*self._own, *shared], key=lambda each: each.rank)


class VehicleReader(SheetReader[T, C]):
    """A reader of vehicles' stat lines, in which a model's name alone is enough."""

    def issued(self, catalogue: C) -> list[str]:
        """Return nothing, since a vehicle is issued no gear."""
        return []

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        """Take a line's first part as the vehicle's name, and also as a part if it is a listed model."""
        model = exact(first, getattr(catalogue, "vehicles", {}))
        return (model, [model]) if model else (first, [])


def idle_remark(parts: list[str]) -> str:
    """The sentence that names the parts of a sheet which no rule reads."""
    remark = f"Kept, though no rule reads: {', '.join(parts)}."
    has_chance = any(re.search(rf" (?:[0-9]+%|{DICE})$", part) for part in parts)
    return f"{remark} /check can roll a percentage or dice." if has_chance else remark


def _refuse_too_many(parts: int) -> None:
    """Refuse a count of parts that is over the limit for one stat line."""
    if parts > limits.STAT_LINE_PARTS:
        raise Refusal(f"A stat line has at most {limits.STAT_LINE_PARTS} parts.")


def _names_gear(part: str, gear: list[str]) -> bool:
    """Whether a part is gear's name, perhaps with what is left in it. The second of two guns is called `Rifle 2`."""
    name = _SUPPLY.sub("", part)
    second = re.sub(r"[ -]?[0-9]$", "", name) if "shots" in part[len(name) :].lower() else name
    return any(exact(each, dict.fromkeys(gear)) for each in (part, name, second))
