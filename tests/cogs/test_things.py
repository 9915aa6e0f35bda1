"""`/give`: handing things over, and looting."""

import pytest

from rules.games.registry import KEYS


@pytest.fixture
async def hold(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777, Revolver, Items (Cr 50, Medkit x2)"')
    await server.do('bo /join sheet="Doc 666897"')
    await server.do('referee /encounter add count=2 sheet="Pirate 777777, Revolver, Shots 2/6, Items (Cr 20, Keycard)"')
    return server


@pytest.mark.parametrize("key", KEYS)
async def test_a_stock_foe_is_looted_in_one_step_that_can_be_undone(server, key):
    await server.do(f"referee /encounter open rules={key}")
    scene = await server.scene()
    sheets, lines = scene.rules.sheets, scene.catalogue.stock.values()
    stock = next(line for line in lines if sheets.gear(sheets.read(f"Foe, {line}", scene.catalogue).sheet))
    await server.do('ann /join sheet="Kit, Items ()"')
    await server.do("referee /encounter add", sheet=f"Foe, {stock}, Items (Cr 1,500, Keycard x2)")
    await server.do("referee /encounter edit name=Foe change=surrendered")
    before = (await server.scene()).combatants
    assert "Kit takes Cr 200 and Keycard from Foe" in await server.do('ann /give item="cr200, key" to=Kit who=Foe')
    await server.do("ann /give item=everything to=Kit")
    kit, foe = (await server.scene()).combatants
    assert sheets.gear(kit.sheet) == sheets.portable(before[1].sheet) != []
    assert (kit.sheet.items, foe.sheet.items, sheets.portable(foe.sheet)) == (before[1].sheet.items, [], [])
    await server.do("ann /undo steps=2")
    assert (await server.scene()).combatants == before


@pytest.mark.parametrize(
    ("key", "name", "three"),
    [
        ("hostile-intent", "Frag Grenade", "Frag Grenade x4, Frag Grenade Shots 3/4"),
        ("palladium", "Grenade", "Grenade x3"),
        ("star-frontiers", "Doze Grenade", "Doze Grenade 3"),
    ],
)
async def test_part_of_a_stack_of_grenades_moves(server, key, name, three):
    await server.do(f"referee /encounter open rules={key}")
    await server.do(f'ann /join sheet="Kit, {three}"')
    await server.do("bo /join sheet=Jo")
    await server.refuse(f'ann /give item="{name} x4" to=Jo', "only 3")
    assert f"Kit gives {name} x2 to Jo" in await server.do(f'ann /give item="{name} x2" to=Jo')
    await server.refuse(f'ann /give item="{name} x2" to=Jo', "only 1")
    await server.do(f'ann /give item="{name}" to=Jo')
    await server.refuse(f'bo /give item="{name} x4" to=Kit', "only 3")


async def test_loot_keeps_its_state(hold):
    await hold.do("referee /damage target=foes amount=16")
    assert "Revolver, Cr 20 and Keycard from Pirate 2" in await hold.do("bo /give item=everything to=Doc")
    assert "Shots 2/6" in await hold.do("bo /status name=Doc")
    assert "Items (Cr 40, Keycard x2)" in await hold.do("bo /sheet")


async def test_refusals_name_the_cause_and_no_concealed_thing(hold):
    for line, cause in {
        'ann /give item="Medkit, Cr 51" to=Doc': "only Cr 50",
        'ann /give item="Cr -5" to=Doc': "more than 0",
        "ann /give item=Sword to=Doc": "no piece of gear or item called “Sword”",
        "ann /give item=, to=Doc": "Say what changes hands",
        "ann /give item=Medkit to=Nobody": "no combatant",
        "ann /give item=Medkit to=Mara who=Mara": "both give and take",
        "ann /give item=Medkit to=Mara": "No fallen or surrendered foe",
        "bo /give item=Medkit to=Doc who=Mara": "not yours",
        "bo /give item=Medkit to=Mara": "nothing to take from Doc",
        "referee /give item=Keycard to=Doc": "Say who gives",
    }.items():
        await hold.refuse(line, cause)
    await hold.do('referee /encounter edit name="Pirate 2" change=fled')
    for who in ("Pirate 1", "Pirate 2"):
        said = [await hold.refuse(f'bo /give item={item} to=Doc who="{who}"', "not yours") for item in ("Keycard", "x")]
        assert said[0].text == said[1].text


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
