"""A command is applied only if its user can be told, and is announced once."""

import asyncio
import signal
from contextlib import suppress

import pytest

from tests.wire.play import is_refusal, seen, text_of, warm_table
from tests.wire.test_errors import ANSWER, EDIT, settled
from tests.wire.test_faults import begin, posix, posts, query
from tests.wire.world import ATTACH_FILES


def revision(table):
    return query(table, "SELECT revision FROM encounters")[0][0]


async def all_delivered(table):
    await table.fake.until(lambda: not query(table, "SELECT 1 FROM log WHERE delivered = 0"), 30)


@posix
@pytest.mark.parametrize("offset", [-600, 600])
async def test_expired_commands_are_dropped_whatever_the_hosts_clock_says(offset):
    async with warm_table(stderr=asyncio.subprocess.DEVNULL) as table:
        table.fake.clock_offset = offset
        await begin(table)
        before = revision(table)
        table.bot.process.send_signal(signal.SIGSTOP)
        failed = await asyncio.gather(*(table.do("referee /next") for _ in range(3)), return_exceptions=True)
        table.bot.process.send_signal(signal.SIGCONT)
        assert all(isinstance(each, TimeoutError) for each in failed)
        await table.fake.until(lambda: sum(request.status == 404 for request in table.fake.requests) == 3, 20)
        reply = await table.do("referee /next")
        await table.fake.until(lambda: "Turn: Pirate 1" in seen(reply))
        assert revision(table) == before + 1


async def test_a_reply_that_discord_took_is_not_posted_again():
    async with warm_table() as table:
        await begin(table)
        table.fake.fail(*ANSWER, 502, taken=True)
        await table.do('referee /rest time="1 s"')
        await all_delivered(table)
        assert len(posts(table, "Time passes: 1 s")) == 1

        # One that was never answered is posted late. Then a kill loses the note that either was delivered.
        table.fake.fail(*ANSWER, 404, 10062)
        with suppress(TimeoutError):
            await table.do('referee /rest time="2 s"')
        await all_delivered(table)
        await table.bot.kill()
        query(table, "UPDATE log SET delivered = 0")
        await table.bot.start()
        await all_delivered(table)
        assert [len(posts(table, text)) for text in ("Time passes: 1 s", "Time passes: 2 s", "Posted late")] == [1] * 3


async def test_a_reply_that_discord_made_private_is_posted_for_the_rest():
    async with warm_table() as table:
        await begin(table)
        table.fake.muted.add(table.users["ann"]["id"])
        assert (await table.do('ann /attack target="Pirate 1" rolled="1 1 1"')).ephemeral
        await all_delivered(table)
        assert len(posts(table, "Mara misses")) == 1
        assert (await table.do('ann /roll dice="d6 # spot"')).ephemeral
        await all_delivered(table)
        assert len(posts(table, "spot")) == 1


async def test_a_ping_that_is_posted_late_or_by_a_timer_gets_the_map_or_a_list():
    async with warm_table(stderr=asyncio.subprocess.DEVNULL) as table:
        await begin(table)
        await table.do("referee /map new layout=deck")
        table.fake.fail(*ANSWER, 404, 10062)
        with suppress(TimeoutError):
            await table.do("referee /next")
        await table.fake.until(lambda: any(each["attachments"] for each in posts(table, "Posted late")), 20)

        table.fake.bot_permissions &= ~ATTACH_FILES
        await table.do("referee /map place name=Mara at=F7")
        query(table, "UPDATE encounters SET remind_at = 1")
        await table.fake.until(lambda: any("Mara F7" in text_of(each) for each in posts(table, "is waiting")), 20)


async def test_a_locked_thread_refuses_before_anything_is_done():
    async with warm_table(stderr=asyncio.subprocess.DEVNULL) as table:
        table.channels.append(thread := table.fake.add_thread(table.channels[0]))
        await begin(table, 1)
        before = revision(table)
        await table.fake.change_thread(thread, locked=True)
        reply = await table.do("referee /next", 1)
        assert is_refusal(reply)
        assert "locked" in seen(reply)
        await table.fake.change_thread(thread, archived=True)
        with pytest.raises(TimeoutError):
            await table.do("referee /next", 1)
        await table.fake.change_thread(thread, locked=False, archived=False)
        assert not is_refusal(await table.do("referee /next", 1))
        assert revision(table) == before + 1


async def test_a_channel_whose_posts_fail_holds_up_no_others_reminder():
    async with warm_table(channels=2, stderr=asyncio.subprocess.DEVNULL) as table:
        for channel in (0, 1):
            await begin(table, channel)
        await settled(table)
        await all_delivered(table)
        bad, good = table.channels
        table.fake.failing.add(bad["id"])
        count, start = len(table.fake.history(good)), len(table.fake.requests)
        # The bad channel owes a post and a reminder, and discord.py gives each five tries.
        query(table, f"UPDATE encounters SET remind_at = CASE channel_id WHEN {bad['id']} THEN 1 ELSE 2 END")
        owed = f"SELECT id FROM encounters WHERE channel_id = {bad['id']}"
        query(table, f"UPDATE log SET delivered = 0, interaction_id = NULL, at = 0 WHERE encounter_id = ({owed})")
        await table.fake.until(lambda: len(table.fake.history(good)) > count, 60)
        assert sum(request.status == 502 for request in table.fake.requests[start:]) < 5
        await table.bot.kill()


async def test_posts_go_on_after_a_global_rate_limit_that_outlasts_a_tracker_edit():
    async with warm_table(stderr=asyncio.subprocess.DEVNULL) as table:
        await begin(table)
        await settled(table)
        table.fake.fail(*EDIT, 429, retry_after=9, everywhere=True)
        start = len(table.fake.requests)
        await table.do("referee /next")
        await table.fake.until(lambda: any(each.status == 429 for each in table.fake.requests[start:]), 20)
        await table.fake.until(
            lambda: not query(table, "SELECT 1 FROM encounters WHERE tracker_revision < revision"), 40
        )
        assert any("Turn: Pirate 1" in text_of(each) for each in posts(table, "Hostile Intent"))


async def test_after_a_kill_a_run_of_several_messages_goes_on_from_where_it_broke_off():
    async with warm_table() as table:
        await table.do("referee /encounter open rules=hostile-intent range=10")
        await table.do("ann /join sheet=Mara")
        await table.do('referee /encounter edit name=Mara change="STR 33, DEX 33, END 33"')
        await table.do('referee /encounter add sheet="Pirate 777777, Body Pistol" count=16')
        await table.do("referee /encounter option name=autopilot value=foes")
        await table.do("referee /encounter option name=brief value=off")
        await table.do(f'referee /initiative roll rolled="6{" 1" * 16}"')
        run = await table.do("ann /next")
        await all_delivered(table)
        first, *later = [run.message, *run.followups]
        assert later, first["content"]
        await table.bot.kill()
        del table.fake.messages[later[-1]["id"]]
        for _ in range(2):  # The second time, all of it is there.
            query(table, "UPDATE log SET delivered = 0 WHERE revision = (SELECT MAX(revision) FROM log)")
            await table.bot.start()
            await all_delivered(table)
            await table.bot.kill()
            said = [message["content"] for message in table.fake.history(table.channels[0])]
            assert [said.count(part["content"]) for part in (first, *later)] == [1] * len([first, *later])
            assert len(posts(table, "Posted late")) == 1
