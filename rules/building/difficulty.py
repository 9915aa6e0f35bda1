"""How hard a fight is to be, as a band for the party's chance of winning."""

from functools import cache

from pydantic import ConfigDict

from rules.engine.catalogue import read_folder
from rules.stored import Model


class DifficultyBand(Model):
    """The range in which the party's chance of winning should lie, for one difficulty."""

    model_config = ConfigDict(frozen=True)

    low: float
    high: float
    hurt: float = 0  # The least share of fights in which somebody of the party is hurt.

    @property
    def centre(self) -> float:
        """The chance of winning that is halfway through the band."""
        return (self.low + self.high) / 2

    def holds(self, chance: float) -> bool:
        """Whether a chance lies in the band when both are rounded to whole percentages, as a preview shows them."""
        return round(self.low * 100) <= round(chance * 100) <= round(self.high * 100)

    def distance_to(self, chance: float) -> float:
        """How far outside the band a chance lies; 0 if it is inside."""
        return max(0, self.low - chance, chance - self.high)


class _Climb(Model):
    """How an adventure's fights get harder: the band's width, its fall with each fight, and the lowest chance."""

    width: float
    step: float
    floor: float


class DifficultyFigures(Model):
    """All of `data/building`."""

    most_party: int
    most_foes: int
    difficulties: dict[str, DifficultyBand]
    adventure: _Climb


@cache
def figures() -> DifficultyFigures:
    """Return the limits and difficulties of `data/building`, read once."""
    return DifficultyFigures.model_validate(read_folder("building"))


def neighbour(difficulty: str, step: int) -> str | None:
    """The next harder difficulty for a step of 1, and the next easier for -1; None past either end."""
    names = list(figures().difficulties)
    place = names.index(difficulty) + step
    return names[place] if 0 <= place < len(names) else None


def adventure_band(difficulty: str, fights_so_far: int, last_chance: float | None) -> DifficultyBand:
    """Return the band of the party's chance of winning at which an adventure's next fight is aimed.

    The first fight is at the easy end of the difficulty's band. Each later band is a step lower, and also below
    `last_chance`, the party's chance in the last fight. No later band goes below the adventure's floor.
    """
    first = figures().difficulties[difficulty]
    climb = figures().adventure
    if not fights_so_far:
        return first.model_copy(update={"low": max(first.low, first.high - climb.width)})
    high = first.high - climb.step * fights_so_far
    if last_chance is not None:
        high = min(high, last_chance - 0.01)
    high = max(high, climb.floor + climb.width)
    return DifficultyBand(low=high - climb.width, high=high)
