"""Text to tree, by recursive descent.

rolls   = roll {";" roll}
roll    = [repeats "#"] sum [test] [edge] [label]
sum     = product {("+" | "-") product}
product = operand {("×" | "/") operand}
operand = {sign} (dice {modifier} | number | "(" sum ")" | "{" sum {"," sum} "}" [keep]) [edge] ["[" tag "]"]
"""

import re
from functools import lru_cache

from rules.dice.errors import DiceError, one_line
from rules.dice.hints import hint_for
from rules.dice.labels import read_label
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_REPEATS, MAX_SIDES
from rules.dice.modifiers import read_modifiers, with_edge
from rules.dice.scanner import DICE_AHEAD, DIE_END, EDGE, TARGET, Scanner
from rules.dice.tree import Best, Chain, DiceGroup, Negative, Node, Operation, Roll, Tagged, TotalTest, rebuilt

_OPERAND_AHEAD = rf"(?=[-+ ]*(?:[0-9({{]|d[df]?{DIE_END}))"
_REPEATS = re.compile(rf" *(?P<count>[0-9]+) *#{_OPERAND_AHEAD}")
_REPEATED_WORD = re.compile(r" *[0-9]+#(?=[^\W\d])")
_SPACED_REPEATS = re.compile(rf" *(?P<count>[0-9]+) +(?=[0-9d]){DICE_AHEAD}(?P<dice>[^ ;]{{1,30}})")
_DICE = (
    r"(?:(?P<count>[0-9]+)(?P<before> *))?d"
    rf"(?:(?:(?P<after> +)(?!{TARGET}|[0-9]+(?![0-9]|{DIE_END})))?(?P<sides>[0-9]+|%)|(?P<letter>[df])?{DIE_END})"
)
_OPERAND = re.compile(rf"(?P<signs>[-+ ]*)(?:(?P<dice>{_DICE})|(?P<number>[0-9]+)|(?P<bracket>[({{])|)")
_OPERATOR = re.compile(rf" *(?:(?P<operator>[-+*/]|x{_OPERAND_AHEAD})|(?P<edge>{EDGE}))")
_OPERATORS = {"+": "+", "-": "-", "*": "×", "x": "×", "/": "/"}
_CLOSE = re.compile(r" *\)")
_COMMA = re.compile(r" *,")
_CLOSE_BRACE = re.compile(r" *\}")
_SEMICOLON = re.compile(r" *;(?: *$)?")
_TAG = re.compile(r"(?P<space> *)\[ *(?P<tag>[^\W\d][^][#;]*)\](?=(?P<goes_on> *[-+*/,)}])?)")
_EDGE = re.compile(rf" *(?P<edge>{EDGE})")
_TARGET = re.compile(rf" +(?={TARGET})(?P<number>[0-9]+) *\+")
_VERSUS = r" *(?:vs\.?|versus) *(?:(?:dc|ac|tn) *)?"
_AGAINST = re.compile(rf"{_VERSUS}(?P<number>[0-9]+)\b(?: *\+(?! *[0-9(]))?")
_COMPARISON = re.compile(rf"(?:{_VERSUS})? *(?P<compare>[<>] ?=|[<>≤≥]) *(?P<sign>[-+]?) *(?P<number>[0-9]+)")


@lru_cache(maxsize=1024)  # a table makes the same few rolls all evening
def parse(text: str) -> Roll:
    """Parse dice notation such as `2d6+1 8+ # Stealth` into a `Roll`, throwing nothing.

    Raises DiceError if it cannot.
    """
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long. Shorten it.", text, MAX_LENGTH)
    if not text.strip():
        raise DiceError("There is nothing to roll. Try 2d6+1.", text)
    return _Parser(text).rolls()


class _Parser(Scanner):
    """Reads one text. Most methods read the rule of the grammar that they are named after."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.repeats = 1
        self.depth = 0
        self.operator = ""  # read, but not yet used
        self.dice_spent = 0
        self.groups: list[DiceGroup] = []
        self.edge = ""  # "boon" or its like, for the first group
        self.writes_dice_tight = False  # whether this roll has had dice with no space inside, such as "2d6"
        self.writes_tags = False  # whether any term has had a [tag]

    def rolls(self) -> Roll:
        """Read the whole text, and return its first roll with those after semicolons in `more`.

        Raises DiceError if there are too many rolls, repeats included.
        """
        rolls = [self.roll()]
        while ";" in self.folded and self.take(_SEMICOLON) and self.position < len(self.text):
            start = self.position
            rolls.append(self.roll())
            if sum(each.repeats for each in rolls) > MAX_REPEATS:
                raise self.error(f"At most {MAX_REPEATS} rolls can be made at once, repeats included.", start)
        first, *more = rolls
        return first._replace(more=tuple(more)) if more else first

    def roll(self) -> Roll:
        """Read one roll from the cursor: its repeats, expression, test, any boon or bane, and label.

        It also gives the roll a hint, if another bot would read it otherwise. Raises DiceError if it is malformed.
        """
        start = self.position
        self.groups = []
        self.edge = ""
        self.writes_dice_tight = False
        self.repeats = self.read_repeats()
        expression = self.sum()
        check = None
        label = ""
        if self.position < len(self.text):
            if not self.groups and (found := _SPACED_REPEATS.match(self.folded, start)):
                count = found["count"]
                dice = found["dice"]
                raise self.error(f"To roll {count} times, write {count}#{dice}. To add, write {count}+{dice}.")
            check = self.check()
            while check and (found := self.take(_EDGE)):
                self.add_edge(found)
            label = read_label(self, self.groups)
        if self.edge:
            plain = self.groups[0]
            self.groups[0] = with_edge(plain, self.edge, check)
            expression = rebuilt(expression, lambda dice: self.groups[0] if dice is plain else dice)
        roll = Roll(expression, self.repeats, check, label, "", self.text)
        hint = hint_for(roll, self.folded[start : self.position], self.groups)
        return roll._replace(hint=hint) if hint else roll

    def read_repeats(self) -> int:
        """Read the `3#` before a roll, and return the count, or 1 if there is none.

        Raises DiceError for a count out of range, or one followed by a word in place of dice.
        """
        start = self.position
        if "#" not in self.folded:
            return 1
        if not (found := self.take(_REPEATS)):
            if self.take(_REPEATED_WORD):
                raise self.error("Dice or one of your macros must follow the number of repeats, as in 3#2d6.")
            return 1
        if not 1 <= int(found["count"]) <= MAX_REPEATS:
            raise self.error(f"A roll can be repeated from 1 to {MAX_REPEATS} times.", start)
        return int(found["count"])

    def sum(self) -> Node:
        """Parse products joined by + and -. A lone product is returned as it is."""
        first = self.product()
        steps = []
        while self.operator:
            operator = self.operator
            position = self.position - 1
            steps.append(Operation(operator, self.product(), position))
        return Chain(first, tuple(steps)) if steps else first

    def product(self) -> Node:
        """Parse operands joined by × and /.

        A lone operand is returned as it is. Raises DiceError for a division by zero, or a result that could be too
        large.
        """
        first = self.operand()
        steps = []
        while self.operator in ("×", "/"):
            operator = self.operator
            position = self.position - 1
            operand = self.operand()
            if operator == "/" and operand == 0:
                raise self.error("Nothing can be divided by zero. Divide by another number.", position)
            steps.append(Operation(operator, operand, position))
        if not steps:
            return first
        product = Chain(first, tuple(steps))
        if _largest(product) > MAX_NUMBER:
            raise self.error(f"That could multiply to more than {MAX_NUMBER:,}. Use smaller numbers.", position)
        return product

    def operand(self) -> Node:
        """Read dice, a number or a bracket, with any signs, tag and boon or bane.

        `2DD` is 2d6×10. The operator after it is read too, into `self.operator`, which is empty if there is none.
        Raises DiceError if no operand comes next.
        """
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
                node = Chain(node, (Operation("×", 10, found.end()),))
        node = self.tagged(node)
        while (after := self.take(_OPERATOR)) and after["edge"]:
            self.add_edge(after)
            node = self.tagged(node)
        self.operator = _OPERATORS[after["operator"]] if after else ""
        if "-" in found["signs"] and found["signs"].count("-") % 2:
            return node.operand if isinstance(node, Negative) else Negative(node)
        return node

    def bracket(self, opened: int) -> Node:
        """Read what stands in round brackets or braces, which were opened at the position `opened`.

        Raises DiceError if they are left open or nested too deep.
        """
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"Brackets can go at most {MAX_DEPTH} deep. Remove some.", opened)
        inside = self.sum()
        if self.folded[opened] == "{":
            inside = self.best(inside, opened)
        elif not self.take(_CLOSE):
            raise self.error("A bracket is still open. Close it with ).")
        self.depth -= 1
        return inside

    def best(self, first: Node, opened: int) -> Best:
        """Read the rest of `{1d8, 1d6}kh1`, whose first option has been read.

        Raises DiceError if the brace is left open or holds only one option.
        """
        options = [first]
        while self.take(_COMMA):
            options.append(self.sum())
        if not self.take(_CLOSE_BRACE):
            raise self.error("A brace is still open. Close it with }.")
        if len(options) == 1:
            raise self.error("Braces choose between rolls with commas between them, as in {1d8,1d6}kh1.", opened)
        return Best(tuple(options), read_modifiers(self, DiceGroup(len(options), 0, "", "totals")))

    def tagged(self, node: Node) -> Node:
        """Read the `[tag]` that follows a node, and return the node wrapped in it, or unchanged if none follows.

        A tag after a space that ends the expression, as in `2d6 [fire]`, is left unread to be the whole roll's label,
        unless an earlier term had a tag.
        """
        found = "[" in self.folded and self.peek(_TAG)
        if not found or (found["space"] and not found["goes_on"] and not self.writes_tags):
            return node
        self.position = found.end()
        self.writes_tags = True
        return Tagged(node, " ".join(one_line(self.text[found.start("tag") : found.end("tag")]).split()))

    def dice(self, found: re.Match[str]) -> DiceGroup:
        """Finish reading the group of dice that `found` matched, with its modifiers, and add it to `self.groups`.

        Its dice count against the limit that all the rolls of the text share. Raises DiceError past that limit, and for
        no dice or doubtful spaces.
        """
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

    def bare_dice(self, found: re.Match[str], count: int) -> DiceGroup:
        """Make the group of dice that was matched, before any modifiers.

        With no sides they are d6. `d%` is a d100, `dF` is a Fate die, and a d66 or d666 is read as digits. Raises
        DiceError for sides out of range.
        """
        if found["letter"] == "f":
            return DiceGroup(count, 3, f"{count}dF", "fate")
        if found["sides"] == "%":
            return DiceGroup(count, 100, f"{count}d%")
        sides = int(found["sides"] or 6)
        if not 1 <= sides <= MAX_SIDES:
            raise self.error(f"A die has from 1 to {MAX_SIDES:,} sides.", found.start("sides"))
        as_digits = sides > 6 and not str(sides).strip("6")
        return DiceGroup(count, sides, f"{count}d{sides}", "digits" if as_digits else "numbered")

    def refuse_doubtful_spaces(self, found: re.Match[str]) -> None:
        """Refuse spaces inside dice where a forgotten + is as likely: "d20+5 d4", "2D 8"."""
        if found["before"] and self.writes_dice_tight:
            raise self.error("Join the number to its dice, as in 2d6, or put + between them.", found.start("dice"))
        if found["after"] and found["before"] == "" and found["sides"] not in ("6", "%"):
            raise self.error("Join the sides to the d, as in 2d8, or write a test, as in 2D 8+.", found.start("sides"))

    def spend(self, dice: int, position: int) -> None:
        """Count so many dice, times the repeats, against `MAX_DICE`, which all the rolls of the text share.

        Past that limit it raises a DiceError that points at `position`.
        """
        self.dice_spent += dice * self.repeats
        if self.dice_spent > MAX_DICE:
            raise self.error(f"A roll can use at most {MAX_DICE:,} dice, repeats included. Roll fewer.", position)

    def add_edge(self, found: re.Match[str]) -> None:
        """Note a boon, bane, adv or dis for the first group of dice, and count its extra die against the limit.

        Raises DiceError unless exactly one group has been read, which has no other such word and no keep or drop.
        """
        if len(self.groups) != 1:
            raise self.error(f"Put {found['edge']} straight after the first dice, as in d20 adv + d4.", found.start())
        if self.edge or self.groups[0].keep is not None:
            raise self.error("Use only one of boon, bane, adv, dis, keep and drop.", found.start())
        self.spend(self.groups[0].cost // self.groups[0].count, found.start())
        self.edge = found["edge"]

    def check(self) -> TotalTest | None:
        """Read a test of the total, such as `8+`, `vs 15` or `<=45`, or return None if none comes next.

        A strict comparison becomes an inclusive one: `>7` is `8+`.
        """
        if found := self.take(_TARGET) or self.take(_AGAINST):
            return TotalTest(self.number(found, "number"))
        found = self.take(_COMPARISON)
        if not found:
            return None
        target = self.number(found, "number") * (-1 if found["sign"] == "-" else 1)
        target += {">": 1, "<": -1}.get(found["compare"], 0)
        return TotalTest(target, at_least=found["compare"][0] in ">≥")


def _largest(node: Node) -> int:
    """Return an upper bound on the size of any number that this expression can work out, on the way or at the end."""
    if isinstance(node, int):
        return node
    if isinstance(node, DiceGroup):
        return (MAX_DICE if node.explode else node.count) * max(node.sides, node.least or 0)
    if isinstance(node, Negative | Tagged):
        return _largest(node.operand)
    if isinstance(node, Best):
        return sum(map(_largest, node.options))
    largest = _largest(node.first)
    for step in node.steps:
        if node.is_sum:
            largest += _largest(step.operand)
        elif step.operator == "×":
            largest *= max(1, _largest(step.operand))
    return largest
