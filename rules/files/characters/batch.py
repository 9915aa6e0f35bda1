"""What an import of characters found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.files.characters.library import Character
from rules.sheets.advice import Doubt


@dataclass(slots=True)
class Imported:
    """A character that was read from a paste or a file, with all that the preview says about it."""

    character: Character
    unread: list[Doubt] = field(default_factory=list)  # Each part that was not understood, and each guess.
    unused: list[str] = field(default_factory=list)  # What was understood, and left off the sheet.
    idle: list[str] = field(default_factory=list)  # What is on the sheet, though no rule reads it.
    rolled: list[str] = field(default_factory=list)  # The scores that were given in dice: `STA 2d10+4 = 15`.


class Batch(NamedTuple):
    """The characters that one paste or file held, and the text in it that was no character."""

    sheets: list[Imported]
    skipped: list[str]  # What belongs to no character.
