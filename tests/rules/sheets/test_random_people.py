"""Random characters and the kinds of stock foe, in every ruleset."""

from random import Random

import pytest

from rules.engine.ruleset import Health
from rules.files.maps.random_maps import place_kinds
from rules.games.registry import KEYS, ruleset
from rules.sheets.recipes import random_sheets, roll_person, roll_text
from tests.rules.table import Table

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
