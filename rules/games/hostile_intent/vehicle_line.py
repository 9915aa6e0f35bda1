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


def _apply_model(model: VehicleModel, sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Give a sheet the figures and weapons of a model, in place of its own, and clear its damage.

    Weapons that share a name get letters: `FGMP A`, `FGMP B`. Refuses a model with a weapon that the catalogue lacks.
    """
    mounts = [_read_mount(line, model.name, catalogue) for line in model.weapons]
    names = [mount.name for mount in mounts]
    for place, mount in enumerate(mounts):
        if names.count(names[place]) > 1:
            letter = ascii_uppercase[names[:place].count(names[place])]
            stem = mount.name[: limits.NAME - len(" A")]
            mount.weapon.name = f"{stem} {letter}"
    for figure in Chassis.model_fields:
        setattr(sheet, figure, getattr(model, figure))
    sheet.weapons = mounts
    sheet.hits = {}


def _read_mount(line: str, model: str, catalogue: Catalogue) -> Mounted:
    """Read one weapon of a vehicle's model, or refuse one that the catalogue lacks."""
    bearer = VehicleSheet()
    if not Inventory([WEAPONS]).read(Part.of(line), bearer, catalogue):
        raise Refusal(f"{model} carries {quoted(line)}, which is no weapon in the catalogue.")
    return bearer.weapons[0]


def _frame_field(system: VehicleSystem) -> DerivedPool:
    """Build the field for a vehicle's armour, hull or structure: `Hull 5`, or with its damage `Hull 1/5`."""
    label = system.title()

    def get(sheet: VehicleSheet, catalogue: Catalogue) -> Level:
        """Return what hits have left of the figure, and the figure as built."""
        full = getattr(sheet, system)
        return Level(max(0, full - sheet.taken(system)), full)

    def put(level: Level, sheet: VehicleSheet, catalogue: Catalogue) -> None:
        """Set the figure as built, and record what is missing from it as hits."""
        store(sheet, system, level.full, label)
        sheet.set_hits(system, level.full - level.left)

    def resize(full: int, sheet: VehicleSheet, catalogue: Catalogue) -> None:
        """Set the figure as built, keeping as many of its hits as it can have."""
        put(Level(max(0, full - sheet.taken(system)), full), sheet, catalogue)

    return DerivedPool(label, get, put, resize=resize, full_at=system, lone="full", example=5, fulls=(0, 1000))


def _set_state(state: str, sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Make a vehicle `destroyed`, or with any other state repair all its damage."""
    if state == "destroyed":
        sheet.set_hits("structure", max(sheet.structure, sheet.taken("structure")))
        return
    sheet.hits = {}
    for mount in sheet.weapons:
        mount.hits = 0


def _set_system_hits(match: re.Match[str], sheet: VehicleSheet, catalogue: Catalogue) -> bool:
    """Set the hits on a system or a weapon: `comms out`, `drive hits 2`, `FGMP damaged`, `drive repaired`.

    Return False if the match names neither.
    """
    typed, state, count = match.groups()
    mounts = WEAPONS.held(sheet)
    name = exact(typed, [*vehicles.ENDURES, *mounts])
    if not name:
        return False
    most = MOUNT_ENDURES if name in mounts else vehicles.ENDURES[cast(VehicleSystem, name)]
    hits = min(most, int(count)) if count else {"out": most, "damaged": 1, "repaired": 0}[state]
    if name in mounts:
        mounts[name].hits = hits
    else:
        sheet.set_hits(cast(VehicleSystem, name), hits)
    return True


def _set_speed(match: re.Match[str], sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Store the matched number as the vehicle's top speed. Refuses one that is out of bounds."""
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
        Models(_apply_model, never=["submersible"]),  # In small letters, that word means the movement.
        Phrase(r"(?:(?:top )?speed[ :=-]*)?([0-9]{1,6}) ?kph|speed:? ?([0-9]{1,6})", _set_speed),
        Unbracketed(CHASSIS, _FIGURES),
        *(_frame_field(system) for system in ("armour", "hull", "structure")),
    ],
    "Build": [Unbracketed(CHASSIS, _BUILD)],
    "Weapons": [WEAPONS],
}


class VehicleSheets(VehicleReader[VehicleSheet, Catalogue]):
    """Reads and writes the stat lines of Hostile Intent's vehicles."""

    model = VehicleSheet
    fields = FIELDS
    vitals = (
        statline.SHOTS,
        States(("repaired", "destroyed"), _set_state),
        Phrase(r"(.+) (out|damaged|repaired|hits ([0-9]))", _set_system_hits),
    )
