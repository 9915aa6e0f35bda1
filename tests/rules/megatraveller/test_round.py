import pytest

from tests.rules.table import ANN, refused


def test_initiative_adds_dex_and_tactics_and_ties_go_as_added(table):
    table.edit("Goon", "Tactics-2, DEX 10")
    table.initiative("3 3  3 3  2 2")
    assert [table[name].initiative for name in ("Cooley", "Thug", "Goon")] == [7, 7, 8]
    order = [table.turn, *(table.next() and table.turn for _ in range(3))]
    assert order == ["Goon", "Cooley", "Thug", "Goon"]


def test_the_dead_and_the_beaten_do_not_roll(table):
    table.edit("Thug", "dead")
    table.edit("Goon", "unconscious")
    table.initiative("3 3")
    assert (table["Thug"].initiative, table["Goon"].initiative) == (None, None)


@pytest.mark.parametrize("state", ["unconscious", "dead", "stunned"])
def test_next_passes_over_the_senseless(fight, state):
    fight.effect("Thug", state) if state == "stunned" else fight.edit("Thug", state)
    fight.next()
    assert fight.turn == "Goon"


def test_the_surprised_lose_round_one_and_are_unaware(table, needs):
    table.initiative("1 1  6 6  5 5", surprised="foes")
    assert (table.turn, needs(range="1")[0]) == ("Cooley", 7)
    table.next()
    assert (table.turn, needs(range="1")[0]) == ("Thug", 11)


def test_a_turn_is_two_short_actions(fight, next_round):
    fight.option("strict", "on")
    fight.act("Cooley", "move", target="Thug", range="close")
    assert "Actions 1/2" in fight.status("Cooley")
    with refused("only 1 Short Action"):
        fight.attack("Cooley", "Thug", situation="cautious")
    assert "3 m" in fight.attack("Cooley", "Thug", "1 1").text
    with refused("no Short Action"):
        fight.attack("Cooley", "Thug")
    fight.option("strict", "off")
    assert "no Short Action" in fight.attack("Cooley", "Thug", "1 1").text
    next_round(fight)
    assert ("Actions 2/2" in fight.status("Cooley"), fight.scene.clock) == (True, 6)


def test_dropping_is_free_and_picking_up_is_not(fight):
    fight.attack("Cooley", "Thug", "1 1", weapon="Derringer")
    fight.act("Cooley", "drop")
    assert "Derringer dropped" in fight.status("Cooley")
    for command, options in (("attack", {"target": "Thug"}), ("reload", {})):
        with refused("pick up"):
            fight.command(command, "Cooley", **options)
    assert "Actions 1/2" in fight.status("Cooley")
    fight.act("Cooley", "pick up")
    assert "Actions 0/2" in fight.status("Cooley")
    assert "dropped" not in fight.status("Cooley")
    with refused("holds no Punch"):
        fight.act("Cooley", "drop", weapon="Punch")


def test_an_interrupt_takes_the_turn_and_next_resumes(fight):
    fight.act("Cooley", "move")
    assert fight.act("Goon", "interrupt", situation="moving 2", rolled="2 3").modifiers() == {"speed": 2}
    assert fight.turn == "Goon"
    fight.next()
    assert (fight.turn, "Actions 1/2" in fight.status("Cooley")) == ("Cooley", True)
    assert [fight.next() and fight.turn for _ in range(2)] == ["Thug", "Cooley"]


def test_who_may_interrupt_and_how_often(fight, next_round):
    fight.act("Goon", "interrupt", rolled="3 3")
    assert fight.turn == "Cooley"
    with refused("one try"):
        fight.act("Thug", "interrupt")
    fight.next()
    with refused("no turn still to come"):
        fight.act("Cooley", "interrupt")
    next_round(fight)
    fight.act("Thug", "interrupt", rolled="3 4")
    assert fight.turn == "Thug"


def test_delay_comes_before_any_action(fight):
    fight.command("delay", "Cooley", to=5)
    fight.command("delay", "Thug")
    assert fight.turn == "Cooley"
    fight.act("Cooley", "move")
    with refused("acted already"):
        fight.command("delay", "Cooley")
    assert [fight.next() and fight.turn for _ in range(3)] == ["Goon", "Thug", "Cooley"]


def test_aims_add_up_to_three_on_the_next_shot_at_that_target(table, needs):
    for _ in range(4):
        table.command("aim", "Cooley", target="Thug")
    assert "aim" not in needs(target="Goon")[1]
    assert table.attack("Cooley", "Thug", "1 1").modifiers()["aim"] == 3
    assert "aim" not in needs()[1]


def test_another_action_loses_the_aim(table, needs):
    table.command("aim", "Cooley", target="Thug")
    table.act("Cooley", "move")
    assert "aim" not in needs()[1]


def test_aimed_spends_both_actions(fight):
    assert fight.attack("Cooley", "Thug", "1 1", situation="aimed").modifiers()["aim"] == 1
    assert "Actions 0/2" in fight.status("Cooley")


def test_evading_doubles_speed_until_the_next_turn(fight, needs, next_round):
    fight.command("dodge", "Cooley")
    assert "Actions 1/2" in fight.status("Cooley")
    assert needs("Thug", "Cooley")[1]["target evading"] == -2
    assert needs("Thug", "Cooley", situation="target moving 2")[1]["target evading"] == -4
    next_round(fight)
    assert "evading" not in fight.status("Cooley")


def test_parry_and_vehicles_are_refused_with_advice(table):
    with refused("Block"):
        table.command("parry", "Cooley")
    with refused("no vehicles"):
        table.command("vehicle-turn", "Cooley")
    with refused("no vehicles"):
        table.vehicle("Air Raft")


def test_on_a_sides_turn_everybody_pays_roundtime_and_a_side_can_interrupt(table):
    table.option("turns", "sides")
    table.initiative("6 6  1 1")
    table.act("Thug", "interrupt", rolled="4 4")
    table.act("Thug, Goon", "task", situation="seconds 15")
    table.next()
    table.next(by=ANN)
    table.next(by=ANN)
    assert table.turn == "foes"
    table.next()
    assert all("Roundtime 1" in table.status(name) for name in ("Thug", "Goon"))


def test_a_group_shares_one_initiative(table):
    table.option("group-initiative", "on")
    table.add("Marine", count=2)
    table.initiative("1 1  1 1  1 1  5 5")
    assert table["Marine 1"].initiative == table["Marine 2"].initiative == 12
