"""Handing things over, and looting, in each game's own gear."""

import re

import pytest

from rules.games.registry import KEYS
from rules.requests.giving import Give
from rules.requests.roster import Remove
from rules.views.sheet import sheet_card, stat_line
from tests.rules.table import ANN, BO, REFEREE, Table, refused


@pytest.fixture
def hold():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777, Revolver, Items (Cr 50, Medkit x2)")
    table.join("Doc 666897", by=BO)
    table.add("Pirate 777777, Revolver, Shots 2/6, Items (Cr 20, Keycard)", count=2)
    return table


@pytest.mark.parametrize(
    ("key", "gear"),
    [
        ("hostile-intent", "Frag Grenade"),
        ("hostile-intent", "Bomb (3d6, thrown, blast 3)"),
        ("star-frontiers", "Frag Grenade"),
        ("palladium", "Grenade"),
    ],
)
def test_thrown_grenades_leave_the_same_count_everywhere(key, gear):
    table = Table(key, seed=1)
    table.join(f"Mara, {gear} x3")
    name = gear.partition(" (")[0]
    for left in (2, 1, 0):
        table.add("Foe")
        table.attack("Mara", "Foe", weapon=name, range="30")
        table.do(Remove(name="Foe"))
        line = stat_line(table.scene, table["Mara"])
        assert re.search(rf"{name}(?: \(.*\))?(?: x([0-9]))?", line)[1] == (None if left == 1 else str(left))
        assert f"{name} x{left}" in table.status("Mara")
        assert "/3" not in " ".join(sheet_card(table.scene, table["Mara"]).rows)
        copy = table.rules.sheets.read(f"Copy, {line}", table.scene.catalogue).sheet
        assert [each.left for each in copy.weapons if each.name == name] == [left]


@pytest.mark.parametrize("key", KEYS)
def test_a_stock_foe_is_looted(key):
    table = Table(key, seed=1)
    sheets, catalogue = table.rules.sheets, table.scene.catalogue
    stock = next(line for line in catalogue.stock.values() if sheets.gear(sheets.read(f"Foe, {line}", catalogue).sheet))
    table.join("Kit, Items ()")
    table.add(f"Foe, {stock}, Items (Cr 1,500, Keycard x2)")
    table.edit("Foe", "surrendered")
    before = table["Foe"].sheet
    assert "Kit takes Cr 200 and Keycard from Foe" in table.do(Give(item="cr200, key", to="Kit", who="Foe"), ANN).public
    table.do(Give(item="everything", to="Kit"), ANN)
    kit, foe = table.scene.combatants
    assert sheets.gear(kit.sheet) == sheets.portable(before) != []
    assert (kit.sheet.items, foe.sheet.items, sheets.portable(foe.sheet)) == (before.items, [], [])


@pytest.mark.parametrize(
    ("key", "name", "three"),
    [
        ("hostile-intent", "Frag Grenade", "Frag Grenade x4, Frag Grenade Shots 3/4"),
        ("palladium", "Grenade", "Grenade x3"),
        ("star-frontiers", "Doze Grenade", "Doze Grenade 3"),
    ],
)
def test_part_of_a_stack_of_grenades_moves(key, name, three):
    table = Table(key, seed=1)
    table.join(f"Kit, {three}")
    table.join("Jo", by=BO)
    with refused("only 3"):
        table.do(Give(item=f"{name} x4", to="Jo"), ANN)
    assert f"Kit gives {name} x2 to Jo" in table.do(Give(item=f"{name} x2", to="Jo"), ANN).public
    with refused("only 1"):
        table.do(Give(item=f"{name} x2", to="Jo"), ANN)
    table.do(Give(item=name, to="Jo"), ANN)
    with refused("only 3"):
        table.do(Give(item=f"{name} x4", to="Kit"), BO)


def test_loot_keeps_its_state(hold):
    hold.damage("foes", 16)
    assert "Revolver, Cr 20 and Keycard from Pirate 2" in hold.do(Give(item="everything", to="Doc"), BO).public
    assert "Shots 2/6" in hold.status("Doc", by=BO)
    assert "Items (Cr 40, Keycard x2)" in stat_line(hold.scene, hold["Doc"])


def test_refusals_name_the_cause(hold):
    for user, giving, cause in [
        (ANN, Give(item="Medkit, Cr 51", to="Doc"), "only Cr 50"),
        (ANN, Give(item="Cr -5", to="Doc"), "more than 0"),
        (ANN, Give(item="Sword", to="Doc"), "no piece of gear or item called “Sword”"),
        (ANN, Give(item=",", to="Doc"), "Say what changes hands"),
        (ANN, Give(item="Medkit", to="Nobody"), "no combatant"),
        (ANN, Give(item="Medkit", to="Mara", who="Mara"), "both give and take"),
        (ANN, Give(item="Medkit", to="Mara"), "No fallen or surrendered foe"),
        (BO, Give(item="Medkit", to="Doc", who="Mara"), "not yours"),
        (BO, Give(item="Medkit", to="Mara"), "nothing to take from Doc"),
        (REFEREE, Give(item="Keycard", to="Doc"), "Say who gives"),
    ]:
        with refused(cause):
            hold.do(giving, user)


@pytest.mark.parametrize("who", ["Pirate 1", "Pirate 2"], ids=["standing", "fled"])
def test_a_refusal_does_not_tell_what_a_foe_carries(hold, who):
    hold.edit("Pirate 2", "fled")
    with refused("not yours") as carried:
        hold.do(Give(item="Keycard", to="Doc", who=who), BO)
    with refused("not yours") as made_up:
        hold.do(Give(item="x", to="Doc", who=who), BO)
    assert str(carried.value) == str(made_up.value)
