"""Bounds for a catalogue's fields, so that a server's own gear and tables cannot stall a rule."""

from functools import lru_cache, partial

from pydantic import AfterValidator

from rules.dice import DiceError, plain

_SIDES = 100  # The most that a die may have.
_PLUS = 1000  # The most that may be added or taken off.
_DICE_IN_A_MODIFIER = 10


@lru_cache(maxsize=4096)  # Gear is copied onto sheets, so this runs at every load.
def tidy_dice(text: str, count: int = 100, times: int = 100) -> str:
    """Write plain dice in their usual form: `3D-3` as `3d6-3`.

    Raises ValueError for anything fancier, or too large. `count` is the most dice allowed, and `times` the highest
    multiplier.
    """
    dice = plain(text)
    if dice.count > count or dice.sides > _SIDES or abs(dice.plus) > _PLUS or dice.times > times:
        raise ValueError(f"use at most {count} dice of {_SIDES} sides, plus {_PLUS}, times {times}")
    return str(dice)


def tidy_signed_dice(text: str) -> str:
    """Write a modifier, such as `d4`, `-1D4` or `2`, with its sign: `+1d4`, `-1d4`, `+2`.

    The text is read as arithmetic, so `-1d4-1` takes off a d4 and one more, and `-2+1d4` becomes `+1d4-2`. Raises
    ValueError for anything but a number or up to ten plain dice, and for dice that are taken off inside brackets.
    """
    text = text.strip()
    try:
        tidied = tidy_dice(text, count=_DICE_IN_A_MODIFIER, times=1)
    except DiceError:
        if not text.startswith("-") or "(" in text:
            raise
        # Plain dice are never negative, so dice that are taken off are tidied without their sign.
        return "-" + tidy_dice(text.removeprefix("-"), count=_DICE_IN_A_MODIFIER, times=1)
    return tidied if tidied.startswith("-") else f"+{tidied}"


def modest_dice(count: int = 100, times: int = 100) -> AfterValidator:
    """Make the validator for `Annotated[str, modest_dice()]`, which checks dice such as `3D-3` and keeps `3d6-3`."""
    return AfterValidator(partial(_tidy_field, count, times))


def signed_dice() -> AfterValidator:
    """Make the validator for `Annotated[str, signed_dice()]`, which keeps a modifier as `+1d4` or `+2`."""
    return AfterValidator(tidy_signed_dice)


def _tidy_field(count: int, times: int, text: str) -> str:
    """Tidy a field's dice with `tidy_dice`, taking the bounds first so that they can be fixed in advance."""
    return tidy_dice(text, count, times)
