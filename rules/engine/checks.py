"""A roll against a number. Working it out is a step apart from rolling it, so that the odds can reuse it."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.dice import plain
from rules.engine.report import Modifier, Sum, total_of
from rules.engine.throws import Dice


@dataclass(frozen=True, slots=True)
class Prospect:
    """An attack before it is rolled: each roll that decides it, by label, and the exact chance that it hits."""

    rolls: list[tuple[str, Sum]]
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Check:
    """Dice plus modifiers, for the goal or more; or, with `under`, dice at or under the goal plus modifiers."""

    label: str
    dice: str
    goal: int
    modifiers: Sequence[Modifier] = ()
    under: bool = False
    always: Container[int] = ()  # Natural totals that succeed whatever the modifiers,
    never: Container[int] = ()  # and those that fail.

    def margin(self, natural: int) -> int:
        bonus = total_of(self.modifiers)
        return self.goal + bonus - natural if self.under else natural + bonus - self.goal

    def succeeds(self, natural: int) -> bool:
        return natural in self.always or (natural not in self.never and self.margin(natural) >= 0)

    def roll(self, dice: Dice) -> "Outcome":
        thrown = dice.roll(self.dice)
        return Outcome(self, thrown.faces, thrown.total)

    def working(self) -> Sum:
        goal = self.goal + total_of(self.modifiers) if self.under else self.goal
        return Sum(self.dice, [], list(self.modifiers), None, goal, "goal" if self.under else "total")

    def prospect(self) -> Prospect:
        dice = plain(self.dice)
        ways = Counter(map(sum, product(range(1, dice.sides + 1), repeat=dice.count)))
        good = sum(count for faces, count in ways.items() if self.succeeds((faces + dice.plus) * dice.times))
        return Prospect([(self.label, self.working())], Fraction(good, ways.total()))


@dataclass(frozen=True, slots=True)
class Outcome:
    check: Check
    faces: list[int]
    natural: int

    @property
    def total(self) -> int:
        return self.natural if self.check.under else self.natural + total_of(self.check.modifiers)

    @property
    def margin(self) -> int:
        return self.check.margin(self.natural)

    @property
    def success(self) -> bool:
        return self.check.succeeds(self.natural)
