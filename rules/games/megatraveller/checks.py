"""`/check`: any task that no other command covers."""

from rules.engine import lookup
from rules.engine.report import Modifier
from rules.games.megatraveller import skills, tasks
from rules.games.megatraveller.catalogue import LEVELS
from rules.games.megatraveller.sheet import CHARACTERISTICS, Fighter, Order, Plan, Play, Scene
from rules.games.megatraveller.skills import DETERMINATION, Skill
from rules.games.megatraveller.states import senseless
from rules.sheets.mistakes import rival_of
from rules.text.names import containing, exact, pick
from rules.text.refusal import Refusal


def checkable(scene: Scene, who: Fighter) -> list[str]:
    return [*skills.all_names(who.sheet, scene.catalogue), DETERMINATION, *CHARACTERISTICS]


def check(scene: Scene, order: Order) -> Plan:
    actor, rulings = order.actor, scene.catalogue.tables.tasks
    if reason := senseless(scene, actor):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    rival, name = rival_of(order), _subject(scene, order)
    skill, dms = _abilities(scene, order, actor, name)
    if rival:
        their_skill, theirs = _abilities(scene, order, rival, name)
        theirs = [their_skill.dm, *theirs] if their_skill else theirs
        dms += [Modifier(f"opponent's {what}", -value) for what, value in theirs]
    usual = rulings.determination if name == DETERMINATION else rulings.check
    level = next((level for level in LEVELS if level in order.situation), usual)
    task = tasks.task(scene, actor, name, level, dms + order.dms, skill, tasks.caution(order))

    def resolve(play: Play) -> None:
        outcome = task.roll(play.dice)
        say, against = play.about(actor, rival), f" against {rival.name}" if rival else ""
        result = "succeeds" if outcome.success else "fails"
        say.headline(f"{actor.name} {result} at {name}{against}", "success" if outcome.success else "failure")
        say.check(outcome, tasks.verdict(play, outcome))

    return Plan(order, resolve)


def _subject(scene: Scene, order: Order) -> str:
    typed, catalogue = lookup.check_name(order.skill or "?", "skill"), scene.catalogue
    names = checkable(scene, order.actor)
    found = skills.characteristic(typed, catalogue) or skills.known_skill(typed, order.actor.sheet, catalogue)
    if found := found or exact(typed, names):
        return found
    if containing(typed, names) or not typed[0].isalpha():
        return pick(typed, names, "skill")
    skills.refuse_a_slip(typed, names)
    return (order.against and exact(typed, order.against.sheet.skills)) or typed


def _abilities(scene: Scene, order: Order, who: Fighter, name: str) -> tuple[Skill | None, list[Modifier]]:
    sheet, catalogue = who.sheet, scene.catalogue
    dms = [skills.score_dm(sheet, catalogue, each) for each in CHARACTERISTICS if each in (name, *order.situation)]
    if name == DETERMINATION:
        return None, [skills.determination_dm(sheet, catalogue), *dms]
    if name in CHARACTERISTICS:
        return None, dms
    return skills.best(sheet, catalogue, exact(name, sheet.skills) or name), dms
