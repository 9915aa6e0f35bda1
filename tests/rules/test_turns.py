"""Whose turn it is, what ends with a turn, and the range between two."""

import pytest

from rules.engine.report import PUBLIC
from rules.requests.flow import SetInitiative
from rules.requests.ranges import SetRange
from rules.requests.roster import Remove
from rules.views.board import board_of
from tests.rules.table import ANN, BO, refused


def test_removing_the_last_in_the_order_on_their_turn_starts_one_round(skirmish):
    skirmish.next()
    skirmish.next()
    assert skirmish.do(Remove(name="Doc"), BO).report.call.turn == "Mara"
    assert (skirmish.scene.fight.round, skirmish.scene.clock) == (2, 6)


def test_next_says_so_when_the_only_foe_is_gone(skirmish):
    skirmish.do(Remove(name="Pirate"))
    assert "Nobody is left standing but the party" in skirmish.next(by=ANN).public


def test_next_ends_the_fight_when_everybody_is_down(skirmish):
    skirmish.damage("everyone", 60)
    assert "Nobody can act, so the fight ends" in skirmish.next().public
    assert "No turn order" in board_of(skirmish.scene, PUBLIC).heading
    assert len(skirmish.scene.combatants) == 3


def test_two_on_the_same_initiative_each_get_a_turn(skirmish):
    skirmish.do(SetInitiative(name="Doc", value=4))
    assert [skirmish.next().report.call.turn for _ in range(2)] == ["Doc", "Pirate"]


def test_a_group_shares_one_roll(skirmish):
    skirmish.option("group-initiative", "on")
    skirmish.add("Goon", count=3, rolled="2")
    assert [who.initiative for who in skirmish.scene.combatants[3:]] == [2, 2, 2]


def test_turns_cannot_change_mid_fight(skirmish):
    with refused("/initiative end"):
        skirmish.option("turns", "sides")


def test_a_range_is_remembered_for_the_pair(skirmish):
    assert "40 m" in skirmish.attack("Mara", "Pirate", "1 1 1", range="40", by=ANN).public
    assert "40 m" in skirmish.attack("Pirate", "Mara", "1 1 1").public
    assert "10 m" in skirmish.attack("Pirate", "Doc", "1 1 1").public
    skirmish.do(SetRange(distance="20"))
    assert "20 m" in skirmish.attack("Mara", "Pirate", "1 1 1", by=ANN).public


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("end of Mara's turn", 1),
        ("end of Mara’s next turn", 4),
        ("Doc's turn", 2),
        ("end of round", 3),
        ("2 rounds", 6),
    ],
)
def test_an_effect_ends_when_it_says(skirmish, until, turns):
    skirmish.effect("Doc", "blessed", dm=1, until=until)
    ended = ["Ended for Doc: blessed +1" in skirmish.next().public for _ in range(turns)]
    assert ended == [False] * (turns - 1) + [True]


def test_an_effect_ends_though_its_turn_never_comes(skirmish):
    skirmish.effect("Mara", "prone", until="end of Doc's turn")
    skirmish.do(Remove(name="Doc"))
    skirmish.next()
    assert "Ended for Mara: prone" in skirmish.next().public


def test_rest_ends_timed_effects_and_is_at_most_a_year(skirmish):
    skirmish.effect("Mara", "drugged", until="10 min")
    assert "Ended" not in skirmish.rest("9 min").text
    assert "Ended for Mara: drugged" in skirmish.rest("1 year").public
    with refused("at most a year"):
        skirmish.rest("366 days")
