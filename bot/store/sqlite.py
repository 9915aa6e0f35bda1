"""SQLite: one connection that writes, behind a lock, and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Database, Duplicate, Rows, StoreError, Transaction

_BUSY_SECONDS = 1.5  # How long to wait for another program's lock.


class _Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection

    async def run(self, sql: str, *values: object) -> Rows:
        try:
            return list(await self.raw.execute_fetchall(sql, values))
        except sqlite3.IntegrityError as error:
            raise Duplicate(str(error)) from error
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


class Sqlite(Database):
    blob_type = "BLOB"

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = _Connection(writer), _Connection(reader)
        # A transaction belongs to the connection, so coroutines must take turns.
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, location: str) -> Self:
        try:
            path = _reach(location)
            writer = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(str(error)) from error
        return cls(writer, await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS))

    async def prepare(self) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = FAST"):
            await self._writer.run(f"PRAGMA {pragma}")

    async def fetch(self, sql: str, *values: object) -> Rows:
        return await self._reader.run(sql, *values)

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
        await self._reader.raw.close()
        await self._writer.raw.close()


def _reach(location: str) -> Path:
    """Fail here, if at all: a failed aiosqlite connection leaves a thread that complains at exit."""
    path = Path(location).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    sqlite3.connect(path).close()
    return path
