"""What the tactic has settled on."""

from typing import NamedTuple

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser


class Decision(NamedTuple):
    """A choice, with the reason for it."""

    choice: Choice
    reason: str  # A few words. They name nobody, and tell no figure.


def because(reason: str, choice: Choice | None) -> Decision | None:
    """Pair a choice with its reason as a `Decision`, or return None if there is no choice."""
    return Decision(choice, reason) if choice else None


def first_open(chooser: Chooser, names: list[str]) -> Choice | None:
    """Return the choice for the first of the named actions that the ruleset has and that is open with no target, or
    None.
    """
    actions = {action.name: action for action in chooser.scene.rules.actions if not action.answers}
    for name in names:
        if name in actions and (choice := chooser.open(chooser.order(actions[name]))):
            return choice
    return None
