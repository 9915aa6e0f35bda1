"""SQLite: one connection that writes, behind a lock, one that reads, and one that looks single rows up."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Database, Duplicate, Rows, Statement, StoreError, Transaction

_BUSY_SECONDS = 1.5  # How long to wait for another program's lock.


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Duplicate(str(error)) from error
    except sqlite3.Error as error:
        raise StoreError(str(error)) from error


class _Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection

    async def run(self, sql: str, *values: object) -> Rows:
        with _translated():
            return list(await self.raw.execute_fetchall(sql, values))


class Sqlite(Database):
    blob_type = "BLOB"

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, index: sqlite3.Connection) -> None:
        self._writer, self._reader = _Connection(writer), _Connection(reader)
        self._index = index
        # A transaction belongs to the connection, so coroutines must take turns.
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, location: str) -> Self:
        try:
            path = _make_folder(location)
            # First, since a failed aiosqlite connection leaves a thread that complains at exit.
            index = sqlite3.connect(path, isolation_level=None, timeout=0)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(str(error)) from error
        writer, reader = [await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) for _ in range(2)]
        return cls(writer, reader, index)

    async def prepare(self) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = FAST"):
            await self._writer.run(f"PRAGMA {pragma}")

    async def fetch(self, sql: str, *values: object) -> Rows:
        return await self._reader.run(sql, *values)

    async def look_up(self, sql: str, *values: object) -> Rows:
        """On the event loop: the read takes a tenth of a trip to a thread, and this connection waits for no lock."""
        try:
            return self._index.execute(sql, values).fetchall()
        except sqlite3.Error:
            return await self.fetch(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._turn:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                # Cancellation too, which would otherwise leave the transaction open for the next command.
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._writer.raw.rollback())
                raise

    async def write_all(self, first: Statement, *rest: Statement) -> Rows:
        """In one trip to the connection's thread, since each trip costs more than a statement does."""
        writer = self._writer.raw
        async with self._turn:
            with _translated():
                # aiosqlite has no public way to run a function there, which is why its version is capped.
                rows: Rows = await writer._execute(_write_all, writer._conn, first, rest)  # type: ignore[no-untyped-call]
        return rows

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        await self._reader.run("BEGIN")
        try:
            yield self._reader
        finally:
            await self._reader.run("ROLLBACK")

    async def tables(self) -> set[str]:
        return {name for (name,) in await self.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")}

    async def close(self) -> None:
        self._index.close()
        await self._reader.raw.close()
        await self._writer.raw.close()


def _write_all(connection: sqlite3.Connection, first: Statement, rest: Iterable[Statement]) -> Rows:
    with connection:  # Commits, or rolls back.
        connection.execute("BEGIN IMMEDIATE")
        if rows := connection.execute(*first).fetchall():
            for statement in rest:
                connection.execute(*statement)
    return rows


def _make_folder(location: str) -> Path:
    path = Path(location).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
