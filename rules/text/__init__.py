"""Typed text: names, units, limits, and how the rules say no."""
