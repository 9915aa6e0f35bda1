"""Driving for a round, and what happens to a vehicle that is hit or goes out of control."""

from functools import partial
from typing import NamedTuple

from rules.dice import Plain
from rules.engine import Health, Modifier, Piece, Situation, Vehicle, VehicleRules, named, total_of
from rules.text import Refusal
from . import checks, initiative, vehicle_line, wounds
from .catalogue import Catalogue, Mishap
from .sheet import Craft, Order, Plan, Play, Scene, Sheet, VehicleSheet

BEARING = "1d10×36"
_TABLE_DICE = "2d10"
_ABOUT_FACE = 180


class Manoeuvre(NamedTuple):
    """One round of driving that has been checked: its words, its new speed and turn, and any roll that it takes."""

    deed: str  # The headline's words after the vehicle's name: `turns 45° left`.
    speed: int
    turn: int
    check: str | None  # The name of the RS roll, if it takes one.
    skids: bool = False  # Whether a failure is a spin, with no roll on the table.


def drive(scene: Scene, order: Order) -> Plan:
    """Plan one round of driving: a change of speed, a turn, an emergency stop or a skid turn.

    Refuse a climb, a wrecked vehicle, a turn with jammed steering, or a speed or manoeuvre that the vehicle cannot
    manage. Driving twice in a round is listed as a breach of the rules.
    """
    who = order.actor
    vehicle = order.vehicle
    assert vehicle is not None
    if order.climb:
        raise Refusal("These vehicles keep to the ground. Leave climb out.")
    if vehicle.sheet.wrecked:
        raise Refusal(f"{vehicle.name} is wrecked. Get out with /vehicle leave.")
    if vehicle.sheet.jammed and (order.turn or "skid turn" in order.situation):
        raise Refusal(f"{vehicle.name}'s steering is jammed, so it cannot turn. It can still change speed.")
    if "emergency stop" in order.situation:
        move = _emergency_stop(order, vehicle)
    elif "skid turn" in order.situation:
        move = _skid_turn(scene, order, vehicle)
    else:
        move = _plain_manoeuvre(scene, order, vehicle)
    breaches = initiative.move_breaches(scene, who)
    if who.sheet.round.drove:
        breaches.append(f"{who.name} has already driven this round.")
    return Plan(order, partial(_resolve_manoeuvre, order, vehicle, move), breaches=breaches)


def _resolve_manoeuvre(order: Order, vehicle: Craft, move: Manoeuvre, play: Play) -> None:
    """Set a vehicle's speed and heading by a manoeuvre, after any RS roll, and report it.

    A failed roll spins the vehicle, or rolls on the table of lost control. The driver is marked as having driven.
    """
    order.actor.sheet.round.drove = play.fight is not None
    say = play.about(vehicle)
    if move.check:
        outcome = checks.roll_score(play, order.actor, "RS", move.check, order.dms)
        if outcome.success:
            say.headline(f"{vehicle.name} {move.deed}", "success")
        else:
            say.headline(f"{vehicle.name} goes out of control", "failure")
        play.about(vehicle, order.actor).check(outcome)
        if not outcome.success:
            _lose_control(play, vehicle, move)
            return
    else:
        say.headline(f"{vehicle.name} {move.deed}", "plain")
    vehicle.speed = move.speed
    vehicle.heading = (vehicle.heading + move.turn) % 360
    say.note(f"Speed {vehicle.speed} m/turn · Heading {vehicle.heading}")


def _lose_control(play: Play, vehicle: Craft, move: Manoeuvre) -> None:
    """Apply and report a failed manoeuvre: a skid turn spins, and any other rolls on the table of lost control.

    Before that roll the vehicle takes the manoeuvre's speed, unless that is 0. It does not make the turn.
    """
    if move.skids:
        _spin(play, vehicle)
        return
    vehicle.speed = move.speed or vehicle.speed  # A failed stop keeps the old speed.
    _roll_on(play, vehicle, "Control lost", play.catalogue.tables.lost_control, [Modifier("speed", vehicle.speed)])


def _plain_manoeuvre(scene: Scene, order: Order, vehicle: Craft) -> Manoeuvre:
    """Work out a plain change of speed and any turn. Only a turn above the vehicle's turn speed needs a roll.

    Refuses a speed that is out of reach, too sharp a turn, or a turn at a standstill if the vehicle cannot pivot.
    """
    speed = _new_speed(order, vehicle)
    sharpest = scene.catalogue.tables.driving.sharpest_turn
    if abs(order.turn) > sharpest:
        raise Refusal(f"A turn is {sharpest}° at most, to the right or, with a minus, to the left.")
    if order.turn and not (speed or vehicle.speed or vehicle.sheet.model.pivots):
        raise Refusal(f"{vehicle.name} cannot turn at a standstill. Give it a speed as well.")
    if order.turn:
        deed = f"turns {abs(order.turn)}° {'right' if order.turn > 0 else 'left'}"
    elif speed != vehicle.speed:
        verb = "speeds up" if speed > vehicle.speed else "slows"
        deed = f"{verb} to {speed} m/turn" if speed else "stops"
    else:
        deed = "holds its course" if speed else "stands still"
    risky = order.turn and speed > vehicle.sheet.now("turn_speed")
    return Manoeuvre(deed, speed, order.turn, "Turn above turn speed" if risky else None)


def _speeds(vehicle: Craft) -> range:
    """Return the speeds that a vehicle can brake or accelerate to this round, allowing for its damage."""
    sheet = vehicle.sheet
    slowest = max(0, vehicle.speed - sheet.now("braking"))
    fastest = min(sheet.now("top_speed"), vehicle.speed + sheet.now("acceleration"))
    return range(slowest, max(slowest, fastest) + 1)


def _new_speed(order: Order, vehicle: Craft) -> int:
    """Return the speed that an order asks for, or the present one. Refuses one that cannot be reached this round."""
    if order.speed is None:
        return vehicle.speed
    sheet = vehicle.sheet
    speeds = _speeds(vehicle)
    slowest, fastest = speeds[0], speeds[-1]
    if not slowest <= order.speed <= fastest:
        halt = " An “emergency stop” halts it from any speed." if 0 <= order.speed < slowest else ""
        raise Refusal(
            f"From {vehicle.speed}, {vehicle.name} can reach {slowest} to {fastest} m/turn this round "
            f"(acceleration {sheet.now('acceleration')}, braking {sheet.now('braking')}, "
            f"top speed {sheet.now('top_speed')}).{halt}"
        )
    return order.speed


def _emergency_stop(order: Order, vehicle: Craft) -> Manoeuvre:
    """Work out a stop from any speed, which takes an RS roll.

    Refuses one with a speed or a turn, or at a standstill.
    """
    if order.speed or order.turn:
        raise Refusal("An emergency stop ends at speed 0, in a straight line. Leave speed and turn out.")
    if not vehicle.speed:
        raise Refusal(f"{vehicle.name} is standing still already.")
    return Manoeuvre("makes an emergency stop", 0, 0, "Emergency stop")


def _skid_turn(scene: Scene, order: Order, vehicle: Craft) -> Manoeuvre:
    """Work out a skid that turns a vehicle about and stops it. Refuses a vehicle or a speed that does not allow one."""
    slowest, fastest = scene.catalogue.figures.vehicles.skid_speeds
    if not vehicle.sheet.model.skids:
        raise Refusal(f"{vehicle.name} cannot make a skid turn; no hover vehicle or transport can. Use turn instead.")
    if not slowest <= vehicle.speed <= fastest:
        raise Refusal(f"A skid turn needs a speed of {slowest} to {fastest}, and {vehicle.name} is at {vehicle.speed}.")
    if order.speed or abs(order.turn) not in (0, _ABOUT_FACE):
        raise Refusal(f"A skid turn is {_ABOUT_FACE}°, and ends at speed 0. Leave speed and turn out.")
    return Manoeuvre("skids round and stops", 0, _ABOUT_FACE, "Skid turn", skids=True)


# Mishaps.


def hit_vehicle(play: Play, vehicle: Craft, dice: int) -> None:
    """Roll on the table of hits for a vehicle, and apply and report what comes up, such as a jam or a crash.

    `dice` is how many the weapon would have rolled for damage, and adds to the roll.
    """
    modifiers = named(Modifier("damage dice", dice), Modifier("vehicle", vehicle.sheet.model.hit_modifier))
    _roll_on(play, vehicle, "Vehicle damage", play.catalogue.tables.vehicle_hits, modifiers)


def _spin(play: Play, vehicle: Craft) -> None:
    """Stop a vehicle, facing a random heading, and report it."""
    bearing = play.dice.roll(BEARING)
    vehicle.speed = 0
    vehicle.heading = bearing.total % 360
    say = play.about(vehicle)
    say.roll("Spin", bearing)
    say.tell("harm", f"{vehicle.name} spins to a stop, heading {vehicle.heading}")


def _roll_on(play: Play, vehicle: Craft, label: str, table: list[Mishap], modifiers: list[Modifier]) -> None:
    """Roll 2d10 on a table of mishaps for a vehicle, and apply the row that comes up."""
    thrown = play.dice.roll(_TABLE_DICE)
    say = play.about(vehicle)
    say.roll(label, thrown, modifiers)
    total = thrown.total + total_of(modifiers)
    rows_reached = [row for row in table if total >= row.least]
    if rows_reached:
        _apply_mishap(play, vehicle, rows_reached[-1])
    else:
        say.note(f"{vehicle.name} comes to no harm.")


def _apply_mishap(play: Play, vehicle: Craft, mishap: Mishap) -> None:
    """Apply and report all that a row of mishaps does to a vehicle: lost speed, a jam, a spin, a crash or a fire.

    A row may also lower a figure, such as braking, until repair. A crash wrecks the vehicle and damages all aboard. A
    vehicle that is standing still neither slows nor spins.
    """
    sheet = vehicle.sheet
    say = play.about(vehicle)
    if figure := mishap.weakens:
        sheet.lost[figure] = min(sheet.best(figure), sheet.lost.get(figure, 0) + mishap.by)
        vehicle.speed = min(vehicle.speed, sheet.now("top_speed"))
        say.tell("harm", f"{vehicle.name} loses {mishap.by} of its {figure.replace('_', ' ')}")
    if (mishap.slows or mishap.spins) and not vehicle.speed:
        say.note(f"{vehicle.name} is standing still, and only rocks.")
    if mishap.slows and vehicle.speed:
        vehicle.speed = max(0, vehicle.speed - mishap.slows)
        say.tell("harm", f"{vehicle.name} loses {mishap.slows} speed, and is at {vehicle.speed} m/turn")
    if mishap.jams:
        sheet.jammed = True
        say.tell("harm", f"{vehicle.name}'s steering is jammed")
    if mishap.spins and vehicle.speed:
        _spin(play, vehicle)
    if mishap.crashes:
        speed = vehicle.speed
        vehicle.speed = 0
        sheet.wrecked = True
        crash = f"crashes at {speed} m/turn, and " if speed else ""
        say.tell("harm", f"{vehicle.name} {crash}is wrecked")
        _deal_crash_damage(play, vehicle, speed)
    if mishap.burns:
        sheet.burning = True
        say.tell("harm", f"{vehicle.name} is burning: all aboard take fire damage each round")


def _deal_crash_damage(play: Play, piece: Piece, speed: int) -> int:
    """Deal crash damage by speed to those aboard a vehicle, or to one who is run down.

    Return the number of dice, which is 0 at a harmless speed. The vehicle itself takes nothing here.
    """
    dice = speed // play.catalogue.figures.vehicles.speed_per_crash_die
    if not dice:
        return 0
    thrown = play.dice.roll(Plain(dice, 10))
    each_die = piece.sheet.model.crash_modifier if isinstance(piece, Vehicle) else 0
    modifiers = named(Modifier("vehicle", dice * each_die))
    play.about(piece).roll("Crash", thrown, modifiers)
    victims = [who for who in play.combatants if piece.id in (who.id, who.vehicle)]
    for who in victims:
        wounds.deal_damage(play, who, max(0, thrown.total + total_of(modifiers)), "impact")
    return dice


class Vehicles(VehicleRules[Sheet, VehicleSheet, Catalogue]):
    """What the shared commands need to know of the vehicles of Star Frontiers."""

    sheets = vehicle_line.VehicleSheets()
    speed_unit = "m/turn"
    metres_a_round = 1

    def capacity(self, vehicle: Craft) -> int:
        """Count the seats of the vehicle's model."""
        return vehicle.sheet.model.seats

    def top_speed(self, vehicle: Craft) -> int:
        """Return the top speed that the vehicle's damage leaves it."""
        return vehicle.sheet.now("top_speed")

    def health(self, vehicle: Craft) -> Health:
        """Rate a vehicle as dead if wrecked, and injured if it has lost any figure, is jammed or is burning."""
        sheet = vehicle.sheet
        return Health.of(dead=sheet.wrecked, hurt=sheet.lost or sheet.jammed or sheet.burning)

    def figures(self, vehicle: Craft) -> str:
        """Write those of a vehicle's figures that damage has lowered, such as `Braking 20/40`.

        Empty if there are none.
        """
        sheet = vehicle.sheet
        lowered = ((label, figure) for label, figure in vehicle_line.FIGURES.items() if figure in sheet.lost)
        return " ".join(f"{label.capitalize()} {sheet.now(figure)}/{sheet.best(figure)}" for label, figure in lowered)

    def marks(self, vehicle: Craft) -> list[str]:
        """List the vehicle's states that hold, such as `burning`."""
        return [state for state in vehicle_line.STATES if getattr(vehicle.sheet, state)]

    def speeds(self, scene: Scene, vehicle: Craft) -> range:
        """Return the speeds that the vehicle can brake or accelerate to this round."""
        return _speeds(vehicle)

    def free_turn(self, scene: Scene, vehicle: Craft, speed: int) -> int:
        """Return the degrees that a vehicle can turn at this speed with no roll.

        That is 0 if it is jammed, above its turn speed, or standing still and unable to pivot.
        """
        sheet = vehicle.sheet
        stuck = sheet.jammed or speed > sheet.now("turn_speed") or not (speed or vehicle.speed or sheet.model.pivots)
        return 0 if stuck else scene.catalogue.tables.driving.sharpest_turn

    def collide(self, play: Play, piece: Piece, speed: int, typed: Situation) -> None:
        """Deal a collision's crash dice, by speed, to a vehicle's riders or to one on foot. `typed` is ignored.

        By our ruling, the dice also count as a hit on the vehicle.
        """
        dice = _deal_crash_damage(play, piece, speed)
        if not dice:
            play.about(piece).note(f"At that speed it does {piece.name} no harm.")
        elif isinstance(piece, Vehicle):
            hit_vehicle(play, piece, dice)
