"""A server's own gear and tables: one document for each ruleset."""

from bot.store.database import Database


class GearStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int, rules: str) -> tuple[str, str] | None:
        """The digest that names this version, and the JSON document."""
        sql = "SELECT digest, document FROM gear WHERE guild_id = ? AND rules = ?"
        rows = await self._database.fetch(sql, guild_id, rules)
        return (rows[0][0], rows[0][1]) if rows else None
