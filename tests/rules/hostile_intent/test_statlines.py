"""Stat lines as people type and paste them."""

import pytest

from rules.games.hostile_intent import RULESET
from rules.sheets.upp import read_upp, split_upp, write_upp
from tests.rules.table import refused

CATALOGUE = RULESET.catalogue


def written(reader, sheet):
    return [part for parts in reader.write(sheet, CATALOGUE).values() for part in parts]


@pytest.mark.parametrize(
    ("first", "name", "upp"),
    [
        ("Brooke 596A87", "Brooke", "596A87"),
        ("Old Tom 596a87", "Old Tom", "596A87"),
        ("Titan AAAAAA", "Titan", "AAAAAA"),
        ("Decade", "Decade", None),
        ("DECADE", "DECADE", None),
        ("Lost Decade", "Lost Decade", None),
        ("BOUNTY HUNTER", "BOUNTY HUNTER", None),
        ("Night Guard1", "Night Guard1", None),
    ],
)
def test_a_upp_is_told_from_a_name(first, name, upp):
    assert split_upp(first) == (name, upp)


def test_upp_digits_skip_i_and_o():
    assert read_upp("9HJNPZ") == [9, 17, 18, 22, 23, 33]
    assert write_upp([9, 17, 18, 22, 23, 33]) == "9HJNPZ"
    assert read_upp("77777I") is None


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Auto Pistol", "Autopistol"),
        ("Autopistol (3D–3)", "Autopistol (3d6-3)"),
        ("Dagger (1D+2)", "Dagger (1d6+2)"),
        ("Stunner (3D)", "Stunner (stun 3d6)"),
        ("Hold-out (2D-1, short, shots 4)", "Hold-out (2d6-1, pistol, Short, shots 4)"),
        ("Heavy Pistol (3D)", "Heavy Pistol (3d6, pistol)"),
        ("Bite (2D+1, reach)", "Bite (2d6+1, melee, reach)"),
        ("Prod (2D + 1D stun)", "Prod (damage 2d6, melee, stun 1d6)"),
        ("Mine (4D, charge, frag 5 m, AP 2)", "Mine (4d6, charge, AP 2, frag 5)"),
        ("Frag Grenade (blast 6)", "Frag Grenade (blast 6, no frag)"),
        ("Shotgun (rapid, recoilless)", "Shotgun (recoil none, rapid)"),
        ("Rapier (heft -1, speciality none)", "Rapier (heft -1, no speciality)"),
        ("Frag Grenade (x3)", "Frag Grenade x3"),
        ("Rocket Launcher TL8", "Rocket Launcher TL8"),
        ("Flak Jacket (+5)", "Flak Jacket (armour 5)"),
        ("Armor 5", "Armour 5"),
        ("Armour (+3)", "Armour 3"),
        ("Cloth Armour", "Cloth"),
        ("Mesh (armour 4, carried)", "Mesh (armour 4, carried)"),
        ("Vacc Suit", "Vacc Suit"),
        ("Vacc Suit-0", "Vacc Suit-0"),
        ("Gun Combat (slug) 2", "Gun Combat (slug)-2"),
        ("GunCbt-2", "Gun Combat-2"),
        ("Blade-1", "Melee (blade)-1"),
        ("Rifle-2", "Gun Combat (rifle)-2"),
        ("Jack-of-All-Trades-1", "Jack-of-All-Trades-1"),
        ("Zero G 1", "Zero-G-1"),
        ("Xenology-2", "Xenology-2"),
        ("Army (Cavalry)", "Cavalry"),
        ("Hits 22", "Hits 22"),
    ],
)
def test_a_part_is_read_and_written_back(typed, kept):
    sheet = RULESET.sheets.read(f"Kit, {typed}", CATALOGUE).whole().sheet
    assert written(RULESET.sheets, sheet) == ["777777", kept]
    assert RULESET.sheets.read(f"Kit, {kept}", CATALOGUE).whole().sheet == sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Medci-2", "Did you mean Medic-2"),
        ("Gun Combt-1", "Gun Combat-1"),
        ("Melee (blad)-2", "blade"),
        ("Revolvr", "Revolver"),
        ("Revolvr (3D)", "Revolver"),
        ("Rifle (recoil huge)", "recoil"),
        ("Rifle (shrt)", "Short"),
        ("Rifle (9999D)", "at most|dice"),
        ("Rifle (2)", "Rifle x2"),
        ("Frag Grenade 3", "Frag Grenade x3"),
        ("Low passage (x2)", "do not understand"),
        ("Stelth 4", "Did you mean Stealth"),
        ("Medic-99", "at most 15"),
        ("STR 0", "STR 0/7"),
        ("END 9/7", "9 out of 7"),
        ("DEX +1", "plain number"),
        ("Shots 1/6", "List the weapon first"),
    ],
)
def test_a_slip_is_refused_and_never_read_as_something_else(typed, cause):
    reading = RULESET.sheets.read(f"Kit, {typed}", CATALOGUE)
    assert reading.sheet == RULESET.sheets.blank(CATALOGUE)
    with refused(cause):
        reading.whole()


def test_characteristics_may_be_spelled_out():
    sheet = RULESET.sheets.read("Kit, STR 5, dexterity 9 (+1), END 4/7", CATALOGUE).whole().sheet
    assert (written(RULESET.sheets, sheet), sheet.wounds) == (["597777"], {"END": 3})


def test_the_referee_can_set_and_clear_every_state(table):
    for change, shown in [
        ("STR 0/3 DEX 7/9 END 0/6, STR lost 2", "STR 0/3 DEX 7/9 END 0/6 · incapacitated · unconscious | STR lost 2"),
        ("-unconscious", "END 0/6 · incapacitated |"),
        ("DEX 0/9", "dead"),
        ("alive", "DEX 1/9 END 0/6 · incapacitated · unconscious"),
        ("unhurt, STR 5", "STR 5/5 DEX 9/9 END 6/6 · unhurt"),
        ("stunned 10 min", "unconscious · stunned 10 min"),
        ("awake, incapacitated", "STR 0/5 DEX 9/9 END 0/6"),
    ]:
        table.edit("Dummy", change)
        assert shown in table.status("Dummy")
    assert "lost" not in table.status("Dummy")


def test_shots_are_set_for_the_weapon_meant(table):
    table.edit("Dummy", "Autopistol, Assault Rifle, Revolver, M16 (3D, medium, shots 30), Shots 1/6, M16 Shots 3/30")
    assert "Rifle Shots 7/7 | Revolver Shots 1/6 | M16 Shots 3/30" in table.status("Dummy")
    with refused("Autopistol Shots"):
        table.edit("Dummy", "Shots 2/7")


def test_anything_can_be_taken_off(table):
    table.edit("Dummy", "Hits 9, Melee (blade)-1, Melee (unarmed)-2, Medic-1, Infantry, Blade, Cloth")
    table.edit("Dummy", "-Hits, -Blade, -Melee, -Medic-1, -Infantry, -Cloth")
    assert written(RULESET.sheets, table["Dummy"].sheet) == ["777777"]


@pytest.mark.parametrize("line", [*CATALOGUE.vehicles, "Technical, Ground Car, open, Agility -1, no comms, Autorifle"])
def test_a_vehicle_is_written_back(line):
    reader = RULESET.vehicles.sheets
    sheet = reader.read(line, CATALOGUE).whole().sheet
    assert reader.read_parts("Rig", written(reader, sheet), CATALOGUE).whole().sheet == sheet


def test_a_vehicles_vitals_are_read_back(table):
    table.vehicle("G/Carrier")
    table.edit("G/Carrier", "Hull 1/8 Structure 5/8 Armour 24/25, drive hits 2, comms out, FGMP damaged")
    assert table.status("G/Carrier").startswith("Hull 1/8 Structure 5/8 Armour 24/25")
    assert "24/25, drive hits 2, FGMP damaged |" in table.status("G/Carrier")
    assert table.status("G/Carrier").endswith("| comms out")


def test_a_sheet_travels_with_its_wounds_but_not_its_fight(table):
    table.edit("Dummy", "END 3/7")
    table.initiative("3")
    table.command("aim", "Dummy")
    sheet = table["Dummy"].sheet
    RULESET.sheets.carry_over(sheet, 100)
    assert (sheet.wounds, sheet.aim, sheet.spent) == ({"END": 4}, None, 0)
