"""Actors of Foundry's dnd5e system. An export holds no totals, so armour class and bonuses are worked out here."""

import re
from typing import Any

from rules.files.characters.fifth.block import AVERAGE_SCORE, MODES_OF_MOVEMENT, SCORES, Block, modifier
from rules.files.characters.fifth.foundry_doubts import doubts_of_actor
from rules.files.characters.fifth.foundry_items import add_items
from rules.files.characters.fifth.foundry_rolls import BASE_DC, Bonuses, magical_bonus
from rules.files.characters.fifth.foundry_training import read_training
from rules.files.characters.foundry_effects import doubts_of_effects
from rules.files.characters.parts import CounterPart, FigurePart, ItemPart
from rules.files.characters.records import Record, list_at, number_at, record_at, system_of, text_at
from rules.text.names import quoted

_DEFENCES = {"dr": "Resist", "di": "Immune", "dv": "Vulnerable", "ci": "Condition immunities"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
# Armour class with no armour, by the actor's way of working it out: a base, and the scores that add to it.
_UNARMOURED = {
    "default": (10, ["DEX"]),
    "mage": (13, ["DEX"]),
    "draconic": (13, ["DEX"]),
    "unarmoredMonk": (10, ["DEX", "WIS"]),
    "unarmoredBarb": (10, ["DEX", "CON"]),
    "unarmoredBard": (10, ["DEX", "CHA"]),
}


def read_foundry_actor(actor: Record, place: str) -> Block | None:
    """Read a character or a monster of Foundry's dnd5e as a block. Returns None for any other record."""
    system = system_of(actor)
    has_scores = record_at(system, "abilities").keys() & {"str", "dex"}
    is_pathfinder = record_at(system, "abilities", "dex").keys() == {"mod"}
    if not (has_scores and record_at(system, "attributes", "hp")) or is_pathfinder:
        return None
    block = Block(text_at(actor, "name"), place)
    items = list_at(actor, "items")
    for name in SCORES:
        if (score := number_at(system, "abilities", name.lower())) is not None:
            block.scores[name] = score
    classes = _systems_of(items, "class")
    level = sum(number_at(each, "levels") or 0 for each in classes)
    bonuses = Bonuses(
        {name: modifier(block.scores.get(name, AVERAGE_SCORE)) for name in SCORES},
        proficiency=_proficiency(level or number_at(system, "details", "cr") or 0),
        casting=text_at(system, "attributes", "spellcasting").upper(),
    )
    race = next(iter(_systems_of(items, "race")), {})
    _read_hit_points(block, system, classes, bonuses)
    _read_figures(block, system, race)
    _read_defences(block, system)
    block.lines["AC"] = _armour_class(block, system, items, bonuses)
    caster_level = number_at(system, "details", "spellLevel") or number_at(system, "attributes", "spell", "level")
    block.lines["Level"] = str(level or caster_level or "")
    read_training(block, actor, bonuses)
    if _systems_of(items, "spell"):
        _read_magic(block, system, bonuses)
    add_items(block, items, bonuses)
    block.doubts += doubts_of_actor(actor)
    block.doubts += doubts_of_effects(actor)
    return block


def _systems_of(items: list[Any], kind: str) -> list[Record]:
    """List the figures of each item of one type, such as `class`."""
    return [system_of(item) for item in items if text_at(item, "type") == kind]


def _proficiency(level: int) -> int:
    """Return the proficiency bonus for a level or a challenge rating: +2 up to 4, and 1 more for each four after."""
    return 2 + max(0, level - 1) // 4


def _read_hit_points(block: Block, system: Record, classes: list[Record], bonuses: Bonuses) -> None:
    """Fill in a block's hit points, full and left, and any temporary ones.

    A character's maximum is seldom stored, and is then worked out from their classes. If that fails too, what is left
    is taken for the maximum, with a doubt.
    """
    stored = record_at(system, "attributes", "hp")
    left = number_at(stored, "value")
    full = number_at(stored, "max") or _hit_points_of_classes(stored, classes, bonuses)
    if left and not full:
        block.doubts.append(f"The export has no maximum of hit points, so I took the {left} that are left.")
    if full and left is not None and left < full:
        block.lines["HP"] = f"{left}/{full}"
    else:
        block.lines["HP"] = str(max(full, left or 0) or "")  # An effect may have raised the maximum.
    if temporary := number_at(stored, "temp"):
        block.lines["Temp"] = str(temporary)


def _hit_points_of_classes(stored: Record, classes: list[Record], bonuses: Bonuses) -> int:
    """Add up the hit points that a character gained at each level, with CON and the bonuses in `stored`.

    Returns 0 if the export records no levels' hit points, or has a bonus that cannot be worked out.
    """
    gains = [gain for each in classes for gain in _hit_dice_taken(each)]
    each_level = bonuses.total(text_at(stored, "bonuses", "level"))
    overall = bonuses.total(text_at(stored, "bonuses", "overall"))
    if not gains or each_level is None or overall is None:
        return 0
    return overall + sum(max(1, gain + bonuses.modifiers["CON"]) + each_level for gain in gains)


def _hit_dice_taken(character_class: Record) -> list[int]:
    """List what the hit die gave at each level of one class: its maximum, its average, or the number rolled."""
    die = text_at(character_class, "hd", "denomination") or text_at(character_class, "hitDice")
    sides = number_at(die.removeprefix("d")) or 0
    fixed = {"max": sides, "avg": sides // 2 + 1}
    advancements = list_at(character_class, "advancement") or record_at(character_class, "advancement").values()
    for advancement in advancements:
        if sides and text_at(advancement, "type") == "HitPoints":
            return [
                fixed.get(text_at(taken)) or number_at(taken) or 0 for taken in record_at(advancement, "value").values()
            ]
    return []


def _read_figures(block: Block, system: Record, race: Record) -> None:
    """Fill in a block's speeds, type, challenge, legendary uses, own counters and coins.

    Speeds and a type that the actor does not have come from the figures of their `race`.
    """
    block.lines["Speed"] = _speeds(record_at(system, "attributes", "movement"), record_at(race, "movement"))
    own_type = text_at(system, "details", "type", "value") or text_at(system, "details", "type")
    block.lines["Type"] = own_type or text_at(race, "type", "value")
    block.lines["CR"] = text_at(system, "details", "cr")
    block.legendary_uses = number_at(system, "resources", "legact", "max") or block.legendary_uses
    if resistances := number_at(system, "resources", "legres", "max"):
        block.parts.append(CounterPart("Legendary Resistance", resistances, resistances, "long"))
    for key in ("primary", "secondary", "tertiary"):
        _add_resource(block, record_at(system, "resources", key))
    for coin in record_at(system, "currency"):
        if amount := number_at(system, "currency", coin):
            block.parts.append(ItemPart(f"{amount} {coin}"))


def _add_resource(block: Block, resource: Record) -> None:
    """Add one of a character's own resources, such as Ki, to the block as a counter, if it has a name and a maximum."""
    name = text_at(resource, "label").replace(",", "")
    full = number_at(resource, "max")
    if not (name and full):
        return
    rest = "long" if resource.get("lr") else ""
    if resource.get("sr"):
        rest = "short"
    block.parts.append(CounterPart(name, min(number_at(resource, "value") or 0, full), full, rest))


def _speeds(own: Record, racial: Record) -> str:
    """Write speeds as `walk 30 ft, fly 60 ft`. Each is the actor's own, or where that is unset, their race's."""
    unit = "m" if (own.get("units") or racial.get("units")) == "m" else "ft"
    speeds = []
    for mode in MODES_OF_MOVEMENT:
        speed = text_at(own.get("speeds", own), mode) or text_at(racial.get("speeds", racial), mode)
        if speed not in ("", "0"):
            speeds.append(f"{mode} {speed} {unit}")
    return ", ".join(speeds)


def _read_defences(block: Block, system: Record) -> None:
    """Fill in a block's resistances, immunities and vulnerabilities, worded as a printed block has them."""
    for key, label in _DEFENCES.items():
        defence = record_at(system, "traits", key)
        kinds = [text_at(each) for each in list_at(defence, "value")]
        magic_passes = "mgc" in list_at(defence, "bypasses")
        if "physical" in kinds:  # As old versions have it.
            kinds = [*_PHYSICAL, *(each for each in kinds if each != "physical")]
            magic_passes = True
        clauses = [f"{kind} from nonmagical attacks" if magic_passes and kind in _PHYSICAL else kind for kind in kinds]
        clauses.append(text_at(defence, "custom"))
        block.lines[label] = "; ".join(filter(None, clauses))


def _armour_class(block: Block, system: Record, items: list[Any], bonuses: Bonuses) -> str:
    """Work out an actor's armour class, as text, from its flat figure or else from equipment and scores.

    It is empty if that cannot be done, and a formula of the actor's own then adds a doubt to the block.
    """
    stored = record_at(system, "attributes", "ac")
    method = text_at(stored, "calc")
    flat = number_at(stored, "flat") or number_at(stored, "value")
    worn: dict[str, Record] = {}  # By type, such as `shield` or `heavy`.
    for equipment in _systems_of(items, "equipment"):
        if equipment.get("equipped"):
            worn[text_at(equipment, "type", "value") or text_at(equipment, "armor", "type")] = equipment
    shield = _protection(worn.get("shield"))
    if flat and method in ("", "flat", "natural"):
        return str(flat + shield if method == "natural" else flat)
    suit = next((kind for kind in ("heavy", "medium", "light") if kind in worn), None)
    if suit and method == "default":
        dexterity = bonuses.modifiers["DEX"]
        if suit == "heavy":
            dexterity = 0
        elif (cap := number_at(worn[suit], "armor", "dex")) is not None:
            dexterity = min(cap, dexterity)
        return str(_protection(worn[suit]) + shield + dexterity)
    if method in _UNARMOURED:
        base, scores = _UNARMOURED[method]
        return str(base + shield + sum(bonuses.modifiers[name] for name in scores))
    if formula := text_at(stored, "formula"):
        block.doubts.append(f"I cannot work out the armour class {quoted(formula)}.")
    return ""


def _protection(armour: Record | None) -> int:
    """Add an armour's value to its magical bonus. Whatever is missing counts as 0."""
    return (number_at(armour, "armor", "value") or 0) + magical_bonus(armour or {}, "armor")


def _read_magic(block: Block, system: Record, bonuses: Bonuses) -> None:
    """Add a caster's score, spell DC, spell attack and counters of slots to the block.

    Where the export has no maximum for slots, those that are left are taken for it, with a doubt.
    """
    if bonuses.casting in SCORES:
        to_hit = bonuses.modifiers[bonuses.casting] + bonuses.proficiency
        block.parts.append(FigurePart("Casting", bonuses.casting))
        block.parts += [FigurePart("Spell DC", str(BASE_DC + to_hit)), FigurePart("Spell attack", f"{to_hit:+}")]
    is_guessed = False
    for key, slots in record_at(system, "spells").items():
        left = number_at(slots, "value") or 0
        stored_full = number_at(slots, "override") or number_at(slots, "max")
        full = stored_full or left
        if not (full and re.fullmatch("spell[1-9]|pact", key)):
            continue
        is_guessed = is_guessed or not stored_full
        if key == "pact":
            block.parts.append(CounterPart("Pact Slots", min(left, full), full, "short"))
        else:
            block.parts.append(CounterPart(f"Slots {key.removeprefix('spell')}", min(left, full), full))
    if is_guessed:
        block.doubts.append("The export has no maximum of spell slots, so I took those that are left.")
