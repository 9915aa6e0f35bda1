"""A character as Pathbuilder exports it."""

from rules.files.characters.drafts import Draft
from rules.files.characters.fifth.block import SCORES, modifier
from rules.files.characters.parts import ActionPart, BonusPart, FigurePart, Listing, Payload
from rules.files.characters.records import Record, list_at, number_at, record_at, text_at

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SKILLS = {
    "str": ["athletics"],
    "dex": ["acrobatics", "stealth", "thievery"],
    "int": ["arcana", "crafting", "occultism", "society"],
    "wis": ["perception", "medicine", "nature", "religion", "survival"],
    "cha": ["deception", "diplomacy", "intimidation", "performance"],
}
_STRIKING = {"striking": 2, "greater striking": 3, "major striking": 4}  # The dice of damage, by the weapon's rune.
_DAMAGE_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


def read_pathbuilder(record: Record, place: str) -> Draft | None:
    """Read a Pathbuilder export as a draft, working out its totals. Returns None if the record is no such export."""
    build = record_at(record, "build")
    attributes, level = record_at(build, "attributes"), number_at(build, "level")
    if "classhp" not in attributes or level is None:
        return None
    draft = Draft(text_at(build, "name"), place)
    modifiers = {name.lower(): modifier(number_at(build, "abilities", name.lower()) or 10) for name in SCORES}
    once = sum(number_at(attributes, key) or 0 for key in ("ancestryhp", "bonushp"))
    each_level = modifiers["con"] + sum(number_at(attributes, key) or 0 for key in ("classhp", "bonushpPerLevel"))
    draft.parts += [FigurePart("HP", str(once + level * each_level)), FigurePart("Level", str(level))]
    if armour_class := number_at(build, "acTotal", "acTotal"):
        draft.parts.append(FigurePart("AC", str(armour_class)))
    if speed := number_at(attributes, "speed"):
        draft.parts.append(FigurePart("Speed", f"{speed + (number_at(attributes, 'speedBonus') or 0)} ft"))
    abilities = {name: ability for ability, names in _SKILLS.items() for name in names} | _SAVES
    for name, ability in abilities.items():
        if rank := number_at(build, "proficiencies", name):
            bonus = level + rank + modifiers[ability]
            draft.parts.append(BonusPart(name.title(), bonus))
            if name == "perception":
                draft.parts.append(FigurePart("Init", f"{bonus:+}"))
    draft.parts += [_weapon(each) for each in list_at(build, "weapons")]
    if words := [text_at(build, key) for key in ("ancestry", "class") if text_at(build, key)]:
        draft.parts.append(Listing("Traits", words))
    draft.unused += [key for key in ("feats", "spellCasters", "equipment", "money") if build.get(key)]
    return draft


def _weapon(weapon: Record) -> ActionPart:
    """Build the attack for one of a Pathbuilder character's weapons."""
    bonus = number_at(weapon, "damageBonus")
    dice = f"{_STRIKING.get(text_at(weapon, 'str').lower(), 1)}{text_at(weapon, 'die')}"
    damage = f"{dice}{bonus:+}" if bonus else dice
    outcome = Payload([f"{damage} {_DAMAGE_TYPES.get(text_at(weapon, 'damageType'), '')}".strip()])
    has_more = bool(list_at(weapon, "extraDamage") or list_at(weapon, "runes"))
    return ActionPart(text_at(weapon, "name"), to_hit=number_at(weapon, "attack"), outcome=outcome, in_part=has_more)
