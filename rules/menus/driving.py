"""A driver's menu: faster, brake, left, right, follow, get away, evade and ram."""

from collections.abc import Iterator
from dataclasses import replace

from rules.choices import courses
from rules.choices.choice import Choice
from rules.choices.chooser import Chooser, plain_words, with_words
from rules.engine.orders import AnyOrder, Destination
from rules.engine.places.driving import wall_warning
from rules.engine.places.travel import Course, wall_ahead
from rules.engine.state import AnyCombatant, AnyPiece, AnyVehicle, Vehicle
from rules.menus.menu import Menu, Offer
from rules.requests.chosen import Chosen
from rules.requests.destinations import AWAY
from rules.views import status
from rules.views.places import range_and_cover

_SPEEDS = 9  # In the list, from the slowest that it can reach to the fastest.


def is_open(chooser: Chooser) -> bool:
    """Whether the combatant drives a vehicle, and may do so now."""
    vehicle = courses.driven_by(chooser)
    return vehicle is not None and any(_courses(chooser, vehicle, None, None))


def fill(menu: Menu, chooser: Chooser, actors: list[AnyCombatant]) -> None:
    """Fill the menu Drive with lists of targets and speeds, and a button for each open course. `actors` is not used."""
    scene = chooser.scene
    who = chooser.who
    vehicle = courses.driven_by(chooser)
    rules = chooser.scene.rules.vehicles
    assert vehicle is not None
    assert rules is not None
    # One who rides is followed by following the vehicle.
    others = {each.name: each for each in chooser.seen if scene.space.carrier(each) is each and each is not vehicle}
    hints = {name: " · ".join(range_and_cover(scene, chooser.viewer, who, each)) for name, each in others.items()}
    foes = [each for each in chooser.hostiles if each.name in others]
    foes.sort(key=lambda each: not isinstance(each, Vehicle))
    placed = others and scene.space.place(vehicle)
    likeliest = foes[0].name if foes else None
    other = others[menu.choose("target", hints, likeliest)] if placed else None
    spread = courses.spread_of(rules.speeds(scene, vehicle), _SPEEDS)
    speeds = {f"{speed} {rules.speed_unit}": speed for speed in spread}
    picked = menu.choose_some("speed", dict.fromkeys(speeds, ""))
    picked_speed = speeds[picked[0]] if picked else None
    for key, label, course in _courses(chooser, vehicle, other, picked_speed):
        if _ends_at_a_wall(chooser, vehicle, course.plan.order):
            label += " · hits a wall"
        menu.offers[key] = Offer(label, Chosen.of(scene, course.order))
        menu.small_print = menu.small_print or list(course.plan.breaches)
    menu.title = f"{who.name} drives {vehicle.name}"
    menu.notes.append(" · ".join(status.motion(scene, vehicle)))
    if warning := wall_warning(scene, chooser.viewer, vehicle):
        menu.notes.append(warning)
    if other:
        menu.notes.append(f"{other.name}: {hints[other.name]}")


def _ends_at_a_wall(chooser: Chooser, vehicle: AnyVehicle, order: AnyOrder) -> bool:
    """Whether plain driving hits a wall this round, as far as the viewer knows.

    It is always False for a ram or a manoeuvre, since where those end is up to their dice.
    """
    if order.action.command != "vehicle-turn" or order.situation:
        return False
    course = Course(vehicle.speed if order.speed is None else order.speed, order.turn)
    return wall_ahead(chooser.scene, chooser.viewer, vehicle, course) is not None


def _courses(
    chooser: Chooser, vehicle: AnyVehicle, other: AnyPiece | None, speed: int | None
) -> Iterator[tuple[str, str, Choice]]:
    """Yield a button's key, its label and its choice, for each driving order that is open.

    `other` is a piece to follow, flee or ram, and `speed` is one that was picked.
    """
    for key, label, order in _orders(chooser, vehicle, other, speed):
        if course := chooser.open(order):
            yield key, label, course


def _orders(
    chooser: Chooser, vehicle: AnyVehicle, other: AnyPiece | None, speed: int | None
) -> Iterator[tuple[str, str, AnyOrder]]:
    """Yield a button's key, its label and its order, for each way of driving that is worth trying.

    They follow or ram `other`, get away, change speed, turn or manoeuvre. A `speed` that was picked goes with any
    steering.
    """
    scene = chooser.scene
    rules = chooser.scene.rules.vehicles
    assert rules is not None
    drive = courses.driving_order(chooser, vehicle, speed)
    reach = rules.speeds(scene, vehicle)
    unit = rules.speed_unit
    if other:
        yield "follow", f"Follow {other.name}", replace(drive, destination=Destination("beside", piece=other))
        if escape := courses.get_away(chooser, vehicle, speed):
            yield AWAY, "Get away", escape.order
    if speed is not None:
        yield "straight", f"Straight on at {speed} {unit}", drive
    elif reach:
        if reach[-1] > vehicle.speed:
            yield "faster", f"Faster: {reach[-1]} {unit}", replace(drive, speed=reach[-1])
        if reach[0] < vehicle.speed:
            yield "brake", f"Brake: {reach[0]} {unit}", replace(drive, speed=reach[0])
    turning_speed = vehicle.speed if speed is None else speed
    if degrees := min(90, rules.free_turn(scene, vehicle, turning_speed)):
        yield "left", f"Left {degrees}°", replace(drive, turn=-degrees)
        yield "right", f"Right {degrees}°", replace(drive, turn=degrees)
    for word in plain_words(scene, drive.action):
        if vehicle.speed and scene.catalogue.words[word].group == "manoeuvre":
            yield word, word.capitalize(), with_words(drive, [word])
    if other and (ram := scene.rules.actions_of("act").get("ram")):
        yield "ram", f"Ram {other.name}", chooser.order(ram, other)
