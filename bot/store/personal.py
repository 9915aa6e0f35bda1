"""Finding and erasing whatever is tied to one user, in every server."""

from collections.abc import Callable
from typing import Any

from bot.store.database import Database
from bot.store.encounters import Outdated, Row
from bot.store.log import Entry, Log, parse_report, report_json
from bot.store.tables import TABLES
from rules.engine.report import Report

_OWNED = [(name, table.user, table.exported) for name, table in TABLES.items() if table.user]


class Personal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def encounter_ids(self, user: int) -> list[int]:
        """Open or closed. Snapshots are not searched: whoever is in one also has a line in the log."""
        rows = await self._database.fetch(
            "SELECT id FROM encounters WHERE document LIKE ?"
            " UNION SELECT encounter_id FROM log WHERE user_id = ? OR report LIKE ?",
            *(f"%{user}%", user, f"%{user}%"),
        )
        return sorted(identity for (identity,) in rows)

    async def entries(self, encounter_id: int, user: int) -> list[Entry]:
        return [entry for entry in await Log(self._database).entries(encounter_id) if entry.user_id == user]

    async def library(self, user: int) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for table, owner, columns in _OWNED:
            rows = await self._database.fetch(f"SELECT {', '.join(columns)} FROM {table} WHERE {owner} = ?", user)
            found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
        return found

    async def erase_library(self, user: int) -> None:
        async with self._database.transaction() as transaction:
            for table, owner, _ in _OWNED:
                await transaction.run(f"DELETE FROM {table} WHERE {owner} = ?", user)

    async def erase_from(self, row: Row, document: str, user: int, scrub: Callable[[Report], None]) -> None:
        """Replace the document, drop every snapshot and the user's log entries, and scrub the entries of others."""
        async with self._database.transaction() as transaction:
            sql = (
                "UPDATE encounters SET document = ?, revision = revision + 1 WHERE id = ? AND revision = ? RETURNING id"
            )
            if not await transaction.run(sql, document, row.id, row.revision):
                raise Outdated
            await transaction.run("DELETE FROM steps WHERE encounter_id = ?", row.id)
            await transaction.run("DELETE FROM log WHERE encounter_id = ? AND user_id = ?", row.id, user)
            sql = "SELECT revision, report FROM log WHERE encounter_id = ? AND report LIKE ?"
            for revision, text in await transaction.run(sql, row.id, f"%{user}%"):
                scrub(report := parse_report(text))
                sql = "UPDATE log SET report = ? WHERE encounter_id = ? AND revision = ?"
                await transaction.run(sql, report_json(report), row.id, revision)
