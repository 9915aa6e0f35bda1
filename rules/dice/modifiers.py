"""What may follow a group of dice: reroll, explode, bound, keep or drop, count successes, boon or bane."""

import re
from collections.abc import Callable

from rules.dice.limits import MAX_NUMBER, MAX_SIDES
from rules.dice.scanner import MODIFIER, TARGET, Scanner
from rules.dice.tree import DiceGroup, TotalTest

# Straight after the dice a letter is a modifier. After a space it is one only if it cannot begin a label.
_MODIFIER = re.compile(
    rf"(?: *(?=!|{MODIFIER})|(?=(?:ie|tl|cs|[ketfr])(?![^\W\dx])|d[0-9]))"
    r"(?P<name>kh|kl|dh|dl|ro|rr|ie|tl|cs|min?|max?|!!|[!ketfrd])"
    rf"(?:(?:(?:(?<=r[or])|(?<=cs)) *(?P<compare>[<>]=?|[=≤≥]) *|(?<!!) +(?!{TARGET}))?(?P<number>[0-9]+))?"
)


class _Unfit(Exception):
    """A modifier makes no sense on these dice. Its text becomes a DiceError's."""


def read_modifiers(scanner: Scanner, dice: DiceGroup) -> DiceGroup:
    """Read the modifiers after a group of dice, and return the group with them applied.

    They apply in one fixed order, however they were typed. Raises DiceError for two of one kind, or one that does not
    fit the dice.
    """
    typed: dict[str, re.Match[str]] = {}
    while found := scanner.take(_MODIFIER):
        purpose = _PURPOSES[found["name"]]
        if purpose in typed:
            raise scanner.error(f"A group of dice can {purpose} only one way. Leave one out.", found.start())
        if dice.kind != "numbered" and purpose != "keep or drop":
            raise scanner.error(
                f"Only numbered dice can {purpose}, not d66, Fate dice or rolls in braces.", found.start()
            )
        typed[purpose] = found
    if not typed:
        return dice
    for purpose, apply in _IN_ORDER.items():
        if found := typed.get(purpose):
            number = scanner.number(found, "number") if found["number"] else None
            try:
                dice = apply(dice, found["name"] + (found["compare"] or ""), number)
            except _Unfit as unfit:
                raise scanner.error(str(unfit), found.start()) from None
    return dice


def with_edge(dice: DiceGroup, word: str, check: TotalTest | None) -> DiceGroup:
    """Return the group with one more die, and the worst dropped (for the `word` boon or adv) or the best (bane, dis).

    When `check` rolls under a number, low is best.
    """
    high_is_best = check is None or check.at_least
    word = word if word in ("boon", "bane") else word[:3]
    return dice._replace(
        count=dice.count + 1,
        keep=dice.count,
        keep_highest=(word in ("boon", "adv")) == high_is_best,
        notation=f"{dice.notation} {word}",
    )


def _reroll(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group with the face `number` rerolled: once for the `name` `ro`, and until it differs for `rr`.

    `name` may end in a comparison, as `ro<` does, for a range of faces. Raises _Unfit for a bare `r` or no number, and
    if no face would be rerolled, or every face for ever.
    """
    if name == "r":
        face = 1 if number is None else number
        raise _Unfit(f"Say which reroll: ro{face} rerolls once, and rr{face} rerolls until the face differs.")
    if number is None:
        raise _Unfit(f"Say which face to reroll, such as {name}1.")
    name = name.replace("≤", "<=").replace("≥", ">=")
    low, high = {
        "<": (1, number - 1),
        "<=": (1, number),
        ">": (number + 1, dice.sides),
        ">=": (number, dice.sides),
    }.get(name[2:], (number, number))
    faces = range(max(low, 1), min(high, dice.sides) + 1)
    once = name.startswith("ro")
    if not faces:
        raise _Unfit(f"That rerolls no face of a d{dice.sides}. Pick faces from 1 to {dice.sides}.")
    if len(faces) == dice.sides and not once:
        raise _Unfit("That rerolls every face for ever. Leave at least one face standing.")
    return dice._replace(reroll=faces, reroll_once=once, notation=f"{dice.notation}{name}{number}")


def _explode(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group with dice that explode on `number` and above, or with None on their top face.

    The name `!!` compounds them into one face. Raises _Unfit for a face that the die lacks, or if every face would
    explode.
    """
    face = dice.sides if number is None else _face(dice, number)
    lowest = dice.reroll.stop if 1 in dice.reroll and not dice.reroll_once else 1
    if face <= lowest:
        raise _Unfit("Every face would explode for ever. Leave at least one face that does not.")
    mark = "!!" if name == "!!" else "!"
    notation = f"{dice.notation}{mark}{face if face < dice.sides else ''}"
    return dice._replace(explode=face, compound=name == "!!", notation=notation)


def _at_least(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group with each die counting as at least `number`. Raises _Unfit if a die cannot reach that."""
    return dice._replace(least=_reachable(dice, number or 0), notation=f"{dice.notation}min{number}")


def _at_most(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group with each die counting as at most `number`.

    Raises _Unfit if a die cannot reach that, or it is below the group's min.
    """
    most = _reachable(dice, number or 0)
    if most < (dice.least or 1):
        raise _Unfit("The max is below the min. Swap them.")
    return dice._replace(most=most, notation=f"{dice.notation}max{number}")


def _keep(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group with `number` of its highest or lowest dice kept or dropped, or one die if that is None.

    `name` says which, as `kh` and `dl` do: `k` means `kh`, and `d` means `dl`. Raises _Unfit for a `k` with no number,
    and if no dice would be kept, or more than there are.
    """
    if number is None and name == "k":
        raise _Unfit("Say how many dice to keep, such as 4d6k3.")
    name = {"k": "kh", "d": "dl"}.get(name, name)
    number = 1 if number is None else number
    kept = number if name.startswith("k") else dice.count - number
    if kept < 1:
        raise _Unfit("That leaves no dice. Keep at least one.")
    if kept > dice.count:
        raise _Unfit(f"That keeps {kept} dice out of {dice.count}. Keep fewer, or roll more.")
    return dice._replace(keep=kept, keep_highest=name in ("kh", "dl"), notation=f"{dice.notation}{name}{number}")


def _count_successes(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group set to count its successful dice, in place of adding them.

    With `t` a success is `number` or more, with `tl` that or less, and with `cs` exactly that unless a comparison
    follows. Raises _Unfit if no face is given, or the dice cannot reach it.
    """
    if number is None:
        raise _Unfit("Say which face is a success, such as 6d10t7.")
    compare = {"t": ">=", "tl": "<=", "cs": "=", "cs≥": ">=", "cs≤": "<="}.get(name, name[2:])
    face = _reachable(dice, number + {">": 1, "<": -1}.get(compare, 0))
    faces, written = {
        ">": (range(face, MAX_NUMBER + 1), "t"),
        "<": (range(1, face + 1), "tl"),
        "=": (range(face, face + 1), "cs="),
    }[compare[0]]
    return dice._replace(target=faces, notation=f"{dice.notation}{written}{face}")


def _count_failures(dice: DiceGroup, name: str, number: int | None) -> DiceGroup:
    """Return the group set to take one success off for each die that shows `number` or less.

    Raises _Unfit unless the group counts successes, all of them above that face.
    """
    if number is None or not dice.target:
        raise _Unfit("Failures need a face and a target for successes, such as 6d10t7f1.")
    if number >= dice.target.start:
        raise _Unfit("A face cannot both succeed and fail. Make the f number lower than the t number.")
    return dice._replace(failure=_face(dice, number), notation=f"{dice.notation}f{number}")


def _reachable(dice: DiceGroup, number: int) -> int:
    """Return the number if a die can come to it, or raise _Unfit. A compounding die can pass its top face."""
    return number if dice.compound and 0 < number <= MAX_SIDES else _face(dice, number)


def _face(dice: DiceGroup, number: int) -> int:
    """Return the number if it is a face of the die, or raise _Unfit."""
    if not 1 <= number <= dice.sides:
        raise _Unfit(f"A d{dice.sides} has no face {number}. Pick one from 1 to {dice.sides}.")
    return number


_IN_ORDER: dict[str, Callable[[DiceGroup, str, int | None], DiceGroup]] = {
    "reroll": _reroll,
    "explode": _explode,
    "have a min": _at_least,
    "have a max": _at_most,
    "keep or drop": _keep,
    "count successes": _count_successes,
    "count failures": _count_failures,
}
_PURPOSES = {
    **dict.fromkeys(("r", "ro", "rr"), "reroll"),
    **dict.fromkeys(("!", "!!", "e", "ie"), "explode"),
    **dict.fromkeys(("mi", "min"), "have a min"),
    **dict.fromkeys(("ma", "max"), "have a max"),
    **dict.fromkeys(("t", "tl", "cs"), "count successes"),
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl"), "keep or drop"),
    "f": "count failures",
}
