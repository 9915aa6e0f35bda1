"""What the rules of respelling share: the pieces of their patterns, and the context in which they work."""

from dataclasses import dataclass

from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE
from rules.sheets.remarks import Remarks

LONGEST_PART = 300  # Characters. No everyday form is longer, so the patterns need not be tried on such a part.
LONGEST_GEAR_NAME = 3  # Words.

WORDS = r"[^\W\d_](?:[^\W\d_]|[ '/.-]){0,60}?"  # A label with no digits.
AMOUNT = rf"(?:{DICE}|[+-]? ?[0-9]{{1,12}}(?:\.[0-9]{{1,3}})?(?: ?/ ?[0-9]{{1,6}})?(?: ?%| ?(?:m|ft|feet)\b\.?|')?)"
HIT = r"(?P<hit>[+-] ?[0-9]{1,3}|[0-9]{1,3} ?%)(?: to hit)?"  # An attack's bonus or chance.
THING = r"(?P<name>[\w.][^(\[]{0,60}?):?"  # A weapon's name, which may have digits.

Respelt = list[str] | None  # The parts that a text stands for, or None if the rule does not fit it.


@dataclass
class Context:
    """What a rule of respelling knows besides its text."""

    lexicon: Lexicon
    edit: bool  # The text changes a sheet that is in play, and is not from the line of a new one.
    remarks: Remarks  # A rule adds any number that it leaves out, and any choice that it makes.
