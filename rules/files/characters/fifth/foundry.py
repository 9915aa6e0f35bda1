"""Actors of Foundry's dnd5e system. An export holds no totals, so armour class and bonuses are worked out here."""

import math
import re
from typing import Any

from rules.files.characters.fifth.block import SCORES, Block, Feature, Section, modifier
from rules.files.characters.fifth.foundry_actions import Bonuses, description_of, read_item_action
from rules.files.characters.parts import BonusPart, CounterPart, FigurePart, ItemPart, Listing, Spell
from rules.files.characters.records import Record, list_at, number_at, record_at, system_of, text_at, value_at
from rules.text.names import listed, quoted

_SKILLS = {
    "acr": ("Acrobatics", "DEX"),
    "ani": ("Animal Handling", "WIS"),
    "arc": ("Arcana", "INT"),
    "ath": ("Athletics", "STR"),
    "dec": ("Deception", "CHA"),
    "his": ("History", "INT"),
    "ins": ("Insight", "WIS"),
    "itm": ("Intimidation", "CHA"),
    "inv": ("Investigation", "INT"),
    "med": ("Medicine", "WIS"),
    "nat": ("Nature", "INT"),
    "prc": ("Perception", "WIS"),
    "prf": ("Performance", "CHA"),
    "per": ("Persuasion", "CHA"),
    "rel": ("Religion", "INT"),
    "slt": ("Sleight of Hand", "DEX"),
    "ste": ("Stealth", "DEX"),
    "sur": ("Survival", "WIS"),
}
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
_ACTIVATIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
}
_THINGS = ("equipment", "consumable", "tool", "loot", "container", "backpack")


def read_foundry_actor(actor: Record, place: str) -> Block | None:
    """Read a character or a monster of Foundry's dnd5e as a block. Returns None for any other record."""
    system = system_of(actor)
    is_this_system = record_at(system, "abilities").keys() & {"str", "dex"} and record_at(system, "attributes", "hp")
    if not is_this_system or record_at(system, "abilities", "dex").keys() == {"mod"}:
        return None
    block, items = Block(text_at(actor, "name"), place), list_at(actor, "items")
    for name in SCORES:
        if (score := number_at(system, "abilities", name.lower())) is not None:
            block.scores[name] = score
    level = sum(number_at(system_of(item), "levels") or 0 for item in items if text_at(item, "type") == "class")
    bonuses = Bonuses(
        {name: modifier(block.scores.get(name, 10)) for name in SCORES},
        proficiency=2 + max(0, (level or number_at(system, "details", "cr") or 0) - 1) // 4,
        casting=text_at(system, "attributes", "spellcasting").upper(),
    )
    _read_figures(block, system, bonuses)
    block.lines["AC"] = _armour_class(block, system, items, bonuses)
    block.lines["Level"] = str(level or number_at(system, "details", "spellLevel") or "")
    _read_training(block, system, bonuses)
    _read_magic(block, system, items, bonuses)
    for item in items:
        _read_item(block, item, bonuses)
    _doubt_effects(block, [actor, *items])
    return block


def _read_figures(block: Block, system: Record, bonuses: Bonuses) -> None:
    """Fill in a block's hit points, speeds, type, challenge, initiative, defences and coins from the actor."""
    attributes = record_at(system, "attributes")
    left, full = number_at(attributes, "hp", "value"), number_at(attributes, "hp", "max")
    if not full and left:
        block.doubts.append(f"The export has no maximum of hit points, so I took the {left} that are left.")
    block.lines["HP"] = f"{left}/{full}" if full and left not in (None, full) else str(full or left or "")
    movement = record_at(attributes, "movement")
    unit = "m" if movement.get("units") == "m" else "ft"
    modes = [mode for mode in ("walk", "fly", "swim", "climb", "burrow") if text_at(movement, mode) not in ("", "0")]
    block.lines["Speed"] = ", ".join(f"{mode} {movement[mode]} {unit}" for mode in modes)
    block.lines["Type"] = text_at(system, "details", "type", "value") or text_at(system, "details", "type")
    block.lines["CR"] = text_at(system, "details", "cr")
    if extra := bonuses.total(text_at(attributes, "init", "bonus")):
        block.lines["Init"] = f"{extra + bonuses.modifiers['DEX']:+}"
    for key, label in _DEFENCES.items():
        defence = record_at(system, "traits", key)
        limit = " from nonmagical attacks" if "mgc" in list_at(defence, "bypasses") else ""
        kinds = [text_at(each) for each in list_at(defence, "value")]
        if "physical" in kinds:  # As old versions have it.
            kinds, limit = [*_PHYSICAL, *(each for each in kinds if each != "physical")], " from nonmagical attacks"
        clauses = [kind + limit if kind in _PHYSICAL else kind for kind in kinds]
        block.lines[label] = "; ".join(filter(None, [*clauses, text_at(defence, "custom")]))
    block.legendary_uses = number_at(system, "resources", "legact", "max") or block.legendary_uses
    coins = record_at(system, "currency")
    block.parts += [ItemPart(f"{amount} {coin}") for coin in coins if (amount := number_at(coins, coin))]


def _armour_class(block: Block, system: Record, items: list[Any], bonuses: Bonuses) -> str:
    """Work out an actor's armour class, as text, from its flat figure or else from equipment and scores.

    It is empty if that cannot be done, and a formula of the actor's own then adds a doubt to the block.
    """
    stored = record_at(system, "attributes", "ac")
    way, flat = text_at(stored, "calc"), number_at(stored, "flat") or number_at(stored, "value")
    worn = [system_of(item) for item in items if text_at(item, "type") == "equipment"]
    by_type = {
        text_at(each, "type", "value") or text_at(each, "armor", "type"): each for each in worn if each.get("equipped")
    }
    shield = _protection(by_type.get("shield"))
    if flat and way in ("", "flat", "natural"):
        return str(flat + shield if way == "natural" else flat)
    suit = next((kind for kind in ("heavy", "medium", "light") if kind in by_type), None)
    if suit and way == "default":
        cap = number_at(by_type[suit], "armor", "dex")
        dexterity = bonuses.modifiers["DEX"] if cap is None else min(cap, bonuses.modifiers["DEX"])
        return str(_protection(by_type[suit]) + shield + (0 if suit == "heavy" else dexterity))
    if way in _UNARMOURED:
        base, scores = _UNARMOURED[way]
        return str(base + shield + sum(bonuses.modifiers[name] for name in scores))
    if formula := text_at(stored, "formula"):
        block.doubts.append(f"I cannot work out the armour class {quoted(formula)}.")
    return ""


def _protection(armour: Record | None) -> int:
    """Add an armour's value to its magical bonus. Whatever is missing counts as 0."""
    return (number_at(armour, "armor", "value") or 0) + (number_at(armour, "armor", "magicalBonus") or 0)


def _read_training(block: Block, system: Record, bonuses: Bonuses) -> None:
    """Fill in the saves and skills in which an actor is proficient, with their totals."""
    saves = [
        f"{name} {bonuses.modifiers[name] + bonuses.proficiency:+}"
        for name in SCORES
        if value_at(system, "abilities", name.lower(), "proficient")
    ]
    block.lines["Saves"] = ", ".join(saves)
    for key, (name, usual) in _SKILLS.items():
        share = value_at(system, "skills", key, "value")  # 0.5, 1 or 2 times the proficiency bonus.
        if share in (0.5, 1, 2):
            score = text_at(system, "skills", key, "ability").upper()
            extra = bonuses.total(text_at(system, "skills", key, "bonuses", "check")) or 0
            trained = math.floor(share * bonuses.proficiency)
            block.parts.append(
                BonusPart(name, bonuses.modifiers.get(score, bonuses.modifiers[usual]) + trained + extra)
            )


def _read_magic(block: Block, system: Record, items: list[Any], bonuses: Bonuses) -> None:
    """Fill in the casting score, spell DC, spell attack and slots of an actor who has any spell."""
    if not any(text_at(item, "type") == "spell" for item in items):
        return
    if bonuses.casting in SCORES:
        to_hit = bonuses.modifiers[bonuses.casting] + bonuses.proficiency
        block.parts.append(FigurePart("Casting", bonuses.casting))
        block.parts += [FigurePart("Spell DC", str(8 + to_hit)), FigurePart("Spell attack", f"{to_hit:+}")]
    for key, slots in record_at(system, "spells").items():
        left = number_at(slots, "value") or 0
        full = number_at(slots, "override") or number_at(slots, "max") or left
        if full and re.fullmatch("spell[1-9]|pact", key):
            name = "Pact Slots" if key == "pact" else f"Slots {key[-1]}"
            block.parts.append(CounterPart(name, min(left, full), full, "short" if key == "pact" else ""))


def _read_item(block: Block, item: Any, bonuses: Bonuses) -> None:
    """Add one of an actor's items to the block, as a spell, a thing carried, a trait or an action."""
    kind, name, system = text_at(item, "type"), text_at(item, "name").replace(",", ""), system_of(item)
    if kind == "spell":
        mode, uses = (
            text_at(system, "preparation", "mode") or text_at(system, "method"),
            number_at(system, "uses", "max"),
        )
        cost = f"{uses}/day" if uses else "at will"
        block.parts.append(Spell(name, cost if mode in ("innate", "atwill") else ""))
    elif kind in _THINGS:
        block.parts.append(ItemPart(f"{name} x{number_at(system, 'quantity') or 1}"))
    elif kind not in ("weapon", "feat"):
        block.parts.append(Listing("Traits", [name]))
    elif name.casefold() not in ("spellcasting", "innate spellcasting", "legendary actions"):
        activities = list(record_at(system, "activities").values()) or [system]
        section = _ACTIVATIONS.get(text_at(activities[0], "activation", "type"), "trait")
        if (kind == "weapon" and section == "trait") or name.casefold() == "multiattack":
            section = "action"
        title = name + _cost(system)
        action = None if section == "trait" else read_item_action(title, system, bonuses)
        block.features.append(Feature(section, title, description_of(system), action))


def _cost(system: Record) -> str:
    """Write an item's limit as a printed block has it after the name: ` (Recharge 5)` or ` (3/Day)`.

    Empty if it has none.
    """
    recovery = next(iter(list_at(system, "uses", "recovery")), None)
    period = text_at(recovery, "period") or text_at(system, "uses", "per")
    recharge = number_at(recovery, "formula") if period == "recharge" else number_at(system, "recharge", "value")
    if recharge:
        return f" (Recharge {recharge})"
    if uses := number_at(system, "uses", "max"):
        return f" ({uses}/Short Rest)" if period == "sr" else f" ({uses}/Day)"
    return ""


def _doubt_effects(block: Block, owners: list[Any]) -> None:
    """Add a doubt that names the lasting effects, such as a ring's, which Foundry adds to the figures and we do not."""
    names = [
        text_at(effect, "name") or text_at(effect, "label")
        for place, owner in enumerate(owners)
        for effect in list_at(owner, "effects")
        if list_at(effect, "changes")
        and not value_at(effect, "disabled")
        and (not place or value_at(effect, "transfer"))
    ]
    if names:
        block.doubts.append(f"The figures lack Foundry's effects: {listed(list(dict.fromkeys(names)), most=5)}.")
