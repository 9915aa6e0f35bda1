"""What else an attack can be spent on: reloading, moving, standing and picking up."""

from rules.engine import effects
from rules.games.palladium import economy
from rules.games.palladium.body import Body
from rules.games.palladium.gear_line import supply
from rules.games.palladium.modifiers import PRONE
from rules.games.palladium.sheet import Carried, Order, Plan, Play, Scene
from rules.games.palladium.strikes import require_in_hand
from rules.text.refusal import Refusal
from rules.text.units import show_metres


def reload(scene: Scene, order: Order) -> Plan:
    who = order.actor
    gun = _chosen(scene, order, [each for each in who.sheet.weapons if each.left < (each.weapon.shots or 0)])
    if not gun.weapon.shots:
        raise Refusal(f"{gun.name} is no gun, so {who.name} has nothing to reload there.")
    if gun.left >= gun.weapon.shots:
        raise Refusal(f"{who.name}'s {gun.name} is fully loaded already.")
    require_in_hand(who, gun)

    def resolve(play: Play) -> None:
        gun.left = gun.weapon.shots or 0
        _tell(play, order, f"reloads the {gun.name}")
        play.figures_of(who).note(f"{supply(gun)}.")

    return Plan(order, resolve, cost=1)


def pick_up(scene: Scene, order: Order) -> Plan:
    who = order.actor
    weapon = _chosen(scene, order, [each for each in who.sheet.weapons if each.dropped])
    if not weapon.dropped:
        raise Refusal(f"{who.name} has not dropped {f'the {weapon.name}' if order.weapon else 'anything'}.")

    def resolve(play: Play) -> None:
        weapon.dropped = False
        _tell(play, order, f"picks up the {weapon.name}")

    return Plan(order, resolve, cost=1)


def stand(scene: Scene, order: Order) -> Plan:
    who = order.actor
    if Body.of(scene, who).has_useless_leg:
        raise Refusal(f"{who.name} cannot stand on a useless leg. It needs first aid or rest.")
    if not effects.find(who, PRONE):
        raise Refusal(f"{who.name} has no effect “prone” to stand up from. /status shows who has.")

    def resolve(play: Play) -> None:
        effects.lift(who, PRONE)
        _tell(play, order, "stands up")

    return Plan(order, resolve, cost=1)


def move(scene: Scene, order: Order) -> Plan:
    """With a target and a range, the shared code remembers the new range."""
    who, body = order.actor, Body.of(scene, order.actor)
    other = next((each for each in order.combatants if each is not who), None)
    if (other is None) != (order.range is None):
        raise Refusal("To move to a new range, give both another combatant as the target and the range.")

    def resolve(play: Play) -> None:
        verb = "crawls" if PRONE in play.lasting(who) or body.has_useless_leg else "moves"
        _tell(play, order, verb + (" at half speed" if body.at_half_speed else ""))
        if other and order.range is not None:
            play.about(who, other).note(f"Now {show_metres(order.range)} from {other.name}.")

    return Plan(order, resolve, cost=1)


def _chosen(scene: Scene, order: Order, fitting: list[Carried]) -> Carried:
    """The weapon named; else the one in hand if the action fits it, else the first that it fits."""
    held = order.actor.sheet.weapon(scene.weapon_for(order), scene.catalogue)
    return held if order.weapon or held in fitting or not fitting else fitting[0]


def _tell(play: Play, order: Order, what: str) -> None:
    who = order.actor
    play.about(who).headline(f"{who.name} {what}")
    economy.tell_attacks_left(play, who)
