"""A part that nothing reads: whether it can safely be kept as a note, and otherwise what to advise."""

import re
from typing import Any

from rules.sheets.advice import PUT_A_COMMA, SEE_HELP, Doubt, RefusalWithTips, Tip
from rules.sheets.amounts import is_money
from rules.sheets.layout import Layout
from rules.sheets.lexicon import Lexicon
from rules.sheets.mistakes import slip_of
from rules.sheets.model import NOTE
from rules.sheets.parts import DICE, Part, figure
from rules.sheets.respelling.runs import may_lack_a_comma, seems_a_run
from rules.sheets.words import everyday, phrases_in, plain_label
from rules.text import limits
from rules.text.names import alike, exact, listed, quoted

_UNLABELLED = re.compile(r"[^\W\d_]{0,2}[0-9][0-9/ ]*")  # `45/45`, `S7`.
_SUM_TO_WORK_OUT = re.compile(r"[^0-9]+ [0-9]+ ?[+-] ?[0-9]+")  # `gp 52 - 10`.
_LEAST_TO_MOST = re.compile(r"(?P<label>[^0-9]+) [0-9]+-[0-9]+\b.*")  # `dmg 2-8`.
_LIKE_A_ROLL = re.compile(rf"^[+-]|^{DICE}\b|(?:%| \+[0-9]+ |\().*\b{DICE}")  # `1d6 fire`, `zap 70% 1d3`, `sai (1d6)`.
_WORD = re.compile(r"(?:#|[^\W\d_])[^\W\d_]{2,}")


class NotUnderstood(RefusalWithTips):
    """The refusal of a part that no field reads, and that has the form of no free part."""


def is_harmless(text: str, lexicon: Lexicon) -> bool:
    """Whether text that nothing reads can be kept as a note, since it seems meant for no rule.

    Text is not harmless if it is nearly a known name, names a weapon, armour or one of the game's figures, looks like
    an attack, seems to be several parts, or is too long for a note.
    """
    if len(text) > NOTE or lexicon.is_declared(_label_before_letters(text)):
        return False
    has_number = bool(re.search("[0-9]", text))
    if (has_number and not _WORD.search(text)) or _LIKE_A_ROLL.search(text) or may_lack_a_comma(text):
        return False
    label = re.split(r" ?[0-9(]", text)[0]
    if (label and lexicon.is_nearly_known(label)) or lexicon.names_arms(text):
        return False
    numbers = [word for word in text.split() if re.search("[0-9]", word)]
    if len(numbers) > 1 and any(lexicon.is_known(phrase) or is_money(phrase) for phrase in phrases_in(text)):
        return False  # `Spot Hidden 60 7 bullets` lacks a comma.
    return not has_number or not any(_is_read_by_rules(phrase, lexicon) for phrase in phrases_in(text))


def _label_before_letters(text: str) -> str:
    """Return the label of text that ends in a number written in letters, as `SOC C` and `Attacks three` do; else ""."""
    label, _, value = text.replace(":", "").rpartition(" ")
    return label if (len(value) == 1 and value.isalpha()) or value.lower() in everyday().numbers else ""


def _is_read_by_rules(label: str, lexicon: Lexicon) -> bool:
    """Whether a number beside this label would be read by the rules: a figure's, a skill's or an attack's."""
    return lexicon.is_declared(label) or lexicon.is_listed_skill(label) or _is_about_attacks(label)


def _is_about_attacks(phrase: str) -> bool:
    """Whether a phrase is a word such as `damage` or `attack`, whose number is meant for a roll in play."""
    return plain_label(phrase) in everyday().rolled_in_play


def _doubt_about(part: Part, layout: Layout, catalogue: Any) -> Doubt:
    """Build the `Doubt` which says that a part is not understood, and what to try in its place."""
    text = part.text
    cause = f"I do not understand {quoted(text)}."
    is_one_weapon = part.bracketed and everyday().is_weapon(part.name)  # `C-12 laser rifle (4d6)`.
    if seems_a_run(text) and not is_one_weapon:
        return Doubt(f"{cause} It seems to be several parts.", (PUT_A_COMMA,))
    if _is_damage_as_a_range(text):
        return Doubt(cause, (Tip("ranges of damage", "Write damage as dice, such as 2d4 for 2-8."),))
    if part.edit and _SUM_TO_WORK_OUT.fullmatch(text):
        return Doubt(f"{cause} Give the new figure, or only the signed number that changes it.")
    vocabulary = layout.vocabulary(catalogue)
    if _UNLABELLED.fullmatch(text):
        example = next((offer for offer in vocabulary if figure(offer)), "Age 30")
        return Doubt(cause, (Tip("labels", f"A figure needs its name, as in {example}."), SEE_HELP))
    examples = {number.label: offer for offer in vocabulary if (number := figure(offer))}
    if known := exact(_label_before_letters(text), examples):
        return Doubt(f"{cause} {known} takes a number in digits, as in {examples[known]}.")
    misspelt = slip_of(text, vocabulary)
    near = [misspelt] if misspelt else alike(text, vocabulary)
    if near:
        cause += f" Did you mean {listed(near, 'or')}?"
    tips = []
    seems_gear = part.bracketed or everyday().is_weapon(text) or everyday().is_worn(text)
    if seems_gear and not misspelt and (on_gear := layout.inventory.advice(catalogue)):
        tips.append(Tip("own gear", on_gear))
    if layout.is_carrier and not re.search("[0-9(]", text) and len(text) <= limits.NAME:
        tips.append(Tip("items", f"To keep it anyway, write Items ({text}) or Notes ({text})."))
    elif layout.is_carrier and not near and not part.bracketed:
        tips.append(Tip("notes", f"To keep it as text, write Notes ({text[: limits.NAME]})."))
    if " " in text and all(exact(word, vocabulary) for word in text.split()) and not part.bracketed:
        tips.insert(0, PUT_A_COMMA)
    if not near:
        tips.append(SEE_HELP)
    return Doubt(cause, tuple(tips))


def _is_damage_as_a_range(text: str) -> bool:
    """Whether text gives damage as its least and its most, as old books do: `dmg 2-8`, `bite 1-3`."""
    match = _LEAST_TO_MOST.fullmatch(text)
    label = match["label"].rstrip(":") if match else ""
    return match is not None and (label == "D" or _is_about_attacks(label) or everyday().is_melee(label))


def not_understood(part: Part, layout: Layout, catalogue: Any) -> NotUnderstood:
    """Make the refusal of a part that nothing reads, with advice."""
    return NotUnderstood(_doubt_about(part, layout, catalogue))
