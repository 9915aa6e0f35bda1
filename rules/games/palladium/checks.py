"""Percentile skills, alone or in a contest, and what wounds and the situation add to any roll."""

from collections.abc import Sequence

from rules.engine import TARGET_NUMBER, Check, Modifier, Situation, named
from rules.sheets.checks import chance_check, plan_free_check, tell_attempt, tell_contest
from rules.text import Refusal, exact, pick, quoted
from . import saves
from .body import PRONE, Body
from .sheet import Fighter, Order, Plan, Scene
from .statline import SKILLS


def skill_check(scene: Scene, who: Fighter, label: str, percent: int, dms: Sequence[Modifier] = ()) -> Check:
    """Build, without rolling it, a combatant's d100 check under a percentage.

    Their wounds, any head injury, their effects and `dms` modify it.
    """
    body = Body.of(scene, who)
    stage = body.head_stage
    head = Modifier("head injury", stage.penalty.skills) if stage else None
    modifiers = named(Modifier("wounds", body.penalty.skills), head, *scene.effect_dms(who), *dms)
    return chance_check(label, percent, modifiers)


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`: a saving throw, plain dice, a figure on the sheet, or a percentile skill alone or in a contest.

    Refuses a skill that is not on the sheet, and a target number for a skill.
    """
    who = order.actor
    if not exact(order.skill, who.sheet.skills) and (threat := saves.threat_in(order.skill)):
        return saves.plan_save(scene, order, threat)
    if planned := plan_free_check(order, list(who.sheet.skills)):
        return planned
    if TARGET_NUMBER in order.situation:
        raise Refusal("A skill is rolled under its percentage, so it takes no target number. Use dm, in percent.")
    if not who.sheet.skills:
        raise Refusal(f"{who.name} has no skills, so no {quoted(order.skill)}. Add one with /sheet, as in Climb 40%.")
    skill = pick(SKILLS.without_alias(order.skill), who.sheet.skills, f"skill of {who.name}'s")
    if rival := order.against:
        return _contest(scene, order, rival, skill)
    own = skill_check(scene, who, skill, who.sheet.skills[skill], order.dms)
    return Plan(order, lambda play: tell_attempt(play, who, skill, own))


def _contest(scene: Scene, order: Order, rival: Fighter, skill: str) -> Plan:
    """Plan a contest of percentile skills. Refuses a rival who is down, or who lacks the skill."""
    who = order.actor
    wanted = SKILLS.without_alias(order.against_skill or skill)
    their_skill = exact(wanted, rival.sheet.skills)
    if not scene.is_able(rival):
        raise Refusal(f"{rival.name} is down and cannot contest it. Leave against out.")
    if their_skill is None:
        advice = f"Name a skill of theirs, as in “{rival.name} Detect Ambush”, or leave against out."
        raise Refusal(f"{rival.name} has no {wanted} to contest it with. {advice}")
    own = skill_check(scene, who, f"{who.name}'s {skill}", who.sheet.skills[skill], order.dms)
    theirs = skill_check(scene, rival, f"{rival.name}'s {their_skill}", rival.sheet.skills[their_skill])
    return Plan(order, lambda play: tell_contest(play, who, rival, own, theirs, skill))


def combat_modifiers(scene: Scene, who: Fighter, words: Situation) -> list[Modifier]:
    """List the modifiers to a combatant's strikes, parries and dodges: light, drink, wounds, head injury and effects.

    Armour with night vision cancels the modifier for light.
    """
    body = Body.of(scene, who)
    stage = body.head_stage
    sees_in_dark = any(piece.night_vision for piece in who.sheet.armour)
    return named(
        None if sees_in_dark else scene.group_dm(words, "light"),
        scene.group_dm(words, "intoxication"),
        Modifier("wounds", body.penalty.combat),
        Modifier("head injury", stage.penalty.combat) if stage else None,
        *scene.effect_dms(who),
    )


def stance(scene: Scene, who: Fighter, words: Situation) -> Modifier | None:
    """Return the melee penalty of a combatant who is prone or has a useless leg, and otherwise None."""
    return scene.word_dm(PRONE) if PRONE in words or Body.of(scene, who).has_useless_leg else None
