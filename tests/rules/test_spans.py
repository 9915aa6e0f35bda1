"""Dice in a length of time are rolled and shown, wherever one is typed."""

import pytest

from rules.requests.absence import GoAway
from rules.requests.editing import Edit
from rules.requests.settings import SetOption
from rules.text import units
from tests.rules.table import ANN, Table, refused


@pytest.fixture
def table():
    table = Table("hostile-intent")
    table.join("Mara 777777")
    return table


@pytest.mark.parametrize(
    ("time", "rolled", "seconds"),
    [
        ("1d4 rounds", "3", 18),
        ("1d4rounds", "3", 18),
        ("D6 h", "2", 7200),
        ("2d6 + 1 min", "1 2", 240),
        ("1d6x10 min", "2", 1200),
        ("1d4-2 min", "1", 60),
        ("1 day 1d6 h and 1d10 min", "2 5", 86400 + 7200 + 300),
    ],
)
def test_a_rest_rolls_its_time(table, time, rolled, seconds):
    told = table.rest(time, rolled=rolled)
    assert table.scene.clock == seconds
    assert "Time in" in told.public


def test_days_and_hours_are_no_dice(table):
    table.rest("1d 4h")
    assert table.scene.clock == 28 * 3600


@pytest.mark.parametrize(("time", "cause"), [("1d4h", "two ways"), ("999d6 s", "at most 100"), ("1d0 h", "1d0 h")])
def test_unclear_dice_are_refused(table, time, cause):
    with refused(cause):
        table.rest(time)


def test_an_effect_an_absence_an_option_and_a_sheet_roll_theirs(table):
    assert table.effect("Mara", "Dazed", until="1d4 rounds", rolled="3").roll("Time").total == 3
    assert table["Mara"].effects[0].until.clock == 18
    assert table.do(GoAway(now=0, until="1d4 days", rolled="2"), ANN).roll("Time").total == 2
    assert table.scene.encounter.away[0].until == 2 * 86400
    assert table.do(SetOption(name="remind", value="1d4 h", rolled="4")).roll("Time").total == 4
    assert table.scene.encounter.options["remind"] == 4 * 3600
    assert table.do(Edit(name="Mara", change="stunned 1d6 min", rolled="3")).roll("Time").total == 3
    assert table["Mara"].sheet.stunned == 180


def test_the_roll_for_a_hidden_bearer_is_hidden(table):
    table.add("Lurker 777777", hidden=True)
    assert table.effect("Lurker", "Dazed", until="1d4 rounds", rolled="3").public == ""


def test_a_reader_that_has_no_dice_refuses_them():
    with refused("Dice are not rolled here"):
        units.seconds("1d4 hours")


def test_a_new_stat_line_rolls_its_time_for_each_copy(table):
    told = table.add("Drunk 777777, stunned 1d6 min", count=2, rolled="3 5")
    assert [table[name].sheet.stunned for name in ("Drunk 1", "Drunk 2")] == [180, 300]
    assert "Drunk 1: 1d6 min = 3" in told.text
    table.add("Thug, stunned 1d4 min", rolled="2")
    assert table["Thug"].sheet.stunned == 120
