"""The tactic and the blue button are both held to every position."""

import pytest

from rules.engine import turns
from rules.games.registry import KEYS, ruleset
from rules.requests.auto import Auto
from rules.requests.flow import SetInitiative
from tests.rules import buttons
from tests.rules.choices.positions import POSITIONS
from tests.rules.table import ANN, REFEREE, Table


def set_up(position, *, played):
    """A player knows the foes' armour only under open-stats."""
    table = Table(position.rules, range=position.range if ruleset(position.rules).default_range else None, seed=1)
    table.add(f"Ruby, {position.ruby}", side="red", **({"player": ANN} if played else {}))
    for side, sheets in (("blue", position.foes), ("red", position.friends)):
        for sheet in sheets:
            table.add(sheet, side=side)
    if position.rows:
        table.map("\n".join(position.rows))
        for who in table.scene.combatants:
            who.at = None
        for name, square in zip([who.name for who in table.scene.combatants], position.at.split(), strict=True):
            table.place(name, square)
    table.option("open-stats", "on" if played else "off")
    for name in [who.name for who in table.scene.combatants][::-1]:
        is_first = name == "Ruby" or (table.scene.by_sides and table[name].side == "red")
        table.do(SetInitiative(name=name, value=6 if is_first else 1))
    table.initiative()
    if position.then:
        position.then(table)
    table.option("strict", "on")
    while table["Ruby"] not in turns.unfinished(table.scene, table.scene.turn):
        table.next()
    return table


def by_the_tactic(table, user):
    return table.do(Auto(who="Ruby"), user).text


def by_the_blue_button(table, user):
    told, turn, own = "", table.scene.turn.number, f"{table['Ruby'].id}."
    for _ in range(8):
        if table.scene.turn.number != turn or table.scene.encounter.waiting:
            return told
        if not (step := buttons.blue(table)).detail.startswith(own):
            return told
        told += buttons.press(table, step, user).text + "\n"
    pytest.fail(f"The blue button loops:\n{told}")


@pytest.mark.parametrize("played", [False, True], ids=["referee's", "player's"])
@pytest.mark.parametrize("route", [by_the_tactic, by_the_blue_button], ids=["tactic", "button"])
@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position.name)
def test_the_best_play_is_found(position, route, played):
    table = set_up(position, played=played)
    told = route(table, ANN if played else REFEREE)
    assert [text for text in position.shows if text not in told] == [], told
    assert [text for text in position.hides if text in told] == [], told
    if position.weapon:
        assert table["Ruby"].last_weapon == position.weapon, told
    if position.target:
        assert table["Ruby"].last_target == table[position.target].id, told
    assert not position.holds or position.holds(table), told


def test_every_ruleset_has_a_position_and_every_position_a_verdict():
    assert {position.rules for position in POSITIONS} == set(KEYS)
    assert all(each.shows or each.hides or each.weapon or each.target or each.holds for each in POSITIONS)
