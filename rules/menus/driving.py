"""A driver's menu: faster, brake, left, right, follow, get away, evade and ram."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.orders import AnyOrder, AnyPlan, Destination
from rules.engine.state import AnyVehicle, Vehicle
from rules.menus.chooser import AnyPiece, Chooser, plain_words, request_for, with_words
from rules.menus.menu import Menu, Offer
from rules.requests.destinations import AWAY
from rules.views import status
from rules.views.places import range_and_cover

_SPEEDS = 9  # In the list, from the slowest that it can reach to the fastest.


def is_open(chooser: Chooser) -> bool:
    vehicle = _driven(chooser)
    return vehicle is not None and any(_courses(chooser, vehicle, None, None))


def fill(menu: Menu, chooser: Chooser) -> None:
    scene, who, vehicle, rules = chooser.scene, chooser.who, _driven(chooser), chooser.scene.rules.vehicles
    assert vehicle is not None
    assert rules is not None
    # One who rides is followed by following the vehicle.
    others = {each.name: each for each in chooser.seen if scene.space.carrier(each) is each and each is not vehicle}
    hints = {name: " · ".join(range_and_cover(scene, chooser.viewer, who, each)) for name, each in others.items()}
    foes = sorted(
        (each for each in chooser.foes if each.name in others), key=lambda each: not isinstance(each, Vehicle)
    )
    placed = others and scene.space.place(vehicle)
    other = others[menu.choose("target", hints, foes[0].name if foes else None)] if placed else None
    reach = rules.speeds(scene, vehicle)
    spread = sorted({reach[round(step * (len(reach) - 1) / (_SPEEDS - 1))] for step in range(_SPEEDS)}) if reach else []
    speeds = {f"{speed} {rules.speed_unit}": speed for speed in spread}
    picked = menu.choose_some("speed", dict.fromkeys(speeds, ""))
    for key, label, planned in _courses(chooser, vehicle, other, speeds[picked[0]] if picked else None):
        order, to = planned.order, planned.order.destination
        where = (to.piece.name if to.piece else AWAY) if to else None
        request = request_for(scene, order, speed=order.speed, turn=order.turn, destination=where)
        menu.offers[key] = Offer(label, request)
        menu.small_print = menu.small_print or list(planned.breaches)
    menu.title = f"{who.name} drives {vehicle.name}"
    menu.notes.append(" · ".join(status.motion(scene, vehicle)))
    menu.notes += [f"{other.name}: {hints[other.name]}"] if other else []


def _driven(chooser: Chooser) -> AnyVehicle | None:
    vehicle = chooser.scene.vehicle_of(chooser.who)
    return vehicle if vehicle and chooser.scene.driver(vehicle) is chooser.who else None


def _courses(
    chooser: Chooser, vehicle: AnyVehicle, other: AnyPiece | None, speed: int | None
) -> Iterator[tuple[str, str, AnyPlan]]:
    for key, label, order in _orders(chooser, vehicle, other, speed):
        if planned := chooser.plan(order):
            yield key, label, planned


def _orders(
    chooser: Chooser, vehicle: AnyVehicle, other: AnyPiece | None, speed: int | None
) -> Iterator[tuple[str, str, AnyOrder]]:
    """Each with its key and label. A `speed` that was picked goes with any steering."""
    scene, rules = chooser.scene, chooser.scene.rules.vehicles
    assert rules is not None
    drive = chooser.order(scene.rules.actions_of("vehicle-turn")["vehicle-turn"], vehicle=vehicle, speed=speed)
    reach, unit = rules.speeds(scene, vehicle), rules.speed_unit
    if other:
        yield "follow", f"Follow {other.name}", replace(drive, destination=Destination("beside", piece=other))
        yield AWAY, "Get away", replace(drive, destination=Destination("away"))
    if speed is not None:
        yield "straight", f"Straight on at {speed} {unit}", drive
    elif reach:
        if reach[-1] > vehicle.speed:
            yield "faster", f"Faster: {reach[-1]} {unit}", replace(drive, speed=reach[-1])
        if reach[0] < vehicle.speed:
            yield "brake", f"Brake: {reach[0]} {unit}", replace(drive, speed=reach[0])
    if degrees := min(90, rules.free_turn(scene, vehicle, vehicle.speed if speed is None else speed)):
        yield "left", f"Left {degrees}°", replace(drive, turn=-degrees)
        yield "right", f"Right {degrees}°", replace(drive, turn=degrees)
    for word in plain_words(scene, drive.action) if vehicle.speed else []:
        if scene.catalogue.words[word].group == "manoeuvre":
            yield word, word.capitalize(), with_words(drive, [word])
    if other and (ram := scene.rules.actions_of("act").get("ram")):
        yield "ram", f"Ram {other.name}", chooser.order(ram, other)
