"""A referee's prepared fights, in one server. Only their owner sees them."""

from bot.store.database import Database
from rules.files.encounters.preps import Prep
from rules.text import limits
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

_OWN = "FROM preps WHERE guild_id = ? AND owner_id = ?"
_COLUMNS = ", ".join(Prep._fields)


class Preps:
    """Reads and writes referees' prepared fights."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def index(self, guild_id: int, owner_id: int) -> dict[str, tuple[str, str]]:
        """Return the ruleset and summary of each of the owner's preps, by name."""
        sql = f"SELECT name, rules, summary {_OWN} ORDER BY folded_name"
        return {name: (rules, summary) for name, rules, summary in await self._database.fetch(sql, guild_id, owner_id)}

    async def get(self, guild_id: int, owner_id: int, name: str) -> Prep | None:
        """Fetch a member's prep by name, in any case, or None if they have none of that name."""
        sql = f"SELECT {_COLUMNS} {_OWN} AND folded_name = ?"
        rows = await self._database.fetch(sql, guild_id, owner_id, fold(name))
        return Prep(*rows[0]) if rows else None

    async def save(self, guild_id: int, owner_id: int, prep: Prep) -> Prep | None:
        """Save a prep, and return the owner's prep of that name, in any case, that it replaced, or else None.

        Refuses if the owner has a prep of that name for another ruleset, or if the owner or the server has too many.
        """
        key = (guild_id, owner_id, fold(prep.name))
        async with self._database.transaction() as transaction:
            await transaction.lock(f"preps {guild_id}")  # Or two saves at once would each count without the other.
            gone = await transaction.run(f"DELETE {_OWN} AND folded_name = ? RETURNING {_COLUMNS}", *key)
            old = Prep(*gone[0]) if gone else None
            if old and old.rules != prep.rules:
                raise Refusal(f"You have a prep called {quoted(prep.name)} for {old.rules}. Choose another name.")
            rows = await transaction.run("SELECT owner_id FROM preps WHERE guild_id = ?", guild_id)
            owners = [owner for (owner,) in rows]
            if owners.count(owner_id) >= limits.PREPS:
                raise Refusal(f"Your library is full: it holds {limits.PREPS} preps. Make room with /prep delete.")
            if len(owners) >= limits.SERVER_PREPS:
                raise Refusal(f"This server's libraries are full, at {limits.SERVER_PREPS} preps. Use /prep delete.")
            await transaction.run("INSERT INTO preps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *key, *prep)
        return old

    async def delete(self, guild_id: int, owner_id: int, name: str) -> None:
        """Delete a member's prep by name, in any case. An unknown name is no error."""
        await self._database.write(f"DELETE {_OWN} AND folded_name = ?", guild_id, owner_id, fold(name))
