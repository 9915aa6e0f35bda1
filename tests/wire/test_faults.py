"""The real process, under the faults that a year of hosting brings."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress

import pytest

from tests.wire.play import is_refusal, seen, text_of, warm_table

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and process limits")


async def begin(table, channel=0):
    await table.do("referee /encounter open rules=hostile-intent", channel)
    await table.do('ann /join sheet="Mara 777777, Autopistol"', channel)
    await table.do("referee /encounter add sheet=Pirate count=2", channel)
    await table.do('referee /initiative roll rolled="6 2 1"', channel)


def posts(table, text, channel=0):
    return [message for message in table.fake.history(table.channels[channel]) if text in text_of(message)]


def tracker(table, channel=0):
    return [message for message in table.fake.history(table.channels[channel]) if message["pinned"]][-1]


def query(table, sql):
    with closing(sqlite3.connect(table.database, timeout=10, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@contextmanager
def locked(table):
    """Another program holds the database's write lock."""
    with closing(sqlite3.connect(table.database, timeout=10, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def test_kill_under_load_loses_nothing_announced_and_applies_nothing_twice():
    async with warm_table(channels=4, validate=False) as table:
        sent, announced = [0] * 4, [0] * 4

        async def flood(channel):
            with suppress(TimeoutError, ConnectionError):
                for _ in range(2000):
                    sent[channel] += 1
                    await table.do('referee /rest time="1 s"', channel)
                    announced[channel] += 1

        for channel in range(4):
            await table.do("referee /encounter open rules=hostile-intent", channel)
        floods = asyncio.gather(*map(flood, range(4)))
        await table.fake.until(lambda: min(announced) >= 25, 60)
        await table.bot.kill()
        await floods
        await table.bot.start()
        await table.fake.until(lambda: not query(table, "SELECT 1 FROM log WHERE delivered = 0"), 30)
        clocks = query(table, "SELECT document ->> 'clock', revision FROM encounters ORDER BY channel_id")
        for channel, (clock, revision) in enumerate(clocks):
            assert announced[channel] <= clock <= sent[channel]
            assert revision == clock + 1
            assert len(posts(table, "Time passes", channel)) == clock


async def test_the_tracker_is_right_after_a_kill_straight_after_a_commit():
    async with warm_table() as table:
        await begin(table)
        await table.do("ann /next")
        await table.crash()
        await table.fake.until(lambda: "Turn: Pirate 1" in text_of(tracker(table)), 10)
        assert [each.method for each in table.fake.requests if each.path.endswith("/commands")].count("PUT") == 1


async def test_simultaneous_presses_move_one_turn():
    async with warm_table() as table:
        await begin(table)
        [ping] = [message for message in posts(table, "Turn: Mara") if not message["pinned"]]
        users = [table.users[name] for name in ("ann", "referee") * 3]
        replies = await asyncio.gather(*(table.fake.click(user, ping, "End turn") for user in users))
        assert sorted(map(is_refusal, replies)) == [False] + [True] * 5
        assert "Turn: Pirate 1" in seen(await table.do("ann /status"))
        assert not table.fake.violations


async def test_a_waiting_attack_is_answered_once_however_many_press():
    async with warm_table() as table:
        await table.do("referee /encounter open rules=palladium")
        await table.do("ann /join sheet=Reyes")
        await table.do('referee /encounter add sheet="Rebel, WP Pistol, Pistol"')
        hit = await table.do('referee /attack target=Reyes rolled="15 3 1 1 1"')
        presses = [("ann", "Reyes: Dodge"), ("referee", "Take it")] * 3
        replies = await asyncio.gather(
            *(table.fake.click(table.users[who], hit.message, label) for who, label in presses)
        )
        assert sorted(map(is_refusal, replies)) == [False] + [True] * 5


async def test_a_locked_database_gives_a_refusal_and_a_slow_command_is_deferred():
    async with warm_table(channels=2) as table:
        await begin(table, 0)
        await begin(table, 1)
        with locked(table):
            replies = await asyncio.gather(table.do("ann /next", 0), table.do("ann /next", 1))
            assert "Turn: Mara" in seen(await table.do("ann /status"))
        assert all(is_refusal(reply) and "locked" in seen(reply) for reply in replies)
        assert 5 in {reply.callback_type for reply in replies}
        assert "Turn: Pirate 1" in seen(await table.do("ann /next"))
        assert not table.fake.violations


@posix
async def test_a_full_disk_gives_a_refusal_and_no_change():
    import resource

    async with warm_table(stderr=asyncio.subprocess.DEVNULL) as table:
        await begin(table)
        resource.prlimit(table.bot.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        reply = await table.do("ann /next")
        assert is_refusal(reply)
        assert "full" in seen(reply)
        resource.prlimit(table.bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert "Turn: Pirate 1" in seen(await table.do("ann /next"))


@posix
async def test_sigterm_finishes_work_in_flight_and_exits():
    async with warm_table() as table:
        await begin(table)
        with locked(table):
            in_flight = asyncio.create_task(table.do("ann /next"))
            await asyncio.sleep(0)
            await table.do("ann /status")
            table.bot.process.send_signal(signal.SIGTERM)
            for _ in range(100):
                if "restarting" in seen(late := await table.do("bo /status")):
                    break
            assert is_refusal(late)
        assert "Turn: Pirate 1" in seen(await in_flight)
        assert await table.bot.wait() == 0
        assert "Turn: Pirate 1" in text_of(tracker(table))
        assert not query(table, "SELECT 1 FROM log WHERE delivered = 0")


async def test_an_action_whose_reply_and_first_post_failed_is_still_reported_once():
    async with warm_table() as table:
        await begin(table)
        table.fake.fail("POST", "/interactions/*", 404, 10062)
        table.fake.fail("POST", "/channels/*/messages", 503)
        with pytest.raises(TimeoutError):
            await table.do('ann /attack target="Pirate 1" rolled="1 1 1"')
        await table.crash()
        await table.fake.until(lambda: not query(table, "SELECT 1 FROM log WHERE delivered = 0"), 20)
        [late] = posts(table, "Mara misses")
        assert "Posted late" in text_of(late)
        assert "Shots 6/7" in seen(await table.do("ann /status name=Mara"))


async def test_a_damaged_encounter_harms_no_other_channel_and_can_be_set_aside():
    async with warm_table(channels=2, stderr=asyncio.subprocess.DEVNULL) as table:
        await begin(table, 0)
        await begin(table, 1)
        query(table, f"UPDATE encounters SET document = 'torn' WHERE channel_id = {table.channels[0]['id']}")
        assert "damaged" in seen(await table.do("ann /next"))
        assert is_refusal(await table.do("ann /encounter close"))
        assert not is_refusal(await table.do("ann /next", 1))
        assert "set aside" in seen(await table.do("referee /encounter close"))
        assert not is_refusal(await table.do("referee /encounter open rules=expanse"))
        assert query(table, "SELECT 1 FROM encounters WHERE document = 'torn'")


async def test_one_users_flood_is_slowed_without_starving_others():
    async with warm_table(env={"SNAPFIRE_RATE_LIMIT": "6"}) as table:
        flood = [table.do("ann /roll dice=d6") for _ in range(20)]
        *replies, other = await asyncio.gather(*flood, table.do("bo /roll dice=d6"))
        assert not is_refusal(other)
        assert sum("rate limit" in seen(reply) for reply in replies) == 18


async def test_a_thread_works_again_after_it_was_archived():
    async with warm_table() as table:
        thread = table.fake.add_thread(table.channels[0])
        table.channels.append(thread)
        await begin(table, 1)
        thread["thread_metadata"]["archived"] = True
        await table.crash()
        thread["thread_metadata"]["archived"] = False
        await table.do("ann /next", 1)
        await table.fake.until(lambda: "Turn: Pirate 1" in text_of(tracker(table, 1)), 10)
        assert not table.fake.violations
