"""Rest and medicine."""

import pytest

from tests.rules.table import Table, refused


@pytest.fixture
def ward(table):
    table.join("Doc 797797, Medic-2")
    return table


def floor(table, saves="6 6 6 6"):
    """Incapacitate Dummy, leaving DEX 5, and wake them so that resting rolls no dice."""
    table.damage("Dummy", 16, rolled=saves)
    table.edit("Dummy", "awake")


def test_a_day_of_rest_heals_three_and_the_end_dm_in_the_order_dex_str_end(table):
    table.edit("Dummy", "STR 4/7 DEX 5/7 END 9/12")
    table.rest("23 h")
    assert "STR 4/7 DEX 5/7" in table.status("Dummy")
    table.rest("1 h")
    assert "STR 6/7 DEX 7/7 END 9/12" in table.status("Dummy")


def test_the_active_heal_only_the_end_dm_and_the_resting_at_least_one(table):
    table.join("Kit 777777, END 0/7")
    table.edit("Dummy", "END 9/12")
    table.rest("1 day", situation="active", who="Dummy")
    assert "END 10/12" in table.status("Dummy")
    assert "END 1/7" in table.status("Kit")


def test_a_few_active_minutes_do_not_spoil_a_day_of_rest(table):
    table.edit("Dummy", "STR 1/7")
    table.rest("10 min", situation="active")
    table.rest("1 day")
    assert "STR 4/7" in table.status("Dummy")


def test_a_negative_day_worsens_but_never_kills(table):
    floor(table)
    told = table.rest("1 year")
    assert [row.split(" (")[0] for row in told.text.splitlines() if row.startswith("Day")] == [
        "Day 1: Dummy worsens by 3",
        "Day 2: Dummy worsens by 1",
    ]
    assert "STR 0/7 DEX 1/7 END 0/7 · incapacitated" in table.status("Dummy")
    assert "Day" not in told.public


def test_worsening_can_incapacitate(table):
    table.edit("Dummy", "STR 2/7 END 0/7")
    table.rest("1 day", situation="active", rolled="3 3  6 6")
    assert "STR 0/5 DEX 6/7 END 0/7 · incapacitated · unconscious" in table.status("Dummy")


def test_a_year_shows_only_the_days_that_change_anything():
    table = Table("hostile-intent", seed=1)
    table.add("Mook 777777, STR 1/7", count=200)
    assert len(table.rest("1 year").text.splitlines()) == 1 + 2 * 200


def test_first_aid_heals_its_effect_once_a_day_and_moves_no_clock(ward):
    ward.edit("Dummy", "DEX 6/7 END 1/7")
    ward.heal("Doc", "Dummy", rolled="2 2 1")
    told = ward.heal("Doc", "Dummy", rolled="4 4 5")
    assert told.modifiers() == {"Medic": 2, "EDU": 1}
    assert told.roll("Time").verdict == "takes 5 min"
    assert "DEX 7/7 END 3/7" in ward.status("Dummy")
    assert ward.scene.clock == 0
    with refused("already; it can again in 1 day"):
        ward.heal("Doc", "Dummy")
    ward.rest("1 day")
    ward.heal("Doc", "Dummy", rolled="3 3 1")
    assert "END 6/7" in ward.status("Dummy")


@pytest.mark.parametrize("how", [{"treatment": "revive"}, {"situation": "revive"}])
def test_first_aid_may_wake_the_patient_instead(ward, how):
    ward.damage("Dummy", 14, rolled="6 6 6 6")
    ward.heal("Doc", "Dummy", rolled="6 6 1", **how)
    assert "STR 0/7 DEX 7/7 END 0/7 · incapacitated |" in ward.status("Dummy")


def test_surgery_restores_maxima_first_at_two_for_one_and_works_once(ward):
    floor(ward, "3 3  6 6")
    told = ward.heal("Doc", "Dummy", "surgery", rolled="5 5 3")
    assert told.modifiers() == {"Medic": 2, "DEX": 1}
    assert told.roll("Time").verdict == "takes 30 min"
    assert "STR 0/7 DEX 6/7 END 0/7" in ward.status("Dummy")
    with refused("works once"):
        ward.heal("Doc", "Dummy", "surgery")


def test_surgery_may_heal_wounds_before_maxima(ward):
    floor(ward, "3 3  6 6")
    ward.heal("Doc", "Dummy", "surgery", situation="wounds first", rolled="5 5 3")
    assert "STR 3/5 DEX 7/7 END 0/7" in ward.status("Dummy")


def test_failed_surgery_deals_the_margin_and_the_hour_runs_out(ward):
    floor(ward)
    ward.rest("59 min")
    ward.heal("Doc", "Dummy", "surgery", rolled="1 1 1")
    assert "DEX 2/7" in ward.status("Dummy")
    ward.rest("1 min", rolled="6 6")
    with refused("within an hour"):
        ward.heal("Doc", "Dummy", "surgery")


def test_care_is_netted_with_the_days_healing_once_a_day(ward):
    floor(ward)
    ward.heal("Doc", "Dummy", "medical care", rolled="2")
    assert "DEX 5/7" in ward.status("Dummy")
    with refused("care today"):
        ward.heal("Doc", "Dummy", "medical care")
    ward.rest("1 day")
    assert "STR 0/7 DEX 6/7 END 0/7" in ward.status("Dummy")


@pytest.mark.parametrize(
    ("wish", "vitals"),
    [
        (None, "STR 2/7 DEX 7/7 END 6/9"),
        ("STR first", "STR 5/7 DEX 4/7 END 6/9"),
        ("END 2, STR 1", "STR 2/7 DEX 5/7 END 8/9"),
    ],
)
def test_care_is_shared_out_as_wished(ward, wish, vitals):
    ward.edit("Dummy", "STR 1/7 DEX 1/7 END 6/9")
    ward.heal("Doc", "Dummy", "medical care", situation=wish, rolled="2")
    ward.rest("1 day")
    assert vitals in ward.status("Dummy")


def test_one_doctor_cares_for_any_number_and_must_be_trained(ward):
    ward.add("Mook 777777, STR 0/7", count=2)
    assert "Dummy has no wounds" in ward.heal("Doc", "foes", "medical care", rolled="1 1").text
    ward.rest("1 day")
    assert all("unhurt" in ward.status(name) for name in ("Mook 1", "Mook 2"))
    ward.damage("Doc", 1)
    with refused("untrained"):
        ward.heal("Dummy", "Doc", "medical care")


def test_self_doctoring_is_difficult_and_care_is_halved(ward):
    ward.edit("Doc", "STR 0/9")
    assert ward.heal("Doc", "Doc", rolled="1 1 1").modifiers()["self-doctoring"] == -2
    ward.heal("Doc", "Doc", "medical care", rolled="1")
    ward.rest("1 day")
    assert "STR 5/9" in ward.status("Doc")


def test_it_is_closed_to_the_incapacitated_even_on_their_last_count(ward):
    ward.initiative("4 3")
    ward.damage("Doc", 14, rolled="6 6 6 6")
    ward.next()
    with refused("somebody else"):
        ward.heal("Doc", "Doc")


def test_reviving_leaves_the_days_first_aid_to_come(ward):
    ward.damage("Dummy", 16, rolled="6 6 6 6")
    ward.heal("Doc", "Dummy", "revive", rolled="3 3 1")
    assert "recovers 1" in ward.heal("Doc", "Dummy", rolled="3 3 1").text


def test_every_treatment_takes_its_time_off_the_surgeons_hour(ward):
    floor(ward)
    ward.heal("Doc", "Dummy", rolled="1 1 5")
    ward.heal("Doc", "Dummy", "surgery", rolled="2 2 2")
    assert "Surgery can help for 35 min" in ward.status("Dummy")


@pytest.mark.parametrize("situation", [None, "active"])
def test_a_beasts_long_rest_is_one_line_and_comes_to_the_same_as_its_days(situation):
    at_once, daily = Table("hostile-intent"), Table("hostile-intent")
    for table in (at_once, daily):
        table.add("Whale, Hits 1000, END 4")
        table.damage("Whale", 900)
    told = at_once.rest("20 days", situation=situation)
    for _ in range(20):
        daily.rest("1 day", situation=situation)
    assert at_once["Whale"].sheet == daily["Whale"].sheet
    assert "Days 1 to 20" in told.text
    assert len(told.report.lines) == 2
