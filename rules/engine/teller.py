"""Writing report lines for an audience."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from rules.engine.checks import Outcome
from rules.engine.report import Kind, Line, Modifier, Sum, Tone, Topic, total_of
from rules.engine.throws import Thrown


@dataclass(slots=True)
class Teller:
    """Get one from `Play.about` or `Play.figures_of`, which work out who may hear."""

    heard: ClassVar[bool] = True  # False in a forecast, where text that is slow to work out may be skipped.

    lines: list[Line]
    players: bool = True
    referees: bool = True
    owner: int | None = None
    subject: int | None = None  # The id of the piece whose harm it tells of.
    topic: Topic | None = None
    start: int = field(init=False)  # Where the report had got to when this was made.

    def __post_init__(self) -> None:
        self.start = len(self.lines)

    def on(self, topic: Topic) -> Self:
        """A teller for the same audience, whose lines a recap lists under this topic."""
        return replace(self, topic=topic)

    def headline(self, text: str, tone: Tone = "plain") -> None:
        """The outcome, at a glance. It comes before the arithmetic."""
        self.tell("headline", text, tone=tone)

    def lead(self, text: str, tone: Tone) -> None:
        """A headline that is known only afterwards. It goes above all that was told since this teller was made."""
        later, self.lines[self.start :] = self.lines[self.start :], []
        self.headline(text, tone)
        self.lines += later

    def result(self, success: bool, good: str, bad: str, tone: Tone = "success") -> None:
        """Lead with one of two headlines. The `tone` is that of success."""
        self.lead(good if success else bad, tone if success else "miss" if tone == "hit" else "failure")

    def contest(self, actor: str, rival: str, margin: int, subject: str = "") -> None:
        """The headline of a contest that the actor wins by this margin, or loses."""
        at = f" at {subject}" if subject else ""
        if margin:
            self.result(margin > 0, f"{actor} beats {rival}{at}", f"{rival} beats {actor}{at}")
        else:
            self.headline(f"{actor} and {rival} tie{at}")

    def note(self, text: str) -> None:
        self.tell("note", text)

    def check(self, outcome: Outcome, verdict: str = "") -> None:
        working = outcome.check.working()
        working.faces, working.total = outcome.faces, outcome.total
        working.verdict = verdict or ("success" if outcome.success else "failure")
        self.tell("roll", outcome.check.label, working)

    def attempt(self, outcome: Outcome, good: str, bad: str, tone: Tone = "success", verdict: str = "") -> None:
        """One of two headlines, and then the roll that chose it."""
        self.result(outcome.success, good, bad, tone)
        self.check(outcome, verdict)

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
            line = Line(kind, text, working, tone, self.referees, self.players, self.owner, topic=self.topic)
            if kind == "harm":
                line.subject = self.subject
            self.lines.append(line)
