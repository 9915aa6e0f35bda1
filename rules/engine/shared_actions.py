"""The actions that every ruleset has: moving, doors, leaving the fight, and whatever no rule covers."""

from collections.abc import Iterable

from rules.engine.catalogue import C
from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.orders import Action
from rules.engine.other import OTHER
from rules.engine.places.doors import DOOR_ACTION
from rules.engine.places.driving import RAM
from rules.engine.places.moves import MOVE
from rules.engine.state import S, V


def with_shared_actions(own: Iterable[Action[S, V, C]], *, vehicles: bool = False) -> list[Action[S, V, C]]:
    """List a game's own actions and then those that every game has, such as moving and fleeing.

    A game with `vehicles` also gets ramming. An own action that has a shared one's name is dropped.
    """
    shared = [MOVE, DOOR_ACTION, OTHER, FLEE, SURRENDER]
    if vehicles:
        shared.append(RAM)
    names = {action.name for action in shared}
    return [*(action for action in own if action.name not in names), *shared]
