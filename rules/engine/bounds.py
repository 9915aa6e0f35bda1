"""Bounds for a catalogue's fields, so that a server's own gear and tables cannot stall a rule."""

from functools import lru_cache

from pydantic import AfterValidator

from rules.dice import plain

_SIDES, _PLUS = 100, 1000


def modest_dice(count: int = 100, times: int = 100) -> AfterValidator:
    """For `Annotated[str, modest_dice()]`: dice such as `3D-3`, checked and kept as `3d6-3`."""

    @lru_cache(maxsize=1024)  # Gear is copied onto sheets, so this runs at every load.
    def check(text: str) -> str:
        dice = plain(text)
        if dice.count > count or dice.sides > _SIDES or abs(dice.plus) > _PLUS or dice.times > times:
            raise ValueError(f"use at most {count} dice of {_SIDES} sides, plus {_PLUS}, times {times}")
        return str(dice)

    return AfterValidator(check)
