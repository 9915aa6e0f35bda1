"""Skills and their specialities: what a name means, and which level counts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.sheets import Part, looks_like_a_weapon
from rules.text import exact, fold
from .catalogue import Catalogue
from .sheet import Sheet
from .weapons import skill_of, speciality_of

JACK_OF_ALL_TRADES = "Jack-of-All-Trades"
_ATTACK_SKILLS = ("Gun Combat", "Heavy Weapons", "Melee")


@lru_cache(maxsize=1024)
def split_skill(name: str) -> tuple[str, str]:
    """Divide a skill's name from its speciality: `Melee (blade)` gives Melee and blade."""
    part = Part.of(name)
    return part.name, " ".join(part.bracketed)


def join_skill(skill: str, speciality: str) -> str:
    """Write a skill with any speciality in lower case in brackets: `Gun Combat (slug)`."""
    return f"{skill} ({fold(speciality)})" if speciality else skill


def known_skill(typed: str, catalogue: Catalogue, sheet: Sheet) -> str | None:
    """The name that a sheet keeps for a skill of the game's, or for one that this sheet has.

    A weapon's name gives its skill. None if the skill is unknown.
    """
    skill, speciality = split_skill(typed)
    others = catalogue.figures.skill_names
    if name := exact(skill, catalogue.tables.skills):
        return join_skill(name, speciality)
    if other := exact(skill, others):
        name, implied = split_skill(others[other])
        return join_skill(name, speciality or implied)
    if weapon := exact(skill, catalogue.weapons) or catalogue.weapon_known_as(skill):
        # Classic Traveller has a skill for each weapon.
        return join_skill(skill_of(catalogue.weapons[weapon]), weapon)
    name = exact(skill, {split_skill(each)[0] for each in sheet.skills})
    return join_skill(name, speciality) if name else None


def speciality_words(text: str, catalogue: Catalogue) -> set[str]:
    """Reduce a speciality or a job to a set of key words, so that two can be compared."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", fold(text).replace("-", "")))
    return {catalogue.figures.speciality_words.get(word, word) for word in words} - {"weapon", "vehicle"}


def level(sheet: Sheet, skill: str, covered_by: str | None, catalogue: Catalogue) -> int | None:
    """A sheet's level in a skill, for a job that the words `covered_by` describe or for any job. None if untrained.

    A speciality that does not cover the job counts as level 0.
    """
    known = ((split_skill(name), rank) for name, rank in sheet.skills.items())
    levels = (rank * _fits(speciality, covered_by, catalogue) for (base, speciality), rank in known if base == skill)
    return max(levels, default=None)


def _fits(speciality: str, job: str | None, catalogue: Catalogue) -> bool:
    """Whether a speciality covers a job. With either one missing, it does."""
    return not (speciality and job) or speciality_words(speciality, catalogue) <= speciality_words(job, catalogue)


def idle(sheet: Sheet, catalogue: Catalogue) -> Iterator[str]:
    """A sheet's skills that look like a weapon's, and that no weapon uses."""
    for name in sheet.skills:
        base, speciality = split_skill(name)
        if base in _ATTACK_SKILLS:
            known = [*(each.weapon for each in sheet.weapons), *catalogue.weapons.values()]
            weapons = (each for each in known if skill_of(each) == base)
            if not any(_fits(speciality, speciality_of(each), catalogue) for each in weapons):
                yield name
        elif base not in catalogue.tables.skills:
            carried = exact(base, (each.name for each in sheet.weapons))
            if carried or "combat" in fold(name) or looks_like_a_weapon(name, catalogue):
                yield name
