from collections import Counter

import pytest

from rules.odds.exact import distribution
from rules.odds.summary import summarise
from rules.odds.tally import Event, Tally, middle


@pytest.mark.parametrize(("times", "margin"), [(500, 0.0309), (0, 0.0038), (1000, 0.0038), (100, 0.0202)])
def test_a_margin_reaches_the_far_end_of_wilsons_interval(times, margin):
    chance = Tally(1000, Counter({Event("won", "red"): times})).chance("won", "red")
    assert chance == pytest.approx((times / 1000, margin), abs=1e-4)


def test_a_mean_counts_a_miss_as_nothing():
    tally = Tally(100, Counter({Event("raw", 1, 4): 50, Event("raw", 2, 9): 10}))
    assert tally.mean("raw", 1) == pytest.approx((2, 1.96 * (4 / 99) ** 0.5))


def test_one_run_has_a_mean():
    assert Tally(1, Counter({Event("rounds", amount=3): 1})).mean("rounds") == (3, 0)


def test_the_middle_of_one_value_is_that_value():
    assert middle([(7, 12)], 0.9) == (7, 7)


def test_a_summary_lists_only_a_few_totals():
    wide, narrow = summarise(distribution("1d100")), summarise(distribution("2d6"))
    assert (wide.half, wide.most, wide.outcomes) == ((26, 75), (6, 95), ())
    assert (narrow.half, narrow.most, len(narrow.outcomes)) == ((5, 9), (3, 11), 11)
