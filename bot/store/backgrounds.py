"""The pictures behind maps. A map holds only a picture's id, so no undo snapshot carries one."""

import hashlib

from bot.store.database import Database, Transaction
from rules.text import limits
from rules.text.refusal import Refusal

# A picture is kept while a row of one of these tables names it, by `guild_id` and `background`.
HOLDERS = ("background_uses", "preps")

_HOLD = """
    INSERT INTO background_uses SELECT e.id, b.guild_id, b.id
    FROM encounters e JOIN backgrounds b ON b.guild_id = e.guild_id WHERE e.id = ? AND b.id = ?
    ON CONFLICT (encounter_id, background) DO NOTHING
"""
_LOCK = "backgrounds"  # So that the purge cannot take a picture between its being found and its being held.


def picture_id(picture: bytes) -> str:
    """Return the id by which a map names this picture: 32 hex digits of its SHA-256."""
    return hashlib.sha256(picture).hexdigest()[:32]


async def hold(transaction: Transaction, encounter_id: int, identity: str, picture: bytes | None) -> None:
    """Record that an encounter uses the picture with this `identity`, so that the picture is not purged before it.

    `picture` is stored first if the server lacks it, which is refused past the server's limit. With neither a stored
    picture nor a new one, nothing is recorded.
    """
    await transaction.lock(_LOCK)
    if picture is not None:
        await _store(transaction, encounter_id, identity, picture)
    await transaction.run(_HOLD, encounter_id, identity)


async def _store(transaction: Transaction, encounter_id: int, identity: str, picture: bytes) -> None:
    """Store a picture for the encounter's server, unless it has it already. Refuses past the server's limit."""
    [(guild_id,)] = await transaction.run("SELECT guild_id FROM encounters WHERE id = ?", encounter_id)
    kept = {row[0] for row in await transaction.run("SELECT id FROM backgrounds WHERE guild_id = ?", guild_id)}
    if identity in kept:
        return
    if len(kept) >= limits.BACKGROUNDS:
        raise Refusal(
            f"A server keeps at most {limits.BACKGROUNDS} pictures for maps. Each goes once the "
            "encounters and preps that used it are deleted. Use rows or a stock map until then."
        )
    await transaction.run("INSERT INTO backgrounds VALUES (?, ?, ?)", guild_id, identity, picture)


class Backgrounds:
    """Reads and purges the pictures behind maps. `hold` stores them, as part of a commit."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int, identity: str | None) -> bytes | None:
        """Return the server's picture with this id, or None if the id is None or the server has no such picture."""
        if identity is None:
            return None
        sql = "SELECT picture FROM backgrounds WHERE guild_id = ? AND id = ?"
        rows = await self._database.fetch(sql, guild_id, identity)
        return bytes(rows[0][0]) if rows else None

    async def purge(self) -> None:
        """Delete the pictures that no encounter or prep holds."""
        held = " UNION ".join(
            f"SELECT guild_id, background FROM {table} WHERE background IS NOT NULL" for table in HOLDERS
        )
        async with self._database.transaction() as transaction:
            await transaction.lock(_LOCK)
            await transaction.run(f"DELETE FROM backgrounds WHERE (guild_id, id) NOT IN ({held})")
