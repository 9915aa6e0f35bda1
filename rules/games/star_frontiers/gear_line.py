"""The gear in a stat line: taking it up, putting it down, and what is left in it."""

import re
from typing import get_args

from rules.games.star_frontiers.brackets import read_gear
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.gear import Armour, Place, Weapon
from rules.games.star_frontiers.sheet import Carried, Sheet, Worn
from rules.sheets import inventory
from rules.sheets.statline import Part
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

POWER = "Power"
_LEFT = re.compile(r"(.+?):? ([0-9]{1,6})(?: ?/ ?([0-9]{1,6}))?")


def read_equipment(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    if items := inventory.find(part.text, catalogue.figures.characters.kits):
        for item in items:
            _take_up(sheet, catalogue.weapons[item], another=True)
        return True
    weapons = catalogue.weapons | {each.name: each.weapon for each in sheet.weapons}
    armour = catalogue.armour | {each.name: each.armour for each in sheet.worn}
    # A server may give its own gear a name that ends in brackets.
    if exact(part.text, [*weapons, *armour]):
        part = Part(part.text, part.text, [])
    if name := exact(part.name, weapons):
        _take_up(sheet, read_gear(Weapon, part, weapons[name]), another=not part.bracketed)
    elif name := exact(part.name, armour):
        put_on(sheet, read_gear(Armour, part, armour[name]))
    elif _is_worn(part):
        put_on(sheet, read_gear(Armour, part, None))
    elif part.bracketed:
        _take_up(sheet, read_gear(Weapon, part, None), another=False)
    elif left := _LEFT.fullmatch(part.text):
        if exact(left[1], [POWER]):
            power_screen(sheet, catalogue)
        return _read_left(sheet, left[1], int(left[2]), int(left[3]) if left[3] else None, weapons, armour)
    else:
        return False
    return True


def drop_equipment(sheet: Sheet, typed: str) -> bool:
    return inventory.take_off(sheet.weapons, typed) or inventory.take_off(sheet.worn, typed)


def put_on(sheet: Sheet, armour: Armour) -> None:
    held = sheet.wearing(armour.worn)
    if held and held.name != armour.name:
        raise Refusal(
            f"One {armour.worn} at a time: {held.name} or {armour.name}. "
            f"To swap them, type “-{held.name}, {armour.name}”."
        )
    sheet.worn = [each for each in sheet.worn if each.name != armour.name]
    sheet.worn.append(Worn(armour=armour.model_copy(deep=True), left=armour.points))


def power_screen(sheet: Sheet, catalogue: Catalogue) -> None:
    """A screen that has no pack is given the usual one."""
    if sheet.wearing("screen") and not sheet.wearing("pack"):
        put_on(sheet, catalogue.armour[catalogue.figures.characters.usual_pack])


def show_left(held: Carried | Worn) -> str:
    """`Laser Pistol 17/20`, `Skeinsuit 40/50`, `Power 48/50`."""
    if isinstance(held, Carried):
        return f"{held.name} {held.left}/{held.weapon.ammo}"
    return f"{POWER if held.armour.worn == 'pack' else held.name} {held.left}/{held.armour.points}"


def _is_worn(part: Part) -> bool:
    """`pack` alone marks a weapon that draws on one; with `points` it is the pack itself."""
    items = [fold(item).removeprefix("worn ") for item in part.bracketed]
    return any(item.startswith("points") or (item in get_args(Place) and item != "pack") for item in items)


def _take_up(sheet: Sheet, weapon: Weapon, *, another: bool) -> None:
    held = sheet.carried(weapon.name)
    if held is None:
        sheet.weapons.append(Carried.loaded(weapon))
    elif not another:
        same_load = weapon.ammo == held.weapon.ammo
        held.weapon, held.left = weapon, held.left if same_load else weapon.ammo or 0
    elif held.weapon.grenade and held.weapon.ammo:
        held.left += 1
        held.weapon.ammo = max(held.weapon.ammo, held.left)
    else:
        raise Refusal(f"{weapon.name} is on the sheet already. A second one needs its own name and figures.")


def _read_left(
    sheet: Sheet, label: str, left: int, full: int | None, weapons: dict[str, Weapon], armour: dict[str, Armour]
) -> bool:
    if name := exact(label, weapons):
        weapon = weapons[name]
        if weapon.ammo is None:
            raise Refusal(f"{name} holds no ammo of its own, so nothing is left in it.")
        full = _full(name, left, full or (max(weapon.ammo, left) if weapon.grenade else weapon.ammo))
        _take_up(sheet, Weapon.model_validate(weapon.model_dump() | {"ammo": full}), another=False)
        next(each for each in sheet.weapons if each.name == name).left = left
        return True
    if exact(label, [POWER]):
        if not (pack := sheet.wearing("pack")):
            raise Refusal("There is no pack to hold that power. List a Power Beltpack or a Power Backpack first.")
        label = pack.name
    if not (name := exact(label, armour)):
        return False
    full = _full(name, left, full or armour[name].points)
    put_on(sheet, Armour.model_validate(armour[name].model_dump() | {"points": full}))
    sheet.worn[-1].left = left
    return True


def _full(name: str, left: int, full: int) -> int:
    if left > full:
        raise Refusal(f"{quoted(name)} holds {full} at most, so it cannot have {left} left.")
    return full
