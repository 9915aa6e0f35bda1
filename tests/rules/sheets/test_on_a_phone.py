"""Hurried typing: no commas, short names and little sentences."""

import pytest

from tests.rules.sheets.test_as_people_type import read
from tests.rules.sheets.test_changes import change
from tests.rules.table import Table, refused


@pytest.mark.parametrize(
    ("key", "typed", "plainly"),
    [
        ("megatraveller", "En 789A87 Age 38 5 terms Cr20,000 Pilot-2", "En 789A87, Age 38, terms 5, Cr 20000, Pilot-2"),
        ("megatraveller", "En, Gauss Rifle Combat Armor, medkit", "En, Gauss Rifle, Combat Armour, Items (medkit)"),
        ("hostile-intent", "Du, SMG w/ 4 mags, 2k credits", "Du, SMG, Items (4 mags, 2000 credits)"),
        ("hostile-intent", "Du, revolver 4 shots, 50ft rope", "Du, Revolver, Revolver Shots 4, Items (50ft rope)"),
        ("star-frontiers", "Gr, Battle Rage 5% Sonic Sword", "Gr, Battle Rage 5%, Sonic Sword"),
        ("star-frontiers", "Gr, albedo suit (80)", "Gr, Albedo Suit (points 80)"),
        ("palladium", "Bo, 2 apm, +5 to strike parry and dodge", "Bo, Attacks 2, Strike +5, Parry +5, Dodge +5"),
        ("palladium", "Bo, five actions, notes - ex cop", "Bo, Attacks 5, Notes (ex cop)"),
        ("generic", "Mo, def 12, atk +3, dmg 1d6, bite d4", "Mo, AC 12, Attack bonus +3, Attack (1d6), bite (1d4)"),
        ("generic", "Mo, Atk +3 (1d6), thirty hp", "Mo, Atk (+3, 1d6), HP 30"),
        ("generic", "Mo, Rapier +6 1d8+4 Stealth +8", "Mo, Rapier (+6, 1d8+4), Stealth +8"),
        ("generic", "Wolf hp11 ac13 bite+4 2d4+2", "Wolf, HP 11, AC 13, bite (+4, 2d4+2)"),
        ("5e", "Li, Bow +4 1d6+2 80/320, prof +2", "Li, Bow (+4, 1d6+2, range 80/320), Proficiency +2"),
        ("5e", "Li, half-elf ranger, Puff DC 13 dex 6d6", "Li, Notes (half-elf ranger), Puff (DC 13 DEX, 6d6)"),
        ("5e", "Ogre, HP 70 (8d10+24), Greatclub +6 (2d8+4)", "Ogre, HP 70"),
        ("osr", "Bug HD 3+1 (14hp) AAC 14", "Bug, HD 3+1, HP 14, AC 5"),
        (
            "osr",
            "Fe, saves D13 W14 P13 B16 S15",
            "Fe, Saves (Death 13+, Wands 14+, Paralysis 13+, Breath 16+, Spells 15+)",
        ),
        ("percentile", "De, Fighting 45% (22/9) 1d6, cash $12", "De, Fighting (45%, 1d6), $12"),
    ],
)
def test_a_hurried_sheet_gives_what_the_plain_one_does(key, typed, plainly):
    assert read(key, typed) == read(key, plainly)


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "told"),
    [
        ("percentile", "$50", "cash -10", "$ 50 → 40"),
        ("percentile", "SAN 60/99", "-2d1 san", "SAN 60/99 → 58/99\nRolled san 2d1 = 2."),
        ("osr", "6 Torches, 40 gp", "-1 torch, found 30 gold", "Torches 6 → 5, gp 40 → 70"),
        ("generic", "3 Potions", "drank a potion", "Potions 3 → 2"),
        ("generic", "3 Potions", "use potion", "Potions 3 → 2"),
        ("generic", "HP 10/20, Ki 1/3", "max hp +5, ki full", "HP 10/20 → 10/25, Ki 1/3 → 3/3"),
        ("5e", "Axe (+5, 1d8 slashing)", "axe +6 1d8+4", "Axe (+5, 1d8 slashing) → (+6, 1d8+4 slashing)"),
        ("star-frontiers", "Beam-1", "beam weapons level 3", "Beam 1 → 3"),
        ("star-frontiers", "Laser Pistol", "laser pistol -5 seu", "Laser Pistol 20/20 → 15/20"),
        ("hostile-intent", "Autopistol", "autopistol ammo 3", "Autopistol Shots 7/7 → 3/7"),
        ("hostile-intent", "Cloth", "swap the cloth for a shotgun", "Shotgun added, Cloth taken off"),
        ("megatraveller", "Cr 1000", "credits = 1.2k", "Cr 1000 → 1200"),
    ],
)
def test_a_hurried_change_does_what_was_meant(key, sheet, typed, told):
    assert change(key, sheet, typed) == told


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "cause"),
    [
        ("expanse", "Dexterity 2", "dex +1", "Did you mean Dexterity"),
        ("percentile", "Spot Hidden 50%", "spot +5", "Did you mean Spot Hidden"),
        ("5e", "3 gp, 4 sp", "money -2", "Say which money"),
        ("hostile-intent", "Cr 900", "bought rifle for 500cr", "two changes"),
        ("generic", "HP 5", "rename to Pip", "/encounter edit"),
        ("expanse", "Power 2", "Health 8", "write Health 8/8"),
        ("expanse", "Power 2", "pistol 2d6+1", "with their names"),
        ("expanse", "Power 2", "grit 3 (x) nerve 25 guts 4", "Put a comma"),
    ],
)
def test_a_hurried_change_that_is_unclear_is_refused(key, sheet, typed, cause):
    with refused(cause):
        change(key, sheet, typed)


@pytest.mark.parametrize(
    ("key", "line", "remark"),
    [
        ("star-frontiers", "grom yazirian str 45", "Yazirian is only a part of the name"),
        ("osr", "mirel mu1 hp 3", "“mu1” is a part of the name"),
    ],
)
def test_what_stays_in_a_name_is_pointed_out(key, line, remark):
    assert remark in Table(key).add(line).text


def test_taking_from_what_the_sheet_lacks_is_pointed_out():
    assert "had no Supplies to take from" in change("generic", "HP 5", "Supplies -2")


def test_the_referee_renames_in_everyday_words():
    table = Table("generic")
    table.add("Kit, HP 5")
    assert "name Kit → Pip" in table.edit("Kit", "rename to Pip").text
