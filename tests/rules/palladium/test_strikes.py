from fractions import Fraction

import pytest

from tests.rules.table import refused

FIVE = "1 1 1 1 1"  # A Battle Rifle's least damage.


def modifiers(table, **options):
    return table.attack("Reyes", "Dummy", "1", **options).modifiers("strike")


def test_a_strike_hits_at_5_or_the_option(table):
    assert "Reyes misses Dummy" in table.attack("Reyes", "Dummy", "4").text
    assert "Reyes hits Dummy" in table.attack("Reyes", "Dummy", f"5 3 {FIVE} 1").text
    table.option("to-hit", "8")
    assert "misses" in table.attack("Reyes", "Dummy", "7").text


def test_melee_adds_strike_and_a_gun_only_its_wp(table):
    table.edit("Reyes", "Strike +3, WP Rifle +1")
    assert modifiers(table) == {"WP Rifle": 1}
    assert modifiers(table, weapon="Knife") == {"Strike": 3}


def test_a_natural_20_hits_where_it_was_called_and_doubles_damage(table):
    table.attack("Reyes", "Dummy", f"20 {FIVE} 1", dm=-30, situation="left leg")
    assert "Left Leg HP 10/15 SDC 20/30" in table.status("Dummy")


def test_a_natural_1_misses(table):
    assert "misses" in table.attack("Reyes", "Dummy", "1", dm=30).text


def test_no_wp_off_hand_wild_and_burst_add_up(table):
    table.edit("Reyes", "-WP Rifle")
    expected = {"no WP Rifle": -4, "off hand": -2, "wild": -2, "burst": 1}
    assert modifiers(table, situation="off hand, wild, burst") == expected
    assert "Shots 27/30" in table.status("Reyes")


def test_a_burst_needs_three_rounds_and_a_gun_that_has_it(table):
    table.edit("Reyes", "Shots 2/30, Pistol")
    with refused("takes 3 rounds"):
        modifiers(table, situation="burst")
    with refused("cannot fire a burst"):
        modifiers(table, situation="burst", weapon="Pistol")


def test_two_bullets_meet_the_armour_alone_and_share_a_defence_and_an_injury(table):
    table.edit("Dummy", "Kevlar Vest, Defence dodge")
    table.attack("Reyes", "Dummy", "10 3  2 2 2 3 3  4 4 4 4 4  2  1", situation="burst")
    assert "Body HP 18/20 SDC 30/40" in table.status("Dummy")


def test_a_called_shot_needs_12_after_modifiers_and_a_lesser_hit_lands_at_random(table):
    table.attack("Reyes", "Dummy", f"10 {FIVE} 1", situation="left arm", dm=2)
    assert "Left Arm HP 8/10" in table.status("Dummy")
    table.attack("Reyes", "Dummy", f"12 9 {FIVE} 1", situation="left arm", dm=-1)
    assert "Right Leg HP 13/15" in table.status("Dummy")


@pytest.mark.parametrize(
    "options", [{"situation": "head, burst"}, {"situation": "head, wild"}, {"situation": "head", "weapon": "Grenade"}]
)
def test_some_attacks_cannot_be_called(table, options):
    with refused("called shot"):
        table.attack("Rebel", "Dummy", **options)


@pytest.mark.parametrize(
    ("face", "location"), list(enumerate(["head", *["body"] * 5, "right arm", "left arm", "right leg", "left leg"], 1))
)
def test_a_d10_gives_the_location(table, face, location):
    assert f"2 to the {location}" in table.attack("Reyes", "Dummy", f"10 {face} 2 1", weapon="Punch").text


@pytest.mark.parametrize(
    ("metres", "dm"), [("3", 2), ("3.1", 0), ("250", 0), ("251", -2), ("500", -2), ("501", -4), ("extreme", -4)]
)
def test_each_range_band_has_its_modifier(table, metres, dm):
    assert sum(modifiers(table, range=metres).values()) == dm


def test_beyond_range_or_through_full_cover_is_refused(table):
    with refused("reaches 750 m"):
        modifiers(table, range="751")
    with refused("full cover"):
        modifiers(table, situation="full cover")


RANGED = {"walking": -1, "running": -2, "sprinting": -4, "light cover": -2, "half cover": -4, "heavy cover": -6}
ALL = {"dim": -2, "dark": -4, "pitch black": -6, "tipsy": -2, "drunk": -4, "drugged": -4, "very drunk": -6}


@pytest.mark.parametrize(("word", "dm"), [*RANGED.items(), *ALL.items(), ("prone", -2)])
def test_each_word_counts_where_it_applies(table, word, dm):
    assert modifiers(table, situation=word) == ({} if word == "prone" else {word: dm})
    assert modifiers(table, situation=word, weapon="Knife") == ({} if word in RANGED else {word: dm})
    for answer in () if word in RANGED else ("dodge", "parry"):
        table.attack("Rebel", "Reyes", "10 3 1", weapon="Knife")
        assert table.command(answer, situation=word, rolled="20").modifiers(answer) == {word: dm}


def test_melee_ignores_range_and_closes_it(table):
    assert modifiers(table, weapon="Knife", range="900") == {}
    assert modifiers(table, weapon="Knife") == {}
    assert modifiers(table, weapon="Battle Rifle") == {"point blank": 2}


def test_a_word_that_does_nothing_is_flagged(table):
    told = table.attack("Reyes", "Dummy", "1", weapon="Knife", situation="full cover")
    assert "No effect in melee: full cover" in told.text


def test_goggles_cancel_the_light(table):
    table.edit("Reyes", "Night Vision Goggles")
    assert modifiers(table, situation="pitch black, tipsy") == {"tipsy": -2}


def test_lasting_cover_is_the_targets_and_a_typed_word_overrides(table):
    table.effect("Reyes", "heavy cover")
    table.effect("Dummy", "light cover")
    table.effect("everyone", "dim")
    table.effect("Reyes", "blessed", dm=1)
    assert modifiers(table) == {"light cover": -2, "dim": -2, "blessed": 1}
    assert modifiers(table, situation="half cover, dark") == {"half cover": -4, "dark": -4, "blessed": 1}


def test_an_attacks_words_stay_off_the_defence_but_effects_do_not(table):
    table.effect("Reyes", "tipsy")
    table.attack("Rebel", "Reyes", f"15 3 {FIVE}", situation="dark")
    assert table.command("dodge", rolled="20").modifiers("dodge") == {"tipsy": -2}


def test_the_odds_are_those_of_the_strike(table):
    assert table.size_up("Reyes", "Dummy").chance == Fraction(16, 20)
    assert table.size_up("Reyes", "Dummy", situation="half cover, dark").chance == Fraction(8, 20)
    assert table.size_up("Reyes", "Dummy", dm=-50).chance == Fraction(1, 20)


def test_a_percentile_skill_that_looks_like_a_weapons_is_pointed_out(table):
    assert "such as Rifle and Knife." in table.add("Hopeful, Rifle 60%, Knife 40%, Climb 50%").text
    assert "No weapon counts" not in table.add("Climber, Climb 50%, WP Rifle").text
