"""Backup and restore. A backup is a SQLite file whichever database it came from, so it also moves an installation."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store import Store, StoreError, connect
from bot.store.database import Database, Transaction
from bot.store.migrations import stored_format
from bot.store.tables import TABLES

_BATCH = 200


async def backup(location: str, file: Path) -> int:
    """Write one consistent moment of the database to a new file, and return the number of rows.

    Raises StoreError if the file exists already, or the database holds no Snapfire data.
    """
    _require_new(file)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".snapfire-") as folder:
        # Written aside and then renamed, so that a backup which broke off is never taken for a whole one.
        draft = Path(folder, "backup.db")
        async with _existing(location) as source, _opened(str(draft)) as target:
            rows = await _copy(source, target)
        _publish(draft, file)
    return rows


async def restore(file: Path, location: str) -> int:
    """Fill an empty database from a backup, all or nothing, and return the number of rows.

    Raises StoreError if the database holds data, or the file is no backup. The file itself is never changed.
    """
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated on opening, which must not touch the user's file.
        copy = shutil.copyfile(file, Path(folder, "backup.db"))
        async with _existing(str(copy)) as source, _opened(location) as target:
            return await _copy(source, target)


def _require_new(file: Path) -> None:
    """Raise StoreError if the file exists already."""
    if file.exists():
        raise StoreError(f"{file} exists already; choose another name")


def _publish(draft: Path, file: Path) -> None:
    """Make the finished draft readable by its owner alone, and rename it to `file`."""
    draft.chmod(0o600)
    draft.rename(file)


@asynccontextmanager
async def _opened(location: str) -> AsyncIterator[Database]:
    """Open the store at `location`, yield its database, and close it afterwards."""
    store = await Store.open(location)
    try:
        yield store.database
    finally:
        await store.close()


@asynccontextmanager
async def _existing(location: str) -> AsyncIterator[Database]:
    """Open and migrate a database, yield it, and close it. Raises StoreError if it holds no Snapfire data."""
    probe = await connect(location)
    try:
        if not await stored_format(probe):
            raise StoreError("it holds no Snapfire data")
    finally:
        await probe.close()
    async with _opened(location) as database:
        yield database


async def _copy(source: Database, target: Database) -> int:
    """Copy every table into an empty database, in one transaction, and return the number of rows. Raises StoreError
    if the target holds data.
    """
    async with source.snapshot() as reader, target.transaction() as writer:
        # A bot that was started once, and has only noted its commands, still counts as empty.
        await writer.run("DELETE FROM facts")
        for table in TABLES:
            if await writer.run(f"SELECT 1 FROM {table} LIMIT 1"):
                raise StoreError("the database already holds data; restore into an empty one")
        return sum([await _copy_table(reader, writer, name, table.key) for name, table in TABLES.items()])


async def _copy_table(reader: Transaction, writer: Transaction, table: str, key: tuple[str, ...]) -> int:
    """Copy one table in batches, in the order of its key, and return the number of rows."""
    order = ", ".join(key)
    copied = 0
    after = ""
    last: list[object] = []
    while rows := await reader.run(
        f"SELECT {order}, t.* FROM {table} t {after} ORDER BY {_places(key)} LIMIT {_BATCH}", *last
    ):
        values = [list(row)[len(key) :] for row in rows]
        marks = ", ".join([f"({', '.join('?' * len(values[0]))})"] * len(rows))
        await writer.run(f"INSERT INTO {table} VALUES {marks}", *(value for row in values for value in row))
        after = f"WHERE ({order}) > ({', '.join('?' * len(key))})"
        last = list(rows[-1])[: len(key)]
        copied += len(rows)
    return copied


def _places(key: tuple[str, ...]) -> str:
    """Write the key's column numbers for an ORDER BY: `1, 2`."""
    return ", ".join(str(place) for place in range(1, len(key) + 1))
