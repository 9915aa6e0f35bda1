"""Why a part was not read, with any general advice kept apart, so that a list of such causes can give it only once."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.text.refusal import Refusal


class Tip(NamedTuple):
    """A sentence of general advice. Tips on one topic differ only in their examples, so a reader needs just one."""

    topic: str
    text: str


SEE_HELP = Tip("help", "/help shows how a stat line is written.")
PUT_A_COMMA = Tip("commas", "Put a comma between any two parts.")


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something that was not understood, or was guessed. `str()` gives the cause and then the tips."""

    cause: str  # Whole sentences, with any advice that is about this doubt alone.
    tips: tuple[Tip, ...] = ()

    def __str__(self) -> str:
        """Write the cause, followed by each tip."""
        return " ".join([self.cause, *(tip.text for tip in self.tips)])

    def with_tip(self, tip: Tip) -> "Doubt":
        """Return the doubt with this tip last, or as it is if it has the tip already."""
        return self if tip in self.tips else Doubt(self.cause, (*self.tips, tip))

    def without_topics(self, topics: set[str]) -> "Doubt":
        """Return the doubt without its tips on these topics."""
        return Doubt(self.cause, tuple(tip for tip in self.tips if tip.topic not in topics))


class RefusalWithTips(Refusal):
    """A refusal whose text is that of a `Doubt`."""

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(doubt)
        self.doubt = doubt
