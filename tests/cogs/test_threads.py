"""One party across channels and threads: every character is alive in exactly one encounter."""

import asyncio

import discord
import pytest
from simcord import ChannelHandle

from bot import journeys, privacy
from bot.engine import Caller
from rules.engine.whereabouts import Venue
from rules.text.refusal import Refusal
from tests.cogs.server import Said, labels


@pytest.fixture
async def table(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777, Items (Cr 1000)"')
    await server.do('bo /join sheet="Doc 777777"')
    return server


async def new_thread(server, name, kind=discord.ChannelType.public_thread):
    made = await server.bot.get_channel(server.channel.id).create_thread(name=name, type=kind)
    for user in server.users.values():
        await made.add_user(discord.Object(user.id))
    return ChannelHandle(server.env, server.env.guild, server.env.backend.get_channel(made.id))


async def scene_in(server, name, kind=discord.ChannelType.public_thread):
    thread = await new_thread(server, name, kind)
    await server.do("referee /encounter open", thread)
    return thread


async def bring(server, here, source=None, user="referee", **options):
    """simcord takes a command's channel by position, so an option may be called `channel` too."""
    options |= {"channel": source} if source else {}
    return Said(await server.users[user].slash(here, "encounter bring", **options))


async def names(server, channel=None):
    return [who.name for who in (await server.scene(channel)).combatants]


def posts(server, channel=None):
    return "\n".join(message.content for message in server.history(channel=channel))


async def test_a_thread_takes_after_its_channel_and_its_closing_returns_the_party(table):
    await table.do("referee /encounter option name=strict value=on")
    await table.do('referee /rest time="2 h"')
    await table.do("bo /away")
    docks = await new_thread(table, "docks")
    opened = await table.do("referee /encounter open", docks)
    scene = await table.scene(docks)
    assert (scene.rules.key, scene.clock, scene.encounter.options["strict"]) == ("hostile-intent", 7200, True)
    assert scene.absence_of(table.users["bo"].id)

    assert (
        "Mara and Doc" in Said(await table.users["referee"].click(opened.messages[0], label="Bring the party")).public
    )
    assert await names(table) == []
    assert "Gone to #docks: Mara and Doc" in posts(table)
    assert "Gone to #docks: Mara and Doc" in await table.do("bo /status")
    for line in ('ann /sheet change="Medic-1"', "referee /damage target=Mara amount=1", "ann /join sheet=Mara"):
        await table.refuse(line, "Mara has gone to #docks")

    await table.do('referee /give item="Cr 9000" to=Mara who=world', docks)
    await table.do('ann /give item="Cr 300" to=stash', docks)
    await table.do("referee /damage target=Mara amount=4", docks)
    await table.do('referee /rest time="10 min"', docks)
    assert "Mara and Doc" in await table.do("referee /encounter close", docks)
    assert "Cr 9700" in await table.do("ann /sheet")
    assert "END 3/7" in await table.do("ann /status name=Mara")
    assert "Cr 300" in await table.do("ann /status name=stash")
    home = await table.scene()
    assert (home.clock, home.encounter.departures) == (7800, [])
    await table.do("referee /encounter reopen", docks)
    assert await names(table, docks) == []


async def test_two_scenes_side_by_side_and_a_move_between_them(table):
    docks, bar = await scene_in(table, "docks"), await scene_in(table, "bar")
    await bring(table, docks, who="Mara")
    refused = await bring(table, bar, who="Mara")
    assert refused.refused
    assert "Mara has gone to #docks" in refused
    assert "Mara has gone to #docks" in await bring(table, bar)
    await table.do('referee /rest time="1 h"', docks)
    await bring(table, bar, docks)
    assert await names(table, bar) == ["Doc", "Mara"]
    await table.refuse("referee /status name=Mara", "gone to #bar")
    await table.do('referee /rest time="1 h"', bar)
    await table.do("referee /encounter close", docks)
    await bring(table, table.channel)
    assert (await names(table), await names(table, bar)) == (["Doc", "Mara"], [])
    assert (await table.scene()).clock == 7200, "Mara has been away for two hours"


async def test_a_thread_that_was_only_passed_through_does_not_claim_to_know_where_they_are(table):
    docks, bar = await scene_in(table, "docks"), await scene_in(table, "bar")
    await bring(table, docks, who="Mara")
    await bring(table, bar, docks)
    assert "Gone to #bar: Mara" in await table.do("bo /status")
    await table.do("referee /encounter close", bar)
    assert await names(table) == ["Doc", "Mara"]
    assert "Mara" not in await table.do("referee /status", docks)
    await table.refuse("referee /status name=Mara", "Mara left here for #bar", docks)


async def test_a_move_is_undone_and_redone_in_both_channels_or_in_neither(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.do("referee /undo")
    assert (await names(table), await names(table, docks)) == (["Mara", "Doc"], [])
    await table.do("referee /redo", docks)
    assert (await names(table), await names(table, docks)) == ([], ["Mara", "Doc"])
    await table.refuse("referee /undo steps=2", "by itself")
    await table.do("referee /damage target=Mara amount=1", docks)
    await table.refuse("referee /undo", "has gone on since")
    await table.do("referee /undo", docks)
    await table.do("referee /undo", docks)
    await table.do("referee /damage target=Mara amount=1")
    await table.refuse("referee /redo", "has gone on since", docks)


async def test_undoing_a_homecoming_opens_the_thread_again(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.do("referee /encounter close", docks)
    await table.do("referee /undo")
    assert (await names(table), await names(table, docks)) == ([], ["Mara", "Doc"])
    await bring(table, table.channel)
    await table.do("referee /encounter close", docks)
    await table.refuse("referee /undo", "has been closed since")


async def test_an_erasure_leaves_one_life_and_no_name(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await privacy.erase_user(table.bot.engine, table.users["bo"].id)
    assert "Doc" not in (await table.stored())[1] + (await table.stored(docks))[1]
    await table.refuse("referee /undo", "nothing to undo")
    await table.do("referee /encounter close", docks)
    assert await names(table) == ["Mara"]


async def test_two_channels_that_race_for_the_party_get_it_once(table):
    engine, referee = table.bot.engine, table.users["referee"].id
    channels = [table.channel, await scene_in(table, "docks"), await scene_in(table, "bar")]
    rows = [await table.store.encounters.open_in(each.id) for each in channels]
    home, *threads = [Venue(encounter=row.id, channel=row.channel_id, label="there") for row in rows]
    moves = [
        journeys.bring(engine, Caller(rows[0].guild_id, here.channel, referee, "Referee", None), here, home, None)
        for here in threads
    ]
    outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in outcomes) == 1
    assert sorted([await names(table, each) for each in channels]) == [[], [], ["Mara", "Doc"]]


async def test_a_deleted_thread_sends_its_visitors_home(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.bot.get_channel(docks.id).delete()
    await table.env.settle()
    assert await names(table) == ["Mara", "Doc"]


async def test_one_who_was_removed_in_the_thread_is_not_awaited_for_ever(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks, who="Doc")
    await table.do("referee /encounter remove name=Doc", docks)
    assert "Doc is no longer in #docks" in await bring(table, table.channel)
    await table.do("bo /join sheet=Doc")


async def test_a_player_moves_only_their_own(table):
    den = await new_thread(table, "den")
    await table.do("ann /encounter open", den)
    assert "may move Doc" in await bring(table, den, user="ann")
    assert (await names(table), await names(table, den)) == (["Doc"], ["Mara"])
    assert "Only a referee" in await bring(table, table.channel, user="bo")
    await bring(table, table.channel)
    assert await names(table) == ["Doc", "Mara"]


async def test_an_imported_copy_of_a_thread_sends_nobody_home(table):
    docks, copy = await scene_in(table, "docks"), table.env.guild.create_text_channel("copy")
    await bring(table, docks)
    exported = await (await table.do("referee /encounter export", docks)).file()
    await table.do("referee /encounter import", copy, file=("docks.json", exported))
    await table.do("referee /encounter close", copy)
    assert await names(table) == []


async def test_a_public_thread_with_no_encounter_plays_on_its_parents(table):
    chat = await new_thread(table, "chat")
    await table.do('ann /say text="Over here."', chat)
    await table.do("ann /check skill=Recon", chat)
    await table.do('ann /sheet change="Medic-1"', chat)
    gift = await table.do('ann /give item="Cr 100" to=Doc', chat)
    assert "Cr 100" in await table.do("bo /sheet")
    assert "Doc" in await table.do("ann /status", chat)
    assert "Over here" in await table.do("bo /encounter log", chat)
    assert "Over here" in await table.do("bo /encounter log")
    assert "Undo" in labels(gift.message)
    await table.users["ann"].click(gift.message, label="Undo")
    assert "Cr 100" not in await table.do("bo /sheet")
    await table.refuse("ann /attack target=Doc", "No encounter is open", chat)


async def test_nothing_of_a_private_thread_reaches_its_channel(table):
    plot = await new_thread(table, "mutiny", discord.ChannelType.private_thread)
    await table.do('ann /say text="We strike at dawn."', plot)
    await table.refuse('ann /give item="Cr 100" to=Doc', "No encounter is open", plot)
    await table.do("referee /encounter open name=Mutiny", plot)
    await bring(table, plot, who="Mara")
    await table.do("referee /effect add target=Mara name=traitor dm=1", plot)
    lobby = table.env.guild.create_text_channel("lobby")
    assert "traitor" not in await table.attempt("ann /check skill=Recon", lobby)
    await table.do("referee /effect remove target=Mara name=traitor", plot)
    assert "Gone to a private thread: Mara" in await table.do("bo /status")
    await table.do("referee /encounter close", plot)
    log = await (await table.do("bo /encounter log")).file()
    for secret in ("mutiny", "dawn", "traitor"):
        assert secret not in (posts(table).replace("mutiny", "", 1) + log.decode()).lower()


async def test_a_homecoming_lets_nobody_at_home_bleed_to_death(server):
    await server.do("referee /encounter open rules=palladium")
    await server.do("ann /join sheet=Reyes")
    await server.do("bo /join sheet=Sarge")
    await server.do('referee /encounter edit name=Sarge change="HP -1, dies in 2 h"')
    docks = await scene_in(server, "docks")
    await bring(server, docks, who="Reyes")
    await server.do('referee /rest time="3 days"', docks)
    assert "could die of it" in await bring(server, server.channel)
    scene = await server.scene()
    assert (scene.clock, scene.health(scene.combatants[0]) == "dead") == (0, False)


async def test_an_erasure_follows_a_character_who_is_moved_meanwhile(table, monkeypatch):
    docks, personal = await scene_in(table, "docks"), table.store.personal
    bo, listed = table.users["bo"].id, personal.encounter_ids
    stale = [await listed(bo)]
    await bring(table, docks)

    async def stale_at_first(user):
        return stale.pop() if stale else await listed(user)

    monkeypatch.setattr(personal, "encounter_ids", stale_at_first)
    await privacy.erase_user(table.bot.engine, bo)
    assert await names(table, docks) == ["Mara"]


@pytest.mark.parametrize(("speed", "is_flagged"), [(80, True), (0, False)])
async def test_taking_a_rider_out_of_a_speeding_car_is_flagged_in_both_channels(table, speed, is_flagged):
    await table.do(f'referee /vehicle add model="Ground Car" name=Rover driver=Mara speed={speed}')
    said = await bring(table, await scene_in(table, "docks"), who="Mara")
    warning = f"Mara is taken out of Rover at {speed} kph"
    assert (warning in said, warning in posts(table)) == (is_flagged, is_flagged)


async def test_a_vehicle_takes_its_riders_along(table):
    await table.do('referee /vehicle add model="Ground Car" name=Rover driver=Mara speed=80')
    docks = await scene_in(table, "docks")
    await bring(table, docks, who="Rover")
    there = await table.scene(docks)
    assert there.driver(there.vehicles[0]).name == "Mara"
    assert await names(table) == ["Doc"]
    assert "No share for Mara (in #docks)" in await table.do('referee /give item="Cr 10" to=party who=world')
    await table.refuse('ann /give item="Cr 1" to=Mara who=stash', "last of the players' combatants", docks)


async def test_a_closing_in_mid_fight_begins_no_turn_or_round(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks, who="Mara")
    await table.do("referee /encounter add sheet=Thug", docks)
    await table.do('referee /initiative roll rolled="6 1"', docks)
    closed = await table.do("referee /encounter close", docks)
    assert "The fight ends in round 1" in closed
    assert "Turn:" not in closed


async def test_a_fight_that_everybody_leaves_takes_no_further_round(table):
    await table.do("referee /initiative roll")
    await bring(table, await scene_in(table, "docks"))
    home = await table.scene()
    assert (home.fight, home.clock) == (None, 0)


async def test_a_thread_with_no_encounter_points_to_its_channel(table):
    await table.refuse("ann /undo", "one is in its channel", await new_thread(table, "tavern"))


async def test_what_was_undone_is_not_among_what_was_gained(table):
    await table.do('referee /give item="Cr 77" to=Mara who=world')
    await table.do("referee /undo")
    assert "Gained and spent" not in await table.do("bo /encounter log")


async def test_a_closing_names_those_whose_home_is_closed(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.do("referee /encounter close")
    assert "no open encounter to go back to: Mara and Doc" in await table.do("referee /encounter close", docks)


async def test_the_stash_comes_home_though_all_who_took_it_were_removed(table):
    await table.do('ann /give item="Cr 40" to=stash')
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.do("referee /encounter remove name=party", docks)
    await table.do("referee /encounter close", docks)
    await bring(table, table.channel)
    assert "Cr 40" in await table.do("referee /status name=stash")
    assert not (await table.scene()).encounter.departures


@pytest.mark.parametrize("absence", ["bo /away", "bo /away proxy=ann until=3d"])
async def test_undo_and_redo_tell_of_no_secret_move_among_visitors_and_the_absent(table, absence):
    await table.do(absence)
    docks = await scene_in(table, "docks")
    await bring(table, docks)
    await table.do('ann /give item="Cr 5" to=world', docks)
    await table.do("referee /encounter add sheet=Lurker hidden=true", docks)
    assert "Undone: Spent by Mara" in await table.do("ann /undo", docks)
    await table.do("referee /damage target=Lurker amount=1", docks)
    assert "Redone: Spent by Mara" in await table.do("ann /redo", docks)


async def test_a_player_in_the_wrong_place_is_told_the_bring_that_works(table):
    docks = await scene_in(table, "docks")
    await bring(table, docks, who="Mara")
    await table.refuse("bo /say text=Hi", "Doc is in this thread's channel.*/encounter bring who:Doc", docks)
    await table.refuse("ann /say text=Hi", "/encounter bring who:Mara")
    await table.do("referee /encounter bring who=Doc", docks)
    await table.do("referee /encounter bring who=Mara")
    assert (await names(table), await names(table, docks)) == (["Mara"], ["Doc"])
