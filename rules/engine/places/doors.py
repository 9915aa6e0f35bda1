"""Opening and shutting a door, in every ruleset."""

import math
from dataclasses import dataclass

from rules.engine.orders import Action, AnyAction, AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.space.drawing import DOORS, sides_of, with_doors, with_terrain
from rules.space.layout import AROUND, STRAIGHT
from rules.space.model import DOOR, LOCKED_DOOR, OPEN_DOOR, Door, Grid
from rules.space.squares import Square, name_of, square_of, steps_apart
from rules.text.names import listed
from rules.text.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Doorway:
    """A door as seen from a nearby square. It fills a square of the grid, or is a thin one on the edge between two."""

    square: Square  # The door's own, or for a thin one the square beyond it.
    state: str
    thin: Door | None = None


def doors_in_reach(scene: AnyScene, here: Square) -> list[Doorway]:
    """List the doors that can be worked from a square, the nearest first: beside it, or beside a neighbour in sight."""
    layout = scene.space.layout
    if not (grid := layout.grid):
        return []
    x, y = here
    near = {here, *((x + dx, y + dy) for dx, dy in AROUND if layout.is_clear(x, y, dx, dy))}
    adjoining = {(a + dx, b + dy) for a, b in near for dx, dy in STRAIGHT if (a, b, dx, dy) not in layout.thin}
    found = [
        Doorway(square, grid.terrain(square))
        for square in adjoining
        if grid.terrain(square) in DOORS and steps_apart(square, here) <= 1
    ]
    for door in grid.doors:
        sides = sides_of(door)
        if near & sides:
            far_sides = (sides - near) or (sides - {here})
            beyond = min(sorted(far_sides), key=lambda square: math.dist(square, here))
            found.append(Doorway(beyond, door.state, door))
    return sorted(found, key=lambda doorway: (math.dist(doorway.square, here), doorway.square))


def _plan_door(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan opening a shut door within reach, or shutting an open one.

    Refuses an actor who is not on foot on the map, or has no door within reach, or two equally near and names neither.
    It also refuses a locked door, and shutting a door on somebody.
    """
    who = order.actor
    board = scene.encounter.map
    if not (board and board.grid and who.at):
        raise Refusal(f"{who.name} is not on foot on a map that has doors. A referee makes one with /map new.")
    grid = board.grid
    doorway = _chosen(scene, order, square_of(who.at))
    name = name_of(doorway.square)
    opens = doorway.state == DOOR
    if doorway.state == LOCKED_DOOR:
        raise Refusal(f"The door at {name} is locked. The referee unlocks it with /map draw.")
    if not (opens or doorway.thin):
        for other, square in scene.space.standing():
            if square == doorway.square:
                raise Refusal(f"{other.name} stands in the doorway at {name}.")

    def resolve(play: AnyPlay) -> None:
        """Open or shut the door, and report it: to the caller and the referees alone if the actor is in the fog."""
        board.grid = _swung(grid, doorway, OPEN_DOOR if opens else DOOR)
        unseen = play.space.is_dark(PUBLIC, square_of(who.at or (0, 0)))
        say = play.to_caller() if unseen else play.about(who)
        say.headline(f"{who.name} {'opens' if opens else 'shuts'} the door at {name}")

    return Plan(order, resolve, scene.catalogue.map.cost)


def _chosen(scene: AnyScene, order: AnyOrder, here: Square) -> Doorway:
    """Choose the door within reach that an order means: the one at the square named, or else the nearest.

    Refuses if there is none, if the target is no square, or if none is named and two are equally near.
    """
    who = order.actor
    found = doors_in_reach(scene, here)
    if order.targets:
        if (square := order.targets[0].square) is None:
            raise Refusal("Name the door by its square, such as F2.")
        found = [each for each in found if square in (sides_of(each.thin) if each.thin else [each.square])]
    if not found:
        door = "such door" if order.targets else "door"
        raise Refusal(f"{who.name} has no {door} within reach. Move next to one first.")
    nearest = [each for each in found if math.dist(each.square, here) == math.dist(found[0].square, here)]
    if len(nearest) > 1 and not order.targets:
        raise Refusal(f"Say which door, with the option target: {listed([name_of(d.square) for d in nearest], 'or')}.")
    return found[0]


def _swung(grid: Grid, doorway: Doorway, state: str) -> Grid:
    """Return a copy of the grid with the door, whether a thin one or a whole square, set to `state`."""
    return with_doors(grid, [doorway.thin], state) if doorway.thin else with_terrain(grid, [doorway.square], state)


DOOR_ACTION: AnyAction = Action(
    "door", "Open or shut a door within reach, on a map", _plan_door, targets="optional", takes_any_target=True
)
