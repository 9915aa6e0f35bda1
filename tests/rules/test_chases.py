"""Vehicles on the map: travel, steering for something, walls and ramming."""

import io

import pytest
from PIL import Image

from cogs.draw.map.picture import map_picture
from cogs.draw.map.road import road_picture
from cogs.draw.map.words import who_is_where
from rules.choices.courses import speeds_of
from rules.engine.report import PUBLIC
from rules.requests.auto import Auto
from rules.requests.chases import Chase
from rules.requests.flow import RollInitiative
from rules.requests.maps import NewMap, PlacePieces, typed_map
from rules.requests.vehicles import Leave
from rules.views.board import board_of
from rules.views.map import map_view
from tests.rules.table import Table, refused


def road(key="hostile-intent", model="Ground Car", speeds=(60, 60), gap="100"):
    table = Table(key, seed=1)
    table.option("turns", "single")
    table.join("Kit")
    table.add("Foe")
    table.vehicle(model, name="Chaser", driver="Kit", speed=speeds[0])
    table.vehicle(model, name="Getaway", driver="Foe", speed=speeds[1])
    table.do(Chase(pursuer="Chaser", quarry="Getaway", gap=gap))
    return table


def gap(table):
    return table.scene.space.between(table["Kit"], table["Foe"])


def end_round(table):
    now = table.scene.fight.round
    while table.scene.fight.round == now:
        told = table.next()
    return told


def drive(table, who="Kit", **options):
    return table.command("vehicle-turn", who, **options)


@pytest.mark.parametrize(
    ("key", "model", "gained"), [("hostile-intent", "Ground Car", 50), ("star-frontiers", "Ground Car", 30)]
)
def test_all_travel_together_as_the_round_ends(key, model, gained):
    table = road(key, model)
    table.initiative()
    drive(table, speed=90)
    assert gap(table) == 100
    assert "Chaser is 100 m behind Getaway, gaining" in board_of(table.scene, PUBLIC).setting
    told = end_round(table).public
    assert ("Getaway travels" in told, f"Chaser is {100 - gained} m behind Getaway" in told) == (True, True)
    assert gap(table) == 100 - gained


def test_with_no_turn_order_one_travels_at_its_own_command():
    table = road()
    drive(table, "Foe")
    assert gap(table) == 200
    assert "Chaser is 200 m behind Getaway, keeping pace" in board_of(table.scene, PUBLIC).setting


@pytest.mark.parametrize(
    ("speeds", "start", "words"),
    [
        ((30, 60), "100", "Chaser is 150 m behind Getaway, falling back"),
        ((90, 60), "52", "Chaser is alongside Getaway"),
        ((120, 60), "40", "Chaser is 60 m ahead of Getaway"),
    ],
)
def test_a_chase_is_told_in_plain_words_and_drawn_as_a_road(speeds, start, words):
    table = road(speeds=speeds, gap=start)
    table.initiative()
    assert words in end_round(table).public
    assert words in board_of(table.scene, PUBLIC).setting
    view = map_view(table.scene, PUBLIC)
    listing = who_is_where(view, 2000)
    assert [each for each in (words, f"{speeds[0]} kph", "60 kph") if each not in listing] == []
    assert table.where("Chaser") not in listing
    assert Image.open(io.BytesIO(map_picture(view)[1])).size == road_picture(view).size


def test_toward_picks_the_free_course_that_ends_nearest():
    table = road(gap="25")
    table.initiative()
    drive(table, destination="Getaway")
    assert (table["Chaser"].speed, table["Chaser"].heading) == (75, 0)
    drive(table, "Foe", destination="away")
    assert table["Getaway"].speed > 75


def test_toward_turns_no_further_than_is_free():
    table = road(speeds=(10, 0))
    table.initiative()
    drive(table, destination="Z600", speed=10)
    assert table["Chaser"].heading == 270
    with refused("one or the other"):
        drive(table, destination="Z600", turn=10)


def walled(key, speed):
    table = Table(key, seed=1)
    table.join("Kit")
    table.do(NewMap(map=typed_map(2, None, "#####/...../...../...../.....")))
    table.vehicle("Ground Car", name="Car", driver="Kit", speed=speed, at="C5", heading="north")
    return table


@pytest.mark.parametrize(("key", "dice"), [("hostile-intent", "6d6"), ("star-frontiers", "3d10")])
def test_a_wall_stops_it_by_the_collision_rule(key, dice):
    table = walled(key, 60)
    told = drive(table)
    assert "Car hits a wall at 60" in told.public
    assert dice in [line.sum.dice for line in told.report.lines if line.sum]
    assert (table["Car"].speed, table.scene.space.where(table["Kit"])) == (0, "C2")


def test_toward_brakes_short_of_a_wall_and_a_flyer_passes_over():
    table = walled("hostile-intent", 10)
    assert "hits a wall" not in drive(table, destination="C2").public
    table.vehicle("Air/Raft", name="Raft", speed=30, at="A5", heading="north")
    table.edit("Raft", "Altitude 10")
    table.rest("6 s")
    assert table.scene.space.where(table["Raft"]).endswith("north of A1")


def test_it_may_leave_the_grid_and_come_back():
    table = walled("hostile-intent", 30)
    table.edit("Car", "Heading 180")
    drive(table)
    assert "south" in table.scene.space.where(table["Car"])
    table.edit("Car", "Heading 0")
    drive(table)
    assert table.scene.space.where(table["Car"]) == "C5"


def test_a_rest_of_a_minute_stops_it():
    table = road()
    table.rest("1 min")
    assert (table["Chaser"].speed, table["Getaway"].speed, gap(table)) == (0, 0, 100)


def test_a_ram_needs_them_to_meet_and_goes_by_the_closing_speed():
    table = road(speeds=(90, 60), gap="400")
    table.initiative()
    with refused("cannot meet Getaway this round"):
        table.act("Kit", "ram", target="Getaway")
    table.do(Chase(pursuer="Chaser", quarry="Getaway", gap="40"))
    told = table.act("Kit", "ram", target="Foe")
    assert "Chaser rams Getaway, closing at 30 kph" in told.public
    assert [line.sum.dice for line in told.report.lines if line.text.startswith("Collision")] == ["3d6", "3d6"]
    assert (table["Chaser"].speed, table["Getaway"].speed, gap(table)) == (60, 60, 1)


@pytest.mark.parametrize("key", ["hostile-intent", "star-frontiers"])
def test_a_driver_who_is_on_course_still_rams_only_once_a_round(key):
    table = road(key, speeds=(70, 60), gap="5")
    table.option("strict", "on")
    table.initiative("6 1")
    assert "rams Getaway" in table.act("Kit", "ram", target="Getaway").public
    table.edit("Chaser", "Speed 70")
    with refused("strict is on"):
        table.act("Kit", "ram", target="Getaway")


def test_head_on_the_speeds_add_up_and_both_stop():
    table = road("star-frontiers", speeds=(60, 40), gap="80")
    table.edit("Getaway", "Heading 180")
    assert "closing at 100 m/turn" in table.act("Kit", "ram", target="Getaway").public
    assert (table["Chaser"].speed, table["Getaway"].speed) == (0, 0)


def test_a_ram_steers_for_somebody_on_foot_and_harms_only_them():
    table = road(speeds=(30, 0), gap="900")
    table.add("Walker")
    table.do(PlacePieces(name="Walker", at="AJ490"))
    told = table.act("Kit", "ram", target="Walker")
    assert table["Chaser"].heading == 45
    assert [harm.victim for harm in told.report.harm] == [table["Walker"].id]


def test_what_cannot_be_is_refused_with_its_cause():
    table = Table("hostile-intent", seed=1)
    table.join("Kit")
    table.add("Foe")
    with refused("not driving"):
        table.act("Kit", "ram", target="Foe")
    table.vehicle("Ground Car", name="Car", driver="Kit", speed=30)
    with refused("not on a map"):
        table.act("Kit", "ram", target="Foe")
    with refused("not on a map"):
        drive(table, destination="Foe")
    with refused("cannot chase itself"):
        table.do(Chase(pursuer="Car", quarry="Car"))


@pytest.mark.parametrize(("square", "near"), [("C1", True), ("D1", False), ("A3", False)])
def test_a_vehicle_is_boarded_from_beside_it(square, near):
    table = Table("hostile-intent", seed=1)
    table.map("..../####/....")
    table.join("Kit")
    table.vehicle("Ground Car", name="Car", at="A1")
    table.place("Kit", square)
    table.initiative()
    table.option("strict", "on")
    if not near:
        with refused("has to move up to Car first"):
            table.board("Kit", "Car")
        table.option("strict", "off")
    assert ("has to move up" not in table.board("Kit", "Car").public) == near


def test_a_chase_names_those_whom_it_leaves_off_the_map():
    table = road()
    table.join("Doc")
    table.add("Lurker", hidden=True)
    assert "stay as they are: Doc. Use" in table.do(Chase(pursuer="Chaser", quarry="Getaway")).public


def test_nobody_is_rammed_through_a_wall():
    table = Table("hostile-intent", seed=1)
    table.map("./#/./.")
    table.join("Kit")
    table.add("Foe", at="A1")
    table.vehicle("Ground Car", name="Car", driver="Kit", speed=30, at="A4")
    with refused("cannot meet Foe"):
        table.act("Kit", "ram", target="Foe")


@pytest.mark.parametrize(("speeds", "start", "brakes"), [((80, 100), "300", True), ((60, 40), "400", False)])
@pytest.mark.parametrize(("key", "gun"), [("hostile-intent", "Snub Pistol"), ("star-frontiers", "Needler Pistol")])
def test_the_bot_closes_on_a_slow_or_slowing_quarry_and_does_not_pass_it(key, gun, speeds, start, brakes):
    table = road(key, speeds=speeds, gap=start)
    table.edit("Kit", gun)
    table.edit("Foe", "Battle Dress" if key == "hostile-intent" else "STA 100")
    table.do(RollInitiative())
    leads = []
    while table.scene.fight.round < 7:
        chaser, getaway = table.scene.vehicles
        if table.scene.is_turn_of(table["Kit"]):
            table.do(Auto())
        else:
            if brakes and getaway.speed:
                drive(table, "Foe", speed=speeds_of(table.scene, getaway)[0])
            table.next()
        chaser, getaway = table.scene.vehicles
        leads.append((chaser.at[1] - getaway.at[1]) * table.scene.space.map.scale)  # They drive north.
    assert -1 < min(leads) < 50


def test_stepping_out_of_a_flyer_is_flagged():
    table = road(model="Air/Raft")
    table.edit("Chaser", "Altitude 20")
    assert ["m up" in table.do(Leave(who=who)).public for who in ("Kit", "Foe")] == [True, False]
