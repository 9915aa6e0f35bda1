"""The task ladder: 2d6 and DMs against a level of difficulty, and how long a task takes."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.checks import Check, Outcome
from rules.engine.report import Modifier, Tone, named, total_of
from rules.engine.teller import Teller
from rules.games.megatraveller.catalogue import LEVELS, Level
from rules.games.megatraveller.sheet import Fighter, Order, Play, Scene
from rules.games.megatraveller.skills import Skill

HARDER, EASIER = 1, -1


def task(
    scene: Scene,
    who: Fighter,
    label: str,
    level: Level,
    dms: Iterable[Modifier],
    skill: Skill | None = None,
    shifts: Iterable[Modifier] = (),
) -> Check:
    """`shifts` are in levels, harder upwards. A task that needs no skill has none."""
    figures = scene.catalogue.figures.tasks
    unskilled = Modifier("unskilled", HARDER) if skill and skill.level is None else None
    shifts = named(unskilled, *shifts)
    level = LEVELS[min(max(LEVELS.index(level) + total_of(shifts), 0), len(LEVELS) - 1)]
    modifiers = _limited(scene, named(skill.dm if skill else None, *dms, *scene.effect_dms(who)))
    label = f"{label}, {level.capitalize()}{_reasons(shifts)}"
    return Check(label, figures.dice, figures.goals[level], modifiers, never=(figures.fumble,))


def _limited(scene: Scene, dms: list[Modifier]) -> list[Modifier]:
    limit, total = scene.catalogue.figures.tasks.dm_limit, total_of(dms)
    return named(*dms, Modifier("DM limit", min(max(total, -limit), limit) - total))


def _reasons(shifts: list[Modifier]) -> str:
    ways = {"harder": [name for name, by in shifts if by > 0], "easier": [name for name, by in shifts if by < 0]}
    reasons = "; ".join(f"{way}: {', '.join(names)}" for way, names in ways.items() if names)
    return f" ({reasons})" if reasons else ""


def is_cautious(order: Order) -> bool:
    return "cautious" in order.situation or "execution" in order.situation


def caution(order: Order) -> list[Modifier]:
    return [Modifier("cautious", EASIER)] if is_cautious(order) else []


def time_taken(scene: Scene, order: Order, seconds: int) -> int:
    return seconds * scene.catalogue.figures.tasks.cautious_time if is_cautious(order) else seconds


def is_exceptional(scene: Scene, outcome: Outcome) -> bool:
    figures = scene.catalogue.figures.tasks
    return abs(outcome.margin) >= figures.exceptional or outcome.natural == figures.fumble


def verdict(scene: Scene, outcome: Outcome) -> str:
    if outcome.natural == scene.catalogue.figures.tasks.fumble:
        return f"natural {outcome.natural}, exceptional failure"
    return ("exceptional " if is_exceptional(scene, outcome) else "") + ("success" if outcome.success else "failure")


def attempt(play: Play, say: Teller, check: Check) -> Outcome:
    outcome = check.roll(play.dice)
    say.check(outcome, verdict(play, outcome))
    return outcome


def roll_time(play: Play, order: Order, dms: list[Modifier], increment: int) -> int:
    """The seconds that a task takes. Skill and characteristic DMs shorten it."""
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


@dataclass(frozen=True, slots=True)
class Lead:
    """A place kept in the report for a headline that is known only when the dice have been told."""

    place: int

    @classmethod
    def kept(cls, play: Play) -> "Lead":
        return cls(len(play.report.lines))

    def headline(self, say: Teller, text: str, tone: Tone) -> None:
        say.headline(text, tone)
        say.lines.insert(self.place, say.lines.pop())
