"""Wounds, death, treatments and rest."""

import pytest

from tests.rules.table import ANN, refused


@pytest.fixture
def ward(table):
    """Rex at the STA given, and Doc to treat him."""

    def set_up(stamina, doc="Medical-2", edition="expanded"):
        table.option("edition", edition)
        table.join(f"Rex, STA {stamina}/45")
        table.join(f"Doc, {doc}")
        return table

    return set_up


def vitals(table):
    return table.status("Rex").split(" | ")[0]


@pytest.mark.parametrize(
    ("damage", "shown"),
    [(44, "1/45 · injured"), (45, "0/45 · dead"), (75, "-30/45 · dead"), (76, "-31/45 · dead · beyond revival")],
)
def test_dead_at_zero_and_beyond_revival_below_minus_thirty(ward, damage, shown):
    table = ward(45)
    table.damage("Rex", damage)
    assert vitals(table) == f"STA {shown}"


def test_two_minutes_unpreserved_is_beyond_revival(ward):
    table = ward(0)
    table.rest("2 min")
    assert vitals(table) == "STA 0/45 · dead"
    assert "beyond revival" in table.rest("1 s").text
    with refused("beyond revival"):
        table.heal("Doc", "Rex")


def test_a_second_death_has_its_own_two_minutes(ward):
    table = ward(0)
    table.rest("50 s")
    table.heal("Doc", "Rex")
    table.damage("Rex", 10)
    table.rest("2 min")
    assert vitals(table) == "STA 0/45 · dead"


def test_damage_without_a_type_meets_no_defence(duel):
    table = duel("Skeinsuit")
    table.damage("Rex", 10)
    assert "STA 35/45 · injured | Skeinsuit 50/50" in table.status("Rex")


def test_basic_is_unconscious_until_a_limit_passes(ward):
    table = ward(-5, edition="basic")
    assert vitals(table) == "STA -5/45 · injured · unconscious"
    table.rest("121 s")
    assert vitals(table) == "STA -5/45 · dead · beyond revival"


def test_burns_above_the_sta_left_incapacitate_until_a_day_in_hospital(ward):
    table = ward(44)
    table.damage("Rex", 22, situation="burn")
    table.damage("Rex", 1, situation="laser")
    assert vitals(table) == "STA 21/45 · injured · Burns 22"
    table.damage("Rex", 1, situation="burn")
    with refused("incapacitated"):
        table.attack("Rex", "Doc")
    table.heal("Doc", "Rex")
    assert vitals(table) == "STA 30/45 · injured · incapacitated · Burns 15"
    table.rest("30 days")
    assert vitals(table) == "STA 45/45 · unhurt · incapacitated"
    table.heal(None, "Rex", "hospital")
    table.rest("5 days")
    assert table.status("Rex").startswith("STA 45/45 · unhurt | Bill 50 Cr")


def test_first_aid_heals_ten_once_in_twenty_hours(ward):
    table = ward(20)
    table.heal("Doc", "Rex")
    table.rest("19 h 59 min", situation="active")
    with refused("once in 20 hours"):
        table.heal("Doc", "Rex")
    table.rest("1 min", situation="active")
    table.heal("Doc", "Rex")
    assert vitals(table) == "STA 40/45 · injured"


def test_first_aid_revives_the_just_dead(ward):
    table = ward(-9)
    table.rest("59 s")
    assert "revives" in table.heal("Doc", "Rex").text
    assert vitals(table) == "STA 1/45 · injured"


@pytest.mark.parametrize(
    ("stamina", "gone", "cause"), [(-10, 1, "revives only"), (0, 60, "revives only"), (45, 1, "unhurt")]
)
def test_first_aid_is_refused_for_the_long_or_badly_dead(ward, stamina, gone, cause):
    table = ward(stamina)
    table.rest(f"{gone} s")
    with refused(cause):
        table.heal("Doc", "Rex")


@pytest.mark.parametrize(
    ("treatment", "edition", "within", "hours"),
    [("staydose", "expanded", 60, 20), ("staydose", "basic", 60, 24), ("freeze field", "expanded", 120, 200)],
)
def test_preserving_includes_its_last_second(ward, treatment, edition, within, hours):
    table = ward(-20, edition=edition)
    table.rest(f"{within} s")
    table.heal("Doc", "Rex", treatment)
    table.rest(f"{hours} h")
    assert vitals(table).startswith("STA -20/45 · preserved")
    table.rest("1 s")
    assert vitals(table) == "STA -20/45 · dead · beyond revival"


def test_preserving_too_early_too_late_or_twice_is_refused(ward):
    table = ward(1)
    with refused("preserves only"):
        table.heal("Doc", "Rex", "staydose")
    table.damage("Rex", 1)
    table.rest("61 s")
    with refused("preserves only"):
        table.heal("Doc", "Rex", "staydose")
    table.heal("Doc", "Rex", "freeze field")
    with refused("preserved already"):
        table.heal("Doc", "Rex", "staydose")
    table.rest("1 min")
    with refused("preserves only"):
        table.heal("Doc", "Rex", "freeze field")


def test_a_preserved_patient_can_be_healed_back_to_life(ward):
    table = ward(-25)
    table.heal("Doc", "Rex", "staydose")
    table.rest("5 h")
    table.heal("Doc", "Rex")
    assert vitals(table) == "STA -15/45 · preserved"
    table.heal("Doc", "Rex", "minor surgery", rolled="1")
    assert vitals(table) == "STA 5/45 · injured"


@pytest.mark.parametrize(
    ("kind", "roll", "stamina"), [("minor", 60, 25), ("minor", 61, 5), ("major", 40, 45), ("major", 41, 5)]
)
def test_surgery_heals_on_a_roll(ward, kind, roll, stamina):
    table = ward(5)
    table.heal("Doc", "Rex", f"{kind} surgery", rolled=str(roll))
    assert table["Rex"].sheet.stamina == stamina


def test_each_surgery_has_one_try_and_none_on_the_dead(ward):
    table = ward(5)
    table.heal("Doc", "Rex", "minor surgery", rolled="99")
    with refused("once in 20 hours"):
        table.heal("Doc", "Rex", "minor surgery")
    table.damage("Rex", 5)
    with refused("on the dead"):
        table.heal("Doc", "Rex", "major surgery")


def test_a_stimdose_wakes_once_and_only_above_zero(ward):
    table = ward(5)
    table.edit("Rex", "unconscious")
    table.heal("Doc", "Rex", "stimdose")
    assert vitals(table) == "STA 5/45 · injured"
    table.edit("Rex", "unconscious")
    with refused("once in 20 hours"):
        table.heal("Doc", "Rex", "stimdose")
    table.damage("Rex", 5)
    with refused("above STA 0"):
        table.heal("Doc", "Rex", "stimdose")


@pytest.mark.parametrize(
    "treatment", ["first aid", "staydose", "freeze field", "minor surgery", "major surgery", "stimdose"]
)
def test_expanded_needs_the_medical_skill(ward, treatment):
    with refused("needs the Medical skill"):
        ward(0, doc="Beam-1").heal("Doc", "Rex", treatment)


def test_in_basic_anybody_treats_and_nobody_operates(ward):
    table = ward(5, doc="Beam-1", edition="basic")
    assert "recovers 10" in table.heal("Doc", "Rex").text
    with refused("no surgery"):
        table.heal("Doc", "Rex", "minor surgery")


def test_a_treatment_takes_the_place_of_the_rounds_attacks(ward):
    table = ward(5)
    table.initiative("5")
    table.heal("Doc", "Rex")
    assert "given up this round's attacks" in table.attack("Doc", "Rex", "99").text


def test_twenty_hours_of_rest_heal_one_and_add_up(ward):
    table = ward(10)
    table.rest("19 h")
    table.rest("3 days", situation="active", who="Rex")
    assert table["Rex"].sheet.stamina == 10
    table.rest("1 h")
    table.rest("2 days", situation="active", who="Doc")
    assert table["Rex"].sheet.stamina == 13


def test_the_preserved_gain_nothing_and_the_well_bank_nothing(ward):
    table = ward(0)
    table.heal("Doc", "Rex", "freeze field")
    table.rest("2 days 19 h")
    table.damage("Doc", 5)
    table.rest("1 h")
    assert (table["Rex"].sheet.stamina, table["Doc"].sheet.stamina) == (0, 40)


def test_a_year_takes_a_line_for_each_who_heals(table):
    table.add("Well", count=100)
    table.add("Hurt, STA 1/900", count=100)
    assert len(table.rest("1 year").text.splitlines()) == 101
    assert table["Hurt 100"].sheet.stamina == 366


def test_a_hospital_heals_and_bills_by_full_days(ward):
    table = ward(1, doc="Beam-1")
    table.rest("19 h")
    table.heal(None, "Rex", "hospital", by=ANN)
    table.rest("39 h")
    assert table.status("Rex").startswith("STA 21/45 · injured · in hospital | Bill 70 Cr")
    table.rest("1 year")
    assert table.status("Rex").startswith("STA 45/45 · unhurt | Bill 194 Cr")


def test_a_hospital_admits_the_preserved_and_stops_their_deadline(ward):
    table = ward(-30)
    with refused("living and the preserved"):
        table.heal(None, "Rex", "hospital")
    table.heal("Doc", "Rex", "staydose")
    table.heal(None, "Rex", "hospital")
    table.rest("2 days")
    assert vitals(table) == "STA 10/45 · injured · in hospital"
