"""The log as a recap: the latest events in a message, and many more in a file."""

from datetime import UTC, datetime

from bot.store.log import Entry
from cogs.draw.lines import as_text
from cogs.draw.message import File, Message, Press
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting
from rules.engine.report import Viewer

FILE_CHARACTERS = 1_000_000  # A file ends with the event that passes this, and a button leads to the earlier ones.
_RECENT = 15
_GIST = ("headline", "harm", "speech", "dice")


class Recap:
    """One page of the log, as one viewer may read it."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._events: list[str] = []
        self._recent: list[str] = []
        self._room = FILE_CHARACTERS
        self.earlier: int | None = None  # Once it is full: the next page is of the entries before this revision.

    def add(self, entries: list[Entry]) -> None:
        """They come newest first."""
        for entry in entries:
            report = entry.report
            if not (lines := report.seen_by(self._viewer)):
                continue
            if self._room <= 0:
                self.earlier = entry.revision + 1
                return
            when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
            undone = " (undone)" if entry.undone else ""
            turn = f"\n\n== {report.call.round} · Turn: {report.call.turn} ==" if report.call else ""
            self._events.append(f"[{when}] {entry.user_name}{undone}\n{as_text(lines)}{turn}")
            self._room -= len(self._events[-1])
            if len(self._recent) < _RECENT:
                gist = [as_text([line]).strip() for line in lines if line.kind in _GIST] or [lines[0].text]
                text = clipped(escaped(". ".join(each.removesuffix(".") for each in gist)[:200]), 200)
                self._recent.append(f"<t:{int(entry.at)}:R> " + (f"~~{text}~~{undone}" if undone else text))

    def message(self, title: str, encounter_id: int) -> Message:
        rows = [bold(escaped(title)), *reversed(fitting(self._recent, CONTENT - 300))]
        buttons = []
        if self.earlier:
            rows.append(f"-# The file holds {len(self._events):,} events. Earlier gives those before them.")
            buttons.append([Press("log", encounter_id, self.earlier).button("Earlier")])
        return Message("\n".join(rows), buttons, [File("log.txt", "\n\n".join(reversed(self._events)).encode())])
