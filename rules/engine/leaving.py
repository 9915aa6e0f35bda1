"""Leaving a fight, in every ruleset. Those who have fled or surrendered take no turns, but stay on the roster."""

from functools import partial

from rules.engine.orders import Action, AnyAction, AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Leaving
from rules.text.refusal import Refusal


def leave(who: AnyCombatant, how: Leaving) -> None:
    """Mark a combatant as fled or surrendered. One who flees also leaves the map."""
    who.left = how
    if how == "fled":
        who.at = who.trail = None


def after_the_fight(play: AnyPlay) -> None:
    """Reset everybody's morale, and clear the fled or surrendered mark of the players' combatants.

    The referee's combatants keep the mark, so that prisoners do not join the next fight. Nobody is put back on the map.
    """
    for who in play.combatants:
        who.nerve = None
        if who.controller is not None:
            who.left = None


def how_a_fight_starts(scene: AnyScene) -> str:
    """Return a sentence on how to start a fight: by Next fight in an adventure, or else by the referee."""
    if scene.encounter.adventure:
        return "Press Next fight to start one."
    return "The referee starts one with /initiative roll."


def _plan_leaving(how: Leaving, verb: str, scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan the actor's flight or surrender, at no cost.

    `verb` follows their name in the headline. Refuses one who has left the fight already, and flight when there is no
    fight.
    """
    who = order.actor
    if who.left:
        raise Refusal(f"{who.name} has {who.left} already.")
    if how == "fled" and not scene.fight:  # Hands may go up before a shot is fired.
        raise Refusal(f"There is no fight for {who.name} to leave. {how_a_fight_starts(scene)}")

    def resolve(play: AnyPlay) -> None:
        """Mark the actor as fled or surrendered, and report it."""
        leave(who, how)
        play.about(who).headline(f"{who.name} {verb}")

    return Plan(order, resolve)


FLEE: AnyAction = Action("flee", "Run off, and leave the fight", partial(_plan_leaving, "fled", "flees the fight"))
SURRENDER: AnyAction = Action(
    "surrender", "Give up, and leave the fight", partial(_plan_leaving, "surrendered", "surrenders"), any_time=True
)
