"""Tree to result: throw the dice and do the arithmetic."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_DICE
from rules.dice.outcomes import Die, Outcome, Pool
from rules.dice.parser import parse
from rules.dice.rendering import PLAIN_TEXT, Style, render
from rules.dice.tree import OPERATIONS, Dice, Kind, Negative, Node, Roll

_SYSTEM = random.SystemRandom()  # it has no state to seed or share


@dataclass(frozen=True, slots=True)
class Result:
    """A roll and how it fell. `str()` shows every die."""

    roll: Roll
    outcomes: tuple[Outcome, ...]

    @property
    def total(self) -> int:
        """The total of the first repeat."""
        return self.outcomes[0].total

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]

    @property
    def label(self) -> str:
        return self.roll.label

    def render(self, style: Style = PLAIN_TEXT, limit: int | None = None) -> str:
        """At most `limit` characters, with every total. ValueError if the totals alone are longer."""
        return render(self.roll, self.outcomes, style, limit)

    def __str__(self) -> str:
        return self.render()


def roll(text: str, rng: random.Random | None = None) -> Result:
    """Read and throw a roll, with the operating system's randomness unless `rng` is given."""
    source = _SYSTEM if rng is None else rng
    return throw(parse(text), lambda sides: source.randint(1, sides))


def throw(parsed: Roll, face: Callable[[int], int]) -> Result:
    """Throw a roll, asking `face(sides)` for each die from left to right.

    A reroll or an explosion is asked for straight after its die. A d66 is two d6, and a Fate die is a d3.
    """
    thrower = _Thrower(parsed, face)
    return Result(parsed, tuple([thrower.outcome() for _ in range(parsed.repeats)]))


class _Thrower:
    """Holds the one budget of dice that all repeats share."""

    def __init__(self, parsed: Roll, face: Callable[[int], int]) -> None:
        self.parsed = parsed
        self.source = face
        self.budget = MAX_DICE
        self.pools: list[Pool] = []

    def outcome(self) -> Outcome:
        self.pools = []
        total = self.value(self.parsed.expression)
        return Outcome(total, tuple(self.pools))

    def value(self, node: Node) -> int:
        if isinstance(node, Dice):
            return self.pool(node)
        if isinstance(node, int):
            return node
        if isinstance(node, Negative):
            return -self.value(node.operand)
        total = self.value(node.first)
        for step in node.steps:
            operand = self.value(step.operand)
            if operand == 0 and step.operator == "/":
                message = "The divisor came to zero. Divide by something that cannot."
                raise DiceError(message, self.parsed.text, step.position)
            total = OPERATIONS[step.operator](total, operand)
        return total

    def pool(self, group: Dice) -> int:
        dice = tuple([self.die(group) for _ in range(group.count)])
        worths = [sum(map(group.score, die.faces)) if die.earlier else group.score(die.face) for die in dice]
        dropped: list[int] = []
        if group.keep is not None:
            ranked = sorted(range(group.count), key=lambda at: (worths[at], dice[at].face), reverse=group.keep_highest)
            dropped = ranked[group.keep :]
        self.pools.append(Pool(group, dice, frozenset(dropped)))
        return sum(worths) - sum([worths[at] for at in dropped])

    def die(self, group: Dice) -> Die:
        if group.kind is not Kind.NUMBERED:
            return Die(self.face(3) - 2 if group.kind is Kind.FATE else self.face(6) * 10 + self.face(6))
        earlier: list[tuple[int, bool]] = []
        may_reroll = True
        while True:
            face = self.face(group.sides)
            if may_reroll and face in group.reroll:
                earlier.append((face, False))
                may_reroll = not group.reroll_once
            elif group.explode is not None and face >= group.explode:
                earlier.append((face, True))
                may_reroll = True
            else:
                return Die(face, tuple(earlier))

    def face(self, sides: int) -> int:
        self.budget -= 1
        if self.budget < 0:
            message = f"Explosions and rerolls took this roll past {MAX_DICE:,} dice. Roll fewer."
            raise DiceError(message, self.parsed.text)
        face = self.source(sides)
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} cannot show {face}. Give a face from 1 to {sides}.", self.parsed.text)
        return face
