"""The chance to hit, and what a hit does. Rex's bare chance is 25."""

from fractions import Fraction

import pytest

from rules.engine.report import PUBLIC
from tests.rules.table import refused


@pytest.mark.parametrize(
    ("rex", "expected"),
    [
        ("Laser Pistol, STR 90", 25),
        ("Laser Pistol, DEX 45", 23),
        ("Laser Pistol, Beam Weapons-2, Projectile-6", 45),
        ("Gyrojet Pistol, Gyrojet-1, Projectile-6", 25),
        ("Heavy Laser, Power Backpack", 5),
        ("Unarmed, STR 61", 31),
        ("Unarmed, STR 20, Martial Arts-2, Melee-6", 45),
        ("Bite (2d10, melee), Attack 60, Melee-3", 60),
    ],
)
def test_the_chance_is_half_the_score_and_ten_a_level(duel, chance, rex, expected):
    duel(rex)
    assert chance() == expected


def test_dm_and_effects_count(duel, chance):
    duel().effect("Rex", "blessed", dm=5)
    assert chance(dm=-7) == 23


@pytest.mark.parametrize(
    ("edition", "dm", "rolled", "verb", "odds"),
    [
        ("expanded", -100, "5 1", "hits", 5),
        ("expanded", -100, "6", "misses", 5),
        ("expanded", 100, "95 1", "hits", 95),
        ("expanded", 100, "96", "misses", 95),
        ("basic", -100, "5 1", "hits", 5),
        ("basic", 100, "100 1", "hits", 100),
    ],
)
def test_automatic_hits_and_misses(duel, edition, dm, rolled, verb, odds):
    table = duel(edition=edition)
    assert table.size_up("Rex", "Pirate", dm=dm).chance == Fraction(odds, 100)
    assert f"Rex {verb}" in table.attack("Rex", "Pirate", rolled, dm=dm).text


def test_only_attacks_have_automatic_results(duel):
    table = duel()
    assert "fails" in table.command("check", "Rex", skill="DEX", dm=-100, rolled="1").text
    assert "passes" in table.command("check", "Rex", skill="DEX", dm=100, rolled="100").text


@pytest.mark.parametrize(
    ("far", "dm"), [("5", 0), ("5.5", -10), ("20", -10), ("50", -20), ("100", -40), ("200", -80), ("medium", -20)]
)
def test_each_range_band_has_its_modifier(duel, chance, far, dm):
    duel()
    assert chance(range=far) == 25 + dm


def test_a_missing_near_band_counts_as_the_first_and_past_the_last_is_refused(duel, chance):
    table = duel("Gyrojet Pistol")
    assert chance(range="0") == chance(range="point blank") == chance(range="1", situation="scope") == 15
    with refused("out of range"):
        table.attack("Rex", "Pirate", range="151")


WORDS = {"running": -10, "target running": -10, "stationary": 10, "soft cover": -10, "hard cover": -20, "prone": -5}
WORDS |= {"tiny": -10, "small": -5, "large": 5, "giant": 10, "wrong hand": -10, "two weapons": -10}


@pytest.mark.parametrize(("word", "dm"), WORDS.items())
def test_words_count_at_range_and_not_in_melee(duel, chance, word, dm):
    table = duel()
    assert chance(situation=word) == 25 + dm
    told = table.attack("Rex", "Pirate", "99", weapon="Unarmed", situation=word)
    assert told.roll().goal == 25
    assert f"No effect on this attack: {word}" in told.text


def test_a_scope_is_one_band_nearer_and_reaches_no_further(duel, chance):
    duel()
    assert chance(range="200", situation="scope") == -15
    with refused("out of range"):
        chance(range="201", situation="scope")


def test_a_vrusk_has_no_wrong_hand(duel, chance):
    duel("Vrusk, Laser Pistol")
    assert chance(situation="wrong hand") == 25


@pytest.mark.parametrize(("stamina", "expected"), [(21, 25), (20, 15)])
def test_half_sta_or_less_is_minus_ten(duel, chance, stamina, expected):
    duel(f"STA {stamina}/40, Laser Pistol")
    assert chance() == chance(weapon="Unarmed") == expected


def test_effects_count_for_their_bearer_and_a_typed_word_overrides_its_group(duel, chance):
    table = duel()
    table.effect("Pirate", "hard cover")
    table.effect("Pirate", "wrong hand")
    table.effect("Rex", "giant")
    assert (chance(), chance(situation="soft cover"), chance(situation="hard cover")) == (5, 15, 5)
    table.effect("Pirate", "running")
    assert dict(table.size_up("Rex", "Pirate").rolls[0][1].modifiers)["target running"] == -10
    assert chance("Pirate", "Rex") == 23 - 10 - 10 + 10


def test_a_blow_takes_only_the_melee_modifiers(duel, chance):
    table = duel("Spear")
    assert (chance(), chance(situation="behind"), chance(situation="behind, rage")) == (40, 60, 80)
    table.edit("Pirate", "tangled")
    assert chance() == chance(situation="behind") == 60


def test_melee_closes_the_range(duel):
    table = duel("Sword, Laser Pistol")
    with refused("reaches 2 m"):
        table.attack("Rex", "Pirate", range="3")
    table.attack("Rex", "Pirate", "99")
    assert "at 2 m" in table.attack("Pirate", "Rex", "99").text


def test_a_dodge_spoils_shots_both_ways_and_a_parry_blows(duel, chance):
    table = duel()
    table.command("dodge", "Rex")
    assert (chance(), chance("Pirate", "Rex"), chance("Pirate", "Rex", weapon="Unarmed")) == (5, 3, 23)
    table.command("parry", "Rex")
    assert (chance(), chance("Pirate", "Rex"), chance("Pirate", "Rex", weapon="Unarmed")) == (25, 23, 8)
    table.rest("1 s")
    assert chance("Pirate", "Rex", weapon="Unarmed") == 23


def test_a_stance_lasts_until_the_next_step_with_a_move(duel):
    table = duel()
    table.initiative("9 1")
    table.command("parry", "Pirate")
    table.next()
    table.next()
    assert "given up this round's attacks" in table.attack("Pirate", "Rex", "99").text
    table.next("1 9")
    assert "parrying" in table.status("Pirate")
    table.next()
    assert "parrying" not in table.status("Pirate")


def test_an_aim_serves_one_single_shot(duel, chance):
    table = duel("Auto Rifle")
    table.command("aim", "Rex")
    assert (chance(), chance(situation="burst"), chance(weapon="Unarmed")) == (40, 45, 25)
    assert table.attack("Rex", "Pirate", "99").roll().goal == 40
    assert chance() == 25
    assert table.attack("Rex", "Pirate", "99", situation="aimed").roll().goal == chance(situation="aimed") == 40


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table: table.command("dodge", "Rex"),
        lambda table: table.attack("Pirate", "Rex", "10 5"),
        lambda table: table.damage("Rex", 1),
    ],
)
def test_a_dodge_or_a_hit_ends_an_aim(duel, spoil):
    table = duel("Albedo Suit")
    table.command("aim", "Rex")
    spoil(table)
    assert "aiming" not in table.status("Rex")


def test_a_setting_buys_dice_with_seu_and_is_not_remembered(duel):
    table = duel()
    table.attack("Rex", "Pirate", "10 2 3 4", situation="setting 3")
    table.attack("Rex", "Pirate", "10 1")
    assert "STA 35/45" in table.status("Pirate")
    assert "Laser Pistol 16/20" in table.status("Rex")


def test_a_heavy_laser_draws_its_lowest_setting_from_the_pack(duel):
    table = duel("Heavy Laser")
    with refused("needs a power pack"):
        table.attack("Rex", "Pirate")
    table.edit("Rex", "Power Backpack")
    table.attack("Rex", "Pirate", "5 1 1 1 1 1")
    assert "Power 95/100" in table.status("Rex")


@pytest.mark.parametrize(
    ("rex", "situation", "cause"),
    [
        ("Laser Pistol", "setting 11", "from 1 to 10"),
        ("Laser Pistol", "setting 0", "from 1 to 10"),
        ("Heavy Laser, Power Beltpack", "setting 4", "from 5 to 20"),
        ("Laser Pistol 2/20", "setting 3", "Not enough"),
        ("Auto Rifle 9/20", "burst", "Not enough"),
        ("Sonic Sword 1/20", None, "Not enough"),
        ("Auto Rifle", "setting 2", "no power setting"),
        ("Laser Pistol", "burst", "no burst"),
        ("Laser Pistol", "stun", "no stun"),
    ],
)
def test_what_a_weapon_cannot_do_is_refused(duel, rex, situation, cause):
    with refused(cause):
        duel(rex).attack("Rex", "Pirate", situation=situation)


def test_the_cost_chance_and_damage_of_a_burst(duel):
    table = duel("Auto Rifle")
    table.attack("Rex", "Pirate", "45 1 2 3 4 5", situation="burst")
    assert "STA 30/45" in table.status("Pirate")
    assert "Auto Rifle 10/20" in table.status("Rex")


def test_several_targets_share_a_burst_at_the_worst_modifier(duel):
    table = duel("Auto Rifle")
    table.add("Guard", count=5)
    table.effect("Guard 2", "hard cover")
    assert table.attack("Rex", "Guard 1-3", "25 2 2 2 2 2 2 2").roll().goal == 25
    assert [table[f"Guard {number}"].sheet.damage for number in range(1, 5)] == [4, 4, 4, 0]
    with refused("5 targets at most"):
        table.attack("Rex", "foes")


def test_a_machine_gun_always_bursts(duel):
    table = duel("Machine Gun")
    assert table.attack("Rex", "Pirate", "35" + " 1" * 10).roll().goal == 35
    assert "Machine Gun 180/200" in table.status("Rex")


@pytest.mark.parametrize(
    ("target", "cause"), [("ground", "Only a grenade"), ("Pirate@2", "Only a grenade"), ("Pirate, Rex", "among")]
)
def test_a_burst_takes_only_other_pieces(duel, target, cause):
    with refused(cause):
        duel("Auto Rifle").attack("Rex", target)


@pytest.mark.parametrize(
    ("rex", "rolled", "damage"),
    [
        ("STR 60", "11", 3),
        ("STR 61, Martial Arts-2", "11", 6),
        ("STR 61, Martial Arts-2, Knife", "11 5", 9),
        ("STR 61, Sonic Sword", "11 1 1 1 1 1", 5),
    ],
)
def test_strength_adds_to_unpowered_blows(duel, rex, rolled, damage):
    table = duel(rex)
    table.attack("Rex", "Pirate", rolled)
    assert table["Pirate"].sheet.damage == damage


def test_a_powered_blade_spends_seu_only_on_a_hit(duel):
    table = duel("Electric Sword")
    table.attack("Rex", "Pirate", "99")
    table.attack("Rex", "Pirate", "11 1 1 1 1")
    assert "Electric Sword 18/20" in table.status("Rex")


@pytest.mark.parametrize(
    ("rex", "pirate", "rolled", "out"),
    [
        ("Laser Pistol", "", "2 4 7", True),
        ("Laser Pistol", "", "3 4", False),
        ("Laser Pistol", "", "10 4", False),
        ("Club", "", "20 4 7", True),
        ("Club", "", "30", False),
        ("Unarmed", "", "10 7", True),
        ("Martial Arts-3", "", "5 7", True),
        ("Martial Arts-3", "", "6", False),
        ("Martial Arts-3, Knife", "", "3 4", False),
        ("Sonic Stunner", "", "2 7", True),
        ("Frag Grenade", "", "1 1 1 1 1 1 1 1 1 99", False),
        ("Laser Pistol", "Albedo Suit", "1 4", False),
        ("Laser Pistol", "STA 4/45", "1 4", False),
    ],
)
def test_low_rolls_and_blunt_tens_knock_out(duel, rex, pirate, rolled, out):
    table = duel(rex, pirate)
    table.option("to-the-letter", "off")
    table.attack("Rex", "Pirate", rolled)
    assert ("unconscious" in table.status("Pirate")) == out


def test_a_knockout_lasts_d100_rounds_and_takes_only_the_first_target(duel):
    table = duel("Auto Rifle")
    table.add("Guard")
    table.attack("Rex", "Pirate, Guard", "1 1 1 1 1 1 1 7")
    assert "unconscious" not in table.status("Guard")
    table.rest("41 s")
    assert "STA 42/45 · injured · unconscious" in table.status("Pirate")
    assert "Pirate wakes" in table.rest("1 s").text


def test_basic_uses_the_whole_score_and_few_modifiers(duel, chance):
    table = duel("STR 70, STA 5/45, Beam-3, Laser Pistol, Sword", edition="basic")
    assert chance(situation="prone, tiny, wrong hand, scope", range="10") == 40
    assert chance(situation="running, target running, soft cover", dm=3) == 23
    assert chance(weapon="Sword", situation="behind") == 70
    table.command("dodge", "Pirate")
    assert chance() == 30


def test_basic_has_no_defences_avoidance_or_knockouts(duel):
    table = duel("Laser Pistol, Frag Grenade, Martial Arts-6", "Skeinsuit, Albedo Screen", "basic")
    table.attack("Rex", "Pirate", "1 5")
    table.attack("Rex", "Pirate", "10" + " 1" * 8, weapon="Frag")
    table.attack("Rex", "Pirate", "10", weapon="Unarmed")
    assert table.status("Pirate").startswith("STA 29/45 · injured | Skeinsuit 50/50 | Power 50/50")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("aim", {}),
        ("parry", {}),
        ("attack", {"target": "Pirate", "situation": "setting 2"}),
        ("attack", {"target": "Pirate", "situation": "aimed"}),
        ("attack", {"target": "Pirate", "situation": "burst", "weapon": "Auto Rifle"}),
    ],
)
def test_basic_refuses_the_expanded_games_moves(duel, command, options):
    with refused("The Basic game has no"):
        duel("Laser Pistol, Auto Rifle", edition="basic").command(command, "Rex", **options)


@pytest.mark.parametrize("weapon", ["Sonic Stunner", "Doze Grenade"])
def test_a_basic_stun_lasts_an_hour(duel, weapon):
    table = duel(weapon, edition="basic")
    table.attack("Rex", "Pirate", "10")
    table.rest("3599 s")
    assert "Pirate wakes" in table.rest("1 s").text


@pytest.mark.parametrize(("far", "dice"), [("2", 6), ("10", 4), ("20", 2), ("40", 1)])
def test_a_sonic_disruptor_weakens_by_true_band(duel, far, dice):
    table = duel("Sonic Disruptor")
    table.attack("Rex", "Pirate", "5" + " 1" * dice, range=far, situation="scope")
    assert table["Pirate"].sheet.damage == dice


def test_players_learn_no_figures_of_a_foe_and_no_hidden_name(duel):
    table = duel("Frag Grenade", "Skeinsuit")
    table.add("Lurker", hidden=True)
    told = table.attack("Rex", "Pirate, Lurker", "10" + " 5" * 8 + " 99 99")
    assert "Rex hits Pirate\n" in told.public
    assert "Pirate is injured" in told.public
    for secret in ("Lurker", "Skeinsuit", "STA", "RS"):
        assert secret in told.text
        assert secret not in told.public


def test_a_stance_is_no_help_to_the_unconscious(duel, chance):
    duel(pirate="dodging, unconscious")
    assert chance() == 25


def test_typing_a_band_that_the_weapon_lacks_keeps_the_pair_close(duel, chance):
    table = duel("Heavy Laser, Power Backpack, Laser Pistol")
    assert table.attack("Rex", "Pirate", "99", range="point blank").modifiers()["short range"] == -10
    assert chance(weapon="Laser Pistol") == 25


def test_a_foes_roll_reads_the_same_to_players_however_hurt_the_foe_is(duel):
    table = duel()
    unhurt = table.attack("Pirate", "Rex", "50", situation="soft cover")
    table.damage("Pirate", 23)
    hurt = table.attack("Pirate", "Rex", "50", situation="soft cover")
    assert hurt.modifiers()["wounded"] == -10
    assert hurt.report.seen_by(PUBLIC) == unhurt.report.seen_by(PUBLIC)
    assert "= 50 miss\nModifiers: soft cover -10." in hurt.public


def test_a_players_roll_shows_their_wounds(duel):
    table = duel()
    table.damage("Rex", 23)
    assert "-10 wounded" in table.attack("Rex", "Pirate", "50").public


def test_a_creature_is_told_that_its_weapon_skill_adds_nothing(table):
    assert "gains nothing from Melee" in table.add("Shark, Attack 60, Melee-2, Bite (2d10, melee)").text
    assert "gains nothing" not in table.add("Guard, Melee-2, Sword").text


def test_a_setting_multiplies_the_plus_of_the_dice_too(duel):
    table = duel("Zapper (1d10+2, beam, laser, ammo 20, top setting 5)")
    table.attack("Rex", "Pirate", "11 1 1 1", situation="setting 3")
    assert table["Pirate"].sheet.damage == 9


def test_a_weapon_that_can_wound_or_stun_wounds_unless_told_to_stun(duel):
    told = duel("Electrostunner").attack("Rex", "Pirate", "11 1 1 1 1")
    assert "Pirate takes 4" in told.text
    assert "stays awake" not in told.text


def test_the_headline_of_a_burst_leaves_out_a_hidden_target(duel):
    table = duel("Auto Rifle")
    table.add("Lurker", hidden=True)
    assert table.attack("Rex", "Pirate, Lurker", "99").public.startswith("Rex misses Pirate\n")


def test_a_shot_leaves_the_pair_at_the_encounters_range(duel):
    table = duel()
    table.attack("Rex", "Pirate", "99")
    assert not table.scene.encounter.ranges
