"""A vehicle's stat line: `ATV`, `Technical, Ground Car, open, Autorifle` or `Buggy, 120 kph, Hull 2, Structure 2`."""

import re
from string import ascii_uppercase
from typing import cast

from rules.sheets import Brackets, Inventory, Models, Part, Unbracketed, VehicleReader, store
from rules.sheets.fields import Fields, Phrase, States
from rules.sheets.pools import DerivedPool, Level
from rules.text import Refusal, exact, limits, quoted
from . import statline, vehicles
from .catalogue import Catalogue, Chassis, VehicleModel, Weapon
from .figures import VehicleSystem
from .sheet import MOUNT_ENDURES, Mounted, VehicleSheet

_FIGURES = ("agility", "top_speed", "crew", "passengers")
_BUILD = ("movement", "body", "military", "comms", "sensors", "computer", "cargo", "speciality")


def _build(model: VehicleModel, sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Give a sheet the figures and weapons of a model, and clear its damage. Weapons of one name get letters."""
    mounts = [_mount(line, model.name, catalogue) for line in model.weapons]
    names = [mount.name for mount in mounts]
    for place, mount in enumerate(mounts):
        if names.count(names[place]) > 1:
            mount.weapon.name = f"{mount.name[: limits.NAME - 2]} {ascii_uppercase[names[:place].count(names[place])]}"
    for figure in Chassis.model_fields:
        setattr(sheet, figure, getattr(model, figure))
    sheet.weapons, sheet.hits = mounts, {}


def _mount(line: str, model: str, catalogue: Catalogue) -> Mounted:
    """Read one weapon of a vehicle's model, or refuse one that the catalogue lacks."""
    bearer = VehicleSheet()
    if not Inventory([WEAPONS]).read(Part.of(line), bearer, catalogue):
        raise Refusal(f"{model} carries {quoted(line)}, which is no weapon in the catalogue.")
    return bearer.weapons[0]


def _wearing(system: VehicleSystem) -> DerivedPool:
    """The field for a part that wears down: `Hull 5`, or with its damage `Hull 1/5`."""

    def put(full: int, hits: int, sheet: VehicleSheet) -> None:
        store(sheet, system, full, system.title())
        sheet.set_hits(system, hits)

    return DerivedPool(
        system.title(),
        lambda sheet, catalogue: Level(max(0, getattr(sheet, system) - sheet.taken(system)), getattr(sheet, system)),
        lambda level, sheet, catalogue: put(level.full, level.full - level.left, sheet),
        resize=lambda full, sheet, catalogue: put(full, min(sheet.taken(system), full), sheet),
        full_at=system,
        lone="full",
        example=5,
        fulls=(0, 1000),
    )


def _make(state: str, sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Make a vehicle `destroyed`, or with any other state repair all its damage."""
    if state == "destroyed":
        sheet.set_hits("structure", max(sheet.structure, sheet.taken("structure")))
        return
    sheet.hits = {}
    for mount in sheet.weapons:
        mount.hits = 0


def _damage(match: re.Match[str], sheet: VehicleSheet, catalogue: Catalogue) -> bool:
    """Set the hits on a system or a weapon: `comms out`, `drive hits 2`, `FGMP damaged`, `drive repaired`.

    Return False if the match names neither.
    """
    mounts = WEAPONS.held(sheet)
    if not (name := exact(match[1], [*vehicles.ENDURES, *mounts])):
        return False
    most = MOUNT_ENDURES if name in mounts else vehicles.ENDURES[cast(VehicleSystem, name)]
    hits = min(most, int(match[3]) if match[3] else {"out": most, "damaged": 1, "repaired": 0}[match[2]])
    if name in mounts:
        mounts[name].hits = hits
    else:
        sheet.set_hits(cast(VehicleSystem, name), hits)
    return True


def _set_speed(match: re.Match[str], sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Store the matched number as the vehicle's top speed."""
    store(sheet, "top_speed", int(match[1] or match[2]), "Top Speed")


class Mounts(statline.Weapons):
    """Reads and writes a vehicle's weapons."""

    def new_entry(self, gear: Weapon) -> Mounted:
        """Make an undamaged mount for a copy of the weapon."""
        return Mounted(weapon=gear.model_copy(deep=True))


WEAPONS = Mounts("weapons", statline.WEAPON, marks=statline.WEAPONS.marks)
CHASSIS = Brackets(
    Chassis,
    bare=["movement", "body"],
    labels={name: name.replace("_", " ").title() for name in _FIGURES},
    words={"flies": {"movement": "flyer"}, "civilian": {"military": False}},
    signed=["agility"],
    always=[*_FIGURES, "movement", "body"],
)
FIELDS: Fields = {
    "Figures": [
        Models(_build, never=["submersible"]),  # In small letters it is the movement.
        Phrase(r"(?:(?:top )?speed[ :=-]*)?([0-9]{1,6}) ?kph|speed:? ?([0-9]{1,6})", _set_speed),
        Unbracketed(CHASSIS, _FIGURES),
        *(_wearing(system) for system in ("armour", "hull", "structure")),
    ],
    "Build": [Unbracketed(CHASSIS, _BUILD)],
    "Weapons": [WEAPONS],
}


class VehicleSheets(VehicleReader[VehicleSheet, Catalogue]):
    """Reads and writes the stat lines of Hostile Intent's vehicles."""

    model, fields = VehicleSheet, FIELDS
    vitals = (
        statline.SHOTS,
        States(("repaired", "destroyed"), _make),
        Phrase(r"(.+) (out|damaged|repaired|hits ([0-9]))", _damage),
    )
