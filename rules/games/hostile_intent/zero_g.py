"""Recoil without gravity, and recovering from it."""

from rules.engine import effects
from rules.engine.report import Modifier, named
from rules.games.hostile_intent import economy, tasks
from rules.games.hostile_intent.sheet import Carried, Fighter, Mounted, Order, Play
from rules.text.refusal import Refusal

_DISORIENTED = "disoriented"


def is_disoriented(who: Fighter) -> bool:
    return effects.find(who, _DISORIENTED) is not None


def ride_recoil(play: Play, order: Order, weapon: Carried) -> None:
    who = order.actor
    situation = play.lasting(who) | order.situation
    dms = play.catalogue.figures.shooting.recoil_dm.get(weapon.recoil)
    if "zero g" not in situation or dms is None or not weapon.is_gun or isinstance(weapon, Mounted):
        return
    braced = "braced" in situation
    recoil = Modifier(
        f"{weapon.recoil} recoil, {'braced' if braced else 'unbraced'}", dms.braced if braced else dms.free
    )
    modifiers = [*tasks.ability(play, who, "Zero-G", "DEX"), *named(recoil)]
    outcome = tasks.task(play, "Zero-G (DEX)", modifiers).roll(play.dice)
    play.about(who).check(outcome, "steady" if outcome.success else _DISORIENTED)
    if not outcome.success:
        effects.put(who, _DISORIENTED)
        play.about(who).note(
            f"{who.name} is disoriented, and must succeed at /act right self before doing anything else."
        )


def right_self(play: Play, order: Order) -> None:
    who = order.actor
    if not is_disoriented(who):
        raise Refusal(f"{who.name} is not disoriented.")
    economy.spend_minor(play, who)
    outcome, say = tasks.attempt(play, order, "Zero-G", "DEX"), play.about(who)
    if outcome.success:
        effects.lift(who, _DISORIENTED)
        say.headline(f"{who.name} stops tumbling", "success")
    else:
        say.headline(f"{who.name} is still disoriented", "failure")
    tasks.tell_task(say, outcome)
