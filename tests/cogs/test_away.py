"""Slow games: `/away`, `/back` and the option `skip-after`."""

import json

import pytest

from rules.games.registry import KEYS
from tests.cogs.server import accepted
from tests.cogs.test_waiting import pinged

SKIP = 'referee /encounter option name=skip-after value="1 h"'


def told(server, text):
    return [each for each in server.history() if text in each.content]


async def on_turn(server):
    scene = await server.scene()
    return [who.name for who in scene.actors(scene.turn)]


async def duel(server, rules):
    """Mara (Ann's) is first, and then Foe."""
    await server.do(f"referee /encounter open rules={rules}")
    await server.do("ann /join sheet=Mara")
    await server.do("referee /encounter add sheet=Foe")
    await server.do("referee /initiative roll")
    while await on_turn(server) != ["Mara"]:
        await server.do("referee /next")
    return (await server.scene()).turn.number


@pytest.mark.parametrize("rules", KEYS)
async def test_a_silent_players_turn_is_played_once_in_every_ruleset(server, rules):
    turn = await duel(server, rules)
    await server.do(SKIP)
    await server.wait(3000)
    await server.do("referee /roll dice=1d6")
    await server.restart()
    assert (await server.scene()).turn.number == turn
    await server.wait(700)
    assert (await server.scene()).turn.number > turn
    await server.restart()
    await server.wait(86400)
    assert len(told(server, "No word from Mara for 1 h, so the bot plays the turn")) == 1


@pytest.mark.parametrize("rules", KEYS)
async def test_the_tactic_plays_for_one_who_is_away_in_every_ruleset(server, rules):
    turn = await duel(server, rules)
    assert "Away: Mara" in await server.do("ann /away")
    assert (await server.scene()).turn.number > turn
    await server.do("ann /undo")
    scene = await server.scene()
    assert scene.turn.number == turn
    assert scene.encounter.away, "the bot's turns are an undo step, and the absence is not"


async def test_one_who_has_acted_gets_the_time_afresh_and_then_passes(fight):
    await fight.do(SKIP)
    await fight.wait(3000)
    await fight.do("ann /aim target=Pirate")
    await fight.wait(3000)
    assert await on_turn(fight) == ["Mara"]
    await fight.wait(700)
    [passed] = told(fight, "so the turn passes")
    assert "Autopistol" not in passed.content
    assert pinged(fight, passed) == ["referee"]
    await fight.wait(86400)
    assert await on_turn(fight) == ["Pirate"]
    await fight.do("referee /undo")
    await fight.wait(60)
    assert await on_turn(fight) == ["Mara"]


async def test_a_game_that_everybody_has_left_stops_after_one_skip_each(fight):
    await fight.do('referee /encounter edit name=Pirate change="side party, controller referee"')
    await fight.do("referee /encounter option name=autopilot value=party")
    await fight.do("referee /encounter remove name=Pirate")
    await fight.do(SKIP)
    for _ in range(4):
        await fight.wait(3700)
    assert len(told(fight, "No word from")) == 2
    await fight.do("bo /say text=Hello?")
    await fight.wait(3700)
    assert len(told(fight, "No word from")) == 3


async def test_on_a_sides_turn_only_the_silent_are_played(fight):
    await fight.do("referee /initiative end")
    await fight.do("referee /encounter option name=turns value=sides")
    await fight.do("referee /initiative set name=party value=9")
    await fight.do("referee /initiative set name=foes value=1")
    await fight.do("referee /initiative roll")
    await fight.do(SKIP)
    await fight.do("ann /next")
    await fight.wait(3700)
    assert (len(told(fight, "No word from Doc")), told(fight, "No word from Mara")) == (1, [])
    assert await on_turn(fight) == ["Pirate"]


async def test_a_proxy_plays_and_is_pinged_until_the_owner_is_back(fight):
    await fight.refuse("bo /aim who=Mara", "not yours")
    said = await fight.do("ann /away proxy=bo")
    assert "Bo plays in their place until /back" in said
    assert pinged(fight, said.message) == ["bo"]
    assert "lent" in fight.tracker().content
    await fight.restart()
    assert "Mara" in await fight.do("bo /aim target=Pirate")
    accepted(await fight.click("bo", "End turn"))
    assert "💬 Doc:" in await fight.do("bo /say text=Mine")
    await fight.do("referee /next")
    assert pinged(fight, (await fight.do("bo /next")).message) == ["bo"]
    assert pinged(fight, (await fight.do("ann /back")).message) == ["ann"]
    await fight.refuse("bo /next", "not yours")
    await fight.do("referee /undo")
    assert not (await fight.scene()).encounter.away


async def test_an_absence_ends_by_itself_once(fight):
    await fight.do('ann /away proxy=bo until="2 days"')
    await fight.wait(86400)
    await fight.restart()
    assert not told(fight, "Back: Mara")
    await fight.wait(86500)
    await fight.wait(86400)
    [back] = told(fight, "Back: Mara")
    assert pinged(fight, back) == ["ann"]
    await fight.refuse("bo /next", "not yours")


async def test_a_waiting_hit_goes_to_the_proxy_or_gets_the_default_defence(server):
    await server.do("referee /encounter open rules=palladium range=20")
    await server.do("ann /join sheet=Reyes")
    await server.do('referee /encounter add sheet="Rebel, WP Rifle, Battle Rifle"')
    await server.do("referee /attack target=Reyes rolled=15")
    assert pinged(server, (await server.do("ann /away proxy=bo")).message) == ["bo"]
    accepted(await server.click("bo", "Dodge"))
    await server.do("ann /away")
    assert "Reyes's dodge" in await server.do('referee /attack target=Reyes rolled="15 3 1 1 1 1 1"')
    assert not (await server.scene()).encounter.waiting


@pytest.mark.parametrize("leaver", ["ann", "bo"])
async def test_privacy_covers_both_the_absent_and_a_proxy_who_has_done_nothing(server, leaver):
    await server.do("referee /encounter open rules=generic")
    await server.do("ann /join sheet=Mara")
    await server.do('ann /away proxy=bo until="1 h"')
    ann, bo, user = (server.users[name].id for name in ("ann", "bo", leaver))
    [encounter] = json.loads(await (await server.do(f"{leaver} /privacy export")).file())["encounters"]
    assert [(each["user"], each["proxy"]) for each in encounter["away"]] == [(ann, bo)]
    assert str(bo).encode() not in await (await server.do("referee /encounter export")).file()
    asked = await server.do(f"{leaver} /privacy delete")
    accepted(await server.click(leaver, "Erase", asked.message))
    assert str(user) not in (await server.stored())[1]
    assert b"Bo plays" not in await (await server.do("referee /encounter log")).file()
    await server.wait(3700)
    assert not await server.store.encounters.due(server.bot.engine.now())
