"""The kinds of action that most games have. Each takes the arguments of `Action`, less those that it fills in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.engine.orders import Action, AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay

attack = partial(Action, "attack", command="attack", takes_weapon=True, takes_range=True, reveals=True)
check = partial(Action, "check", command="check", any_time=True)
reload = partial(Action, "reload", command="reload", takes_weapon=True, enables_attack=True)
treatment = partial(Action, command="heal", targets="one")
at_a_foe = partial(Action, targets="one", reveals=True)
for_an_ally = partial(Action, targets="one", helps=True)
in_any_state = partial(Action, any_time=True, while_helpless=True)


def never_refused(cost: int) -> Callable[[Callable[[AnyPlay, AnyOrder], None]], Callable[[Any, AnyOrder], AnyPlan]]:
    """Make a decorator for an action that has no checks of its own.

    It turns a function `resolve(play, order)` into an `Action.plan`, whose plan has this cost and calls that function.
    """

    def as_planner(resolve: Callable[[AnyPlay, AnyOrder], None]) -> Callable[[Any, AnyOrder], AnyPlan]:
        def plan(scene: Any, order: AnyOrder) -> AnyPlan:
            return Plan(order, lambda play: resolve(play, order), cost)

        return plan

    return as_planner
