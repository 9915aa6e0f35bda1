"""Giving an initiative, and rolling it again, in every ruleset."""

import pytest

from rules.games.registry import KEYS
from rules.requests.flow import SetInitiative
from tests.rules.table import ANN, Table, refused

pytestmark = pytest.mark.parametrize("key", KEYS)


def duel(key):
    table = Table(key, seed=1)
    table.option("turns", "single")
    table.join("Kit")
    table.add("Foe")
    return table


def test_a_player_gives_their_own_before_the_roll(key):
    table = duel(key)
    table.do(SetInitiative(value=1), ANN)
    told = table.initiative()
    assert "Kit: 1, as given" in told.public
    assert [line.text for line in told.report.lines if line.sum] == ["Foe"]
    assert table["Kit"].initiative == 1


def test_a_player_gives_nobody_elses_and_none_with_typed_dice_off(key):
    table = duel(key)
    with refused("not yours"):
        table.do(SetInitiative(name="Foe", value=1), ANN)
    table.option("typed-dice", "off")
    with refused("typed-dice"):
        table.do(SetInitiative(name="Kit", value=1), ANN)


def to_round_two(table):
    while table.scene.fight.round == 1:
        told = table.next()
    return told


def test_rolling_in_a_fight_keeps_the_round_and_the_clock(key):
    table = duel(key)
    table.initiative()
    to_round_two(table)
    clock, told = table.scene.clock, table.initiative()
    assert [line.text for line in told.report.lines if line.sum] == ["Kit", "Foe"]
    assert (table.scene.fight.round, table.scene.clock) == (2, clock)
    assert told.report.call.turn == table.turn


def test_the_option_rolls_afresh_each_round(key):
    table = duel(key)
    table.option("reroll-initiative", "on")
    table.initiative()
    assert [line.text for line in to_round_two(table).report.lines if line.sum] == ["Kit", "Foe"]


def test_a_hidden_combatant_acts_once_a_round_at_any_time(key):
    table = duel(key)
    table.add("Spy", hidden=True)
    table.option("strict", "on")
    table.initiative()
    assert "Spy comes out of hiding" in table.attack("Spy", "Foe", range="1").public
    while table.scene.fight.round == 1 and table.scene.fight.lap == 1:
        assert table.turn != "Spy"
        table.next()


def test_a_player_with_two_characters_is_pointed_to_the_option_name(key):
    table = Table(key)
    table.join("Ada")
    table.join("Ben")
    with refused("with the option name: Ada or Ben"):
        table.do(SetInitiative(value=5), ANN)
