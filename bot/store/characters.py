"""A server's saved characters. Each belongs to its owner, and only they see it."""

from collections.abc import Sequence
from itertools import chain

from bot.store.database import Database
from rules.files.characters.library import Character
from rules.text import limits
from rules.text.names import fold
from rules.text.refusal import Refusal

__all__ = ["Character", "Characters"]

_OWN = "FROM characters WHERE guild_id = ? AND owner_id = ?"
_ROWS_AT_ONCE = 100


class Characters:
    """Reads and writes members' saved characters."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, guild_id: int, owner_id: int, rules: str) -> list[str]:
        """List the names of a member's saved characters for one ruleset, alphabetically."""
        sql = f"SELECT name {_OWN} AND rules = ? ORDER BY folded_name"
        return [name for (name,) in await self._database.fetch(sql, guild_id, owner_id, rules)]

    async def index(self, guild_id: int, owner_id: int) -> list[tuple[str, str]]:
        """List the ruleset and name of each of the owner's characters."""
        sql = f"SELECT rules, name {_OWN} ORDER BY rules, folded_name"
        return [(rules, name) for rules, name in await self._database.fetch(sql, guild_id, owner_id)]

    async def get(self, guild_id: int, owner_id: int, rules: str, name: str) -> Character | None:
        """Fetch a member's saved character by name, in any case, or None if they have none of that name."""
        sql = f"SELECT rules, name, sheet {_OWN} AND rules = ? AND folded_name = ?"
        rows = await self._database.fetch(sql, guild_id, owner_id, rules, fold(name))
        return Character(*rows[0]) if rows else None

    async def all(self, guild_id: int, owner_id: int) -> list[Character]:
        """Fetch all of a member's saved characters on this server, ordered by ruleset and name."""
        sql = f"SELECT rules, name, sheet {_OWN} ORDER BY rules, folded_name"
        return [Character(*row) for row in await self._database.fetch(sql, guild_id, owner_id)]

    async def save(self, guild_id: int, owner_id: int, characters: Sequence[Character]) -> None:
        """Save all the characters, or refuse and save none if the server would pass its limit.

        Each replaces the owner's character of that ruleset and name, in any case. Of namesakes in the list, the last is
        kept.
        """
        # Of namesakes the last is kept, since one statement may not update a row twice.
        by_key = {(each.rules, fold(each.name)): each for each in characters}
        rows = [(guild_id, owner_id, *key, each.name, each.sheet) for key, each in by_key.items()]
        async with self._database.transaction() as transaction:
            await transaction.lock(f"characters {guild_id}")  # Or two saves at once would each count without the other.
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                some = rows[start : start + _ROWS_AT_ONCE]
                await transaction.run(
                    "INSERT INTO characters (guild_id, owner_id, rules, folded_name, name, sheet) VALUES "
                    + ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(some))
                    + " ON CONFLICT (guild_id, owner_id, rules, folded_name)"
                    " DO UPDATE SET name = excluded.name, sheet = excluded.sheet",
                    *chain.from_iterable(some),
                )
            [(count,)] = await transaction.run("SELECT COUNT(*) FROM characters WHERE guild_id = ?", guild_id)
            if count > limits.SAVED_CHARACTERS:
                raise Refusal(
                    f"A server keeps at most {limits.SAVED_CHARACTERS:,} characters, and this would make {count:,}, "
                    "so none was saved. Make room with /character delete."
                )

    async def delete(self, guild_id: int, owner_id: int, rules: str, name: str) -> None:
        """Delete a member's saved character by name, in any case. An unknown name is no error."""
        await self._database.write(
            f"DELETE {_OWN} AND rules = ? AND folded_name = ?", guild_id, owner_id, rules, fold(name)
        )
