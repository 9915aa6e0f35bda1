"""A driver's choices on a map: getting away, giving chase and braking, without hitting a wall."""

import math
from collections.abc import Callable

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.weights import WEIGHTS
from rules.engine.orders import AnyOrder
from rules.engine.places.travel import Course, course_to, end_of, wall_stop
from rules.engine.scene import AnyScene
from rules.engine.state import AnyVehicle, Piece
from rules.space.paths import paths_on
from rules.space.squares import Point, ahead, centre, square_of

_SPEEDS = 6  # So many speeds are tried, from the slowest that the vehicle can reach to the fastest.
_SLACK = 0.5  # Metres by which a pursuer may pass its quarry, since speeds are whole numbers.
_TURNS = (0, 15, -15, 30, -30, 45, -45, 60, -60, 90, -90, 120, -120, 180, -180)  # Degrees to the right.


def driven_by(chooser: Chooser) -> AnyVehicle | None:
    """The vehicle that the combatant is driving, if any."""
    vehicle = chooser.scene.vehicle_of(chooser.who)
    return vehicle if vehicle and chooser.scene.driver(vehicle) is chooser.who else None


def driving_order(chooser: Chooser, vehicle: AnyVehicle, speed: int | None = None, turn: int = 0) -> AnyOrder:
    """Build the combatant's order to drive a vehicle for a round, at this speed and with this turn."""
    drive = chooser.scene.rules.actions_of("vehicle-turn")["vehicle-turn"]
    return chooser.order(drive, vehicle=vehicle, speed=speed, turn=turn)


def spread_of(speeds: range, count: int) -> list[int]:
    """Pick up to `count` of the speeds, evenly spread from the slowest to the fastest."""
    if not speeds:
        return []
    return sorted({speeds[round(step * (len(speeds) - 1) / (count - 1))] for step in range(count)})


def speeds_of(scene: AnyScene, vehicle: AnyVehicle) -> range:
    """The speeds that the vehicle can reach this round."""
    assert scene.rules.vehicles is not None
    return scene.rules.vehicles.speeds(scene, vehicle)


def get_away(chooser: Chooser, vehicle: AnyVehicle, speed: int | None = None) -> Choice | None:
    """Return the driving choice that gains most ground on the nearest foe. A `speed`, if given, is the only one tried.

    It takes a turn that needs a roll if that pays, and goes straight on if no course is clear of walls. Returns None if
    the vehicle or every foe outside it is off the map, or if even that is not open.
    """
    scene = chooser.scene
    space = scene.space
    hunters = [space.carrier(foe.who) for foe in chooser.foes if foe.who.vehicle != vehicle.id]
    places = [each.at for each in hunters if each.at]
    if not (vehicle.at and places):
        return None
    return _best_course(chooser, vehicle, lambda end: min(math.dist(end, place) for place in places), speed)


def give_chase(chooser: Chooser, vehicle: AnyVehicle, quarry: Piece, *, to_ram: bool = False) -> Choice | None:
    """Return the driving choice that ends nearest to where the quarry will be, or None if that is not open.

    If a wall is in the way, it makes for the next corner of the way round. Otherwise, unless it is `to_ram`, it goes no
    faster than would let it brake without passing the quarry.
    """
    scene = chooser.scene
    quarry = scene.space.carrier(quarry)
    goal = end_of(scene, quarry)
    if wall_stop(scene, vehicle, goal):
        corner = _next_corner(scene, vehicle, goal)
        return _best_course(chooser, vehicle, lambda end: -math.dist(end, corner), None)
    course = course_to(scene, vehicle, goal)
    if not to_ram:
        speed = min(course.speed, _fastest_to_stay_behind(scene, vehicle, quarry))
        course = course_to(scene, vehicle, goal, speed)
    return chooser.open(driving_order(chooser, vehicle, course.speed, course.turn))


def _fastest_to_stay_behind(scene: AnyScene, vehicle: AnyVehicle, quarry: Piece) -> int:
    """Return the fastest speed for this round from which a vehicle could still stop without passing its quarry.

    The quarry is taken to hold its course for this round, and then to brake as hard as the pursuer can. If no speed in
    reach is slow enough, it is the slowest. A vehicle that has no brakes is not held back.
    """
    rules = scene.rules.vehicles
    board = scene.space.map
    assert rules is not None
    assert board is not None
    assert vehicle.at is not None
    speeds = speeds_of(scene, vehicle)
    braking = _braking(scene, vehicle)
    if not braking:
        return speeds[-1]

    def metres_to_stop(speed: int) -> float:
        """Return how far a vehicle goes in the rounds after one at this speed, while it brakes to a halt."""
        return sum(range(speed - braking, 0, -braking)) * rules.metres_a_round

    gap = math.dist(vehicle.at, end_of(scene, quarry)) * board.scale
    gap_a_round_later = math.dist(vehicle.at, end_of(scene, quarry, rounds=2)) * board.scale
    speed_away = round(max(0, gap_a_round_later - gap) / rules.metres_a_round)
    room = gap + metres_to_stop(speed_away) + _SLACK
    safe = (speed for speed in reversed(speeds) if speed * rules.metres_a_round + metres_to_stop(speed) <= room)
    return next(safe, speeds[0])


def _braking(scene: AnyScene, vehicle: AnyVehicle) -> int:
    """Return the most speed that a vehicle can lose in one round."""
    assert scene.rules.vehicles is not None
    top_speed = scene.rules.vehicles.top_speed(vehicle)
    flat_out = vehicle.model_copy(update={"speed": top_speed})
    speeds = speeds_of(scene, flat_out)
    return speeds[-1] - speeds[0]


def _next_corner(scene: AnyScene, vehicle: AnyVehicle, goal: Point) -> Point:
    """Return the farthest point of the way to the goal that the vehicle can drive straight at, or else the goal."""
    assert vehicle.at is not None
    route = paths_on(scene.space.layout).to(square_of(vehicle.at), square_of(goal), frozenset())
    points = map(centre, reversed(route.squares)) if route else ()
    return next((point for point in points if not wall_stop(scene, vehicle, point)), goal)


def _best_course(
    chooser: Chooser, vehicle: AnyVehicle, score_at: Callable[[Point], float], speed: int | None
) -> Choice | None:
    """Return the open driving choice whose end scores highest, among those that hit no wall now or next round.

    A turn that needs a roll scores less, and a `speed`, if given, is the only one tried. If no course is clear, the
    choice is straight on at the slowest speed tried, even into a wall, or None if that is not open.
    """
    scene = chooser.scene
    rules = chooser.scene.rules.vehicles
    assert rules is not None
    assert vehicle.at is not None
    speeds = spread_of(speeds_of(scene, vehicle), _SPEEDS) if speed is None else [speed]
    free_turns = {each: rules.free_turn(scene, vehicle, each) for each in speeds}
    now = score_at(vehicle.at)

    def gain(course: Course) -> float:
        """Return how much better a course ends than the vehicle stands now, marked down if its turn needs a roll."""
        gained = score_at(end_of(scene, vehicle, course)) - now
        if abs(course.turn) > free_turns[course.speed]:
            gained -= abs(gained) * (1 - WEIGHTS.with_a_roll)
        return round(gained, 1)

    courses = sorted((Course(each, turn) for each in speeds for turn in _TURNS), key=gain, reverse=True)
    clear = (course for course in courses if not wall_stop(scene, vehicle, end_of(scene, vehicle, course)))
    for course in clear:
        if not _leaves_room(scene, vehicle, course):
            continue
        if choice := chooser.open(driving_order(chooser, vehicle, course.speed, course.turn)):
            return choice
    return chooser.open(driving_order(chooser, vehicle, speeds[0])) if speeds else None


def _leaves_room(scene: AnyScene, vehicle: AnyVehicle, course: Course) -> bool:
    """Whether, after this course, braking and a free turn would keep the vehicle off the walls next round too."""
    rules = scene.rules.vehicles
    board = scene.space.map
    assert rules is not None
    assert board is not None
    slowest = max(0, course.speed - _braking(scene, vehicle))
    squares = board.squares_in(slowest * rules.metres_a_round)
    free = rules.free_turn(scene, vehicle, slowest)
    start = end_of(scene, vehicle, course)
    heading = vehicle.heading + course.turn
    moved = vehicle.model_copy(update={"at": start})
    ends = (ahead(start, heading + turn, squares) for turn in _TURNS if abs(turn) <= free)
    return any(not wall_stop(scene, moved, end) for end in ends)
