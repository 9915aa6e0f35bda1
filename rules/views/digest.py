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
        """Keep a report's lines of speech, things, story and harm that the viewer may read, and note who was wounded.

        Other lines are dropped. Reports are added newest first, so only the latest harm line of each piece is kept.
        """
        self._wounded |= {harm.victim for harm in report.harm if harm.net}
        for line in reversed(report.seen_by(self.viewer)):
            if line.kind == "speech":
                self.speech.append(line)
            elif line.topic == "things":
                self.things.append(line)
            elif line.topic == "story":
                self.story.append(line)
            elif line.kind == "harm" and line.subject is not None:
                self._last_harm.setdefault(line.subject, line)

    def hurt(self, scene: AnyScene) -> list[str]:
        """List a row such as `Mara: injured` for each piece that the reports say was hurt, with how it is now.

        The players' own come first. One who is unhurt again is listed only if the viewer may read their figures. For
        one who is no longer in sight, the row is the last line about their harm.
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
