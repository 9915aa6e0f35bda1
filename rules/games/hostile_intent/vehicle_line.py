"""A vehicle's stat line: `ATV`, `Technical, Ground Car, open, Autorifle` or `Buggy, 120 kph, Hull 2, Structure 2`."""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any, cast, get_args

from rules.games.hostile_intent import gear_line, vehicles
from rules.games.hostile_intent.catalogue import Catalogue, System
from rules.games.hostile_intent.gear import Body, Chassis, Movement, VehicleModel
from rules.games.hostile_intent.sheet import MOUNT_ENDURES, Mounted, VehicleSheet
from rules.sheets import inventory
from rules.sheets.statline import Figure, Part, SheetReader, figure
from rules.text import limits
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

_FIGURES = {
    "Agility": "agility",
    "Top Speed": "top_speed",
    "Crew": "crew",
    "Passengers": "passengers",
    "Armour": "armour",
    "Hull": "hull",
    "Structure": "structure",
}
_FLAGS = ("military", "comms", "sensors", "computer", "cargo")
_TRAITS: dict[str, dict[str, Any]] = {
    **{body: {"body": body} for body in get_args(Body)},
    **{movement: {"movement": movement} for movement in get_args(Movement)},
    **{flag: {flag: True} for flag in _FLAGS},
    **{f"no {flag}": {flag: False} for flag in _FLAGS},
    "flies": {"movement": "flyer"},
    "civilian": {"military": False},
}
_SPEED = re.compile(r"(?:(?:top )?speed:? ?)?([0-9]{1,6}) ?kph|speed:? ?([0-9]{1,6})")
_DAMAGE = re.compile(r"(.+) (out|damaged|repaired|hits [0-9])")


class VehicleSheets(SheetReader[VehicleSheet, Catalogue]):
    model = VehicleSheet

    def blank(self, catalogue: Catalogue) -> VehicleSheet:
        return VehicleSheet()

    def split_name(self, first: str, catalogue: Catalogue) -> tuple[str, list[str]]:
        model = exact(first, catalogue.vehicles)
        return (model, [model]) if model else (first, [])

    def separate(self, part: str) -> list[str]:
        return [part] if gear_line.is_named_shots(part) else super().separate(part)

    def read_part(self, sheet: VehicleSheet, part: Part, catalogue: Catalogue) -> bool:
        text = fold(part.text)
        # The trait `submersible` is in small letters, and the model Submersible is not.
        if part.text not in _TRAITS and (model := exact(text, catalogue.vehicles)):
            _build(sheet, catalogue.vehicles[model], catalogue)
        elif trait := exact(text, _TRAITS):
            _set(sheet, _TRAITS[trait])
        elif speed := _SPEED.fullmatch(text):
            _set(sheet, {"top_speed": speed[1] or speed[2]})
        elif text.startswith("speciality "):
            _set(sheet, {"speciality": text.removeprefix("speciality ")})
        else:
            return (
                _read_figure(sheet, figure(text.removesuffix(" kph")))
                or _read_damage(sheet, text)
                or gear_line.read_shots(sheet.weapons, text, catalogue)
                or gear_line.read_weapon(sheet.weapons, Mounted, part, catalogue)
            )
        return True

    def drop(self, sheet: VehicleSheet, name: str, catalogue: Catalogue) -> bool:
        if (flag := exact(name, _FLAGS)) and getattr(sheet, flag):
            setattr(sheet, flag, False)
            return True
        return inventory.take_off(sheet.weapons, name)

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        guns = [name for name, weapon in catalogue.weapons.items() if weapon.is_gun]
        return [*catalogue.vehicles, *(f"{label} 1" for label in _FIGURES), *_TRAITS, "repaired", *guns]

    def write(self, sheet: VehicleSheet, catalogue: Catalogue) -> dict[str, list[str]]:
        figures = [f"{label} {getattr(sheet, field)}" for label, field in _FIGURES.items()]
        unusual = [flag for flag in _FLAGS if getattr(sheet, flag) != Chassis.model_fields[flag].default]
        return {
            "Figures": figures,
            "Build": [
                sheet.movement,
                sheet.body,
                *(flag if getattr(sheet, flag) else f"no {flag}" for flag in unusual),
                *([f"speciality {sheet.speciality}"] if sheet.speciality else []),
            ],
            "Weapons": [gear_line.write_weapon(mount, catalogue) for mount in sheet.weapons],
        }


def _set(sheet: VehicleSheet, figures: dict[str, Any]) -> None:
    vars(sheet).update(vars(VehicleSheet.model_validate(sheet.model_dump() | figures)))


def _build(sheet: VehicleSheet, model: VehicleModel, catalogue: Catalogue) -> None:
    mounts: list[Mounted] = []
    for line in model.weapons:
        read: list[Mounted] = []
        if not gear_line.read_weapon(read, Mounted, Part.of(line), catalogue):
            raise Refusal(f"{model.name} carries {quoted(line)}, which is no weapon in the catalogue.")
        mounts += read
    names = [mount.name for mount in mounts]
    for place, mount in enumerate(mounts):
        if names.count(names[place]) > 1:
            mount.name = f"{mount.name[: limits.NAME - 2]} {ascii_uppercase[names[:place].count(names[place])]}"
    figures = model.model_dump(include=set(Chassis.model_fields))
    _set(sheet, figures | {"weapons": [mount.model_dump() for mount in mounts], "hits": {}})


def _read_figure(sheet: VehicleSheet, found: Figure | None) -> bool:
    """`Hull 5`, or with its damage `Hull 1/5`."""
    if found is None or found.percent or not (label := exact(found.label, _FIGURES)):
        return False
    field = _FIGURES[label]
    wears = field in ("armour", "hull", "structure")
    if found.of is not None and not (wears and 0 <= found.value <= found.of):
        raise Refusal(f"{label} is from 0 to its full {found.of}." if wears else f"{label} is a single number.")
    value = -abs(found.value) if field == "agility" and found.mark == "-" else found.value
    _set(sheet, {field: value if found.of is None else found.of})
    if wears:
        system = cast(System, field)
        sheet.set_hits(system, min(sheet.taken(system), value) if found.of is None else found.of - value)
    return True


def _read_damage(sheet: VehicleSheet, text: str) -> bool:
    """`repaired`, `destroyed`, `comms out`, `drive hits 2`, `FGMP damaged`, `drive repaired`."""
    if text == "repaired":
        sheet.hits = {}
        for mount in sheet.weapons:
            mount.hits = 0
        return True
    if text == "destroyed":
        sheet.set_hits("structure", max(sheet.structure, sheet.taken("structure")))
        return True
    mounts, match = {mount.name: mount for mount in sheet.weapons}, _DAMAGE.fullmatch(text)
    if not match or not (name := exact(match[1], [*vehicles.ENDURES, *mounts])):
        return False
    most = MOUNT_ENDURES if name in mounts else vehicles.ENDURES[cast(System, name)]
    hits = min(most, int(match[2][-1]) if match[2][-1].isdigit() else {"out": most, "damaged": 1}.get(match[2], 0))
    if name in mounts:
        mounts[name].hits = hits
    else:
        sheet.set_hits(cast(System, name), hits)
    return True
