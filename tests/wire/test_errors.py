"""What the real process does about each error that Discord can answer with."""

import asyncio
from contextlib import suppress

import pytest

from tests.wire.fake_discord import MEMBER_PERMISSIONS
from tests.wire.play import is_refusal, seen, text_of, warm_table
from tests.wire.test_faults import begin, posts, query, tracker

EDIT, POST, ANSWER = ("PATCH", "/channels/*/messages/*"), ("POST", "/channels/*/messages"), ("POST", "/interactions/*")


async def settled(table):
    await table.fake.until(lambda: not query(table, "SELECT 1 FROM encounters WHERE tracker_revision < revision"), 20)


def failures(table):
    return [request for request in table.fake.requests if request.status >= 400]


async def test_a_tracker_that_is_gone_or_throttled_is_reposted():
    async with warm_table() as table:
        await begin(table)
        await settled(table)
        for status, code in [(404, 10008), (400, 30046), (400, 20028), (400, 20029), (429, 30046)]:
            old = tracker(table)["id"]
            table.fake.fail(*EDIT, status, code, retry_after=3600)
            await table.do("referee /next")
            await table.fake.until(
                lambda old=old: old not in table.fake.messages and posts(table, "Hostile Intent"), 10
            )
            await table.fake.until(lambda: any(each["pinned"] for each in posts(table, "Hostile Intent")), 10)
        assert sum(message["pinned"] for message in table.fake.history(table.channels[0])) == 1


async def test_a_shut_thread_waits_for_the_next_command_and_an_outage_is_retried():
    async with warm_table() as table:
        await begin(table)
        await settled(table)
        first = tracker(table)["id"]
        for count, (status, code) in enumerate([(400, 50083), (403, 160005), (503, 0)], 1):
            table.fake.fail(*EDIT, status, code)
            await table.do("referee /next")
            await table.fake.until(lambda count=count: len(failures(table)) == count, 10)
        await settled(table)
        assert tracker(table)["id"] == first
        assert "Round 2" in text_of(tracker(table))


@pytest.mark.parametrize("code", [10003, 10004])
async def test_an_encounter_whose_channel_is_gone_is_kept_closed(code):
    async with warm_table() as table:
        await begin(table)
        table.fake.fail(*EDIT, 404, code)
        await table.do("referee /next")
        await table.fake.until(lambda: query(table, "SELECT 1 FROM encounters WHERE closed_at IS NOT NULL"), 10)
        assert not is_refusal(await table.do("referee /encounter reopen"))


@pytest.mark.parametrize("code", [50001, 50013])
async def test_a_forbidden_edit_is_named_once_and_not_retried(code):
    async with warm_table() as table:
        await begin(table)
        table.fake.fail(*EDIT, 403, code, times=99)
        await table.do("referee /next")
        await table.fake.until(lambda: query(table, "SELECT 1 FROM encounters WHERE warned != ''"), 10)
        replies = [await table.do("referee /next") for _ in range(3)]
        await table.bot.stop()
        assert ["Send Messages" in seen(reply) for reply in replies] == [True, False, False]
        assert len(failures(table)) == 1


async def test_play_goes_on_unpinned_and_the_cause_is_named_once():
    async with warm_table(channels=2) as table:
        table.fake.fail("PUT", "/channels/*/pins/*", 400, 30003)
        opened = await table.do("referee /encounter open rules=expanse", 0)
        await table.fake.until(lambda: "as many pins" in seen(opened))
        table.fake.bot_permissions = MEMBER_PERMISSIONS
        opened = await table.do("referee /encounter open rules=expanse", 1)
        await table.fake.until(lambda: "Pin Messages" in seen(opened))
        assert seen(await table.do("ann /encounter tracker", 1)) == "The tracker is posted."


async def test_a_refused_reply_is_sent_again_in_a_simpler_form():
    async with warm_table() as table:
        await begin(table)
        for status, code, line, wanted in [
            (400, 50035, "ann /dodge", "Mara"),
            (400, 50006, "ann /status", "Turn: Mara"),
            (413, 40005, "ann /encounter log", "too large"),
            (400, 50045, "ann /encounter log", "too large"),
            (403, 50013, "ann /encounter log", "Attach Files"),
            (400, 200000, "ann /roll dice=d6", "AutoMod"),
            (400, 240000, "ann /roll dice=d6", "link filter"),
        ]:
            table.fake.fail(*(("PATCH", "/webhooks/*") if "log" in line else ANSWER), status, code)
            assert wanted in seen(await table.do(line))


async def test_a_result_whose_interaction_is_dead_is_posted_in_the_channel():
    async with warm_table() as table:
        await begin(table)
        table.fake.ack_deadline = 0.2
        table.fake.fail(*ANSWER, 404, 10062)
        with suppress(TimeoutError):
            await table.do('referee /rest time="1 s"')
        await table.fake.until(lambda: posts(table, "Time passes: 1 s"), 10)
        # After `already acknowledged` the bot looks for that answer, then follows up; here both fail.
        for seconds, (status, code) in enumerate([(404, 10015), (401, 50027), (400, 40094)], 2):
            table.fake.fail(*ANSWER, 400, 40060)
            table.fake.fail("POST", "/webhooks/*", status, code)
            with suppress(TimeoutError):
                await table.do(f'referee /rest time="{seconds} s"')
            await table.fake.until(lambda seconds=seconds: posts(table, f"Time passes: {seconds} s"), 10)
        assert [request.status for request in failures(table)] == [404, 400, 404, 404, 400, 404, 401, 400, 404, 400]


async def test_a_secret_roll_reaches_the_referee_with_no_direct_message():
    """So errors 50007 and 50278 cannot arise: opening a DM would be a violation here."""
    async with warm_table() as table:
        await begin(table)
        roll = await table.do("ann /roll dice=1d1+41 secret=blind")
        [stub] = await table.fake.until(lambda: roll.followups)
        assert "42" in seen(await table.fake.click(table.users["referee"], stub, "Reveal (referee)"))
        assert not table.fake.violations


@pytest.mark.parametrize("code", [30032, 30034])
async def test_the_old_commands_stay_when_new_ones_are_refused(code):
    async with warm_table() as table:
        query(table, "DELETE FROM facts")
        table.fake.fail("PUT", "/applications/*/commands", 400, code)
        await table.crash()
        assert not is_refusal(await table.do("ann /roll dice=d6"))
        assert failures(table)
        assert not query(table, "SELECT 1 FROM facts WHERE name = 'commands'")


@pytest.mark.parametrize(
    ("code", "cause"), [(4004, "token"), (4010, "shard"), (4011, "shards"), (4013, "intents"), (4014, "intents")]
)
async def test_a_fatal_close_code_ends_with_one_clear_line(code, cause):
    async with warm_table(stderr=asyncio.subprocess.PIPE) as table:
        await table.fake.close_gateway(code)
        assert await table.bot.wait() == 1
        *_, last = lines = (await table.bot.process.stderr.read()).decode().splitlines()
        assert last.startswith("Error: ")
        assert cause in last
        assert not any("Traceback" in line for line in lines)


async def test_a_deferred_menu_press_fills_in_its_deferral_before_it_deletes_it():
    async with warm_table() as table:
        await begin(table)
        await table.trackers_drawn()
        menu = await table.fake.click(table.users["ann"], tracker(table), "Attack")
        table.fake.clock_offset -= 600  # So the press seems late, and is deferred at once.
        pressed = await table.fake.click(table.users["ann"], menu.message, "Attack")
        await table.fake.until(lambda: pressed.message["id"] not in table.fake.messages, 20)
        assert (pressed.callback_type, pressed.message["content"]) == (5, "Done.")
