"""The map's picture and its files, through the real commands."""

import io

import discord
import pytest
from PIL import Image

from bot.store.encounters import KEPT_DAYS
from cogs.interaction import pictures
from rules.text import limits
from tests.cogs.server import labels
from tests.rules.maps.files import RED, picture, universal


@pytest.fixture
async def aboard(fight):
    await fight.do("referee /map new layout=deck")
    return fight


def newest_ping(server):
    return next(message for message in reversed(server.history()) if "Turn:" in message.content and message.mentions)


async def pictures_kept(server):
    return len(await server.store.database.fetch("SELECT id FROM backgrounds"))


async def test_stock_maps_are_suggested_and_put_everybody_on_their_starts(fight):
    offered = await fight.suggestions("referee /map new", "layout")
    assert offered[:6] == ["deck", "dock", "street", "bar", "woods", "bunker"]
    assert await fight.suggestions("referee /map new", "layout", "..#/...") == []
    assert "Ship's deck: 20 by 13" in await fight.do("referee /map new layout=DECK")
    assert all(who.at for who in (await fight.scene()).combatants)
    await fight.refuse("referee /map new layout=bunkr", "bunker")
    await fight.refuse("referee /map new layout=bar size=9x9", "Leave the size out")


async def test_the_map_is_shown_privately_with_alt_text_and_a_key(aboard):
    await aboard.do("referee /map place name=Mara at=F7")
    await aboard.do('referee /encounter add sheet="Sneak 777777" hidden=true at=G7')
    said = await aboard.do("ann /map show")
    [image] = said.message.attachments
    assert (said.public, Image.open(io.BytesIO(await image.read())).format) == ("", "PNG")
    assert "Ma Mara at F7 (party) ◀" in said
    assert "Mara at F7" in image.description
    assert "Sneak" not in said.text + image.description
    assert "Sneak at G7 (foes, hidden)" in await aboard.do("referee /map show")
    await aboard.refuse("ann /map show around=Sneak", "no combatant")
    await aboard.refuse("ann /map show around=Z99", "off the map")


async def test_the_tracker_has_a_map_button_only_with_a_map(fight):
    assert "Map" not in labels(fight.tracker())
    await fight.refuse("ann /map show", "no map")
    await fight.do("referee /map new layout=bar")
    assert (await fight.click("bo", "Map", fight.tracker())).message.attachments


async def test_the_newest_picture_rings_the_one_whose_turn_it_is(aboard, monkeypatch):
    ringed, draw = [], pictures._draw

    def spy(view, art):
        ringed.append([token.name for token in view.tokens if token.on_turn])
        return draw(view, art)

    async def ring_agrees():
        scene = await aboard.scene()
        return ringed[-1] == [who.name for who in scene.actors(scene.turn)]

    monkeypatch.setattr(pictures, "_draw", spy)
    for command in ("/next", "/next", "/undo", "/redo", "/initiative end"):
        await aboard.do(f"referee {command}")
        assert await ring_agrees(), command
    assert ringed[-1] == []


async def test_a_reply_that_leaves_the_turn_alone_gets_no_picture(aboard):
    await aboard.do("referee /next")
    assert len(newest_ping(aboard).attachments) == 1
    await aboard.do("referee /damage target=Mara amount=1")
    assert not aboard.history()[-1].attachments


async def test_exploring_in_fog_brings_a_picture_when_something_is_found(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('referee /map new layout="...#.../...+.../...#..."')
    await server.do('ann /join sheet="Mara 777777" at=A2')
    await server.do("referee /encounter option name=fog value=on")
    await server.do("ann /move to=B2")
    assert not server.history()[-1].attachments
    await server.do("ann /move to=D2")
    assert "Mara at D2" in server.history()[-1].attachments[0].description


async def test_without_attach_files_a_list_says_who_is_where(aboard, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "app_permissions", discord.Permissions(send_messages=True))
    await aboard.do("referee /map place name=Mara at=F7")
    said = await aboard.do("ann /map show")
    assert ("Mara at F7" in said, said.message.attachments) == (True, [])
    await aboard.do("referee /next")
    assert ("Mara F7" in newest_ping(aboard).content, newest_ping(aboard).attachments) == (True, [])


async def test_a_crowd_fits_the_message_and_the_alt_text(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do("referee /map new size=30x30")
    await server.do(f'referee /encounter add sheet="{"Long name " * 4}777777" count=60 at=A1-J10')
    said = await server.do("ann /map show")
    assert "more. /status name" in said
    assert len(said.message.attachments[0].description) <= 1024


async def test_a_background_is_stored_once_survives_undo_and_goes_with_its_encounter(fight):
    export = universal(walls=[[(2, 0), (2, 3)]], image=picture())
    for _ in range(2):
        assert "1 wall" in await fight.do("referee /map new", file=("crypt.dd2vtt", export))
    assert len((await fight.stored())[1]) < 5000
    await fight.do("referee /map remove")
    await fight.clear_out()
    await fight.do("referee /undo")
    drawn = Image.open(io.BytesIO(await (await fight.do("ann /map show")).file()))
    assert (await pictures_kept(fight), drawn.getpixel((70, 70))) == (1, pytest.approx(RED, abs=15))
    await fight.do("referee /encounter close")
    await fight.wait((KEPT_DAYS + 1) * 86400)
    await fight.clear_out()
    assert await pictures_kept(fight) == 0


async def test_an_imported_encounter_keeps_the_background_alive(fight):
    await fight.do("referee /map new size=4x3", file=("cave.png", picture()))
    export = await (await fight.do("referee /encounter export")).file()
    await fight.do("referee /encounter close")
    await fight.do("referee /encounter import", file=("cave.json", export))
    await fight.wait((KEPT_DAYS + 1) * 86400)
    await fight.clear_out()
    assert (await fight.do("ann /map show")).message.attachments[0].filename == "map.jpg"


async def test_a_bad_file_changes_nothing(aboard, monkeypatch):
    await aboard.refuse("referee /map new", "needs the option size", file=("cave.png", picture()))
    await aboard.refuse("referee /map new", "is no map", file=("cave.zip", b"PK\3\4\0\0"))
    await aboard.refuse("ann /map new size=4x3", "Only a referee", file=("cave.png", picture()))
    monkeypatch.setattr(limits, "BACKGROUNDS", 0)
    await aboard.refuse("referee /map new size=4x3", "at most 0 pictures", file=("cave.png", picture()))
    monkeypatch.setattr(limits, "MAP_FILE_BYTES", 100)
    await aboard.refuse("referee /map new size=4x3", "the limit is", file=("cave.png", picture()))
    assert await pictures_kept(aboard) == 0
