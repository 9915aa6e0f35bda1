import pytest

from tests.rules.table import refused


def test_a_check_must_not_roll_over_the_skill(table):
    table.edit("Reyes", "Climb 40%")
    assert "succeeds" in table.command("check", "Reyes", skill="climb", dm=10, rolled="50").text
    assert "fails" in table.command("check", "Reyes", skill="climb", dm=10, rolled="51").text
    with refused("Choose from Climb"):
        table.command("check", "Reyes", skill="Swim")
    with refused("no skills"):
        table.command("check", "Rebel", skill="Swim")


@pytest.mark.parametrize(
    ("rolled", "result"), [("10 31", "Reyes beats Rebel"), ("10 30", "tie"), ("90 99", "Reyes loses to Rebel")]
)
def test_the_better_margin_wins_a_contest(table, rolled, result):
    table.edit("Reyes", "Prowl 40%")
    with refused("Rebel has no Prowl"):
        table.command("check", "Reyes", skill="Prowl", against="Rebel")
    table.edit("Rebel", "Prowl 60%")
    assert result in table.command("check", "Reyes", skill="Prowl", against="Rebel", rolled=rolled).text


@pytest.mark.parametrize(
    ("healer", "goal"), [("Climb 90%", 30), ("First Aid 70%, Paramedic 50%", 70), ("Doctor 80%, HP 19/20", 60)]
)
def test_first_aid_uses_the_best_skill_and_restores_no_points(table, healer, goal):
    table.edit("Reyes", healer)
    table.edit("Dummy", "HP 4/20, bleeding, half speed, Left Arm useless")
    table.heal("Reyes", "Dummy", rolled=str(goal + 1))
    assert "bleeding" in table.status("Dummy")
    table.heal("Reyes", "Dummy", rolled=str(goal))
    assert "HP 4/20" in table.status("Dummy")
    assert not any(word in table.status("Dummy") for word in ("bleeding", "half speed", "useless"))
    with refused("no bleeding"):
        table.heal("Reyes", "Dummy")


def test_under_a_fifth_of_hp_takes_a_professional(table):
    table.edit("Reyes", "First Aid 90%")
    table.edit("Dummy", "HP 3/20, bleeding")
    with refused("Paramedic or a Doctor"):
        table.heal("Reyes", "Dummy")
    table.edit("Reyes", "Paramedic 40%")
    assert table.heal("Reyes", "Dummy", rolled="1").roll().goal == 40


@pytest.mark.parametrize(
    ("treatment", "patient", "rolled"),
    [("first aid", "bleeding", "99"), ("patch up", "Head injury -3", "99"), ("coma care", "coma", "99 99 99")],
)
def test_a_treatment_costs_all_attacks_and_no_time(fight, treatment, patient, rolled):
    fight.edit("Reyes", "Doctor 50%")
    fight.edit("Dummy", patient)
    fight.heal("Reyes", "Dummy", treatment, rolled=rolled)
    assert "Attacks 0/4" in fight.status("Reyes")
    assert fight.scene.clock == 0
    fight.edit("Dummy", "dead")
    with refused("dead"):
        fight.heal("Reyes", "Dummy", treatment)


def test_patching_up_halves_every_period_once(table):
    table.edit("Dummy", "Head injury -4")
    table.edit("Reyes", "First Aid 90%")
    with refused("Paramedic or a Doctor"):
        table.heal("Reyes", "Dummy", "patch up")
    table.edit("Reyes", "Paramedic 50%")
    table.heal("Reyes", "Dummy", "patch up", rolled="51")
    table.heal("Reyes", "Dummy", "patch up", rolled="50")
    with refused("patched up already"):
        table.heal("Reyes", "Dummy", "patch up")
    table.rest("36 h")
    assert "Head injury -2 for 1 day 12 h" in table.status("Dummy")


@pytest.mark.parametrize(
    ("healer", "place", "goal"),
    [
        ("First Aid 90%", None, 18),
        ("Paramedic 5%", None, 32),
        ("Paramedic 5%, Doctor 5%", None, 46),
        ("Doctor 5%", "clinic", 56),
        ("Climb 5%", "hospital", 66),
    ],
)
def test_coma_care_needs_two_of_three_once_an_hour(table, healer, place, goal):
    table.edit("Reyes", healer)
    table.edit("Dummy", "HP -5/20")
    table.heal("Reyes", "Dummy", "coma care", situation=place, rolled=f"{goal} {goal + 1} {goal + 1}")
    table.rest("59 min")
    with refused("after a /rest of 1 min"):
        table.heal("Reyes", "Dummy", "coma care")
    table.rest("1 min")
    table.heal("Reyes", "Dummy", "coma care", situation=place, rolled=f"{goal} 100 {goal}")
    assert "Body HP 1/20 SDC 40/40 · injured" in table.status("Dummy")


def test_coma_care_waits_for_the_bleeding_to_stop_and_puts_death_off(table):
    table.edit("Dummy", "Dies in 1 h, bleeding")
    with refused("bleeding"):
        table.heal("Reyes", "Dummy", "coma care")
    table.edit("Dummy", "-bleeding")
    table.heal("Reyes", "Dummy", "coma care", rolled="99 99 99")
    assert "Dies in 12 h" in table.status("Dummy")


def test_a_full_day_heals_every_location(table):
    table.edit("Dummy", "HP 5/20, SDC 0/40, Left Arm HP 9/10 SDC 0/20")
    table.rest("23 h")
    assert "HP 5/20" in table.status("Dummy")
    table.rest("25 h")
    assert (
        "Body HP 9/20 SDC 8/40 · Left Arm SDC 8/20 · injured · Penalty -4 | Left Arm HP 10/10 SDC 8/20"
        in table.status("Dummy")
    )


def test_a_new_hurt_starts_the_day_afresh(table):
    table.edit("Dummy", "HP 5/20")
    table.rest("23 h")
    table.damage("Dummy", 1, rolled="1")
    table.rest("1 h")
    assert "Body HP 5/20 SDC 39/40" in table.status("Dummy")


def test_hospital_heals_faster_from_the_third_day_running(table):
    table.edit("foes", "HP 1/30, SDC 0/60")
    for days, place, left in [
        (1, "hospital", "HP 3/30 SDC 6/60"),
        (3, "hospital", "HP 13/30 SDC 24/60"),
        (1, None, "HP 15/30 SDC 28/60"),
        (1, "hospital", "HP 17/30 SDC 34/60"),
    ]:
        table.rest(f"{days} days", situation=place, who="Dummy")
        assert f"Body {left}" in table.status("Dummy")
    assert "Body HP 13/30 SDC 24/60" in table.status("Rebel")


def test_the_bleeding_and_comatose_do_not_heal(table):
    table.edit("Dummy", "PE 30, HP 0/20")
    table.edit("Rebel", "HP 19/20, SDC 2000, bleeding")
    table.rest("1 day")
    assert "Body HP 0/20" in table.status("Dummy")
    assert "Body HP 19/20 SDC 560/2000" in table.status("Rebel")


def test_a_years_rest_tells_only_what_changed(table):
    table.add("Mob", count=190)
    table.edit("Reyes", "HP 5/20")
    assert table.rest("1 year").text.splitlines()[1:] == ["Reyes heals fully: Body HP 20/20 SDC 40/40, unhurt"]
