"""Servers that the bot has left. Their data is kept for a while, in case it is invited back."""

from bot.store.database import Database
from bot.store.encounters import KEPT_DAYS
from bot.store.tables import TABLES

_SERVER_TABLES = [name for name, table in TABLES.items() if table.server]


class Departures:
    """Records which servers the bot has left, and deletes their data in time."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def left(self, guild_id: int, now: float) -> None:
        """Note when the bot left a server, unless that is noted already."""
        await self._database.write("INSERT INTO departures VALUES (?, ?) ON CONFLICT DO NOTHING", guild_id, now)

    async def returned(self, guild_id: int) -> None:
        """Forget that the bot left a server, so that its data is not purged."""
        if await self._database.fetch("SELECT 1 FROM departures WHERE guild_id = ?", guild_id):
            await self._database.write("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def servers_with_data(self) -> list[int]:
        """List the id of every server that has anything stored."""
        sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _SERVER_TABLES)
        return [guild_id for (guild_id,) in await self._database.fetch(sql)]

    async def purge(self, now: float) -> None:
        """Delete all the data of servers that the bot left more than `KEPT_DAYS` ago."""
        async with self._database.transaction() as transaction:
            for table in (*_SERVER_TABLES, "departures"):
                sql = f"DELETE FROM {table} WHERE guild_id IN (SELECT guild_id FROM departures WHERE at < ?)"
                await transaction.run(sql, now - KEPT_DAYS * 86400)
