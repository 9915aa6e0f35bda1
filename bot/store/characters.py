"""A server's saved characters. Each belongs to its owner, and only they see it."""

from typing import NamedTuple

from bot.store.database import Database


class Character(NamedTuple):
    rules: str
    name: str
    sheet: str  # JSON of the ruleset's sheet.


class Characters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, guild_id: int, owner_id: int, rules: str) -> list[str]:
        sql = "SELECT name FROM characters WHERE guild_id = ? AND owner_id = ? AND rules = ? ORDER BY folded_name"
        return [name for (name,) in await self._database.fetch(sql, guild_id, owner_id, rules)]

    async def get(self, guild_id: int, owner_id: int, rules: str, name: str) -> Character | None:
        sql = "SELECT rules, name, sheet FROM characters WHERE guild_id = ? AND owner_id = ? AND rules = ? AND name = ?"
        rows = await self._database.fetch(sql, guild_id, owner_id, rules, name)
        return Character(*rows[0]) if rows else None
