"""Telling a late interaction from a wrong clock."""

import pytest

from bot.lateness import Lateness


@pytest.mark.parametrize("offset", [-3600, -2.5, 2.5, 3600])
def test_a_wrong_clock_is_learnt_from_one_answer(offset):
    lateness = Lateness(doubtful=2)
    assert lateness.age(100, 100 + offset) is None
    lateness.proved_alive(100, 100 + offset)
    assert lateness.age(200, 200.5 + offset) == 0.5
    assert lateness.age(300, 304 + offset) is None


def test_a_slow_moment_is_not_taken_for_a_wrong_clock():
    lateness = Lateness(doubtful=2)
    assert lateness.age(100, 100) == 0
    assert lateness.age(101, 103.5) is None
    lateness.proved_alive(101, 103.5)
    assert lateness.age(101, 104.5) is None
