import pytest

from tests.rules.every_plan import every_plan
from tests.rules.table import ANN, REFEREE, refused


@pytest.fixture
def reloading(fight):
    """The article's example: 9 seconds, so one Short Action is owed."""
    fight.edit("Cooley", "Derringer Shots 0/2")
    fight.command("reload", "Cooley", weapon="Derringer", rolled="4 4 3")
    return fight


@pytest.mark.parametrize(
    ("seconds", "shown"), [(3, "Actions 1/2"), (4, "Actions 0/2"), (7, "Roundtime 1"), (13, "Roundtime 3")]
)
def test_three_seconds_are_a_short_action_rounded_up(fight, seconds, shown):
    fight.act("Cooley", "task", situation=f"seconds {seconds}")
    assert shown in fight.status("Cooley")


def test_a_task_takes_effect_when_paid_off(reloading, next_round):
    next_round(reloading)
    assert "Derringer Shots 0/2" in reloading.status("Cooley")
    reloading.next()
    assert "Derringer Shots 2/2" in reloading.status("Cooley")


def test_with_no_turn_order_a_task_moves_the_clock(table):
    table.act("Cooley", "task", situation="seconds 10")
    assert (table.scene.clock, table["Cooley"].sheet.job) == (10, None)


@pytest.mark.parametrize("how", ["end", "rest"])
def test_the_end_of_the_fight_or_a_rest_sees_it_out(reloading, how):
    reloading.end_fight() if how == "end" else reloading.rest("3 s")
    assert ("Derringer Shots 2/2" in reloading.status("Cooley"), reloading.scene.clock) == (True, 3)


def test_players_see_a_foes_roundtime(fight):
    fight.next()
    fight.act("Thug", "task", situation="seconds 9")
    assert "Roundtime 1" in fight.status("Thug", by=ANN)


def test_a_crossbow_takes_two_seconds_an_increment(table):
    table.edit("Cooley", "Crossbow, Crossbow-2, Crossbow Shots 0/1")
    table.command("reload", "Cooley", weapon="Crossbow", rolled="4 4 3")
    assert table.scene.clock == (11 - 3) * 2


def test_only_a_gun_in_hand_with_room_is_reloaded(table):
    with refused("fully loaded"):
        table.command("reload", "Cooley")
    with refused("needs no reloading"):
        table.command("reload", "Goon")
    with refused("how long"):
        table.act("Cooley", "task")


def test_the_action_left_over_may_be_used(reloading, next_round):
    reloading.option("strict", "on")
    next_round(reloading)
    reloading.attack("Cooley", "Thug", "1 1")
    assert "Derringer Shots 1/2" in reloading.status("Cooley")
    assert "Actions 0/2" in reloading.status("Cooley")


def test_only_a_free_move_is_allowed_meanwhile(reloading):
    with refused("roundtime"):
        reloading.attack("Cooley", "Thug", weapon="Revolver")
    reloading.option("strict", "on")
    assert "quarter rate" in reloading.act("Cooley", "move").text
    reloading.option("strict", "off")
    reloading.next()
    with refused("roundtime"):
        reloading.command("dodge", "Cooley")


def test_with_none_left_over_the_turn_is_gone(fight, next_round):
    fight.act("Cooley", "task", situation="seconds 12")
    next_round(fight)
    with refused("last of"):
        fight.attack("Cooley", "Thug")
    assert "quarter rate" in fight.act("Cooley", "move").text
    with refused("last of"):
        fight.attack("Cooley", "Thug")


def test_off_turn_nothing_is_paid(fight, next_round):
    fight.next()
    fight.act("Thug", "task", situation="seconds 9")
    next_round(fight)
    with refused("roundtime"):
        fight.attack("Thug", "Cooley")


def test_abort_opens_a_turn_and_loses_the_time(reloading, next_round):
    with refused("first action"):
        reloading.act("Cooley", "abort")
    reloading.next()
    with refused("first action"):
        reloading.act("Cooley", "abort")
    next_round(reloading)
    reloading.act("Cooley", "abort")
    assert "Actions 2/2" in reloading.status("Cooley")
    assert reloading.command("reload", "Cooley", rolled="5 4  4 4 3").roll("Determination").total == 11
    assert "Roundtime 1" in reloading.status("Cooley")


def test_a_hit_fails_the_task_but_one_that_armour_stops_does_not(reloading):
    reloading.edit("Cooley", "Cloth")
    reloading.attack("Thug", "Cooley", "3 3")
    assert "Roundtime 1" in reloading.status("Cooley")
    reloading.attack("Thug", "Cooley", "4 4")
    assert "Roundtime" not in reloading.status("Cooley")
    assert "Derringer Shots 0/2" in reloading.status("Cooley")


def test_cooley_is_shot_twice_and_gives_up_reloading(reloading, next_round):
    reloading.damage("Cooley", 1)
    reloading.act("Cooley", "drop")
    next_round(reloading)
    reloading.act("Cooley", "pick up")
    assert "cannot face" in reloading.command("reload", "Cooley", rolled="2 3").text
    reloading.option("strict", "on")
    assert "Cooley moves" in reloading.act("Cooley", "move").text


def test_a_pause_keeps_the_time_paid(reloading, next_round):
    with refused("Only a referee"):
        reloading.act("Cooley", "pause", by=ANN)
    reloading.act(None, "pause", target="Cooley")
    reloading.damage("Cooley", 1)
    next_round(reloading)
    reloading.attack("Cooley", "Thug", "1 1", weapon="Revolver")
    reloading.command("reload", "Cooley", weapon="Derringer")
    assert "Derringer Shots 2/2" in reloading.status("Cooley")


def test_pausing_again_resumes(reloading):
    reloading.act("Cooley", "pause")
    assert "Roundtime" not in reloading.status("Cooley")
    reloading.act("Cooley", "pause")
    assert "Roundtime 1" in reloading.status("Cooley")


@pytest.mark.parametrize(("rolled", "open_to_him"), [("4 4 3", True), ("5 5 4", False), ("6 6 6", False)])
def test_choices_foresee_the_payment_without_making_it(fight, next_round, rolled, open_to_him):
    fight.edit("Cooley", "Revolver Shots 0/6")
    fight.command("reload", "Cooley", rolled=rolled)
    next_round(fight)
    before = fight.scene.encounter.model_dump_json()
    plans = list(every_plan(fight.scene, fight["Cooley"], fight.scene.viewer(REFEREE)))
    shots = {plan.cost for plan in plans if plan.threat and plan.threat.weapon == "Revolver"}
    assert shots == ({1} if open_to_him else set())
    assert {plan.cost for plan in plans if plan.order.action.name == "move"} == {int(open_to_him)}
    assert "reload" not in {plan.order.action.name for plan in plans}
    assert fight.scene.encounter.model_dump_json() == before


def test_first_aid_about_to_take_effect_is_not_given_twice(fight, next_round):
    fight.damage("Goon", 2)
    fight.heal("Cooley", "Goon", rolled="6 6  1 1 1")
    next_round(fight)
    with refused("already helped"):
        fight.heal("Cooley", "Goon")


def test_the_hidden_pay_as_the_round_begins(fight, next_round):
    fight.add("Lurker 777777, Pistol-1, Revolver, Shots 0/6", hidden=True, rolled="3 3")
    fight.command("reload", "Lurker", rolled="4 4 3")
    assert "Roundtime 1" in fight.status("Lurker")
    next_round(fight)
    assert "Shots 6/6" in fight.status("Lurker")
    assert "Actions 1/2" in fight.status("Lurker")
