"""Every row of the notation table, with scripted dice."""

import random

import pytest

from rules.dice import DiceError, parse, roll, throw
from tests.rules.dice.scripted import scripted

READINGS = [
    ("2d6+3", [4, 5], "2d6 [4, 5] + 3 = 12"),
    ("D20+5+D6", [15, 2], "1d20 [15] + 5 + 1d6 [2] = 22"),
    ("2d20 +5", [11, 10], "2d20 [11, 10] + 5 = 26"),
    (" 2 d 8 + 1 d 4 ", [7, 8, 4], "2d8 [7, 8] + 1d4 [4] = 19"),
    ("(1d6+2)*3", [6], "(1d6 [6] + 2) × 3 = 24"),
    ("1d6+2*3", [6], "1d6 [6] + 2 × 3 = 12"),
    ("10-(1d6-2)", [5], "10 - (1d6 [5] - 2) = 7"),
    ("10-1d6-2", [5], "10 - 1d6 [5] - 2 = 3"),
    ("1d6/2", [5], "1d6 [5] / 2 = 2"),
    ("1d6/2*3", [5], "1d6 [5] / 2 × 3 = 6"),
    ("(1d6-6)/2", [1], "(1d6 [1] - 6) / 2 = -3"),
    ("-1d6+-2--1", [3], "-1d6 [3] + -2 - -1 = -4"),
    ("2D+1", [3, 4], "2d6 [3, 4] + 1 = 8"),
    ("3D-3", [2, 5, 5], "3d6 [2, 5, 5] - 3 = 9"),
    ("2DD", [3, 4], "2d6 [3, 4] × 10 = 70"),
    ("600/2DD", [1, 2], "600 / (2d6 [1, 2] × 10) = 20"),
    ("1D4x10", [3], "1d4 [3] × 10 = 30"),
    ("1d4×10", [3], "1d4 [3] × 10 = 30"),
    ("1DX10", [3], "1d6 [3] × 10 = 30"),
    ("２Ｄ６＋１", [3, 4], "2d6 [3, 4] + 1 = 8"),
    ("d%", [100], "1d% [100] = 100"),
    ("d%", [7], "1d% [7] = 7"),
    ("d66", [3, 5], "1d66 [35] = 35"),
    ("4dF", [1, 2, 3, 3], "4dF [−, 0, +, +] = 1"),
    ("4d6k3", [5, 1, 6, 2], "4d6kh3 [5, (1), 6, 2] = 13"),
    ("4d6kh3", [2, 2, 2, 2], "4d6kh3 [2, 2, 2, (2)] = 6"),
    ("4d6 kh 3", [5, 1, 6, 2], "4d6kh3 [5, (1), 6, 2] = 13"),
    ("2d20kl1", [17, 4], "2d20kl1 [(17), 4] = 4"),
    ("2d20kh 15+", [17, 4], "2d20kh1 [17, (4)] = 17 vs 15+: success by 2"),
    ("4d6dl1", [5, 1, 6, 2], "4d6dl1 [5, (1), 6, 2] = 13"),
    ("4Ddh1", [5, 1, 6, 2], "4d6dh1 [5, 1, (6), 2] = 8"),
    ("2d6 boon", [1, 4, 5], "2d6 boon [(1), 4, 5] = 9"),
    ("2d6 bane", [1, 4, 5], "2d6 bane [1, 4, (5)] = 5"),
    ("2D+1 8+ Boon", [1, 4, 5], "2d6 boon [(1), 4, 5] + 1 = 10 vs 8+: success by 2"),
    ("d20+4 adv", [8, 9], "1d20 adv [(8), 9] + 4 = 13"),
    ("d20 advantage + d4", [8, 9, 2], "1d20 adv [(8), 9] + 1d4 [2] = 11"),
    ("d20 dis", [4, 19], "1d20 dis [4, (19)] = 4"),
    ("3d6!", [6, 6, 1, 5, 2], "3d6! [6!, 6!, 1, 5, 2] = 20"),
    ("3d6!5", [5, 6, 1, 4, 2], "3d6!5 [5!, 6!, 1, 4, 2] = 18"),
    ("3d6e6", [6, 1, 5, 2], "3d6! [6!, 1, 5, 2] = 14"),
    ("2d6! 5+", [1, 5], "2d6! [1, 5] = 6 vs 5+: success by 1"),
    ("2d6k1!", [6, 1, 6, 2], "2d6!kh1 [(6!), (1), 6!, 2] = 8"),
    ("4d6ro1", [1, 1, 3, 4, 5], "4d6ro1 [(1), 1, 3, 4, 5] = 13"),
    ("4d6rr1", [1, 1, 2, 3, 4, 5], "4d6rr1 [(1), (1), 2, 3, 4, 5] = 14"),
    ("4d6ro<3", [2, 1, 3, 4, 5], "4d6ro<3 [(2), 1, 3, 4, 5] = 13"),
    ("1d6ro<=3", [3, 2], "1d6ro<=3 [(3), 2] = 2"),
    ("1d6rr>4", [5, 6, 4], "1d6rr>4 [(5), (6), 4] = 4"),
    ("1d6ro1!", [1, 6, 1, 1], "1d6ro1! [(1), 6!, (1), 1] = 7"),
    ("6d10t6", [6, 5, 10, 1, 7, 2], "6d10t6 [6, 5, 10, 1, 7, 2] = 3 successes"),
    ("6d10t7f1", [6, 5, 10, 1, 7, 2], "6d10t7f1 [6, 5, 10, 1, 7, 2] = 1 success"),
    ("3d10t7f1", [1, 5, 6], "3d10t7f1 [1, 5, 6] = -1 successes, botch"),
    ("3d10t7f1", [1, 1, 7], "3d10t7f1 [1, 1, 7] = -1 successes"),
    ("3d10t7", [1, 5, 6], "3d10t7 [1, 5, 6] = 0 successes, botch"),
    ("3d10t7", [2, 5, 6], "3d10t7 [2, 5, 6] = 0 successes"),
    ("2d10!t8", [10, 9, 3], "2d10!t8 [10!, 9, 3] = 2 successes"),
    ("2d6+1 8+", [1, 5], "2d6 [1, 5] + 1 = 7 vs 8+: failure by 1"),
    ("2D 8+", [5, 3], "2d6 [5, 3] = 8 vs 8+: success by 0"),
    ("2D 8+ (dark)", [5, 3], "(dark)\n2d6 [5, 3] = 8 vs 8+: success by 0"),
    ("2d6>=8", [5, 5], "2d6 [5, 5] = 10 vs 8+: success by 2"),
    ("2d6>8", [5, 3], "2d6 [5, 3] = 8 vs 9+: failure by 1"),
    ("d%<=45", [40], "1d% [40] = 40 vs ≤45: success by 5"),
    ("d% < 45", [45], "1d% [45] = 45 vs ≤44: failure by 1"),
    ("1dF≥-1", [1], "1dF [−] = -1 vs ≥-1: success by 0"),
    ("2#2d6k1", [1, 2, 4, 3], "2#2d6kh1\n[(1), 2] = 2\n[4, (3)] = 4"),
    ("2 # d6+1 5+ shots", [1, 6], "shots\n2#1d6 + 1 vs 5+\n[1] + 1 = 2: failure by 3\n[6] + 1 = 7: success by 2"),
    ("2d6+1 # to hit", [6, 3], "to hit\n2d6 [6, 3] + 1 = 10"),
    ("2d6+1 to hit", [6, 3], "to hit\n2d6 [6, 3] + 1 = 10"),
    ("2d6 # dex +2", [6, 3], "dex +2\n2d6 [6, 3] = 9"),
    ("2d6 # a; b", [6, 3], "a; b\n2d6 [6, 3] = 9"),
    ("2d8 ie7", [7, 8, 1, 2], "2d8!7 [7!, 8!, 1, 2] = 18"),
    ("3d6 tl2", [1, 2, 3], "3d6tl2 [1, 2, 3] = 2 successes"),
    ("3d6cs>=5", [5, 6, 4], "3d6t5 [5, 6, 4] = 2 successes"),
    ("3d6cs>5", [5, 6, 4], "3d6t6 [5, 6, 4] = 1 success"),
    ("3d12cs<=3", [3, 4, 12], "3d12tl3 [3, 4, 12] = 1 success"),
    ("3d6cs=5", [5, 6, 4], "3d6cs=5 [5, 6, 4] = 1 success"),
    ("3d12 min4", [1, 4, 9], "3d12min4 [1→4, 4, 9] = 17"),
    ("3d10ma7mi2", [1, 7, 9], "3d10min2max7 [1→2, 7, 9→7] = 16"),
    ("1d6!max5", [6, 2], "1d6!max5 [6!→5, 2] = 7"),
    ("5d6d2", [1, 2, 3, 4, 5], "5d6dl2 [(1), (2), 3, 4, 5] = 12"),
    ("2d8!!", [8, 8, 1, 2], "2d8!! [8!+8!+1, 2] = 19"),
    ("2d6!!t8", [6, 2, 6, 1], "2d6!!t8 [6!+2, 6!+1] = 1 success"),
    ("d666", [3, 5, 1], "1d666 [351] = 351"),
    ("d100<=55 boon", [80, 20], "1d100 boon [(80), 20] = 20 vs ≤55: success by 35"),
    ("d100 adv <56", [80, 20], "1d100 adv [(80), 20] = 20 vs ≤55: success by 35"),
    ("d100<=55 dis", [80, 20], "1d100 dis [80, (20)] = 80 vs ≤55: failure by 25"),
    ("2d6+2 vs 10", [4, 4], "2d6 [4, 4] + 2 = 10 vs 10+: success by 0"),
    ("d20 vs. DC 15 climb", [4], "climb\n1d20 [4] = 4 vs 15+: failure by 11"),
    ("{1d8!,1d6!}kh1+1", [7, 6, 2], "{1d8! [7], 1d6! [6!, 2]}kh1 [(7), 8] + 1 = 9"),
    ("{d4-3, 0, d6}dh1", [1, 5], "{1d4 [1] - 3, 0, 1d6 [5]}dh1 [-2, 0, (5)] = -2"),
    ("2d8[cut]+1d6[Burn]", [1, 2, 3], "2d8 [1, 2] cut + 1d6 [3] Burn = 6"),
    ("d20[hit] adv + 3 [str]", [1, 2], "1d20 adv [(1), 2] hit + 3 str = 5"),
    ("(d6+1) [cut] * 2", [3], "(1d6 [3] + 1) cut × 2 = 8"),
    ("2d6 [fire]", [1, 2], "[fire]\n2d6 [1, 2] = 3"),
]


@pytest.mark.parametrize(("text", "faces", "shown"), READINGS)
def test_reads_and_shows(text, faces, shown):
    assert str(scripted(text, *faces)) == shown


@pytest.mark.parametrize("text", [text for text, _, _ in READINGS])
def test_the_roll_as_read_can_be_typed_back(text):
    read, again = parse(text), parse(str(parse(text)))
    assert str(again) == str(read)
    assert roll(str(read), random.Random(1)).totals == roll(text, random.Random(1)).totals


@pytest.mark.parametrize("minus", "-\u2010\u2011\u2012–—−➖")
@pytest.mark.parametrize("space", ["", " ", "\u00a0", "\u2009", "\u202f", "\u200b", "\t"])
def test_phone_and_pdf_characters(minus, space):
    assert scripted(f"1D{space}{minus}{space}3", 5).total == 2


@pytest.mark.parametrize(
    "label",
    ["damage", "DX", "dexterity", "x-ray", "fire", "d'Artagnan", "2nd shot", "DC 15", "(M16)", "🎲", "<@&1>", "disarm"],
)
def test_words_that_only_resemble_notation_are_labels(label):
    for text, total in (("2d6", 7), ("2D", 7), ("2d6+1", 8)):
        result = scripted(f"{text} {label}", 3, 4)
        assert (result.total, result.label) == (total, label)


def test_six_rolls_have_six_totals():
    result = scripted("6#4d6k3", *(face for top in range(1, 7) for face in (1, top, top, top)))
    assert (result.total, result.totals) == (3, [3, 6, 9, 12, 15, 18])


@pytest.mark.parametrize("label", ["with M16", "M16", "max damage", "wild boar", "bonus", "vs orc", "hit; run", "mine"])
def test_words_that_only_resemble_other_bots_modifiers_are_labels(label):
    result = scripted(f"2d6 {label}", 3, 4)
    assert (result.totals, result.label) == ([7], label)


def test_semicolons_divide_rolls():
    result = scripted("2d6+1 8+; 2#d4 harm; d6 # luck;", 3, 4, 1, 2, 6)
    assert (result.total, result.totals) == (8, [8, 1, 2, 6])
    assert str(result) == "2d6 [3, 4] + 1 = 8 vs 8+: success by 0\nharm\n2#1d4\n[1] = 1\n[2] = 2\nluck;\n1d6 [6] = 6"


def test_many_rolls_share_a_message_and_keep_every_total():
    result = roll(";".join(["40d1000000"] * 25), random.Random(1))
    shown = result.render(limit=1400)
    assert len(shown) <= 1400
    assert all(str(total) in shown for total in result.totals)


@pytest.mark.parametrize(
    ("text", "other_way"),
    [
        ("3d8 ! cutlass", "write # in its place"),
        ("+d20+7", "roll d20 adv"),
        ("-d20+7", "roll d20 dis"),
        ("7d10<=3", "roll 7d10tl3"),
        ("3d8x8", "write !8"),
        ("4d8!>=7", "roll 4d8!7"),
        ("1d20cs>19+5", "does not mark a critical"),
        ("d100 vs 55", "write <=55"),
        ("d20 # hit; 2d6", "leave the # out"),
    ],
)
def test_what_another_bot_reads_otherwise_says_how_it_was_read(text, other_way):
    assert other_way in str(roll(text, random.Random(1))).splitlines()[-1]


def test_a_comparison_that_looks_like_a_pool_gets_a_hint():
    assert "roll 6d10t6" in str(scripted("6d10>=6", 1, 2, 3, 4, 5, 6))
    assert [parse(text).hint for text in ("2d6>=8", "d20>=6", "6d10t6>=2", "2d6 6+")] == [""] * 4
    assert [parse(text).hint for text in ("3d6! fire", "1d4x10", "2d6x2", "d%<=45", "d100 vs 55+")] == [""] * 5


def test_dice_are_asked_for_from_left_to_right():
    asked = []
    throw(parse("d4+2*(d8-d66)+dF+d%"), lambda sides: asked.append(sides) or 1)
    assert asked == [4, 8, 6, 6, 3, 100]


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(DiceError, match="A d6 cannot show 7"):
        scripted("1d6", 7)


def test_a_seed_repeats_and_the_global_source_is_left_alone():
    before = random.getstate()
    assert roll("20d20", random.Random(1)) == roll("20d20", random.Random(1))
    assert roll("50d1000") != roll("50d1000")
    assert random.getstate() == before
