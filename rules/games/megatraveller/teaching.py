"""Five minutes' teaching, which gives enough of a skill to attack with."""

from rules.text import Refusal
from . import roundtime, skills
from .catalogue import TEACH_GUNS
from .sheet import Fighter, Order, Plan, Play, Scene, task_name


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
    roundtime.require_no_fight(scene, "A lesson")
    if student is teacher or scene.health(student).fallen:
        raise Refusal("A lesson needs a student who is awake, and somebody else to teach: name them in who.")
    if skills.best(student.sheet, scene.catalogue, skill, attacking=True).level is not None:
        raise Refusal(f"{student.name} knows that much already. For the full skill, edit in {skill}-0.")
    lesson = task_name(f"teach {skill}", student.id)

    def begin(play: Play) -> None:
        say = play.about(teacher, student)
        if roundtime.labour(play, order, student, ("Instruction", "EDU"), training.lesson, training.lesson_seconds):
            student.sheet.attack_only.append(skill)
            say.lead(f"{teacher.name} teaches {student.name} {skill}-0 (attack only)", "success")
            say.note("The two need a language in common, which is the referee's call.")
        else:
            teacher.sheet.setbacks[lesson] = 0
            say.lead(f"{teacher.name} fails to teach {student.name}", "failure")
            say.note("Trying again takes Determination.")

    return roundtime.with_determination(order, lesson, begin)
