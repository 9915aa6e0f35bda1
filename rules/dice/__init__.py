"""Dice notation in three steps: `parse` the text, `throw` the dice, `render` the result.

`roll`, its result and `DiceError` are public. The other names serve the rest of Snapfire.
"""

from rules.dice.errors import DiceError
from rules.dice.parser import parse
from rules.dice.plain import Plain, plain
from rules.dice.rendering import Style
from rules.dice.roller import Result, roll, throw
from rules.dice.tree import Roll

__all__ = ["DiceError", "Plain", "Result", "Roll", "Style", "parse", "plain", "roll", "throw"]
