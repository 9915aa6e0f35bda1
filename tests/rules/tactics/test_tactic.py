"""What the tactic does with one turn. Ruby is the one who has it."""

import pytest

from rules.engine import turns
from rules.games.registry import KEYS, ruleset
from rules.requests.auto import Auto
from rules.requests.flow import SetInitiative
from tests.rules.table import REFEREE, Table

HOSTILE = "hostile-intent"
GUNMAN, TARGET = "Ruby 777777, Gun Combat-1, Autopistol", "Sky FFF777, Gun Combat-0, Revolver"


def facing(key, red, *blues, range="10", rows=None, at=()):
    table = Table(key, range=range if ruleset(key).default_range is not None else None, seed=1)
    table.add(red, side="red")
    for blue in blues:
        table.add(blue, side="blue")
    if rows:
        table.map("\n".join(rows))
        for who, square in zip(table.scene.combatants, at, strict=True):
            table.place(who.name, square)
    table.option("strict", "on")
    return table


def turn(table):
    """Ruby's next turn, played by the bot."""
    if not table.scene.fight:
        for who in table.scene.combatants:
            table.do(SetInitiative(name=who.name, value=6 if who.name == "Ruby" else 1))
        table.initiative()
    while table["Ruby"] not in turns.takers(table.scene, table.scene.actors(table.scene.turn), table.scene.turn.phase):
        table.next()
    return table.do(Auto(who="Ruby"), REFEREE)


def target_of(table):
    return next((piece.name for piece in table.scene.pieces if piece.id == table["Ruby"].last_target), None)


def room(width, height=3):
    return ["." * width] * height


# Weapons and targets.


def test_it_aims_where_the_turn_allows():
    assert "snap fire" not in turn(facing(HOSTILE, GUNMAN, TARGET)).modifiers("Autopistol")


def test_the_weapon_that_is_worth_most_is_used_wherever_it_is_listed():
    table = facing("generic", "Ruby, HP 9, Knife (+3, 1d4), Axe (+3, 1d12), Wish (-20, 2d12)", "Sky, HP 90, AC 15")
    turn(table)
    assert table["Ruby"].last_weapon == "Axe"


def test_the_wounded_are_finished():
    table = facing(HOSTILE, GUNMAN, TARGET, "Teal FFF777", "Navy FFF777")
    table.damage("Teal", 2)
    assert "Finishing the wounded" in turn(table).public
    assert target_of(table) == "Teal"


@pytest.mark.parametrize("change", ["hidden", "surrendered", "fled"])
def test_the_hidden_and_those_who_gave_up_are_let_be(change):
    table = facing(HOSTILE, GUNMAN, TARGET)
    table.initiative("6 1")
    table.edit("Sky", change)
    assert "No foe is in sight" in turn(table).public
    assert target_of(table) is None


def test_a_foe_whose_resolve_is_broken_is_let_be():
    table = facing("expanse", "Ruby, Rifle", "Sky")
    table.damage("Sky", 99, situation="resolve")
    turn(table)
    assert target_of(table) is None


def test_an_empty_gun_is_reloaded():
    table = facing("palladium", "Ruby, Battle Rifle, Knife", "Sky")
    table.edit("Ruby", "Shots 0/20")
    assert "Ruby reloads" in turn(table).text


def test_one_who_must_wait_to_reload_does_not_charge_with_a_knife():
    table = facing("star-frontiers", "Ruby, Human, Projectile-1, Auto Pistol (ammo 10), Knife", "Sky, STR/STA 50/100")
    for _ in range(4):
        turn(table)
    assert table.scene.space.between(table["Ruby"], table["Sky"]) == 10


def test_a_spent_weapon_gives_way_to_the_next():
    table = facing("palladium", "Ruby, Grenade, Knife", "Sky, SDC 900", range="1")
    table.edit("Ruby", "Grenade x0")
    turn(table)
    assert table["Ruby"].last_weapon == "Knife"


def test_a_sheltered_foes_vehicle_is_attacked():
    table = facing(HOSTILE, "Ruby 777777, Heavy Weapons-2, Rocket Launcher TL8", "Sky 777777", range="50")
    table.vehicle("AFV", driver="Sky")
    turn(table)
    assert target_of(table) == "AFV"


def test_a_medic_treats_a_friend_unless_the_rest_are_outnumbered():
    for company, treats in ((["Rose 777777"], True), ([], False)):
        table = facing(HOSTILE, "Ruby 777777, Medic-2, Gun Combat-0, Autopistol", TARGET, range="30")
        for sheet in ("Rust 777777", *company):
            table.add(sheet, side="red")
        table.damage("Rust", 15)
        assert ("A friend is down" in turn(table).public) == treats


# With no map.


def test_a_thug_shoots_from_afar_and_clubs_at_arms_length():
    for metres, weapon in (("15", "Revolver"), ("1", "Cudgel")):
        table = facing(HOSTILE, "Ruby C77777, Gun Combat-1, Melee-3, Cudgel, Revolver", TARGET, range=metres)
        turn(table)
        assert table["Ruby"].last_weapon == weapon


def test_closing_is_paid_for_at_the_rulesets_speed():
    table = facing(HOSTILE, "Ruby 777777, Melee-1, Cudgel", TARGET, range="25")
    turn(table)
    assert (table.scene.space.between(table["Ruby"], table["Sky"]), target_of(table)) == (7, None)
    assert "toward Sky" in turn(table).text
    assert target_of(table) == "Sky"


# On a map.


def test_it_takes_cover_and_stays_there():
    table = facing(HOSTILE, GUNMAN, TARGET, rows=["........", "..o.....", "........"], at=["A1", "H2"])
    assert "Taking cover" in turn(table).public
    assert target_of(table) == "Sky"
    space = table.scene.space
    assert space.cover_word(space.square(table["Sky"]), space.square(table["Ruby"])) == "half cover"
    assert "Ruby moves" not in turn(table).public


def test_nobody_hides_from_a_club():
    table = facing(HOSTILE, GUNMAN, "Sky FFF777, Cudgel", rows=["........", "..o.....", "........"], at=["A1", "H2"])
    turn(table)
    assert table.where("Ruby") == "A1"


@pytest.mark.parametrize(("door", "target"), [("+", "Sky"), ("*", None)])
def test_it_opens_a_door_that_is_not_locked(door, target):
    table = facing(HOSTILE, GUNMAN, TARGET, rows=["..#.....", f"..{door}.....", "..#....."], at=["B2", "H2"])
    told = turn(table)
    assert target_of(table) == target
    assert ("A door on the way is opened" if target else "Ruby waits") in told.public


def test_it_comes_no_nearer_than_its_weapon_needs():
    table = facing("generic", "Ruby, HP 9, Sling (+3, 1d4, range 15 m)", "Sky, HP 90", rows=room(16), at=["A2", "P2"])
    assert "Getting into range" in turn(table).public
    assert 9 <= table.scene.space.between(table["Ruby"], table["Sky"]) <= 15
    assert target_of(table) == "Sky"


def test_an_archer_backs_away_from_a_blade():
    sheets = "Ruby, HP 9, Bow (+3, 1d8, range 45 m)", "Sky, HP 90, Sword (+3, 1d8)"
    table = facing("generic", *sheets, rows=room(12), at=["H2", "I2"])
    turn(table)
    assert table.scene.space.between(table["Ruby"], table["Sky"]) > 6
    assert target_of(table) == "Sky"


@pytest.mark.parametrize(("friend", "weapon"), [("A1", "Frag Grenade"), ("J2", "Needler Pistol")])
def test_friends_are_kept_out_of_a_blast(friend, weapon):
    ruby = "Ruby, Human, DEX/RS 80/80, Thrown-6, Needler Pistol, Frag Grenade"
    table = facing("star-frontiers", ruby, "Sky", rows=room(12), at=["D2", "K2"])
    table.add("Rose", side="red")
    table.place("Rose", friend)
    turn(table)
    assert table["Ruby"].last_weapon == weapon


@pytest.mark.parametrize(("friend", "steps_aside"), [("A1", False), ("D2", True)])
def test_no_burst_goes_through_a_friend(friend, steps_aside):
    table = facing("megatraveller", "Ruby 777777, Rifle-1, Assault Rifle", "Sky FFFFFF", rows=room(9), at=["A2", "H2"])
    table.add("Rose 777777", side="red")
    table.place("Rose", friend)
    told = turn(table).text
    assert ("on auto" in told, "line of fire" in told) == (True, False)
    assert (table.where("Ruby") != "A2") == steps_aside


def driving(key, ruby, at):
    table = facing(key, ruby, "Sky FFF777" if key == HOSTILE else "Sky")
    table.map(size="open", scale="10")
    table.vehicle("Ground Car", driver="Ruby")
    table.place("Ground Car", "A1")
    table.place("Sky", at)
    return table


@pytest.mark.parametrize(("key", "ruby"), [(HOSTILE, "Ruby 777777, Drive-2"), ("star-frontiers", "Ruby, Knife")])
def test_a_driver_with_no_gun_gives_chase_and_rams(key, ruby):
    table = driving(key, ruby, "T20")
    told = ""
    while "rams Sky" not in told:
        told += turn(table).public
        assert table.scene.fight.round < 20
    assert "Giving chase" in told
    assert told.count("rams Sky") == 1


def test_a_driver_who_is_alongside_does_not_ram_over_and_over():
    table = driving("star-frontiers", "Ruby", "B1")
    table.vehicle("Explorer", driver="Sky")
    table.place("Explorer", "B1")
    for name, heading in (("Ground Car", 90), ("Explorer", 91)):
        table.edit(name, f"Speed 40, Heading {heading}")
    assert turn(table).public.count("rams") <= 1


def test_nobody_strikes_a_blow_from_one_vehicle_into_another():
    table = driving("star-frontiers", "Ruby, Melee-3, Knife", "B1")
    table.vehicle("Ground Car", name="Other", driver="Sky")
    table.map(size="open", scale="1")
    for name, square in (("Ground Car", "A1"), ("Other", "B1")):
        table.place(name, square)
        table.edit(name, "Speed 20, Heading 180")
    assert not any("Knife" in turn(table).public for _ in range(3))


def test_a_driver_with_a_gun_stops_to_use_it():
    table = driving(HOSTILE, "Ruby 777777, Drive-2, Gun Combat-2, Rifle", "D1")
    table.edit("Ground Car", "Speed 10")
    assert "Stopping to shoot" in turn(table).public
    assert (table["Ground Car"].speed, target_of(table)) == (0, "Sky")


# Behaviours.


def test_a_charger_leaves_its_gun_alone():
    table = facing(HOSTILE, f"{GUNMAN}, Melee-0, Cudgel", TARGET, range="7")
    table.edit("Ruby", "behaviour charge")
    turn(table)
    assert table["Ruby"].last_weapon == "Cudgel"


@pytest.mark.parametrize(("ruby", "target"), [(GUNMAN, "Sky"), ("Ruby 777777, Cudgel", None)])
def test_a_guard_holds_its_place(ruby, target):
    table = facing(HOSTILE, ruby, TARGET, rows=["........", "..o.....", "........"], at=["A1", "H2"])
    table.edit("Ruby", "behaviour guard")
    turn(table)
    assert (table.where("Ruby"), target_of(table)) == ("A1", target)


@pytest.mark.parametrize("key", KEYS)
def test_a_coward_flees(key):
    table = facing(key, "Ruby", "Sky")
    table.edit("Ruby", "behaviour flee")
    assert "Ruby flees" in turn(table).public


def test_a_coward_with_no_way_out_gives_up():
    table = facing(HOSTILE, "Ruby", "Sky", rows=["######", "#....#", "######"], at=["C2", "E2"])
    table.edit("Ruby", "behaviour flee")
    turn(table)
    assert (table.where("Ruby"), table["Ruby"].left) == ("B2", None)
    turn(table)
    assert table["Ruby"].left == "surrendered"
