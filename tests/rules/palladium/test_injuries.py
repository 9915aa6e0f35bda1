import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.table import Table, refused

SIGNS = ("Attacks 3/4", "Attacks 0/4", "prone", "dropped", "useless", "half speed", "Wakes in 2 min", "Wakes in 6 min")
LOST, PRONE = "Attacks 3/4", "prone"
NOT_WOUNDED = [[], [], [LOST], [LOST, PRONE]]
TABLES = {
    "body": NOT_WOUNDED,
    "left leg": NOT_WOUNDED,
    "head": [[], [LOST], ["Attacks 0/4"], ["Wakes in 2 min"]],
    "body, sharp": [[], [LOST], [LOST, PRONE], [PRONE, "Wakes in 6 min"]],
    "left arm, sharp": [[], [LOST], ["dropped"], ["dropped", "useless"]],
    "right leg, sharp": [[], [LOST], [PRONE, "half speed"], [PRONE, "useless"]],
}


@pytest.mark.parametrize("words", TABLES)
@pytest.mark.parametrize(("row", "roll"), [(0, 20), (1, 21), (1, 45), (2, 46), (2, 75), (3, 76)])
def test_the_injury_tables(fight, words, row, roll):
    fight.option("to-the-letter", "off")  # Else a bare head has the article's table.
    further = {"head": "2", "body, sharp": "20 2 2 2"}.get(words, "") if row == 3 else ""
    fight.damage("Rebel", 1, situation=words, rolled=f"{roll} {further}")
    assert [sign for sign in SIGNS if sign in fight.status("Rebel")] == TABLES[words][row]


def test_a_stopped_bullet_rolls_as_not_wounded_and_the_dead_roll_nothing(fight):
    fight.edit("Rebel", "Kevlar Helmet")
    fight.damage("Rebel", 4, situation="head, bullet", rolled="46")
    assert "unhurt" in fight.status("Rebel")
    assert "Attacks 0/4" in fight.status("Rebel")
    assert "Injury" not in fight.damage("Rebel", 500).text


def test_a_lost_attack_is_borrowed_if_need_be(fight):
    fight.edit("Rebel", "Attacks 0/4")
    fight.damage("Rebel", 1, rolled="50")
    assert "Borrowed 1" in fight.status("Rebel")


def test_the_last_weapon_used_is_dropped_until_picked_up(table):
    table.attack("Rebel", "Dummy", "1", weapon="Knife")
    assert "Rebel drops the Knife" in table.damage("Rebel", 1, situation="left arm, sharp", rolled="50").public
    with refused("pick up"):
        table.attack("Rebel", "Dummy")
    table.act("Rebel", "pick up")
    assert "Knife, in melee" in table.attack("Rebel", "Dummy", "1").text
    table.damage("Dummy", 1, situation="left arm, sharp", rolled="50")
    assert "dropped" not in table.status("Dummy")


def wound_head(table, rolled):
    table.damage("Reyes", 1, situation="head, sharp", rolled=rolled)
    return table.status("Reyes")


@pytest.mark.parametrize(
    ("rolled", "shown"),
    [
        ("20", ["injured", "Head injury -3 for 1 day · half speed"]),
        ("21 1 2 4", ["unconscious", "Wakes in 7 min", "Head injury -3 for 1 day"]),
        ("75 2 6", ["unconscious", "Wakes in 8 h", "Head injury -4 for 3 days"]),
        ("76", ["Body HP 0/20 SDC 38/40 · coma", "Head injury -4 for 6 days"]),
    ],
)
def test_the_head_table(table, rolled, shown):
    status = wound_head(table, rolled)
    assert [text for text in shown if text not in status] == []


def test_a_second_knock_out_never_shortens_the_first(table):
    wound_head(table, "46 1 1")
    assert "Wakes in 2 h" in wound_head(table, "21 1 1 1")


def test_a_grave_head_wound_bleeds_every_melee(table):
    wound_head(table, "46 1 1")
    table.rest("1 min")
    assert "SDC 34/40" in table.status("Reyes")


def test_a_comas_penalties_run_from_waking(table):
    wound_head(table, "100")
    table.edit("Reyes", "-bleeding")
    table.rest("10 h")
    table.edit("Reyes", "awake")
    table.rest("143 h")
    assert "Head injury -4 for 1 h" in table.status("Reyes")
    table.rest("1 h")
    assert "Head injury -2 for 6 days" in table.status("Reyes")


@pytest.mark.parametrize(
    ("rolled", "rest", "strike", "skill", "initiative"),
    [("1", "23 h", -3, -30, -2), ("46 1 1", "71 h", -4, -40, -2), ("46 1 1", "72 h", -2, -20, -1)],
)
def test_a_head_injury_adds_to_the_wound_penalty(table, rolled, rest, strike, skill, initiative):
    wound_head(table, rolled)
    table.edit("Reyes", "-bleeding, Climb 90%")
    table.rest(rest)
    table.edit("Reyes", "HP 19/20")
    assert table.attack("Reyes", "Dummy", "1").modifiers() == {"wounds": -2, "head injury": strike}
    assert table.command("check", "Reyes", skill="Climb", rolled="1").modifiers() == {
        "wounds": -20,
        "head injury": skill,
    }
    assert table.initiative("1 1 1").modifiers("Reyes") == {"head injury": initiative}
    assert ("half speed" in table.status("Reyes")) == (strike < -2)
    assert "head injury heals" in table.rest("73 h").text
    assert "Head injury" not in table.status("Reyes")


def test_the_higher_row_of_two_head_injuries_holds(table):
    table.edit("Reyes", "Head injury -3 for 1 h")
    assert "Head injury -3 for 1 day" in wound_head(table, "1")
    wound_head(table, "46 1 1")
    assert "Head injury -4" in wound_head(table, "1")


def test_useless_arms_hinder_and_then_bar_attacks(table):
    table.edit("Reyes", "Left Arm useless")
    assert table.attack("Reyes", "Dummy", "1").modifiers() == {}
    table.edit("Reyes", "-useless, Right Arm HP 0/10")
    assert table.attack("Reyes", "Dummy", "1").modifiers() == {"off hand": -2, "wounds": -6}
    table.edit("Reyes", "Left Arm useless")
    with refused("both arms"):
        table.attack("Reyes", "Dummy")
    table.attack("Rebel", "Reyes", "10 3 1", weapon="Knife")
    with refused("both arms"):
        table.command("parry")


def test_a_useless_leg_means_prone_until_it_heals(table):
    table.damage("Reyes", 45, situation="left leg", rolled="1")
    with refused("useless leg"):
        table.act("Reyes", "stand")
    table.rest("1 day")
    assert "prone" in table.status("Reyes")
    table.act("Reyes", "stand")
    assert "prone" not in table.status("Reyes")
    table.edit("Reyes", "Left Leg useless")
    assert "prone" in table.status("Reyes")
    assert table.attack("Reyes", "Dummy", "1", weapon="Knife").modifiers()["prone"] == -2


@pytest.mark.parametrize(
    ("change", "penalty"),
    [
        ("SDC 0/40", 0),
        ("HP 19/20", -2),
        ("HP 10/20", -2),
        ("HP 9/20", -4),
        ("HP 5/20", -4),
        ("HP 4/20", -6),
        ("HP 19/20, Left Arm HP 4/10, Left Leg HP 14/15", -4),
    ],
)
def test_the_worst_location_sets_the_penalty(table, change, penalty):
    table.option("to-the-letter", "off")
    table.edit("Reyes", f"{change}, Climb 90%")
    assert f"Penalty {penalty}" in table.status("Reyes")
    assert sum(table.attack("Reyes", "Dummy", "1").modifiers().values()) == penalty
    assert table.command("check", "Reyes", skill="Climb", rolled="1").roll().goal == 90 + 10 * penalty
    table.attack("Rebel", "Reyes", "10 3 1", weapon="Knife")
    assert sum(table.command("dodge", rolled="20").modifiers().values()) == penalty


def test_shock_is_rolled_strictly_under_when_the_loss_crosses_half(table):
    table.damage("Reyes", 18, situation="sharp", rolled="1")
    table.damage("Reyes", 2, situation="sharp", rolled="1 11")
    table.damage("Reyes", 2, situation="sharp", rolled="1")
    assert "unconscious" not in table.status("Reyes")
    table.edit("Reyes", "HP 11/20")
    table.damage("Reyes", 2, situation="sharp", rolled="1 12 1 2 3")
    assert "Wakes in 6 min" in table.status("Reyes")


def test_shock_is_rolled_once_a_hit_and_never_for_one_who_is_out(table):
    table.damage("Reyes", 20, situation="sharp", rolled="100 1")
    table.edit("Rebel", "unconscious")
    assert "shock (" not in table.damage("Rebel", 20, situation="sharp", rolled="100").text
    assert "shock (" not in table.damage("Dummy", 40, situation="sharp", rolled="1").text


def test_bleeding_calls_for_shock_in_order_of_time(table):
    table.edit("Reyes", "HP 12/20, SDC 0/40, bleeding")
    table.edit("Rebel", "HP 11/20, SDC 0/40, bleeding")
    table.rest("1 min", rolled="20 1 1 1  1")
    assert "Wakes in 2 min 30 s" in table.status("Rebel")
    assert "Body HP 10/20 SDC 0/40 · injured" in table.status("Reyes")


def test_the_next_that_ends_a_melee_takes_shock_dice_before_initiative(fight):
    fight.edit("everyone", "Attacks 0/4")
    fight.edit("Reyes", "HP 11/20, SDC 0/40, Left Arm HP 1/10, bleeding")
    fight.next("20 1 1 1  7 9")
    assert [who.initiative for who in fight.scene.combatants] == [None, 7, 9]


@pytest.mark.parametrize(
    ("change", "lost"), [("HP 15/20", 2), ("HP 14/20", 4), ("HP 10/20", 4), ("HP 9/20", 8), ("Left Arm HP 4/10", 8)]
)
def test_a_limbs_wound_bleeds_the_body(table, change, lost):
    table.edit("Dummy", f"{change}, bleeding")
    table.rest("2 min")
    assert f"SDC {40 - lost}/40" in table.status("Dummy")


def test_further_wounds_keep_the_count_which_is_read_at_a_melees_end(table):
    table.damage("Dummy", 2, situation="sharp", rolled="1")
    table.rest("45 s")
    table.damage("Dummy", 12, situation="sharp", rolled="1")
    for seconds, sdc in [(14, 26), (1, 25), (15, 25), (15, 24)]:
        table.rest(f"{seconds} s")
        assert f"SDC {sdc}/40" in table.status("Dummy")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(hp=st.integers(2, 40), sdc=st.integers(0, 6), melees=st.integers(1, 120))
def test_a_long_rest_bleeds_as_a_count_of_melees_does(hp, sdc, melees):
    table = Table("palladium")
    table.add(f"Dummy, HP {hp - 1}/{hp}, SDC {sdc}, unconscious, bleeding")
    table.rest(f"{melees} melees")
    left, sdc_left, count = hp - 1, sdc, 0
    for _ in range(melees):
        lost, count = (hp - left) / hp, count + 1
        if left >= -12 and count >= (4 if lost <= 0.25 else 2 if lost <= 0.5 else 1):
            left, sdc_left, count = left - (not sdc_left), max(0, sdc_left - 1), 0
    assert f"Body HP {left}/{hp} SDC {sdc_left}/{sdc}" in table.status("Dummy")


@pytest.mark.parametrize(("amount", "state"), [(1, "injured"), (60, "coma"), (73, "coma"), (74, "dead")])
def test_coma_and_death(table, amount, state):
    table.damage("Reyes", amount, rolled=None if state == "dead" else "1")
    assert f"· {state} " in table.status("Reyes")


def test_a_coma_kills_after_pe_hours(table):
    table.edit("Reyes", "HP 0/20")
    table.rest("12 h 59 min")
    assert "Dies in 1 min" in table.status("Reyes")
    assert "Reyes dies in the coma" in table.rest("1 min").text
    assert "dead" in table.status("Reyes")


def test_a_wound_through_a_helmet_bleeds_but_uses_the_milder_table(table):
    table.edit("Dummy", "Kevlar Helmet")
    told = table.damage("Dummy", 11, situation="bullet, head", rolled="80 2")
    assert told.roll("Injury").verdict == "knocked out"
    assert table["Dummy"].sheet.bleeding
    assert table["Dummy"].sheet.head_injury is None
