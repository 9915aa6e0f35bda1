"""A choice in a few words, for a button or a list."""

from rules.choices.choice import Choice
from rules.engine.orders import AnyOrder
from rules.engine.scene import AnyScene
from rules.engine.words import AIMED
from rules.space.squares import name_of
from rules.text.names import listed


def chance_of(choice: Choice) -> str:
    """Write a choice's chance: `72%`, or `72% if average` where it rests on an assumed defence.

    Empty if no roll decides the choice.
    """
    if not choice.prospect:
        return ""
    return f"{percent_of(choice)} if average" if choice.is_assumed else percent_of(choice)


def percent_of(choice: Choice) -> str:
    """Write a choice's chance as a whole percentage. Only a certainty reads 0% or 100%."""
    points = round(choice.chance * 100)
    if choice.prospect and choice.prospect.chance not in (0, 1):
        points = min(max(points, 1), 99)
    return f"{points}%"


def words_of(order: AnyOrder) -> list[str]:
    """List an order's situation words, other than an aim, as they are typed: `burst`, `setting 5`."""
    words = order.situation.as_dict()
    return [word if number is None else f"{word} {number}" for word, number in words.items() if word != AIMED]


def warning_of(choice: Choice) -> str:
    """Write a warning of the friends whom a choice endangers, or else of a spell that it ends. Empty if neither."""
    threat = choice.plan.threat
    if threat and choice.endangered:
        names = listed([who.name for who in choice.endangered], most=4)
        return f"⚠️ The blast may catch {names}" if threat.may_catch_others else f"⚠️ It may hit {names}"
    return f"⚠️ It ends {choice.plan.gives_up}" if choice.plan.gives_up else ""


def label_of(scene: AnyScene, choice: Choice) -> str:
    """Label a choice for a button: `Attack Pirate · 72% · Revolver`, `Move toward Pirate` or `Reload Revolver`.

    An attack's label leaves out the attacker's first weapon. It adds `aimed`, any other situation words,
    and ⚠️ if `warning_of` warns.
    """
    order = choice.order
    target = choice.target
    deed = order.action.name.capitalize()
    if choice.plan.threat and target:
        usual = next(iter(scene.rules.combat.weapons(scene, order.actor)), None)
        parts = [f"{deed} {target.name}", chance_of(choice)]
        if AIMED in order.situation:
            parts.append(AIMED)
        if order.weapon and order.weapon != usual:
            parts.append(order.weapon)
        parts += [*words_of(order), "⚠️" if warning_of(choice) else ""]
        return " · ".join(filter(None, parts))
    if order.vehicle and scene.rules.vehicles:
        side = "left" if order.turn < 0 else "right"
        turn = f", {abs(order.turn)}° {side}" if order.turn else ""
        return f"Drive at {order.speed} {scene.rules.vehicles.speed_unit}{turn}"
    if to := order.destination:
        if to.square:
            return f"Move to {scene.space.name(to.square)}"
        return f"Move toward {target.name}" if target else f"Move {to.manner}"
    if order.targets and (square := order.targets[0].square):
        return f"{deed} at {name_of(square)}"
    if choice.plan.remedy and target:
        return " · ".join(filter(None, [f"{order.weapon or deed} for {target.name}", chance_of(choice)]))
    return " ".join(filter(None, [deed, target.name if target else order.weapon]))
