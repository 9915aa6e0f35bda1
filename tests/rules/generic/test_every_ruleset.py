"""What came with the games that are data, and serves every ruleset: harm over time, units and diagonals."""

import pytest

from rules.games.registry import FROM_DATA, KEYS
from tests.rules.table import Table, refused


def two_on_a_map(key):
    table = Table(key, seed=0)
    table.map(size="20x20", scale="5 ft")
    table.add("Kit", side="party", at="A1")
    table.add("Foe", at="E5")
    return table


@pytest.mark.parametrize("key", KEYS)
def test_burning_harms_once_a_round_until_it_ends(key):
    table = two_on_a_map(key)
    table.effect("Foe", "burning 1", until="2 rounds")
    told = [table.initiative()]
    while table.scene.fight.round < 4:
        told.append(table.next())
    assert sum(each.text.count("Foe is burning: 1 damage") for each in told) == 2
    assert sum(len(each.report.harm) for each in told) >= 2


def test_one_whom_the_fire_fells_loses_the_turn():
    table = Table("generic")
    table.add("Foe, HP 3")
    table.join("Kit")
    table.effect("Foe", "burning 1d6")
    table.initiative("20 1  4")
    assert table.turn == "Kit"


def test_an_amount_must_be_dice_and_goes_only_with_a_condition_that_takes_one():
    table = two_on_a_map("generic")
    assert "only a label" in table.effect("Foe", "burning").text
    with refused("burning 1d6"):
        table.effect("Foe", "burning 1x")
    with refused("takes no amount"):
        table.effect("Foe", "stunned 3")


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(("diagonals", "far", "walk"), [("exact", 28, 21), ("equal", 20, 15), ("alternating", 30, 20)])
def test_diagonals_and_units(key, diagonals, far, walk):
    table = two_on_a_map(key)
    table.option("diagonals", diagonals)
    table.option("units", "feet")
    assert f"Foe {far} ft" in table.places("Kit")
    assert f"{walk} ft to D4" in table.move("Kit", "D4").text


def test_a_bare_distance_is_in_the_tables_units():
    table = two_on_a_map("5e")
    table.move("Kit", "15 south")
    assert table.where("Kit") == "A4"
    table.move("Kit", "2 squares south")
    assert table.where("Kit") == "A6"


@pytest.mark.parametrize("key", [key for key in KEYS if key not in FROM_DATA])
def test_a_ruleset_whose_rolls_take_no_dice_in_a_dm_says_so(key):
    table = two_on_a_map(key)
    assert "+2" in table.effect("Kit", "lucky", dm="2").text
    with refused("whole number"):
        table.effect("Kit", "lucky", dm="1d4")
