"""The words after a roll. A label must never swallow something that was meant as arithmetic."""

import re

from rules.dice.errors import one_line
from rules.dice.scanner import DICE_AHEAD, EDGE, MODIFIER, WORD_END, Scanner
from rules.dice.tree import DiceGroup

_MARK = re.compile(r" *#")
_END = re.compile(rf"(?: *|[^#]*?(?=;{DICE_AHEAD}))(?=;)")  # up to the semicolon before another roll
_KEEP = r" +(?:keep|drop)(?: the)?(?: [0-9]+)? (?:high|low|best|worst)(?:est)?\b"
_USE_MARK = "or put # before the label"

# What is left over when a roll was mistyped, and what to say about it.
_BAD_STARTS = [
    (r" *[)}]", "This bracket was never opened. Open it, or remove it."),
    (r"[.,][0-9]", "Only whole numbers work, with no separators. For a half, write /2."),
    (r" *d[0-9]+\b", "To drop dice, write dl1 for the lowest or dh1 for the highest. To add dice, put + between."),
    (r" *(?:[>=≤≥]|<(?![@#:]|a:))", "A roll takes one test, against a number: 8+, >=8 or <=45."),
    (r" *[-+*/]", "Arithmetic goes before the test, such as 2d6+1 8+."),
    (rf" *(?:!|{MODIFIER})", f"Put that straight after its dice, such as 4d6k3+1, {_USE_MARK}."),
    (r"\[", "A label in square brackets begins with a letter and follows its dice, as in 2d8[cut]+1d6[burn]."),
    (
        r"(?:xo?|p)(?![^\W\d])| +(?:i?e|xo|explod\w+) *(?:$|#)",
        f"To explode dice, write 3d6! or 3d6!5, {_USE_MARK}.",
    ),
    (r" *(?:irg?|rg|ra) *[0-9]", f"To reroll, write ro1 for once or rr1 for ever, or ro>=5, {_USE_MARK}."),
    (r" *(?:cf|df|sf|b)[<>=]*[0-9]", f"To take failures from successes, write 6d10t7f1, {_USE_MARK}."),
    (rf" *(?:km|p[hl])[0-9]| +k *(?:$|#)|{_KEEP}", f"To keep or drop dice, write kh3, kl1, dh1 or dl1, {_USE_MARK}."),
    (r" +wild(?: die)? *(?:$|#)", f"For a wild die, write {{1d8!,1d6!}}kh1, {_USE_MARK}."),
    (r"[^ ]", "That is not dice notation. Write a roll like 2d6+1, and put # before a label."),
    (r" *[0-9]+\b", f"That number is not joined to the roll. Add + or - before it, test with 8+, {_USE_MARK}."),
]
_BAD_START = re.compile("|".join(f"({pattern})" for pattern, _ in _BAD_STARTS))
_ARITHMETIC = re.compile(
    rf"(?<![^\W\d])d[\d%]|\b\d*df\b|\ddd?{WORD_END}"  # dice
    rf"|[-+*/^%<>=≤≥] *[\d(½¼¾]|\bx *\d|\d *\+|\b{EDGE}|^ *(?:\([-+ ]*\d+ *\)|x *$)"
    r"|\b(?:k[hl]|d[hl]|r[or]|ie|tl|cs|min|max)[0-9]"  # a modifier, far from its dice
)
_BONUS_DIE = re.compile(r" +(?:bonus|penalty)(?: die| dice| [0-9])? *(?:$|[#;])")


def read_label(scanner: Scanner, groups: list[DiceGroup]) -> str:
    """Read the rest of this roll as its label, which may be empty.

    After a # it may hold anything, and runs to the end of the text. Without one it stops before the next roll, and
    raises DiceError if it looks like mistyped dice or arithmetic.
    """
    end = len(scanner.text)
    if not scanner.take(_MARK):
        if ";" in scanner.folded and (found := scanner.peek(_END)):
            end = found.end()
        if scanner.folded[scanner.position : end].strip():
            _refuse_notation(scanner, end, groups)
    label = scanner.text[scanner.position : end]
    scanner.position = end
    return " ".join(one_line(label).split())


def _refuse_notation(scanner: Scanner, end: int, groups: list[DiceGroup]) -> None:
    """Raise DiceError if the label, from the cursor to `end`, looks like mistyped dice or arithmetic."""
    if (found := _BAD_START.match(scanner.folded, scanner.position, end)) and found.lastindex:
        raise scanner.error(_BAD_STARTS[found.lastindex - 1][1])
    if groups and groups[0].sides == 100 and scanner.peek(_BONUS_DIE):
        raise scanner.error(
            f"No tens die is added. For the better or worse of two rolls, write d100<=55 boon or bane, {_USE_MARK}."
        )
    unmarked = scanner.folded[scanner.position : end].partition("#")[0]
    if found := _ARITHMETIC.search(unmarked):
        raise scanner.error(
            f"The label holds something that looks like part of the roll. Move it before the words, {_USE_MARK}.",
            scanner.position + found.start(),
        )
