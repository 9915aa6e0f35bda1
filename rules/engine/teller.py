"""Writing report lines for an audience."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from rules.engine.checks import Outcome
from rules.engine.report import Kind, Line, Modifier, Sum, Tone, Topic, total_of
from rules.engine.throws import Thrown


@dataclass(slots=True)
class Teller:
    """Adds lines to a report for one audience.

    Get one from `Play.about` or `Play.figures_of`, which work out who may hear.
    """

    heard: ClassVar[bool] = True  # False in a forecast, where text that is slow to work out may be skipped.

    lines: list[Line]
    players: bool = True
    referees: bool = True
    owner: int | None = None
    subject: int | None = None  # The id of the piece whose harm it tells of.
    topic: Topic | None = None
    start: int = field(init=False)  # Where the report had got to when this was made.

    def __post_init__(self) -> None:
        """Record where in the report this teller's own lines begin."""
        self.start = len(self.lines)

    def on(self, topic: Topic) -> Self:
        """A teller for the same audience, whose lines a recap lists under this topic."""
        return replace(self, topic=topic)

    def headline(self, text: str, tone: Tone = "plain") -> None:
        """Add the line that gives the outcome at a glance. It comes before the arithmetic."""
        self.tell("headline", text, tone=tone)

    def lead(self, text: str, tone: Tone) -> None:
        """Add a headline that is known only afterwards, above all that was told since this teller was made."""
        later = self.lines[self.start :]
        del self.lines[self.start :]
        self.headline(text, tone)
        self.lines += later

    def result(self, success: bool, good: str, bad: str, tone: Tone = "success") -> None:
        """Lead with the headline `good` on a success, and `bad` otherwise. The `tone` is that of success."""
        if success:
            self.lead(good, tone)
        else:
            self.lead(bad, "miss" if tone == "hit" else "failure")

    def contest(self, actor: str, rival: str, margin: int, subject: str = "") -> None:
        """Add the headline of a contest, which the actor wins if the margin is above 0, loses if below, and otherwise
        ties.
        """
        at = f" at {subject}" if subject else ""
        if margin:
            self.result(margin > 0, f"{actor} beats {rival}{at}", f"{rival} beats {actor}{at}")
        else:
            self.headline(f"{actor} and {rival} tie{at}")

    def note(self, text: str) -> None:
        """Add a plain note to the report, for this teller's readers."""
        self.tell("note", text)

    def check(self, outcome: Outcome, verdict: str = "") -> None:
        """Add a rolled check's arithmetic, with its verdict: by default `success` or `failure`."""
        working = outcome.check.working()
        working.faces = outcome.faces
        working.total = outcome.total
        working.verdict = verdict or ("success" if outcome.success else "failure")
        self.tell("roll", outcome.check.label, working)

    def attempt(self, outcome: Outcome, good: str, bad: str, tone: Tone = "success", verdict: str = "") -> None:
        """Add the headline `good` or `bad` for a rolled check, and then its arithmetic."""
        self.result(outcome.success, good, bad, tone)
        self.check(outcome, verdict)

    def total(self, outcome: Outcome, verdict: str = "") -> None:
        """Add a rolled check's arithmetic, without the number that it was against."""
        working = outcome.check.working()
        working.faces = outcome.faces
        working.total = outcome.total
        working.goal = None
        working.verdict = verdict
        self.tell("roll", outcome.check.label, working)

    def roll(self, label: str, thrown: Thrown, modifiers: Sequence[Modifier] = (), verdict: str = "") -> None:
        """Add the arithmetic of dice that are not a check: damage, a location, a duration."""
        total = thrown.total + total_of(modifiers)
        self.tell("roll", label, Sum(str(thrown.dice), thrown.faces, list(modifiers), total, verdict=verdict))

    def moot(self, label: str, thrown: Thrown) -> None:
        """Record dice that changed nothing, such as the damage of a dodged shot, for Details and the log."""
        self.tell("moot", label, Sum(str(thrown.dice), thrown.faces, total=thrown.total, verdict="not needed"))

    def tell(self, kind: Kind, text: str, working: Sum | None = None, tone: Tone = "plain") -> None:
        """Add a line of any kind, unless this teller has no audience."""
        if self.referees or self.players or self.owner is not None:
            line = Line(kind, text, working, tone, self.referees, self.players, self.owner, topic=self.topic)
            if kind == "harm":
                line.subject = self.subject
            self.lines.append(line)
