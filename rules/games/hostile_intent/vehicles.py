"""What a vehicle can do as it stands, what it does for those inside, and what hits do to it."""

from rules.dice import Plain
from rules.engine import PASSENGER, TO_THE_LETTER, Until, blasts, effects, row_for
from rules.text import Refusal, counted
from . import wounds
from .catalogue import Catalogue, Weapon
from .figures import VehicleSystem
from .sheet import Craft, Fighter, Play, Scene, Target, VehicleSheet

EVASIVE = "evasive"  # The effect on a vehicle whose driver is weaving.
STALLED = "stalled"  # The effect on a vehicle that has lost a round's power.
# The hits that put each system out.
ENDURES: dict[VehicleSystem, int] = {"drive": 3, "power plant": 3, "comms": 1, "sensors": 1, "computer": 1}
# A hit on one of these goes to the hull if the vehicle has no such system left.
_HULL_IF_LACKING: tuple[VehicleSystem, ...] = ("weapon", "drive", "sensors")
_MOST_DICE = 100  # The most damage dice that are rolled for one person aboard. More would only be slower.


def is_out(sheet: VehicleSheet, system: VehicleSystem) -> bool:
    """Whether a system has taken all the hits that it can."""
    return sheet.taken(system) >= ENDURES[system]


def top_speed(sheet: VehicleSheet, catalogue: Catalogue) -> int:
    """A vehicle's top speed in kph, lowered by damage to its drive and power plant. It is 0 if destroyed."""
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


def strike(play: Play, vehicle: Craft, amount: int, penetration: wounds.Penetration | None, row: int | None) -> None:
    """Deal damage to a vehicle, less its armour, as a hit for each 3 points. Report it, with any wreck or explosion.

    `row` is the row of the hit table, from 1 to 6; with None, the hits go to the hull and then the structure. With no
    `penetration`, armour stops nothing. Hits may wound those aboard, and an explosion those nearby too. The vehicle
    slows to whatever top speed it has left, and stops evading if that is 0.
    """
    sheet = vehicle.sheet
    say = play.about(vehicle)
    table = play.catalogue.tables.vehicle_hits
    was_destroyed = sheet.destroyed
    had_exploded = sheet.exploded
    armour = wounds.strike_vehicle_armour(play, vehicle, penetration) if penetration else 0
    net = max(0, amount - armour)
    hits = net // play.catalogue.figures.vehicles.damage_a_hit
    play.figures_of(vehicle).note(f"{net} damage makes {counted(hits, 'hit')}.")
    left = _spend_hits(play, vehicle, table.external[row - 1] if row else [], hits, "hull")
    _spend_hits(play, vehicle, table.internal[row - 1] if row else [], left, "structure")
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


def _spend_hits(play: Play, vehicle: Craft, row: list[VehicleSystem], hits: int, frame: VehicleSystem) -> int:
    """Put hits on each system in `row` in turn and then on the `frame`, `hull` or `structure`, and report them.

    Return the hits left over. Where a row has several systems each takes one hit, and for some that cannot, the frame
    takes it instead. A lone system takes all that it can, though armour takes only a few unless `to-the-letter` is on.
    If `frame` is the hull, nothing more is hit once the hull is gone.
    """
    for system in row:
        if not hits or (frame == "hull" and not vehicle.sheet.hull_left):
            return hits
        if len(row) > 1:
            share = 1
        elif system == "armour" and not play.option(TO_THE_LETTER):
            share = min(hits, play.catalogue.tables.vehicle_hits.armour_hits)
        else:
            share = hits
        taken = _hit(play, vehicle, system, hits, share)
        if not taken and system in _HULL_IF_LACKING and len(row) > 1:
            taken = _hit(play, vehicle, frame, hits, 1)
        hits -= taken
    if hits:
        hits -= _hit(play, vehicle, frame, hits, hits)
    return hits


def _hit(play: Play, vehicle: Craft, system: VehicleSystem, hits: int, share: int) -> int:
    """Put up to `share` hits on one system of a vehicle, report what follows, and return how many it took.

    An occupied cockpit or cabin takes all the `hits` that are left, whatever its share.
    """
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
    most = {"hull": sheet.hull, "armour": sheet.armour, "structure": sheet.structure + 1}[system]
    taken = max(0, min(share, most - sheet.taken(system)))
    if taken:
        sheet.set_hits(system, sheet.taken(system) + taken)
        play.figures_of(vehicle).note(f"{system.capitalize()}: {counted(taken, 'hit')}.")
    return taken


def _hit_machinery(play: Play, vehicle: Craft, system: VehicleSystem, hits: int) -> int:
    """Put hits on a drive, power plant, comms, sensors or computer, report them, and return how many it took.

    A system that is not fitted, or is out already, takes none. A power plant's first hit stalls the vehicle for a
    round, and its last rolls further hits on the hull and then the structure.
    """
    sheet = vehicle.sheet
    fitted = {"drive": sheet.top_speed > 0, "comms": sheet.comms, "sensors": sheet.sensors, "computer": sheet.computer}
    taken = max(0, min(hits, ENDURES[system] - sheet.taken(system))) if fitted.get(system, True) else 0
    if not taken:
        return 0
    if system == "power plant" and not sheet.taken(system):
        if driver := play.driver(vehicle):
            until = effects.next_turn(play, driver, "end")
        else:
            until = Until(clock=play.clock + play.rules.time.round_length)
        effects.put(vehicle, STALLED, until=until)
    sheet.set_hits(system, sheet.taken(system) + taken)
    _tell_system(play, vehicle, system, taken, _describe_damage(play, vehicle, system), out=is_out(sheet, system))
    if system == "power plant" and is_out(sheet, system):
        thrown = play.dice.roll(play.catalogue.figures.vehicles.power_plant_hull_hits)
        play.figures_of(vehicle).roll("Hull hits from the power plant", thrown)
        left = _spend_hits(play, vehicle, [], thrown.total, "hull")
        _spend_hits(play, vehicle, [], left, "structure")
    return taken


def _tell_system(play: Play, vehicle: Craft, system: str, hits: int, result: str, *, out: bool) -> None:
    """Report the hits on a vehicle's system and their `result`, to those who may see its figures.

    If the system is `out`, everybody else hears the result too, but not the hits, which would give away the armour.
    """
    play.figures_of(vehicle).note(f"{vehicle.name}'s {system}: {counted(hits, 'hit')}, {result}.")
    if out:
        play.instead_of_figures(vehicle).note(f"{vehicle.name}'s {system}: {result}.")


def _describe_damage(scene: Scene, vehicle: Craft, system: VehicleSystem) -> str:
    """Word what its hits have done to a drive or a power plant, or that a system is knocked out."""
    figures = scene.catalogue.figures.vehicles
    hits = vehicle.sheet.taken(system)
    if is_out(vehicle.sheet, system):
        return "knocked out"
    if system == "drive":
        return f"speed {figures.drive_speed[hits] - 100}% and control {figures.drive_dm[hits]}"
    return "a round lost" if hits == 1 else f"speed {figures.power_plant_speed[hits] - 100}%"


def _hit_weapons(play: Play, vehicle: Craft, hits: int) -> int:
    """Put hits on a vehicle's weapons in order, each until it is destroyed, and report them.

    Return how many hits they took.
    """
    left = hits
    for mount in vehicle.sheet.weapons:
        before = left
        while left and not mount.destroyed:
            mount.hits += 1
            left -= 1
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
    """Wound a vehicle's `passengers`, or the crew in its `cockpit`, with 1d6 for each hit, shared evenly among them.

    Only sealed armour counts. Return the hits taken: all of them, or 0 if nobody living sits there.
    """
    in_cabin = system == "passengers"
    people = [who for who in living_aboard(play, vehicle) if (who.seat == PASSENGER) == in_cabin]
    if not people:
        return 0
    play.figures_of(vehicle).note(f"{system.capitalize()}: {counted(hits, 'hit')}.")
    dice_each, odd_dice = divmod(min(hits, _MOST_DICE * len(people)), len(people))
    # Everybody's damage is rolled before anybody's saves, so that typed dice have a simple order.
    rolls = []
    for place, who in enumerate(people):
        dice = dice_each + 1 if place < odd_dice else dice_each
        if dice:
            rolls.append((who, play.dice.roll(Plain(dice, 6))))
    for who, thrown in rolls:
        play.about(vehicle, who).roll(f"Damage to {who.name}", thrown)
        _wound_through_armour(play, who, thrown.total, wounds.Penetration(area=True))
    return hits


def _explode(play: Play, vehicle: Craft) -> None:
    """Blow a vehicle up, harming those aboard, and on a map the combatants nearby, and report it.

    Other vehicles, and those shut inside them, are not harmed. On a map the blast is marked, and lifts the fog from the
    unhidden pieces in its reach. With no map, those outside are left to the referee.
    """
    blast = play.catalogue.figures.vehicles.explosion
    say = play.about(vehicle)
    reach = f"{blast.near} to {blast.near_metres} m and {blast.far} to {blast.far_metres} m"
    by_hand = "" if vehicle.at else " The referee applies that to anybody outside."
    say.note(f"{vehicle.name} explodes: {reach}.{by_hand}")
    if people := living_aboard(play, vehicle):
        thrown = play.dice.roll(blast.near)
        # If all aboard are hidden, the roll is hidden with them, since it would show that somebody is there.
        all_hidden = all(who.hidden for who in people)
        say_aboard = play.about(vehicle, *people) if all_hidden else say
        say_aboard.roll("Explosion", thrown)
        for who in people:
            _wound_through_armour(play, who, thrown.total, wounds.Penetration())
    if vehicle.at:
        near = play.dice.roll(blast.near)
        far = play.dice.roll(blast.far)
        say.roll(f"Outside, to {blast.near_metres} m", near)
        say.roll(f"Outside, to {blast.far_metres} m", far)
        for caught in blasts.go_off(play, vehicle.at, blast.near_metres, reach=blast.far_metres):
            victim = caught.combatant
            if victim and victim.vehicle != vehicle.id and not shelter(play, None, victim):
                thrown = near if (caught.metres or 0) <= blast.near_metres else far
                _wound_through_armour(play, victim, thrown.total, wounds.Penetration())


def living_aboard(scene: Scene, vehicle: Craft) -> list[Fighter]:
    """List those aboard a vehicle who are not dead, the driver and the unconscious included."""
    return [who for who in scene.aboard(vehicle) if not who.sheet.dead]


def _wound_through_armour(play: Play, who: Fighter, amount: int, penetration: wounds.Penetration) -> None:
    """Deal and report damage to the torso of somebody in or near a vehicle, less their own armour."""
    armour = wounds.strike_armour(play, who, penetration)
    wounds.wound(play, who, amount, max(0, amount - armour))
