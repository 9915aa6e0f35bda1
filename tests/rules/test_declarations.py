"""What every ruleset declares is whole, reads back, and is in its manual."""

import re
from pathlib import Path
from typing import get_args

import pytest

from rules.engine.orders import Command
from rules.engine.words import AIMED, read_situation, read_word
from rules.games.registry import FROM_DATA, KEYS, ruleset
from rules.text.names import fold
from rules.views.sheet import stat_line
from tests.rules.random_fight import gear_names
from tests.rules.small_game import SMALL_GAME
from tests.rules.table import ANN, BO, Table

DOCS = Path(__file__).parents[2] / "docs" / "rules"
LONGEST_HINT = 70  # A suggestion has 100 characters, for the name and the modifier too.
LONGEST_RULING = 900  # A field of an embed has 1,024.


@pytest.fixture(params=[*map(ruleset, KEYS), SMALL_GAME], ids=lambda rules: rules.key)
def rules(request):
    return request.param


def some_stock(catalogue):
    """All of it; but of a bestiary about forty, since `generic/test_bestiary.py` has every monster fight."""
    return list(catalogue.stock)[:: max(1, len(catalogue.stock) // 40)]


def example_lines(catalogue):
    stock = [f"{name}, {catalogue.stock[name]}" for name in some_stock(catalogue)]
    cast = [*catalogue.scenario.players, *(foes.sheet for foes in catalogue.scenario.foes)]
    return [*catalogue.guide.stat_lines, *stock, *(line for line in cast if line not in catalogue.stock), "Nobody"]


def written(reader, sheet, catalogue):
    return [part for parts in reader.write(sheet, catalogue).values() for part in parts]


def assert_round_trip(reader, line, catalogue):
    sheet = reader.read(line, catalogue).whole().sheet
    parts = written(reader, sheet, catalogue)
    assert reader.read(", ".join(["Copy", *parts]), catalogue).whole().sheet == sheet, f"{line} is written {parts}"


def test_every_example_reads_whole_and_is_written_back_the_same(rules):
    for line in example_lines(rules.catalogue):
        assert_round_trip(rules.sheets, line, rules.catalogue)


def test_stock_characters_are_added_by_name_and_ready_to_fight(rules):
    assert len(rules.catalogue.stock) >= (1 if rules is SMALL_GAME else 6)
    for name in some_stock(rules.catalogue):
        table = Table(rules, seed=0)
        table.add(name.lower())
        assert table[name].name == name
        assert table.scene.is_able(table[name])
        assert table.scene.health(table[name]) == "unhurt"


def test_the_scenario_is_ready_for_its_first_attack(rules):
    scenario = rules.catalogue.scenario
    table = Table(rules, range=scenario.range, seed=0)
    for line, player in zip(scenario.players, (ANN, BO), strict=True):
        table.join(line, by=player)
    for foes in scenario.foes:
        table.add(foes.sheet, count=foes.count)
    table.initiative()
    foe = table.scene.members("foes")[0]
    for who in table.scene.members("party"):
        assert table.size_up(who.name, foe.name).chance > 0, f"{who.name} cannot hit {foe.name}"


def test_every_weapon_and_armour_is_carried_by_name(rules):
    catalogue = rules.catalogue
    for name in gear_names(catalogue, ("weapons", "armour")):
        table = Table(rules, seed=0)
        table.add(f"Bearer, {name.lower()}")
        bearer = table["Bearer"]
        held = [stat_line(table.scene, bearer), *rules.combat.weapons(table.scene, bearer)]
        assert any(fold(name) in fold(text) for text in held), f"{name} is not on the sheet: {held}"
        assert_round_trip(rules.sheets, f"Bearer, {name}", catalogue)


def test_every_vehicle_is_added_by_name(rules):
    models = gear_names(rules.catalogue, ("vehicles",))
    assert bool(models) == bool(rules.vehicles)
    for name in models:
        table = Table(rules, seed=0)
        table.vehicle(name.lower())
        (vehicle,) = table.scene.vehicles
        assert table.scene.health(vehicle) == "unhurt"
        assert_round_trip(rules.vehicles.sheets, f"Copy, {stat_line(table.scene, vehicle)}", rules.catalogue)


def test_actions_have_names_of_their_own(rules):
    names = [action.name for action in rules.actions]
    assert len(set(names)) == len(names)
    assert not [each.name for each in rules.actions if each.command not in ("act", "heal", each.name)]


def test_every_word_goes_with_real_actions_and_can_be_typed(rules):
    words = rules.catalogue.words
    uses = {"damage", "rest", *(action.name for action in rules.actions)}
    assert not rules.actions_of("aim") or "attack" in words[AIMED].on
    for name, word in words.items():
        assert set(word.on) <= uses, f"{name} is on something that is no action"
        assert word.on or word.lasting, f"{name} can be used nowhere"
        number = " 2" if word.number else ""
        for spelling in (name, *word.aliases):
            assert read_word(spelling.upper() + number, words) == (name, 2 if word.number else None)
        assert all(name in read_situation(name + number, words, use) for use in word.on)
    assert all(word in words for action in rules.actions for word in action.off_turn_words)


@pytest.mark.parametrize("rules", [*map(ruleset, KEYS)], ids=KEYS)
def test_every_missing_command_says_what_to_do_instead(rules):
    missing = {command for command in get_args(Command) if not rules.actions_of(command)}
    assert missing | (set() if rules.vehicles else {"vehicle"}) <= set(rules.catalogue.guide.lacks)


def test_hints_and_rulings_fit_where_they_are_shown(rules):
    hints = [each.hint for each in (*rules.actions, *rules.catalogue.words.values(), *rules.own_options)]
    assert not [hint for hint in hints if not 0 < len(hint) <= LONGEST_HINT]
    assert not [subject for subject, text in rules.catalogue.guide.rulings.items() if len(text) > LONGEST_RULING]


@pytest.mark.parametrize("rules", [*map(ruleset, KEYS)], ids=KEYS)
def test_the_manual_names_every_action_word_and_option(rules):
    manual = fold((DOCS / f"{rules.key}.md").read_text(encoding="utf-8")) + " door other flee surrender"  # Shared.
    if rules.key in FROM_DATA:
        manual += fold((DOCS / "actions.md").read_text(encoding="utf-8"))
    names = [*(each.name for each in (*rules.actions, *rules.own_options)), *rules.catalogue.words]
    assert not [name for name in names if not re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", manual)]
