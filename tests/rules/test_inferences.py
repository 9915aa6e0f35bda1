"""What players must not be able to infer of the hidden, and what the referee must be told of them."""

import pytest

from rules.engine.report import Viewer
from rules.files.encounters.replay import Move, is_secret_from, replayed
from rules.games.registry import KEYS
from rules.menus.steps import steps_for
from rules.requests.pools import ChangePool
from rules.requests.revealing import Reveal
from tests.rules.table import ANN, Table


def corridor(rules="generic"):
    """Mara is at A1. Only D3 can be seen from D1."""
    table = Table(rules, seed=1)
    table.option("fog", "on")
    table.map("......../###.####/###.#...")
    table.join("Mara", at="A1")
    return table


def test_the_first_foe_found_has_the_first_number():
    table = corridor()
    table.add("Bandit, HP 5", count=3, at="F3-H3")
    table.add("Bandit, HP 40", at="D3")
    told = table.act("Mara", "move", destination="D1", by=ANN)
    assert "In sight: Bandit 1 at D3" in told.public
    assert "Bandit 4" not in told.public
    assert "Bandit 4 and Bandit 1 have traded names" in told.text
    assert (table["Bandit 1"].sheet.hp.full, table["Bandit 4"].sheet.hp.full) == (40, 5)


@pytest.mark.parametrize("how", ["reveal", "edit", "attack", "add"])
def test_so_has_one_who_comes_to_light_in_any_other_way(how):
    table = Table("generic", seed=1)
    table.join("Mara")
    table.add("Bandit, HP 5", count=3, hidden=True)
    told = {
        "reveal": lambda: table.do(Reveal(name="Bandit 3")),
        "edit": lambda: table.edit("Bandit 3", "revealed"),
        "attack": lambda: table.attack("Bandit 3", "Mara"),
        "add": lambda: table.add("Bandit, HP 5"),
    }[how]()
    assert [who.name for who in table.scene.in_the_open] == ["Mara", "Bandit 1"]
    assert "Bandit 3" not in told.public
    assert told.report.private, "the command's options hold the old number"


def test_numbers_that_count_nothing_are_kept():
    table = Table("generic")
    table.add("Agent 12, HP 5", hidden=True)
    table.add("Agent 47, HP 5", hidden=True)
    assert "Revealed: Agent 47" in table.do(Reveal(name="Agent 47")).public


@pytest.mark.parametrize("change", ["Temp =5", "=25", "Slots -1"])
def test_a_private_change_that_does_not_show_is_not_posted(change):
    table = Table("generic")
    table.add("Ogre, HP 20, Slots 3/3")
    assert table.do(ChangePool(who="Ogre", change=change)).public == ""
    assert "Ogre is down" in table.do(ChangePool(who="Ogre", change="=0")).public


@pytest.mark.parametrize(("rules", "gun"), [("hostile-intent", "Rifle"), ("megatraveller", "Revolver")])
def test_the_buttons_of_a_concealed_foe_do_not_show_that_its_gun_is_empty(rules, gun):
    table = Table(rules, seed=1)
    table.map("." * 40)
    table.join("Mara", at="AN1")
    table.add(f"Pirate, {gun}", at="A1")
    table.initiative()
    while table.turn != "Pirate":
        table.next()
    loaded = steps_for(table.scene)
    assert "Attack" in [step.label for row in loaded for step in row]
    table.edit("Pirate", f"{gun} Shots 0")
    assert steps_for(table.scene) == loaded


def blast(by):
    table = Table("hostile-intent", seed=1)
    table.map("." * 20)
    table.join("Mara 777777, Frag Grenade", at="A1")
    table.add("Lurker 111777", at="K1", hidden=True)
    return table, table.attack("Mara", "K1", rolled="6 6 6 6 6 6 6", dm=10, by=by)


def test_the_referee_hears_at_their_next_command_that_a_blast_killed_a_hidden_foe():
    table, told = blast(by=ANN)
    assert "Lurker" not in told.seen_by(Viewer(ANN))
    told = table.rest("1 min")
    assert "Out of the players' sight, Lurker is dead" in told.text
    assert "Lurker" not in told.public
    assert "Lurker" not in table.rest("1 min").text


def test_the_referee_hears_once_that_blasts_wounded_a_hidden_foe():
    table = Table("hostile-intent", seed=1)
    table.map("." * 20)
    table.join("Mara 777777, Frag Grenade x2", at="A1")
    table.add("Lurker FFF777", at="K1", hidden=True)
    for _ in range(2):
        assert "Lurker" not in table.attack("Mara", "K1", rolled="6 6 1 1 1 1 1", dm=10, by=ANN).seen_by(Viewer(ANN))
    told = table.rest("1 min")
    assert "Out of the players' sight, Lurker is injured." in told.text
    assert "Lurker" not in told.public
    assert "Lurker" not in table.rest("1 min").text


def test_the_referee_hears_that_a_hidden_foe_stands_when_the_fight_looks_won():
    table = Table("generic", seed=1)
    table.join("Mara")
    table.add("Ogre, HP 1")
    table.add("Lurker", hidden=True)
    table.initiative()
    for told in (table.damage("Ogre", 1), table.end_fight()):
        assert "Hidden, and still standing: Lurker." in told.text
        assert "Lurker" not in told.public


def moves(table, *requests):
    made = []
    for request in requests:
        before = table.scene
        report = request().report
        made.append((Move(before, table.scene), report))
    return made


@pytest.mark.parametrize("rules", KEYS)
def test_secret_moves_replayed_first_are_kept_without_the_players_action(rules):
    table = corridor(rules)
    table.add("Lurker", at="F3")
    own, *others = moves(
        table,
        lambda: table.act("Mara", "move", destination="B1", by=ANN),
        lambda: table.move("Lurker", "H3"),
        lambda: table.add("Spider", at="G3"),
        lambda: table.add("Guard", at="H1"),
    )
    assert [is_secret_from(Viewer(ANN), *each) for each in others] == [True, True, False]
    table.scene = replayed(own[0].before, [others[0][0], others[1][0], own[0]])[-1]
    assert [table.where(name) for name in ("Mara", "Lurker", "Spider")] == ["A1", "H3", "G3"]


@pytest.mark.parametrize(("hidden", "label"), [(False, "Pirate: Drive Ghost"), (True, "Pirate: Attack Mara")])
def test_the_blue_button_of_a_driver_in_the_open_names_no_hidden_vehicle(hidden, label):
    table = Table("hostile-intent")
    table.map(size="30x3")
    table.join("Mara 777777", at="A1")
    table.add("Pirate 777777, Revolver")
    table.vehicle("ATV", name="Ghost", driver="Pirate", hidden=hidden, at="J2")
    table.initiative("1 6")
    assert steps_for(table.scene)[0][0].label == label
