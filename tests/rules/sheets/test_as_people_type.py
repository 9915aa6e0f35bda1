"""Everyday typing gives the sheet that was meant, or a refusal that says what to type."""

import pytest

from rules.games.registry import KEYS, ruleset
from rules.views.sheet import stat_line
from tests.rules.table import Table, refused


def read(key, line):
    rules = ruleset(key)
    reading = rules.sheets.read_with_stock(line, rules.catalogue).whole()
    return reading.name, reading.sheet


@pytest.mark.parametrize(
    ("key", "typed", "plainly"),
    [
        ("generic", "Gob 7 HP", "Gob, HP 7"),
        ("generic", "Gob 7 HP 15 AC", "Gob, HP 7, AC 15"),
        ("generic", "Gob 2 HP 7", "Gob 2, HP 7"),
        ("generic", "Orc (15 hp, AC 13)", "Orc, HP 15, AC 13"),
        ("generic", "Orc - HP 15 - AC 13 - Axe +5 (1d12+3)", "Orc, HP 15, AC 13, Axe (+5, 1d12+3)"),
        ("generic", "Orc: HP 15 AC 13 Axe +5 to hit, 1d12+3", "Orc, HP 15, AC 13, Axe (+5, 1d12+3)"),
        ("generic", "Orc. HP 12 of 20.", "Orc, HP 12/20"),
        ("generic", "Orc, Max HP 20, Current HP 12", "Orc, HP 12/20"),
        ("generic", "Kel, Axe (+5) 1d8, Bow +3 dmg 1d6", "Kel, Axe (+5, 1d8), Bow (+3, 1d6)"),
        ("generic", "Kel, Bow (+3, 1d6), range 80/320 ft", "Kel, Bow (+3, 1d6, range 80/320 ft)"),
        ("generic", "Kel, .38 Revolver 40% (1d10)", "Kel, .38 Revolver (40%, 1d10)"),
        ("generic", "Kel, HP (12), Stealth (+4), 55% Spot", "Kel, HP 12, Stealth +4, Spot 55%"),
        ("generic", "Kel, AC 15 (chain), 3rd level wizard", "Kel, AC 15, Level 3, Notes (AC: chain; wizard)"),
        ("generic", "Kel, 200 XP, 12 gp 5 sp, 20 Arrows", "Kel, XP 200, Items (12 gp, 5 sp, 20 Arrows)"),
        ("generic", "Kel, XP 1,500, 2 healing potions", "Kel, XP 1500, Items (healing potions x2)"),
        ("generic", "Kel, Level 1 slots 4/4, Rage 3/day", "Kel, Slots 1 4/4, Rage 3/3 long"),
        ("generic", "Kel, Skills: Stealth +4, Equipment: rope", "Kel, Stealth +4, Items (rope)"),
        ("generic", "Kel, Other figures: Age 34, Carried: Items (Rope)", "Kel, Age 34, Items (Rope)"),
        ("generic", "Mara 798A87, HP 5", "Mara, HP 5, Notes (UPP 798A87)"),
        ("5e", "Kel, STR 18 (+4) DEX 12 (+1), Longsword +7 (1d8+4)", "Kel, STR 18, DEX 12, Longsword (+7, 1d8+4)"),
        ("5e", "Kel, Saves: DEX +5, INT +3, Resist: fire", "Kel, Saves (DEX +5, INT +3), Resist (fire)"),
        ("osr", "Gob 2 HD AC 6", "Gob, HD 2, AC 6, HP 9"),
        ("hostile-intent", "Mara (798A87), Medic (2), Pilot level 1", "Mara 798A87, Medic-2, Pilot-1"),
        ("hostile-intent", "Mara 798A87 Medic-2 Rifle, Cloth Recon-1", "Mara 798A87, Medic-2, Rifle, Cloth, Recon-1"),
        ("hostile-intent", "Mara, 3 Frag Grenades, Rifle and Cloth", "Mara, Frag Grenade x3, Rifle, Cloth"),
        ("hostile-intent", "Mara, Frag Grenade (3), 2 Autopistols", "Mara, Frag Grenade x3, Autopistol x2"),
        ("hostile-intent", "Mara, Pilot-2 (small craft), Pilot 1 (+3)", "Mara, Pilot (small craft)-2, Pilot-1"),
        ("hostile-intent", "Mara, Intellect 11, Cr 1,000, 500 credits", "Mara, INT 11, Items (Cr 1500)"),
        ("hostile-intent", "Cat 20 hits, Bite 2D", "Cat, Hits 20, Bite (2D)"),
        ("megatraveller", "Ilse Pistol-1, 2 Revolvers", "Ilse, Pistol-1, Revolver, Revolver"),
        ("star-frontiers", "Rex STR/STA 60/45, Race: Vrusk, Computer 2", "Rex, STR 60, Vrusk, Computer-2"),
        ("star-frontiers", "Shark, 80 STA, Bite 2d10", "Shark, STA 80, Bite (2d10, melee)"),
        ("palladium", "Max, 44 S.D.C., +2 to parry and dodge", "Max, SDC 44, Parry +2, Dodge +2"),
        ("palladium", "Max, +2 vs poison, Saves (magic +1)", "Max, Save vs poison +2, Save vs magic +1"),
        ("expanse", "Sappers (Size 12), Medicine (1)", "Sappers, Size 12, Medicine-1"),
    ],
)
def test_an_everyday_form_gives_what_the_plain_one_does(key, typed, plainly):
    assert read(key, typed) == read(key, plainly)


@pytest.mark.parametrize("name", ["R2-D2", "Agent 47", "Guard #2", "Unit-7", "Orc (chief)", "Sir Reginald the 3rd"])
@pytest.mark.parametrize("key", ["generic", "hostile-intent", "palladium"])
def test_a_name_may_hold_digits(key, name):
    assert read(key, f"{name}, Age 30")[0] == name


def test_quotes_keep_any_name_whole():
    assert read("generic", '"3 Goblins +1", HP 5')[0] == "3 Goblins +1"


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("generic", "3 Goblins, HP 7", "option count"),
        ("generic", "Goblin x3", "option count"),
        ("expanse", "12 Militia", "option count"),
        ("generic", "Goblin 7/7", "comma after the name"),
        ("generic", "Kel Longsword +5 (1d8+3)", "comma after the name"),
        ("generic", "HP 15, AC 13", "begins with the name"),
        ("generic", "Kel, Init 17", "needs its sign"),
        ("generic", "Kel, Spede 30", "Did you mean Speed"),
        ("generic", "Kel, Axe -1 sharp (1d8)", "seems to hold a figure"),
        ("generic", "Kel, HP 10, Damage 5", "HP -5"),
        ("hostile-intent", "Mara 798A8", "no UPP"),
        ("hostile-intent", "Mara, Rifle (20)", "Say what the number"),
        ("hostile-intent", "Mara, DXE 9", "Did you mean DEX"),
        ("hostile-intent", "Mara, Medic 50%", "Did you mean Medic-1"),
        ("hostile-intent", "Mara, Rifle (shots 5, shots 9)", "twice"),
        ("star-frontiers", "Rex, Lazer Pistol 20/20", "Did you mean Laser Pistol"),
        ("star-frontiers", "Rex, 2 Zap Rifles", "do not understand"),
        ("megatraveller", "Ilse, STR +1", "plain number"),
        ("palladium", "Max, Armor AR 10 SDC 50", "no AR"),
        ("palladium", "Max, Notes (a) b)", "bracket"),
    ],
)
def test_what_is_unclear_is_refused_with_what_to_type(key, line, cause):
    with refused(cause):
        read(key, line)


@pytest.mark.parametrize("key", KEYS)
def test_any_sheet_holds_the_free_parts(key):
    table = Table(key)
    table.join("Kit, Xenology-1, Battle Rage 5%, PPE 40/120, Age 34, Height 1.8 m, 12.5 gp, Notes (Owes Vik, twice)")
    told = table.edit("Kit", "Xenology +1, Battle Rage +5%, PPE -5, Age +1, gp -0.25, Notes (Tall)").text
    for change in ("Xenology 1 → 2", "Battle Rage 5% → 10%", "PPE 40/120 → 35/120", "Age 34 → 35", "gp 12.5 → 12.25"):
        assert change in told
    line = stat_line(table.scene, table["Kit"])
    assert all(part in line for part in ("Xenology-2", "Height 1.8 m", "Notes (Owes Vik, twice; Tall)"))
    assert "succeeds" in table.command("check", "Kit", skill="battle rage", rolled="10").text
    assert "fails" in table.command("check", "Kit", skill="battle rage", rolled="11").text


def test_what_no_rule_reads_is_listed_once():
    told = Table("palladium").add("Borg, MDC 80, Save vs magic +2", count=3).text
    assert told.count("MDC 80") == 1
    assert "no rule reads: MDC 80." in told


def test_a_number_that_is_not_kept_is_named():
    told = Table("hostile-intent").join("Mara, DEX 9 (+1), 9mm Autopistol, Age 30, Age 31").text
    assert "Passed over: (+1) after DEX 9, 9mm before Autopistol." in told
    assert "“Age 30” and “Age 31” are one figure" in told


def test_a_number_that_stays_in_a_name_is_pointed_out():
    assert "The 59 is a part of the name" in Table("generic").add("Ogre 59, AC 11").text


def test_a_gun_with_no_range_is_pointed_out():
    assert "Rifle has no range, so it is melee" in Table("generic").join("Kel, Rifle +3 (2d6)").text


def test_scores_in_dice_are_rolled_for_each_copy():
    table = Table("palladium")
    told = table.add("Wight, HP 2d6+10, SDC 1d4x10", count=2, rolled="1 2 3  6 6 1").text
    assert [(who.sheet.hp, who.sheet.sdc) for who in table.scene.combatants] == [(13, 30), (22, 10)]
    assert "Wight 2: HP 2d6+10 = 22" in told


def test_a_die_that_is_a_rating_stays_a_die():
    table = Table("generic")
    table.join("Red, STR 18, Fighting d8")
    assert (table["Red"].sheet.figures, table["Red"].sheet.skills) == ({"STR": "18", "Fighting": "d8"}, {})
    assert "Red's Fighting: 7" in table.command("check", "Red", skill="Fighting", rolled="6", dm=1).text


def test_a_stock_character_takes_changes_and_holds_the_new_weapon():
    _, stock = read("hostile-intent", "Thug")
    _, changed = read("hostile-intent", "Thug, Shotgun, STR 12, Gun Combat +1, -Jack")
    assert [each.name for each in changed.weapons] == ["Shotgun", *(each.name for each in stock.weapons)]
    assert (changed.maxima, changed.armour) == (stock.maxima | {"STR": 12}, [])
    assert changed.skills["Gun Combat"] == stock.skills["Gun Combat"] + 1


def test_a_whole_sheet_under_a_stock_name_takes_nothing_from_the_stock():
    table = Table("hostile-intent")
    assert "nothing from the stock Thug" in table.add("Thug 777777, Shotgun").text
    assert stat_line(table.scene, table["Thug"]) == "777777, Shotgun"


def test_a_range_typed_in_feet_is_shown_in_feet():
    told = Table("palladium").join("Max, FAL (rifle, 5d6, range 600 ft, shots 20), Pistol (range 50 m)").text
    assert "range 600 ft" in told
    assert "range 50 m" in told


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("HP 25, Max HP +5", "HP 20/20 → 25/25"),
        ("Max HP +5, HP 3", "HP 20/20 → 3/25"),
        ("current HP 12, max HP -4", "HP 20/20 → 12/16"),
    ],
)
def test_a_signed_maximum_changes_before_what_is_left_is_set(typed, told):
    table = Table("generic")
    table.join("Kit, HP 20")
    assert told in table.edit("Kit", typed).text
