"""Percentile rolls: d100 at or under the chance."""

from collections.abc import Sequence

from rules.engine import Check, Modifier, Outcome
from rules.text import Refusal, containing, exact, listed, quoted
from .sheet import SCORE_NAMES, SCORES, Fighter, Order, Plan, Play, Scene, Score


def percentile(scene: Scene, who: Fighter, label: str, chance: Sequence[Modifier]) -> Check:
    return Check(label, "1d100", 0, [*chance, *scene.effect_dms(who)], under=True)


def roll_score(play: Play, who: Fighter, score: Score, label: str, dms: Sequence[Modifier] = ()) -> Outcome:
    """STA is tested as it now stands."""
    value = who.sheet.stamina if score == "STA" else who.sheet.scores[score]
    return percentile(play, who, label, [Modifier(score, value), *dms]).roll(play.dice)


def check(scene: Scene, order: Order) -> Plan:
    who, score, rival = order.actor, _score_named(order.skill), order.against

    def resolve(play: Play) -> None:
        own = roll_score(play, who, score, who.name if rival else score, order.dms)
        say = play.about(who, rival)
        if rival is None:
            say.result(own.success, f"{who.name} passes the {score} check", f"{who.name} fails the {score} check")
            _tell(play, who, score, own)
            return
        theirs, whom = roll_score(play, rival, score, rival.name), f"{rival.name} at {score}"
        say.result(own.margin > theirs.margin, f"{who.name} beats {whom}", f"{who.name} loses to {whom}")
        _tell(play, who, score, own, f"margin {own.margin:+}")
        _tell(play, rival, score, theirs, f"margin {theirs.margin:+}")

    return Plan(order, resolve)


def _score_named(typed: str) -> Score:
    """`RS`, `Reaction Speed`, or a part that fits one score alone."""
    name = exact(typed, SCORE_NAMES)
    found = list(dict.fromkeys(SCORE_NAMES[each] for each in ([name] if name else containing(typed, SCORE_NAMES))))
    if not found:
        raise Refusal(f"A check tests a score: {listed(SCORES, 'or')}. {quoted(typed)} is none of them.")
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of the name.")
    return found[0]


def _tell(play: Play, who: Fighter, score: Score, outcome: Outcome, verdict: str = "") -> None:
    """A roll on STA shows a vital."""
    (play.figures_of(who) if score == "STA" else play.about(who)).check(outcome, verdict)
