"""Random maps on request: the kinds of place, and reading `random warehouse 4217`."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

from rules.engine.catalogue import read_folder
from rules.space.generators.kinds import PlaceKind
from rules.space.generators.places import generate_map
from rules.space.model import Map
from rules.space.rows import read_size
from rules.text.names import fold, listed, pick, quoted
from rules.text.refusal import Refusal

RANDOM = "random"
_NUMBERS = range(1_000, 10_000)  # From which one is drawn, when none is typed.
_DIGITS = 9  # The most in a typed number.
_KIND_AND_NUMBER = re.compile(r"(.*?) ?#?([0-9]*)")


class RandomPlace(NamedTuple):
    """A kind of place and a number, which together stand for one map of each size."""

    kind: str
    number: int

    @classmethod
    def draw(cls, kind: str, rng: Random) -> "RandomPlace":
        """Pick a place of this kind by a random number. No map is made yet."""
        return cls(kind, rng.choice(_NUMBERS))

    @property
    def layout(self) -> str:
        """What to type into `/map new` to get this place again."""
        return f"{RANDOM} {self.kind} {self.number}"

    def map(self, scale: float, size: str | None = None) -> Map:
        """Generate this place's map, at the size typed, such as `20x12`, or else its kind's usual one.

        `scale` is the metres to a square. Refuses a size that cannot be read or is out of bounds.
        """
        kind = place_kinds()[self.kind]
        return generate_map(kind, self.number, read_size(size) if size else kind.size, scale)


@cache
def place_kinds() -> dict[str, PlaceKind]:
    """Return the shipped kinds of random place, by name."""
    return {name: PlaceKind.model_validate(entry) for name, entry in read_folder("places").items()}


def is_random(layout: str) -> bool:
    """Whether a typed layout asks for a random map."""
    return fold(layout).split()[:1] == [RANDOM]


def read_place(typed: str, rng: Random) -> RandomPlace:
    """Read `warehouse`, `random warehouse 4217`, or `random` alone. What is left out is drawn at random.

    Refuse an unknown kind, or a number that is too long or has no kind.
    """
    match = _KIND_AND_NUMBER.fullmatch(fold(typed).removeprefix(RANDOM).strip())
    assert match is not None
    name, digits = match.groups()
    kinds = place_kinds()
    if len(digits) > _DIGITS:
        raise Refusal(f"A random map's number has at most {_DIGITS} digits.")
    if digits and not name:
        raise Refusal(f"Say which kind of place {quoted(digits)} is the number of: {listed(list(kinds), 'or')}.")
    by_title = {fold(kind.title): key for key, kind in kinds.items()}
    name = name or rng.choice(list(kinds))
    kind = by_title.get(name) or pick(name, kinds, "kind of place")
    return RandomPlace(kind, int(digits)) if digits else RandomPlace.draw(kind, rng)
