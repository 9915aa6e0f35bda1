"""Stat lines, edits and the catalogue."""

import pytest

from rules.games.star_frontiers import RULESET
from rules.games.star_frontiers.catalogue import Armour, Weapon
from rules.games.star_frontiers.statline import WEAPONS, WORN
from rules.views.sheet import stat_line
from tests.rules.table import refused

CATALOGUE = RULESET.catalogue


def read(line):
    return RULESET.sheets.read(line, CATALOGUE).whole().sheet


def test_a_bare_name_is_average_and_armed():
    sheet = read("Rex")
    assert set(sheet.scores.values()) == {45}
    assert list(sheet.arsenal(CATALOGUE)) == ["Laser Pistol", "Unarmed"]
    assert list(read("Rex, DEX 50").arsenal(CATALOGUE)) == ["Unarmed"]


@pytest.mark.parametrize(
    "line",
    [
        "Rex; str/sta 60/45; dex/rs 50/60; beam weapons 2; laser pistol",
        "Rex\nStrength: 60\nRS/DEX 60/50\nBeam–2\nLaserpistol",
        "Rex, STR 60 DEX 50 Reaction Speed 60, Beam-2, Laser Pistol 20/20",
    ],
)
def test_the_same_character_written_other_ways(line):
    assert read(line) == read("Rex, STR/STA 60/45, DEX/RS 50/60, Beam-2, Laser Pistol")


def test_own_gear_fights_by_its_figures(duel, chance):
    table = duel(
        "Beam-1, Blaster (3d10, beam, laser, ammo 12, rate 2, bands 5/20/50/100/200)",
        "Plate (suit, halves laser/impact, points 80)",
    )
    assert chance(range="50") == 15
    table.attack("Rex", "Pirate", "35 4 4 4", range="5")
    assert "Blaster 11/12" in table.status("Rex")
    assert "STA 39/45 · injured | Plate 74/80" in table.status("Pirate")


@pytest.mark.parametrize("name", ["M16 Rifle", "Mark 2"])
def test_a_number_in_a_weapons_name_is_no_figure(name):
    assert read(f"Rex, {name} (2d10, ammo 20), {name} 5/20").weapons[0].left == 5


def test_grenades_add_up():
    assert read("Rex, Standard Pack, Doze Grenade") == read("Rex, Doze Grenade 2") == read("Rex, Doze Grenade (ammo 2)")


@pytest.mark.parametrize("name", [*CATALOGUE.weapons, *CATALOGUE.armour])
def test_any_gear_can_be_written_out_in_brackets(name):
    gear = (CATALOGUE.weapons | CATALOGUE.armour)[name].model_copy(update={"name": "Mark 2"})
    items = (WEAPONS if isinstance(gear, Weapon) else WORN).brackets.write(gear, None)
    sheet = read(f"Rex, Mark 2 ({', '.join(items)})")
    assert (sheet.weapons[0].weapon if isinstance(gear, Weapon) else sheet.worn[0].armour) == gear


@pytest.mark.parametrize(
    "parts",
    [
        "Laser Rifle (no ammo, no top setting, heavy, modifier -5, bands -/10/20)",
        "Club (no blunt, 2d6+1), Skeinsuit (points 20, no stops)",
        "Vrusk, Attack 60, IM 0, Bite (3, melee), Martial Arts-6, Gauss Screen (cost 1)",
    ],
)
def test_a_sheet_is_read_back_as_written(table, parts):
    table.join(f"Rex, {parts}")
    assert read(f"Rex, {stat_line(table.scene, table['Rex'])}") == table["Rex"].sheet


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("Lazer Pistol", "Did you mean Laser Pistol"),
        ("Lazer Pistol (ammo 5)", "needs its damage"),
        ("Bean-2", "Beam-1"),
        ("Beam", "needs its level"),
        ("Beam-7", "at most 6"),
        ("DEX 50/60", "one number"),
        ("DEX 5000", "at most 1,000"),
        ("STA 50/45", "50 out of 45"),
        ("STR/STA 45/0", "at least 1"),
        ("Blaster (3d10, lazer)", "laser"),
        ("Blaster (900d10)", "100 dice"),
        ("Blaster (50d10, top setting 9)", "100 dice"),
        ("Blaster (3d10, bands 20/5)", "further"),
        ("Blaster (3d10, rate fast)", "rate"),
        ("Sonic Disruptor (bands 5/10)", "one entry for each band"),
        ("Laser Pistol 21/20", "21 out of 20"),
        ("Sword 1/2", "no ammo"),
        ("Power 5/50", "no pack"),
        ("DEX +5", "plain number"),
        ("Burns 5", "Give the STA first"),
    ],
)
def test_a_part_that_is_wrong_is_refused_with_its_cause(part, cause):
    with refused(cause):
        read(f"Rex, {part}")


@pytest.mark.parametrize(
    "vitals",
    [
        "STA -9/45 · dead",
        "STA -9/45 · preserved",
        "STA 0/45 · dead · beyond revival",
        "STA 20/45 · injured · unconscious · incapacitated · Burns 12 · in hospital",
        "Laser Pistol 17/20 | Skeinsuit 40/50 | Power 48/50 | Bill 135 Cr",
        "dodging · aiming · tangled · burning",
    ],
)
def test_vitals_can_be_typed_back(duel, vitals):
    table = duel("Laser Pistol, Skeinsuit, Power Beltpack")
    table.edit("Rex", vitals.replace(" ·", ",").replace(" |", ","))
    assert vitals.removeprefix("dodging · aiming · ") in table.status("Rex")


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("unconscious", "awake", "STA 45/45 · unhurt"),
        ("STA -40/45", "-beyond revival", "STA -30/45 · dead"),
        ("STA -40/45", "alive", "STA 1/45 · injured"),
        ("STA 5/45, tangled, incapacitated", "unhurt", "STA 45/45 · unhurt"),
        ("STA 40/45", "STA 50", "STA 45/50 · injured"),
        ("STA 40/45", "STA -2", "STA 38/45 · injured"),
        ("STA -35/45", "STA -30/45", "STA -30/45 · dead"),
        ("STA -35/45", "STA 60", "STA -20/60 · dead"),
        ("STA -35/45", "STA -31/45", "STA -31/45 · dead · beyond revival"),
        ("STA -35/45", "STA -9/45, dead, beyond revival", "STA -9/45 · dead · beyond revival"),
        ("STA -9/45, beyond revival", "STA -5/45", "STA -5/45 · dead · beyond revival"),
        ("STA -9/45, preserved", "dead", "STA -9/45 · dead"),
    ],
)
def test_a_referee_can_overrule_a_state(duel, before, change, after):
    table = duel(before)
    table.edit("Rex", change)
    assert table.status("Rex").split(" | ")[0] == after


def test_parts_can_be_taken_off(duel):
    table = duel("Vrusk, Beam-2, Attack 60, Sword, Skeinsuit")
    table.edit("Rex", "-Vrusk, -Beam, -Attack, -Sword, -Skeinsuit, Albedo Suit")
    assert table["Rex"].sheet == read("Rex, DEX/RS 50/60, Albedo Suit")


def test_a_copy_keeps_its_wounds_and_drops_the_fight(duel):
    table = duel("STA 9/45, Laser Pistol")
    table.initiative("1 9")
    table.command("parry", "Rex")
    sheet = table["Rex"].sheet
    RULESET.sheets.carry_over(sheet, 500)
    assert sheet == read("Rex, DEX/RS 50/60, STA 9/45, Laser Pistol")


@pytest.mark.parametrize(
    "line",
    [
        "Buggy (acceleration 50, braking 40, top speed 120, turn speed 60, seats 2)",
        "Explorer (top speed 120, no pivots)",
        "Skimmer, Hover Car, top speed 120",
    ],
)
def test_own_vehicles_are_read_and_written(table, line):
    table.vehicle(line, name="Ride")
    assert table["Ride"].sheet.now("top_speed") == 120
    table.vehicle(f"Copy, {stat_line(table.scene, table['Ride'])}")
    assert table["Copy"].sheet == table["Ride"].sheet


def test_a_mistyped_vehicle_is_refused(table):
    with refused("Hover Car"):
        table.vehicle("Hovr Car")
    with refused("top speed"):
        table.vehicle("Buggy (top sped 120)")


def test_the_catalogue_is_whole():
    by_skill = [weapon.skill for weapon in CATALOGUE.weapons.values()]
    assert [by_skill.count(skill) for skill in ("beam", "projectile", "gyrojet", "thrown", "melee")] == [7, 8, 2, 4, 9]
    assert (len(CATALOGUE.armour), len(CATALOGUE.vehicles)) == (9, 7)
    with pytest.raises(ValueError, match="needs its points"):
        Armour(name="Vest", worn="suit")
