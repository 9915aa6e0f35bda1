"""The log as a recap: what the reader has missed and the latest events in a message, and many more in a file."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.store.log import LogEntry
from cogs.draw.lines import as_text, markdown
from cogs.draw.message import File, Message, Press
from cogs.draw.text import CONTENT, bold, escaped, fitting, shortened, size
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene
from rules.views.digest import Digest

FILE_CHARACTERS = 1_000_000  # A file ends with the event that passes this, and a button leads to the earlier ones.
_RECENT = 15  # Events that the message shows in brief.
_RECENT_BESIDE_DIGEST = 5
_GIST = ("headline", "harm", "speech", "dice")  # The kinds of line that make an event's brief row.
_ROW = 200  # Characters of one event, or of one paragraph of speech.
_SECTION_ROWS = 8
_STORY_ROWS = 4  # The latest fights and journeys, which are shown to a reader who has missed nothing.
_DIGEST_ROOM = 1_400  # Characters.


class _RecapSection(NamedTuple):
    """One part of what a reader has missed."""

    heading: str
    rows: list[str]  # In Markdown. The last give way if there are too many.
    is_newest_first: bool = True  # If so, they are shown the other way round.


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
        self._story: list[Line] = []  # Of the whole page, newest first.
        self._room = FILE_CHARACTERS
        self.earlier: int | None = None  # Once it is full: the next page is of the entries before this revision.

    def add(self, entries: list[LogEntry]) -> None:
        """Add log entries, newest first, to the page, skipping those of which the viewer may read nothing.

        Those since the user last acted also go in the first page's digest, unless they were undone. Once the page is
        full, the next readable entry sets `earlier`, and no more are taken.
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
            if not entry.undone:
                self._story += [line for line in reversed(lines) if line.topic == "story"]
            # An undo or a redo needs no row, since the action's own row is struck out or not.
            is_undo = all(line.tone == "undo" for line in lines)
            if len(self._recent) < _RECENT and not is_undo:
                self._recent.append(_in_brief(entry, lines))

    def message(self, encounter_id: int) -> Message:
        """Draw the page: what the user missed, the latest events in brief, and all of its events in an attached file.

        If they missed nothing, or on a later page, it begins with the page's last fights and journeys instead. It has a
        button Earlier if the log goes further back.
        """
        rows = self._missed()
        recent = self._recent[:_RECENT_BESIDE_DIGEST] if rows else self._recent
        rows = rows or self._last_fights()
        title = f"{self._scene.encounter.name}: {'recent' if self._is_first_page else 'earlier'} events"
        rows.append(bold(escaped(title)))
        rows += reversed(fitting(recent, CONTENT - size("\n".join(rows)) - 150))
        buttons = []
        if self.earlier:
            rows.append(f"-# The file holds {len(self._events):,} events. Earlier gives those before them.")
            buttons.append([Press("log", encounter_id, self.earlier).button("Earlier")])
        log_file = File("log.txt", "\n\n".join(reversed(self._events)).encode())
        return Message("\n".join(rows), buttons, [log_file])

    def _last_fights(self) -> list[str]:
        """Write the page's last few fights and journeys as rows of Markdown, under a heading. Empty if it has none."""
        if not self._story:
            return []
        section = _RecapSection("Fights and journeys", [_plain_row(line.text) for line in self._story[:_STORY_ROWS]])
        return [*_section_rows(section, _DIGEST_ROOM), ""]

    def _missed(self) -> list[str]:
        """Write what the user has missed as rows of Markdown, under a title and headings. Empty if there is nothing.

        The shortest sections are fitted first, and leave their room to the rest.
        """
        digest = self._digest
        sections = [
            _RecapSection("Fights and journeys", [_plain_row(line.text) for line in digest.story]),
            _RecapSection("Hurt", [_plain_row(row) for row in digest.hurt(self._scene)], is_newest_first=False),
            _RecapSection("Gained and spent", [_plain_row(line.text) for line in digest.things]),
            _RecapSection("Said", [markdown(_shortened_speech(line)) for line in digest.speech]),
        ]
        sections = [section for section in sections if section.rows]
        if not sections:
            return []
        fitted: dict[str, list[str]] = {}
        room = _DIGEST_ROOM
        for section in sorted(sections, key=lambda section: len(section.rows)):
            share = room // (len(sections) - len(fitted))
            fitted[section.heading] = _section_rows(section, share)
            room -= size("\n".join(fitted[section.heading]))
        title = "### Since you last acted" if self._has_acted else "### So far"
        return [title, *(row for section in sections for row in fitted[section.heading]), ""]


def _section_rows(section: _RecapSection, room: int) -> list[str]:
    """Write a section's heading over as many of its rows as fit in `room` characters, with a count of the rest."""
    shown = fitting(section.rows[:_SECTION_ROWS], room - 60)
    if section.is_newest_first:
        shown.reverse()
    title = bold(section.heading)
    if left_out := len(section.rows) - len(shown):
        title += f" ({left_out} more in the file)"
    return [title, *shown]


def _plain_row(text: str) -> str:
    """Write the text as a quoted row of the recap, shortened and escaped."""
    return "> " + escaped(shortened(text, _ROW))


def _shortened_speech(line: Line) -> Line:
    """Cut a line of speech to one row's length. It is cut before it is marked up, so that no emphasis is left open."""
    return Line("speech", shortened(line.text, _ROW), speaker=line.speaker)


def _in_full(entry: LogEntry, report: Report, lines: list[Line]) -> str:
    """Write an event as plain text for the log's file: when, who, whether undone, its lines, and any new turn."""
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
