"""Estimate the work of a distribution from the shape of the roll, without doing any of it.

A unit of work is roughly a microsecond; the factors were fitted to icepool 2.1.
"""

import math
from typing import NamedTuple

from rules.dice.tree import Best, Chain, DiceGroup, Node
from rules.odds.exact.shapes import drops_dice, explosion_depth, is_plain, terms

MAX_WORK = 3_000_000
MAX_KEPT_FACES = 300  # icepool recurses once for each face of a pool's die
_PER_TOTAL = 5
_PER_GROUP = 30


class Size(NamedTuple):
    """Upper bounds on a distribution, and the work of making it."""

    totals: float
    span: float  # The highest total less the lowest.
    largest: float  # The largest total, ignoring the sign.
    bits: float  # The bits in a weight, since long whole numbers are slow.
    work: float


def estimate(node: Node) -> Size:
    """Estimate the size of an expression's distribution and the work of making it.

    It follows the steps of `weights.weigh`.
    """
    span = largest = bits = work = 0.0
    others = []
    for _, term in terms(node):
        if isinstance(term, int):
            largest += term
        elif isinstance(term, DiceGroup) and is_plain(term):
            added = term.count * (term.sides - 1)
            bits += term.count * math.log2(term.sides)
            work += term.count * (span + added / 2 + term.sides) * (0.1 + bits / 10_000)
            span += added
            largest += term.count * term.sides
        elif isinstance(term, Best):
            others.append(_best(term))
        else:
            others.append(_group(term) if isinstance(term, DiceGroup) else _product(term))
    size = Size(span + 1, span, largest, bits, work + (span + 1) * _PER_TOTAL)
    for other in others:
        size = _combine(size, other, size.span + other.span, size.largest + other.largest)
    return size


def _combine(left: Size, right: Size, span: float, largest: float) -> Size:
    """Estimate the result of joining two distributions by an operator."""
    pairs = left.totals * right.totals
    totals = min(pairs, span + 1)
    work = pairs * _per_pair(left.bits, right.bits) + totals * _PER_TOTAL + _PER_GROUP
    return Size(totals, span, largest, left.bits + right.bits, left.work + right.work + work)


def _per_pair(left_bits: float, right_bits: float) -> float:
    """Estimate the work of combining one pair of outcomes, whose weights have these numbers of bits."""
    return 0.3 + (left_bits + right_bits) / 5_000 + left_bits * right_bits / 600_000


def _product(chain: Chain) -> Size:
    """Estimate the size and work of the distribution of a chain of multiplications and divisions."""
    size = estimate(chain.first)
    for step in chain.steps:
        operand = estimate(step.operand)
        largest = size.largest * operand.largest if step.operator == "×" else size.largest
        size = _combine(size, operand, 2 * largest, largest)
    return size


def _best(best: Best) -> Size:
    """Estimate the size and work of keeping the best or worst of several expressions. Too much work is infinite."""
    sizes = [estimate(option) for option in best.options]
    size = sizes[0]
    for other in sizes[1:]:
        size = _combine(size, other, size.span + other.span, size.largest + other.largest)
    if best.pick.keep != 1 and drops_dice(best.pick):
        # Unlike dice make a costly pool: icepool follows every set of them through every total.
        totals = sum(each.totals for each in sizes)
        pool = math.inf if totals > MAX_KEPT_FACES else 3 ** len(sizes) * totals * (size.span + 30)
        return size._replace(work=size.work + pool)
    return size


def _group(dice: DiceGroup) -> Size:
    """Estimate the size and work of one group of dice, such as 4d6kh3.

    The work is infinite if it keeps among too many faces.
    """
    die = _worth(dice)
    count = dice.count
    kept = dice.keep or count
    span = kept * die.span
    bits = count * die.bits
    if not drops_dice(dice):
        work = (count - 1) * (span / 2 + 1) * (die.totals * _per_pair(bits / 2, die.bits) + _PER_TOTAL)
    elif kept == 1:
        work = die.totals * (10 + bits**1.6 / 5_000)
    elif die.totals > MAX_KEPT_FACES:
        work = math.inf
    else:
        sums = die.totals * die.span * kept**2 * (kept + 20) * 0.03
        choices = die.totals * (2 * die.totals + 12 * count * kept + 0.05 * count**2)
        work = (sums + choices) * (1 + (bits / 3_000) ** 2)
    return Size(span + 1, span, kept * die.largest, bits, die.work + work)


def _worth(dice: DiceGroup) -> Size:
    """Estimate the distribution of one die of a group, with its rerolls and explosions."""
    if dice.kind == "digits":
        faces = 6**dice.digits
        return Size(faces, dice.sides * 5 / 6, dice.sides, math.log2(faces), _PER_GROUP + faces * _PER_TOTAL)
    throws = explosion_depth(dice) + 1
    if dice.compound or not dice.target:
        scores = dice.sides
    elif dice.failure is None:
        scores = 2  # A success, or nothing.
    else:
        scores = 3
    exploding = 0 if dice.explode is None else min(scores, dice.sides - dice.explode + 1)
    totals = throws * scores
    bits = throws * math.log2(dice.sides) * (2 if dice.reroll_once else 1)
    chains = (throws - 1) * (exploding + 1) * (totals / 2 * (3 + bits / 1_000) + _PER_GROUP)
    return Size(totals, totals - 1, max(totals, dice.least or 0), bits, dice.sides * 2 + scores * _PER_TOTAL + chains)
