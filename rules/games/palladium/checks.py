"""Percentile skills, alone or in a contest, and what wounds and the situation add to any roll."""

from collections.abc import Sequence

from rules.engine import Check, Modifier, Situation, named
from rules.text import Refusal, exact, pick, quoted
from .body import PRONE, Body
from .sheet import Fighter, Order, Plan, Play, Scene
from .statline import SKILLS


def skill_check(scene: Scene, who: Fighter, label: str, percent: int, dms: Sequence[Modifier] = ()) -> Check:
    body = Body.of(scene, who)
    head = Modifier("head injury", stage.penalty.skills) if (stage := body.head_stage) else None
    modifiers = named(Modifier("wounds", body.penalty.skills), head, *scene.effect_dms(who), *dms)
    return Check(f"{label} {percent}%", "1d100", percent, modifiers, under=True)


def check(scene: Scene, order: Order) -> Plan:
    who = order.actor
    if not who.sheet.skills:
        raise Refusal(f"{who.name} has no skills, so no {quoted(order.skill)}. Add one with /sheet, as in Climb 40%.")
    skill = pick(SKILLS.kept(order.skill), who.sheet.skills, f"skill of {who.name}'s")
    if rival := order.against:
        return _contest(scene, order, rival, skill)

    def resolve(play: Play) -> None:
        outcome = skill_check(play, who, skill, who.sheet.skills[skill], order.dms).roll(play.dice)
        play.about(who).attempt(outcome, f"{who.name} succeeds at {skill}", f"{who.name} fails at {skill}")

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
        say.contest(who.name, rival.name, own.margin - other.margin, skill)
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
