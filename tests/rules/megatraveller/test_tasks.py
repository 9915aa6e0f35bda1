import pytest

from tests.rules.table import refused


def check(table, skill="Pistol", rolled="3 3", who="Cooley", **options):
    return table.command("check", who, skill=skill, rolled=rolled, **options)


@pytest.mark.parametrize(
    ("word", "goal"), [("simple", 3), ("routine", 7), ("difficult", 11), ("formidable", 15), ("impossible", 19)]
)
def test_each_level_of_the_ladder_has_its_number(table, word, goal):
    assert check(table, situation=word).roll().goal == goal


def test_unskilled_is_a_level_harder(table):
    assert check(table, "Stealth").roll().goal == 11


def test_shifts_are_summed_before_they_are_held_to_the_ladder(table):
    assert check(table, "Stealth", situation="impossible").roll().goal == 19
    assert check(table, "Stealth", situation="impossible, cautious").roll().goal == 19
    assert check(table, situation="simple, cautious").roll().goal == 3


@pytest.mark.parametrize(("dm", "total"), [(7, 14), (20, 14), (-9, -2), (-30, -2)])
def test_dms_are_held_to_eight(table, dm, total):
    assert check(table, dm=dm).roll().total == total


@pytest.mark.parametrize(
    ("rolled", "verdict"),
    [
        ("2 2", "exceptional failure"),
        ("2 3", "failure"),
        ("3 3", "success"),
        ("3 4", "success"),
        ("4 4", "exceptional success"),
    ],
)
def test_two_either_way_is_exceptional(table, rolled, verdict):
    assert check(table, rolled=rolled).roll().verdict == verdict


def test_a_natural_two_fails_exceptionally(table):
    told = check(table, rolled="1 1", situation="simple")
    assert "Cooley fails" in told.text
    assert "exceptional failure" in told.roll().verdict


def test_a_check_is_routine_and_a_word_adds_a_characteristic(table):
    table.edit("Cooley", "DEX 14")
    assert (check(table).roll().goal, check(table).modifiers()) == (7, {"Pistol": 1})
    assert check(table, situation="dex").modifiers() == {"Pistol": 1, "DEX": 2}
    assert (check(table, "dexterity").roll().goal, check(table, "DEX", situation="DEX").modifiers()) == (7, {"DEX": 2})


def test_against_takes_off_the_opponents_dms(table):
    table.edit("Thug", "Pistol-2, DEX 10")
    assert check(table, situation="DEX", against="Thug").roll().total == 6 + 2 - 4


def test_effects_count_and_a_slip_is_refused(table):
    table.effect("Cooley", "blessed", dm=2)
    assert check(table).modifiers()["blessed"] == 2
    with refused("Did you mean Pistol"):
        check(table, "Pistle")
    assert check(table, "Basket Weaving").roll().goal == 11


def test_a_time_roll_is_at_least_three_increments(table):
    table.edit("Cooley", "Derringer Shots 0/2")
    table.command("reload", "Cooley", weapon="Derringer", rolled="1 1 1")
    assert table.scene.clock == 3


def test_cautious_is_easier_and_doubles_the_time(table):
    table.damage("Thug", 1)
    told = table.heal("Cooley", "Thug", situation="cautious", rolled="3 3  4 4 3")
    assert (told.roll("first aid").goal, table.scene.clock) == (7, (11 - 1) * 3 * 2)


def test_a_cautious_attack_is_two_short_actions(fight):
    assert fight.attack("Cooley", "Thug", "1 1", situation="cautious").roll().goal == 3
    assert "Actions 0/2" in fight.status("Cooley")


def test_failed_determination_spends_nothing_and_bars_the_task_for_a_minute(fight, next_round):
    fight.edit("Cooley", "END 4, INT 6")
    fight.act("Cooley", "task", situation="seconds 30")
    fight.damage("Cooley", 1)
    next_round(fight)
    told = fight.act("Cooley", "task", situation="seconds 3", rolled="4 4")
    assert (told.roll().goal, told.roll().total) == (11, 10)
    assert "Actions 2/2" in fight.status("Cooley")
    fight.rest("59 s")
    with refused("no Determination"):
        fight.act("Cooley", "task", situation="seconds 3")
    fight.rest("1 s")
    assert "finishes the task" in fight.act("Cooley", "task", situation="seconds 3", rolled="4 5").text
    assert "Determination" not in fight.act("Cooley", "task", situation="seconds 3").text


@pytest.mark.parametrize(
    ("skill", "situation", "rolled", "total", "goal"),
    [
        ("Pistol", "boon", "1 4 5", 10, 7),
        ("Pistol", "bane, 10+", "1 4 5", 6, 10),
        ("Pistol", "boon, bane", "4 5", 10, 7),
        ("Pistol", "10+, cautious", "4 5", 10, 6),
        ("Stealth", "10+", "4 5", 9, 14),
    ],
)
def test_a_check_takes_a_boon_a_bane_and_a_number_that_shifts_move(table, skill, situation, rolled, total, goal):
    working = table.command("check", "Cooley", skill=skill, situation=situation, rolled=rolled).roll()
    assert (working.total, working.goal) == (total, goal)


def test_a_bane_that_keeps_two_ones_is_a_natural_two(table):
    assert "natural 2" in table.command("check", "Cooley", skill="Pistol", situation="bane", dm=7, rolled="1 6 1").text


def test_a_check_has_a_level_or_a_number_but_not_both(table):
    with refused("cannot both hold"):
        table.command("check", "Cooley", skill="Pistol", situation="difficult, 10+")
