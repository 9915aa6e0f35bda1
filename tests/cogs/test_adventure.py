"""An adventure through the real cogs, by its buttons alone."""

import pytest

from bot import building
from tests.cogs.server import accepted, controls, is_tracker, labels

BLUE = 1
HERO = "Hero, HP 60, AC 18, Bow (+9, 2d8+4, range 60 m)"


@pytest.fixture(autouse=True)
def _first_lineup_will_do(monkeypatch):
    monkeypatch.setattr(building, "LIMIT_SECONDS", 0.001)


def newest(server):
    return next(each for each in reversed(server.history("ann")) if labels(each) and not is_tracker(each))


async def press_blue(server):
    message = newest(server)
    [label, *_] = [part["label"] for part in controls(message) if part.get("style") == BLUE]
    return accepted(await server.click("ann", label, message))


async def win_a_fight(server):
    before = (await server.scene()).encounter.adventure.won
    for _ in range(80):
        said = await press_blue(server)
        assert not {"Add foes", "Clear the foes", "End fight"} & set(labels(newest(server)))
        if (await server.scene()).encounter.adventure.won > before:
            return said
    pytest.fail("The fight did not end.")


async def test_the_blue_button_plays_an_adventure_and_the_channel_keeps_its_record(server):
    await server.do("ann /adventure start difficulty=hard")
    assert labels(server.tracker())[:2] == ["Random character", "Join"]
    await server.do("ann /join", sheet=HERO)
    assert "joins the side party" in await server.click("bo", "Random character")
    await server.do("bo /away")
    await win_a_fight(server)
    await win_a_fight(server)
    tracker = server.tracker().id

    assert "for everybody" in await server.click("ann", "Retreat")
    account = await server.click("ann", "End the adventure")
    assert "ends in retreat: 2 fights won" in account.public
    assert "A new record" in account.public
    assert await server.stored() is None
    assert [each.content for each in server.history() if each.id == tracker] == ["This encounter is closed."]

    assert "record on hard is 2" in await server.click("bo", "New adventure")
    await server.refuse("ann /encounter close", "Manage Server")
    await server.do("referee /encounter close")
    assert "record on hard is 2" in await server.do("ann /adventure start difficulty=hard")


async def test_an_adventures_commands_need_an_adventure_and_a_character(server):
    await server.do("referee /encounter open")
    await server.refuse("ann /adventure start", "open here already")
    await server.refuse("ann /adventure next", "no adventure")
    await server.do("referee /encounter close")
    await server.refuse("ann /adventure start rules=chess", "no ruleset")
    await server.do("ann /adventure start")
    await server.refuse("ann /adventure next", "Join first")
    await server.refuse("ann /encounter build", "Only a referee")


async def test_no_refusal_in_an_adventure_sends_a_player_to_a_referee(server):
    await server.do("ann /adventure start")
    await server.do("ann /join", sheet=HERO)
    refusals = [await server.attempt("bo /undo")]
    await server.do("ann /adventure next")
    await server.do("ann /act action=other")
    refusals.append(await server.attempt("ann /act action=other"))
    await server.do("referee /encounter close")
    refusals.append(await server.attempt("ann /encounter log"))
    assert [said for said in refusals if not said.refused or "referee" in said.text] == []
