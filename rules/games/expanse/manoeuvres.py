"""Aiming, dodging, parrying and taking cover. The article promises manoeuvres and gives none, so these are ours."""

from rules.engine import effects
from .conditions import AIMING, DODGING, DUG_IN, PARRYING
from .sheet import Order, Plan, Play, Scene


def aim(scene: Scene, order: Order) -> Plan:
    def resolve(play: Play) -> None:
        who, say = order.actor, play.about(order.actor)
        again = " Aiming again adds nothing." if effects.find(who, AIMING) else ""
        effects.put(who, AIMING)
        say.headline(f"{who.name} takes aim")
        say.note(f"{play.word_dm(AIMING).value:+} dice on the next shot.{again}")

    return Plan(order, resolve, cost=1)


def guard(scene: Scene, order: Order) -> Plan:
    """A dodge or a parry. Each ends the other."""
    stance, against = (DODGING, "shooting") if order.action.command == "dodge" else (PARRYING, "melee")

    def resolve(play: Play) -> None:
        who, ends = order.actor, "their next turn" if play.fight else "the clock moves"
        effects.lift(who, DODGING, PARRYING)
        effects.put(who, stance, until=effects.next_turn(play, who, "start"))
        play.about(who).headline(f"{who.name} is {stance}", "guard")
        play.about(who).note(f"{play.word_dm(stance).value:+} defence dice against {against}, until {ends}.")

    return Plan(order, resolve, cost=1)


def take_cover(scene: Scene, order: Order) -> Plan:
    def resolve(play: Play) -> None:
        effects.put(order.actor, DUG_IN)
        play.about(order.actor).headline(f"{order.actor.name} is dug in", "guard")
        play.about(order.actor).note(f"{play.word_dm(DUG_IN).value:+} cover, until they run or attack in melee.")

    return Plan(order, resolve, cost=1)
