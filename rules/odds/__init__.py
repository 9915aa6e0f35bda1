"""Chances: exact for dice, and by running the real rules for attacks and fights."""
