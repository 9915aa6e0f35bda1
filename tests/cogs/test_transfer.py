"""`/encounter export`, `import` and `bring`."""

import json

import pytest
from simcord import interactions

from tests.cogs.server import Said, labels

SNIPER = 'referee /encounter add sheet="Sniper 777777, Rifle" side=ambush hidden=true rolled=5'


@pytest.fixture
def elsewhere(server):
    return server.channel.guild.create_text_channel("elsewhere")


async def exported(server, user="referee", channel=None):
    said = await server.do(f"{user} /encounter export", channel)
    assert not said.public
    return said.message.attachments[0].filename, await said.file()


async def test_a_referees_export_comes_back_whole(fight, elsewhere):
    await fight.do(SNIPER)
    await fight.do('referee /effect add target=Doc name=blessed dm=1 until="3 rounds"')
    await fight.do("referee /encounter option name=remind value=24h")
    await fight.do('ann /attack target=Pirate range=30 rolled="6 6"')
    file = await exported(fight)
    said = await fight.do("referee /encounter import", elsewhere, file=file)
    assert said.messages[0].ephemeral
    assert "4 combatants" in said
    assert "combatants" not in said.public
    assert (await fight.stored(elsewhere))[1] == (await fight.stored())[1]
    assert fight.tracker(elsewhere).content == fight.tracker().content
    assert not [each for each in fight.history("ann", elsewhere) if "Sniper" in each.content]


async def test_a_waiting_attack_is_answered_after_an_import(server, elsewhere):
    await server.do("referee /encounter open rules=palladium")
    await server.do("ann /join sheet=Rex")
    await server.do("referee /encounter add sheet=Thug")
    await server.do("referee /attack who=Thug target=Rex weapon=Punch rolled=19")
    assert (await server.scene()).encounter.waiting
    assert json.loads((await exported(server, "ann"))[1])["waiting"] == []
    name, data = await exported(server)
    damaged = (name, data.replace(b'"strike": 20', b'"strike": "high"'))
    await server.refuse("referee /encounter import", "waiting attack is damaged", elsewhere, file=damaged)
    said = await server.do("referee /encounter import", elsewhere, file=(name, data))
    assert any("Parry" in label for label in labels(said.message))
    await server.do("ann /dodge", elsewhere)
    assert not (await server.scene(elsewhere)).encounter.waiting


async def test_a_players_export_is_the_same_with_or_without_secrets(fight, elsewhere):
    before = await exported(fight, "ann")
    await fight.do(SNIPER)
    await fight.do("referee /range who=Sniper target=Mara distance=200")
    await fight.do("referee /effect add target=Sniper name=prone")
    await fight.do("referee /vehicle add model=ATV driver=Sniper hidden=true")
    await fight.do('referee /encounter edit name=Pirate change="Cloth, Gun Combat-4"')
    assert await exported(fight, "ann") == before
    assert json.loads(before[1])["partial"] is True
    assert b"Revolver" not in before[1]

    await fight.do("ann /next")
    said = await fight.do("bo /encounter import", elsewhere, file=await exported(fight, "ann"))
    assert "average figures, until /encounter edit: Pirate" in said
    assert "Turn: Pirate" in fight.tracker(elsewhere).content
    assert (await fight.scene(elsewhere)).encounter.referees == [fight.users["bo"].id]


async def test_an_import_never_replaces_an_open_encounter(fight):
    await fight.refuse("referee /encounter import", "open here already", file=await exported(fight))


async def test_bring_copies_the_party_wounds_and_all(fight, elsewhere):
    await fight.do("referee /vehicle add model=ATV driver=Mara")
    await fight.do("referee /damage target=Doc amount=4")
    source = await fight.scene()
    await fight.do("referee /encounter close")
    await fight.do("referee /encounter open rules=hostile-intent", elsewhere)
    assert "Brought in: Mara, Doc and ATV" in await bring(fight, "referee", elsewhere, fight.channel)
    scene = await fight.scene(elsewhere)
    mara, doc = scene.combatants
    assert (mara.controller, scene.driver(scene.vehicles[0])) == (fight.users["ann"].id, mara)
    assert scene.vitals_of(doc) == source.vitals_of(source.combatants[1])
    assert scene.health(doc) == "injured"
    assert "Here already" in await bring(fight, "referee", elsewhere, fight.channel, refused=True)
    assert "Only a referee" in await bring(fight, "ann", elsewhere, fight.channel, refused=True)
    await fight.do("referee /undo", elsewhere)
    assert not (await fight.scene(elsewhere)).pieces


async def bring(server, user, here, source, *, refused=False):
    """simcord takes a command's channel by position, so an option may be called `channel` too."""
    said = Said(await server.users[user].slash(here, "encounter bring", channel=source, copy=True))
    assert (said.refused, said.public) == (refused, "")
    return said


async def test_bring_takes_only_what_the_caller_may_see(fight, elsewhere):
    await fight.do("referee /encounter add sheet=Stowaway side=party hidden=true")
    await fight.do("referee /encounter add sheet=Guide side=party")
    await fight.do("ann /encounter open rules=hostile-intent", elsewhere)
    said = await bring(fight, "ann", elsewhere, fight.channel)
    assert "sees their figures: Guide" in said
    assert "Stowaway" not in said
    assert [who.name for who in (await fight.scene(elsewhere)).combatants] == ["Mara", "Doc"]


async def test_bring_from_this_channel_takes_the_last_encounters_party(fight):
    await bring(fight, "referee", fight.channel, fight.channel, refused=True)
    await fight.do("referee /encounter close")
    await fight.do("referee /encounter open rules=hostile-intent")
    assert "Mara and Doc" in await bring(fight, "referee", fight.channel, fight.channel)


async def test_bring_needs_the_same_ruleset(fight, elsewhere):
    await fight.do("referee /encounter open rules=expanse", elsewhere)
    assert "under Hostile Intent rules" in await bring(fight, "referee", elsewhere, fight.channel, refused=True)


@pytest.mark.parametrize("sent", [{"permissions": "0"}, {"type": 12}], ids=["unseen channel", "private thread"])
async def test_a_refusal_does_not_tell_whether_an_unseen_channel_has_an_encounter(server, elsewhere, monkeypatch, sent):
    resolve = interactions.resolve_handle

    def out_of_sight(actor, value, resolved, **where):
        resolve(actor, value, resolved, **where)
        thread = {"archived": True, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        counts = dict.fromkeys(["parent_id", "owner_id", "member_count", "message_count", "rate_limit_per_user"], "1")
        resolved["channels"][str(value.id)] |= sent | counts | {"thread_metadata": thread}

    await server.do("ann /encounter open rules=expanse")
    monkeypatch.setattr(interactions, "resolve_handle", out_of_sight)
    empty = await bring(server, "ann", server.channel, elsewhere, refused=True)
    await server.do("referee /encounter open rules=expanse", elsewhere)
    await server.do("bo /join sheet=Amos", elsewhere)
    assert (await bring(server, "ann", server.channel, elsewhere, refused=True)).text == empty.text
    assert "that you can see" in empty
