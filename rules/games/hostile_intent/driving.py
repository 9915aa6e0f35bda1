"""A round of driving: speed, turns, climbing and diving, and what follows a failed control roll."""

import math
from dataclasses import dataclass
from functools import partial

from rules.dice import Plain
from rules.engine import Combatant, Health, Modifier, Outcome, Piece, Situation, Vehicle, VehicleRules, effects, named
from rules.engine.state import DRIVER, GUNNER, PASSENGER
from rules.text import Refusal, counted, listed, units
from rules.views.status import motion
from . import checks, healing, vehicle_line, vehicles, wounds
from .catalogue import Catalogue
from .figures import Turns
from .initiative import significant
from .sheet import Craft, Order, Plan, Play, Scene, Sheet, VehicleSheet


@dataclass(frozen=True, slots=True)
class _CheckedCourse:
    """One round's speed, turn and climb, once they have been checked."""

    speed: int
    turn: int
    climb: int
    free_turn: int  # As much of the turn as needs no roll.
    speed_before: int

    def changes(self, turn: str) -> str:
        """Describe the manoeuvre for a headline: `speeds up to 90 kph and turns 45° left`.

        `turn` is the words for the turn that was made, or "" for none.
        """
        changes = []
        if self.speed != self.speed_before:
            verb = "speeds up" if self.speed > self.speed_before else "slows"
            changes.append(f"{verb} to {self.speed} kph" if self.speed else "stops")
        if turn:
            changes.append(turn)
        if self.climb:
            verb = "climbs" if self.climb > 0 else "dives"
            changes.append(f"{verb} {abs(self.climb)} m")
        if changes:
            return listed(changes)
        return "holds its course" if self.speed else "stands still"


def vehicle_turn(scene: Scene, order: Order) -> Plan:
    """Plan one round of driving: a change of speed, a turn, a climb or evasion.

    It costs a minor action, or a significant one with a tight turn or evasion. A stalled vehicle only coasts, at no
    cost. Refuse a vehicle that cannot move, or a course that it cannot make. Driving twice in a round is a breach of
    the rules.
    """
    driver = order.actor
    vehicle = order.vehicle
    assert vehicle is not None
    if not vehicles.top_speed(vehicle.sheet, scene.catalogue):
        raise Refusal(f"{vehicle.name} cannot move. A referee mends it with /encounter edit and “repaired”.")
    if effects.find(vehicle, vehicles.STALLED):
        return Plan(order, partial(_coast, vehicle))
    course = _checked_course(scene, order, vehicle)
    evasive = vehicles.EVASIVE in order.situation

    def resolve(play: Play) -> None:
        """Set the vehicle's speed, altitude and heading, with any control rolls, and report its motion."""
        driver.sheet.tempo.drove = play.fight is not None
        effects.lift(vehicle, vehicles.EVASIVE)
        vehicle.speed = course.speed
        vehicle.altitude += course.climb
        in_control = _steer(play, order, vehicle, course)
        if in_control and evasive:
            _evade(play, order, vehicle)
        _tell_motion(play, vehicle)

    breaches = []
    if scene.fight and driver.sheet.tempo.drove:
        breaches.append(f"{driver.name} has driven once this round already.")
    needs_roll = evasive or course.turn != course.free_turn
    return Plan(order, resolve, significant(scene) if needs_roll else 1, breaches)


def _coast(vehicle: Craft, play: Play) -> None:
    """Report that a stalled vehicle coasts this round, with a note of its speed and heading, and end its evasion.

    Outside a fight the stall ends too.
    """
    play.about(vehicle).headline(f"{vehicle.name} has no power this round, and coasts", "failure")
    effects.lift(vehicle, vehicles.EVASIVE)
    if not play.fight:
        effects.lift(vehicle, vehicles.STALLED)
    _tell_motion(play, vehicle)


def _checked_course(scene: Scene, order: Order, vehicle: Craft) -> _CheckedCourse:
    """Return the course that an order asks for. Refuses a speed or a turn that the vehicle cannot make."""
    top = vehicles.top_speed(vehicle.sheet, scene.catalogue)
    now = min(vehicle.speed, top)
    speed = now if order.speed is None else order.speed
    reach = _speeds(scene, vehicle, order.climb)
    if speed not in reach:
        thrust = vehicles.acceleration(vehicle.sheet, scene.catalogue)
        slope = "climb" if order.climb > 0 else "dive"
        manner = f" in that {slope}" if order.climb else ""
        raise Refusal(
            f"From {now} kph, {vehicle.name} can reach {reach.start} to {reach.stop - 1} kph this round{manner}. "
            f"Its acceleration is {thrust} and its top speed {top}."
        )
    limits = _turns_at(scene, vehicle, speed)
    if abs(order.turn) > limits.tight:
        raise Refusal(
            f"At {speed} kph, {vehicle.name} turns {limits.free}° freely and {limits.tight}° with a roll. "
            f"Its safe speed is {vehicles.safe_speed(vehicle.sheet, scene.catalogue)} kph."
        )
    free_turn = max(-limits.free, min(limits.free, order.turn))
    return _CheckedCourse(speed, order.turn, order.climb, free_turn, vehicle.speed)


def _speeds(scene: Scene, vehicle: Craft, climb: int) -> range:
    """Return the speeds in kph that a vehicle can reach this round, with a `climb` in metres (negative to dive).

    Refuse a climb or a dive that it cannot make.
    """
    top = vehicles.top_speed(vehicle.sheet, scene.catalogue)
    thrust = vehicles.acceleration(vehicle.sheet, scene.catalogue)
    now = min(vehicle.speed, top)
    braking = 2 * thrust if vehicle.sheet.movement == "ground" else thrust
    slowest = max(0, now - braking)
    fastest = min(top, now + thrust + _acceleration_from_climb(scene, vehicle, climb, thrust))
    return range(slowest, fastest + 1)


def _acceleration_from_climb(scene: Scene, vehicle: Craft, climb: int, thrust: int) -> int:
    """Return the kph that a dive adds to a vehicle's acceleration, `thrust`, or as a negative what a climb costs.

    `climb` is in metres, and negative for a dive. Refuse one that the vehicle cannot make.
    """
    sheet = vehicle.sheet
    if not climb:
        return 0
    if not sheet.flies and sheet.movement != "submersible":
        raise Refusal(f"{vehicle.name} neither flies nor dives. Leave climb out.")
    most = thrust // 2 if sheet.movement == "fixed wing" and sheet.agility < 0 else thrust
    if climb > most:
        raise Refusal(f"{vehicle.name} can climb {most} m a round at most.")
    travel = int(vehicle.speed * Vehicles.metres_a_round + 1e-9)  # The 1e-9 keeps a whole number from rounding down.
    deepest = max(thrust, travel)
    if -climb > deepest:
        raise Refusal(f"At {vehicle.speed} kph, {vehicle.name} can dive {deepest} m a round at most.")
    if sheet.flies and climb < 0 and vehicle.altitude + climb < 0:
        raise Refusal(f"{vehicle.name} is at {vehicle.altitude} m, and cannot dive below the ground.")
    if not sheet.flies and climb > 0 and vehicle.altitude + climb > 0:
        raise Refusal(f"{vehicle.name} is at {vehicle.altitude} m, and cannot climb above the surface.")
    return min(-climb, most)


def _turns_at(scene: Scene, vehicle: Craft, speed: int) -> Turns:
    """Return the limits on turning at this speed: one set up to the vehicle's safe speed, another above it."""
    figures = scene.catalogue.figures.vehicles
    return figures.safe_turns if speed <= vehicles.safe_speed(vehicle.sheet, scene.catalogue) else figures.fast_turns


def _control_roll(play: Play, order: Order, vehicle: Craft, label: str) -> Outcome:
    """Roll the driver's task to control a vehicle, and return the outcome for the caller to report.

    It takes their skill and DEX, the vehicle's Agility, any damage to its drive, and typed modifiers.
    """
    sheet = vehicle.sheet
    drive_dm = play.catalogue.figures.vehicles.drive_dm
    on_the_surface = "Drive" if sheet.movement == "ground" else "Seafarer"
    skill = "Flyer" if sheet.flies else on_the_surface
    modifiers = [
        *checks.ability(play, order.actor, skill, "DEX", sheet.speciality),
        *named(Modifier("Agility", sheet.agility), Modifier("damaged drive", drive_dm[sheet.taken("drive")])),
        *checks.typed_dms(play, order),
    ]
    return checks.task(play, label, modifiers).roll(play.dice)


def _steer(play: Play, order: Order, vehicle: Craft, course: _CheckedCourse) -> bool:
    """Turn a vehicle and report its manoeuvre, with a control roll for a tight turn. Return False if control is lost.

    A narrow failure, or any failure at a speed of 0, makes only the free part of the turn. A worse one skids, spins or
    collides, and makes none of the turn.
    """
    say = play.about(vehicle)
    if course.turn == course.free_turn:
        vehicle.turn(course.turn)
        turn = _turning(course.turn) if course.turn else ""
        say.headline(f"{vehicle.name} {course.changes(turn)}")
        return True
    outcome = _control_roll(play, order, vehicle, "Tight turn")
    # A vehicle with no speed cannot lose control.
    if course.speed and -outcome.margin >= play.catalogue.tables.mishaps.skid:
        _lose_control(play, order, vehicle, outcome)
        return False
    made = course.turn if outcome.success else course.free_turn
    vehicle.turn(made)
    turn = _turning(made) if outcome.success else f"only {_turning(made)}"
    headline = f"{vehicle.name} {course.changes(turn)}"
    checks.tell_outcome(say, outcome, headline, headline)
    return True


def _lose_control(play: Play, order: Order, vehicle: Craft, outcome: Outcome) -> None:
    """Apply and report a badly failed control roll: the vehicle skids and slows, spins to a stop, or collides.

    A collision stops it too, and harms it and those aboard.
    """
    say = play.about(vehicle)
    mishaps = play.catalogue.tables.mishaps
    missed_by = -outcome.margin

    def tell(mishap: str) -> None:
        """Report the mishap as the headline, and then the failed roll."""
        say.headline(f"{vehicle.name} {mishap}", "failure")
        checks.tell_task(say, outcome)

    if missed_by >= mishaps.collision:
        tell("collides")
        Vehicles().collide(play, vehicle, vehicle.speed, order.situation)
        vehicle.speed = 0
    elif missed_by >= mishaps.spin:
        tell("spins")
        thrown = play.dice.roll(mishaps.spin_degrees)
        say.roll("Degrees of spin", thrown)
        vehicle.turn(thrown.total)
        vehicle.speed = 0
    else:
        tell("skids")
        vehicle.speed = vehicle.speed * mishaps.skid_speed // 100


def _turning(degrees: int) -> str:
    """Word a turn as `turns 45° left`. Negative degrees are to the left."""
    return f"turns {abs(degrees)}° {'left' if degrees < 0 else 'right'}"


def _evade(play: Play, order: Order, vehicle: Craft) -> None:
    """Roll and report evasive driving.

    An Effect above 0 comes off attacks at and from the vehicle until the driver's next turn. Any other result does
    nothing.
    """
    outcome = _control_roll(play, order, vehicle, "Evasive driving")
    say = play.about(vehicle)
    checks.tell_task(say, outcome)
    if outcome.margin > 0:
        effects.put(vehicle, vehicles.EVASIVE, outcome.margin, effects.next_turn(play, order.actor, "start"))
        say.note(f"Attacks at it and from it take -{outcome.margin} until the driver's next turn.")
    else:
        say.note("The weaving hinders nobody.")


def _tell_motion(play: Play, vehicle: Craft) -> None:
    """Report how a vehicle is now moving, such as its speed and heading, in a note."""
    play.about(vehicle).note(" · ".join(motion(play, vehicle)))


class Vehicles(VehicleRules[Sheet, VehicleSheet, Catalogue]):
    """What the shared commands need to know of Hostile Intent's vehicles."""

    sheets = vehicle_line.VehicleSheets()
    speed_unit = "kph"
    metres_a_round = 1000 * healing.Time.round_length / units.HOUR
    seats = (DRIVER, GUNNER, PASSENGER)

    def capacity(self, vehicle: Craft) -> int:
        """Count the places aboard, for crew and passengers together."""
        return vehicle.sheet.crew + vehicle.sheet.passengers

    def top_speed(self, vehicle: Craft) -> int:
        """Return the top speed in kph as built, ignoring damage, so that a referee may set any speed up to it."""
        return vehicle.sheet.top_speed

    def health(self, vehicle: Craft) -> Health:
        """Rate a vehicle as dead if destroyed, and injured if it or a mounted weapon has been hit."""
        sheet = vehicle.sheet
        return Health.of(dead=sheet.destroyed, hurt=sheet.hits or any(mount.hits for mount in sheet.weapons))

    def figures(self, vehicle: Craft) -> str:
        """Write a vehicle's state: `Hull 1/5 Structure 5/5, drive hits 1`, with its Armour if that has been hit.

        Systems and weapons that are out are left to `marks`, since anybody may see those.
        """
        sheet = vehicle.sheet
        structure = max(0, sheet.structure - sheet.taken("structure"))
        frame = f"Hull {sheet.hull_left}/{sheet.hull} Structure {structure}/{sheet.structure}"
        if sheet.taken("armour"):
            frame += f" Armour {sheet.armour_left}/{sheet.armour}"
        if sheet.destroyed:
            return frame
        damaged = [each for each in vehicles.ENDURES if sheet.taken(each) and not vehicles.is_out(sheet, each)]
        systems = [f"{each} hits {sheet.taken(each)}" for each in damaged]
        mounts = [f"{mount.name} damaged" for mount in sheet.weapons if mount.hits and not mount.destroyed]
        return ", ".join([frame, *systems, *mounts])

    def marks(self, vehicle: Craft) -> list[str]:
        """List what anybody sees of a vehicle's damage: `destroyed`, or each system and weapon that is out."""
        sheet = vehicle.sheet
        if sheet.destroyed:
            return ["destroyed"]
        return [
            *(f"{each} out" for each in vehicles.ENDURES if vehicles.is_out(sheet, each)),
            *(f"{mount.name} out" for mount in sheet.weapons if mount.destroyed),
        ]

    def has_altitude(self, vehicle: Craft) -> bool:
        """Whether the vehicle flies or is a submersible."""
        return vehicle.sheet.flies or vehicle.sheet.movement == "submersible"

    def check_seat(self, scene: Scene, vehicle: Craft, seat: str) -> None:
        """Refuse a gunner's seat in a vehicle whose weapons all have a gunner, or that has none."""
        weapons = len(vehicle.sheet.weapons)
        if seat == GUNNER and sum(who.seat == GUNNER for who in scene.aboard(vehicle)) >= weapons:
            cause = f"a gunner for each of its {counted(weapons, 'weapon')}" if weapons else "no weapon for a gunner"
            raise Refusal(f"{vehicle.name} has {cause}. Take another seat.")

    def speeds(self, scene: Scene, vehicle: Craft) -> range:
        """Return the speeds that the vehicle can reach this round, without climbing or diving."""
        return _speeds(scene, vehicle, 0)

    def free_turn(self, scene: Scene, vehicle: Craft, speed: int) -> int:
        """Return the degrees turned with no roll, which depend on whether the speed is safe for the vehicle."""
        return _turns_at(scene, vehicle, speed).free

    def collide(self, play: Play, piece: Piece, speed: int, typed: Situation) -> None:
        """Roll a collision's damage by its speed, and deal it to a vehicle and those aboard, or to one on foot.

        Riders take a quarter unless they are unbelted, which `typed` may say of them all. Personal armour stops none.
        """
        figures = play.catalogue.figures.vehicles
        thrown = play.dice.roll(Plain(math.ceil(speed / figures.kph_a_die), 6))
        if not thrown.faces:
            play.about(piece).note("At that speed it does no harm.")
            return
        play.about(piece).roll(f"Collision at {speed} kph", thrown)
        if isinstance(piece, Combatant):
            wounds.wound(play, piece, thrown.total, thrown.total)
            return
        assert isinstance(piece, Vehicle)
        vehicles.strike(play, piece, thrown.total, wounds.Penetration(), None)
        for who in vehicles.living_aboard(play, piece):
            belted = "unbelted" not in play.lasting(who) | typed
            amount = thrown.total // figures.belted_share if belted else thrown.total
            play.about(who).note(
                f"{who.name} is {'belted in: a quarter' if belted else 'unbelted: all of it'}, {amount}."
            )
            wounds.wound(play, who, amount, amount)
