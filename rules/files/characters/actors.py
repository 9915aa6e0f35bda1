"""Actors of Foundry's two Traveller systems, twodsix and Mongoose's."""

import re

from rules.files.characters.drafts import Draft
from rules.files.characters.glossary import Glossary
from rules.files.characters.parts import ArmourPart, FigurePart, ItemPart, LevelPart, Verbatim, WeaponPart
from rules.files.characters.records import Record, keyword_at, list_at, number_at, record_at, system_of, text_at
from rules.files.characters.words import CHARACTERISTICS, sorts_of_weapon
from rules.text.names import fold, quoted

_PEOPLE, _BEASTS = ("traveller", "character", "npc"), ("animal", "robot", "creature")
_LEFT_BEHIND = ("ship", "vehicle", "base")
_STATUSES = {"equipped": "", "carried": "backpack", "owned": "base"}  # Mongoose's words, as twodsix has them.
_NOT_THINGS = ("term", "associate", "trait", "spell", "psiability", "role", "cargo", "storage")
_SORTS = {sort: sort for sort in ("melee", "thrown", "pistol", "shotgun", "assault", "rifle")} | {
    "grenade": "thrown",
    "athletics": "thrown",
}
_TRAIT = re.compile(r"(ap|auto|blast) ([0-9]+)|stun")  # Those of Mongoose's that a ruleset may have.
_PISTOL_RANGE = 30  # Metres. Mongoose's pistols reach no further, and its long guns do.


def read_traveller_actor(actor: Record, place: str, glossary: Glossary) -> Draft | None:
    """Read a Foundry actor of either Traveller system as a draft.

    Returns None for a ship, or for another system's actor.
    """
    draft, system, kind = Draft(text_at(actor, "name"), place), system_of(actor), keyword_at(actor, "type")
    if kind not in (*_PEOPLE, *_BEASTS) or not system.keys() & {"characteristics", "hits"}:
        return None
    if kind in _BEASTS and (full := number_at(system, "hits", "max")):
        draft.parts.append(_score("Hits", full, _hits_lost(record_at(system, "hits"), full)))
    else:
        _add_characteristics(draft, system)
    _add_skills(draft, record_at(system, "skills"), glossary)
    if cash := number_at(system, "finance", "cash") or number_at(system, "financeValues", "cash"):
        draft.parts.append(ItemPart(f"Cr {cash}"))
    for item in list_at(actor, "items"):
        _add_item(draft, record_at(item), glossary)
    rating = number_at(system, "primaryArmor") or number_at(system, "armour", "protection")
    if rating and all(keyword_at(item, "type") not in ("armor", "armour") for item in list_at(actor, "items")):
        draft.parts.append(ArmourPart("", rating))
    return draft


def _hits_lost(hits: Record, full: int) -> int:
    """Return the hits that a beast has lost: its `damage` if it has that field, else `full` less its `value`, else 0.

    Mongoose's `value` may be stale, and twodsix has no `damage`.
    """
    if "damage" in hits:
        return number_at(hits, "damage") or 0
    left = number_at(hits, "value")
    return 0 if left is None else full - left


def _score(label: str, full: int, lost: int) -> FigurePart:
    """Build the part for a characteristic, written as `4/7` if any of it is lost."""
    value = f"{max(0, full - lost)}/{full}" if lost > 0 else str(full)
    return FigurePart(label, value, source=f"{label} {value}")


def _add_characteristics(draft: Draft, system: Record) -> None:
    """Add an actor's Traveller characteristics to the draft, with their wounds.

    Those of other editions, which every actor also has at their defaults, are left out.
    """
    for key, score in record_at(system, "characteristics").items():
        if not (name := CHARACTERISTICS.get(fold(key))):
            continue
        if (full := number_at(score)) is None:
            draft.parts.append(Verbatim(f"{name} {text_at(score, 'value') or text_at(score) or '?'}"))
        else:
            draft.parts.append(_score(name, full, number_at(score, "damage") or number_at(system, "damage", key) or 0))
    # Mongoose's NPCs have one total of damage, and none on their characteristics.
    if "damage" not in system and (lost := number_at(system, "hits", "damage")):
        draft.doubts.append(f"The actor has lost {lost} hits, which I could not place. They come in unhurt.")


def _add_skills(draft: Draft, skills: Record, glossary: Glossary) -> None:
    """Add the trained skills of a Mongoose actor to the draft.

    Mongoose keeps skills on the actor, by names such as `guncombat`, with their specialities inside.
    """
    for key, skill in skills.items():
        if not record_at(skill).get("trained"):
            continue
        name = text_at(skill, "label") or key
        levels = {
            text_at(each, "label") or speciality: level
            for speciality, each in record_at(skill, "specialities").items()
            if (level := number_at(each))
        }
        for speciality, level in (levels or {"": number_at(skill) or 0}).items():
            draft.parts.append(LevelPart(glossary.skill(name) or name, level, speciality, source=name))


def _add_item(draft: Draft, item: Record, glossary: Glossary) -> None:
    """Add one of an actor's items to the draft as a skill, a weapon, armour or a plain item, or list it as unused."""
    kind, name = keyword_at(item, "type"), text_at(item, "name").replace(",", "")
    system = system_of(item) | record_at(system_of(item), kind)  # Mongoose has the figures one level down.
    where, short_name = _whereabouts(kind, system), name.partition("(")[0].strip() or name
    rating = number_at(system, "armor" if "armor" in system else "protection")
    if kind == "skills":
        _add_skill_item(draft, name, number_at(system), glossary)
    elif where in _LEFT_BEHIND or kind in _NOT_THINGS:
        draft.unused.append(name)
    elif kind == "weapon":
        draft.parts.append(_weapon(draft, short_name, system, glossary))
    elif kind not in ("armor", "armour") or where == "backpack":
        count = number_at(system, "quantity")
        draft.parts.append(ItemPart(f"{name} x{1 if count is None else count}"))
    elif rating is None:
        draft.parts.append(Verbatim(name))
    else:
        draft.parts.append(ArmourPart("" if system.get("form") == "natural" else short_name, rating, source=name))


def _whereabouts(kind: str, system: Record) -> str:
    """Say where an item is, in the words of twodsix, such as `backpack`. It is empty for what is worn or in hand."""
    if system.get("form") == "natural":
        return ""
    if "status" in system:
        return _STATUSES.get(keyword_at(system, "status"), "base" if kind == "armour" else "")
    return "backpack" if system.get("equipped") is False else keyword_at(system, "equipped")


def _add_skill_item(draft: Draft, name: str, level: int | None, glossary: Glossary) -> None:
    """Add a skill of twodsix, such as `Gun Combat: slug`, to the draft with its speciality.

    One below level 0 is untrained, and is dropped. One with no level is dropped with a doubt.
    """
    skill, speciality = [*re.split(r": | ?\(", name.removesuffix(")"), maxsplit=1), ""][:2]
    if level is None:
        draft.doubts.append(f"The skill {quoted(name)} has no level, so I left it out.")
    elif level >= 0:
        draft.parts.append(LevelPart(glossary.skill(skill) or skill, level, speciality, source=name))


def _weapon(draft: Draft, name: str, system: Record, glossary: Glossary) -> WeaponPart:
    """Build a weapon's part from its Foundry figures. Traits that no ruleset has are listed on the draft as unused."""
    listed = glossary.gear(name)
    weapon = WeaponPart(listed or name, text_at(system, "damage"), source=name)
    if "@" in weapon.damage and listed:  # A formula of Foundry's own, as on the stock Unarmed.
        weapon.damage = ""
    traits = re.split(", ?", f"{keyword_at(system, 'traits')},{keyword_at(system, 'damageType')}")
    if "destructive" in traits and not re.search("(?i)dd", weapon.damage):
        weapon.damage = re.sub(r"(?i)d6?", "DD", weapon.damage, count=1)  # Mongoose's notation for ten times the dice.
    if weapon.damage and (bonus := number_at(system, "damageBonus")):
        weapon.damage += f"{bonus:+}"
    if not listed:
        _tell_sort(weapon, system)
    rates = map(int, re.findall("[0-9]{1,3}", text_at(system, "rateOfFire")))
    has_blast = keyword_at(system, "target", "type") in ("radius", "circle", "sphere")
    numbers = {
        "AP": number_at(system, "armorPiercing"),
        "magazine": number_at(system, "magazineSize") or number_at(system, "magazine"),
        "auto": next((rate for rate in rates if rate > 1), None),
        "blast": number_at(system, "target") if has_blast else None,
    }
    weapon.figures = [f"{label} {number}" for label, number in numbers.items() if number]
    weapon.figures += [trait.replace("ap ", "AP ") for trait in dict.fromkeys(traits) if _TRAIT.fullmatch(trait)]
    for trait in re.split(", ?", keyword_at(system, "traits")):
        if trait and trait != "destructive" and not _TRAIT.fullmatch(trait):
            draft.unused.append(f"{name}: {trait}")
    return weapon


def _tell_sort(weapon: WeaponPart, system: Record) -> None:
    """Set an unlisted weapon's `sorts`, such as melee or rifle, from its Foundry fields, its name and its skill.

    A gun of no known sort is taken for a pistol or a rifle by its range, with a doubt.
    """
    fields = " ".join(keyword_at(system, key) for key in ("rangeBand", "weaponType", "range"))
    skill = f"{keyword_at(system, 'associatedSkillName')} {keyword_at(system, 'skill')}"
    weapon.sorts = [sort for word, sort in _SORTS.items() if word in fields]
    weapon.sorts += sorts_of_weapon(weapon.name)
    weapon.sorts += [sort for word, sort in _SORTS.items() if word in f"{fold(weapon.name)} {skill}"]
    distance = re.match("[0-9]{1,5}", keyword_at(system, "range"))
    metres = int(distance[0]) if distance else 0
    is_gun = metres > 2 or "gun" in skill or "ranged" in fields
    if is_gun and not weapon.sorts:
        sort = "pistol" if 0 < metres <= _PISTOL_RANGE else "rifle"
        weapon.sorts = [sort]
        weapon.doubt = f"Nothing says what sort of gun {quoted(weapon.name)} is, so I took it for a {sort}."
