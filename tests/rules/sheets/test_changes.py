"""A change shows each figure before and after, or says why it did nothing."""

import pytest

from rules.requests.editing import ChangeSheet
from tests.rules.table import ANN, Table, refused


def change(key, sheet, typed):
    table = Table(key, seed=1)
    table.join(f"Kit, {sheet}")
    return table.do(ChangeSheet(change=typed), ANN).text.removeprefix("Kit's sheet: ")


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "told"),
    [
        ("star-frontiers", "DEX 50, Beam-3", "DEX +5, Beam +1", "DEX 50 → 55, Beam 3 → 4"),
        ("star-frontiers", "DEX/RS 50/60", "DEX/RS -5", "DEX 50 → 45, RS 60 → 55"),
        ("star-frontiers", "STA 30/45", "current STA 20", "STA 30/45 → 20/45"),
        ("star-frontiers", "Laser Pistol", "Laser Pistol -4", "Laser Pistol 20/20 → 16/20"),
        ("hostile-intent", "Gun Combat-2", "Gun Combat +1", "Gun Combat 2 → 3"),
        ("hostile-intent", "Gun Combat (slug)-2", "Gun Combat +1", "Gun Combat (slug) 2 → 3"),
        ("hostile-intent", "Medic-2", "Medic -1, Recon +1", "Medic 2 → 1, Recon none → 1"),
        ("hostile-intent", "END 3/7", "END +3, EDU +1", "EDU 7 → 8, END 3/7 → 6/7"),
        ("hostile-intent", "Frag Grenade x3", "Grenade -1", "Frag Grenade x3 → x2"),
        ("hostile-intent", "Cloth", "remove Cloth, add Shotgun", "Shotgun added, Cloth removed"),
        ("hostile-intent", "Cr 1000", "spent 300 credits", "Cr 1000 → 700"),
        ("megatraveller", "Cuts 1", "STR +1, Cuts +1", "STR 7 → 8, Cuts 1 → 2"),
        ("palladium", "Prowl 45%, Dodge +2", "Prowl +5%, Parry +1", "Parry +0 → +1, Prowl 45% → 50%"),
        ("palladium", "PE 12", "PE +1, Left Arm HP -2", "PE 12 → 13, Left Arm HP 10/10 → 8/10"),
        ("expanse", "Power 3, Rifle-2", "Power +1, Rifle +1", "Power 3 → 4, Health 6/6 → 7/7, Rifle 2 → 3"),
        ("generic", "HP 20, AC 14", "-5 hp, set AC to 18", "HP 20/20 → 15/20, AC 14 → 18"),
        ("generic", "HP 5", "HP -9", "HP 5/5 → 0/5, unhurt → down"),
        ("generic", "Speed 30 ft", "Speed +10", "Speed 30 ft → 40 ft"),
        ("generic", "XP 100, Items (Torch x3)", "gain 200 XP, Torch -1", "XP 100 → 300, Torch 3 → 2"),
        ("generic", "HP 20", "gain 2 potions", "potions none → 2"),
        ("osr", "AC 6", "AAC +1", "AC 6 [13] → 5 [14]"),
        ("percentile", "Sanity 45/99", "Sanity -2d1", "Sanity 45/99 → 43/99\nRolled Sanity 2d1 = 2."),
    ],
)
def test_each_figure_is_shown_before_and_after(key, sheet, typed, told):
    assert change(key, sheet, typed) == told


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "why"),
    [
        ("hostile-intent", "777777", "STR +1", "To raise the maximum, write STR 8/8"),
        ("hostile-intent", "Autopistol", "Autopistol", "For two, write Autopistol x2"),
        ("hostile-intent", "Medic-2", "Medic-2", "so already"),
        ("generic", "Ki 3/3", "Ki +1", "stops at 0 and at its maximum"),
    ],
)
def test_a_change_that_does_nothing_says_why(key, sheet, typed, why):
    told = change(key, sheet, typed)
    assert told.startswith("nothing changed")
    assert why in told


def test_a_plain_number_that_lowers_a_maximum_is_pointed_out():
    assert "To set only what is left, write SDC 30/45" in change("palladium", "SDC 45", "SDC 30")


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "cause"),
    [
        ("generic", "HP 20", "HP-7", "HP -7, with a space"),
        ("generic", "XP 20", "XP-7", "The sheet has XP 20"),
        ("generic", "AC 12", "max AC 15", "then the full figure"),
        ("generic", "HP 20", "took 5 damage", "names no figure"),
        ("generic", "AC 14", "AC up 1", "Write AC and a number"),
        ("generic", "HP 20", "+1 Totem", r"Items \(Totem \+1\) for a thing"),
        ("generic", "Stress 2/9", "Stres -1", "Did you mean Stress"),
        ("generic", "Stealth +4", "Stealth 5", r"The sheet has Stealth \+4"),
        ("percentile", "Sanity 45/99", "SAN -3", "Did you mean Sanity"),
        ("percentile", "HP 10", "SAN -3", "nothing to add to"),
        ("hostile-intent", "Cloth", "Armour +1", "Say which armour"),
        ("hostile-intent", "Melee (blade)-1, Melee (unarmed)-1", "Melee +1", "Say which"),
        ("palladium", "HP 20", "Climb +5%", "no “Climb” to change"),
        ("palladium", "HP 20", "Damage 7", "/damage deals harm"),
    ],
)
def test_a_change_that_could_mean_two_things_is_refused(key, sheet, typed, cause):
    with refused(cause):
        change(key, sheet, typed)


def test_the_referees_edit_shows_a_pieces_own_figures_too():
    table = Table("star-frontiers")
    table.add("Rex, DEX 50")
    table.vehicle("Ground Car", name="Car")
    assert table.edit("Rex", "side party, DEX +5").text.startswith("Rex: side foes → party, DEX 50 → 55\n")
    assert "changes nothing" in table.edit("Rex", "side party").text
    table.edit("Car", "speed 20")
    assert "speed 20 → 30" in table.edit("Car", "speed +10").text


@pytest.mark.parametrize(
    ("key", "gun", "rolled"),
    [
        ("hostile-intent", "Autopistol", "1 1"),
        ("megatraveller", "Revolver", "1 2"),
        ("palladium", "Pistol", "1"),
        ("star-frontiers", "Laser Pistol", "99"),
    ],
)
def test_two_of_one_weapon_each_have_their_own_shots(key, gun, rolled):
    table = Table(key, range="10", seed=1)
    table.join(f"Kit, {gun}")
    table.add("Dummy")
    assert f"{gun} 2 added" in table.edit("Kit", f"{gun} x2").text
    table.attack("Kit", "Dummy", rolled, weapon=f"{gun} 2")
    table.attack("Kit", "Dummy", rolled)  # The second gun stays in hand.
    first, second = table["Kit"].sheet.weapons
    assert first.fired == 0 < second.fired
    table.edit("Kit", f"-{gun}")
    assert table["Kit"].sheet.weapons == [second], "the one that was named goes, since the two now differ"


@pytest.mark.parametrize(("key", "weapon"), [("expanse", "Rifle"), ("5e", "Dagger"), ("generic", "Axe (+5, 1d8)")])
def test_a_second_weapon_that_has_no_shots_is_kept_as_an_item(key, weapon):
    table = Table(key)
    table.join(f"Kit, {weapon} x2")
    assert [str(item) for item in table["Kit"].sheet.items] == [weapon.split()[0]]


def test_two_attacks_of_one_name_are_both_kept():
    table = Table("generic")
    table.join("Kit, Dagger (+4, 1d4), Dagger (+3, 1d4, range 20 ft)")
    assert [(each.name, each.to_hit) for each in table["Kit"].sheet.attacks] == [("Dagger", 4), ("Dagger 2", 3)]


def test_a_player_with_two_characters_is_pointed_to_the_option_that_the_command_has():
    table = Table("generic")
    table.join("Ada")
    table.join("Ben")
    with refused("with the option name: Ada or Ben"):
        table.do(ChangeSheet(change="HP 5"), ANN)


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "told", "total"),
    [
        ("palladium", "Dodge +2", "Dodge +1", "Dodge +2 → +1", "Dodge +3"),
        ("palladium", "Strike +3", "+1 to strike", "Strike +3 → +1", "strike +4"),
        ("5e", "Stealth +4", "Stealth -1", "Stealth +4 → -1", "Stealth +3"),
        ("generic", "Axe (+5, 1d8)", "Axe +6", "Axe (+5, 1d8) → (+6, 1d8)", "Axe +11"),
    ],
)
def test_a_replaced_bonus_comes_with_the_total_that_adding_would_give(key, sheet, typed, told, total):
    assert change(key, sheet, typed) == f"{told}\nA bonus is set as typed. To add to it, write the total: {total}."


def test_a_semicolon_in_a_notes_own_brackets_does_not_divide_it():
    told = change("generic", "HP 8, Notes (Vik (owes 5; armed); shy)", "-Notes (Vik)")
    assert told == "the note “Vik (owes 5; armed)” removed"
