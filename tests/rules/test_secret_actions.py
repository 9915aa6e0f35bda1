"""An action that concerns somebody hidden, or a secret roll, adds no line that the players can read."""

import pytest

from rules.games.registry import KEYS
from rules.requests.acting import Act
from rules.text.refusal import Refusal
from tests.rules.table import ANN, Table


def ambush(key):
    table = Table(key, seed=1)
    table.add("Ann", side="party", player=ANN)
    table.add("Thug")
    table.add("Lurker", hidden=True)
    return table


@pytest.mark.parametrize(("who", "against"), [("Lurker", "Ann"), ("Ann", "Lurker")])
@pytest.mark.parametrize("key", ["5e", "star-frontiers", "hostile-intent"])
def test_a_contest_with_the_hidden_shows_nothing_and_uses_nothing_up(key, who, against):
    table = ambush(key)
    if key == "5e":
        table.effect("Ann", "guided")
    if key == "hostile-intent":
        table.command("check", "Thug", skill="STR", aid="Ann")
    before = table["Ann"].effects
    told = table.command("check", who, skill="STR", against=against)
    assert "Lurker" in told.text
    assert not told.public
    assert table["Ann"].effects == before


def test_a_contest_in_the_open_still_uses_guidance_up():
    table = ambush("5e")
    table.effect("Ann", "guided")
    assert "Ended for Ann: guided" in table.command("check", "Thug", skill="STR", against="Ann").public


@pytest.mark.parametrize("key", KEYS)
def test_no_action_on_the_hidden_is_told(key):
    table = ambush(key)
    table.initiative()
    start = table.scene
    told = {}
    for action in table.rules.actions:
        table.scene = start
        name = action.name if action.command in ("act", "heal") else None
        try:
            told[action.name] = table.command(action.command, "Ann", target="Lurker", action=name).public
        except Refusal:
            continue
    assert "attack" in told
    assert not {name: text for name, text in told.items() if text}


def test_aid_for_the_hidden_is_not_told():
    assert not ambush("hostile-intent").command("check", "Ann", skill="STR", aid="Lurker").public


def test_a_blast_at_the_hidden_is_told_to_those_whom_it_catches():
    table = ambush("hostile-intent")
    table.map(size="20x20")
    table.edit("Ann", "Frag Grenade, Athletics-9")
    for name, square in (("Ann", "A1"), ("Lurker", "H1"), ("Thug", "H2")):
        table.place(name, square)
    told = table.attack("Ann", "Lurker", weapon="Frag", dm=20)
    assert "Thug" in told.public
    assert "Lurker" not in told.public


def test_the_typed_dice_of_a_secret_check_are_not_told():
    request = Act(command="check", who="Ann", skill="STR", secret="referee", rolled="7 13")
    told = ambush("5e").do(request, spare_dice=True)
    assert told.public == "A secret check, for the referee"
    assert "ignored: 13" in told.text
