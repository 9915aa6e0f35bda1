"""A character as Pathbuilder exports it. Only armour class and attacks come as totals, and the rest is worked out."""

from typing import Any

from rules.files.characters.drafts import Draft
from rules.files.characters.fifth.block import AVERAGE_SCORE, modifier
from rules.files.characters.parts import ActionPart, BonusPart, FigurePart, ItemPart, Listing, Payload
from rules.files.characters.records import Record, keyword_at, list_at, number_at, record_at, text_at
from rules.files.characters.words import sorts_of_weapon
from rules.text.names import listed, quoted, tidy

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SKILLS = {
    "str": ["athletics"],
    "dex": ["acrobatics", "stealth", "thievery", "piloting"],
    "int": ["arcana", "crafting", "occultism", "society", "computers"],
    "wis": ["perception", "medicine", "nature", "religion", "survival"],
    "cha": ["deception", "diplomacy", "intimidation", "performance"],
}
_STRIKING = {"striking": 2, "greaterstriking": 3, "majorstriking": 4}  # The dice of damage, by the weapon's rune.
_NEXT_DIE = {"d4": "d6", "d6": "d8", "d8": "d10", "d10": "d12"}
_DAMAGE_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_OF_STARFINDER = ("Piloting", "Computers")  # Every export has these skills, whatever its game.
_RESILIENT = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}  # The item bonus to saves, by armour's rune.
_STRONG_ENOUGH = {"light": 12, "medium": 16}  # The STR at which no usual armour of the kind slows or hinders.
_NOT_READ = ("feats", "spellCasters", "equipment", "resistances", "pets", "familiars")


def read_pathbuilder(record: Record, place: str) -> Draft | None:
    """Read a Pathbuilder export as a draft, working out its totals. Returns None if the record is no such export.

    The draft has figures, skills, weapons, ancestry, class and money. The sections in `_NOT_READ` are listed as unused.
    """
    build = record_at(record, "build")
    level = number_at(build, "level")
    if "classhp" not in record_at(build, "attributes") or level is None:
        return None
    draft = Draft(text_at(build, "name"), place)
    _add_figures(draft, build, level)
    _add_skills(draft, build, level)
    _doubt_armour(draft, build)
    _add_weapons(draft, list_at(build, "weapons"))
    if traits := [text_at(build, key) for key in ("ancestry", "class") if text_at(build, key)]:
        draft.parts.append(Listing("Traits", traits))
    for coin in record_at(build, "money"):
        if amount := number_at(build, "money", coin):
            draft.parts.append(ItemPart(f"{amount} {coin}"))
    draft.unused += [key for key in _NOT_READ if build.get(key)]
    return draft


def _modifier(build: Record, ability: str) -> int:
    """Return the character's modifier for an ability such as `dex`. A missing score gives 0."""
    return modifier(number_at(build, "abilities", ability) or AVERAGE_SCORE)


def _add_figures(draft: Draft, build: Record, level: int) -> None:
    """Add the character's hit points, level, armour class and speed to the draft."""
    attributes = record_at(build, "attributes")
    once = sum(number_at(attributes, key) or 0 for key in ("ancestryhp", "bonushp"))
    each_level = sum(number_at(attributes, key) or 0 for key in ("classhp", "bonushpPerLevel"))
    hit_points = once + level * (each_level + _modifier(build, "con"))
    draft.parts += [FigurePart("HP", str(hit_points)), FigurePart("Level", str(level))]
    if armour_class := number_at(build, "acTotal", "acTotal"):
        draft.parts.append(FigurePart("AC", str(armour_class)))
    if speed := number_at(attributes, "speed"):
        speed += number_at(attributes, "speedBonus") or 0
        draft.parts.append(FigurePart("Speed", f"{speed} ft"))


def _add_skills(draft: Draft, build: Record, level: int) -> None:
    """Add the whole bonus of each skill, save and lore to the draft. Perception's is also the initiative.

    An untrained one has no level in it, and is left out if it comes to 0. Bonuses to anything else get a doubt.
    """
    abilities = {name: ability for ability, names in _SKILLS.items() for name in names} | _SAVES
    skills = [(name.title(), number_at(build, "proficiencies", name), ability) for name, ability in abilities.items()]
    for lore in list_at(build, "lores"):
        match lore:
            case [str(subject), int(rank)]:
                skills.append((f"{subject} Lore", rank, "int"))
    for name, proficiency, ability in skills:
        if proficiency is None or (not proficiency and name in _OF_STARFINDER):
            continue
        training = level + proficiency if proficiency else 0
        bonus = training + _modifier(build, ability) + _extras(build, name)
        if proficiency or bonus:
            draft.parts.append(BonusPart(name, bonus))
        if name == "Perception":
            draft.parts.append(FigurePart("Init", f"{bonus + _extras(build, 'Initiative'):+}"))
    applied = {"Initiative", *(name for name, _, _ in skills)}
    if others := [quoted(name) for name in record_at(build, "mods") if name not in applied and _extras(build, name)]:
        draft.doubts.append(f"I did not apply the export's bonuses to {listed(others, most=5)}.")


def _extras(build: Record, name: str) -> int:
    """Add up the bonuses that the export lists for a roll. For a save, a resilient rune replaces a lower item bonus."""
    stored = record_at(build, "mods", name)  # Such as `{"Item Bonus": 1}`.
    extras = {kind: number_at(stored, kind) or 0 for kind in stored}
    if name.lower() in _SAVES:
        runes = [_RESILIENT.get(keyword_at(armour, "res").replace(" ", ""), 0) for armour in _worn(build)]
        extras["Item Bonus"] = max([extras.get("Item Bonus", 0), *runes])
    return sum(extras.values())


def _worn(build: Record) -> list[Any]:
    """List the armour and shields that the character wears."""
    return [armour for armour in list_at(build, "armor") if record_at(armour).get("worn")]


def _doubt_armour(draft: Draft, build: Record) -> None:
    """Add a doubt for worn armour that may lower skills or speed, since an export gives neither penalty.

    Heavy armour always slows its wearer, and chain always hinders Stealth.
    """
    strength = number_at(build, "abilities", "str") or AVERAGE_SCORE
    for armour in _worn(build):
        kind = keyword_at(armour, "prof")
        is_too_heavy = kind == "heavy" or strength < _STRONG_ENOUGH.get(kind, 0)
        if is_too_heavy or "chain" in keyword_at(armour, "name"):
            draft.doubts.append(
                f"The export does not give the penalties of {quoted(text_at(armour, 'name'))}. "
                "Check Speed, Acrobatics, Athletics, Stealth and Thievery."
            )


def _add_weapons(draft: Draft, weapons: list[Any]) -> None:
    """Add an attack for each weapon to the draft, with one doubt for those whose names do not tell their sort.

    An export gives no ranges, so every attack is melee. One that sounds ranged is doubted later, as in any format.
    """
    attacks = [_attack(weapon) for weapon in weapons]
    draft.parts += attacks
    if unsure := [quoted(attack.name) for attack in attacks if not sorts_of_weapon(attack.name)]:
        draft.doubts.append(f"The export gives no ranges, so I took {listed(unsure, most=5)} for melee.")


def _attack(weapon: Any) -> ActionPart:
    """Build a weapon's attack, with its bonus to hit and its damage, counting any striking rune.

    A weapon with increased dice gets the next larger die, with a doubt. Extra damage and property runes are not read,
    and mark the attack as read only in part.
    """
    name = tidy(text_at(weapon, "name").replace(",", "").replace(" - ", " ")) or "Weapon"
    action = ActionPart(name, to_hit=number_at(weapon, "attack"))
    die = text_at(weapon, "die")
    if record_at(weapon).get("increasedDice") and die in _NEXT_DIE:
        action.doubt = f"{quoted(name)} has increased dice, so I took {_NEXT_DIE[die]} for its {die}."
        die = _NEXT_DIE[die]
    rune = keyword_at(weapon, "str").replace(" ", "")
    damage = f"{_STRIKING.get(rune, 1)}{die}"
    if bonus := number_at(weapon, "damageBonus"):
        damage += f"{bonus:+}"
    damage_type = _DAMAGE_TYPES.get(text_at(weapon, "damageType"), "")
    action.outcome = Payload([f"{damage} {damage_type}".strip()])
    action.in_part = bool(list_at(weapon, "extraDamage") or list_at(weapon, "runes"))
    return action
