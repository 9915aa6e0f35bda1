"""What else an attack can be spent on: reloading, moving, standing and picking up."""

from rules.engine import effects
from rules.games.palladium import economy
from rules.games.palladium.body import Body
from rules.games.palladium.gear_line import supply
from rules.games.palladium.modifiers import PRONE
from rules.games.palladium.sheet import Carried, Order, Play
from rules.games.palladium.strikes import require_in_hand
from rules.text.refusal import Refusal
from rules.text.units import show_metres


def reload(play: Play, order: Order) -> None:
    who = order.actor
    gun = _chosen(play, order, [each for each in who.sheet.weapons if each.left < (each.weapon.shots or 0)])
    if not gun.weapon.shots:
        raise Refusal(f"{gun.name} is no gun, so {who.name} has nothing to reload there.")
    if gun.left >= gun.weapon.shots:
        raise Refusal(f"{who.name}'s {gun.name} is fully loaded already.")
    require_in_hand(who, gun)
    gun.left = gun.weapon.shots
    _take_action(play, order, f"reloads the {gun.name}")
    play.figures_of(who).note(f"{supply(gun)}.")


def pick_up(play: Play, order: Order) -> None:
    who = order.actor
    weapon = _chosen(play, order, [each for each in who.sheet.weapons if each.dropped])
    if not weapon.dropped:
        raise Refusal(f"{who.name} has not dropped {f'the {weapon.name}' if order.weapon else 'anything'}.")
    weapon.dropped = False
    _take_action(play, order, f"picks up the {weapon.name}")


def stand(play: Play, order: Order) -> None:
    who = order.actor
    if Body.of(play, who).has_useless_leg:
        raise Refusal(f"{who.name} cannot stand on a useless leg. It needs first aid or rest.")
    if not effects.lift(who, PRONE):
        raise Refusal(f"{who.name} has no effect “prone” to stand up from. /status shows who has.")
    _take_action(play, order, "stands up")


def move(play: Play, order: Order) -> None:
    """With a target and a range, the shared code remembers the new range."""
    who, body = order.actor, Body.of(play, order.actor)
    other = next((each for each in order.combatants if each is not who), None)
    if (other is None) != (order.range is None):
        raise Refusal("To move to a new range, give both another combatant as the target and the range.")
    verb = "crawls" if PRONE in play.lasting(who) or body.has_useless_leg else "moves"
    _take_action(play, order, verb + (" at half speed" if body.at_half_speed else ""))
    if other and order.range is not None:
        play.about(who, other).note(f"Now {show_metres(order.range)} from {other.name}.")


def _chosen(play: Play, order: Order, fitting: list[Carried]) -> Carried:
    """The weapon named; else the one in hand if the action fits it, else the first that it fits."""
    held = order.actor.sheet.weapon(play.weapon_for(order), play.catalogue)
    return held if order.weapon or held in fitting or not fitting else fitting[0]


def _take_action(play: Play, order: Order, what: str) -> None:
    who = order.actor
    economy.spend_attack(play, who)
    play.about(who).headline(f"{who.name} {what}")
    economy.tell_attacks_left(play, who)
