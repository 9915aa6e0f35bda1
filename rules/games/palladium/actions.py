"""Everything that a combatant can be told to do, and the small actions that need no chapter of their own."""

from rules.engine import effects
from rules.engine.orders import Action
from rules.engine.state import NoVehicle
from rules.text.refusal import Refusal
from . import attacks, checks, healing, initiative
from .attacks import require_in_hand
from .body import PRONE, Body
from .catalogue import Catalogue
from .defence import DEFENCE, DODGE, PARRY, SMOTHER, TAKE_IT
from .gear_line import supply
from .sheet import Carried, Order, Plan, Play, Scene, Sheet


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


def _chosen(scene: Scene, order: Order, fitting: list[Carried]) -> Carried:
    """The weapon named; else the one in hand if the action fits it, else the first that it fits."""
    held = order.actor.sheet.weapon(scene.weapon_for(order), scene.catalogue)
    return held if order.weapon or held in fitting or not fitting else fitting[0]


def _tell(play: Play, order: Order, what: str) -> None:
    who = order.actor
    play.about(who).headline(f"{who.name} {what}")
    initiative.tell_attacks_left(play, who)


ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action(
        "attack",
        "Strike, shoot or throw, for one attack",
        attacks.attack,
        "attack",
        targets="many",
        takes_any_target=True,
        takes_weapon=True,
        takes_range=True,
        reveals=True,
    ),
    Action(DODGE, "Answer any hit, for one attack", DEFENCE.answer, "dodge", answers=True),
    Action(PARRY, "Answer a melee hit, free", DEFENCE.answer, "parry", answers=True),
    Action("reload", "Fill a gun, for one attack", reload, "reload", takes_weapon=True, enables_attack=True),
    Action("delay", "Put an unspent turn off, once a pass", initiative.delay, "delay", any_time=True),
    Action("check", "Roll a d100 at or under a skill", checks.check, "check", any_time=True, while_waiting=True),
    Action("stand", "Get up from prone, for one attack", stand, gets_up=True),
    Action("pick up", "Recover a dropped weapon, for one attack", pick_up, takes_weapon=True, enables_attack=True),
    Action(TAKE_IT, "Answer a hit with no defence", DEFENCE.answer, answers=True, while_helpless=True),
    Action(SMOTHER, "Lie on the grenade, and spare all who still wait", DEFENCE.answer, answers=True),
    Action(
        "standing order",
        "How hits are answered: ask, parry, dodge or take it",
        DEFENCE.give_standing_order,
        any_time=True,
        while_helpless=True,
        may_answer=True,
        while_waiting=True,
    ),
    Action("first aid", "Stop bleeding, and dress a useless limb or a limp", healing.first_aid, "heal", "one"),
    Action("patch up", "Paramedic or Doctor: halve a head injury's time", healing.patch_up, "heal", "one"),
    Action("coma care", "Once an hour: try to wake a patient from a coma", healing.coma_care, "heal", "one"),
)
