"""Who is present from one fight to the next: those left behind by a map, the dead, and allies in a prep."""

import json

import pytest

from rules.engine.report import PUBLIC
from rules.files.encounters.export import export_file
from rules.files.encounters.preps import LoadPrep, prepare
from rules.files.encounters.reading import read_export, restore
from rules.games.registry import KEYS
from rules.requests.maps import RemoveMap
from rules.requests.roster import Remove
from rules.views.board import board_of
from tests.rules.table import ANN, REFEREE, Table, refused

TWO_ROOMS = "...#.../...#.../...#..."


def names(table):
    return [piece.name for piece in table.scene.pieces]


def bar(rules="generic"):
    workshop = Table(rules, seed=1)
    workshop.map("...../.....")
    workshop.add("Guard", at="E1")
    workshop.add("Porter", side="party", at="A2")
    return LoadPrep(prep=prepare(workshop.scene, REFEREE, "Bar"))


def dungeon(rules="generic"):
    """The Wolf is in sight, the Dragon is in the fog, and the Spider hides."""
    table = Table(rules, seed=1)
    table.option("fog", "on")
    table.map(TWO_ROOMS)
    table.join("Fighter", at="A1")
    table.add("Wolf", at="C1")
    table.add("Dragon", at="G3")
    table.add("Spider", at="B3", hidden=True)
    return table


def change_map(table, how):
    if how == "new":
        return table.map("..../....")
    return table.do(RemoveMap() if how == "remove" else bar(table.rules.key))


@pytest.mark.parametrize("rules", KEYS)
@pytest.mark.parametrize(
    ("how", "present"),
    [("new", ["Fighter", "Wolf"]), ("remove", ["Fighter", "Wolf", "Spider"]), ("prep", ["Fighter", "Guard", "Porter"])],
)
def test_the_unfound_stay_behind_in_secret(rules, how, present):
    table = dungeon(rules)
    told = change_map(table, how)
    assert names(table) == present
    assert "Dragon" in told.text
    assert "Dragon" not in told.public + table.initiative().text
    assert "Dragon" not in str(board_of(table.scene, PUBLIC))
    assert "Dragon" in str(board_of(table.scene, table.scene.viewer(REFEREE)))
    assert b"Dragon" not in export_file(table.scene, table.scene.viewer(ANN))[1]
    with refused("Dragon was left behind"):
        table.attack("Dragon", "Fighter")


def test_a_first_map_takes_everybody():
    table = Table("generic")
    table.add("Spider", hidden=True)
    table.add("Ogre, HP 1")
    table.damage("Ogre", 1)
    table.map(TWO_ROOMS)
    assert names(table) == ["Spider", "Ogre"]


def test_the_turn_of_one_who_is_left_behind_ends():
    table = dungeon()
    table.initiative("1 20 1 1")
    assert table.turn == "Wolf"
    told = table.do(bar())
    assert table.turn != "Wolf"
    assert "Dragon" not in told.public


def test_the_left_behind_come_back_as_they_were_under_a_free_name():
    table = dungeon()
    table.effect("Wolf", "Dazed", until="1 min")
    table.do(bar())
    table.add("Wolf")
    table.rest("1 h")
    table.initiative()
    table.place("Wolf 2", "C2")
    wolf = table["Wolf 2"]
    assert wolf.initiative is not None
    assert wolf.effects[0].until.clock == table.scene.clock + 60
    table.edit("left behind", "rejoin")
    assert table["Spider"].hidden
    assert table.scene.encounter.offstage == []


def test_the_left_behind_are_removed_in_secret():
    table = dungeon()
    table.do(bar())
    assert table.do(Remove(name="Wolf")).public == ""
    table.do(Remove(name="left behind"))
    assert table.scene.encounter.offstage == []


def test_a_vehicle_stays_and_returns_with_its_riders():
    table = dungeon("hostile-intent")
    table.vehicle("ATV", name="Truck", driver="Dragon")
    change_map(table, "new")
    assert names(table) == ["Fighter", "Wolf"]
    table.place("Dragon", "D2")
    assert table.scene.driver(table["Truck"]).name == "Dragon"


def test_an_export_keeps_the_left_behind_and_an_import_checks_them():
    table = dungeon()
    table.do(bar())
    _, data = export_file(table.scene, table.scene.viewer(REFEREE))
    scene, _ = restore(read_export(data), table.scene.catalogue, REFEREE)
    assert scene.encounter.offstage == table.scene.encounter.offstage
    document = json.loads(data)
    document["offstage"][0]["combatants"][0]["id"] = table["Fighter"].id
    with refused("used twice"):
        restore(read_export(json.dumps(document).encode()), table.scene.catalogue, REFEREE)


def test_a_prep_does_not_double_an_ally():
    table = dungeon()
    table.add("Porter, HP 9", side="party", at="A2")
    assert "not added again: Porter" in table.do(bar()).text
    table.do(bar())
    assert names(table) == ["Fighter", "Porter", "Guard", "Guard 2"]
    assert table["Porter"].sheet.hp.full == 9


def test_a_healing_rest_revives_a_foe_only_by_name():
    table = Table("generic")
    table.join("Thorin, HP 10")
    table.add("Ogre, HP 10")
    table.damage("everyone", 10)
    for who in (None, "everyone"):
        table.rest("7 days", situation="heal", who=who)
        assert (table["Thorin"].sheet.hp.left, table["Ogre"].sheet.hp.left) == (10, 0)
    table.rest("7 days", situation="heal", who="Ogre")
    assert table["Ogre"].sheet.hp.left == 10


def test_the_beaten_of_the_last_fight_use_up_no_typed_dice():
    table = Table("generic")
    table.add("Ogre, HP 10")
    table.add("Goblin")
    table.join("Thorin")
    table.add("Stranger")
    table.damage("Ogre", 10)
    table.edit("Goblin", "surrendered")
    table.initiative("15 4")
    assert [who.initiative for who in table.scene.combatants] == [None, None, 15, 4]


@pytest.mark.parametrize("rules", KEYS)
def test_no_length_of_rest_raises_a_slain_foe(rules):
    table = Table(rules, seed=1)
    table.add(next(iter(table.scene.catalogue.stock)))
    [foe] = table.scene.combatants
    table.damage(foe.name, 900)
    table.rest("1 year")
    assert table.scene.health(table[foe.name]).fallen


def test_vehicles_left_behind_count_toward_the_limit_so_that_all_can_come_back():
    table = Table("hostile-intent", seed=1)
    table.map(size="20x20")
    table.vehicle("ATV", name="Scout", hidden=True, at="A1")
    table.map(size="20x20")
    with refused("50 vehicles at most, counting any left behind"):
        table.vehicle("ATV", count=50)
    table.vehicle("ATV", count=49)
    table.edit("left behind", "rejoin")
    assert len(table.scene.vehicles) == 50
