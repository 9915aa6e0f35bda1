"""Hidden combatants and secret rolls."""

import pytest

from tests.cogs.server import labels


@pytest.fixture
async def ambush(fight):
    await fight.do(
        'referee /encounter add sheet="Sniper 777777, Gun Combat-2, Rifle" hidden=true side=lurkers rolled=5'
    )
    return fight


def public(server):
    return "\n".join(message.content for message in server.history("ann"))


async def test_the_hidden_are_nowhere_for_players(ambush):
    await ambush.refuse(
        "ann /attack target=Sniper", "no combatant or vehicle called “Sniper”. Choose from (?!.*Sniper)"
    )
    await ambush.refuse("ann /attack target=lurkers", "no combatant")
    assert not {"Sniper", "lurkers"} & set(await ambush.suggestions("ann /attack", "target"))
    assert "Sniper" not in await ambush.do("ann /status")
    assert "Sniper" in await ambush.do("referee /status")
    assert "Sniper" not in ambush.tracker().content


async def test_it_takes_no_turn_and_acts_unflagged_when_the_referee_chooses(ambush):
    assert "Hidden, and yet to act: Sniper" in await ambush.do("referee /status")
    said = await ambush.do("referee /next")
    assert "Turn: Pirate" in said.public
    assert "free to act at any time this round: Sniper" in said
    assert not (await ambush.do("referee /aim who=Sniper")).public
    assert not (await ambush.do("referee /undo")).public
    assert not (await ambush.do("referee /damage target=Sniper amount=1")).public
    assert "Sniper" not in public(ambush)
    assert "Sniper" not in (await (await ambush.do("ann /encounter log")).file()).decode()
    said = await ambush.do("referee /attack who=Sniper target=Mara")
    assert "Sniper comes out of hiding" in said.public
    assert "off turn" not in said
    assert "Sniper" in ambush.tracker().content


@pytest.mark.parametrize(
    ("rules", "sheet", "wounds", "named"),
    [("star-frontiers", "Thug, STA 40", "STA 17/40", False), ("palladium", "Thug", "HP 7/20", True)],
)
async def test_a_foes_wound_modifier_shows_only_where_players_need_its_total(server, rules, sheet, wounds, named):
    await server.do(f"referee /encounter open rules={rules} range=1")
    await server.do("ann /join sheet=Mara")
    await server.do(f'referee /encounter add sheet="{sheet}"')
    await server.do(f'referee /encounter edit name=Thug change="{wounds}"')
    said = await server.do("referee /attack who=Thug target=Mara")
    assert ("wound" in said.public) == named
    assert "wound" in await server.click("referee", "Details", said.message)
    assert wounds not in public(server)


async def test_a_command_that_names_the_hidden_keeps_its_options_private(ambush):
    said = await ambush.do('referee /damage target="Mara, Sniper" amount=2')
    assert said.messages[0].ephemeral
    assert "2 damage to Mara" in said.public
    assert "Sniper" not in said.public


async def test_typed_dice_are_kept_private_only_if_some_were_for_the_hidden(ambush):
    assert not (await ambush.do('referee /attack who=Pirate target=Mara rolled="1 1 1"')).messages[0].ephemeral
    await ambush.do("referee /initiative end")
    said = await ambush.do('referee /initiative roll rolled="6 2 3 1"')
    assert said.messages[0].ephemeral
    assert "Turn: Mara" in said.public


async def test_again_repeats_no_hidden_name_to_a_player(ambush):
    await ambush.do("referee /initiative end")
    await ambush.do('referee /aim who="Pirate, Sniper"')
    assert "Sniper" not in await ambush.click("ann", "Again")


async def test_set_up_stays_private_in_undo_and_the_log(fight):
    await fight.do("referee /encounter add sheet=Assassin")
    assert not (await fight.do("referee /undo")).public
    assert "Assassin" not in (await (await fight.do("ann /encounter log")).file()).decode()


async def test_the_referee_hears_what_the_table_does_not(ambush):
    await ambush.do('referee /effect add target=Sniper name=prone until="1 min"')
    said = await ambush.do('referee /rest time="2 min"')
    assert "Ended for Sniper" in said
    assert "Sniper" not in said.public


@pytest.mark.parametrize("line", ["/roll dice=1d1+41", '/check skill=Medic dm=39 rolled="1 2"'])
@pytest.mark.parametrize(
    ("secret", "roller_sees", "referee_sees"), [("self", 1, 0), ("referee", 1, 1), ("blind", 0, 1)]
)
async def test_a_secret_roll_is_seen_by_those_it_is_for(fight, line, secret, roller_sees, referee_sees):
    total = "42" if "roll " in line else "45"

    async def in_log(user):
        return f"= {total}" in (await (await fight.do(f"{user} /encounter log")).file()).decode()

    said = await fight.do(f"bo {line} secret={secret}")
    assert said.messages[0].ephemeral
    assert (f"= {total}" in said, f"= {total}" in said.public) == (roller_sees, False)
    assert [await in_log("referee"), await in_log("ann")] == [referee_sees, False]
    assert roller_sees or not await in_log("bo")
    assert ("Reveal (referee)" in labels(said.message)) == referee_sees
    if referee_sees:
        await fight.restart()
        assert (await fight.click("bo", "Reveal")).refused
        revealed = await fight.click("referee", "Reveal")
        assert [f"= {total}" in revealed, "Rolled by Bo" in revealed] == [True, True]
    assert total not in (await fight.do("referee /undo")).public.replace(str(fight.users["ann"].id), "")


async def test_a_roll_for_the_referee_needs_an_encounter(server):
    await server.refuse("ann /roll dice=d6 secret=referee", "/encounter open")
