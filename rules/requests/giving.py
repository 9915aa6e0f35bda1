"""Handing gear and items over, taking them from those who cannot object, and paying and spending."""

from typing import Any

from rules.engine import lookup, presence
from rules.engine.play import AnyPlay
from rules.engine.ruleset import Health
from rules.engine.state import PARTY, AnyCombatant
from rules.requests.base import Request
from rules.requests.bookkeeping import Payment, flag_plain_items
from rules.requests.coffers import from_the_world, the_stash
from rules.requests.gifts import with_amounts_rolled, with_commas
from rules.requests.handover import plan_handover
from rules.sheets import handing
from rules.sheets.amounts import Typed, is_money
from rules.sheets.items import held, split_things
from rules.text.names import containing, fold, listed, quoted
from rules.text.refusal import Refusal
from rules.views.stash import STASH, WORLD, contents, means
from rules.views.things import EVERYTHING, is_beaten, is_everything, lootable, may_take_from, usual_givers


class Give(Request):
    """Hand things over. With no field given, the caller's combatant takes all that the beaten foes have."""

    while_waiting = False  # Armour must not change hands between a hit and its damage.

    item: str = EVERYTHING
    to: str | None = None
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Move things from combatants, the stash or the world: to one taker, split among several, into the stash, or
        spent.

        It reports what moved, and tells the caller who got no share. Refuses givers whom the caller may not take from.
        """
        takers = self._takers(play)
        taker = takers[0] if len(takers) == 1 else None
        things = with_commas(play, self.item)
        payment = self._from_coffer(play, things)
        if payment is None:
            givers = _named_givers(play, self.who, taker) if self.who else self._default_givers(play, taker)
            _require_right_to_take(play, givers)
            if not self.who:
                _refuse_what_others_have(play, givers, taker, things)
            if taker:
                plan_handover(play, play.caller, givers, taker, things).resolve(play)
                self._tell_who_gets_none(play, takers)
                return
            payment = Payment(play, givers, things)
        if taker:
            payment.hand_to(taker)
        elif takers:
            payment.split_among(takers)
        elif means(play, play.caller, self.to, STASH):
            payment.stash()
        else:
            payment.spend()
        self._tell_who_gets_none(play, takers)

    def _takers(self, play: AnyPlay) -> list[AnyCombatant]:
        """List the combatants named in `to`, or by default the caller's own. Empty for the stash or the world.

        The dead and the hidden are left out, unless that leaves nobody. Refuses an unknown name or, with no `to`, if
        the caller has no one likely actor.
        """
        if self.to is None:
            return lookup.find_actors(play, None, "to")
        if any(means(play, play.caller, self.to, word) for word in (STASH, WORLD)):
            return []
        named = lookup.find_combatants(play, self.to)
        living = [who for who in named if play.health(who) is not Health.DEAD and not who.hidden]
        return living or named

    def _tell_who_gets_none(self, play: AnyPlay, takers: list[AnyCombatant]) -> None:
        """Flag to the caller those named in `to` who got no share: the dead, the hidden, and any of the party in
        another channel.
        """
        if not (self.to and takers):
            return
        paid = {who.id for who in takers}
        passed_over = [who for who in lookup.find_combatants(play, self.to) if who.id not in paid]
        reasons = [f"{who.name} ({'hidden' if who.hidden else 'dead'})" for who in passed_over]
        if fold(self.to) in (PARTY, lookup.EVERYONE):
            marks = presence.departed(play, play.caller).values()
            players = [mark for mark in marks if mark.controller is not None and mark.is_awaited]
            reasons += [f"{mark.name} (in {mark.gone_to.label})" for mark in players]
        if reasons:
            play.to_caller().tell("flag", f"No share for {listed(reasons, most=6)}.")

    def _from_coffer(self, play: AnyPlay, things: str) -> Payment | None:
        """Return a payment from the world or the stash, if `who` names one of those, and otherwise None.

        Nothing moves yet.

        Dice in the world's amounts are rolled now. Refuses an empty stash, and a player who gives from the world.
        """
        if means(play, play.caller, self.who, WORLD):
            if not play.caller.referee:
                raise Refusal("Only a referee gives from the world. To spend something, give it to the world.")
            if means(play, play.caller, self.to, WORLD):
                raise Refusal("The world cannot both give and take. Name somebody in to, or the stash.")
            world = from_the_world(play, with_amounts_rolled(play, things))
            flag_plain_items(play, world)
            return Payment(play, world.holders(), ", ".join(contents(play, world.piles)), world)
        if means(play, play.caller, self.who, STASH):
            _require_right_to_take(play, [])
            stash = the_stash(play)
            if not stash.piles:
                is_split = play.encounter.departures or play.encounter.travellers
                elsewhere = " here. It changes channel with the last of the players' combatants" if is_split else ""
                raise Refusal(f"The stash is empty{elsewhere}.")
            return Payment(play, stash.holders(), things, stash)
        return None

    def _default_givers(self, play: AnyPlay, taker: AnyCombatant | None) -> list[AnyCombatant]:
        """Choose who gives when `who` is left out: the caller's own combatant, or for loot the beaten foes.

        Refuses if there is nobody, if it is unclear who is meant, or if a referee names money that those chosen lack.
        """
        is_spent = means(play, play.caller, self.to, WORLD)
        if taker is None and (play.caller.referee or is_everything(self.item)):
            givers = [] if is_spent else lootable(play, PARTY)
            if not givers:
                raise Refusal("Say whose it is, with the option who: a name, stash, or for a referee world.")
            return givers
        givers = usual_givers(play, play.caller, taker)
        money = Typed(self.item).name
        if play.caller.referee and is_money(money) and not any(held(who.sheet, money) for who in givers):
            raise Refusal(f"Say whose {money} it is, with the option who. For pay, that is world.")
        if not givers:
            _require_right_to_take(play, [])
            advice = " For pay, add who:world." if play.caller.referee else " To draw on the stash, add who:stash."
            raise Refusal(f"No fallen or surrendered foe has anything left to take.{advice}")
        is_looting = all(is_beaten(play, who) for who in givers)
        if len(givers) > 1 and not is_looting:
            choices = [who.name for who in givers]
            if play.caller.referee:
                choices.append(WORLD)
            raise Refusal(f"Say who gives, with the option who: {listed(choices, 'or')}.")
        return givers


def _named_givers(play: AnyPlay, typed: str, taker: AnyCombatant | None) -> list[AnyCombatant]:
    """Find the combatants named as givers, leaving out the taker. Refuses if only the taker was named."""
    givers = [who for who in lookup.find_combatants(play, typed) if who is not taker]
    if taker and not givers:
        raise Refusal(f"{taker.name} cannot both give and take. Name somebody else in to.")
    return givers


def _refuse_what_others_have(
    play: AnyPlay, givers: list[AnyCombatant], taker: AnyCombatant | None, things: str
) -> None:
    """Refuse a typed list with a thing that the givers lack and a beaten foe or the stash has, and say what to type.

    Only what any player can see by looting is named. Anything else that the givers lack is not refused here.
    """
    if is_everything(things):
        return
    beaten = [who for who in lootable(play, PARTY) if who is not taker]
    others = {who.name: [who.sheet] for who in beaten} | {STASH: play.encounter.stash}
    for thing in split_things(things):
        if _is_among(play, thing, [who.sheet for who in givers]):
            continue
        if owner := next((name for name, sheets in others.items() if _is_among(play, thing, sheets)), None):
            names = listed([who.name for who in givers], "or", most=4)
            source = "the stash" if owner == STASH else owner
            raise Refusal(f"I find no {quoted(thing)} on {names}. To take it from {source}, add who:{owner}.")


def _is_among(play: AnyPlay, thing: str, sheets: list[Any]) -> bool:
    """Whether a typed thing, such as `Cr 50`, could mean any gear or item on these sheets, whatever the amount."""
    names = [name for sheet in sheets for name in handing.names(play.rules.sheets, sheet)]
    try:
        handing.meant(thing, names, play.catalogue)
    except Refusal:
        return bool(containing(thing, names) or containing(Typed(thing).name, names))  # It may fit several.
    return True


def _require_right_to_take(play: AnyPlay, givers: list[AnyCombatant]) -> None:
    """Refuse a player who has no combatant here, or who may not take from one of the givers."""
    if not play.caller.referee and not play.own(play.caller):
        raise presence.nobody_here(play, play.caller)
    for giver in givers:
        if not may_take_from(play, play.caller, giver):
            raise Refusal(
                f"{giver.name}'s things are not yours. Give your own, or take from the fallen or surrendered."
            )
