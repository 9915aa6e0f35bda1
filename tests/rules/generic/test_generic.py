from fractions import Fraction
from random import Random

import pytest

from rules.games.registry import FROM_DATA, KEYS
from rules.requests.pools import ChangePool
from tests.rules.table import ANN, REFEREE, Table, refused


@pytest.fixture
def table():
    table = Table("generic")
    table.join(
        "Kit, HP 20, AC 15, Init +1, Stealth +4, Spot 55%, Slots 3/3, Axe (+5, 1d12+3), Gun (40%, 1d6, range 9 m)"
    )
    table.add("Foe, HP 7, AC 13, Stealth +1")
    return table


def hp(table, change, by=ANN, **options):
    return table.do(ChangePool(change=change, **options), by)


@pytest.mark.parametrize("change", ["=1000000", "-1000000", "+1000000", "=1d6+999999"])
def test_hp_refuses_more_than_a_sheet_holds(table, change):
    table.rng = Random(1)
    with refused("999,999"):
        hp(table, change)
    assert "HP =999999" in hp(table, "=999999").public


def test_damage_refuses_a_roll_past_the_limit(table):
    table.rng = Random(1)
    with refused("at most 1,000,000"):
        table.damage("Foe", "1d6+1000000")


def test_an_attack_hits_on_the_ac_which_only_the_referee_sees(table):
    assert "Kit misses Foe" in table.attack("Kit", "Foe", "7").public
    told = table.attack("Kit", "Foe", "8 1")
    assert [(line.sum.goal, line.players) for line in told.report.lines if line.text == "Axe"] == [
        (13, False),
        (None, True),
    ]
    assert "HP 3/7" in table.status("Foe")


@pytest.mark.parametrize(
    ("dm", "face", "verdict"), [(-30, "20 1", "hit, a natural 20"), (30, "1", "miss, a natural 1")]
)
def test_the_ends_of_a_d20_decide_by_themselves(table, dm, face, verdict):
    assert verdict in table.attack("Kit", "Foe", face, dm=dm).public


@pytest.mark.parametrize(
    ("weapon", "situation", "chance"),
    [
        ("Axe", None, Fraction(13, 20)),
        ("Axe", "advantage", 1 - Fraction(7, 20) ** 2),
        ("Axe", "disadvantage", Fraction(13, 20) ** 2),
        ("Axe", "advantage, disadvantage, half cover", Fraction(11, 20)),
        ("Axe", "20+", Fraction(6, 20)),
        ("Gun", "half cover", Fraction(3, 10)),
        ("Gun", "advantage", 1 - Fraction(6, 10) ** 2),
    ],
)
def test_the_chance_to_hit(table, weapon, situation, chance):
    assert table.size_up("Kit", "Foe", weapon=weapon, situation=situation).chance == chance


def test_lasting_cover_is_the_targets_and_hinders_only_shots(table):
    table.effect("Foe", "heavy cover")
    table.effect("Kit", "half cover")
    assert table.size_up("Kit", "Foe", weapon="Gun").chance == Fraction(1, 5)
    assert table.size_up("Kit", "Foe", weapon="Axe").chance == Fraction(13, 20)
    assert table.command("check", "Kit", skill="Stealth", rolled="10").roll().total == 14


def test_a_bare_name_is_hit_on_the_usual_number_and_tallies_its_harm(table):
    table.option("checks", "2d6")
    table.add("Rocks")
    assert table.size_up("Kit", "Rocks").rolls[0][1].goal == 8
    table.damage("Rocks", 500)
    assert table.status("Rocks").startswith("Damage 500 · injured")
    table.edit("Rocks", "down")
    assert not table.scene.is_able(table["Rocks"])


def test_a_contest_goes_to_the_higher_total(table):
    assert "Kit ties with Foe" in table.command("check", "Kit", skill="stealth", against="Foe", rolled="5 8").public
    assert "Kit loses to Foe" in table.command("check", "Kit", skill="Juggling", against="Foe", rolled="5 6").public
    with refused("same kind of roll"):
        table.command("check", "Kit", skill="Spot", against="Foe")


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        (["-7"], "HP 13/20"),
        (["-30", "+ 4"], "HP 4/20"),
        (["=12"], "HP 12/20"),
        (["=25"], "HP 25/25"),
        (["Temp =5", "-3"], "HP 20/20 Temp 2"),
        (["temp +5", "hp -8"], "HP 17/20 ·"),
        (["slots -1"], "Slots 2/3"),
        (["Slots -9", "Slots +1"], "Slots 1/3"),
    ],
)
def test_hp_changes_hit_points_and_counters(table, changes, shown):
    for change in changes:
        hp(table, change)
    assert shown in table.status("Kit")


def test_hp_rolls_dice_and_shows_them(table):
    hp(table, "-10")
    assert hp(table, "+2d4", rolled="1 3").roll().faces == [1, 3]
    assert "HP 14/20" in table.status("Kit")


@pytest.mark.parametrize(
    ("change", "cause"), [("7", "needs a sign"), ("Mana -1", "no counter"), ("-lots", "number or dice")]
)
def test_hp_refuses_with_the_cause(table, change, cause):
    with refused(cause):
        hp(table, change)


def test_setting_a_concealed_figure_tells_players_nothing_of_it(table):
    assert "5" not in hp(table, "=5", REFEREE, who="Foe").public


@pytest.mark.parametrize("key", [key for key in KEYS if key not in FROM_DATA])
def test_other_rulesets_say_what_to_use_in_place_of_hp(key):
    table = Table(key)
    table.join("Kit")
    with refused("/damage"):
        hp(table, "-7")


def test_the_low_may_go_first_and_delay_upwards(table):
    table.option("first", "low")
    table.option("initiative", "d6")
    table.initiative("1 5")
    assert table.turn == "Kit"
    with refused("comes after"):
        table.command("delay", "Kit", to=1)
    assert "delays to 6" in table.command("delay", "Kit").public
    assert table.turn == "Foe"
    table.next()
    assert table.turn == "Kit"
    with refused("plain dice"):
        table.option("initiative", "2d20k1")


def test_a_round_holds_as_many_attacks_as_the_sheet_says(table):
    table.edit("Kit", "Actions 2")
    table.option("strict", "on")
    table.initiative("9 1")
    table.attack("Kit", "Foe", "2")
    table.attack("Kit", "Foe", "2")
    with refused("no action left"):
        table.attack("Kit", "Foe", "2")


def test_a_player_who_is_down_keeps_the_turn_and_a_foe_does_not(table):
    table.add("Other")
    table.initiative("1 5 9")
    table.damage("Kit, Foe", 99)
    table.next()
    assert table.turn == "Kit"


def test_a_rest_restores_only_what_it_is_told_to(table):
    hp(table, "-7")
    hp(table, "Slots -2")
    table.rest("1 day")
    table.rest("8 h", situation="refill")
    assert "HP 13/20" in table.status("Kit")
    assert "Slots 3/3" in table.status("Kit")
    table.rest("8 h", situation="heal")
    assert "HP 20/20" in table.status("Kit")


def test_figures_may_follow_a_name_with_no_commas(table):
    table.add("Orc Chief HP 15 AC 13")
    assert (table["Orc Chief"].sheet.hp.full, table["Orc Chief"].sheet.ac) == (15, 13)
