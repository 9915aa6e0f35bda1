"""The one reader and writer of stat lines. A game declares the fields of its sheet, and this does the rest."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from pydantic import ValidationError

from rules.dice import DiceError, Plain, plain
from rules.engine.catalogue import C
from rules.engine.state import BaseSheet
from rules.engine.throws import average
from rules.sheets.fields import Field, Fields
from rules.sheets.free import KINDS, FreeParts, HeldParts, Kind, NewParts, Notes
from rules.sheets.gear import COUNTED, Inventory, Shelf
from rules.sheets.items import Items
from rules.sheets.mistakes import refuse_an_effect, slip_of
from rules.sheets.model import Carrier
from rules.sheets.parts import Part, figure, split_parts, split_run
from rules.sheets.places import explain
from rules.sheets.pools import DerivedPool, Pool
from rules.sheets.words import everyday, plain_label
from rules.stored import Model
from rules.text import limits
from rules.text.names import alike, exact, listed, quoted
from rules.text.refusal import Refusal

T = TypeVar("T", bound=Model)

Roll = Callable[[Plain], int]  # Gives the total of one throw.

_FREE_HEADINGS: dict[Kind, str] = {
    "levels": "Other skills",
    "chances": "Chances",
    "counters": "Counters",
    "figures": "Other figures",
}
_IN_DICE = re.compile(
    r"(?i)([^\W\d_][^0-9(]{0,30}?)[ :=]+(\(?[0-9]{1,3} ?d[0-9]{0,3}(?:[ ()x×*+-]+[0-9]{1,4}){0,2}\)?)"
)
# A calibre, and the last word of `Cloth armor`.
_TRIMMINGS = re.compile(r"(?i)^(?:[0-9.]{1,5} ?mm|\.[0-9]{2,3}|[0-9]{1,2}[ -]gauge) | armou?r$")
_SUPPLY = re.compile(r"(?i)(?: shots| x)?[ :=]{0,3}[+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?$")


@dataclass(slots=True)
class Reading(Generic[T]):
    name: str
    sheet: T
    bare: bool  # Only a name was given.
    unread: dict[str, str] = field(default_factory=dict)  # Each part not understood, and why.
    rolled: list[str] = field(default_factory=list)  # The scores that were typed in dice: `HP 2d8+2 = 11`.

    def whole(self) -> "Reading[T]":
        """This reading, unless any part was not understood."""
        if self.unread:
            raise Refusal(" ".join(list(self.unread.values())[:3]))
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
        """Parts are read from the lowest stage up, so that one may depend on another that is typed after it."""
        return 0

    def implied(self, parts: list[str], catalogue: C) -> list[str]:
        """More parts for a new sheet, which follow from those typed. They may be in dice: `HD 2` gives `HP 2d8`."""
        return []

    def idle(self, sheet: T, catalogue: C) -> list[str]:
        """The sheet's free parts that no rule reads, as they are written."""
        if not isinstance(sheet, Carrier):
            return []
        kinds = (kind for kind in KINDS if kind not in self.reads_free)
        return [part for kind in kinds for part in FreeParts(kind).write(sheet, catalogue)]

    def revise(self, sheet: T, catalogue: C) -> None:
        """Bring whatever follows from the figures up to date, after a line or a change has been read."""

    def carry_over(self, sheet: T, elapsed: int) -> None:
        """Ready a copy of the sheet for another encounter, whose clock reads `elapsed` seconds less (or more).

        Wounds stay. Times on the clock are lowered by `elapsed`; ids of others and a fight's own state are dropped.
        """
        if isinstance(sheet, BaseSheet):
            sheet.spent, sheet.aim = 0, None

    # Reading.

    def read(self, line: str, catalogue: C, roll: Roll | None = None) -> Reading[T]:
        """A new sheet from a whole stat line. With no `roll`, a score in dice gets their average."""
        first, *rest = split_parts(line) or [""]
        lead, _, part = first.partition(": ")
        if lead and figure(part) and not self.read_parts(lead, [part], catalogue).unread:  # `Orc: HP 15, AC 13`.
            first, rest = lead, [part, *rest]
        name, parts = self.split_name(first, catalogue)
        return self.read_parts(name.removesuffix(":") if parts else name, [*parts, *rest], catalogue, roll)

    def read_parts(self, name: str, parts: list[str], catalogue: C, roll: Roll | None = None) -> Reading[T]:
        """A new sheet from a name and the parts of its stat line."""
        reading = Reading(name, self.blank(catalogue), bare=not parts)
        parts = [self._rolled(part, reading, catalogue, roll) for part in (*parts, *self.implied(parts, catalogue))]
        reading.unread = self._apply(reading.sheet, parts or self.issued(catalogue), catalogue, edit=False)
        self.revise(reading.sheet, catalogue)
        self._validate(reading.sheet)
        return reading

    def _rolled(self, text: str, reading: Reading[T], catalogue: C, roll: Roll | None) -> str:
        """`HP 11` for `HP 2d8+2`. Any other part comes back as it is."""
        match = _IN_DICE.fullmatch(text)
        if not match or not self._is_score(match[1], catalogue):
            return text
        try:
            dice = plain(match[2])
        except DiceError:
            return text
        total = max(1, roll(dice) if roll else int(average(dice)))
        reading.rolled.append(f"{match[1]} {dice} = {total}")
        return f"{match[1]} {total}"

    def _is_score(self, label: str, catalogue: C) -> bool:
        if plain_label(label) in everyday().scores:
            return True
        if plain_label(label) in everyday().rolled_in_play:
            return False
        labelled = (each for each in self._own if each.rank == 0 and not isinstance(each, Shelf))
        try:
            return any(each.read(Part.of(f"{label} 1"), self.blank(catalogue), catalogue) for each in labelled)
        except Refusal:
            return False

    def change(self, sheet: T, parts: list[str], catalogue: C) -> None:
        Reading("", sheet, False, self._apply(sheet, parts, catalogue, edit=True)).whole()
        self.revise(sheet, catalogue)
        self._validate(sheet)

    def divide(self, parts: list[str], sheet: T, catalogue: C, *, edit: bool) -> list[str]:
        """Each figure of a run on its own. `M16 Shots 3/30` only looks like a run, if there is gear called M16."""
        runs = [split_run(part) for part in parts]
        _refuse_too_many(sum(map(len, runs)))
        if any(len(run) > 1 for run in runs):
            gear = [name for shelf in self._inventory.shelves for name in shelf.listed(catalogue)]
            gear += [*self.gear(sheet), *(Part.of(part).name for part in parts if len(split_run(part)) == 1)]
            runs = [
                [part] if run[1:] and _names_gear(part, gear) else run for part, run in zip(parts, runs, strict=True)
            ]
        return [item for run in runs for item in run]

    def _apply(self, sheet: T, parts: list[str], catalogue: C, *, edit: bool) -> dict[str, str]:
        _refuse_too_many(len(parts))
        unread = {}
        items = self.divide(parts, sheet, catalogue, edit=edit)
        for text in sorted(items, key=lambda text: self.stage(text, catalogue)):
            try:
                self._apply_part(sheet, text, catalogue, edit=edit)
            except Refusal as refusal:
                unread[text] = str(refusal)
            except DiceError as error:
                unread[text] = f"In {quoted(text)}: {error.message}"
            except ValidationError as error:
                unread[text] = f"In {quoted(text)}, {explain(error)}."
        return unread

    def _apply_part(self, sheet: T, text: str, catalogue: C, *, edit: bool) -> None:
        drops, typed = text.startswith("-"), text.lstrip("- ")
        # An everyday name for gear comes last, so it never hides anything else.
        for name in (typed, *_aliased(typed, catalogue)):
            part = Part.of(name, edit=edit)
            if self.drop(sheet, name, catalogue) if drops else self.read_part(sheet, part, catalogue):
                return
        refuse_an_effect(number.label if (number := figure(typed)) else typed, catalogue)
        if not drops and self._is_carrier and self._new_parts.read(Part.of(typed, edit=edit), sheet, catalogue):
            return
        if drops:
            raise Refusal(f"The sheet has no {quoted(typed)} to take off. /sheet shows what it has.")
        near = alike(text, self.vocabulary(catalogue))
        advice = [
            f"Did you mean {listed(near, 'or')}?" if near else "",
            self._inventory.advice(catalogue) * bool(part.bracketed),
        ]
        told = " ".join(filter(None, advice)) or "/help shows how a stat line is written."
        raise Refusal(f"I do not understand {quoted(text)}. {told}")

    def _refuse_a_slip(self, part: Part, name: str, catalogue: C) -> None:
        """A free part may have any name, so a misspelt name of the game's would pass for one."""
        known = {number.label: offer for offer in self.vocabulary(catalogue) if (number := figure(offer))}
        known |= {gear: gear for shelf in self._inventory.shelves for gear in shelf.listed(catalogue)}
        if not everyday().is_figure(name) and (meant := slip_of(name, known)):
            raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean {known[meant]}?")

    def read_part(self, sheet: T, part: Part, catalogue: C) -> bool:
        return any(each.read(part, sheet, catalogue) for each in self._asked)

    def drop(self, sheet: T, name: str, catalogue: C) -> bool:
        """Take off what `-Cloth` names; False if the sheet has no such thing."""
        return any(each.drop(name, sheet, catalogue) for each in (self._inventory, *self._declared))

    def _validate(self, sheet: T) -> None:
        """A figure outside its field's bounds would be stored, and then never load."""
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

    def give(
        self, name: str, giver: T, taker: T, catalogue: C, count: int | None = None, *, or_as_item: bool = False
    ) -> None:
        """Move one piece of gear as it is, half empty or broken, or some of a stack. A refusal changes nothing."""
        self._inventory.move(name, count, giver, taker, catalogue, or_as_item=or_as_item)

    @cached_property
    def _sections(self) -> Fields:
        if not self._is_carrier:
            return self.fields
        sections = {heading: list(fields) for heading, fields in self.fields.items()}
        for kind, heading in _FREE_HEADINGS.items():
            sections.setdefault(heading, []).append(FreeParts(kind))
        return sections | {"Carried": [Items()], "Notes": [Notes()]}

    @cached_property
    def _is_carrier(self) -> bool:
        return issubclass(self.model, Carrier)

    @cached_property
    def _new_parts(self) -> Field:
        return NewParts(self._refuse_a_slip)

    @cached_property
    def _own(self) -> list[Field]:
        """The fields that the game declares."""
        return [*(each for fields in self.fields.values() for each in fields), *self.vitals]

    @cached_property
    def _declared(self) -> list[Field]:
        return [*(each for fields in self._sections.values() for each in fields), *self.vitals]

    @cached_property
    def _inventory(self) -> Inventory:
        return Inventory([each for each in self._declared if isinstance(each, Shelf)])

    @cached_property
    def _asked(self) -> list[Field]:
        shared = [Items(), Notes(), self._inventory, HeldParts()] if self._is_carrier else [self._inventory]
        return sorted([*self._own, *shared], key=lambda each: each.rank)


class VehicleReader(SheetReader[T, C]):
    """A model's name is enough for a vehicle."""

    def issued(self, catalogue: C) -> list[str]:
        return []

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        model = exact(first, getattr(catalogue, "vehicles", {}))
        return (model, [model]) if model else (first, [])


def _refuse_too_many(parts: int) -> None:
    if parts > limits.STAT_LINE_PARTS:
        raise Refusal(f"A stat line has at most {limits.STAT_LINE_PARTS} parts.")


def _names_gear(part: str, gear: list[str]) -> bool:
    """Whether it is gear's name and what is left in it. The second of two guns is called `Rifle 2`."""
    name = _SUPPLY.sub("", part)
    second = re.sub(r"[ -]?[0-9]$", "", name) if "shots" in part[len(name) :].lower() else name
    return any(exact(each, dict.fromkeys(gear)) for each in (part, name, second))


def _aliased(typed: str, catalogue: C) -> list[str]:
    """`Grenade x3` as `Frag Grenade x3`, if that is an everyday name for it; `9mm Autopistol` as `Autopistol`."""
    name, count = match.groups() if (match := COUNTED.fullmatch(typed)) else (typed, None)
    plain = _TRIMMINGS.sub("", name)
    aliases = (catalogue.aliases.get(exact(each, catalogue.aliases) or "") for each in (name, plain))
    listed_gear = [*getattr(catalogue, "weapons", ()), *getattr(catalogue, "armour", ())]
    meant = next(filter(None, aliases), None) or (plain != name and exact(plain, listed_gear))
    return [meant + (f" x{count}" if count else "")] if meant else []
