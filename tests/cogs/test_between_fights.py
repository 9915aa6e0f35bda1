"""Nursing through a rest, and playing in a channel that has no encounter."""

import pytest

from rules.text import limits

WARDS = {
    "hostile-intent": ("Doc 777777, Medic-2", "STR 1/7 DEX 1/7 END 1/7"),
    "megatraveller": ("Doc 777777, Medical-1", "Hits 0/3 Life 2/5"),
}


async def open_ward(server, key="hostile-intent"):
    await server.do(f"referee /encounter open rules={key}")
    await server.do("bo /join", sheet=WARDS[key][0])
    await server.do('ann /join sheet="Mara 777777, Recon-1"')
    await server.do('referee /encounter add sheet="Pirate 777777"')
    await server.do('referee /encounter edit name="Mara, Pirate"', change=WARDS[key][1])


async def sheets(server):
    scene = await server.scene()
    return scene.clock, [who.sheet for who in scene.combatants]


@pytest.mark.parametrize("key", WARDS)
async def test_a_rest_with_care_is_each_days_care_and_rest_in_one_step(server, key):
    await open_ward(server, key)
    for _ in range(2):
        await server.do('bo /heal target=Mara treatment="medical care"')
        await server.do('referee /rest time="1 day"')
    by_hand = await sheets(server)
    await server.do("referee /undo steps=4")
    await server.do('referee /rest time="2 days"')
    assert await sheets(server) != by_hand
    await server.do("referee /undo")
    said = await server.do('referee /rest time="2 days" care=Doc')
    assert await sheets(server) == by_hand
    assert "Doc nurses Mara for 2 days." in said.public


async def test_nursing_stops_with_the_wounds_and_tells_no_concealed_figure(server):
    await open_ward(server)
    said = await server.do('referee /rest time="365 days" care=Doc who=everyone')
    assert "Doc nurses Mara for 4 days." in said.public
    assert "nurses Pirate" not in said.public
    assert b"Doc nurses Pirate for 4 days." in await (await server.do("referee /encounter log")).file()
    assert (await server.scene()).clock == 365 * 86400


async def test_the_rest_button_offers_the_nurse(server):
    await open_ward(server)
    menu = await server.click("referee", "Rest")
    assert "Doc nurses Mara for 1 day." in await server.click("referee", "Rest, nursed by Doc", menu.message)


async def test_nursing_is_refused_with_its_cause(server, monkeypatch):
    await open_ward(server)
    assert await server.suggestions("referee /rest", "care", "do") == ["Doc"]
    await server.refuse('referee /rest time="7 days" care=Mara', "Mara is untrained")
    await server.refuse('referee /rest time="7 days" care=Nobody', "no combatant")
    monkeypatch.setattr(limits, "NURSING_VISITS", 1)
    await server.refuse('referee /rest time="7 days" care=Doc', "days of nursing")
    await server.do("referee /encounter edit name=Doc change=dead")
    await server.refuse('referee /rest time="1 day" care=Doc', "Doc is dead")
    await server.do("referee /encounter close")
    await server.do("referee /encounter open rules=palladium")
    await server.do("bo /join sheet=Doc")
    await server.refuse('referee /rest time="7 days" care=Doc', "no daily nursing.*hospital")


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
