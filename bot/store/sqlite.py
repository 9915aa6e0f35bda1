"""SQLite: one connection that writes, behind a lock, and one that reads."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Database, Duplicate, Rows, StoreError, Transaction, note_commit

_BUSY_SECONDS = 1.5  # How long to wait for another program's lock.
_QUICK_TO_WIPE = 4_000_000  # Bytes.
_QUIET_SECONDS = 300  # With no write for so long, nobody is playing.
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, macOS leaves a commit in the drive's cache. Other systems ignore it.
    "foreign_keys = ON",
    "secure_delete = FAST",
)


@contextmanager
def _translated() -> Iterator[None]:
    """Turn the driver's errors into `StoreError`, or any broken constraint into `Duplicate`."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Duplicate(str(error)) from error
    except sqlite3.Error as error:
        raise StoreError(str(error)) from error


class _Connection:
    """A `Transaction` on one aiosqlite connection."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection

    async def run(self, sql: str, *values: object) -> Rows:
        """Run a statement in the connection's thread, and return its rows. SQLite's errors become StoreError."""
        with _translated():
            return list(await self.raw.execute_fetchall(sql, values))

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values. SQLite's errors become StoreError."""
        with _translated():
            cursor = await self.raw.executemany(sql, rows)
            # Left open, it would reset the statement when it is collected, perhaps while a later write runs that.
            await cursor.close()

    async def lock(self, name: str) -> None:
        """Do nothing, since SQLite's writers take turns already."""


class Sqlite(Database):
    """A SQLite file, with one connection for writing and one for reading."""

    blob_type = "BLOB"

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = _Connection(writer)
        self._reader = _Connection(reader)
        # A transaction belongs to the connection, so coroutines must take turns.
        self._turn = asyncio.Lock()
        self._written_at = time.monotonic()

    @classmethod
    async def open(cls, location: str) -> Self:
        """Open a writing and a reading connection, creating the file if need be.

        Raises StoreError if the file cannot be made.
        """
        try:
            path = await asyncio.to_thread(_make_file, location)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(str(error)) from error
        writer, reader = [await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) for _ in range(2)]
        return cls(writer, reader)

    async def prepare(self) -> None:
        """Apply `_PRAGMAS` to the writing connection: a write-ahead journal, durable commits and foreign keys."""
        for pragma in _PRAGMAS:
            await self._writer.run(f"PRAGMA {pragma}")

    async def fetch(self, sql: str, *values: object) -> Rows:
        """Run a query on the reading connection, which waits for no writer, and return its rows."""
        return await self._reader.run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Wait for the one writer and yield its transaction: committed at the end, rolled back if the block raises.

        A commit is noted for `has_committed`.
        """
        async with self._turn:
            self._written_at = time.monotonic()
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
                note_commit()
            except BaseException:
                # Cancellation too, which would otherwise leave the transaction open for the next command.
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._writer.raw.rollback())
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        """Yield the reading connection inside a transaction, so that it sees the database as at one moment."""
        await self._reader.run("BEGIN")
        try:
            yield self._reader
        finally:
            await self._reader.run("ROLLBACK")

    async def wipe_deleted(self) -> None:
        """Write the file afresh and empty its journal, so that they hold no trace of deleted rows.

        Even `secure_delete = ON` misses the copies left by rows that once moved. Raises StoreError if a reader keeps
        the journal from being emptied.
        """
        async with self._turn:
            await self._writer.run("VACUUM")
            [(busy, _, _)] = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StoreError("the journal could not be emptied while it was being read")

    async def wipe_would_delay(self) -> bool:
        """Whether the file is too large to wipe quickly, and has been opened or written to a short while ago."""
        [(size,)] = await self.fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return bool(size > _QUICK_TO_WIPE and time.monotonic() - self._written_at < _QUIET_SECONDS)

    async def tables(self) -> set[str]:
        """Return the names of the file's tables."""
        return {name for (name,) in await self.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")}

    async def close(self) -> None:
        """Close both connections."""
        await self._reader.raw.close()
        await self._writer.raw.close()


def _make_file(location: str) -> Path:
    """Create the SQLite file and its folders if they are missing, and return its path with `~` expanded."""
    path = Path(location).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    # Tried here first, since a failed aiosqlite connection leaves a thread that complains at exit.
    sqlite3.connect(path).close()
    return path
