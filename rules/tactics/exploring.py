"""How the tactic explores a map in fog. It goes by what the players have seen."""

import math

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.engine.orders import Destination, Target
from rules.engine.places import moves
from rules.engine.places.doors import DOOR_ACTION, doors_in_reach
from rules.engine.places.fog import is_foggy
from rules.engine.places.routes import Walker
from rules.space.model import DOOR
from rules.space.squares import Square
from rules.tactics.decision import Decision, because
from rules.tactics.footwork import Footwork

EXPLORING = "Exploring"


def explore(chooser: Chooser, footwork: Footwork) -> Decision | None:
    """Decide on a walk toward the nearest edge of the dark, or on opening a door to it. One who is prone gets up.

    None if there is no such step, no fog, or the combatant is the referee's or cannot move.
    """
    scene = chooser.scene
    who = chooser.who
    viewer = chooser.viewer
    if viewer.referee or not (is_foggy(scene) and scene.space.layout.grid and who.at and footwork.can_move):
        return None
    walker = Walker(scene, who, viewer)

    def is_at_the_edge(square: Square) -> bool:
        """Whether one step north, east, south or west from the square leads into the dark."""
        x, y = square
        steps = ((x + dx, y + dy) for dx, dy, _ in walker.paths.exits(square) if not (dx and dy))
        return any(scene.space.is_dark(viewer, step) for step in steps)

    if is_at_the_edge(walker.start) and (door := _open_a_door(chooser, walker.start)):
        return because(EXPLORING, door)
    known = walker.paths.within(walker.start, math.inf, walker.barred)
    free = (square for square in known if square != walker.start and square not in walker.taken)
    goal = next(filter(is_at_the_edge, free), None)
    route = walker.paths.to(walker.start, goal, walker.barred) if goal else None
    if not route:
        return None
    squares_left = walker.map.squares_in(moves.metres_left(scene, who))
    end = route.cut(squares_left, walker.taken).end
    return footwork.go(EXPLORING, footwork.move(Destination("square", end)))


def _open_a_door(chooser: Chooser, here: Square) -> Choice | None:
    """Return the choice of opening a shut door within reach that has darkness behind it, or None."""
    for doorway in doors_in_reach(chooser.scene, here):
        if doorway.state == DOOR and chooser.scene.space.is_dark(chooser.viewer, doorway.square):
            order = chooser.order(DOOR_ACTION)
            order.targets = [Target(square=doorway.square)]
            return chooser.open(order)
    return None
