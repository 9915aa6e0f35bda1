"""Putting the parts of one stat line or change on a sheet, each by the first way of reading it that a field takes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.dice import DiceError, Plain, plain
from rules.engine.throws import average
from rules.sheets import free, items
from rules.sheets.amounts import Typed
from rules.sheets.doubts import join_open_notes, remark_on_division, remark_on_gear_name
from rules.sheets.fields import Field, Skills
from rules.sheets.gear import COUNTED, Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.lexicon import Lexicon
from rules.sheets.mistakes import refuse_an_effect
from rules.sheets.model import Carrier
from rules.sheets.parts import DICE, Figure, Part, figure
from rules.sheets.pools import Level, is_lone
from rules.sheets.respelling import Respeller
from rules.sheets.runs import COMMA_ADVICE, divide_run, may_lack_a_comma
from rules.sheets.slips import refuse_a_change_to_nothing, refuse_a_false_unit, refuse_a_padded_name, refuse_a_sentence
from rules.sheets.words import everyday, plain_label
from rules.text.faults import explain
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

Roll = Callable[[Plain], int]  # Gives the total of one throw.

_MOST_STEPS = 40  # Of respelling one part. A run of figures takes one for each.
_IN_DICE = re.compile(
    r"(?i)([^\W\d_][^0-9(]{0,30}?)[ :=]+([+-]?)(\(?[0-9]{1,3} ?d[0-9]{0,3}(?:[ ()x×*+-]+[0-9]{1,4}){0,2}\)?)"
)
_CHANGE_OR_GEAR = re.compile(r"^-| -[0-9]|(?<![0-9])\+|[(\[](?![0-9]+\])| [x×] ?[0-9]")
_CALIBRE = re.compile(r"(?i)^(?:[0-9.]{1,5} ?mm|\.[0-9]{2,3}|[0-9]{1,2}[ -]gauge)(?= )")
_ARMOUR = re.compile(r"(?i) armou?r$")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×] )?(?P<name>(?<= )[^\W\d_].{0,79})")
_COUNT_LAST = re.compile(r"(?P<name>[^\W\d_].{0,79}?) [x×] ?(?P<count>[0-9]{1,9})")
_MEASURE = re.compile(r"(?i)(?:ft|feet|m|metres?|meters?|kg|lbs?|days?|weeks?)\b")  # `50 ft rope` is one rope.
_DESCRIPTION = re.compile(r"([^\W\d_][^:(]{0,30}): ([^\W\d_].*)")


class Taken(NamedTuple):
    """A part, in the form in which it was read, and the field that took it. None for a part that takes off."""

    part: Part
    field: Field | None


@dataclass
class Applier:
    """Applies parts to one sheet, and keeps account of what was not understood, rolled or passed over."""

    sheet: Any
    lexicon: Lexicon
    fields: Sequence[Field]  # In the order in which they are asked.
    drop: Callable[[str], bool]
    advise: Callable[[Part], str]  # What to say of a part that nothing takes.
    roll: Roll | None = None  # Without it, a score in dice gets their average.

    unread: dict[str, str] = field(default_factory=dict)  # Each part not understood, and why.
    rolled: list[str] = field(default_factory=list)  # `HP 2d8+2 = 11`.
    _passed_over: list[str] = field(default_factory=list)  # `(+4) after STR 18`.
    _cautions: list[str] = field(default_factory=list)
    _latest: str = ""  # The part, as respelt, that was tried last.
    _given: dict[str, str] = field(default_factory=dict)  # The part that last set each figure.

    @property
    def catalogue(self) -> Any:
        return self.lexicon.catalogue

    @property
    def remarks(self) -> list[str]:
        """Sentences that name each typed number which is not on the sheet, or may have been meant otherwise."""
        passed_over = [f"Passed over: {', '.join(self._passed_over)}."] if self._passed_over else []
        return [*passed_over, *self._cautions]

    def join_notes(self, parts: list[str]) -> list[str]:
        """Return the parts with any note that commas divided put together, and keep a remark on where it ends.

        The parts of a sheet that holds no notes, such as a vehicle's, come back as they are.
        """
        if not isinstance(self.sheet, Carrier):
            return parts
        joined, remarks = join_open_notes(parts, self.lexicon)
        self._cautions += remarks
        return joined

    def apply(self, text: str, *, edit: bool) -> list[Taken]:
        """Apply one typed part, which may stand for several, and return each with the field that took it.

        If it is not understood, nothing is raised: the list is empty and `unread` says why.
        """
        return self._attempt(text, lambda part: edit)

    def amend(self, text: str) -> list[Taken]:
        """As `apply`, for a stock character: a plain figure is given afresh, and any other part is a change."""
        return self._attempt(text, lambda part: not re.search("[0-9]", part) or bool(_CHANGE_OR_GEAR.search(part)))

    def _attempt(self, text: str, is_edit: Callable[[str], bool]) -> list[Taken]:
        """Apply one typed part and return what was taken. A failure is not raised, but kept in `unread`."""
        try:
            return self._apply_respelt(text, is_edit)
        except Refusal as refusal:
            self.unread[text] = str(refusal)
        except DiceError as error:
            self.unread[text] = f"In {quoted(text)}: {error.message}"
        except ValidationError as error:
            self.unread[text] = f"In {quoted(text)}, {explain(error)}."
        # Respelling may have put the rest of a run in a weapon's brackets.
        is_a_run = may_lack_a_comma(text) and may_lack_a_comma(re.sub("[(),]", "", self._latest))
        if is_a_run and COMMA_ADVICE not in self.unread[text]:
            self.unread[text] += f" {COMMA_ADVICE}"
        return []

    def _apply_respelt(self, text: str, is_edit: Callable[[str], bool]) -> list[Taken]:
        """Apply a part, first respelling it into any parts that it stands for, and return each one taken.

        A part that fails is tried as a run of parts without commas, before its error is raised.
        """
        if not isinstance(self.sheet, Carrier):
            return [self._apply_one(text, edit=is_edit(text))]
        waiting = [text]
        taken = []
        steps = 0
        while waiting:
            part = self._latest = waiting.pop(0)
            edit = is_edit(part)
            respeller = Respeller(self.lexicon, edit, self._passed_over)
            try:
                respelt = respeller.respell(part) if steps < _MOST_STEPS else None
                if not respelt:
                    taken.append(self._apply_one(self._roll_score(part, edit=edit), edit=edit))
            except (Refusal, DiceError, ValidationError):
                respelt = divide_run(part, self.lexicon) if steps < _MOST_STEPS else None
                if not respelt:
                    raise
            if respelt:
                waiting[:0] = respelt
                steps += 1
        self._cautions += remark_on_division(text, [each.part.text for each in taken])
        return taken

    def _apply_one(self, text: str, *, edit: bool) -> Taken:
        """Apply one part that needs no respelling, and return it with the field that took it.

        `-Name` takes something off. What no field takes is kept as a free part, an item or a note if it can be, and is
        otherwise refused with advice.
        """
        if text.startswith("-"):
            return self._take_off(text.lstrip("- "), edit=edit)
        if edit and (counted := self._as_count_of_an_item(text)):
            text = f"Items ({counted})"
        elif edit and self._changes_an_item(text):
            text = f"Items ({text})"
        elif isinstance(self.sheet, Carrier):
            refuse_a_padded_name(text, self.sheet, self.lexicon)
            if edit:
                refuse_a_change_to_nothing(text, self.sheet, self.lexicon)
                self._remark_on_a_new_penalty(text)
        if taken := self._read(text, edit=edit):
            return taken
        # An everyday name for gear comes late, so it never hides anything else.
        if (listed_name := self._listed_name(text)) and (taken := self._read(listed_name, edit=edit)):
            if calibre := _CALIBRE.match(text):
                self._passed_over.append(f"{calibre[0]} before{text[calibre.end() :]}")
            return taken
        number = figure(text)
        refuse_an_effect(number.label if number else text, self.catalogue, has_traits=hasattr(self.sheet, "traits"))
        if isinstance(self.sheet, Carrier) and (taken := self._keep(text, edit=edit)):
            return taken
        raise Refusal(f"I do not understand {quoted(text)}. {self.advise(Part.of(text, edit=edit))}")

    def _read(self, text: str, *, edit: bool) -> Taken | None:
        """Apply a part by the first field that takes it, and keep any remarks on it. None if no field does.

        In an edit, a skill replaces a free figure of the same name.
        """
        part = Part.of(text, edit=edit)
        number = part.figure
        before = self.lexicon.level(number.label) if edit and number and is_lone(number) else None
        doubts = remark_on_gear_name(part, self.lexicon)
        taker = next((each for each in self.fields if each.read(part, self.sheet, self.catalogue)), None)
        if taker is None:
            return None
        if isinstance(taker, Inventory | Shelf):
            self._cautions += doubts
        self._remark_on_repeat(part, taker)
        if number and before:
            self._remark_on_a_lower_maximum(number, before)
        if edit and number and isinstance(taker, Skills) and isinstance(self.sheet, Carrier):
            self.sheet.figures.pop(exact(number.label, self.sheet.figures) or "", None)  # It has become a skill.
        return Taken(part, taker)

    def _take_off(self, name: str, *, edit: bool) -> Taken:
        """Remove what this names from the sheet, or refuse if the sheet has no such thing."""
        if any(self.drop(each) for each in (name, self._listed_name(name)) if each):
            return Taken(Part.of(f"-{name}", edit=edit), None)
        number = figure(name)
        refuse_an_effect(number.label if number else name, self.catalogue)
        raise Refusal(f"The sheet has no {quoted(name)} to take off. /sheet shows what it has.")

    def _keep(self, text: str, *, edit: bool) -> Taken | None:
        """Keep what no field of the game takes: as a free part, as an item with a count, or as a note.

        None if it is none of these. Refuse a likely misspelling, or a name that the sheet holds in another form.
        """
        if edit:
            refuse_a_sentence(text, self.lexicon)
        if everyday().is_description(text):
            return self._read(f"Notes ({text})", edit=edit)
        counted = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
        if not _COUNT_LAST.fullmatch(text) and (typed := free.free_part(text)):
            self.lexicon.refuse_a_slip(text, typed.name)
            refuse_a_false_unit(text, typed, self.lexicon, edit=edit)
            if held := self.lexicon.held_as(typed.name):
                raise Refusal(f"The sheet has {held}, so {quoted(text)} is unclear. Write it in the same form.")
            part = Part.of(text, edit=edit)
            if edit and typed.kind == "levels" and part.figure and part.figure.signed:  # The minus would be lost.
                raise Refusal(f"The sheet has no {quoted(typed.name)} to take from. /sheet shows what it has.")
            free.put_new(self.sheet, typed, edit=edit)
            self._remark_on_repeat(part, None)
            return Taken(part, None)
        if everyday().is_thing(text) and not counted:
            return self._read(f"Items ({text})", edit=edit)
        if counted:
            return self._keep_counted(text, counted["name"], counted["count"], edit=edit)
        if match := _DESCRIPTION.fullmatch(text):  # `Race: Vrusk`, `Class: Fighter`.
            self.lexicon.refuse_a_slip(text, match[1])
            is_plain_word = not re.search("[0-9]", match[2])
            return (is_plain_word and self._read(match[2], edit=edit)) or self._read(f"Notes ({text})", edit=edit)
        return None

    def _keep_counted(self, text: str, name: str, count: str, *, edit: bool) -> Taken | None:
        """Keep `20 Arrows` or `Medkit x2` as an item. A weapon is not kept so, since nobody could attack with it.

        Return None for what is not kept, and refuse a likely misspelling of a figure.
        """
        if re.search(rf"{DICE}| [+-]?[0-9]+\b", name) or self.lexicon.is_warlike(name.split()[-1].removesuffix("s")):
            return None
        if not everyday().is_thing(name):
            self.lexicon.refuse_a_slip(text, name)
            if " " in name and self.lexicon.is_figure(label := name.split()[0]) and not name.endswith("s"):
                raise Refusal(f"I do not understand {quoted(text)}. Write {label} {count}, or Items ({name} x{count}).")
        if edit and fold(name).split()[0] in ("more", "less", "fewer", "extra"):
            raise Refusal(f"I do not understand {quoted(text)}. Write the name, a space and +{count} or -{count}.")
        if edit and free.find(self.sheet, name):
            return self._read(f"{name} {count}", edit=edit)
        is_plain = Typed(text).amount is not None or _MEASURE.match(name)
        item = text if is_plain else f"{name} x{count}"
        is_singular = not any(word.endswith("s") for word in name.split())
        if not is_plain and is_singular and count != "1" and not re.search(r"(?i)[0-9] ?[x×] | [x×] ?[0-9]", text):
            self._cautions.append(f"{quoted(text)} is read as {count} of them. For one, write Items ({text}).")
        if _MEASURE.match(name) and not everyday().is_thing(name.split()[-1]):  # `10 ft wingspan` is nothing to carry.
            self._cautions.append(f"{quoted(text)} is kept as an item. For a figure, put its name before the number.")
        return self._read(f"Items ({item})", edit=edit)

    def _as_count_of_an_item(self, text: str) -> str | None:
        """Respell `iron spikes 10` as `iron spikes x10` if that item is held, or else return None.

        Without the `x` it would pass for a new figure.
        """
        number = figure(text)
        if not number or number.mark or number.of is not None or number.percent or Typed(text).amount is not None:
            return None
        counted = f"{number.label} x{number.value}"
        return counted if self._changes_an_item(counted) and not free.find(self.sheet, number.label) else None

    def _changes_an_item(self, text: str) -> bool:
        """Whether a part such as `Torch -1` or `Torch x3` gives an amount of an item that is held.

        False if a skill or gear has that name too, since `Computer +1` may be the skill.
        """
        typed = Typed(text)
        if not isinstance(self.sheet, Carrier) or typed.amount is None or not items.held(self.sheet, typed.name):
            return False
        name = typed.name
        lexicon = self.lexicon
        return not (lexicon.is_listed_skill(name) or lexicon.held_as(name) or lexicon.gear(name))

    def _listed_name(self, text: str) -> str | None:
        """Respell gear under its name in the catalogue, or return None if there is no other name to try.

        `Grenade x3` is `Frag Grenade x3`, and `9mm Autopistol` is `Autopistol`.
        """
        counted = COUNTED.fullmatch(text)
        name = counted[1] if counted else text
        trimmed = _ARMOUR.sub("", _CALIBRE.sub("", name)).strip()
        aliases = self.catalogue.aliases
        listed = [*getattr(self.catalogue, "weapons", ()), *getattr(self.catalogue, "armour", ())]
        for spelling in dict.fromkeys((name, trimmed, trimmed.removesuffix("s") if counted else trimmed)):
            alias = exact(spelling, aliases)
            meant = None
            if alias:
                meant = aliases[alias]
            elif spelling != name:
                meant = exact(spelling, listed)
            if meant:
                return f"{meant} x{counted[2]}" if counted else str(meant)
        return None

    def _roll_score(self, text: str, *, edit: bool) -> str:
        """Roll a score that is typed in dice, add the throw to `rolled`, and return the part with the total.

        `HP 2d8+2` becomes `HP 11`, and in an edit `Sanity -1d6` becomes `Sanity -4`. The total is at least 1, and is
        the average if there is no `roll`. Any other part comes back as it is.
        """
        match = _IN_DICE.fullmatch(text)
        if not match or plain_label(label := match[1]) in everyday().rolled_in_play:
            return text
        sign = match[2]
        held = free.find(self.sheet, label)
        is_score = plain_label(label) in everyday().scores or self.lexicon.is_declared(label)
        is_plain_number = bool(held and self.sheet.figures.get(held[1], "").isdigit())
        is_running_total = is_plain_number or bool(held and held[0] in ("counters", "chances"))
        if (sign and not edit) or not (is_score or (sign and is_running_total)):
            return text
        dice = plain(match[3])
        total = max(1, self.roll(dice) if self.roll else int(average(dice)))
        self.rolled.append(f"{label} {dice} = {total}")
        return f"{label} {sign}{total}"

    def _remark_on_a_lower_maximum(self, number: Figure, before: Level) -> None:
        """Keep a remark if a lone number, as in `END 3`, has lowered a maximum: it may have meant what is left."""
        after = self.lexicon.level(number.label)
        if after and after.full < before.full:
            left = f"{number.label} {number.value}/{before.full}"
            self._cautions.append(f"That lowers the maximum. To set only what is left, write {left}.")

    def _remark_on_a_new_penalty(self, text: str) -> None:
        """Say that `Supplies -2` took nothing away, where the sheet has no such thing and the game knows none."""
        number = figure(text)
        lexicon = self.lexicon
        if not (number and number.is_change and number.value < 0) or re.search("(?i)shots|save| [a-z]+ ", text):
            return
        label = number.label
        is_known = lexicon.holds(label) or lexicon.is_figure(label) or lexicon.is_skill(label) or lexicon.gear(label)
        if not (is_known or lexicon.is_taken_as_it_stands(text, edit=True)):
            self._cautions.append(f"The sheet had no {label} to take from, so this is kept as a new modifier.")

    def _remark_on_repeat(self, part: Part, taker: Field | None) -> None:
        """Say so if a new sheet is given one figure twice, since the first number is then lost."""
        if part.edit or isinstance(taker, items.Items | Inventory | Shelf):
            return
        number = part.figure
        typed = free.free_part(part.text)
        if not (name := typed.name if typed else number and number.label):
            return
        label = plain_label(getattr(taker, "label", name))
        earlier = self._given.get(label)
        self._given[label] = part.text
        if earlier and fold(earlier) != fold(part.text):
            self._cautions.append(f"{quoted(earlier)} and {quoted(part.text)} are one figure, so the last holds.")
