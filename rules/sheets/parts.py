"""The text of a stat line: its parts, and the figure or the brackets in each."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.text.names import tidy

# In the patterns of this package, `[^\W\d_]` is any letter, in any alphabet.

# The shape of dice, which may not be rollable: `2d6+1`, `d%`, `3D`, `1d4x10`.
DICE = r"(?:[0-9]{0,3}[dD](?:[0-9]{1,3}|%)|[0-9]{1,3}[dD]\b)(?: ?[-+x×*] ?[0-9]{1,4}(?![0-9dD])){0,2}"
# `1,500` or `1,500Cr`, but not `1,777A86`, whose comma comes before a UPP.
_THOUSANDS = re.compile(r"(?<![0-9/.])[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9/A-BD-Z])")
# `900/2,000`, at the end of a part.
_THOUSANDS_IN_A_PAIR = re.compile(r"(?<![0-9/.,])[0-9]{1,3}(?:,[0-9]{3})?/[0-9]{1,3},[0-9]{3}(?= ?[,;)]|$)")
_UNIT_FIRST = re.compile(r"(?i)(?:ft|feet|m|kg|lbs?|dice|days?|hours?)\b\.? [^\W\d_]")  # `ft HP 8`.
_LABEL = r"[^\W\d_](?:[^\W\d_]|[ '/.()-]){0,60}?"
_NUMBER = r"(?P<mark>[+-]?) ?(?P<digits>[0-9]{1,6})(?: ?/ ?(?P<of>[0-9]{1,6}))? ?(?P<percent>%?)"  # `+2`, `3/7`, `45%`.
_FIGURE = re.compile(rf"(?P<label>{_LABEL}) ?[:=]? ?{_NUMBER}")
_RUN_ITEM = re.compile(rf"{_LABEL} ?[:=]? ?{_NUMBER}(?: |$)")  # One figure of `STR 0/3 DEX 7/9`.
# A part as it is written: `Medic-2`, `Language (Spanish) 60%`, `Speed 30 ft`, `Grenade x3`.
_LABELLED = re.compile(
    r"(?P<label>[^(\[]+?(?:\([^()0-9]*\))?)[ -](?P<value>[+-]?[0-9][0-9./]*(?:%| m| ft)?(?: \(\w+\))?|x[0-9]+)"
)
_BRACKETS = re.compile(r"(?P<name>[^(\[]*?) ?[(\[](?P<inside>.*)[)\]]")  # `Axe (+5, 1d12)`.
_DIVIDER_OR_BRACKET = re.compile(r"[,;·•\n()\[\]]|(?<= )\|(?= )")


class Figure(NamedTuple):
    """A label with a number: `Medic-2`, `STR 5`, `Dodge +2`, `END 3/7`, `HP -3/20` or `First Aid 45%`."""

    label: str
    value: int  # Negative only where a space comes before the minus: in `Pilot-2` the dash is no minus.
    of: int | None  # The maximum after a stroke: the 7 of `END 3/7`.
    mark: str  # `+`, `-` or nothing, as typed.
    percent: bool
    signed: bool = False  # The mark is a plus or a minus, and no mere dash.

    @property
    def is_change(self) -> bool:
        """Whether the figure is one signed number, which in an edit adds to what is there."""
        return self.signed and self.of is None

    @property
    def as_bonus(self) -> int:
        """The value as a bonus, in which even the dash of `Dodge-2` is a minus."""
        return -abs(self.value) if self.mark == "-" else self.value


@lru_cache(maxsize=1024)  # Every field of a sheet asks.
def figure(text: str) -> Figure | None:
    """Read the text as a label with a number, or return None if it is not of that form.

    `HP 9/12` and `Spot 55%` fit too. The value of `Pilot-2` is 2: a dash is a minus only when set apart from the label
    and touching the number, as in `HP -2`.
    """
    match = _FIGURE.fullmatch(text)
    if not match:
        return None
    mark = match["mark"]
    # The dashes of `Pilot-2` and `Pilot - 2` only join a name to its level.
    is_minus = mark == "-" and text[match.start("mark") - 1] in " :=" and text[match.end("mark")] != " "
    size = int(match["digits"])
    return Figure(
        label=match["label"].strip(),
        value=-size if is_minus else size,
        of=int(match["of"]) if match["of"] else None,
        mark=mark,
        percent=bool(match["percent"]),
        signed=is_minus or mark == "+",
    )


@dataclass(frozen=True, slots=True)
class Part:
    """One part of a stat line. `Hold-out (2D-1, shots 4)` has the name `Hold-out` and two bracketed items."""

    text: str
    name: str
    bracketed: list[str]
    edit: bool = False  # It changes a sheet that is in play, and is not from the line of a new one.
    count: int | None = None  # The 3 of `Grenade x3`, once the part is known to be gear.

    @property
    def figure(self) -> Figure | None:
        """The part as a label with a number, or None if it is not of that form."""
        return figure(self.text)

    @property
    def inside(self) -> str:
        """All that stands in the brackets, undivided."""
        return self.text[len(self.name) :].strip()[1:-1].strip()

    @classmethod
    @lru_cache(maxsize=1024)  # Every way of reading a part asks.
    def of(cls, text: str, *, edit: bool = False) -> "Part":
        """Make a part from its text, with its name and bracketed items told apart. With no brackets, all is name."""
        match = _BRACKETS.fullmatch(text)
        if match and match["name"]:
            return cls(text, match["name"], split_parts(match["inside"]), edit)
        return cls(text, text, [], edit)


def labelled(text: str) -> tuple[str, str]:
    """Split a written part into its label and its value, as text.

    `Medic-2` gives `Medic` and `2`; `Axe (+5, 1d12)` gives `Axe` and `(+5, 1d12)`. A bare name has an empty value.
    """
    if match := _LABELLED.fullmatch(text):
        return match["label"], match["value"]
    part = Part.of(text)
    return part.name, text[len(part.name) :].strip()


def split_parts(line: str) -> list[str]:
    """Divide a line into its tidied parts, leaving out empty ones. Nothing divides inside brackets.

    Commas, semicolons, spaced bars, line ends, `·` and `•` divide. The commas of `XP 1,500` and `XP 900/2,000` go.
    """
    for pattern in (_THOUSANDS_IN_A_PAIR, _THOUSANDS):
        line = pattern.sub(lambda number: number[0].replace(",", ""), line)
    parts = []
    depth = 0
    start = 0
    for mark in _DIVIDER_OR_BRACKET.finditer(line):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(line[start : mark.start()])
            start = mark.end()
    return [part for part in map(tidy, [*parts, line[start:]]) if part]


def split_run(part: str) -> list[str]:
    """Split figures that are typed with no commas, as vitals are shown: `STR 0/3 DEX 7/9`.

    Any other part stays whole, in a list of one. So does a run with a unit or a last die in it, such as `Speed 30 ft HP
    8` or `Bolt +5 d10`.
    """
    items = []
    place = 0
    while match := _RUN_ITEM.match(part, place):
        items.append(match[0].strip())
        place = match.end()
    if len(items) < 2 or place < len(part):
        return [part]
    has_open_bracket = "(" in items[0].rpartition(")")[2]
    has_unit = any(_UNIT_FIRST.match(item) for item in items[1:])
    has_a_die = "+" in items[-2] and re.fullmatch(DICE, items[-1])  # The `d10` of `Bolt +5 d10`.
    return [part] if has_open_bracket or has_unit or has_a_die else items
