"""The simple dice that weapons and tables use."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules.dice.errors import DiceError
from rules.dice.parser import parse
from rules.dice.tree import Chain, DiceGroup, Negative, Node


@dataclass(frozen=True, slots=True)
class Plain:
    """Dice worth (their sum + plus) × times. A bare number has count 0, sides 6 and its value in `plus`."""

    count: int
    sides: int
    plus: int = 0
    times: int = 1

    def __str__(self) -> str:
        """Write the dice in notation, such as `2d6+1` or `(2d6+1)×10`, or as a number if there are no dice."""
        if not self.count:
            return str(self.plus * self.times)
        text = f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")
        if self.times == 1:
            return text
        return f"({text})×{self.times}" if self.plus else f"{text}×{self.times}"


@lru_cache(maxsize=1024)
def plain(text: str) -> Plain:
    """Parse simple dice, such as `2D+1`, `1d6 x 10`, `2DD`, `(1d6+1)×10` or `3`. Anything fancier raises DiceError."""
    parsed = parse(text)
    found = _simplify(parsed.expression)
    if found is None or parsed.label or parsed.check or parsed.repeats > 1 or parsed.more:
        raise DiceError("Only plain dice work here, with no words after them: 2d6, 3d6-3, 1d6×10 or a number.", text)
    return found


def _simplify(node: Node) -> Plain | None:
    """Reduce an expression to plain dice, or return None if it is fancier than that."""
    if isinstance(node, int):
        return Plain(0, 6, node)
    if isinstance(node, Negative):
        return Plain(0, 6, -node.operand) if isinstance(node.operand, int) else None
    if isinstance(node, DiceGroup):
        modified = node.reroll or node.explode or node.keep or not node.counts_as_shown
        return None if modified or node.kind != "numbered" else Plain(node.count, node.sides)
    return _simplify_chain(node) if isinstance(node, Chain) else None


def _simplify_chain(chain: Chain) -> Plain | None:
    """Reduce a chain of operations to plain dice, or return None if it cannot be written so."""
    found = _simplify(chain.first)
    for step in chain.steps:
        operand = _simplify(step.operand)
        if found is None or operand is None:
            return None
        found = _combine(found, step.operator, operand)
    return found


def _combine(left: Plain, operator: str, right: Plain) -> Plain | None:
    """Apply an operator to two plain dice, or return None if the result is not plain."""
    if right.count and operator in "+×":
        left, right = right, left
    if right.count:
        return None
    if operator == "×" and right.plus > 0:
        return replace(left, times=left.times * right.plus) if left.count else Plain(0, 6, left.plus * right.plus)
    if operator in "+-" and left.times == 1:
        return replace(left, plus=left.plus + (right.plus if operator == "+" else -right.plus))
    return None
