"""What there is to say of a distribution. It stays small, however many totals the roll has."""

from dataclasses import dataclass

from rules.odds.exact import Cutoff, Distribution
from rules.odds.tally import middle

MAX_LISTED = 20


@dataclass(frozen=True, slots=True)
class Summary:
    """A distribution's main figures, with its totals listed only if there are few."""

    notation: str
    label: str
    mean: float
    chance: float | None
    span: tuple[int, int]
    half: tuple[int, int]  # The middle half of all rolls,
    most: tuple[int, int]  # and the middle nine tenths.
    cutoffs: tuple[Cutoff, ...]
    outcomes: tuple[tuple[int, float], ...]  # Empty if there are too many to list.


def summarise(odds: Distribution) -> Summary:
    """Reduce a distribution to its mean, range, and middle 50% and 90%, keeping its outcomes only if they are few."""
    return Summary(
        notation=odds.notation,
        label=odds.label,
        mean=odds.mean,
        chance=odds.chance,
        span=(odds.lowest, odds.highest),
        half=middle(odds.outcomes, 0.5),
        most=middle(odds.outcomes, 0.9),
        cutoffs=odds.cutoffs,
        outcomes=odds.outcomes if len(odds.outcomes) <= MAX_LISTED else (),
    )
