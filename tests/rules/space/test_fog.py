"""Fog: what players find, and what they may not know until then."""

import pytest

from rules.engine.report import PUBLIC, Viewer
from rules.files.encounters.export import export_document
from rules.requests.maps import Draw
from rules.views.map import map_view
from rules.views.places import chases
from tests.rules.space.test_fighting import ARMED
from tests.rules.space.test_moving import HI, ROOMS
from tests.rules.table import ANN, Table, refused


@pytest.fixture
def foggy():
    table = Table(HI, seed=1)
    table.option("fog", "on")
    table.map(ROOMS)
    table.join(ARMED[HI], at="A1")
    table.add("Guard", at="H2")
    table.add("Lurker", at="B2", hidden=True)
    return table


def test_in_fog_a_foe_is_hidden_until_seen_and_then_takes_turns(foggy):
    assert "Guard" not in foggy.initiative("6 1 1").public
    with refused("Nobody has seen H2"):
        foggy.move("Mara", "H2", by=ANN)
    foggy.move("Mara", "E2", by=ANN)
    told = foggy.act("Mara", "door", by=ANN)
    assert ("In sight: Guard at H2" in told.public, "Lurker" in told.public) == (True, False)
    foggy.next()
    assert foggy.turn == "Guard"


def test_in_fog_a_move_stops_where_it_reveals_somebody(foggy):
    foggy.place("Guard", "I1")
    foggy.do(Draw(what="floor", squares="F2"))
    assert "In sight: Guard" in foggy.move("Mara", "A5", by=ANN).public
    assert foggy.where("Mara") == "A3"


def test_one_who_walks_into_the_dark_is_not_followed(foggy):
    foggy.place("Guard", "E2")
    told = foggy.move("Guard", "I5")
    assert (told.public, told.report.private) == ("Guard moves out of sight", True)
    assert foggy.places("Guard", ANN) == "Out of sight"
    with refused("nobody has seen yet"):
        foggy.attack("Mara", "Guard", by=ANN)


def test_a_players_export_holds_only_what_has_been_seen(foggy):
    before = export_document(foggy.scene, Viewer(ANN))
    foggy.do(Draw(what="wall", squares="H4-I5"))
    foggy.place("Guard", "I1")
    assert export_document(foggy.scene, Viewer(ANN)) == before
    assert "...o.#..." in str(before)


def test_lifting_the_fog_reveals_only_those_whom_it_hid(foggy):
    foggy.option("fog", "off")
    assert (foggy["Guard"].hidden, foggy["Lurker"].hidden) == (False, True)
    foggy.option("fog", "on")
    assert foggy["Guard"].hidden


def test_in_fog_a_bearing_goes_as_far_as_has_been_seen(foggy):
    foggy.do(Draw(what="wall", squares="F2"))
    assert "Nobody had seen farther" in foggy.move("Mara", "12 m east", by=ANN).public
    assert foggy.where("Mara") == "E1"
    with refused("Nobody has seen I1"):
        foggy.move("Mara", "6 m east", by=ANN)
    foggy.do(Draw(what="door", squares="F2"))
    assert "In sight: Guard" in foggy.move("Mara", "6 m east", by=ANN).public
    assert foggy.where("Mara") == "F2"


def test_in_fog_only_the_first_player_may_arrive_in_the_dark(foggy):
    with refused("Nobody has seen H1"):
        foggy.join("Kit", at="H1")


def test_smoke_in_the_dark_is_on_no_players_map_or_export(foggy):
    foggy.add(ARMED[HI].replace("Mara", "Sapper"), at="I5")
    foggy.attack("Sapper", "I1", "6 6 3", weapon="Smoke Grenade")
    assert [len(map_view(foggy.scene, viewer).clouds) for viewer in (Viewer(ANN), Viewer(referee=True))] == [0, 1]
    assert "thick smoke" not in str(export_document(foggy.scene, Viewer(ANN)))


@pytest.fixture
def lost(foggy):
    """The guard has been seen, and has gone back into the dark."""
    foggy.place("Guard", "E2")
    foggy.place("Guard", "G2")
    assert not foggy["Guard"].hidden
    return foggy


def test_a_stray_grenade_in_the_dark_names_no_square_and_nobody_in_its_smoke(lost):
    lost.add(ARMED[HI].replace("Mara", "Sapper"), at="I5")
    told = lost.attack("Sapper", "H5", "3 3 1 7 1", weapon="Smoke Grenade", situation="aimed")
    assert ("Guard is in thick smoke" in told.text, " off, " in told.text) == (True, True)
    assert ("Guard" in told.public, " off, " in told.public) == (False, False)


def test_a_door_that_is_worked_from_the_dark_is_not_announced(lost):
    lost.do(Draw(what="door", squares="H1"))
    told = lost.act("Guard", "door", target="H1")
    assert ("opens the door at H1" in told.text, "H1" in told.public) == (True, False)


def test_a_charge_out_of_the_dark_does_not_say_from_how_far(lost):
    told = lost.attack("Guard", "Mara", weapon="Unarmed")
    assert ("first moves" in told.text, "first moves" in told.public) == (True, False)


def test_players_flee_from_nobody_in_the_dark(lost):
    with refused("knows of no foe"):
        lost.move("Mara", "away", by=ANN)


def test_the_fallen_see_nothing(foggy):
    foggy.damage("Mara", "40")
    foggy.place("Guard", "C1")
    assert foggy["Guard"].hidden


def test_a_chase_into_the_dark_shows_no_gap(foggy):
    foggy.vehicle("Ground Car", name="Chaser", driver="Mara", at="A1")
    foggy.vehicle("Ground Car", name="Getaway", at="C1", speed=10)
    foggy.command("vehicle-turn", "Mara", destination="Getaway", speed=0)
    assert chases(foggy.scene, PUBLIC)
    foggy.place("Getaway", "I1")
    assert not chases(foggy.scene, PUBLIC)
    foggy.edit("Getaway", "Heading 90")
    foggy.edit("Getaway", "Speed 1")
    foggy.place("Getaway", "G1")
    assert "from Getaway" not in foggy.rest("6 s").public
