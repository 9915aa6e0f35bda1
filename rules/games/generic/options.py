"""The options that choose among the mechanisms. A game's folder gives them its own defaults, and so may a server."""

from rules.engine import Option
from rules.engine.options import PLAYERS_APPLY

PERCENTILE = "1d100"

CHECKS = Option(
    "checks",
    "The dice of checks and attacks; 1d100 is rolled under",
    "1d20",
    "choice",
    ("1d20", "2d6", "3d6", PERCENTILE),
)
INITIATIVE = Option(
    "initiative", "The dice of initiative; 0 goes by Init alone", "1d20", "dice", ("1d20", "2d6", "1d10", "0")
)
FIRST = Option(
    "first", "Whether the high or the low initiative goes first", "high", "choice", ("high", "low"), between_fights=True
)
CRITICALS = Option(
    "criticals", "What a critical hit does to the damage dice", "plain", "choice", ("plain", "double", "maximum")
)
AT_ZERO = Option("at-zero", "What 0 HP means", "down", "choice", ("down", "dead", "death-saves"))
DEGREES = Option("degrees", "A d100 has hard and extreme successes, fumbles and bonus dice", False)

OPTIONS = (INITIATIVE, FIRST, CHECKS, CRITICALS, AT_ZERO, DEGREES, PLAYERS_APPLY)
