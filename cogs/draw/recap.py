"""The log as a recap: the latest events in a message, and all of them in a file."""

from datetime import UTC, datetime

from bot.store.log import Entry
from cogs.draw.lines import as_text
from cogs.draw.message import File, Message
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting
from rules.engine.report import Viewer

_RECENT = 15


def recap_message(title: str, entries: list[Entry], viewer: Viewer) -> Message:
    whole, recent = [], []
    for entry in entries:
        report = entry.report
        if not (lines := report.seen_by(viewer)):
            continue
        when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        turn = f"\n\n== {report.call.round} · Turn: {report.call.turn} ==" if report.call else ""
        whole.append(f"[{when}] {entry.user_name}{' (undone)' if entry.undone else ''}\n{as_text(lines)}{turn}")
        gist = [line.text for line in lines if line.kind in ("headline", "harm")] or [lines[0].text]
        text = clipped(escaped(". ".join(gist)), 200)
        recent.append(f"<t:{int(entry.at)}:R> " + (f"~~{text}~~ (undone)" if entry.undone else text))
    head = bold(escaped(f"{title}: recent events"))
    rows = fitting(reversed(recent[-_RECENT:]), CONTENT - 200)
    return Message("\n".join([head, *reversed(rows)]), files=[File("log.txt", "\n\n".join(whole).encode())])
