"""Nursing through a rest, and playing in a channel that has no encounter."""

import pytest


async def open_ward(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do("bo /join", sheet="Doc 777777, Medic-2")
    await server.do('ann /join sheet="Mara 777777, Recon-1"')
    await server.do('referee /encounter add sheet="Pirate 777777"')
    await server.do('referee /encounter edit name="Mara, Pirate"', change="STR 1/7 DEX 1/7 END 1/7")


async def test_a_rest_with_care_is_one_undo_step(server):
    await open_ward(server)
    before = (await server.scene()).encounter
    assert await server.suggestions("referee /rest", "care", "do") == ["Doc"]
    said = await server.do('referee /rest time="2 days" care=Doc who=everyone')
    assert "Doc nurses Mara for 2 days." in said.public
    assert b"Doc nurses Pirate for 2 days." in await (await server.do("referee /encounter log")).file()
    await server.do("referee /undo")
    assert (await server.scene()).encounter == before


async def test_the_rest_button_offers_the_nurse(server):
    await open_ward(server)
    menu = await server.click("referee", "Rest")
    assert "Doc nurses Mara for 1 day." in await server.click("referee", "Rest, nursed by Doc", menu.message)


@pytest.fixture
async def tavern(server):
    await open_ward(server)
    return server.env.guild.create_text_channel("tavern")


async def test_the_live_combatant_plays_elsewhere_wounds_and_all(server, tavern):
    before = await server.stored()
    assert "END 1/7" in await server.do("ann /status", tavern)
    assert "Recon-1" in await server.do("ann /sheet name=mara", tavern)
    assert "-2 DEX = 4" in (await server.do('ann /check skill=DEX rolled="3 3"', tavern)).public
    assert "Mara" in (await server.do('ann /say text="Another round [1d6]."', tavern)).public
    await server.refuse("ann /sheet change=Recon-3", "in the channel of", tavern)
    await server.refuse("ann /status name=Doc", "no character of yours", tavern)
    assert await server.stored() == before
    suggested = await server.users["ann"].autocomplete(tavern, "say", "who", "")
    assert [choice["value"] for choice in suggested] == ["Mara"]


async def test_the_box_speaks_elsewhere_too(server, tavern):
    ann = server.users["ann"]
    posted = await ann.submit_modal(await ann.slash(tavern, "say"), {"text": "Cheers."})
    assert "Mara" in posted.response.content
    assert "Cheers." in posted.response.content


async def test_a_saved_character_gives_way_only_to_a_namesake(server, tavern):
    await server.do("ann /character save name=Mara")
    await server.do('referee /encounter edit name=Mara change="END 3/7"')
    assert "END 3/7" in await server.do("ann /status", tavern)
    await server.do('referee /encounter edit name=Mara change="name Vik"')
    assert "END 3/7" not in await server.do("ann /status", tavern)
    assert "END 3/7" in await server.do("ann /status name=Vik", tavern)


async def test_of_two_copies_the_one_in_the_latest_encounter_plays(server, tavern):
    side = server.env.guild.create_text_channel("side")
    await server.do("referee /encounter open rules=hostile-intent", side)
    await server.do('ann /join sheet="Mara 777777"', side)
    assert "END 7/7" in await server.do("ann /status", tavern)
    await server.do('referee /rest time="1 min"')
    assert "END 1/7" in await server.do("ann /status", tavern)


async def test_nothing_else_of_an_encounter_reaches_another_channel(server, tavern):
    await server.do("referee /effect add target=everyone name=nerve-gas dm=-1")
    assert "nerve-gas" in await server.do("ann /check skill=Recon")
    assert "nerve-gas" not in await server.do("ann /check skill=Recon", tavern)
    await server.refuse("referee /status", "no saved character or combatant", tavern)
    await server.do("referee /encounter edit name=Mara change=hidden")
    await server.refuse("ann /say text=Psst", "no saved character or combatant", tavern)
    await server.do("referee /encounter close")
    await server.refuse("bo /sheet", "no saved character or combatant", tavern)
