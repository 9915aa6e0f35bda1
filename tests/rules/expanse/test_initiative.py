import pytest

from tests.rules.table import refused


@pytest.mark.parametrize(("rolled", "outcome"), [("6 2 2  6", "Kit spots Foe"), ("2 2 2  6", "Kit fails to spot Foe")])
def test_perception_against_control_and_a_tie_spots(table, rolled, outcome):
    table.edit("Kit", "Perception 3, Technology-2")
    table.edit("Foe", "Control 1")
    assert outcome in table.act("Kit", "spot", target="Foe", rolled=rolled).text


def test_spotting_tells_players_nothing_of_the_hidden(table):
    table.edit("Foe", "hidden")
    told = table.act("Kit", "spot", target="Foe", rolled="6 6  2 2")
    assert "revealed" in told.text
    assert not told.public


def test_the_surprised_miss_round_one_but_defend(table):
    table.initiative("9 1", surprised="Kit")
    assert table.turn == "Foe"
    assert "a tie defends" in table.attack("Foe", "Kit", "6 6  6 6").text
    assert "no action left" in table.command("aim", "Kit").text
    table.next()
    assert (table.scene.fight.round, table.turn) == (2, "Kit")


def test_initiative_adds_the_higher_stat_and_the_speciality_once_a_fight(table):
    table.edit("Kit", "Smarts 4, Control 3")
    table.edit("Foe", "Control 5, Initiative-5")
    table.initiative("7 3")
    assert table.turn == "Foe"
    table.next()
    table.next()
    assert (table.turn, table["Kit"].initiative, table["Foe"].initiative) == ("Foe", 11, 13)


def test_ties_go_to_the_higher_bonus_and_then_the_first_added(table):
    table.add("Quick, Control 4")
    table.initiative("5 5 3")
    order = []
    for _ in range(3):
        order.append(table.turn)
        table.next()
    assert order == ["Quick", "Kit", "Foe"]


def test_a_group_rolls_once_and_so_does_a_side(table):
    table.add("Mob, Size 30, Control 4")
    table.initiative("1 2 3")
    assert table["Mob"].initiative == 7
    table.end_fight()
    table.option("turns", "sides")
    table.initiative("4 3")
    assert (table.turn, table["Foe"].initiative) == ("foes", 7)


def test_a_round_is_six_seconds_with_one_action(fight):
    assert "already" not in fight.attack("Kit", "Foe", "2 2  2 2").text
    assert "no action left" in fight.command("dodge", "Kit").text
    fight.option("strict", "on")
    with refused("no action left"):
        fight.attack("Kit", "Foe")
    fight.command("check", "Kit", skill="Power", rolled="2 2")
    fight.next()
    fight.attack("Foe", "Kit", "2 2  2 2 2 2")
    fight.next()
    assert fight.scene.clock == 6
    fight.attack("Kit", "Foe", "2 2  2 2")


def test_actions_are_not_counted_with_no_turn_order(fight):
    fight.option("strict", "on")
    fight.command("aim", "Kit")
    fight.end_fight()
    for _ in range(2):
        assert "already" not in fight.command("dodge", "Kit").text


@pytest.mark.parametrize("state", ["down", "broken"])
def test_the_down_and_the_broken_are_passed_over(fight, state):
    fight.edit("Foe", state)
    fight.next()
    assert (fight.scene.fight.round, fight.turn) == (2, "Kit")
    with refused(f"Foe is {state}"):
        fight.attack("Foe", "Kit")


@pytest.mark.parametrize(("to", "count", "following"), [(None, 2, "Foe"), (5, 5, "Kit")])
def test_a_delay_lasts_for_the_fight(fight, to, count, following):
    fight.command("delay", "Kit", to=to)
    assert fight.turn == following
    fight.next()
    fight.next()
    assert (fight.scene.fight.round, fight.turn, fight["Kit"].initiative) == (2, following, count)


def test_a_delay_is_no_action_and_buys_none(fight):
    fight.option("strict", "on")
    fight.command("aim", "Kit")
    fight.command("delay", "Kit")
    fight.next()
    assert "aiming" in fight.status("Kit")
    with refused("no action left"):
        fight.attack("Kit", "Foe")
