"""The plain fields that a sheet may declare: scores, skills, choices and states. Pools and gear have their own files.

`at` is a path on the sheet (see `places.py`). A function that a field is given takes the sheet and the catalogue last.
An edit is a part that changes a sheet in play, as against one from the line of a new sheet.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from rules.sheets.parts import Figure, Part, figure, labelled
from rules.sheets.places import default_of, fetch, reset, store
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

# A skill as a percentage. Its name may have signs that no other label has: `Pick Locks & Traps 45%`.
_PERCENTAGE = re.compile(r"(?P<label>[^\W\d_][^\d%+]{0,80}?) ?[:=]? ?(?P<mark>[+-]?) ?(?P<digits>[0-9]{1,6}) ?%")


class Field:
    """One thing that a stat line can say. A game may add a kind of its own."""

    # Fields are asked in this order: 0, then gear, then 1 and 2. So those that take any name come late.
    rank: ClassVar[int] = 0
    takes_any_name: ClassVar[bool] = False  # It reads names that the game does not know, as gear and skills do.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Apply a part to the sheet and return True, or return False if the part is not this field's.

        A part that is this field's but is wrong is refused, and leaves the sheet as it was.
        """
        return False

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Take off the sheet what `-name` means, and return True; or return False if that is not this field's."""
        return False

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write this field's value as the parts of a stat line that would give it to a new sheet, without wounds."""
        return []

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each label that the field holds now to its value as text: `{"STR": "9"}`.

        The reply to an edit is made by comparing these before and after.
        """
        return dict(map(labelled, self.write(sheet, catalogue)))

    def labels_known(self) -> Sequence[str]:
        """List the fixed labels that this field reads a figure under, such as `HP` and `Hit Points`."""
        return ()

    def doubt_on(self, part: Part, catalogue: Any) -> str | None:
        """Write a remark on a part that this field has read, if it may have meant something else. By default, None."""
        return None

    def why_unchanged(self, part: Part, sheet: Any, catalogue: Any) -> str:
        """Say why a part that this field took left the sheet as it was, in a clause with no capital or full stop."""
        return "the sheet is so already"

    def split_name(self, first: str, catalogue: Any) -> tuple[str, list[str]] | None:
        """Split a line's first part into the name and any parts of this field that follow it with no comma.

        Return None, as here, if the field is never written there.
        """
        return None

    def offer(self, catalogue: Any) -> Iterable[str]:
        """List example parts, to suggest while a stat line is typed and when a part is not understood."""
        return ()


Fields = Mapping[str, Sequence[Field]]  # Under the headings of `/sheet`.


def figure_called(text: str, labels: Iterable[str]) -> Figure | None:
    """Read the text as a label with a number; None unless it has one of these labels. `S.D.C.` counts as `SDC`."""
    number = figure(text)
    if number and exact(number.label.replace(".", ""), dict.fromkeys(labels)):
        return number
    return None


def refuse_a_dash(number: Figure, label: str, *, edit: bool) -> None:
    """Refuse `HP-7` in an edit. It could take 7 off, or set the figure as `Medic-2` does."""
    if edit and number.mark == "-" and not number.signed and number.of is None:
        size = number.value
        raise Refusal(f"Write {label} -{size}, with a space before the minus, to take {size} off; or {label} {size}.")


def score_after(number: Figure, now: int, label: str, *, edit: bool) -> int:
    """Return a score's new value: the typed number or, in an edit, `now` plus a signed number.

    Refuse a plus on a new sheet, and the unclear `STR-2` in an edit. `label` names the score in a refusal.
    """
    refuse_a_dash(number, label, edit=edit)
    if number.signed and edit:
        return now + number.value
    if number.mark == "+":
        raise Refusal(f"{label} takes a plain number on a new sheet, not a modifier. Give the whole score.")
    return number.value


@dataclass
class Score(Field):
    """A field for one whole number: `STR 9`, `AC 15`. In an edit, `AC +2` adds. One that is None is not written."""

    label: str
    at: str
    _: KW_ONLY
    also: Sequence[str] = ()  # Other labels.
    example: int | None = 1  # The number to show in suggestions; None to suggest nothing.
    ignores: Sequence[str] = ()  # What may go with the number: `%`, a unit, or on a new sheet a `+`.
    optional: bool = False  # `-AC` gives it the model's default, which is not written.
    check: Callable[[int, Any, Any], None] | None = None  # Refuses what the model's bounds alone would allow.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Store the number after this score's label, or change it by a signed one in an edit; False for other parts.

        Refuse a pair, a percentage, or a value that `check` or the model rejects.
        """
        text = fold(part.text)
        for unit in self.ignores:
            text = text.removesuffix(unit).rstrip()
        number = figure_called(text, self.labels_known())
        if number is None:
            return False
        if number.of is not None or number.percent:
            raise Refusal(f"{self.label} takes one number, as in {self.label} {abs(number.value)}.")
        value = self.value_after(number, fetch(sheet, self.at), edit=part.edit)
        if self.check:
            self.check(value, sheet, catalogue)
        store(sheet, self.at, value, self.label)
        return True

    def value_after(self, number: Figure, now: int | None, *, edit: bool) -> int:
        """Return the new score: the typed number or, in an edit, the old one changed by a signed number.

        Refuse a change to a score that the sheet lacks, and the unclear `STR-2` in an edit. On a new sheet refuse a
        plus, unless `ignores` has it.
        """
        if number.mark == "+" and "+" in self.ignores and not edit:
            return number.value
        if now is None and edit and number.signed:
            raise Refusal(f"The sheet has no {self.label} to change. Give it whole, as in {self.label} 12.")
        return score_after(number, now or 0, self.label, edit=edit)

    def labels_known(self) -> Sequence[str]:
        """List the score's label and its other spellings."""
        return (self.label, *self.also)

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map the label to the score, unless the sheet has none."""
        value = fetch(sheet, self.at)
        return {} if value is None else {self.label: str(value)}

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Reset an optional score to its default if `name` is its label, and return whether it did."""
        if not self.optional or exact(name, self.labels_known()) is None:
            return False
        reset(sheet, self.at)
        return True

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the label and score. Nothing is written for None, or for an optional score at its default."""
        value = fetch(sheet, self.at)
        usual = default_of(sheet, self.at) if self.optional else None
        return [] if value in (None, usual) else [f"{self.label} {value}"]

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the label with its example, if it has one."""
        return () if self.example is None else (f"{self.label} {self.example}",)


@dataclass(kw_only=True)
class Bonus(Score):
    """A field for a signed number: `Dodge +2`, `Init -1`. An edit sets it, and a bonus of 0 is not written."""

    optional: bool = True
    needs_sign: bool = True  # `Init 17` is more likely a roll or a score than a bonus, so it is refused.

    def value_after(self, number: Figure, now: int | None, *, edit: bool) -> int:
        """Return the typed bonus, which replaces the old one even in an edit. Refuse it if it lacks a needed sign."""
        if self.needs_sign and number.value and not number.mark:
            raise Refusal(f"{self.label} is a bonus, so it needs its sign: {self.label} +{number.value}.")
        return number.as_bonus

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map the label to the signed bonus, unless the sheet has none."""
        value = fetch(sheet, self.at)
        return {} if value is None else {self.label: f"{value:+}"}

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the label and signed bonus, or nothing for 0 or None."""
        value = fetch(sheet, self.at)
        return [f"{self.label} {value:+}"] if value else []

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the label with an example bonus."""
        return (f"{self.label} +{self.example}",)


def _percentage_in(text: str) -> Figure | None:
    """Read text such as `Spot 55%` or `Spot -10%` as a figure, or return None. The dash of `Spot-55%` is no minus."""
    match = _PERCENTAGE.fullmatch(text)
    if match is None:
        return None
    mark = match["mark"]
    digits = match["digits"]
    signed = mark == "+" or f" -{digits}" in text
    value = int(mark + digits) if signed else int(digits)
    return Figure(match["label"], value, of=None, mark=mark, percent=True, signed=signed)


def any_skill(number: Figure, sheet: Any, catalogue: Any) -> str | None:
    """Return the figure's label, so accepting any label as a skill's name. It is the default for `Skills.named`."""
    return number.label


@dataclass
class Skills(Field):
    """A field for skills by name: `Medic-2`, `Stealth +4` or `Spot 55%`, as `form` writes them."""

    at: str
    form: str = "{}-{}"  # How a name and level are written: `{}-{}`, `{} {:+}` or `{} {}%`.
    _: KW_ONLY
    # The name under which a figure is kept; None if it is no skill. It may refuse a slip.
    named: Callable[[Figure, Any, Any], str | None] = any_skill
    usual: Callable[[Any], Iterable[str]] = lambda catalogue: ()  # The names to suggest.
    aliases: Mapping[str, str] = field(default_factory=dict)  # Other names, each with the one that is kept.

    rank = 1
    takes_any_name = True

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Store a skill's level, or change it in an edit; False if the part is no skill of this field.

        A signed percentage is read only as an edit of a skill that is held. Refuse to lower a skill that the sheet
        lacks, and a level that the model forbids.
        """
        held = fetch(sheet, self.at)
        number = self.figure_in(part.text)
        if number is None and part.edit and self.form.endswith("%"):
            number = self._bare_percentage(part, held)
        if number is None:
            return False
        name = self.named(number._replace(label=self.without_alias(number.label)), sheet, catalogue)
        if not name:
            return False
        name = exact(name, held) or name
        if number.percent and number.signed and not (part.edit and name in held):
            return False  # `Save vs coma +10%` is a bonus, and no skill.
        level = self.level_after(number, name, held.get(name), edit=part.edit)
        store(sheet, self.at, held | {name: level}, name)
        return True

    def _bare_percentage(self, part: Part, held: Mapping[str, int]) -> Figure | None:
        """Return the figure in `Prowl +5`, which has no percent sign, if it names a skill that is held; else None."""
        number = part.figure
        if number and number.of is None and exact(self.without_alias(number.label), held):
            return number
        return None

    def level_after(self, number: Figure, name: str, now: int | None, *, edit: bool) -> int:
        """Return a skill's new level: the typed number or, in an edit, `now` plus a signed number.

        Skills that are written as bonuses, as `Stealth +4` is, are always set and never added to. Refuse to lower a
        skill that the sheet lacks, for which `now` is None.
        """
        if "+" in self.form:
            return number.as_bonus
        if not (number.signed and edit):
            return number.value
        if now is None and number.value < 0:
            raise Refusal(f"The sheet has no {name} to change. Give it whole: {self.form.format(name, 1)}.")
        return (now or 0) + number.value

    def figure_in(self, text: str) -> Figure | None:
        """Read the text as a skill in this field's form, or return None.

        A bonus needs its sign, a percentage needs its `%`, and a pair such as `3/7` is never a skill.
        """
        if self.form.endswith("%"):
            return _percentage_in(text)
        number = figure(text)
        if number is None or number.of is not None or number.percent:
            return None
        # A bare number is never taken for a bonus, and the dash of `Technician-1` gives a level.
        return number if number.signed or "+" not in self.form else None

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Remove the skill named, with or without its level, and return whether the sheet had it."""
        number = self.figure_in(name)
        label = number.label if number else name
        held = fetch(sheet, self.at)
        return held.pop(exact(self.without_alias(label), held), None) is not None

    def without_alias(self, typed: str) -> str:
        """Return the skill's name that a typed alias stands for. Any other name comes back as it is."""
        return self.aliases.get(exact(typed, self.aliases) or "", typed)

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write each skill and its level, in this field's form."""
        return [self.form.format(name, level) for name, level in fetch(sheet, self.at).items()]

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest each usual skill, at level 1 or at 50%."""
        level = 50 if self.form.endswith("%") else 1
        return (self.form.format(name, level) for name in self.usual(catalogue))


@dataclass
class OneOf(Field):
    """A field for one of a few words, alone (`Vrusk`) or after a label (`Defence dodge`)."""

    at: str
    options: Sequence[str]
    labels: Sequence[str] = ()

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Store the option that a part names, and return whether it named one.

        A field with labels needs one before the option. Refuse a label followed by a word that is no option; with a
        number or brackets after it, return False.
        """
        label = f"(?:{'|'.join(map(fold, self.labels))}) ?[:= ] ?" if self.labels else ""
        match = re.fullmatch(f"{label}(?P<choice>.+)", fold(part.text))
        if match is None:
            return False
        if option := exact(match["choice"], self.options):
            store(sheet, self.at, option, option)
            return True
        may_be_another_fields = part.bracketed or part.text[-1] in "%0123456789"  # `Defence 12`.
        if self.labels and not may_be_another_fields:
            raise Refusal(f"I do not understand {quoted(part.text)}. Write {listed(self.offer(catalogue), 'or')}.")
        return False

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Reset the choice if `name` is its label or, with no labels, the option held. Return whether it did."""
        if exact(name, self.labels or self.write(sheet, catalogue)) is None:
            return False
        reset(sheet, self.at)
        return True

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the option held, after any label, or nothing if there is none."""
        option = fetch(sheet, self.at)
        return [self._with_label(option)] if option else []

    def offer(self, catalogue: Any) -> list[str]:
        """Suggest every option, after any label."""
        return [self._with_label(option) for option in self.options]

    def _with_label(self, option: str) -> str:
        """Write an option after the field's first label, or alone if it has none."""
        return f"{self.labels[0]} {option}" if self.labels else option


@dataclass
class Flag(Field):
    """A state that is only stored: `jammed` sets it, and `-jammed` clears it."""

    name: str
    at: str
    value: Any = True

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Store the flag's value if the part is its name, and return whether it was."""
        if exact(part.text, [self.name]) is None:
            return False
        store(sheet, self.at, self.value, self.name)
        return True

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Reset the flag if it is named and set. Return whether `name` is the flag's, set or not."""
        if exact(name, [self.name]) is None:
            return False
        if fetch(sheet, self.at) == self.value:
            reset(sheet, self.at)
        return True

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the flag's name."""
        return (self.name,)


@dataclass
class Countdown(Field):
    """A state that runs out. `tangled` starts it unless it is running, and `-tangled` ends it."""

    name: str
    at: str
    usual: Callable[[Any], int]  # How long it lasts, from the catalogue.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Return whether the part is this state's name. If so, start it at its usual length unless it is running."""
        if exact(part.text, [self.name]) is None:
            return False
        time_left = fetch(sheet, self.at) or self.usual(catalogue)
        store(sheet, self.at, time_left, self.name)
        return True

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Reset the countdown if `name` is its name, and return whether it was."""
        if exact(name, [self.name]) is None:
            return False
        reset(sheet, self.at)
        return True

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the state's name, with no length of time."""
        return (self.name,)


@dataclass
class States(Field):
    """A field for states that follow from wounds, such as `dead`. `make` changes the wounds so that one holds."""

    names: Sequence[str]
    make: Callable[[str, Any, Any], None]
    opposites: Mapping[str, str] = field(default_factory=dict)  # `-dead` is `alive`.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Put the sheet in the state that a part names, and return whether it named one."""
        if state := exact(part.text, self.names):
            self.make(state, sheet, catalogue)
        return state is not None

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Put the sheet in the opposite of the state named. False if that is no state with an opposite."""
        if state := exact(name, self.opposites):
            self.make(self.opposites[state], sheet, catalogue)
        return state is not None

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the name of every state."""
        return self.names


@dataclass
class Phrase(Field):
    """A field that calls the game's function `then` for a part that matches a pattern, such as `wakes in (.+)`.

    The part is matched in small letters. A pattern that starts with `-` is for taking something off.
    """

    pattern: str
    then: Callable[[re.Match[str], Any, Any], bool | None]  # False passes the part on to the other fields.
    examples: Sequence[str] = ()

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Call `then` if the whole part matches the pattern. False if it does not, or if `then` returns False."""
        match = re.fullmatch(self.pattern, fold(part.text))
        return match is not None and self.then(match, sheet, catalogue) is not False

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Read `-name` as this phrase, if its pattern starts with a minus; else return False."""
        return self.pattern.startswith("-") and self.read(Part(f"-{name}", name, []), sheet, catalogue)

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the phrase's examples."""
        return self.examples


@dataclass
class Mistake(Field):
    """A field that only refuses, with advice, what people type in a stat line though it belongs elsewhere."""

    pattern: str  # A regular expression for the whole part, in small letters.
    advice: str
    edits_only: bool = False

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Refuse, with advice, a part that matches this mistake; else return False. Some are mistakes only in edits."""
        if (part.edit or not self.edits_only) and re.fullmatch(self.pattern, fold(part.text)):
            raise Refusal(self.advice)
        return False

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Refuse `-name`, with advice, if the name matches this mistake and that is not `edits_only`; else False."""
        return self.read(Part(name, name, []), sheet, catalogue)
