"""What a vehicle can do as it stands, and what it does for those inside."""

from rules.games.hostile_intent.catalogue import Catalogue, System, look_up
from rules.games.hostile_intent.gear import Weapon
from rules.games.hostile_intent.sheet import Craft, Fighter, Scene, Target, VehicleSheet
from rules.text.refusal import Refusal

EVASIVE, STALLED = "evasive", "stalled"
# The hits that put each system out.
ENDURES: dict[System, int] = {"drive": 3, "power plant": 3, "comms": 1, "sensors": 1, "computer": 1}


def has(sheet: VehicleSheet, system: System) -> bool:
    """Whether it was built with one of the systems in `ENDURES`."""
    fitted = {"drive": sheet.top_speed > 0, "comms": sheet.comms, "sensors": sheet.sensors, "computer": sheet.computer}
    return fitted.get(system, True)


def is_out(sheet: VehicleSheet, system: System) -> bool:
    return sheet.taken(system) >= ENDURES[system]


def is_powerless(sheet: VehicleSheet) -> bool:
    return is_out(sheet, "power plant")


def flies(sheet: VehicleSheet) -> bool:
    return sheet.movement in ("flyer", "fixed wing")


def top_speed(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    """With its damage."""
    figures = catalogue.figures.vehicles
    drive = figures.drive_speed[min(sheet.taken("drive"), ENDURES["drive"])]
    power = figures.power_plant_speed[min(sheet.taken("power plant"), ENDURES["power plant"])]
    return 0 if sheet.destroyed else sheet.top_speed * drive * power // 100**2


def acceleration(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    return max(1, top_speed(sheet, catalogue) // look_up(catalogue.figures.vehicles.acceleration, sheet.agility))


def safe_speed(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    return 2 * acceleration(sheet, catalogue)


def skill_for(sheet: VehicleSheet) -> str:
    return "Flyer" if flies(sheet) else "Drive" if sheet.movement == "ground" else "Seafarer"


def carrying(scene: Scene, target: Target) -> Craft | None:
    """The vehicle that the target is, or is in."""
    return scene.vehicle_of(target.combatant) if target.combatant else target.vehicle


def shelter(scene: Scene, source: Fighter | None, victim: Fighter | None) -> Craft | None:
    """The closed vehicle that stands between the victim and harm from where `source` is."""
    vehicle = scene.vehicle_of(victim) if victim else None
    if vehicle is None or vehicle.sheet.body == "open" or vehicle.sheet.destroyed:
        return None
    return None if source and source.vehicle == vehicle.id else vehicle


def require_exposed(scene: Scene, attacker: Fighter, target: Target, weapon: Weapon) -> None:
    if (weapon.explodes or weapon.area) and shelter(scene, attacker, target.combatant):
        raise Refusal(f"A closed vehicle shields {target.name} from {weapon.name}. Attack the vehicle instead.")
