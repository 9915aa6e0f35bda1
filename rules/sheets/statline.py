"""The one reader and writer of stat lines. A game declares the fields of its sheet, and this does the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from pydantic import ValidationError

from rules.dice import DiceError
from rules.engine.catalogue import C
from rules.sheets.fields import Field, Fields
from rules.sheets.gear import COUNTED, Inventory, Shelf
from rules.sheets.items import Carrier, Items
from rules.sheets.mistakes import refuse_an_effect
from rules.sheets.parts import Part, figure, split_parts, split_run
from rules.sheets.places import explain
from rules.sheets.pools import DerivedPool, Pool
from rules.stored import Model
from rules.text import limits
from rules.text.names import alike, exact, listed, quoted
from rules.text.refusal import Refusal

T = TypeVar("T", bound=Model)

# A calibre, and the last word of `Cloth armor`.
_TRIMMINGS = re.compile(r"(?i)^(?:[0-9.]{1,5} ?mm|\.[0-9]{2,3}|[0-9]{1,2}[ -]gauge) | armou?r$")
_SUPPLY = re.compile(r"(?i)(?: shots| x)?[ :=]{0,3}[+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?$")


@dataclass(slots=True)
class Reading(Generic[T]):
    name: str
    sheet: T
    bare: bool  # Only a name was given.
    unread: dict[str, str] = field(default_factory=dict)  # Each part not understood, and why.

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

    def revise(self, sheet: T, catalogue: C) -> None:
        """Bring whatever follows from the figures up to date, after a line or a change has been read."""

    def carry_over(self, sheet: T, elapsed: int) -> None:
        """Ready a copy of the sheet for another encounter, whose clock reads `elapsed` seconds less (or more).

        Wounds stay. Times on the clock are lowered by `elapsed`; ids of others and a fight's own state are dropped.
        """

    # Reading.

    def read(self, line: str, catalogue: C) -> Reading[T]:
        first, *rest = split_parts(line) or [""]
        lead, _, part = first.partition(": ")
        if lead and figure(part) and not self.read_parts(lead, [part], catalogue).unread:  # `Orc: HP 15, AC 13`.
            first, rest = lead, [part, *rest]
        name, parts = self.split_name(first, catalogue)
        return self.read_parts(name.removesuffix(":") if parts else name, [*parts, *rest], catalogue)

    def read_parts(self, name: str, parts: list[str], catalogue: C) -> Reading[T]:
        reading = Reading(name, self.blank(catalogue), bare=not parts)
        reading.unread = self._apply(reading.sheet, parts or self.issued(catalogue), catalogue, edit=False)
        self.revise(reading.sheet, catalogue)
        self._validate(reading.sheet)
        return reading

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
        if drops:
            raise Refusal(f"The sheet has no {quoted(typed)} to take off. /sheet shows what it has.")
        near = alike(text, self.vocabulary(catalogue))
        advice = [
            f"Did you mean {listed(near, 'or')}?" if near else "",
            self._inventory.advice(catalogue) * bool(part.bracketed),
        ]
        told = " ".join(filter(None, advice)) or "/help shows how a stat line is written."
        raise Refusal(f"I do not understand {quoted(text)}. {told}")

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
        return {**self.fields, "Carried": [Items()]} if issubclass(self.model, Carrier) else self.fields

    @cached_property
    def _declared(self) -> list[Field]:
        return [*(each for fields in self._sections.values() for each in fields), *self.vitals]

    @cached_property
    def _inventory(self) -> Inventory:
        return Inventory([each for each in self._declared if isinstance(each, Shelf)])

    @cached_property
    def _asked(self) -> list[Field]:
        return sorted([*self._declared, self._inventory], key=lambda each: each.rank)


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
