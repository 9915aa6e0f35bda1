"""Autopilot against autopilot, with stock characters drawn by lot."""

from random import Random

import pytest

from rules.choices.targets import is_in_fight
from rules.files.maps.stock import stock_map
from rules.games.registry import KEYS, ruleset
from rules.requests.auto import Auto
from rules.requests.maps import NewMap
from tests.rules.table import Table

SEEDS = range(3)
LAYOUTS = ("deck", "dock", "street", "bar", "woods")
MOST_ROUNDS = 60


def drawn_by_lot(key, seed, *, on_map):
    """Each side has one of the practice table's party, so that neither is proof against all that the other carries."""
    rng, catalogue = Random(f"{key} {seed}"), ruleset(key).catalogue
    table = Table(key, range=catalogue.scenario.range, seed=seed)
    for side in ("party", "foes"):
        for sheet in (catalogue.scenario.players[0], *rng.choices(list(catalogue.stock), k=rng.randint(1, 3))):
            table.add(sheet, side=side)
    if on_map:
        table.do(NewMap(map=stock_map(rng.choice(LAYOUTS)).at_scale(catalogue.map.square)))
    for who in table.scene.combatants:
        table.edit(who.name, f"behaviour {rng.choice(['default'] * 5 + ['charge', 'charge', 'flee'])}")
    table.option("morale", rng.choice(["on", "off"]))
    table.option("strict", "on")
    table.option("autopilot", "party, foes")
    return table


def is_decided(scene):
    return not scene.fight or len({who.side for who in scene.combatants if is_in_fight(scene, who)}) < 2


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("on_map", [False, True], ids=["ranges", "map"])
@pytest.mark.parametrize("key", KEYS)
def test_a_fight_plays_itself_to_the_end(key, on_map, seed):
    table = drawn_by_lot(key, seed, on_map=on_map)
    told = [table.initiative()]
    while not is_decided(table.scene):
        before = table.scene.fight.round
        assert before < MOST_ROUNDS
        told.append(table.do(Auto()))
        assert is_decided(table.scene) or before < table.scene.fight.round <= before + 2
    lines = [line for each in told for line in each.report.lines]
    assert any(line.kind == "reason" for line in lines)
    # A bent rule is flagged, since the tactic's plans are resolved without asking `strict`.
    assert not [line.text for line in lines if line.kind == "flag"]
