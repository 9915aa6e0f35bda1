"""Mistakes that are made in every game, and must not pass for something else."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from rules.engine.catalogue import Catalogue
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

_WARLIKE = re.compile(
    r"rifl|pistol|blade|sword|knife|weapon|laser|slug|melee|unarmed|firearm|archery|polearm|shoot|marksman"
    r"|(?:gun|bow|axe)s?\b"
)


def near_miss(typed: str, names: Iterable[str], likeness: int = 80) -> str | None:
    """The name that this is probably a typo of. Where any skill may be named, a typo would pass for a new one."""
    found = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=likeness)
    return found[0] if found else None


def looks_like_a_weapon(skill: str, catalogue: Catalogue) -> bool:
    """Whether its owner would expect this skill to help an attack."""
    armour = getattr(catalogue, "armour", {})
    everyday = [name for name, meant in catalogue.aliases.items() if meant not in armour]
    return bool(_WARLIKE.search(fold(skill)) or exact(skill, {*getattr(catalogue, "weapons", ()), *everyday}))


def refuse_an_effect(label: str, catalogue: Catalogue) -> None:
    """`/status` shows effects beside the vitals, so they get typed into stat lines."""
    if name := exact(label, (name for name, word in catalogue.words.items() if word.lasting)):
        raise Refusal(f"{quoted(name)} is an effect, not part of a sheet. Use /effect add or /effect remove.")
