"""Count the ways to roll each total, in whole numbers."""

import operator
from collections import Counter
from itertools import accumulate, product

from icepool import Die, highest, lowest  # type: ignore[import-untyped]

from rules.dice import DiceError
from rules.dice.tree import OPERATIONS, Best, Chain, DiceGroup, Node
from rules.odds.exact.shapes import drops_dice, explosion_depth, face_ways, is_plain, lowest_face, terms


def weigh(node: Node, text: str) -> Die[int]:
    """Count the ways to roll each total of an expression.

    `text` is the roll as typed, for errors. All the plain dice and numbers of a sum are added in one quick pass, and
    icepool does the rest.
    """
    least = 0
    ways = [1]
    others: list[Die[int]] = []
    for sign, term in terms(node):
        if isinstance(term, int):
            least += sign * term
        elif isinstance(term, DiceGroup) and is_plain(term):
            low = lowest_face(term)
            high = low + term.sides - 1
            least += term.count * (low if sign > 0 else -high)
            for _ in range(term.count):
                ways = _add_die(ways, term.sides)
        else:
            die = _term(term, text)
            others.append(die if sign > 0 else -die)
    if (least, ways) != (0, [1]) or not others:
        others.append(Die(dict(enumerate(ways, least))))
    return sum(others[1:], others[0])


def _add_die(ways: list[int], sides: int) -> list[int]:
    """Return the ways to roll each total once one more die is added.

    Each new count is the sum of a window of old ones, which is the difference of two prefix sums.
    """
    sums = list(accumulate(ways))
    return list(map(operator.sub, sums + [sums[-1]] * (sides - 1), [0] * sides + sums))


def _term(term: DiceGroup | Chain | Best, text: str) -> Die[int]:
    """Work out the exact distribution of one term of a sum: a group of dice, a product, or a pick among expressions."""
    if isinstance(term, DiceGroup):
        return _group(term)
    if isinstance(term, Chain):
        return _product(term, text)
    options = [weigh(option, text) for option in term.options]
    if not drops_dice(term.pick):
        return sum(options[1:], options[0])
    choose = highest if term.pick.keep_highest else lowest
    return choose(options, keep=term.pick.keep)


def _product(chain: Chain, text: str) -> Die[int]:
    """Work out the exact distribution of a chain of × and /. Raises DiceError if a divisor could be zero."""
    total = weigh(chain.first, text)
    for step in chain.steps:
        operand = weigh(step.operand, text)
        if step.operator == "/" and operand.quantity(0):
            raise DiceError("The divisor could come to zero. Divide by something that cannot.", text, step.position)
        total = total.binary_operator(operand, OPERATIONS[step.operator])
    return total


def _group(dice: DiceGroup) -> Die[int]:
    """Work out the exact distribution of a group of dice, summing those that it keeps."""
    die = _worth(dice)
    if dice.keep is not None and drops_dice(dice):
        return die.highest(dice.count, dice.keep) if dice.keep_highest else die.lowest(dice.count, dice.keep)
    return sum([die] * (dice.count - 1), die)


def _worth(dice: DiceGroup) -> Die[int]:
    """Return the exact distribution of what one die of a group adds, with its rerolls and explosions."""
    if dice.kind == "digits":
        return Die([int("".join(digits)) for digits in product("123456", repeat=dice.digits)])
    if dice.kind == "fate":
        return Die([-1, 0, 1])
    throws: Counter[tuple[int, bool]] = Counter()
    for face in range(1, dice.sides + 1):
        explodes = dice.explode is not None and face >= dice.explode
        score = face if dice.compound else dice.score(face)
        throws[score, explodes] += face_ways(dice, range(face, face + 1))
    throws = +throws  # This drops the counts of 0, which are the faces that are always rerolled.
    times = list(throws.values())
    worth: Die[int] = Die([score for score, _ in throws], times=times)
    for _ in range(explosion_depth(dice)):
        worth = Die([worth + score if explodes else score for score, explodes in throws], times=times)
    return worth.map(dice.score) if dice.compound else worth
