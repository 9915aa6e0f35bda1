"""What the map adds to driving, in every ruleset that has vehicles: steering for something, and ramming it."""

import math
from dataclasses import replace

from rules.engine.orders import Action, AnyAction, AnyOrder, AnyPlan, Plan
from rules.engine.places.routes import require_shown
from rules.engine.places.travel import Course, course_to, end_of, free_courses, travel, wall_ahead, wall_stop
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyVehicle, Piece, Vehicle
from rules.engine.words import Situation
from rules.space.model import rounded
from rules.space.squares import Point, ahead, centre, heading_to
from rules.text.refusal import Refusal

_FAR = 100_000  # Squares: the goal of one who only wants to get away.
_NO_MAP = "is not on a map. A referee puts it on one with /vehicle chase or /map place."


def plan_drive(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan a round of driving by the game's own rules, first working out the speed and turn if it has a destination.

    Steering for a vehicle starts a chase of it, and any other destination ends the chase. With no turn order, the
    vehicle travels at once; in a fight, the report warns of a wall ahead. Refuses an order with both a destination and
    a turn, and a destination if the vehicle or its quarry is off the map.
    """
    vehicle = order.vehicle
    assert vehicle is not None
    quarry = None
    if order.destination:
        if order.destination.piece:
            quarry = scene.space.carrier(order.destination.piece)
        if order.turn:
            raise Refusal("The option toward picks the turn. Give one or the other.")
        speed, turn = course_to(scene, vehicle, _goal(scene, order, vehicle, quarry), order.speed)
        order = replace(order, speed=speed, turn=turn)
    planned = order.action.plan(scene, order)
    drive = planned.resolve

    def resolve(play: AnyPlay) -> None:
        """Drive by the game's rules and note any chase. Then travel at once, or in a fight warn of a wall ahead."""
        drive(play)
        if order.destination:
            vehicle.chasing = quarry.id if isinstance(quarry, Vehicle) else None
        if not play.fight:
            travel(play, [vehicle])
        elif warning := wall_warning(play, PUBLIC, vehicle):
            play.about(vehicle).tell("flag", warning)

    planned.resolve = resolve
    return planned


def wall_warning(scene: AnyScene, viewer: Viewer, vehicle: AnyVehicle) -> str | None:
    """Return the warning for the driver of a vehicle that is on course for a wall, or None if it is not."""
    metres = wall_ahead(scene, viewer, vehicle)
    if metres is None:
        return None
    return f"A wall is {scene.show_distance(metres)} ahead, and on this course {vehicle.name} hits it."


def _goal(scene: AnyScene, order: AnyOrder, vehicle: AnyVehicle, quarry: Piece | None) -> Point:
    """Return the point to steer for: where the quarry will be, the square named, or far from the nearest foe.

    Refuses if the vehicle or the quarry is off the map, or there is nowhere to steer for.
    """
    assert order.destination is not None
    if vehicle.at is None:
        raise Refusal(f"{vehicle.name} {_NO_MAP}")
    if quarry:
        return end_of(scene, _placed(scene, order, vehicle, quarry))
    if order.destination.square:
        return centre(order.destination.square)
    foes = (scene.space.place(who) for who in scene.in_the_open if who.side != order.actor.side and scene.is_able(who))
    here = vehicle.at
    places = list(filter(None, foes))
    if order.destination.manner != "away" or not places:
        raise Refusal("A vehicle goes toward a name or a square, or away from a foe who is on the map.")
    nearest = min(places, key=lambda place: math.dist(place, here))
    return ahead(here, vehicle.heading if nearest == here else heading_to(nearest, here), _FAR)


def _placed(scene: AnyScene, order: AnyOrder, vehicle: AnyVehicle, other: Piece) -> Piece:
    """Return `other`, having checked that the vehicle can steer for it.

    Refuses if `other` is the vehicle itself or is in the fog, or if either is off the map.
    """
    if other is vehicle:
        raise Refusal(f"That is {vehicle.name} itself, or somebody aboard it. Name another.")
    require_shown(scene, order.by, other)
    for piece in (vehicle, other):
        if piece.at is None:
            raise Refusal(f"{piece.name} {_NO_MAP}")
    return other


def _plan_ram(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan steering the actor's vehicle into a piece, and dealing the collision at once if they meet.

    It costs a whole action at least. Naming a rider rams their vehicle. Refuses an actor who is not driving or drives a
    wreck, and a target that is unseen, off the map or cannot be met this round.
    """
    rules = scene.rules.vehicles
    vehicle = scene.vehicle_of(order.actor)
    named = order.targets[0].piece
    assert rules is not None
    if vehicle is None or scene.driver(vehicle) is not order.actor or scene.health(vehicle).fallen:
        raise Refusal(f"{order.actor.name} is not driving anything that can ram. Take a driver's seat first.")
    if named is None or not scene.sees(order.by, scene.space.carrier(named)):
        raise Refusal("Name the vehicle or the combatant to ram.")
    victim = _placed(scene, order, vehicle, scene.space.carrier(named))
    course = _ramming_course(scene, vehicle, victim)
    held = Course(vehicle.speed, 0)
    # A driver who is on course already has no more driving to do.
    drive = scene.rules.actions_of("vehicle-turn")["vehicle-turn"]
    steer = replace(order, action=drive, targets=[], vehicle=vehicle, speed=course.speed, turn=course.turn)
    steering = None if course == held else drive.plan(scene, replace(steer, situation=Situation()))

    def resolve(play: AnyPlay) -> None:
        """Steer if need be, and crash into the victim if the vehicle is then on course to meet them."""
        if steering:
            steering.resolve(play)
        if _meets(play, vehicle, Course(vehicle.speed, 0), victim):
            _crash_into(play, order, vehicle, victim)

    cost = max(scene.rules.allowance.whole_action, steering.cost if steering else 0)
    return Plan(order, resolve, cost, steering.breaches if steering else ())


def _ramming_course(scene: AnyScene, vehicle: AnyVehicle, victim: Piece) -> Course:
    """Find a course that meets the victim this round, or refuse.

    It is the present one if that will do. Otherwise it heads for where the victim will be, late in the round or early.
    """
    courses = [Course(vehicle.speed, 0)]
    for share in (1, 0.75, 0.5, 0.25, 0):
        courses += free_courses(scene, vehicle, end_of(scene, victim, rounds=share))
    if (course := next((each for each in courses if _meets(scene, vehicle, each, victim)), None)) is None:
        gap = scene.show_distance(scene.space.between(vehicle, victim))
        raise Refusal(f"{vehicle.name} cannot meet {victim.name} this round, from {gap}. Close in with /vehicle-turn.")
    return course


def _drift(scene: AnyScene, piece: Piece, course: Course | None = None) -> complex:
    """Return a piece's travel in one round, in squares, as a complex number that serves as a vector."""
    assert piece.at is not None
    return complex(*end_of(scene, piece, course)) - complex(*piece.at)


def _meets(scene: AnyScene, vehicle: AnyVehicle, course: Course, victim: Piece) -> bool:
    """Whether a vehicle on this course would hit the victim this round.

    It must gain on them, and come within a ram's width with no wall in the way.
    """
    board = scene.space.map
    if not (board and vehicle.at and victim.at and course.speed):
        return False
    gap = complex(*victim.at) - complex(*vehicle.at)
    gain = _drift(scene, vehicle, course) - _drift(scene, victim)
    if not gain:
        return False
    when = min(1.0, (gap / gain).real)  # The share of the round after which the two are closest.
    if when < 0:
        return False
    height = vehicle.altitude - scene.space.altitude(victim)
    closest = math.hypot(abs(gap - gain * when) * board.scale, height)
    near = closest <= max(scene.catalogue.map.ram_width, board.scale / 2)
    return near and not any(wall_stop(scene, vehicle, end) for end in (victim.at, end_of(scene, vehicle, course, when)))


def _crash_into(play: AnyPlay, order: AnyOrder, vehicle: AnyVehicle, victim: Piece) -> None:
    """Report a ram, and deal the collision at the closing speed to the victim. If that is a vehicle, both take it.

    The rammer ends at the victim's tail and slows to its pace. A vehicle that is hit head on stops.
    """
    rules = play.rules.vehicles
    board = play.space.map
    if not (rules and board and vehicle.at and victim.at):
        return
    own = _drift(play, vehicle)
    theirs = _drift(play, victim)
    to_speed = board.scale / rules.metres_a_round
    closing = round(abs(own - theirs) * to_speed)
    along = round((theirs / own).real * abs(own) * to_speed)  # The victim's speed in the rammer's direction.
    tail = rounded(ahead(victim.at, heading_to(victim.at, vehicle.at), min(1, math.dist(victim.at, vehicle.at))))
    vehicle.trail = [vehicle.at, tail]
    vehicle.at = tail
    vehicle.speed = max(0, min(vehicle.speed, along))
    headline = f"{vehicle.name} rams {victim.name}, closing at {closing} {rules.speed_unit}"
    play.about(vehicle, victim).headline(headline, "hit")
    rules.collide(play, victim, closing, Situation())
    if isinstance(victim, Vehicle):
        victim.speed = victim.speed if along >= 0 else 0
        rules.collide(play, vehicle, closing, order.situation)


RAM: AnyAction = Action(
    "ram",
    "Drive into what you can meet this round, on a map",
    _plan_ram,
    targets="one",
    takes_any_target=True,
    reveals=True,
)
