"""Gear with figures of its own, in brackets: `Hold-out (pistol, pen 1/2, damage 3, shots 4, medium)`."""

from typing import Any

from rules.engine.lookup import check_name
from rules.games.megatraveller.arms import pen_text
from rules.games.megatraveller.catalogue import BANDS, KINDS, LIMBS, Armour, Catalogue, Heft, Weapon
from rules.sheets import inventory
from rules.sheets.statline import Part, figure
from rules.text.names import exact, listed, quoted
from rules.text.refusal import Refusal

# As typed, and as stored.
_WEAPON_FIGURES = {"pen": "pen", "block": "block", "damage": "damage", "shots": "shots", "auto": "auto", "Cr": "price"}
_WEAPON_TRAITS = {name: name for name in ("gyro", "laser", "crossbow", "thrown")} | {"two-handed": "two_handed"}
_ARMOUR_FIGURES = {"AV": "av", "melee": "melee_av", "lasers": "laser_av", "hands": "hand_av"}
_ARMOUR_TRAITS = {"sealed": "sealed"}
_FIGURES, _TRAITS = _WEAPON_FIGURES | _ARMOUR_FIGURES, _WEAPON_TRAITS | _ARMOUR_TRAITS
_EXAMPLES = "as in Hold-out (pistol, pen 1/2, damage 3, shots 4, medium), Mace (blunt, pen 3, damage 3) or Vest (AV 4)"


def from_catalogue(name: str, catalogue: Catalogue) -> Weapon | Armour | None:
    gear: dict[str, Weapon | Armour] = {**catalogue.weapons, **catalogue.armour}
    return found.model_copy() if (found := inventory.find(name, gear)) else None


def read(part: Part, catalogue: Catalogue, held: Weapon | Armour | None = None) -> Weapon | Armour:
    """With a kind or an AV the brackets are the whole of it; without, they amend what is held, or the catalogue's."""
    fields = _fields(part)
    listed_gear = held or from_catalogue(part.name, catalogue)
    name = listed_gear.name if listed_gear else check_name(part.name)
    if "kind" in fields or "av" in fields:
        model = Weapon if "kind" in fields else Armour
    elif listed_gear:
        model, fields = type(listed_gear), listed_gear.model_dump() | fields
    else:
        raise Refusal(f"{quoted(part.name)} needs a kind ({listed(KINDS, 'or')}) or an AV, {_EXAMPLES}.")
    if not fields.keys() <= model.model_fields.keys():
        raise Refusal(f"{quoted(part.text)} mixes the figures of a weapon and of armour. Write each apart.")
    return model.model_validate(fields | {"name": name})


def names_a_kind(part: Part) -> bool:
    return "kind" in _fields(part)


def read_limb(part: Part, heft: Heft) -> Heft:
    fields = _fields(part)
    if not fields.keys() <= {*Heft.model_fields, "attenuation"} or fields.pop("attenuation", 0):
        raise Refusal("A Punch or a Kick takes only pen, block and damage. For more, give it a name such as Claws.")
    return Heft.model_validate(heft.model_dump() | fields)


def write_limbs(makeshifts: dict[str, Heft], catalogue: Catalogue) -> list[str]:
    """Those that differ from the catalogue's."""
    return [
        f"{name} (pen {heft.pen}, block {heft.block}, damage {heft.damage})"
        for name in LIMBS
        if (heft := makeshifts[name]) != Heft.of(catalogue.weapons[name])
    ]


def _fields(part: Part) -> dict[str, Any]:
    return {field: value for item in part.bracketed for field, value in _read_item(item, part).items()}


def _read_item(item: str, part: Part) -> dict[str, Any]:
    if kind := exact(item, KINDS):
        return {"kind": kind}
    if band := exact(item, BANDS):
        return {"last_band": band}
    if trait := exact(item, _TRAITS):
        return {_TRAITS[trait]: True}
    found = figure(item)
    label = exact(found.label, _FIGURES) if found and not found.percent else None
    if found and label == "pen":
        return {"pen": found.value, "attenuation": found.of or 0}
    if found and label and found.of is None:
        return {_FIGURES[label]: found.value}
    raise Refusal(f"I do not understand {quoted(item)} in {quoted(part.name)}. Write own gear {_EXAMPLES}.")


def write(gear: Weapon | Armour, catalogue: Catalogue) -> str:
    if gear == from_catalogue(gear.name, catalogue):
        return gear.name
    if isinstance(gear, Armour):
        items = [f"AV {gear.av}", *_items(gear, ("AV",))]
    else:
        band = [] if gear.last_band == BANDS[-1] else [gear.last_band.lower()]
        items = [gear.kind, f"pen {pen_text(gear)}", f"damage {gear.damage}", *_items(gear, ("pen", "damage")), *band]
    return f"{gear.name} ({', '.join(items)})"


def _items(gear: Weapon | Armour, written: tuple[str, ...]) -> list[str]:
    fields = gear.model_dump(exclude_defaults=True)
    figures = [
        f"{label} {fields[field]}" for label, field in _FIGURES.items() if field in fields and label not in written
    ]
    return figures + [trait for trait, field in _TRAITS.items() if field in fields]
