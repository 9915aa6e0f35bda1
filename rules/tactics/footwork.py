"""The moves that the tactic makes on foot."""

import math
from collections.abc import Iterable
from itertools import islice
from weakref import WeakKeyDictionary

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.engine.orders import Destination
from rules.engine.places import moves
from rules.engine.places.routes import Walker
from rules.engine.places.space import TOUCHING
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.lazy import cached_property
from rules.space.layout import Cover, Layout, lies_between
from rules.space.paths import paths_on
from rules.space.squares import Square
from rules.tactics.decision import Decision
from rules.tactics.figures import HABITS

_SQUARES_TRIED = 3
_ROUNDING = 1e-9  # Squares by which floating point may make a route seem longer than it is.
_SHELTERS_KEPT = 2048  # For each layout.
_SHELTERS: WeakKeyDictionary[Layout, dict[tuple[Square, Square, float], list[Square]]] = WeakKeyDictionary()


def is_step_for_moving(scene: AnyScene) -> bool:
    """Whether the turn is one in which a side may only move."""
    return scene.turn is not None and scene.turn.phase == moves.MOVE.name


class Footwork:
    """One combatant's moves. Each method gives a move that is open, or None."""

    def __init__(self, chooser: Chooser, *, willing: bool) -> None:
        """Prepare the moves of the chooser's combatant. `willing` says whether their behaviour lets them move."""
        self.chooser = chooser
        self.scene = chooser.scene
        self.who = chooser.who
        self._willing = willing

    @cached_property
    def can_move(self) -> bool:
        """Whether the combatant is willing to move, is on foot, and has a metre or more left that the rules allow.

        It is False where distances are not tracked.
        """
        scene = self.scene
        who = self.who
        if not self._willing or who.vehicle is not None or not self.keeps_distance:
            return False
        if scene.rules.movement.breaches(scene, who, running=False):
            return False
        return self.metres_at_a_run >= 1

    @cached_property
    def metres_at_a_run(self) -> float:
        """How far the combatant could still run in this round."""
        return moves.metres_left(self.scene, self.who, running=True)

    @property
    def keeps_distance(self) -> bool:
        """Whether distances to the combatant are tracked at all, by a map or by ranges."""
        space = self.scene.space
        return bool(space.keeps_ranges or space.place(self.who))

    @property
    def is_free(self) -> bool:
        """Whether moving costs the combatant no attack."""
        return not self.chooser.pace.cost

    def go(self, reason: str, move: Choice | None) -> Decision | None:
        """Decide to make a move, or first to get up if the combatant is on the ground. None if there is no move."""
        if move is None:
            return None
        return self.rise() or Decision(move, reason)

    def rise(self) -> Decision | None:
        """Decide to get up from the ground, or return None if the combatant is not there or cannot."""
        chooser = self.chooser
        for action in self.scene.rules.actions:
            if action.gets_up and (choice := chooser.open(chooser.order(action))):
                return Decision(choice, "Getting up")
        return None

    def close_with(self, other: AnyCombatant, gap: float = 0) -> Choice | None:
        """Return a move toward another combatant, as far as a run goes, that stops about `gap` metres from them.

        On a map it may end up to a diagonal step nearer. None if no such move is open.
        """
        space = self.scene.space
        metres = self.metres_at_a_run
        if gap:
            # A move on a map ends short of its length by up to a diagonal step.
            slack = space.map.scale * math.sqrt(2) if space.map else 0
            metres = min(metres, space.between(self.who, other) - gap + slack)
        return self.move(Destination("toward", piece=other, metres=metres))

    def advance(self, foe: AnyCombatant) -> Choice | None:
        """Return a walk of one stride toward a foe, and no more than half the way.

        None if it is too short, or not open.
        """
        metres = min(self.stride, self.scene.space.between(self.who, foe) / 2)
        return self.move(Destination("toward", piece=foe, metres=metres)) if metres >= TOUCHING else None

    def find_a_shot(self, foe: AnyCombatant) -> Choice | None:
        """Return a move along the way to a foe, as far as the first free square that has them in sight.

        Failing that, go as far as a run does. None if no move is open.
        """
        space = self.scene.space
        whole_way = self.close_with(foe)
        there = space.square(foe)
        route = whole_way.plan.route if whole_way else None
        if not (route and there):
            return whole_way
        on_the_way = route.squares[1:-1]
        return self._to_first_of(each for each in on_the_way if space.layout.sees(each, there)) or whole_way

    def clear_the_line(self, foe: AnyCombatant, friends: list[AnyCombatant]) -> Choice | None:
        """Return a walk to the nearest square that has the foe in sight, with none of these friends in the way.

        None if there is no such square within this round's walk, or either of the two is off the map.
        """
        space = self.scene.space
        there = space.square(foe)
        if not (self.who.at and there):
            return None
        in_the_way = list(filter(None, map(space.square, friends)))

        def is_clear(square: Square) -> bool:
            """Whether the square has the foe in sight, with none of the friends in between."""
            return space.layout.sees(square, there) and not any(lies_between(at, square, there) for at in in_the_way)

        return self._to_first_of(filter(is_clear, self._reach(self.chooser.metres_left)))

    def is_covered_from(self, foe: AnyCombatant) -> bool:
        """Whether the map gives the combatant any cover from a foe."""
        space = self.scene.space
        here = space.square(self.who)
        there = space.square(foe)
        return bool(here and there and space.layout.cover(there, here) is not Cover.NONE)

    def take_cover(self, foe: AnyCombatant) -> Choice | None:
        """Return a move to the nearest square within a stride that is sheltered from the foe and has them in sight.

        It is never to the present square or one close to the foe. None if there is none, or the two are not on a grid.
        """
        space = self.scene.space
        here = space.square(self.who)
        there = space.square(foe)
        layout = space.layout
        if not (here and there and space.map and layout.grid):
            return None
        stride = space.map.squares_in(self.stride)
        move = self._to_first_of(_shelters(layout, here, there, min(stride, HABITS.cover_within)))
        route = move.plan.route if move else None
        return move if route and route.cost <= stride + _ROUNDING else None

    def step_back(self, foe: AnyCombatant) -> Choice | None:
        """Return a move of up to one stride away from a foe, or None if none is open.

        On a map it ends as far off as it can, at least two squares from the foe and with them in sight.
        """
        space = self.scene.space
        there = space.square(foe)
        if not (self.who.at and there):
            return self.move(Destination("away", metres=self.stride))
        farthest_first = sorted(self._reach(self.stride), key=lambda square: -math.dist(square, there))
        out_of_reach = (square for square in farthest_first if math.dist(square, there) >= 2)
        return self._to_first_of(square for square in out_of_reach if space.layout.sees(square, there))

    def run_away(self) -> Choice | None:
        """Return a move as far from the foes as the combatant can run. None if it is not open."""
        return self.move(Destination("away", metres=self.metres_at_a_run))

    @property
    def stride(self) -> float:
        """The metres of one move at a walk, or what is left of the round's walking if that is less."""
        return min(self.chooser.pace.walk, self.chooser.metres_left)

    def move(self, to: Destination) -> Choice | None:
        """Return the choice of moving to a destination, or None if that is not open."""
        return self.chooser.open(self.chooser.order(moves.MOVE, destination=to))

    def _reach(self, metres: float) -> Iterable[Square]:
        """List the other free squares that the combatant can get to within so many metres, nearest first."""
        return Walker(self.scene, self.who, self.chooser.viewer).reach(metres)

    def _to_first_of(self, squares: Iterable[Square]) -> Choice | None:
        """Return a move to the first of these squares that the combatant can move to. None if there is none."""
        for square in squares:
            if move := self.move(Destination("square", square)):
                return move
        return None


def _shelters(layout: Layout, here: Square, foe: Square, reach: float) -> list[Square]:
    """List up to three squares within `reach` of `here` that give cover from `foe` and have it in sight, the nearest
    first.

    The answers of `_find_shelters` are cached for as long as their layout lives, since a forecast asks again and again.
    """
    known = _SHELTERS.setdefault(layout, {})
    found = known.get((here, foe, reach))
    if found is None:
        if len(known) >= _SHELTERS_KEPT:
            known.clear()
        found = _find_shelters(layout, here, foe, reach)
        known[here, foe, reach] = found
    return found


def _find_shelters(layout: Layout, here: Square, foe: Square, reach: float) -> list[Square]:
    """List the three nearest squares, at most, that have the foe in sight and give better cover than they give the foe.

    They lie within `reach` squares of `here`, which is left out, and not close to the foe.
    """
    squares = paths_on(layout).within(here, reach, frozenset())
    kept_off = (square for square in squares if square != here and math.dist(square, foe) >= HABITS.cover_gap)
    sheltered = (square for square in kept_off if layout.cover(foe, square) > layout.cover(square, foe))
    return list(islice((square for square in sheltered if layout.sees(square, foe)), _SQUARES_TRIED))
