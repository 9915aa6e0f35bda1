"""Monsters as JSON: from 5e-database, from Open5e in both its versions, and from Improved Initiative."""

import re
from typing import Any

from rules.files.characters.fifth.actions import ABILITIES, read_action
from rules.files.characters.fifth.block import (
    AVERAGE_SCORE,
    MODES_OF_MOVEMENT,
    SCORES,
    Block,
    Feature,
    Section,
    modifier,
)
from rules.files.characters.markup import plain_text
from rules.files.characters.parts import ActionPart
from rules.files.characters.records import Record, list_at, number_at, record_at, text_at, value_at
from rules.text.names import quoted

_SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_ACTION_TYPES: dict[str, Section] = {"BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
_DEFENCES = {
    "damage_resistances": "Resist",
    "damage_immunities": "Immune",
    "damage_vulnerabilities": "Vulnerable",
    "condition_immunities": "Condition immunities",
}
_TRACKER_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}


def read_database_monster(record: Record, place: str) -> Block | None:
    """Read a monster of 5e-database or Open5e, which share most of their keys. None if it is neither."""
    has_details = record.keys() & {"strength", "ability_scores", "actions", "challenge_rating", "hit_dice"}
    if not (record.keys() >= {"name", "hit_points", "armor_class"} and has_details):
        return None
    block = Block(text_at(record, "name"), place)
    block.lines = {
        "Type": text_at(record, "type") or text_at(record, "type", "name"),
        "HP": text_at(record, "hit_points"),
        "AC": _armour_class(record),
        "Speed": _speeds(record),
        "CR": text_at(record, "challenge_rating") or text_at(record, "challenge_rating_text"),
        "Init": text_at(record, "initiative_bonus"),
        "Saves": _saves(record),
        "Skills": _skills(record),
    }
    defences = record_at(record, "resistances_and_immunities") or record
    for key, label in _DEFENCES.items():
        block.lines[label] = text_at(defences, f"{key}_display") or _words(defences.get(key))
    scores = record_at(record, "ability_scores") or record
    block.scores = {name: score for key, name in ABILITIES.items() if (score := number_at(scores, key)) is not None}
    for key, section in _SECTIONS.items():
        for entry in list_at(record, key):
            _add_entry(block, _ACTION_TYPES.get(text_at(entry, "action_type"), section), entry)
    if uses := re.search("can take ([0-9]) legendary action", text_at(record, "legendary_desc")):
        block.legendary_uses = int(uses[1])
    return block


def _armour_class(record: Record) -> str:
    """Return a monster's armour class as text.

    Of several, the one with worn armour counts; else the first, since the others need a spell or a condition.
    """
    listed = list_at(record, "armor_class")
    worn = [each for each in listed if text_at(each, "type") == "armor"]
    return text_at((worn or listed)[0], "value") if listed else text_at(record, "armor_class")


def _speeds(record: Record) -> str:
    """Write a monster's speeds as a block prints them: `walk 30, fly 60`."""
    speeds = {mode: text_at(record, "speed", mode) for mode in MODES_OF_MOVEMENT}
    return ", ".join(f"{mode} {speed}" for mode, speed in speeds.items() if speed) or text_at(record, "speed")


def _proficiencies(record: Record, kind: str) -> Record:
    """Map the names of a monster's saves or skills to their bonuses, from 5e-database's one list of both.

    `kind` is the prefix that picks them: `Saving Throw: ` or `Skill: `.
    """
    named = {
        text_at(each, "proficiency", "name") or text_at(each, "name"): number_at(each, "value")
        for each in list_at(record, "proficiencies")
    }
    return {name.removeprefix(kind): bonus for name, bonus in named.items() if name.startswith(kind)}


def _saves(record: Record) -> str:
    """Write a monster's saving throw bonuses as text, from its proficiencies or else from Open5e's fields."""
    open5e = record_at(record, "saving_throws") or {name: record.get(f"{name}_save") for name in ABILITIES}
    return _bonuses(_proficiencies(record, "Saving Throw: ") or open5e)


def _skills(record: Record) -> str:
    """Write a monster's skill bonuses as text, from its proficiencies, Open5e's fields or its own text."""
    open5e = record_at(record, "skills") or record_at(record, "skill_bonuses")
    titled = {name.replace("_", " ").title().replace(" Of ", " of "): bonus for name, bonus in open5e.items()}
    return _bonuses(_proficiencies(record, "Skill: ") or titled) or text_at(record, "skills")


def _bonuses(named: Record) -> str:
    """Write names and their bonuses as a block prints them: `DEX +4, CON +9`."""
    return ", ".join(f"{name} {bonus:+}" for name in named if (bonus := number_at(named, name)) is not None)


def _words(value: Any) -> str:
    """Join a list of texts or of named objects with semicolons. A plain text is returned as it is."""
    if isinstance(value, list):
        return "; ".join(text_at(each) or text_at(each, "name") for each in value)
    return text_at(value)


def _add_entry(block: Block, section: Section, entry: Any) -> None:
    """Add one of a monster's traits or actions to the block's features, with its limit and cost in its title.

    An entry with an attack bonus and no description gets an attack built from its figures.
    """
    title = text_at(entry, "name") + _usage(entry)
    text = plain_text(text_at(entry, "desc"))
    if section == "legendary" and (cost := number_at(entry, "legendary_action_cost")):
        title += f" (Costs {cost} Actions)"
    if text or number_at(entry, "attack_bonus") is None:
        block.features.append(Feature(section, title, text))
    else:
        block.features.append(Feature(section, title, text, _attack_without_text(title, entry)))


def _usage(entry: Any) -> str:
    """Write an entry's limit as a block prints it after the name. The text is empty if it has none.

    The forms are ` (3/Day)`, ` (Recharge 5)` and ` (Recharges after a Short or Long Rest)`.
    """
    kind = text_at(entry, "usage", "type") or text_at(entry, "usage_limits", "type").lower().replace("_", " ")
    figure = text_at(entry, "usage", "min_value") or text_at(entry, "usage", "times")
    figure = figure or text_at(entry, "usage_limits", "param")
    if kind == "per day":
        return f" ({figure}/Day)"
    if kind == "recharge after rest":
        return " (Recharges after a Short or Long Rest)"
    return f" (Recharge {figure})" if kind.startswith("recharge") else ""


def _attack_without_text(title: str, entry: Any) -> ActionPart:
    """Build an attack from an entry that has figures and no description."""
    action = read_action(title, "")
    action.to_hit = number_at(entry, "attack_bonus")
    for damage in list_at(entry, "damage") or [entry]:
        if dice := text_at(damage, "damage_dice").replace(" ", ""):
            if bonus := number_at(damage, "damage_bonus"):
                dice += f"{bonus:+}"
            action.outcome.damage.append(f"{dice} {text_at(damage, 'damage_type', 'name').lower()}".strip())
    return action


def read_tracker_monster(record: Record, place: str) -> Block | None:
    """Read a stat block or a saved character of Improved Initiative. None if it is neither."""
    figures = record_at(record, "StatBlock") or record
    if "Value" not in record_at(figures, "HP") or "Name" not in figures:
        return None
    block = Block(text_at(record, "Name") or text_at(figures, "Name"), place)
    for name in SCORES:
        if (score := number_at(figures, "Abilities", name.title())) is not None:
            block.scores[name] = score
    hit_points = text_at(figures, "HP", "Value")
    if (left := number_at(record, "CurrentHP")) is not None and hit_points:
        hit_points = f"{max(0, left)}/{hit_points}"
    block.lines = {
        "Type": text_at(figures, "Type"),
        "HP": hit_points,
        "AC": text_at(figures, "AC", "Value"),
        "Speed": _words(figures.get("Speed")),
        "CR": text_at(figures, "Challenge"),
    }
    _read_tracker_initiative(block, figures)
    if figures.get("Player"):  # A player's level is kept where a monster's challenge is.
        block.lines["Level"] = block.lines.pop("CR")
    for label in ("Saves", "Skills"):
        bonuses = {text_at(each, "Name"): value_at(each, "Modifier") for each in list_at(figures, label)}
        block.lines[label] = _bonuses(bonuses)
    for key, label in _DEFENCES.items():
        clauses = list_at(figures, key.title().replace("_", ""))
        block.lines[label] = ", ".join(map(text_at, clauses))
    for key, section in _TRACKER_SECTIONS.items():
        for entry in list_at(figures, key):
            title = f"{text_at(entry, 'Name')} ({text_at(entry, 'Usage')})".removesuffix(" ()")
            block.features.append(Feature(section, title, plain_text(text_at(entry, "Content"))))
    return block


def _read_tracker_initiative(block: Block, figures: Record) -> None:
    """Fill in a block's initiative as Improved Initiative rolls it: its own modifier plus that of Dexterity.

    Two equal modifiers get a doubt, since many files hold Dexterity's in both. So does a special roll that we lack.
    """
    own = number_at(figures, "InitiativeModifier") or 0
    dexterity = modifier(block.scores.get("DEX", AVERAGE_SCORE))
    block.lines["Init"] = f"{own + dexterity:+}"
    if own and own == dexterity:
        block.doubts.append(
            f"I added InitiativeModifier {own:+} to DEX's {own:+}, as Improved Initiative does. It may count DEX twice."
        )
    special_roll = text_at(figures, "InitiativeSpecialRoll")
    if figures.get("InitiativeAdvantage") or special_roll == "advantage":
        block.lines["Init"] += " advantage"
    elif special_roll:
        block.doubts.append(f"I left out the initiative's {quoted(special_roll)}.")
