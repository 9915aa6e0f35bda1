"""Everything that a combatant can be told to do, and the Short Actions that need no dice."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.engine import effects, ruleset
from rules.engine.orders import Action
from rules.engine.ruleset import AIMING, PLAINLY
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from rules.text.refusal import Refusal
from . import arms, attacks, checks, healing, initiative, melee, roundtime, shooting, skills, upkeep, wounds
from .catalogue import LIMBS, Catalogue
from .sheet import Aim, Fighter, Order, Plan, Play, Scene, Sheet, Target
from .vitals import EVADING

# These are nothing that the character spends time on, so roundtime and an aim are left as they are.
_TIMELESS = ("check", "delay", "abort", "pause", "firing squad")
_ON_AUTO = Situation({"auto": None})
_KEEP_THE_AIM = ("aim", "attack", "interrupt")


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return arms.hints(who)

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return checks.checkable(scene, who)

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        advice = "Use Pistol, Rifle, Blade or Brawling, or a book skill such as Combat Rifleman."
        return [f"{name} counts for no weapon. {advice}" for name in skills.idle(who.sheet, scene.catalogue)]

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        return {band.name: band.metres for band in scene.catalogue.figures.bands}

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None  # There are no vehicles.
        wounds.take_hits(play, target.combatant, amount, lethal="non-lethal" not in situation)

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        arm = arms.carried(who.sheet).get(weapon)
        if not (arm and arm.weapon.is_gun):
            return (PLAINLY,)
        return (PLAINLY, AIMING, _ON_AUTO, _ON_AUTO | AIMING) if arm.weapon.auto else (PLAINLY, AIMING)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """First aid ties them up for rounds on end, so it is for a doctor."""
        return who.sheet.skills.get(healing.MEDICAL, 0) > 1

    def admit(self, scene: Scene, order: Order) -> None:
        if order.action.name not in (*_TIMELESS, "move") and (reason := roundtime.why_busy(scene, order.actor)):
            raise Refusal(reason)

    def before_action(self, play: Play, order: Order) -> None:
        if order.action.name in _TIMELESS:
            return
        if roundtime.pays_first(play, order.actor):
            roundtime.pay(play, order.actor)
        if order.action.name not in _KEEP_THE_AIM:
            order.actor.sheet.aim = None


def aim(scene: Scene, order: Order) -> Plan:
    actor, rulings = order.actor, scene.catalogue.tables.shooting
    target = order.combatants[0] if order.targets else scene.combatant(actor.last_target)
    if target is None or target is actor or not scene.sees(order.by, target):
        raise Refusal(f"Say whom {actor.name} aims at, with the option target.")

    def resolve(play: Play) -> None:
        times = shooting.aims_at(play, actor, target, 1)
        actor.sheet.aim = Aim(target=target.id, times=times)
        say, best = play.about(actor, target), ", and can get no better" if times == rulings.most_aims else ""
        say.headline(f"{actor.name} aims at {target.name}", "guard")
        say.note(f"The next shot is at {times * rulings.aim_dm:+}{best}.")

    return Plan(order, resolve, cost=1)


def dodge(_scene: Scene, order: Order) -> Plan:
    actor = order.actor

    def resolve(play: Play) -> None:
        effects.put(actor, EVADING, until=effects.next_turn(play, actor, "start"))
        play.about(actor).headline(f"{actor.name} is evading", "guard")
        play.about(actor).note(f"Until {actor.name}'s next turn, their speed counts double against attacks.")

    return Plan(order, resolve, cost=1)


def drop(scene: Scene, order: Order) -> Plan:
    actor, arm = order.actor, arms.chosen(scene, order)
    if arm.name in LIMBS or arm.carried.dropped:
        raise Refusal(f"{actor.name} holds no {arm.name} to drop. Name a weapon in hand with the option weapon.")

    def resolve(play: Play) -> None:
        arm.carried.dropped = True
        play.about(actor).headline(f"{actor.name} drops the {arm.name}")

    return Plan(order, resolve)


def pick_up(scene: Scene, order: Order) -> Plan:
    actor, usual = order.actor, arms.chosen(scene, order)
    choices = [usual] if order.weapon else [usual, *arms.carried(actor.sheet).values()]
    arm = next((arm for arm in choices if arm.carried.dropped), None)
    if arm is None:
        raise Refusal(f"{actor.name} has dropped no {order.weapon or 'weapon'}. To take a new one, use /sheet.")

    def resolve(play: Play) -> None:
        arm.carried.dropped, actor.last_weapon = False, arm.name
        play.about(actor).headline(f"{actor.name} picks up the {arm.name}")

    return Plan(order, resolve, cost=1)


_referees = partial(Action, referee_only=True, any_time=True, while_helpless=True, needs_no_actor=True)

ACTIONS = (
    Action(
        "attack",
        "Shoot, throw or strike; further targets are in the line of fire",
        attacks.attack,
        "attack",
        "many",
        takes_weapon=True,
        takes_range=True,
        reveals=True,
    ),
    Action("aim", "A Short Action for +1 on the next shot, up to +3", aim, "aim", "optional"),
    Action("dodge", "A Short Action: evade until your next turn", dodge, "dodge"),
    Action(
        "reload", "A time roll, paid for in roundtime", upkeep.reload, "reload", takes_weapon=True, enables_attack=True
    ),
    Action("delay", "Before acting, put your turn off to a lower number", initiative.delay, "delay"),
    Action(
        "check",
        "A task: Routine, unless a word says otherwise",
        checks.check,
        "check",
        any_time=True,
        while_helpless=True,
    ),
    Action("first aid", "Routine Medical, in roundtime; helps once a day", healing.first_aid, "heal", "one"),
    Action("medical care", "Medical-1 doubles the next day's healing", healing.medical_care, "heal", "one"),
    Action(
        "shove",
        "Push a foe back to Close, and perhaps stun",
        melee.shove,
        needs="touch",
        targets="one",
        takes_range=True,
        reveals=True,
    ),
    Action("interrupt", "A Routine task to take your turn now", initiative.interrupt, any_time=True),
    Action("drop", "Let a weapon fall; it is free", drop, takes_weapon=True, any_time=True),
    Action("pick up", "A Short Action to get a dropped weapon back", pick_up, takes_weapon=True, enables_attack=True),
    Action("task", "Any other timed job; give the situation seconds 9", roundtime.timed_task),
    Action("abort", "Give up your timed task, at the start of your turn", roundtime.abort),
    _referees("pause", "Referee: halt a timed task, keeping the time paid", roundtime.pause, targets="optional"),
    Action("punch object", "Hit something hard, semi-hard or soft", melee.punch_object, reveals=True),
    Action("break window", "Punch through glass or safety glass; resin holds", melee.break_window, reveals=True),
    Action("repair", "Mend a broken gun, yours or the target's", upkeep.repair, targets="optional", takes_weapon=True),
    Action(
        "teach crossbow",
        "Five minutes with a student of TL 1 or less",
        upkeep.teach_crossbow,
        targets="one",
        helps=True,
    ),
    Action("teach guns", "The same for guns, with the option teach-guns", upkeep.teach_guns, targets="one", helps=True),
    _referees("firing squad", "Referee: kill with no roll, outside a fight", attacks.firing_squad, targets="many"),
)
