"""The store and the engine, on both kinds of database."""

import asyncio
import itertools
import sqlite3
import threading
from contextlib import asynccontextmanager
from copy import deepcopy
from random import Random
from urllib.parse import urlsplit

import aiosqlite
import pytest

from bot import history, journeys, privacy, reopening
from bot.engine import Caller, Damaged, Engine
from bot.store import Store, StoreError, Unconfirmed, copying, personal, sqlite
from bot.store.backgrounds import picture_id
from bot.store.characters import Character
from bot.store.macros import Macros
from bot.store.migrations import MIGRATIONS
from bot.store.tables import TABLES
from rules.engine.whereabouts import Venue
from rules.files.encounters.preps import Prep
from rules.games.registry import ruleset
from rules.requests.maps import NewMap
from rules.requests.ranges import SetRange
from rules.requests.roster import Add, Join
from rules.requests.settings import SetOption, new_scene, opening_report
from rules.requests.world import Damage, PassTime
from rules.space.model import Grid, Map
from rules.text import limits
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


async def lay_picture(engine, picture):
    board = Map(grid=Grid(rows=("..",)), scale=2, background=picture_id(picture))
    await engine.run(caller(), NewMap(map=board), picture)
    return board.background


async def clock(engine):
    return (await engine.peek(CHANNEL)).scene.clock


async def whole_log(store, encounter_id):
    return [entry async for page in store.log.pages(encounter_id) for entry in page][::-1]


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


async def test_a_committed_result_never_changes_afterwards(engine):
    added = await engine.run(caller(), Add(sheet="Thug", count=3))
    as_committed = deepcopy((added.scene.encounter, added.report))
    await engine.run(caller(), Damage(target="Thug 1-3", amount="9"))
    await history.undo(engine, caller())
    await engine.run(caller(), Damage(target="Thug 2", amount="4"))
    assert (await engine.peek(CHANNEL)).scene.encounter != as_committed[0]
    assert (added.scene.encounter, added.report) == as_committed


async def test_a_refusal_half_way_leaves_nothing_for_the_next_command(engine):
    class HalfDone(PassTime):
        def run(self, play):
            super().run(play)
            raise Refusal("No.")

    await engine.run(caller(), PassTime(time="1 s"))
    with pytest.raises(Refusal):
        await engine.run(caller(), HalfDone(time="9 s"))
    await engine.run(caller(), PassTime(time="1 s"))
    assert await clock(engine) == 2


@pytest.mark.parametrize(("users", "combatants"), [(1, 1), (10, 100)], ids=["of one user", "in large encounters"])
async def test_slow_commands_hold_up_nobody_else(engine, users, combatants):
    begun, finish = threading.Event(), threading.Event()

    class Slow(PassTime):
        referee_only = False

        def run(self, play):
            begun.set()
            assert finish.wait(30)

    callers = [caller(CHANNEL + 1 + place)._replace(user=place % users + 1) for place in range(10)]
    for each in callers:
        await open_in(engine, each.channel_id)
        await engine.run(caller(each.channel_id), Add(sheet="Thug", count=combatants))
    slow = asyncio.gather(*(engine.run(each, Slow(time="1 s")) for each in callers))
    await asyncio.to_thread(begun.wait, 30)
    await engine.run(caller(), Join(sheet="Mara"))
    finish.set()
    await slow


async def test_a_long_report_is_stored_packed(engine):
    await engine.run(caller(), Add(sheet="Thug", count=200))
    done = await engine.run(caller(), Damage(target="foes", amount="9"))
    entry = await engine.store.log.entry(done.encounter_id, done.revision)
    assert entry.report == done.report
    assert 10 * (len(entry.packed_report) + len(entry.plain_report)) < len(entry.report_json)


async def test_receipts_in_any_order_and_undo_do_not_deadlock(engine):
    for _ in range(40):
        done = await engine.run(caller(), PassTime(time="1 s"))
    receipts = [(done.encounter_id, revision) for revision in range(1, done.revision + 1)]
    filing = [engine.store.log.mark_delivered(Random(seed).sample(receipts, len(receipts))) for seed in range(40)]
    await asyncio.gather(history.undo(engine, caller(), 40), *filing)
    assert len(await engine.store.database.fetch("SELECT 1 FROM log WHERE delivered = 1")) == len(receipts)


async def test_saves_at_the_same_moment_keep_to_the_limits(engine, monkeypatch):
    monkeypatch.setattr("rules.text.limits.SAVED_CHARACTERS", 3)
    monkeypatch.setattr("bot.store.macros.MOST_MACROS", 3)
    store = engine.store
    await asyncio.gather(*(store.fact("warm") for _ in range(10)))  # So that the saves find connections ready.
    for table, saves in {
        "characters": [store.characters.save(GUILD, user, [Character("expanse", "Al", "{}")]) for user in range(10)],
        "macros": [Macros(store.database).save(REFEREE, name, "1d6") for name in "abcdefghij"],
    }.items():
        results = await asyncio.gather(*saves, return_exceptions=True)
        assert sum(isinstance(result, Refusal) for result in results) == 7
        assert len(await store.database.fetch(f"SELECT 1 FROM {table}")) == 3


@asynccontextmanager
async def dropping_commits(url):
    """A relay to the server. Each item put in its list cuts one connection, "before" or "after" its COMMIT."""
    server, cuts = urlsplit(url), []

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(server.hostname, server.port or 5432)
        cut = None

        async def answers():
            while (data := await from_server.read(65536)) and not (cut and b"COMMIT" in data):
                to_bot.write(data)
            to_bot.close()

        answering = asyncio.create_task(answers())
        while data := await from_bot.read(65536):
            if b"COMMIT" in data and cuts and (cut := cuts.pop()) == "before":
                break
            to_server.write(data)
        to_server.close()
        await answering

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
        login, port = server.netloc.rpartition("@")[0], listener.sockets[0].getsockname()[1]
        yield server._replace(netloc=f"{login}@127.0.0.1:{port}", query="sslmode=disable").geturl(), cuts


async def test_a_connection_lost_at_commit_is_never_taken_for_no_change(postgres_url):
    async with dropping_commits(postgres_url) as (url, cuts):
        engine = Engine(await Store.open(url))
        await open_in(engine)
        cuts.append("after")
        await engine.run(caller(), PassTime(time="1 s"))
        assert (cuts, await clock(engine)) == ([], 1)
        cuts.append("before")
        engine.confirm_seconds = 0.1
        with pytest.raises(Unconfirmed):
            await engine.run(caller(), PassTime(time="1 s"))
        await engine.run(caller(), PassTime(time="1 s"))
        assert await clock(engine) == 2
        await engine.store.close()


async def test_sqlite_flushes_each_commit_past_the_drives_cache(tmp_path):
    store = await Store.open(str(tmp_path / "snapfire.db"))
    settings = [await store.database.write(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
    await store.close()
    assert settings == [[(2,)], [(1,)]]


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
    assert [entry.revision for entry in await whole_log(engine.store, undone.encounter_id) if entry.undone] == [55, 56]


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


async def test_a_maps_picture_is_kept_once_and_for_as_long_as_an_encounter_holds_it(engine, monkeypatch):
    store, picture = engine.store, bytes(range(256))
    await open_in(engine, CHANNEL + 1)
    await open_in(engine, CHANNEL + 2, GUILD + 1)
    first, second = [(await store.encounters.open_in(CHANNEL + step)).id for step in range(2)]
    [identity] = set(await asyncio.gather(*(lay_picture(engine, picture) for _ in range(3))))
    monkeypatch.setattr(limits, "BACKGROUNDS", 1)
    before = await contents(store)
    with pytest.raises(Refusal, match="at most 1"):
        await lay_picture(engine, b"another")
    assert await contents(store) == before
    for holder in (caller(CHANNEL + 1), caller(CHANNEL + 2, GUILD + 1)):
        await engine.run(holder, NewMap(map=Map(grid=Grid(rows=("..",)), scale=2, background=identity)))
    assert await store.backgrounds.get(GUILD + 1, identity) is None
    for holder, kept in (first, picture), (second, None):
        await store.encounters.abandon(holder, 0)
        await store.encounters.purge_closed(31 * DAY)
        await store.backgrounds.purge()
        assert await store.backgrounds.get(GUILD, identity) == kept


async def test_a_users_data_is_found_reopened_and_erased(engine, monkeypatch):
    monkeypatch.setattr(personal, "_STRETCH", 2)
    await engine.run(caller(), Join(sheet="Mara 777777"))
    here = Venue(encounter=(await engine.row_for(caller())).id, channel=CHANNEL, label="#table")
    await journeys.close(engine, caller(), here)
    await reopening.reopen(engine, caller())
    assert b"Mara" in (await privacy.export_user(engine, REFEREE))[1]
    assert list(await privacy.erase_user(engine, REFEREE)) == [CHANNEL]
    await engine.store.personal.wipe_erased()
    assert str(REFEREE) not in str(await contents(engine.store))


async def test_a_user_plays_only_where_they_have_a_combatant(engine):
    for guild, channel in ((GUILD, CHANNEL + 8), (GUILD + 9, CHANNEL + 9)):
        await open_in(engine, channel, guild)
        await engine.run(caller(channel, guild), Join(sheet="Kit"))
    assert [row.channel_id for row in await engine.store.encounters.played_by(GUILD, REFEREE)] == [CHANNEL + 8]


async def test_saves_at_once_cannot_overfill_a_library_of_preps(engine, monkeypatch):
    monkeypatch.setattr("rules.text.limits.PREPS", 2)
    preps = engine.store.preps
    saves = (preps.save(GUILD, REFEREE, Prep(f"Den {n}", "expanse", "Thug", None, "{}")) for n in range(4))
    assert sum(isinstance(each, Refusal) for each in await asyncio.gather(*saves, return_exceptions=True)) == 2
    name, _ = await preps.index(GUILD, REFEREE)
    replaced = await preps.save(GUILD, REFEREE, again := Prep(name, "expanse", "Boss", None, "{}"))
    assert replaced.summary == "Thug"
    assert await preps.get(GUILD, REFEREE, name.upper()) == again


async def test_a_prep_keeps_its_picture_after_the_encounter_is_gone(engine):
    store, picture = engine.store, await lay_picture(engine, b"cave")
    await store.preps.save(GUILD, REFEREE, Prep("Den", "expanse", "a map", picture, "{}"))
    await store.database.write("DELETE FROM encounters")
    await store.backgrounds.purge()
    assert await store.backgrounds.get(GUILD, picture) == b"cave"
    await store.preps.delete(GUILD, REFEREE, "den")
    await store.backgrounds.purge()
    assert await store.backgrounds.get(GUILD, picture) is None


@pytest.mark.parametrize("quiet", [False, True])
async def test_a_large_file_is_wiped_only_when_nobody_plays_or_it_is_overdue(tmp_path, monkeypatch, quiet):
    def is_left():
        return any(b"Zanzibar" in file.read_bytes() for file in tmp_path.iterdir())

    monkeypatch.setattr(sqlite, "_QUICK_TO_WIPE", 0)
    store = await Store.open(str(tmp_path / "snapfire.db"))
    await store.database.write("INSERT INTO macros VALUES (1, 'stab', 'Zanzibar', '1d6')")
    await store.personal.erase_library(1)
    await store.personal.wipe_erased()
    waited = is_left()
    if quiet:
        monkeypatch.setattr(sqlite, "_QUIET_SECONDS", 0)
    await store.personal.wipe_erased(even_if_busy=not quiet)
    wiped = not is_left()
    await store.close()
    assert (waited, wiped) == (True, True)


async def test_backup_and_restore_move_an_installation_whole(location, tmp_path):
    source = Engine(await Store.open(str(tmp_path / "old.db")))
    await open_in(source)
    await source.run(caller(), Add(sheet="Thug", count=3))
    for _ in range(210):
        await source.run(caller(), PassTime(time="1 s"))
    for sql in (
        "INSERT INTO macros VALUES (1, 'stab', 'Stab', '1d6')",
        "INSERT INTO characters VALUES (1, 1, 'expanse', 'a', 'A', '{}')",
        "INSERT INTO preps VALUES (1, 1, 'den', 'Den', 'expanse', 'Thug', NULL, '{}')",
        "INSERT INTO gear VALUES (1, 'expanse', 'd', '{}')",
        "INSERT INTO departures VALUES (1, 2.5)",
        "INSERT INTO facts VALUES ('commands', 'x')",
    ):
        await source.store.database.write(sql)
    await lay_picture(source, bytes(range(256)))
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
        assert await clock(moved) == 201
        await moved.store.close()


async def test_a_backup_taken_under_load_is_one_moment(engine, location, tmp_path):
    async def play():
        for _ in range(150):
            await engine.run(caller(), PassTime(time="1 s"))

    await asyncio.gather(play(), copying.backup(location, tmp_path / "live.bak"))
    copy = await Store.open(str(tmp_path / "live.bak"))
    row = await copy.encounters.open_in(CHANNEL)
    assert [entry.revision for entry in await whole_log(copy, row.id)] == list(range(1, row.revision + 1))
    await copy.close()


async def test_a_cursor_that_is_collected_late_spoils_no_later_write(tmp_path, monkeypatch):
    """The collector may free one on any thread, and an open one then resets the statement that it shares."""
    lingering, make = [], aiosqlite.Cursor.__init__

    def linger(cursor, *arguments):
        make(cursor, *arguments)
        lingering.append(cursor)

    monkeypatch.setattr(aiosqlite.Cursor, "__init__", linger)
    store = await Store.open(str(tmp_path / "snapfire.db"))
    try:
        async with store.database.transaction() as transaction:
            await transaction.run_each("INSERT INTO facts VALUES (?, '')", [("one",), ("two",)])
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            await lingering[-1].fetchall()
    finally:
        await store.close()
