"""The buttons that answer waiting hits."""

from rules.engine.scene import AnyScene
from rules.engine.state import Waiting
from rules.menus.steps import Step
from rules.views.order import REFEREE

NAMED_DEFENDERS = 4  # So many have a button of their own. The rest use the menu.


def answer_steps(scene: AnyScene, asked: list[Waiting]) -> list[Step]:
    """List the buttons that answer waiting hits. A lone hit gets a button for every allowed answer.

    Of several hits, the first `NAMED_DEFENDERS` each get their likeliest answer, and one more button opens a menu of
    the others.
    """
    if len(asked) < 2:
        return [step for waiting in asked for step in _answers(scene, waiting)]
    likeliest = [_answers(scene, waiting)[0] for waiting in asked[:NAMED_DEFENDERS]]
    defenders = {waiting.defender for waiting in asked}
    users = scene.users_for(who for who in scene.combatants if who.id in defenders)
    return [*likeliest, Step("Other answers", "menu", "defend", users=tuple(users))]


def defender_name(scene: AnyScene, waiting: Waiting) -> str:
    """Return the name of a waiting hit's defender, or the word for the referee if the defender is hidden or gone."""
    who = scene.combatant(waiting.defender)
    return who.name if who and not who.hidden else REFEREE


def _answers(scene: AnyScene, waiting: Waiting) -> list[Step]:
    """List a button for each allowed answer to one hit. The likeliest comes first, and names the defender."""
    defence = scene.rules.defence
    assert defence is not None, "a hit waits only where there is a defence"
    allowed = [action.name for action, is_allowed in defence.answers(scene, waiting) if is_allowed]
    likeliest = next((name for name in defence.default_answers if name in allowed), defence.no_defence)
    users = tuple(scene.users_for(who for who in scene.combatants if who.id == waiting.defender))
    steps = {name: Step(name.capitalize(), "answer", name, users=users, number=waiting.id) for name in allowed}
    first = steps.pop(likeliest)
    label = f"{defender_name(scene, waiting)}: {first.label}"
    return [first._replace(label=label, likely=True), *steps.values()]
