"""The store and the engine, on both kinds of database."""

import asyncio
import itertools
from random import Random

import pytest

from bot import history
from bot.engine import Caller, Damaged, Engine
from bot.store import Store, StoreError, copying
from bot.store.migrations import MIGRATIONS
from bot.store.tables import TABLES
from rules.games.registry import ruleset
from rules.requests.ranges import SetRange
from rules.requests.roster import Add
from rules.requests.settings import SetOption, new_scene, opening_report
from rules.requests.world import PassTime
from rules.text.refusal import Refusal

GUILD, CHANNEL, REFEREE = 1 << 60, (1 << 60) + 1, (1 << 60) + 2
DAY = 86400
_keys = itertools.count(1 << 61)


def caller(channel=CHANNEL, guild=GUILD):
    return Caller(guild, channel, REFEREE, "Ref 🎲", next(_keys))


async def open_in(engine, channel=CHANNEL, guild=GUILD):
    rules = ruleset("hostile-intent")
    scene = new_scene(rules, rules.catalogue, REFEREE)
    await engine.open(caller(channel, guild), scene, opening_report(scene))


async def clock(engine):
    return (await engine.peek(CHANNEL)).scene.clock


async def contents(store):
    fetch = store.database.fetch
    return {
        name: [tuple(row) for row in await fetch(f"SELECT * FROM {name} ORDER BY {', '.join(table.key)}")]
        for name, table in TABLES.items()
    }


@pytest.fixture
async def engine(location):
    store = await Store.open(location)
    opened = Engine(store, Random(1))
    await open_in(opened)
    yield opened
    await store.close()


async def test_simultaneous_actions_are_each_applied_once(engine):
    await open_in(engine, CHANNEL + 9)
    callers = [caller(channel) for channel in (CHANNEL, CHANNEL + 9) * 40]
    await asyncio.gather(*(engine.run(each, PassTime(time="1 s")) for each in callers))
    assert await clock(engine) == 40


async def test_an_interaction_is_never_applied_twice(engine):
    once = caller()
    await engine.run(once, PassTime(time="1 s"))
    with pytest.raises(Refusal, match="not done twice"):
        await engine.run(once, PassTime(time="1 s"))
    assert await clock(engine) == 1


async def test_two_processes_cannot_overwrite_each_other(engine, location):
    other = Engine(await Store.open(location))
    results = await asyncio.gather(
        *(each.run(caller(), PassTime(time="1 s")) for each in (engine, other) * 20), return_exceptions=True
    )
    await other.store.close()
    refused = [result for result in results if isinstance(result, Exception)]
    assert all(isinstance(result, Refusal) for result in refused)
    assert await clock(engine) == 40 - len(refused)


async def test_a_cancelled_transaction_is_rolled_back(engine):
    begun = asyncio.Event()

    async def half_done():
        async with engine.store.database.transaction() as transaction:
            await transaction.run("DELETE FROM encounters")
            begun.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(half_done())
    await begun.wait()
    assert await engine.peek(CHANNEL), "a reader neither waits for a writer nor sees its work"
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    await engine.run(caller(), PassTime(time="1 s"))
    assert await clock(engine) == 1


async def test_revisions_rise_through_undo_and_snapshots_are_pruned(engine):
    for _ in range(55):
        await engine.run(caller(), PassTime(time="1 s"))
    undone = await history.undo(engine, caller(), 3)
    redone = await history.redo(engine, caller())
    assert (undone.revision, redone.revision, await clock(engine)) == (57, 58, 53)
    stored = await contents(engine.store)
    assert (len(stored["steps"]), len(stored["log"])) == (50, 58)
    assert [entry.revision for entry in await engine.store.log.entries(undone.encounter_id) if entry.undone] == [55, 56]


async def test_a_damaged_encounter_is_left_alone_and_harms_no_other(engine):
    await open_in(engine, CHANNEL + 9)
    await engine.store.database.write("UPDATE encounters SET document = ? WHERE channel_id = ?", '{"ru', CHANNEL)
    with pytest.raises(Damaged):
        await engine.run(caller(), SetRange(distance="5"))
    await engine.run(caller(CHANNEL + 9), SetRange(distance="5"))
    assert (await engine.store.encounters.open_in(CHANNEL)).document == '{"ru'


async def test_a_newer_database_is_refused_untouched(engine, location):
    await engine.store.database.write("INSERT INTO migrations VALUES (?)", len(MIGRATIONS) + 1)
    before = await contents(engine.store)
    with pytest.raises(StoreError, match="newer Snapfire"):
        await Store.open(location)
    assert await contents(engine.store) == before


async def test_a_later_migration_runs_once_and_all_or_nothing(engine, location):
    async def rename(database, transaction):
        await transaction.run("UPDATE log SET user_name = user_name || '!'")

    async def broken(database, transaction):
        await transaction.run("UPDATE no_such_table SET x = 1")

    released = len(MIGRATIONS)
    MIGRATIONS.extend([rename, broken])
    try:
        with pytest.raises(StoreError):
            await Store.open(location)
        MIGRATIONS.remove(broken)
        for _ in range(2):
            await (await Store.open(location)).close()
    finally:
        del MIGRATIONS[released:]
    assert [tuple(row) for row in await engine.store.database.fetch("SELECT user_name FROM log")] == [("Ref 🎲!",)]


async def test_every_table_says_whose_it_is(tmp_path):
    store = await Store.open(str(tmp_path / "snapfire.db"))
    fetch = store.database.fetch
    schema = {
        name: (await fetch(f"PRAGMA table_info({name})"), await fetch(f"PRAGMA foreign_key_list({name})"))
        for name in await store.database.tables() - {"migrations"}
    }
    await store.close()
    assert set(schema) == set(TABLES)
    for name, (columns, parents) in schema.items():
        table, names = TABLES[name], {column[1] for column in columns}
        assert set(table.key) == {column[1] for column in columns if column[5]}, name
        assert all(parent[6] == "CASCADE" for parent in parents), name
        if not parents and name != "departures":
            assert table.server == ("guild_id" in names), name
            assert {table.user} - {None} == names & {"user_id", "owner_id"}, name


async def test_a_reminder_is_claimed_by_one(engine):
    await engine.store.database.write("UPDATE encounters SET remind_at = 5")
    encounters = engine.store.encounters
    row = await encounters.open_in(CHANNEL)
    assert [await encounters.due(4), await encounters.due(5)] == [[], [(GUILD, CHANNEL)]]
    assert sorted(await asyncio.gather(*(encounters.claim_reminder(row, 6) for _ in range(3)))) == [False, False, True]


async def test_a_server_is_purged_30_days_after_the_bot_leaves(engine):
    departures = engine.store.departures
    await open_in(engine, CHANNEL + 9, GUILD + 9)
    await engine.run(caller(), SetOption(name="strict", value="on"))
    for guild in await departures.servers_with_data():
        await departures.left(guild, 0)
    await departures.returned(GUILD + 9)
    await departures.purge(29 * DAY)
    assert await engine.peek(CHANNEL)
    await departures.purge(31 * DAY)
    left = await contents(engine.store)
    assert [len(left[table]) for table in ("encounters", "log", "steps", "departures")] == [1, 1, 0, 0]
    assert await engine.peek(CHANNEL + 9)


async def test_backup_and_restore_move_an_installation_whole(location, tmp_path):
    source = Engine(await Store.open(str(tmp_path / "old.db")))
    await open_in(source)
    await source.run(caller(), Add(sheet="Thug", count=3))
    for _ in range(210):
        await source.run(caller(), PassTime(time="1 s"))
    for sql in (
        "INSERT INTO macros VALUES (1, 'stab', 'Stab', '1d6')",
        "INSERT INTO characters VALUES (1, 1, 'expanse', 'a', 'A', '{}')",
        "INSERT INTO gear VALUES (1, 'expanse', 'd', '{}')",
        "INSERT INTO departures VALUES (1, 2.5)",
        "INSERT INTO facts VALUES ('commands', 'x')",
    ):
        await source.store.database.write(sql)
    original = await contents(source.store)
    assert set(original) == await source.store.database.tables() - {"migrations"}
    await copying.backup(str(tmp_path / "old.db"), tmp_path / "first.bak")
    await source.store.close()

    await copying.restore(tmp_path / "first.bak", location)
    with pytest.raises(StoreError, match="already holds data"):
        await copying.restore(tmp_path / "first.bak", location)
    await copying.backup(location, tmp_path / "second.bak")
    for place in (location, str(tmp_path / "second.bak")):
        moved = Engine(await Store.open(place))
        assert await contents(moved.store) == original
        await history.undo(moved, caller(), 10)
        assert await clock(moved) == 200
        await moved.store.close()


async def test_a_backup_taken_under_load_is_one_moment(engine, location, tmp_path):
    async def play():
        for _ in range(150):
            await engine.run(caller(), PassTime(time="1 s"))

    await asyncio.gather(play(), copying.backup(location, tmp_path / "live.bak"))
    copy = await Store.open(str(tmp_path / "live.bak"))
    row = await copy.encounters.open_in(CHANNEL)
    assert [entry.revision for entry in await copy.log.entries(row.id)] == list(range(1, row.revision + 1))
    await copy.close()
