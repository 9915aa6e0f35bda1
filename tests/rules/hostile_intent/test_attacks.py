"""Melee, shooting and zero g."""

from fractions import Fraction
from random import Random

import pytest

from rules.games.hostile_intent.actions import ACTIONS
from tests.rules.table import ANN, refused

MISS = "1 1 1"


def missed(table, who, **options):
    """A missed explosive goes on to roll its damage."""
    table.rng = Random(1)
    return table.attack(who, "Dummy", MISS, **options)


def dms(table, sheet, **options):
    """The modifiers of an attack on Dummy by a newcomer, but for the skill."""
    name = f"Kit {len(table.scene.combatants)}"
    table.join(f"{name}, Gun Combat-0, Heavy Weapons-0, Melee-0, Athletics-0, {sheet}")
    return {name: dm for name, dm in missed(table, name, **options).modifiers().items() if dm}


def test_melee_uses_strength_and_closes_the_range(table):
    table.join("Ox C37777, Melee (blade)-2, Sword, Cudgel, Revolver")
    told = table.attack("Ox", "Dummy", MISS, situation="aimed")
    assert told.modifiers() == {"Melee": 2, "STR": 2}
    assert "No effect in melee: aiming" in told.text
    assert table.attack("Ox", "Dummy", MISS, weapon="Cudgel").modifiers() == {"Melee": 0, "STR": 2}
    assert "(Personal)" in table.attack("Ox", "Dummy", MISS, weapon="Revolver").text


def test_only_reach_weapons_strike_at_close_range(table):
    assert dms(table, "Pike", range="3") == {"reach": -3}
    assert dms(table, "Pike") == {}
    with refused("Personal range only"):
        dms(table, "Sword", range="2")
    with refused("Personal and Close"):
        dms(table, "Pike", range="4")


def test_heavy_and_reach_weapons_are_two_handed(table):
    table.edit("Dummy", "Broadsword, Halberd, Sword")
    hints = table.rules.combat.weapons(table.scene, table["Dummy"])
    assert [name for name, hint in hints.items() if "two-handed" in hint] == ["Broadsword", "Halberd"]


def test_melee_favours_the_higher_stance(table):
    table.join("Kit 777777, Melee-0")
    table.act("Dummy", "go prone")
    assert table.attack("Kit", "Dummy", MISS).roll().total == 4
    table.act("Kit", "crouch")
    assert table.attack("Kit", "Dummy", MISS).roll().total == 3
    with refused("prone and cannot make a melee"):
        table.attack("Dummy", "Kit")
    with refused("prone and cannot dodge"):
        table.command("dodge", "Dummy")
    table.act("Dummy", "stand")
    assert table.attack("Kit", "Dummy", MISS).roll().total == 1


def test_a_dodger_who_is_knocked_prone_loses_the_dodge(table):
    table.command("dodge", "Dummy")
    table.effect("Dummy", "prone")
    assert "dodge" not in dms(table, "Revolver")


@pytest.mark.parametrize(
    ("weapon", "skill"),
    [("Revolver", {"Gun Combat": 1}), ("Rocket Launcher", {"Heavy Weapons": 2}), ("Frag Grenade", {"Athletics": 3})],
)
def test_each_ranged_weapon_has_its_skill_and_uses_dex(table, weapon, skill):
    table.join(f"Kit 397777, Gun Combat-1, Heavy Weapons-2, Athletics-3, {weapon}")
    assert missed(table, "Kit", range="2").modifiers() == skill | {"DEX": 1, "snap fire": -2}


@pytest.mark.parametrize(
    ("speciality", "levels"),
    [
        ("slug pistol", [2, 0, 0]),
        ("slug", [2, 2, 0]),
        ("energy", [0, 0, 2]),
        ("rifles", [0, 2, 2]),
        ("Carbine", [0, 2, 0]),
    ],
)
def test_a_speciality_gives_level_zero_in_the_others(table, speciality, levels):
    table.join(f"Kit 777777, Gun Combat ({speciality})-2, Revolver, Carbine, Laser Rifle")
    attacks = [table.attack("Kit", "Dummy", MISS, weapon=name) for name in ("Revolver", "Carbine", "Laser Rifle")]
    assert [told.modifiers()["Gun Combat"] for told in attacks] == levels


@pytest.mark.parametrize(
    ("distances", "band"),
    [
        ("0 1.4", "Personal"),
        ("1.5 3", "Close"),
        ("3.1 12", "Short"),
        ("13 50", "Medium"),
        ("51 250", "Long"),
        ("251 500", "Very Long"),
        ("501 9000", "Distant"),
    ],
)
def test_each_distance_falls_in_its_band(table, distances, band):
    table.join("Kit 777777, Rifle")
    for distance in (*distances.split(), band):
        assert table.size_up("Kit", "Dummy", range=distance).rolls[0][0].endswith(f"({band})")


def test_each_band_past_base_is_harder_and_nearer_is_no_easier(table):
    aimed = {"situation": "aimed"}
    found = [dms(table, "Bow", range=band, **aimed).get("range", 0) for band in ("1", "50", "250", "500", "Distant")]
    assert found == [0, 0, -2, -4, -6]


@pytest.mark.parametrize(
    ("weapon", "last", "beyond"),
    [
        ("Frag Grenade", "50", "51"),
        ("Revolver", "250", "251"),
        ("Shotgun", "250", "251"),
        ("Flamethrower", "250", "251"),
    ],
)
def test_where_a_weapon_ends(table, weapon, last, beyond):
    assert "range" in dms(table, weapon, range=last, situation="aimed")
    with refused("out of range"):
        dms(table, weapon, range=beyond, situation="aimed")


def test_the_odds_count_an_aim_once(table):
    table.join("Kit 777777, Gun Combat-0, Revolver")
    assert table.size_up("Kit", "Dummy", situation="aimed").chance == Fraction(15, 36)
    table.command("aim", "Kit")
    assert table.size_up("Kit", "Dummy").chance == Fraction(15, 36)
    assert table.size_up("Kit", "Dummy", situation="aimed").chance == Fraction(21, 36)


def test_snap_fire_is_harder_and_shorter(table):
    assert dms(table, "Bow", range="500") == {"snap fire": -2, "range": -4}
    with refused("snap fire"):
        dms(table, "Bow", range="501")


@pytest.mark.parametrize(("aims", "dm"), [(1, 0), (2, 1), (7, 6), (9, 6)])
def test_further_aims_give_up_to_six_and_the_shot_spends_them(table, aims, dm):
    table.join("Kit 777777, Gun Combat-0, Revolver")
    for _ in range(aims):
        table.command("aim", by=ANN)
    assert table.attack("Kit", "Dummy", MISS, dm=-6).roll().total == dm - 4
    assert "snap fire" in table.attack("Kit", "Dummy", MISS).modifiers()


def test_another_action_or_another_target_loses_the_aim(table):
    table.option("to-the-letter", "off")
    table.join("Kit 777777, Revolver")
    table.add("Other")
    table.command("aim", "Kit")
    table.act("Kit", "move")
    assert "snap fire" in table.attack("Kit", "Dummy", MISS).modifiers()
    table.command("aim", "Kit", target="Other")
    assert "snap fire" in table.attack("Kit", "Dummy", MISS).modifiers()
    table.command("aim", "Kit", target="Other")
    assert table.attack("Kit", "Dummy", MISS, situation="aimed").modifiers() == {"unskilled": -3}


def test_aims_add_up_over_rounds_but_one_must_be_in_this_round(table):
    table.join("Kit 777777, Revolver")
    table.initiative("1 5")
    table.command("aim", "Kit")
    table.command("aim", "Kit")
    table.next()
    table.next()
    assert ("snap fire", -2) in table.size_up("Kit", "Dummy").rolls[0][1].modifiers
    assert table.attack("Kit", "Dummy", MISS, situation="aimed").modifiers()["aim"] == 2


@pytest.mark.parametrize(
    ("weapon", "situation", "distance", "dm"),
    [
        ("Bow", "half cover", "10", -1),
        ("Bow", "three-quarter cover", "10", -2),
        ("Bow", "full cover", "10", -4),
        ("Bow", "half cover, crouched", "10", -2),
        ("Bow", "three-quarter cover, prone", "2", -4),
        ("Bow", "crouched", "10", 0),
        ("Bow", "dim", "10", -1),
        ("Bow", "dark", "10", -4),
        ("Bow", "smoke", "10", -1),
        ("Bow", "thick smoke", "10", -2),
        ("Bow (laser)", "thick smoke, dim", "10", -5),
        ("Bow", "moving 29", "10", -2),
        ("Bow", "prone", "1", 2),
        ("Bow", "prone", "3", 0),
        ("Bow", "prone", "4", -2),
        ("Bow", "laser sight", "10", 1),
    ],
)
def test_each_situation_word_has_its_dm(table, weapon, situation, distance, dm):
    assert sum(dms(table, weapon, situation=f"aimed, {situation}", range=distance).values()) == dm


def test_melee_meets_the_cover_that_is_typed_but_no_lasting_cover_darkness_or_smoke(table):
    table.effect("Dummy", "full cover")
    table.effect("everyone", "dark")
    assert dms(table, "Sword") == {}
    assert dms(table, "Pike", range="3", situation="half cover") == {"reach": -3, "half cover": -1}
    told = table.attack("Kit 1", "Dummy", MISS, situation="half cover, dim, smoke")
    assert told.roll().total == 1
    assert "No effect in melee: dim and smoke. For a modifier of your own, use dm." in told.text


def test_a_laser_sight_needs_an_aim_and_a_vehicle_is_easier(table):
    assert dms(table, "Revolver", situation="laser sight") == {"snap fire": -2}
    table.vehicle("ATV")
    assert table.attack("Kit 1", "ATV", MISS).modifiers()["vehicle"] == 1


def test_lasting_words_lie_on_the_target_or_the_scene(table):
    table.join("Kit 777777, Gun Combat-0, Revolver")
    table.effect("everyone", "dark")
    table.effect("Dummy", "half cover")
    table.effect("Kit", "full cover")
    table.effect("Kit", "blessed", dm=1)
    modifiers = table.attack("Kit", "Dummy", MISS).modifiers()
    assert modifiers == {"Gun Combat": 0, "blessed": 1, "snap fire": -2, "half cover": -1, "dark": -4}
    assert "dark" not in table.attack("Kit", "Dummy", MISS, situation="dim").modifiers()


@pytest.mark.parametrize(
    ("weapon", "hint"),
    [
        ("Revolver", "2d6, Short, 6/6 shots"),
        ("Body Pistol", "2d6, Short, 6/6 shots"),
        ("Autopistol", "2d6, Short, +1, 7/7 shots"),
        ("Snub Pistol", "2d6, Short, 6/6 shots"),
        ("Gauss Pistol", "3d6, Short, +4, AP 1, 10/10 shots"),
        ("Shotgun", "4d6, Close, +2, 10/10 shots"),
        ("Carbine", "2d6, Medium, +1, 10/10 shots"),
        ("Submachinegun", "2d6, Medium, +4, 7/7 shots"),
        ("Rifle", "3d6, Long, +1, AP 1, 5/5 shots"),
        ("Autorifle", "3d6, Long, +4, AP 1, 5/5 shots"),
        ("Assault Rifle", "3d6, Medium, +4, AP 1, 7/7 shots"),
        ("Accelerator Rifle", "3d6, Long, +3, AP 1, 5/5 shots"),
        ("ACR", "3d6, Long, +4, AP 3, 5/5 shots"),
        ("Gauss Rifle", "4d6, Long, +4, AP 4, 10/10 shots"),
        ("Laser Pistol", "4d6, Short, +1, 12/12 shots"),
        ("Laser Carbine", "4d6, Medium, +1, 25/25 shots"),
        ("Laser Rifle", "5d6, Long, +1, 50/50 shots"),
        ("Bow", "2d6, Medium, 1/1 shots"),
        ("Crossbow", "2d6, Long, 1/1 shots"),
        ("Stunner", "2d6+3 stun, Short, +1, area, 10/10 shots"),
        ("Flamethrower", "3d6, Close, area, 5/5 shots"),
        ("Grenade Launcher", "5d6, Medium, frag 3 m, 6/6 shots"),
        ("RAM Launcher", "5d6, Medium, +3, frag 3 m, 2/2 shots"),
        ("Rocket Launcher", "4d6, Long, blast 6 m, 1/1 shots"),
        ("Rocket Launcher TL8", "5d6, Long, AP 10, blast 6 m, 1/1 shots"),
        ("PGMP", "10d6, Long, +4, 10/10 shots"),
        ("FGMP", "16d6, Long, +4, 10/10 shots"),
        ("Needler (3D, pistol, magazine 21)", "3d6, Short, +1, 10/10 shots"),
        ("Needler (3D, pistol, magazine 21, long, shots 4, to hit -1)", "3d6, Long, -1, 4/4 shots"),
    ],
)
def test_what_the_rules_make_of_the_books_figures(table, weapon, hint):
    table.edit("Dummy", weapon)
    assert next(iter(table.rules.combat.weapons(table.scene, table["Dummy"]).values())) == hint


def test_a_servers_own_row_gets_the_same_conversion(table):
    raw = table.rules.raw_catalogue
    row = {"category": "Assault Weapons", "damage": "3D", "magazine": "40", "auto": "6", "recoil": "2"}
    table.scene.catalogue = table.rules.catalogue_model.model_validate(raw | {"weapons": raw["weapons"] | {"LAG": row}})
    table.edit("Dummy", "LAG")
    assert table.rules.combat.weapons(table.scene, table["Dummy"])["LAG"] == "3d6, Medium, +6, 6/6 shots"
    assert table["Dummy"].sheet.weapons[0].weapon.recoil == "high"


def test_a_magazine_counts_attacks_and_reloading_takes_its_minor_actions(table):
    table.join("Kit 777777, Revolver")
    with refused("fully loaded"):
        table.command("reload", "Kit")
    table.edit("Kit", "Shots 1/6")
    table.attack("Kit", "Dummy", MISS)
    with refused("no shots"):
        table.attack("Kit", "Dummy")
    table.option("strict", "on")
    table.initiative("1 6")
    table.command("reload", "Kit")
    assert "Shots 6/6" in table.status("Kit")
    with refused("only 1 minor"):
        table.attack("Kit", "Dummy")


def test_spread_is_a_roll_and_a_shot_for_each_target(table):
    table.join("Kit 777777, Gun Combat-0, Accelerator Rifle, Revolver")
    table.add("Mook", count=3)
    told = table.attack("Kit", "Dummy, Mook 1", "1 1 1  6 6 3 1 1 1", situation="aimed")
    assert told.modifiers() == {"Gun Combat": 0, "spread": -3}
    assert "END 3/7" in table.status("Mook 1")
    assert "Shots 3/5" in table.status("Kit")
    with refused("3 targets at most"):
        table.attack("Kit", "foes")
    assert table.attack("Kit", "Dummy", MISS).modifiers()["autofire"] == 3
    with refused("2 shots left"):
        table.attack("Kit", "Mook 1-3")
    with refused("no autofire"):
        table.attack("Kit", "Mook 1-2", weapon="Revolver")


def test_shotguns_are_plus_two_and_the_odds_agree(table):
    assert dms(table, "Shotgun", range="3", situation="aimed") == {"shotgun": 2}
    assert table.size_up("Kit 1", "Dummy", range="3").chance == Fraction(15, 36)


@pytest.mark.parametrize(
    ("weapon", "situation", "dm"),
    [("Revolver", "braced", 0), ("Revolver", "", -2), ("Rifle", "braced", -2), ("Rifle", "", -6)],
)
def test_recoil_in_zero_g(table, weapon, situation, dm):
    table.join(f"Kit 797777, Zero-G-1, {weapon}")
    told = table.attack("Kit", "Dummy", f"{MISS} 6 6", situation=f"zero g, {situation}")
    assert told.roll("Zero-G").total == 14 + dm
    assert "disoriented" not in table.status("Kit")


def test_a_recoilless_weapon_needs_no_task(table):
    table.join("Kit 777777, Snub Pistol")
    assert "Zero-G" not in table.attack("Kit", "Dummy", MISS, situation="zero g").text


def test_a_vehicle_takes_the_recoil_of_its_own_weapon(table):
    table.join("Kit")
    table.vehicle("G/Carrier", driver="Kit")
    assert "Zero-G" not in table.attack("Kit", "Dummy", MISS, weapon="FGMP", situation="zero g").text


def test_the_shot_lands_first_and_the_disoriented_can_only_right_themselves(table):
    table.join("Kit 777777, Gun Combat-2, Zero-G-0, Revolver")
    table.effect("everyone", "zero g")
    table.attack("Kit", "Dummy", "4 4 3  1 1  4 5")
    assert "END 5/7" in table.status("Dummy")
    with refused("disoriented"):
        table.command("dodge", "Kit")
    table.act("Kit", "right self", rolled="3 4")
    with refused("disoriented"):
        table.attack("Kit", "Dummy")
    table.act("Kit", "right self", rolled="4 4")
    assert "dodges" in table.command("dodge", "Kit").text


def test_reloading_and_righting_oneself_are_the_ways_back_to_attacking():
    assert [action.name for action in ACTIONS if action.enables_attack] == ["reload", "right self"]


def test_an_aimed_attack_takes_the_whole_round(table):
    table.join("Kit 777777, Revolver")
    table.option("strict", "on")
    table.initiative("1 6")
    table.attack("Kit", "Dummy", MISS, situation="aimed")
    with refused("no minor action left"):
        table.act("Kit", "move")


def test_a_further_aim_with_no_name_stays_on_its_target(table):
    table.option("to-the-letter", "off")
    table.add("Other")
    table.join("Kit 777777, Revolver")
    table.command("aim", "Kit", target="Other")
    table.command("aim", "Kit")
    assert dict(table.size_up("Kit", "Other").rolls[0][1].modifiers)["aim"] == 1
    assert "snap fire" in dict(table.size_up("Kit", "Dummy").rolls[0][1].modifiers)
    table.option("to-the-letter", "on")
    assert table.attack("Kit", "Dummy", MISS).modifiers() == {"unskilled": -3}


@pytest.mark.parametrize("stance", ["crouched", "prone"])
def test_one_who_is_low_in_full_cover_can_neither_be_shot_nor_shoot(table, stance):
    table.join("Kit 777777, Revolver")
    table.effect("Dummy", "full cover")
    table.effect("Dummy", stance)
    table.edit("Dummy", "Revolver")
    with refused("cannot be hit"):
        table.attack("Kit", "Dummy")
    assert "should stand to shoot" in table.attack("Dummy", "Kit", MISS).text


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("PGMP", {"STR under 12": -5}),
        ("FGMP", {"STR under 9": -2}),
        ("PGMP, STR 13", {}),
        ("PGMP, Battle Dress", {"STR under 12": -1, "DEX": 1}),
        ("FGMP, Battle Dress (carried)", {"STR under 9": -2}),
    ],
)
def test_heavy_guns_need_strength_which_battle_dress_gives(table, sheet, expected):
    assert dms(table, sheet, situation="aimed") == {"autofire": 4} | expected


def test_a_vehicles_gun_needs_no_strength(table):
    table.join("Kit 777777, Heavy Weapons-0")
    table.vehicle("G/Carrier", driver="Kit")
    told = table.attack("Kit", "Dummy", MISS, weapon="FGMP", situation="aimed")
    assert told.modifiers() == {"Heavy Weapons": 0, "autofire": 4}


def test_a_thrown_dagger_uses_athletics_and_must_be_picked_up(table):
    table.join("Kit 7A7777, Athletics-1, Melee-3, Dagger, Sword")
    with refused("not made for throwing"):
        table.attack("Kit", "Dummy", weapon="Sword", situation="thrown")
    told = table.attack("Kit", "Dummy", "5 4 3 2", situation="aimed, thrown")
    assert told.modifiers() == {"Athletics": 1, "DEX": 1, "range": -2}
    assert "END 4/7" in table.status("Dummy")
    with refused("has been thrown"):
        table.attack("Kit", "Dummy")
    assert "parries: Sword" in table.command("parry", "Kit").text
    assert "retrieves: Dagger" in table.command("reload", "Kit").text
    assert table.attack("Kit", "Dummy", MISS).modifiers() == {"Melee": 3}


@pytest.mark.parametrize(("rolled", "vitals"), [("3", "DEX 7/7"), ("4 2 3", "DEX 2/7")])
def test_a_miss_into_melee_hits_the_neighbour_on_four_or_more(table, rolled, vitals):
    table.join("Kit 777777, Gun Combat-0, Revolver")
    table.add("Far")
    table.add("Near")
    table.attack("Near", "Dummy", MISS)
    told = table.attack("Kit", "Dummy", f"{MISS} {rolled}", situation="aimed, into melee")
    assert told.modifiers() == {"Gun Combat": 0, "into melee": -2}
    assert vitals in table.status("Near")


def test_a_stray_shot_with_no_known_neighbour_is_left_to_the_referee(table):
    table.join("Kit 777777, Revolver")
    table.add("Far")
    told = table.attack("Kit", "Dummy", f"{MISS} 6 2 3", situation="into melee")
    assert (told.roll("Damage").total, told.report.harm) == (5, [])
    assert "/damage" in told.public


@pytest.mark.parametrize("skill", ["Large Blade-2", "Combat Rifleman-1", "Gun Combat (blaster)-1"])
def test_a_skill_that_counts_for_no_weapon_is_pointed_out(table, skill):
    assert "counts for no weapon" in table.join(f"Kit 777777, {skill}, Rifle").text


def test_skills_that_count_or_are_peaceful_draw_no_remark(table):
    sheet = "Kit 777777, Gun Combat (slug)-1, Melee (blade)-1, Revolver-1, Gunner (turret)-1, Xenology-1"
    assert "counts for no weapon" not in table.join(sheet).text
