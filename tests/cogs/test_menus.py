"""What the menus and the next steps offer."""

import pytest

from bot.practice import set_scenario
from rules.games.registry import FROM_DATA, KEYS, ruleset
from tests.cogs.server import accepted, controls, labels
from tests.cogs.test_characters import keep
from tests.cogs.test_whole_fights import blue


def options(said, field):
    lists = [part for part in controls(said.message) if part["custom_id"].endswith(f":{field}")]
    return {option["value"]: option.get("description") for part in lists for option in part["options"]}


async def hostile(server, *sheets, foe="Pirate"):
    """Ann's combatant is first in the order."""
    await server.do("referee /encounter open rules=hostile-intent range=10")
    for sheet in sheets:
        await server.do("ann /join", sheet=sheet)
    await server.do("referee /encounter add", sheet=foe)
    return await server.do("referee /initiative roll", rolled="6" + " 1" * len(sheets))


async def test_a_usual_turn_takes_two_taps_and_a_double_tap_acts_once(fight):
    await fight.do('referee /encounter edit name=Pirate change="Combat Armour"')
    ping = fight.history()[-1] if blue(fight.history()[-1]) else fight.history()[-2]
    assert "not yours" in await fight.click("bo", "Attack Pirate · 92% · aimed", ping)
    said = accepted(await fight.click("ann", "Attack Pirate · 92% · aimed", ping))
    assert "snap fire" not in said
    assert "(Short), aimed" in said
    assert "not done twice" in await fight.click("ann", "Attack Pirate · 92% · aimed", ping)
    assert blue(said.message) == ["End turn"]
    assert "Turn: Pirate" in await fight.click("ann", "End turn", said.message)


async def test_an_undo_gives_the_turns_buttons_back(fight):
    await fight.do('ann /attack target=Pirate rolled="1 1 1"')
    assert blue((await fight.do("ann /undo")).message) == ["Mara: Attack Pirate · 92% · aimed"]


async def test_an_empty_gun_makes_reload_the_blue_button_but_not_a_concealed_one(fight):
    await fight.do('referee /encounter edit name=Pirate change="Revolver Shots 0/6"')
    await fight.do('referee /encounter edit name=Mara change="Autopistol Shots 0/7"')
    assert blue((await fight.do("referee /effect add target=Doc name=blessed")).message) == ["Mara: Reload Autopistol"]
    ping = await fight.do("ann /next")
    assert blue(ping.message) == ["Pirate: Attack Mara"]
    menu = await fight.click("referee", "Attack Mara")
    assert (menu.public, blue(menu.message)) == ("", ["Reload Revolver"])


async def test_targets_show_the_chance_the_range_and_the_cover(fight):
    await fight.do("referee /map new layout=......../......o./........")
    for name, at in (("Mara", "A2"), ("Doc", "A1"), ("Pirate", "H2")):
        await fight.do(f"referee /map place name={name} at={at}")
    menu = await fight.click("ann", "Attack")
    assert options(menu, "target")["Pirate"] == "83% · 10.5 m · half cover · unhurt"
    assert not {"half cover", "difficult", "thrown", "stun grenade", "zero g"} & set(options(menu, "situation"))
    assert "72% to hit with an aim" in await fight.select("ann", menu.message, "situation", "dim")


async def test_an_aim_is_offered_only_where_it_helps_and_there_is_time(server):
    await hostile(server, "Thug")
    menu = await server.select("ann", (await server.click("ann", "Attack")).message, "weapon", "Cudgel")
    assert labels(menu.message) == ["Attack", "Moving…"]
    assert labels((await server.select("ann", menu.message, "weapon", "Revolver")).message)[0] == "Aim and attack"
    await server.do("referee /encounter close")
    await set_scenario(server.seats, "expanse")
    assert labels((await server.click("referee", "Attack")).message) == ["Attack", "Threshold…"]


async def test_a_word_that_rules_out_an_earlier_pick_takes_its_place(fight):
    menu = await fight.select("ann", (await fight.click("ann", "Attack")).message, "situation", "dark")
    menu = await fight.select("ann", menu.message, "situation", "dim", "dark")
    said = await fight.click("ann", "Attack", menu.message)
    assert ("-1 dim" in said, "dark" in said) == (True, False)


async def test_off_turn_the_menu_says_so_and_under_strict_it_does_not_open(fight):
    menu = await fight.click("bo", "Attack")
    assert ("Doc acts off turn" in menu, blue(menu.message)) == (True, [])
    await fight.do("referee /encounter option name=strict value=on")
    assert "strict is on" in await fight.click("bo", "Attack")


async def test_a_move_goes_to_a_square_picked_by_column_and_row_or_through_a_door(fight):
    await fight.do("referee /map new layout=..#..../..+..../..#....")
    for name, at in (("Mara", "B2"), ("Doc", "A1"), ("Pirate", "G1")):
        await fight.do(f"referee /map place name={name} at={at}")
    menu = await fight.click("ann", "Move")
    assert "Mara opens the door at C2" in await fight.click("ann", "Open the door at C2", menu.message)
    menu = await fight.select("ann", (await fight.click("ann", "Move")).message, "column", "Column E")
    menu = await fight.select("ann", menu.message, "square", "E3")
    assert "to E3" in await fight.click("ann", "To E3", menu.message)


async def test_a_sides_turn_offers_each_player_a_tap_and_passes_over_those_who_have_fired(fight):
    await fight.do("referee /initiative end")
    await fight.do('referee /encounter add sheet="Goon 777777, Revolver"')
    await fight.do("referee /encounter option name=turns value=sides")
    ping = await fight.do('referee /initiative roll rolled="6 1"')
    assert [label.partition(":")[0] for label in blue(ping.message)] == ["Mara", "Doc"]
    said = await fight.click("ann", "End turn")
    assert [label.partition(":")[0] for label in blue(said.message)] == ["Doc"]
    warning = await fight.click("referee", "End turn")
    assert (warning.text, warning.public) == ("Still to finish: Doc.", "")
    assert "Turn: foes" in (await fight.click("referee", "End the side's turn")).public
    said = await fight.do('referee /attack who=Pirate target=Mara rolled="1 1 1"')
    assert blue(said.message) == ["Goon: Attack Mara"]
    assert (await fight.click("referee", "Attack", said.message)).text.startswith("Goon")


async def test_after_an_answer_the_attacker_is_told_to_go_on(server):
    await server.do("referee /encounter open rules=palladium range=50")
    await server.do("ann /join sheet=Rifleman")
    await server.do("referee /encounter add sheet=Militiaman")
    await server.do('referee /initiative roll rolled="1 20"')
    hit = await server.do('referee /attack target=Rifleman rolled="10 3 1 1 1 1 1"')
    assert blue(hit.message) == ["Rifleman: Dodge"]
    said = await server.do("ann /dodge rolled=20")
    assert "Status" in {*labels(hit.message)} & {*labels(said.message)}
    assert "Over to Militiaman" in said
    assert [user.id for user in said.message.message.mentions] == [server.users["referee"].id]


@pytest.mark.parametrize("rules", KEYS)
async def test_the_last_foe_falls_and_the_party_is_patched_up(server, rules):
    catalogue = ruleset(rules).catalogue
    medic = next((name for name in catalogue.stock if "Medic" in name or "Doctor" in name), "Doc")
    await server.do(f"referee /encounter open rules={rules}")
    await server.do("ann /join", sheet=medic)
    await server.do("bo /join sheet=Patient")
    await server.do("referee /encounter add", sheet=f"Foe, {next(iter(catalogue.stock.values()))}")
    await server.do("referee /initiative roll")
    await server.do("referee /damage target=Patient amount=2", **{"situation": "sharp"} if rules == "palladium" else {})
    said = await server.do("referee /damage target=Foe amount=500")
    assert [user.id for user in said.message.message.mentions] == [server.users["referee"].id]
    assert "Only a referee" in await server.click("ann", "End fight")
    said = await server.click("referee", "End fight", said.message)
    if rules not in FROM_DATA:  # There, a bare sheet has no way to heal.
        assert blue(said.message) == ["First aid"]
        menu = await server.click("ann", "First aid", said.message)
        assert "Patient" in accepted(await server.click("ann", "First aid", menu.message)).public
    menu = (await server.click("referee", "Rest")).message
    [rest] = blue(menu)
    assert rest.startswith("Rest: " if rules in FROM_DATA else "Rest"), "a game with kinds of rest names one"
    said = await server.click("referee", rest, menu)
    assert "Time passes" in said.public
    assert "Removed: Foe" in await server.click("referee", "Clear the foes", said.message)


async def test_join_lists_saved_characters_first(server):
    await keep(server, "Vik 9A8777, Gun Combat-2, Rifle")
    await server.do("referee /encounter open rules=hostile-intent")
    assert "referee's" in await server.click("ann", "Add foes")
    await server.click("ann", "Join")
    assert "9A8777" in (await server.click("ann", "Join as Vik")).public


@pytest.mark.parametrize(("rules", "model"), [("hostile-intent", "Ground Car"), ("star-frontiers", "Ground Car")])
async def test_every_button_of_a_drivers_menu_works(server, rules, model):
    await server.do(f"referee /encounter open rules={rules}")
    await server.do("ann /join sheet=Kit")
    await server.do("referee /encounter add sheet=Goon")
    await server.do("referee /vehicle add name=Chaser driver=Kit speed=30", model=model)
    await server.do("referee /vehicle add name=Getaway driver=Goon speed=20", model=model)
    await server.do("referee /vehicle chase pursuer=Chaser quarry=Getaway gap=10")
    await server.do("referee /initiative set name=Kit value=12")
    ping = await server.do("referee /initiative roll")
    while not (await server.scene()).is_turn_of((await server.scene()).combatants[0]):
        ping = await server.do("referee /next")
    offered = labels((await server.click("ann", "Drive", ping.message)).message)
    assert {"Follow", "Get", "Faster:", "Brake:", "Left", "Right", "Ram"} <= {label.split()[0] for label in offered}
    for label in offered:
        menu = await server.click("ann", "Drive", ping.message)
        said = accepted(await server.click("ann", label, menu.message))
        assert "Chaser" in said.public
        assert label.startswith("Ram") or "Drive" not in labels(said.message)
        await server.do("referee /undo")


async def test_the_beaten_are_looted_a_thing_at_a_time_or_all_at_once(fight):
    await fight.do("referee /damage target=Pirate amount=50")
    assert blue((await fight.click("referee", "End fight")).message) == ["Loot"]
    menu = await fight.select("bo", (await fight.click("bo", "Loot")).message, "item", "Revolver")
    assert "Doc takes Revolver from Pirate" in (await fight.click("bo", "Take Revolver", menu.message)).public
    await fight.click("ann", "Loot")
    said = await fight.click("ann", "Take everything")
    assert "Mara takes Jack from Pirate" in said.public
    assert blue(said.message) == ["Clear the foes (referee)"]


async def test_a_referees_first_aid_falls_to_the_medic_and_treats_the_name_shown(fight):
    await fight.do("referee /initiative end")
    await fight.do("referee /damage target=Doc,Mara amount=3")
    menu = await fight.click("referee", "First aid")
    assert "Doc · first aid → Mara" in menu
    [targets] = [part["options"] for part in controls(menu.message) if part["custom_id"].endswith(":target")]
    assert [each["value"] for each in targets if each["default"]] == ["Mara"]
    assert "Mara" in (await fight.click("referee", "First aid", menu.message)).public


async def test_against_the_autopilot_a_player_ends_a_fight_once_it_is_decided(fight):
    await fight.do("referee /encounter option name=autopilot value=foes")
    await fight.refuse("ann /initiative end", "Only a referee")
    said = await fight.do("referee /damage target=Pirate amount=50")
    assert not said.message.message.mentions
    assert "The fight ends" in await fight.click("ann", "End fight", said.message)


@pytest.mark.parametrize("lurker", [True, False], ids=["a foe in the dark", "nobody in the dark"])
async def test_in_fog_the_likeliest_step_is_to_move_on(server, lurker):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do("ann /join sheet=Soldier")
    await server.do("referee /map new layout=......#.../......+.../......#...")
    await server.do("referee /map place name=Soldier at=B2")
    await server.do("referee /encounter option name=fog value=on")
    if lurker:
        await server.do("referee /encounter add sheet=Pirate at=J1")
    assert blue(server.tracker()) == ["Move"]
    await server.do("referee /initiative roll")
    ping = await server.do("ann /next")
    assert "Nobody is left" not in ping
    assert labels(ping.message)[:4] == ["Soldier: Explore", "End turn", "Move", "More"]
    assert "End fight" in labels((await server.click("referee", "More", ping.message)).message)
    menu = await server.click("ann", "Move", ping.message)
    assert "to F2" in await server.click("ann", blue(menu.message)[0], menu.message)
    assert blue((await server.click("ann", "Move")).message) == ["Open the door at G2"]


async def test_a_blast_that_would_catch_a_friend_is_flagged_and_never_the_single_tap(server):
    await hostile(server, "Kit 777777, Gun Combat-2, Athletics-4, Frag Grenade, Revolver", "Medic")
    await server.do("referee /map new size=12x3")
    for name, at in (("Kit", "A2"), ("Medic", "A1"), ("Pirate", "J2")):
        await server.do(f"referee /map place name={name} at={at}")
    assert "Revolver" not in blue((await server.do("ann /status")).message)[0]
    assert "blast" not in await server.click("ann", "Attack", server.tracker())
    await server.do("referee /map place name=Medic at=H1")
    assert blue((await server.do("ann /status")).message)[0].endswith("Revolver")
    menu = await server.click("ann", "Attack", server.tracker())
    assert "Revolver → Pirate" in menu
    menu = await server.select("ann", menu.message, "weapon", "Frag Grenade")
    assert ("The blast may catch Medic" in menu, blue(menu.message)) == (True, [])


@pytest.mark.parametrize(("rules", "mapped"), [("generic", True), ("hostile-intent", False)])
async def test_every_way_to_move_moves(server, rules, mapped):
    await server.do(f"referee /encounter open rules={rules}")
    if mapped:
        await server.do("referee /map new layout=bar")
    await server.do("ann /join sheet=Kit")
    await server.do("referee /encounter add sheet=Goon")
    ping = await server.do("referee /initiative roll")
    offered = labels((await server.click("referee", "Move", ping.message)).message)
    assert {"Toward", "Away"} <= {label.split()[0] for label in offered}
    for label in (each for each in offered if "door" not in each and each != "Map"):
        before = await server.scene()
        accepted(await server.click("referee", label, (await server.click("referee", "Move", ping.message)).message))
        assert _place(await server.scene()) != _place(before), label
        await server.do("referee /undo")


def _place(scene):
    return scene.space.between(*scene.combatants), [who.at for who in scene.combatants]


async def test_the_tracker_shows_a_hurt_limb(server):
    await server.do("referee /encounter open rules=palladium")
    await server.do("ann /join sheet=Civilian")
    said = await server.do('referee /damage target=Civilian amount=30 situation="left arm"')
    assert "from the left arm: Left Arm HP 0/" in said
    assert "Left Arm useless" in server.tracker().content


async def test_the_tracker_counts_a_group(server):
    await server.do("referee /encounter open rules=expanse")
    await server.do('referee /encounter add sheet="Picket, Size 3/5"')
    assert "reduced to 3 of 5" in server.tracker().content


async def test_a_test_of_the_total_is_set_apart_from_the_roll(server):
    assert "2d6 + 1 vs 8+" in await server.do('ann /odds roll dice="2d6+1 8+"')


async def test_loot_goes_to_somebody_with_room_and_is_offered_only_while_there_is_any(server):
    await server.do("referee /encounter open rules=star-frontiers")
    await server.do('ann /join sheet="Fighter, DEX 50"')
    await server.do('ann /join sheet="Scout, DEX 50"')
    await server.do('referee /encounter add sheet="Bandit, STA 10, Skeinsuit" count=3')  # Nobody wears two suits.
    said = await server.do('referee /damage target="Bandit 1, Bandit 2, Bandit 3" amount=90')
    for taker in ("Fighter", "Scout"):
        assert f"{taker} searches" in await server.click("ann", "Loot", said.message)
        said = accepted(await server.click("ann", "Take everything"))
    assert said.text.count("Left with") == 1
    assert "Loot" not in labels(said.message)


async def test_a_laser_is_turned_up_by_buttons(server):
    await server.do("referee /encounter open rules=star-frontiers range=10")
    await server.do('ann /join sheet="Rex, Human, Beam-3, Laser Pistol"')
    await server.do('referee /encounter add sheet="Ox, STR/STA 99/99"')
    await server.do('referee /initiative roll rolled="10 1"')
    [tap] = blue((await server.do("referee /next")).message)
    assert tap.endswith("setting 5")
    assert "Laser Pistol 15/20" in await server.click("ann", tap)
    menu = await server.click("ann", "Attack")
    assert labels(menu.message) == ["Attack, setting 5", "Attack", "Setting…"]
    assert "Laser Pistol 10/20" in await server.click("ann", "Attack, setting 5")
