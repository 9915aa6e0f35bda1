"""What the store needs of a database. SQL is written once, with `?` for each value."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Rows = Sequence[Sequence[Any]]
Statement = tuple[str, Sequence[object]]


class StoreError(Exception):
    """The database could not be opened, read or written. The text says why, in one line."""


class Duplicate(StoreError):
    """A row with that key exists already."""


class Transaction(Protocol):
    async def run(self, sql: str, *values: object) -> Rows: ...


class Database(ABC):
    blob_type: str

    @abstractmethod
    async def fetch(self, sql: str, *values: object) -> Rows:
        """Read what is committed, without waiting for any writer."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing, and on disk when the block ends."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """Read one unchanging moment, holding up no writer. For a process that does nothing else."""

    @abstractmethod
    async def tables(self) -> set[str]: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def lock_schema(self, transaction: Transaction) -> None:
        """Keep other processes from migrating until the transaction ends."""

    async def prepare(self) -> None:
        """Set the database up for use, once it is known to be ours to change."""

    async def look_up(self, sql: str, *values: object) -> Rows:
        """As `fetch`, for one row by an index."""
        return await self.fetch(sql, *values)

    async def write(self, sql: str, *values: object) -> Rows:
        return await self.write_all((sql, values))

    async def write_all(self, first: Statement, *rest: Statement) -> Rows:
        """One transaction, which returns the first statement's rows. If that has none, the rest are not run."""
        async with self.transaction() as transaction:
            if rows := await transaction.run(first[0], *first[1]):
                for sql, values in rest:
                    await transaction.run(sql, *values)
            return rows
