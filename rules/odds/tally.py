"""Counting what happens over many runs, and how far the counts can be trusted."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import NamedTuple

_Z = 1.96  # Standard errors in a margin, which then holds the true figure 19 times in 20.


class Event(NamedTuple):
    """Something that happened in a run. A run has at most one of each kind and subject."""

    kind: str
    subject: int | str | None = None  # A piece's id, or a side.
    amount: int = 0

    def is_about(self, kind: str, subject: int | str | None) -> bool:
        """Whether the event has this kind and this subject, whatever its amount."""
        return self.kind == kind and self.subject == subject


Trial = Callable[[Random], Iterable[Event]]
"""A function that plays one run with dice from a generator, and returns what happened in it."""


class Estimate(NamedTuple):
    """A figure and its margin of error either way, at 95% confidence. An exact figure has a margin of 0."""

    value: float
    margin: float


@dataclass(slots=True)
class Tally:
    """How often each event happened, over a number of runs."""

    runs: int = 0
    events: Counter[Event] = field(default_factory=Counter)

    def run(self, trial: Trial, seed: int) -> None:
        """Run the trial once with this seed, and count its events."""
        self.add(trial(Random(seed)))

    def add(self, run: Iterable[Event]) -> None:
        """Count one more run, and each of its events. An event given twice is counted twice, so give each once."""
        self.events.update(run)
        self.runs += 1

    def amounts(self, kind: str, subject: int | str | None = None) -> dict[int, int]:
        """Map each amount of this kind of event for the subject to the number of runs that had it, lowest first."""
        found = ((event.amount, runs) for event, runs in self.events.items() if event.is_about(kind, subject))
        return dict(sorted(found))

    def chance(self, kind: str, subject: int | str | None = None) -> Estimate:
        """Estimate the chance that an event with no amount, such as `down`, happens in a run.

        The margin reaches the farther end of Wilson's interval, so what never happened is not called impossible.
        """
        share = self.events[Event(kind, subject)] / self.runs
        spread = _Z**2 / self.runs
        centre = (share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return Estimate(share, half + abs(centre - share))

    def mean(self, kind: str, subject: int | str | None = None) -> Estimate:
        """Estimate an event's mean amount in a run. A run without the event counts as 0."""
        amounts = self.amounts(kind, subject).items()
        mean = sum(amount * runs for amount, runs in amounts) / self.runs
        variance = sum(amount**2 * runs for amount, runs in amounts) / self.runs - mean**2
        return Estimate(mean, _Z * math.sqrt(max(0, variance) / max(1, self.runs - 1)))


def middle(weights: Iterable[tuple[int, float]], share: float) -> tuple[int, int]:
    """Return the lowest and highest values of the middle `share` of a distribution.

    `weights` are pairs of a value and its weight, lowest value first.
    """
    values, parts = zip(*weights, strict=True)
    reached = list(zip(values, accumulate(parts), strict=True))
    whole = reached[-1][1]
    tail = whole * (1 - share) / 2
    slack = whole * 1e-9  # It keeps rounding from deciding an exact tie.
    low = next(value for value, so_far in reached if so_far > tail + slack)
    high = next(value for value, so_far in reached if so_far >= whole - tail - slack)
    return low, high
