import pytest


@pytest.mark.parametrize(
    ("skill", "weapon", "counts"),
    [
        ("Combat Rifleman", "Assault Rifle", True),
        ("combat rifleman", "Gauss Rifle", True),
        ("Combat Rifleman", "Shotgun", False),
        ("Laser Weapons", "Laser Pistol", True),
        ("Laser Weapons", "Zapper (rifle, pen 4, damage 3, shots 9, laser)", True),
        ("Laser Weapons", "Autopistol", False),
        ("Large Blade", "Cutlass", True),
        ("Large Blade", "Dagger", False),
        ("Small Blade", "Dagger", True),
        ("Polearm", "Spear", True),
        ("Axe", "Hand Axe", True),
        ("Cudgel", "Club", True),
        ("SMG", "Submachine Gun", True),
        ("Hold-out", "Hold-out (pistol, pen 1, damage 3, shots 4)", True),
    ],
)
def test_a_narrow_skill_counts_for_its_own_weapons(table, needs, skill, weapon, counts):
    table.add(f"Jam 777777, {skill}-2, {weapon}")
    dms = {name.lower(): value for name, value in needs("Jam")[1].items()}
    assert dms.get(skill.lower()) == (2 if counts else None)


def test_the_higher_of_a_broad_and_a_narrow_skill_counts_alone(table, needs):
    table.add("Jam 777777, Rifle-3, Combat Rifleman-2, Carbine")
    assert needs("Jam") == (7, {"Rifle": 3, "DEX": 1})


def test_a_narrow_skill_blocks_and_reloads(table, needs):
    table.edit("Thug", "Large Blade-2, Cutlass, SMG-3, Submachine Gun, Submachine Gun Shots 0/30")
    assert needs(weapon="Punch") == (7, {"STR": 1, "defender's Large Blade": -2, "Block": -2})
    assert table.command("reload", "Thug", weapon="Submachine", rolled="3 3 3").modifiers() == {"SMG": -3, "DEX": -1}


@pytest.mark.parametrize(
    ("parts", "remarked"),
    [
        ("Energy Weapons-1", True),
        ("Combat Riflman-1", True),
        ("Longbow-1", True),
        ("Longbow-1, Longbow (rifle, pen 1, damage 2, shots 1)", False),
        ("Combat Rifleman-1, Gun Combat-1, Polearm-1", False),
        ("Gunnery-1, Pilot-2", False),
    ],
)
def test_a_weapon_skill_that_counts_for_nothing_is_pointed_out(table, parts, remarked):
    assert ("counts for no weapon" in table.join(f"Jam 777777, {parts}").text) == remarked


def test_players_hear_nothing_of_a_foes_idle_skill(table):
    told = table.add("Jam 777777, Energy Weapons-1")
    assert ("Energy Weapons counts" in told.text, "Energy" in told.public) == (True, False)
