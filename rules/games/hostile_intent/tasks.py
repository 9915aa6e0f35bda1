"""The task: 2d6, a skill, a characteristic's DM and a difficulty, for 8 or more."""

from collections.abc import Iterable

from rules.engine.checks import Check, Outcome
from rules.engine.report import Modifier, named
from rules.engine.teller import Teller
from rules.engine.throws import Thrown
from rules.engine.word_dms import group_dm
from rules.games.hostile_intent import skills
from rules.games.hostile_intent.catalogue import Characteristic, look_up
from rules.games.hostile_intent.sheet import Fighter, Order, Play, Scene, Stood, Track
from rules.text import units


def dm_of(scene: Scene, score: int) -> int:
    return score // 3 - 2 if score else scene.catalogue.figures.tasks.dm_at_zero


def as_stood(scene: Scene, who: Fighter) -> Stood | None:
    """How they stood when this count began, if they were harmed on it and their turn on it is not over."""
    stood = who.sheet.tempo.stood
    return stood if stood and scene.fight and stood.count == scene.fight.count else None


def characteristic_dm(scene: Scene, who: Fighter, track: Track) -> Modifier:
    body = as_stood(scene, who) or who.sheet
    return Modifier(track, dm_of(scene, body.maxima[track] - body.wounds.get(track, 0)))


def skill_dm(scene: Scene, who: Fighter, skill: str, covered_by: str | None = None) -> Modifier:
    level = skills.level(who.sheet, skill, covered_by, scene.catalogue)
    if level is not None:
        return Modifier(skill, level)
    knack = who.sheet.skills.get(skills.JACK_OF_ALL_TRADES, 0)
    name = f"unskilled, {skills.JACK_OF_ALL_TRADES}" if knack else "unskilled"
    return Modifier(name, min(0, scene.catalogue.figures.tasks.unskilled + knack))


def ability(
    scene: Scene, who: Fighter, skill: str, characteristic: Characteristic, covered_by: str | None = None
) -> list[Modifier]:
    """What the sheet and their effects bring to a task. A skill of level 0 is listed too: it is not untrained."""
    trained = skill_dm(scene, who, skill, covered_by)
    return [trained, *named(characteristic_dm(scene, who, characteristic)), *scene.effect_dms(who)]


def typed_dms(scene: Scene, order: Order) -> list[Modifier]:
    """The difficulty and the `dm` that came with the order."""
    return named(group_dm(scene, order.situation, "difficulty"), *order.dms)


def task(scene: Scene, label: str, modifiers: Iterable[Modifier]) -> Check:
    figures = scene.catalogue.figures.tasks
    return Check(label, figures.dice, figures.goal, list(modifiers))


def attempt(play: Play, order: Order, skill: str, characteristic: Characteristic, *more: Modifier) -> Outcome:
    """Roll the actor's task."""
    modifiers = [*ability(play, order.actor, skill, characteristic), *named(*more), *typed_dms(play, order)]
    return task(play, f"{skill} ({characteristic})", modifiers).roll(play.dice)


def tell_task(say: Teller, outcome: Outcome, success: str = "success", failure: str = "failure") -> None:
    say.check(outcome, f"{success if outcome.success else failure}, Effect {outcome.margin}")


def roll_timing(play: Play) -> Thrown:
    return play.dice.roll(play.catalogue.figures.tasks.timing)


def tell_time(say: Teller, timing: Thrown, increment: int) -> None:
    say.roll("Timing", timing, verdict=f"takes {units.show_span(timing.total * increment)}")


def aid_dm(scene: Scene, outcome: Outcome) -> int:
    return look_up(scene.catalogue.figures.tasks.aid, outcome.margin)
