"""The map's commands, through the real cogs."""

import pytest

from tests.cogs.server import Said

ROOMS = ".....#.../.....+.../...o.#..."


@pytest.fixture
async def deck(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do("referee /map new", layout=ROOMS)
    await server.do('ann /join sheet="Mara 777777, Gun Combat-0, Revolver, Frag Grenade" at=A3')
    await server.do("referee /encounter add sheet=Pirate at=E3")
    await server.do("referee /encounter add sheet=Guard at=H3")
    return server


async def test_suggestions_give_range_and_cover_and_take_squares_as_typed(deck):
    hints = " ".join(
        each["name"] for each in await deck.users["ann"].autocomplete(deck.channel, "attack", "target", "")
    )
    assert "6 m · half cover" in hints
    assert "out of sight" in hints
    assert await deck.suggestions("ann /move", "to", "d2") == ["D2"]
    assert await deck.suggestions("ann /move", "to", "6 m so") == ["6 m southeast", "6 m south", "6 m southwest"]


async def test_the_odds_use_the_map(deck):
    assert "half cover" in await deck.do("ann /odds attack target=Pirate")
    await deck.refuse("ann /odds attack target=Guard", "cannot see Guard")


async def test_rows_can_be_pasted_into_a_box(deck):
    referee = deck.users["referee"]
    box = await referee.slash(deck.channel, "map new", scale="5 ft")
    said = Said(await referee.submit_modal(box, {"rows": "```\r\n..#\r\n... \r\n```"}))
    assert "3 by 2 squares of 1.5 m" in said


async def test_thirty_feet_are_six_squares_of_five(server):
    await server.do("referee /encounter open")
    await server.do('referee /map new size=9x1 scale="5 ft"')
    await server.do('ann /join sheet="Tavi, Speed 30 ft" at=A1')
    await server.do("referee /initiative roll")
    assert "Tavi moves 9 m to G1" in await server.do('ann /move to="30 ft east"')


async def test_a_name_is_set_off_from_its_range(deck):
    await deck.do("referee /encounter add sheet=Pirate at=B3")
    assert "**Pirate 2** 1 m · **Pirate** 6 m" in (await deck.do("ann /status name=Mara")).message.content


async def test_a_map_that_cannot_be_made_or_drawn_on_is_refused_and_changes_nothing(deck):
    for line, cause in {
        "ann /map new size=5x5": "referee",
        "referee /map new size=101x5": "101 by 5",
        "referee /map new size=5x5 scale=0": "no scale",
        "referee /map new layout=.../..": "Row 2",
        "referee /map draw what=wall squares=A1-A9": "A4 is off the map",
    }.items():
        await deck.refuse(line, cause)
