"""The checks of the generic games, and their exact chances: a roll against a number, or one under a chance."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.dice import Plain, plain
from rules.engine import Check, Dice, Modifier, Outcome, Prospect, Sum, total_of
from .catalogue import Degrees
from .influences import Influences
from .options import CHECKS, DEGREES, PERCENTILE
from .sheet import Scene


class Degree(IntEnum):
    """How well a percentile roll went."""

    FUMBLE = -1
    FAILURE = 0
    SUCCESS = 1
    HARD = 2
    EXTREME = 3
    CRITICAL = 4

    def __str__(self) -> str:
        """Name the degree in lower case, adding `success` to those better than a plain one."""
        word = self.name.lower()
        return f"{word} success" if self > Degree.SUCCESS else word


@dataclass(slots=True)
class GameCheck(Check):
    """A check that may have dice among its modifiers, and on a d100 degrees of success and a second tens die."""

    always: tuple[int, ...] = ()  # The natural rolls that always succeed.
    never: tuple[int, ...] = ()  # The natural rolls that always fail.
    influences: Influences = field(default_factory=Influences)
    degrees: Degrees | None = None
    needs: Degree = Degree.SUCCESS  # The least degree that counts as a success.

    def degree(self, natural: int) -> Degree:
        """Return the degree of success of a natural total, even if the check needs a higher one or fails automatically.

        In a game without degrees, the result is a plain success or failure. Dice of modifiers that are not yet rolled
        do not count.
        """
        if self.degrees is None:
            return Degree.SUCCESS if Check.succeeds(self, natural) else Degree.FAILURE
        rules = self.degrees
        chance = self.goal + total_of(self.modifiers)
        if natural <= rules.critical:
            return Degree.CRITICAL
        fumbles_from = rules.poor_fumble if self._target() < rules.poor_chance else rules.fumble
        if natural >= fumbles_from:
            return Degree.FUMBLE
        if natural <= chance // rules.extreme:
            return Degree.EXTREME
        if natural <= chance // rules.hard:
            return Degree.HARD
        return Degree.SUCCESS if natural <= chance else Degree.FAILURE

    def succeeds(self, natural: int) -> bool:
        """Whether this natural roll reaches the degree needed. Never, if the check fails automatically."""
        return not self.influences.fails and self.degree(natural) >= self.needs

    def roll(self, dice: Dice) -> Outcome:
        """Roll the check, with any bonus or penalty die, then each modifier's dice, and return the outcome."""
        if self.degrees and self.boon:
            faces = [dice.face(100), dice.face(10)]
            outcome = Outcome(self, faces, _with_tens_die(faces[0], faces[1], self.boon))
        else:
            outcome = Check.roll(self, dice)
        if not self.influences.dice:
            return outcome
        rolled = [rolled_modifier(dice, name, signed) for name, signed in self.influences.dice]
        settled = replace(self, modifiers=[*self.modifiers, *rolled], influences=replace(self.influences, dice=[]))
        return replace(outcome, check=settled)

    def working(self) -> Sum:
        """Return the roll's arithmetic for a report, with any bonus die, needed degree and dice of modifiers."""
        working = Check.working(self)
        if self.degrees and self.boon:
            working.dice = f"{self.dice} and a {'bonus' if self.boon > 0 else 'penalty'} die"
        if self.needs > Degree.SUCCESS and working.goal is not None:
            working.modifiers.append(Modifier(self.needs.name.lower(), self._target() - working.goal))
            working.goal = self._target()
        working.dice += "".join(signed for _, signed in self.influences.dice)
        return working

    def tally(self) -> Counter[Degree]:
        """Map each degree of success to the number of ways in which the dice can give it.

        An automatic failure is not allowed for. The result is cached, so do not change it.
        """
        goal = self.goal + total_of(self.modifiers) if self.under else self.goal - total_of(self.modifiers)
        bare = _Bare(self.dice, goal, self.under, self.always, self.never, self.boon, self.degrees, self.needs)
        return _tally(bare, tuple(signed for _, signed in self.influences.dice))

    def chance(self) -> Fraction:
        """Return the exact chance that the roll reaches the degree that is needed; 0 if it fails automatically."""
        if self.influences.fails:
            return Fraction(0)
        tally = self.tally()
        return Fraction(sum(ways for degree, ways in tally.items() if degree >= self.needs), tally.total())

    def prospect(self) -> Prospect:
        """Give the check's working and its chance of success, without rolling."""
        return Prospect([(self.label, self.working())], self.chance())

    def _target(self) -> int:
        """Return the number to roll at or under: the chance, or its share for a hard or an extreme success."""
        rules = self.degrees or Degrees()
        chance = self.goal + total_of(self.modifiers)
        if self.needs == Degree.HARD:
            return chance // rules.hard
        if self.needs == Degree.EXTREME:
            return chance // rules.extreme
        return chance


class _Bare(NamedTuple):
    """All that a roll's chances depend on, with its modifiers folded into its goal."""

    dice: str
    goal: int
    under: bool
    always: tuple[int, ...]
    never: tuple[int, ...]
    boon: int
    degrees: Degrees | None
    needs: Degree


@lru_cache(maxsize=1024)
def _tally(bare: _Bare, modifiers: tuple[str, ...]) -> Counter[Degree]:
    """Count the ways in which a roll comes to each degree, over its own dice and those of its modifiers."""
    naturals = _naturals(bare.dice, bare.boon, under=bare.under, tens_die=bare.degrees is not None)
    tally = Counter[Degree]()
    for bonus, weight in _totals(modifiers).items():
        roll = GameCheck("", modifiers=[Modifier("dice", bonus)], **bare._asdict())
        for natural, ways in naturals.items():
            tally[roll.degree(natural)] += ways * weight
    return tally


def rolled_modifier(dice: Dice, name: str, signed: str) -> Modifier:
    """Roll signed dice such as `+1d4`, and return the result as a modifier named like `blessed 1d4`.

    The name also lists the faces, unless the value is just the one face: `blessed 2d4 (1, 3)`.
    """
    sign, amount = _sign_and_amount(signed)
    thrown = dice.roll(amount)
    faces = "" if thrown.faces == [thrown.total] else f" ({', '.join(map(str, thrown.faces))})"
    return Modifier(f"{name} {thrown.dice}{faces}", sign * thrown.total)


def _sign_and_amount(signed: str) -> tuple[int, Plain]:
    """Split signed dice into 1 or -1, and the dice that this multiplies: `-1d4-1` is -1 times `1d4+1`."""
    amount = plain(signed[1:])
    if signed.startswith("+"):
        return 1, amount
    if amount.count:
        amount = replace(amount, plus=-amount.plus)
    return -1, amount


def roll_over(scene: Scene, label: str, bonus: list[Modifier], goal: int, influences: Influences) -> GameCheck:
    """Build a check that adds a bonus to the dice of the option `checks`, and succeeds on `goal` or more.

    If those dice are a d100, a d20 is rolled instead.
    """
    dice = str(scene.option(CHECKS))
    if dice == PERCENTILE:
        dice = "1d20"
    modifiers = [each for each in (*bonus, *influences.modifiers) if each.value]
    return GameCheck(label, dice, goal, modifiers, boon=influences.boon, influences=influences)


def roll_under(
    scene: Scene, label: str, chance: list[Modifier], influences: Influences, dice: str = PERCENTILE
) -> GameCheck:
    """Build a check that succeeds at or under the sum of `chance` and the influences' modifiers.

    A d100 check has degrees of success if the option for them is on.
    """
    degrees = scene.catalogue.figures.degrees if dice == PERCENTILE and scene.option(DEGREES) else None
    modifiers = [each for each in (*chance, *influences.modifiers) if each.value]
    return GameCheck(
        label, dice, 0, modifiers, under=True, boon=influences.boon, influences=influences, degrees=degrees
    )


def degree_of(outcome: Outcome) -> Degree | None:
    """Return the degree of success of an outcome, or None in a game that has no degrees."""
    roll = outcome.check
    return roll.degree(outcome.natural) if isinstance(roll, GameCheck) and roll.degrees else None


def verdict_of(outcome: Outcome) -> str:
    """Word an outcome as `success` or `failure`, or as its degree: `hard success`, `fumble`.

    A success of less than the degree needed is a `failure`.
    """
    degree = degree_of(outcome)
    if degree is not None and (outcome.success or degree is Degree.FUMBLE):
        return str(degree)
    return "success" if outcome.success else "failure"


def _with_tens_die(face: int, tens: int, boon: int) -> int:
    """Return a d100's result with a bonus die (`boon` above 0) or a penalty die.

    `tens` is the extra d10, whose 10 is 00. It replaces the tens digit of `face` if that is lower for a bonus, or
    higher for a penalty.
    """
    other = (tens % 10 * 10 + face % 10) or 100  # 00 and 0 make 100.
    return min(face, other) if boon > 0 else max(face, other)


@cache
def _naturals(dice: str, boon: int, *, under: bool, tens_die: bool) -> Counter[int]:
    """Count the ways in which each natural total of these dice comes up, with any advantage or disadvantage."""
    if tens_die and boon:
        return Counter(_with_tens_die(face, tens, boon) for face in range(1, 101) for tens in range(1, 11))
    thrown = plain(dice)
    throws = product(range(1, thrown.sides + 1), repeat=thrown.count + abs(boon))
    if not boon:
        return Counter(map(sum, throws))
    dropped = min if (boon > 0) != under else max
    return Counter(sum(faces) - dropped(faces) for faces in throws)


@lru_cache(maxsize=64)
def _totals(modifiers: tuple[str, ...]) -> Counter[int]:
    """Count the ways in which each sum of these signed dice comes up."""
    totals = Counter({0: 1})
    for signed in modifiers:
        sign, dice = _sign_and_amount(signed)
        totals = Counter({total + sign * dice.plus: ways for total, ways in totals.items()})
        for _ in range(dice.count):
            before = totals
            totals = Counter()
            for (total, ways), face in product(before.items(), range(1, dice.sides + 1)):
                totals[total + sign * face] += ways
    return totals
