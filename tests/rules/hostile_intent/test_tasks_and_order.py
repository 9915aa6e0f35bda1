"""Tasks, initiative, the round and defence."""

from fractions import Fraction

import pytest

from rules.engine.checks import Check
from rules.requests.flow import SetInitiative
from tests.rules.table import ANN, refused

MISS = "1 1 1"


def test_a_task_adds_skill_characteristic_and_difficulty(table):
    table.join("Doc 777797, Medic-2")
    told = table.command("check", "Doc", skill="medic", situation="difficult", dm=1, rolled="3 3")
    assert told.modifiers() == {"Medic": 2, "EDU": 1, "difficult": -2, "DM": 1}
    assert told.roll().verdict == "success, Effect 0"
    assert table.command("check", "Doc", skill="Medic", rolled="1 3").roll().verdict == "failure, Effect -1"


@pytest.mark.parametrize(
    ("word", "dm"),
    [("simple", 6), ("easy", 4), ("routine", 2), ("difficult", -2), ("very difficult", -4), ("formidable", -6)],
)
def test_each_difficulty_has_its_dm(table, word, dm):
    assert table.command("check", "Dummy", skill="STR", situation=word, rolled="3 3").modifiers() == {word: dm}


def test_unskilled_is_minus_three_and_level_zero_is_not(table):
    table.join("Kit 777777, Recon-0, Jack-of-All-Trades-1")
    assert table.command("check", "Dummy", skill="Recon", rolled="3 3").roll().total == 3
    assert table.command("check", "Kit", skill="Recon", rolled="3 3").roll().total == 6
    assert table.command("check", "Kit", skill="Pilot", rolled="3 3").roll().total == 4


def test_the_timing_die_times_the_increment_is_the_time_taken(table):
    told = table.command("check", "Dummy", skill="Mechanic", situation="minutes 10", rolled="3 3 4")
    assert told.roll("Time").verdict == "takes 40 min"


@pytest.mark.parametrize("skill", ["Medic DEX", "medic (dex)", "Medic/DEX"])
def test_a_check_may_name_its_characteristic(table, skill):
    table.join("Doc 7C7777, Medic-2")
    assert table.command("check", "Doc", skill=skill, rolled="3 3").modifiers() == {"Medic": 2, "DEX": 2}


def test_a_contest_goes_to_the_higher_effect(table):
    table.join("Ox C77777")
    assert "Dummy loses to Ox" in table.command("check", "Dummy", skill="STR", against="Ox", rolled="4 4 3 4").text
    assert "tie" in table.command("check", "Dummy", skill="STR", against="Ox", rolled="4 4 3 3").text


@pytest.mark.parametrize(("score", "dm"), [(0, -3), (1, -2), (2, -2), (3, -1), (6, 0), (8, 0), (9, 1), (15, 3)])
def test_the_dm_follows_the_current_score(table, score, dm):
    table.edit("Dummy", f"DEX {score}/15")
    assert table.command("check", "Dummy", skill="DEX", rolled="3 3").roll().total == 6 + dm


@pytest.mark.parametrize(("effect", "dm"), [(-6, -3), (-5, -2), (-2, -2), (-1, -1), (0, 0), (1, 1), (5, 1), (6, 2)])
def test_the_effect_gives_the_dm_for_aiding_another(table, effect, dm):
    assert f"dm {dm:+}." in table.command("check", "Dummy", skill="INT", situation="aid", dm=effect, rolled="4 4").text


def test_initiative_is_a_die_with_dex_and_the_best_career(table):
    table.join("Vet 797777, Enforcer, Star Marine, Infantry")
    table.add("Cop 757777, Agent (Law Enforcement)")
    table.initiative("3 3 3")
    assert [table[name].initiative for name in ("Dummy", "Vet", "Cop")] == [3, 6, 3]
    for _ in range(3):
        table.next()
    assert (table.scene.fight.round, table.turn) == (2, "Vet")


def test_surprise_halves_the_total_and_it_stays_within_1_to_12(table):
    table.join("Vet 797777, Infantry")
    table.add("Blur 7Z7777")
    table.initiative("1 4 6", surprised="Dummy, Vet")
    assert [table[name].initiative for name in ("Dummy", "Vet", "Blur")] == [1, 3, 12]
    with refused("from 1 to 12"):
        table.do(SetInitiative(name="Vet", value=13))


def test_tactics_shifts_the_whole_side_once(table):
    table.join("Sarge 777777, Tactics-0")
    table.join("Kit")
    table.initiative("6 4 1")
    table.act("Sarge", "tactics", rolled="2 3")
    assert [table[name].initiative for name in ("Dummy", "Sarge", "Kit")] == [6, 2, 1]
    with refused("one tactics roll"):
        table.act("Kit", "tactics")
    table.end_fight()
    table.initiative("6 4 1")
    table.act("Sarge", "tactics", rolled="5 5")
    assert table["Kit"].initiative == 2


def test_leadership_lifts_one_ally_who_keeps_a_turn_this_round(table):
    table.join("Boss 777777, Leadership-2")
    table.join("Kit")
    table.option("strict", "on")
    table.initiative("1 5 4")
    with refused("for an ally"):
        table.act("Boss", "leadership", target="Dummy")
    table.act("Boss", "leadership", target="Kit", rolled="6 6")
    assert (table["Kit"].initiative, table["Boss"].initiative) == (6, 5)
    with refused("significant"):
        table.command("dodge", "Boss")
    table.next()
    assert (table.scene.fight.round, table.turn) == (1, "Kit")


def test_one_felled_on_their_own_count_still_acts_as_they_stood(table):
    table.join("Twin 797777, Gun Combat-0, Revolver")
    table.initiative("4 3")
    assert table.turn == "Dummy"
    table.damage("Twin", 30, rolled="1 1")
    assert "dead" in table.status("Twin")
    table.next()
    assert table.turn == "Twin"
    assert table.attack("Twin", "Dummy", MISS).modifiers()["DEX"] == 1
    table.next()
    with refused("dead"):
        table.attack("Twin", "Dummy")


def test_one_felled_on_a_higher_count_loses_the_turn(table):
    table.join("Slow")
    table.initiative("4 3")
    table.damage("Slow", 14, rolled="6 6 6 6")
    table.next()
    assert (table.scene.fight.round, table.turn) == (2, "Dummy")


def test_one_who_arrives_above_the_count_waits_for_the_next_round(table):
    table.join("Kit")
    table.initiative("4 2")
    table.add("Late", rolled="6")
    table.next()
    assert table.turn == "Kit"
    table.next()
    assert (table.scene.fight.round, table.turn) == (2, "Late")


def test_a_delay_lasts_one_round(table):
    table.join("Kit")
    table.initiative("3 5")
    table.command("delay", "Kit", to=2)
    order = [table.turn]
    for _ in range(2):
        table.next()
        order.append(table.turn)
    assert order == ["Dummy", "Kit", "Kit"]


def test_a_held_action_waits_at_12_beside_the_normal_turn(table):
    table.join("Kit")
    table.option("strict", "on")
    table.initiative("5 3")
    table.next()
    table.command("delay", "Kit", to=0)
    assert (table.scene.fight.round, table.turn, table.scene.turn.count) == (2, "Kit (held action)", 12)
    table.command("dodge", "Kit")
    table.next()
    table.next()
    assert table.turn == "Kit"
    table.command("parry", "Kit")
    table.next()
    assert (table.scene.fight.round, table.turn) == (3, "Dummy")


def test_a_held_action_can_wait_further_but_lapses_at_the_normal_turn(table):
    table.join("Kit")
    table.initiative("5 3")
    table.next()
    table.command("delay", "Kit")
    with refused("lapses"):
        table.command("delay", "Kit", to=2)
    table.command("delay", "Kit", to=4)
    assert table.turn == "Dummy"
    table.next()
    assert table.turn == "Kit (held action)"
    table.do(SetInitiative(name="Kit", value=4))
    table.next()
    assert table.turn == "Kit"
    assert "holding" not in table.status("Kit")


def test_a_held_action_comes_first_on_a_shared_count_and_keeps_only_what_was_left(table):
    table.join("Kit")
    table.option("strict", "on")
    table.initiative("1 6")
    table.do(SetInitiative(name="Kit", value=12))
    table.command("dodge", "Kit")
    table.command("delay", "Kit", to=0)
    table.next()
    assert table.turn == "Kit (held action)"
    with refused("only 1 minor"):
        table.command("parry", "Kit")


def test_a_normal_turn_that_comes_first_ends_the_held_action(table):
    table.join("Kit")
    table.initiative("5 3")
    table.next()
    table.command("delay", "Kit")
    table.command("delay", "Kit", to=3)
    table.do(SetInitiative(name="Kit", value=4))
    assert "held action lapses" in table.next().text
    table.next()
    assert table.scene.fight.round == 3


@pytest.mark.parametrize(
    ("allowed", "too_many"),
    [(["dodge", "aim"], "move"), (["move", "crouch", "draw"], "aim"), (["parry"], "dodge"), (["aim", "aim"], "dodge")],
)
def test_one_significant_and_one_minor_or_three_minor(table, allowed, too_many):
    def do(name):
        return table.command(name, "Dummy") if name in ("dodge", "parry", "aim") else table.act("Dummy", name)

    table.initiative("3")
    for name in allowed:
        assert "action left" not in do(name).text
    table.option("strict", "on")
    with refused("action left"):
        do(too_many)
    table.option("strict", "off")
    assert "action left" in do(too_many).text
    table.next()
    assert table.scene.clock == 6
    assert "action left" not in do(too_many).text


def test_outside_a_fight_one_may_act_without_limit(table):
    table.option("strict", "on")
    for _ in range(3):
        assert "dodges" in table.command("dodge", "Dummy").text


def test_moving_sets_a_range_and_drawing_a_default_weapon(table):
    table.join("Kit 777777, Gun Combat-0, Revolver, Rifle")
    table.act("Kit", "move", target="Dummy", range="60")
    table.act("Kit", "draw")
    assert "Rifle at 60 m (Long)" in table.attack("Kit", "Dummy", MISS).text


def test_a_defence_lasts_until_the_next_turn_and_one_replaces_the_other(table):
    table.join("Kit 777777, Revolver, Blade")
    table.initiative("5 3")
    table.command("dodge", "Dummy")
    table.command("parry", "Dummy")
    table.next()
    assert "dodge" not in table.attack("Kit", "Dummy", MISS).modifiers()
    assert "parry" in table.attack("Kit", "Dummy", MISS, weapon="Blade").modifiers()
    table.next()
    assert "parry" not in table.attack("Kit", "Dummy", MISS).modifiers()


@pytest.mark.parametrize(
    ("sheet", "dm"),
    [
        ("7C7777, Athletics (co-ordination)-2", -4),
        ("7C7777, Athletics (dexterity) 2", -4),
        ("7C7777, Athletics (strength)-2", -2),
        ("737777, Athletics-2", -2),
        ("797777", -1),
        ("737777", -1),
    ],
)
def test_dodge_hinders_ranged_attacks(table, sheet, dm):
    table.join(f"Kit {sheet}")
    table.edit("Dummy", "Revolver")
    table.command("dodge", by=ANN)
    assert table.attack("Dummy", "Kit", MISS).modifiers()["dodge"] == dm
    assert "dodge" not in table.attack("Dummy", "Kit", MISS, weapon="Unarmed").modifiers()


@pytest.mark.parametrize(
    ("sheet", "dm"),
    [
        ("797777, Melee (blade)-2, Sword", -3),
        ("777777, Melee (bludgeon)-2, Sword", -1),
        ("777777, Melee-2, Cutlass", -3),
        ("777777, Melee-0, Rapier", -3),
        ("777777, Rapier", -1),
        ("777777, Melee-2, Broadsword", -2),
    ],
)
def test_parry_uses_the_speciality_and_when_skilled_the_heft(table, sheet, dm):
    table.join(f"Kit {sheet}")
    table.command("parry", by=ANN)
    assert table.attack("Dummy", "Kit", MISS).modifiers()["parry"] == dm


def test_sides_and_groups_share_a_count(table):
    table.add("Pirate", count=2)
    table.join("Kit")
    table.option("group-initiative", "on")
    table.initiative("1 4 2")
    assert table["Pirate 1"].initiative == table["Pirate 2"].initiative == 4
    table.end_fight()
    table.option("turns", "sides")
    table.initiative("3 3")
    table.damage("Kit", 14, rolled="6 6 6 6")
    table.next()
    assert table.turn == "party"


def test_a_dodge_made_with_a_held_action_lasts_until_the_turn_of_the_next_round(table):
    table.join("Kit")
    table.initiative("5 3")
    table.next()
    table.command("delay", "Kit", to=0)
    table.command("dodge", "Kit")
    table.command("delay", "Kit", to=8)
    seen = []
    for _ in range(5):
        seen.append((table.scene.fight.round, table.turn, "dodging" in table.status("Kit")))
        table.next()
    assert seen == [
        (2, "Kit (held action)", True),
        (2, "Dummy", True),
        (2, "Kit", True),
        (3, "Dummy", True),
        (3, "Kit", False),
    ]


@pytest.mark.parametrize(
    ("situation", "rolled", "dice", "verdict"),
    [
        ("boon", "1 6 3", "best 2 of 3d6", "success, Effect 1"),
        ("bane", "1 6 3", "worst 2 of 3d6", "failure, Effect -4"),
        ("boon, bane", "6 3", "2d6", "success, Effect 1"),
        ("10+", "6 3", "2d6", "failure, Effect -1"),
        ("6+, boon, difficult", "4 4 4", "best 2 of 3d6", "success, Effect 0"),
    ],
)
def test_a_check_takes_a_boon_a_bane_and_a_target_number(table, situation, rolled, dice, verdict):
    roll = table.command("check", "Dummy", skill="END", situation=situation, rolled=rolled).roll()
    assert (roll.dice, roll.verdict) == (dice, verdict)


def test_the_chance_of_a_check_counts_its_boon_or_bane():
    chances = [Check("", "2d6", 8, boon=boon).prospect().chance for boon in (-1, 0, 1)]
    assert chances == [Fraction(42, 216), Fraction(90, 216), Fraction(147, 216)]


def test_a_target_number_is_never_dropped_in_silence(table):
    table.join("Kit")
    with refused("no target number"):
        table.command("check", "Kit", skill="END", against="Dummy", situation="10+")
    with refused("goes with check"):
        table.attack("Kit", "Dummy", situation="10+")
    with refused("in the option situation"):
        table.command("check", "Kit", skill="Medic 10+")
