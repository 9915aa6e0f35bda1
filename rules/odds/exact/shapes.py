"""Facts about an expression that the estimate and the real work must agree on."""

import math
from collections.abc import Iterator

from rules.dice.tree import Best, Chain, DiceGroup, Negative, Node, Tagged

NEGLIGIBLE = 1e-6  # the chance that any die of a group explodes past its cut-off


def groups(node: Node) -> Iterator[DiceGroup]:
    """Yield each group of dice in an expression, from left to right."""
    if isinstance(node, DiceGroup):
        yield node
    elif isinstance(node, Negative | Tagged):
        yield from groups(node.operand)
    elif isinstance(node, Best):
        for option in node.options:
            yield from groups(option)
    elif isinstance(node, Chain):
        yield from groups(node.first)
        for step in node.steps:
            yield from groups(step.operand)


def is_plain(dice: DiceGroup) -> bool:
    """Whether a group just adds up its dice as they fall: no reroll, explosion, drop, rescoring or digit dice (d66)."""
    return dice.kind != "digits" and dice.counts_as_shown and not (dice.reroll or dice.explode or drops_dice(dice))


def drops_dice(dice: DiceGroup) -> bool:
    """Whether the group keeps fewer dice than it throws."""
    return dice.keep is not None and dice.keep < dice.count


def lowest_face(dice: DiceGroup) -> int:
    """Return the lowest face of the group's dice: -1 for Fate dice, and otherwise 1."""
    return -1 if dice.kind == "fate" else 1


def terms(node: Node, sign: int = 1) -> Iterator[tuple[int, int | DiceGroup | Chain | Best]]:
    """Flatten an expression into the signed terms of a sum: numbers, groups of dice, products and choices."""
    if isinstance(node, Negative):
        yield from terms(node.operand, -sign)
    elif isinstance(node, Tagged):
        yield from terms(node.operand, sign)
    elif isinstance(node, Chain) and node.is_sum:
        yield from terms(node.first, sign)
        for step in node.steps:
            yield from terms(step.operand, sign if step.operator == "+" else -sign)
    else:
        yield sign, node


def face_ways(dice: DiceGroup, faces: range) -> int:
    """Return the relative weight of one die's ending on any of these faces, after any rerolls.

    Divide it by the weight of all the faces to get a chance.
    """
    rerolled = len(range(max(faces.start, dice.reroll.start), min(faces.stop, dice.reroll.stop)))
    standing = len(faces) - rerolled
    return standing * dice.sides + len(faces) * len(dice.reroll) if dice.reroll_once else standing


def explosion_depth(dice: DiceGroup) -> int:
    """Return how many explosions of one die to follow, so that more are negligibly rare. 0 if it never explodes."""
    if dice.explode is None:
        return 0
    chance = face_ways(dice, range(dice.explode, dice.sides + 1)) / face_ways(dice, range(1, dice.sides + 1))
    return max(1, math.ceil(math.log(NEGLIGIBLE / dice.count, chance)) - 1) if chance else 1
