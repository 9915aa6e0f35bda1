"""Going through every way that a trial's dice can fall, where there are few enough of them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from rules.dice import Plain, plain
from rules.engine.throws import Dice, Thrown
from rules.odds.tally import Event

Falls = Sequence[tuple[tuple[int, ...], float]]  # The faces that some dice can show, in any order, with the chance.


class _TooManyError(Exception):
    """The dice can fall in more ways than there is time for."""


class _Branching(Dice):
    """Dice that fall as a path says, and in their first way once it ends. They note what else they could have done."""

    def __init__(self, path: list[int], most: int) -> None:
        super().__init__(Random(0))
        self.path = path
        self._most = most
        self.widths: list[int] = []  # In how many ways each throw could have fallen.
        self.chance = 1.0

    def face(self, sides: int) -> int:
        """Return the face that one die shows on the branch being explored."""
        return self._fall(1, sides)[0]

    def roll(self, dice: str | Plain) -> Thrown:
        """Return the faces that these dice show on the branch being explored."""
        dice = plain(dice) if isinstance(dice, str) else dice
        return Thrown(dice, list(self._fall(dice.count, dice.sides)) if dice.count else [])

    def _fall(self, count: int, sides: int) -> tuple[int, ...]:
        """Return the faces of this branch's next throw, and multiply the branch's chance by theirs.

        It records how many other ways the throw could have gone. Raises _TooManyError if there are too many.
        """
        if math.comb(count + sides - 1, count) > self._most:
            raise _TooManyError
        falls = _falls(count, sides)
        depth = len(self.widths)
        self.widths.append(len(falls))
        if depth == len(self.path):
            self.path.append(0)
        faces, chance = falls[self.path[depth]]
        self.chance *= chance
        return faces


@lru_cache(maxsize=32)
def _falls(count: int, sides: int) -> Falls:
    """List every set of faces that some dice can show, ignoring their order, with its chance.

    The highest come first, since a hit leads to more throws.
    """
    found = []
    for faces in combinations_with_replacement(range(sides, 0, -1), count):
        orders = math.factorial(count) // math.prod(map(math.factorial, Counter(faces).values()))
        found.append((faces, orders / sides**count))
    return found


def exact_chances(trial: Callable[[Dice], Iterable[Event]], most: int) -> dict[Event, float] | None:
    """Work out the exact chance of each event, by running the trial for every way that its dice can fall.

    Returns None if that takes more than `most` runs, or as soon as one run's throws suggest that it would.
    """
    chances: dict[Event, float] = {}
    path: list[int] = []
    for _ in range(most):
        dice = _Branching(path, most)
        try:
            events = list(trial(dice))
        except _TooManyError:
            return None
        # If every path forked as this one does, there would be far too many. Some do not, as a miss does not.
        if math.prod(dice.widths) > 2 * most:
            return None
        for event in events:
            chances[event] = chances.get(event, 0) + dice.chance
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return chances
        path[-1] += 1
    return None
