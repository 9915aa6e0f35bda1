"""What has happened since somebody last acted, sorted by what they would ask about first."""

from dataclasses import dataclass, field

from rules.engine.report import Line, Report, Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.views.status import condition


@dataclass(slots=True)
class Digest:
    """The notable lines of some reports, as one viewer may read them. Reports are added newest first."""

    viewer: Viewer
    story: list[Line] = field(default_factory=list)  # Fights and their outcomes, and moves between channels.
    things: list[Line] = field(default_factory=list)  # What was gained, given and spent.
    speech: list[Line] = field(default_factory=list)
    _last_harm: dict[int, Line] = field(default_factory=dict)  # By the id of the piece that it tells of.
    _wounded: set[int] = field(default_factory=set)

    def add(self, report: Report) -> None:
        """Sort the lines of a report that the viewer may read into the digest, and note who was wounded in it.

        The report must be older than all those added so far.
        """
        self._wounded |= {harm.victim for harm in report.harm if harm.net}
        for line in reversed(report.seen_by(self.viewer)):
            if line.kind == "speech":
                self.speech.append(line)
            elif line.topic == "things":
                self.things.append(line)
            elif line.topic == "story":
                self.story.append(line)
            elif line.subject is not None:
                self._last_harm.setdefault(line.subject, line)

    def hurt(self, scene: AnyScene) -> list[str]:
        """List a row such as `Mara: injured` for each whom the reports say was hurt, with how they are now.

        The players' own come first. For one who is no longer in sight, the row is the last line about their harm.
        """
        pieces = {piece.id: piece for piece in scene.visible(self.viewer)}
        players: list[str] = []
        others: list[str] = []
        for identity, line in sorted(self._last_harm.items()):
            piece = pieces.get(identity)
            if piece is None:
                others.append(line.text)
                continue
            is_hurt = scene.health(piece) is not Health.UNHURT
            was_hurt = identity in self._wounded and scene.reads_figures(self.viewer, piece)
            if is_hurt or was_hurt:
                row = f"{piece.name}: {', '.join(condition(scene, self.viewer, piece))}"
                rows = others if scene.owner(piece) is None else players
                rows.append(row)
        return players + others
