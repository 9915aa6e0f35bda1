"""Markup comes from the caller, and a long result keeps every total."""

import random
import re

import pytest

from rules.dice import Style, roll
from tests.rules.dice.scripted import scripted

MARKDOWN = Style(strike="~~{}~~".format, bold="**{}**".format, text=lambda text: re.sub(r"([*@#<])", r"\\\1", text))


def test_the_style_marks_dropped_dice_totals_and_verdicts():
    shown = scripted("3d6k2*2 8+", 1, 4, 5).render(MARKDOWN, 2000)
    assert shown == "3d6kh2 [~~1~~, 4, 5] × 2 = **18** vs 8+: **success** by 10"


def test_successes_stand_out():
    assert scripted("2d10t7", 7, 6).render(MARKDOWN, 2000) == "2d10t7 [**7**, 6] = **1** success"


def test_a_label_is_one_line_and_goes_through_the_escape():
    assert scripted("d20 #@everyone\n**x", 3).render(MARKDOWN, 2000) == "\\@everyone \\*\\*x\n1d20 [3] = **3**"


def test_twenty_rolls_of_fifty_dice_fit_one_message():
    result = roll("20#50d100", random.Random(1))
    heading, *rows = result.render(MARKDOWN, 2000).splitlines()
    assert len(result.render(MARKDOWN, 2000)) <= 2000
    assert heading == "20\\#50d100"
    for row, total in zip(rows, result.totals, strict=True):
        *dice, more = re.fullmatch(rf"\[(.*)\] = \*\*{total}\*\*", row)[1].split(", ")
        assert more == f"… {50 - len(dice)} more"


def test_str_shows_every_die():
    assert str(roll("1000d1")) == f"1000d1 [{', '.join('1' * 1000)}] = 1000"


@pytest.mark.parametrize("limit", [600, 1024, 2000])
@pytest.mark.parametrize(
    "text",
    ["25#" + "+".join(["2d6k1"] * 20), "25#d1000000*999999999 8+ #" + "*" * 470, "+".join(["dd"] * 166), "1000d6k1"],
    ids=lambda text: text[:20],
)
def test_the_longest_rolls_keep_every_total(text, limit):
    result = roll(text, random.Random(2))
    shown = result.render(MARKDOWN, limit)
    assert len(shown) <= limit
    assert [int(total) for total in re.findall(r"\*\*(\d+)\*\*", shown)] == result.totals
    assert str(result.roll)[:6] in shown.replace("\\", "")


def test_a_limit_too_small_for_the_totals_is_the_callers_mistake():
    with pytest.raises(ValueError, match="do not fit"):
        roll("25#d6").render(MARKDOWN, 20)
