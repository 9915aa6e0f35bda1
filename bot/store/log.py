"""Each action's report, committed with the state it produced. Nothing is ever taken out by undo."""

from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.database import Database, Statement
from rules.engine.report import Report

_REPORT = TypeAdapter(Report)


class Entry(NamedTuple):
    encounter_id: int
    revision: int
    interaction_id: int | None  # Unique, so that no command is applied twice. None for what the bot does unasked.
    user_id: int
    user_name: str
    at: float
    report_json: str
    undone: int = 0

    @property
    def report(self) -> Report:
        return parse_report(self.report_json)


_COLUMNS = "l.encounter_id, l.revision, l.interaction_id, l.user_id, l.user_name, l.at, l.report, l.undone"


def parse_report(text: str) -> Report:
    return _REPORT.validate_json(text)


def report_json(report: Report) -> str:
    return _REPORT.dump_json(report).decode()


def appending(entry: Entry) -> Statement:
    return f"INSERT INTO log ({_COLUMNS.replace('l.', '')}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entry


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, encounter_id: int, revision: int) -> Entry | None:
        sql = f"SELECT {_COLUMNS} FROM log l WHERE encounter_id = ? AND revision = ?"
        rows = await self._database.fetch(sql, encounter_id, revision)
        return Entry(*rows[0]) if rows else None

    async def entries(self, encounter_id: int) -> list[Entry]:
        sql = f"SELECT {_COLUMNS} FROM log l WHERE encounter_id = ? ORDER BY revision"
        return [Entry(*row) for row in await self._database.fetch(sql, encounter_id)]

    async def undelivered(self, before: float) -> list[tuple[int, int, Entry]]:
        """Entries that nobody is known to have been told of, oldest first, each with its guild and channel."""
        rows = await self._database.fetch(
            f"SELECT e.guild_id, e.channel_id, {_COLUMNS} FROM log l JOIN encounters e ON e.id = l.encounter_id"
            " WHERE l.delivered = 0 AND l.at <= ? ORDER BY l.at, l.revision",
            before,
        )
        return [(guild, channel, Entry(*entry)) for guild, channel, *entry in rows]

    async def mark_delivered(self, entries: list[tuple[int, int]]) -> None:
        """Each is an encounter's id and a revision."""
        sql = "UPDATE log SET delivered = 1 WHERE encounter_id = ? AND revision = ?"
        await self._database.write_all(("SELECT 1", ()), *((sql, entry) for entry in entries))
