"""PostgreSQL, which several processes may share."""

import itertools
import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import Any, Self, cast

import asyncpg

from bot.store.database import Database, Duplicate, Rows, StoreError, Transaction, Unconfirmed, note_commit
from bot.store.locations import Server

_TIMEOUT = 10


@cache
def _numbered(sql: str) -> str:
    """Turn each `?` into PostgreSQL's `$1`, `$2` and so on."""
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _translated() -> Iterator[None]:
    """Turn the driver's and the network's errors into `StoreError`, or a broken unique key into `Duplicate`."""
    try:
        yield
    except asyncpg.UniqueViolationError as error:
        raise Duplicate(str(error)) from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        raise StoreError(" ".join(str(error).split()) or "PostgreSQL did not answer in time") from error


async def _leave_as_it_is(connection: Any) -> None:
    """Do nothing. It replaces asyncpg's reset of a connection after every use, to spare that round trip."""


class _Connection:
    """A `Transaction` on one asyncpg connection. Given the pool in its place, it runs single queries."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> Rows:
        """Run a statement written with `?` parameters, and return its rows. Driver errors become StoreError."""
        with _translated():
            return cast("Rows", await self._connection.fetch(_numbered(sql), *values))

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values. Driver errors become StoreError."""
        with _translated():
            await self._connection.executemany(_numbered(sql), rows)

    async def control(self, word: str) -> None:
        """Run BEGIN, COMMIT or ROLLBACK."""
        with _translated():
            await self._connection.execute(word)

    async def lock(self, name: str) -> None:
        """Wait for the advisory lock of this name, and hold it until the transaction ends."""
        await self.run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", f"snapfire {name}")


class Postgres(Database):
    """A PostgreSQL database, through a pool of connections."""

    blob_type = "BYTEA"

    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, server: Server) -> Self:
        """Connect a pool to the server. Raises StoreError if the URL is malformed or the connection fails."""
        try:
            with _translated():
                # Behind a pooler such as PgBouncer each transaction may get another session, so nothing is kept in
                # one: no prepared statement, and no setting or lock that would need a reset.
                pool = await asyncpg.create_pool(
                    server.url,
                    min_size=1,
                    timeout=server.connect_seconds,
                    command_timeout=_TIMEOUT,
                    statement_cache_size=0,
                    reset=_leave_as_it_is,
                )
                return cls(pool)
        except ValueError:
            # The cause would repeat the URL, password and all.
            raise StoreError("the PostgreSQL URL is not well formed") from None

    async def fetch(self, sql: str, *values: object) -> Rows:
        """Run one query on any connection of the pool, outside a transaction, and return its rows."""
        return await _Connection(self._pool).run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Yield a pooled connection's transaction: committed at the end, or rolled back if the block raises.

        A commit is noted for `has_committed`. One that fails raises `Unconfirmed`, since it may have gone through.
        """
        with _translated():
            connection = await self._pool.acquire()
        transaction = _Connection(connection)
        try:
            await transaction.control("BEGIN")
            yield transaction
            try:
                await transaction.control("COMMIT")
            except StoreError as error:
                raise Unconfirmed(str(error)) from error
            note_commit()
        finally:
            # The outcome is settled by now, and a connection that is lost at this point does not change it.
            with suppress(StoreError), _translated():
                try:
                    if connection.is_in_transaction():
                        await transaction.control("ROLLBACK")
                finally:
                    await self._pool.release(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        """Yield a read-only transaction that sees the database as it was at one moment."""
        async with self.transaction() as transaction:
            await transaction.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield transaction

    async def tables(self) -> set[str]:
        """Return the names of the tables in the current schema."""
        return {
            name for (name,) in await self.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        }

    async def close(self) -> None:
        """Close the pool, once the connections in use have been given back."""
        await self._pool.close()
