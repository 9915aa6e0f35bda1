"""Forms, and the next step under a refusal or a private answer."""

import pytest

from cogs.draw.message import Message, Press
from tests.cogs.server import accepted, labels
from tests.wire import contract

BAD_ROWS = "\n".join(["." * 20] * 8 + ["..?" + "." * 17])


def part(opened, field):
    components = [row["component"] for row in opened.result.modal["components"]]
    return next(each for each in components if each["custom_id"] == field)


async def test_foes_are_added_in_one_form(server):
    await server.do("referee /encounter open rules=hostile-intent")
    assert (await server.click("ann", "Add foes")).refused
    accepted(await server.submit("referee", await server.click("referee", "Add foes"), listed=["Pirate"], count="3"))
    form = await server.click("referee", "Add foes")
    accepted(await server.submit("referee", form, sheet="Sniper 777777, Rifle", hidden=True))
    foes = [(who.name, who.hidden) for who in (await server.scene()).combatants]
    assert foes == [("Pirate 1", False), ("Pirate 2", False), ("Pirate 3", False), ("Sniper", True)]


async def test_a_refused_form_comes_back_with_its_picks(server):
    await server.do("referee /encounter open rules=hostile-intent")
    form = await server.click("referee", "Add foes")
    assert "whole number" in await server.submit("referee", form, listed=["Pirate"], count="two", hidden=True)
    again = await server.click("referee", "Correct it")
    assert [each["value"] for each in part(again, "listed")["options"] if each["default"]] == ["Pirate"]
    assert (part(again, "count")["value"], part(again, "hidden")["default"]) == ("two", True)
    accepted(await server.submit("referee", again, listed=["Pirate"], count="2"))
    assert part(await server.click("referee", "Add foes"), "count")["value"] == "1"


async def test_one_bad_row_loses_no_map_even_across_a_restart(fight):
    refused = await fight.submit("referee", await fight.do("referee /map new"), rows=BAD_ROWS)
    assert refused.refused
    assert (await refused.file()).decode() == BAD_ROWS
    again = await fight.click("referee", "Correct it")
    assert part(again, "rows")["value"] == BAD_ROWS
    await fight.restart()
    assert "form is gone" in await fight.click("referee", "Correct it")
    accepted(await fight.submit("referee", again, rows=BAD_ROWS.replace("?", ".")))
    assert len((await fight.scene()).encounter.map.grid.rows) == 9


@pytest.mark.parametrize("given", [{"layout": ["bar"]}, {"file": ("map.txt", b"...\n.#.")}, {"size": "9x9"}], ids=str)
async def test_the_maps_form_takes_a_ready_map_a_file_or_a_size(fight, given):
    accepted(await fight.submit("referee", await fight.do("referee /map new"), **given))
    assert (await fight.scene()).encounter.map
    assert "one of the three" in await fight.submit(
        "referee", await fight.do("referee /map new"), layout=["bar"], rows="."
    )


async def test_the_import_form_takes_a_file(fight):
    form = await fight.do("ann /character import")
    assert "Kit" in accepted(await fight.submit("ann", form, file=("kit.txt", b"Kit 777777, Medic-1")))


async def test_a_word_that_takes_a_number_is_asked_for_in_a_form(fight):
    menu = await fight.select("ann", (await fight.click("ann", "Attack")).message, "situation", "dim")
    form = await fight.click("ann", "Moving…", menu.message)
    options = form.result.modal["components"][-1]["component"]["options"]
    then = [option["value"] for option in options if option["label"] == "Attack"]
    assert "whole number" in await fight.submit("ann", form, **{"0": "fast", "then": then})
    said = await fight.submit("ann", await fight.click("ann", "Correct it"), **{"0": "20", "then": then})
    assert all(each in said.public for each in ("-2 moving", "-1 dim", "snap fire")), said


async def test_a_refusal_and_a_private_answer_bring_the_users_own_next_step(fight):
    for line in ("ann /attack target=Nobody", "ann /status", "ann /sheet"):
        assert labels((await fight.attempt(line)).message)[:2] == ["Mara: Attack Pirate · 92% · aimed", "End turn"]
    assert labels((await fight.attempt("bo /attack target=Nobody")).message) == []
    answer = (await fight.do("ann /status")).message
    assert "Turn: Pirate" in (await fight.click("ann", "End turn", answer)).public
    assert answer.id not in [each.id for each in fight.history()]


async def test_first_aid_that_may_be_tried_again_has_again(fight):
    await fight.do("referee /initiative end")
    await fight.do("referee /damage target=Mara amount=3")
    assert "fails" in await fight.do('bo /heal target=Mara rolled="1 1 1"')
    assert "first aid" in accepted(await fight.click("bo", "Again")).public


async def test_exploring_in_fog_before_initiative_has_move_and_map(server):
    await server.do("referee /encounter open rules=generic")
    await server.do("referee /map new layout=..#../..+../..#..")
    await server.do("referee /encounter option name=fog value=on")
    await server.do("ann /join sheet=Fighter at=A1")
    assert {"Move", "Map"} <= set(labels((await server.do("ann /move to=B2")).message))


async def test_a_referees_button_under_a_players_action_says_so(server):
    await server.do("referee /encounter open rules=generic")
    assert "Add foes (referee)" in labels((await server.do("ann /join sheet=Fighter")).message)


@pytest.mark.parametrize("old", ["more:", "go:attack:", "menu:add", "answer:duck", "help:nothing", "adventure:on"])
async def test_an_id_that_is_no_longer_drawn_points_to_the_newest_message(fight, old):
    row, scene = await fight.bot.engine.peek(fight.channel.id)
    verb, _, detail = old.partition(":")
    drawn = Message("Old", [[Press(verb, row.id, scene.turn.number, detail).button("Old")]])
    message = await fight.bot.get_partial_messageable(fight.channel.id).send(**drawn.arguments())
    said = await fight.click("ann", "Old", message)
    assert said.text == "⚠️ That button is no longer in use. Use the newest message."
    assert contract.meant("End turn", labels(said.message))
