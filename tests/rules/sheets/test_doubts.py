"""Where words could be grouped in two ways, the reader says what it chose, or refuses."""

import pytest

from tests.rules.sheets.test_as_people_type import read
from tests.rules.sheets.test_changes import change
from tests.rules.table import Table, refused


@pytest.mark.parametrize(
    ("key", "typed", "plainly"),
    [
        ("5e", "Pa, +1 longsword +7 1d8+5", "Pa, +1 longsword (+7, 1d8+5)"),
        ("percentile", "Jo, 12 gauge shotgun 45% 4d6", "Jo, 12-gauge shotgun (45%, 4d6)"),
        ("percentile", "Ru, 65% broadsword 1d8+1", "Ru, broadsword (65%, 1d8+1)"),
        ("osr", "Hi hp 6 saves D11 W12 P14 B16 S15 mace", "Hi, HP 6, Saves D11 W12 P14 B16 S15, Mace"),
        ("generic", "Ash, 6 ft tall", "Ash, Height 6 ft"),
        ("hostile-intent", "Pax, Medic 2 / dagger / 300cr", "Pax, Medic-2, Dagger, 300cr"),
        ("hostile-intent", "Ox, carrying 12 kg", "Ox, Load 12 kg"),
        ("5e", "Gr hp 55 rage 3/day greataxe +7 1d12+4", "Gr, hp 55, rage 3/day, greataxe (+7, 1d12+4)"),
        ("generic", "Ash health 14", "Ash, health 14"),
        ("hostile-intent", "Pax, notes: deserter, 2 warrants, Rifle", "Pax, Notes (deserter, 2 warrants), Rifle"),
    ],
)
def test_words_are_grouped_as_meant(key, typed, plainly):
    assert read(key, typed) == read(key, plainly)


@pytest.mark.parametrize(
    ("key", "line", "remark"),
    [
        ("megatraveller", "Tuk 8B8554 stealth 1 dagger 25 cr", "separate parts: stealth 1, dagger, 25 cr."),
        ("hostile-intent", "Pax, note: deserter, Rifle", "The note ends before “Rifle”"),
        ("palladium", "Kane juicer hp 9", "“juicer” is a part of the name"),
        ("5e", "Mei monk, HP 24", "“monk” is a part of the name"),
        ("5e", "Lia, bardic inspiration 3 (d6)", "name of an attack, with the 3 in it"),
        ("generic", "Ash, Vitality 10/14, Mana 6/6", "no rule reads: Vitality 10/14."),
        ("generic", "Roc, 10 ft wingspan", "“10 ft wingspan” is kept as an item"),
        ("hostile-intent", "Ox, 12 kg", "“12 kg” is kept as an item"),
        ("generic", "Wy, spit 1/day (2d6)", "name of an attack, with the 1/day in it"),
        ("star-frontiers", "Sa, 20 SEU clip", "is read as 20 of them"),
    ],
)
def test_the_reply_says_what_was_chosen(key, line, remark):
    assert remark in Table(key).add(line).text


def test_a_run_in_which_every_word_has_its_number_gets_no_remark():
    assert "separate parts" not in Table("5e").add("Ka hp 9 ac 12 axe +4 1d8").text


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("generic", "Gr, rage 2/3 zweihander +7 1d12", "Put a comma"),
        ("generic", "Bo, 3 headed flail (1d8)", "Say what the 3"),
        ("star-frontiers", "Ria, vibroknife 12 XP", "Put a comma"),
        ("hostile-intent", "Ines, carbine mesh 750 Cr", "Put a comma"),
        ("palladium", "Gu, laser rifle 3d6 M.D.", "no mega-damage"),  # No length of time, so no die is rolled.
        ("osr", "Hi hp 6 saves D11 W12 P14 B16 S15 zz 4 4", "“zz 4 4”"),
    ],
)
def test_a_doubtful_sheet_is_refused(key, line, cause):
    with refused(cause):
        Table(key).add(line)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("3 more XP", r"\+3 or -3"), ("SEU -10", "no “SEU” to take from"), ("XP 3 + 4", "Give the new figure")],
)
def test_a_doubtful_change_is_refused(typed, cause):
    with refused(cause):
        change("star-frontiers", "XP 3", typed)


@pytest.mark.parametrize(
    ("sheet", "typed", "told"),
    [
        ("12 iron spikes", "iron spikes 10", "iron spikes 12 → 10"),
        ("40 gp", "found 100 gp and a silver ring", "gp 40 → 140, silver ring none → 1"),
        ("120 gp", "15 gp spent", "gp 120 → 105"),
        ("120 gp", "3 eye drops", "eye drops none → 3\nKept, though no rule reads: 3 eye drops."),
        ("120 gp", "15 gp found", "gp 120 → 135"),
        ("40 gp", "gain 2 potions of healing", "potions of healing none → 2"),
    ],
)
def test_a_change_reaches_the_item_that_was_meant(sheet, typed, told):
    assert change("osr", sheet, typed) == told


@pytest.mark.parametrize(
    ("sheet", "typed", "cause"),
    [("20 arrows", "shot 3 arrows", "arrows -3 for fewer"), ("Sanity 55/99", "lose 1d6 SAN", "Did you mean Sanity")],
)
def test_a_change_to_something_held_does_not_become_a_new_figure(sheet, typed, cause):
    with refused(cause):
        change("osr", sheet, typed)


@pytest.mark.parametrize("typed", ["AC -1", "AC +1", "ac-1", "+1 AC", "Armor Class -1"])
def test_a_signed_change_to_an_ac_that_reads_either_way_up_is_refused(typed):
    with refused(r"AC 4 \[15\] for better.* AC 6 \[13\] for worse"):
        change("osr", "AC 5", typed)


@pytest.mark.parametrize("typed", ["4 [15]", "6 [13]", "-1 [20]"])
def test_each_ac_that_the_refusal_offers_is_taken(typed):
    assert change("osr", "AC 5", f"AC {typed}") == f"AC 5 [14] → {typed}"
