"""How the tactic drives."""

import math

from rules.choices import courses
from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.targets import Foe
from rules.engine.places.driving import RAM
from rules.engine.places.travel import end_of
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle
from rules.tactics.decision import Decision, because
from rules.tactics.figures import DEFAULT_BEHAVIOUR, HABITS, Behaviour


def has_acted(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant has taken an action in this turn."""
    return scene.turn is not None and who.id in scene.turn.acted


def drive(chooser: Chooser, behaviour: Behaviour) -> Decision | None:
    """Decide a driver's first action of the turn on a map: to get away, stop, ram or give chase.

    One who is chased runs, unless given a behaviour. A crew stops if it has no foe, or a fair shot at one who is not
    drawing away. It rams if it has no guns or prefers melee. None if the combatant drives no working vehicle on a map,
    has acted, or would change nothing.
    """
    scene = chooser.scene
    vehicle = courses.driven_by(chooser)
    if not (vehicle and scene.space.place(vehicle)) or scene.health(vehicle).fallen or has_acted(scene, chooser.who):
        return None
    if behaviour is DEFAULT_BEHAVIOUR and _is_chased(scene, vehicle):
        return _steer("Getting away", vehicle, courses.get_away(chooser, vehicle))
    foes = (foe for foe in chooser.foes if foe.who.vehicle != vehicle.id and scene.space.place(foe.who))
    foe = next(foes, None)
    if foe is None or not behaviour.moves:
        return _brake("Stopping", chooser, vehicle)
    crew = [each for each in scene.aboard(vehicle) if each.side == chooser.who.side and not each.hidden]
    crew = [each for each in crew if scene.is_able(each)]
    rams = behaviour.prefers_melee or not any(chooser.armoury.guns(each, foe.who) for each in crew)
    if rams:
        # A ram needs a run-up, and leaves the two touching.
        if not foe.in_contact and (ram := chooser.open(chooser.order(RAM, foe.who))):
            return Decision(ram, "The vehicle is the weapon")
    elif _has_a_fair_shot(chooser, crew, foe) and not _is_drawing_away(scene, vehicle, foe.who):
        return _brake("Stopping to shoot", chooser, vehicle)
    return _steer("Giving chase", vehicle, courses.give_chase(chooser, vehicle, foe.who, to_ram=rams))


def drive_off(chooser: Chooser, vehicle: AnyVehicle) -> Choice | None:
    """Return the driving choice that takes a vehicle away from the foes. With no map it is straight on at top speed.

    None if no such choice is open.
    """
    if chooser.scene.space.place(vehicle):
        return courses.get_away(chooser, vehicle)
    fastest = max(courses.speeds_of(chooser.scene, vehicle), default=None)
    return chooser.open(courses.driving_order(chooser, vehicle, fastest))


def _is_chased(scene: AnyScene, vehicle: AnyVehicle) -> bool:
    """Whether another side's vehicle, unhidden, working and with an able driver, is chasing this one."""
    pursuers = (each for each in scene.vehicles if each.chasing == vehicle.id and each.side != vehicle.side)
    drivers = (scene.driver(each) for each in pursuers if not (each.hidden or scene.health(each).fallen))
    return any(driver and scene.is_able(driver) for driver in drivers)


def _has_a_fair_shot(chooser: Chooser, crew: list[AnyCombatant], foe: Foe) -> bool:
    """Whether the foe is in sight, and any of the crew has a ranged attack with at least a poor chance."""
    ways = (way for each in crew for way in chooser.armoury.ways(each, foe.who, foe.metres))
    return foe.in_sight and any(not way.melee and way.chance >= HABITS.poor_chance for way in ways)


def _is_drawing_away(scene: AnyScene, vehicle: AnyVehicle, foe: AnyCombatant) -> bool:
    """Whether a foe's present course will take them farther from the vehicle this round."""
    theirs = scene.space.carrier(foe)
    assert vehicle.at is not None
    assert theirs.at is not None
    return math.dist(vehicle.at, end_of(scene, theirs)) > math.dist(vehicle.at, theirs.at)


def _brake(reason: str, chooser: Chooser, vehicle: AnyVehicle) -> Decision | None:
    """Decide to slow the vehicle as much as it can, or return None if that changes nothing."""
    slowest = min(courses.speeds_of(chooser.scene, vehicle), default=0)
    return _steer(reason, vehicle, chooser.open(courses.driving_order(chooser, vehicle, slowest)))


def _steer(reason: str, vehicle: AnyVehicle, course: Choice | None) -> Decision | None:
    """Return the driving choice with its reason as a decision, or None if there is none or it would change nothing."""
    is_a_change = course and (course.order.speed, course.order.turn) != (vehicle.speed, 0)
    return because(reason, course) if is_a_change else None
