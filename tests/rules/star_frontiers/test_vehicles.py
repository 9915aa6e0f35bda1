"""Driving, mishaps and shots at vehicles. Rex's RS is 60."""

import pytest

from tests.rules.table import refused


@pytest.fixture
def road(duel):
    def set_up(speed, model="Ground Car", rex="Laser Pistol"):
        table = duel(rex, "Laser Rifle (ammo 99), Sonic Stunner")
        table.vehicle(model, name="Ride", driver="Rex", speed=speed)
        return table

    return set_up


def drive(table, **options):
    table.command("vehicle-turn", "Rex", **options)
    return table["Ride"].speed, table["Ride"].heading


@pytest.mark.parametrize(("speed", "slowest", "fastest"), [(50, 10, 110), (20, 0, 80), (170, 130, 175)])
def test_speed_changes_within_the_vehicles_figures(road, speed, slowest, fastest):
    table = road(speed)
    for beyond in (slowest - 1, fastest + 1):
        with refused(f"can reach {slowest} to {fastest}"):
            drive(table, speed=beyond)
    assert drive(table, speed=fastest) == (fastest, 0)


def test_an_emergency_stop_halts_from_any_speed(road):
    assert drive(road(175), situation="emergency stop", rolled="60") == (0, 0)


@pytest.mark.parametrize("model", ["Hover Car", "Hovercycle", "Hover Transport", "Explorer"])
def test_hover_vehicles_and_explorers_turn_at_a_standstill(road, model):
    assert drive(road(0, model), turn=-90) == (0, 270)


@pytest.mark.parametrize(
    ("speed", "options", "cause"),
    [
        (0, {"turn": 90}, "standstill"),
        (50, {"climb": 5}, "climb"),
        (50, {"turn": -181}, "180° at most"),
        (0, {"situation": "emergency stop"}, "standing still"),
        (50, {"situation": "emergency stop", "turn": 10}, "straight line"),
        (59, {"situation": "skid turn"}, "60 to 80"),
        (81, {"situation": "skid turn"}, "60 to 80"),
        (70, {"situation": "skid turn", "speed": 70}, "ends at speed 0"),
    ],
)
def test_what_a_ground_car_cannot_do(road, speed, options, cause):
    with refused(cause):
        drive(road(speed), **options)


def test_one_drive_a_round(road):
    table = road(50)
    table.option("strict", "on")
    table.initiative("1 9")
    drive(table)
    with refused("already driven"):
        drive(table)


def test_a_turn_above_turn_speed_takes_an_rs_roll(road):
    table = road(100)
    assert drive(table, speed=80, turn=180) == (80, 180)
    assert drive(table, speed=81, turn=45, dm=5, rolled="65") == (81, 225)


@pytest.mark.parametrize(("rolled", "heading"), [("60", 180), ("61 3", 108)])
def test_a_skid_turn_stops_and_a_failed_one_spins(road, rolled, heading):
    assert drive(road(60), situation="skid turn", rolled=rolled) == (0, heading)


@pytest.mark.parametrize("model", ["Hover Car", "Ground Transport"])
def test_no_skid_turn_for_hover_or_transport(road, model):
    with refused("cannot make a skid turn"):
        drive(road(70, model), situation="skid turn")


@pytest.mark.parametrize(
    ("speed", "rolled", "after", "marks"),
    [
        (71, "4 4", (51, 0), []),
        (71, "4 5", (21, 0), []),
        (130, "4 5", (80, 0), []),
        (130, "5 5 10", (0, 0), []),
        (190, "4 5 2", (0, 72), []),
        (190, "5 5" + " 1" * 9, (0, 0), ["wrecked"]),
        (250, "4 5" + " 1" * 12, (0, 0), ["wrecked"]),
        (250, "5 5" + " 1" * 12, (0, 0), ["burning", "wrecked"]),
    ],
)
def test_losing_control_goes_by_the_new_speed(road, speed, rolled, after, marks):
    table = road(speed - 30, "Hover Car")
    assert drive(table, speed=speed, turn=90, rolled=f"61 {rolled}") == after
    assert table.rules.vehicles.marks(table["Ride"]) == marks


def test_a_failed_stop_goes_by_the_old_speed(road):
    assert drive(road(100), situation="emergency stop", rolled="61 1 1") == (50, 0)


@pytest.mark.parametrize(
    ("model", "faces", "damage"),
    [("Ground Car", "5 5", 10), ("Ground Cycle", "5 5", 14), ("Explorer", "5 5", 6), ("Explorer", "1 1", 0)],
)
def test_a_crash_hurts_all_aboard_with_one_roll(road, model, faces, damage):
    table = road(59, model, rex="Skeinsuit")
    table.join("Doc")
    table.board("Doc", "Ride")
    table.attack("Pirate", "Ride", f"5 10 10 {faces}", situation="setting 16")
    assert (table["Doc"].sheet.damage, table["Rex"].sheet.damage) == (damage, damage // 2)
    with refused("wrecked"):
        drive(table)


def test_a_burning_vehicle_burns_each_occupant_until_they_are_lost(road):
    table = road(0)
    table.edit("Ride", "burning")
    table.rest("6 s", rolled="7")
    assert "STA 38/45 · injured · Burns 7" in table.status("Rex")
    table.rest("1 year", rolled="10 " * 7)
    assert "beyond revival" in table.status("Rex")


@pytest.mark.parametrize(("speed", "at", "out"), [(0, 0, 0), (150, -10, -10), (151, -10, -20)])
def test_motion_spoils_shots(road, chance, speed, at, out):
    road(speed)
    assert chance("Pirate", "Ride") == chance("Pirate", "Rex") == 23 + at
    assert chance() == 25 + out


@pytest.mark.parametrize(
    ("totals", "more", "shown"),
    [
        ((19,), "", "undamaged | Speed 170 m/turn"),
        ((20,), "", "Turn speed 65/80"),
        ((21,), "", "Acceleration 40/60"),
        ((22,), "", "Top speed 145/175 | Speed 145 m/turn"),
        ((23,), "", "Braking 20/40"),
        ((24, 26), "", "(driver) | jammed"),
        ((27,), "", "Speed 150 m/turn"),
        ((28, 29), "5", "Speed 0 m/turn · Heading 180"),
        ((30, 33), "", "(driver) | burning"),
        ((34, 38), "1 " * 8, "(driver) | wrecked"),
        ((39,), "1 " * 8, "burning · wrecked"),
    ],
)
def test_a_hit_rolls_2d10_and_the_number_of_damage_dice(road, totals, more, shown):
    table = road(170)
    for total in totals:
        table.edit("Ride", "repaired, speed 170")
        faces, setting = ("9 9", total - 18) if total < 39 else ("10 10", 19)
        table.attack("Pirate", "Ride", f"5 {faces} {more}", situation=f"setting {setting}")
        assert shown in table.status("Ride")


@pytest.mark.parametrize(("model", "total"), [("Hovercycle", 13), ("Explorer", 9)])
def test_cycles_are_frail_and_explorers_sturdy(road, model, total):
    assert road(0, model).attack("Pirate", "Ride", "5 5 5").roll("Vehicle damage").total == total


def test_damage_limits_the_driving(road):
    table = road(70)
    table.edit("Ride", "Turn speed 65/80 Acceleration 10/60")
    with refused("to 80 m/turn"):
        drive(table, speed=81)
    drive(table, turn=10, rolled="1")
    table.edit("Ride", "jammed")
    with refused("jammed"):
        drive(table, turn=10)


def test_the_referees_damage_counts_as_dice_and_a_stun_does_nothing(road):
    table = road(0)
    assert table.damage("Ride", 19, rolled="5 5").roll("Vehicle damage").total == 13
    assert "does nothing" in table.attack("Pirate", "Ride", "5", weapon="Stunner").text


def test_riders_of_one_vehicle_ignore_its_motion(road, chance):
    road(170).board("Pirate", "Ride")
    assert chance() == 25


def test_a_vehicle_takes_its_share_of_a_bursts_dice(road):
    table = road(0)
    table.edit("Pirate", "Auto Rifle")
    told = table.attack("Pirate", "Rex, Ride", "5  1 1 1 1 1 1  5 5", weapon="Auto Rifle")
    assert (table["Rex"].sheet.damage, told.roll("Vehicle damage").total) == (3, 13)


@pytest.mark.parametrize("damage", [35, 40], ids=["loses speed", "spins"])
def test_a_stopped_vehicle_neither_slows_nor_spins(table, damage):
    table.vehicle("Ground Car", name="Parked")
    assert "only rocks" in table.damage("Parked", damage, rolled="10 10").text
    assert table["Parked"].heading == 0
