import pytest

from rules.dice import DiceError, Plain, plain


@pytest.mark.parametrize(
    ("text", "dice", "shown"),
    [
        ("2D+1", Plain(2, 6, 1), "2d6+1"),
        ("3D–3", Plain(3, 6, -3), "3d6-3"),
        ("1d6 x 10", Plain(1, 6, 0, 10), "1d6×10"),
        ("10*d4", Plain(1, 4, 0, 10), "1d4×10"),
        ("2DD", Plain(2, 6, 0, 10), "2d6×10"),
        ("(1d6+1)x10", Plain(1, 6, 1, 10), "(1d6+1)×10"),
        ("2+d%-1", Plain(1, 100, 1), "1d100+1"),
        ("3", Plain(0, 6, 3), "3"),
        ("0", Plain(0, 6), "0"),
        ("-2", Plain(0, 6, -2), "-2"),
    ],
)
def test_plain_dice(text, dice, shown):
    assert (plain(text), str(dice), plain(shown)) == (dice, shown, dice)


@pytest.mark.parametrize(
    "text",
    [
        "2d6 fire",
        "2d6 8+",
        "2#d6",
        "4d6k3",
        "d6!",
        "d6ro1",
        "d6t5",
        "2d6 boon",
        "d66",
        "dF",
        "d6+d6",
        "3-d6",
        "-d6",
        "d6/2",
        "d6x10+1",
        "d6x0",
        "d6*d6",
    ],
)
def test_anything_fancier_is_refused(text):
    with pytest.raises(DiceError, match="Only plain dice"):
        plain(text)
