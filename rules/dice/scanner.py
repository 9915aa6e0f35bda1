"""A cursor over typed text, and the patterns that several parts of the parser share."""

import re
import string

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_NUMBER

_LOOKALIKES = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796\ufe58\ufe63",
    "+": "\u2795\ufe62",
    "*": "×\u00b7\u2217\u22c5\u2715\u2716",
    "/": "÷\u2044\u2215\u2797",
    "'": "\u2019",
    " ": "\t\n\r\v\f\u0085\u00a0\u00ad\u2028\u2029\u202f\u205f\u2060\u3000\ufe0f\ufeff"
    + "".join(map(chr, range(0x2000, 0x2010))),
}
# One character for one, so that a position in the folded text is a position in the typed text.
_FOLD = (
    {ord(letter): letter.lower() for letter in string.ascii_uppercase}
    | {code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)}  # full-width forms
    | {ord(letter): meant for meant, letters in _LOOKALIKES.items() for letter in letters}
)

WORD_END = r"(?![^\W\d]|')"
EDGE = rf"(?:boon|bane|adv(?:antage)?|dis(?:adv(?:antage)?)?){WORD_END}"
# The "8+" of "2D 8+", as against the "8+" of "2 d 8+1".
TARGET = r"[0-9]+ *\+(?= *$| *[#;]| +(?![ +-]|[( ]*(?:[0-9]+\b|[0-9]*d[0-9%])))"
MODIFIER = rf"(?:(?:kh|kl|dh|dl|ro|rr){WORD_END}|(?:ie|tl|cs|min?|max?|[ketfr]) *(?!{TARGET})[0-9]|(?:r|cs) *[<>=≤≥])"
# What may follow a D, so that "damage" and "DX" are words and not dice.
DIE_END = rf"(?:{WORD_END}|(?=xd|x *[0-9(]|{MODIFIER}|{EDGE}))"
DICE_AHEAD = rf"(?=[-+({{ ]*(?:[0-9]+ *# *)?[0-9]*d[df]?{DIE_END})"


class Scanner:
    """A cursor that matches patterns against the folded text: lower case, with phone and PDF characters made plain."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = text.lower() if text.isascii() and text.isprintable() else text.translate(_FOLD)
        self.position = 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the pattern at the cursor, without moving."""
        return pattern.match(self.folded, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the pattern at the cursor and move past it. Returns the match, or None with the cursor unmoved."""
        found = pattern.match(self.folded, self.position)
        if found:
            self.position = found.end()
        return found

    def number(self, found: re.Match[str], group: str) -> int:
        """Return a named group of a match as an integer. Raises DiceError if it is too large."""
        value = int(found[group])
        if value > MAX_NUMBER:
            raise self.error(f"That number is too large: the most is {MAX_NUMBER:,}.", found.start(group))
        return value

    def error(self, message: str, position: int | None = None) -> DiceError:
        """Return, without raising it, a DiceError that points at the first non-space from `position` or the cursor."""
        rest = self.folded[self.position if position is None else position :]
        return DiceError(message, self.text, len(self.folded) - len(rest.lstrip(" ")))
