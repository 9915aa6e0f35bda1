"""The moves of the tactic. Each gives a plan that bends no rule, or None."""

import math

from rules.engine.orders import AnyPlan, Destination
from rules.engine.places import moves
from rules.engine.places.routes import Walker
from rules.engine.plans import plan_move
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.space.layout import Cover
from rules.space.squares import Square
from rules.tactics.attacks import viewer_for


def can_move(scene: AnyScene, who: AnyCombatant) -> bool:
    if who.vehicle is not None or not (scene.space.keeps_ranges or scene.space.place(who)):
        return False
    movement = scene.rules.movement
    return not movement.breaches(scene, who, running=False) and moves.metres_left(scene, who, running=True) >= 1


def is_free(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether moving costs them no attack."""
    return not scene.rules.movement.pace(scene, who).cost


def close_with(scene: AnyScene, who: AnyCombatant, other: AnyCombatant) -> AnyPlan | None:
    """As far as they can run; but with no map, a stride at a time, and no faster than it takes."""
    walk = moves.metres_left(scene, who)
    if scene.space.are_placed(who, other):
        to = Destination("toward", piece=other, metres=moves.metres_left(scene, who, running=True))
        return _allowed(scene, who, to)
    running = scene.space.between(who, other) - 1 > walk
    metres = moves.metres_left(scene, who, running=running)
    return _allowed(scene, who, Destination("toward", piece=other, metres=metres))


def advance(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """One stride nearer, at a walk, and no more than half the way."""
    metres = min(_stride(scene, who), scene.space.between(who, foe) / 2)
    return _allowed(scene, who, Destination("toward", piece=foe, metres=metres)) if metres >= 1 else None


def find_a_shot(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """Along the way to the foe, as far as the first free square that has them in sight."""
    planned, there = close_with(scene, who, foe), scene.space.square(foe)
    if not (planned and planned.route and there):
        return planned
    taken, layout = {square for _, square in scene.space.standing()}, scene.space.layout
    spot = next((each for each in planned.route.squares[1:] if each not in taken and layout.sees(each, there)), None)
    return (spot and _allowed(scene, who, Destination("square", spot))) or planned


def take_cover(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """The nearest square within a stride that is sheltered from the foe and has them in sight, if this one is not."""
    space = scene.space
    here, there, layout = space.square(who), space.square(foe), space.layout
    if not (here and there and layout.grid) or layout.cover(there, here) is not Cover.NONE:
        return None
    for square in _within_a_stride(scene, who):
        # Cover that is next to both shelters the foe as well.
        if layout.cover(there, square) > layout.cover(square, there) and layout.sees(square, there):
            return _allowed(scene, who, Destination("square", square))
    return None


def step_back(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """A stride away, keeping the foe in sight."""
    if not (scene.space.place(who) and (there := scene.space.square(foe))):
        return _allowed(scene, who, Destination("away", metres=_stride(scene, who)))
    in_sight = (square for square in _within_a_stride(scene, who) if scene.space.layout.sees(square, there))
    square = max(in_sight, key=lambda square: math.dist(square, there), default=None)
    return _allowed(scene, who, Destination("square", square)) if square and math.dist(square, there) >= 2 else None


def run_away(scene: AnyScene, who: AnyCombatant) -> AnyPlan | None:
    return _allowed(scene, who, Destination("away", metres=moves.metres_left(scene, who, running=True)))


def _stride(scene: AnyScene, who: AnyCombatant) -> float:
    return min(scene.rules.movement.pace(scene, who).walk, moves.metres_left(scene, who))


def _within_a_stride(scene: AnyScene, who: AnyCombatant) -> dict[Square, float]:
    return Walker(scene, who, viewer_for(who)).reach(_stride(scene, who))


def _allowed(scene: AnyScene, who: AnyCombatant, to: Destination) -> AnyPlan | None:
    planned = plan_move(scene, who, viewer_for(who), to)
    return planned if planned and not planned.breaches else None
