"""PostgreSQL, which several processes may share."""

import itertools
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from typing import Any, Self, cast

import asyncpg

from bot.store.database import Database, Duplicate, Rows, StoreError, Transaction

_SCHEMA_LOCK = int.from_bytes(b"snapfire")
_TIMEOUT = 10


@cache
def _numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except asyncpg.UniqueViolationError as error:
        raise Duplicate(str(error)) from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, OSError) as error:
        raise StoreError(" ".join(str(error).split()) or "PostgreSQL did not answer in time") from error


class _Connection:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> Rows:
        with _translated():
            return cast("Rows", await self._connection.fetch(_numbered(sql), *values))


class Postgres(Database):
    blob_type = "BYTEA"

    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            with _translated():
                return cls(await asyncpg.create_pool(url, min_size=1, timeout=_TIMEOUT, command_timeout=_TIMEOUT))
        except ValueError:
            # The cause would repeat the URL, password and all.
            raise StoreError("the PostgreSQL URL is not well formed") from None

    async def fetch(self, sql: str, *values: object) -> Rows:
        return await _Connection(self._pool).run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        with _translated():
            async with self._pool.acquire() as connection, connection.transaction():
                yield _Connection(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        async with self.transaction() as transaction:
            await transaction.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield transaction

    async def lock_schema(self, transaction: Transaction) -> None:
        await transaction.run("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    async def tables(self) -> set[str]:
        return {
            name for (name,) in await self.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        }

    async def close(self) -> None:
        await self._pool.close()
