"""The buttons of the games that are data."""

from tests.cogs.server import labels


async def test_a_spent_slot_brings_the_rest_button_and_its_menu_fills_the_slot(server):
    await server.do("referee /encounter open rules=5e")
    await server.do("ann /join sheet=Wizard")
    said = await server.do('referee /hp who=Wizard change="Slots 1 -1"')
    assert "Rest" in labels(said.message)
    menu = await server.click("referee", "Rest", said.message)
    assert "Slots 1 4/4" in await server.click("referee", "Rest: long", menu.message)
