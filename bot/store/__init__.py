"""Everything that is kept, in SQLite or PostgreSQL."""

from typing import Self

from bot.store.backgrounds import Backgrounds
from bot.store.characters import Characters
from bot.store.database import Database, StoreError, Unconfirmed
from bot.store.departures import Departures
from bot.store.encounters import Encounters
from bot.store.gear import GearStore
from bot.store.locations import read_location
from bot.store.log import Log
from bot.store.migrations import migrate
from bot.store.personal import Personal
from bot.store.preps import Preps
from bot.store.records import Records
from bot.store.sqlite import Sqlite

__all__ = ["Store", "StoreError", "Unconfirmed", "connect"]


async def connect(setting: str) -> Database:
    """Open the database that a SQLite path or a `postgresql://` URL names. Raises StoreError if it cannot."""
    location = read_location(setting)
    if isinstance(location, str):
        return await Sqlite.open(location)
    try:
        from bot.store.postgres import Postgres
    except ImportError:
        raise StoreError('PostgreSQL needs the extra: pip install ".[postgres]"') from None
    return await Postgres.open(location)


class Store:
    """The database, with an attribute for each kind of thing that is kept in it."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.encounters = Encounters(database)
        self.log = Log(database)
        self.characters = Characters(database)
        self.departures = Departures(database)
        self.gear = GearStore(database)
        self.backgrounds = Backgrounds(database)
        self.preps = Preps(database)
        self.records = Records(database)
        self.personal = Personal(database)

    @classmethod
    async def open(cls, location: str) -> Self:
        """Connect to the database, and migrate it to the current format."""
        database = await connect(location)
        try:
            await migrate(database)
        except BaseException:
            await database.close()
            raise
        return cls(database)

    async def close(self) -> None:
        """Close the database's connections."""
        await self.database.close()

    async def fact(self, name: str) -> str | None:
        """Read a value that the installation has stored about itself, such as the digest of its commands.

        Returns None if there is none of that name.
        """
        rows = await self.database.fetch("SELECT value FROM facts WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        """Store a value for `fact` to read, replacing any of that name."""
        await self.database.write(
            "INSERT INTO facts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value", name, value
        )
