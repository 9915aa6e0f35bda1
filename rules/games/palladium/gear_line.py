"""Gear in a stat line: by its name in the catalogue, or with its own figures in brackets."""

import re
from typing import Any

from rules.games.palladium.catalogue import LOCATIONS, PROFICIENCIES, Armour, Catalogue, Weapon
from rules.games.palladium.sheet import Carried, Sheet
from rules.sheets import inventory
from rules.sheets.statline import Part
from rules.text import units
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

_COUNTED = re.compile(r"(.+?) [x×] ?([0-9]{1,4})", re.IGNORECASE)
_WHOLE = re.compile(r"(armou?r|shots) ?[:=]? ?([0-9]{1,6})")
_DISTANCE = re.compile(r"(range|radius) ?[:=]? ?(.+)")
_DICE = re.compile(r"(?:damage ?[:=]? ?)?((?:[(0-9]|d[0-9]).*)")
_COVERS: dict[str, list[str]] = {
    **{location: [location] for location in LOCATIONS},
    "arms": ["left arm", "right arm"],
    "legs": ["left leg", "right leg"],
    "all": list(LOCATIONS),
}
_KEYWORDS: dict[str, dict[str, Any]] = {
    **{kind: {"kind": kind} for kind in ("blunt", "sharp", "explosive")},
    **{wp: {"kind": "gun", "wp": wp} for wp in PROFICIENCIES},
    "burst": {"burst": True},
    "night vision": {"night_vision": True},
}
_EXAMPLES = "FAL (rifle, 5d6, range 500, shots 20, burst), Axe (sharp, 2d6) or Flak Jacket (armour 12, body)"


def read_gear(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    count = None
    if not exact(part.text, catalogue.weapons) and (counted := _COUNTED.fullmatch(part.text)):
        part, count = Part.of(counted[1]), int(counted[2])
    # `/status` shows a supply with no figures, so a count alone keeps those of the one carried.
    carried = {each.name: each.weapon for each in sheet.weapons} if count is not None else {}
    gear = inventory.find(part.text, carried) or _gear(part, catalogue)
    if gear is None:
        return False
    if count is not None and not (isinstance(gear, Weapon) and gear.kind == "explosive"):
        raise Refusal(f"Only explosives are counted. Write {gear.name} with no x{count}.")
    if isinstance(gear, Armour):
        sheet.armour = [*(each for each in sheet.armour if fold(each.name) != fold(gear.name)), gear]
    else:
        _carry(sheet, gear, count)
    return True


def _carry(sheet: Sheet, weapon: Weapon, count: int | None) -> None:
    """A weapon takes its namesake's place, but one more grenade is one more."""
    new = Carried.new(weapon)
    old = next((each for each in sheet.weapons if fold(each.name) == fold(weapon.name)), None)
    if count is not None:
        new.left = count
    elif old and old.weapon == weapon and weapon.kind == "explosive":
        new.left += old.left
    inventory.put(sheet.weapons, new)


def _gear(part: Part, catalogue: Catalogue) -> Weapon | Armour | None:
    stock: dict[str, Weapon | Armour] = {**catalogue.armour, **catalogue.weapons}
    if found := inventory.find(part.text, stock):
        return found.model_copy(deep=True)
    if not part.bracketed:
        return None
    name, figures = exact(part.name, stock), _read_figures(part)
    # Figures that say what the thing is stand alone; others amend the catalogue's.
    if "kind" in figures:
        return Weapon.model_validate({"name": name or part.name} | figures)
    if name and not (isinstance(stock[name], Weapon) and "points" in figures):
        return type(stock[name]).model_validate(stock[name].model_dump() | figures)
    if figures.keys() & {"points", "night_vision"}:
        covers = {"covers": ["body"]} if figures.get("points") else {}
        return Armour.model_validate({"name": part.name} | covers | figures)
    raise Refusal(f"Say what {quoted(part.name)} is, as in {_EXAMPLES}.")


def _read_figures(part: Part) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for item in map(fold, part.bracketed):
        if place := exact(item, _COVERS):
            figures["covers"] = list(dict.fromkeys([*figures.get("covers", []), *_COVERS[place]]))
            continue
        found = _read_figure(item)
        if not found:
            raise Refusal(f"In {quoted(part.name)}, I do not understand {quoted(item)}. Write it like {_EXAMPLES}.")
        if twice := sorted(found.keys() & figures.keys()):
            raise Refusal(f"{quoted(part.name)} has its {listed(twice)} twice. Keep one.")
        figures |= found
    return figures


def _read_figure(item: str) -> dict[str, Any]:
    if keyword := exact(item, _KEYWORDS):
        return _KEYWORDS[keyword]
    if whole := _WHOLE.fullmatch(item):
        return {"shots" if whole[1] == "shots" else "points": int(whole[2])}
    if (distance := _DISTANCE.fullmatch(item)) and (metres := units.metres(distance[2])) is not None:
        return {distance[1]: metres}
    return {"damage": dice[1]} if (dice := _DICE.fullmatch(item)) else {}


def write_weapon(carried: Carried, catalogue: Catalogue) -> str:
    weapon, text = carried.weapon, carried.name
    if weapon != catalogue.weapons.get(weapon.name):
        items = [
            weapon.wp.lower() if weapon.wp else weapon.kind,
            weapon.damage,
            weapon.range and f"range {units.show_metres(weapon.range)}",
            weapon.radius and f"radius {units.show_metres(weapon.radius)}",
            weapon.shots and f"shots {weapon.shots}",
            weapon.burst and "burst",
        ]
        text += f" ({', '.join(str(item) for item in items if item)})"
    return f"{text} x{carried.left}" if weapon.kind == "explosive" and carried.left != 1 else text


def write_armour(armour: Armour, catalogue: Catalogue) -> str:
    if armour == catalogue.armour.get(armour.name):
        return armour.name
    items = [f"armour {armour.points}", *armour.covers, *(["night vision"] if armour.night_vision else [])]
    return f"{armour.name} ({', '.join(items)})"


def supply(carried: Carried) -> str:
    """`Pistol Shots 14/15`, `Grenade x2`."""
    shots = carried.weapon.shots
    return f"{carried.name} Shots {carried.left}/{shots}" if shots else f"{carried.name} x{carried.left}"


def describe(carried: Carried) -> str:
    """`4d6, 600 m, 47/50 shots, burst`."""
    weapon = carried.weapon
    items = [
        f"{weapon.damage} {weapon.kind}" if weapon.is_melee else weapon.damage,
        weapon.range and units.show_metres(weapon.range),
        weapon.shots and f"{carried.left}/{weapon.shots} shots",
        weapon.radius and f"radius {units.show_metres(weapon.radius)}, {carried.left} left",
        weapon.burst and "burst",
        carried.dropped and "dropped",
    ]
    return ", ".join(str(item) for item in items if item)
