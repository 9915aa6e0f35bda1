"""Text to tree, by recursive descent.

roll    = [repeats "#"] sum [test] [edge] [label]
sum     = product {("+" | "-") product}
product = operand {("×" | "/") operand}
operand = {sign} (dice {modifier} | number | "(" sum ")") [edge]
"""

import re
from functools import lru_cache

from rules.dice.errors import DiceError
from rules.dice.labels import read_label
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_REPEATS, MAX_SIDES
from rules.dice.modifiers import read_modifiers, with_edge
from rules.dice.scanner import DIE_END, EDGE, TARGET, Scanner
from rules.dice.tree import Chain, Check, Dice, Negative, Node, Roll, Step

_OPERAND_AHEAD = rf"(?=[-+ ]*(?:[0-9(]|d[df]?{DIE_END}))"
_REPEATS = re.compile(rf" *(?P<count>[0-9]+) *#{_OPERAND_AHEAD}")
_DICE = (
    r"(?:(?P<count>[0-9]+)(?P<before> *))?d"
    rf"(?:(?:(?P<after> +)(?!{TARGET}|[0-9]+(?![0-9]|{DIE_END})))?(?P<sides>[0-9]+|%)|(?P<letter>[df])?{DIE_END})"
)
_OPERAND = re.compile(rf"(?P<signs>[-+ ]*)(?:(?P<dice>{_DICE})|(?P<number>[0-9]+)|(?P<bracket>\()|)")
_OPERATOR = re.compile(rf" *(?:(?P<operator>[-+*/]|x{_OPERAND_AHEAD})|(?P<edge>{EDGE}))")
_OPERATORS = {"+": "+", "-": "-", "*": "×", "x": "×", "/": "/"}
_CLOSE = re.compile(r" *\)")
_EDGE = re.compile(rf" *(?P<edge>{EDGE})")
_TARGET = re.compile(rf" +(?={TARGET})(?P<number>[0-9]+) *\+")
_COMPARISON = re.compile(r" *(?P<compare>[<>] ?=|[<>≤≥]) *(?P<sign>[-+]?) *(?P<number>[0-9]+)")


@lru_cache(maxsize=1024)  # a table makes the same few rolls all evening
def parse(text: str) -> Roll:
    """Read a roll, or raise DiceError."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long. Shorten it.", text, MAX_LENGTH)
    if not text.strip():
        raise DiceError("There is nothing to roll. Try 2d6+1.", text)
    return _Parser(text).roll()


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.repeats = 1
        self.depth = 0
        self.operator = ""  # read, but not yet used
        self.dice_spent = 0
        self.groups: list[Dice] = []
        self.edge = ""  # "boon" or its like, for the first group
        self.writes_dice_tight = False

    def roll(self) -> Roll:
        if "#" in self.folded and (found := self.take(_REPEATS)):
            self.repeats = int(found["count"])
            if not 1 <= self.repeats <= MAX_REPEATS:
                raise self.error(f"A roll can be repeated from 1 to {MAX_REPEATS} times.", 0)
        expression = self.sum()
        check, hint, label = None, "", ""
        if self.position < len(self.text):
            check, hint = self.check(expression)
            while check and (found := self.take(_EDGE)):
                self.add_edge(found)
            label = read_label(self)
        if self.edge:
            expression = _swap(expression, self.groups[0], with_edge(self.groups[0], self.edge))
        return Roll(expression, self.repeats, check, label, hint, self.text)

    def sum(self) -> Node:
        first = self.product()
        steps = []
        while self.operator:
            operator, position = self.operator, self.position - 1
            steps.append(Step(operator, self.product(), position))
        return Chain(first, tuple(steps)) if steps else first

    def product(self) -> Node:
        first = self.operand()
        steps = []
        while self.operator in ("×", "/"):
            operator, position = self.operator, self.position - 1
            operand = self.operand()
            if operator == "/" and operand == 0:
                raise self.error("Nothing can be divided by zero. Divide by another number.", position)
            steps.append(Step(operator, operand, position))
        if not steps:
            return first
        product = Chain(first, tuple(steps))
        if _largest(product) > MAX_NUMBER:
            raise self.error(f"That could multiply to more than {MAX_NUMBER:,}. Use smaller numbers.", position)
        return product

    def operand(self) -> Node:
        """Read an operand, and the operator after it into `self.operator`."""
        found = self.take(_OPERAND)
        if not found or found.lastgroup == "signs":
            raise self.error("Dice or a number must come here, as in 2d6+1. A label goes last, after #.")
        node: Node
        if found.lastgroup == "number":
            node = self.number(found, "number")
        elif found.lastgroup == "bracket":
            node = self.bracket(found.start("bracket"))
        else:
            node = self.dice(found)
            if found["letter"] == "d":
                node = Chain(node, (Step("×", 10, found.end()),))
        while (after := self.take(_OPERATOR)) and after["edge"]:
            self.add_edge(after)
        self.operator = _OPERATORS[after["operator"]] if after else ""
        if "-" in found["signs"] and found["signs"].count("-") % 2:
            return node.operand if isinstance(node, Negative) else Negative(node)
        return node

    def bracket(self, opened: int) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"Brackets can go at most {MAX_DEPTH} deep. Remove some.", opened)
        inside = self.sum()
        if not self.take(_CLOSE):
            raise self.error("A bracket is still open. Close it with ).")
        self.depth -= 1
        return inside

    def dice(self, found: re.Match[str]) -> Dice:
        if found["before"] or found["after"]:
            self.refuse_doubtful_spaces(found)
        else:
            self.writes_dice_tight = True
        count = int(found["count"] or 1)
        if count < 1:
            raise self.error("Roll at least one die.", found.start("dice"))
        dice = self.bare_dice(found, count)
        self.spend(dice.cost, found.start("dice"))
        dice = read_modifiers(self, dice)
        self.groups.append(dice)
        return dice

    def bare_dice(self, found: re.Match[str], count: int) -> Dice:
        if found["letter"] == "f":
            return Dice(count, 3, f"{count}dF", "fate")
        if found["sides"] == "%":
            return Dice(count, 100, f"{count}d%")
        sides = int(found["sides"] or 6)
        if not 1 <= sides <= MAX_SIDES:
            raise self.error(f"A die has from 1 to {MAX_SIDES:,} sides.", found.start("sides"))
        return Dice(count, sides, f"{count}d{sides}", "d66" if sides == 66 else "numbered")

    def refuse_doubtful_spaces(self, found: re.Match[str]) -> None:
        """Spaces inside dice are fine, unless a forgotten + is as likely: "d20+5 d4", "2D 8"."""
        if found["before"] and self.writes_dice_tight:
            raise self.error("Join the number to its dice, as in 2d6, or put + between them.", found.start("dice"))
        if found["after"] and found["before"] == "" and found["sides"] not in ("6", "%"):
            raise self.error("Join the sides to the d, as in 2d8, or write a test, as in 2D 8+.", found.start("sides"))

    def spend(self, dice: int, position: int) -> None:
        self.dice_spent += dice * self.repeats
        if self.dice_spent > MAX_DICE:
            raise self.error(f"A roll can use at most {MAX_DICE:,} dice, repeats included. Roll fewer.", position)

    def add_edge(self, found: re.Match[str]) -> None:
        if len(self.groups) != 1:
            raise self.error(f"Put {found['edge']} straight after the first dice, as in d20 adv + d4.", found.start())
        if self.edge or self.groups[0].keep is not None:
            raise self.error("Use only one of boon, bane, adv, dis, keep and drop.", found.start())
        self.spend(self.groups[0].cost // self.groups[0].count, found.start())
        self.edge = found["edge"]

    def check(self, expression: Node) -> tuple[Check | None, str]:
        """The test of the total, and a hint if it looks like another bot's way to count successes."""
        if found := self.take(_TARGET):
            return Check(self.number(found, "number")), ""
        found = self.take(_COMPARISON)
        if not found:
            return None, ""
        target = self.number(found, "number") * (-1 if found["sign"] == "-" else 1)
        target += {">": 1, "<": -1}.get(found["compare"], 0)
        check = Check(target, at_least=found["compare"][0] in ">≥")
        return check, _pool_hint(expression, check)


def _pool_hint(node: Node, check: Check) -> str:
    if not isinstance(node, Dice) or node.kind != "numbered" or node.target is not None:
        return ""
    if (node.keep or node.count) == 1 or not check.at_least or not 1 < check.target <= node.sides:
        return ""
    return f"This tests the total. To count the dice that show {check}, roll {node.notation}t{check.target}."


def _largest(node: Node) -> int:
    """A bound on the size of anything that this expression works out on its way."""
    if isinstance(node, int):
        return node
    if isinstance(node, Dice):
        return (MAX_DICE if node.explode else node.count) * node.sides
    if isinstance(node, Negative):
        return _largest(node.operand)
    largest = _largest(node.first)
    for step in node.steps:
        if node.is_sum:
            largest += _largest(step.operand)
        elif step.operator == "×":
            largest *= max(1, _largest(step.operand))
    return largest


def _swap(node: Node, old: Dice, new: Dice) -> Node:
    if isinstance(node, Negative):
        return Negative(_swap(node.operand, old, new))
    if isinstance(node, Chain):
        steps = tuple(step._replace(operand=_swap(step.operand, old, new)) for step in node.steps)
        return Chain(_swap(node.first, old, new), steps)
    return new if node is old else node
