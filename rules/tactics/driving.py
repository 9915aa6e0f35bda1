"""How the tactic drives, on a map. Each gives a plan that bends no rule, or None."""

import math

from rules.engine.orders import AnyPlan, Destination, Order, Target
from rules.engine.places.driving import RAM
from rules.engine.places.travel import Course, course_to, end_of
from rules.engine.plans import proper_plan
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle
from rules.tactics.foes import viewer_for


def driven_by(scene: AnyScene, who: AnyCombatant) -> AnyVehicle | None:
    vehicle = scene.vehicle_of(who)
    drives = vehicle and scene.space.place(vehicle) and scene.driver(vehicle) is who
    return vehicle if vehicle and drives and not scene.health(vehicle).fallen else None


def is_drawing_away(scene: AnyScene, vehicle: AnyVehicle, foe: AnyCombatant) -> bool:
    theirs = scene.space.carrier(foe)
    assert vehicle.at is not None
    assert theirs.at is not None
    return math.dist(vehicle.at, end_of(scene, theirs)) > math.dist(vehicle.at, theirs.at)


def ram(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    return proper_plan(scene, Order(RAM, who, viewer_for(who), [Target(foe)]))


def pursue(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle, foe: AnyCombatant) -> AnyPlan | None:
    return _steer(scene, who, vehicle, course_to(scene, vehicle, end_of(scene, scene.space.carrier(foe))))


def brake(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle) -> AnyPlan | None:
    assert scene.rules.vehicles is not None
    return _steer(scene, who, vehicle, Course(min(scene.rules.vehicles.speeds(scene, vehicle), default=0), 0))


def drive_off(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle) -> AnyPlan | None:
    drive = scene.rules.actions_of("vehicle-turn")["vehicle-turn"]
    return proper_plan(scene, Order(drive, who, viewer_for(who), vehicle=vehicle, destination=Destination("away")))


def _steer(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle, course: Course) -> AnyPlan | None:
    """One who is on that course already has no driving to do."""
    if course == (vehicle.speed, 0):
        return None
    drive = scene.rules.actions_of("vehicle-turn")["vehicle-turn"]
    return proper_plan(scene, Order(drive, who, viewer_for(who), vehicle=vehicle, speed=course.speed, turn=course.turn))
