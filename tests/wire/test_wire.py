"""Self-check of FakeDiscord, and a set of usage examples."""

import asyncio
import os
from pathlib import Path

import pytest

from tests.wire import contract, loopback
from tests.wire.fake_discord import MEMBER_PERMISSIONS, FakeDiscord
from tests.wire.play import replay

BOT = str(Path(__file__).with_name("demo_bot.py"))
IDLE_BOT = str(Path(__file__).with_name("idle_bot.py"))


@pytest.fixture
async def world():
    async with FakeDiscord() as fake:
        channel, ann = fake.add_channel(fake.add_guild()), fake.add_user("ann")
        await fake.start_bot(BOT)
        yield fake, channel, ann


async def test_commands(world):
    fake, channel, ann = world
    assert {"roll", "init"} <= {c["name"] for c in fake.commands[None]}
    reply = await fake.slash(ann, channel, "roll", dice="d20", times=2, secret=True)
    assert (reply.content, reply.ephemeral) == ("ann: d20 x2", True)
    assert (await fake.slash(ann, channel, "init effect add", who=fake.add_user("bo"))).content == "effect on bo"
    assert [c["value"] for c in (await fake.autocomplete(ann, channel, "roll", "dice", "d2")).choices] == ["d20"]
    assert (await fake.slash(ann, fake.add_dm(ann), "ping")).content == "pong"
    assert (await fake.slash(ann, channel, "card")).message["components"][0]["type"] == 17
    shown = await fake.slash(ann, channel, "note")
    assert (await fake.submit_modal(ann, shown, {"Text": "hi"})).content == "noted hi"
    reply = await fake.slash(ann, channel, "shout", file=("in.txt", b"abc"))
    assert fake.file(reply.message["attachments"][0]) == b"ABC"
    assert (await fake.until(lambda: reply.followups))[0]["content"] == "second"
    with pytest.raises(ValueError, match="cannot take 10"):
        await fake.slash(ann, channel, "roll", dice="d4", times=10)
    assert not fake.violations


async def test_button_survives_crash_and_resume(world):
    fake, channel, ann = world
    await fake.slash(ann, channel, "init begin")
    [tracker] = fake.history(channel)
    await fake.bots[0].restart()
    await fake.click(ann, tracker, "Next")
    await fake.request_reconnect()
    await fake.click(ann, tracker, "Next")
    assert (tracker["content"], tracker["pinned"], fake.violations) == ("turn 3", True, [])


async def test_faults(world):
    fake, channel, ann = world
    thread = fake.add_thread(channel)
    fake.bot_permissions = MEMBER_PERMISSIONS
    assert (await fake.slash(ann, thread, "init begin")).content == "Forbidden 50013"
    [tracker] = fake.history(thread)

    async def edit():
        return (await fake.slash(ann, thread, "init edit", message=tracker["id"], text="new")).content

    for status, code, seen in [
        (429, 30046, "edited"),
        (502, 0, "edited"),  # discord.py retries these two.
        (503, 0, "DiscordServerError 0"),
        (404, 10008, "NotFound 10008"),
        (403, 50001, "Forbidden 50001"),
    ]:
        fake.fail("PATCH", "/channels/*/messages/*", status, code)
        assert await edit() == seen
    thread["thread_metadata"]["archived"] = True
    assert await edit() == "HTTPException 50083"


async def test_breaches_are_caught(world):
    fake, channel, ann = world

    async def provoke(attempt, text):
        waiting = asyncio.create_task(attempt)
        await fake.until(lambda: any(text in violation.rpartition("callback")[2] for violation in fake.violations))
        waiting.cancel()  # The user would wait out the deadline; the test need not.
        fake.violations.clear()

    await provoke(fake.slash(ann, channel, "misbehave", how="twice"), "already acknowledged")
    await provoke(fake.slash(ann, channel, "misbehave", how="long"), "2000")
    await provoke(fake.autocomplete(ann, channel, "roll", "dice", "flood"), "25")
    fake.ack_deadline = 0.05
    with pytest.raises(TimeoutError, match="not acknowledged"):
        await fake.slash(ann, channel, "misbehave", how="late")


async def test_servers_come_and_go(world):
    fake, channel, ann = world

    async def servers():
        return (await fake.slash(ann, channel, "servers")).content

    other = fake.add_guild("other")
    await fake.join_guild(other)
    assert await servers() == "guild other"
    await fake.leave_guild(other, outage=True)
    assert await servers() == "guild"
    await fake.join_guild(other)
    assert await servers() == "guild other"
    await fake.leave_guild(other)
    assert await servers() == "guild"


async def test_gateway_close_codes():
    async with FakeDiscord() as fake:
        bot = await fake.start_bot(BOT, stderr=asyncio.subprocess.PIPE)
        await fake.close_gateway(4004)
        assert await bot.wait() == 1
        assert b"4004" in await bot.process.stderr.read()
        fake.refusal_code = 4010
        with pytest.raises(RuntimeError, match="exited with 1"):
            await bot.start()


async def test_one_process_with_two_shards():
    async with FakeDiscord(shards=2) as fake:
        channels = [fake.add_channel(fake.add_guild(shard=shard)) for shard in (0, 1)]
        await fake.start_bot(BOT)
        for channel in channels:
            assert (await fake.slash(fake.add_user("ann"), channel, "ping")).content == "pong"
        assert sorted(i["shard"] for i in fake.identifies) == [[0, 2], [1, 2]]


async def test_a_process_for_each_shard():
    async with FakeDiscord(shards=2) as fake:
        ann = fake.add_user("ann")
        even, odd = (fake.add_channel(fake.add_guild(name, shard=n)) for n, name in enumerate(["even", "odd"]))
        _, second = await asyncio.gather(*(fake.start_bot(BOT, env={"SHARD": f"{n}/2"}, shards=[n]) for n in (0, 1)))
        await second.kill()
        assert (await fake.slash(ann, even, "servers")).content == "even"
        with pytest.raises(ConnectionError, match="shard 1 is offline"):
            await fake.slash(ann, odd, "servers")
        await second.start()
        assert (await fake.slash(ann, odd, "servers")).content == "odd"
        assert not fake.violations


async def test_replay_reports_each_shortfall(tmp_path):
    transcript = tmp_path / "idle.play"
    transcript.write_text("ann /ping\n  shows pong\nbo /ping\n  hides pong\n  refused\nann /absent\n")
    assert await replay(transcript, command=[IDLE_BOT]) == [
        "idle.play:3: not refused; the reply: pong",
        "idle.play:3: expected: hides pong; the reply: pong",
        "idle.play:6: " + repr(LookupError("'absent' is not registered; have ['ping']")),
    ]


@pytest.mark.skipif(not os.environ.get("SNAPFIRE_TEST_OPENAPI"), reason="SNAPFIRE_TEST_OPENAPI is not set")
def test_openapi_rejects_a_wrong_type():
    openapi = contract.OpenApi(os.environ["SNAPFIRE_TEST_OPENAPI"])
    assert not openapi.check("POST", "/channels/1/messages", {"content": "hello"})
    assert "$.content" in openapi.check("POST", "/channels/1/messages", {"content": 7})[0]


def test_guard_logic():
    """Calls the hook as a plain function: no socket is opened and no name is looked up."""
    loopback.guard("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(RuntimeError, match="refused"):
        loopback.guard("socket.getaddrinfo", ("not-loopback", 443))
