"""Armour, explosives, wounds and stun."""

import pytest

from tests.rules.table import ANN, refused

SAVED = "6 6 6 6"


def loss(table, name):
    return sum(table[name].sheet.wounds.values())


def hit(table, weapon, target, damage, *, effect=0, timing=3, **options):
    """An attack with exactly this Effect."""
    name = f"Kit {len(table.scene.combatants)}"
    table.join(f"{name} 777777, {weapon}")
    bonus = sum(dm for _, dm in table.size_up(name, target, **options).rolls[0][1].modifiers)
    return table.attack(name, target, f"4 4 {timing} {damage}", dm=effect - bonus, **options)


def test_damage_is_dice_and_effect_less_the_best_armour_worn(table):
    table.edit("Dummy", "Jack, Mesh, Cloth (carried)")
    hit(table, "Revolver", "Dummy", "4 3", effect=2)
    assert loss(table, "Dummy") == 4


@pytest.mark.parametrize(("effect", "lost"), [(5, 0), (6, 1)])
def test_an_effect_of_six_does_at_least_one(table, effect, lost):
    table.edit("Dummy", "Battle Dress")
    hit(table, "Revolver", "Dummy", "1 1", effect=effect)
    assert loss(table, "Dummy") == lost


def test_a_thrown_grenade_adds_no_effect_and_is_used_up(table):
    hit(table, "Frag Grenade", "Dummy", "1 1 1 1 1", effect=3)
    assert loss(table, "Dummy") == 5
    with refused("no shots"):
        table.attack("Kit 1", "Dummy", weapon="Frag Grenade")
    with refused("cannot be reloaded"):
        table.command("reload", "Kit 1", weapon="Frag Grenade")


def test_players_learn_no_armour_or_net_damage(table):
    table.edit("Dummy", "Mesh")
    public = hit(table, "Revolver", "Dummy", "4 4").public
    assert "Dummy is injured" in public
    assert not any(word in public for word in ("Mesh", "armour", "takes", "END"))


@pytest.mark.parametrize(
    ("weapon", "armour", "dice", "lost"),
    [
        ("Rifle", "Mesh", "4 4 4", 8),
        ("ACR", "Mesh", "4 4 4", 10),
        ("Gauss Rifle", "Jack", "3 3 3 3", 12),
        ("Shotgun", "Mesh", "3 3 3 3", 2),
        ("Revolver (AP 2)", "Mesh", "6 6", 9),
        ("Laser Pistol", "Reflec", "4 4 4 4", 2),
        ("Revolver", "Reflec", "4 4", 8),
    ],
)
def test_armour_is_negated_or_doubled_but_never_negative(table, weapon, armour, dice, lost):
    table.edit("Dummy", armour)
    hit(table, weapon, "Dummy", dice)
    assert loss(table, "Dummy") == lost


def test_ablat_burns_away(table):
    table.edit("Dummy", "Ablat")
    hit(table, "Laser Pistol", "Dummy", "2 2 2 2")
    assert loss(table, "Dummy") == 0
    hit(table, "Laser Pistol", "Dummy", "2 2 2 2")
    assert loss(table, "Dummy") == 1


@pytest.mark.parametrize(("armour", "lost"), [("Cloth", 12), ("Vacc Suit", 6), ("Cloth, Vacc Suit", 6)])
def test_area_effects_meet_only_sealed_armour(table, armour, lost):
    table.edit("Dummy", armour)
    hit(table, "Flamethrower", "Dummy", "4 4 4")
    assert loss(table, "Dummy") == lost


def test_area_effects_ignore_an_open_vehicle_but_not_a_closed_one(table):
    table.vehicle("Air/Raft")
    table.vehicle("Ground Car", driver="Dummy")
    hit(table, "Flamethrower", "Air/Raft", "2 2 2")
    hit(table, "Flamethrower", "Ground Car", "2 2 2")
    assert "Hull 0/2" in table.status("Air/Raft")
    assert "Hull 3/3" in table.status("Ground Car")
    with refused("closed vehicle shields"):
        hit(table, "Stunner", "Dummy", "")


def test_a_blast_is_halved_before_armour_without_the_ap_or_effect(table):
    table.option("to-the-letter", "off")
    table.edit("Dummy", "Cloth")
    table.add("Mook 777777, Jack", count=2)
    hit(table, "Rocket Launcher TL8", "Dummy, Mook 1 at 6, Mook 2 at 7", "2 2 2 2 3", effect=2)
    assert [loss(table, name) for name in ("Dummy", "Mook 1", "Mook 2")] == [13, 2, 0]


def test_frag_is_full_in_the_radius_and_half_to_twice_it(table):
    table.add("Mook", count=3)
    hit(table, "Frag Grenade", "ground, Dummy, Mook 1 at 3, Mook 2 @6, Mook 3 at 6.5", "2 2 2 2 3")
    assert [loss(table, name) for name in ("Dummy", "Mook 1", "Mook 2", "Mook 3")] == [11, 11, 5, 0]


def test_bystanders_armour_is_doubled_too_against_a_soft_target_explosive(table):
    table.add("Mook 777777, Jack")
    hit(table, "Frag Grenade (soft target)", "Dummy, Mook at 1", "2 2 2 2 2")
    assert loss(table, "Mook") == 4
    hit(table, "Frag Grenade (area)", "ground, Mook at 1", "1 1 1 1 1")
    assert loss(table, "Mook") == 9


def test_a_closed_vehicle_shields_its_occupants(table):
    table.vehicle("ATV", driver="Dummy")
    assert "shielded" in hit(table, "Frag Grenade", "ATV, Dummy at 1", "2 2 2 2 2").text
    assert loss(table, "Dummy") == 0


def test_a_stray_smoke_grenade_calls_for_an_effect_and_no_damage(table):
    told = hit(table, "Smoke Grenade", "Dummy", "", effect=-1)
    assert "lands 7 m off. The referee puts “thick smoke”" in told.text


def test_a_miss_lands_off_and_rolls_its_damage_for_the_referee(table):
    told = hit(table, "Frag Grenade", "Dummy", "1 2 3 4 5", effect=-3)
    assert "lands 9 m off" in told.text
    assert told.roll("damage").total == 15
    assert loss(table, "Dummy") == 0


def test_smoke_lasts_its_rounds_and_a_launcher_fires_any_grenade(table):
    hit(table, "Grenade Launcher", "Dummy", "2", situation="smoke grenade")
    assert table.attack("Kit 1", "Dummy", "1 1 1", situation="smoke grenade").modifiers()["thick smoke"] == -2
    table.rest("35 s")
    assert "thick smoke" in table.status("Dummy")
    table.rest("1 s")
    assert "thick smoke" not in table.status("Dummy")
    hit(table, "Grenade Launcher", "Dummy", "3 3 3", situation="stun grenade")
    assert "stunned 1 min" in table.status("Dummy")


def test_a_placed_charge_adds_the_effect_of_the_explosives_roll(table):
    table.join("Sapper 777797, Explosives-1, Plastic")
    table.add("Mook", count=2)
    with refused("place charge"):
        table.attack("Sapper", "Dummy", weapon="Plastic")
    table.act("Sapper", "place charge", target="Dummy, Mook 1 at 5, Mook 2 at 6", rolled="5 5 1  2 2 2  2 3")
    assert [loss(table, name) for name in ("Dummy", "Mook 1", "Mook 2")] == [10, 5, 0]
    with refused("no charge left"):
        table.act("Sapper", "place charge", target="Dummy")


@pytest.mark.parametrize(
    ("timing", "vitals"),
    [
        (1, "STR 7/7 DEX 0/7 END 5/7"),
        (2, "STR 0/7 DEX 5/7 END 7/7"),
        (3, "STR 5/7 DEX 7/7 END 0/7"),
        (4, "STR 5/7 DEX 7/7 END 0/7"),
        (5, "STR 5/7 DEX 7/7 END 0/7"),
        (6, "STR 7/7 DEX 5/7 END 0/7"),
    ],
)
def test_the_timing_die_gives_the_order_of_loss(table, timing, vitals):
    hit(table, "Revolver", "Dummy", "4 5", timing=timing)
    assert vitals in table.status("Dummy")


@pytest.mark.parametrize(("weapon", "dice"), [("Rocket Launcher", "2 2 2 3"), ("Flamethrower", "3 3 3")])
def test_explosions_and_area_effects_are_torso_hits(table, weapon, dice):
    hit(table, weapon, "Dummy", dice, timing=1)
    assert "STR 5/7 DEX 7/7 END 0/7" in table.status("Dummy")


def test_damage_is_a_torso_hit_past_armour_unless_words_say_otherwise(table):
    table.edit("Dummy", "Jack")
    table.damage("Dummy", 2)
    table.damage("Dummy", 5, situation="leg, armour")
    table.damage("Dummy", 1, situation="arm, area")
    assert "STR 6/7 DEX 5/7 END 5/7" in table.status("Dummy")


def test_a_fall_is_a_die_for_each_two_metres(table):
    table.join("Kit")
    table.act(None, "fall", target="Dummy", range="7", rolled="3 3 3")
    assert "STR 5/7 DEX 7/7 END 0/7" in table.status("Dummy")
    with refused("not yours"):
        table.act(None, "fall", target="Dummy", range="7", by=ANN)
    with refused("height"):
        table.act("Kit", "fall")


def test_two_at_zero_is_incapacitated_and_anything_less_injured(table):
    assert "unhurt" in table.status("Dummy")
    table.damage("Dummy", 13)
    assert "injured" in table.status("Dummy")
    table.damage("Dummy", 1, rolled=SAVED)
    assert "incapacitated · unconscious" in table.status("Dummy")


def test_a_beast_is_down_at_no_hits_and_fights_beside_people(table):
    table.add("Skarn, Hits 22, Melee-2, Bite (2D+1, reach)")
    table.attack("Skarn", "Dummy", "3 3 3  1 1")
    assert loss(table, "Dummy") == 3
    table.damage("Skarn", 13)
    assert "Hits 9/22 · injured" in table.status("Skarn")
    table.damage("Skarn", 50)
    assert "Hits 0/22 · incapacitated" in table.status("Skarn")


def test_saves_use_the_full_dm_and_lower_the_maximum_to_no_less_than_one(table):
    table.join("Kit 397777")
    told = table.damage("Kit", 12, situation="arm", rolled="1 1  2 2")
    assert told.modifiers("DEX save") == {"full DEX": 1}
    assert "STR 0/1 DEX 0/6 END 7/7" in table.status("Kit")


def test_waking_gets_easier_each_minute(table):
    table.damage("Dummy", 14, rolled=SAVED)
    table.rest("59 s")
    table.rest("1 s", rolled="5 5")
    assert "unconscious" in table.status("Dummy")
    assert table.rest("10 min", rolled="5 5").modifiers("wake") == {"END": -3, "earlier failures": 1}
    assert "unconscious" not in table.status("Dummy")


def test_the_incapacitated_cannot_act_and_more_damage_knocks_them_out_without_saves(table):
    table.damage("Dummy", 14, rolled=SAVED)
    table.edit("Dummy", "awake")
    with refused("incapacitated"):
        table.command("aim", "Dummy")
    assert "succeeds" in table.command("check", "Dummy", skill="INT", rolled="6 6").text
    table.damage("Dummy", 1)
    assert "DEX 6/7 END 0/7 · incapacitated · unconscious" in table.status("Dummy")


def test_not_quite_dead_leaves_one_point_in_the_last_characteristic(table):
    table.join("Kit 797777")
    told = table.damage("Kit", 26, rolled=f"5 5  {SAVED}")
    assert told.modifiers("Not quite dead") == {"full DEX": 1, "damage left over": -3}
    assert "STR 0/7 DEX 1/9 END 0/7 · incapacitated" in table.status("Kit")
    table.damage("Kit", 1, situation="head", rolled="3 3")
    assert "STR 0/7 DEX 0/9 END 0/7 · dead" in table.status("Kit")


def test_the_last_characteristic_depends_on_the_location(table):
    table.damage("Dummy", 21, situation="leg", rolled=f"4 4  {SAVED}")
    assert "STR 1/7 DEX 0/7 END 0/7" in table.status("Dummy")


def test_a_beast_resists_stun_with_a_third_of_its_hits(table):
    table.edit("Dummy", "Hits 30")
    assert "no effect" in table.damage("Dummy", 9, situation="stun").text
    assert "out for 1 min" in table.damage("Dummy", 10, situation="stun").text


@pytest.mark.parametrize(
    ("damage", "out"), [(3, None), (4, "1 min"), (7, "1 min"), (13, "1 min"), (14, "10 min"), (28, "30 min")]
)
def test_current_end_decides_a_knockout_and_full_end_its_length(table, damage, out):
    table.edit("Dummy", "END 4/7")
    table.damage("Dummy", damage, situation="stun")
    assert table.status("Dummy").endswith(f"END 4/7 · injured · unconscious · stunned {out}" if out else "injured")


def test_stun_is_after_armour_wears_off_and_defies_first_aid(table):
    table.edit("Dummy", "Mesh")
    hit(table, "Shock Baton", "Dummy", "5 6")
    assert "stunned" not in table.status("Dummy")
    hit(table, "Shock Baton", "Dummy", "6 6")
    with refused("first aid cannot end"):
        table.heal("Kit 1", "Dummy", "revive")
    with refused("unconscious"):
        table.command("dodge", "Dummy")
    table.rest("1 min")
    assert table.status("Dummy").endswith("END 7/7 · unhurt")


@pytest.mark.parametrize(
    ("figures", "dice"),
    [("2D + 1D stun", "2d6"), ("3D, 2D stun", "3d6+3"), ("1D, 1D stun", "1d6+3"), ("3D stun", "3d6")],
)
def test_split_damage_becomes_stun(table, figures, dice):
    table.edit("Dummy", f"Prod ({figures})")
    assert table.rules.combat.weapons(table.scene, table["Dummy"])["Prod"] == f"{dice} stun, melee"


def test_a_blunt_weapon_may_stun_at_minus_one_and_half_damage(table):
    told = hit(table, "Cudgel", "Dummy", "5 5 5", situation="stun")
    assert told.modifiers()["stun"] == -1
    assert "takes 7 stun" in told.text
    assert loss(table, "Dummy") == 0
    with refused("cannot stun"):
        hit(table, "Sword", "Dummy", "", situation="stun")


def test_a_second_stun_does_not_add_to_the_first_and_the_longer_holds(table):
    for damage, seconds in [(7, 60), (7, 60), (14, 600), (7, 600)]:
        table.damage("Dummy", damage, situation="stun")
        assert table["Dummy"].sheet.stunned == seconds


def test_the_report_names_the_armour_and_only_a_real_least_point(table):
    table.edit("Dummy", "Mesh")
    told = hit(table, "Revolver", "Dummy", "1 1", effect=6)
    assert "stops 5 (Mesh)." in told.text
    assert "at least 1" not in told.text


def test_a_failed_save_says_how_far_the_maximum_falls(table):
    assert "maximum falls from 7 to 5" in table.damage("Dummy", 14, rolled="3 3 6 6").text


def test_the_shortest_fall_that_hurts_is_two_metres(table):
    table.act("Dummy", "fall", range="2", rolled="3")
    assert loss(table, "Dummy") == 3


@pytest.mark.parametrize(("letter", "lost"), [("off", 5), ("on", 7)])
def test_bystanders_take_a_launchers_effect_only_to_the_letter(table, letter, lost):
    table.add("Other 777777")
    table.option("to-the-letter", letter)
    hit(table, "Grenade Launcher", "Dummy, Other", "1 1 1 1 1", effect=2)
    assert (loss(table, "Dummy"), loss(table, "Other")) == (7, lost)


@pytest.mark.parametrize(
    ("model", "target", "lost"),
    [("Air/Raft", "Rig", 5), ("Air/Raft", "ground, Rig at 5", 2), ("Air/Raft", "Driver", 5), ("ATV", "Rig", 0)],
)
def test_riders_of_an_open_vehicle_are_caught_without_being_named(table, model, target, lost):
    table.add("Driver 777777")
    table.vehicle(model, name="Rig", driver="Driver")
    table.board("Dummy", "Rig")
    hit(table, "Frag Grenade", target, "1 1 1 1 1")
    assert loss(table, "Dummy") == lost


@pytest.mark.parametrize(("metres", "smoked"), [(6, True), (7, False)])
def test_smoke_reaches_six_metres(table, metres, smoked):
    hit(table, "Smoke Grenade", f"ground, Dummy at {metres}", "1")
    assert bool(table["Dummy"].effects) == smoked
    assert not table.scene.encounter.effects
