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

# A shift is a modifier that counts in whole levels of difficulty, and not in points on the dice.
HARDER = 1
EASIER = -1


def task(
    scene: Scene,
    who: Fighter,
    label: str,
    level: TaskLevel | int,
    dms: Iterable[Modifier],
    skill: skills.Skill | None = None,
    shifts: Iterable[Modifier] = (),
) -> Check:
    """Build, without rolling it, a task at a level of difficulty, or at a target number.

    `shifts` are in levels, and a positive one is harder. `skill` is None for a task that needs none; one that the
    combatant lacks makes it a level harder. The skill's DM and the combatant's effects are added to `dms`, and the
    total is held to the game's limit. A natural 2 always fails.
    """
    figures = scene.catalogue.figures.tasks
    unskilled = Modifier("unskilled", HARDER) if skill and skill.level is None else None
    shifts = named(unskilled, *shifts)
    if isinstance(level, int):
        points_a_level = figures.goals["difficult"] - figures.goals["routine"]
        goal = level + total_of(shifts) * points_a_level
    else:
        place = LEVELS.index(level) + total_of(shifts)
        level = LEVELS[min(max(place, 0), len(LEVELS) - 1)]
        label = f"{label}, {level.capitalize()}"
        goal = figures.goals[level]
    modifiers = _limited(scene, named(skill.dm if skill else None, *dms, *scene.effect_dms(who)))
    if shifts:
        label += _reasons(shifts)
    return Check(label, figures.dice, goal, modifiers, never=(figures.fumble,))


def _limited(scene: Scene, dms: list[Modifier]) -> list[Modifier]:
    """Return the DMs with one more, if needed, that brings their total within the game's limit."""
    limit = scene.catalogue.figures.tasks.dm_limit
    total = total_of(dms)
    allowed = min(max(total, -limit), limit)
    return named(*dms, Modifier("DM limit", allowed - total))


def _reasons(shifts: list[Modifier]) -> str:
    """Word the shifts of a task's level for its label: ` (harder: moving; easier: cautious)`."""
    reasons = []
    if harder := [shift.name for shift in shifts if shift.value > 0]:
        reasons.append(f"harder: {', '.join(harder)}")
    if easier := [shift.name for shift in shifts if shift.value < 0]:
        reasons.append(f"easier: {', '.join(easier)}")
    return f" ({'; '.join(reasons)})"


def is_cautious(order: Order) -> bool:
    """Whether the order takes extra time to make its task a level easier. An execution always does."""
    return "cautious" in order.situation or "execution" in order.situation


def caution(order: Order) -> list[Modifier]:
    """List the shift that makes a cautious order's task a level easier. The list is empty for any other order."""
    return [Modifier("cautious", EASIER)] if is_cautious(order) else []


def time_taken(scene: Scene, order: Order, seconds: int) -> int:
    """The seconds that a task takes, made longer if the order is cautious."""
    return seconds * scene.catalogue.figures.tasks.cautious_time if is_cautious(order) else seconds


def is_exceptional(scene: Scene, outcome: Outcome) -> bool:
    """Whether a roll succeeded or failed by a wide margin, or was a fumble."""
    figures = scene.catalogue.figures.tasks
    return abs(outcome.margin) >= figures.exceptional or outcome.natural == figures.fumble


def verdict(scene: Scene, outcome: Outcome, failure: str = "failure") -> str:
    """Word a roll's result: `success`, `exceptional success`, `natural 2, exceptional failure` and so on.

    `failure` is the word for a roll that fails, such as `miss`.
    """
    if outcome.natural == scene.catalogue.figures.tasks.fumble:
        return f"natural {outcome.natural}, exceptional {failure}"
    result = "success" if outcome.success else failure
    return f"exceptional {result}" if is_exceptional(scene, outcome) else result


def attempt(play: Play, say: Teller, check: Check) -> Outcome:
    """Roll a task, report it with its verdict, and return the outcome."""
    outcome = check.roll(play.dice)
    say.check(outcome, verdict(play, outcome))
    return outcome


def roll_time(play: Play, order: Order, dms: list[Modifier], increment: int) -> int:
    """Roll and report how long a task takes, and return the seconds. The clock does not move.

    It is 3d6 less the `dms`, but no less than the game's minimum, times the `increment` in seconds. A cautious order
    doubles it.
    """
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
    """Plan `/check`: a task with a skill, a characteristic or Determination, which costs no action.

    It may instead roll a chance or dice that the sheet holds. In a task's contest only the actor rolls, and the
    opponent's DMs come off that roll. Refuse an actor who is dead, unconscious or stunned.
    """
    actor = order.actor
    rival = order.against
    if reason := wounds.why_senseless(scene, actor):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if planned := plan_free_check(order, checkable(scene, actor)):
        return planned
    name = _subject(scene, order, order.skill)
    skill, dms = _abilities(scene, order, actor, name)
    if rival:
        their_name = _subject(scene, order, order.against_skill) if order.against_skill else name
        their_skill, their_dms = _abilities(scene, order, rival, their_name)
        if their_skill:
            their_dms.insert(0, their_skill.dm)
        dms += [Modifier(f"opponent's {dm.name}", -dm.value) for dm in their_dms]
    plain = task(scene, actor, name, _difficulty(scene, order, name), dms + order.dms, skill, caution(order))
    # Take a boon or a bane from the situation, but keep the goal, which has been shifted already.
    attempted = replace(plain.adjusted(order.situation), goal=plain.goal)

    def resolve(play: Play) -> None:
        """Roll the task, and report whether the actor succeeds."""
        say = play.about(actor, rival)
        subject = f"{name} against {rival.name}" if rival else name
        success = attempt(play, say, attempted).success
        say.result(success, f"{actor.name} succeeds at {subject}", f"{actor.name} fails at {subject}")

    return Plan(order, resolve)


def _difficulty(scene: Scene, order: Order, name: str) -> TaskLevel | int:
    """Return the target number or level typed for a `/check`, or else the usual level for the skill of this name."""
    if TARGET_NUMBER in order.situation:
        return order.situation.number(TARGET_NUMBER)
    for level in LEVELS:
        if level in order.situation:
            return level
    rulings = scene.catalogue.tables.tasks
    return rulings.determination if name == skills.DETERMINATION else rulings.check


def _subject(scene: Scene, order: Order, text: str) -> str:
    """Return the proper name of the skill or characteristic that was typed for the actor or their opponent.

    Part of a known name is completed, or refused if it is unclear. A likely slip is refused. Any other name is taken as
    a skill that nobody has listed.
    """
    catalogue = scene.catalogue
    typed = lookup.check_name(text or "?", "skill")
    names = checkable(scene, order.actor)
    found = (
        skills.characteristic(typed, catalogue)
        or skills.known_skill(typed, order.actor.sheet, catalogue)
        or exact(typed, names)
    )
    if found:
        return found
    if containing(typed, names) or not typed[0].isalpha():
        return pick(typed, names, "skill")
    skills.refuse_a_slip(typed, names)
    if order.against:
        return exact(typed, order.against.sheet.skills) or typed
    return typed


def _abilities(scene: Scene, order: Order, who: Fighter, name: str) -> tuple[skills.Skill | None, list[Modifier]]:
    """Return a combatant's skill for a check of `name`, and the DMs of the characteristics that the order names.

    For a check of a characteristic or of Determination, the skill is None, and that DM is in the list.
    """
    sheet = who.sheet
    catalogue = scene.catalogue
    dms = [skills.score_dm(sheet, catalogue, each) for each in CHARACTERISTICS if each in (name, *order.situation)]
    if name == skills.DETERMINATION:
        return None, [skills.determination_dm(sheet, catalogue), *dms]
    if name in CHARACTERISTICS:
        return None, dms
    return skills.best(sheet, catalogue, exact(name, sheet.skills) or name), dms
