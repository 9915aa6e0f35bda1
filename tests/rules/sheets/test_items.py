"""Items, which every game's sheet takes."""

import pytest

from rules.games.registry import KEYS, ruleset
from rules.sheets.parts import split_parts
from tests.rules.table import refused


def read(parts, key="generic"):
    rules = ruleset(key)
    return rules.sheets.read(f"Kit, {parts}", rules.catalogue).whole().sheet


def change(sheet, text, key="generic"):
    rules = ruleset(key)
    rules.sheets.change(sheet, split_parts(text), rules.catalogue)
    return ", ".join(map(str, sheet.items))


@pytest.mark.parametrize("key", KEYS)
def test_every_game_reads_writes_and_edits_items(key):
    rules, typed = ruleset(key), "Items (Medkit, Cr 500, Keycard x2, Rifle, HP 5 SDC 3 charm, Comm (TL 10))"
    sheet = read(typed, key)
    assert rules.sheets.write(sheet, rules.catalogue)["Carried"] == [typed]
    assert not rules.sheets.gear(sheet)
    edit = "-Rifle, Cr -50, -Keycard x1, Items (Rope, -Comm (TL 10), -HP 5 SDC 3 charm)"
    assert change(sheet, edit, key) == "Medkit, Cr 450, Keycard, Rope"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Cr1,500, 500 cr", "Cr 2000"),
        ("30gp, $20, 2x Torch, torch", "30 gp, $20, Torch x3"),
        ("C4, 9mm, Medkit Mk 2, Medkit Mk 3, 50 ft rope", "C4, 9mm, Medkit Mk 2, Medkit Mk 3, 50 ft rope"),
        ("Key 12 x1, Key 14 x2, Arrows 20", "Key 12 x1, Key 14 x2, Arrows 20"),
    ],
)
def test_amounts_add_up_and_names_keep_their_numbers(typed, written):
    sheet = read(f"Items ({typed})")
    assert ", ".join(map(str, sheet.items)) == written
    assert read(f"Items ({written})") == sheet


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ("Items (Torch)", "Cr 500, Torch x3"),
        ("Items (Cr 20, Torch -1)", "Cr 20, Torch"),
        ("Cr +20, -Torch", "Cr 520"),
        ("Items (Cr -500, Torch x0)", ""),
        ("Torch +1", "Cr 500, Torch x3"),
        ("-Items", ""),
    ],
)
def test_an_edit_adds_sets_or_changes(edit, left):
    assert change(read("Items (Cr 500, Torch x2)"), edit) == left


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("Items (Rope, Cr -501)", "only Cr 500"),
        ("Items (-Rope)", "no item “Rope”"),
        ("Items (Cr +999999999999)", "at most"),
        (f"Items ({'a' * 81})", "at most 80 characters"),
        (f"Items ({', '.join(f'Key #{number}' for number in range(60))})", "no room"),
    ],
)
def test_a_refused_edit_changes_no_item(edit, cause):
    sheet = read("Items (Cr 500)")
    with refused(cause):
        change(sheet, edit)
    assert sheet == read("Items (Cr 500)")
