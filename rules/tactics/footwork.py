"""The moves of the tactic. Each gives a plan that bends no rule, or None."""

import math
from functools import lru_cache

from rules.engine.orders import AnyPlan, Destination, Order
from rules.engine.places import moves
from rules.engine.places.routes import Walker
from rules.engine.places.space import TOUCHING
from rules.engine.plans import proper_plan
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.space.layout import Cover, Layout
from rules.space.paths import paths_on
from rules.space.squares import Square
from rules.tactics.figures import WEIGHTS
from rules.tactics.foes import viewer_for


def can_move(scene: AnyScene, who: AnyCombatant) -> bool:
    if who.vehicle is not None or not (scene.space.keeps_ranges or scene.space.place(who)):
        return False
    movement = scene.rules.movement
    return not movement.breaches(scene, who, running=False) and moves.metres_left(scene, who, running=True) >= 1


def is_free(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether moving costs them no attack."""
    return not scene.rules.movement.pace(scene, who).cost


def close_with(scene: AnyScene, who: AnyCombatant, other: AnyCombatant, gap: float = 0) -> AnyPlan | None:
    """As far as they can run, and no nearer than the gap."""
    metres = moves.metres_left(scene, who, running=True)
    if gap:
        metres = min(metres, scene.space.between(who, other) - gap + _square(scene))
    return _move(scene, who, Destination("toward", piece=other, metres=metres))


def advance(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """One stride nearer, at a walk, and no more than half the way."""
    metres = min(_stride(scene, who), scene.space.between(who, foe) / 2)
    return _move(scene, who, Destination("toward", piece=foe, metres=metres)) if metres >= TOUCHING else None


def find_a_shot(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """Along the way to the foe, as far as the first free square that has them in sight."""
    planned, there = close_with(scene, who, foe), scene.space.square(foe)
    if not (planned and planned.route and there):
        return planned
    spots = (square for square in planned.route.squares[1:-1] if scene.space.layout.sees(square, there))
    return next(filter(None, (_move(scene, who, Destination("square", spot)) for spot in spots)), planned)


def is_covered(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> bool:
    here, there = scene.space.square(who), scene.space.square(foe)
    return bool(here and there and scene.space.layout.cover(there, here) is not Cover.NONE)


def take_cover(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """The nearest square within a stride that is sheltered from the foe and has them in sight."""
    space = scene.space
    here, there, layout = space.square(who), space.square(foe), space.layout
    if not (here and there and space.map and layout.grid):
        return None
    stride = space.map.squares_in(_stride(scene, who))
    for square in _shelters(layout, here, there, min(stride, WEIGHTS.cover_within)):
        if (planned := _move(scene, who, Destination("square", square))) and planned.route:
            return planned if planned.route.cost <= stride + 1e-9 else None
    return None


@lru_cache(maxsize=4096)
def _shelters(layout: Layout, here: Square, foe: Square, reach: float) -> list[Square]:
    """Cover that is next to both shelters the foe as well, and cover at the foe's elbow is none."""
    squares = paths_on(layout).within(here, reach, frozenset())
    kept_off = (square for square in squares if square != here and math.dist(square, foe) >= WEIGHTS.cover_gap)
    sheltered = (square for square in kept_off if layout.cover(foe, square) > layout.cover(square, foe))
    return [square for square in sheltered if layout.sees(square, foe)][:3]


def step_back(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> AnyPlan | None:
    """A stride away, keeping the foe in sight."""
    if not (scene.space.place(who) and (there := scene.space.square(foe))):
        return _move(scene, who, Destination("away", metres=_stride(scene, who)))
    in_reach = Walker(scene, who, viewer_for(who)).reach(_stride(scene, who))
    in_sight = (square for square in in_reach if scene.space.layout.sees(square, there))
    square = max(in_sight, key=lambda square: math.dist(square, there), default=None)
    return _move(scene, who, Destination("square", square)) if square and math.dist(square, there) >= 2 else None


def run_away(scene: AnyScene, who: AnyCombatant) -> AnyPlan | None:
    return _move(scene, who, Destination("away", metres=moves.metres_left(scene, who, running=True)))


def _stride(scene: AnyScene, who: AnyCombatant) -> float:
    return min(scene.rules.movement.pace(scene, who).walk, moves.metres_left(scene, who))


def _square(scene: AnyScene) -> float:
    """A move on a map ends short of its length by up to a diagonal step."""
    return scene.space.map.scale * math.sqrt(2) if scene.space.map else 0


def _move(scene: AnyScene, who: AnyCombatant, to: Destination) -> AnyPlan | None:
    return proper_plan(scene, Order(moves.MOVE, who, viewer_for(who), destination=to))
