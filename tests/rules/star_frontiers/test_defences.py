"""Suits, screens, grenades and avoidance rolls."""

import pytest

from tests.rules.table import refused

FRAG = "10" + " 5" * 7 + " 6"  # A hit for 41.


@pytest.mark.parametrize(
    "both", ["Skeinsuit, Albedo Suit", "Gauss Screen, Sonic Screen", "Power Beltpack, Power Backpack"]
)
def test_one_suit_screen_and_pack_is_worn_at_a_time(table, both):
    with refused("at a time"):
        table.join(f"Rex, {both}")


def test_avoidance_then_screen_then_suit(duel):
    table = duel("Frag Grenade", "Skeinsuit, Inertia Screen")
    table.attack("Rex", "Pirate", FRAG + " 45")
    assert "STA 40/45 · injured | Skeinsuit 45/50 | Power 48/50" in table.status("Pirate")


def test_a_screen_brings_a_pack_that_time_does_not_drain(duel):
    table = duel("Gauss Screen", "Gauss Screen, Power Backpack")
    table.rest("1 day")
    assert "Power 50/50" in table.status("Rex")
    assert "Power 100/100" in table.status("Pirate")


def outcome(duel, worn, amount, kind, left):
    table = duel(worn)
    table.damage("Rex", amount, situation=kind)
    assert left in table.status("Rex")
    return table["Rex"].sheet.damage


@pytest.mark.parametrize(
    ("worn", "kind", "net", "left"),
    [
        ("Skeinsuit", "impact", 5, "44/50"),
        ("Skeinsuit 2/50", "impact", 9, "0/50"),
        ("Skeinsuit 0/50", "impact", 11, "0/50"),
        ("Skeinsuit", "laser", 11, "50/50"),
    ],
)
def test_a_skeinsuit_takes_the_larger_half_of_impact(duel, worn, kind, net, left):
    assert outcome(duel, worn, 11, kind, left) == net


@pytest.mark.parametrize(("weapon", "dice", "net"), [("Electric Sword", 4, 8), ("Sonic Sword", 5, 10), ("Sword", 3, 4)])
def test_energy_blades_are_not_impact(duel, weapon, dice, net):
    table = duel(weapon, "Skeinsuit")
    table.option("to-the-letter", "off")
    table.attack("Rex", "Pirate", "11" + " 2" * dice)
    assert table["Pirate"].sheet.damage == net


@pytest.mark.parametrize(
    ("worn", "kind", "net", "left"),
    [
        ("Inertia Screen", "impact", 5, "Power 48/50"),
        ("Inertia Screen", "needle", 5, "Power 48/50"),
        ("Skeinsuit", "needle", 5, "Skeinsuit 44/50"),
        ("Skeinsuit 0/50", "needle", 11, "Skeinsuit 0/50"),
        ("Inertia Screen, Power Beltpack 1/50", "needle", 11, "Power 1/50"),
    ],
)
def test_an_inertia_screen_halves_for_two_seu_and_needles_are_halved_too(duel, worn, kind, net, left):
    assert outcome(duel, worn, 11, kind, left) == net


@pytest.mark.parametrize(
    ("worn", "kind", "net", "left"),
    [
        ("Albedo Suit", "laser", 0, "Albedo Suit 89/100"),
        ("Albedo Suit 4/100", "laser", 7, "Albedo Suit 0/100"),
        ("Albedo Screen", "laser", 0, "Power 47/50"),
        ("Albedo Screen, Power Beltpack 1/50", "laser", 6, "Power 0/50"),
        ("Gauss Screen", "electric", 0, "Power 48/50"),
        ("Gauss Screen", "sonic", 11, "Power 50/50"),
        ("Sonic Screen", "sonic", 0, "Power 48/50"),
        ("Sonic Screen, Power Beltpack 1/50", "sonic", 11, "Power 1/50"),
    ],
)
def test_albedo_gauss_and_sonic_defences_absorb_their_own_type(duel, worn, kind, net, left):
    assert outcome(duel, worn, 11, kind, left) == net


@pytest.mark.parametrize(
    ("weapon", "worn", "rolled", "left"),
    [
        ("Electrostunner", "Gauss Screen", "1", "Power 48/50"),
        ("Sonic Stunner", "Sonic Screen", "10", "Power 48/50"),
        ("Needler Pistol", "Skeinsuit", "10 5", "Skeinsuit 50/50"),
    ],
)
def test_a_screen_stops_stuns_of_its_type(duel, weapon, worn, rolled, left):
    table = duel(weapon, worn)
    table.option("to-the-letter", "off")
    table.attack("Rex", "Pirate", rolled, situation="stun")
    assert f"STA 45/45 · unhurt | {left}" in table.status("Pirate")


def test_one_roll_serves_all_within_three_metres(duel):
    table = duel("Frag Grenade")
    table.add("Guard", count=2)
    table.effect("Guard 1", "hard cover")
    assert table.attack("Rex", "Pirate, Guard 1@3, Guard 2 at 4", FRAG + " 99 99").roll().goal == 25
    assert [table[name].sheet.damage for name in ("Pirate", "Guard 1", "Guard 2")] == [41, 41, 0]
    with refused("Not enough"):
        table.attack("Rex", "Pirate", weapon="Frag Grenade")


def test_a_grenade_can_be_thrown_at_the_ground_and_catch_its_thrower(duel):
    table = duel("Frag Grenade")
    table.attack("Rex", "ground, Rex@2", FRAG + " 99")
    assert table["Rex"].sheet.damage == 41


@pytest.mark.parametrize(("far", "off"), [(5, 1), (10, 5), (15, 10), (25, 15), (50, 20)])
def test_a_miss_scatters_by_band(duel, far, off):
    table = duel("Frag Grenade")
    told = table.attack("Rex", "Pirate", "99 3 " + "2 " * 8, range=str(far))
    assert f"lands {off} m away, on a bearing of 108°" in told.public
    assert (told.roll("damage").total, told.report.harm) == (16, [])
    assert "Frag Grenade x0" in table.status("Rex")


@pytest.mark.parametrize(("roll", "damage"), [(45, 20), (46, 41)])
def test_rs_halves_a_frag_grenade_rounding_down(duel, roll, damage):
    table = duel("Frag Grenade")
    told = table.attack("Rex", "Pirate", f"{FRAG} {roll}")
    assert table["Pirate"].sheet.damage == damage
    assert ("moves 3 m" in told.public) == (damage == 20)


@pytest.mark.parametrize("how", ["word", "effect", "tangled"])
def test_the_cornered_and_the_helpless_get_no_roll(duel, how):
    table = duel("Frag Grenade", "tangled" if how == "tangled" else "")
    if how == "effect":
        table.effect("Pirate", "cornered")
    table.attack("Rex", "Pirate", FRAG, situation="cornered" if how == "word" else None)
    assert table["Pirate"].sheet.damage == 41


def test_one_rs_roll_a_round_in_a_turn_order(duel):
    table = duel("Frag Grenade (ammo 9), Doze Grenade", "STA 900")
    table.attack("Rex", "Pirate", FRAG + " 1")
    table.attack("Rex", "Pirate", FRAG + " 1")
    table.option("phases", "off")
    table.initiative("9 1")
    table.attack("Rex", "Pirate", FRAG + " 99")
    assert "gets no avoidance roll" in table.attack("Rex", "Pirate", FRAG).text
    assert "resists" in table.attack("Rex", "Pirate", "10 1", weapon="Doze").text
    table.next()
    table.next("9 1")
    assert "avoids half" in table.attack("Rex", "Pirate", FRAG + " 1", weapon="Frag").text


@pytest.mark.parametrize("weapon", ["Standard Pack", "Sonic Stunner"])
@pytest.mark.parametrize(("rolled", "out"), [("10 30", False), ("10 31 50", True)])
def test_current_sta_resists_doze_and_stun(duel, weapon, rolled, out):
    table = duel(weapon, "STA 30/45")
    table.attack("Rex", "Pirate", rolled)
    assert ("Wakes in 5 min" in table.status("Pirate")) == out


def test_a_stunning_needle_wounds_too_after_the_roll_to_resist(duel):
    table = duel("Needler Pistol")
    table.attack("Rex", "Pirate", "10 9 45", situation="stun")
    assert table.status("Pirate").startswith("STA 36/45 · injured |")


def test_a_gas_mask_stops_doze(duel):
    assert "Gas Mask stops it" in duel("Doze Grenade", "Gas Mask").attack("Rex", "Pirate", "10").text


def test_a_tangler_holds_for_thirty_minutes(duel):
    table = duel("Tangler Grenade (ammo 2)")
    assert "escapes" in table.attack("Rex", "Pirate", "10 45").text
    table.attack("Rex", "Pirate", "10 46")
    table.rest("1799 s")
    with refused("tangled"):
        table.attack("Pirate", "Rex")
    table.rest("1 s")
    table.attack("Pirate", "Rex", "99")


def test_an_avoided_incendiary_is_halved_and_does_not_cling(duel):
    table = duel("Incendiary Grenade")
    table.attack("Rex", "Pirate", "10 2 2 2 3 45")
    table.rest("1 min")
    assert "STA 41/45 · injured · Burns 4" in table.status("Pirate")


def test_fire_burns_as_each_of_three_rounds_starts(duel):
    table = duel("Incendiary Grenade")
    table.option("phases", "off")
    table.initiative("9 1")
    table.attack("Rex", "Pirate", "10 1 1 1 1 46")
    table.next()
    table.next("2  9 1")
    assert "STA 39/45" in table.status("Pirate")
    assert "burning" in table.status("Pirate")
    table.rest("1 min", rolled="3 4")
    assert "STA 32/45 · injured · Burns 13" in table.status("Pirate")
    assert "burning" not in table.status("Pirate")


def test_the_pack_that_a_screen_brings_can_be_listed_part_used(duel):
    assert "Power 10/50" in duel("Inertia Screen, Power 10/50").status("Rex")


def test_a_server_can_replace_the_scatter(duel):
    table = duel("Frag Grenade")
    table.scene.catalogue = table.scene.catalogue.model_copy(deep=True)
    table.scene.catalogue.tables.combat.scatter = [7, 8, 9, 10, 11]
    assert "lands 7 m away" in table.attack("Rex", "Pirate", "99 1 " + "1 " * 8).text


@pytest.mark.parametrize(
    ("screen", "kind", "net"), [("Inertia", "impact", 5), ("Gauss", "electric", 0), ("Sonic", "sonic", 0)]
)
def test_a_screen_works_on_its_last_two_seu(duel, screen, kind, net):
    assert outcome(duel, f"{screen} Screen, Power 2/50", 11, kind, "Power 0/50") == net
