"""The task (2d6, a skill, a characteristic's DM and a difficulty, for 8 or more), and `/check`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.engine import TARGET_NUMBER, Check, Modifier, Outcome, Teller, Thrown, Tone, named, row_for
from rules.sheets.checks import plan_free_check
from rules.sheets.upp import CHARACTERISTICS, IN_FULL, Characteristic
from rules.text import Refusal, exact, pick, tidy, units
from . import aid, skills
from .sheet import Fighter, Order, Plan, Play, Scene, Stood, Track

_INCREMENTS = {"seconds": 1, "minutes": units.MINUTE, "hours": units.HOUR}
_WITH_CHARACTERISTIC = re.compile(rf"(.*[^ ,/+(])[ ,/+(]++({'|'.join(CHARACTERISTICS)})\)?", re.IGNORECASE)
CHARACTERISTIC_NAMES = {spelling: name for name in CHARACTERISTICS for spelling in (name, IN_FULL[name])}


def dm_of(scene: Scene, score: int) -> int:
    """The DM that a characteristic of this score gives."""
    return score // 3 - 2 if score else scene.catalogue.figures.tasks.dm_at_zero


def as_stood(scene: Scene, who: Fighter) -> Stood | None:
    """A combatant's wounds as this count began, if they were harmed on it and their turn on it is not over.

    Otherwise None.
    """
    stood = who.sheet.tempo.stood
    return stood if stood and scene.fight and stood.count == scene.fight.count else None


def score_in_use(scene: Scene, who: Fighter, track: Track) -> int:
    """A characteristic as wounds have left it, with what powered armour adds.

    Wounds taken on this count do not lower it until the combatant's turn on that count is over.
    """
    body, boosts = as_stood(scene, who) or who.sheet, scene.catalogue.figures.tasks.powered_armour
    worn = (boosts.get(suit.name, 0) for suit in who.sheet.armour if not suit.carried and track in ("STR", "DEX"))
    return body.maxima[track] - body.wounds.get(track, 0) + max(worn, default=0)


def characteristic_dm(scene: Scene, who: Fighter, track: Track) -> Modifier:
    """Return the DM of the score that counts for this characteristic now, labelled with its name."""
    return Modifier(track, dm_of(scene, score_in_use(scene, who, track)))


def skill_dm(scene: Scene, who: Fighter, skill: str, covered_by: str | None = None) -> Modifier:
    """The combatant's level in a skill, or the penalty for lacking it.

    `covered_by` describes the job, for matching a speciality.
    """
    level = skills.level(who.sheet, skill, covered_by, scene.catalogue)
    if level is not None:
        return Modifier(skill, level)
    knack = who.sheet.skills.get(skills.JACK_OF_ALL_TRADES, 0)
    name = f"unskilled, {skills.JACK_OF_ALL_TRADES}" if knack else "unskilled"
    return Modifier(name, min(0, scene.catalogue.figures.tasks.unskilled + knack))


def ability(
    scene: Scene, who: Fighter, skill: str, characteristic: Characteristic, covered_by: str | None = None
) -> list[Modifier]:
    """The modifiers that a combatant's skill, characteristic and effects give a task.

    A skill of level 0 is listed too, since it is not untrained.
    """
    trained = skill_dm(scene, who, skill, covered_by)
    return [trained, *named(characteristic_dm(scene, who, characteristic)), *scene.effect_dms(who)]


def typed_dms(scene: Scene, order: Order) -> list[Modifier]:
    """The difficulty and the `dm` that came with the order."""
    return named(scene.group_dm(order.situation, "difficulty"), *order.dms)


def task(scene: Scene, label: str, modifiers: Iterable[Modifier]) -> Check:
    """The game's standard roll, 2d6 for 8 or more, with these modifiers."""
    figures = scene.catalogue.figures.tasks
    return Check(label, figures.dice, figures.goal, list(modifiers))


def attempt(play: Play, order: Order, skill: str, characteristic: Characteristic, *more: Modifier) -> Outcome:
    """Roll the actor's task with a skill and a characteristic, using up any aid that waits for them."""
    return task_for(play, order, skill, characteristic, *more, *aid.use(order.actor)).roll(play.dice)


def task_for(scene: Scene, order: Order, skill: str, characteristic: Characteristic, *more: Modifier) -> Check:
    """The actor's task, with what the order adds to it."""
    modifiers = [*ability(scene, order.actor, skill, characteristic), *named(*more), *typed_dms(scene, order)]
    return task(scene, f"{skill} ({characteristic})", modifiers)


def tell_task(say: Teller, outcome: Outcome, success: str = "success", failure: str = "failure") -> None:
    """Report a task's roll, with its Effect."""
    say.check(outcome, f"{success if outcome.success else failure}, Effect {outcome.margin}")


def tell_outcome(say: Teller, outcome: Outcome, success: str, failure: str, tone: Tone = "success") -> None:
    """Report a task: the headline for success or for failure, and then the roll."""
    say.result(outcome.success, success, failure, tone)
    tell_task(say, outcome)


def roll_timing(play: Play) -> Thrown:
    """Roll the timing die, which gives a task's duration or a hit's location."""
    return play.dice.roll(play.catalogue.figures.tasks.timing)


def tell_time(say: Teller, timing: Thrown, increment: int) -> None:
    """Report how long a task took: the timing die times the increment, which is in seconds."""
    say.roll("Time", timing, verdict=f"takes {units.show_span(timing.total * increment)}")


def aid_dm(scene: Scene, outcome: Outcome) -> int:
    """The DM that this roll gives to somebody whom it aids."""
    return row_for(scene.catalogue.figures.tasks.aid, outcome.margin).value


class _Test(NamedTuple):
    """What a check rolls: a skill with a characteristic, or a characteristic alone."""

    skill: str  # Empty for a characteristic alone.
    characteristic: Characteristic


def suggestions(scene: Scene, who: Fighter) -> list[str]:
    """The skills and characteristics to suggest for `/check`, the combatant's own first."""
    return list(dict.fromkeys([*who.sheet.skills, *CHARACTERISTICS, *scene.catalogue.tables.skills]))


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`: a task, or a contest of Effects.

    One who is incapacitated but awake may roll. The situation may also time the task, or make it aid an ally.
    """
    actor = order.actor
    reason = scene.rules.vitals.unable(scene, actor)
    is_awake = not (actor.sheet.dead or actor.sheet.unconscious or actor.sheet.stunned)
    if reason and not is_awake:  # One who is only incapacitated may still roll.
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if planned := plan_free_check(order, suggestions(scene, actor)):
        return planned
    aid.admit(order)
    rival, test = order.against, _read_test(scene, actor, order.skill)
    their_test = _their_test(scene, order, rival) if rival and order.against_skill else test
    if rival and TARGET_NUMBER in order.situation:
        raise Refusal("A contest goes to the higher total, so it takes no target number. Use dm for an edge.")

    def resolve(play: Play) -> None:
        outcome = _task(play, actor, test, order).plus(aid.use(actor)).adjusted(order.situation).roll(play.dice)
        say = play.about(actor, rival)
        unit = play.word_of(order.situation, "increment")
        timing = roll_timing(play) if unit else None
        if rival:
            theirs = _task(play, rival, their_test).plus(aid.use(rival)).roll(play.dice)
            say.contest(actor.name, rival.name, outcome.margin - theirs.margin)
            for each in (outcome, theirs):
                say.check(each, f"Effect {each.margin}")
        else:
            name = test.skill or test.characteristic
            tell_outcome(say, outcome, f"{actor.name} succeeds: {name}", f"{actor.name} fails: {name}")
        if unit and timing:
            tell_time(say, timing, order.situation.number(unit) * _INCREMENTS[unit])
        if "aid" in order.situation:
            aid.give(play, order, aid_dm(play, outcome))

    return Plan(order, resolve)


def _their_test(scene: Scene, order: Order, rival: Fighter) -> _Test:
    """Read the test that the order names for the opponent in a contest.

    Unless it is exactly a skill of theirs, a concealed sheet is not consulted, so that no refusal lists what is on it.
    """
    is_theirs = exact(order.against_skill, rival.sheet.skills) or scene.reads_figures(order.by, rival)
    return _read_test(scene, rival if is_theirs else order.actor, order.against_skill)


def _task(scene: Scene, who: Fighter, test: _Test, order: Order | None = None) -> Check:
    """Build a combatant's roll for a test, with any difficulty and modifier from their order."""
    skill, speciality = skills.split_skill(test.skill)
    if skill:
        modifiers = ability(scene, who, skill, test.characteristic, speciality or None)
    else:
        modifiers = [*named(characteristic_dm(scene, who, test.characteristic)), *scene.effect_dms(who)]
    label = f"{test.skill} ({test.characteristic})" if skill else test.characteristic
    if order is None or order.against:
        label = f"{who.name}'s {label}"
    return task(scene, label, [*modifiers, *(typed_dms(scene, order) if order else [])])


def _read_test(scene: Scene, who: Fighter, typed: str) -> _Test:
    """Read what a check rolls, from text such as `Medic`, `Medic DEX`, `Gun Combat (slug)` or `END`.

    Refuse an unknown skill, two characteristics, or a target number. A skill alone takes its usual characteristic, or
    else INT.
    """
    text, named_too = tidy(typed), None
    if text.endswith("+"):
        raise Refusal("Name the skill alone. A target number such as 10+ goes in the option situation.")
    if match := _WITH_CHARACTERISTIC.fullmatch(text):
        text, named_too = match[1], CHARACTERISTIC_NAMES[match[2].upper()]
    name = exact(text, CHARACTERISTIC_NAMES) or skills.known_skill(text, scene.catalogue, who.sheet)
    name = name or pick(text, suggestions(scene, who), "skill")
    if name in CHARACTERISTIC_NAMES:
        if named_too:
            raise Refusal("A task takes one characteristic. Name it alone, or after a skill: Medic DEX.")
        return _Test("", CHARACTERISTIC_NAMES[name])
    return _Test(name, named_too or scene.catalogue.tables.skills.get(skills.split_skill(name)[0], "INT"))
