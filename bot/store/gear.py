"""A server's own gear and tables: one document for each ruleset."""

import hashlib
from typing import NamedTuple

from bot.store.database import Database


class Stored(NamedTuple):
    """One version of a server's gear for one ruleset."""

    digest: str  # The digest that identifies this version, so that a write can tell if it has changed.
    document: str


class GearStore:
    """Reads and replaces the documents that hold servers' own gear."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int, rules: str) -> Stored | None:
        """Fetch a server's own gear for a ruleset, with its digest, or None if it has stored none."""
        sql = "SELECT digest, document FROM gear WHERE guild_id = ? AND rules = ?"
        rows = await self._database.fetch(sql, guild_id, rules)
        return Stored(*rows[0]) if rows else None

    async def replace(self, guild_id: int, rules: str, old: Stored | None, document: str | None) -> bool:
        """Store a new gear document in place of `old`, or delete `old` if `document` is None. Returns whether it did.

        `old` is None if the server had no gear. The result is False, with nothing written, if another process has
        changed the gear since `old` was read. With both None there is nothing to do, and the result is True.
        """
        write = self._database.write
        unchanged = "WHERE guild_id = ? AND rules = ? AND digest = ? RETURNING rules"
        if document is None:
            return old is None or bool(await write(f"DELETE FROM gear {unchanged}", guild_id, rules, old.digest))
        digest = hashlib.sha256(document.encode()).hexdigest()
        if old is None:
            sql = "INSERT INTO gear VALUES (?, ?, ?, ?) ON CONFLICT (guild_id, rules) DO NOTHING RETURNING rules"
            return bool(await write(sql, guild_id, rules, digest, document))
        sql = f"UPDATE gear SET digest = ?, document = ? {unchanged}"
        return bool(await write(sql, digest, document, guild_id, rules, old.digest))
