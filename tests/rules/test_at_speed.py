"""Our rulings for vehicles at speed, and which way a new one faces."""

import pytest

from rules.files.maps.stock import stock_map
from rules.requests.maps import NewMap
from rules.requests.vehicles import Leave
from tests.rules.table import Table, refused

GAMES = ["hostile-intent", "star-frontiers"]


def road(rules, speed=120):
    table = Table(rules, seed=1)
    table.join("Mara")
    table.add("Driver")
    table.add("Thug")
    table.vehicle("Ground Car", name="Car", driver="Driver", speed=speed)
    return table


def end_round(table):
    """Everything that is told on the way to the next round."""
    told, started = "", table.scene.fight.round
    while table.scene.fight.round == started:
        told += table.next().text
    return told


@pytest.mark.parametrize(
    ("rules", "speed", "rolled", "left"),
    [
        ("hostile-intent", 60, "1 2 3", "END 1/7"),
        ("star-frontiers", 120, "4 5 6", "STA 30/45"),
        ("hostile-intent", 18, None, "unhurt"),
        ("star-frontiers", 30, None, "unhurt"),
    ],
)
def test_stepping_out_at_speed_is_a_collision_at_half_of_it(rules, speed, rolled, left):
    table = road(rules, speed)
    table.board("Mara", "Car")
    table.do(Leave(who="Mara", rolled=rolled))
    assert left in table.status("Mara")


@pytest.mark.parametrize(("rules", "speeds"), [("hostile-intent", [60, 30, 0]), ("star-frontiers", [60, 0, 0])])
def test_shooting_the_driver_ends_the_chase(rules, speeds):
    table = road(rules)
    table.initiative()
    end_round(table)
    assert table["Car"].speed == 120
    table.edit("Driver", "dead")
    for speed in speeds:
        end_round(table)
        assert table["Car"].speed == speed


@pytest.mark.parametrize(("time", "metres"), [("6 s", 200), ("30 s", 350)])
def test_a_car_that_nobody_drives_rolls_to_a_stop_during_a_rest(time, metres):
    table = road("hostile-intent")
    table.map(size="open", scale="10")
    table.place("Car", "A100")
    table.edit("Driver", "dead")
    table.rest(time)
    assert table.where("Car") == f"A{100 - metres // 10}"


@pytest.mark.parametrize("rules", GAMES)
def test_nobody_boards_or_strikes_a_car_at_speed(rules):
    table = road(rules)
    table.board("Thug", "Car")
    table.option("strict", "on")
    with refused("cannot reach|moving"):
        table.attack("Mara", "Driver", weapon="Unarmed", range="1")
    table.attack("Thug", "Driver", weapon="Unarmed")
    table.initiative()
    with refused("aboard Car at that speed"):
        table.board("Mara", "Car")


@pytest.mark.parametrize(
    ("typed", "heading"), [("east", 90), ("SW", 225), ("north-west", 315), ("-90", 270), ("45°", 45)]
)
def test_a_heading_is_degrees_or_a_direction(typed, heading):
    table = Table("hostile-intent")
    table.vehicle("Ground Car", heading=typed)
    assert table["Ground Car"].heading == heading


@pytest.mark.parametrize("typed", ["up", "361", "nor"])
def test_any_other_heading_is_refused(typed):
    with refused("is no heading"):
        Table("hostile-intent").vehicle("Ground Car", heading=typed)


@pytest.mark.parametrize("side", ["party", "foes"])
@pytest.mark.parametrize("rules", GAMES)
def test_a_car_on_the_street_faces_along_it(rules, side):
    table = Table(rules, seed=1)
    table.do(NewMap(map=stock_map("street").at_scale(table.rules.catalogue.map.square)))
    table.add("Driver", side=side)
    table.vehicle("Ground Car", side=side, speed=60)
    table.board("Driver", "Ground Car")
    assert table["Ground Car"].heading == (90 if side == "party" else 270)
    assert "wall" not in table.rest("6 s").text


def test_a_blow_at_a_hidden_rider_does_not_name_them():
    table = road("hostile-intent")
    table.add("Lurker", hidden=True)
    table.board("Lurker", "Car")
    told = table.attack("Mara", "Lurker", weapon="Unarmed")
    assert "cannot reach" in told.text
    assert "Lurker" not in told.public


def test_driving_at_a_wall_is_flagged():
    table = Table("hostile-intent", seed=1)
    table.map("......#/......#")
    table.join("Mara")
    assert "A wall is 8.2 m ahead" in table.vehicle("Ground Car", driver="Mara", at="A1", heading="east", speed=20).text
    table.initiative()
    assert "hits it" in table.command("vehicle-turn", "Mara", speed=30).text
