"""One round at the controls."""

from rules.engine.checks import Outcome
from rules.games.star_frontiers import economy, mishaps
from rules.games.star_frontiers.checks import roll_score
from rules.games.star_frontiers.sheet import Craft, Order, Play
from rules.text.refusal import Refusal

_ABOUT_FACE = 180


def drive(play: Play, order: Order) -> None:
    vehicle = order.vehicle
    assert vehicle is not None
    if order.climb:
        raise Refusal("These vehicles keep to the ground. Leave climb out.")
    if vehicle.sheet.wrecked:
        raise Refusal(f"{vehicle.name} is wrecked. Get out with /vehicle leave.")
    if vehicle.sheet.jammed and (order.turn or "skid turn" in order.situation):
        raise Refusal(f"{vehicle.name}'s steering is jammed, so it cannot turn. It can still change speed.")
    if "emergency stop" in order.situation:
        _emergency_stop(play, order, vehicle)
    elif "skid turn" in order.situation:
        _skid_turn(play, order, vehicle)
    else:
        _steer(play, order, vehicle)


def _steer(play: Play, order: Order, vehicle: Craft) -> None:
    speed, sharpest = _new_speed(order, vehicle), play.catalogue.tables.driving.sharpest_turn
    if abs(order.turn) > sharpest:
        raise Refusal(f"A turn is {sharpest}° at most, to the right or, with a minus, to the left.")
    if order.turn and not (speed or vehicle.speed or vehicle.sheet.model.pivots):
        raise Refusal(f"{vehicle.name} cannot turn at a standstill. Give it a speed as well.")
    economy.spend_drive(play, order.actor)
    was, vehicle.speed = vehicle.speed, speed
    risky = order.turn and speed > vehicle.sheet.now("turn_speed")
    outcome = roll_score(play, order.actor, "RS", "Turn above turn speed", order.dms) if risky else None
    if outcome and not outcome.success:
        _tell_of_failure(play, order, vehicle, outcome)
        mishaps.lose_control(play, vehicle)
        return
    vehicle.heading = (vehicle.heading + order.turn) % 360
    if order.turn:
        deed = f"turns {abs(order.turn)}° {'right' if order.turn > 0 else 'left'}"
    elif speed != was:
        deed = "speeds up" if speed > was else "slows" if speed else "stops"
    else:
        deed = "holds its course" if speed else "stands still"
    _tell_of_success(play, order, vehicle, deed, outcome)


def _new_speed(order: Order, vehicle: Craft) -> int:
    if order.speed is None:
        return vehicle.speed
    sheet = vehicle.sheet
    slowest = max(0, vehicle.speed - sheet.now("braking"))
    fastest = max(slowest, min(sheet.now("top_speed"), vehicle.speed + sheet.now("acceleration")))
    if not slowest <= order.speed <= fastest:
        halt = " An “emergency stop” halts it from any speed." if 0 <= order.speed < slowest else ""
        raise Refusal(
            f"From {vehicle.speed}, {vehicle.name} can reach {slowest} to {fastest} m/turn this round "
            f"(acceleration {sheet.now('acceleration')}, braking {sheet.now('braking')}, "
            f"top speed {sheet.now('top_speed')}).{halt}"
        )
    return order.speed


def _emergency_stop(play: Play, order: Order, vehicle: Craft) -> None:
    if order.speed or order.turn:
        raise Refusal("An emergency stop ends at speed 0, in a straight line. Leave speed and turn out.")
    if not vehicle.speed:
        raise Refusal(f"{vehicle.name} is standing still already.")
    economy.spend_drive(play, order.actor)
    outcome = roll_score(play, order.actor, "RS", "Emergency stop", order.dms)
    if outcome.success:
        vehicle.speed = 0
        _tell_of_success(play, order, vehicle, "makes an emergency stop", outcome)
    else:
        _tell_of_failure(play, order, vehicle, outcome)
        mishaps.lose_control(play, vehicle)


def _skid_turn(play: Play, order: Order, vehicle: Craft) -> None:
    slowest, fastest = play.catalogue.figures.vehicles.skid_speeds
    if not vehicle.sheet.model.skids:
        raise Refusal(f"{vehicle.name} cannot make a skid turn; no hover vehicle or transport can. Use turn instead.")
    if not slowest <= vehicle.speed <= fastest:
        raise Refusal(f"A skid turn needs a speed of {slowest} to {fastest}, and {vehicle.name} is at {vehicle.speed}.")
    if order.speed or abs(order.turn) not in (0, _ABOUT_FACE):
        raise Refusal(f"A skid turn is {_ABOUT_FACE}°, and ends at speed 0. Leave speed and turn out.")
    economy.spend_drive(play, order.actor)
    outcome = roll_score(play, order.actor, "RS", "Skid turn", order.dms)
    if outcome.success:
        vehicle.speed, vehicle.heading = 0, (vehicle.heading + _ABOUT_FACE) % 360
        _tell_of_success(play, order, vehicle, "skids round and stops", outcome)
    else:
        _tell_of_failure(play, order, vehicle, outcome)
        mishaps.spin(play, vehicle)


def _tell_of_success(play: Play, order: Order, vehicle: Craft, deed: str, outcome: Outcome | None) -> None:
    say = play.about(vehicle)
    say.headline(f"{vehicle.name} {deed}", "success" if outcome else "plain")
    if outcome:
        play.about(vehicle, order.actor).check(outcome)
    say.note(f"Speed {vehicle.speed} m/turn · Heading {vehicle.heading}")


def _tell_of_failure(play: Play, order: Order, vehicle: Craft, outcome: Outcome) -> None:
    play.about(vehicle).headline(f"{vehicle.name} goes out of control", "failure")
    play.about(vehicle, order.actor).check(outcome)
