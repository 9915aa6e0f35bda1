"""What every reader returns: for each character a draft, which is a name and typed parts.

A doubt, here and in all the readers, is a sentence for the preview about something that was guessed or left out.
"""

from dataclasses import dataclass, field

from rules.files.characters.library import require_within_limit
from rules.files.characters.parts import ReadPart
from rules.text import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal

LONGEST_BLOCK = 30_000  # Characters.
_MOST_PARTS = 3 * limits.STAT_LINE_PARTS  # Many, such as items and traits, share one part of the stat line.


@dataclass(slots=True)
class Draft:
    """One character as a reader found it, before it is turned into a sheet of any game."""

    name: str
    place: str  # `Line 4`, for a message.
    parts: list[ReadPart] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Understood, but of no use on a sheet.
    doubts: list[str] = field(default_factory=list)

    def require_few_parts(self) -> None:
        """Refuse a character that has far more parts than a sheet can hold."""
        if len(self.parts) > _MOST_PARTS:
            raise Refusal(f"{self.place}: {quoted(self.name)} has more than {limits.STAT_LINE_PARTS} parts.")


@dataclass(slots=True)
class Drafts:
    """All that a reader found in one text."""

    found: list[Draft] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # What belongs to no character: titles, notes, ships.

    def keep(self, draft: Draft) -> None:
        """Add a character to those found. Refuse if that makes too many, or if it has far too many parts."""
        require_within_limit(len(self.found) + 1)
        draft.require_few_parts()
        self.found.append(draft)

    def skip(self, place: str, text: str) -> None:
        """Record text that belongs to no character, quoted after its `place`, such as `Line 4`."""
        self.skipped.append(f"{place}: {quoted(text)}")

    def skip_opening(self, lines: list[str]) -> None:
        """Record each filled line, of those that open a text, as belonging to no character."""
        for number, line in enumerate(lines, 1):
            if line:
                self.skip(f"Line {number}", line)


def require_short(lines: list[str], place: str, longest: int = LONGEST_BLOCK) -> None:
    """Refuse a stat block whose lines have more than `longest` characters. The refusal names its `place`."""
    if sum(map(len, lines)) > longest:
        raise Refusal(
            f"{place}: that stat block has more than {longest:,} characters. Take out what is not part of it."
        )
