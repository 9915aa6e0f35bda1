"""What a vehicle can do as it stands, what it does for those inside, and what hits do to it."""

from rules.dice import Plain
from rules.engine import PASSENGER, TO_THE_LETTER, Until, blasts, effects, row_for
from rules.text import Refusal, counted
from . import wounds
from .catalogue import Catalogue, Weapon
from .figures import VehicleSystem
from .sheet import Craft, Fighter, Play, Scene, Target, VehicleSheet

EVASIVE, STALLED = "evasive", "stalled"
# The hits that put each system out.
ENDURES: dict[VehicleSystem, int] = {"drive": 3, "power plant": 3, "comms": 1, "sensors": 1, "computer": 1}
_HULL_IF_LACKING: tuple[VehicleSystem, ...] = ("weapon", "drive", "sensors")
_MOST_DICE = 100  # For one person. More would only be slower to roll.


def is_out(sheet: VehicleSheet, system: VehicleSystem) -> bool:
    """Whether a system has taken all the hits that it can."""
    return sheet.taken(system) >= ENDURES[system]


def top_speed(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    """A vehicle's top speed in kph, lowered by damage to its drive and power plant."""
    figures = catalogue.figures.vehicles
    drive = figures.drive_speed[min(sheet.taken("drive"), ENDURES["drive"])]
    power = figures.power_plant_speed[min(sheet.taken("power plant"), ENDURES["power plant"])]
    return 0 if sheet.destroyed else sheet.top_speed * drive * power // 100**2


def acceleration(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    """Return the kph that a vehicle can gain in a round, from its Agility and its present top speed; at least 1."""
    return max(1, top_speed(sheet, catalogue) // row_for(catalogue.figures.vehicles.acceleration, sheet.agility).value)


def safe_speed(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    """Return the kph up to which a vehicle makes its sharper free turn, which is twice its acceleration."""
    return 2 * acceleration(sheet, catalogue)


def carrying(scene: Scene, target: Target) -> Craft | None:
    """The vehicle that the target is, or is in. None for a target on foot."""
    return scene.vehicle_of(target.combatant) if target.combatant else target.vehicle


def shelter(scene: Scene, source: Fighter | None, victim: Fighter | None) -> Craft | None:
    """The closed vehicle that stands between the victim and harm from where `source` is.

    None if the victim is on foot, in an open or destroyed vehicle, or in the same one as `source`.
    """
    vehicle = scene.vehicle_of(victim) if victim else None
    if vehicle is None or vehicle.sheet.body == "open" or vehicle.sheet.destroyed:
        return None
    return None if source and source.vehicle == vehicle.id else vehicle


def require_exposed(scene: Scene, attacker: Fighter, target: Target, weapon: Weapon) -> None:
    """Refuse an explosive or an area weapon against somebody whom a closed vehicle shields."""
    if (weapon.explodes or weapon.area) and shelter(scene, attacker, target.combatant):
        raise Refusal(f"A closed vehicle shields {target.name} from {weapon.name}. Attack the vehicle instead.")


def strike(play: Play, vehicle: Craft, amount: int, bite: wounds.Bite | None, row: int | None) -> None:
    """Deal damage to a vehicle as hits down that row of the hit table, and report any wreck or explosion.

    With no row it strikes the hull, and then the structure. With no `bite`, armour stops nothing.
    """
    sheet, say, per_hit = vehicle.sheet, play.about(vehicle), play.catalogue.figures.vehicles.damage_a_hit
    was_destroyed, had_exploded = sheet.destroyed, sheet.exploded
    net = max(0, amount - (wounds.vehicle_armour(play, vehicle, bite) if bite else 0))
    hits, table = net // per_hit, play.catalogue.tables.vehicle_hits
    play.figures_of(vehicle).note(f"{net} damage makes {counted(hits, 'hit')}.")
    left = _down_the_row(play, vehicle, table.external[row - 1] if row else [], hits, "hull")
    _down_the_row(play, vehicle, table.internal[row - 1] if row else [], left, "structure")
    fastest = top_speed(sheet, play.catalogue)
    vehicle.speed = min(vehicle.speed, fastest)
    if not fastest:
        effects.lift(vehicle, EVASIVE)
    play.harmed(vehicle, amount, net, f"takes {counted(hits, 'hit')}")
    if sheet.exploded and not had_exploded:
        _explode(play, vehicle)
    elif sheet.destroyed and not was_destroyed:
        say.note(f"{vehicle.name} is destroyed.")
    if hits and sheet.flies and vehicle.altitude > 0 and not fastest:
        say.note(f"{vehicle.name} cannot stay up at {vehicle.altitude} m. The referee settles its fall.")


def _down_the_row(play: Play, vehicle: Craft, row: list[VehicleSystem], hits: int, frame: VehicleSystem) -> int:
    """Spend hits on a vehicle's systems in `row` in turn, and then on its `frame`, which is hull or structure.

    Return the hits left over. Once the hull is gone, they pass the outer systems by.
    """
    for system in row:
        if not hits or (frame == "hull" and not vehicle.sheet.hull_left):
            return hits
        limited = system == "armour" and not play.option(TO_THE_LETTER)
        most = play.catalogue.tables.vehicle_hits.armour_hits if limited else hits
        taken = _hit(play, vehicle, system, hits, 1 if len(row) > 1 else min(most, hits))
        if not taken and system in _HULL_IF_LACKING and len(row) > 1:
            taken = _hit(play, vehicle, frame, hits, 1)
        hits -= taken
    return hits - _hit(play, vehicle, frame, hits, hits) if hits else 0


def _hit(play: Play, vehicle: Craft, system: VehicleSystem, hits: int, share: int) -> int:
    """Put up to `share` of the hits on a system; people soak them all. Returns how many it took."""
    if system in ("cockpit", "passengers"):
        return _hit_people(play, vehicle, system, hits)
    if system == "cargo":
        return _hit_cargo(play, vehicle, share)
    if system == "weapon":
        return _hit_weapons(play, vehicle, share)
    if system in ENDURES:
        return _hit_machinery(play, vehicle, system, share)
    sheet = vehicle.sheet
    # Structure is followed one point below 0, where the vehicle explodes.
    room = {"hull": sheet.hull, "armour": sheet.armour, "structure": sheet.structure + 1}[system] - sheet.taken(system)
    if taken := max(0, min(share, room)):
        sheet.set_hits(system, sheet.taken(system) + taken)
        play.figures_of(vehicle).note(f"{system.capitalize()}: {counted(taken, 'hit')}.")
    return taken


def _hit_machinery(play: Play, vehicle: Craft, system: VehicleSystem, hits: int) -> int:
    """Put hits on a drive, power plant, comms, sensors or computer, with what follows. Returns how many it took."""
    sheet = vehicle.sheet
    fitted = {"drive": sheet.top_speed > 0, "comms": sheet.comms, "sensors": sheet.sensors, "computer": sheet.computer}
    taken = max(0, min(hits, ENDURES[system] - sheet.taken(system))) if fitted.get(system, True) else 0
    if not taken:
        return 0
    if system == "power plant" and not sheet.taken(system):
        driver, round_over = play.driver(vehicle), Until(clock=play.clock + play.rules.time.round_length)
        effects.put(vehicle, STALLED, until=effects.next_turn(play, driver, "end") if driver else round_over)
    sheet.set_hits(system, sheet.taken(system) + taken)
    _tell_system(play, vehicle, system, taken, _result(play, vehicle, system), out=is_out(sheet, system))
    if system == "power plant" and is_out(sheet, system):
        thrown = play.dice.roll(play.catalogue.figures.vehicles.power_plant_hull_hits)
        play.figures_of(vehicle).roll("Hull hits from the power plant", thrown)
        _down_the_row(play, vehicle, [], _down_the_row(play, vehicle, [], thrown.total, "hull"), "structure")
    return taken


def _tell_system(play: Play, vehicle: Craft, system: str, hits: int, result: str, *, out: bool) -> None:
    """Report hits on a system.

    Everybody hears if it is lost, but the number of hits would give away the damage past the armour.
    """
    play.figures_of(vehicle).note(f"{vehicle.name}'s {system}: {counted(hits, 'hit')}, {result}.")
    if out:
        play.instead_of_figures(vehicle).note(f"{vehicle.name}'s {system}: {result}.")


def _result(scene: Scene, vehicle: Craft, system: VehicleSystem) -> str:
    """Word what its hits have done to a drive or a power plant, or that a system is knocked out."""
    figures, hits = scene.catalogue.figures.vehicles, vehicle.sheet.taken(system)
    if is_out(vehicle.sheet, system):
        return "knocked out"
    if system == "drive":
        return f"speed {figures.drive_speed[hits] - 100}% and control {figures.drive_dm[hits]}"
    return "a round lost" if hits == 1 else f"speed {figures.power_plant_speed[hits] - 100}%"


def _hit_weapons(play: Play, vehicle: Craft, hits: int) -> int:
    """Put hits on a vehicle's weapons in order, until each is destroyed. Returns how many they took."""
    left = hits
    for mount in vehicle.sheet.weapons:
        before = left
        while left and not mount.destroyed:
            mount.hits, left = mount.hits + 1, left - 1
        if left < before:
            result = "destroyed" if mount.destroyed else f"{play.catalogue.figures.vehicles.weapon_dm} to hit"
            _tell_system(play, vehicle, f"weapon {mount.name}", before - left, result, out=mount.destroyed)
    return hits - left


def _hit_cargo(play: Play, vehicle: Craft, hits: int) -> int:
    """Report hits on a vehicle's cargo. Returns how many it took, which is none if there is no cargo."""
    if not vehicle.sheet.cargo:
        return 0
    damage = hits * play.catalogue.figures.vehicles.damage_a_hit
    play.about(vehicle).note(f"{vehicle.name}'s cargo is hit.")
    play.figures_of(vehicle).note(f"It takes {counted(hits, 'hit')}: for a vehicle carried, /damage {damage}.")
    return hits


def _hit_people(play: Play, vehicle: Craft, system: VehicleSystem, hits: int) -> int:
    """Share hits among a vehicle's crew or passengers, at 1d6 damage each. Returns how many they took."""
    people = [who for who in living_aboard(play, vehicle) if (who.seat == PASSENGER) == (system == "passengers")]
    if not people:
        return 0
    play.figures_of(vehicle).note(f"{system.capitalize()}: {counted(hits, 'hit')}.")
    each, odd = divmod(min(hits, _MOST_DICE * len(people)), len(people))
    shares = [(who, each + (place < odd)) for place, who in enumerate(people)]
    # All the crew dice come before anybody's saves.
    for who, thrown in [(who, play.dice.roll(Plain(dice, 6))) for who, dice in shares if dice]:
        play.about(vehicle, who).roll(f"Damage to {who.name}", thrown)
        hurt(play, who, thrown.total, wounds.Bite(area=True))
    return hits


def _explode(play: Play, vehicle: Craft) -> None:
    """Blow a vehicle up, harming those aboard, and on a map those nearby.

    With no map, those outside are left to the referee.
    """
    blast, say = play.catalogue.figures.vehicles.explosion, play.about(vehicle)
    reach = f"{blast.near} to {blast.near_metres} m and {blast.far} to {blast.far_metres} m"
    by_hand = "" if vehicle.at else " The referee applies that to anybody outside."
    say.note(f"{vehicle.name} explodes: {reach}.{by_hand}")
    if people := living_aboard(play, vehicle):
        thrown = play.dice.roll(blast.near)
        play.about(vehicle, *([] if any(not who.hidden for who in people) else people)).roll("Explosion", thrown)
        for who in people:
            hurt(play, who, thrown.total, wounds.Bite())
    if vehicle.at:
        near, far = play.dice.roll(blast.near), play.dice.roll(blast.far)
        say.roll(f"Outside, to {blast.near_metres} m", near)
        say.roll(f"Outside, to {blast.far_metres} m", far)
        for caught in blasts.go_off(play, vehicle.at, blast.near_metres, reach=blast.far_metres):
            if (victim := caught.combatant) and victim.vehicle != vehicle.id and not shelter(play, None, victim):
                hurt(play, victim, (near if (caught.metres or 0) <= blast.near_metres else far).total, wounds.Bite())


def living_aboard(scene: Scene, vehicle: Craft) -> list[Fighter]:
    return [who for who in scene.aboard(vehicle) if not who.sheet.dead]


def hurt(play: Play, who: Fighter, amount: int, bite: wounds.Bite) -> None:
    """Deal damage to somebody in or near a vehicle, less their own armour."""
    wounds.wound(play, who, amount, max(0, amount - wounds.personal_armour(play, who, bite)))
