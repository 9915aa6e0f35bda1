"""Undo under the referee's secret moves, and erasure in the middle of a game."""

from dataclasses import replace

import pytest

from bot.engine import Caller
from bot.store.log import pack_report
from rules.requests.settings import SetReferee
from tests.cogs.server import accepted
from tests.cogs.test_away import SKIP, on_turn, told
from tests.cogs.test_waiting import pinged


async def places(server):
    scene = await server.scene()
    return {who.name: scene.space.where(who) for who in scene.combatants}


@pytest.fixture
async def cave(server):
    await server.do("referee /encounter open")
    await server.do("referee /map new size=8x3")
    await server.do("ann /join sheet=Mara at=A1")
    await server.do("referee /encounter add sheet=Lurker at=H3 hidden=true")
    return server


async def test_a_player_undoes_their_action_under_secret_moves_which_stay(cave):
    moved = await cave.do("ann /move to=B1")
    await cave.do("referee /move who=Lurker to=G3")
    await cave.do("referee /encounter add sheet=Spider at=H1 hidden=true")
    said = accepted(await cave.click("ann", "Undo", moved.message))
    assert "Undone: Mara moves" in said
    assert await places(cave) == {"Mara": "A1", "Lurker": "G3", "Spider": "H1"}
    await cave.do("ann /redo")
    assert await places(cave) == {"Mara": "B1", "Lurker": "G3", "Spider": "H1"}
    await cave.do("referee /undo steps=2")
    assert await places(cave) == {"Mara": "A1", "Lurker": "G3"}


async def test_several_actions_are_undone_across_a_secret_move(cave):
    await cave.do("ann /move to=B1")
    await cave.do("referee /move who=Lurker to=G3")
    await cave.do("ann /move to=C1")
    await cave.do("ann /undo steps=2")
    assert await places(cave) == {"Mara": "A1", "Lurker": "G3"}


async def test_what_a_player_can_see_still_stands_in_the_way(cave):
    await cave.do("ann /move to=B1")
    await cave.do("referee /encounter add sheet=Guard at=D1")
    await cave.refuse("ann /undo", "only their own")


async def test_a_refused_redo_tells_of_no_secret_move(cave):
    plain = await cave.refuse("ann /redo", "nothing to redo")
    await cave.do("referee /undo")
    assert (await cave.refuse("ann /redo", "nothing to redo")).text == plain.text


async def test_a_player_redoes_their_actions_over_a_secret_move(cave):
    await cave.do("ann /move to=B1")
    await cave.do("ann /move to=C1")
    await cave.do("ann /undo steps=2")
    await cave.do("referee /move who=Lurker to=G3")
    assert "Redone: Mara moves" in await cave.do("ann /redo")
    await cave.do("ann /redo")
    assert await places(cave) == {"Mara": "C1", "Lurker": "G3"}
    await cave.refuse("ann /redo", "nothing to redo")
    await cave.do("referee /undo steps=3")
    assert await places(cave) == {"Mara": "A1", "Lurker": "H3"}


async def test_a_move_in_the_open_ends_a_redo(cave):
    await cave.do("ann /move to=B1")
    await cave.do("ann /undo")
    await cave.do("referee /encounter add sheet=Guard at=D1")
    await cave.refuse("ann /redo", "nothing to redo")


async def test_a_redo_never_shows_where_a_foe_has_secretly_gone(cave):
    await cave.do("referee /encounter option name=fog value=on")
    await cave.do('referee /map new layout=".#....../.#....../.#....../........"')
    await cave.do("referee /map place name=Mara at=A1")
    await cave.do("referee /encounter add sheet=Rat at=H4")
    assert "Rat" in (await cave.do("ann /move to=A4")).public
    await cave.do("ann /undo")
    await cave.do("referee /move who=Rat to=G4")
    await cave.refuse("ann /redo", "nothing to redo")


async def test_a_redo_is_not_kept_where_the_secret_move_changed_the_same_figure(cave):
    await cave.do('referee /encounter add sheet="Guard, Items (5 gp)" at=B1')
    await cave.do('referee /give item="9 gp" who=world to=Mara')
    await cave.do('ann /give item="1 gp" to=Guard')
    await cave.do("ann /undo")
    await cave.do('referee /give item="50 gp" who=world to=Guard')
    await cave.refuse("ann /redo", "nothing to redo")


async def erase(server, user):
    await server.click(user, "Erase", (await server.do(f"{user} /privacy delete")).message)


async def test_an_erased_name_is_not_kept_in_what_was_undone(cave):
    await cave.do("referee /encounter referee member=bo")
    assert "Undone: Bo is now a referee" in await cave.do("referee /undo")
    await cave.do("referee /redo")
    await erase(cave, "bo")
    row = await cave.store.encounters.open_in(cave.channel.id)
    assert not [entry async for page in cave.store.log.pages(row.id) for entry in page if "Bo " in entry.report_json]


async def logged_lines(server):
    row = await server.store.encounters.open_in(server.channel.id)
    entries = [entry async for page in server.store.log.pages(row.id) for entry in page]
    return [line.text for entry in entries for line in entry.report.lines]


async def test_an_erasure_leaves_the_undoing_of_somebody_whose_name_holds_the_erased_one(cave):
    for user, name in (("bo", "Bo"), ("ann", "Big Bo")):
        await cave.bot.engine.run(
            Caller.bot_in(await cave.store.encounters.open_in(cave.channel.id))._replace(user=cave.users["referee"].id),
            SetReferee(member=cave.users[user].id, member_name=name),
        )
        await cave.do("referee /undo")
    await erase(cave, "bo")
    undone = {text for text in await logged_lines(cave) if text.startswith("Undone")}
    assert undone == {"Undone: Big Bo is now a referee"}


async def test_an_erased_name_is_taken_out_of_an_undo_that_an_earlier_format_logged(cave, monkeypatch):
    def pack_as_format_2(report):
        return pack_report(replace(report, lines=[replace(line, quoted_owners=None) for line in report.lines]))

    monkeypatch.setattr("bot.engine.pack_report", pack_as_format_2)
    await cave.do("referee /encounter referee member=bo")
    await cave.do("referee /undo")
    assert "Undone: Bo is now a referee" in await logged_lines(cave)
    await erase(cave, "bo")
    assert not [text for text in await logged_lines(cave) if "Bo " in text]


@pytest.fixture
async def fight(server):
    """Mara (Ann's) is on turn; then come Wolf and Doc (Bo's)."""
    await server.do("referee /encounter open")
    await server.do("ann /join sheet=Mara")
    await server.do('referee /encounter add sheet="Wolf, HP 50"')
    await server.do('bo /join sheet="Doc, HP 50"')
    await server.do('referee /initiative roll rolled="20 10 1"')
    return server


async def test_the_next_player_is_pinged_and_gets_their_whole_time(fight):
    await fight.do("referee /encounter remove name=Wolf")
    await fight.do(SKIP)
    await fight.wait(3000)
    await erase(fight, "ann")
    [ping] = told(fight, "A player has left")
    assert pinged(fight, ping) == ["bo"]
    assert "Mara" not in ping.content
    await fight.wait(1000)
    assert not told(fight, "No word from Doc")
    await fight.wait(2700)
    assert told(fight, "No word from Doc")


async def test_the_autopilot_goes_on_after_an_erasure(fight):
    await fight.do("referee /encounter option name=autopilot value=foes")
    await erase(fight, "ann")
    assert await on_turn(fight) == ["Doc"]
