"""Places where typed words could be grouped in two ways. The reader chooses one, and the reply says which."""

import re

from rules.sheets.amounts import Typed, is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Part, figure
from rules.text.names import fold, quoted

_BETWEEN_WORDS = re.compile(r"([^\W\d_]+) [0-9]+ (?=([^\W\d_]+))")
_OPEN_NOTE = re.compile(r"(?i)notes?(?::| ?[-=] ) ?(?P<words>.+)")
_HEADING = re.compile(r"[^\W\d_][^0-9:(]{0,30}:")


def remark_on_division(typed: str, parts: list[str]) -> list[str]:
    """Say how text with no commas was divided, if a number in it could have gone with the word on its other side.

    That is so where the other word is left with no number: the 20 of `Gun Combat 20 arrows`, or the 2 of
    `Medic 2 daggers`. In `STR 9 DEX 7`, every word has one.
    """
    with_no_number = {word for part in parts if not re.search("[0-9]", part) for word in _words(part)}
    beside_a_number = {fold(word) for pair in _BETWEEN_WORDS.findall(typed) for word in pair}
    if len(parts) < 2 or with_no_number.isdisjoint(beside_a_number):
        return []
    return [f"Read as separate parts: {', '.join(parts)}. Commas divide them otherwise."]


def remark_on_gear_name(part: Part, lexicon: Lexicon) -> list[str]:
    """Point out a number that stays in the name of a new weapon of one's own, as in `inspiration 3 (d6)`."""
    number = re.search(r" ([0-9]+(?:/\w+)?)(?: |$)", part.name)
    if not (number and re.search(DICE, part.inside)) or lexicon.gear(part.name):
        return []
    return [f"{quoted(part.name)} is read as the name of an attack, with the {number[1]} in it."]


def join_open_notes(parts: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """Carry a note with no brackets past its commas, up to the first part that the sheet knows.

    Returns the parts, and a remark on each note that a comma might have ended, or did.
    """
    joined: list[str] = []
    remarks = []
    waiting = list(parts)
    while waiting:
        part = waiting.pop(0)
        if waiting and _OPEN_NOTE.fullmatch(part):
            while waiting and not _is_known(waiting[0], lexicon):
                part += f", {waiting.pop(0)}"
            end = f"before {quoted(waiting[0])}" if waiting else "with the line"
            remarks.append(f"The note ends {end}. To end it elsewhere, write Notes (...).")
        joined.append(part)
    return joined, remarks


def _is_known(text: str, lexicon: Lexicon) -> bool:
    """Whether a part has a heading or dice, or is wholly a known figure, skill, sum or piece of gear."""
    if _HEADING.match(text) or re.search(rf"\b{DICE}", text) or lexicon.is_taken_as_it_stands(text):
        return True
    number = figure(text)
    name = number.label if number else Typed(Part.of(text).name).name
    tests = (lexicon.is_figure, lexicon.is_skill, lexicon.holds, lexicon.gear, is_money)
    return fold(name) in ("items", "notes") or any(test(name) for test in tests)


def _words(text: str) -> list[str]:
    """List the words of a text in small letters, without digits or signs."""
    return re.findall(r"[^\W\d_]+", fold(text))
