"""Loot: several purses, the menu, the plan of a handover, and what clearing the foes discards."""

import pytest

from rules.menus import loot
from rules.menus.menu import Menu
from rules.requests.giving import Give
from rules.requests.handover import plan_handover
from rules.requests.roster import ClearFoes, Remove
from rules.sheets.items import held
from rules.views.things import things_of
from tests.rules.table import ANN, Table, refused


@pytest.fixture
def table():
    table = Table("hostile-intent")
    table.join("Mara 777777")
    table.add("Captain 777777, Items (Cr 1500, Keycard)")
    table.add("Pirate 777777, Items (Cr 50, Keycard)", count=2)
    table.edit("foes", "surrendered")
    return table


def purses(table):
    return [item.amount if (item := held(who.sheet, "Cr")) else 0 for who in table.scene.combatants]


def loot_menu(table, item=None):
    menu = Menu({"item": [item]} if item else {})
    loot.fill(menu, table.scene, table.scene.viewer(ANN))
    return menu


@pytest.mark.parametrize(
    ("item", "after"),
    [
        ("Cr", [1600, 0, 0, 0]),
        ("Cr 1520", [1520, 0, 30, 50]),
        ("Cr 50", [50, 1500, 0, 50]),
        ("Cr 50, Cr 50", [100, 1500, 0, 0]),
        ("everything", [1600, 0, 0, 0]),
    ],
)
def test_money_comes_from_every_purse_and_an_exact_sum_from_its_owner(table, item, after):
    table.do(Give(item=item, to="Mara"), ANN)
    assert purses(table) == after


def test_too_much_is_refused_with_the_total(table):
    with refused("only Cr 1600"):
        table.do(Give(item="Cr 1601", to="Mara"), ANN)


def test_counted_items_are_gathered_too(table):
    table.do(Give(item="Keycard", to="Mara"), ANN)
    assert held(table["Mara"].sheet, "Keycard").amount == 1
    table.do(Give(item="Keycard x2", to="Mara"), ANN)
    assert held(table["Mara"].sheet, "Keycard").amount == 3


def test_the_menu_counts_equal_purses_and_takes_from_the_owner_that_it_names(table):
    menu = loot_menu(table, "Cr 50")
    assert "Cr 50 (on 2 of them)" in menu.notes[0]
    assert menu.selectors["item"].hints["Cr 50"] == "Pirate 1's and Pirate 2's"
    table.do(menu.offers[""].request, ANN)
    assert purses(table) == [50, 1500, 0, 50]
    table.do(loot_menu(table, "Cr 1550").offers[""].request, ANN)
    assert purses(table) == [1600, 0, 0, 0]


@pytest.mark.parametrize(
    ("key", "sheet", "found"),
    [
        ("hostile-intent", "Hits 9, Tusks (2D), Teeth (1D), Hide (armour 3), Power Fist (3D)", ["Power Fist"]),
        ("hostile-intent", "777777, Items (Poison, Horn, Hide)", ["Poison", "Horn", "Hide"]),
        ("generic", "HP 9, Rotting Fist (+2, 1d6), Hooves (+2, 1d4), Sharp Teeth (+2, 1d4), Club (+2, 1d6)", ["Club"]),
        ("generic", "HP 9, Items (Poison, Iron Spike)", ["Poison", "Iron Spike"]),
    ],
)
def test_parts_of_the_body_are_no_loot_but_items_of_the_same_name_are(key, sheet, found):
    table = Table(key)
    table.join("Mara")
    table.add(f"Beast, {sheet}")
    table.edit("Beast", "surrendered")
    assert things_of(table.scene, table["Beast"]) == found
    table.do(Give(to="Mara"), ANN)
    assert things_of(table.scene, table["Mara"]) == found


def test_a_plan_changes_nothing(table):
    before = table.scene.encounter.model_dump_json()
    taker, *givers = table.scene.combatants
    planned = plan_handover(table.scene, table.scene.viewer(ANN), givers, taker)
    assert [share.moved for share in planned.shares] == [["Cr 1500", "Keycard"], *[["Cr 50", "Keycard"]] * 2]
    assert table.scene.encounter.model_dump_json() == before


@pytest.mark.parametrize("clearing", [ClearFoes(), Remove(name="foes")])
def test_clearing_the_foes_says_what_it_discards(table, clearing):
    table.do(Give(to="Mara", who="Pirate 1-2"), ANN)
    assert "Discarded with them: Captain's Cr 1500 and Keycard." in table.do(clearing).public


def test_clearing_looted_foes_warns_of_nothing(table):
    table.do(Give(to="Mara"), ANN)
    assert "Discarded" not in table.do(ClearFoes()).text


def test_nothing_changes_hands_while_a_hit_waits():
    table = Table("palladium", seed=1)
    table.join("Reyes, Items (Rope)")
    table.add("Thug")
    table.attack("Thug", "Reyes", rolled="15", range="1")
    assert table.scene.encounter.waiting
    with refused("waiting for an answer from Reyes"):
        table.do(Give(item="Rope", to="Thug"), ANN)
