"""Opening, filling, editing and closing an encounter."""

import re

import pytest

from rules.games.registry import KEYS
from tests.cogs.server import labels


async def test_opening_posts_and_pins_a_tracker(server):
    said = await server.do('ann /encounter open rules="Hostile Intent" name="Dock 9" range=short')
    assert "Dock 9 is open" in said.public
    [pinned] = server.channel.pinned_messages()
    assert pinned.id == server.tracker().id
    assert "Range 12 m" in pinned.content
    assert labels(pinned) == ["Join", "Add foes", "Status", "Undo"]
    await server.refuse("bo /encounter open rules=expanse", "open here already")


async def test_commands_say_what_is_missing(server):
    await server.refuse("ann /attack target=Pirate", "/encounter open")
    await server.refuse("ann /encounter open rules=traveler", "megatraveller")
    await server.refuse("ann /encounter open rules=hostile-intent range=far", "not a range")
    await server.do("referee /encounter open rules=hostile-intent")
    await server.refuse("referee /initiative roll", "/join")
    await server.refuse("referee /next", "/initiative roll")
    await server.refuse("ann /dodge", "/join")


@pytest.mark.parametrize(
    "line",
    [
        "/encounter add sheet=Thug",
        "/encounter edit name=Mara change=Medic-2",
        "/encounter option name=strict value=on",
        "/encounter referee member=ann",
        "/encounter close",
        "/initiative set name=Pirate value=9",
        "/initiative end",
        "/damage target=Pirate amount=3",
        "/rest time=1h",
        "/vehicle add model=ATV",
        "/effect add target=everyone name=dim",
        "/range distance=30",
    ],
)
async def test_the_referees_commands_are_closed_to_players(fight, line):
    await fight.refuse(f"ann {line}", "referee")
    await fight.do(f"referee {line}")


@pytest.mark.parametrize(
    "line",
    [
        "/attack who=Doc target=Pirate",
        "/encounter remove name=Doc",
        "/effect add target=Doc name=prone",
        "/sheet name=Doc change=Cutlass",
        "/range distance=5 who=Doc target=Pirate",
    ],
)
async def test_a_player_commands_only_their_own(fight, line):
    await fight.refuse(f"ann {line}", "not yours")
    await fight.do(f"bo {line}")


async def test_adding_is_private_numbered_and_averages_a_bare_name(fight):
    said = await fight.do("referee /encounter add sheet=Zed count=3")
    assert not said.public
    assert "Zed 1, Zed 2 and Zed 3 join the side foes" in said
    assert "average" in said
    assert "Zed 4 joins" in await fight.do("referee /encounter add sheet=Zed")
    assert "Kit joins the side party" in await fight.do("referee /encounter add sheet=Kit player=bo")
    assert "Kit" in await fight.do("bo /sheet name=Kit")


async def test_a_late_arrival_rolls_into_the_order(fight):
    await fight.do('bo /join sheet="Kit 777777" rolled=5')
    assert "Turn: Kit" in await fight.do("ann /next")


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("**x", r"\*\*x"),
        ("<@&1>", r"\<@&1>"),
        ("@everyone", "@\u200beveryone"),
        ("# big", r"\# big"),
        ("[a]https://b.c", "\\[a]https:\u200b//b.c"),
        ("||c||", r"\|\|c\|\|"),
        ("1. one", r"1\. one"),
        ("x' OR '1'='1", "x' OR '1'='1"),
    ],
)
async def test_names_stay_text(fight, name, sent):
    said = await fight.do("bo /join", sheet=f"{name}, Cloth")
    assert f"**{sent} joins" in said.message.content
    assert f"**{sent}**" in fight.tracker().content
    assert not said.message.message.mention_everyone
    assert not said.message.message.role_mentions


async def test_a_mention_in_an_edit_hands_a_combatant_over(fight):
    await fight.do("referee /encounter edit name=Pirate", change=f"controller <@{fight.users['bo'].id}>")
    await fight.do("bo /dodge who=Pirate")
    await fight.do('referee /encounter edit name=Pirate change="controller referee"')
    await fight.refuse("bo /dodge who=Pirate", "not yours")


async def test_a_sheet_is_private_and_a_change_is_announced(fight):
    assert not (await fight.do("ann /sheet")).public
    await fight.refuse("ann /sheet name=Pirate", "for its player and the referee")
    assert "Cutlass" in (await fight.do("ann /sheet change=Cutlass")).public
    assert "Cutlass" in await fight.do("ann /sheet")
    await fight.do("ann /sheet change=-Cutlass")
    assert "Cutlass" not in await fight.do("ann /sheet")
    assert "Cutlass" in await fight.do("bo /encounter log")
    assert not (await fight.do("referee /sheet name=Pirate change=Cloth")).public


async def test_a_manager_takes_over_and_referees_come_and_go(server):
    await server.do("ann /encounter open rules=expanse")
    await server.refuse("referee /encounter add sheet=Zed", "Only a referee")
    await server.do("referee /encounter referee member=referee")
    await server.do("ann /encounter referee member=ann remove=true")
    await server.refuse("ann /undo", "change of referees")
    await server.refuse("ann /encounter add sheet=Zed", "Only a referee")
    await server.refuse("referee /encounter referee member=referee remove=true", "needs a referee")


async def test_a_closed_encounter_comes_back_for_30_days(fight):
    old = fight.tracker()
    await fight.do("referee /encounter close")
    assert not fight.channel.pinned_messages()
    assert "closed" in await fight.click("ann", "End turn")
    await fight.wait(29 * 86400)
    await fight.clear_out()
    await fight.do("referee /encounter reopen")
    assert fight.tracker().id != old.id
    assert "Turn: Pirate" in await fight.click("ann", "Next")
    await fight.do("referee /encounter close")
    await fight.wait(31 * 86400)
    await fight.clear_out()
    await fight.refuse("referee /encounter reopen", "No encounter was closed")


async def test_a_thread_has_an_encounter_of_its_own(fight):
    await fight.bot.get_channel(fight.channel.id).send("Meanwhile")
    await fight.channel.last_message.create_thread(name="Side show")
    await fight.env.settle()
    [thread] = fight.channel.threads
    await fight.do("bo /encounter open rules=expanse", thread)
    await fight.do("ann /join sheet=Oliver", thread)
    assert "Oliver" in fight.tracker(thread).content
    assert "Oliver" not in await fight.do("ann /status")
    assert "Mara" not in await fight.do("ann /status", thread)


async def test_a_forum_post_has_an_encounter_of_its_own(server):
    forum = server.env.guild.create_forum_channel("campaigns")
    with server.env.time_context():
        await server.bot.get_channel(forum.id).create_thread(name="Chapter 1", content="It begins")
    await server.env.settle()
    [post] = forum.threads
    await server.do("referee /encounter open rules=expanse", post)
    await server.do("ann /join sheet=Oliver", post)
    assert "Oliver" in server.tracker(post).content


async def test_a_deleted_tracker_is_posted_again(fight):
    await fight.tracker().delete()
    await fight.do("ann /next")
    assert "Turn: Pirate" in fight.tracker().content
    assert [each.id for each in fight.channel.pinned_messages()] == [fight.tracker().id]


async def test_an_encounter_of_200_fits_discords_limits(fight):
    await fight.do("referee /encounter add count=197", sheet="*" * 46 + " 777777, Revolver")
    await fight.refuse("bo /join sheet=Kit", "200 combatants")
    await fight.do("referee /vehicle add model=ATV count=50")
    await fight.refuse("referee /vehicle add model=ATV", "50 vehicles")
    await fight.do("referee /initiative end")
    said = await fight.do("referee /initiative roll")
    assert (await said.file()).count(b"1d6") == 200
    for _ in range(12):
        await fight.do("referee /next")
    tracker = fight.tracker().content
    assert "◀" in tracker
    assert "foes 198 of 198 standing" in tracker
    page, rows = await fight.do("ann /status"), 0
    while True:
        rows += page.text.count("🟢")
        if "Next page" not in labels(page.message):
            break
        page = await fight.click("ann", "Next page", page.message)
    assert rows == 250
    assert "attached" in await fight.do("referee /attack who=foes target=Doc")
    assert len(await fight.suggestions("ann /attack", "target")) == 25


async def test_the_log_is_a_private_recap_that_keeps_undone_rolls(fight):
    await fight.do('ann /attack target=Pirate rolled="3 4 2 4 4"')
    await fight.do("ann /undo")
    said = await fight.do("bo /encounter log")
    whole = (await said.file()).decode()
    assert not said.public
    assert "(undone)" in said
    assert "Ann (undone)\nMara hits Pirate" in whole
    assert "(3, 4)" in whole
    assert "== Round 1 · Turn: Mara ==" in whole
    assert "STR 1/7" not in whole
    assert "STR 1/7" in (await (await fight.do("referee /encounter log")).file()).decode()


async def test_help_starts_in_five_steps_and_has_every_chapter(fight):
    assert "5. " in await fight.do("ann /help")
    assert "half cover" in await fight.do("ann /help topic=words")
    topics = await fight.suggestions("ann /help", "topic", "rulings")
    assert len(topics) == len(KEYS)
    for topic in topics:
        said = await fight.do("ann /help", topic=topic)
        assert "Snapfire's own house rulings" in said
        for chapter in ("Basics", "Actions", "Words", "Options"):
            said = await fight.click("ann", chapter, said.message)
            assert f": {chapter.lower()}" in said


@pytest.mark.parametrize("topic", ["map", "foes", "campaign", "threads"])
async def test_help_names_only_commands_that_exist(server, topic):
    named = re.findall(r"`/([a-z -]+)`|</([a-z -]+):", (await server.do("ann /help", topic=topic)).message.content)
    assert named
    assert {"".join(name) for name in named} <= {each.qualified_name for each in server.bot.tree.walk_commands()}
