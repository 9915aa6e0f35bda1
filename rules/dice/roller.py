"""Tree to result: throw the dice and do the arithmetic."""

import os
import random
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_DICE
from rules.dice.outcomes import Earlier, RollOutcome, ThrownGroup
from rules.dice.parser import parse
from rules.dice.rendering import PLAIN_TEXT, Style, render, write_verdict
from rules.dice.tree import OPERATIONS, Best, DiceGroup, Negative, Node, Roll, Tagged

_BATCH_BYTES = 2048
_spare_numbers: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spare_numbers.clear)  # A child process must not repeat its parent's rolls.


@dataclass(frozen=True, slots=True)
class Result:
    """A roll and how it fell. `str()` shows every die."""

    roll: Roll
    outcomes: tuple[RollOutcome, ...]  # of each repeat, and then of the rolls after semicolons

    @property
    def total(self) -> int:
        """The total of the first repeat."""
        return self.outcomes[0].total

    @property
    def totals(self) -> list[int]:
        """The total of each repeat of the roll, and then of any rolls after semicolons."""
        return [outcome.total for outcome in self.outcomes]

    @property
    def label(self) -> str:
        """The words that were typed after the first roll, or "" if there were none."""
        return self.roll.label

    @property
    def verdict(self) -> str:
        """The total of the first repeat, with the outcome of any test: `9 vs 8+: success by 1`.

        If the roll is repeated, the `vs 8+` is left out.
        """
        return write_verdict(self.roll, self.outcomes[0], PLAIN_TEXT)

    def render(self, style: Style = PLAIN_TEXT, limit: int | None = None) -> str:
        """Write the result in at most `limit` characters. Raises ValueError if the totals alone are longer."""
        return render(self.roll, self.outcomes, style, limit)

    def __str__(self) -> str:
        """Write the whole result as plain text."""
        return self.render()


def roll(text: str, rng: random.Random | None = None) -> Result:
    """Read dice notation such as `2d6+1`, throw it, and return the result.

    Raises DiceError if it cannot. It uses the operating system's randomness unless `rng` is given.
    """
    return throw(parse(text), _system_face if rng is None else lambda sides: rng.randint(1, sides))


def _system_face(sides: int) -> int:
    """Return a random face from 1 to `sides`, from the operating system's randomness.

    That is fetched for many dice at a time. The remainder of 64 bits favours no face of the largest die by as much as
    one part in 10^13.
    """
    while True:
        try:
            return _spare_numbers.pop() % sides + 1
        except IndexError:
            _spare_numbers.extend(memoryview(os.urandom(_BATCH_BYTES)).cast("Q"))


def throw(parsed: Roll, face: Callable[[int], int]) -> Result:
    """Throw a parsed roll, with its repeats and any rolls after semicolons, asking `face(sides)` for each die in order.

    A reroll or an explosion is asked for straight after its die. A d66 is two d6, and a Fate die is a d3. Raises
    DiceError for a division by zero, an impossible face or too many dice.
    """
    thrower = _Thrower(parsed, face)
    outcomes = []
    for each in (parsed, *parsed.more):
        for _ in range(each.repeats):
            outcomes.append(thrower.outcome(each.expression))
    return Result(parsed, tuple(outcomes))


class _Thrower:
    """Throws the dice of one roll, within the one budget of dice that all its repeats share."""

    def __init__(self, parsed: Roll, face: Callable[[int], int]) -> None:
        self.parsed = parsed
        self.source = face
        self.budget = MAX_DICE
        self.pools: list[ThrownGroup] = []

    def outcome(self, expression: Node) -> RollOutcome:
        """Throw the expression once, and return its total with the pools of dice that were thrown."""
        self.pools = []
        total = self.value(expression)
        return RollOutcome(total, self.pools)

    def value(self, node: Node) -> int:
        """Throw the dice in an expression, add each thrown group to `self.pools`, and return the total.

        Raises DiceError if a divisor comes to zero, or too many dice are thrown.
        """
        if isinstance(node, DiceGroup):
            earlier: dict[int, list[Earlier]] = {}
            return self.worth(ThrownGroup(node, self.last_faces(node, earlier), earlier, ()))
        if isinstance(node, int):
            return node
        if isinstance(node, Negative):
            return -self.value(node.operand)
        if isinstance(node, Tagged):
            return self.value(node.operand)
        if isinstance(node, Best):
            return self.worth(ThrownGroup(node.pick, [self.value(option) for option in node.options], {}, ()))
        total = self.value(node.first)
        for step in node.steps:
            operand = self.value(step.operand)
            if operand == 0 and step.operator == "/":
                message = "The divisor came to zero. Divide by something that cannot."
                raise DiceError(message, self.parsed.text, step.position)
            total = OPERATIONS[step.operator](total, operand)
        return total

    def worth(self, pool: ThrownGroup) -> int:
        """Return the sum of the scores of a thrown group's kept dice.

        The group is also added to `self.pools`, with its dropped dice marked.
        """
        group = pool.group
        worths = pool.faces
        if not group.counts_as_shown:
            worths = [sum(map(group.score, pool.counted(place))) for place in range(group.count)]
        elif pool.earlier and group.explode:
            worths = [sum(pool.counted(place)) for place in range(group.count)]
        if group.keep:
            ranks = list(zip(worths, pool.faces, strict=True))
            ranked = sorted(range(group.count), key=ranks.__getitem__, reverse=group.keep_highest)
            pool = ThrownGroup(group, pool.faces, pool.earlier, set(ranked[group.keep :]))
            worths = [worths[place] for place in ranked[: group.keep]]
        self.pools.append(pool)
        return sum(worths)

    def last_faces(self, group: DiceGroup, earlier: dict[int, list[Earlier]]) -> list[int]:
        """Throw a group, and return the face that each die ends on. Faces shown before that go into `earlier`."""
        places = range(group.count)
        sides = group.sides
        if group.kind == "digits":
            return [int("".join([str(self.face(6)) for _ in range(group.digits)])) for _ in places]
        if group.kind == "fate":
            return [self.face(3) - 2 for _ in places]
        if group.reroll or group.explode:
            return [self.settle(group, place, earlier) for place in places]
        return [self.face(sides) for _ in places]

    def settle(self, group: DiceGroup, place: int, earlier: dict[int, list[Earlier]]) -> int:
        """Throw one die until it neither rerolls nor explodes, and return its last face.

        Each face before that is added to `earlier[place]`, with whether it exploded.
        """
        may_reroll = True
        while True:
            face = self.face(group.sides)
            rerolled = may_reroll and face in group.reroll
            if not rerolled and not (group.explode and face >= group.explode):
                return face
            earlier.setdefault(place, []).append((face, not rerolled))
            may_reroll = not (rerolled and group.reroll_once)

    def face(self, sides: int) -> int:
        """Ask the source for one die's face and return it, counting the die against the roll's budget.

        Raises DiceError if the budget has run out, or if a die of so many sides has no such face.
        """
        self.budget -= 1
        if self.budget < 0:
            message = f"Explosions and rerolls took this roll past {MAX_DICE:,} dice. Roll fewer."
            raise DiceError(message, self.parsed.text)
        face = self.source(sides)
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} cannot show {face}. Give a face from 1 to {sides}.", self.parsed.text)
        return face
