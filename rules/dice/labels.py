"""The words after a roll. A label must never swallow something that was meant as arithmetic."""

import re

from rules.dice.errors import one_line
from rules.dice.scanner import EDGE, MODIFIER, WORD_END, Scanner

_MARK = re.compile(r" *#")
_USE_MARK = "or put # before the label"

# What is left over when a roll was mistyped, and what to say about it.
_BAD_STARTS = [
    (r" *\)", "This bracket was never opened. Add ( or remove it."),
    (r"[.,][0-9]", "Only whole numbers work, with no separators. For a half, write /2."),
    (r"d[0-9]", "To drop dice, write dl1 for the lowest or dh1 for the highest. To add dice, put + between."),
    (r" *(?:[>=≤≥]|<(?![@#:]|a:))", "A roll takes one test, against a number: 8+, >=8 or <=45."),
    (r" *[-+*/]", "Arithmetic goes before the test, such as 2d6+1 8+."),
    (rf" *(?:!|{MODIFIER})", f"Put that straight after its dice, such as 4d6k3+1, {_USE_MARK}."),
    (r"[^ ]", "That is not dice notation. Write a roll like 2d6+1, and put # before a label."),
    (r" *[0-9]+\b", f"That number is not joined to the roll. Add + or - before it, test with 8+, {_USE_MARK}."),
]
_BAD_START = re.compile("|".join(f"({pattern})" for pattern, _ in _BAD_STARTS))
_ARITHMETIC = re.compile(
    rf"(?<![^\W\d])d[\d%]|\b\d*df\b|\ddd?{WORD_END}"  # dice
    rf"|[-+*/^%<>=≤≥] *[\d(½¼¾]|\bx *\d|\d *\+|\b{EDGE}|^ *(?:\([-+ ]*\d+ *\)|x *$)"
)


def read_label(scanner: Scanner) -> str:
    """Whatever is left. After a # it may hold anything."""
    if not scanner.take(_MARK):
        if not scanner.folded[scanner.position :].strip():
            return ""
        _refuse_arithmetic(scanner)
    return " ".join(one_line(scanner.text[scanner.position :]).split())


def _refuse_arithmetic(scanner: Scanner) -> None:
    if (found := scanner.peek(_BAD_START)) and found.lastindex:
        raise scanner.error(_BAD_STARTS[found.lastindex - 1][1])
    unmarked = scanner.folded[scanner.position :].partition("#")[0]
    if found := _ARITHMETIC.search(unmarked):
        raise scanner.error(
            f"The label holds something that looks like part of the roll. Move it before the words, {_USE_MARK}.",
            scanner.position + found.start(),
        )
