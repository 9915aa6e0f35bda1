import pytest

from rules.games.palladium import RULESET
from rules.views.sheet import stat_line
from tests.rules.table import refused

CATALOGUE, SHEETS = RULESET.catalogue, RULESET.sheets


def read(parts):
    return SHEETS.read(f"Reyes, {parts}", CATALOGUE).whole().sheet


def written(sheet):
    return ", ".join(part for parts in SHEETS.write(sheet, CATALOGUE).values() for part in parts)


def test_the_catalogue():
    weapons = {name: (w.wp or w.kind, w.damage, w.range, w.shots, w.burst) for name, w in CATALOGUE.weapons.items()}
    assert weapons == {
        "Pistol": ("Pistol", "3d6", 61, 15, False),
        "Heavy Pistol": ("Pistol", "4d6", 49, 9, False),
        "Machine Pistol": ("SMG", "2d6", 49, 20, True),
        "Submachine Gun": ("SMG", "3d6", 200, 30, True),
        "Shotgun": ("Shotgun", "4d6", 61, 7, False),
        "Assault Rifle": ("Rifle", "4d6", 600, 50, True),
        "Battle Rifle": ("Rifle", "5d6", 500, 30, True),
        "Sniper Rifle": ("Rifle", "5d6", 1609, 10, False),
        "Machine Gun": ("Heavy", "6d6", 1000, 100, True),
        "Punch": ("blunt", "1d4", None, None, False),
        "Kick": ("blunt", "1d6", None, None, False),
        "Nightstick": ("blunt", "1d8", None, None, False),
        "Knife": ("sharp", "1d6", None, None, False),
        "Machete": ("sharp", "2d6", None, None, False),
        "Grenade": ("explosive", "1d6×10", 30, None, False),
    }


def test_a_bare_name_is_average_and_everybody_can_punch_and_kick(table):
    table.add("Nobody")
    assert stat_line(table.scene, table["Nobody"]) == "HP 20, SDC 40, PE 12, ME 12, Attacks 4"
    assert list(RULESET.combat.weapons(table.scene, table["Reyes"])) == ["Battle Rifle", "Knife", "Punch", "Kick"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Hit Points: 25; S.D.C. 30; p.e.=14", "HP 25, SDC 30, PE 14"),
        ("HP 25 SDC 30 Attacks 5 Dodge +2", "HP 25, SDC 30, Attacks 5, Dodge +2"),
        ("dodge-2, parry 3, Strike −1", "Dodge -2, Parry +3, Strike -1"),
        ("W.P. rifle+2, wp smg", "WP Rifle +2, WP SMG"),
        ("firstaid: 45 %, Medical Doctor 60%", "First Aid 45%, Doctor 60%"),
        ("First Aid 45% Climb 30%", "First Aid 45%, Climb 30%"),
        ("grenade, Grenade", "Grenade x2"),
        ("Defense: Take It", "Defence take it"),
        ("Jacket (Armor 5)", "Jacket (armour 5, body)"),
        ("pistol (shots 8)", "Pistol (pistol, 3d6, range 61, shots 8)"),
    ],
)
def test_other_spellings(typed, meant):
    assert read(typed) == read(meant)


@pytest.mark.parametrize(
    "parts",
    [
        "Initiative -1, Damage +4, WP Heavy -1, Radio: Basic 45%, Pilot (Jet) 60%, Defence ask",
        "AK-47 (rifle, 4d6+1, range 300.5, shots 30, burst), Bat (blunt, d8), Knife (2d4)",
        "Satchel (explosive, (1d6+1)x10, range 10, radius 6) x3, Grenade x0",
        "Suit (armour 4, all), Visor (night vision), Kevlar Vest (armour 20), Kevlar Helmet (night vision)",
    ],
)
def test_a_sheet_round_trips(parts):
    assert read(written(read(parts))) == read(parts)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("Paramedc 60%", "Did you mean Paramedic 60%"),
        ("First Aid 45", "Did you mean First Aid 50%"),
        ("WP Rifel", "The WPs are"),
        ("WP Rifle 40%", "takes a bonus"),
        ("Rifle", "Assault Rifle"),
        ("Dodge 40%", "one number"),
        ("HP +5", "plain number"),
        ("HP 0", "hp"),
        ("HP 0/0", "hp"),
        ("HP 30/20", "cannot be 30 out of 20"),
        ("Left Arm HP 3/12", "out of 10"),
        ("Attacks 99", "attacks"),
        ("Defence duck", "Defence dodge"),
        ("FAL (rifle, 5d6)", "needs its range"),
        ("FAL (5d6)", "says what it is"),
        ("Axe (sharp, 2d6, burst)", "only a gun"),
        ("Axe (sharp, blunt, 2d6)", "kind twice"),
        ("Axe (sharp, 99d6)", "at most 40 dice"),
        ("Axe (sharp, 2d6, shiny)", "shiny"),
        ("Kevlar Vest x2", "not counted"),
        ("Penalty -4", "follows from"),
        ("prone", "/effect add"),
    ],
)
def test_a_wrong_part_is_refused_and_leaves_the_sheet_alone(part, cause):
    reading = SHEETS.read(f"Reyes, {part}", CATALOGUE)
    assert reading.sheet == SHEETS.blank(CATALOGUE)
    with refused(cause):
        reading.whole()


@pytest.mark.parametrize("state", ["Wakes in 9 min, bleeding", "HP -3/20, Dies in 2 h", "HP 7/20", "dead"])
def test_what_status_shows_can_be_typed_back(fight, state):
    gear = "M16 (rifle, 4d6, range 400, shots 30), Pistol, Grenade x2"
    fight.add(f"Twin, {gear}", count=2, rolled="1 1")
    fight.edit("Twin 1", "SDC 9/40, Left Arm HP 0/10 SDC 3/20, Right Leg SDC 4/30, Right Arm useless, Defence dodge")
    fight.edit("Twin 1", "Head injury -2 for 5 h, half speed, M16 Shots 3/30, Pistol dropped, Attacks 0/4, Borrowed 1")
    fight.edit("Twin 1", state)
    shown = fight.status("Twin 1")
    fight.edit("Twin 2", shown.replace(" | Initiative 1", "").replace(" | ", ", "))
    assert fight.status("Twin 2") == shown
    assert "M16 Shots 3/30" in shown


def test_a_limbs_second_pool_is_not_the_bodys(table):
    table.edit("Dummy", "Left Arm HP 5/10, SDC 3/20")
    assert (
        "Body HP 20/20 SDC 40/40 · Left Arm HP 5/10 · injured · Penalty -2 | Left Arm HP 5/10 SDC 3/20"
        in table.status("Dummy")
    )


@pytest.mark.parametrize(
    "state", ["bleeding", "half speed", "Left Arm useless", "Knife dropped", "unconscious", "coma", "dead"]
)
def test_a_state_can_be_set_and_cleared(table, state):
    table.edit("Rebel", state)
    assert state in table.status("Rebel")
    table.edit("Rebel", f"-{state}")
    assert state not in table.status("Rebel")


def test_clearing_a_limb_is_refused_for_the_right_reason(table):
    table.edit("Dummy", "Right Arm HP 0/10")
    for state in ("useless", "Right Arm useless"):
        with refused("follows from"):
            table.edit("Dummy", f"-{state}")
    with refused("has no"):
        table.edit("Dummy", "-Left Arm useless")


@pytest.mark.parametrize("change", ["unhurt", "awake", "Body HP 5/20"])
def test_the_referee_can_raise_the_dead(table, change):
    table.damage("Dummy", 500)
    table.edit("Dummy", change)
    assert table.scene.is_able(table["Dummy"])


def test_initiative_alone_sets_the_place_and_leaves_the_bonus(fight):
    fight.edit("Reyes", "Initiative 12")
    assert (fight["Reyes"].initiative, fight["Reyes"].sheet.initiative) == (12, 0)


@pytest.mark.parametrize("change", ["Initiative 12 Attacks 3/4", "Attacks 3/4 Initiative 12"])
def test_the_rolled_initiative_is_not_taken_for_the_bonus(fight, change):
    with refused("/initiative set"):
        fight.edit("Reyes", change)


def test_a_weapon_and_armour_of_one_name_come_off_together(table):
    table.add("Guard, Shield (blunt, 1d6), Shield (armour 5, left arm)")
    assert "Shield" in [each.name for each in table["Guard"].sheet.weapons]
    table.edit("Guard", "-Shield")
    sheet = table["Guard"].sheet
    assert "Shield" not in [each.name for each in (*sheet.weapons, *sheet.armour)]


def test_a_bonus_needs_no_sign_in_a_stat_line(table):
    table.add("Scout, Initiative 2, Dodge 2")
    assert (table["Scout"].sheet.initiative, table["Scout"].sheet.dodge) == (2, 2)


def test_injured_may_come_before_the_limb_that_makes_it_so(table):
    table.edit("Dummy", "Body HP 20/20 SDC 40/40 · injured · Penalty -2, Left Arm HP 5/10 SDC 3/20")
    assert "Left Arm HP 5/10 SDC 3/20" in table.status("Dummy")


@pytest.mark.parametrize("name", ["Satchel", "Grenade"])
def test_a_count_alone_keeps_an_explosives_own_figures(table, name):
    table.add(f"Sapper, {name} (explosive, 2d6x10, range 10, radius 6)")
    table.edit("Sapper", f"{name} x4")
    (carried,) = table["Sapper"].sheet.weapons
    assert (carried.left, carried.weapon.radius) == (4, 6)


def test_smaller_pools_never_leave_a_limb_below_0(table):
    table.edit("Dummy", "Left Arm HP 0/10 SDC 0/20")
    table.edit("Dummy", "HP 10, SDC 10")
    assert "Left Arm HP 0/5 SDC 0/5" in table.status("Dummy")


def test_a_sheet_carried_over_keeps_wounds_and_timers_but_not_the_melees_count():
    sheet = read("HP 5/20, Wakes in 9 min, Attacks 0/4, Borrowed 1")
    SHEETS.carry_over(sheet, 5000)
    assert sheet == read("HP 5/20, Wakes in 9 min")
