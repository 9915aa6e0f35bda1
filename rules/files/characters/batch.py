"""What an import of characters found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.files.characters.library import Character


@dataclass(slots=True)
class Imported:
    """A character that was read, and what the preview says of it."""

    character: Character
    unread: list[str] = field(default_factory=list)  # Doubts: each part that was not understood, and each guess.
    unused: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # What is on the sheet, though no rule reads it.
    rolled: list[str] = field(default_factory=list)  # The scores that were given in dice: `STA 2d10+4 = 15`.


class Batch(NamedTuple):
    """All that one import found."""

    sheets: list[Imported]
    skipped: list[str]  # What belongs to no character.
