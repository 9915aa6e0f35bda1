"""One tolerant reader of stat lines. It splits the line; a ruleset says what each part means."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from rules.dice import DiceError
from rules.engine.catalogue import C
from rules.stored import Model
from rules.text import limits
from rules.text.names import listed, nearest, quoted, tidy
from rules.text.refusal import Refusal

T = TypeVar("T", bound=Model)

_LABEL = r"[^\W\d_](?:[^\W\d_]|[ '/.()-]){0,60}?"
_NUMBER = r"([+-]?) ?([0-9]{1,6})(?: ?/ ?([0-9]{1,6}))? ?(%?)"
_FIGURE = re.compile(rf"({_LABEL}) ?[:=]?( ?){_NUMBER}")
_RUN_ITEM = re.compile(rf"{_LABEL} ?[:=]? ?{_NUMBER}(?: |$)")
_BRACKETS = re.compile(r"([^(\[]*?) ?[(\[](.*)[)\]]")


class Figure(NamedTuple):
    """`Medic-2`, `STR 5`, `Dodge +2`, `END 3/7`, `HP -3/20` or `First Aid 45%`."""

    label: str
    value: int  # Negative only where a space comes before the minus: in `Pilot-2` the dash is no minus.
    of: int | None
    mark: str  # `+`, `-` or nothing, as typed.
    percent: bool


def figure(text: str) -> Figure | None:
    match = _FIGURE.fullmatch(text)
    if not match:
        return None
    label, _, mark, digits, of, percent = match.groups()
    minus = mark == "-" and text[match.start(3) - 1] in " :=" and text[match.end(3)] != " "
    return Figure(label.strip(), -int(digits) if minus else int(digits), int(of) if of else None, mark, bool(percent))


@dataclass(frozen=True, slots=True)
class Part:
    """One part of a stat line. `Hold-out (2D-1, shots 4)` has the name `Hold-out` and two bracketed items."""

    text: str
    name: str
    bracketed: list[str]

    @property
    def figure(self) -> Figure | None:
        return figure(self.text)

    @classmethod
    def of(cls, text: str) -> "Part":
        match = _BRACKETS.fullmatch(text)
        return cls(text, match[1], split_parts(match[2])) if match and match[1] else cls(text, text, [])


def split_parts(line: str) -> list[str]:
    """Divide at commas, semicolons, line ends and the dots between shown vitals that are outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[,;·\n()\[\]]", line):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(line[start : mark.start()])
            start = mark.end()
    return [part for part in map(tidy, [*parts, line[start:]]) if part]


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


class SheetReader(ABC, Generic[T, C]):
    """Reads and writes one kind of sheet: a ruleset's combatants, or its vehicles."""

    model: type[T]

    @abstractmethod
    def blank(self, catalogue: C) -> T:
        """A sheet of average figures, before any part is read."""

    @abstractmethod
    def read_part(self, sheet: T, part: Part, catalogue: C) -> bool:
        """Put a characteristic, skill, trait, piece of gear or vital (`END 3/7`) on the sheet.

        False if the part means nothing here; a Refusal if it does but its figures are wrong. Neither changes the sheet.
        """

    @abstractmethod
    def drop(self, sheet: T, name: str, catalogue: C) -> bool:
        """Take off what `-Cloth` names; False if the sheet has no such thing."""

    @abstractmethod
    def vocabulary(self, catalogue: C) -> Iterable[str]:
        """Parts to offer when one is not understood, and while one is typed."""

    @abstractmethod
    def write(self, sheet: T, catalogue: C) -> dict[str, list[str]]:
        """The sheet as parts of a stat line, under headings. Reading them gives the same sheet, unhurt."""

    def split_name(self, first: str, catalogue: C) -> tuple[str, list[str]]:
        """Divide the first part into the name and any parts that follow it with no comma, such as a UPP."""
        return first, []

    def separate(self, part: str) -> list[str]:
        """The items of a part that is a run of figures. A ruleset keeps whole what only looks like one."""
        return _unrun(part)

    def finish(self, sheet: T, catalogue: C, *, bare: bool) -> None:
        """Complete a new sheet, with what everybody has or what a bare name gets."""

    def revise(self, sheet: T, catalogue: C) -> None:
        """Bring whatever follows from the figures up to date, after a line or a change has been read."""

    def carry_over(self, sheet: T, elapsed: int) -> None:
        """Ready a copy of the sheet for another encounter, whose clock reads `elapsed` seconds less (or more).

        Wounds stay. Times on the clock are lowered by `elapsed`; ids of others and a fight's own state are dropped.
        """

    def read(self, line: str, catalogue: C) -> Reading[T]:
        first, *rest = split_parts(line) or [""]
        name, parts = self.split_name(first, catalogue)
        return self.read_parts(name, [*parts, *rest], catalogue)

    def read_parts(self, name: str, parts: list[str], catalogue: C) -> Reading[T]:
        reading = Reading(name, self.blank(catalogue), bare=not parts)
        reading.unread = self._apply(reading.sheet, parts, catalogue)
        self.finish(reading.sheet, catalogue, bare=reading.bare)
        self.revise(reading.sheet, catalogue)
        self._validate(reading.sheet)
        return reading

    def change(self, sheet: T, parts: list[str], catalogue: C) -> None:
        Reading("", sheet, False, self._apply(sheet, parts, catalogue)).whole()
        self.revise(sheet, catalogue)
        self._validate(sheet)

    def _apply(self, sheet: T, parts: list[str], catalogue: C) -> dict[str, str]:
        if len(parts) > limits.STAT_LINE_PARTS:
            raise Refusal(f"A stat line has at most {limits.STAT_LINE_PARTS} parts.")
        unread = {}
        for text in (item for part in parts for item in self.separate(part)):
            try:
                self._apply_part(sheet, text, catalogue)
            except Refusal as refusal:
                unread[text] = str(refusal)
            except DiceError as error:
                unread[text] = f"In {quoted(text)}: {error.message}"
            except ValidationError as error:
                unread[text] = f"In {quoted(text)}, {explain(error)}."
        return unread

    def _apply_part(self, sheet: T, text: str, catalogue: C) -> None:
        if text.startswith("-"):
            if not self.drop(sheet, text[1:].strip(), catalogue):
                raise Refusal(f"The sheet has no {quoted(text[1:])} to take off. /sheet shows what it has.")
        elif not self.read_part(sheet, Part.of(text), catalogue):
            near = nearest(text, self.vocabulary(catalogue), cutoff=70)
            advice = f"Did you mean {listed(near, 'or')}?" if near else "/help shows how a stat line is written."
            raise Refusal(f"I do not understand {quoted(text)}. {advice}")

    def _validate(self, sheet: T) -> None:
        """A figure outside its field's bounds would be stored, and then never load."""
        try:
            self.model.model_validate_json(sheet.model_dump_json())
        except ValidationError as error:
            raise Refusal(f"That sheet cannot be: {explain(error)}.") from None


def _unrun(part: str) -> list[str]:
    """Vitals are shown with no commas (`STR 0/3 DEX 7/9`), so they are typed that way too."""
    items, place = [], 0
    while match := _RUN_ITEM.match(part, place):
        items.append(match[0].strip())
        place = match.end()
    return items if len(items) > 1 and place == len(part) and "(" not in items[0].rpartition(")")[2] else [part]


def explain(error: ValidationError) -> str:
    """The first fault that pydantic found, in words."""
    fault = error.errors()[0]
    place = " ".join(str(step).replace("_", " ") for step in fault["loc"] if isinstance(step, str))
    cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
    cause = cause[:1].lower() + cause[1:]
    return f"{place}: {cause}" if place else cause
