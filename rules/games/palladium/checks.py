"""Percentile skills, alone or in a contest, and what wounds and the situation add to any roll."""

from collections.abc import Sequence

from rules.engine.checks import Check
from rules.engine.report import Modifier, named
from rules.engine.words import Situation
from rules.text.names import exact, pick, quoted
from rules.text.refusal import Refusal
from .body import PRONE, Body
from .sheet import Fighter, Order, Plan, Play, Scene
from .statline import skill_named


def skill_check(scene: Scene, who: Fighter, label: str, percent: int, dms: Sequence[Modifier] = ()) -> Check:
    return Check(f"{label} {percent}%", "1d100", percent, [*skill_modifiers(scene, who), *dms], under=True)


def check(scene: Scene, order: Order) -> Plan:
    who = order.actor
    if not who.sheet.skills:
        raise Refusal(f"{who.name} has no skills, so no {quoted(order.skill)}. Add one with /sheet, as in Climb 40%.")
    skill = pick(skill_named(order.skill), who.sheet.skills, f"skill of {who.name}'s")
    if rival := order.against:
        return _contest(scene, order, rival, skill)

    def resolve(play: Play) -> None:
        outcome = skill_check(play, who, skill, who.sheet.skills[skill], order.dms).roll(play.dice)
        verb = "succeeds" if outcome.success else "fails"
        play.about(who).headline(f"{who.name} {verb} at {skill}", "success" if outcome.success else "failure")
        play.about(who).check(outcome)

    return Plan(order, resolve)


def _contest(scene: Scene, order: Order, rival: Fighter, skill: str) -> Plan:
    who, theirs = order.actor, exact(skill, rival.sheet.skills)
    if not scene.is_able(rival):
        raise Refusal(f"{rival.name} is down and cannot contest it. Leave against out.")
    if theirs is None:
        raise Refusal(f"{rival.name} has no {skill} to contest it with. Leave against out.")

    def resolve(play: Play) -> None:
        own = skill_check(play, who, f"{who.name}'s {skill}", who.sheet.skills[skill], order.dms).roll(play.dice)
        other = skill_check(play, rival, f"{rival.name}'s {theirs}", rival.sheet.skills[theirs]).roll(play.dice)
        say = play.about(who, rival)
        if own.margin == other.margin:
            say.headline(f"{who.name} and {rival.name} tie at {skill}")
        elif own.margin > other.margin:
            say.headline(f"{who.name} beats {rival.name} at {skill}", "success")
        else:
            say.headline(f"{rival.name} beats {who.name} at {skill}", "failure")
        for outcome in (own, other):
            say.check(outcome, f"margin {outcome.margin:+}")

    return Plan(order, resolve)


def combat_modifiers(scene: Scene, who: Fighter, words: Situation) -> list[Modifier]:
    """What every strike, parry and dodge takes."""
    body = Body.of(scene, who)
    stage, sees_in_dark = body.head_stage, any(piece.night_vision for piece in who.sheet.armour)
    return named(
        None if sees_in_dark else scene.group_dm(words, "light"),
        scene.group_dm(words, "intoxication"),
        Modifier("wounds", body.penalty.combat),
        Modifier("head injury", stage.penalty.combat) if stage else None,
        *scene.effect_dms(who),
    )


def stance(scene: Scene, who: Fighter, words: Situation) -> Modifier | None:
    return scene.word_dm(PRONE) if PRONE in words or Body.of(scene, who).has_useless_leg else None


def skill_modifiers(scene: Scene, who: Fighter) -> list[Modifier]:
    body = Body.of(scene, who)
    stage = body.head_stage
    return named(
        Modifier("wounds", body.penalty.skills),
        Modifier("head injury", stage.penalty.skills) if stage else None,
        *scene.effect_dms(who),
    )
