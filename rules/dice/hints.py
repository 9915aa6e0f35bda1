"""A line under the result, where another bot would read the same text otherwise."""

import re

from rules.dice.scanner import DICE_AHEAD
from rules.dice.tree import DiceGroup, Roll

_SIGNED = re.compile(r" *(?:[0-9]+ *# *)?(?P<sign>[-+])d(?:[0-9]|%)")
_LABEL_MARK = re.compile(r"[^#]* ! *[^\W\d]")
_TIMES = re.compile(r"d(?P<sides>[0-9]+)x(?P<face>[0-9]+)(?![0-9d])")
_EXPLODE_TEST = re.compile(r"[^#]*!>")
_COMPARED = re.compile(r"[^#]*[<>≤≥]")
_LOST_ROLL = re.compile(rf";{DICE_AHEAD}")


def hint_for(roll: Roll, typed: str, groups: list[DiceGroup]) -> str:
    """Return a hint if the roll looks like another bot's notation for something else, or "" if not.

    `typed` is the folded text of this one roll, and `groups` are its groups of dice.
    """
    if not groups:
        return ""
    dice = groups[0]
    if (found := _SIGNED.match(typed)) and not dice.keep:
        way, word = ("advantage", "adv") if found["sign"] == "+" else ("disadvantage", "dis")
        return f"The {found['sign']} is read as a sign. For {way}, roll d{dice.sides} {word}."
    if roll.label and _LABEL_MARK.match(typed) and any(group.explode for group in groups):
        return "The ! makes the dice explode. For a label alone, write # in its place."
    if "x" in typed and (found := _TIMES.search(typed.removesuffix(roll.label.lower()))):
        sides = int(found["sides"])
        face = int(found["face"])
        if max(4, sides - 2) <= face <= sides:
            return f"The x multiplies. To explode on {face} and above, write !{face} in place of x{face}."
    if dice.target and dice.count == 1 and "cs" in typed:
        return "The cs counts a success, and does not mark a critical. For the face itself, leave it out."
    if ";" in roll.label and _LOST_ROLL.search(roll.label.lower()):
        return "All that follows # is the label. For several rolls, leave the # out."
    return _test_hint(roll, typed, dice)


def _test_hint(roll: Roll, typed: str, dice: DiceGroup) -> str:
    """Return a hint if the roll's test of the total was probably meant to roll under, explode or count dice.

    Otherwise it returns "".
    """
    check = roll.check
    if check is None or dice.kind != "numbered" or dice.target:
        return ""
    if not _COMPARED.match(typed):
        percentile = dice.sides == 100 and re.search(r"(?:vs|versus)\D*[0-9]+(?![0-9+])", typed)
        return f"This tests for {check}. To roll under, write <={check.target}." if percentile else ""
    targets_for_one_die = range(2, dice.sides + 1) if check.at_least else range(1, dice.sides)
    if check.target not in targets_for_one_die:
        return ""
    if dice.notation.endswith("!") and _EXPLODE_TEST.match(typed):
        return f"This tests the total. To explode on {check}, roll {dice.notation}{check.target}."
    has_edge = " " in dice.notation  # As in `2d6 boon`.
    if roll.expression is not dice or has_edge or (dice.keep or dice.count) == 1:
        return ""
    count = f"{dice.notation}{'t' if check.at_least else 'tl'}{check.target}"
    return f"This tests the total. To count the dice that show {check}, roll {count}."
