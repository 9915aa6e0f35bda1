"""Weapons and armour in a stat line: `Rifle`, `Railgun (damage 3, bonus 1)`, `Plate (armour 3)`."""

from typing import Any

from rules.engine.lookup import check_name
from rules.games.expanse.catalogue import Armour, Catalogue, Weapon
from rules.games.expanse.sheet import Sheet
from rules.sheets import inventory
from rules.sheets.statline import Part, figure
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal


def known_gear(sheet: Sheet, catalogue: Catalogue) -> dict[str, Weapon | Armour]:
    """The catalogue's gear; what is carried stands in for its namesake."""
    items: list[Weapon | Armour] = [
        *catalogue.weapons.values(),
        *catalogue.armour.values(),
        *sheet.arms().values(),
        *sheet.armour,
    ]
    return {item.name: item for item in items}


def read_gear(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    known = known_gear(sheet, catalogue)
    if item := inventory.find(part.text, known):
        _carry(sheet, item.model_copy())
        return True
    if not part.bracketed:
        return False
    base = inventory.find(part.name, known)
    figures = (base.model_dump() if base else {"name": check_name(part.name)}) | _bracketed(part)
    is_armour = "armour" in figures
    if is_armour == ("damage" in figures) or (is_armour and figures.keys() & {"bonus", "melee"}):
        raise Refusal(f"{quoted(part.text)} is either a weapon, as in (damage 2), or armour, as in (armour 3).")
    _carry(sheet, Armour.model_validate(figures) if is_armour else Weapon.model_validate(figures))
    return True


def _bracketed(part: Part) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for item in part.bracketed:
        number = figure(item)
        if kind := exact(item, ("melee", "gun")):
            figures["melee"] = kind == "melee"
        elif number and is_plain(item) and (label := exact(number.label, ("damage", "bonus", "armour"))):
            figures[label] = number.value
        else:
            raise Refusal(
                f"In {quoted(part.text)}, I do not understand {quoted(item)}. "
                "Gear takes damage 2, bonus 1, melee or armour 3; a speciality takes its stat, as in Repair-2 (Smarts)."
            )
    return figures


def is_plain(text: str) -> bool:
    """A figure that is neither `3/7` nor `45%`."""
    number = figure(text)
    return number is not None and number.of is None and not number.percent


def _carry(sheet: Sheet, item: Weapon | Armour) -> None:
    if isinstance(item, Weapon):
        inventory.put(sheet.weapons, item)
    else:
        inventory.put(sheet.armour, item)


def describe(weapon: Weapon) -> str:
    """`damage 2, bonus 1`."""
    bonus = [f"bonus {weapon.bonus}"] if weapon.bonus else []
    return ", ".join([f"damage {weapon.damage}", *bonus, *(["melee"] if weapon.melee else [])])


def write_weapon(weapon: Weapon, catalogue: Catalogue) -> str:
    listed = catalogue.weapons.get(weapon.name)
    if weapon == listed:
        return weapon.name
    # Brackets change only what they name, so what the catalogue's weapon has and this one lacks is spelled out.
    no_bonus = ", bonus 0" if listed and listed.bonus and not weapon.bonus else ""
    no_melee = ", gun" if listed and listed.melee and not weapon.melee else ""
    return f"{weapon.name} ({describe(weapon)}{no_bonus}{no_melee})"


def write_armour(worn: Armour, catalogue: Catalogue) -> str:
    return worn.name if worn == catalogue.armour.get(worn.name) else f"{worn.name} (armour {worn.armour})"
