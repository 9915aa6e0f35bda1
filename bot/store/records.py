"""Each channel's best adventures. They outlast the encounters that set them, and name nobody."""

from typing import NamedTuple

from bot.store.database import Database, Transaction


class AdventureRecord(NamedTuple):
    """The fights that were won in one adventure."""

    guild_id: int
    channel_id: int
    difficulty: str
    fights: int


class Records:
    """Reads channels' best adventures. `keep_record` stores them, as part of a commit."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def best(self, channel_id: int, difficulty: str) -> int:
        """Return the most fights that an adventure of this difficulty has won in the channel, or 0 with no record."""
        sql = "SELECT fights FROM records WHERE channel_id = ? AND difficulty = ?"
        rows = await self._database.fetch(sql, channel_id, difficulty)
        return int(rows[0][0]) if rows else 0


async def keep_record(transaction: Transaction, record: AdventureRecord) -> None:
    """Store an adventure's result, unless the channel has a better at that difficulty."""
    sql = """
        INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT (channel_id, difficulty)
        DO UPDATE SET fights = excluded.fights WHERE excluded.fights > records.fights
    """
    await transaction.run(sql, *record)
