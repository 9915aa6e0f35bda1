"""Dice in a typed length of time, such as `1d4 rounds`. They are rolled and shown before the time is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.dice import DiceError
from rules.engine.play import AnyPlay
from rules.engine.teller import Teller
from rules.engine.throws import Thrown
from rules.sheets.statline import SheetReader
from rules.text import units
from rules.text.names import quoted, tidy
from rules.text.refusal import Refusal

_MOST_DICE = 100


@dataclass(frozen=True, slots=True)
class RolledSpan:
    """Typed text with a number in place of each roll of dice that gave a length of time."""

    text: str
    rolls: list[tuple[Thrown, str]]  # Each with the unit that it counts.

    def show(self, say: Teller) -> None:
        """Add a line for each roll to the report."""
        for thrown, unit in self.rolls:
            least = "at least 1" if thrown.total < 1 else ""
            say.roll(f"Time in {unit}", thrown, verdict=least)


def roll_span(play: AnyPlay, typed: str) -> RolledSpan:
    """Roll the dice in a typed length of time, and return the text with numbers in their place, and the rolls.

    `1d4 rounds` may become `3 rounds`. A roll counts for at least 1, and text with no such dice comes back as it is.
    Refuses dice that are malformed or too many.
    """
    rolls = []

    def roll(dice: str, unit: str) -> int:
        """Roll the dice of one length of time, keep the roll, and return its total."""
        thrown = play.dice.roll(dice)
        rolls.append((thrown, unit))
        return thrown.total

    return RolledSpan(fill_in_times(typed, roll), rolls)


def fill_in_times(typed: str, roll: Callable[[str, str], int]) -> str:
    """Put a total of at least 1 in place of the dice in each length of time. Other text comes back as it is.

    `roll` is given the dice and their unit, such as `1d4` and `rounds`. Refuses dice that are malformed or too many.
    """

    def rolled(match: re.Match[str]) -> str:
        """Roll the dice of one matched length of time, and return it as text, such as `3 rounds`."""
        units.require_plain_meaning(match)
        if int(match["count"] or 1) > _MOST_DICE:
            raise Refusal(f"A length of time takes at most {_MOST_DICE} dice.")
        try:
            total = roll(match["dice"].replace(" ", ""), match["unit"])
        except DiceError as error:
            raise Refusal(f"In {quoted(match[0])}: {error.message}") from None
        return f"{max(total, 1)} {match['unit']}"

    text, count = units.DICE_IN_A_SPAN.subn(rolled, tidy(typed))
    return text if count else typed


def roll_time_in(play: AnyPlay, reader: SheetReader[Any, Any], part: str) -> RolledSpan:
    """Roll the dice in a stat-line part's length of time, as in `stunned 1d6 min`, and return the new text and the
    rolls.

    A part that the sheet can read with its dice, such as a weapon or a note, comes back as it is.
    """
    is_in_brackets = "(" in part  # The `S` of `Sword (1d8+4 S)` is no second.
    if is_in_brackets and not re.search(r"(?i)\bfor [0-9]*d[0-9]", part):
        return RolledSpan(part, [])
    if units.DICE_IN_A_SPAN.search(part) and reader.read_parts("", [part], play.catalogue).unread:
        return roll_span(play, part)
    return RolledSpan(part, [])
