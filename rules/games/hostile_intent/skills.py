"""Skills and their specialities: what a name means, and which level counts."""

import re
from functools import lru_cache

from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.profile import skill_of
from rules.games.hostile_intent.sheet import Sheet
from rules.sheets.statline import Part
from rules.text.names import exact, fold

JACK_OF_ALL_TRADES = "Jack-of-All-Trades"


@lru_cache(maxsize=1024)
def split_skill(name: str) -> tuple[str, str]:
    """`Melee (blade)` is the skill Melee and the speciality blade."""
    part = Part.of(name)
    return part.name, " ".join(part.bracketed)


def join_skill(skill: str, speciality: str) -> str:
    return f"{skill} ({fold(speciality)})" if speciality else skill


def known_skill(typed: str, catalogue: Catalogue, sheet: Sheet) -> str | None:
    """The name that a sheet keeps for a skill of the game's, or for one that this sheet has."""
    skill, speciality = split_skill(typed)
    others = catalogue.figures.skill_names
    if name := exact(skill, catalogue.tables.skills):
        return join_skill(name, speciality)
    if other := exact(skill, others):
        name, implied = split_skill(others[other])
        return join_skill(name, speciality or implied)
    if weapon := exact(skill, catalogue.weapons):
        # Classic Traveller has a skill for each weapon.
        return join_skill(skill_of(catalogue.weapons[weapon]), weapon)
    name = exact(skill, {split_skill(each)[0] for each in sheet.skills})
    return join_skill(name, speciality) if name else None


def speciality_words(text: str, catalogue: Catalogue) -> set[str]:
    words = (word.removesuffix("s") for word in re.findall(r"\w+", fold(text).replace("-", "")))
    return {catalogue.figures.speciality_words.get(word, word) for word in words} - {"weapon", "vehicle"}


def level(sheet: Sheet, skill: str, covered_by: str | None, catalogue: Catalogue) -> int | None:
    """Their level for a job that the words `covered_by` describe, or for any job. None if untrained."""
    levels = []
    for name, rank in sheet.skills.items():
        base, speciality = split_skill(name)
        if base == skill:
            fits = (
                not speciality
                or covered_by is None
                or speciality_words(speciality, catalogue) <= speciality_words(covered_by, catalogue)
            )
            levels.append(rank if fits else 0)
    return max(levels, default=None)
