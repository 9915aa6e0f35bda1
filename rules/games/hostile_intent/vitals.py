"""How a combatant or a vehicle is doing, in figures and in words."""

from rules.engine import ruleset
from rules.engine.ruleset import Health, VehicleRules
from rules.engine.state import DRIVER, GUNNER, PASSENGER
from rules.games.hostile_intent import checks, profile, vehicles
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.sheet import Craft, Fighter, Scene, Sheet, VehicleSheet
from rules.games.hostile_intent.vehicle_line import VehicleSheets
from rules.text import units
from rules.text.names import counted
from rules.text.refusal import Refusal


class Vitals(ruleset.Vitals[Sheet, VehicleSheet, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        if who.sheet.dead:
            return Health.DEAD
        if _helpless(who.sheet):
            return Health.DOWN
        return Health.INJURED if who.sheet.wounds else Health.UNHURT

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        return None if checks.as_stood(scene, who) else _helpless(who.sheet)

    def figures(self, scene: Scene, who: Fighter) -> str:
        return scene.rules.sheets.pools(who.sheet, scene.catalogue)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        sheet = who.sheet
        if sheet.dead:
            return ["dead"]
        return [
            "incapacitated" if sheet.incapacitated else "injured" if sheet.wounds else "unhurt",
            *(["unconscious"] if sheet.unconscious or sheet.stunned else []),
            *([f"stunned {units.show_span(sheet.stunned)}"] if sheet.stunned else []),
        ]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        sheet = who.sheet
        shots = ((weapon.name, profile.show_shots(weapon, scene.catalogue)) for weapon in sheet.weapons)
        return [
            *(f"{name} {left}" for name, left in shots if left),
            *(f"{name} lost {points}" for name, points in sheet.lost.items()),
            *([f"Surgery can help for {units.show_span(sheet.operable)}"] if sheet.operable else []),
            *([f"Care today: {sheet.day.care.points} to come"] if sheet.day.care else []),
        ]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        tempo = who.sheet.tempo
        return [
            *(["aiming" + (f" +{tempo.aim.actions - 1}" if tempo.aim.actions > 1 else "")] if tempo.aim else []),
            *(["holding an action"] if tempo.held else []),
            *(["still acts on this count"] if checks.as_stood(scene, who) and _helpless(who.sheet) else []),
        ]


def _helpless(sheet: Sheet) -> str | None:
    if sheet.dead:
        return "dead"
    if sheet.unconscious or sheet.stunned:
        return "unconscious"
    return "incapacitated" if sheet.incapacitated else None


class Vehicles(VehicleRules[Sheet, VehicleSheet, Catalogue]):
    sheets = VehicleSheets()
    speed_unit = "kph"
    seats = (DRIVER, GUNNER, PASSENGER)

    def capacity(self, vehicle: Craft) -> int:
        return vehicle.sheet.crew + vehicle.sheet.passengers

    def top_speed(self, vehicle: Craft) -> int:
        """As built, so that a referee may set any speed; damage holds it down when it is driven."""
        return vehicle.sheet.top_speed

    def health(self, vehicle: Craft) -> Health:
        sheet = vehicle.sheet
        if sheet.destroyed:
            return Health.DEAD
        return Health.INJURED if sheet.hits or any(mount.hits for mount in sheet.weapons) else Health.UNHURT

    def figures(self, vehicle: Craft) -> str:
        sheet = vehicle.sheet
        structure = max(0, sheet.structure - sheet.taken("structure"))
        armour = f" Armour {sheet.armour_left}/{sheet.armour}" if sheet.taken("armour") else ""
        frame = f"Hull {sheet.hull_left}/{sheet.hull} Structure {structure}/{sheet.structure}{armour}"
        # Only a system that is out is plain to the other side.
        working = [each for each in vehicles.ENDURES if sheet.taken(each) and not vehicles.is_out(sheet, each)]
        damage = [
            *(f"{each} hits {sheet.taken(each)}" for each in working),
            *(f"{mount.name} damaged" for mount in sheet.weapons if mount.hits and not mount.destroyed),
        ]
        return ", ".join([frame, *([] if sheet.destroyed else damage)])

    def marks(self, vehicle: Craft) -> list[str]:
        sheet = vehicle.sheet
        if sheet.destroyed:
            return ["destroyed"]
        return [
            *(f"{each} out" for each in vehicles.ENDURES if vehicles.is_out(sheet, each)),
            *(f"{mount.name} out" for mount in sheet.weapons if mount.destroyed),
        ]

    def has_altitude(self, vehicle: Craft) -> bool:
        return vehicles.flies(vehicle.sheet) or vehicle.sheet.movement == "submersible"

    def check_seat(self, scene: Scene, vehicle: Craft, seat: str) -> None:
        weapons = len(vehicle.sheet.weapons)
        if seat == GUNNER and sum(who.seat == GUNNER for who in scene.aboard(vehicle)) >= weapons:
            cause = f"a gunner for each of its {counted(weapons, 'weapon')}" if weapons else "no weapon for a gunner"
            raise Refusal(f"{vehicle.name} has {cause}. Take another seat.")
