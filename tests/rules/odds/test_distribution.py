"""Exact odds against known values, and against the roller, so that each checks the other."""

import math
import pickle
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from rules.dice import DiceError, parse, roll, throw
from rules.odds.exact import Cutoff, check_size, distribution, percent


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("2d6 8+", "41.7%"),
        ("2d6 boon 8+", "68.1%"),
        ("2d6 bane 8+", "19.4%"),
        ("d20 adv 11+", "75.0%"),
        ("d100<=55 boon", "79.8%"),
        ("d100<=55 bane", "30.2%"),
        ("d%<=45", "45.0%"),
        ("2d6>12", "0.0%"),
        ("2d6 2+", "100.0%"),
        ("100d100 101+", ">99.9%"),
        ("500d6 3000+", "<0.1%"),
    ],
)
def test_known_chances(text, chance):
    assert percent(distribution(text).chance) == chance


@pytest.mark.parametrize(
    ("text", "mean", "lowest", "highest"),
    [("100d100", 5050, 100, 10000), ("4d6k3", 15869 / 1296, 3, 18), ("5DD", 175, 50, 300), ("0", 0, 0, 0)],
)
def test_known_means_and_ranges(text, mean, lowest, highest):
    odds = distribution(text)
    assert (odds.mean, odds.lowest, odds.highest, odds.chance, odds.cutoffs) == (mean, lowest, highest, None, ())


def every_way(text):
    """The roller's own distribution, from feeding it every sequence of faces."""
    parsed, chances = parse(text), Counter()
    pending = [((), 1.0)]
    while pending:
        faces, chance = pending.pop()
        left, asked = list(faces), []

        def face(sides, left=left, asked=asked):
            asked.append(sides)
            return left.pop(0)

        try:
            chances[throw(parsed, face).total] += chance
        except IndexError:
            pending += [((*faces, each), chance / asked[-1]) for each in range(1, asked[-1] + 1)]
    return dict(chances)


@pytest.mark.parametrize(
    "text",
    [
        "2d6+3",
        "d4-2d3+dF",
        "-(d4-dF)-2",
        "d4*d4-d3",
        "(d6-4)/2",
        "12/d4*2",
        "d66",
        "2dFkl1",
        "4d4k3",
        "3d6dh1",
        "3d4kh3",
        "3d4kl1",
        "2d4ro1",
        "2d4ro>2k1",
        "3d6t5",
        "3d6t5f2",
        "3d6k2t5f1",
        "2DD+1",
        "-3d4k2",
        "d666",
        "3d6tl2",
        "3d6cs=4",
        "3d6min2max5d1",
        "2d4[cut]-d4[burn]",
        "{d8,d6+1}kh1",
        "{d4,2d3,d6-2}dh1",
        "{d4,d6}",
    ],
)
def test_the_roller_gives_exactly_these_odds(text):
    assert dict(distribution(text).outcomes) == pytest.approx(every_way(text))


@pytest.mark.parametrize(
    "text",
    [
        *("3d6!", "2d6!5", "4d6rr<3", "3d6!k2", "2d4ro1!", "2d4rr4!3", "5d10!t8f1", "3d6!kl2t5f1", "20d20", "d%"),
        *("3d4!!t6", "2d4!!max6", "2d4!max3", "{1d8!,1d6!}kh1"),
    ],
)
def test_seeded_rolls_follow_the_distribution(text):
    rng, runs = random.Random(5), 2000
    seen = Counter(roll(text, rng).total for _ in range(runs))
    outcomes = dict(distribution(text).outcomes)
    assert set(seen) <= set(outcomes)
    gap = widest = 0
    for total, chance in outcomes.items():
        gap += seen[total] / runs - chance
        widest = max(widest, abs(gap))
    assert widest < 1.95 / math.sqrt(runs)  # Kolmogorov's bound, which fair dice pass 999 times in 1,000


def test_explosions_say_where_they_were_cut_off():
    odds = distribution("1d6!+1")
    assert (odds.cutoffs, odds.highest) == ((Cutoff("1d6!", 7),), 49)
    assert odds.mean == pytest.approx(5.2, abs=1e-5)
    assert 7 not in dict(odds.outcomes)


def test_the_result_is_plain_data_for_one_repeat():
    odds = distribution("6#2D+1 8+ to hit")
    assert (odds.notation, odds.label, odds.mean) == ("2d6 + 1 vs 8+", "to hit", 8)
    assert pickle.loads(pickle.dumps(odds)) == odds
    assert b"icepool" not in pickle.dumps(odds)


@pytest.mark.parametrize(
    "text", ["1000d1000000", "d1000000", "1000d100", "d5000*d5000", "500d100k250", "3d999k2", "d1000!2"]
)
def test_too_large_is_refused_without_doing_the_work(text):
    for refuse in (check_size, distribution):
        with pytest.raises(DiceError, match="too large"):
            refuse(text)


def test_several_rolls_have_no_one_set_of_odds():
    with pytest.raises(DiceError, match="one roll at a time"):
        check_size("2d6; 3d6")


def test_a_divisor_that_could_be_zero_is_refused():
    with pytest.raises(DiceError, match="could come to zero"):
        distribution("6/(d6-1)")


def test_heavy_libraries_wait_for_first_use():
    code = "import sys, cogs.draw.charts, rules.odds.exact; print({'icepool', 'PIL'} & {*sys.modules})"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
