"""Aiming, dodging, parrying, taking cover and suppressing fire. The article promises manoeuvres; these are ours."""

from rules.engine import effects
from rules.engine.word_dms import word_dm
from rules.games.expanse.catalogue import Weapon
from rules.games.expanse.conditions import AIMING, DODGING, DUG_IN, PARRYING, PINNED
from rules.games.expanse.physical import strike
from rules.games.expanse.pools import opponent_of
from rules.games.expanse.sheet import Fighter, Order, Play
from rules.text.refusal import Refusal


def aim(play: Play, order: Order) -> None:
    actor, say = order.actor, play.about(order.actor)
    again = " Aiming again adds nothing." if effects.find(actor, AIMING) else ""
    effects.put(actor, AIMING)
    say.headline(f"{actor.name} takes aim")
    say.note(f"{word_dm(play, AIMING).value:+} dice on the next shot.{again}")


def dodge(play: Play, order: Order) -> None:
    _take_stance(play, order.actor, DODGING, "shooting")


def parry(play: Play, order: Order) -> None:
    _take_stance(play, order.actor, PARRYING, "melee")


def _take_stance(play: Play, who: Fighter, stance: str, against: str) -> None:
    effects.lift(who, DODGING, PARRYING)
    effects.put(who, stance, until=effects.next_turn(play, who, "start"))
    ends = "their next turn" if play.fight else "the clock moves"
    play.about(who).headline(f"{who.name} is {stance}", "guard")
    play.about(who).note(f"{word_dm(play, stance).value:+} defence dice against {against}, until {ends}.")


def take_cover(play: Play, order: Order) -> None:
    actor, say = order.actor, play.about(order.actor)
    effects.put(actor, DUG_IN)
    say.headline(f"{actor.name} is dug in", "guard")
    say.note(f"{word_dm(play, DUG_IN).value:+} cover, until they run or attack in melee.")


def suppress(play: Play, order: Order) -> None:
    target = opponent_of(order)
    if strike(play, order, _gun(play, order), "pins", "fails to pin"):
        effects.put(target, PINNED, until=effects.next_turn(play, target, "end"))
        penalty = word_dm(play, PINNED).value
        play.about(target).note(f"{target.name} is pinned: {penalty:+} dice on physical attacks, and no running.")


def _gun(play: Play, order: Order) -> Weapon:
    """The one named; else the weapon in hand, or failing that the first gun carried."""
    actor = order.actor
    arms = actor.sheet.arms()
    choices = [order.weapon] if order.weapon else [play.default_weapon(actor), *arms]
    gun = next((arms[name] for name in choices if not arms[name].melee), None)
    if gun is None:
        cause = f"{order.weapon} is a melee weapon" if order.weapon else f"{actor.name} carries none"
        raise Refusal(f"Suppressing fire takes a gun, and {cause}. /sheet lists the weapons.")
    actor.last_weapon = gun.name
    return gun
