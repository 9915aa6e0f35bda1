"""`/roll pick`, typed and as a macro."""

import pytest

from rules.macros import expand
from rules.picks import read_pick
from rules.text.refusal import Refusal

ROAD = "pick Noble, Merchant x2, [1d4+1] pirates, Chest (gold, gems)"


@pytest.mark.parametrize(
    ("faces", "text"),
    [([1], "Noble"), ([2], "Merchant"), ([3], "Merchant"), ([4, 2], "3 pirates"), ([5], "Chest (gold, gems)")],
)
def test_each_entry_has_as_many_faces_as_its_weight(faces, text):
    table, left = read_pick(ROAD), iter(faces)
    assert table.sides == 5
    assert [each.text for each in table.pick(lambda sides: next(left))] == [text]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("pick Noble", "two or more"),
        ("pick", "two or more"),
        ("pick a x0, b", "from 1 to 1,000"),
        ("pick [1d0] a, b", "cannot be made"),
        ("11#pick a, b", "1 to 10 times"),
        ("pick Cr 1,500, nothing", "one number or two entries"),
    ],
)
def test_a_bad_list_is_refused_before_any_die_is_thrown(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_pick(typed)


def test_a_macro_whose_name_begins_with_pick_is_still_a_macro():
    macros = {"pick lock": "2d6", "pick": "1d6", "road": "2#pick a, b"}
    assert expand("pick lock +1 # hard, rusty", macros).startswith("2d6 + 1")
    assert expand("pick +1", macros).startswith("1d6 + 1")
    assert expand("pick lock, door", macros) == "pick lock, door"
    assert expand("3#road", macros) == "3#pick a, b"
    for misuse in ("road +1", "d6+road", "d6; road"):
        with pytest.raises(Refusal, match="stands alone"):
            expand(misuse, macros)
