"""The dice of one request: the faces that were typed, and then the bot's own."""

import re
from dataclasses import dataclass
from random import Random

from rules.dice import Plain, plain
from rules.text.names import quoted
from rules.text.refusal import BadFace, Refusal


@dataclass(slots=True)
class Thrown:
    """Plain dice and the faces that they showed."""

    dice: Plain
    faces: list[int]

    @property
    def total(self) -> int:
        """The sum of the faces plus the dice's constant, all times their multiplier."""
        return (sum(self.faces) + self.dice.plus) * self.dice.times


class Dice:
    """The source of one request's die faces: first any that were typed, and then random ones."""

    def __init__(self, rng: Random, rolled: str | None = None) -> None:
        """Make a source of dice that gives the faces typed in `rolled`, such as `4 4 3`, and then random ones.

        Refuses typed text that is not whole numbers.
        """
        self.rng = rng  # Also for what is left to chance but is no die, such as a random name.
        self.typed = _read_faces(rolled) if rolled else []
        self.thrown = 0  # How many dice have been thrown so far, typed or not.

    @property
    def left_over(self) -> list[int]:
        """The typed faces that have not been used."""
        return self.typed[self.thrown :]

    @property
    def by_bot(self) -> int:
        """How many dice have been thrown at random, after the typed faces ran out."""
        return max(0, self.thrown - len(self.typed))

    def face(self, sides: int) -> int:
        """Return one die's face: the next typed one, or else a random one.

        Refuses a typed face that the die cannot show.
        """
        self.thrown += 1
        if self.thrown > len(self.typed):
            return self.rng.randint(1, sides)
        face = self.typed[self.thrown - 1]
        if not 1 <= face <= sides:
            raise BadFace(
                f"Typed die number {self.thrown} is a d{sides}, which shows 1 to {sides}, not {face}. "
                "/help gives the order of typed dice."
            )
        return face

    def roll(self, dice: str | Plain) -> Thrown:
        """Throw plain dice, such as `3d6-3`, using any typed faces first.

        Refuses a typed face that they cannot show.
        """
        if isinstance(dice, str):
            dice = plain(dice)
        return Thrown(dice, [self.face(dice.sides) for _ in range(dice.count)])


def average(dice: str | Plain) -> float:
    """Return the mean total of plain dice, such as `3d6-3`."""
    dice = plain(dice) if isinstance(dice, str) else dice
    return (dice.count * (dice.sides + 1) / 2 + dice.plus) * dice.times


def _read_faces(rolled: str) -> list[int]:
    """Read typed dice faces, separated by spaces, commas or semicolons. Refuses anything but whole numbers."""
    words = [word for word in re.split(r"[\s,;]+", rolled) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,7}", word):
            raise Refusal(f"{quoted(word)} is not the face of a die. Type the faces with spaces between: 4 4 3.")
    return [int(word) for word in words]
