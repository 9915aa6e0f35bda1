"""From notation to a distribution, as plain data that a worker process can send back."""

import math
from dataclasses import dataclass

from rules.dice import DiceError, Roll, parse
from rules.dice.tree import TotalTest
from rules.odds.exact.cost import MAX_WORK, estimate
from rules.odds.exact.shapes import explosion_depth, groups


@dataclass(frozen=True, slots=True)
class Cutoff:
    """How many explosions of each die in a group were followed, since exploding dice have no highest total."""

    dice: str
    explosions: int


@dataclass(frozen=True, slots=True)
class Distribution:
    """The odds of one repeat of a roll. Chances run from 0 to 1, and are rounded only once, to floats."""

    notation: str  # as it was read, with its test and without repeats
    label: str
    outcomes: tuple[tuple[int, float], ...]  # every possible total with its chance, lowest first
    mean: float
    check: TotalTest | None
    chance: float | None  # The chance of passing the roll's check, if it has one.
    cutoffs: tuple[Cutoff, ...]

    @property
    def lowest(self) -> int:
        """The lowest possible total."""
        return self.outcomes[0][0]

    @property
    def highest(self) -> int:
        """The highest total that the distribution holds."""
        return self.outcomes[-1][0]


def check_size(text: str) -> Roll:
    """Parse a roll and return it. Raises DiceError if it is unreadable, several rolls, or too large for odds.

    It is cheap enough to call before queuing the work.
    """
    parsed = parse(text)
    if parsed.more:
        raise DiceError("The odds are of one roll at a time. Leave out the semicolon and what follows it.", text)
    if estimate(parsed.expression).work > MAX_WORK:
        raise DiceError("That roll is too large to work out exactly. Try fewer dice or fewer sides.", text)
    return parsed


def distribution(text: str) -> Distribution:
    """The exact odds of a roll. DiceError if it is unreadable, too large, or could divide by zero."""
    parsed = check_size(text)
    from rules.odds.exact.weights import weigh  # icepool is slow to import, and most runs never need it

    die = weigh(parsed.expression, text)
    weights: list[tuple[int, int]] = list(die.items())
    ways = die.denominator()
    check = parsed.check
    return Distribution(
        notation=str(Roll(parsed.expression, check=check)),
        label=parsed.label,
        outcomes=tuple((total, weight / ways) for total, weight in weights),
        mean=sum(total * weight for total, weight in weights) / ways,
        check=check,
        chance=_chance(check, weights, ways) if check else None,
        cutoffs=tuple(
            Cutoff(dice.notation, explosion_depth(dice)) for dice in groups(parsed.expression) if dice.explode
        ),
    )


def _chance(check: TotalTest, weights: list[tuple[int, int]], ways: int) -> float:
    """Return the chance of passing a test, given each total's weight and `ways`, the sum of the weights.

    It is exactly 0 or 1 only if passing is impossible or certain, even where a float would round to those.
    """
    passing = sum(weight for total, weight in weights if check.margin(total) >= 0)
    chance = passing / ways
    return min(max(chance, math.ulp(0)), math.nextafter(1, 0)) if 0 < passing < ways else chance


def percent(chance: float) -> str:
    """Write a chance as `41.7%`, never rounded to impossible or to certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1:
        return ">99.9%"
    return f"{chance:.1%}"


def decimal(value: float) -> str:
    """Write a number with at most two decimal places: `1750`, `12.24`."""
    return f"{value:z.2f}".rstrip("0").rstrip(".")
