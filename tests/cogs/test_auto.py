"""`/auto`, the autopilot, leaving a fight and morale, through the commands."""

import re

import pytest

from tests.cogs.server import is_private, labels, readable
from tests.cogs.test_whole_fights import blue
from tests.wire import contract

AUTOPILOT = "referee /encounter option name=autopilot value=foes"


async def turn_of(server):
    scene = await server.scene()
    return scene.fight.round, [who.name for who in scene.actors(scene.turn)]


async def named(server, name):
    return next(who for who in (await server.scene()).combatants if who.name == name)


@pytest.fixture
async def crowd(server):
    """Mara, whom nothing hurts, has the turn. Twelve pirates on autopilot follow."""
    await server.do("referee /encounter open rules=hostile-intent range=10")
    await server.do('ann /join sheet="Mara 777777, Gun Combat-1, Revolver, Wall (armour 60)"')
    await server.do("referee /encounter add sheet=Pirate count=12")
    await server.do(AUTOPILOT)
    await server.do('referee /initiative roll rolled="6 1 1 1 1 1 1 1 1 1 1 1 1"')
    return server


async def test_the_button_plays_a_players_turn_and_ends_it(fight):
    assert "Auto" not in labels((await fight.click("bo", "More")).message)
    assert (await fight.attempt("bo /auto")).refused
    menu = await fight.click("ann", "More")
    said = await fight.click("ann", "Auto", menu.message)
    assert re.search(r"Mara (hits|misses) Pirate\n-# The only foe\n> Autopistol.*2d6 \(\d, \d\)", said.public)
    assert await turn_of(fight) == (1, ["Pirate"])


async def test_typed_dice_are_used_for_ones_own_and_never_for_the_autopilot(fight):
    await fight.do(AUTOPILOT)
    said = await fight.do('ann /auto rolled="1 1 1 6 6"')
    assert "Mara misses Pirate" in said
    assert "left over and ignored: 6 6" in said
    assert await turn_of(fight) == (1, ["Doc"])


async def test_a_long_run_shows_every_die_over_several_messages_and_is_one_undo_step(crowd):
    await crowd.do("referee /encounter option name=brief value=off")
    before = (await crowd.scene()).combatants
    said = await crowd.do("ann /next")
    assert len(said.messages) > 1
    assert not any(is_private(each) or each.attachments for each in said.messages)
    assert len(re.findall(r"Pirate \d+ (?:hits|misses) Mara\n-# The only foe\n> Autopistol.*2d6", said.public)) == 12
    assert all(readable(each.content).startswith(("💥", "💨", "⏱️")) for each in said.messages)
    assert [bool(labels(each)) for each in said.messages] == [False] * (len(said.messages) - 1) + [True]
    assert "Turn: Mara" in said.message.content
    await crowd.click("referee", "Undo")
    assert (await crowd.scene()).combatants == before
    assert await turn_of(crowd) == (1, ["Mara"])


async def test_an_army_gets_a_line_each_and_its_details_are_attached_whole(crowd):
    await crowd.do("referee /encounter add sheet=Guard count=80", rolled="1 " * 80)
    assert len(re.findall(r"\d (?:hits|misses) Mara", (await crowd.do("ann /next")).public)) == 92
    details = await crowd.click("ann", "Details")
    assert len(re.findall(r"\d (?:hits|misses) Mara", (await details.file()).decode())) == 92


async def test_it_never_plays_more_than_a_round_unasked(server):
    await server.do("referee /encounter open rules=generic")
    for name, side in (("Red", "party"), ("Blue", "foes")):
        await server.do(f'referee /encounter add sheet="{name}, HP 500, Club (+1, 1d4)" side={side}')
    await server.do('referee /encounter option name=autopilot value="party, foes"')
    for line, reached in (("/initiative roll", 2), ("/status", 2), ("/roll dice=1d6", 2), ("/auto", 3), ("/undo", 2)):
        await server.do(f"referee {line}")
        assert (await turn_of(server))[0] == reached


async def test_it_waits_for_a_players_answer_and_goes_on_after_a_restart(server):
    await server.do("referee /encounter open rules=palladium range=1")
    await server.do('ann /join sheet="Reyes, SDC 900, Attacks 9"')
    await server.do('referee /encounter add sheet="Thug, Strike +20, Attacks 9, Knife" count=2')
    await server.do(AUTOPILOT)
    said = await server.do('referee /initiative roll rolled="1 20 19"')
    assert "Waiting: Reyes" in said.public
    assert (await named(server, "Thug 2")).last_target is None
    await server.restart()
    said = await server.click("ann", "Parry")
    assert "Waiting: Reyes" in said.public
    assert (await named(server, "Thug 2")).last_target
    await server.do("ann /auto")
    assert not (await server.scene()).encounter.waiting
    assert await turn_of(server) == (1, ["Reyes"])


async def test_a_hidden_foe_stays_put_until_the_referee_says(fight):
    await fight.do("referee /encounter add sheet=Sniper hidden=true")
    await fight.do(AUTOPILOT)
    for line in ("ann /auto", "bo /auto", "ann /auto who=Sniper"):
        assert "Sniper" not in (await fight.attempt(line)).public
    assert (await named(fight, "Sniper")).last_target is None
    assert "Sniper comes out of hiding" in (await fight.do("referee /auto who=Sniper")).public
    assert (await named(fight, "Sniper")).last_target


async def test_auto_is_the_blue_button_when_the_autopilot_waits_to_be_asked(crowd):
    ping = (await crowd.do("ann /away")).message
    assert (blue(ping), labels(ping).count("Auto")) == (["Auto"], 1)
    before, _ = await turn_of(crowd)
    await crowd.click("ann", "Auto", ping)
    assert (await turn_of(crowd))[0] == before + 1


async def test_auto_on_a_sides_turn_hands_over_to_the_rest(server):
    await server.do("referee /encounter open rules=star-frontiers range=10")
    await server.do("ann /join sheet=Mercenary")
    await server.do('bo /join sheet="Field Medic"')
    await server.do('referee /encounter add sheet="Space Pirate"')
    await server.do('referee /initiative roll rolled="1 10"')
    said = await server.do("ann /auto")
    assert "Mercenary: done" in said
    assert "Over to Field Medic" in said


@pytest.mark.parametrize(("user", "likeliest"), [("ann", []), ("referee", ["Clear the foes"])])
async def test_after_a_fight_against_the_autopilot_a_player_gets_no_blue_button_that_refuses(server, user, likeliest):
    await server.do("referee /encounter open rules=generic")
    await server.do("ann /join sheet=Fighter")
    await server.do("referee /encounter add sheet=Wolf")
    await server.do(AUTOPILOT)
    await server.do('referee /initiative roll rolled="20 1"')
    await server.do("referee /damage target=Wolf amount=30")
    said = await server.click(user, "End fight")
    assert blue(said.message) == likeliest
    assert contract.meant("Clear the foes", labels(said.message))
    assert ("for a referee" in said) == (user == "ann")


@pytest.mark.parametrize(("action", "word"), [("flee", "fled"), ("surrender", "surrendered")])
async def test_the_status_tells_who_has_left(fight, action, word):
    await fight.do(f"referee /act action={action} who=Pirate")
    assert re.search(rf"Pirate.*{word}", (await fight.do("ann /status")).text)
