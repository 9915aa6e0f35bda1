"""`/act other`: an action spent on something that no rule covers, in every ruleset."""

from rules.engine.orders import Action, AnyAction, AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene


def _plan_other(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan an action that the rules do not model: it spends a whole action, says so, and does nothing else."""
    who = order.actor
    allowance = scene.rules.allowance
    cost = allowance.whole_action

    def resolve(play: AnyPlay) -> None:
        """Report what the actor spends."""
        play.about(who).headline(f"{who.name} spends {allowance.price(play, cost)}", "time")

    return Plan(order, resolve, cost)


OTHER: AnyAction = Action("other", "Spend an action on anything else, told in the option say", _plan_other)
