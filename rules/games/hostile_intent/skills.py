"""Skills and their specialities: which skill a typed name means, and which level counts for a job."""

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


def without_speciality(name: str) -> str:
    """Return a skill's name without its speciality: `Melee (blade)` gives `Melee`."""
    skill, _ = split_skill(name)
    return skill


def join_skill(skill: str, speciality: str) -> str:
    """Write a skill with any speciality in lower case in brackets: `Gun Combat (slug)`."""
    return f"{skill} ({fold(speciality)})" if speciality else skill


def known_skill(typed: str, catalogue: Catalogue, sheet: Sheet) -> str | None:
    """Return the name under which a sheet keeps a typed skill, such as `Gun Combat (slug)`, or None if it is unknown.

    The game's skills, their other names, and the sheet's own skills are known. A weapon's name gives the skill that it
    uses, with the weapon as the speciality.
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
    name = exact(skill, {without_speciality(each) for each in sheet.skills})
    return join_skill(name, speciality) if name else None


def speciality_words(text: str, catalogue: Catalogue) -> set[str]:
    """Reduce a speciality, or the words for a job, to a set of key words that can be compared with another.

    Case, plurals, hyphens and the words `weapon` and `vehicle` are dropped, and synonyms become one word.
    """
    words = (word.removesuffix("s") for word in re.findall(r"\w+", fold(text).replace("-", "")))
    return {catalogue.figures.speciality_words.get(word, word) for word in words} - {"weapon", "vehicle"}


def level(sheet: Sheet, skill: str, job: str | None, catalogue: Catalogue) -> int | None:
    """Return a sheet's best level in a skill for a job, or None if it is untrained in the skill.

    `job` is the words that a speciality must be among, such as `slug rifle`; with None, any speciality will do. A
    speciality that does not cover the job counts as level 0.
    """
    levels = []
    for name, rank in sheet.skills.items():
        base, speciality = split_skill(name)
        if base == skill:
            levels.append(rank if _covers(speciality, job, catalogue) else 0)
    return max(levels, default=None)


def _covers(speciality: str, job: str | None, catalogue: Catalogue) -> bool:
    """Whether every key word of a speciality is among the words for a job. True if either is empty."""
    if not speciality or not job:
        return True
    return speciality_words(speciality, catalogue) <= speciality_words(job, catalogue)


def idle(sheet: Sheet, catalogue: Catalogue) -> Iterator[str]:
    """Yield a sheet's skills that look like weapon skills but count for no weapon, so that the user can be warned.

    These are attack skills whose speciality covers no weapon carried or listed, and unknown skills that are named like
    a weapon or have `combat` in their name.
    """
    for name in sheet.skills:
        base, speciality = split_skill(name)
        if base in _ATTACK_SKILLS:
            known = [*(each.weapon for each in sheet.weapons), *catalogue.weapons.values()]
            weapons = (each for each in known if skill_of(each) == base)
            if not any(_covers(speciality, speciality_of(each), catalogue) for each in weapons):
                yield name
        elif base not in catalogue.tables.skills:
            carried = exact(base, (each.name for each in sheet.weapons))
            if carried or "combat" in fold(name) or looks_like_a_weapon(name, catalogue):
                yield name
