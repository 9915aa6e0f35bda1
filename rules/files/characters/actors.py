"""Actors of Foundry's two Traveller systems, twodsix and Mongoose's."""

import re
from typing import Any

from rules.files.characters.drafts import Draft
from rules.files.characters.foundry_effects import doubts_of_effects
from rules.files.characters.glossary import Glossary
from rules.files.characters.parts import ArmourPart, FigurePart, ItemPart, LevelPart, Verbatim, WeaponPart
from rules.files.characters.records import Record, keyword_at, list_at, number_at, record_at, system_of, text_at
from rules.files.characters.words import CHARACTERISTICS, sorts_of_weapon
from rules.text.names import fold, listed, quoted

_PEOPLE = ("traveller", "character", "npc")
_BEASTS = ("animal", "robot", "creature")
_ARMOUR = ("armor", "armour")
_FINANCES = ("finance", "financeValues", "finances")  # Mongoose's key, and those of twodsix, new and old.
_LEFT_BEHIND = ("ship", "vehicle", "base")
_STATUSES = {"equipped": "", "carried": "backpack", "owned": "base"}  # Mongoose's words, as twodsix has them.
_NOT_THINGS = ("term", "associate", "trait", "spell", "psiability", "role", "cargo", "storage")
_SORTS = {sort: sort for sort in ("melee", "thrown", "pistol", "shotgun", "assault", "rifle")} | {
    "grenade": "thrown",
    "athletics": "thrown",
}
_TRAIT = re.compile(r"(ap|auto|blast) ([0-9]+)|stun")  # Those of Mongoose's that a ruleset may have.
# What Mongoose's system may add to a skill or to one of its specialities.
_SKILL_EXTRAS = {"bonus": "bonus", "augment": "augment", "augdm": "augment", "expert": "expert software"}
_AVERAGE = range(6, 9)  # The characteristics whose DM is 0.
_MOST_READY = 5  # Of one weapon. Each takes a place on the sheet, and a great heap would leave none for the others.
_LONGEST_REACH = 2  # Metres. A weapon with more range is no melee weapon.
_PISTOL_RANGE = 30  # Metres. Mongoose's pistols reach no further, and its long guns do.


def read_traveller_actor(actor: Record, place: str, glossary: Glossary) -> Draft | None:
    """Read a Foundry actor of either Traveller system as a draft, with doubts for what a sheet cannot hold.

    Returns None for an actor that is no person or beast, such as a ship, and for another system's actor.
    """
    system = system_of(actor)
    kind = keyword_at(actor, "type")
    if kind not in (*_PEOPLE, *_BEASTS) or not system.keys() & {"characteristics", "hits"}:
        return None
    draft = Draft(text_at(actor, "name"), place)
    if kind in _BEASTS and (full := number_at(system, "hits", "max")):
        draft.parts.append(_score("Hits", full, _hits_lost(record_at(system, "hits"), full)))
    else:
        _add_characteristics(draft, system)
    _add_skills(draft, record_at(system, "skills"), glossary)
    for key in _FINANCES:
        if cash := number_at(system, key, "cash"):
            draft.parts.append(ItemPart(f"Cr {cash}"))
            break
    items = list_at(actor, "items")
    for item in items:
        _add_item(draft, record_at(item), glossary)
    rating = number_at(system, "primaryArmor") or number_at(system, "armour", "protection")
    if rating and all(keyword_at(item, "type") not in _ARMOUR for item in items):
        draft.parts.append(ArmourPart("", rating))
    if lacking := _modifiers(system) + _of_items(items, system):
        draft.doubts.append(f"The sheet lacks {listed(lacking, most=8)}.")
    draft.doubts += doubts_of_effects(actor)
    return draft


def _modifiers(system: Record) -> list[str]:
    """Name the modifiers that were typed on a Mongoose actor or on its skills. A sheet has no place for them."""
    names = []
    for rolls, modifier in record_at(system, "modifiers").items():
        if custom := number_at(modifier, "custom"):
            names.append(f"{custom:+} on {rolls}")
    for key, skill in record_at(system, "skills").items():
        for name, figures in {key: skill, **record_at(skill, "specialities")}.items():
            for field, extra in _SKILL_EXTRAS.items():
                if amount := number_at(figures, field):
                    names.append(f"the {extra} {amount:+} on {name}")
            if boon := keyword_at(figures, "boon").replace("normal", ""):
                names.append(f"the {boon} on {name}")
    return names


def _of_items(items: list[Any], actor: Record) -> list[str]:
    """Name what an actor's items do in Foundry and not here. `actor` is the actor's figures.

    That is a characteristic's DM on damage, unless it is 0; a bonus to parry; and armour's second rating. Items left in
    a ship, a vehicle or a base are passed over.
    """
    names = []
    for item in items:
        kind = keyword_at(item, "type")
        system = system_of(item) | record_at(system_of(item), kind)
        if _whereabouts(kind, system) in _LEFT_BEHIND:
            continue
        name = quoted(text_at(item, "name"))
        score = text_at(system, "damageBonus").strip()
        is_formula = score and number_at(system, "damageBonus") is None
        if is_formula and number_at(actor, "characteristics", score) not in _AVERAGE:
            names.append(f"the bonus of {score} on the damage of {name}")
        if parry := number_at(system, "parryBonus"):
            names.append(f"the {parry:+} to parry of {name}")
        if rating := number_at(system, "otherProtection") or number_at(system, "secondaryArmor"):
            names.append(f"the second rating, {rating}, of {name}")
    return names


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
    """Add an actor's six Traveller characteristics to the draft, with their wounds.

    Those of other editions, which every actor has at their defaults, are left out. Damage that is only a total, and on
    no characteristic, is left out with a doubt.
    """
    is_wounded = False
    for key, score in record_at(system, "characteristics").items():
        if not (name := CHARACTERISTICS.get(fold(key))):
            continue
        if (full := number_at(score)) is None:
            draft.parts.append(Verbatim(f"{name} {text_at(score, 'value') or text_at(score) or '?'}"))
            continue
        lost = number_at(score, "damage") or number_at(system, "damage", key) or 0
        is_wounded = is_wounded or lost > 0
        draft.parts.append(_score(name, full, lost))
    # Mongoose's NPCs have one total of damage, and none on their characteristics.
    if not is_wounded and (total := number_at(system, "hits", "damage")):
        draft.doubts.append(f"The actor has lost {total} hits, which I could not place. They come in unhurt.")


def _add_skills(draft: Draft, skills: Record, glossary: Glossary) -> None:
    """Add the trained skills of a Mongoose actor to the draft.

    Mongoose keeps skills on the actor, by names such as `guncombat`, with their specialities inside. Each speciality
    with a level is added in place of its skill.
    """
    for key, skill in skills.items():
        if not record_at(skill).get("trained"):
            continue
        name = text_at(skill, "label") or key
        levels: dict[str, int] = {}
        for speciality, figures in record_at(skill, "specialities").items():
            if level := number_at(figures):
                in_words = re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", speciality)  # `smallCraft`.
                levels[text_at(figures, "label") or in_words] = level
        if not levels:
            levels[""] = number_at(skill) or 0
        for speciality, level in levels.items():
            draft.parts.append(LevelPart(glossary.skill(name) or name, level, speciality, source=name))


def _add_item(draft: Draft, item: Record, glossary: Glossary) -> None:
    """Add one of an actor's items to the draft as a skill, a weapon, armour or a plain item.

    Armour in the backpack is a plain item. An item left in a ship, a vehicle or a base is only listed as unused, and so
    is one that is no thing, such as a career term.
    """
    kind = keyword_at(item, "type")
    name = text_at(item, "name").replace(",", "")
    system = system_of(item) | record_at(system_of(item), kind)  # Mongoose has the figures one level down.
    where = _whereabouts(kind, system)
    short_name = name.partition("(")[0].strip() or name
    rating = number_at(system, "armor" if "armor" in system else "protection")
    if kind == "skills":
        _add_skill_item(draft, name, number_at(system), glossary)
    elif where in _LEFT_BEHIND or kind in _NOT_THINGS:
        draft.unused.append(name)
    elif kind == "weapon":
        _add_weapon(draft, short_name, system, glossary)
    elif kind not in _ARMOUR or where == "backpack":
        count = number_at(system, "quantity")
        draft.parts.append(ItemPart(f"{name} x{1 if count is None else count}"))
    elif rating is None:
        draft.parts.append(Verbatim(name))
    else:
        draft.parts.append(ArmourPart("" if system.get("form") == "natural" else short_name, rating, source=name))


def _whereabouts(kind: str, system: Record) -> str:
    """Say where an item is, in the words of twodsix, such as `backpack`, `ship` or `base`.

    What is worn or in hand gives `equipped` or an empty text. Mongoose's armour with no known status is at `base`.
    """
    if system.get("form") == "natural":
        return ""
    if "status" in system:
        with_no_status = "base" if kind == "armour" else ""
        return _STATUSES.get(keyword_at(system, "status"), with_no_status)
    return "backpack" if system.get("equipped") is False else keyword_at(system, "equipped")


def _add_skill_item(draft: Draft, name: str, level: int | None, glossary: Glossary) -> None:
    """Add a skill of twodsix, such as `Gun Combat: slug`, to the draft with its speciality.

    One below level 0 is untrained, and is dropped. One with no level is dropped with a doubt.
    """
    skill, *after = re.split(r": | ?\(", name.removesuffix(")"), maxsplit=1)
    speciality = after[0] if after else ""
    if level is None:
        draft.doubts.append(f"The skill {quoted(name)} has no level, so I left it out.")
    elif level >= 0:
        draft.parts.append(LevelPart(glossary.skill(skill) or skill, level, speciality, source=name))


def _add_weapon(draft: Draft, name: str, system: Record, glossary: Glossary) -> None:
    """Add a weapon to the draft from its Foundry figures. Of a quantity over five, the rest become a plain item.

    A weapon with a quantity of 0 is left out, with a doubt.
    Traits that no ruleset has are listed as unused, and a bonus to hit is left out with a doubt. An unlisted gun of no
    known sort is taken for a pistol or a rifle, with a doubt.
    """
    known = glossary.gear(name)
    traits = re.split(", ?", keyword_at(system, "traits"))
    traits_and_type = [*traits, *re.split(", ?", keyword_at(system, "damageType"))]
    quantity = number_at(system, "quantity")
    if quantity == 0:
        draft.doubts.append(f"The actor has none of {quoted(name)} left, so I left it out.")
        return
    count = quantity or 1
    weapon = WeaponPart(known or name, source=name, count=min(count, _MOST_READY))
    if count > _MOST_READY:
        draft.parts.append(ItemPart(f"Spare {name} x{count - _MOST_READY}"))
    # A formula of Foundry's own, as on the stock Unarmed, gives way to the catalogue's damage.
    if not (known and "@" in text_at(system, "damage")):
        weapon.damage = _damage(system, is_destructive="destructive" in traits_and_type)
    if not known:
        _set_sorts(weapon, system)
    weapon.figures = _weapon_figures(system, traits_and_type)
    draft.parts.append(weapon)
    for trait in traits:
        if trait and trait != "destructive" and not _TRAIT.fullmatch(trait):
            draft.unused.append(f"{name}: {trait}")
    if to_hit := number_at(system, "attackBonus") or number_at(system, "skillModifier"):
        draft.doubts.append(f"Left out of {quoted(name)}: its {to_hit:+} to hit.")


def _damage(system: Record, *, is_destructive: bool) -> str:
    """Write a weapon's damage with its bonus. A destructive one's `2D6` becomes `2DD`, which is ten times the dice."""
    damage = text_at(system, "damage")
    if is_destructive and "dd" not in damage.lower():
        damage = re.sub(r"(?i)d6?", "DD", damage, count=1)
    if damage and (bonus := number_at(system, "damageBonus")):
        damage += f"{bonus:+}"
    return damage


def _weapon_figures(system: Record, traits: list[str]) -> list[str]:
    """List a weapon's AP, magazine, auto, blast and stun as a stat line has them, from its fields and its traits."""
    rates = map(int, re.findall("[0-9]{1,3}", text_at(system, "rateOfFire")))
    has_blast = keyword_at(system, "target", "type") in ("radius", "circle", "sphere")
    numbers = {
        "AP": number_at(system, "armorPiercing"),
        "magazine": number_at(system, "magazineSize") or number_at(system, "magazine"),
        "auto": next((rate for rate in rates if rate > 1), None),
        "blast": number_at(system, "target") if has_blast else None,
    }
    figures = [f"{label} {number}" for label, number in numbers.items() if number]
    return figures + [trait.replace("ap ", "AP ") for trait in dict.fromkeys(traits) if _TRAIT.fullmatch(trait)]


def _set_sorts(weapon: WeaponPart, system: Record) -> None:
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
    is_gun = metres > _LONGEST_REACH or "gun" in skill or "ranged" in fields
    if is_gun and not weapon.sorts:
        sort = "pistol" if 0 < metres <= _PISTOL_RANGE else "rifle"
        weapon.sorts = [sort]
        weapon.doubt = f"Nothing says what sort of gun {quoted(weapon.name)} is, so I took it for a {sort}."
