"""What the store needs of a database. SQL is written once, with `?` for each value."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from typing import Any, Protocol

Rows = Sequence[Sequence[Any]]

_committed = ContextVar("committed", default=False)


class StoreError(Exception):
    """The database could not be opened, read or written. The text says why, in one line."""


class Duplicate(StoreError):
    """A row with that key exists already."""


class Unconfirmed(StoreError):
    """The connection was lost during the commit, which may have gone through or not."""


def note_commit() -> None:
    """Record that the current task has changed what is stored."""
    _committed.set(True)


def watch_commits() -> None:
    """Forget any earlier commit of the current task's, so that `has_committed` is False until the next."""
    _committed.set(False)


def has_committed() -> bool:
    """Whether the current task has committed since `watch_commits`. If so, no failure may say "nothing changed"."""
    return _committed.get()


class Transaction(Protocol):
    """The statements of one transaction, which `Database.transaction` begins and ends."""

    async def run(self, sql: str, *values: object) -> Rows:
        """Run one statement, with a value for each `?`, and return its rows."""

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run the statement once for each row of values."""

    async def lock(self, name: str) -> None:
        """Wait for the lock of this name, which every process shares, and hold it until the transaction ends."""


class Database(ABC):
    """A connection to SQLite or PostgreSQL."""

    blob_type: str  # The name of its column type for bytes.

    @abstractmethod
    async def fetch(self, sql: str, *values: object) -> Rows:
        """Run a query on what is committed, without waiting for any writer, and return its rows."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Begin a transaction, which is on disk when the block ends and is rolled back if the block raises."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """Begin a read of the database as it is at one moment, holding up no writer.

        It is for a process that does nothing else, such as a backup.
        """

    @abstractmethod
    async def tables(self) -> set[str]:
        """Return the names of the database's tables."""

    @abstractmethod
    async def close(self) -> None: ...

    async def prepare(self) -> None:
        """Apply the settings that change the database's files, once its format is known to be one that we read.

        By default it does nothing.
        """

    async def wipe_deleted(self) -> None:
        """Clear what deleted rows have left in the database's files. By default, as on PostgreSQL, it does nothing."""

    async def wipe_would_delay(self) -> bool:
        """Whether `wipe_deleted` at this moment is likely to keep somebody's command waiting. By default it is not."""
        return False

    async def write(self, sql: str, *values: object) -> Rows:
        """Run one statement in a transaction of its own, and return its rows."""
        async with self.transaction() as transaction:
            return await transaction.run(sql, *values)
