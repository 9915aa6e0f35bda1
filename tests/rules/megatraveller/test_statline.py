import pytest

from rules.games.megatraveller import RULESET
from rules.games.megatraveller.skills import with_weapon
from rules.games.registry import ruleset
from tests.rules.table import refused

CATALOGUE = RULESET.catalogue


def read(line):
    return RULESET.sheets.read(line, CATALOGUE).whole().sheet


def write(sheet):
    return ", ".join(part for parts in RULESET.sheets.write(sheet, CATALOGUE).values() for part in parts)


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("Vik", "777777, TL 12"),
        ("Vik b7a664; medic 2; auto pistol; combat armor", "B7A664, TL 12, Medical-2, Autopistol, Combat Armour"),
        ("Vik, STR 9 DEX 10, tl 1, Rifle-1, Rifle, Rifle, Punch", "9A7777, TL 1, Rifle-1, Rifle x2"),
        ("Vik, UPP 89A777, Blade1, Blade, Herding-2", "89A777, TL 12, Blade-1, Herding-2, Blade"),
        ("Vik, Vacc Suit-1, Vacc Suit", "777777, TL 12, Vacc Suit-1, Vacc Suit"),
        ("Vik, Energy Weapons-1", "777777, TL 12, Energy Weapons-1"),
        ("Vik, STR 20", "STR 20, DEX 7, END 7, INT 7, EDU 7, SOC 7, TL 12"),
        ("Vik, TL 0, Crossbow-0 (attack only)", "777777, TL 0, Crossbow-0 (attack only)"),
        ("Vik, Bat (damage 4)", "777777, TL 12, Bat (blunt, pen 2, damage 4, block 1, Cr 10, two-handed)"),
        ("Vik, Vest (av 4, sealed, lasers 6)", "777777, TL 12, Vest (AV 4, lasers 6, sealed)"),
        (
            "Vik, Hold-out (pistol, pen 1/2, damage 3, shots 4, medium)",
            "777777, TL 12, Hold-out (pistol, pen 1/2, damage 3, shots 4, medium)",
        ),
    ],
)
def test_a_line_is_read_and_written_back(line, written):
    assert write(read(line)) == written
    assert read(f"Vik, {written}") == read(line)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("Pistle-1", "Did you mean Pistol"),
        ("Brawl-1", "Did you mean Brawling"),
        ("DXE-9", "Did you mean DEX"),
        ("Revolvr", "Did you mean Revolver"),
        ("Sword 2", "skill for the Sword is Blade"),
        ("Spear1", "skill for the Spear is Blade"),
        ("Revolver 2", "Revolver x2"),
        ("STR 99", "at most 33"),
        ("Pistol-16", "at most 15"),
        ("Hits 2/3, Life 5/5, Hits 5", "5 out of 3"),
        ("Gun (pistol, pen 1, damage 3)", "at least 1 shot"),
        ("Gun (pistol, pen 1, damage 3, shots 9, auto 7)", "auto is 2 or 3"),
        ("Gun (pen 1, damage 3)", "says what it is"),
        ("Gun (blunt, pen 1, dmage 3)", "dmage"),
        ("Vest (AV 4, pen 2)", "understand “pen 2”"),
        ("Pilot-0 (attack only)", "Only Crossbow-0"),
        ("Bruises 3", "make a hit"),
        ("stunned", "/effect add"),
    ],
)
def test_a_fault_is_named(part, cause):
    with refused(cause):
        read(f"Vik, {part}")


@pytest.mark.parametrize(
    "vital",
    [
        "Hits 1/3 Life 5/5",
        "Hits 0/3 Life 2/5",
        "Non-lethal 2",
        "Bruises 1",
        "Cuts 2",
        "Derringer Shots 1/2",
        "Actions 1/2",
        "Roundtime 2",
        "Revolver dropped",
        "Derringer broken",
        "injured",
        "unconscious",
        "dead",
    ],
)
def test_an_edit_reads_back_what_status_shows(fight, vital):
    assert vital not in fight.status("Cooley")
    fight.edit("Cooley", vital)
    assert vital in fight.status("Cooley")


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        ("Hits 3/5", "Hits 3/3 Life 5/5"),
        ("Hits 12/4 TL 9", "Hits 12/12 Life 4/4"),
        ("Hits 2/3 Life 5/5", "Hits 2/3 Life 5/5"),
        ("Hits 6/6", "Hits 6/6 Life 5/5"),
    ],
)
def test_on_a_new_sheet_hits_alone_are_read_as_the_books_write_them(parts, shown):
    assert RULESET.sheets.pools(read(f"Vik, {parts}"), CATALOGUE) == shown


def test_a_second_gun_has_its_own_shots(table):
    table.edit("Cooley", "Rifle, Rifle")
    table.edit("Cooley", "Rifle 2 Shots 3/20")
    assert "Rifle Shots 20/20 | Rifle 2 Shots 3/20" in table.status("Cooley")
    assert "Rifle" not in table["Cooley"].sheet.skills
    with refused("Say which"):
        table.edit("Cooley", "Shots 3/20")
    table.edit("Cooley", "Shots 1/2, -Rifle")
    assert "Derringer Shots 1/2 | Rifle Shots 3/20" in table.status("Cooley")


def test_an_edit_clears_states_and_takes_things_off(fight):
    fight.edit("Cooley", "dead, Revolver broken, Derringer dropped, Cuts 1, Roundtime 3, Cloth")
    fight.edit("Cooley", "awake, -broken, -Derringer dropped, -Cuts, -Roundtime, -Cloth, -Pistol-1")
    assert fight.status("Cooley") == (
        "Hits 1/3 Life 5/5 · injured | Revolver Shots 6/6 | Derringer Shots 2/2 | Actions 2/2 | Initiative 13"
    )
    assert write(fight["Cooley"].sheet) == "777777, TL 12, Revolver, Derringer"


def test_wounds_are_carried_over_and_the_fight_is_not(fight):
    fight.damage("Cooley", 1, situation="non-lethal")
    fight.command("aim", "Cooley", target="Thug")
    fight.edit("Cooley", "Roundtime 2")
    sheet = fight["Cooley"].sheet
    RULESET.sheets.carry_over(sheet, 5000)
    assert sheet == read("Cooley, Pistol-1, Revolver, Derringer, Non-lethal 1")


def test_the_catalogue_is_whole():
    guns = [name for name, weapon in CATALOGUE.weapons.items() if weapon.is_gun]
    assert (len(guns), len(CATALOGUE.weapons) - len(guns), len(CATALOGUE.armour)) == (17, 16, 9)
    clubs = [CATALOGUE.weapons[name] for name in ("Tonfa", "Bat", "Club")]
    assert [(club.pen, club.block, club.damage) for club in clubs] == [(2, 2, 2), (2, 1, 3), (2, 0, 2)]


@pytest.mark.parametrize(("skill", "weapon"), [("Foil", "Foil"), ("Submachinegun", "Submachine Gun")])
def test_an_old_sheets_skill_with_one_weapon_counts_for_that_weapon_alone(skill, weapon):
    rules = ruleset("megatraveller")
    sheet, weapons = rules.sheets.read(f"Al, {skill}-2", rules.catalogue).whole().sheet, rules.catalogue.weapons
    assert [name for name in weapons if with_weapon(sheet, rules.catalogue, weapons[name]).level == 2] == [weapon]
