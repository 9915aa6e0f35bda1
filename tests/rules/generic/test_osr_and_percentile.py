"""The rules of `osr` and `percentile`, with scripted dice."""

from fractions import Fraction

import pytest

from tests.rules.table import ANN, Table, refused


@pytest.fixture
def osr():
    table = Table("osr")
    table.join("Brannoc, HP 9, AC 4, THAC0 17, STR 12, Death 12+, Sword")
    return table


def test_hit_dice_give_each_copy_its_hit_points_and_its_bonus(osr):
    osr.add("Lout, HD 2+1, Fist (1d4)", count=2, rolled="1 2  8 8")
    assert [osr[name].sheet.hp.full for name in ("Lout 1", "Lout 2")] == [4, 17]
    assert osr.attack("Lout 1", "Brannoc", "12").modifiers() == {"Fist": 2}


def test_thac0_hits_a_descending_ac_on_the_difference(osr):
    osr.add("Lout, HP 3, AC 5")
    assert "misses" in osr.attack("Brannoc", "Lout", "11").text
    assert "dead" in osr.attack("Brannoc", "Lout", "12 3").text


@pytest.mark.parametrize(("face", "state"), [("12", "injured"), ("11", "dead")])
def test_a_save_against_poison_uses_the_number_for_death(osr, face, state):
    osr.add("Asp, HP 3, Bite (+0, 1, Poison save or dead)")
    osr.attack("Asp", "Brannoc", f"19 {face}")
    assert state in osr.status("Brannoc")


def test_a_monster_saves_by_its_hit_dice_and_a_score_is_rolled_under(osr):
    osr.add("Lout, HP 20, HD 4")
    assert osr.command("check", "Lout", skill="Breath save", rolled="9").roll().goal == 12
    assert "succeeds" in osr.command("check", "Brannoc", skill="STR", rolled="12").text


def test_each_side_rolls_a_d6_each_round(osr):
    osr.add("Lout, HP 3", count=2)
    osr.initiative("2 5")
    assert osr.turn == "foes"
    osr.next()
    osr.next("6 1")
    assert osr.turn == "party"


@pytest.mark.parametrize(("faces", "verdict"), [("3 4", "holds"), ("4 4", "breaks")])
def test_morale_is_rolled_under_ml(osr, faces, verdict):
    osr.add("Lout, HP 3, ML 7", count=3)
    osr.initiative("5 2")
    told = osr.damage("Lout 1", 3, rolled=faces)
    assert f"Morale {verdict}" in told.public
    assert "ML" not in told.public


def test_each_day_of_rest_heals_a_little(osr):
    osr.damage("Brannoc", 8)
    osr.rest("2 days", situation="long", rolled="3 2")
    assert osr["Brannoc"].sheet.hp.left == 6


@pytest.fixture
def d100():
    table = Table("percentile")
    table.join("Harriet, HP 11, DEX 60, Sanity 55/99, Spot 55%, Law 40%, Dodge 40%, Knife (50%, 1d4+1)")
    table.add("Thing, HP 13, Armour 2, DEX 70, Claw (50%, 1d6)")
    return table


@pytest.mark.parametrize(
    ("skill", "situation", "rolled", "verdict"),
    [
        ("Spot", None, "1", "critical success"),
        ("Spot", None, "11", "extreme success"),
        ("Spot", None, "12", "hard success"),
        ("Spot", None, "28", "success"),
        ("Spot", None, "99", "failure"),
        ("Law", None, "96", "fumble"),
        ("Spot", "hard", "96", "fumble"),
        ("Spot", "extreme", "12", "failure"),
        ("Spot", "bonus", "74 2", "hard success"),
        ("Spot", "bonus", "70 10", "failure"),
        ("Spot", "penalty", "24 7", "failure"),
        ("Spot", "penalty", "20 10", "fumble"),
        ("Spot", "bonus, penalty", "24", "hard success"),
        ("DEX", None, "60", "success"),
    ],
)
def test_degrees_and_tens_dice(d100, skill, situation, rolled, verdict):
    assert d100.command("check", "Harriet", skill=skill, situation=situation, rolled=rolled).roll().verdict == verdict


@pytest.mark.parametrize(("rolled", "left"), [("55", 55), ("56 4", 51)])
def test_a_check_may_cost_a_counter_that_no_rest_fills(d100, rolled, left):
    d100.command("check", "Harriet", skill="Sanity 0/1d6", rolled=rolled)
    d100.rest("7 days", situation="long")
    assert f"Sanity {left}/99" in d100.status("Harriet")


def test_the_cost_may_be_typed_as_a_situation(d100):
    d100.command("check", "Harriet", skill="Sanity", situation="hard, 1/1d6", rolled="20")
    assert "Sanity 54/99" in d100.status("Harriet")


def test_a_contest_refuses_a_cost(d100):
    with refused("contest has no cost"):
        d100.command("check", "Harriet", skill="Sanity 0/1d6", against="Thing", rolled="80 40")


def test_only_a_counter_can_be_the_cost(d100):
    with refused("Sanity 55/99"):
        d100.command("check", "Harriet", skill="Spot 0/1d6")


def test_initiative_goes_by_dex_with_no_roll(d100):
    d100.initiative()
    assert d100.turn == "Thing"


@pytest.mark.parametrize(
    ("attack", "dodge", "left"), [("50", "40", 11), ("25", "40 3", 8), ("25", "20", 11), ("50", "41 3", 8)]
)
def test_a_blow_waits_for_its_dodge_and_the_better_degree_wins(d100, attack, dodge, left):
    d100.attack("Thing", "Harriet", attack)
    assert d100.scene.encounter.waiting
    d100.command("dodge", by=ANN, rolled=dodge)
    assert d100["Harriet"].sheet.hp.left == left


def test_the_referees_combatants_dodge_unasked_with_half_their_dex(d100):
    assert "Thing dodges" in d100.attack("Harriet", "Thing", "50 35").text
    d100.attack("Harriet", "Thing", "1 35")
    assert d100["Thing"].sheet.hp.left == 13 - (5 - 2)


def test_the_chance_of_a_blow_allows_for_the_dodge(d100):
    # Critical, extreme, hard and plain hits, each times the dodges of a lower degree.
    assert d100.size_up("Harriet", "Thing").chance == Fraction(1 * 99 + 9 * 93 + 15 * 83 + 25 * 65, 10_000)


def test_a_skill_that_the_sheet_lacks_is_not_rolled_against_nothing(d100):
    with refused("Did you mean Sanity"):
        d100.command("check", by=ANN, skill="SAN")
    assert "succeeds at Swim" in d100.command("check", by=ANN, skill="Swim", dm="20", rolled="20").public
