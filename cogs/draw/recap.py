"""The log as a recap: what the reader has missed and the latest events in a message, and many more in a file."""

from datetime import UTC, datetime

from bot.store.log import LogEntry
from cogs.draw.lines import as_text, markdown
from cogs.draw.message import File, Message, Press
from cogs.draw.text import CONTENT, bold, escaped, fitting, shortened, size
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene
from rules.views.digest import Digest

FILE_CHARACTERS = 1_000_000  # A file ends with the event that passes this, and a button leads to the earlier ones.
_RECENT = 15
_RECENT_BESIDE_DIGEST = 5
_GIST = ("headline", "harm", "speech", "dice")
_ROW = 200  # Characters of one event, or of one paragraph of speech.
_SECTION_ROWS = 8
_DIGEST_ROOM = 1_400


class Recap:
    """One page of the log, as one user may read it. The first page begins with what they have missed."""

    def __init__(self, scene: AnyScene, user: int, *, is_first_page: bool) -> None:
        self._scene = scene
        self._viewer = scene.viewer(user)
        self._is_first_page = is_first_page
        self._digest = Digest(self._viewer)
        self._has_acted = False  # The entries have reached back to the user's own last action.
        self._events: list[str] = []
        self._recent: list[str] = []
        self._room = FILE_CHARACTERS
        self.earlier: int | None = None  # Once it is full: the next page is of the entries before this revision.

    def add(self, entries: list[LogEntry]) -> None:
        """Add log entries, newest first, to the page, skipping those of which the viewer may read nothing.

        Those since the user last acted also go in the first page's digest. Once the page is full, it sets `earlier` and
        takes no more.
        """
        for entry in entries:
            report = entry.report
            if not (lines := report.seen_by(self._viewer)):
                continue
            if self._room <= 0:
                self.earlier = entry.revision + 1
                return
            self._has_acted |= entry.user_id == self._viewer.user
            if self._is_first_page and not self._has_acted and not entry.undone:
                self._digest.add(report)
            self._events.append(_in_full(entry, report, lines))
            self._room -= len(self._events[-1])
            if len(self._recent) < _RECENT:
                self._recent.append(_in_brief(entry, lines))

    def message(self, encounter_id: int) -> Message:
        """Draw the page: what the user missed, the latest events in brief, and all of its events in an attached file.

        It has a button Earlier if the log goes further back.
        """
        rows = self._missed()
        recent = self._recent[:_RECENT_BESIDE_DIGEST] if rows else self._recent
        title = f"{self._scene.encounter.name}: {'recent' if self._is_first_page else 'earlier'} events"
        rows.append(bold(escaped(title)))
        rows += reversed(fitting(recent, CONTENT - size("\n".join(rows)) - 150))
        buttons = []
        if self.earlier:
            rows.append(f"-# The file holds {len(self._events):,} events. Earlier gives those before them.")
            buttons.append([Press("log", encounter_id, self.earlier).button("Earlier")])
        log_file = File("log.txt", "\n\n".join(reversed(self._events)).encode())
        return Message("\n".join(rows), buttons, [log_file])

    def _missed(self) -> list[str]:
        """The digest under its headings. The shortest sections are fitted first, and leave their room to the rest."""
        digest = self._digest
        sections = {
            "Fights and journeys": [_plain_row(line.text) for line in digest.story],
            "Hurt": [_plain_row(row) for row in digest.hurt(self._scene)],
            "Gained and spent": [_plain_row(line.text) for line in digest.things],
            "Said": [markdown(_shortened_speech(line)) for line in digest.speech],
        }
        waiting = sorted((heading for heading in sections if sections[heading]), key=lambda each: len(sections[each]))
        fitted = {}
        room = _DIGEST_ROOM
        for place, heading in enumerate(waiting):
            fitted[heading] = _section(heading, sections[heading], room // (len(waiting) - place))
            room -= size("\n".join(fitted[heading]))
        if not fitted:
            return []
        title = "### Since you last acted" if self._has_acted else "### So far"
        return [title, *(row for heading in sections for row in fitted.get(heading, ())), ""]


def _section(heading: str, rows: list[str], room: int) -> list[str]:
    """Write a heading over as many of the first rows as fit.

    Except for the hurt, rows come newest first and are shown oldest first.
    """
    shown = fitting(rows[:_SECTION_ROWS], room - 60)
    left_out = len(rows) - len(shown)
    if heading != "Hurt":
        shown.reverse()
    title = bold(heading) + (f" ({left_out} more in the file)" if left_out else "")
    return [title, *shown]


def _plain_row(text: str) -> str:
    """Write the text as a quoted row of the recap, shortened and escaped."""
    return "> " + escaped(shortened(text, _ROW))


def _shortened_speech(line: Line) -> Line:
    """Cut a line of speech to one row's length. It is cut before it is marked up, so that no emphasis is left open."""
    return Line("speech", shortened(line.text, _ROW), speaker=line.speaker)


def _in_full(entry: LogEntry, report: Report, lines: list[Line]) -> str:
    """An event as the file has it: when, who, and every line."""
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    undone = " (undone)" if entry.undone else ""
    turn = f"\n\n== {report.call.round} · Turn: {report.call.turn} ==" if report.call else ""
    return f"[{when}] {entry.user_name}{undone}\n{as_text(lines)}{turn}"


def _in_brief(entry: LogEntry, lines: list[Line]) -> str:
    """Write an event as one short row: how long ago it was and its outcomes, struck out if it was undone."""
    outcomes = [as_text([line]).strip() for line in lines if line.kind in _GIST] or [lines[0].text]
    text = escaped(shortened(". ".join(each.removesuffix(".") for each in outcomes), _ROW))
    if entry.undone:
        text = f"~~{text}~~ (undone)"
    return f"<t:{int(entry.at)}:R> {text}"
