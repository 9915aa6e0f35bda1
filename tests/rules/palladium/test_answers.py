import pytest

from rules.requests.editing import ChangeSheet, Edit
from rules.requests.flow import TimeOut
from rules.requests.roster import Remove
from tests.rules.table import ANN, BO, REFEREE, refused


def stab(table, strike=10, target="Reyes", then="", who="Rebel", **options):
    """A hit on the body for 4."""
    return table.attack(who, target, f"{strike} 3 4 {then}", weapon="Knife", **options)


def shoot(table, target="Reyes", then=""):
    return table.attack("Rebel", target, f"10 3 1 1 1 1 1 {then}", weapon="Battle Rifle")


def waiting(table):
    return table.scene.encounter.waiting


def buttons(table):
    return {each.action.name: each.allowed for each in table.rules.defence.answers(table.scene, waiting(table)[0])}


@pytest.mark.parametrize("answer", ["dodge", "parry"])
def test_a_defence_must_equal_the_strike(table, answer):
    table.edit("Reyes", f"{answer} +2")
    stab(table)
    table.command(answer, rolled="8")
    assert "unhurt" in table.status("Reyes")
    stab(table)
    table.command(answer, rolled="7 1")
    assert "Body HP 18/20 SDC 36/40" in table.status("Reyes")


def test_only_a_natural_20_stops_a_natural_20_and_it_stops_anything(table):
    stab(table, 20, dm=30)
    assert table.command("parry", rolled="20").roll("parry").verdict == "parries, a natural 20"
    stab(table, 20)
    assert "fails to parry" in table.command("parry", rolled="19 1", dm=30).text


def test_a_parry_is_free_and_a_dodge_costs_an_attack_then_borrows(fight):
    fight.edit("Reyes", "Attacks 1")
    for answer, shown in [("parry", "Attacks 1/1"), ("dodge", "Attacks 0/1"), ("dodge", "Attacks 0/1 · Borrowed 1")]:
        stab(fight)
        fight.command(answer, rolled="20")
        assert fight.status("Reyes").endswith(shown)
    stab(fight)
    assert buttons(fight) == {"dodge": False, "parry": True, "take it": True}
    with refused("borrowed all"):
        fight.command("dodge")


def test_with_no_turn_order_a_dodge_is_free(table):
    table.edit("Reyes", "Attacks 1, Defence dodge")
    for _ in range(3):
        shoot(table, then="20")
    assert "unhurt" in table.status("Reyes")


def test_players_are_asked_and_the_referees_combatants_parry(table):
    assert "Defence ask" in table.status("Reyes")
    assert "Defence parry" in table.status("Rebel")
    assert "Rebel stops Reyes's attack" in stab(table, who="Reyes", target="Rebel", then="10").text


def test_a_standing_order_is_free_at_any_time_and_takes_a_hit_it_cannot_meet(fight):
    fight.option("strict", "on")
    fight.next()
    fight.act(None, "standing order", situation="parry", by=ANN)
    assert "Attacks 3/4" in fight.status("Reyes")
    shoot(fight, then="1")
    assert "Body HP 18/20 SDC 35/40" in fight.status("Reyes")
    with refused("ask, parry, dodge or take it"):
        fight.act("Reyes", "standing order")


@pytest.mark.parametrize("state", ["unconscious", "coma"])
@pytest.mark.parametrize("order", ["ask", "dodge"])
def test_the_helpless_take_the_hit(table, state, order):
    table.edit("Reyes", f"{state}, Defence {order}")
    stab(table, then="1")
    assert "SDC 36/40" in table.status("Reyes")


def test_the_unaware_take_the_hit(table):
    stab(table, then="1", situation="unaware")
    table.effect("Reyes", "unaware")
    stab(table, then="1")
    assert "SDC 32/40" in table.status("Reyes")


def test_a_hit_waits_with_its_dice_unseen_and_a_miss_does_not(fight):
    fight.attack("Rebel", "Reyes", "4")
    assert not waiting(fight)
    told = shoot(fight)
    assert [line.text for line in told.report.lines if line.sum] == ["Strike"]
    assert "Strike: = 10 hit" in told.public
    assert waiting(fight)[0].prompt == "Battle Rifle, strike 10"
    assert buttons(fight) == {"dodge": True, "parry": False, "take it": True}
    assert "unhurt" in fight.status("Reyes")
    assert "Shots 28/30" in fight.status("Rebel")
    assert "Attacks 2/4" in fight.status("Rebel")


def test_a_failed_dodge_shows_the_stored_dice(table):
    stab(table)
    told = table.command("dodge", rolled="2 1")
    assert (told.roll("location").faces, told.roll("damage").faces) == ([3], [4])


def test_a_dodged_hit_shows_neither_location_nor_damage(table):
    stab(table)
    rolls = [(line.kind, line.text) for line in table.command("dodge", rolled="20").report.lines if line.sum]
    assert rolls == [("roll", "Reyes's dodge"), ("moot", "Location"), ("moot", "Damage")]


def test_the_defenders_dice_do_not_go_on_an_attack_that_waits(table):
    with pytest.raises(AssertionError, match="left over and ignored: 20"):
        stab(table, then="20")


def test_a_time_out_parries_a_blade_and_dodges_a_bullet(table):
    stab(table)
    assert "Reyes parries" in table.do(TimeOut(waiting=[waiting(table)[0].id], rolled="10")).text
    shoot(table)
    assert "Reyes dodges" in table.do(TimeOut(waiting=[waiting(table)[0].id], rolled="20")).text
    assert not waiting(table)


def test_a_new_standing_order_answers_unless_it_is_ask(table):
    stab(table)
    table.act(None, "standing order", situation="ask", by=ANN)
    assert waiting(table)
    assert "Reyes dodges" in table.act(None, "standing order", situation="dodge", by=ANN, rolled="10").text
    assert not waiting(table)


def test_a_referees_standing_order_is_for_whoever_waits(table):
    stab(table)
    assert "Reyes's standing order: parry" in table.act(None, "standing order", situation="parry", rolled="10").text


def test_an_answer_is_never_off_turn_and_is_given_once(fight):
    fight.option("strict", "on")
    fight.next()
    stab(fight)
    button = waiting(fight)[0].id
    fight.command("parry", by=ANN, rolled="10", answering=button)
    with refused("no longer waiting"):
        fight.command("parry", by=ANN, answering=button)
    with refused("No attack is waiting"):
        fight.act("Reyes", "take it")


def test_a_wrong_answer_is_refused(table):
    table.join("Doc", BO)
    shoot(table)
    with refused("not yours"):
        table.command("dodge", by=BO)
    with refused("melee attack can be parried. The attack still waits for an answer: dodge or take it"):
        table.command("parry", by=ANN)
    with refused("Only an explosive"):
        table.act(None, "smother", by=ANN)


@pytest.fixture
def mobbed(table):
    """Three hits wait on Reyes, at strikes of 11, 12 and 13."""
    table.add("Mob, Knife", count=3)
    table.attack("Mob 1-3", "Reyes", "11 3 1  12 3 2  13 3 3")
    return table


def test_several_hits_are_answered_in_order(mobbed):
    with refused("earlier hit to answer first: Knife, strike 11"):
        mobbed.command("parry", answering=waiting(mobbed)[1].id)
    assert [mobbed.command("parry", rolled="20").roll("parry").goal for _ in range(3)] == [11, 12, 13]


def test_one_who_is_knocked_out_takes_the_hits_that_still_wait(mobbed):
    mobbed.act(None, "take it", rolled="100  20 1 1 1  1  1")
    assert not waiting(mobbed)
    assert "SDC 34/40" in mobbed.status("Reyes")


def test_a_standing_order_answers_every_hit(mobbed):
    mobbed.act("Reyes", "standing order", situation="parry", rolled="11 12 13")
    assert not waiting(mobbed)


@pytest.mark.parametrize(
    "blocked",
    [
        lambda table: table.attack("Dummy", "Reyes"),
        lambda table: table.attack("Reyes", "Dummy"),
        lambda table: table.command("reload", "Reyes"),
        lambda table: table.command("delay", "Reyes"),
        lambda table: table.heal("Rebel", "Reyes"),
        lambda table: table.act("Reyes", "move"),
        lambda table: table.next(),
        lambda table: table.rest("1 min"),
        lambda table: table.damage("Reyes", 1),
        lambda table: table.end_fight(),
    ],
)
def test_what_concerns_the_defender_waits_for_the_answer(fight, blocked):
    stab(fight)
    with refused("waiting for an answer from Reyes"):
        blocked(fight)


@pytest.fixture
def carried_over(table):
    """Rebel's hit on Reyes still waits as her turn begins."""
    table.initiative("10 15 5")
    stab(table)
    table.next()
    return table


def test_dodging_a_hit_from_an_earlier_turn_leaves_the_defender_their_turn(carried_over):
    carried_over.command("dodge", rolled="20")
    assert "already spent" not in carried_over.attack("Reyes", "Dummy", "1").text


def test_a_turn_is_passed_over_if_the_answer_leaves_no_attack_for_it(carried_over):
    carried_over.edit("Reyes", "Attacks 1")
    carried_over.command("dodge", rolled="20")
    assert [who.name for who in carried_over.scene.actors(carried_over.scene.turn)] == ["Dummy"]


def test_checks_and_edits_work_while_a_hit_waits(table):
    stab(table)
    table.edit("Dummy", "Climb 40%")
    assert "succeeds" in table.command("check", "Dummy", skill="Climb", rolled="40").text
    table.act("Dummy", "standing order", situation="dodge")
    assert len(waiting(table)) == 1


def test_removing_the_victim_drops_the_hit(table):
    stab(table)
    table.do(Remove(name="Reyes"))
    assert not waiting(table)


@pytest.mark.parametrize("vanish", [lambda t: t.do(Remove(name="Rebel")), lambda t: t.edit("Rebel", "hidden")])
def test_a_hit_outlasts_its_attacker_who_is_then_not_named(table, vanish):
    stab(table)
    vanish(table)
    told = table.act(None, "take it", by=ANN, rolled="1")
    assert "Reyes is hit by the Knife" in told.public
    assert "Rebel" not in told.public
    assert "SDC 36/40" in table.status("Reyes")


def test_a_time_out_takes_a_bullet_that_cannot_be_dodged(fight):
    fight.edit("Reyes", "Attacks 0/4, Borrowed 4")
    shoot(fight)
    assert "Reyes is hit" in fight.do(TimeOut(waiting=[waiting(fight)[0].id], rolled="1")).text


@pytest.mark.parametrize(
    ("change", "by", "outcome"),
    [
        (Edit(name="Reyes", change="Defence dodge", rolled="20"), REFEREE, "Reyes dodges"),
        (ChangeSheet(change="Defence dodge", rolled="20"), ANN, "Reyes dodges"),
        (Edit(name="Reyes", change="unconscious", rolled="1"), REFEREE, "Reyes is hit"),
    ],
)
def test_an_edit_that_leaves_nothing_to_ask_answers_the_waiting_hit_in_public(table, change, by, outcome):
    shoot(table)
    told = table.do(change, by)
    assert outcome in told.public
    assert "Now " not in told.public
    assert not waiting(table)
