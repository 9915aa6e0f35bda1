"""Vehicles on the map: where a course takes them, and their travel as a round ends."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.places.chases import chases_seen, standing
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyVehicle, Piece, Vehicle
from rules.engine.words import Situation
from rules.space.model import rounded
from rules.space.squares import HEADINGS, Point, ahead, centre, heading_to, square_of
from rules.text.limits import MAP_SIDE
from rules.text.units import MINUTE

_ACROSS_ANY_MAP = 2 * MAP_SIDE  # Squares.


class Course(NamedTuple):
    """A vehicle's speed and turn for one round."""

    speed: int
    turn: int  # Degrees to the right.


def end_of(scene: AnyScene, piece: Piece, course: Course | None = None, rounds: float = 1) -> Point:
    """Return where a piece on the map will be after some rounds, if no wall stops it.

    By default a vehicle holds its course. A combatant or a wreck stays where it is.
    """
    assert piece.at is not None
    if not (isinstance(piece, Vehicle) and scene.rules.vehicles and scene.space.map) or scene.health(piece).fallen:
        return piece.at
    speed, turn = course or Course(piece.speed, 0)
    squares = scene.space.map.squares_in(speed * scene.rules.vehicles.metres_a_round * rounds)
    return ahead(piece.at, piece.heading + turn, squares)


def wall_stop(scene: AnyScene, vehicle: AnyVehicle, end: Point) -> Point | None:
    """Return where a wall would stop a vehicle on its way to `end`, or None. One that is in the air passes over."""
    assert vehicle.at is not None
    stop = scene.space.layout.stopped_at(square_of(vehicle.at), square_of(end))
    return None if vehicle.altitude > 0 or stop == square_of(end) else centre(stop)


def wall_ahead(scene: AnyScene, viewer: Viewer, vehicle: AnyVehicle, course: Course | None = None) -> float | None:
    """Return the metres to a wall that a vehicle will hit this round on a course, by default its present one.

    It is None if it will hit none, or if fog hides the wall from the viewer.
    """
    if not (vehicle.at and scene.space.map):
        return None
    stop = wall_stop(scene, vehicle, end_of(scene, vehicle, course))
    if stop is None or scene.space.is_dark(viewer, square_of(stop)):
        return None
    return round((math.dist(vehicle.at, stop) + 0.5) * scene.space.map.scale, 1)


def face_open_ground(scene: AnyScene, vehicle: AnyVehicle) -> None:
    """Turn a vehicle that has just been put among walls to the compass point with the longest clear run.

    A way that leads off the map comes before any that ends at a wall. The vehicle is left as it is if no wall lies in
    any direction.
    """
    start = vehicle.at
    grid = scene.space.layout.grid
    if start is None or grid is None:
        return

    def openness(heading: int) -> tuple[bool, int]:
        """Whether the way is clear to the map's edge, and how many squares of the map it crosses."""
        end = ahead(start, heading, _ACROSS_ANY_MAP)
        stop = wall_stop(scene, vehicle, end)
        run = int(math.dist(start, stop or end))
        return stop is None, sum(grid.holds(square_of(ahead(start, heading, step))) for step in range(run))

    ways = {heading: openness(heading) for heading in HEADINGS.values()}
    if not all(is_clear for is_clear, _ in ways.values()):
        vehicle.heading = max(ways, key=ways.__getitem__)


def is_speeding(scene: AnyScene, piece: Piece | None) -> bool:
    """Whether the piece is a vehicle going faster than the catalogue's `crawl`: too fast to leave or board safely."""
    rules = scene.rules.vehicles
    if not (rules and isinstance(piece, Vehicle)):
        return False
    return bool(piece.speed * rules.metres_a_round > scene.catalogue.map.crawl)


def free_courses(scene: AnyScene, vehicle: AnyVehicle, goal: Point, speed: int | None = None) -> Iterator[Course]:
    """Yield a course towards the goal for each speed that a vehicle can reach, nearest its present speed first.

    Each turns as far as it can with no roll. If `speed` is given, it is the only one.
    """
    rules = scene.rules.vehicles
    assert rules is not None
    assert vehicle.at is not None
    wanted = 0  # The turn that would face the goal, from -180 to 179 degrees.
    if goal != vehicle.at:
        wanted = round(heading_to(vehicle.at, goal) - vehicle.heading + 180) % 360 - 180
    speeds = rules.speeds(scene, vehicle) if speed is None else [speed]
    for each in sorted(speeds, key=lambda each: abs(each - vehicle.speed)):
        limit = rules.free_turn(scene, vehicle, each)
        yield Course(each, max(-limit, min(limit, wanted)))


def course_to(scene: AnyScene, vehicle: AnyVehicle, goal: Point, speed: int | None = None) -> Course:
    """Choose the course that needs no roll and ends nearest the goal, preferring one that hits no wall."""

    def fault(course: Course) -> tuple[bool, float]:
        """Return a sort key for a course: whether it hits a wall, and then how far from the goal it ends."""
        end = end_of(scene, vehicle, course)
        return wall_stop(scene, vehicle, end) is not None, round(math.dist(end, goal), 1)

    return min(free_courses(scene, vehicle, goal, speed), key=fault)


def travel(play: AnyPlay, vehicles: Sequence[AnyVehicle], rounds: float = 1) -> None:
    """Move vehicles on the map along their courses for so many rounds, and report it and how any chase now stands.

    One that meets a wall stops and takes a collision. They all move at once, so the order of their drivers' turns gives
    nobody a lead.
    """
    rules = play.rules.vehicles
    for vehicle in vehicles:
        start = vehicle.at
        if not (rules and start):
            continue
        end = end_of(play, vehicle, rounds=rounds)
        if end == start:
            continue
        stop = wall_stop(play, vehicle, end)
        vehicle.at = rounded(stop or end)
        vehicle.trail = [start, vehicle.at]
        if stop:
            speed = vehicle.speed
            vehicle.speed = 0
            play.about(vehicle).headline(f"{vehicle.name} hits a wall at {speed} {rules.speed_unit}", "hit")
            rules.collide(play, vehicle, speed, Situation())
        else:
            metres = round(vehicle.speed * rules.metres_a_round * rounds)
            play.about(vehicle).note(f"{vehicle.name} travels {play.show_distance(metres)}.")
    for pursuer, quarry in chases_seen(play, PUBLIC):
        if pursuer in vehicles and (pursuer.speed or quarry.speed):
            play.about().note(f"{standing(play, pursuer, quarry)}.")


def _is_driven(scene: AnyScene, vehicle: AnyVehicle) -> bool:
    """Whether the vehicle has a driver who is able to act."""
    driver = scene.driver(vehicle)
    return driver is not None and scene.is_able(driver)


def coast(play: AnyPlay, rounds: int = 1) -> None:
    """Slow every vehicle that has no able driver, by half for each round, and report it.

    One that is down to a crawl stops. It moves none. The rule is ours.
    """
    rules = play.rules.vehicles
    for vehicle in play.vehicles:
        if not (rules and vehicle.speed) or _is_driven(play, vehicle):
            continue
        vehicle.speed = int(vehicle.speed * 0.5**rounds)
        if is_speeding(play, vehicle):
            play.about(vehicle).note(
                f"Nobody drives {vehicle.name}, and it slows to {vehicle.speed} {rules.speed_unit}."
            )
            continue
        vehicle.speed = 0
        play.about(vehicle).note(f"Nobody drives {vehicle.name}, and it comes to a stop.")
        if vehicle.altitude > 0:
            play.about(vehicle).tell("flag", f"It is {vehicle.altitude} m up. Any fall is the referee's to deal.")


def travel_or_park(play: AnyPlay, seconds: int) -> None:
    """Move the vehicles for a `/rest` of so many seconds, and report it. Any with no able driver slows down.

    Under a minute they travel along their courses, and may hit a wall. A minute or more stops those on the map where
    they are, since nobody drives on blindly.
    """
    round_length = play.rules.time.round_length
    if seconds < MINUTE:
        whole_rounds, remainder = divmod(seconds, round_length)
        # Those that nobody drives slow down as they go, so they are taken a round at a time.
        undriven = [vehicle for vehicle in play.vehicles if not _is_driven(play, vehicle)]
        travel(play, [vehicle for vehicle in play.vehicles if _is_driven(play, vehicle)], seconds / round_length)
        for _ in range(whole_rounds):
            travel(play, undriven)
            coast(play)
        travel(play, undriven, remainder / round_length)
        return
    coast(play, seconds // round_length)
    for vehicle in play.vehicles:
        if vehicle.at and vehicle.speed:
            vehicle.speed = 0
            play.about(vehicle).note(f"{vehicle.name} stops.")
