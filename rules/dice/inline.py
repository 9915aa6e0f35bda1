"""Dice that are written into a text, in square brackets: `[1d4+1] pirates`."""

import re
from collections.abc import Callable

from rules.dice.parser import parse
from rules.dice.roller import Result, throw
from rules.dice.scanner import DICE_AHEAD

INLINE_ROLL = re.compile(rf"\[{DICE_AHEAD}([^]]*)\]", re.IGNORECASE)  # `[sighs]` is no roll.


def fill_in(text: str, face: Callable[[int], int]) -> tuple[str, list[Result]]:
    """Throw each roll that the text has in square brackets, as `[2d6]`, and put its total in its place.

    Other bracketed words, such as `[sighs]`, stay. Several totals, as from repeats, are joined by commas. `face(sides)`
    gives each die. Returns the new text and the results, and raises DiceError for a roll that cannot be read or made.
    """
    results: list[Result] = []

    def thrown(match: re.Match[str]) -> str:
        """Throw the matched roll, add it to the results, and return its totals as text."""
        results.append(throw(parse(match[1]), face))
        return ", ".join(map(str, results[-1].totals))

    return INLINE_ROLL.sub(thrown, text), results
