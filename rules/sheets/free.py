"""The free parts, which any sheet holds under any name: skills with a level, chances, counters, figures and notes.

They are asked after a game's own fields, so they never take what a rule reads.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from rules.sheets.amounts import rounded, show_amount
from rules.sheets.fields import Field
from rules.sheets.model import MOST, NOTE, Carrier, Counter, RestKind
from rules.sheets.parts import DICE, Part
from rules.sheets.places import fetch, store
from rules.sheets.words import everyday, plain_label
from rules.text import limits
from rules.text.names import containing, exact, fold, is_blank, quoted, tidy
from rules.text.refusal import Refusal

Kind = Literal["levels", "chances", "counters", "figures"]  # Each is a field of `Carrier`.
KINDS: tuple[Kind, ...] = ("levels", "chances", "counters", "figures")

_WORDS = r"[^\W\d_](?:[^\W\d_]|[ '/.&-]){0,60}?"  # A label with no digits.
_BRACKETED = r"(?: ?\([^()]{1,40}\))?"  # `Language (Spanish) 60%`.
_NAME = rf"(?P<name>(?i:THAC0)|{_WORDS}{_BRACKETED})"
_NUMBERED_NAME = rf"(?P<name>{_WORDS}(?: [0-9]{{1,2}})?{_BRACKETED})"  # A counter's: `Slots 1`.
_IS = r"(?: ?[:=] ?| )"  # Between a name and its value.
# The rest that fills a counter: ` short`, `/day`, ` per long rest`.
_REST = r"(?:[ /]+(?:per )?\(?(?P<rest>short|long|day)(?: rest)?\)?)"
# `%`, up to three words such as `kg` or `per day`, nothing, or the feet and inches of `5'11"`.
_UNIT = r"(?P<unit>%|(?: ?[^\W\d_]{1,20}\.?)(?: [^\W\d_]{1,20}\.?){0,2}||'(?: ?[0-9]{1,2}\"?)?)"
_NUMBER = re.compile(rf"(?P<sign>[+-]?)(?P<number>[0-9]{{1,12}}(?:\.[0-9]{{1,3}})?){_UNIT}")  # `+2`, `1.8 m`.

_LEVEL = re.compile(rf"{_NAME}(?:-| - )(?P<value>[0-9]{{1,6}})")  # `Technician-1`.
_CHANCE = re.compile(rf"{_NAME}(?:{_IS}|-| - )?(?P<sign>[+-]?)(?P<value>[0-9]{{1,6}}) ?%")  # `Rage 5%`.
# `PPE 40/120`, `Ki 2/3 short`.
_COUNTER = re.compile(rf"{_NUMBERED_NAME}{_IS}(?P<left>-?[0-9]{{1,6}}) ?/ ?(?P<full>[0-9]{{1,6}}){_REST}?", re.I)
# `Rage 3/day`, whose one number is both what is left and the maximum.
_FULL_COUNTER = re.compile(rf"{_NUMBERED_NAME}{_IS}(?P<left>(?P<full>[0-9]{{1,6}})){_REST}", re.I)
_SLOTS = re.compile(r"(?P<name>Slots [1-9]) (?P<left>(?P<full>[0-9]{1,3}))(?P<rest>)", re.I)  # `Slots 1 4`.
# `Weight 80 kg`, `Fighting d8`.
_FIGURE = re.compile(rf"{_NAME}(?:{_IS}|(?=\+))(?P<value>[+-]?{DICE}|[+-]? ?[0-9].{{0,50}})")
# A name and one whole number: `XP +50`, `XP+50`, `Slots 1 3`.
_CHANGE = re.compile(r"(?P<name>.{1,80}?)(?:(?: ?[:=] ?| )(?P<sign>[+-]?)|(?P<plus>\+)) ?(?P<number>[0-9]{1,12})")
_CHALLENGE = re.compile(r"(?P<name>CR|Challenge):? (?P<value>1/[248])")  # A fraction, and no counter.
_NOTE_HEADINGS = ("notes", "note")


class FreePart(NamedTuple):
    """One free part as it was typed."""

    kind: Kind
    name: str
    value: int | str | Counter
    signed: bool = False  # A chance had a sign, which in an edit changes it.


def free_part(text: str) -> FreePart | None:
    """Read text as a level, a chance, a counter or a figure, or return None if it has none of those forms.

    Examples are `Technician-1`, `Rage 5%`, `PPE 40/120` and `Weight 80 kg`.
    """
    if match := _CHALLENGE.fullmatch(text):
        return FreePart("figures", match["name"], match["value"])
    if match := _LEVEL.fullmatch(text):
        return FreePart("levels", match["name"].strip(), int(match["value"]))
    if match := _CHANCE.fullmatch(text):
        return FreePart("chances", match["name"].strip(), int(match["sign"] + match["value"]), bool(match["sign"]))
    if match := _COUNTER.fullmatch(text) or _FULL_COUNTER.fullmatch(text) or _SLOTS.fullmatch(text):
        rest = fold(match["rest"] or "").replace("day", "long")  # What is had once a day comes back at a long rest.
        counter = Counter(left=int(match["left"]), full=int(match["full"]), rest=cast("RestKind", rest) or None)
        return FreePart("counters", match["name"].strip(), counter)
    if match := _FIGURE.fullmatch(text):
        value = re.sub(r"^([+-]) ", r"\1", match["value"])
        if re.fullmatch(f"[+-]?{DICE}", value) or _NUMBER.fullmatch(value):
            return FreePart("figures", match["name"].strip(), value)
    return None


def find(sheet: Carrier, typed: str) -> tuple[Kind, str] | None:
    """Return the kind and the stored name of the sheet's free part of a typed name, or None."""
    for kind in KINDS:
        by_label = {plain_label(name): name for name in fetch(sheet, kind)}
        if found := exact(plain_label(typed), by_label):
            return kind, by_label[found]
    return None


def names(sheet: Carrier) -> list[str]:
    """The names of all the sheet's free parts but its notes."""
    return [name for kind in KINDS for name in fetch(sheet, kind)]


def written(sheet: Carrier, kind: Kind, name: str) -> str:
    """Write one of the sheet's free parts as a stat line has it: `Technician-1`, `Rage 5%`, `PPE 40/120`."""
    joint = "-" if kind == "levels" else " "
    return f"{name}{joint}{_shown(sheet, kind, name)}"


def number_in(figure: str) -> int | None:
    """The whole number that a free figure is, with or without a sign. None for dice, or a number with a unit."""
    return int(figure) if re.fullmatch(r"[+-]?[0-9]+", figure) else None


def _shown(sheet: Carrier, kind: Kind, name: str) -> str:
    """Write the value of a sheet's free part, with `%` after a chance."""
    value = fetch(sheet, kind)[name]
    return f"{value}%" if kind == "chances" else str(value)


def put(sheet: Carrier, part: FreePart) -> None:
    """Give the sheet a free part, in place of any of its name. A counter with no rest keeps the old one's.

    Refuse, changing nothing, a name that is too long, a counter outside 0 to its maximum, or a negative level or
    chance.
    """
    held_kind, name = find(sheet, part.name) or (part.kind, part.name)
    value = part.value
    if len(name) > limits.NAME:
        raise Refusal(f"A name on a sheet has at most {limits.NAME} characters; {quoted(name)} has {len(name)}.")
    if isinstance(value, Counter):
        if not 0 <= value.left <= value.full:
            advice = f"Give what is left, then the full figure: {name} 9/12."
            if "slots" in fold(name):
                advice += " Each level of slots is a counter of its own: Slots 1 4/4, Slots 2 2/2."
            raise Refusal(f"{name} cannot be {value.left} out of {value.full}. {advice}")
        if not value.rest and name in sheet.counters:
            value = value.model_copy(update={"rest": sheet.counters[name].rest})
    elif isinstance(value, int) and value < 0:
        raise Refusal(f"{name} is at least 0, not {value}.")
    store(sheet, part.kind, fetch(sheet, part.kind) | {name: value}, name)
    if held_kind != part.kind:
        del fetch(sheet, held_kind)[name]


@dataclass
class FreeParts(Field):
    """Writes the free parts of one kind, and takes them off. `put_new` and `HeldParts` read them."""

    kind: Kind

    def drop(self, name: str, sheet: Carrier, catalogue: Any) -> bool:
        """Take off a free part by its name, as in `-XP`, or as it is written, as in `-Technician-1`.

        Return whether there was one.
        """
        for held in fetch(sheet, self.kind):
            if find(sheet, name) == (self.kind, held) or exact(name, [written(sheet, self.kind, held)]):
                del fetch(sheet, self.kind)[held]
                return True
        return False

    def write(self, sheet: Carrier, catalogue: Any) -> list[str]:
        """Write each of the sheet's free parts of this kind."""
        return [written(sheet, self.kind, name) for name in fetch(sheet, self.kind)]

    def entries(self, sheet: Carrier, catalogue: Any) -> dict[str, str]:
        """Map the name of each free part of this kind to its written value."""
        return {name: _shown(sheet, self.kind, name) for name in fetch(sheet, self.kind)}


class HeldParts(Field):
    """Changes a free part that the sheet has, or a tally such as XP. It is asked before a game's skills of any name."""

    def read(self, part: Part, sheet: Carrier, catalogue: Any) -> bool:
        """Set or change a free part that the sheet already holds, or start an everyday tally such as XP.

        Return False for anything else, such as a part of another kind than the one held. Refuse a value out of range,
        or a change that cannot be added to what is held.
        """
        change = _CHANGE.fullmatch(part.text)
        if change and part.edit and (held := find(sheet, change["name"])):
            sign = change["sign"] or change["plus"] or ""
            put(sheet, _changed(sheet, *held, int(sign + change["number"]), signed=bool(sign)))
            return True
        typed = free_part(part.text)
        if typed is None:
            return False
        if held := find(sheet, typed.name):
            updated = _updated(sheet, *held, typed, edit=part.edit)
        else:
            updated = _new_tally(typed)
        if updated is None:
            return False
        put(sheet, updated)
        return True

    def why_unchanged(self, part: Part, sheet: Carrier, catalogue: Any) -> str:
        """Say why an edit changed nothing; for a counter, that it stops at 0 and at its maximum."""
        change = _CHANGE.fullmatch(part.text)
        held = find(sheet, change["name"]) if change else None
        if held and held[0] == "counters":
            return f"the sheet has {written(sheet, *held)}, and a counter stops at 0 and at its maximum"
        return super().why_unchanged(part, sheet, catalogue)


def _new_tally(typed: FreePart) -> FreePart | None:
    """Return a figure such as `XP +50` as the start of a tally, without its plus. None if it is no everyday tally."""
    if typed.kind != "figures" or not everyday().is_tally(typed.name):
        return None
    return typed._replace(value=str(typed.value).removeprefix("+"))


def _updated(sheet: Carrier, kind: Kind, name: str, typed: FreePart, *, edit: bool) -> FreePart | None:
    """Return the held free part `name` as a typed one would leave it, without storing it. None if their kinds differ.

    The typed part replaces it, but in an edit a signed chance or figure adds to it. Refuses a sum that cannot be made,
    as of different units, or that is out of range.
    """
    if kind == "figures" and typed.signed:
        typed = _as_bonus(typed)
    if typed.kind != kind:
        return None
    if edit and typed.signed:
        return _changed(sheet, kind, name, cast("int", typed.value), signed=True)
    if edit and kind == "figures":
        return typed._replace(value=_figure_after(name, sheet.figures[name], str(typed.value)))
    return typed


def _as_bonus(chance: FreePart) -> FreePart:
    """Turn a signed chance, such as `Save vs coma +10%`, into a figure: it is a bonus, and nothing to roll under."""
    return FreePart("figures", chance.name, f"{chance.value:+}%")


def _changed(sheet: Carrier, kind: Kind, name: str, number: int, *, signed: bool) -> FreePart:
    """Return a held free part as a number would change it, without storing it: a signed one adds, a plain one sets.

    For a counter that is what is left, and a signed change stops at 0 and at the maximum. A figure follows
    `_figure_after`, so a held bonus is replaced, and a sum may be refused.
    """
    if kind == "figures":
        typed = f"{number:+}" if signed else str(number)
        return FreePart(kind, name, _figure_after(name, sheet.figures[name], typed))
    if kind != "counters":
        now = fetch(sheet, kind)[name]
        return FreePart(kind, name, now + number if signed else number)
    counter = sheet.counters[name]
    left = max(0, min(counter.left + number, counter.full)) if signed else min(number, MOST)
    return FreePart(kind, name, counter.model_copy(update={"left": left}))


def _figure_after(name: str, held: str, typed: str) -> str:
    """Return a free figure's new text: `typed`, or the sum of the two if `typed` is a signed number.

    A held bonus, which is itself written with a sign, is always replaced. Refuse a sum with dice, in different units,
    or out of range.
    """
    old = _NUMBER.fullmatch(held)
    new = _NUMBER.fullmatch(typed)
    is_bonus = old and old["sign"] and not everyday().is_tally(name)
    if not new or not new["sign"] or is_bonus:
        return typed
    if not old or fold(new["unit"]) not in ("", fold(old["unit"] or "%")):
        raise Refusal(f"{typed} cannot be added to {name} {held}. Give the new figure whole.")
    total = rounded(float(old["sign"] + old["number"]) + float(new["sign"] + new["number"]))
    if total < 0 and not everyday().is_tally(name):
        raise Refusal(f"{name} is only {held}, so {typed} would leave less than 0.")
    if total > limits.ITEM_AMOUNT:
        raise Refusal(f"{name} is at most {limits.ITEM_AMOUNT:,}.")
    return show_amount(total) + old["unit"]


def put_new(sheet: Carrier, typed: FreePart, *, edit: bool) -> None:
    """Give the sheet a free part that no field of the game has taken. A signed percentage is kept as a figure.

    Refuse a name that is held in another form, though a counter or a chance may replace a figure. In an edit, refuse a
    signed percentage, which has nothing to change, unless it is a save's.
    """
    held = find(sheet, typed.name)
    if held and held[0] != typed.kind and not (held[0] == "figures" and typed.kind in ("counters", "chances")):
        raise Refusal(
            f"The sheet has {written(sheet, *held)}. Write it in that form, change it with a space and a sign "
            f"({held[1]} -1), or take it off first (-{held[1]})."
        )
    if typed.signed and edit and not fold(typed.name).startswith("save"):
        raise Refusal(f"The sheet has no {quoted(typed.name)} to change. Give it whole: {typed.name} 50%.")
    put(sheet, _as_bonus(typed) if typed.signed else typed)


class Notes(Field):
    """The field `Notes (Owes Vik a favour; hates cats)`.

    Semicolons divide notes, except within a note's own brackets. In an edit, they are added to the others.
    """

    def read(self, part: Part, sheet: Carrier, catalogue: Any) -> bool:
        """Add the notes in `Notes (one; another)` to the sheet's, skipping repeats. False for any other part.

        Refuses too many notes, one that is too long, and unbalanced brackets.
        """
        if fold(part.name) not in _NOTE_HEADINGS or part.name == part.text:
            return False
        add_notes(sheet, split_notes(part.inside))
        return True

    def drop(self, name: str, sheet: Carrier, catalogue: Any) -> bool:
        """Take off every note for `-Notes`, those that hold the text of `-Notes (Vik)`, or one typed whole.

        Return whether any went.
        """
        part = Part.of(name)
        if fold(part.name) not in _NOTE_HEADINGS:
            gone = [note for note in sheet.notes if fold(note) == fold(name)]
        elif part.inside:
            gone = containing(part.inside, sheet.notes)
        else:
            gone = list(sheet.notes)
        sheet.notes = [note for note in sheet.notes if note not in gone]
        return bool(gone)

    def write(self, sheet: Carrier, catalogue: Any) -> list[str]:
        """Write all notes as one part, parted by semicolons, or nothing if there are none."""
        return [f"Notes ({'; '.join(sheet.notes)})"] if sheet.notes else []

    def entries(self, sheet: Carrier, catalogue: Any) -> dict[str, str]:
        """Give each note an entry, with its text in the label and an empty value."""
        return {f"the note “{note}”": "" for note in sheet.notes}

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest one example of a note."""
        return ("Notes (Owes a favour)",)


def split_notes(text: str) -> list[str]:
    """Split text into notes at each semicolon outside brackets, so that no note is left with half a pair."""
    notes: list[str] = []
    open_brackets = 0
    for piece in text.split(";"):
        if open_brackets > 0:
            notes[-1] += f";{piece}"
        else:
            notes.append(piece)
        open_brackets += sum(map(piece.count, "([")) - sum(map(piece.count, ")]"))
    return notes


def add_notes(sheet: Carrier, texts: Iterable[str]) -> None:
    """Add these notes to the sheet's, skipping blank ones and repeats.

    Refuse, changing nothing, a note that is too long, unbalanced brackets, or too many notes.
    """
    notes = [note for note in map(tidy, texts) if not is_blank(note)]
    for note in notes:
        if len(note) > NOTE:
            raise Refusal(f"A note has at most {NOTE} characters; {quoted(note)} has {len(note)}. Divide it with “;”.")
    if not _is_balanced("".join(notes)):
        raise Refusal("A bracket in the notes is not closed, or was never opened.")
    store(sheet, "notes", list(dict.fromkeys([*sheet.notes, *notes])), "more notes")


def _is_balanced(text: str) -> bool:
    """Whether every bracket that opens is closed, and none closes early. Round and square count alike."""
    depth = 0
    for letter in text:
        if letter in "([":
            depth += 1
        elif letter in ")]":
            depth -= 1
        if depth < 0:
            return False
    return depth == 0
