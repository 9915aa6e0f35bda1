"""How many of a thing there are, as people type it: `Keycard x2`, `20 Arrows`, `Cr 500`, `12.5 gp`."""

import re
from typing import Literal

from rules.sheets.words import everyday
from rules.text.names import fold

Form = Literal["count", "name first", "name last"]  # `Keycard x2`; and the sums `Cr 500` and `30 gp`.

_PLACES = 3  # Of a fraction.
_COUNT = r"(?P<sign>[+-]?)(?P<amount>[0-9]{1,15})"
_SUM = rf"(?P<sign>[+-]?)(?P<amount>[0-9]{{1,15}}(?:\.[0-9]{{1,{_PLACES}}})?)"
_WORD = r"(?P<name>[^\W\d_]+)"
_COINS = r"[km]?cr|[cegps]p|[$£€¥]"  # `Cr`, `MCr`, `gp`, `$`.
# A sum's name is one word, and only a coin's may touch its number. So `Medkit Mk 2` and `C4` are names.
_PATTERNS: dict[str, Form] = {
    rf"(?P<name>.+?) [x×] ?{_COUNT}": "count",  # `Keycard x2`.
    rf"{_COUNT} ?[x×] (?P<name>.+)": "count",  # `2x Keycard`.
    rf"(?P<name>{_COINS})(?:[.:]| ?=)? ?{_SUM}": "name first",  # `Cr500`.
    rf"{_WORD}(?::? | ?= ?|:){_SUM}": "name first",  # `Gold: 30`.
    rf"{_SUM} ?(?P<name>{_COINS})": "name last",  # `30gp`.
    rf"{_SUM} {_WORD}": "name last",  # `20 Arrows`.
    rf"{_SUM} (?P<name>[^\W\d_]+ pieces)": "name last",  # `30 gold pieces`.
    rf"(?P<name>.+?) (?=[+-]){_COUNT}": "count",  # `Iron spikes -2`.
}


class Typed:
    """An item as somebody typed it. It may have no amount, or a signed one: `Cr -50`."""

    def __init__(self, text: str) -> None:
        """Split typed text into an item's name, amount and form. With no amount, all of it is the name."""
        self.name = text
        self.form: Form = "count"
        self.amount: int | float | None = None
        self.signed = False
        for pattern, form in _PATTERNS.items():
            if match := re.fullmatch(pattern, text, re.IGNORECASE):
                self.name = match["name"]
                self.form = form
                self.amount = rounded(float(match["sign"] + match["amount"]))
                self.signed = bool(match["sign"])
                return


def is_money(name: str) -> bool:
    """Whether the name is that of a coin or a currency."""
    return bool(re.fullmatch(_COINS, everyday().coin_of(name))) or fold(name) in everyday().money


def rounded(amount: float) -> int | float:
    """Round an amount to as many decimal places as can be typed, and make it an int if it is whole."""
    amount = round(amount, _PLACES)
    return int(amount) if amount == int(amount) else amount


def show_amount(amount: float) -> str:
    """Write an amount as `500` or `12.5`, and never in powers of ten."""
    return f"{amount:.{_PLACES}f}".rstrip("0").rstrip(".")
