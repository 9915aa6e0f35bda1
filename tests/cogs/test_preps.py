"""Prepared fights, and `/encounter reveal`."""

import json

import pytest

from rules.games.registry import KEYS
from rules.text import limits


@pytest.fixture
async def campaign(server):
    """The prep Bridge, made in another channel; and here Mara, an hour into the game."""
    workshop = server.workshop = server.env.guild.create_text_channel("workshop")
    for line in (
        "referee /encounter open rules=hostile-intent",
        "referee /map new size=8x6",
        'bo /join sheet="Doc 777777" at=A1',
        'referee /encounter add sheet="Pirate 777777, Revolver, Shots 2/6" count=2 at=G1-G2',
        'referee /encounter add sheet="Captain 777777, Drive-1" hidden=true at=H6',
        "referee /vehicle add model=ATV driver=Captain hidden=true",
        'referee /rest time="10 min"',
        'referee /effect add target="Pirate 1" name=drunk dm=-1 until="5 min"',
        "referee /prep save name=Bridge",
    ):
        await server.do(line, workshop)
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777"')
    await server.do('referee /rest time="1 h"')
    return server


def places(scene):
    return {piece.name: scene.space.where(piece) for piece in scene.pieces}


async def test_a_prep_brings_its_map_and_pieces_in_one_step(campaign):
    before = (await campaign.scene()).encounter
    assert not (await campaign.do("referee /prep load name=bri")).public
    scene = await campaign.scene()
    assert places(scene) == {"Mara": "A1", "Pirate 1": "G1", "Pirate 2": "G2", "Captain": "H6", "ATV": "H6"}
    assert scene.clock == 3600
    assert scene.combatants[1].effects[0].until.clock == 3900
    assert scene.driver(scene.vehicles[0]).name == "Captain"
    assert "Shots 2/6" in await campaign.do('referee /status name="Pirate 2"')
    for line in ("ann /status", "ann /encounter log"):
        said = await campaign.do(line)
        assert "Captain" not in said
        assert "Bridge" not in said
    await campaign.do("referee /undo")
    assert (await campaign.scene()).encounter.model_dump(exclude={"serial"}) == before.model_dump(exclude={"serial"})


async def test_a_second_wave_is_numbered_on_and_moves_nobody(campaign):
    await campaign.do("referee /prep load name=Bridge")
    await campaign.do("referee /map place name=Mara at=C3")
    await campaign.do("referee /initiative roll")
    await campaign.do("referee /prep load name=Bridge")
    scene = await campaign.scene()
    where = places(scene)
    assert where["Mara"] == "C3"
    assert len({where[f"Pirate {number}"] for number in (1, 2, 3, 4)}) == 4
    assert [scene.driver(vehicle).name for vehicle in scene.vehicles] == ["Captain", "Captain 2"]
    assert all(who.initiative is not None for who in scene.combatants)


@pytest.mark.parametrize("key", KEYS)
async def test_the_hidden_are_announced_together_and_take_turns(server, key):
    await server.do(f"referee /encounter open rules={key}")
    await server.do("referee /encounter add sheet=Lurker count=3")
    await server.do("referee /prep save name=Ambush")
    await server.do("referee /encounter remove name=foes")
    await server.do("ann /join sheet=Kit")
    await server.do("referee /initiative roll")
    await server.do("referee /prep load name=Ambush hidden=true")
    assert "Lurker" not in await server.do("ann /status")
    assert await server.suggestions("ann /encounter reveal", "name") == []
    assert "Lurker 1-3" in await server.suggestions("referee /encounter reveal", "name")
    said = await server.do('referee /encounter reveal name="Lurker 1-2"')
    assert "Revealed: Lurker 1 and Lurker 2" in said.public
    assert "Lurker 3" not in said.public
    assert ("Initiative: Lurker 1 (" in said.public) != (await server.scene()).by_sides
    await server.refuse('referee /encounter reveal name="Lurker 1"', "Nobody is hidden")
    await server.refuse("ann /encounter reveal name=foes", "Only a referee")
    assert "Turn: " in (turns := "".join([(await server.do("referee /next")).public for _ in range(6)]))
    assert "Lurker 1" in turns or "foes" in turns


async def test_a_library_is_its_owners_alone(campaign):
    assert "Bridge (hostile-intent): Pirate 1, Pirate 2, Captain and ATV; a map" in await campaign.do(
        "referee /prep list"
    )
    assert await campaign.suggestions("referee /prep load", "name") == ["Bridge"]
    assert await campaign.suggestions("ann /prep delete", "name") == []
    await campaign.refuse("ann /prep save name=Theft", "Only a referee", campaign.workshop)
    await campaign.do("referee /encounter referee member=ann")
    assert "no preps" in await campaign.do("ann /prep list")
    for verb in ("load", "delete"):
        await campaign.refuse(f"ann /prep {verb} name=Bridge", "no preps")
    assert "Deleted Bridge" in await campaign.do("referee /prep delete name=Bridge")
    await campaign.refuse("referee /prep load name=Bridge", "no preps")


@pytest.mark.parametrize("verb", ["save", "delete"])
async def test_a_prep_that_is_replaced_or_deleted_can_be_got_back(campaign, verb):
    kept = await campaign.store.database.fetch("SELECT document FROM preps")
    await campaign.do("referee /encounter add sheet=Thug")
    file = await (await campaign.do(f"referee /prep {verb} name=Bridge")).file()
    assert await campaign.store.database.fetch("SELECT document FROM preps") != kept
    free = campaign.env.guild.create_text_channel("free")
    await campaign.do("referee /encounter import", free, file=("prep.json", file))
    await campaign.do("referee /prep save name=Bridge", free)
    assert await campaign.store.database.fetch("SELECT document FROM preps") == kept


async def test_refusals_name_the_cause_and_keep_the_library(campaign, monkeypatch):
    await campaign.refuse("referee /prep load name=Cellar", "no prep of yours called “Cellar”")
    await campaign.refuse("referee /prep save name=Empty", "nothing to save")
    monkeypatch.setattr(limits, "PREPS", 1)
    await campaign.refuse("referee /prep save name=Second", "library is full", campaign.workshop)
    assert "It replaces" in await campaign.do("referee /prep save name=bridge", campaign.workshop)
    monkeypatch.setattr(limits, "COMBATANTS", 3)
    await campaign.refuse("referee /prep load name=Bridge", "3 combatants at most")
    await campaign.store.database.write("UPDATE preps SET document = replace(document, '\"format\":', '\"format\":9')")
    await campaign.refuse("referee /prep load name=Bridge", "newer Snapfire")
    other = campaign.env.guild.create_text_channel("other")
    await campaign.do("referee /encounter open rules=expanse", other)
    await campaign.do("referee /encounter add sheet=Thug", other)
    await campaign.refuse("referee /prep load name=Bridge", "is for hostile-intent", other)
    await campaign.refuse("referee /prep save name=Bridge", "Choose another name", other)
    assert "bridge (hostile-intent)" in await campaign.do("referee /prep list")


async def test_privacy_exports_and_erases_preps_which_name_no_user(campaign):
    [prep] = json.loads(await (await campaign.do("referee /privacy export")).file())["preps"]
    assert [who["name"] for who in prep["document"]["combatants"]] == ["Pirate 1", "Pirate 2", "Captain"]
    assert not any(str(user.id) in json.dumps(prep["document"]) for user in campaign.users.values())
    await campaign.click("referee", "Erase", (await campaign.do("referee /privacy delete")).message)
    assert "no preps" in await campaign.do("referee /prep list")


async def test_those_left_behind_are_suggested_to_the_referee_alone(campaign):
    await campaign.do("referee /encounter add sheet=Thug")
    assert "Left behind, and out of play: Thug" in await campaign.do("referee /prep load name=Bridge")
    assert "Thug" in await campaign.suggestions("referee /map place", "name")
    assert "Thug" not in await campaign.suggestions("ann /map place", "name")


async def test_the_last_fights_casualties_are_cleared_alone(campaign):
    await campaign.do("referee /prep load name=Bridge")
    await campaign.do('referee /encounter remove name="foes, ATV"')
    await campaign.do("referee /encounter add sheet=Thug")
    await campaign.do("referee /damage target=Thug amount=2")
    said = await campaign.do("referee /prep load name=Bridge")
    assert "Still here from before: Thug." in said
    await campaign.click("referee", "Clear casualties", said.messages[0])
    assert list(places(await campaign.scene())) == ["Mara", "Pirate 1", "Pirate 2", "Captain", "ATV"]
