"""Bounds for a catalogue's fields, so that a server's own gear and tables cannot stall a rule."""

from pydantic import AfterValidator

from rules.dice import plain

_SIDES, _PLUS = 100, 1000


def modest_dice(count: int = 100, times: int = 100) -> AfterValidator:
    """For `Annotated[DiceText, modest_dice()]`."""

    def check(text: str) -> str:
        dice = plain(text)
        if dice.count > count or dice.sides > _SIDES or abs(dice.plus) > _PLUS or dice.times > times:
            raise ValueError(f"use at most {count} dice of {_SIDES} sides, plus {_PLUS}, times {times}")
        return text

    return AfterValidator(check)
