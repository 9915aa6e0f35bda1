"""Everything that a combatant can be ordered to do, and the small actions that need no chapter of their own."""

from rules.engine.orders import Action
from rules.engine.words import AIMED
from rules.text.refusal import Refusal
from . import attacks, checks, healing, vehicles
from .catalogue import Catalogue
from .gear_line import show_left
from .initiative import ALL_ATTACKS, move_breaches, surprise_breaches
from .options import require_expanded
from .sheet import Order, Plan, Play, Scene, Sheet, VehicleSheet


def dodge(scene: Scene, order: Order) -> Plan:
    who = order.actor

    def resolve(play: Play) -> None:
        who.sheet.stance, who.sheet.aiming = "dodging", False
        say = play.about(who)
        say.headline(f"{who.name} dodges", "guard")
        say.note(f"Shots at and by {who.name} are {play.catalogue.figures.attacks.dodge:+} {_lasts(play)}.")

    return Plan(order, resolve, breaches=move_breaches(scene, who))


def parry(scene: Scene, order: Order) -> Plan:
    who = order.actor
    require_expanded(scene, "parry", "Use /dodge")

    def resolve(play: Play) -> None:
        who.sheet.stance = "parrying"
        say = play.about(who)
        say.headline(f"{who.name} parries", "guard")
        say.note(f"Melee attacks at {who.name} are {play.catalogue.figures.attacks.parry:+} {_lasts(play)}.")

    return Plan(order, resolve, ALL_ATTACKS, surprise_breaches(scene, who))


def aim(scene: Scene, order: Order) -> Plan:
    who, target = order.actor, order.targets[0] if order.targets else None
    require_expanded(scene, "aiming", "Attack without it")

    def resolve(play: Play) -> None:
        who.sheet.aiming = True
        say = play.about(who, target.piece if target else None)
        say.headline(f"{who.name} takes aim" + (f" at {target.name}" if target else ""))
        say.note(f"The next single shot or throw is {play.catalogue.words[AIMED].dm:+}.")

    return Plan(order, resolve, breaches=surprise_breaches(scene, who))


def reload(scene: Scene, order: Order) -> Plan:
    who = order.actor
    held = who.sheet.arsenal(scene.catalogue)[scene.weapon_for(order)]
    weapon, full = held.weapon, held.weapon.ammo
    if weapon.grenade:
        raise Refusal(f"A grenade cannot be reloaded. Add another with /sheet, as the change “{weapon.name}”.")
    if weapon.pack:
        raise Refusal(f"{weapon.name} draws on a pack, which is not reloaded. Recharge it with /sheet: “Power 50/50”.")
    if full is None:
        raise Refusal(f"{weapon.name} takes no ammo. Name another with the option weapon.")
    if held.left >= full:
        raise Refusal(f"{weapon.name} is full already. Name another with the option weapon.")
    breaches = surprise_breaches(scene, who)
    if scene.fight and "running" in scene.space.own(order):
        breaches.append(f"{who.name} is running, and may reload at a walk at most.")

    def resolve(play: Play) -> None:
        who.last_weapon, held.left = weapon.name, full
        play.about(who).headline(f"{who.name} reloads {weapon.name}")
        play.figures_of(who).note(show_left(held))

    return Plan(order, resolve, ALL_ATTACKS, breaches)


def _lasts(scene: Scene) -> str:
    return "until their next move" if scene.fight else "until the clock moves"


ACTIONS: tuple[Action[Sheet, VehicleSheet, Catalogue], ...] = (
    Action(
        "attack",
        "One shot, burst, throw or blow; the rate says how many a round",
        attacks.attack,
        "attack",
        "many",
        takes_any_target=True,
        takes_weapon=True,
        takes_range=True,
        reveals=True,
        off_turn_words=("opportunity",),
    ),
    Action("dodge", "Shots at you and by you are -20 until your next move", dodge, "dodge"),
    Action("parry", "Give up your attacks: melee attacks at you are -15", parry, "parry"),
    Action("aim", "Your next single shot or throw is +15", aim, "aim", "optional", takes_any_target=True),
    Action("reload", "Fill a weapon, in place of attacking", reload, "reload", takes_weapon=True, enables_attack=True),
    Action("check", "Roll d100 at or under a score", checks.check, "check", any_time=True),
    Action(
        "vehicle-turn", "Change speed and turn; above turn speed it takes an RS roll", vehicles.drive, "vehicle-turn"
    ),
    Action("first aid", "Biocort heals 10, once a day; it can revive the just dead", healing.first_aid, "heal", "one"),
    Action("staydose", "Preserve for 20 hours, within a minute of death", healing.staydose, "heal", "one"),
    Action("freeze field", "Preserve for 200 hours, within 2 minutes of death", healing.freeze_field, "heal", "one"),
    Action("minor surgery", "40 + 10 a Medical level; heals 20", healing.surgery, "heal", "one"),
    Action("major surgery", "20 + 10 a Medical level; heals everything", healing.surgery, "heal", "one"),
    Action("stimdose", "Wake the unconscious", healing.stimdose, "heal", "one"),
    Action(
        "hospital",
        "Admit a patient: up to 20 STA a day of /rest, for a bill",
        healing.hospital,
        "heal",
        "one",
        any_time=True,
        while_helpless=True,
        needs_no_actor=True,
    ),
)
