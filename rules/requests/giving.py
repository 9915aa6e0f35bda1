"""Handing gear and items over, and taking them from those who cannot object."""

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant
from rules.requests.base import Request
from rules.requests.handover import plan_handover
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.things import EVERYTHING, is_beaten, may_take_from, usual_givers


class Give(Request):
    """Hand things over. With no field given, the caller's combatant takes all that the beaten foes have."""

    while_waiting = False  # Armour must not change hands between a hit and its damage.

    item: str = EVERYTHING
    to: str | None = None
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        taker = lookup.find_combatant(play, self.to) if self.to else lookup.find_actors(play, None)[0]
        givers = _named_givers(play, self.who, taker) if self.who else _default_givers(play, taker)
        _require_right_to_take(play, givers)
        plan_handover(play, play.caller, givers, taker, self.item).resolve(play)


def _named_givers(play: AnyPlay, typed: str, taker: AnyCombatant) -> list[AnyCombatant]:
    givers = [who for who in lookup.find_combatants(play, typed) if who is not taker]
    if not givers:
        raise Refusal(f"{taker.name} cannot both give and take. Name somebody else in to.")
    return givers


def _default_givers(play: AnyPlay, taker: AnyCombatant) -> list[AnyCombatant]:
    givers = usual_givers(play, play.caller, taker)
    if not givers:
        raise Refusal(f"No fallen or surrendered foe has anything left for {taker.name}.")
    is_looting = all(is_beaten(play, who) for who in givers)
    if len(givers) > 1 and not is_looting:
        raise Refusal(f"Say who gives, with the option who: {listed([who.name for who in givers], 'or')}.")
    return givers


def _require_right_to_take(play: AnyPlay, givers: list[AnyCombatant]) -> None:
    if not play.caller.referee and not play.own(play.caller):
        raise Refusal("You have nobody in this encounter. Bring a character in with /join.")
    for giver in givers:
        if not may_take_from(play, play.caller, giver):
            raise Refusal(
                f"{giver.name}'s things are not yours. Give your own, or take from the fallen or surrendered."
            )
