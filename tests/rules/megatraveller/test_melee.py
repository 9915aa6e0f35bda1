import pytest

from tests.rules.table import refused


def test_the_defenders_skill_and_block_are_in_the_roll(table, needs):
    table.edit("Cooley", "Sword, Blade-2, Club, Brawling-1, Martial Arts-3")
    assert needs(weapon="Punch") == (7, {"Martial Arts": 3, "STR": 1, "Block": -1})
    assert needs(weapon="Club") == (7, {"Brawling": 1, "STR": 1, "Block": -1})
    table.edit("Thug", "Cutlass, Tonfa")
    assert needs(weapon="Sword") == (3, {"Blade": 2, "STR": 1, "Block": -2})
    table.edit("Thug", "Blade-1")
    assert needs(weapon="Sword") == (7, {"Blade": 2, "STR": 1, "defender's Blade": -1, "Block": -2})
    assert needs(weapon="Sword", situation="unaware") == (3, {"Blade": 2, "STR": 1})
    table.act("Thug", "drop", weapon="Cutlass")
    assert needs(weapon="Sword") == (7, {"Blade": 2, "STR": 1, "Block": -2})


def test_melee_closes_to_point_blank(table, needs):
    with refused("reaches 1.5 m"):
        table.attack("Cooley", "Thug", weapon="Punch", range="2")
    with refused("one target"):
        table.attack("Cooley", "foes", weapon="Punch")
    assert (
        "No effect on this attack: dark" in table.attack("Cooley", "Thug", "1 1", weapon="Punch", situation="dark").text
    )
    assert needs(weapon="Revolver")[0] == 11


@pytest.mark.parametrize(
    ("spot", "rolled", "bruises"),
    [("hard", "4 4", 1), ("hard", "1 2", 0), ("soft", "4 4", 0), (None, "4 4  3 3", 1), ("semi-hard", "4 4  3 4", 0)],
)
def test_a_punch_may_bruise_the_puncher(table, spot, rolled, bruises):
    table.attack("Cooley", "Thug", rolled, weapon="Punch", situation=spot)
    assert table["Cooley"].sheet.wounds.bruises == bruises


@pytest.mark.parametrize(("armour", "bruises"), [("Gloves", 0), ("Vacc Suit", 0), ("Cloth", 1)])
def test_hand_armour_spares_the_hand_and_the_roll(table, armour, bruises):
    table.edit("Cooley", armour)
    table.act("Cooley", "punch object", rolled="1 2" if bruises else None)
    assert table["Cooley"].sheet.wounds.bruises == bruises


@pytest.mark.parametrize(
    ("pane", "tech_level", "breaks", "points"),
    [
        ("glass", 12, True, (1, 0)),
        ("safety glass", 12, True, (0, 1)),
        ("resin", 5, False, (0, 1)),
        (None, 9, False, (0, 1)),
        (None, 8, True, (1, 0)),
    ],
)
def test_a_window_cuts_bruises_or_holds_by_its_pane(table, pane, tech_level, breaks, points):
    table.option("tech-level", str(tech_level))
    table.edit("Thug", "Gloves")
    assert ("breaks" in table.act("Cooley, Thug", "break window", situation=pane).text) == breaks
    bare, gloved = table["Cooley"].sheet.wounds, table["Thug"].sheet.wounds
    assert ((bare.cuts, bare.bruises), (gloved.cuts, gloved.bruises)) == (points, (0, 0))


def test_brawlers_kick_only_what_is_on_the_ground(table, needs):
    table.edit("Cooley", "Brawling-2")
    assert needs(weapon="Kick") == (11, {"STR": 1, "Block": -1})
    for word in ("prone", "tiny"):
        assert needs(weapon="Kick", situation=word) == (7, {"Brawling": 2, "STR": 1, "Block": -1})
    table.edit("Goon", "unconscious")
    assert needs(target="Goon", weapon="Kick") == (3, {"Brawling": 2, "STR": 1})
    table.edit("Cooley", "Martial Arts-1")
    assert table.attack("Cooley", "Thug", "4 4", weapon="Kick", situation="hard").modifiers()["Martial Arts"] == 1
    assert "Bruises" not in table.status("Cooley")


def test_a_butt_stroke_is_a_staff(table):
    table.edit("Cooley", "Carbine")
    told = table.attack("Cooley", "Thug", "4 4", weapon="Carbine", situation="butt stroke")
    assert "Penetration 3 against armour 0 goes clean through: damage 2" in told.text
    assert ("Non-lethal 2" in table.status("Thug"), "Carbine Shots 10/10" in table.status("Cooley")) == (True, True)
    with refused("takes a rifle"):
        table.attack("Cooley", "Thug", weapon="Revolver", situation="butt stroke")


def test_a_swung_rifle_is_a_bat_and_may_break(table):
    table.edit("Cooley", "Carbine, Mechanical-1")
    table.attack("Cooley", "Thug", "1 2", weapon="Carbine", situation="swung")
    assert "damage 3" in table.attack("Cooley", "Thug", "4 3  4 3 3", situation="swung").text
    assert "broken" not in table.status("Cooley")
    table.attack("Cooley", "Thug", "4 3  4 4 3", situation="swung")
    with refused("broken"):
        table.attack("Cooley", "Thug")
    table.act("Cooley", "repair", rolled="2 2")
    assert "Carbine broken" in table.status("Cooley")
    assert table.act("Cooley", "repair", rolled="2 3").modifiers() == {"Mechanical": 1, "DEX": 1}
    assert ("broken" in table.status("Cooley"), table.scene.clock) == (False, 1200)


def test_a_friend_may_repair_it_but_not_in_a_fight(fight):
    fight.edit("Thug", "broken")
    with refused("fight"):
        fight.act("Goon", "repair", target="Thug")
    fight.end_fight()
    fight.act("Goon", "repair", target="Thug", rolled="5 5")
    assert "broken" not in fight.status("Thug")


def test_a_bat_in_one_hand_is_a_club(table, needs):
    table.edit("Thug", "Bat")
    assert "damage 2" in table.attack("Thug", "Goon", "4 3", weapon="Bat", situation="one-handed").text
    assert needs(weapon="Punch")[1]["Block"] == -1
    table.effect("Thug", "one-handed")
    assert "Block" not in needs(weapon="Punch")[1]


@pytest.mark.parametrize(("rolled", "metres", "stunned"), [("3 3", 1, False), ("5 5", 3, False), ("6 5", 3, True)])
def test_a_shove_makes_room_and_may_stun(fight, next_round, rolled, metres, stunned):
    fight.act("Cooley", "shove", target="Thug", range="1", rolled=rolled)
    assert fight.scene.space.between(fight["Cooley"], fight["Thug"]) == metres
    assert ("stunned" in fight.status("Thug"), "unhurt" in fight.status("Thug")) == (stunned, True)
    assert "Actions 1/2" in fight.status("Cooley")
    next_round(fight)
    assert "stunned" not in fight.status("Thug")


@pytest.mark.parametrize("word", ["stunned", "bound", "immobile"])
def test_the_immobile_cannot_act(table, word):
    table.effect("Thug", word)
    with refused(f"is {word} and cannot act"):
        table.attack("Thug", "Cooley")


def test_a_swing_that_misses_never_risks_the_gun(table):
    table.edit("Cooley", "Rifle")
    assert "Mishap" not in table.attack("Cooley", "Thug", "1 1", weapon="Rifle", situation="swung").text


def test_a_blow_reaches_to_the_very_edge_of_point_blank(table, needs):
    assert needs(weapon="Punch", range="1.5")[0] == 7
    with refused("reaches 1.5 m"):
        needs(weapon="Punch", range="1.6")


@pytest.mark.parametrize(("weapon", "idle"), [("Kick", False), ("Punch", True)])
@pytest.mark.parametrize("word", ["tiny", "prone"])
def test_only_a_kick_cares_that_the_target_is_low(table, weapon, idle, word):
    told = table.attack("Cooley", "Thug", "1 1", weapon=weapon, situation=word)
    assert (f"No effect on this attack: {word}" in told.text) == idle
