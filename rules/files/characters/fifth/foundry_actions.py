"""The weapons and features of a Foundry dnd5e actor. Version 4 moved their rolls from the item to its activities."""

import re
from dataclasses import dataclass
from typing import Any

from rules.files.characters.fifth.actions import read_action
from rules.files.characters.markup import plain_text
from rules.files.characters.parts import ActionPart, Payload, Save
from rules.files.characters.records import Record, list_at, number_at, record_at, text_at, value_at

_TERM = re.compile(r"([+-]?)(?:([0-9]{1,3}d[0-9]{1,3})|([0-9]{1,3})|@(mod|prof)|@abilities\.([a-z]{3})\.mod)")
_OLD_KINDS = {"mwak": "attack", "rwak": "attack", "msak": "attack", "rsak": "attack", "save": "save"}
_SHAPES = {"cone": "cone", "line": "line", "cube": "cube", "sphere": "radius", "radius": "radius", "cylinder": "radius"}
# Foundry's inline rolls and links, such as `[[/r 1d6 + 2]]` and `&Reference[prone]`, with what to keep of each.
_ENRICHERS = re.compile(
    r"(?:\[\[[^\[\]]*\]\]|[@&][\w;]+\[[^\[\]]*\])\{([^{}]*)\}|\[\[/r ([^\[\]]*)\]\]|&[\w;]+\[(\w+)[^\[\]]*\]"
)


@dataclass(slots=True)
class Bonuses:
    """What an actor adds to their rolls."""

    modifiers: dict[str, int]
    proficiency: int
    casting: str

    def dice(self, formula: str, ability: str = "") -> str | None:
        """Work out a formula such as `1d6 + @mod`, giving `1d6+2`. None if it has a term that we do not know."""
        formula = re.sub(r"\[\w+\]|\s", "", formula)
        terms = list(_TERM.finditer(formula))
        if "".join(term[0] for term in terms) != formula:
            return None
        dice, flat = "", 0
        for sign, rolled, number, variable, score in (term.groups() for term in terms):
            if rolled:
                dice += f"{sign or '+'}{rolled}"
                continue
            value = self.proficiency if variable == "prof" else self.modifiers.get((score or ability).upper(), 0)
            flat += int(f"{sign}1") * (int(number) if number else value)
        return (f"{dice}{flat:+}" if flat or not dice else dice).removeprefix("+")

    def total(self, formula: str, ability: str = "") -> int | None:
        """Work out a formula such as `@prof + 1` as a number.

        Returns None if it has dice, or a term that we do not know.
        """
        worked = self.dice(formula, ability)
        return None if worked is None or "d" in worked else int(worked)


def description_of(system: Record) -> str:
    """An item's description as plain text."""
    text = text_at(system, "description", "value")
    return plain_text(_ENRICHERS.sub(lambda found: found[1] or found[2] or found[3] or "", text))


def read_item_action(title: str, system: Record, bonuses: Bonuses) -> ActionPart:
    """Return the item's action. The figures that Foundry rolls come first, and its text adds the conditions."""
    action = read_action(title, description_of(system))
    activities = {text_at(each, "type"): each for each in reversed(record_at(system, "activities").values())}
    activities = activities or {_OLD_KINDS.get(text_at(system, "actionType"), ""): system}
    if attack := activities.get("attack"):
        _read_attack(action, system, attack, bonuses)
    elif (saving := activities.get("save")) and not action.runs:
        _read_saving_throw(action, system, saving, bonuses)
    if "save" in activities and action.to_hit is not None and not action.rider:
        action.in_part = True
    return action


def _read_attack(action: ActionPart, system: Record, attack: Record, bonuses: Bonuses) -> None:
    """Fill in an action's bonus to hit, damage and range from Foundry's figures, or mark it as read only in part."""
    properties = _properties(system)
    way = (
        text_at(attack, "attack", "type", "value") or text_at(system, "actionType") or text_at(system, "type", "value")
    )
    is_ranged = way in ("ranged", "rwak", "rsak", "simpleR", "martialR")
    ability = _ability(attack, bonuses, is_ranged=is_ranged, finesse="fin" in properties)
    magic = number_at(system, "magicalBonus") or 0
    extra = bonuses.total(text_at(attack, "attack", "bonus") or text_at(system, "attackBonus"), ability)
    damage = _damage(system, attack, bonuses, ability)
    if extra is None or damage is None:
        action.in_part = True
        return
    training = 0 if system.get("proficient") in (0, False) else bonuses.proficiency
    is_flat = value_at(attack, "attack", "flat")
    action.to_hit = extra if is_flat else extra + magic + training + bonuses.modifiers.get(ability, 0)
    # An old item lists a rider's damage with the hit's, though its text says that a save avoids it.
    action.outcome.damage = [each for each in damage if each not in action.rider.damage]
    action.where = _reach(system, is_ranged=is_ranged or "thr" in properties, is_melee=not is_ranged) or action.where
    if (magic or "mgc" in properties) and "magical" not in action.costs:
        action.costs.append("magical")


def _properties(system: Record) -> list[Any]:
    """List an item's properties, whether the export holds them as a list or as a table of flags."""
    return list_at(system, "properties") or [key for key, held in record_at(system, "properties").items() if held]


def _ability(attack: Record, bonuses: Bonuses, *, is_ranged: bool, finesse: bool) -> str:
    """Name the score behind an attack: the one chosen, the caster's for a spell, DEX if ranged, and otherwise STR.

    A finesse weapon with none chosen takes the better of STR and DEX.
    """
    chosen = (text_at(attack, "attack", "ability") or text_at(attack, "ability")).upper()
    is_spell = text_at(attack, "attack", "type", "classification") == "spell" or "sak" in text_at(attack, "actionType")
    if chosen == "SPELLCASTING" or (is_spell and not chosen):
        return bonuses.casting
    if chosen:
        return chosen
    if finesse:
        return max(("STR", "DEX"), key=bonuses.modifiers.__getitem__)
    return "DEX" if is_ranged else "STR"


def _damage(system: Record, activity: Record, bonuses: Bonuses, ability: str) -> list[str] | None:
    """List an activity's damage as dice with types, such as `1d8+3 slashing`. None if a formula cannot be worked out.

    An attack's list begins with the weapon's base damage and the score's modifier. A magical bonus adds to the first.
    """
    formulas = [_formula(part) for part in list_at(activity, "damage", "parts")]
    base, kind = _formula(value_at(system, "damage", "base"))
    if base and text_at(activity, "type") == "attack" and value_at(activity, "damage", "includeBase") is not False:
        formulas.insert(0, (base if "@mod" in base or "d" not in base.replace("@mod", "") else f"{base}+@mod", kind))
    if formulas and (magic := number_at(system, "magicalBonus")):
        formulas[0] = (f"{formulas[0][0]}+{magic}", formulas[0][1])
    worked = [(bonuses.dice(formula, ability), kind) for formula, kind in formulas if formula]
    if any(dice is None for dice, _ in worked):
        return None
    return [f"{dice} {kind}".strip() for dice, kind in worked]


def _formula(part: Any) -> tuple[str, str]:
    """Return the formula and the type of one part of an item's damage, which is a list, or since version 4
    an object.
    """
    if isinstance(part, list):
        formula, kind, *_ = [*map(text_at, part), "", ""]
        return formula, kind
    kind = text_at(next(iter(list_at(part, "types")), ""))
    if value_at(part, "custom", "enabled"):
        return text_at(part, "custom", "formula"), kind
    sides = number_at(part, "denomination")
    dice = f"{number_at(part, 'number') or 1}d{sides}" if sides else ""
    return "+".join(filter(None, [dice, text_at(part, "bonus")])).replace("+-", "-").replace("++", "+"), kind


def _reach(system: Record, *, is_ranged: bool, is_melee: bool) -> list[str]:
    """Write the items for a weapon's reach and range, such as `range 20/60 ft`. Plain melee needs none."""
    unit = "m" if text_at(system, "range", "units") == "m" else "ft"
    near, far = number_at(system, "range", "value"), number_at(system, "range", "long")
    if near and (is_ranged or far):
        distance = f"range {near}/{far} {unit}" if far and far > near else f"range {near} {unit}"
        return ["reach 5 ft", distance] if is_melee else [distance]
    reach = number_at(system, "range", "reach") or near
    return [f"reach {reach} {unit}"] if reach and reach > 5 else []


def _read_saving_throw(action: ActionPart, system: Record, saving: Record, bonuses: Bonuses) -> None:
    """Fill in an action's save, damage, area and range from Foundry's figures, and mark it as read only in part.

    The action is left alone unless the figures give a save, a DC and damage.
    """
    save = record_at(saving, "save")
    name = text_at(save, "ability") or text_at(next(iter(list_at(save, "ability")), ""))
    basis = (text_at(save, "dc", "calculation") or text_at(save, "scaling")).upper()
    basis = bonuses.casting if basis.startswith("SPELL") else basis
    difficulty = number_at(save, "dc", "formula") or number_at(save, "dc")
    if basis in bonuses.modifiers:
        difficulty = 8 + bonuses.proficiency + bonuses.modifiers[basis]
    damage = _damage(system, saving, bonuses, basis)
    if not (name and difficulty and damage):
        return
    action.save = Save(name.upper(), difficulty)
    action.outcome = Payload(damage, half=text_at(saving, "damage", "onSave") == "half")
    area = record_at(saving, "target", "template") or record_at(saving, "target")
    shape, size = _SHAPES.get(text_at(area, "type")), number_at(area, "size") or number_at(area, "value")
    if shape and size:
        action.where.append(f"{shape} {size} ft")
    if (distance := number_at(saving, "range")) and shape not in ("cone", "line"):
        action.where.append(f"range {distance} ft")
    action.in_part = True  # Its text was not understood, and may say more.
