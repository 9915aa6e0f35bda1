"""The one roll of the game: dice and a bonus against a number, or a d100 at or under a percentage."""

from dataclasses import replace

from rules.engine import TARGET_NUMBER, Check, Modifier, Option, Situation, named
from rules.text import Refusal, exact, quoted, tidy
from .sheet import Fighter, Order, Plan, Play, Scene

PERCENTILE = "1d100"
EDGES = ("advantage", "disadvantage")
_DICE = ("1d20", "2d6", "3d6", PERCENTILE)
CHECKS = Option("checks", "The dice of checks and attacks; 1d100 is rolled under", "1d20", "choice", _DICE)


def roll_for(
    scene: Scene, who: Fighter, label: str, bonus: int, chance: int | None, words: Situation, goal: int | None = None
) -> Check:
    """A percentage is always rolled under. Where the checks are percentile, a plain figure is one too."""
    dice = PERCENTILE if chance is not None else str(scene.option(CHECKS))
    system, under = scene.catalogue.figures.systems[dice], dice == PERCENTILE
    cover = scene.group_dm(words, "cover")
    modifiers = named(
        Modifier(label, bonus if chance is None else chance + bonus),
        cover and Modifier(cover.name, int(cover.value * system.point)),
        *scene.effect_dms(who),
    )
    goal = 0 if under else words.number(TARGET_NUMBER, system.defence if goal is None else goal)
    boon = ("advantage" in words) - ("disadvantage" in words)
    return Check(label, dice, goal, modifiers, under=under, boon=boon)


def skills(who: Fighter) -> list[str]:
    return [*who.sheet.skills, *who.sheet.chances, *who.sheet.counters]


def check(scene: Scene, order: Order) -> Plan:
    who, rival = order.actor, order.against
    own = _skill_roll(scene, who, order.skill, scene.lasting(who) | order.situation).plus(order.dms)
    if rival:
        theirs = _skill_roll(scene, rival, order.skill, scene.lasting(rival))
        if own.under != theirs.under:
            raise Refusal("A contest needs the same kind of roll on both sides. Roll each with a /check of its own.")
        return Plan(order, lambda play: _contest(play, who, rival, own, theirs))

    def resolve(play: Play) -> None:
        outcome, say = own.roll(play.dice), play.about(who)
        if own.under or TARGET_NUMBER in order.situation:
            say.attempt(outcome, f"{who.name} succeeds at {own.label}", f"{who.name} fails at {own.label}")
        else:
            say.headline(f"{who.name}'s {own.label}: {outcome.total}")
            say.total(outcome)

    return Plan(order, resolve)


def _skill_roll(scene: Scene, who: Fighter, typed: str, words: Situation) -> Check:
    """Any skill may be named: one that is not on the sheet adds nothing. A counter is rolled under, as Sanity is."""
    sheet, name = who.sheet, exact(typed, dict.fromkeys(skills(who))) or tidy(typed)[:50]
    if not name:
        raise Refusal(f"{quoted(typed)} is no skill. Name one, such as Stealth.")
    counter = sheet.counters.get(name)
    chance = sheet.chances.get(name, counter.left if counter else None)
    return roll_for(scene, who, name, sheet.skills.get(name, 0), chance, words.only(*EDGES, TARGET_NUMBER))


def _contest(play: Play, who: Fighter, rival: Fighter, own: Check, theirs: Check) -> None:
    mine, other, say = own.roll(play.dice), theirs.roll(play.dice), play.about(who, rival)
    lead = mine.margin - other.margin if own.under else mine.total - other.total
    winner, loser = (who, rival) if lead >= 0 else (rival, who)
    verb = "beats" if lead else "ties with"
    say.headline(f"{winner.name} {verb} {loser.name}", "success" if lead > 0 else "failure" if lead else "plain")
    for each, outcome in ((who, mine), (rival, other)):
        named_outcome = replace(outcome, check=replace(outcome.check, label=f"{each.name}'s {own.label}"))
        if own.under:
            say.check(named_outcome, f"margin {outcome.margin:+}")
        else:
            say.total(named_outcome)
