import pytest

from tests.rules.table import ANN, BO, refused


def hurt(table, amount, words=None, rolled="1"):
    table.damage("Dummy", amount, situation=words, rolled=rolled)
    return table.status("Dummy")


def test_damage_is_added_in_melee_only_and_before_doubling(table):
    table.edit("Reyes", "Damage +3")
    assert table.attack("Reyes", "Dummy", "20 3 2 1", weapon="Punch").report.harm[0].raw == 10
    assert table.attack("Reyes", "Dummy", "10 3 1 1 1 1 1 1", weapon="Battle Rifle").report.harm[0].raw == 5


def test_a_damage_penalty_never_heals(table):
    table.edit("Reyes", "Damage -5")
    assert table.attack("Reyes", "Dummy", "10 3 2 1", weapon="Punch").report.harm[0].net == 0


def test_the_damage_command_is_blunt_on_the_body_with_no_defence(table):
    table.damage("Reyes", "2d6", rolled="3 4 1")
    assert "Body HP 20/20 SDC 33/40 · injured |" in table.status("Reyes")


def test_the_best_armour_on_the_location_counts_and_never_wears(table):
    table.edit("Dummy", "Flak (armour 12, body, arms), Kevlar Vest")
    assert "unhurt" in hurt(table, 16, "sharp")
    assert "Body HP 20/20 SDC 38/40" in hurt(table, 18)
    assert "Left Arm HP 10/10 SDC 14/20" in hurt(table, 18, "left arm")
    assert "Left Leg HP 15/15 SDC 12/30" in hurt(table, 18, "left leg")


def test_the_head_doubles_only_piercing_damage_that_passed_the_armour(table):
    table.edit("Dummy", "Kevlar Helmet")
    assert "Body HP 20/20 SDC 37/40" in hurt(table, 13, "head")
    assert "Body HP 17/20 SDC 31/40" in hurt(table, 13, "head, sharp")


@pytest.mark.parametrize(
    ("sdc", "amount", "words", "left"),
    [
        (5, 8, "blunt", "HP 17/20 SDC 0/40"),
        (40, 7, "sharp", "HP 17/20 SDC 33/40"),
        (40, 1, "sharp", "HP 19/20 SDC 39/40"),
        (2, 8, "bullet", "HP 14/20 SDC 0/40"),
        (6, 8, "bullet", "HP 16/20 SDC 0/40"),
    ],
)
def test_blunt_damage_wears_sdc_first_and_piercing_costs_hp_too(table, sdc, amount, words, left):
    table.option("to-the-letter", "off")
    table.edit("Dummy", f"SDC {sdc}/40")
    assert f"Body {left}" in hurt(table, amount, words)


@pytest.mark.parametrize(
    ("change", "amount", "left"),
    [
        ("Kevlar Vest", 12, "HP 20/20 SDC 38/40"),
        ("Kevlar Vest", 20, "HP 18/20 SDC 32/40"),
        ("Kevlar Vest, SDC 1/40", 15, "HP 18/20 SDC 0/40"),
        ("Kevlar Helmet", 10, "HP 15/20 SDC 30/40"),
    ],
)
def test_a_bullet_bruises_under_armour(table, change, amount, left):
    table.edit("Dummy", change)
    assert f"Body {left}" in hurt(table, amount, "bullet")


def test_limbs_have_their_share_of_the_pools(table):
    table.add("Odd, HP 15, SDC 1")
    assert "Right Arm HP 7/7 SDC 1/1 | Left Leg HP 11/11 SDC 1/1" in table.status("Odd")


def test_a_limb_stops_at_0_and_the_excess_is_lost(table):
    assert "Body HP 20/20 SDC 40/40 · Left Arm useless · injured · Penalty -6 | Left Arm HP 0/10 SDC 0/20" in hurt(
        table, 500, "left arm"
    )


def grenade(table, target, rolled, **options):
    return table.attack("Rebel", target, rolled, weapon="Grenade", range="10", **options)


def test_a_blast_fades_with_distance(table):
    table.add("Ox, HP 200, SDC 200, Defence take it", count=6)
    targets = "Ox 1, Ox 2 @1, Ox 3 @4.6, Ox 4 @4.7, Ox 5 @9.2, Ox 6 @9.3"
    told = grenade(table, targets, "20  3 3 3 3 3  3  1 1 1 1 1")
    assert [harm.raw for harm in told.report.harm] == [60, 60, 30, 15, 15]
    assert "Ox 1 loses 30 HP and 60 SDC" in told.text
    assert "Ox 6 is beyond the blast" in told.text
    assert [line.text for line in told.report.lines].count("Damage") == 1


def test_a_throw_takes_no_strike_bonus_and_a_miss_hurts_nobody_but_uses_the_grenade(table):
    table.edit("Rebel", "Strike +5, Grenade x1")
    told = grenade(table, "Dummy, Reyes", "8 3 5", situation="dark")
    assert (told.roll("metres off").total, told.roll("damage").total) == (3, 50)
    assert (told.modifiers("strike"), told.report.harm) == ({"dark": -4}, [])
    with refused("no Grenade left"):
        grenade(table, "Dummy", None)


def test_each_victim_answers_separately(table):
    table.join("Doc", BO)
    grenade(table, "ground, Reyes @5, Dummy @5, Doc @5", "10  3 3 3  1  1")
    assert "SDC 35/40" in table.status("Dummy")
    table.command("dodge", by=BO, rolled="10")
    table.act(None, "take it", by=ANN, rolled="1")
    assert "unhurt" in table.status("Doc")
    assert "SDC 35/40" in table.status("Reyes")


@pytest.mark.parametrize("first", ["20", "1 1"])
def test_a_blasts_damage_stays_unseen_until_its_last_victim_answers(table, first):
    table.edit("Dummy", "Defence dodge")
    table.join("Doc", BO)
    thrown = grenade(table, "Dummy @5, Reyes @5, Doc @5", f"10  3 3 3  1  {first}")
    dodged = table.command("dodge", by=ANN, rolled="20")
    assert "Damage: = 10" in thrown.text
    assert "Damage" not in thrown.public + dodged.public
    assert "Damage: = 10" in table.act(None, "take it", by=BO, rolled="1").public


def test_wounds_that_players_read_come_with_their_roll(table):
    table.join("Doc", BO)
    table.join("Medic, Defence take it", BO)
    assert "Damage: = 10" in grenade(table, "Medic @5, Reyes @5, Doc @5", "10  3 3 3  1  1").public
    assert "Damage: = 10" in table.act(None, "take it", by=ANN, rolled="1").public


def test_a_blast_on_a_spot_reads_the_same_with_somebody_hidden_in_it(table):
    table.add("Lurker, Defence take it", hidden=True)
    assert grenade(table, "ground, Lurker @5", "10 3 1 1").public == grenade(table, "ground", "10 1").public


def test_a_hidden_victim_stays_out_of_the_public_report(table):
    table.add("Lurker", hidden=True)
    told = grenade(table, "Lurker @5, Dummy @5", "10  3 3  1  1 1")
    assert "Lurker" not in told.public
    assert "Damage: = 10" in told.public


@pytest.mark.parametrize("target", ["Reyes, Dummy", "ground", "Dummy @2"])
def test_other_weapons_take_one_target(table, target):
    with refused("takes one target"):
        table.attack("Rebel", target)


def test_smothering_kills_and_spares_those_who_wait_on_that_blast(table):
    table.join("Doc, Kevlar Vest", BO)
    table.add("Sapper, Grenade")
    table.attack("Rebel, Sapper", "Doc @5, Reyes @5", "10 3 3 1  11 3 3 1", weapon="Grenade", range="10")
    assert "Reyes is spared" in table.act(None, "smother", by=BO).text
    assert "dead" in table.status("Doc")
    assert "unhurt" in table.status("Reyes")
    assert [each.prompt for each in table.scene.encounter.waiting] == ["Grenade, strike 11"]


def test_the_option_smother_can_maim_instead_of_killing(table):
    table.option("smother", "maim")
    grenade(table, "Reyes", "10 3 6")
    table.act(None, "smother")
    assert "Body HP 0/20 SDC 0/40 · coma · bleeding" in table.status("Reyes")


def test_players_learn_no_armour_or_vitals_from_a_hit(table):
    table.edit("Dummy", "Kevlar Vest")
    public = table.attack("Reyes", "Dummy", "10 3 4 4 4 4 4 50").public
    assert "Damage: = 20" in public
    assert "Dummy falls prone" in public
    assert "Dummy is injured" in public
    assert not any(word in public for word in ("Kevlar", "HP", "SDC", "wounded", "bruising", "bleeding"))


def test_a_hit_on_a_limb_shows_that_limb_and_the_tracker_shows_every_hurt_one(table):
    table.damage("Reyes", 3, situation="left leg", rolled="1")
    table.damage("Reyes", 20, situation="sharp, left arm", rolled="1")
    told = table.damage("Reyes", 8, situation="sharp, right leg", rolled="1")
    assert "loses 4 HP and 8 SDC from the right leg: Right Leg HP 11/15 SDC 22/30, Left Arm useless" in told.public
    assert "Body" not in told.public
    hurt = ["Left Arm useless", "Left Leg SDC 27/30", "Right Leg HP 11/15"]
    assert table.scene.vitals_of(table["Reyes"])[1:4] == hurt


def test_a_blast_rolls_and_tells_nothing_for_the_dead(table):
    table.edit("Reyes", "dead")
    told = table.attack("Rebel", "Reyes, Dummy at 4", "10 3 1 1", weapon="Grenade")
    assert "Reyes" not in told.text
    assert [harm.victim for harm in told.report.harm] == [table["Dummy"].id]
