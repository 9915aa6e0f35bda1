"""The options of a MegaTraveller encounter."""

from rules.engine.options import Option
from rules.sheets.upp import HIGHEST_SCORE

RETARGET = Option("retarget", "The penalty for changing hands between shots (our ruling)", -1, "number", bounds=(-8, 8))
TEACH_GUNS = Option("teach-guns", "Five minutes can teach a gun, as they can a crossbow", False)
TECH_LEVEL = Option("tech-level", "The world's; above 8, windows are resin", 12, "number", bounds=(0, HIGHEST_SCORE))
