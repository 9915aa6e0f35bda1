"""Writing report lines for an audience."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.checks import Outcome
from rules.engine.report import Kind, Line, Modifier, Sum, Tone, total_of
from rules.engine.throws import Thrown


@dataclass(frozen=True, slots=True)
class Teller:
    """Get one from `Play.about` or `Play.figures_of`, which work out who may hear."""

    lines: list[Line]
    players: bool = True
    referees: bool = True
    owner: int | None = None

    def headline(self, text: str, tone: Tone = "plain") -> None:
        """The outcome, at a glance. It comes before the arithmetic, so roll first and tell afterwards."""
        self.tell("headline", text, tone=tone)

    def note(self, text: str) -> None:
        self.tell("note", text)

    def check(self, outcome: Outcome, verdict: str = "") -> None:
        working = outcome.check.working()
        working.faces, working.total = outcome.faces, outcome.total
        working.verdict = verdict or ("success" if outcome.success else "failure")
        self.tell("roll", outcome.check.label, working)

    def total(self, outcome: Outcome, verdict: str = "") -> None:
        """A check without the number that it was against."""
        working = outcome.check.working()
        working.faces, working.total, working.goal, working.verdict = outcome.faces, outcome.total, None, verdict
        self.tell("roll", outcome.check.label, working)

    def roll(self, label: str, thrown: Thrown, modifiers: Sequence[Modifier] = (), verdict: str = "") -> None:
        """Dice that are not a check: damage, a location, a duration."""
        total = thrown.total + total_of(modifiers)
        self.tell("roll", label, Sum(str(thrown.dice), thrown.faces, list(modifiers), total, verdict=verdict))

    def tell(self, kind: Kind, text: str, working: Sum | None = None, tone: Tone = "plain") -> None:
        if self.referees or self.players or self.owner is not None:
            self.lines.append(Line(kind, text, working, tone, self.referees, self.players, self.owner))
