"""Lists with a heading and no brackets, which run on past their commas: `note: tall, shy` and `gear: hat, flute`."""

import re

from rules.sheets.amounts import Typed, is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Part, figure
from rules.sheets.remarks import Remarks
from rules.text.names import fold, quoted

_OPEN_NOTE = re.compile(r"(?i)notes?(?::| ?[-=] ) ?.+")  # `note: tall`.
_OPEN_BELONGINGS = re.compile(r"(?i)(gear|equipment|inventory|carried|items?): ?.+")  # `gear: hat`.
_BONUS_TO = re.compile(r"(?i)(?:bonuses: )?(?P<opening>[+-][0-9]+ to) [^0-9]+")  # `+2 to strike`.
_HEADING = re.compile(r"[^\W\d_][^0-9:(]{0,30}:")  # Any words before a colon.


def join_open_notes(parts: list[str], lexicon: Lexicon, remarks: Remarks) -> list[str]:
    """Carry a note with no brackets past its commas, up to the first part that the sheet knows.

    A remark is added for each note that a comma might have ended, or did.
    """
    joined: list[str] = []
    waiting = list(parts)
    while waiting:
        part = waiting.pop(0)
        if waiting and _OPEN_NOTE.fullmatch(part):
            while waiting and not _is_known(waiting[0], lexicon):
                part += f", {waiting.pop(0)}"
            end = f"before {quoted(waiting[0])}" if waiting else "with the line"
            remarks.add(f"The note ends {end}. To end it elsewhere, write Notes (...).")
        joined.append(part)
    return joined


def extend_belongings(parts: list[str], lexicon: Lexicon) -> list[str]:
    """Wrap in `Items (...)` each plain name that follows a heading such as `gear:`, past the commas.

    The list ends at another heading, or at a label with a number. Known names, weapons, armour and likely misspellings
    stay as they are.
    """
    extended = []
    is_open = False
    for part in parts:
        if _HEADING.match(part) or figure(part):
            is_open = bool(_OPEN_BELONGINGS.fullmatch(part))
        elif is_open and _is_plain_name(part, lexicon):
            part = f"Items ({part})"
        extended.append(part)
    return extended


def extend_bonuses(parts: list[str], lexicon: Lexicon) -> list[str]:
    """Repeat the `+2 to` of `+2 to strike, parry and dodge` before each further figure that it names."""
    extended = []
    opening = None
    for part in parts:
        labels = re.split(r"(?:^| )(?:and|&) ", part)
        if opening and all(lexicon.is_declared(label) for label in labels if label):
            extended += [f"{opening} {label}" for label in labels if label]
            continue
        bonus = _BONUS_TO.fullmatch(part)
        opening = bonus["opening"] if bonus else None
        extended.append(part)
    return extended


def _is_plain_name(text: str, lexicon: Lexicon) -> bool:
    """Whether text is only words, none of which names arms, and is not known or nearly so."""
    if re.search("[0-9(]|^-", text) or _is_known(text, lexicon):
        return False
    return not (lexicon.names_arms(text) or lexicon.is_nearly_known(text))


def _is_known(text: str, lexicon: Lexicon) -> bool:
    """Whether a part has a heading or dice, or is wholly something that the game knows or the sheet holds.

    That is a figure, a skill, a state, a sum of money, gear or an item.
    """
    if _HEADING.match(text) or re.search(rf"\b{DICE}", text) or lexicon.is_taken_as_it_stands(text):
        return True
    number = figure(text)
    name = number.label if number else Typed(Part.of(text).name).name
    return fold(name) in ("items", "notes") or lexicon.is_known(name) or is_money(name)
