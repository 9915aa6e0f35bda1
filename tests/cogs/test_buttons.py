"""Playing by buttons and menus, and autocomplete."""

import pytest

from bot.practice import set_scenario
from cogs.draw.mentions import with_mentions
from cogs.draw.message import Message
from rules.games.registry import KEYS
from tests.cogs.server import accepted, controls, labels


def options(message, field):
    [menu] = [part for part in controls(message) if part["custom_id"].endswith(f":{field}")]
    return [option["value"] for option in menu["options"]]


async def test_a_round_is_played_by_buttons_alone(fight):
    others = ["Attack", "Move", "More", "Status", "Undo", "Details"]
    assert labels(fight.history()[-1]) == ["Mara: Attack Pirate · 92% · aimed", "End turn", *others]
    menu = await fight.click("ann", "Attack")
    menu = await fight.select("ann", menu.message, "situation", "half cover", "dim")
    said = await fight.click("ann", "Aim and attack", menu.message)
    assert "Mara" in said.public
    assert "-1 half cover" in said
    assert "snap fire" not in said
    assert labels(said.message) == ["End turn", "More", "Undo", "Details"]
    await fight.click("ann", "End turn")
    await fight.do('referee /encounter edit name=Pirate change="STR 7/7 DEX 7/7 END 3/7"')

    await fight.click("referee", "Defend")
    assert "Pirate" in accepted(await fight.click("referee", "Dodge")).public
    await fight.click("referee", "End turn")

    menu = await fight.select("bo", (await fight.click("bo", "More")).message, "action", "first aid")
    assert "first aid → Pirate" in menu
    assert "Pirate" in accepted(await fight.click("bo", "First aid", menu.message)).public
    assert "Round 2" in await fight.click("bo", "End turn")


async def test_a_menu_acts_once_and_survives_a_restart(fight):
    menu = await fight.select("ann", (await fight.click("ann", "Attack")).message, "target", "Doc")
    await fight.restart()
    said = await fight.click("ann", "Attack", menu.message)
    assert "Doc" in said.public
    assert menu.message.id not in [each.id for each in fight.history()]
    assert not said.message.interaction_metadata


async def test_a_menu_never_swaps_a_target_that_has_gone(fight):
    await fight.do("referee /encounter add sheet=Goon")
    menu = await fight.select("ann", (await fight.click("ann", "Attack")).message, "target", "Goon")
    await fight.do("referee /encounter remove name=Goon")
    assert "nothing was done" in await fight.click("ann", "Attack", menu.message)


async def test_a_long_list_of_targets_turns_pages(fight):
    await fight.do("referee /encounter add sheet=Goon count=40")
    menu = await fight.click("ann", "Attack", fight.tracker())
    assert "Goon 40" not in options(menu.message, "target")
    menu = await fight.select("ann", menu.message, "target", options(menu.message, "target")[-1])
    menu = await fight.select("ann", menu.message, "target", "Goon 40")
    assert "Goon 40" in (await fight.click("ann", "Attack", menu.message)).public


async def test_again_repeats_once_with_fresh_dice(fight):
    await fight.do("referee /initiative end")
    first = await fight.do('ann /attack target=Pirate dm=-9 rolled="1 1 1"')
    assert "not yours" in await fight.click("bo", "Again")
    second = await fight.click("ann", "Again")
    assert "-9 DM" in second
    assert "typed" not in second
    assert "not done twice" in await fight.click("ann", "Again", first.message)
    assert "Shots 5/7" in await fight.do("ann /status name=Mara")


async def test_stale_presses_are_refused(fight):
    ping, attack = fight.history()[-1], await fight.do("ann /aim")
    await fight.click("ann", "End turn", ping)
    for label, message in [*((each, ping) for each in labels(ping)[:5]), ("Again", attack.message)]:
        assert "earlier turn" in await fight.click("referee", label, message)
    assert "happened since" in await fight.click("referee", "Undo", attack.message)
    assert "Turn: Pirate" in await fight.click("bo", "Status")


async def test_a_stale_press_refreshes_only_a_tracker_that_is_behind(fight):
    def edits():
        return sum(each.method == "PATCH" and "/channels/" in each.path for each in fight.env.http_requests)

    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await fight.do("ann /next")
    behind = fight.tracker()
    assert "Turn: Mara" in behind.content
    assert (await fight.click("ann", "Next", behind)).refused
    assert "Turn: Pirate" in fight.tracker().content
    before = edits()
    assert (await fight.click("ann", "Next", fight.tracker())).refused
    assert edits() == before


async def test_a_turn_that_was_undone_does_not_lend_its_buttons_to_the_next(fight):
    undone = await fight.do("ann /next")
    await fight.click("ann", "Undo", fight.tracker())
    await fight.do("ann /next")
    assert "earlier turn" in await fight.click("referee", "End turn", undone.message)


async def test_a_button_works_after_a_restart_six_weeks_later(fight):
    await fight.restart()
    await fight.wait(42 * 86400)
    assert "Turn: Pirate" in await fight.click("ann", "Next", fight.tracker())


async def test_a_player_learns_no_figures_from_a_hit_and_the_referee_has_details(fight):
    said = await fight.do('ann /attack target=Pirate rolled="3 4 2 4 4"')
    assert "Pirate is injured" in said
    assert not any(secret in said.text + fight.tracker().content for secret in ("STR 1/7", "Jack", "rmour", "takes 6"))
    assert "STR" not in accepted(await fight.click("ann", "Details"))
    details = await fight.click("referee", "Details")
    assert "takes 6: STR 1/7" in details
    assert not details.public


async def test_autocomplete_offers_valid_input(fight):
    await fight.do("referee /encounter add sheet=Goon count=4")
    await fight.do('ann /attack target="Goon 3" rolled="1 1 1"')
    targets = await fight.suggestions("ann /attack", "target")
    assert targets[0] == "Goon 3"
    assert {"Goon 1-4", "foes"} <= set(targets)
    assert await fight.suggestions("ann /attack", "situation", "dim, half") == ["dim, half cover"]
    assert await fight.suggestions("ann /attack", "situation", "moving 20") == ["moving 20"]
    assert await fight.suggestions("ann /attack", "who") == ["Mara"]
    assert (await fight.suggestions("ann /attack", "weapon"))[0] == "Autopistol"
    assert await fight.suggestions("ann /attack who=Pirate", "weapon") == []
    assert await fight.suggestions("referee /encounter option name=turns", "value") == ["single", "sides"]


async def test_the_first_suggestion_never_rewrites_valid_input(fight):
    await fight.do("referee /encounter add sheet=Goon count=4")
    for line, option, typed in [
        ("/join", "sheet", "Kit 777777, Gun Combat-2"),
        ("/join", "sheet", "Piratess"),
        ("/sheet", "change", "-Cloth"),
        ("/attack", "target", "Goon 1-2"),
        ("/attack", "target", "Goon 2 at 4"),
        ("/encounter option name=remind", "value", "48 h"),
        ("/rest", "time", "1 day 6 h"),
        ("/effect add", "until", "start of Mara's turn"),
        ("/encounter add", "side", "partisans"),
    ]:
        assert (await fight.suggestions(f"referee {line}", option, typed))[:1] in ([], [typed])


async def test_a_suggestions_label_is_read_as_its_value(fight):
    [choice] = await fight.users["ann"].autocomplete(fight.channel, "attack", "situation", "half")
    assert "-1" in choice["name"]
    said = await fight.do('ann /attack target=Pirate rolled="1 1 1"', situation=f"{choice['name']}, dim")
    assert ["-1 half cover" in said, "-1 dim" in said] == [True, True]


@pytest.mark.parametrize("rules", KEYS)
async def test_every_autocomplete_answers_in_every_ruleset(server, rules):
    await set_scenario(server.seats, rules)
    answered = 0
    for command in server.bot.tree.walk_commands():
        for option in (each for each in getattr(command, "parameters", ()) if each.autocomplete):
            for user, typed in (("referee", ""), ("ann", "a, 9")):
                found = await server.suggestions(f"{user} /{command.qualified_name}", option.name, typed)
                assert len(found) <= 25
                answered += bool(found)
    assert answered > 40


async def test_the_commands_that_a_reply_names_are_tappable_after_a_restart_too(server):
    await server.restart()
    ids = {command.name: command.id for command in await server.bot.tree.fetch_commands()}
    assert f"</encounter open:{ids['encounter']}>" in (await server.attempt("ann /next")).message.content
    assert f"</join:{ids['join']}>." in (await server.do("ann /help")).message.content


@pytest.mark.parametrize(
    ("content", "tappable"),
    [
        ("Type /join first, or /map new.", "Type </join:1> first, or </map new:2>."),
        ("`/join` or `/join sheet:Kit`", "</join:1> or `/join sheet:Kit`"),
        ("No “x /join”, STR/join, /joined, /map or ```\n/join\n```", None),
        ("/join " * 300, None),
    ],
    ids=["named", "in code", "not named", "too long"],
)
def test_only_a_command_that_is_named_becomes_a_mention(content, tappable):
    mentions = {"join": "</join:1>", "map new": "</map new:2>"}
    assert with_mentions(Message(content), mentions).content == (tappable or content)
