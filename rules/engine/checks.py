"""A roll against a number. Working it out is a step apart from rolling it, so that the odds can reuse it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.dice import Plain, plain
from rules.engine.report import Modifier, Sum, total_of
from rules.engine.throws import Dice
from rules.engine.words import TARGET_NUMBER, Situation

_Naturals = tuple[int, ...] | range


@dataclass(slots=True)
class Prospect:
    """An attack before it is rolled: each roll that decides it, by label, and the exact chance that it hits."""

    rolls: list[tuple[str, Sum]]
    chance: Fraction


@dataclass(slots=True)
class Check:
    """A roll against a goal, not yet made.

    Dice plus modifiers must reach the goal; or with `under`, the dice must come to no more than the goal plus
    modifiers.
    """

    label: str
    dice: str
    goal: int
    modifiers: Sequence[Modifier] = ()
    under: bool = False
    always: _Naturals = ()  # Natural totals that succeed whatever the modifiers.
    never: _Naturals = ()  # Natural totals that fail whatever the modifiers.
    boon: int = 0  # 1 adds a die and drops the worst; -1, a bane, drops the best.

    def adjusted(self, typed: Situation) -> "Check":
        """Return the check with any typed `boon`, `bane` or target number such as `10+`. A boon and a bane cancel.

        Any boon or bane that the check had already is dropped.
        """
        if not (typed or self.boon):
            return self
        boon = int("boon" in typed) - int("bane" in typed)
        return replace(self, goal=typed.number(TARGET_NUMBER, self.goal), boon=boon)

    def plus(self, modifiers: Sequence[Modifier]) -> "Check":
        """Return a copy of the check with further modifiers, or the check itself if there are none to add."""
        return replace(self, modifiers=[*self.modifiers, *modifiers]) if modifiers else self

    def margin(self, natural: int) -> int:
        """Return by how much the dice's own total, `natural`, passes the check once the modifiers are counted.

        It is below 0 if the total falls short. `always` and `never` are not consulted, so only `succeeds` says whether
        the check passes.
        """
        bonus = total_of(self.modifiers)
        return self.goal + bonus - natural if self.under else natural + bonus - self.goal

    def succeeds(self, natural: int) -> bool:
        """Whether the check passes when the dice alone show `natural`.

        A total in `always` passes, one in `never` fails, and any other must meet the goal with the modifiers.
        """
        return natural in self.always or (natural not in self.never and self.margin(natural) >= 0)

    def roll(self, dice: Dice) -> "Outcome":
        """Throw the check's dice, with one more for a boon or bane, and return the outcome."""
        faces = dice.roll(self._thrown()).faces
        return Outcome(self, faces, self._natural(faces))

    def working(self) -> Sum:
        """Return the check's dice, modifiers and goal, for showing before it is rolled.

        In a roll-under check the goal has the modifiers counted in. A boon reads like `best 2 of 3d6`.
        """
        goal = self.goal + total_of(self.modifiers) if self.under else self.goal
        dice = self.dice
        if self.boon:
            kept = "best" if self.boon > 0 else "worst"
            dice = f"{kept} {plain(self.dice).count} of {self._thrown()}"
        return Sum(dice, [], list(self.modifiers), None, goal, "goal" if self.under else "total")

    def prospect(self) -> Prospect:
        """Return the check as it is shown before rolling, with its exact chance of success."""
        return Prospect([(self.label, self.working())], self._odds().chance)

    def mean_on_success(self, value_of: Callable[[int], float]) -> float:
        """Return the mean of `value_of(margin)` over the rolls that succeed, or 0 if none does."""
        successes = self._odds().successes
        total = sum(ways for _, ways in successes)
        return sum(value_of(margin) * ways / total for margin, ways in successes)

    def _odds(self) -> "_CheckOdds":
        """Return the odds of this check, with its modifiers counted into the total that is needed."""
        bonus = total_of(self.modifiers)
        needed = self.goal + bonus if self.under else self.goal - bonus
        return _odds_of(self.dice, needed, self.under, self.always, self.never, self.boon)

    def _thrown(self) -> Plain:
        """Return the dice to throw: the check's own, and one more if it has a boon or a bane."""
        dice = plain(self.dice)
        return replace(dice, count=dice.count + 1) if self.boon else dice

    def _natural(self, faces: Sequence[int]) -> int:
        """Total the faces before modifiers, dropping the worst die for a boon or the best for a bane."""
        dice = plain(self.dice)
        dropped = 0
        if self.boon:
            keeps_the_high_dice = (self.boon > 0) != self.under
            dropped = min(faces) if keeps_the_high_dice else max(faces)
        return (sum(faces) - dropped + dice.plus) * dice.times


class _CheckOdds(NamedTuple):
    chance: Fraction
    successes: list[tuple[int, int]]  # The margin of each natural total that succeeds, and the ways to throw it.


@lru_cache(maxsize=1024)
def _odds_of(dice: str, goal: int, under: bool, always: _Naturals, never: _Naturals, boon: int) -> _CheckOdds:
    """Work out the exact chance of a check whose modifiers are already in its goal, and its margins of success."""
    bare = Check("", dice, goal, (), under, always, never, boon)
    throws = _ways_to_throw(dice, under, boon)
    successes = [(bare.margin(natural), ways) for natural, ways in throws.items() if bare.succeeds(natural)]
    return _CheckOdds(Fraction(sum(ways for _, ways in successes), throws.total()), successes)


@lru_cache(maxsize=64)
def _ways_to_throw(dice: str, under: bool, boon: int) -> Counter[int]:
    """Count the ways in which a check's dice can show each total, allowing for a boon or a bane."""
    bare = Check("", dice, 0, under=under, boon=boon)
    thrown = bare._thrown()
    return Counter(map(bare._natural, product(range(1, thrown.sides + 1), repeat=thrown.count)))


@dataclass(slots=True)
class Outcome:
    """A check that has been rolled. `natural` is the dice's total before any modifier."""

    check: Check
    faces: list[int]
    natural: int
    success: bool = field(init=False)

    def __post_init__(self) -> None:
        """Work out `success` from the check and the natural total."""
        self.success = self.check.succeeds(self.natural)

    @property
    def total(self) -> int:
        """The natural total plus modifiers. In a roll-under check it is the natural alone, as they change the goal."""
        return self.natural if self.check.under else self.natural + total_of(self.check.modifiers)

    @property
    def margin(self) -> int:
        """By how much the roll met the check's goal, or below 0 if it fell short.

        A natural total that always or never passes does not change it, so it may disagree with `success`.
        """
        return self.check.margin(self.natural)
