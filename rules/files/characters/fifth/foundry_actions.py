"""The action of a Foundry dnd5e weapon or feature, from both its figures and its description."""

import re

from rules.files.characters.fifth.actions import USUAL_REACH, read_action
from rules.files.characters.fifth.foundry_rolls import (
    Bonuses,
    attack_ability,
    bonus_to_hit,
    damage_of,
    is_ranged,
    properties_of,
    save_basis,
    save_difficulty,
)
from rules.files.characters.parts import ActionPart, Payload, Save
from rules.files.characters.records import Record, list_at, number_at, record_at, text_at

_OLD_KINDS = {"mwak": "attack", "rwak": "attack", "msak": "attack", "rsak": "attack", "save": "save"}
_SHAPES = {"cone": "cone", "line": "line", "cube": "cube", "sphere": "radius", "radius": "radius", "cylinder": "radius"}
_USUAL_REACHES = {"ft": USUAL_REACH, "m": 1.5}
_LENGTH = re.compile(r"[0-9]{1,5}(?:\.[0-9]{1,2})?")


def read_item_action(title: str, description: str, system: Record, bonuses: Bonuses) -> ActionPart:
    """Build the action of a Foundry item from its description, and from its figures in `system`.

    An attack's figures outrank the description, which adds the conditions. A saving throw is read from the description,
    and from the figures only if that is not understood. An item with neither is read from its description alone.

    An attack whose saving throw could not be read is marked `in_part`. If the bot can run the action, its `doubt` is
    cleared.
    """
    action = read_action(title, description)
    activities = _first_activities(system)
    if attack := activities.get("attack"):
        _read_attack(action, system, attack, bonuses)
    elif (saving := activities.get("save")) and not action.runs:
        _read_saving_throw(action, system, saving, bonuses)
    if "save" in activities and action.to_hit is not None and not action.rider:
        action.in_part = True
    if action.runs:
        action.doubt = ""  # The figures have told what the description did not.
    return action


def _first_activities(system: Record) -> dict[str, Record]:
    """Map each type of activity that an item has, such as `attack` or `save`, to its first activity of that type.

    An item from before version 4 has no activities, so its own figures stand as its only one.
    """
    activities: dict[str, Record] = {}
    for activity in record_at(system, "activities").values():
        activities.setdefault(text_at(activity, "type"), record_at(activity))
    return activities or {_OLD_KINDS.get(text_at(system, "actionType"), ""): system}


def _read_attack(action: ActionPart, system: Record, attack: Record, bonuses: Bonuses) -> None:
    """Set an action's bonus to hit, damage, range and magic from Foundry's figures.

    If a formula cannot be worked out, the action is only marked as read in part.
    """
    to_hit = bonus_to_hit(system, attack, bonuses)
    damage = damage_of(system, attack, bonuses, attack_ability(system, attack, bonuses))
    if to_hit is None or damage is None:
        action.in_part = True
        return
    action.to_hit = to_hit
    # An old item lists a rider's damage with the hit's, though its text says that a save avoids it.
    action.outcome.damage = [each for each in damage if each not in action.rider.damage]
    action.where = _reach_and_range(system, attack) or action.where
    is_magical = number_at(system, "magicalBonus") or "mgc" in properties_of(system)
    if is_magical and "magical" not in action.costs:
        action.costs.append("magical")


def _reach_and_range(system: Record, attack: Record) -> list[str]:
    """List an attack's reach and range, such as `reach 5 ft` and `range 20/60 ft`. Plain melee needs neither."""
    distances = record_at(system, "range")
    unit = _unit(distances)
    near = _length(distances, "value")
    far = _length(distances, "long")
    is_shot = is_ranged(system, attack)
    if near and (is_shot or far or "thr" in properties_of(system)):
        distance = f"range {near:g}/{far:g} {unit}" if far > near else f"range {near:g} {unit}"
        return [distance] if is_shot else [f"reach {USUAL_REACH} ft", distance]
    reach = _length(distances, "reach") or near
    return [f"reach {reach:g} {unit}"] if reach > _USUAL_REACHES[unit] else []


def _unit(distances: Record) -> str:
    """Return `m` if a range or an area is measured in metres, and otherwise `ft`."""
    return "m" if text_at(distances, "units") == "m" else "ft"


def _length(distances: Record, key: str) -> float:
    """Return one length of a range or an area, such as 30 or 4.5. It is 0 if it is missing or is no plain number."""
    text = text_at(distances, key).strip()
    return float(text) if _LENGTH.fullmatch(text) else 0


def _read_saving_throw(action: ActionPart, system: Record, saving: Record, bonuses: Bonuses) -> None:
    """Fill in an action's save, damage, area and range from Foundry's figures, and mark it as read only in part.

    The action is left alone unless the figures give a save, a DC and damage.
    """
    abilities = list_at(saving, "save", "ability")
    name = text_at(abilities[0]) if abilities else text_at(saving, "save", "ability")
    difficulty = save_difficulty(saving, bonuses)
    damage = damage_of(system, saving, bonuses, save_basis(saving, bonuses))
    if not (name and difficulty and damage):
        return
    action.save = Save(name.upper(), difficulty)
    action.outcome = Payload(damage, half=text_at(saving, "damage", "onSave") == "half")
    area = record_at(saving, "target", "template") or record_at(saving, "target")
    shape = _SHAPES.get(text_at(area, "type"))
    size = _length(area, "size") or _length(area, "value")
    if shape and size:
        action.where.append(f"{shape} {size:g} {_unit(area)}")
    distances = record_at(saving, "range")
    if (distance := _length(distances, "value")) and shape not in ("cone", "line"):
        action.where.append(f"range {distance:g} {_unit(distances)}")
    action.in_part = True  # Its text was not understood, and may say more.
