"""The Universal Personality Profile: six Traveller characteristics written as one digit each."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from rules.sheets.fields import Field
from rules.sheets.parts import Part
from rules.sheets.places import fetch

# I and O are left out, since they look like 1 and 0.
_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_LENGTH = 6

Characteristic = Literal["STR", "DEX", "END", "INT", "EDU", "SOC"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
HIGHEST_SCORE = len(_DIGITS) - 1
IN_FULL = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "END": "Endurance",
    "INT": "Intelligence",
    "EDU": "Education",
    "SOC": "Social Standing",
}
# The other labels that a stat line may give each under.
SPELLINGS = {name: [in_full] for name, in_full in IN_FULL.items()} | {
    "INT": ["Intelligence", "Intellect"],
    "SOC": ["Social Standing", "Social"],
}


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
    """Split the first part of a stat line into the name and the UPP that ends it, in capitals; None for no UPP.

    A last word in mixed case, such as `Guard1`, stays in the name. So does an only word that starts with a letter.
    """
    name, _, last = " ".join(first.split()).rpartition(" ")
    # Guard1 and Thug12 have only UPP digits in them, but nobody writes a UPP in mixed case.
    mixed_case = last not in (last.upper(), last.lower())
    lone_name = not name and last[:1].isalpha()
    if mixed_case or lone_name or read_upp(last) is None:
        return first.strip(), None
    return name, last.upper()


@dataclass
class Upp(Field):
    """The field `777A86` or `UPP 777A86`. Scores that it would not read back are written one by one."""

    at: str  # Where the sheet keeps its scores by name.
    accepts: Callable[[str], list[int] | None]  # Many a word has only UPP digits in it, and games differ on those.
    put: Callable[[dict[Any, int], Any, Any], None]  # Stores the six scores, which it gets by name.

    rank = 2

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """If the part is a UPP, such as `777A86` or `UPP 777A86`, store its six scores on the sheet and return True.

        Anything that the game's `accepts` rejects leaves the sheet alone and gives False, even if it is labelled `UPP`.
        """
        digits = re.sub(r"(?i)^UPP[:= ]*", "", part.text)
        if scores := self.accepts(digits):
            self.put(dict(zip(IN_FULL, scores, strict=True)), sheet, catalogue)
        return bool(scores)

    def split_name(self, first: str, catalogue: Any) -> tuple[str, list[str]]:
        """Split a line's first part into the name, and a list of any UPP that follows it."""
        name, upp = split_upp(first)
        return name, [upp] if upp else []

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each of the six characteristics to its score."""
        scores = fetch(sheet, self.at)
        return {name: str(scores[name]) for name in IN_FULL}

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the scores as a UPP, or as six parts if that UPP would not be read back."""
        scores = fetch(sheet, self.at)
        upp = write_upp(scores[name] for name in IN_FULL)
        return [upp] if self.accepts(upp) else [f"{name} {scores[name]}" for name in IN_FULL]
