"""The task (2d6, a skill, a characteristic's DM and a difficulty, for 8 or more), and `/check`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.engine import TARGET_NUMBER, Check, Modifier, Outcome, Teller, Thrown, Tone, named, row_for
from rules.sheets.checks import plan_free_check
from rules.sheets.upp import CHARACTERISTICS, IN_FULL, Characteristic
from rules.text import Refusal, exact, pick, tidy, units
from . import aid, skills
from .sheet import EarlierWounds, Fighter, Order, Plan, Play, Scene, WoundTrack

_INCREMENTS = {"seconds": 1, "minutes": units.MINUTE, "hours": units.HOUR}
_WITH_CHARACTERISTIC = re.compile(rf"(.*[^ ,/+(])[ ,/+(]++({'|'.join(CHARACTERISTICS)})\)?", re.IGNORECASE)
CHARACTERISTIC_NAMES = {spelling: name for name in CHARACTERISTICS for spelling in (name, IN_FULL[name])}


def dm_of(scene: Scene, score: int) -> int:
    """The DM that a characteristic of this score gives."""
    return score // 3 - 2 if score else scene.catalogue.figures.tasks.dm_at_zero


def earlier_wounds(scene: Scene, who: Fighter) -> EarlierWounds | None:
    """Return the wounds that a combatant had before being harmed on the present initiative count, or None.

    Turns on one count are simultaneous, so they act with those wounds until their own turn on it is over.
    """
    stood = who.sheet.tempo.stood
    return stood if stood and scene.fight and stood.count == scene.fight.count else None


def score_in_use(scene: Scene, who: Fighter, track: WoundTrack) -> int:
    """Return a characteristic as wounds have left it. Powered armour that is worn adds to STR and DEX.

    Wounds taken on this initiative count do not lower it until the combatant's turn on that count is over.
    """
    body = earlier_wounds(scene, who) or who.sheet
    score = body.maxima[track] - body.wounds.get(track, 0)
    if track not in ("STR", "DEX"):
        return score
    boosts = scene.catalogue.figures.tasks.powered_armour
    return score + max((boosts.get(suit.name, 0) for suit in who.sheet.armour if not suit.carried), default=0)


def characteristic_dm(scene: Scene, who: Fighter, track: WoundTrack) -> Modifier:
    """Return the DM of the score that counts for this characteristic now, labelled with its name."""
    return Modifier(track, dm_of(scene, score_in_use(scene, who, track)))


def skill_dm(scene: Scene, who: Fighter, skill: str, job: str | None = None) -> Modifier:
    """Return a combatant's level in a skill as a modifier, or the unskilled penalty less any Jack-of-All-Trades.

    `job` is the words that a speciality must be among to count, such as `slug rifle`; with None, any will do.
    """
    level = skills.level(who.sheet, skill, job, scene.catalogue)
    if level is not None:
        return Modifier(skill, level)
    knack = who.sheet.skills.get(skills.JACK_OF_ALL_TRADES, 0)
    name = f"unskilled, {skills.JACK_OF_ALL_TRADES}" if knack else "unskilled"
    return Modifier(name, min(0, scene.catalogue.figures.tasks.unskilled + knack))


def ability(
    scene: Scene, who: Fighter, skill: str, characteristic: Characteristic, job: str | None = None
) -> list[Modifier]:
    """List the modifiers that a combatant's skill, characteristic and lasting effects give a task.

    A skill of level 0 is listed too, to show that it is not untrained. `job` is as for `skill_dm`.
    """
    trained = skill_dm(scene, who, skill, job)
    return [trained, *named(characteristic_dm(scene, who, characteristic)), *scene.effect_dms(who)]


def typed_dms(scene: Scene, order: Order) -> list[Modifier]:
    """List the modifiers that were typed with an order: a difficulty such as `easy`, and the option `dm`."""
    return named(scene.group_dm(order.situation, "difficulty"), *order.dms)


def task(scene: Scene, label: str, modifiers: Iterable[Modifier]) -> Check:
    """Build the game's standard check, 2d6 for 8 or more, with these modifiers. It is not rolled."""
    figures = scene.catalogue.figures.tasks
    return Check(label, figures.dice, figures.goal, list(modifiers))


def attempt(play: Play, order: Order, skill: str, characteristic: Characteristic, *more: Modifier) -> Outcome:
    """Roll the actor's task with a skill and a characteristic, and return the outcome for the caller to report.

    It takes the same modifiers as `task_for`, and uses up any aid that waits for the actor.
    """
    return task_for(play, order, skill, characteristic, *more, *aid.use(order.actor)).roll(play.dice)


def task_for(scene: Scene, order: Order, skill: str, characteristic: Characteristic, *more: Modifier) -> Check:
    """Build, without rolling, the actor's task with a skill and a characteristic.

    It takes their effects, the modifiers in `more`, and any difficulty or `dm` that was typed with the order.
    """
    modifiers = [*ability(scene, order.actor, skill, characteristic), *named(*more), *typed_dms(scene, order)]
    return task(scene, f"{skill} ({characteristic})", modifiers)


def tell_task(say: Teller, outcome: Outcome, success: str = "success", failure: str = "failure") -> None:
    """Report a task's roll, with its Effect."""
    say.check(outcome, f"{success if outcome.success else failure}, Effect {outcome.margin}")


def tell_outcome(say: Teller, outcome: Outcome, success: str, failure: str, tone: Tone = "success") -> None:
    """Report a rolled task: the text `success` or `failure` as the headline, and then the roll with its Effect.

    The headline goes above any lines that `say` has added already. `tone` is the headline's tone on a success.
    """
    say.result(outcome.success, success, failure, tone)
    tell_task(say, outcome)


def roll_timing(play: Play) -> Thrown:
    """Roll the timing die, which gives a task's duration or a hit's location."""
    return play.dice.roll(play.catalogue.figures.tasks.timing)


def tell_time(say: Teller, timing: Thrown, increment: int) -> None:
    """Report how long a task took: the timing die times the increment, which is in seconds."""
    say.roll("Time", timing, verdict=f"takes {units.show_span(timing.total * increment)}")


def aid_dm(scene: Scene, outcome: Outcome) -> int:
    """Return the DM, from -3 to +2 by its Effect, that a roll gives to somebody whom it aids."""
    return row_for(scene.catalogue.figures.tasks.aid, outcome.margin).value


class _Subject(NamedTuple):
    """What a check rolls: a skill with a characteristic, or a characteristic alone."""

    skill: str  # Empty for a characteristic alone.
    characteristic: Characteristic


def suggestions(scene: Scene, who: Fighter) -> list[str]:
    """The skills and characteristics to suggest for `/check`, the combatant's own first."""
    return list(dict.fromkeys([*who.sheet.skills, *CHARACTERISTICS, *scene.catalogue.tables.skills]))


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`: a task, a contest of Effects, or a roll of a chance or dice that the sheet holds.

    A task uses up any waiting aid, and the situation may time it or make it aid an ally. Refuse an actor who is dead,
    unconscious or stunned; one who is only incapacitated may roll. Also refuse an unknown skill, a contest with a
    target number, and aid that `aid.check_ally` forbids.
    """
    actor = order.actor
    reason = scene.rules.vitals.unable(scene, actor)
    is_awake = not (actor.sheet.dead or actor.sheet.unconscious or actor.sheet.stunned)
    if reason and not is_awake:  # One who is only incapacitated may still roll.
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if planned := plan_free_check(order, suggestions(scene, actor)):
        return planned
    aid.check_ally(order)
    rival = order.against
    subject = _read_subject(scene, actor, order.skill)
    their_subject = _rivals_subject(scene, order, rival) if rival and order.against_skill else subject
    if rival and TARGET_NUMBER in order.situation:
        raise Refusal("A contest goes to the higher total, so it takes no target number. Use dm for an edge.")

    def resolve(play: Play) -> None:
        """Roll and report the check, and any opponent's. Then tell its time, and pass on any aid, if asked to."""
        own_task = _subject_task(play, actor, subject, order).plus(aid.use(actor, rival))
        outcome = own_task.adjusted(order.situation).roll(play.dice)
        say = play.about(actor, rival)
        unit = play.word_of(order.situation, "increment")
        timing = roll_timing(play) if unit else None
        if rival:
            theirs = _subject_task(play, rival, their_subject).plus(aid.use(rival, actor)).roll(play.dice)
            say.contest(actor.name, rival.name, outcome.margin - theirs.margin)
            for each in (outcome, theirs):
                say.check(each, f"Effect {each.margin}")
        else:
            name = subject.skill or subject.characteristic
            tell_outcome(say, outcome, f"{actor.name} succeeds: {name}", f"{actor.name} fails: {name}")
        if unit and timing:
            tell_time(say, timing, order.situation.number(unit) * _INCREMENTS[unit])
        if "aid" in order.situation:
            aid.give(play, order, aid_dm(play, outcome))

    return Plan(order, resolve)


def _rivals_subject(scene: Scene, order: Order, rival: Fighter) -> _Subject:
    """Read the skill or characteristic that an order names for the opponent in a contest, or refuse it.

    If the user may not see the opponent's sheet, it is used only when the name is exactly one of its skills. Otherwise
    the name is looked up for the actor, so that no refusal lists what the opponent knows.
    """
    is_theirs = exact(order.against_skill, rival.sheet.skills) or scene.reads_figures(order.by, rival)
    return _read_subject(scene, rival if is_theirs else order.actor, order.against_skill)


def _subject_task(scene: Scene, who: Fighter, subject: _Subject, order: Order | None = None) -> Check:
    """Build, without rolling, a combatant's check of a skill or a characteristic for `/check`.

    The actor's takes the difficulty and `dm` of their `order`; an opponent's has none. In a contest, the label names
    who rolls.
    """
    skill, speciality = skills.split_skill(subject.skill)
    if skill:
        modifiers = ability(scene, who, skill, subject.characteristic, speciality or None)
        label = f"{subject.skill} ({subject.characteristic})"
    else:
        modifiers = [*named(characteristic_dm(scene, who, subject.characteristic)), *scene.effect_dms(who)]
        label = subject.characteristic
    if order:
        modifiers += typed_dms(scene, order)
    if order is None or order.against:
        label = f"{who.name}'s {label}"
    return task(scene, label, modifiers)


def _read_subject(scene: Scene, who: Fighter, typed: str) -> _Subject:
    """Read what a check rolls, from text such as `Medic`, `Medic DEX`, `Gun Combat (slug)` or `END`.

    Refuse an unknown skill, two characteristics, or a target number. A skill alone takes its usual characteristic, or
    else INT.
    """
    text = tidy(typed)
    characteristic = None
    if text.endswith("+"):
        raise Refusal("Name the skill alone. A target number such as 10+ goes in the option situation.")
    if match := _WITH_CHARACTERISTIC.fullmatch(text):
        text = match[1]
        characteristic = CHARACTERISTIC_NAMES[match[2].upper()]
    name = exact(text, CHARACTERISTIC_NAMES) or skills.known_skill(text, scene.catalogue, who.sheet)
    name = name or pick(text, suggestions(scene, who), "skill")
    if name in CHARACTERISTIC_NAMES:
        if characteristic:
            raise Refusal("A task takes one characteristic. Name it alone, or after a skill: Medic DEX.")
        return _Subject("", CHARACTERISTIC_NAMES[name])
    usual = scene.catalogue.tables.skills.get(skills.without_speciality(name), "INT")
    return _Subject(name, characteristic or usual)
