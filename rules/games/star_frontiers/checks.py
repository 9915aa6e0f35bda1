"""Percentile rolls: d100 at or under the chance."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import Check, Modifier, Outcome
from rules.sheets.checks import plan_free_check
from rules.text import Refusal, containing, exact, fold, listed, quoted
from .sheet import SCORE_NAMES, SCORES, Fighter, Order, Plan, Play, Scene, ScoreName


def percentile(scene: Scene, who: Fighter, label: str, chance: Sequence[Modifier]) -> Check:
    """Build a combatant's d100 roll, at or under the sum of `chance` and their effects."""
    return Check(label, "1d100", 0, [*chance, *scene.effect_dms(who)], under=True)


def roll_score(play: Play, who: Fighter, score: ScoreName, label: str, dms: Sequence[Modifier] = ()) -> Outcome:
    """Roll d100 against a score as it stands now, plus `dms` and the combatant's effects.

    The outcome is returned, and not reported.
    """
    return percentile(play, who, label, [Modifier(score, _current_score(who, score)), *dms]).roll(play.dice)


def _current_score(who: Fighter, score: ScoreName) -> int:
    """Return the value to roll under for a score. For STA it is what wounds have left."""
    return who.sheet.stamina if score == "STA" else who.sheet.scores[score]


class _Chance(NamedTuple):
    """What one side of a `/check` rolls under: its name, and the parts that add up to the chance."""

    name: str
    chance: list[Modifier]
    is_ours: bool = False  # Whether it is a skill, whose chance is a house ruling of ours.


def checkable(who: Fighter) -> list[str]:
    """List the names to suggest for a combatant's `/check`: the scores, and then their skills."""
    return [*SCORES, *_levels(who)]


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check` on a score, a skill, a chance, or one of the sheet's own figures or counters.

    In a contest the opponent rolls the same, unless their own is named. The better margin wins, and the actor loses a
    tie. Refuse a name that is none of these.
    """
    who = order.actor
    rival = order.against
    is_free_part = exact(order.skill, [*who.sheet.figures, *who.sheet.counters])
    if is_free_part and (planned := plan_free_check(order, [*SCORE_NAMES, *checkable(who)])):
        return planned
    test = _read_chance(scene, who, order.skill)
    their_test = _read_chance(scene, rival, order.against_skill or test.name) if rival else test

    def resolve(play: Play) -> None:
        """Roll and report the check, or both sides of a contest. A note says if a skill's chance is our ruling."""
        own = percentile(play, who, who.name if rival else test.name, [*test.chance, *order.dms]).roll(play.dice)
        say = play.about(who, rival)
        name = test.name
        if rival:
            theirs = percentile(play, rival, rival.name, their_test.chance).roll(play.dice)
            whom = f"{rival.name} at {name}"
            say.result(own.margin > theirs.margin, f"{who.name} beats {whom}", f"{who.name} loses to {whom}")
            _tell_roll(play, who, name, own, f"margin {own.margin:+}")
            _tell_roll(play, rival, their_test.name, theirs, f"margin {theirs.margin:+}")
        elif name in SCORES:
            say.result(own.success, f"{who.name} passes the {name} check", f"{who.name} fails the {name} check")
            _tell_roll(play, who, name, own)
        else:
            say.attempt(own, f"{who.name} succeeds at {name}", f"{who.name} fails at {name}")
        if test.is_ours or their_test.is_ours:
            ruling = play.catalogue.tables.skills
            say.note(f"Our house ruling: a skill is {ruling.base}%, and {ruling.per_level}% more for each level.")

    return Plan(order, resolve)


def _levels(who: Fighter) -> dict[str, int]:
    """Map each of a combatant's skills to its level: those that other rules use, and any others."""
    return {skill.title(): level for skill, level in who.sheet.skills.items()} | who.sheet.levels


def _read_chance(scene: Scene, who: Fighter, typed: str) -> _Chance:
    """Work out what a typed name rolls under: a chance on the sheet, else a skill, else a score.

    A part of a name will do if it fits one score alone. Refuse any other name.
    """
    sheet = who.sheet
    levels = _levels(who)
    ruling = scene.catalogue.tables.skills
    if name := exact(typed, sheet.chances):
        return _Chance(name, [Modifier(name, sheet.chances[name])])
    if name := exact(fold(typed).removesuffix(" weapons"), levels):
        level = Modifier(f"{name}-{levels[name]}", levels[name] * ruling.per_level)
        return _Chance(name, [Modifier("base", ruling.base), level], is_ours=True)
    score = _score_named(typed, who)
    return _Chance(score, [Modifier(score, _current_score(who, score))])


def _score_named(typed: str, who: Fighter) -> ScoreName:
    """Return the ability score, such as `STR`, that a typed name or a part of one stands for.

    Refuses a name that fits none, or several. `who` is only named in the refusal: their sheet is not read.
    """
    name = exact(typed, SCORE_NAMES)
    spellings = [name] if name else containing(typed, SCORE_NAMES)
    found = list(dict.fromkeys(SCORE_NAMES[each] for each in spellings))
    if not found:
        raise Refusal(
            f"A check tests a score ({listed(SCORES, 'or')}), or a skill or a chance on the sheet. "
            f"{quoted(typed)} is none of them for {who.name}."
        )
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of the name.")
    return found[0]


def _tell_roll(play: Play, who: Fighter, name: str, outcome: Outcome, verdict: str = "") -> None:
    """Report a combatant's check, with any verdict.

    A STA check goes only to those who may see their figures, since its goal is the current STA.
    """
    say = play.figures_of(who) if name == "STA" else play.about(who)
    say.check(outcome, verdict)
