"""What the map does to attacks and blasts."""

import pytest

from rules.engine.report import Viewer
from rules.views.map import map_view
from tests.rules.space.test_moving import EXPANSE, HI, MT, PALLADIUM, ROOMS, SF, on_map
from tests.rules.table import ANN, refused

ARMED = {
    HI: "Mara 777777, Gun Combat-0, Athletics-0, Revolver, Frag Grenade, Smoke Grenade, Cutlass",
    MT: "Mara 777777, Handgun-1, Revolver",
    SF: "Mara, Laser Pistol, Frag Grenade",
    PALLADIUM: "Mara, Pistol (2d6, range 40, shots 9), Grenade",
    EXPANSE: "Mara, Pistol (bonus 1, damage 1)",
}


def modifiers(table, who="Mara", target="Pirate", **options):
    rolls = table.size_up(who, target, **options).rolls
    return {name: value for _, working in rolls for name, value in working.modifiers}


@pytest.mark.parametrize(
    ("key", "low", "corner"),
    [
        (HI, "half cover", "three-quarter cover"),
        (SF, "soft cover", "hard cover"),
        (PALLADIUM, "half cover", "heavy cover"),
    ],
)
def test_cover_comes_in_the_rulesets_words_and_a_typed_word_wins(key, low, corner):
    table = on_map(key, "..#./..../....", ARMED[key], at="B3", foe="D1")
    assert corner in modifiers(table)
    typed = modifiers(table, situation=low)
    assert (low in typed, corner in typed) == (True, False)
    assert low in modifiers(on_map(key, ROOMS, ARMED[key], at="A3", foe="E3"))


@pytest.mark.parametrize("key", ARMED)
def test_without_sight_only_a_referees_typed_range_lets_an_attack_through(key):
    table = on_map(key, ROOMS, ARMED[key], at="A3", foe="H3")
    for options in ({}, {"by": ANN, "range": "5"}):
        with refused("cannot see Pirate"):
            table.attack("Mara", "Pirate", **options)
    table.attack("Mara", "Pirate", range="5")
    assert table.scene.encounter.ranges == {}


@pytest.mark.parametrize(
    ("key", "to", "own", "theirs"),
    [
        (HI, "H1", None, "moving"),
        (MT, "L1", None, "target moving"),
        (SF, "H1", "running", "target running"),
        (PALLADIUM, "C1", "walking", None),
        (PALLADIUM, "H1", "running", None),
        (EXPANSE, "I1", "running", None),
    ],
)
def test_what_was_moved_this_round_counts_against_shots(key, to, own, theirs):
    table = on_map(key, sheet=ARMED[key], foe="J2", fight=True)
    table.add(ARMED[key].replace("Mara", "Gunner"), at="J3")
    before = set(modifiers(table)), set(modifiers(table, "Gunner", "Mara"))
    table.move("Mara", to)
    assert not {own, theirs} & (before[0] | before[1])
    assert own is None or own in modifiers(table)
    assert theirs is None or theirs in modifiers(table, "Gunner", "Mara")


@pytest.mark.parametrize("key", ARMED)
def test_a_melee_attacker_walks_round_the_wall_to_the_target(key):
    table = on_map(key, ".#./.#./...", foe="C1")
    bare_hands = list(table.rules.combat.weapons(table.scene, table["Mara"]))[-1]
    assert "first moves" in table.attack("Mara", "Pirate", weapon=bare_hands).public
    assert table.where("Mara") == "C2"


def test_the_walk_into_melee_is_paid_for():
    table = on_map(sheet=ARMED[HI], foe="G1", fight=True)
    with refused("4 minor actions"):
        table.attack("Mara", "Pirate", weapon="Cutlass")
    table.place("Pirate", "F1")
    table.attack("Mara", "Pirate", weapon="Cutlass")
    with refused("no minor action"):
        table.move("Mara", "A1")


def test_a_shove_pushes_back_as_far_as_the_wall():
    for rows, ends in ((".....", "C1"), ("..#..", "B1")):
        table = on_map(MT, rows, "Mara 777777, Brawling-3", foe="B1")
        table.act("Mara", "shove", target="Pirate", rolled="6 6")
        assert table.where("Pirate") == ends


def test_a_target_next_to_a_friend_is_in_melee_unless_the_friend_is_hidden():
    table = on_map(sheet=ARMED[HI], foe="E1")
    table.add("Kit", at="F2", side="party", hidden=True)
    assert "into melee" not in modifiers(table)
    table.edit("Kit", "revealed")
    assert "into melee" in modifiers(table)


def test_a_miss_may_find_whoever_stands_in_the_line_of_fire():
    table = on_map(MT, sheet=ARMED[MT], foe="E1")
    table.add("Guard", at="C1")
    table.add("Cook", at="C2")
    told = table.attack("Mara", "Pirate", "1 2  6 6")
    assert "misses Pirate but hits Guard" in told.public
    assert "Cook" not in told.text


def test_a_missed_grenade_stops_at_the_wall_and_goes_off_there():
    table = on_map(HI, ROOMS, ARMED[HI], at="A5", foe="E4")
    table.add("Guard", at="G5")
    told = table.attack("Mara", "C5", "2 2 3  3  1 1 1 1 1", weapon="Frag Grenade", situation="aimed")
    assert "but a wall stops it at E5" in told.public
    assert [(harm.victim, harm.raw) for harm in told.report.harm] == [(table["Mara"].id, 2), (table["Pirate"].id, 5)]
    assert table.scene.encounter.map.blast.at == (4.5, 4.5)


def test_smoke_stays_on_the_ground_for_whoever_comes_and_goes_until_it_lifts():
    table = on_map(HI, None, ARMED[HI], at="A1", foe="G1")
    assert "Pirate is in thick smoke" in table.attack("Mara", "G1", "6 6 3 1", weapon="Smoke Grenade").public
    assert "In thick smoke" in table.places("Pirate")
    assert [token.notes for token in map_view(table.scene, Viewer(ANN)).tokens] == [(), ("in thick smoke",)]

    def hindered(mara, pirate):
        table.place("Mara", mara)
        table.place("Pirate", pirate)
        return modifiers(table, weapon="Revolver").get("thick smoke", 0)

    # Into it, through it, out of it; then past it, and short of it. Its edge is four squares from G1.
    assert [hindered("A1", "K1"), hindered("A1", "Z1"), hindered("C1", "A1")] == [-2, -2, -2]
    assert [hindered("B1", "A5"), hindered("L1", "Z1")] == [0, 0]
    table.rest("12 s")
    assert hindered("A1", "Z1") == -2
    table.rest("6 s")
    assert hindered("A2", "Z2") == 0


def test_smoke_stops_at_a_wall():
    table = on_map(HI, ROOMS, ARMED[HI], at="A1", foe="G5")
    assert "Pirate" not in table.attack("Mara", "E5", "6 6 3", weapon="Smoke Grenade").public
    table.place("Mara", "G3")
    assert "thick smoke" not in modifiers(table, weapon="Revolver")


def test_a_palladium_blast_falls_off_with_real_distance():
    table = on_map(PALLADIUM, sheet=ARMED[PALLADIUM], foe="M1")
    table.add("Guard", at="N1")
    told = table.attack("Mara", "M1", "19", weapon="Grenade", situation="unaware")
    pirate, guard = (harm.raw for harm in told.report.harm)
    assert pirate == 2 * guard


def test_one_who_avoids_a_grenade_leaps_clear_unless_cornered():
    table = on_map(SF, ".....", ARMED[SF], foe="D1")
    assert "leaps to E1" in table.attack("Mara", "C1", "1 " + "1 " * 8 + "1", weapon="Frag Grenade").public
    table = on_map(SF, "....", ARMED[SF], foe="D1")
    assert "Pirate is cornered" in table.attack("Mara", "C1", "1", weapon="Frag Grenade").public


def test_a_vehicles_explosion_reaches_those_around_it():
    table = on_map(HI, ROOMS, foe="G1")
    table.vehicle("Ground Car", name="Car", at="C1")
    hurt = {harm.victim for harm in table.damage("Car", 200).report.harm}
    assert (table["Mara"].id in hurt, table["Pirate"].id in hurt) == (True, False)


# Secrets.


def test_the_hidden_bend_no_path_and_show_in_no_blast():
    told = []
    for lurks in (False, True):
        table = on_map(HI, "." * 12, ARMED[HI], foe="L1")
        if lurks:
            table.add("Lurker", count=2, at="B1-K1", hidden=True)
        told.append([table.move("Mara", "B1", by=ANN).public])
        told[-1].append(table.attack("Mara", "H1", "6 6 3 1 1 1 1 1", by=ANN, weapon="Frag Grenade").public)
    assert told[0] == told[1]
    assert "injured" in table.status("Lurker 2")


def test_typed_distances_override_the_map_for_a_blast():
    table = on_map(HI, None, ARMED[HI], foe="F1")
    table.add("Guard", at="Z1")
    table.add("Thug", at="G1")
    told = table.attack("Mara", "Pirate, Guard at 1", "6 6 3", weapon="Frag Grenade", situation="aimed")
    assert [harm.victim for harm in told.report.harm] == [table["Pirate"].id, table["Guard"].id]


def test_altitude_counts_in_range_and_lifts_a_flyer_out_of_a_blast():
    table = on_map(HI, None, ARMED[HI], foe="Z1")
    table.vehicle("Air/Raft", name="Raft", at="E1")
    table.edit("Raft", "Altitude 8")
    assert table.scene.space.between(table["Mara"], table["Raft"]) == 10
    assert "Raft" not in table.attack("Mara", "E1", "6 6 3", weapon="Frag Grenade", situation="aimed").text


def test_the_way_into_melee_is_a_short_action_of_its_own():
    table = on_map(MT, sheet="Mara 777777, Dagger", foe="D1")
    table.initiative()
    assert "moving" not in modifiers(table)
