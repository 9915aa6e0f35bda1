"""The Universal Personality Profile: six Traveller characteristics written as one digit each."""

from collections.abc import Iterable

# I and O are left out, since they look like 1 and 0.
_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_LENGTH = 6

HIGHEST_SCORE = len(_DIGITS) - 1


def read_upp(text: str) -> list[int] | None:
    """Return the six scores of a UPP, or None if `text` is something else.

    A UPP of letters alone must be in capitals and no higher than F, so that
    `Decade` and `HUNTER` stay names. One with a numeral may be in either case.
    """
    text = text.strip()
    digits = text.upper()
    if len(text) != _LENGTH or not text.isascii() or any(d not in _DIGITS for d in digits):
        return None
    if text.isalpha() and (text != digits or max(digits) > "F"):
        return None
    return [_DIGITS.index(digit) for digit in digits]


def write_upp(scores: Iterable[int]) -> str:
    """Return scores from 0 to `HIGHEST_SCORE` as UPP digits."""
    return "".join(_DIGITS[score] for score in scores)


def split_upp(first: str) -> tuple[str, str | None]:
    """Split the first part of a stat line into the name and the UPP that ends it, if one does."""
    name, _, last = " ".join(first.split()).rpartition(" ")
    # Guard1 and Thug12 have only UPP digits in them, but nobody writes a UPP in mixed case.
    mixed_case = last not in (last.upper(), last.lower())
    lone_name = not name and last[:1].isalpha()
    if mixed_case or lone_name or read_upp(last) is None:
        return first.strip(), None
    return name, last.upper()
