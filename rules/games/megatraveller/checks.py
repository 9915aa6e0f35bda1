"""Tasks: 2d6 and DMs against a level of difficulty, how long one takes, and `/check`."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine import TARGET_NUMBER, Check, Modifier, Outcome, Teller, lookup, named, total_of
from rules.sheets.checks import plan_free_check
from rules.sheets.upp import CHARACTERISTICS
from rules.text import Refusal, containing, exact, pick
from . import skills, wounds
from .catalogue import LEVELS, TaskLevel
from .sheet import Fighter, Order, Plan, Play, Scene

HARDER, EASIER = 1, -1


def task(
    scene: Scene,
    who: Fighter,
    label: str,
    level: TaskLevel | int,
    dms: Iterable[Modifier],
    skill: skills.Skill | None = None,
    shifts: Iterable[Modifier] = (),
) -> Check:
    """Build the roll for a task at a level of difficulty, or at a bare goal.

    `shifts` are in levels, harder upwards. A task that needs no skill is given none. Lacking the skill makes it a level
    harder. The combatant's effects count, and the DMs' total is held to the limit.
    """
    figures = scene.catalogue.figures.tasks
    unskilled = Modifier("unskilled", HARDER) if skill and skill.level is None else None
    shifts = named(unskilled, *shifts)
    if isinstance(level, int):
        goal = level + total_of(shifts) * (figures.goals["difficult"] - figures.goals["routine"])
    else:
        level = LEVELS[min(max(LEVELS.index(level) + total_of(shifts), 0), len(LEVELS) - 1)]
        label, goal = f"{label}, {level.capitalize()}", figures.goals[level]
    modifiers = _limited(scene, named(skill.dm if skill else None, *dms, *scene.effect_dms(who)))
    return Check(label + _reasons(shifts), figures.dice, goal, modifiers, never=(figures.fumble,))


def _limited(scene: Scene, dms: list[Modifier]) -> list[Modifier]:
    """Return the DMs with one more, if needed, that brings their total within the game's limit."""
    limit, total = scene.catalogue.figures.tasks.dm_limit, total_of(dms)
    return named(*dms, Modifier("DM limit", min(max(total, -limit), limit) - total))


def _reasons(shifts: list[Modifier]) -> str:
    """Word the shifts of a task's level for its label: ` (harder: moving; easier: cautious)`.

    Empty if there are none.
    """
    ways = {"harder": [name for name, by in shifts if by > 0], "easier": [name for name, by in shifts if by < 0]}
    reasons = "; ".join(f"{way}: {', '.join(names)}" for way, names in ways.items() if names)
    return f" ({reasons})" if reasons else ""


def is_cautious(order: Order) -> bool:
    """Whether the order takes extra time to make its task a level easier. An execution always does."""
    return "cautious" in order.situation or "execution" in order.situation


def caution(order: Order) -> list[Modifier]:
    """The shift of level that caution gives, if the order is cautious."""
    return [Modifier("cautious", EASIER)] if is_cautious(order) else []


def time_taken(scene: Scene, order: Order, seconds: int) -> int:
    """The seconds that a task takes, made longer if the order is cautious."""
    return seconds * scene.catalogue.figures.tasks.cautious_time if is_cautious(order) else seconds


def is_exceptional(scene: Scene, outcome: Outcome) -> bool:
    """Whether a roll succeeded or failed by a wide margin, or was a fumble."""
    figures = scene.catalogue.figures.tasks
    return abs(outcome.margin) >= figures.exceptional or outcome.natural == figures.fumble


def verdict(scene: Scene, outcome: Outcome) -> str:
    """A roll's result in words: `exceptional success`."""
    if outcome.natural == scene.catalogue.figures.tasks.fumble:
        return f"natural {outcome.natural}, exceptional failure"
    return ("exceptional " if is_exceptional(scene, outcome) else "") + ("success" if outcome.success else "failure")


def attempt(play: Play, say: Teller, check: Check) -> Outcome:
    """Roll a task, report it with its verdict, and return the outcome."""
    outcome = check.roll(play.dice)
    say.check(outcome, verdict(play, outcome))
    return outcome


def roll_time(play: Play, order: Order, dms: list[Modifier], increment: int) -> int:
    """Roll and report the seconds that a task takes. Skill and characteristic DMs shorten it."""
    thrown = play.dice.roll(play.catalogue.figures.tasks.time_dice)
    savings = [Modifier(name, -value) for name, value in _limited(play, dms)]
    least = play.catalogue.tables.tasks.least_increments
    increments = thrown.total + total_of(savings)
    seconds = time_taken(play, order, max(increments, least) * increment)
    steps = [
        f"raised to {least}" if increments < least else "",
        f"{increment} s each" if increment > 1 else "",
        "cautious" if is_cautious(order) else "",
    ]
    working = ", ".join(filter(None, steps))
    play.about(order.actor).roll("Time", thrown, savings, f"{working}: {seconds} s" if working else f"{seconds} s")
    return seconds


def checkable(scene: Scene, who: Fighter) -> list[str]:
    """The skills and characteristics to suggest for `/check`."""
    return [*skills.all_names(who.sheet, scene.catalogue), skills.DETERMINATION, *CHARACTERISTICS]


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`. In a contest the opponent's DMs come off the actor's roll."""
    actor, rulings = order.actor, scene.catalogue.tables.tasks
    if reason := wounds.senseless(scene, actor):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if planned := plan_free_check(order, checkable(scene, actor)):
        return planned
    rival, name = order.against, _subject(scene, order, order.skill)
    skill, dms = _abilities(scene, order, actor, name)
    if rival:
        their_name = _subject(scene, order, order.against_skill) if order.against_skill else name
        their_skill, theirs = _abilities(scene, order, rival, their_name)
        theirs = [their_skill.dm, *theirs] if their_skill else theirs
        dms += [Modifier(f"opponent's {what}", -value) for what, value in theirs]
    usual = rulings.determination if name == skills.DETERMINATION else rulings.check
    level = next((level for level in LEVELS if level in order.situation), usual)
    goal = order.situation.number(TARGET_NUMBER) if TARGET_NUMBER in order.situation else level
    plain = task(scene, actor, name, goal, dms + order.dms, skill, caution(order))
    attempted = replace(plain.adjusted(order.situation), goal=plain.goal)  # Its goal has the shifts in it.

    def resolve(play: Play) -> None:
        say, subject = play.about(actor, rival), f"{name} against {rival.name}" if rival else name
        success = attempt(play, say, attempted).success
        say.result(success, f"{actor.name} succeeds at {subject}", f"{actor.name} fails at {subject}")

    return Plan(order, resolve)


def _subject(scene: Scene, order: Order, text: str) -> str:
    """The skill or characteristic that the text names, for the actor or their opponent.

    An unknown name is returned as typed, unless it is part of a known one or a likely slip, which may be refused.
    """
    typed, catalogue = lookup.check_name(text or "?", "skill"), scene.catalogue
    names = checkable(scene, order.actor)
    found = skills.characteristic(typed, catalogue) or skills.known_skill(typed, order.actor.sheet, catalogue)
    if found := found or exact(typed, names):
        return found
    if containing(typed, names) or not typed[0].isalpha():
        return pick(typed, names, "skill")
    skills.refuse_a_slip(typed, names)
    return (order.against and exact(typed, order.against.sheet.skills)) or typed


def _abilities(scene: Scene, order: Order, who: Fighter, name: str) -> tuple[skills.Skill | None, list[Modifier]]:
    """Return a combatant's skill for a check, if it takes one, and the DMs of the characteristics that go with it."""
    sheet, catalogue = who.sheet, scene.catalogue
    dms = [skills.score_dm(sheet, catalogue, each) for each in CHARACTERISTICS if each in (name, *order.situation)]
    if name == skills.DETERMINATION:
        return None, [skills.determination_dm(sheet, catalogue), *dms]
    if name in CHARACTERISTICS:
        return None, dms
    return skills.best(sheet, catalogue, exact(name, sheet.skills) or name), dms
