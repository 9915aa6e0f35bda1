"""Each user's saved rolls, which follow them everywhere."""

from bot.store.database import Database
from rules.text.names import fold
from rules.text.refusal import Refusal

MOST_MACROS = 100


class Macros:
    """Reads and writes users' saved rolls."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int) -> dict[str, str]:
        """Return the dice of each of the user's macros, by name."""
        sql = "SELECT name, dice FROM macros WHERE user_id = ? ORDER BY folded_name"
        return {row[0]: row[1] for row in await self._database.fetch(sql, user_id)}

    async def save(self, user_id: int, name: str, dice: str) -> None:
        """Save a macro, replacing the user's macro of that name, in any case. Refuses if they would have too many."""
        async with self._database.transaction() as transaction:
            await transaction.lock(f"macros {user_id}")  # Or two saves at once would each count without the other.
            await transaction.run(
                "INSERT INTO macros (user_id, folded_name, name, dice) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (user_id, folded_name) DO UPDATE SET name = excluded.name, dice = excluded.dice",
                *(user_id, fold(name), name, dice),
            )
            [(count,)] = await transaction.run("SELECT COUNT(*) FROM macros WHERE user_id = ?", user_id)
            if count > MOST_MACROS:
                raise Refusal(f"You can keep {MOST_MACROS} macros at most. Make room with /macro delete.")

    async def delete(self, user_id: int, name: str) -> None:
        """Delete a user's macro by name, in any case. An unknown name is no error."""
        await self._database.write("DELETE FROM macros WHERE user_id = ? AND folded_name = ?", user_id, fold(name))
