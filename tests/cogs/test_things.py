"""`/give`: handing things over, and looting."""

import pytest


@pytest.fixture
async def hold(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777, Revolver, Items (Cr 50, Medkit x2)"')
    await server.do('bo /join sheet="Doc 666897"')
    await server.do('referee /encounter add count=2 sheet="Pirate 777777, Revolver, Shots 2/6, Items (Cr 20, Keycard)"')
    return server


async def test_each_looting_is_one_step_that_can_be_undone(hold):
    await hold.do("referee /encounter edit name=foes change=surrendered")
    before = (await hold.scene()).combatants
    assert "Doc takes Cr 5 from Pirate 2" in await hold.do('bo /give item=cr5 to=Doc who="Pirate 2"')
    await hold.do("bo /give item=everything to=Doc")
    assert "Items (Cr 40, Keycard x2)" in await hold.do("bo /sheet")
    await hold.do("bo /undo steps=2")
    assert (await hold.scene()).combatants == before


async def test_a_gift_tells_nothing_of_a_concealed_sheet(hold):
    assert "Mara gives Revolver to Pirate 1" in await hold.do('ann /give item=Revolver to="Pirate 1"')
    assert "Revolver x2" in await hold.do('referee /sheet name="Pirate 1"')
    assert not (await hold.do('referee /give item=Keycard to="Pirate 1" who="Pirate 2"')).public
    await hold.do('referee /encounter edit name="Pirate 1" change=hidden')
    assert not (await hold.do('referee /give item=Keycard to=Doc who="Pirate 1"')).public
    assert "Keycard" not in await hold.do("ann /encounter log")


async def test_only_what_may_be_taken_is_suggested(hold):
    assert await hold.suggestions("ann /give", "item") == ["Revolver", "Cr 50", "Medkit x2", "everything"]
    assert await hold.suggestions('ann /give who="Pirate 1"', "item") == []
    assert await hold.suggestions("ann /give", "who") == ["Mara"]
    await hold.do('referee /encounter edit name="Pirate 1" change=surrendered')
    await hold.do('referee /encounter edit name="Pirate 2" change="dead, hidden"')
    assert await hold.suggestions("bo /give", "item", "Revolver, k") == ["Revolver, Keycard"]
    assert await hold.suggestions("ann /give", "who") == ["Pirate 1", "Mara"]
    assert await hold.suggestions("ann /give", "to") == ["Mara", "Doc", "party", "stash", "world", "Pirate 1"]
