"""Short Actions that need no dice: moving, aiming, evading, and dropping or picking up a weapon."""

from rules.engine import effects
from rules.games.megatraveller import arms, roundtime
from rules.games.megatraveller.economy import spend
from rules.games.megatraveller.gear import LIMBS
from rules.games.megatraveller.sheet import Aim, Fighter, Order, Play
from rules.games.megatraveller.states import EVADING
from rules.text.refusal import Refusal
from rules.text.units import show_metres


def move(play: Play, order: Order) -> None:
    actor, other = order.actor, next(iter(order.combatants), None)
    if other is actor or (order.range is not None and other is None):
        raise Refusal("A range is to somebody else. Name them in the option target, or leave both out.")
    if roundtime.is_busy(actor):
        play.about(actor).headline(f"{actor.name} moves at a quarter rate")
    else:
        spend(play, actor)
        play.about(actor).headline(f"{actor.name} moves")
    if other:
        play.about(actor, other).note(f"Range to {other.name}: {show_metres(play.space.range_to(order, other))}.")


def aim(play: Play, order: Order) -> None:
    actor, target, rulings = order.actor, _aim_at(play, order), play.catalogue.tables.shooting
    spend(play, actor)
    before = actor.sheet.aim.times if actor.sheet.aim and actor.sheet.aim.target == target.id else 0
    actor.sheet.aim = Aim(target=target.id, times=min(before + 1, rulings.most_aims))
    say, best = play.about(actor, target), ", and can get no better" if before + 1 >= rulings.most_aims else ""
    say.headline(f"{actor.name} aims at {target.name}", "guard")
    say.note(f"The next shot is at {actor.sheet.aim.times * rulings.aim_dm:+}{best}.")


def _aim_at(play: Play, order: Order) -> Fighter:
    target = order.combatants[0] if order.targets else play.combatant(order.actor.last_target)
    if target is None or target is order.actor or not play.sees(play.caller, target):
        raise Refusal(f"Say whom {order.actor.name} aims at, with the option target.")
    return target


def dodge(play: Play, order: Order) -> None:
    actor = order.actor
    spend(play, actor)
    effects.put(actor, EVADING, until=effects.next_turn(play, actor, "start"))
    play.about(actor).headline(f"{actor.name} is evading", "guard")
    play.about(actor).note(f"Until {actor.name}'s next turn, their speed counts double against attacks.")


def drop(play: Play, order: Order) -> None:
    actor, arm = order.actor, arms.chosen(play, order)
    if arm.name in LIMBS or arm.carried.dropped:
        raise Refusal(f"{actor.name} holds no {arm.name} to drop. Name a weapon in hand with the option weapon.")
    arm.carried.dropped = True
    play.about(actor).headline(f"{actor.name} drops the {arm.name}")


def pick_up(play: Play, order: Order) -> None:
    actor, usual = order.actor, arms.chosen(play, order)
    choices = [usual] if order.weapon else [usual, *arms.carried(actor.sheet).values()]
    arm = next((arm for arm in choices if arm.carried.dropped), None)
    if arm is None:
        raise Refusal(f"{actor.name} has dropped no {order.weapon or 'weapon'}. To take a new one, use /sheet.")
    spend(play, actor)
    arm.carried.dropped, actor.last_weapon = False, arm.name
    play.about(actor).headline(f"{actor.name} picks up the {arm.name}")
