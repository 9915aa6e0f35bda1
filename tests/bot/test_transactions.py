"""A transaction in SQLite that fails part of the way."""

import asyncio

import pytest

from bot.store.database import Duplicate, has_committed, watch_commits
from bot.store.sqlite import Sqlite


@pytest.fixture
async def database(tmp_path):
    database = await Sqlite.open(str(tmp_path / "test.db"))
    await database.write("CREATE TABLE numbers (n INTEGER PRIMARY KEY)")
    yield database
    await database.close()


async def insert_twice(transaction):
    await transaction.run_each("INSERT INTO numbers VALUES (?)", [(1,), (2,)])
    await transaction.run("INSERT INTO numbers VALUES (1)")


async def insert_and_be_cancelled(transaction):
    await transaction.run("INSERT INTO numbers VALUES (1)")
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("work", "error"), [(insert_twice, Duplicate), (insert_and_be_cancelled, asyncio.CancelledError)]
)
async def test_work_that_fails_leaves_nothing_and_the_next_write_commits(database, work, error):
    watch_commits()
    with pytest.raises(error):
        async with database.transaction() as transaction:
            await work(transaction)
    assert not has_committed()
    assert await database.write("INSERT INTO numbers VALUES (7) RETURNING n") == [(7,)]
    assert has_committed()
    assert await database.fetch("SELECT n FROM numbers") == [(7,)]
