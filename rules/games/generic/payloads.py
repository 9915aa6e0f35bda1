"""Reads and writes what an action does to its target: `2d6 fire + 1d4 poison`, or `prone and stunned for 1 min`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.dice import DiceError, Plain, plain
from rules.engine.bounds import tidy_dice
from rules.text import Refusal, fold, limits, quoted, units

MOST_TERMS = 6  # Of damage, or of conditions, in one action.
_ANY_ROUND = 6  # Seconds. It only lets a duration in rounds be checked; the ruleset's own length is used in play.

# A plus starts a new term only if it follows a type or comes before dice. So `1d8 + 3 slashing` is one term.
_BETWEEN_TERMS = re.compile(r"(?<=[a-z]{3}) ?\+ ?| plus | ?\+ ?(?=[0-9]*d[0-9])")
_TERM = re.compile(r"(?P<dice>.+?)(?: (?P<type>(?!damage$)[a-z]{3}[a-z -]{0,30}?))?(?: damage)?")
_STARTS_AS_DICE = re.compile(r"[(0-9]|d[0-9]")
_INFLICTION = re.compile(r"(?P<name>[^\W\d_][\w' +-]*?)(?: for (?P<span>.+))?")


class Term(NamedTuple):
    """Dice of one type of damage. The type is empty where none was given."""

    dice: Plain
    type: str

    def __str__(self) -> str:
        """Write the dice and any damage type: `2d6 fire`."""
        return f"{self.dice} {self.type}".strip()


class Infliction(NamedTuple):
    """A condition as it was written, such as `burning 1d6`, and how long it lasts. With no span it stays."""

    name: str
    span: str | None


def is_damage(text: str) -> bool:
    """Whether a text starts as dice or a number, and so is damage and no condition."""
    return _STARTS_AS_DICE.match(text) is not None


@lru_cache(maxsize=2048)
def terms_of(damage: str) -> tuple[Term, ...]:
    """Split damage such as `2d10+6 piercing + 1d6 fire` into terms. A plain `0` has none.

    Raises ValueError for text that is no damage, or that has more than `MOST_TERMS` terms.
    """
    terms = []
    for text in _BETWEEN_TERMS.split(fold(damage)):
        match = _TERM.fullmatch(text.strip())
        if match is None:
            raise ValueError("damage is dice and a type, as in 2d6+3 slashing + 1d6 fire")
        try:
            terms.append(Term(plain(tidy_dice(match["dice"])), match["type"] or ""))
        except DiceError:
            raise ValueError(f"{quoted(text)} is no damage. Give plain dice and a type, as in 2d6+3 slashing") from None
    if len(terms) > MOST_TERMS:
        raise ValueError(f"damage has at most {MOST_TERMS} terms")
    return tuple(term for term in terms if term.dice.count or term.dice.plus)


def write_terms(terms: Iterable[Term]) -> str:
    """Write terms of damage as `2d6 fire + 1d4 poison`, or `0` if there are none."""
    return " + ".join(map(str, terms)) or "0"


@lru_cache(maxsize=2048)
def tidy_damage(damage: str) -> str:
    """Return damage in its usual spelling. Raises ValueError if it is no damage."""
    return write_terms(terms_of(damage))


@lru_cache(maxsize=1024)
def with_bonus(damage: str, bonus: int) -> str:
    """Return the damage with a number added to its first term. The damage must not be `0`, which has no terms."""
    first, *rest = terms_of(damage)
    return write_terms([Term(replace(first.dice, plus=first.dice.plus + bonus), first.type), *rest])


def with_more_dice(damage: str, count: int, plus: int = 0) -> str:
    """Return the damage with `count` more dice, and `plus` more points, in its first term. It must not be `0`."""
    first, *rest = terms_of(damage)
    dice = replace(first.dice, count=first.dice.count + count, plus=first.dice.plus + plus)
    return write_terms([Term(dice, first.type), *rest])


def dice_to_split(damage: str) -> int:
    """Count the dice in the first term of a damage, which is how many targets it can be split among. At least 1."""
    terms = terms_of(damage)
    return max(1, terms[0].dice.count) if terms else 1


def split_damage(damage: str, ways: Sequence[int]) -> dict[int, str]:
    """Deal out a damage among targets, and map each one's id to their share: `3d4+3` as `2d4+2` and `1d4+1`.

    `ways` lists the ids, and one that is repeated is dealt to more often. The dice of every term go round that list one
    at a time, and so do the points of its plus. An id that is dealt nothing gets `0`.
    """

    def dealt(total: int, key: int) -> int:
        """Count how many of `total` things reach this id. A negative total gives a negative count."""
        each, extra = divmod(abs(total), len(ways))
        count = each * ways.count(key) + ways[:extra].count(key)
        return count if total >= 0 else -count

    shares = {}
    for key in ways:
        terms = []
        for dice, kind in terms_of(damage):
            share = replace(dice, count=dealt(dice.count, key), plus=dealt(dice.plus, key))
            if share.count or share.plus:
                terms.append(Term(share, kind))
        shares[key] = write_terms(terms)
    return shares


@lru_cache(maxsize=1024)
def inflictions_of(text: str) -> tuple[Infliction, ...]:
    """Split `grappled and restrained for 1 min` into conditions with their durations, or raise ValueError.

    A duration also holds for those before it that have none.
    """
    found: list[Infliction] = []
    span = None
    for piece in reversed(fold(text).split(" and ")):
        match = _INFLICTION.fullmatch(piece)
        if match is None or len(match["name"]) > limits.NAME:
            raise ValueError("a condition is its name and how long it lasts, as in paralyzed for 1 min")
        span = match["span"] or span
        found.insert(0, Infliction(match["name"], span))
    if len(found) > MOST_TERMS:
        raise ValueError(f"an action gives at most {MOST_TERMS} conditions")
    try:
        for each in found:
            if each.span:
                units.seconds(each.span, round_length=_ANY_ROUND)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return tuple(found)


def tidy_inflictions(text: str) -> str:
    """Return a text of conditions in lower case, as it is stored. Raises ValueError if it cannot be read."""
    inflictions_of(text)
    return fold(text)


@lru_cache(maxsize=1024)
def split_payload(text: str) -> tuple[str, str | None]:
    """Split what a failed save brings, such as `3d6 poison and poisoned for 1 h`, into its damage and its conditions.

    The damage is `0` if there is none, and the conditions are None if there are none. Raises ValueError if either
    cannot be read.
    """
    pieces = fold(text).split(" and ")
    damage = [piece for piece in pieces if is_damage(piece)]
    conditions = [piece for piece in pieces if not is_damage(piece)]
    return (
        tidy_damage(" plus ".join(damage)) if damage else "0",
        tidy_inflictions(" and ".join(conditions)) if conditions else None,
    )


def tidy_payload(text: str) -> str:
    """Return the damage and conditions that a failed save brings, in their usual spelling: `3d6 poison and prone`.

    Raises ValueError if the text has neither, or cannot be read.
    """
    damage, conditions = split_payload(text)
    pieces = [damage] if damage != "0" else []
    if conditions:
        pieces.append(conditions)
    if not pieces:
        raise ValueError("a rider does something, as in DC 11 STR or prone")
    return " and ".join(pieces)
