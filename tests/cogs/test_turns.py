"""Turns, effects and undo."""


async def test_next_pings_the_next_controller_once_and_names_who_follows(fight):
    await fight.refuse("bo /next", "not yours")
    await fight.do("ann /next")
    said = await fight.do("referee /next")
    assert "Turn: Doc" in said
    assert [user.id for user in said.message.message.mentions] == [fight.users["bo"].id]
    said = await fight.do("bo /next")
    assert "Round 2 · Next: Pirate" in said
    assert "Round 2 · Turn: Mara" in fight.tracker().content


async def test_removing_everybody_leaves_a_valid_encounter(fight):
    assert "the fight ends" in await fight.do("referee /encounter remove name=everyone")
    assert "Nobody is here" in fight.tracker().content


async def test_a_sides_turn_ends_when_each_player_is_done(fight):
    await fight.do("referee /initiative end")
    await fight.do("referee /encounter option name=turns value=sides")
    said = await fight.do('referee /initiative roll rolled="6 1"')
    assert "Turn: party" in said
    assert len(said.message.message.mentions) == 2
    said = await fight.do("ann /next")
    assert "Still to finish: Doc" in said
    assert [user.id for user in said.message.message.mentions] == [fight.users["bo"].id]
    await fight.refuse("ann /next", "finished already")
    assert "Turn: foes" in await fight.do("bo /next")
    await fight.do("referee /next")
    assert "Turn: foes" in await fight.do("referee /next")


async def test_ending_the_fight_offers_to_clear_the_foes(fight):
    await fight.do("referee /encounter add sheet=Sniper hidden=true")
    await fight.do("referee /initiative end")
    assert (await fight.click("ann", "Clear the foes")).refused
    await fight.click("referee", "Clear the foes")
    assert [who.name for who in (await fight.scene()).combatants] == ["Mara", "Doc", "Sniper"]
    await fight.do("referee /encounter add sheet=Boss")
    assert "no foes left" in await fight.click("referee", "Clear the foes")


async def test_a_list_acts_as_one_reply_and_one_undo_step(fight):
    await fight.do('referee /encounter add sheet="Goon 777777, Revolver" count=3')
    await fight.do('referee /damage target="Goon 2" amount=60')
    before = (await fight.scene()).encounter
    said = await fight.do('referee /attack who="Goon 1-3" target=Mara situation=aimed rolled="1 1 1  1 2 1"')
    assert ["Goon 1 misses" in said, "Goon 2" in said.public, "Goon 3 misses" in said] == [True, False, True]
    assert "Goon 2 is passed over" in said
    await fight.do("referee /undo")
    assert (await fight.scene()).encounter == before


async def test_effects_modify_rolls_replace_rivals_and_come_off(fight):
    await fight.do("ann /effect add target=Mara name=blessed dm=2")
    await fight.do("referee /effect add target=everyone name=dim")
    await fight.do('referee /effect add target=Pirate name="full cover"')
    await fight.do('referee /effect add target=Pirate name="half cover"')
    said = await fight.do('ann /attack target=Pirate rolled="1 1 1"')
    assert ["+2 blessed" in said, "-1 dim" in said, "-1 half cover" in said, "full" in said] == [
        True,
        True,
        True,
        False,
    ]
    await fight.do("ann /effect remove target=Mara name=bless")
    await fight.refuse("ann /effect remove target=Mara name=bless", "no effect on Mara")
    await fight.refuse("ann /effect add target=Mara name=prone until=later", "3 rounds")


async def test_undo_brings_back_an_effect_that_a_turn_ended(fight):
    await fight.do("referee /effect add target=Doc name=prone", until="end of Mara's turn")
    await fight.do("ann /next")
    said = await fight.do("ann /undo")
    assert "Undone: End of turn: Mara" in said
    assert "Turn: Mara" in said
    assert "prone" in await fight.do("ann /status name=Doc")
    await fight.do("ann /redo")
    assert "prone" not in await fight.do("ann /status name=Doc")


async def test_a_player_undoes_only_their_own_newest_action(fight):
    await fight.do("ann /dodge")
    await fight.do("bo /dodge")
    await fight.refuse("ann /undo", "only their own")
    await fight.refuse("bo /undo steps=2", "only their own")
    await fight.do("bo /undo")
    await fight.refuse("ann /redo", "only their own")
    await fight.do("ann /undo")


async def test_undo_goes_50_deep_and_a_new_action_ends_redo(fight):
    states = []
    for distance in range(1, 53):
        states.append((await fight.scene()).encounter)
        await fight.do(f"referee /range distance={distance}")
    await fight.refuse("referee /undo steps=51", "1 to 50")
    await fight.do("referee /undo steps=50")
    assert (await fight.scene()).encounter == states[2]
    await fight.refuse("referee /undo", "nothing to undo")
    await fight.do("referee /redo")
    await fight.do("referee /redo")
    assert (await fight.scene()).encounter == states[4]
    await fight.do("ann /dodge")
    await fight.refuse("referee /redo", "nothing to redo")
    await fight.refuse("referee /undo steps=4", "Only 3 steps")


async def test_whoever_holds_the_game_up_is_nudged_once_across_restarts(fight):
    def nudges():
        return [message for message in fight.history() if "The game is waiting" in message.content]

    await fight.do('referee /encounter option name=remind value="24 h"')
    await fight.wait(23 * 3600)
    await fight.do("bo /dodge")
    assert not nudges()
    await fight.restart()
    await fight.wait(2 * 3600)
    await fight.restart()
    await fight.wait(48 * 3600)
    [nudge] = nudges()
    assert [user.id for user in nudge.mentions] == [fight.users["ann"].id]
    await fight.click("ann", "End turn", nudge)
    await fight.wait(25 * 3600)
    assert len(nudges()) == 2
