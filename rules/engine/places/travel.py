"""Vehicles on the map: where a course takes them, and their travel as a round ends."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules.engine.report import PUBLIC
from rules.engine.state import AnyVehicle, Piece, Vehicle
from rules.engine.words import Situation
from rules.space.model import rounded
from rules.space.squares import Point, ahead, centre, heading_to, square_of
from rules.text.units import MINUTE

if TYPE_CHECKING:
    from rules.engine.play import AnyPlay
    from rules.engine.scene import AnyScene


class Course(NamedTuple):
    speed: int
    turn: int  # Degrees to the right.


def end_of(scene: "AnyScene", piece: Piece, course: Course | None = None, rounds: float = 1) -> Point:
    """Where a piece on the map will be, if no wall stops it. By default a vehicle holds its course."""
    assert piece.at is not None
    if not (isinstance(piece, Vehicle) and scene.rules.vehicles and scene.space.map) or scene.health(piece).fallen:
        return piece.at
    speed, turn = course or Course(piece.speed, 0)
    squares = scene.space.map.squares_in(speed * scene.rules.vehicles.metres_a_round * rounds)
    return ahead(piece.at, piece.heading + turn, squares)


def wall_stop(scene: "AnyScene", vehicle: AnyVehicle, end: Point) -> Point | None:
    """Where a wall would stop it on the way there. One that is in the air passes over."""
    assert vehicle.at is not None
    stop = scene.space.layout.stopped_at(square_of(vehicle.at), square_of(end))
    return None if vehicle.altitude > 0 or stop == square_of(end) else centre(stop)


def free_courses(scene: "AnyScene", vehicle: AnyVehicle, goal: Point, speed: int | None = None) -> Iterator[Course]:
    """At each speed that it can reach, the present one first, the turn towards the goal that needs no roll."""
    rules = scene.rules.vehicles
    assert rules is not None
    assert vehicle.at is not None
    wanted = round(heading_to(vehicle.at, goal) - vehicle.heading + 180) % 360 - 180 if goal != vehicle.at else 0
    speeds = rules.speeds(scene, vehicle) if speed is None else [speed]
    for each in sorted(speeds, key=lambda each: abs(each - vehicle.speed)):
        limit = rules.free_turn(scene, vehicle, each)
        yield Course(each, max(-limit, min(limit, wanted)))


def course_to(scene: "AnyScene", vehicle: AnyVehicle, goal: Point, speed: int | None = None) -> Course:
    """The free course that ends nearest the goal, and short of any wall if one does."""

    def fault(course: Course) -> tuple[bool, float]:
        end = end_of(scene, vehicle, course)
        return wall_stop(scene, vehicle, end) is not None, round(math.dist(end, goal), 1)

    return min(free_courses(scene, vehicle, goal, speed), key=fault)


def travel(play: "AnyPlay", vehicles: Sequence[AnyVehicle], rounds: float = 1) -> None:
    """They all move at once, so the order of their drivers' turns gives nobody a lead."""
    rules = play.rules.vehicles
    for vehicle in vehicles:
        if not (rules and vehicle.at and (end := end_of(play, vehicle, rounds=rounds)) != vehicle.at):
            continue
        start, stop = vehicle.at, wall_stop(play, vehicle, end)
        vehicle.at = rounded(stop or end)
        vehicle.trail = [start, vehicle.at]
        if stop:
            speed, vehicle.speed = vehicle.speed, 0
            play.about(vehicle).headline(f"{vehicle.name} hits a wall at {speed} {rules.speed_unit}", "hit")
            rules.collide(play, vehicle, speed, Situation())
        else:
            metres = round(vehicle.speed * rules.metres_a_round * rounds)
            play.about(vehicle).note(f"{vehicle.name} travels {play.show_distance(metres)}.")
    shown = {each.id: each for each in play.vehicles if each.at and play.space.shows(PUBLIC, each)}
    for pursuer in vehicles:
        if pursuer.id in shown and (quarry := shown.get(pursuer.chasing or 0)) and (pursuer.speed or quarry.speed):
            gap = play.show_distance(play.space.between(pursuer, quarry))
            play.about().note(f"{pursuer.name} is {gap} from {quarry.name}.")


def travel_or_park(play: "AnyPlay", seconds: int) -> None:
    """During a `/rest`. Nobody drives on blindly for a minute."""
    if seconds < MINUTE:
        travel(play, play.vehicles, seconds / play.rules.time.round_length)
        return
    for vehicle in play.vehicles:
        if vehicle.at and vehicle.speed:
            vehicle.speed = 0
            play.about(vehicle).note(f"{vehicle.name} stops.")
