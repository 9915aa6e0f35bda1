"""`/check` in the generic games: a roll on a skill, a score, a save or a counter, alone or in a contest."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.engine import TARGET_NUMBER, Modifier, Outcome, Situation, Teller
from rules.engine.bounds import tidy_dice
from rules.engine.conditions import CHECK
from rules.engine.discretion import is_unaware
from rules.sheets.checks import plan_dice_check
from rules.sheets.free import number_in
from rules.text import Refusal, exact, fold, limits, quoted, tidy
from rules.text.names import alike
from . import derived, dying, saves, wounds
from .brackets import save_named, score_named
from .influences import Influences
from .options import AT_ZERO, CHECKS, PERCENTILE
from .rolls import Degree, GameCheck, degree_of, roll_over, roll_under, verdict_of
from .sheet import Fighter, Order, Plan, Play, Scene

_SAVE = re.compile(r"(?i)(.+) (?:save|saving throw)|save (?:vs\.? )?(.+)")
_WITH_STAKES = re.compile(r"(?i)(.*?\D)[ ,:(]+([0-9][0-9d+]*) ?/ ?([0-9d][0-9d+]*)\)?")
_MORALE = ("Morale", "ML")
_NEEDS = {"hard": Degree.HARD, "extreme": Degree.EXTREME}


class Stakes(NamedTuple):
    """What a check costs a counter, as in `Sanity 0/1d6`."""

    counter: str
    on_success: str
    on_failure: str


def skills(scene: Scene, who: Fighter) -> list[str]:
    """List the names to suggest for `/check`: the sheet's own skills, chances and saves first, then the game's.

    `death save` leads for one who is dying. Morale comes last if the sheet has it, and so do its counters in a game
    that has no scores or rolls a d100.
    """
    sheet = who.sheet
    scores = scene.catalogue.figures.scores
    names = [dying.DEATH_SAVE] if wounds.is_dying(scene, who) else []
    names += [*sheet.skills, *sheet.levels, *sheet.chances, *(sheet.save_goals or ())]
    if scores.use == "modifier":
        names += scores.names
        names += [f"{name} save" for name in (*scores.names, *(sheet.saves or ()))]
        names += scores.skills
    else:
        names += sheet.scores
    if sheet.morale is not None:
        names.append(_MORALE[0])
    if not scores.names or scene.option(CHECKS) == PERCENTILE:
        names += sheet.counters
    return list(dict.fromkeys(names))


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`: a death save, plain dice, a contest, or a roll on a skill, a score, a save or a counter.

    `Sanity 0/1d6` also takes the cost of success or failure off that counter, and is refused in a contest. Refuse a
    d100 check that the sheet gives no chance for, unless the order has a `dm`.
    """
    who = order.actor
    if fold(order.skill).removesuffix("s") in (dying.DEATH_SAVE, "death saving throw") and _has_death_saves(scene):
        return dying.death_save(scene, order)
    if planned := plan_dice_check(order):
        return planned
    skill, stakes = _split_stakes(who, order.skill)
    own = skill_roll(scene, who, skill, order.situation, order)
    if not (order.dms or order.dm_dice):
        _require_a_chance(scene, who, own)
    if order.against and stakes:
        raise Refusal(f"A contest has no cost. Leave out the opponent, or roll plain {skill} and then use /hp.")
    if order.against:
        return _plan_contest(scene, order, order.against, own, skill)

    def resolve(play: Play) -> None:
        """Roll and report the check, note a name that added nothing, and take any stakes off their counter."""
        outcome = _roll_and_report(play, order, own)
        if not order.dm and (remark := _remark(play, who, own.label)):
            play.figures_of(who).note(remark)
        if stakes:
            _pay(play, who, stakes, outcome)

    return Plan(order, resolve)


def _require_a_chance(scene: Scene, who: Fighter, roll: GameCheck) -> None:
    """Refuse a d100 check of something that the sheet gives no chance for, since it could only fail.

    A save is never refused, and nor is anything where checks are not a d100.
    """
    if scene.option(CHECKS) != PERCENTILE or _is_on_sheet(scene, who, roll.label) or roll.label in who.sheet.figures:
        return
    near = alike(roll.label, skills(scene, who))
    guess = f" Did you mean {near[0]}?" if near else ""
    raise Refusal(
        f"{quoted(roll.label)} is not on the sheet of {who.name}.{guess} For a skill that is not there, "
        "give its chance in the option dm."
    )


def _is_on_sheet(scene: Scene, who: Fighter, label: str) -> bool:
    """Whether a label is one that `skills` lists for the combatant, is one of their counters, or ends in ` save`.

    So the game's own skills and scores may count, even if the sheet gives no figure for them.
    """
    return label in skills(scene, who) or label.endswith(" save") or label in who.sheet.counters


def _has_death_saves(scene: Scene) -> bool:
    """Whether the table uses death saves. Where it does not, `Death save` is a save like any other."""
    return scene.option(AT_ZERO) == "death-saves"


def _roll_and_report(play: Play, order: Order, roll: GameCheck) -> Outcome | None:
    """Roll a check, report it, end the conditions that it uses up, and return the outcome.

    With no number to reach, only a total is told. Return None if a condition makes it fail with no roll.
    """
    who = order.actor
    say = play.about(who)
    if roll.influences.fails:
        say.headline(f"{who.name} fails at {roll.label}", "failure")
        say.note(f"Being {roll.influences.fails}, they fail with no roll.")
        return None
    outcome = roll.roll(play.dice)
    if roll.under or roll.goal or TARGET_NUMBER in order.situation:
        good = f"{who.name} succeeds at {roll.label}"
        bad = f"{who.name} fails at {roll.label}"
        say.attempt(outcome, good, bad, verdict=verdict_of(outcome))
    else:
        say.headline(f"{who.name}'s {roll.label}: {outcome.total}")
        say.total(outcome)
    if reasons := roll.influences.reasons:
        say.note(reasons)
    roll.influences.use_up(play)
    return outcome


def _remark(scene: Scene, who: Fighter, label: str) -> str | None:
    """Return a note on why a check's name added nothing to the roll, or None if there is nothing to point out.

    There is one for a figure that is no bonus, and for a likely misspelling. There is none where checks are a d100.
    """
    if scene.option(CHECKS) == PERCENTILE or _is_on_sheet(scene, who, label):
        return None
    if label in who.sheet.figures:
        return f"{label} {who.sheet.figures[label]} is no bonus, so it adds nothing. A bonus has a sign: {label} +2."
    if near := alike(label, skills(scene, who)):
        return f"{quoted(label)} is not on the sheet, so it adds nothing. Did you mean {near[0]}?"
    return None


def skill_roll(scene: Scene, who: Fighter, typed: str, words: Situation, order: Order | None = None) -> GameCheck:
    """Build, without rolling it, a combatant's check of a typed skill, score, save or morale.

    A skill that is not on the sheet adds nothing. `words` may give a target number, and `order` adds its typed
    modifier. Refuses a blank name, or a degree of success asked of a roll that has no degrees.
    """
    typed = tidy(typed)[: limits.NAME]
    if not typed:
        raise Refusal("That is no skill. Name one, such as Stealth.")
    if save := _save_in(scene, who, typed):
        roll = saves.save_roll(scene, who, save, words.number(TARGET_NUMBER) or _no_dc(scene), words)
    elif exact(typed, _MORALE) and who.sheet.morale is not None:
        roll = morale_roll(scene, who.sheet.morale)
    else:
        roll = _plain_roll(scene, who, typed, words)
    if order:
        roll = replace(roll, modifiers=[*roll.modifiers, *order.dms])
        if order.dm_dice:
            roll.influences.add_dm("DM", order.dm_dice)
    if needed := words.last_of(_NEEDS):
        if not roll.degrees:
            raise Refusal(f"“{needed}” goes with a percentile roll, under the option degrees.")
        roll = replace(roll, needs=_NEEDS[needed])
    return roll


def morale_roll(scene: Scene, morale: int) -> GameCheck:
    """Build the roll of the game's morale dice, at or under a morale score."""
    return roll_under(scene, _MORALE[0], [Modifier("ML", morale)], Influences(), scene.catalogue.figures.morale_dice)


def _no_dc(scene: Scene) -> int | None:
    """Return the DC for a save with none typed: None, for the game's own number, or else 0, for a plain total.

    A game has a number of its own if its saves follow from hit dice, or its checks are a d100.
    """
    return None if scene.catalogue.figures.hit_dice.saves or scene.option(CHECKS) == PERCENTILE else 0


def _save_in(scene: Scene, who: Fighter, typed: str) -> str | None:
    """Return the save that a text names, as in `DEX save` or `save vs Poison`, or None if it names no save.

    One of the sheet's saves may be given by its name alone. In a game whose saves are its ability scores, a save
    against anything else is refused.
    """
    sheet = who.sheet
    catalogue = scene.catalogue
    if exact(typed, [*sheet.skills, *sheet.chances]):
        return None
    if match := _SAVE.fullmatch(typed):
        return save_named(match[1] or match[2], catalogue)
    if score_named(typed, catalogue):
        return None
    same = catalogue.figures.same_saves
    return exact(typed, dict.fromkeys([*(sheet.save_goals or ()), *(sheet.saves or ()), *same, *same.values()]))


def _plain_roll(scene: Scene, who: Fighter, typed: str, words: Situation) -> GameCheck:
    """Build, without rolling it, a combatant's check of a skill, a score or a counter.

    A percentage or a counter is rolled under. So is a score in a game that uses scores that way, and any figure where
    checks are a d100. Anything else adds the skill's bonus, or failing that its score's modifier. Refuses a score to
    roll under that the sheet lacks.
    """
    sheet = who.sheet
    catalogue = scene.catalogue
    scores = catalogue.figures.scores
    held = [*sheet.skills, *sheet.levels, *sheet.chances, *sheet.counters, *sheet.figures, *scores.skills]
    name = score_named(typed.removesuffix(" check"), catalogue) or exact(typed, dict.fromkeys(held)) or typed
    score = name if name in scores.names else scores.skills.get(exact(name, scores.skills) or "")
    influences = Influences.of(scene, who, (CHECK, fold(f"{name} check"), fold(f"{score} check")), words)
    bonus = sheet.skills.get(name, sheet.levels.get(name))
    chance = sheet.chances.get(name)
    if chance is None and name in sheet.counters:
        chance = sheet.counters[name].left
    if chance is not None:
        return roll_under(scene, name, [Modifier(name, chance + (bonus or 0))], influences)
    dice = str(scene.option(CHECKS))
    if name in scores.names and scores.use == "under":
        if name not in sheet.scores:
            raise Refusal(f"{who.name}'s sheet has no {name}. Add it with /sheet change: {name} {scores.average}.")
        return roll_under(scene, name, [Modifier(name, sheet.scores[name])], influences, dice)
    if dice == PERCENTILE:
        chance = bonus or number_in(sheet.figures.get(name, "")) or 0
        return roll_under(scene, name, [Modifier(name, chance)], influences)
    if bonus is None:
        added = Modifier(score or name, derived.modifier(sheet, catalogue, score))
    else:
        added = Modifier(name, bonus)
    return roll_over(scene, name, [added], words.number(TARGET_NUMBER), influences)


def _split_stakes(who: Fighter, typed: str) -> tuple[str, Stakes | None]:
    """Divide `Sanity 0/1d6` into the skill, and what success and failure cost.

    Without stakes, return the text and None. Refuse stakes on what is no counter, or that are not plain dice.
    """
    match = _WITH_STAKES.fullmatch(tidy(typed))
    if not match:
        return typed, None
    counter = exact(match[1].strip(), who.sheet.counters)
    if counter is None:
        raise Refusal(f"Only a counter can pay for a check, and {quoted(match[1])} is none. Write it as Sanity 55/99.")
    try:
        return counter, Stakes(counter, tidy_dice(match[2]), tidy_dice(match[3]))
    except ValueError:
        raise Refusal(f"Give what success and failure cost in plain dice, as in {counter} 0/1d6.") from None


def _pay(play: Play, who: Fighter, stakes: Stakes, outcome: Outcome | None) -> None:
    """Roll what a check's success or failure costs, take it off the counter at stake, and report it.

    An `outcome` of None is a failure. A flat cost of 0 is not reported.
    """
    thrown = play.dice.roll(stakes.on_success if outcome and outcome.success else stakes.on_failure)
    if thrown.faces or thrown.total:
        play.about(who).roll(f"{stakes.counter} lost", thrown)
        wounds.change_counter(play, who, stakes.counter, "-", max(0, thrown.total))


def _plan_contest(scene: Scene, order: Order, rival: Fighter, own: GameCheck, skill: str) -> Plan:
    """Plan a contest of the actor's roll, `own`, against a rival's.

    The rival rolls the order's `against_skill`, or else `skill`. One whose condition makes their roll fail loses with
    no roll. Refuses if one side rolls high and the other under a chance.
    """
    theirs = skill_roll(scene, rival, order.against_skill or skill, Situation())
    if own.under != theirs.under:
        raise Refusal("A contest needs the same kind of roll on both sides. Roll each with a /check of its own.")
    settle = _forfeit if own.influences.fails or theirs.influences.fails else _contest
    return Plan(order, lambda play: settle(play, order.actor, rival, own, theirs))


def _forfeit(play: Play, who: Fighter, rival: Fighter, own: GameCheck, theirs: GameCheck) -> None:
    """Report, with no roll, a contest that is lost by one whose condition makes them fail. If both fail, they tie."""
    say = play.about(who, rival)
    lead = bool(theirs.influences.fails) - bool(own.influences.fails)
    _tell_winner(say, who, rival, lead)
    for each, roll in ((who, own), (rival, theirs)):
        if roll.influences.fails:
            say.note(f"Being {roll.influences.fails}, {each.name} fails with no roll.")


def _tell_winner(say: Teller, who: Fighter, rival: Fighter, lead: int) -> None:
    """Write a contest's headline: `who` wins with a `lead` above 0, loses with one below, and otherwise ties."""
    if lead > 0:
        say.headline(f"{who.name} beats {rival.name}", "success")
    elif lead < 0:
        say.headline(f"{who.name} loses to {rival.name}", "failure")
    else:
        say.headline(f"{who.name} ties with {rival.name}")


def _contest(play: Play, who: Fighter, rival: Fighter, own: GameCheck, theirs: GameCheck) -> None:
    """Roll both sides of a contest, report who wins, and end the one-use conditions of each.

    The higher total wins. Where the rolls are under a chance, the better degree wins, and then the wider margin. One in
    the open keeps their conditions if the other is hidden.
    """
    mine = own.roll(play.dice)
    other = theirs.roll(play.dice)
    say = play.about(who, rival)
    lead = (degree_of(mine) or 0) - (degree_of(other) or 0)
    if lead == 0:
        lead = mine.margin - other.margin if own.under else mine.total - other.total
    _tell_winner(say, who, rival, lead)
    for each, roll, outcome in ((who, own, mine), (rival, theirs, other)):
        named = replace(outcome, check=replace(outcome.check, label=f"{each.name}'s {roll.label}"))
        if roll.under:
            say.check(named, str(degree_of(outcome)) if roll.degrees else f"margin {outcome.margin:+}")
        else:
            say.total(named)
    if not is_unaware(who, rival):
        own.influences.use_up(play)
    if not is_unaware(rival, who):
        theirs.influences.use_up(play)
