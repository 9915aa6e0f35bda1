"""Everything that a combatant can be told to do, the simplest of it, and what the shared commands ask."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.engine import AIMING, PLAINLY, Action, NoVehicle, Situation, effects, kinds, movement, ruleset
from rules.text import Refusal
from . import attacks, checks, healing, initiative, melee, roundtime, shooting, skills, weapons, wounds
from .catalogue import LIMBS, TEACH_GUNS, Catalogue
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet, Target, task_name

# The character spends no time on these actions, so they leave roundtime and an aim as they are.
_TIMELESS = ("check", "delay", "abort", "pause", "firing squad")
_KEEP_THE_AIM = ("aim", "attack", "interrupt")
_ON_AUTO = Situation({"auto": None})


@kinds.never_refused(cost=1)
def dodge(play: Play, order: Order) -> None:
    """Start evading, which doubles the actor's speed against attacks until their next turn."""
    actor = order.actor
    effects.put(actor, wounds.EVADING, until=effects.next_turn(play, actor, "start"))
    play.about(actor).headline(f"{actor.name} is evading", "guard")
    play.about(actor).note(f"Until {actor.name}'s next turn, their speed counts double against attacks.")


def drop(scene: Scene, order: Order) -> Plan:
    """Plan letting a weapon fall, which is free.

    Refuse a limb, or a weapon that is dropped already.
    """
    actor = order.actor
    arm = weapons.chosen(scene, order)
    if arm.name in LIMBS or arm.carried.dropped:
        raise Refusal(f"{actor.name} holds no {arm.name} to drop. Name a weapon in hand with the option weapon.")

    def resolve(play: Play) -> None:
        """Mark the weapon as dropped, and report it."""
        arm.carried.dropped = True
        play.about(actor).headline(f"{actor.name} drops the {arm.name}")

    return Plan(order, resolve)


def pick_up(scene: Scene, order: Order) -> Plan:
    """Plan picking up a dropped weapon, for a Short Action.

    It is the one named, else the usual weapon if that is dropped, else the first dropped. Refuse if there is none.
    """
    actor = order.actor
    usual = weapons.chosen(scene, order)
    choices = [usual] if order.weapon else [usual, *weapons.carried(actor.sheet).values()]
    arm = next((arm for arm in choices if arm.carried.dropped), None)
    if arm is None:
        raise Refusal(f"{actor.name} has dropped no {order.weapon or 'weapon'}. To take a new one, use /sheet.")

    def resolve(play: Play) -> None:
        """Put the dropped weapon back in the actor's hand, and report it."""
        arm.carried.dropped = False
        actor.last_weapon = arm.name
        play.about(actor).headline(f"{actor.name} picks up the {arm.name}")

    return Plan(order, resolve, cost=1)


def repair(scene: Scene, order: Order) -> Plan:
    """Plan mending a broken gun, the actor's own or the target's, outside a fight.

    It takes a Mechanical task, and the time passes even if that fails. Refuse if no such gun is broken.
    """
    actor = order.actor
    rulings = scene.catalogue.tables.brawling
    owner = order.combatants[0] if order.targets else actor
    roundtime.require_no_fight(scene, "A repair")
    broken = (arm for arm in weapons.carried(owner.sheet).values() if arm.carried.broken)
    arm = next((arm for arm in broken if order.weapon in (None, arm.name)), None)
    if arm is None:
        raise Refusal(f"{owner.name} has no broken {order.weapon or 'gun'}. To mend another's, name them as target.")

    def resolve(play: Play) -> None:
        """Roll and report the repair and let its time pass. A success mends the gun."""
        say = play.about(actor, owner)
        seconds = rulings.repair_seconds
        mended = roundtime.roll_long_task(play, order, owner, "Mechanical", "DEX", rulings.repair, seconds)
        arm.carried.broken = not mended
        say.result(mended, f"{actor.name} repairs the {arm.name}", f"{actor.name} fails to repair the {arm.name}")

    return Plan(order, resolve)


# Five minutes' teaching, which gives enough of a skill to attack with.


def teach_crossbow(scene: Scene, order: Order) -> Plan:
    """Plan a lesson that gives a low-tech student Crossbow-0 for attacks.

    Refuse a student whose tech level is too high or whose EDU is too low, and whatever `_teach` refuses, such as a
    lesson in a fight.
    """
    student = order.combatants[0]
    training = scene.catalogue.figures.training
    tech_level = training.crossbow_tech_level - 1
    education = training.crossbow_education
    if student.sheet.tech_level > tech_level or student.sheet.scores["EDU"] < education:
        raise Refusal(
            f"This lesson is for a student of TL {tech_level} or less and EDU {education} or more. "
            "With that EDU and a higher TL, they have Crossbow-0 already."
        )
    return _teach(scene, order, student, skills.CROSSBOW)


def teach_guns(scene: Scene, order: Order) -> Plan:
    """Plan a lesson that gives a low-tech student Gun Combat-0 for attacks.

    Refuse if the option `teach-guns` is off or the student's tech level is too high, and whatever `_teach` refuses,
    such as a lesson in a fight.
    """
    student = order.combatants[0]
    tech_level = scene.catalogue.figures.training.gun_tech_level - 1
    if not scene.option(TEACH_GUNS):
        raise scene.refusal(
            "Teaching guns is an optional rule.", f"A referee turns it on: /encounter option {TEACH_GUNS.name}."
        )
    if student.sheet.tech_level > tech_level:
        raise Refusal(f"This lesson is for a student of TL {tech_level} or less. Others have Gun Combat-0 already.")
    return _teach(scene, order, student, skills.GUN_COMBAT)


def _teach(scene: Scene, order: Order, student: Fighter, skill: str) -> Plan:
    """Plan a five-minute Instruction task that gives a student a skill at level 0, for attacks only.

    The clock moves on even if it fails, and a retry then takes a roll for Determination. Refuses a lesson in a fight,
    and a student who is the teacher, is down, or has the skill.
    """
    teacher = order.actor
    training = scene.catalogue.figures.training
    roundtime.require_no_fight(scene, "A lesson")
    if student is teacher or scene.health(student).fallen:
        raise Refusal("A lesson needs a student who is awake, and somebody else to teach: name them in who.")
    if skills.best(student.sheet, scene.catalogue, skill, attacking=True).level is not None:
        raise Refusal(f"{student.name} knows that much already. For the full skill, edit in {skill}-0.")
    lesson = task_name(f"teach {skill}", student.id)

    def begin(play: Play) -> None:
        """Roll the lesson and let its time pass. The student learns, or else a retry will take Determination."""
        say = play.about(teacher, student)
        seconds = training.lesson_seconds
        if roundtime.roll_long_task(play, order, student, "Instruction", "EDU", training.lesson, seconds):
            student.sheet.attack_only.append(skill)
            say.lead(f"{teacher.name} teaches {student.name} {skill}-0 (attack only)", "success")
            say.note("The two need a language in common, which is the referee's call.")
        else:
            teacher.sheet.setbacks[lesson] = 0
            say.lead(f"{teacher.name} fails to teach {student.name}", "failure")
            say.note("Trying again takes Determination.")

    return roundtime.with_determination(order, lesson, begin)


_referees = partial(kinds.in_any_state, referee_only=True, needs_no_actor=True)

ACTIONS = (
    kinds.attack("Shoot, throw or strike; further targets are in the line of fire", attacks.attack, targets="many"),
    Action("aim", "A Short Action for +1 on the next shot, up to +3", shooting.aim, "aim", "optional"),
    Action("dodge", "A Short Action: evade until your next turn", dodge, "dodge"),
    kinds.reload("A time roll, paid for in roundtime", shooting.reload),
    Action("delay", "Before acting, put your turn off to a lower number", initiative.delay, "delay"),
    kinds.check("A task: Routine, unless a word says otherwise", checks.check, while_helpless=True),
    kinds.treatment("first aid", "Routine Medical, in roundtime; helps once a day", healing.first_aid),
    kinds.treatment("medical care", "Medical-1 doubles the next day's healing", healing.medical_care),
    kinds.at_a_foe("shove", "Push a foe back to Close, and perhaps stun", melee.shove, needs="touch", takes_range=True),
    Action("interrupt", "A Routine task to take your turn now", initiative.interrupt, any_time=True),
    Action("drop", "Let a weapon fall; it is free", drop, takes_weapon=True, any_time=True),
    Action("pick up", "A Short Action to get a dropped weapon back", pick_up, takes_weapon=True, enables_attack=True),
    Action("task", "Any other timed job; give the situation seconds 9", roundtime.timed_task),
    Action("abort", "Give up your timed task, at the start of your turn", roundtime.abort),
    _referees("pause", "Referee: halt a timed task, keeping the time paid", roundtime.pause, targets="optional"),
    Action("punch object", "Hit something hard, semi-hard or soft", melee.punch_object, reveals=True),
    Action("break window", "Punch through glass or safety glass; resin holds", melee.break_window, reveals=True),
    Action("repair", "Mend a broken gun, yours or the target's", repair, targets="optional", takes_weapon=True),
    kinds.for_an_ally("teach crossbow", "Five minutes with a student of TL 1 or less", teach_crossbow),
    kinds.for_an_ally("teach guns", "The same for guns, with the option teach-guns", teach_guns),
    _referees("firing squad", "Referee: kill with no roll, outside a fight", attacks.firing_squad, targets="many"),
)


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    """What the shared commands and the tactic need to know of fighting in MegaTraveller."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map each of a combatant's weapons, punch and kick included, to a hint of its figures."""
        return {name: weapons.hint(arm) for name, arm in weapons.with_limbs(who.sheet).items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the names that `/check` can roll for this combatant."""
        return checks.checkable(scene, who)

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """Warn of each of the combatant's skills that looks like a weapon's, but that no weapon uses."""
        return scene.catalogue.guide.idle_skill_warnings(skills.idle(who.sheet, scene.catalogue))

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        """Map each range band to its metres, which are the same for every combatant and weapon."""
        return {band.name: band.metres for band in scene.catalogue.figures.bands}

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Apply `/damage` as so many hits, with no armour. They are lethal unless the situation says `non-lethal`."""
        assert target.combatant is not None  # There are no vehicles.
        wounds.take_hits(play, target.combatant, amount, lethal="non-lethal" not in situation)

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """List the situations that menus try a weapon in: the plain one, and for a gun `aimed` as well.

        A gun with autofire is also tried on `auto`, both aimed and not.
        """
        arm = weapons.carried(who.sheet).get(weapon)
        if not (arm and arm.weapon.is_gun):
            return (PLAINLY,)
        return (PLAINLY, AIMING, _ON_AUTO, _ON_AUTO | AIMING) if arm.weapon.auto else (PLAINLY, AIMING)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether the bot's tactic has this combatant give first aid, which is so from Medical-2.

        First aid takes several rounds, so it is left to the best trained.
        """
        return who.sheet.skills.get(healing.MEDICAL, 0) > 1

    def admit(self, scene: Scene, order: Order) -> None:
        """Refuse an action that takes time, other than a move, while a timed task keeps the actor busy."""
        if order.action.name in (*_TIMELESS, "move"):
            return
        if reason := roundtime.why_busy(scene, order.actor):
            raise Refusal(reason)

    def before_action(self, play: Play, order: Order) -> None:
        """Pay what the actor owes to a timed task, and end their aim unless they aim, attack or interrupt.

        In a fight, nothing is paid outside the actor's own turn. An action that takes no time, such as a check, does
        neither.
        """
        if order.action.name in _TIMELESS:
            return
        if roundtime.pays_first(play, order.actor):
            roundtime.pay(play, order.actor)
        if order.action.name not in _KEEP_THE_AIM:
            order.actor.sheet.aim = None


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    """A Short Action moves 7.5 m, or twice that at a run. In roundtime a move is free, at a quarter of the rate."""

    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        """Return the usual pace, or for one who is busy with a timed task a free move at a quarter rate."""
        pace = super().pace(scene, who)
        if not roundtime.why_busy(scene, who):
            return pace
        share = pace.strides / 4
        return movement.Pace(pace.walk * share, pace.run * share, manner="at a quarter rate")
