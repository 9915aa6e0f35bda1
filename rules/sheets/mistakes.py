"""Mistakes that are made in every game, and must not pass for something else."""

import re
from collections.abc import Collection, Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.engine.catalogue import Catalogue
from rules.sheets.words import plain_label
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

_SHORT = 4  # A name of fewer letters than this may have no slip but a swap.
_LONG = 9  # A name of this many letters may have two slips.
_MOST_SLIPS = 2
_WARLIKE = re.compile(
    r"rifl|pistol|blade|sword|knife|weapon|laser|slug|melee|unarmed|firearm|archery|polearm|shoot|marksman"
    r"|(?:gun|bow|axe)s?\b"
)


def near_miss(typed: str, names: Iterable[str], likeness: int = 80) -> str | None:
    """Return the one of `names` that is most like the typed text, or None if none is at least `likeness` out of 100.

    Where any skill may be named, a typo would otherwise pass for a new one.
    """
    found = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=likeness)
    return found[0] if found else None


def slip_of(typed: str, names: Collection[str]) -> str | None:
    """Return the name that the typed one is, or is one slip of the fingers away from; None if there is none.

    A long name may be two slips away. In a short name only two swapped letters count, since `MDC` is as near to `SDC`
    as any slip would be.
    """
    mine = plain_label(typed)
    nearest_first = process.extract(
        typed, list(names), scorer=OSA.distance, processor=plain_label, score_cutoff=_MOST_SLIPS, limit=None
    )
    for name, slips, _ in nearest_first:
        if slips <= _slips_allowed(mine, plain_label(name)):
            return name
    return None


def _slips_allowed(typed: str, name: str) -> int:
    """Return how many letters, 0 to 2, may be wrong for `typed` to count as a misspelling of `name`.

    Short names are allowed fewer.
    """
    shorter = min(len(typed), len(name))
    words = list(zip(typed.split(), name.split(), strict=False))
    has_another_word = any(OSA.distance(mine, theirs) > 1 and len(theirs) < _LONG for mine, theirs in words)
    if has_another_word and len(words) > 1:
        return 1  # `Battle Rage` is no `Battle Axe`.
    if shorter < _SHORT:
        has_same_letters = sorted(typed) == sorted(name)
        return 1 if has_same_letters and shorter > 2 else 0
    return 1 if shorter < _LONG else _MOST_SLIPS


def looks_like_a_weapon(skill: str, catalogue: Catalogue) -> bool:
    """Whether a skill's name sounds like a weapon's: it has a word such as rifle or melee, or is a listed weapon."""
    armour = getattr(catalogue, "armour", {})
    weapons = getattr(catalogue, "weapons", ())
    aliases = [name for name, meant in catalogue.aliases.items() if meant not in armour]
    return bool(_WARLIKE.search(fold(skill)) or exact(skill, {*weapons, *aliases}))


def refuse_an_effect(label: str, catalogue: Catalogue, *, has_traits: bool = False) -> None:
    """Refuse a label that is the name of an effect, with advice to use `/effect`, or `Traits` if the game has them.

    `/status` shows effects beside the vitals, so they get typed into stat lines.
    """
    lasting = [name for name, word in catalogue.words.items() if word.lasting]
    if name := exact(label, dict.fromkeys([*lasting, *catalogue.conditions])):
        advice = "Use /effect add or /effect remove."
        if has_traits:
            advice += f" If it always holds, write Traits ({name})."
        raise Refusal(f"{quoted(name)} is an effect, not part of a sheet. {advice}")
