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


class DiceGroup(NamedTuple):
    """A group of like dice. Each is rerolled, exploded, bounded and scored in that order; then some are kept."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    sides: int
    notation: str
    kind: Literal["numbered", "digits", "fate", "totals"] = "numbered"  # digits: d66, d666; totals: see Best
    reroll: range = range(0)
    reroll_once: bool = False
    explode: int | None = None  # on this face and above
    compound: bool = False  # a die and those that it explodes into make one face
    least: int | None = None  # a lower face counts as this
    most: int | None = None
    target: range = range(0)  # count these faces, in place of adding them
    failure: int | None = None  # and take one off for each face of this or less
    keep: int | None = None
    keep_highest: bool = True

    @property
    def cost(self) -> int:
        """How many dice are thrown for the group before any reroll or explosion. A d66 counts as two."""
        return self.count * self.digits if self.kind == "digits" else self.count

    @property
    def digits(self) -> int:
        """How many d6 make up one die of the kind `digits`: 2 for a d66."""
        return len(str(self.sides))

    @property
    def counts_as_shown(self) -> bool:
        """Whether each face is worth its own number, with no min, max or counting of successes."""
        return not (self.target or self.least or self.most)

    def bounded(self, face: int) -> int:
        """Return the face, raised to the group's min or lowered to its max."""
        face = max(face, self.least) if self.least else face
        return min(face, self.most) if self.most else face

    def score(self, face: int) -> int:
        """Return what a face adds to the total: its own number, after any min or max.

        When successes are counted, it is 1 for a success, -1 for a failure and otherwise 0.
        """
        face = self.bounded(face)
        if not self.target:
            return face
        if face in self.target:
            return 1
        return -1 if self.failure is not None and face <= self.failure else 0


class Negative(NamedTuple):
    """A term with a minus sign before it."""

    operand: "Node"


class Operation(NamedTuple):
    """One link of a `Chain`: an operator, its right operand, and where the operator was typed."""

    operator: str
    operand: "Node"
    position: int


class Chain(NamedTuple):
    """A sum or a product, worked from left to right. It is flat, so only brackets make the tree deep."""

    first: "Node"
    steps: tuple[Operation, ...]

    @property
    def is_sum(self) -> bool:
        """Whether the chain adds and subtracts, as opposed to multiplying and dividing."""
        return self.steps[0].operator in "+-"


class Tagged(NamedTuple):
    """A term with a label of its own: 2d8[cut]."""

    operand: "Node"
    tag: str


class Best(NamedTuple):
    """A choice between rolls, as in {1d8, 1d6}kh1.

    Their totals are kept or dropped as if they were the faces of `pick`.
    """

    options: tuple["Node", ...]
    pick: DiceGroup


Node = int | DiceGroup | Negative | Chain | Tagged | Best


class TotalTest(NamedTuple):
    """A test of the total: `target` or more, or `target` or less."""

    target: int
    at_least: bool = True

    def margin(self, total: int) -> int:
        """Return by how much the total passes the test. Zero or more is a success."""
        return total - self.target if self.at_least else self.target - total

    def __str__(self) -> str:
        """Write the test as `8+` or `≤8`, or with `≥` for a negative target that must be reached."""
        if not self.at_least:
            return f"≤{self.target}"
        return f"{self.target}+" if self.target >= 0 else f"≥{self.target}"


class Roll(NamedTuple):
    """A parsed roll. `str()` gives notation that reads back as the same roll, without the label or `more`."""

    expression: Node
    repeats: int = 1
    check: TotalTest | None = None
    label: str = ""
    hint: str = ""
    text: str = ""
    more: tuple["Roll", ...] = ()  # the rolls after semicolons

    def __str__(self) -> str:
        """Write the roll in notation, with its repeats and its test, and without its label or any further rolls."""
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        return repeats + write(self.expression) + (f" vs {self.check}" if self.check else "")


def write(
    node: Node,
    group: Callable[[DiceGroup], str] = lambda dice: dice.notation,
    tag: Callable[[str], str] = "[{}]".format,
) -> str:
    """Write an expression in dice notation.

    `group` gives the text of each group of dice, and is called from left to right. `tag` gives the text of each term's
    label.
    """
    if isinstance(node, DiceGroup):
        return group(node)
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Chain):
        in_sum = node.is_sum
        text = _operand(node.first, group, tag, in_sum)
        for step in node.steps:
            text += f" {step.operator} {_operand(step.operand, group, tag, in_sum)}"
        return text
    if isinstance(node, Negative):
        return "-" + _operand(node.operand, group, tag, in_sum=False)
    if isinstance(node, Tagged):
        return _operand(node.operand, group, tag, in_sum=False) + tag(node.tag)
    return "{" + ", ".join([write(option, group, tag) for option in node.options]) + "}" + group(node.pick)


def _operand(node: Node, group: Callable[[DiceGroup], str], tag: Callable[[str], str], in_sum: bool) -> str:
    """Write one operand, in brackets if it needs them."""
    text = write(node, group, tag)
    return f"({text})" if isinstance(node, Chain) and (node.is_sum or not in_sum) else text


def rebuilt(node: Node, change: Callable[[DiceGroup], DiceGroup]) -> Node:
    """Return a copy of an expression in which each group of dice is replaced by what `change` gives for it."""
    if isinstance(node, Negative | Tagged):
        return node._replace(operand=rebuilt(node.operand, change))
    if isinstance(node, Chain):
        steps = tuple(step._replace(operand=rebuilt(step.operand, change)) for step in node.steps)
        return Chain(rebuilt(node.first, change), steps)
    if isinstance(node, Best):
        return node._replace(options=tuple(rebuilt(option, change) for option in node.options))
    return change(node) if isinstance(node, DiceGroup) else node
