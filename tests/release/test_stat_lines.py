"""The forms of stat line that the manual of release 2 shows keep their meaning."""

import pytest

from rules.games.registry import ruleset
from rules.sheets.parts import split_parts

# By ruleset: the parts of a line, and how they are written back. None means just as they were typed.
LINES = {
    "hostile-intent": [
        ("697A86, Gun Combat-1, Medic-0, Infantry, Shotgun, Cloth", None),
        ("STR 5, DEX 9, END 6, Melee (blade)-2, Frag Grenade x2", "596777, Melee (blade)-2, Frag Grenade x2"),
        ("787777, Derringer (2d6-2, pistol, Short, shots 2), Padded Coat (armour 4)", None),
        ("Hits 18, Medic 2, Xenology-1, Armour 5", "777777, Hits 18, Medic-2, Xenology-1, Armour 5"),
        ("Coat (+5), Mesh (armour 4, carried)", "777777, Coat (armour 5), Mesh (armour 4, carried)"),
        ("777777, Items (Medkit, Cr 500, Keycard x2, 30 gp)", None),
    ],
    "megatraveller": [
        ("777777, TL 12, Pistol-1, Derringer, Cloth", None),
        ("STR 9, EDU 5, TL 1, Blade-1, Spear, Jack", "977757, TL 1, Blade-1, Spear, Jack"),
        ("Rifle, Rifle, Vest (AV 4)", "777777, TL 12, Rifle x2, Vest (AV 4)"),
        ("Hits 4/6", "777777, TL 12, Hits 4/4, Life 6/6"),
    ],
    "star-frontiers": [
        ("Human, STR/STA 60/45, DEX/RS 50/60, INT/LOG 45/45, PER/LDR 45/45, Beam-2, Laser Pistol, Skeinsuit", None),
        (
            "STA 80, Attack 60, IM 5, Beam Weapons-1, Bite (2d10, melee), Doze Grenade, Doze Grenade",
            "STR/STA 45/80, DEX/RS 45/45, INT/LOG 45/45, PER/LDR 45/45, Attack 60, IM 5, Beam-1, "
            "Bite (2d10, melee, impact), Doze Grenade x2",
        ),
    ],
    "palladium": [
        ("HP 20, SDC 40, PE 13, ME 12, Attacks 4, Dodge +2, WP Rifle +1, First Aid 45%, Assault Rifle", None),
        ("HP 20, SDC 40, PE 12, ME 12, Attacks 4, Radio: Basic 45%, Grenade x3, Defence dodge", None),
        ("Dodge 2, Axe (sharp, 2d6)", "HP 20, SDC 40, PE 12, ME 12, Attacks 4, Dodge +2, Axe (sharp, 2d6)"),
    ],
    "expanse": [
        (
            "Size 12, Power 3, Rifle +2, Repair-2 (Smarts), Railgun (damage 3, bonus 1), Plate (armour 3)",
            "Size 12, Power 3, Control 2, Smarts 2, Perception 2, Charisma 2, Integrity 2, Rifle-2, "
            "Repair-2 (Smarts), Railgun (damage 3, bonus 1), Plate (armour 3)",
        ),
    ],
    "generic": [
        ("HP 31, AC 18, Init +1, Speed 30 ft, Actions 2, Stealth +4, Axe (+5, 1d12+3), Spot 55%, Slots 3/3", None),
        ("Defence 18, Bow (+3, 1d8, range 150 ft)", "AC 18, Bow (+3, 1d8, range 150 ft)"),
        ("HP 11, Init +60, Revolver (45%, 1d10, range 15 m), Sanity 55/60", None),
    ],
}
# A sheet, a change to it, and the line that gives the same sheet.
CHANGES = [
    (
        "hostile-intent",
        "Rifle, Cloth, Medic-1",
        "-Cloth, Medic-2, END 3/7, Rifle Shots 0/5",
        "Rifle, Medic-2, END 3/7, Rifle Shots 0/5",
    ),
    ("hostile-intent", "END 3/7", "END +3", "END 6/7"),
    ("hostile-intent", "Autopistol", "Autopistol (4D)", "Autopistol (4D)"),
    ("hostile-intent", "Items (Cr 500, Medkit)", "Cr -50, -Medkit", "Items (Cr 450)"),
    ("megatraveller", "Revolver", "Revolver (shots 5)", "Revolver (shots 5)"),
    ("star-frontiers", "Power Beltpack, Power 9/50", "Power 50/50", "Power Beltpack"),
    ("palladium", "HP 20, Dodge +2", "HP 7/20, Dodge +1", "HP 7/20, Dodge +1"),
    ("generic", "HP 31, Stealth +4, Axe (+5, 1d8)", "HP -7, Stealth +1, -Axe", "HP 24/31, Stealth +1"),
]


def read(rules, parts):
    return rules.sheets.read(f"Kit, {parts}", rules.catalogue).whole().sheet


@pytest.mark.parametrize(("key", "typed", "back"), [(key, *line) for key, lines in LINES.items() for line in lines])
def test_a_documented_line_keeps_its_meaning(key, typed, back):
    rules = ruleset(key)
    sections = rules.sheets.write(read(rules, typed), rules.catalogue).values()
    assert ", ".join(part for parts in sections for part in parts) == (back or typed)


@pytest.mark.parametrize(("key", "before", "change", "after"), CHANGES)
def test_a_documented_change_keeps_its_meaning(key, before, change, after):
    rules = ruleset(key)
    sheet = read(rules, before)
    rules.sheets.change(sheet, split_parts(change), rules.catalogue)
    assert sheet == read(rules, after)
