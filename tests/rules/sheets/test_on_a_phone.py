"""Hurried typing: no commas, short names and little sentences."""

import json

import pytest

from tests.rules.importing.test_sheets import read as read_paste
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
        ("megatraveller", "Han 7778AC Sword-2", "Han, STR 7, DEX 7, END 7, INT 8, EDU 10, SOC 12, Sword-2"),
        ("hostile-intent", "Han, 7778AC", "Han, STR 7, DEX 7, END 7, INT 8, EDU 10, SOC 12"),
        ("palladium", "Du 15hp 2 attacks knife, +8 dmg", "Du, HP 15, Attacks 2, Knife, Damage +8"),
        ("5e", "Gr lvl3 barbarian hp 35", "Gr, Level 3, Notes (barbarian), HP 35"),
        ("generic", "Ash, Bow +4 (1d8) 60ft", "Ash, Bow (+4, 1d8, range 60 ft)"),
        ("generic", "Ash, Puff 3d6 (recharge 5-6)", "Ash, Puff (3d6, recharge 5)"),
        ("percentile", "Jim, fist 70% 1d3+1d4 dodge 40%", "Jim, fist (70%, 1d3+1d4), dodge 40%"),
        ("hostile-intent", "Ro, laser rifle cr 900", "Ro, Laser Rifle, Items (cr 900)"),
        ("hostile-intent", "Ro, Autopistol (15 rounds)", "Ro, Autopistol (shots 15)"),
        ("osr", "Wi HD 3* AC 5 [14] hp 13 touch 1d4", "Wi, HD 3, AC 5, HP 13, touch (1d4)"),
        ("osr", "Mo, 2 attacks, dagger 1d4 spells 1/1", "Mo, Attacks 2, Dagger, spells 1/1"),
        ("osr", "Ki, hear noise 2 in 6", "Ki, Notes (hear noise 2 in 6)"),
        ("5e", "Fe, Human Fighter 5, resist fire", "Fe, Level 5, Notes (Human Fighter), Resist (fire)"),
        ("5e", "Oo, immune: acid, cold", "Oo, Immune (acid, cold)"),
        ("5e", "Oo, spell slots 4/3/2", "Oo, Slots 1 4/4, Slots 2 3/3, Slots 3 2/2"),
        ("5e", "Ta, shortbow +5 1d6+3 40 arrows", "Ta, Shortbow (+5, 1d6+3), 40 arrows"),
        ("osr", "Zo, 1d8 dmg", "Zo, Attack (1d8)"),
        ("megatraveller", "Vi, upp=888888", "Vi 888888"),
        ("percentile", "Sa, brawl 45% 1d3 knife 30% 1d4", "Sa, brawl (45%, 1d3), knife (30%, 1d4)"),
        ("megatraveller", "Mo 777777 handgun 1 revolver jack", "Mo 777777, Pistol-1, Revolver, Jack"),
        ("5e", "Lo, maul +7 2d6+4 action surge 1/1", "Lo, Maul (+7, 2d6+4), action surge 1/1"),
        ("megatraveller", "Re, smg 1, combat rifleman 2", "Re, SMG-1, Combat Rifleman-2"),
        ("hostile-intent", "De, shotgun flak jacket", "De, Shotgun, Flak Jacket"),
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
        ("generic", "HP 20, Ki 1/3", "max hp +5, ki full", "HP 20/20 → 25/25, Ki 1/3 → 3/3"),
        ("5e", "Axe (+5, 1d8 slashing)", "axe +6 1d8+4", "Axe (+5, 1d8 slashing) → (+6, 1d8+4 slashing)"),
        ("star-frontiers", "Beam-1", "beam weapons level 3", "Beam 1 → 3"),
        ("star-frontiers", "Laser Pistol", "laser pistol -5 seu", "Laser Pistol 20/20 → 15/20"),
        ("hostile-intent", "Autopistol", "autopistol ammo 3", "Autopistol Shots 7/7 → 3/7"),
        ("hostile-intent", "Cloth", "swap the cloth for a shotgun", "Shotgun added, Cloth removed"),
        ("megatraveller", "Pilot-1, Cloth", "pilot 1 to 2, no cloth", "Pilot 1 → 2, Cloth removed"),
        ("hostile-intent", "Autopistol", "autopistol empty", "Autopistol Shots 7/7 → 0/7"),
        ("hostile-intent", "Autopistol", "used 2 shots", "Autopistol Shots 7/7 → 5/7"),
        ("percentile", "$50", "+$25", "$ 50 → 75"),
        ("hostile-intent", "Rifle", "-rifle +revolver", "Rifle removed, Revolver added"),
        ("hostile-intent", "Recon-1", "learned medic 1, recon 1 > 2", "Recon 1 → 2, Medic none → 1"),
        ("hostile-intent", "Cloth", "take the rifle", "Rifle added"),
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
        ("expanse", "Power 2", "1 damage", "as in Health -5"),
        ("generic", "HP 5", "10 xp unspent", "Write xp 10"),
        ("generic", "HP 5", "45/45", "needs its name"),
        ("5e", "HP 5", "heal 2d4+2", r"write HP \+2d4\+2"),
        ("hostile-intent", "Cr 900", "gave 100 cr to Mara", "use /give"),
        ("5e", "AC 12", "shield +2 ac", r"write ac \+2"),
        ("hostile-intent", "Rifle", "reload rifle", "use /reload"),
        ("generic", "HP 5", "rename to Pip", "/encounter edit"),
        ("expanse", "Power 2, Health 3/5", "Health 8", "write Health 8/8"),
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


def test_a_sum_of_dice_is_no_length_of_time():
    with refused(r"1d3\+1d4"):
        Table("hostile-intent").add("Jim, foo 70% 1d3+1d4 bar")


def test_a_players_paste_is_not_read_as_a_monsters_block():
    paste = "Kira\nRanger 4\nAC 15\nHP 28\nSTR 10 CHA 11\nLongbow +8, 1d8+4 piercing\nEquipment: 20 arrows, 14 gp"
    (sheet,) = read_paste(paste, "5e").sheets
    kept = json.loads(sheet.character.sheet)
    assert sheet.character.name == "Kira"
    assert [(each["name"], each["to_hit"]) for each in kept["attacks"]] == [("Longbow", 8)]
    assert [each["amount"] for each in kept["items"]] == [20, 14]


def test_a_stat_block_on_one_line_is_sent_to_the_importer():
    with refused("/character import"):
        read("5e", "Hound Armor Class 14 Hit Points 45 (6d8 + 18) Speed 50 ft. STR DEX CON INT WIS CHA 17 (+3) 12 (+1)")


def test_adding_to_a_full_reserve_says_that_nothing_changed():
    assert change("expanse", "Power 2", "Resolve +1").startswith("nothing changed")
