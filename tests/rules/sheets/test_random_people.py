"""Random characters and the kinds of stock foe, in every ruleset."""

from random import Random

import pytest

from rules.engine.ruleset import Health
from rules.files.maps.random_maps import place_kinds
from rules.games.registry import KEYS, ruleset
from rules.sheets.recipes import random_sheets, roll_person, roll_text
from tests.rules.table import Table, refused

ARTICLES = ["hostile-intent", "megatraveller", "star-frontiers", "palladium", "expanse"]


def read(rules, line):
    """The sheet, which must be understood whole and draw no remark."""
    table = Table(rules, seed=1)
    told = table.join(line)
    assert not [each.text for each in told.report.lines if each.kind == "flag"], line
    [who] = table.scene.combatants
    assert table.scene.health(who) is Health.UNHURT, line
    return who


@pytest.mark.parametrize("key", KEYS)
def test_every_random_sheet_joins_with_no_doubt(key):
    rules, rng = ruleset(key), Random(key)
    asked = [*random_sheets(rules.catalogue), "random Medic"]
    assert {"random", "random animal"} <= set(asked)
    lines = set()
    for typed in asked * 6:
        person = roll_person(typed, rules.catalogue, [], rng)
        assert read(rules, person.stat_line).name == person.name
        lines.add(person.parts)
    assert len(lines) > len(asked) * 3


@pytest.mark.parametrize("key", KEYS)
def test_every_kind_names_stock_places_and_loot_that_exist(key):
    rules = ruleset(key)
    assert rules.catalogue.kinds
    for kind in rules.catalogue.kinds.values():
        assert {*kind.members, *kind.leaders} <= rules.catalogue.stock.keys()
        assert set(kind.places) <= place_kinds().keys()
        loot = [roll_text(item, Random(0)) for item in kind.loot]
        assert not loot or len(read(rules, f"Mule, Items ({', '.join(loot)})").sheet.items) == len(loot)


@pytest.mark.parametrize("key", ARTICLES)
def test_each_article_has_25_foes_in_kinds(key):
    rules = ruleset(key)
    foes = {name for kind in rules.catalogue.kinds.values() for name in (*kind.members, *kind.leaders)}
    assert len(foes) >= 25
    assert all(kind.loot for kind in rules.catalogue.kinds.values())
    for name in foes:
        read(rules, name)


def test_several_random_characters_are_different_people():
    table = Table("hostile-intent", seed=2)
    told = table.add("random medic", count=70)
    assert len({who.name for who in table.scene.combatants}) == 70
    assert not any(who.name[-1].isdigit() for who in table.scene.combatants)
    assert told.text.count("a random Medic") == 70


def test_random_takes_a_role_or_a_stock_name_and_nothing_else():
    table = Table("hostile-intent", seed=2)
    assert "Cudgel" in table.join("random Thug").text
    with refused("no random character called “wizard”. Choose from Soldier"):
        table.join("random Wizard")
    table.join("Random, STR 9")
    assert table["Random"]
