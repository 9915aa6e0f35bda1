from contextlib import suppress
from functools import partial
from random import Random

import pytest

from rules.engine.scene import Scene
from rules.games.registry import KEYS, ruleset
from rules.odds.attack import Question
from rules.odds.forecast import MAX_ROUNDS, check_forecast, fight_once, read_forecast
from rules.odds.rehearsal import Glance, Snapshot
from rules.odds.tally import Tally
from rules.requests.acting import Act
from rules.text.refusal import Refusal
from tests.rules.random_fight import random_request
from tests.rules.table import ANN, REFEREE, Table, refused
from tests.rules.tactics.test_whole_fights import drawn_by_lot

ENCOUNTERS = 2


def forecast(table, runs):
    tally, trial = Tally(), partial(fight_once, Snapshot.of(table.scene))
    for seed in range(runs):
        tally.run(trial, seed)
    return read_forecast(table.scene, tally)


def facing(key, red, blue, range="10"):
    table = Table(key, range=range if ruleset(key).default_range is not None else None, seed=1)
    table.add(red, side="red")
    table.add(blue, side="blue")
    return table


@pytest.mark.parametrize("sides", [("red", "blue"), ("blue", "red")], ids="-".join)
@pytest.mark.parametrize("key", KEYS)
def test_a_mirror_image_fight_is_even(key, sides):
    scenario = ruleset(key).catalogue.scenario
    table = Table(key, range=scenario.range, seed=1)
    for side in sides:
        # A player's combatant is asked for its defence, and the referee's is not.
        table.add(scenario.players[0], side=side, **({"player": ANN} if side == "red" else {}))
    result = forecast(table, 200)
    red, blue = result.wins["red"], result.wins["blue"]
    # Three standard errors, since ten such tests would often have one outside a 95% margin.
    assert abs(red.value - blue.value) / 2 < red.margin * 1.5
    assert red.value + blue.value + result.all_down.value + result.stalemate.value == pytest.approx(1)
    assert result.stalemate.value < 0.1


def test_a_tie_of_initiative_favours_nobody():
    """One in ten rolls is tied, and here the first shot all but decides it: unshuffled, Ruby would win 55%."""
    sheet = "Control 1, Power 1, Rifle-9, Rifle (damage 30)"
    red = forecast(facing("expanse", f"Ruby, {sheet}", f"Sky, {sheet}"), 2000).wins["red"]
    assert red.value == pytest.approx(0.5, abs=red.margin)


@pytest.mark.parametrize("key", KEYS)
def test_numbers_tell(key):
    sheet = ruleset(key).catalogue.scenario.players[0]
    table = facing(key, sheet, sheet)
    table.add(sheet, side="blue", count=3)
    result = forecast(table, 20)
    assert result.wins["blue"].value >= 0.85
    assert result.fates[0].down.value >= max(result.wins["blue"].value, result.fates[0].dead.value)


def test_a_stalemate_ends_at_the_round_limit():
    table = facing("expanse", "Ruby, Hull (armour 50)", "Sky, Hull (armour 50)")
    result = forecast(table, 3)
    assert (result.stalemate.value, result.rounds.value) == (1, MAX_ROUNDS)


def test_a_fight_under_way_goes_on_from_its_turn():
    sheet = "Control 1, Power 1, Rifle-9, Rifle (damage 30)"
    table = facing("expanse", f"Ruby, {sheet}", f"Sky, {sheet}")
    table.initiative("1 10")
    result = forecast(table, 40)
    assert result.under_way
    assert result.wins["blue"].value > 0.8


def test_the_map_counts():
    table = facing("generic", "Ruby, HP 9, Bow (+9, 3d8, range 90 m)", "Sky, HP 9, Sword (+9, 3d8)")
    assert forecast(table, 40).wins["red"].value < 0.75
    for row, ending in (("." * 40, lambda odds: odds.wins["red"]), ("..#" + "." * 37, lambda odds: odds.stalemate)):
        table.map(row)
        table.place("Ruby", "A1")
        table.place("Sky", "AN1")
        assert ending(forecast(table, 10)).value == 1


@pytest.mark.parametrize("on_map", [False, True], ids=["ranges", "map"])
@pytest.mark.parametrize("key", KEYS)
def test_what_a_run_remembers_of_health_changes_nothing(key, on_map, monkeypatch):
    snapshots = [Snapshot.of(drawn_by_lot(key, seed, on_map=on_map).scene) for seed in range(3)]
    remembering = [fight_once(snapshot, Random(1)) for snapshot in snapshots]
    monkeypatch.setattr(Glance, "health", Scene.health)
    monkeypatch.setattr(Glance, "is_able", Scene.is_able)
    assert [fight_once(snapshot, Random(1)) for snapshot in snapshots] == remembering


def test_behaviours_and_the_hidden_count():
    table = facing("expanse", "Ruby, Rifle", "Sky, Rifle")
    table.edit("Sky", "hidden")
    assert forecast(table, 20).fates[0].down.value > 0
    table.edit("Sky", "behaviour flee")
    result = forecast(table, 20)
    assert (result.wins["red"].value, result.fates[0].down.value) == (1, 0)


def test_a_gun_that_is_empty_at_the_start_is_reloaded_and_used():
    table = facing("palladium", "Ruby, WP Rifle +5, Battle Rifle", "Sky, HP 2, SDC 0", range="300")
    table.edit("Ruby", "Shots 0/20")
    assert forecast(table, 10).rounds.value < 2


def test_those_who_act_at_once_can_fell_each_other():
    sheet = "222222, Gun Combat-4, Gauss Rifle"
    table = facing("hostile-intent", f"Ruby {sheet}", f"Sky {sheet}")
    table.initiative("3 3")
    assert forecast(table, 20).all_down.value > 0.5


def test_the_broken_are_out_of_the_fight_but_the_stunned_are_not():
    table = facing("expanse", "Ruby", "Sky")
    table.damage("Sky", 99, situation="resolve")
    with refused("two sides"):
        check_forecast(table.scene, REFEREE)
    table = facing("megatraveller", "Ruby 222222", "Sky CCCCCC, Pistol-3, Revolver, Cloth")
    table.initiative("6 6 1 1")
    table.effect("Sky", "stunned", until="1 round")
    assert forecast(table, 20).wins["blue"].value > 0.3


def test_a_fight_with_somebody_who_cannot_fall_is_not_forecast():
    table = facing("generic", "Ruby", "Sky, HP 9")
    with refused("Ruby cannot fall with no hit points"):
        check_forecast(table.scene, REFEREE)
    table.edit("Ruby", "HP 9")
    check_forecast(table.scene, REFEREE)


def test_what_cannot_be_forecast_is_refused():
    table = facing("expanse", "Ruby", "Sky")
    with refused("only a referee"):
        check_forecast(table.scene, ANN)
    table.damage("Sky", 99)
    with refused("two sides"):
        check_forecast(table.scene, REFEREE)
    table.add("Guard", count=60)
    with refused("at most 60 standing combatants, and here are 61"):
        check_forecast(table.scene, REFEREE)


@pytest.mark.parametrize("key", KEYS)
def test_any_encounter_has_odds(key):
    """Whatever random play leads to, a forecast ends, and an attack that is sized up can also be run."""
    fought = asked = 0
    for seed in range(ENCOUNTERS):
        table, rng = Table(key, seed=seed), Random(seed)
        for step in range(1, 121):
            with suppress(Refusal):
                table.do(*random_request(table.scene, rng), spare_dice=True)
            if step % 15 or len(table.scene.combatants) < 2:
                continue
            fought += any(event.kind == "won" for event in fight_once(Snapshot.of(table.scene), rng))
            who, target = rng.choice(table.scene.combatants), rng.choice(table.scene.pieces)
            request = Act(command="attack", who=who.name, target=target.name)
            try:
                question = Question(table.scene, request, table.scene.encounter.referees[0])
            except Refusal:
                continue
            question.excerpt.run(rng)
            asked += 1
    assert fought
    assert asked
