"""Distances and spans of time, as typed and as shown."""

import re

from rules.text import limits
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
FOOT = 0.3  # Metres, as games count them: 5 feet are 1.5 m.

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,3})?|\.[0-9]{1,3}"
_DISTANCE = re.compile(rf"({_NUMBER}) ?(m|metres?|meters?|km|ft|feet|foot|')?")
_FEET = ("ft", "feet", "foot", "'")
_METRES_IN = {"km": 1000} | dict.fromkeys(_FEET, 0.3048)
_SPAN = re.compile(rf"({_NUMBER}|an?(?= )) ?([a-z]+)[ ,]*(?:and )?")
_SECONDS_IN = {"s sec second": 1, "m min minute": MINUTE, "h hr hour": HOUR}
_DAYS_IN = {"d day": 1, "w week": 7, "month": 30, "y year": 365}
_ROUND = "r round turn melee"
_SHORT_UNITS = ("h", "hr", "hrs", "m", "min", "s")  # Those that people write against their number.
_TIME_UNIT = " ".join([*_SECONDS_IN, *_DAYS_IN, _ROUND]).replace(" ", "|")
# `1d4 rounds`, `d6 h` or `2d6+1 min`; but not the day and hours of `1d 4h`, nor `1d3+1d4`,
# the damage `3d6 M.D.` or the saves `D11 W12`.
DICE_IN_A_SPAN = re.compile(
    r"(?<![\w.])(?P<dice>(?P<count>[0-9]{0,6})d(?P<sides>[0-9]{1,6})(?: ?[-+x*×] ?[0-9]{1,6})?)"
    rf" ?(?P<unit>(?:{_TIME_UNIT})s?)(?![a-z]|\.[a-z])(?<![0-9]d(?=[0-9]))(?<! w(?=[0-9]))",
    re.IGNORECASE,
)


def metres(typed: str, *, in_squares: bool = False) -> float | None:
    """Read `30`, `1.5 m`, `2 km` or `20 ft` as metres, or return None if the text is no distance.

    For what is counted `in_squares`, 5 feet are 1.5 m, as games have it. So 30 ft and 9 m are both six squares. Refuses
    a distance past the limit.
    """
    match = _DISTANCE.fullmatch(fold(typed))
    if not match:
        return None
    unit = FOOT if in_squares and match[2] in _FEET else _METRES_IN.get(match[2], 1)
    distance = round(float(match[1]) * unit, 3)
    if distance > limits.FIGURE:
        raise Refusal(f"A distance is at most {limits.FIGURE:,} m.")
    return distance


def show_metres(distance: float) -> str:
    """Write a distance as `12.5 m`, to at most three decimals."""
    return f"{distance:.3f}".rstrip("0").rstrip(".") + " m"


def require_plain_meaning(dice: re.Match[str]) -> None:
    """Refuse dice in a length of time, such as `1d4h`, that could as well mean one day and four hours.

    `dice` is a match of `DICE_IN_A_SPAN`. With a space, as in `1d4 h`, it passes.
    """
    count = dice["count"]
    unit = dice["unit"]
    if count and unit.lower() in _SHORT_UNITS and dice[0].lower() == f"{count}d{dice['sides']}{unit.lower()}":
        raise Refusal(
            f"{quoted(dice[0])} can be read two ways. Type “{dice['dice']} {unit}” for dice, "
            f"or “{count}d {dice['sides']}{unit}” for days."
        )


def show_as_typed(distance: float) -> str:
    """Write a weapon's range or radius, which is stored in metres, in the unit that it was probably typed in.

    That is feet if it is a whole number of feet but not of metres: 182.88 is `600 ft`. Otherwise it is metres.
    """
    feet = distance / _METRES_IN["ft"]
    if distance != int(distance) and abs(feet - round(feet)) < 1e-6:
        return f"{round(feet)} ft"
    return show_metres(distance)


def show_feet(distance: float) -> str:
    """Write a distance in metres as `30 ft`, to the nearest foot, with 5 feet to 1.5 m."""
    return f"{round(distance / FOOT)} ft"


def seconds(typed: str, *, round_length: int | None = None, day: int = DAY) -> int:
    """Read `10 min`, `1 day 6 h` or, if `round_length` is given in seconds, `3 rounds`, as whole seconds.

    Other text is refused, dice included. So is a span of under a second or over a year. `day` is the length of the
    game's day.
    """
    units = _seconds_by_unit(round_length, day)
    text = fold(typed)
    total = 0.0
    place = 0
    if dice := DICE_IN_A_SPAN.search(text):
        require_plain_meaning(dice)
        raise Refusal(f"Dice are not rolled here. Give a number in place of {quoted(dice['dice'])}.")
    while (match := _SPAN.match(text, place)) and (length := units.get(match[2])):
        count = 1 if match[1] in ("a", "an") else float(match[1])
        total += length * count
        place = match.end()
    if place < len(text) or not text:
        raise Refusal(
            f"{quoted(typed)} is not a length of time. Give a number and a unit: 30 s, 10 min, 2 h or 3 days."
        )
    if total < 1:
        raise Refusal("A length of time is at least 1 second.")
    if total > limits.REST_DAYS * day:
        raise Refusal(f"A length of time is at most a year ({limits.REST_DAYS} days).")
    return round(total)


def _seconds_by_unit(round_length: int | None, day: int) -> dict[str, int | None]:
    """Map each spelling of a unit of time, singular and plural, to its seconds. A round's are `round_length`."""
    lengths: dict[str, int | None] = {**_SECONDS_IN, _ROUND: round_length}
    for names, days in _DAYS_IN.items():
        lengths[names] = days * day
    units = {}
    for names, length in lengths.items():
        for name in names.split():
            units[name] = units[name + "s"] = length
    del units["ms"]  # It reads as milliseconds, and not as minutes.
    return units


def show_span(span: int, day: int = DAY) -> str:
    """Write a number of seconds as `2 days 3 h` or `1 min 30 s`. `day` is the length of the game's day."""
    days, rest = divmod(span, day)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    parts = [(days, "day" if days == 1 else "days"), (hours, "h"), (minutes, "min"), (rest, "s")]
    return " ".join(f"{number} {unit}" for number, unit in parts if number) or "0 s"
