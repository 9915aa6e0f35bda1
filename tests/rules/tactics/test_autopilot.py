"""`/auto`, the autopilot, leaving a fight and morale."""

import re

import pytest

from rules.engine.report import PUBLIC
from rules.games.registry import KEYS
from rules.requests.acting import Act
from rules.requests.auto import Auto
from rules.requests.editing import Edit
from rules.views import suggest
from rules.views.board import board_of
from tests.rules.buttons import labels
from tests.rules.table import ANN, Table, refused


def test_a_whole_side_is_played_in_its_step():
    table = Table("star-frontiers", range="10", seed=1)
    table.join("Rex, STR/STA 100/100")
    table.add("Security Guard", count=3)
    table.initiative("1 10")
    table.next(by=ANN)
    table.do(Auto())
    assert [who.last_target for who in table.scene.members("foes")] == [table["Rex"].id] * 3


def test_the_autopilot_plays_the_referees_own_on_its_sides_and_nobody_else(skirmish):
    skirmish.option("autopilot", "party")
    skirmish.next(by=ANN)
    assert (skirmish.scene.fight.round, skirmish.on_turn) == (1, ["Pirate"])
    assert re.search("Pirate (hits|misses)", skirmish.option("autopilot", "foes").public)
    assert (skirmish.scene.fight.round, skirmish.on_turn) == (1, ["Doc"])


def test_a_foe_on_autopilot_answers_hits_even_if_it_would_be_asked():
    table = Table("palladium", range="1", seed=1)
    table.join("Reyes, Knife")
    table.add("Thug")
    table.act("Thug", "standing order", situation="ask")
    table.option("autopilot", "foes")
    table.initiative("20 1")
    assert "Parry" in table.attack("Reyes", "Thug", "15", by=ANN).public
    assert not table.scene.encounter.waiting


def test_a_behaviour_is_set_by_an_edit_and_kept_from_players(skirmish):
    with refused("charge"):
        skirmish.edit("Pirate", "behaviour dance")
    skirmish.edit("Pirate", "behaviour guard")
    assert "Behaviour: guard" in skirmish.status("Pirate")
    assert "guard" not in skirmish.status("Pirate", by=ANN)
    skirmish.edit("Pirate", "behaviour default")
    assert skirmish["Pirate"].behaviour is None


@pytest.mark.parametrize(
    ("key", "leaving", "word"),
    [
        *((key, Act(command="act", action="flee", who="Quitter"), "fled") for key in KEYS),
        *((key, Act(command="act", action="surrender", who="Quitter"), "surrendered") for key in KEYS),
        ("generic", Edit(name="Quitter", change="fled"), "fled"),
        ("generic", Edit(name="Quitter", change="surrendered"), "surrendered"),
    ],
)
def test_one_who_leaves_has_no_turns_and_is_no_target_but_stays_on_the_roster(key, leaving, word):
    table = Table(key, seed=1)
    table.join("Mara")
    table.add("Quitter")
    table.add("Stayer")
    table.initiative()
    table.do(leaving)
    [row] = [row for row in board_of(table.scene, PUBLIC).combatants if row.name == "Quitter"]
    assert word in (*row.condition, *row.marks)
    for _ in range(4):
        assert "Quitter" not in table.next().report.call.turn
    assert table.suggestions(suggest.targets, "attack", by=ANN)[0] == "Stayer"
    table.edit("Quitter", "rejoin")
    assert table["Quitter"].left is None


def bandits():
    table = Table("generic", seed=1)
    table.join("Brenna, HP 500, Init +30")
    table.add("Bandit", count=6)
    table.initiative()
    return table


def test_morale_is_off_unless_asked_for():
    assert "Morale" not in bandits().damage("Bandit 1", 99).text


def test_morale_is_checked_at_the_first_loss_and_at_half_strength():
    table = bandits()
    table.option("morale", "on")
    assert "Morale holds" in table.damage("Bandit 1", 99, rolled="2 3").text
    assert "Morale" not in table.damage("Bandit 2", 99).text
    assert "Morale breaks" in table.damage("Bandit 3", 99, rolled="3 3").text
    table.option("autopilot", "foes")
    told = table.next(by=ANN)
    assert told.public.count("flees the fight") == 3
    assert told.public.count("Nobody is left standing but the party") == 1
    assert "End fight" in labels(table)
