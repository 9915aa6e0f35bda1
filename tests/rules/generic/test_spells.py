"""The spells of `5e`: whom each may be aimed at, and what those that are named on a sheet do."""

import pytest

from tests.rules.table import BO, Table, refused

ELARA = (
    "Elara, HP 20, AC 12, Level 5, DEX 14, INT 16, Slots 1 4/4, Slots 2 3/3, Slots 3 2/2, "
    "Magic Missile, Scorching Ray, Eldritch Blast, Hold Person, Bless, Cure Wounds, Sacred Flame, Fire Bolt"
)


@pytest.fixture
def table():
    table = Table("5e")
    table.join(ELARA)
    table.join("Thorin, HP 10/30, AC 16", by=BO)
    table.add("Brute, HP 40, AC 10, Club (+4, 1d6)", count=4)
    return table


def lost(table):
    return [40 - table[f"Brute {number}"].sheet.hp.left for number in range(1, 5)]


@pytest.mark.parametrize(
    ("target", "situation", "rolled", "expected"),
    [
        ("Brute 1", None, "1 2 3", [9, 0, 0, 0]),
        ("Brute 1-3", None, "1 2 3", [2, 3, 4, 0]),
        ("Brute 1-3", "slot 2", "1 1 3 4", [4, 4, 5, 0]),
        ("Brute 1, Brute 2, Brute 2, Brute 2", "slot 2", "4 1 1 1", [5, 6, 0, 0]),
    ],
)
def test_darts_are_dealt_out_among_the_targets(table, target, situation, rolled, expected):
    table.attack("Elara", target, rolled, weapon="Magic Missile", situation=situation)
    assert lost(table) == expected


@pytest.mark.parametrize(
    ("spell", "target", "cause"),
    [
        ("Magic Missile", "Brute 1-4", "takes 3 targets. A higher slot takes more"),
        ("Hold Person", "Brute 1-2", "takes one target. A higher slot takes more"),
        ("Bless", "Brute 1-4", "takes 3 targets. A higher slot takes more"),
        ("Sacred Flame", "Brute 1-2", "takes one target. If it should take more"),
        ("Cure Wounds", "Elara, Thorin", "takes one target"),
        ("Fire Bolt", "Brute 1-2", "takes one target"),
        ("Scorching Ray", "Brute 1-4", "has 3 attacks"),
    ],
)
def test_more_targets_than_a_spell_takes_are_refused(table, spell, target, cause):
    with refused(cause):
        table.act("Elara", spell, target=target)


def test_a_higher_slot_holds_one_more(table):
    table.attack("Elara", "Brute 1-2", "1 1", weapon="Hold Person", situation="slot 3")
    assert [len(table[f"Brute {number}"].effects) for number in (1, 2, 3)] == [1, 1, 0]


def test_a_higher_slot_makes_one_more_ray_and_a_name_may_be_repeated(table):
    rays = "10 1 1  10 2 2  10 3 3  10 4 4"
    table.attack("Elara", "Brute 1, Brute 2, Brute 2, Brute 2", rays, weapon="Scorching Ray", situation="slot 3")
    assert lost(table) == [2, 18, 0, 0]


def test_eldritch_blast_has_two_beams_at_level_5(table):
    table.attack("Elara", "Brute 1-2", "10 7  10 3", weapon="Eldritch Blast")
    assert lost(table) == [7, 3, 0, 0]
