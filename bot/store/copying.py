"""Backup and restore. A backup is a SQLite file whichever database it came from, so it also moves an installation."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import chain
from pathlib import Path

from bot.store import StoreError, connect
from bot.store.database import Database, Transaction
from bot.store.migrations import migrate, stored_format
from bot.store.tables import TABLES

_BATCH = 200


async def backup(location: str, file: Path) -> int:
    """Write one consistent moment of the database to a new SQLite file, and return the number of rows.

    The database is not changed, and the file has its format, so that a backup made for an upgrade is a way back. Only
    its owner may read the file. Raises StoreError if the file exists already, or the database holds no Snapfire data.
    """
    _require_new(file)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".snapfire-") as folder:
        # Written aside and then renamed, so that a backup which broke off is never taken for a whole one.
        draft = Path(folder, "backup.db")
        async with _connected(location) as source, _connected(str(draft)) as target:
            await migrate(target, up_to=await _format_of(source))
            rows = await _copy(source, target)
        _publish(draft, file)
    return rows


async def restore(file: Path, location: str) -> int:
    """Fill an empty database from a backup, all or nothing, and return the number of rows.

    Raises StoreError if the database holds data, or the file is no backup. The file itself is never changed.
    """
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated first, which must not touch the user's file.
        copy = shutil.copyfile(file, Path(folder, "backup.db"))
        async with _connected(str(copy)) as source:
            await _format_of(source)
            await migrate(source)
            async with _connected(location) as target:
                await migrate(target)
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
async def _connected(location: str) -> AsyncIterator[Database]:
    """Connect to the database at `location` without migrating it, yield it, and close it afterwards."""
    database = await connect(location)
    try:
        yield database
    finally:
        await database.close()


async def _format_of(database: Database) -> int:
    """Return the database's format. Raises StoreError if it holds no Snapfire data, or is from a newer Snapfire."""
    number = await stored_format(database)
    if not number:
        raise StoreError("it holds no Snapfire data")
    return number


async def _copy(source: Database, target: Database) -> int:
    """Copy every table into an empty database of the same format, in one transaction, and return the number of rows.

    The target's `facts` are deleted first. Raises StoreError if it holds any other data.
    """
    present = await source.tables()  # An earlier format has fewer.
    tables = {name: table for name, table in TABLES.items() if name in present}
    async with source.snapshot() as reader, target.transaction() as writer:
        # A bot that was started once, and has only noted its commands, still counts as empty.
        await writer.run("DELETE FROM facts")
        for name in tables:
            if await writer.run(f"SELECT 1 FROM {name} LIMIT 1"):
                raise StoreError("the database already holds data; restore into an empty one")
        return sum([await _copy_table(reader, writer, name, table.key) for name, table in tables.items()])


async def _copy_table(reader: Transaction, writer: Transaction, table: str, key: tuple[str, ...]) -> int:
    """Copy one table in batches, in the order of its key, and return the number of rows."""
    key_columns = ", ".join(key)
    # The key's columns come twice in the result, so they are ordered by number and not by name.
    order = ", ".join(str(number) for number in range(1, len(key) + 1))
    copied = 0
    where = ""
    last_key: list[object] = []
    while True:
        select = f"SELECT {key_columns}, t.* FROM {table} t {where} ORDER BY {order} LIMIT {_BATCH}"
        if not (rows := await reader.run(select, *last_key)):
            return copied
        values = [list(row)[len(key) :] for row in rows]
        all_marks = ", ".join(f"({_marks(len(row))})" for row in values)
        await writer.run(f"INSERT INTO {table} VALUES {all_marks}", *chain.from_iterable(values))
        where = f"WHERE ({key_columns}) > ({_marks(len(key))})"
        last_key = list(rows[-1])[: len(key)]
        copied += len(rows)


def _marks(count: int) -> str:
    """Write so many placeholders for SQL values: `?, ?, ?`."""
    return ", ".join("?" * count)
