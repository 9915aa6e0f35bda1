"""Driving, and damage to vehicles."""

import pytest

from tests.rules.table import ANN, refused

MISS = "1 1 1"


@pytest.fixture
def road(table):
    table.join("Kit 777777, Drive-0, Flyer-0, Seafarer-0")
    return table


def drive(table, **options):
    return table.command("vehicle-turn", "Kit", **options)


def hits(table, count, row, rolled=None, name="ATV"):
    return table.damage(name, 3 * count, situation=f"row {row}", rolled=rolled)


@pytest.mark.parametrize(("agility", "gain"), [(-1, 12), (0, 24), (1, 24), (2, 30), (3, 30), (4, 40)])
def test_acceleration_goes_by_agility(road, agility, gain):
    road.vehicle(f"Buggy, 120 kph, Agility {agility}", driver="Kit")
    with refused(f"0 to {gain} kph"):
        drive(road, speed=gain + 1)
    drive(road, speed=gain)
    assert f"Speed {gain} kph" in road.status("Buggy")


@pytest.mark.parametrize(("model", "limits"), [("ATV", "50 to 100"), ("Helicopter", "70 to 100")])
def test_ground_vehicles_brake_at_twice_that(road, model, limits):
    road.vehicle(model, driver="Kit", speed=90)
    with refused(limits):
        drive(road, speed=0)


def test_a_vehicle_is_driven_once_a_round(road):
    road.vehicle("ATV", driver="Kit")
    road.initiative("1 6")
    drive(road, speed=20)
    assert "driven once" in drive(road, speed=40).text


@pytest.mark.parametrize(("speed", "free", "tight"), [(40, 90, 180), (41, 45, 90)])
def test_the_new_speed_decides_the_turns(road, speed, free, tight):
    road.vehicle("ATV", driver="Kit", speed=50)
    drive(road, speed=speed, turn=-free)
    assert f"Heading {360 - free}" in road.status("ATV")
    drive(road, turn=free + 1, rolled="4 4")
    drive(road, turn=tight, rolled="4 4")
    assert f"Heading {tight + 1}" in road.status("ATV")
    with refused("with a roll"):
        drive(road, turn=tight + 1)


def test_a_tight_turn_takes_the_vehicles_skill_dex_and_agility(road):
    road.edit("Kit", "DEX 9, Flyer (grav)-2, Flyer (rotor)-3")
    road.vehicle("Speeder", driver="Kit")
    assert drive(road, turn=180, rolled="1 3").modifiers() == {"Flyer": 2, "DEX": 1, "Agility": 2}


@pytest.mark.parametrize(
    ("rolled", "motion"),
    [
        ("3 4", "Speed 60 kph · Heading 45"),
        ("3 3", "Speed 60 kph · Heading 45"),
        ("2 3", "Speed 30 kph · Heading 0"),
        ("2 2", "Speed 30 kph · Heading 0"),
        ("1 2  4", "Speed 0 kph · Heading 240"),
    ],
)
def test_a_missed_turn_is_cut_short_or_skids_or_spins(road, rolled, motion):
    road.vehicle("ATV", driver="Kit", speed=60)
    drive(road, turn=90, rolled=rolled)
    assert motion in road.status("ATV")


@pytest.mark.parametrize("speed", [41, 50])
def test_a_collision_is_a_die_for_each_ten_kph_begun_and_a_quarter_to_the_belted(road, speed):
    road.vehicle("ATV", driver="Kit", speed=speed)
    road.board("Dummy", "ATV")
    road.edit("Dummy", "END 20")
    road.effect("Dummy", "unbelted")
    drive(road, turn=90, rolled="1 1  4 4 4 4 3")
    assert "Hull 3/5 Structure 5/5 | Speed 0 kph" in road.status("ATV")
    assert "END 3/7" in road.status("Kit")
    assert "END 1/20" in road.status("Dummy")


def test_climbing_costs_acceleration_and_diving_at_most_doubles_it(road):
    road.vehicle("Helicopter", driver="Kit")
    with refused("0 to 5 kph"):
        drive(road, speed=6, climb=15)
    drive(road, speed=5, climb=15)
    assert "Altitude 15 m" in road.status("Helicopter")
    with refused("climb 20 m"):
        drive(road, climb=21)
    with refused("below the ground"):
        drive(road, climb=-16)
    with refused("to 35 kph"):
        drive(road, speed=99, climb=-10)
    road.edit("Helicopter", "Altitude 100")
    road.edit("Helicopter", "Speed 30")
    with refused("to 70 kph"):
        drive(road, speed=99, climb=-50)


def test_clumsy_fixed_wings_are_held_to_half_both_ways(road):
    road.vehicle("Cargo Plane", driver="Kit", speed=200)
    road.edit("Cargo Plane", "Altitude 100")
    with refused("climb 20 m"):
        drive(road, climb=21)
    with refused("to 260 kph"):
        drive(road, speed=300, climb=-50)


def test_a_submersible_dives_from_the_surface_and_a_car_does_neither(road):
    road.vehicle("Submersible", driver="Kit")
    with refused("above the surface"):
        drive(road, climb=1)
    drive(road, speed=8, climb=-4)
    assert "Speed 8 kph · Heading 0 · Altitude -4 m" in road.status("Submersible")
    road.vehicle("ATV", driver="Kit")
    with refused("neither flies nor dives"):
        drive(road, climb=1)


def test_evasive_driving_hinders_attacks_at_and_from_the_vehicle(road):
    road.edit("Dummy, Kit", "Revolver")
    road.vehicle("ATV", driver="Kit", speed=20)
    road.initiative("1 6")
    drive(road, situation="evasive", rolled="5 6")
    assert road.attack("Kit", "Dummy", MISS).modifiers()["evasive driving"] == -3
    road.next()
    assert road.attack("Dummy", "ATV", MISS).modifiers()["evasive target"] == -3
    assert road.attack("Dummy", "Kit", MISS).modifiers()["evasive target"] == -3
    road.next()
    assert "evasive target" not in road.attack("Dummy", "ATV", MISS).modifiers()


def test_a_vehicle_that_is_shot_to_a_halt_evades_no_longer(road):
    road.vehicle("ATV", driver="Kit", speed=20)
    drive(road, situation="evasive", rolled="6 6")
    hits(road, 2, 1)
    assert road.attack("Dummy", "ATV", MISS).modifiers()["evasive target"] == -4
    hits(road, 1, 1)
    assert "evasive target" not in road.attack("Dummy", "ATV", MISS).modifiers()


@pytest.mark.parametrize(
    ("model", "cover"), [("Air/Raft", {}), ("ATV", {"half cover": -1}), ("AFV", {"full cover": -4})]
)
def test_closed_vehicles_give_cover_against_shots_and_blows(road, model, cover):
    road.edit("Dummy", "Gun Combat-0, Melee-0, Revolver, Sword")
    road.vehicle(model, driver="Kit")
    assert road.attack("Dummy", "Kit", MISS).modifiers() == {"Gun Combat": 0, "snap fire": -2} | cover
    assert road.attack("Dummy", "Kit", MISS, weapon="Sword").modifiers() == {"Melee": 0} | cover


def test_the_two_rockets_show_armour_hits_and_each_system_lost(road):
    road.vehicle("ATV", driver="Kit")
    road.add("Bandit 777777, Heavy Weapons-0, Rocket Launcher TL8", count=2)
    road.attack("Bandit 1", "ATV", "4 5 3  3 3 3 3 3")
    assert "Hull 1/5 Structure 5/5" in road.status("ATV")
    told = road.attack("Bandit 2", "ATV", "5 6 6  3 3 3 3 3  3 2")
    for fact in ("armour stops 2 (12, less AP 10)", "15 damage makes 5 hits", "comms", "sensors", "Cockpit: 2 hits"):
        assert fact in told.public
    assert "Hull 0/5 Structure 5/5" in road.status("ATV")
    assert "END 2/7" in road.status("Kit")


@pytest.mark.parametrize(
    ("model", "row", "count", "shown"),
    [
        ("ATV", 1, 4, ["Hull 4/5", "drive out"]),
        ("ATV", 2, 2, ["Hull 3/5"]),
        ("AFV", 2, 3, ["Hull 5/5", "Vehicle Laser A out", "Vehicle Laser B damaged"]),
        ("ATV", 4, 7, ["Hull 0/5 Structure 3/5"]),
        ("ATV", 5, 3, ["Hull 3/5 Structure 5/5 Armour 11/12"]),
        ("ATV", 6, 1, ["Hull 5/5", "comms out"]),
        ("Ground Car", 6, 2, ["Hull 2/3", "comms out"]),
        ("ATV, Hull 0/5", 5, 2, ["Structure 3/5"]),
        ("AFV, Hull 0/5", 6, 2, ["Structure 4/5", "computer out"]),
    ],
)
def test_hits_go_down_the_row(table, model, row, count, shown):
    table.option("to-the-letter", "off")
    table.vehicle(model, name="Rig")
    hits(table, count, row, name="Rig")
    assert [fact for fact in shown if fact not in table.status("Rig")] == []


def test_a_row_that_the_table_lacks_is_refused_before_any_dice(table):
    table.vehicle("ATV")
    with refused("from 1 to 6"):
        table.damage("ATV", "2d6", situation="row 7")


def test_missing_sensors_are_a_hull_hit_even_where_a_servers_table_puts_them_first(table):
    table.scene.catalogue = table.scene.catalogue.model_copy(deep=True)
    table.scene.catalogue.tables.vehicle_hits.external[5] = ["sensors", "comms"]
    table.vehicle("Ground Car")
    hits(table, 1, 6, name="Ground Car")
    assert table["Ground Car"].sheet.hits == {"hull": 1}


def test_players_hear_of_a_foes_lost_system_but_not_its_figures(road):
    road.vehicle("ATV", driver="Dummy")
    public = hits(road, 3, 6).public
    assert "sensors: knocked out" in public
    assert "Hull" not in public
    assert "hit" not in public


@pytest.mark.parametrize(
    ("row", "count", "system", "damage"), [(1, 2, "drive", "drive hits 2"), (2, 1, "FGMP", "FGMP damaged")]
)
def test_a_foes_system_that_still_works_is_the_referees_secret(road, row, count, system, damage):
    road.vehicle("G/Carrier", driver="Dummy")
    assert system not in hits(road, count, row, name="G/Carrier").public
    assert damage not in road.status("G/Carrier", by=ANN)
    vitals = road.status("G/Carrier").split(" | ")[0]
    assert vitals == f"Hull 8/8 Structure 8/8, {damage}"
    road.edit("G/Carrier", "repaired")
    road.edit("G/Carrier", vitals)
    assert vitals in road.status("G/Carrier")
    assert system in hits(road, 1, row, name="G/Carrier").public
    assert f"{system} out" in road.status("G/Carrier", by=ANN)


def test_drive_hits_cost_speed_and_control(road):
    road.vehicle("ATV", driver="Kit", speed=100)
    for speed, dm in ((90, -1), (75, -2)):
        hits(road, 1, 1)
        assert f"Speed {speed} kph" in road.status("ATV")
        assert drive(road, turn=90, rolled="6 6").modifiers()["damaged drive"] == dm
    hits(road, 1, 1)
    with refused("cannot move"):
        drive(road, speed=0)
    road.edit("ATV", "repaired")
    drive(road, speed=20)


def test_a_gunner_fires_the_vehicles_weapon_until_it_is_destroyed(road):
    road.vehicle("G/Carrier")
    road.board("Kit", "G/Carrier", "gunner")
    with refused("a gunner for each"):
        road.board("Dummy", "G/Carrier", "gunner")
    hits(road, 1, 2, name="G/Carrier")
    told = road.attack("Kit", "Dummy", MISS)
    assert "FGMP: Shots 9/10" in told.text
    assert told.modifiers()["damaged weapon"] == -2
    hits(road, 1, 2, name="G/Carrier")
    with refused("FGMP is destroyed"):
        road.attack("Kit", "Dummy")


def test_the_power_plant_loses_a_round_then_half_the_speed_then_all(road):
    road.vehicle("AFV, Hull 0/5", driver="Kit", speed=60)
    road.initiative("6 1")
    hits(road, 1, 1, name="AFV")
    road.next()
    assert "coasts" in drive(road, speed=70).text
    with refused("no power"):
        road.attack("Kit", "Dummy", weapon="Vehicle Laser A")
    road.next()
    drive(road, speed=70)
    assert "Speed 70 kph" in road.status("AFV")
    hits(road, 1, 1, name="AFV")
    assert "Speed 40 kph" in road.status("AFV")
    hits(road, 1, 1, "2", name="AFV")
    with refused("cannot move"):
        drive(road)


def test_structure_at_zero_destroys_and_below_it_explodes(road):
    road.vehicle("ATV, Hull 0/5", driver="Kit", speed=20)
    assert "ATV is destroyed" in hits(road, 5, 3).text
    assert "Speed 0 kph" in road.status("ATV")
    assert "4d6 to 6 m and 2d6 to 12 m" in hits(road, 1, 3, "1 1 1 1").text
    assert "END 3/7" in road.status("Kit")
    assert "explodes" not in hits(road, 1, 3).text


def test_cargo_takes_its_hits(road):
    road.vehicle("ATV, Hull 0/5", driver="Kit")
    assert "It takes 3 hits" in hits(road, 3, 2).text
    assert "Structure 5/5" in road.status("ATV")
    road.edit("ATV", "no cargo")
    hits(road, 3, 2)
    assert "Structure 2/5" in road.status("ATV")


def test_living_passengers_share_the_dice_as_an_area_effect(road):
    road.vehicle("ATV, Hull 0/5", driver="Kit")
    road.edit("Dummy", "Cloth")
    road.add("Spacer 777777, Vacc Suit")
    road.add("Corpse 777777, dead")
    road.board("Dummy, Corpse, Spacer", "ATV")
    hits(road, 5, 5, "1 1 1  4 4")
    assert [road[name].sheet.wounds for name in ("Kit", "Dummy", "Spacer")] == [{}, {"END": 3}, {"END": 2}]
    assert "Structure 5/5" in road.status("ATV")


def test_a_wrecked_power_plant_adds_a_die_of_hull_hits_which_go_on_to_the_structure(table):
    table.vehicle("ATV, Hull 0/5")
    hits(table, 4, 1, "3")
    assert "Structure 1/5" in table.status("ATV")
    assert "power plant out" in table.status("ATV")


def test_to_the_letter_armour_takes_all_the_hits(table):
    table.vehicle("ATV")
    table.option("to-the-letter", "on")
    hits(table, 3, 5)
    assert "Hull 5/5 Structure 5/5 Armour 9/12" in table.status("ATV")


@pytest.mark.parametrize(
    ("speed", "order", "headline"),
    [
        (60, {}, "holds its course"),
        (0, {}, "stands still"),
        (60, {"speed": 90}, "speeds up to 90 kph"),
        (60, {"speed": 0}, "stops"),
        (60, {"speed": 50, "turn": -45, "climb": 10}, "slows to 50 kph, turns 45° left and climbs 10 m"),
        (60, {"speed": 70, "turn": 120, "rolled": "3 3"}, "speeds up to 70 kph and only turns 90° right"),
    ],
)
def test_the_headline_of_a_drive_says_what_changed(road, speed, order, headline):
    road.vehicle("Air/Raft", driver="Kit", speed=speed)
    assert drive(road, **order).text.splitlines()[0] == f"Air/Raft {headline}"


@pytest.mark.parametrize(("speed", "deepest"), [(0, 4), (30, 50)])
def test_a_dive_is_no_more_than_a_rounds_travel_or_acceleration(road, speed, deepest):
    road.vehicle("Submersible", driver="Kit", speed=speed)
    with refused(f"dive {deepest} m"):
        drive(road, climb=-deepest - 1)
    assert f"dives {deepest} m" in drive(road, climb=-deepest).text


@pytest.mark.parametrize("rolled", ["2 2", "1 2", "1 1"])
def test_a_stopped_vehicle_cannot_skid_spin_or_collide(road, rolled):
    road.vehicle("ATV", driver="Kit")
    assert "ATV only turns 90° right" in drive(road, turn=180, rolled=rolled).text
