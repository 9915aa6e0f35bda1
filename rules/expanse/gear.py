"""Weapons and armour in a stat line: `Rifle`, `Railgun (damage 3, bonus 1)`, `Plate (armour 3)`."""

from typing import Any, TypeVar

from rules.encounter.lookup import check_name
from rules.encounter.names import exact, quoted
from rules.encounter.refusal import Refusal
from rules.encounter.statline import Part, figure
from rules.expanse.catalogue import Armour, Catalogue, Weapon
from rules.expanse.sheet import Sheet

G = TypeVar("G", Weapon, Armour)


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
    if name := exact(part.text, known):
        _carry(sheet, known[name].model_copy())
        return True
    if not part.bracketed:
        return False
    name = exact(part.name, known)
    figures = (known[name].model_dump() if name else {"name": check_name(part.name)}) | _bracketed(part)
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
        sheet.weapons = _with(sheet.weapons, item)
    else:
        sheet.armour = _with(sheet.armour, item)


def _with(items: list[G], item: G) -> list[G]:
    """In the place of its namesake, else last."""
    return list(({each.name: each for each in items} | {item.name: item}).values())


def drop_gear(sheet: Sheet, typed: str) -> bool:
    name = exact(typed, [*(weapon.name for weapon in sheet.weapons), *(worn.name for worn in sheet.armour)])
    sheet.weapons = [weapon for weapon in sheet.weapons if weapon.name != name]
    sheet.armour = [worn for worn in sheet.armour if worn.name != name]
    return name is not None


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
