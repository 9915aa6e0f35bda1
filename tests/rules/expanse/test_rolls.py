from fractions import Fraction

import pytest

from tests.rules.table import Table, refused


def check(table, skill, rolled, **options):
    return table.command("check", "Kit", skill=skill, rolled=rolled, **options)


def test_a_stat_is_a_pool_and_sixes_succeed(table):
    table.edit("Kit", "Smarts 4")
    told = check(table, "smarts", "5 6 10 1")
    roll = told.roll()
    assert (roll.dice, roll.faces, roll.total, roll.goal, roll.builds) == ("4d10", [5, 6, 10, 1], 2, 6, "pool")
    assert "Kit succeeds at Smarts" in told.text
    assert "Kit fails at Power" in check(table, "Power", "5 5").text


@pytest.mark.parametrize(
    ("part", "stat"),
    [
        ("Rifle-1", "Control"),
        ("Personal Weapons-1", "Control"),
        ("Hand to Hand-1", "Power"),
        ("Medicine-1", "Smarts"),
        ("Intrusion-1", "Smarts"),
        ("Empathy-1", "Charisma"),
        ("Tracking-1 (Perception)", "Perception"),
        ("Combat Conditioning-1 (Power)", "Power"),
    ],
)
def test_a_speciality_adds_dice_to_its_stat(table, part, stat):
    table.edit("Kit", part)
    name = part.partition("-")[0]
    assert check(table, name, "2 2 2").modifiers() == {stat: 2, name: 1}


def test_a_speciality_not_held_rolls_the_bare_stat(table):
    assert check(table, "Medicine", "2 2").modifiers() == {"Smarts": 2}
    with refused("Did you mean Smarts"):
        check(table, "Smrts", None)


def test_dm_and_effects_are_dice_and_a_pool_keeps_one(table):
    table.effect("Kit", "blessed", dm=1)
    assert check(table, "Power", "2 2 2 2", dm=1).modifiers() == {"Power": 2, "blessed": 1, "DM": 1}
    roll = check(table, "Power", "7", dm=-5).roll()
    assert (roll.dice, roll.modifiers[-1]) == ("1d10", ("to keep one die", 3))


def test_a_pool_has_a_limit(table):
    with refused("100 at most"):
        check(table, "Power", None, dm=1_000_000)
    table.effect("Foe", "blessed", dm=1_000_000)
    assert table.size_up("Kit", "Foe").rolls[1][1].dice == "100d10"


def test_a_threshold_raises_the_six_for_the_actor_alone(table):
    told = check(table, "Power", "7 8  7 6", situation="threshold 8", against="Foe")
    assert (told.roll("Power").total, told.roll("Foe").total) == (1, 2)
    for threshold in (5, 11):
        with refused("from 6 to 10"):
            check(table, "Power", None, situation=f"threshold {threshold}")


def test_a_complex_task_needs_more_successes(table):
    assert "fails" in check(table, "Power", "6 5", situation="needs 2").text
    assert "succeeds" in check(table, "Power", "6 6", situation="needs 2").text
    with refused("from 1 to"):
        check(table, "Power", None, situation="needs 0")


@pytest.mark.parametrize(
    ("rolled", "situation", "outcome"),
    [
        ("6 6  6 2", None, "Kit beats Foe"),
        ("6 2  6 6", None, "Kit loses to Foe"),
        ("6 2  2 6", None, "A tie changes nothing"),
        ("6 6  6 2", "margin 2", "Kit falls short"),
        ("6 6  2 2", "margin 2", "Kit beats Foe"),
        ("6 2  2 2", "needs 2", "Kit falls short"),
    ],
)
def test_more_successes_win_a_contest(table, rolled, situation, outcome):
    assert outcome in check(table, "Charisma", rolled, against="Foe", situation=situation).text


def test_the_opponent_rolls_the_same_skill(table):
    table.edit("Kit", "Repair-1 (Smarts)")
    table.edit("Foe", "Smarts 1, Repair-2 (Smarts)")
    assert check(table, "Repair", "2 2 2  2 2 2", against="Foe").modifiers("Foe") == {"Smarts": 1, "Repair": 2}


def test_a_contest_takes_somebody_else(table):
    with refused("Name one with against"):
        check(table, "Power", None, situation="margin 2")
    with refused("both sides of a contest"):
        check(table, "Power", None, against="Kit")


def test_no_successes_and_a_one_is_a_botch(table):
    assert [check(table, "Power", faces).roll().verdict for faces in ("1 5", "2 5", "1 6")] == ["botch", "", ""]
    assert table.attack("Kit", "Foe", "2 2  1 2").roll("defence").verdict == "botch"
    assert "Health 5/5" in table.status("Foe")


@pytest.mark.parametrize(
    ("rolled", "outcome"),
    [("6 6  6 2", "net 1"), ("6 6  2 2", "net 2"), ("6 6  6 6", "a tie defends"), ("6 2  6 6", "the defence holds")],
)
def test_defence_cancels_successes(table, rolled, outcome):
    told = table.attack("Kit", "Foe", rolled)
    assert outcome in told.text
    assert ("Kit hits Foe" in told.text) == ("injured" in table.status("Foe")) == outcome.startswith("net")


@pytest.mark.parametrize(
    ("options", "stats", "assist"),
    [
        ({"command": "attack"}, ("Control", "Control"), {"Combat Conditioning": 1}),
        ({"command": "attack", "weapon": "Blade"}, ("Power", "Control"), {"Combat Conditioning": 1}),
        ({"command": "act", "action": "jam"}, ("Smarts", "Perception"), {"Technology": 3}),
        ({"command": "act", "action": "stealth"}, ("Smarts", "Perception"), {"Technology": 3}),
        ({"command": "act", "action": "deceive"}, ("Charisma", "Integrity"), {"Diplomatic Conditioning": 4}),
    ],
)
def test_each_side_adds_its_one_best_assist(options, stats, assist):
    table = Table("expanse", seed=0)
    assists = "Combat Conditioning-1, Intrusion-2, Technology-3, Empathy-1, Diplomatic Conditioning-4"
    table.add(f"Ace, Rifle, Blade, {assists}", count=2)
    told = table.command(who="Ace 1", target="Ace 2", **options)
    assert (told.modifiers(), told.modifiers("Ace 2")) == tuple({stat: 2} | assist for stat in stats)


def test_technology_assists_in_psychological_combat_too(table):
    table.edit("Kit", "Technology-1, Intrusion-3")
    assert table.act("Kit", "persuade", target="Foe", rolled="2 2 2  2 2").modifiers() == {
        "Charisma": 2,
        "Technology": 1,
    }


def test_the_odds_are_exact_and_show_both_pools(table):
    prospect = table.size_up("Kit", "Foe", dm=4, situation="heavy cover")
    assert prospect.chance == Fraction(1, 2)
    assert [(roll.dice, roll.faces) for _, roll in prospect.rolls] == [("6d10", []), ("5d10", [])]
    assert table.size_up("Kit", "Foe").chance == Fraction(5, 16)
    # One die that needs a 10, against two that must both fail.
    assert table.size_up("Kit", "Foe", dm=-1, situation="threshold 10").chance == Fraction(1, 40)


def test_a_contest_may_name_the_opponents_own_skill(table):
    table.edit("Foe", "Perception 3")
    told = check(table, "Control vs Perception", "6 6  6 2 2", against="Foe")
    assert told.modifiers("Foe's") == {"Perception": 3}
    assert "Kit beats Foe" in told.text
    with refused("needs an opponent"):
        check(table, "Control vs Perception", None)
