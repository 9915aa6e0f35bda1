"""What the list of choices knows, and what it may not."""

from random import Random

import pytest

from rules.choices.chooser import Chooser
from rules.choices.openings import safe_attacks
from rules.engine.means import mean_over
from rules.games.registry import KEYS, ruleset
from rules.odds.attack import Question
from rules.odds.tally import Tally
from rules.requests.acting import Act
from rules.requests.auto import Auto
from rules.requests.chosen import Chosen, read_again
from rules.requests.roster import Remove
from rules.views import suggest
from tests.rules import buttons
from tests.rules.table import ANN, BO, REFEREE, Table, refused

THUG = "Kit 967554, Melee-1, Gun Combat-0, Cudgel, Revolver"


def chooser(table, name, by=REFEREE):
    return Chooser(table.scene, table[name], table.scene.viewer(by))


def attack(table, name, target, weapon=None, by=REFEREE):
    asked = chooser(table, name, by)
    return asked.open(asked.order(table.rules.attack, table[target], weapon))


def test_a_mean_is_taken_over_every_throw():
    assert mean_over("1d6", 0) == 3.5
    assert mean_over("2d6", 10) == pytest.approx((2 * 1 + 1 * 2) / 36)
    assert mean_over("1d4", 9, least=1) == 1


@pytest.mark.parametrize("key", ["hostile-intent", "megatraveller", "expanse", "generic"])
def test_the_harm_that_a_plan_promises_is_what_the_attack_does(key):
    scenario = ruleset(key).catalogue.scenario
    table = Table(key, range=scenario.range, seed=1)
    for name, line in zip(("Hero", "Villain"), scenario.players, strict=False):
        table.add(f"{name},{line.partition(',')[2]}", side=f"{name} side")
    question, tally = Question(table.scene, Act(command="attack", who="Hero", target="Villain"), REFEREE), Tally()
    for seed in range(600):
        tally.add(question.excerpt.run(Random(seed)))
    dealt = tally.mean("net", table["Villain"].id)
    assert attack(table, "Hero", "Villain").harm == pytest.approx(dealt.value, abs=1.5 * dealt.margin)


def test_a_player_weighs_only_the_armour_that_they_can_know_of():
    table = Table("hostile-intent", range="1", seed=1)
    table.join(THUG)
    table.add("Bare 777777")
    table.add("Clad 777777, Cloth")

    def harms(by):
        return [attack(table, "Kit", foe, "Revolver", by).harm for foe in ("Bare", "Clad")]

    (bare, clad), (assumed, also) = harms(REFEREE), harms(ANN)
    assert clad < bare / 5
    assert assumed == also == bare


def test_a_chance_that_rests_on_an_assumed_defence_says_so():
    table = Table("generic", seed=1)
    table.join("Thorin, HP 44, Axe (+7, 1d12+4)")
    table.add("Dragon, HP 200, AC 25")
    table.initiative("20 1")
    assert buttons.blue(table).label == "Thorin: Attack Dragon · 90% if average"
    assert "90% to hit, if their defence is average" in buttons.menu(table, "attack", ANN).notes
    assert "15% to hit" in buttons.menu(table, "attack", REFEREE).notes
    table.option("open-stats", "on")
    assert buttons.blue(table).label == "Thorin: Attack Dragon · 15%"


def test_a_persons_last_weapon_and_target_are_preferred():
    table = Table("generic", seed=1)
    table.join("Thorin, HP 44, Axe (+7, 1d12), Sword (+7, 1d8)")
    table.add("Orc, HP 200", count=2)
    table.damage("Orc 1", 5)

    def best():
        order = next(safe_attacks(chooser(table, "Thorin", ANN))).order
        return order.weapon, order.targets[0].name

    assert best() == ("Axe", "Orc 1")
    table.attack("Thorin", "Orc 2", "1", weapon="Sword")
    assert best() == ("Sword", "Orc 2")


def test_suggestions_rank_targets_as_the_menu_does():
    table = Table("hostile-intent", seed=1)
    table.join(THUG)
    for name in ("Far", "Near", "Walled"):
        table.add(f"{name} 777777")
    table.map(".#......\n.#......\n........")
    for name, square in (("Kit", "C1"), ("Far", "H1"), ("Near", "E1"), ("Walled", "A1")):
        table.place(name, square)
    suggested = suggest.targets(suggest.Asking(table.scene, table.scene.viewer(ANN), "attack", "", {}))
    assert [each.value for each in suggested][:4] == ["Near", "Far", "Walled", "Kit"]
    assert buttons.menu(table, "attack", ANN).selectors["target"].picked == ["Near"]


def test_a_blow_between_moving_vehicles_is_a_breach_when_typed_too():
    table = Table("star-frontiers", range="1", seed=1)
    for name in ("Rex", "Sky"):
        table.add(f"{name}, Knife", side=f"{name} side")
        table.vehicle("Ground Car", name=f"{name}'s", driver=name, speed=60)
    table.option("strict", "on")
    with refused("strict is on"):
        table.attack("Rex", "Sky", weapon="Knife")


# A pressed choice.


def pressed(table):
    table.join(THUG)
    table.add("Mark 777777")
    return Chosen.of(table.scene, attack(table, "Kit", "Mark", "Cudgel", ANN).order)


def test_a_pressed_choice_follows_its_target_through_a_change_of_name():
    table = Table("hostile-intent", range="1", seed=1)
    request = pressed(table)
    table["Mark"].name = "Luke"
    table.add("Mark 777777")
    told = table.do(request, ANN)
    assert ("Luke" in told.public, "Mark" in told.public) == (True, False)
    assert "Cudgel" in table.do(read_again(told.report.again), ANN).public


@pytest.mark.parametrize(
    ("change", "by", "cause"),
    [
        (lambda table: table.do(Remove(name="Mark")), ANN, "things have changed"),
        (lambda table: table.edit("Mark", "hidden"), ANN, "things have changed"),
        (lambda table: table["Kit"].sheet.weapons.clear(), ANN, "things have changed"),
        (lambda table: table.initiative(), ANN, "earlier turn"),
        (lambda table: None, BO, "not yours"),
    ],
)
def test_a_pressed_choice_is_checked_again(change, by, cause):
    table = Table("hostile-intent", range="1", seed=1)
    request = pressed(table)
    change(table)
    with refused(cause):
        table.do(request, by)


# Fog.


def in_fog(rows, **places):
    table = Table("hostile-intent", seed=1)
    table.map("\n".join(rows))
    table.option("fog", "on")
    table.join("Mara FFF777, Gun Combat-0, Revolver", at=places.pop("Mara"))
    for name, square in places.items():
        table.add(f"{name} FFF777, Cudgel", at=square)
    return table


@pytest.mark.parametrize(("door", "comes"), [("+", True), ("*", False)], ids=["shut", "locked"])
def test_foes_in_the_fog_who_hear_a_fight_join_it(door, comes):
    table = in_fog(["....#" + "." * 25, f"....{door}" + "." * 25], Mara="A1", Seen="C1", Near="G1", Far="AD1")
    table.option("autopilot", "foes")
    table.initiative("6 1 1 1")
    assert "Near" not in table.do(Act(command="attack", target="Seen", rolled="1 1 1"), ANN).public
    table.next(by=ANN)
    assert [table[name].hidden for name in ("Near", "Far")] == [not comes, True]
    assert table.where("Far") == "AD1"


def test_without_the_autopilot_the_referee_is_only_told_who_hears():
    table = in_fog(["....#...", "....+..."], Mara="A1", Seen="C1", Near="G1")
    table.initiative("6 1 1")
    told = table.attack("Mara", "Seen", "1 1 1")
    assert ("heard by Near" in told.text, "heard" in told.public) == (True, False)
    table.next()
    assert table.where("Near") == "G1"


def test_auto_explores_until_it_finds_the_foe():
    table = in_fog(["....#...#....", "....+...#....", "....#...+....", "....#...#...."], Mara="A1", Lurker="M1")
    table.initiative("6 1")
    told = ""
    while table["Lurker"].hidden:
        told += table.do(Auto(), ANN).public
        assert table.scene.fight.round < 6
    assert "Exploring" in told


def test_auto_stops_exploring_when_all_is_seen():
    table = in_fog(["....", "...."], Mara="A1")
    table.initiative("6")
    assert "Mara waits" in table.do(Auto(), ANN).public


@pytest.mark.parametrize("key", KEYS)
def test_listing_choices_changes_nothing(key):
    scenario = ruleset(key).catalogue.scenario
    table = Table(key, range=scenario.range, seed=1)
    table.join(scenario.players[0])
    table.add(scenario.players[1])
    table.initiative()
    before = table.scene.encounter.model_dump_json()
    assert buttons.labels(table)
    assert buttons.menu(table, "attack").offers
    assert table.scene.encounter.model_dump_json() == before
