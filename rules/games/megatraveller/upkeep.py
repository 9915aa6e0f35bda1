"""Loading guns, mending them, and teaching their use."""

from rules.engine.clock import pass_time
from rules.text.refusal import Refusal
from rules.text.units import show_span
from . import arms, checks, roundtime, skills
from .catalogue import TEACH_GUNS, Level
from .roundtime import require_no_fight
from .sheet import Characteristic, Fighter, Job, Order, Plan, Play, Scene, task_name


def reload(scene: Scene, order: Order) -> Plan:
    actor, arm, rulings = order.actor, _gun_to_load(scene, order), scene.catalogue.tables.shooting
    job = Job(kind="reload", weapon=arm.name)

    def begin(play: Play) -> None:
        lead, actor.last_weapon = checks.Lead.kept(play), arm.name
        skill = skills.with_weapon(actor.sheet, play.catalogue, arm.weapon)
        dms = [skill.dm, skills.score_dm(actor.sheet, play.catalogue, "DEX")]
        increment = rulings.crossbow_increment if arm.weapon.crossbow else rulings.reload_increment
        seconds = checks.roll_time(play, order, dms, increment)
        roundtime.start(play, actor, job, seconds)
        verb = "starts to reload" if actor.sheet.job else "reloads"
        lead.headline(play.about(actor), f"{actor.name} {verb} the {arm.name}", "time")

    return roundtime.timed(order, job, begin)


def _gun_to_load(scene: Scene, order: Order) -> arms.Arm:
    actor, arm = order.actor, arms.chosen(scene, order)
    if not arm.weapon.is_gun and not order.weapon:
        guns = [each for each in arms.carried(actor.sheet).values() if each.weapon.is_gun]
        arm = max(guns, key=lambda gun: roundtime.shots_in(scene, actor, gun) < gun.weapon.shots, default=arm)
    if not arm.weapon.is_gun:
        raise Refusal(f"A {arm.name} takes no shots. Only guns and crossbows are reloaded.")
    arms.require_in_hand(actor, arm)
    if roundtime.shots_in(scene, actor, arm) == arm.weapon.shots:
        raise Refusal(f"{actor.name}'s {arm.name} is full. To reload another gun, name it in the option weapon.")
    return arm


def repair(scene: Scene, order: Order) -> Plan:
    actor, rulings = order.actor, scene.catalogue.tables.brawling
    owner = order.combatants[0] if order.targets else actor
    require_no_fight(scene, "A repair")
    broken = (arm for arm in arms.carried(owner.sheet).values() if arm.carried.broken)
    arm = next((arm for arm in broken if order.weapon in (None, arm.name)), None)
    if arm is None:
        raise Refusal(f"{owner.name} has no broken {order.weapon or 'gun'}. To mend another's, name them as target.")

    def resolve(play: Play) -> None:
        lead, say = checks.Lead.kept(play), play.about(actor, owner)
        if _labour(play, order, owner, ("Mechanical", "DEX"), rulings.repair, rulings.repair_seconds):
            arm.carried.broken = False
            lead.headline(say, f"{actor.name} repairs the {arm.name}", "success")
        else:
            lead.headline(say, f"{actor.name} fails to repair the {arm.name}", "failure")

    return Plan(order, resolve)


def teach_crossbow(scene: Scene, order: Order) -> Plan:
    student, training = order.combatants[0], scene.catalogue.figures.training
    tech_level, education = training.crossbow_tech_level - 1, training.crossbow_education
    if student.sheet.tech_level > tech_level or student.sheet.scores["EDU"] < education:
        raise Refusal(
            f"This lesson is for a student of TL {tech_level} or less and EDU {education} or more. "
            "With that EDU and a higher TL, they have Crossbow-0 already."
        )
    return _teach(scene, order, student, skills.CROSSBOW)


def teach_guns(scene: Scene, order: Order) -> Plan:
    student, tech_level = order.combatants[0], scene.catalogue.figures.training.gun_tech_level - 1
    if not scene.option(TEACH_GUNS):
        raise Refusal(f"Teaching guns is an optional rule. A referee turns it on: /encounter option {TEACH_GUNS.name}.")
    if student.sheet.tech_level > tech_level:
        raise Refusal(f"This lesson is for a student of TL {tech_level} or less. Others have Gun Combat-0 already.")
    return _teach(scene, order, student, skills.GUN_COMBAT)


def _teach(scene: Scene, order: Order, student: Fighter, skill: str) -> Plan:
    teacher, training = order.actor, scene.catalogue.figures.training
    require_no_fight(scene, "A lesson")
    if student is teacher or scene.health(student).fallen:
        raise Refusal("A lesson needs a student who is awake, and somebody else to teach: name them in who.")
    if skills.best(student.sheet, scene.catalogue, skill, attacking=True).level is not None:
        raise Refusal(f"{student.name} knows that much already. For the full skill, edit in {skill}-0.")
    lesson = task_name(f"teach {skill}", student.id)

    def begin(play: Play) -> None:
        lead, say = checks.Lead.kept(play), play.about(teacher, student)
        if _labour(play, order, student, ("Instruction", "EDU"), training.lesson, training.lesson_seconds):
            student.sheet.attack_only.append(skill)
            lead.headline(say, f"{teacher.name} teaches {student.name} {skill}-0 (attack only)", "success")
            say.note("The two need a language in common, which is the referee's call.")
        else:
            teacher.sheet.setbacks[lesson] = 0
            lead.headline(say, f"{teacher.name} fails to teach {student.name}", "failure")
            say.note("Trying again takes Determination.")

    return roundtime.with_determination(order, lesson, begin)


def _labour(
    play: Play, order: Order, other: Fighter, abilities: tuple[str, Characteristic], level: Level, seconds: int
) -> bool:
    """A task of minutes. The time passes whether or not it succeeds."""
    actor, say = order.actor, play.about(order.actor, other)
    skill = skills.best(actor.sheet, play.catalogue, abilities[0])
    dms = [skills.score_dm(actor.sheet, play.catalogue, abilities[1]), *order.dms]
    outcome = checks.attempt(play, say, checks.task(play, actor, skill.name, level, dms, skill, checks.caution(order)))
    seconds = checks.time_taken(play, order, seconds)
    say.note(f"The clock moves {show_span(seconds)}.")
    pass_time(play, seconds)
    return outcome.success
