"""The blue button: the tactic's pick for whoever runs a combatant, which takes a single tap."""

from typing import NamedTuple

from pydantic import Field

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.courses import driven_by
from rules.engine.places.moves import MOVE
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.menus import moving
from rules.menus.labels import label_of, warning_of
from rules.menus.menu import Menu, Offer, Picks
from rules.requests.base import turn_number
from rules.requests.chosen import Chosen
from rules.requests.flow import Next
from rules.tactics import tactic
from rules.tactics.decision import Decision
from rules.tactics.driving import has_acted
from rules.tactics.exploring import EXPLORING
from rules.tactics.footwork import is_step_for_moving
from rules.text.refusal import Refusal

BEST = "best"  # The kind of menu that shows the tactic's pick in private.
_NEARLY = 0.8  # An attack worth this share of the best is as good, if it is the one that the button named.
_DONE = "That has been done already, and is not done twice. Use the newest message."


class Tap(NamedTuple):
    """A blue button. Anybody can read its label and its key."""

    label: str
    key: str  # Who, how far they had got, the action and the target.
    choice: Choice | None = None  # None if it is to be settled when the button is pressed.


class Tapped(Chosen):
    """The request that a blue button makes.

    It holds only while the actor has done nothing more, so that a double tap acts once.
    """

    progress: str = Field(default="", exclude=True)

    def run(self, play: AnyPlay) -> None:
        """Carry out the order, or refuse if its actor has acted or moved since the button was drawn."""
        who = play.combatant(self.actors[0])
        if who and _progress(play, who) != self.progress:
            raise Refusal(_DONE)
        super().run(play)


def best_of(chooser: Chooser) -> Decision | None:
    """Return the bot's suggested next step for the chooser's combatant, or None if there is none that
    can be done now.
    """
    decision = tactic.decide(chooser, explores=True)
    return decision if decision and chooser.is_open(decision.choice) else None


def tap_for(chooser: Chooser) -> Tap | None:
    """Return the blue button for a combatant's suggested next step, or else one that opens the menu Move.

    The menu is offered only in a step for moving. Returns None if there is nothing to suggest, a hit on the combatant
    awaits its answer, or they have already moved in a step for moving. Make the chooser with `Chooser.in_public`, since
    anybody can read the label.
    """
    scene = chooser.scene
    who = chooser.who
    if scene.awaited([who]):
        return None
    if is_step_for_moving(scene) and who.moved:
        return None
    if not scene.reads_figures(PUBLIC, who):
        return _concealed_tap(chooser)
    if decision := best_of(chooser):
        choice = decision.choice
        label = "Explore" if decision.reason == EXPLORING else label_of(scene, choice)
        target_id = choice.target.id if choice.target else ""
        return Tap(label, _key(chooser, choice.order.action.name, target_id), choice)
    return _tap_to_move(chooser)


def _concealed_tap(chooser: Chooser) -> Tap | None:
    """Return the blue button of a combatant whose sheet is concealed, going only by what anybody can see.

    It drives their vehicle, opens the menu Move, attacks their first foe, or moves toward that foe if out of sight.
    Returns None if they have no foe, or none of these is left to them.
    """
    scene = chooser.scene
    who = chooser.who
    if not chooser.foes:
        return None
    vehicle = driven_by(chooser)
    if vehicle and vehicle.at and not vehicle.hidden and not has_acted(scene, who):
        return Tap(f"Drive {vehicle.name}", _key(chooser, "vehicle-turn"))
    if is_step_for_moving(scene):
        return _tap_to_move(chooser)
    foe = chooser.foes[0]
    if not _may_still_act(chooser) or scene.awaited([foe.who]):
        return None
    if foe.in_sight:
        return Tap(f"Attack {foe.who.name}", _key(chooser, "attack", foe.who.id))
    return None if who.moved else Tap(f"Move toward {foe.who.name}", _key(chooser, MOVE.name, foe.who.id))


def _may_still_act(chooser: Chooser) -> bool:
    """Whether a concealed combatant is able to act and has time left for an attack.

    Their weapon is consulted only when too little time is left for a whole action: its rate of fire may allow a shot.
    """
    scene = chooser.scene
    who = chooser.who
    allowance = chooser.scene.rules.allowance
    if not (scene.is_able(who) and allowance.left(scene, who)):
        return False
    if not allowance.overspent(scene, who, allowance.whole_action):
        return True
    # A weapon's rate of fire may allow more, when there is no time for anything else.
    return chooser.likeliest(scene.rules.attack, [scene.default_weapon(who)]) is not None


def _tap_to_move(chooser: Chooser) -> Tap | None:
    """Return a button that opens the menu Move, or None unless it is a step for moving, with a foe and an open move."""
    if is_step_for_moving(chooser.scene) and chooser.foes and moving.is_open(chooser):
        return Tap("Move…", _key(chooser, MOVE.name))
    return None


def tapped(scene: AnyScene, viewer: Viewer, key: str) -> Tapped | tuple[str, Picks]:
    """Turn a press of the blue button with this key into the request that carries out its step.

    If the best step is no longer what the label said, it returns the kind of menu to open instead, with its picks.
    Refuses a stale press, or a combatant who is gone or is not the viewer's.
    """
    actor, _, rest = key.partition(".")
    progress, _, _ = rest.partition(".")
    who = next((each for each in scene.in_the_open if str(each.id) == actor), None)
    if who is None:
        raise Refusal("That combatant is no longer here. Use the newest message.")
    if not scene.controls(viewer, who):
        raise Refusal(f"{who.name} is not yours to command. Ask its player or the referee.")
    if progress != _progress(scene, who):
        raise Refusal(_DONE)
    chooser = Chooser.in_public(scene, who)
    picks = {"who": [who.name]}
    tap = tap_for(chooser)
    if not tap or tap.key != key:
        return BEST, picks
    if choice := tap.choice or _as_promised(chooser, key):
        request = Tapped.of(scene, choice.order)
        request.progress = progress
        return request
    can_only_move = is_step_for_moving(scene) and not best_of(chooser) and moving.is_open(chooser)
    kind = "move" if can_only_move else BEST
    return kind, picks


def _as_promised(chooser: Chooser, key: str) -> Choice | None:
    """Return the attack or move that was named on the blue button of a combatant whose sheet is concealed.

    Returns None if the key names no target, or the choice is not open, endangers a friend, or is clearly not the bot's
    best.
    """
    *_, action, target = key.split(".")
    best = best_of(chooser) if target else None
    if best is None:
        return None
    choice = best.choice
    named = chooser.foes[0]
    if choice.plan.threat and choice.target is not named.who:
        other = tactic.decide_against(chooser, named)
        if not (other and other.choice.worth >= choice.worth * _NEARLY):
            return None
        choice = other.choice
    is_as_named = choice.order.action.name == action and not choice.endangered
    return choice if is_as_named and chooser.is_open(choice) else None


def fill(menu: Menu, chooser: Chooser) -> None:
    """Fill the private menu that shows the tactic's pick, and its reason.

    With no pick it says so, or why the combatant cannot act, and offers End turn if it is the combatant's turn.
    """
    scene = chooser.scene
    menu.title = chooser.who.name
    if decision := best_of(chooser):
        choice = decision.choice
        menu.notes += filter(None, [decision.reason, warning_of(choice)])
        menu.offers[choice.order.action.name] = Offer(label_of(scene, choice), Chosen.of(scene, choice.order))
        return
    is_on_turn = scene.is_turn_of(chooser.who)
    if reason := scene.rules.vitals.unable(scene, chooser.who):
        menu.notes.append(f"{chooser.who.name} is {reason}, and cannot act")
    elif is_on_turn:
        menu.notes.append("There is nothing useful left to do in this turn")
    else:
        menu.notes.append("There is nothing useful to do just now")
    if is_on_turn:
        menu.offers["next"] = Offer("End turn", Next(in_turn=turn_number(scene)))


def _key(chooser: Chooser, action: str, target: int | str = "") -> str:
    """Write a blue button's key, such as `3.1.attack.7`: the actor's id, their progress in the round, the action and
    the target.
    """
    return f"{chooser.who.id}.{_progress(chooser.scene, chooser.who)}.{action}.{target}"


def _progress(scene: AnyScene, who: AnyCombatant) -> str:
    """Write what a combatant has spent this round and any metres moved, as in `1` or `1+6`, to tell when a button is
    stale.
    """
    spent = who.sheet.spent if scene.fight else 0
    return f"{spent}+{round(who.moved)}" if who.moved else str(spent)
