"""A roll as it was read: immutable, with nothing thrown yet.

The nodes are named tuples because a frozen dataclass takes much longer to make.
"""

import operator
from collections.abc import Callable
from typing import Literal, NamedTuple

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


class Dice(NamedTuple):
    """A group of like dice. Each is rerolled, exploded and scored in that order; then some are kept."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    sides: int
    notation: str
    kind: Literal["numbered", "d66", "fate"] = "numbered"
    reroll: range = range(0)
    reroll_once: bool = False
    explode: int | None = None  # on this face and above
    target: int | None = None  # count the faces of this or more, in place of adding them
    failure: int | None = None  # and take one off for each face of this or less
    keep: int | None = None
    keep_highest: bool = True

    @property
    def cost(self) -> int:
        """The dice thrown before any reroll or explosion."""
        return self.count * 2 if self.kind == "d66" else self.count

    def score(self, face: int) -> int:
        """What a face adds to the total."""
        if self.target is None:
            return face
        if face >= self.target:
            return 1
        return -1 if self.failure is not None and face <= self.failure else 0


class Negative(NamedTuple):
    operand: "Node"


class Step(NamedTuple):
    operator: str
    operand: "Node"
    position: int


class Chain(NamedTuple):
    """A sum or a product, worked from left to right. It is flat, so only brackets make the tree deep."""

    first: "Node"
    steps: tuple[Step, ...]

    @property
    def is_sum(self) -> bool:
        return self.steps[0].operator in "+-"


Node = int | Dice | Negative | Chain


class Check(NamedTuple):
    """A test of the total: `target` or more, or `target` or less."""

    target: int
    at_least: bool = True

    def margin(self, total: int) -> int:
        """Zero or more is a success."""
        return total - self.target if self.at_least else self.target - total

    def __str__(self) -> str:
        if not self.at_least:
            return f"≤{self.target}"
        return f"{self.target}+" if self.target >= 0 else f"≥{self.target}"


class Roll(NamedTuple):
    """`str()` gives notation that reads back as the same roll, without the label."""

    expression: Node
    repeats: int = 1
    check: Check | None = None
    label: str = ""
    hint: str = ""
    text: str = ""

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        return repeats + write(self.expression) + (f" {self.check}" if self.check else "")


def write(node: Node, group: Callable[[Dice], str] = lambda dice: dice.notation) -> str:
    """Write an expression out, calling `group` for each group of dice from left to right."""
    if isinstance(node, Dice):
        return group(node)
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Negative):
        return "-" + _operand(node.operand, group, in_sum=False)
    in_sum = node.is_sum
    text = _operand(node.first, group, in_sum)
    for step in node.steps:
        text += f" {step.operator} {_operand(step.operand, group, in_sum)}"
    return text


def _operand(node: Node, group: Callable[[Dice], str], in_sum: bool) -> str:
    text = write(node, group)
    return f"({text})" if isinstance(node, Chain) and (node.is_sum or not in_sum) else text
