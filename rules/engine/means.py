"""What plain dice come to in the long run. Plans use it to say what an attack or a treatment is worth."""

from functools import lru_cache
from itertools import accumulate

from rules.dice import Plain, plain
from rules.engine.throws import average


@lru_cache(maxsize=256)
def ways_to_throw(count: int, sides: int) -> tuple[int, ...]:
    """Count the ways in which the dice give each sum, from the lowest sum to the highest."""
    ways = [1]
    for _ in range(count):
        # One more die makes each entry the sum of the last `sides` entries.
        running = [0] * sides + list(accumulate([*ways, *[0] * (sides - 1)]))
        ways = [running[place + sides] - running[place] for place in range(len(running) - sides)]
    return tuple(ways)


@lru_cache(maxsize=4096)
def mean_over(dice: str | Plain, less: int, least: int = 0) -> float:
    """Return the mean of the dice's total minus `less`, such as damage after armour.

    A result below `least` counts as `least`.
    """
    dice = plain(dice) if isinstance(dice, str) else dice
    if (dice.count + dice.plus) * dice.times - less >= least:
        return average(dice) - less
    ways = ways_to_throw(dice.count, dice.sides)
    totals = ((dice.count + place + dice.plus) * dice.times for place in range(len(ways)))
    return sum(count * max(total - less, least) for total, count in zip(totals, ways, strict=True)) / sum(ways)
