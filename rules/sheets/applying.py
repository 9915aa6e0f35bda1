"""Putting the parts of one stat line or change on a sheet, each by the first way of reading it that a field takes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.dice import DiceError, Plain, plain
from rules.engine.throws import average
from rules.sheets import doubts, free, items, keeping, unknown
from rules.sheets.advice import PUT_A_COMMA, Doubt, RefusalWithTips
from rules.sheets.amounts import Typed
from rules.sheets.fields import Field, Skills
from rules.sheets.gear import Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.layout import Layout
from rules.sheets.lexicon import CALIBRE, Lexicon
from rules.sheets.mistakes import refuse_an_effect
from rules.sheets.parts import Part, figure
from rules.sheets.pools import is_lone
from rules.sheets.remarks import Remarks
from rules.sheets.respelling import Context, respell
from rules.sheets.respelling.runs import divide_run, may_lack_a_comma
from rules.sheets.slips import refuse_a_change_to_nothing, refuse_a_padded_name
from rules.sheets.words import everyday, plain_label
from rules.text.faults import explain
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

RollTotal = Callable[[Plain], int]  # Gives the total of one throw.

_MOST_STEPS = 40  # Of respelling one part. A run of figures takes one for each.
# `HP 2d8+2`, `Sanity -1d6`, `STR (2d6+6)x5`.
_IN_DICE = re.compile(
    r"(?i)(?P<label>[^\W\d_][^0-9(]{0,30}?)[ :=]+(?P<sign>[+-]?)"
    r"(?P<dice>\(?[0-9]{1,3} ?d[0-9]{0,3}(?:[ ()x×*+-]+[0-9]{1,4}){0,2}\)?)"
)
# What shows that a part is no plain figure: `-Cloth`, `HP -3`, `STR +1`, `Axe (1d8)`, `Grenade x3`.
_CHANGE_OR_GEAR = re.compile(r"^-| -[0-9]|(?<![0-9])\+|[(\[](?![0-9]+\])| [x×] ?[0-9]")


class Taken(NamedTuple):
    """A part, in the form in which it was read, and the field that took it. None for a free part or a taking off."""

    part: Part
    field: Field | None


@dataclass
class Applier:
    """Applies parts to one sheet, and keeps account of what was not understood, rolled or passed over."""

    sheet: Any
    layout: Layout
    lexicon: Lexicon
    drop: Callable[[str], bool]  # Takes off what a name means, and says whether the sheet had it.
    roll: RollTotal | None = None  # Without it, a score in dice gets their average.
    keeps_unknown: bool = False  # A harmless part that nothing reads becomes a note, and is not left unread.

    unread: dict[str, Doubt] = field(default_factory=dict)  # Each part not understood, and why.
    rolled: list[str] = field(default_factory=list)  # `HP 2d8+2 = 11`.
    remarks: Remarks = field(default_factory=Remarks)
    from_runs: set[str] = field(default_factory=set)  # Parts that were split from a run before they came here.
    _latest: str = ""  # The part, as respelt, that was tried last.

    @property
    def catalogue(self) -> Any:
        return self.lexicon.catalogue

    def apply(self, text: str, *, edit: bool) -> list[Taken]:
        """Apply one typed part, which may stand for several, and return each with the field that took it.

        If it is not understood, nothing is raised: the list is empty and `unread` says why.
        """
        return self._attempt(text, lambda part: edit)

    def amend(self, text: str) -> list[Taken]:
        """As `apply`, for a stock character: a plain figure is given afresh, and any other part is a change."""
        return self._attempt(text, lambda part: not re.search("[0-9]", part) or bool(_CHANGE_OR_GEAR.search(part)))

    def _attempt(self, text: str, is_edit: Callable[[str], bool]) -> list[Taken]:
        """Apply one typed part and return what was taken. A failure is not raised, but kept in `unread`.

        `is_edit` says of each part that the text stands for whether it is a change.
        """
        try:
            return self._apply_respelt(text, is_edit)
        except RefusalWithTips as refusal:
            doubt = refusal.doubt
        except Refusal as refusal:
            doubt = Doubt(str(refusal))
        except DiceError as error:
            doubt = Doubt(f"In {quoted(text)}: {error.message}")
        except ValidationError as error:
            doubt = Doubt(f"In {quoted(text)}, {explain(error)}.")
        # Respelling may have put the rest of a run in a weapon's brackets.
        is_a_run = may_lack_a_comma(text) and may_lack_a_comma(re.sub("[(),]", "", self._latest))
        self.unread[text] = doubt.with_tip(PUT_A_COMMA) if is_a_run else doubt
        return []

    def _apply_respelt(self, text: str, is_edit: Callable[[str], bool]) -> list[Taken]:
        """Respell a typed part into the plain parts that it stands for, apply each, and return each one taken.

        `is_edit` says of each plain part whether it changes a held value or gives one afresh. Remarks are added on how
        the text was divided. A vehicle's parts are never respelt. Refuses a part that is not understood, though those
        before it have been applied by then.
        """
        if not self.layout.is_carrier:
            return [self._apply_one(text, edit=is_edit(text))]
        waiting = [text]
        taken: list[Taken] = []
        steps = 0
        while waiting:
            part = self._latest = waiting.pop(0)
            is_in_a_run = bool(taken or waiting) or text in self.from_runs
            may_respell = steps < _MOST_STEPS
            outcome = self._take_step(part, edit=is_edit(part), is_in_a_run=is_in_a_run, may_respell=may_respell)
            if isinstance(outcome, Taken):
                taken.append(outcome)
                self.remarks.add(doubts.on_type_of_damage(text, outcome.part))
                self.remarks.add(doubts.on_skill_as_attack(outcome.part))
                self.remarks.add(doubts.on_dotted_number(outcome.part))
            else:
                waiting[:0] = outcome
                steps += 1
        self.remarks.add(doubts.on_division(text, [each.part.text for each in taken]))
        return taken

    def _take_step(self, text: str, *, edit: bool, is_in_a_run: bool, may_respell: bool) -> Taken | list[str]:
        """Return the parts that the text is respelt as, to be read next; or apply it, and return it as taken.

        Text that fails is divided as a run with no commas, or else kept as a note if it may be. Otherwise its error is
        raised.
        """
        context = Context(self.lexicon, edit, self.remarks)
        try:
            if may_respell and (parts := respell(text, context)):
                return parts
            doubt = doubts.on_long_name(text, self.lexicon, is_in_a_run=is_in_a_run)
            taken = self._apply_one(self._roll_score(text, edit=edit), edit=edit)
        except (Refusal, DiceError, ValidationError) as error:
            if may_respell and (parts := divide_run(text, self.lexicon)):
                return parts
            may_keep = self.keeps_unknown and isinstance(error, unknown.NotUnderstood)
            if not (may_keep and unknown.is_harmless(text, self.lexicon)):
                raise
            free.add_notes(self.sheet, [text])
            self.remarks.kept.append(text)
            return Taken(Part.of(text), None)
        if taken.field is None or taken.field.takes_any_name:
            self.remarks.add(doubt)
        return taken

    def _apply_one(self, text: str, *, edit: bool) -> Taken:
        """Apply one part that needs no respelling, and return it with the field that took it.

        `-Name` takes something off. What no field takes is kept as a free part, an item or a note if it can be, and is
        otherwise refused with advice.
        """
        if text.startswith("-"):
            return self._take_off(text.lstrip("- "), edit=edit)
        if edit and (item_change := self._as_change_to_an_item(text)):
            text = f"Items ({item_change})"
        elif self.layout.is_carrier:
            refuse_a_padded_name(text, self.sheet, self.lexicon)
            if edit:
                refuse_a_change_to_nothing(text, self.sheet, self.lexicon)
                self.remarks.add(doubts.on_new_penalty(text, self.lexicon))
        # An everyday name for gear comes second, so it never hides anything else.
        if taken := self._read(text, edit=edit) or self._read_under_listed_name(text, edit=edit):
            return taken
        number = figure(text)
        refuse_an_effect(number.label if number else text, self.catalogue, has_traits=hasattr(self.sheet, "traits"))
        if self.layout.is_carrier and (taken := self._keep(text, edit=edit)):
            return taken
        raise unknown.not_understood(Part.of(text, edit=edit), self.layout, self.catalogue)

    def _read(self, text: str, *, edit: bool) -> Taken | None:
        """Apply a part by the first field that takes it, and keep any remarks on it. None if no field does.

        In an edit, a skill replaces a free figure of the same name.
        """
        part = Part.of(text, edit=edit)
        number = part.figure
        level_before = self.lexicon.level(number.label) if edit and number else None
        is_new_name = bool(edit and number and self.layout.is_carrier and not self.lexicon.holds(number.label))
        doubt_on_name = doubts.on_gear_name(part, self.lexicon)
        taker = next((each for each in self.layout.asked if each.read(part, self.sheet, self.catalogue)), None)
        if taker is None:
            return None
        self.remarks.add(taker.doubt_on(part, self.catalogue))
        if taker.takes_any_name:
            self.remarks.add(doubt_on_name)
        if not isinstance(taker, Inventory | Shelf | items.Items):
            self._record_figure(part, taker)
        if isinstance(taker, Skills):
            self.remarks.add(doubts.on_skill(part, self.sheet, self.lexicon, is_new=is_new_name))
        if number and level_before:
            self.remarks.add(doubts.on_pool(number, level_before, self.lexicon))
        if edit and number and isinstance(taker, Skills) and self.layout.is_carrier:
            self.sheet.figures.pop(exact(number.label, self.sheet.figures) or "", None)
        return Taken(part, taker)

    def _read_under_listed_name(self, text: str, *, edit: bool) -> Taken | None:
        """Apply gear that is typed under an everyday name, as `SMG` or `9mm Autopistol`. None if it is no such gear.

        A remark names a calibre, which is passed over, and a listed name that is unlike the typed one.
        """
        listed_name = self.lexicon.listed_name(text)
        taken = self._read(listed_name, edit=edit) if listed_name else None
        if taken and (calibre := CALIBRE.match(text)):
            self.remarks.passed_over.append(f"{calibre[0]} before{text[calibre.end() :]}")
        if taken and (edit or self.keeps_unknown):  # In a file, a known synonym is no doubt.
            self.remarks.add(doubts.on_other_name(text, taken.part))
        return taken

    def _keep(self, text: str, *, edit: bool) -> Taken | None:
        """Put on the sheet what no field of the game takes, as a free part, an item or a note. None if it is none.

        Refuse a likely mistake.
        """
        if keeping.keep_as_free_part(text, self.sheet, self.lexicon, edit=edit):
            part = Part.of(text, edit=edit)
            self._record_figure(part, None)
            return Taken(part, None)
        for plain_part in keeping.as_item_or_note(text, self.sheet, self.lexicon, self.remarks, edit=edit):
            if taken := self._read(plain_part, edit=edit):
                return taken
        return None

    def _take_off(self, name: str, *, edit: bool) -> Taken:
        """Remove what this names from the sheet, and return the part as taken. Gear may go by an everyday name.

        Refuses if the sheet has no such thing.
        """
        if any(self.drop(each) for each in (name, self.lexicon.listed_name(name)) if each):
            return Taken(Part.of(f"-{name}", edit=edit), None)
        number = figure(name)
        refuse_an_effect(number.label if number else name, self.catalogue)
        raise Refusal(f"The sheet has no {quoted(name)} to take off. /sheet shows what it has.")

    def _as_change_to_an_item(self, text: str) -> str | None:
        """Return a change such as `Torch -1` or `Torch x3` if that item is held, with `iron spikes 10` given its `x`.

        None for any other text, and if a skill or gear has that name too, since `Computer +1` may be the skill.
        """
        if not self.layout.is_carrier:
            return None
        number = figure(text)
        is_bare_count = number and is_lone(number) and not number.mark and Typed(text).amount is None
        if number and is_bare_count and not free.find(self.sheet, number.label):
            text = f"{number.label} x{number.value}"
        typed = Typed(text)
        if typed.amount is None or not items.held(self.sheet, typed.name):
            return None
        lexicon = self.lexicon
        is_ambiguous = (
            lexicon.is_listed_skill(typed.name) or lexicon.written_skill(typed.name) or lexicon.gear(typed.name)
        )
        return None if is_ambiguous else text

    def _roll_score(self, text: str, *, edit: bool) -> str:
        """Roll a score that is typed in dice, add the throw to `rolled`, and return the part with the total.

        `HP 2d8+2` becomes `HP 11`, and in an edit `Sanity -1d6` becomes `Sanity -4`. The total is at least 1, and is
        the average if there is no `roll`. Any other part, such as a skill or damage in dice, comes back as it is.
        """
        match = _IN_DICE.fullmatch(text)
        if not match or plain_label(match["label"]) in everyday().rolled_in_play:
            return text
        label = match["label"]
        sign = match["sign"]
        held = free.find(self.sheet, label)
        is_score = plain_label(label) in everyday().scores or self.lexicon.is_declared(label)
        is_plain_number = bool(held and self.sheet.figures.get(held[1], "").isdigit())
        is_running_total = is_plain_number or bool(held and held[0] in ("counters", "chances"))
        if (sign and not edit) or not (is_score or (sign and is_running_total)):
            return text
        dice = plain(match["dice"])
        total = self.roll(dice) if self.roll else int(average(dice))
        total = max(1, total)
        self.rolled.append(f"{label} {dice} = {total}")
        return f"{label} {sign}{total}"

    def _record_figure(self, part: Part, taker: Field | None) -> None:
        """Tell the remarks which figure a part of a new sheet has set, so that one given twice is pointed out."""
        if part.edit:
            return
        if typed := free.free_part(part.text):
            name = typed.name
        elif part.figure:
            name = part.figure.label
        else:
            return
        label = plain_label(getattr(taker, "label", name))
        self.remarks.record_figure(f"skill {label}" if isinstance(taker, Skills) else label, part.text)
