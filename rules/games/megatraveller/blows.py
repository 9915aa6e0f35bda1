"""One roll to hit, and what every such roll has in common."""

from dataclasses import dataclass

from rules.engine.checks import Check, Outcome
from rules.engine.report import Modifier
from rules.engine.word_dms import word_dms
from rules.games.megatraveller import tasks
from rules.games.megatraveller.catalogue import Band
from rules.games.megatraveller.gear import Weapon
from rules.games.megatraveller.sheet import Fighter, Order, Play
from rules.games.megatraveller.skills import Skill
from rules.games.megatraveller.states import EVADING, Bearing
from rules.text.refusal import Refusal

CALLED_SHOT, EXECUTION = "called shot", "execution"


@dataclass(frozen=True, slots=True)
class Blow:
    target: Fighter
    check: Check
    weapon: Weapon  # What it strikes as: a butt stroke is a Staff.
    skill: Skill | None
    pen: int  # At this range.
    melee: bool = False
    execution: bool = False


def own_speed(play: Play, order: Order) -> int:
    return (play.lasting(order.actor) | order.situation).number("moving")


def shared_dms(play: Play, order: Order, bearing: Bearing, band: Band) -> list[Modifier]:
    their_speed = "target evading" if EVADING in bearing.words else "target moving"
    return [
        *word_dms(play, *([CALLED_SHOT] if CALLED_SHOT in order.situation else [])),
        Modifier("moving", -own_speed(play, order)),
        Modifier(their_speed, -(bearing.speed // band.speed_divisor)),
        *order.dms,
    ]


def shared_shifts(play: Play, order: Order) -> list[Modifier]:
    return [Modifier("moving", tasks.HARDER if own_speed(play, order) else 0), *tasks.caution(order)]


def is_execution(order: Order, weapon: Weapon, bearing: Bearing, band: Band) -> bool:
    """Refuses one whose conditions are not met."""
    if EXECUTION not in order.situation:
        return False
    if weapon.kind == "blunt":
        raise Refusal("An execution takes a lethal weapon, and that attack is blunt. Name a gun or a blade.")
    if band.name != "Point-blank":
        raise Refusal(f"An execution is made at Point-blank, not {band.name}. Give the range point-blank.")
    if not bearing.immobile:
        raise Refusal("An execution needs a target who is unconscious, stunned, bound or immobile. Add that word.")
    return True


def roll_to_hit(play: Play, order: Order, blow: Blow) -> Outcome:
    outcome = blow.check.roll(play.dice)
    verdict = f"hit, margin {outcome.margin}" if outcome.success else tasks.verdict(play, outcome)
    play.about(order.actor, blow.target).check(outcome, verdict.replace("failure", "miss"))
    return outcome
