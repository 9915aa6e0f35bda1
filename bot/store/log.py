"""Each action's report, committed with the state it produced. Nothing is ever taken out by undo."""

import zlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.database import Database, Transaction
from rules.engine.report import Line, Report

_REPORT = TypeAdapter(Report)
_LINE = TypeAdapter(Line)
_PAGE = 100
_AFTER_ALL = 2**63 - 1  # A revision that is never reached.


class LogEntry(NamedTuple):
    """One change in an encounter's log: who made it, when, and its report."""

    encounter_id: int
    revision: int
    interaction_id: int | None  # Unique, so that no command is applied twice. None for what the bot does unasked.
    user_id: int
    user_name: str
    at: float
    packed_report: bytes | None
    plain_report: str = ""  # Entries from format 1 have this in place of `packed_report`.
    undone: int = 0

    @property
    def report_json(self) -> str:
        """The entry's report as JSON text, whether it was stored compressed or plain."""
        return zlib.decompress(self.packed_report).decode() if self.packed_report else self.plain_report

    @property
    def report(self) -> Report:
        """The entry's report, parsed anew at each use. It can run to megabytes, so read it off the event loop."""
        head, *rows = self.report_json.split("\n")
        report = _REPORT.validate_json(head)
        report.lines += (_LINE.validate_json(row) for row in rows)
        return report


_COLUMNS = "encounter_id, revision, interaction_id, user_id, user_name, at, packed_report, report, undone"


def pack_report(report: Report) -> bytes:
    """Compress a report for the log.

    Each line is dumped as a row of JSON by itself, since no other thread can run during one call to pydantic.
    """
    rows = [_REPORT.dump_json(replace(report, lines=[])), *(_LINE.dump_json(line) for line in report.lines)]
    return zlib.compress(b"\n".join(rows))


async def append(transaction: Transaction, entry: LogEntry) -> None:
    """Insert an entry into the log, as part of the caller's transaction."""
    await transaction.run(f"INSERT INTO log ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *entry)


async def lock_old_entries(transaction: Transaction) -> None:
    """Take the lock that a transaction needs before it changes existing log entries.

    Two transactions that each change several would otherwise deadlock on PostgreSQL.
    """
    await transaction.lock("log")


class Log:
    """Reads encounters' logs, and keeps track of which entries have been posted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, encounter_id: int, revision: int) -> LogEntry | None:
        """Fetch the log entry of one revision of an encounter, or None if the log does not hold it."""
        sql = f"SELECT {_COLUMNS} FROM log WHERE encounter_id = ? AND revision = ?"
        rows = await self._database.fetch(sql, encounter_id, revision)
        return LogEntry(*rows[0]) if rows else None

    async def pages(self, encounter_id: int, before: int | None = None) -> AsyncIterator[list[LogEntry]]:
        """Yield an encounter's log in pages, newest first: all of it, or only the entries `before` a revision."""
        sql = f"SELECT {_COLUMNS} FROM log WHERE encounter_id = ? AND revision < ? ORDER BY revision DESC LIMIT {_PAGE}"
        while rows := await self._database.fetch(sql, encounter_id, before or _AFTER_ALL):
            page = [LogEntry(*row) for row in rows]
            before = page[-1].revision
            yield page

    async def undelivered(self, before: float) -> list[tuple[int, int, LogEntry]]:
        """List the entries made by the time `before` that are not marked as delivered, oldest first.

        Each is given as its guild, its channel and the entry.
        """
        rows = await self._database.fetch(
            f"SELECT e.guild_id, e.channel_id, l.* FROM (SELECT {_COLUMNS} FROM log WHERE delivered = 0 AND at <= ?) l"
            " JOIN encounters e ON e.id = l.encounter_id ORDER BY l.at, l.revision",
            before,
        )
        return [(guild, channel, LogEntry(*entry)) for guild, channel, *entry in rows]

    async def mark_delivered(self, entries: Iterable[tuple[int, int]]) -> None:
        """Store that these entries' reports have reached Discord. Each is given as an encounter's id and a revision."""
        async with self._database.transaction() as transaction:
            await lock_old_entries(transaction)
            await transaction.run_each("UPDATE log SET delivered = 1 WHERE encounter_id = ? AND revision = ?", entries)
