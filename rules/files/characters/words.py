"""What other people's sheets call things. The lists are in `data/imports/characters.toml`."""

import re
from typing import Literal

from rules.engine.catalogue import read_folder
from rules.text.names import fold

Heading = Literal["any", "skill", "armour", "weapon", "item"]
"""The kind of list that a phrase stood in. It tells what `Recon 1` or a bare `5` means."""

_WORDS = read_folder("imports")["characters"]

NAMES: list[str] = _WORDS["names"]
BACKGROUND: list[str] = _WORDS["background"]
NOTES: list[str] = _WORDS["notes"]
KEPT_FIGURES: list[str] = _WORDS["kept_figures"]
FOREIGN_SCORES: list[str] = _WORDS["foreign_scores"]
BONUS_SKILLS: list[str] = _WORDS["bonus_skills"]
CHANCE_SKILLS: list[str] = _WORDS["chance_skills"]
NOTHING: list[str] = _WORDS["nothing"]
MONEY: list[str] = _WORDS["money"]
TRIVIA: list[str] = _WORDS["trivia"]
GEAR_ADJECTIVES: list[str] = _WORDS["gear_adjectives"]
FORM_HEADINGS: list[str] = _WORDS["form_headings"]
FORM_DERIVED: list[str] = _WORDS["form_derived"]
SAME_SKILLS: list[list[str]] = _WORDS["same_skills"]
COLUMNS: dict[str, list[str]] = _WORDS["columns"]
BRACKETS: dict[str, list[str]] = _WORDS["brackets"]
FIGURES: dict[str, list[str]] = _WORDS["figures"]
SHORT_WORDS: dict[str, str] = _WORDS["short_words"]
NUMBERS: dict[str, int] = {word: number for number, word in enumerate(_WORDS["numbers"], 1)}
LISTS: dict[str, Heading] = {word: heading for heading, words in _WORDS["lists"].items() for word in words}
CHARACTERISTICS: dict[str, str] = {word: name for name, words in _WORDS["characteristics"].items() for word in words}


def plain(label: str) -> str:
    """Normalise a label for looking it up: small letters, with no stops or final colon. `S.D.C.:` gives `sdc`."""
    return fold(label).replace(".", "").rstrip(": ")


def sorts_of_weapon(name: str) -> list[str]:
    """List the sorts that the words of a weapon's name suggest, such as `melee` and `sharp` for `Claws`."""
    words = set(re.findall(r"\w+", fold(name)))
    words |= {word.removesuffix("s") for word in words}
    return [sort for sort, telling in _WORDS["weapon_sorts"].items() if words.intersection(telling)]
