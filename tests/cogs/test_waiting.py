"""Attacks that wait for the defender's answer."""

import json
from pathlib import Path

import pytest

from tests.cogs.server import accepted, controls, labels

HIT = 'referee /attack who=Rebel target=Reyes rolled="10 3  4 4 4 4 4"'


@pytest.fixture
async def waiting(server):
    await server.do("referee /encounter open rules=palladium range=50")
    await server.do('ann /join sheet="Reyes, Kevlar Vest"')
    await server.do("bo /join sheet=Doc")
    await server.do('referee /encounter add sheet="Rebel, WP Rifle, Battle Rifle, Grenade"')
    server.hit = await server.do(HIT)
    return server


async def test_the_defender_is_pinged_with_buttons(waiting):
    assert [user.id for user in waiting.hit.message.message.mentions] == [waiting.users["ann"].id]
    assert labels(waiting.hit.message)[:2] == ["Reyes: Dodge", "Take it"]
    assert "Waiting: Reyes" in waiting.tracker().content
    await waiting.refuse("referee /rest time=1h", "waiting for an answer from Reyes")


async def test_it_is_answered_once_by_the_right_player_after_a_restart(waiting):
    await waiting.restart()
    assert "not yours" in await waiting.click("bo", "Take it")
    assert "Reyes" in accepted(await waiting.click("ann", "Take it")).public
    assert "no longer waiting" in await waiting.click("referee", "Dodge")
    assert "Waiting" not in waiting.tracker().content


async def test_undoing_an_answer_makes_it_wait_again_with_new_buttons(waiting):
    await waiting.click("ann", "Take it")
    undone = await waiting.do("ann /undo")
    assert "no longer waiting" in await waiting.click("ann", "Take it", waiting.hit.message)
    accepted(await waiting.click("ann", "Take it", undone.message))
    await waiting.do("referee /undo steps=2")
    assert not (await waiting.scene()).encounter.waiting


async def test_it_waits_for_ever_unless_answer_within_is_set(waiting):
    await waiting.wait(30 * 86400)
    assert (await waiting.scene()).encounter.waiting
    await waiting.do('referee /encounter option name=answer-within value="2 min"')
    await waiting.wait(100)
    assert (await waiting.scene()).encounter.waiting
    await waiting.restart()
    await waiting.wait(30)
    assert not (await waiting.scene()).encounter.waiting
    assert sum("No answer came in time" in message.content for message in waiting.history()) == 1


async def test_a_hit_as_release_1_stored_it_times_out_when_it_was_due(waiting):
    await waiting.do('referee /encounter option name=answer-within value="2 min"')
    document = json.loads((await waiting.stored())[1])
    document["waiting"][0].pop("turn", None)
    await waiting.store.database.write("UPDATE encounters SET deadlines = '', document = ?", json.dumps(document))
    await waiting.restart()
    await waiting.wait(100)
    assert (await waiting.scene()).encounter.waiting
    await waiting.wait(30)
    assert not (await waiting.scene()).encounter.waiting


async def test_a_hit_that_waited_in_release_1_is_answered_by_its_button(server):
    export = Path(__file__).parents[1] / "release" / "format-1" / "encounter-palladium.json"
    [hit] = json.loads(export.read_bytes())["waiting"]
    asked = (await server.do("referee /encounter import", file=(export.name, export.read_bytes()))).message
    row = await server.store.encounters.open_in(server.channel.id)
    assert f"sf:answer:{row.id}:{hit['id']}:take it" in [part["custom_id"] for part in controls(asked)]
    assert "is hit by" in accepted(await server.click("referee", "Take it", asked))


async def test_each_victim_of_a_blast_has_a_row_of_buttons(waiting):
    await waiting.do("referee /undo")
    said = await waiting.do('referee /attack target="Reyes @2, Doc @3" weapon=Grenade range=10 rolled="10 3 3 1"')
    assert len(said.message.message.mentions) == 2
    said = await waiting.do('ann /act action="take it"')
    assert "Waiting: Doc" in said
    accepted(await waiting.click("bo", "Take it", said.message))


def pinged(server, message):
    return [name for name, user in server.users.items() if f"<@{user.id}>" in message.content]


@pytest.fixture
async def ambush(server):
    """In the order Rebel 1, Rebel 2, Reyes (Ann's), Doc (Bo's)."""
    await server.do("referee /encounter open rules=palladium range=20")
    await server.do("ann /join sheet=Reyes")
    await server.do("bo /join sheet=Doc")
    await server.do('referee /encounter add sheet="Rebel, WP Rifle +20, Battle Rifle" count=2')
    return server


async def both_hit(server):
    await server.do('referee /initiative roll rolled="10 5 20 15"')
    first = await server.do('referee /attack target=Reyes rolled="10 3 1 1 1 1 1"')
    accepted(await server.click("referee", "End turn", first.message))
    await server.refuse("referee /attack target=Reyes", "waiting for an answer from Reyes")
    return first, await server.do('referee /attack target=Doc rolled="10 3 1 1 1 1 1"')


async def test_hits_on_different_defenders_wait_side_by_side(ambush):
    first, second = await both_hit(ambush)
    assert "Waiting: Reyes and Doc" in ambush.tracker().content
    assert [pinged(ambush, each.message) for each in (first, second)] == [["ann"], ["bo"]]
    ping = await ambush.do("referee /next")
    assert "Turn: Reyes" in ping
    assert pinged(ambush, ping.message) == ["ann"]
    assert labels(ping.message)[:3] == ["Reyes: Dodge", "Doc: Dodge", "Other answers"]
    assert "Doc" in accepted(await ambush.click("bo", "Other answers"))
    await ambush.refuse("ann /next", "waiting for an answer from Reyes")
    await ambush.restart()
    assert not pinged(ambush, (await ambush.do('bo /act action="take it"')).message)
    answered = accepted(await ambush.click("ann", "Take it", first.message))
    assert "Over to Reyes" in answered
    accepted(await ambush.click("ann", "End turn", answered.message))


async def test_each_hit_has_its_own_time_and_a_bullet_is_dodged_by_default(ambush):
    await ambush.do('referee /encounter option name=answer-within value="1 h"')
    await ambush.do('referee /attack who="Rebel 1" target=Reyes rolled=10')
    await ambush.wait(3000)
    await ambush.do('referee /attack who="Rebel 2" target=Doc rolled=10')
    await ambush.wait(700)
    assert "Waiting: Doc" in ambush.tracker().content
    await ambush.wait(3000)
    assert not (await ambush.scene()).encounter.waiting
    answers = [each.content for each in ambush.history() if "No answer came in time" in each.content]
    assert ["Reyes's dodge" in answers[0], "Doc's dodge" in answers[1]] == [True, True]


async def test_the_autopilot_goes_on_past_a_hit_but_does_not_shoot_one_who_has_yet_to_answer(ambush):
    await ambush.do("bo /encounter remove name=Doc")
    await ambush.do("referee /encounter option name=autopilot value=foes")
    said = await ambush.do('referee /initiative roll rolled="5 20 15"')
    scene = await ambush.scene()
    assert (len(scene.encounter.waiting), scene.actors(scene.turn)[0].name) == (1, "Rebel 2")
    assert pinged(ambush, said.message) == ["ann"]
    assert "Rebel 2" in accepted(await ambush.click("ann", "Take it")).public
