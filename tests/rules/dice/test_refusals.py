"""Bad rolls and the limits. In each case, ▸ marks the place that the error must point at."""

import pickle

import pytest

from rules.dice import DiceError, parse, roll, throw
from tests.rules.dice.scripted import scripted

REFUSED = [
    ("1d▸0", "from 1 to 1,000,000 sides"),
    ("1d▸1000001", "from 1 to 1,000,000 sides"),
    ("9999999d▸999999999", "from 1 to 1,000,000 sides"),
    ("▸0d6", "at least one die"),
    ("▸1001d6", "at most 1,000 dice"),
    ("500d6+▸501d6", "at most 1,000 dice"),
    ("21#▸50d100", "at most 1,000 dice"),
    ("▸501d66", "at most 1,000 dice"),
    ("1000d6 ▸boon", "at most 1,000 dice"),
    ("▸26#d6", "from 1 to 25 times"),
    ("▸0#d6", "from 1 to 25 times"),
    ("(" * 20 + "▸(1" + ")" * 21, "at most 20 deep"),
    ("(" * 20 + "▸" + "(" * 480, "at most 20 deep"),
    ("1d6 #" + "a" * 495 + "▸a", "at most 500 characters"),
    ("d6+▸" + "9" * 400, "too large"),
    ("d6>=▸" + "9" * 400, "too large"),
    ("d6k▸" + "9" * 400, "too large"),
    ("d1000000*d1000000▸*d1000000", "could multiply"),
    ("999999999*999999999▸*0", "could multiply"),
    ("1d1▸!", "explode for ever"),
    ("1d6▸!1", "explode for ever"),
    ("1d2rr1▸!", "explode for ever"),
    ("1d6▸rr<7", "every face for ever"),
    ("1d6▸ro<1", "rerolls no face"),
    ("1d6▸ro", "which face"),
    ("4d6▸r1", "ro1 rerolls once, and rr1"),
    ("4d6 ▸r2", "ro2 rerolls once, and rr2"),
    ("4d6▸r", "ro1 rerolls once, and rr1"),
    ("1d6▸!7", "no face 7"),
    ("6d10▸t11", "no face 11"),
    ("6d10▸t", "which face"),
    ("6d10▸f1", "target for successes"),
    ("6d10t3▸f3", "both succeed and fail"),
    ("4d6▸k5", "5 dice out of 4"),
    ("4d6▸k", "how many"),
    ("4d6▸dl4", "leaves no dice"),
    ("4d6k3▸dl1", "only one way"),
    ("3d6!!▸!", "only one way"),
    ("4dF▸!", "Only numbered dice"),
    ("4d6 ▸d1", "dl1"),
    ("3d10 ▸e", "write 3d6!"),
    ("3d10▸x", "write 3d6!"),
    ("3d10 ▸ir2", "rr1"),
    ("3d10t7 ▸b1", "6d10t7f1"),
    ("3d10 ▸km1", "kh3"),
    ("4d6 ▸drop lowest", "dl1"),
    ("2d20 ▸keep the highest", "kh3"),
    ("3d6 ▸exploding", "3d6!"),
    ("d8! ▸wild", "{1d8!,1d6!}kh1"),
    ("d100 ▸bonus", "d100<=55 boon"),
    ("d100<=55 ▸penalty", "d100<=55 boon"),
    ("3d6 fire ▸min2", "put # before"),
    ("1d4-1 ▸min 1", "straight after its dice"),
    ("3d6min5▸max2", "below the min"),
    ("3d6▸min7", "no face 7"),
    ("3d6▸cs>6", "no face 7"),
    ("5 ▸3d6", "write 5#3d6"),
    ("3#▸stab", "one of your macros"),
    ("▸{4d6}kh3", "commas"),
    ("{d6,d8▸", "still open"),
    ("{d6,d8}▸!", "Only numbered dice"),
    ("2d6▸[+2]", "begins with a letter"),
    ("2d6 vs 8▸+1", "before the test"),
    ("2d6; ▸run", "Dice or a number"),
    ("600d6; ▸600d6", "at most 1,000 dice"),
    ("20#d6; ▸6#d6", "At most 25 rolls"),
    ("4d6+1 ▸k3", "straight after its dice"),
    ("2d6 boon ▸bane", "only one of"),
    ("4d6k3 ▸adv", "only one of"),
    ("d20+d4 ▸adv", "straight after the first dice"),
    ("1d6▸/0", "divided by zero"),
    ("2d6+▸", "Dice or a number"),
    ("2d6 + ▸dex", "Dice or a number"),
    ("2d6*▸*2", "Dice or a number"),
    ("▸hello", "Dice or a number"),
    ("(2d6▸", "still open"),
    ("2d6▸)", "never opened"),
    ("2d6*1▸.5", "whole numbers"),
    ("1d1▸,000", "whole numbers"),
    ("2d6▸^2", "not dice notation"),
    ("2▸(1d6)", "not dice notation"),
    ("2d6 ▸3", "not joined"),
    ("2D ▸8", "2D 8+"),
    ("d20+▸5 d4", "put + between"),
    ("2d6>=8▸+1", "before the test"),
    ("2d6 ▸>=", "one test"),
    ("2d6 dex ▸+2", "put # before"),
    ("2d6 dex ▸–2", "put # before"),
    ("2d6 dex ▸+2 # note", "put # before"),
    ("2d6 plus ▸1d4", "put # before"),
    ("2d6 and ▸2D", "put # before"),
    ("2d6 crit ▸x2", "put # before"),
    ("2d6 to hit ▸8+", "put # before"),
    ("2d6 to hit with ▸boon", "put # before"),
    ("▸٣d6", "Dice or a number"),
    ("2d6▸²", "not dice notation"),
    ("2d▸٦", "not dice notation"),
    ("2d6+▸²", "Dice or a number"),
    ("2d6 dex ▸+٢", "put # before"),
]


@pytest.mark.parametrize(("marked", "cause"), REFUSED, ids=[marked[:30] for marked, _ in REFUSED])
def test_refused_before_any_die_is_thrown(marked, cause):
    text = marked.replace("▸", "")
    with pytest.raises(DiceError) as caught:
        parse(text)
    assert cause in caught.value.message
    assert (caught.value.text, caught.value.position) == (text, marked.index("▸"))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d1", 1000),
        ("25#40d1", 40),
        ("1d1000000*0", 0),
        ("(" * 20 + "1" + ")" * 20, 1),
        ("1d1 #" + "a" * 495, 1),
        ("1+" * 249 + "1", 250),
        ("-" * 499 + "1", -1),
        ("1000000000000000", 10**15),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_limits_themselves_are_allowed(text, total):
    assert roll(text).total == total


@pytest.mark.parametrize(("text", "face"), [("1d6!", 6), ("1d6rr1", 1), ("25#40d6ro1", 1)])
def test_explosions_rerolls_and_repeats_share_one_budget(text, face):
    thrown = []
    with pytest.raises(DiceError, match="past 1,000 dice"):
        throw(parse(text), lambda sides: thrown.append(sides) or face)
    assert len(thrown) == 1000


def test_division_by_a_rolled_zero():
    with pytest.raises(DiceError, match=r"came to zero.*6▸/\(1d6-1\)"):
        scripted("6/(1d6-1)", 1)


@pytest.mark.parametrize("text", ["", " \n"])
def test_nothing_to_roll(text):
    with pytest.raises(ValueError, match="nothing to roll"):
        roll(text)


def test_an_error_is_one_short_line_and_survives_pickling():
    with pytest.raises(DiceError) as caught:
        roll("1+" * 100 + "\n?\n" + "a" * 200)
    line = str(caught.value)
    assert line.endswith(" Here: …+" + "1+" * 11 + " ▸? " + "a" * 22 + "…")
    assert str(pickle.loads(pickle.dumps(caught.value))) == line
