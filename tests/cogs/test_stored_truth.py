"""What a reply says was stored is what was stored."""

import base64
import json
from random import Random
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from bot.client import invite_link
from bot.engine import Done
from bot.store import StoreError
from bot.store.sqlite import Sqlite
from cogs.interaction.outbox import outbox_of
from cogs.interaction.reply import Reply
from rules.requests.base import apply
from rules.requests.roster import Add
from tests.rules.maps.files import picture


def fill_disk_after_one_commit(monkeypatch):
    real = Sqlite.transaction
    begun = []

    def transaction(database):
        if begun:
            raise StoreError("database or disk is full")
        begun.append(database)
        return real(database)

    monkeypatch.setattr(Sqlite, "transaction", transaction)


async def holders(server):
    return len(await server.store.database.fetch("SELECT * FROM background_uses"))


@pytest.fixture
async def cave(server):
    """A prep with a picture, and the export of the closed encounter that it was made in."""
    await server.do("referee /encounter open")
    await server.do("referee /map new size=4x3", file=("cave.png", picture()))
    await server.do('referee /encounter add sheet="Bat, HP 3"')
    await server.do("referee /prep save name=Cave")
    export = await (await server.do("referee /encounter export")).file()
    await server.do("referee /encounter close")
    return export


async def test_a_picture_is_held_by_the_commit_that_lays_its_map(server, cave, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        fill_disk_after_one_commit(patch)
        said = await server.attempt("referee /encounter import", file=("cave.json", cave))
    assert "is imported" in said
    assert "nothing was changed" not in said
    assert await holders(server) == 2
    await server.do("referee /encounter close")
    await server.do("referee /encounter open")
    with monkeypatch.context() as patch:
        fill_disk_after_one_commit(patch)
        assert "Loaded: Cave" in await server.do("referee /prep load name=Cave")
    assert await holders(server) == 3
    caplog.clear()


async def test_no_failure_after_a_write_says_that_nothing_changed(fight, monkeypatch, caplog):
    private = Reply.private

    async def fail_once(*arguments):
        monkeypatch.setattr(Reply, "private", private)
        raise StoreError("disk I/O error")

    monkeypatch.setattr(Reply, "private", fail_once)
    assert "That went through" in await fight.attempt("referee /prep save name=Pirates")
    monkeypatch.setattr(Reply, "private", fail_once)
    assert "nothing was changed" in await fight.attempt("referee /prep list")
    caplog.clear()


async def test_a_server_with_the_commands_but_not_the_bot_keeps_its_data_while_people_play(fight, monkeypatch):
    monkeypatch.setattr(fight.bot, "get_guild", lambda guild_id: None)
    for _ in range(2):
        await fight.bot.get_cog("DepartureWatch").on_ready()
        assert await fight.store.database.fetch("SELECT * FROM departures")
        await fight.do("ann /status")
        await fight.wait(31 * 86400)
        await fight.clear_out()
        assert await fight.stored()

    async def no_access(*arguments, **options):
        raise discord.Forbidden(Mock(status=403), {"code": 50001, "message": "Missing Access"})

    monkeypatch.setattr(discord.PartialMessageable, "send", no_access)
    said = await fight.attempt("referee /encounter tracker")
    assert f"({invite_link(fight.bot.application_id)})" in said.message.content


async def test_a_throttled_pin_is_reported_and_tried_again(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessage, "pin", AsyncMock(side_effect=discord.RateLimited(100)))
        assert "I will try again" in await server.do("referee /encounter open")
    await server.wait(90)
    assert not server.tracker().pinned
    await server.wait(11)
    assert server.tracker().pinned


async def test_a_deleted_preps_file_and_an_export_bring_back_their_picture(server, cave):
    prep = await (await server.do("referee /prep delete name=Cave")).file()
    for data in (prep, cave):
        await server.wait(31 * 86400)
        await server.clear_out()
        assert not await server.store.database.fetch("SELECT id FROM backgrounds")
        assert "picture" not in await server.do("referee /encounter import", file=("cave.json", data))
        assert (await server.do("referee /map show")).message.attachments[0].filename == "map.jpg"
        assert "picture" not in json.loads(await (await server.do("ann /encounter export")).file())
        await server.do("referee /encounter close")
    await server.wait(31 * 86400)
    await server.clear_out()

    def with_picture(text):
        return "cave.json", json.dumps(json.loads(prep) | {"picture": text}).encode()

    for damaged in ("é", 7, json.loads(prep)["picture"][:1200], base64.b64encode(picture()).decode()):
        await server.refuse("referee /encounter import", "picture in that file is damaged", file=with_picture(damaged))
    assert "drawn without it" in await server.do("referee /encounter import", file=with_picture(""))


async def test_a_run_that_takes_too_long_pauses_and_auto_goes_on(server, monkeypatch):
    await server.do("referee /encounter open rules=hostile-intent range=10")
    await server.do('ann /join sheet="Mara FFFFFF"')
    await server.do('referee /encounter add sheet="Pirate 777777, Body Pistol" count=3')
    await server.do("referee /encounter option name=autopilot value=foes")
    await server.do('referee /initiative roll rolled="6 1 1 1"')
    with monkeypatch.context() as patch:
        patch.setattr("bot.engine.seconds_worked", iter([0, 0, 99]).__next__)
        paused = await server.do("ann /next")
    assert "the autopilot has paused. /auto goes on" in paused.public
    assert "Turn: Pirate 3" in paused
    resumed = await server.do("ann /auto")
    assert "Turn: Mara" in resumed
    assert "paused" not in resumed


async def test_an_erasure_that_breaks_off_says_so(fight, monkeypatch, caplog):
    asked = await fight.do("ann /privacy delete")
    fill_disk_after_one_commit(monkeypatch)
    assert "some of your data may be left" in await fight.click("ann", "Erase", asked.message)
    caplog.clear()


@pytest.mark.parametrize(("key", "notices"), [(None, 0), (1, 1)], ids=["a timer's change", "a command"])
async def test_a_late_report_with_nothing_public_is_mentioned_only_to_one_who_gave_a_command(fight, key, notices):
    row, scene = await fight.bot.engine.peek(fight.channel.id)
    private = apply(scene, Add(sheet="Sniper", hidden=True), fight.users["referee"].id, Random(1))
    done = Done(row.id, row.guild_id, row.channel_id, row.revision, scene, private)
    assert await outbox_of(fight.bot).post_late(done, fight.users["referee"].id, key)
    assert sum("your command went through" in message.content for message in fight.history()) == notices
