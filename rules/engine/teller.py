"""Writing report lines for an audience."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from rules.engine.checks import Outcome
from rules.engine.report import Line, LineKind, Modifier, Sum, Tone, Topic, total_of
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
        """Return a writer for the same readers, whose lines a recap lists under this topic."""
        return replace(self, topic=topic)

    def headline(self, text: str, tone: Tone = "plain") -> None:
        """Add the line that gives the outcome at a glance. It comes before the arithmetic."""
        self.tell("headline", text, tone=tone)

    def lead(self, text: str, tone: Tone) -> None:
        """Insert a headline above every line that has been added to the report since this teller was made.

        It is for an outcome that is known only after its rolls have been reported.
        """
        later = self.lines[self.start :]
        del self.lines[self.start :]
        self.headline(text, tone)
        self.lines += later

    def result(self, success: bool, good: str, bad: str, tone: Tone = "success") -> None:
        """Insert the headline `good` on a success, or else `bad`, above the lines added since this teller was made.

        `tone` is that of success. Failure is a `miss` if that is `hit`, and otherwise a `failure`.
        """
        if success:
            self.lead(good, tone)
        else:
            self.lead(bad, "miss" if tone == "hit" else "failure")

    def contest(self, actor: str, rival: str, margin: int, subject: str = "") -> None:
        """Report the headline of a contest: `Mara beats Doc at Stealth`, where Stealth is the `subject`.

        The actor wins if the margin is above 0, loses if it is below, and otherwise ties. The winner is named first, so
        a loss reads `Doc beats Mara`. A win or a loss is inserted above the lines added since this teller was made, and
        a tie is added last.
        """
        at = f" at {subject}" if subject else ""
        if margin:
            self.result(margin > 0, f"{actor} beats {rival}{at}", f"{actor} loses to {rival}{at}")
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
        """Add a rolled check's arithmetic, with the headline `good` or `bad` for its outcome.

        The headline goes above every line that has been added since this teller was made.
        """
        self.result(outcome.success, good, bad, tone)
        self.check(outcome, verdict)

    def total(self, outcome: Outcome, verdict: str = "") -> None:
        """Add a rolled check's dice, modifiers and total, but not its goal, which may be secret."""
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

    def tell(self, kind: LineKind, text: str, working: Sum | None = None, tone: Tone = "plain") -> None:
        """Add a line of any kind to the report, with any arithmetic in `working`.

        It does nothing if nobody would read it.
        """
        if self.referees or self.players or self.owner is not None:
            line = Line(kind, text, working, tone, self.referees, self.players, self.owner, topic=self.topic)
            if kind == "harm":
                line.subject = self.subject
            self.lines.append(line)
