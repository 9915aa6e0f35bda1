"""Typed text: names, units, limits, and how the rules say no."""

from rules.text.names import containing, counted, exact, fold, listed, pick, quoted, tidy
from rules.text.refusal import Refusal
from rules.text.units import DAY, HOUR, MINUTE, show_span

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "Refusal",
    "containing",
    "counted",
    "exact",
    "fold",
    "listed",
    "pick",
    "quoted",
    "show_span",
    "tidy",
]
