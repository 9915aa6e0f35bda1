"""Each ruleset is played by the blue button alone, from Join to the next fight, with no refusal and no loop."""

from collections import Counter

import pytest

from rules.files.maps.stock import stock_map
from rules.games.registry import KEYS, ruleset
from rules.requests.flow import TimeOut
from rules.requests.maps import NewMap
from rules.views.order import holding_up
from tests.rules import buttons
from tests.rules.table import ANN, BO, REFEREE, Table

MOST_PRESSES = 400
MOST_RETRIES = 40  # Of one button with no change of turn. First aid may fail, and a rest may need repeating.


def presser(table, step):
    """A player presses their own combatant's button, and the referee all the rest."""
    scene = table.scene
    if step.verb == "step":
        return scene.combatant(int(step.detail.partition(".")[0])).controller or REFEREE
    if step.label == "Join":
        return ANN
    if step.verb == "next" and not scene.turn.side:
        return holding_up(scene)[0].controller or REFEREE
    return REFEREE


def play_by_blue(key, seed, *, on_map):
    catalogue, table = ruleset(key).catalogue, Table(key, seed=seed)
    if on_map:
        table.do(NewMap(map=stock_map(catalogue.scenario.map).at_scale(catalogue.map.square)))
    assert buttons.blue(table).label == "Join"
    for player in (ANN, BO):
        buttons.press(table, next(step for step in buttons.first_row(table) if step.label == "Join"), player)
    pressed, repeats, fights, ended = [], Counter(), 0, False
    while fights < 2:
        assert len(pressed) < MOST_PRESSES, pressed[-20:]
        if waiting := table.scene.encounter.waiting:
            table.do(TimeOut(waiting=[each.id for each in waiting]))  # The blue answer is the default defence.
            continue
        step, turn = buttons.blue(table, fight_ended=ended), table.scene.turn
        repeats[turn and turn.number, step.label] += 1
        assert max(repeats.values()) <= (4 if turn else MOST_RETRIES), pressed[-20:]
        told = buttons.press(table, step, presser(table, step))
        assert not [line.text for line in told.report.lines if line.kind == "flag"], step
        pressed.append(step.label)
        fights, ended = fights + (step.label == "Roll initiative"), told.report.offers == "clear"
    return pressed


@pytest.mark.parametrize("on_map", [False, True], ids=["ranges", "map"])
@pytest.mark.parametrize("key", KEYS)
def test_from_join_to_the_next_fight(key, on_map):
    pressed = play_by_blue(key, 1, on_map=on_map)
    assert pressed[:2] == ["Add foes", "Roll initiative"]
    assert any("Attack " in label for label in pressed)
    assert "End fight" in pressed
