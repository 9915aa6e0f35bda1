"""Finding the lineup that fits a band, with as few runs as will do.

It is a binary search in which each comparison is a forecast. A lineup that is far off is dropped after a handful of
runs, and only one that seems to fit gets many. The search is walked afresh from the scores at every step, so a lineup
that later runs show to have been misjudged takes it down another path.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.building.difficulty import DifficultyBand
from rules.building.lineups import Ladder, Ladders, Lineup
from rules.odds.tally import Tally

FEWEST_RUNS = 6  # Before any verdict.
SETTLED_RUNS = 80  # Before a lineup is said to fit.
_MOST_RUNS = 200  # After these, the side of the band's edge that the estimate is on decides.
# A lineup outside the band is dropped at so many standard errors from its centre. If none is left, at so many more.
_QUICK_DOUBT = 1.4
_CAREFUL_DOUBT = 2.1
_SURE = 1.5  # Standard errors on each side of an estimate that must lie in the band,
_SLACK = 0.04  # or no farther than this outside it.
_FIRST_STRIDE = 3  # Rungs, in climbing from the first lineup. Each stride is twice the last.
_GROWTH = 1.3  # No stride goes to more than so many times the foes, and one more.
_HURT_WEIGHT = 0.1  # Of a shortfall in wounds, against one in the chance of winning.


class Verdict(Enum):
    """How a lineup's strength compares with the band that was asked for."""

    TOO_WEAK = auto()
    FITS = auto()
    TOO_STRONG = auto()
    UNSURE = auto()


@dataclass
class LineupResults:
    """How the party has fared against one lineup."""

    tally: Tally = field(default_factory=Tally)
    wins: int = 0
    hurt: int = 0  # Runs in which somebody of the party was hurt.

    @property
    def runs(self) -> int:
        """The number of trial fights played with this line-up."""
        return self.tally.runs

    @property
    def chance(self) -> float:
        """The share of runs that the party won."""
        return self.wins / self.runs

    @property
    def error(self) -> float:
        """The standard error of the chance, which is above 0 even if every run went one way."""
        smoothed = (self.wins + 1) / (self.runs + 2)
        return math.sqrt(smoothed * (1 - smoothed) / self.runs)

    def miss(self, band: DifficultyBand) -> float:
        """Return how far the party's chance of winning is outside the band, plus a little if it is too seldom hurt.

        It is 0 if the results fit.
        """
        return band.distance_to(self.chance) + _HURT_WEIGHT * max(0, band.hurt - self.hurt / self.runs)

    def fits(self, band: DifficultyBand) -> bool:
        """Whether the party's chance, as a whole percentage, is in the band, and somebody is hurt often enough."""
        return band.holds(self.chance) and self.hurt / self.runs >= band.hurt

    def likely_miss(self, band: DifficultyBand) -> float:
        """Return how far the results are from fitting the band, plus their standard error, so that few runs count for
        less.
        """
        return self.miss(band) + self.error

    def verdict(self, band: DifficultyBand, doubt: float = _QUICK_DOUBT) -> Verdict:
        """Judge the lineup too weak, too strong or fitting, or say that more runs are needed.

        It is also too weak if it too seldom hurts the party. `doubt` is how many standard errors from the aim it takes
        to drop a lineup. With under `FEWEST_RUNS` the verdict is always `UNSURE`, and with `_MOST_RUNS` never.
        """
        if self.runs < FEWEST_RUNS:
            return Verdict.UNSURE
        if self.chance < band.low:
            return self._if_clear(Verdict.TOO_STRONG, self.chance, band.centre, doubt)
        if self.chance > band.high:
            return self._if_clear(Verdict.TOO_WEAK, self.chance, band.centre, doubt)
        if self.hurt < band.hurt * self.runs:
            return self._if_clear(Verdict.TOO_WEAK, self.hurt / self.runs, (band.hurt + 1) / 2, doubt)
        ends = (self.chance - _SURE * self.error, min(1, self.chance + _SURE * self.error))
        is_sure = self.runs >= SETTLED_RUNS and max(map(band.distance_to, ends)) <= _SLACK
        return Verdict.FITS if is_sure or self.runs >= _MOST_RUNS else Verdict.UNSURE

    def _if_clear(self, verdict: Verdict, share: float, aim: float, doubt: float) -> Verdict:
        """Return the verdict if `share` is over `doubt` standard errors from `aim`, and otherwise `UNSURE`.

        Once `_MOST_RUNS` have been played, the verdict is returned however close the two are.
        """
        chance_spread = math.sqrt(aim * (1 - aim) / self.runs)
        is_clear = abs(share - aim) > doubt * chance_spread
        return verdict if is_clear or self.runs >= _MOST_RUNS else Verdict.UNSURE


class Search:
    """The search among the lineups of one troop, on one map."""

    def __init__(self, ladders: Ladders, band: DifficultyBand) -> None:
        self.ladders = ladders
        self._band = band
        self.scores = defaultdict[Lineup, LineupResults](LineupResults)

    def candidate(self) -> Lineup | None:
        """Return the lineup of foes that fits the band, or else the one to play more trial fights against.

        Returns None if even the weakest lineup is too strong or the strongest too weak, or if every series has been
        searched in vain.
        """
        main = self.ladders.main
        for doubt in (_QUICK_DOUBT, _CAREFUL_DOUBT):
            rung, is_open = self._bisect(main, doubt)
            if is_open:
                return main.rungs[rung]
            if not 0 < rung < len(main.rungs):
                return None
            for detour in self.ladders.detours(main.rungs[rung - 1], main.rungs[rung]):
                place, is_open = self._bisect(detour, doubt)
                if is_open:
                    return detour.rungs[place]
        return None

    def nearest_end(self) -> Lineup | None:
        """Return the weakest lineup if even that is too strong, the strongest if even that is too weak, or None."""
        rungs = self.ladders.main.rungs
        rung, is_open = self._bisect(self.ladders.main, _QUICK_DOUBT)
        if is_open or 0 < rung < len(rungs):
            return None
        return rungs[-1] if rung else rungs[0]

    def contenders(self) -> list[Lineup]:
        """List the lineups that have been played, or only the ladder's nearest end if the band lies beyond it."""
        if (end := self.nearest_end()) is not None:
            return [end]
        return [lineup for lineup, score in self.scores.items() if score.runs]

    def _bisect(self, ladder: Ladder, doubt: float) -> tuple[int, bool]:
        """Binary-search a series of lineups, weakest first, by the results so far.

        Returns the index of one that fits or needs more runs, and True. Failing that, it returns the index of the first
        that is too strong, which may be past the end, and False.
        """
        low = 0
        high = len(ladder.rungs)
        rung = ladder.first
        stride = _FIRST_STRIDE
        while low < high:
            verdict = self.scores[ladder.rungs[rung]].verdict(self._band, doubt)
            if verdict is Verdict.TOO_WEAK:
                low = rung + 1
            elif verdict is Verdict.TOO_STRONG:
                high = rung
            else:
                return rung, True
            # Large lineups are slow to play, so the search climbs to them by strides, and does not leap.
            most_foes = self.ladders.size(ladder.rungs[rung]) * _GROWTH + 1
            rung = min((low + high) // 2, rung + stride)
            stride = 2 * stride
            while low < rung < high and self.ladders.size(ladder.rungs[rung]) > most_foes:
                rung -= 1
        return low, False
