"""Lines of a d20 sheet in running text that are read whole, since their commas divide no parts of the sheet."""

import re

from rules.files.characters.fifth.actions import read_action
from rules.files.characters.fifth.jottings import TIMES
from rules.files.characters.glossary import Glossary
from rules.files.characters.parts import Listing, ReadPart
from rules.files.characters.phrases import LONGEST_PHRASE
from rules.files.characters.words import LISTS, plain
from rules.text.names import quoted

_ATTACK = re.compile(
    r"(?P<name>[^\W\d_][^,:.]{0,50})[:.] (?P<text>.*(?:[0-9] to hit|dc ?[0-9]+ \w+ sav).*)", re.IGNORECASE
)
_OPENS_ACTION = re.compile(r"[+-]?[0-9]|dc|melee|ranged", re.IGNORECASE)
_OF_A_SHEET = re.compile(r"\b(?:HP|AC):? [0-9]|[0-9] hp\b", re.IGNORECASE)
_LIST = re.compile(r"(?:damage |condition )?(?P<label>[a-z ]{1,20}): ?(?P<words>.+?)\.?", re.IGNORECASE)
_SAVE = re.compile(r"[A-Za-z]+ [+-][0-9]{1,2}")
_DEFENCES = {"resist": "Resist", "immun": "Immune", "vulnerab": "Vulnerable"}  # By how a label begins.


def read_labelled(text: str, glossary: Glossary) -> ReadPart | None:
    """Read `Dagger: +5 to hit, range 20/60, 1d4+3`, `Saves: STR +6, CON +6` or `Resistances: cold, fire` as one part.

    An action may have a save in place of a bonus. None for any other line, and in a game whose sheets have no actions.
    """
    if not glossary.takes("action") or len(text) > LONGEST_PHRASE:
        return None
    if attack := _ATTACK.fullmatch(text):
        action = read_action(attack["name"], attack["text"])
        is_sheet = _OF_A_SHEET.search(text)  # `Orc: AC 13, HP 15, axe +5 to hit, 1d12+3`.
        is_list = attack["text"].casefold().count("to hit") > 1 or plain(attack["name"]) in LISTS
        is_one_attack = not (is_sheet or is_list) and _OPENS_ACTION.match(attack["text"])
        if TIMES.search(attack["name"]):
            action.doubt = f"I took {quoted(attack['name'])} for one attack. For more, add a line Multiattack."
        return action if action.runs and is_one_attack else None
    if not (match := _LIST.fullmatch(text)):
        return None
    label = plain(match["label"])
    words = re.split(r"[,;] ?", match["words"])
    if label in ("saves", "saving throws") and all(map(_SAVE.fullmatch, words)):
        return Listing("Saves", words, source=text)
    for beginning, heading in _DEFENCES.items():
        if label.startswith(beginning) and all(word.isalpha() and plain(word) != "none" for word in words):
            return Listing(heading, words, source=text)
    return None
