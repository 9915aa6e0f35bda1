"""Finding and erasing whatever is tied to one user, in every server."""

import uuid
from typing import Any

from bot.store.database import Database, Transaction
from bot.store.encounters import EncounterRow, Outdated
from bot.store.log import lock_old_entries
from bot.store.tables import TABLES

_STRETCH = 1000  # Log entries that one transaction erases from.
_OWNED = [(name, table.user, table.exported) for name, table in TABLES.items() if table.user]


class Personal:
    """Finds and erases one user's data, for `/privacy`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def encounter_ids(self, user: int) -> list[int]:
        """List the encounters, open or closed, in which the user ever acted, refereed, played or was a proxy."""
        sql = "SELECT encounter_id FROM members WHERE user_id = ? ORDER BY encounter_id"
        return [identity for (identity,) in await self._database.fetch(sql, user)]

    async def library(self, user: int) -> dict[str, list[dict[str, Any]]]:
        """Return the user's saved characters, preps and macros, as rows by the name of their table."""
        found = {}
        for table, owner, columns in _OWNED:
            rows = await self._database.fetch(f"SELECT {', '.join(columns)} FROM {table} WHERE {owner} = ?", user)
            found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
        return found

    async def erase_library(self, user: int) -> None:
        """Delete the user's saved characters, preps and macros, in every server, and note that a wipe is due."""
        async with self._database.transaction() as transaction:
            for table, owner, _ in _OWNED:
                await transaction.run(f"DELETE FROM {table} WHERE {owner} = ?", user)
            await _note_erasure(transaction)

    async def erase_from(self, row: EncounterRow, document: str, user: int, scrubbed: dict[int, bytes]) -> None:
        """Erase a user from one encounter: drop their log entries, their membership and everybody's undo steps.

        `document` replaces the encounter's, and `scrubbed` replaces other people's reports, by revision. A wipe of the
        files is noted as due. Raises `Outdated` if the encounter has changed since `row` was read; the log has been
        erased by then, and stays so.
        """
        # The user stays a member until the end, so an erasure that breaks off can be asked for again.
        await self._erase_from_log(row, user, scrubbed)
        async with self._database.transaction() as transaction:
            sql = (
                "UPDATE encounters SET document = ?, revision = revision + 1 WHERE id = ? AND revision = ? RETURNING id"
            )
            if not await transaction.run(sql, document, row.id, row.revision):
                raise Outdated
            await transaction.run("DELETE FROM steps WHERE encounter_id = ?", row.id)
            await transaction.run("DELETE FROM members WHERE encounter_id = ? AND user_id = ?", row.id, user)
            await _note_erasure(transaction)

    async def _erase_from_log(self, row: EncounterRow, user: int, scrubbed: dict[int, bytes]) -> None:
        """Delete the user's entries from an encounter's log, and replace the `scrubbed` reports, by revision.

        Each stretch of the log has a transaction of its own, so that other channels' changes get in between.
        """
        for first in range(0, row.revision + 1, _STRETCH):
            stretch = range(first, first + _STRETCH)
            async with self._database.transaction() as transaction:
                await lock_old_entries(transaction)
                sql = "DELETE FROM log WHERE encounter_id = ? AND user_id = ? AND revision BETWEEN ? AND ?"
                await transaction.run(sql, row.id, user, first, stretch[-1])
                await transaction.run_each(
                    "UPDATE log SET report = '', packed_report = ? WHERE encounter_id = ? AND revision = ?",
                    [(scrubbed[revision], row.id, revision) for revision in stretch if revision in scrubbed],
                )

    async def wipe_erased(self, *, even_if_busy: bool = False) -> None:
        """Clear the database's files of whatever has been erased since the last time, if anything.

        It does nothing while a wipe would delay somebody's command, unless `even_if_busy`.
        """
        for (mark,) in await self._database.fetch("SELECT value FROM facts WHERE name = 'erased'"):
            if even_if_busy or not await self._database.wipe_would_delay():
                await self._database.wipe_deleted()
                await self._database.write("DELETE FROM facts WHERE name = 'erased' AND value = ?", mark)


async def _note_erasure(transaction: Transaction) -> None:
    """Note that the database's files need a wipe.

    Each erasure has a mark of its own, so that one which comes during a wipe gets the next wipe.
    """
    sql = "INSERT INTO facts VALUES ('erased', ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    await transaction.run(sql, uuid.uuid4().hex)
