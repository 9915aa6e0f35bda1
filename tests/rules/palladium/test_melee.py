import pytest

from rules.requests.roster import Remove
from rules.views.order import round_label
from tests.rules.table import Table, refused


def turns(table, count):
    seen = [table.turn]
    for _ in range(count - 1):
        table.next()
        seen.append(table.turn)
    return seen


def duel(one="A, Attacks 1", other="B, Attacks 1", rolled="15 10"):
    table = Table("palladium")
    table.add(one)
    table.add(other)
    table.initiative(rolled)
    return table


def test_initiative_adds_the_bonus_and_ties_go_in_the_order_added(table):
    table.edit("Dummy", "Initiative +3")
    table.initiative("10 10 8")
    assert "Initiative 11" in table.status("Dummy")
    assert turns(table, 3) == ["Dummy", "Reyes", "Rebel"]


def test_a_melee_is_15_seconds_and_initiative_is_rolled_anew():
    table = duel()
    table.next()
    table.next("3 17")
    assert (table.scene.clock, table.scene.fight.round, table.turn) == (15, 2, "B")


def test_the_surprised_go_last_in_every_pass_of_the_first_melee_only(table):
    table.edit("everyone", "Attacks 2")
    table.edit("Dummy", "Initiative -5")
    table.initiative("18 20 1", surprised="Reyes, Rebel")
    assert "Initiative 20" in table.status("Rebel")
    assert turns(table, 6) == ["Dummy", "Rebel", "Reyes"] * 2
    table.next("18 20 1")
    assert table.turn == "Rebel"


def test_the_surprised_keep_their_turn_when_the_one_before_is_removed(table):
    table.edit("Dummy", "Initiative -5")
    table.initiative("18 20 1", surprised="Reyes")
    table.next()
    table.do(Remove(name="Dummy"))
    assert (table.turn, table.scene.fight.lap) == ("Reyes", 1)


def test_the_surprised_cannot_defend_until_their_first_turn(table):
    table.initiative("20 10 5", surprised="Reyes")
    assert "Reyes is surprised" in table.attack("Rebel", "Reyes", "10 3 1 1", weapon="Punch").text
    turns(table, 3)
    table.attack("Rebel", "Reyes", "10 3 1", weapon="Punch")
    assert table.scene.encounter.waiting


def test_the_surprised_defend_early_in_the_second_pass(table):
    table.initiative("20 10 5", surprised="Reyes")
    assert turns(table, 4)[-1] == "Rebel"
    table.attack("Rebel", "Reyes", "10 3 1", weapon="Punch")
    assert table.scene.encounter.waiting


def test_play_goes_in_passes_until_nobody_has_an_attack():
    table = duel("A, Attacks 1", "B, Attacks 3")
    assert turns(table, 4) == ["A", "B", "B", "B"]
    assert round_label(table.scene, table.scene.fight) == "Round 1 · Pass 3"
    table.next("15 10")
    assert round_label(table.scene, table.scene.fight) == "Round 2 · Pass 1"
    assert "Attacks 3/3" in table.status("B")


def test_next_forfeits_an_attack_only_if_the_turn_spent_none(fight):
    fight.attack("Reyes", "Dummy", "1")
    assert "forfeits" not in fight.next().text
    assert "Rebel forfeits an attack" in fight.next().text
    assert "Attacks 3/4" in fight.status("Reyes")
    assert "Attacks 3/4" in fight.status("Rebel")


def test_a_dodge_on_ones_own_turn_is_that_turns_attack(fight):
    fight.attack("Rebel", "Reyes", "10 3 1", weapon="Punch")
    fight.command("dodge", rolled="20")
    fight.next()
    assert "Attacks 3/4" in fight.status("Reyes")


def test_attacks_refill_less_those_borrowed():
    table = duel("A, Attacks 1", "B, Attacks 3")
    table.edit("B", "Attacks 0/3, Borrowed 2")
    table.next("15 10")
    assert "Attacks 1/3" in table.status("B")
    assert "Borrowed" not in table.status("B")


def test_the_unconscious_are_passed_over_and_one_who_wakes_joins_the_next_melee():
    table = duel("A, Attacks 2", "B, Attacks 2")
    table.edit("B", "Wakes in 10 s")
    table.rest("10 s")
    assert "unconscious" not in table.status("B")
    assert turns(table, 2) == ["A", "A"]
    table.next("1 20")
    assert table.turn == "B"
    assert "Attacks 2/2" in table.status("B")


def test_one_woken_with_no_initiative_gets_no_turn_with_their_side(table):
    table.option("turns", "sides")
    table.edit("Dummy", "unconscious")
    table.initiative("1 20")
    table.edit("Dummy", "awake")
    assert "Rebel forfeits" in table.next().text


def test_one_brought_out_of_a_coma_joins_the_next_melee(fight):
    fight.edit("Dummy", "coma")
    fight.heal("Reyes", "Dummy", "coma care", rolled="1 1 1")
    assert "Attacks 0/4" in fight.status("Dummy")


def test_only_the_conscious_roll_initiative(table):
    table.edit("Rebel", "unconscious")
    table.initiative("5 9")
    assert (table["Rebel"].initiative, table["Dummy"].initiative) == (None, 9)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"target": "Dummy", "rolled": "1"}),
        ("reload", {}),
        ("act", {"action": "move"}),
        ("act", {"action": "stand"}),
        ("act", {"action": "pick up"}),
    ],
)
def test_each_action_costs_one_attack(fight, command, options):
    fight.edit("Reyes", "Shots 3/30, Knife dropped")
    fight.effect("Reyes", "prone")
    fight.command(command, "Reyes", **options)
    assert "Attacks 3/4" in fight.status("Reyes")


def test_the_count_stops_at_0_and_going_beyond_is_flagged(fight):
    fight.edit("Reyes", "Attacks 0/4")
    assert "no attacks left" in fight.attack("Reyes", "Dummy", "1").text
    assert "Attacks 0/4" in fight.status("Reyes")
    assert "Borrowed" not in fight.status("Reyes")


def test_strict_allows_one_attack_a_turn(fight):
    fight.option("strict", "on")
    fight.attack("Reyes", "Dummy", "1")
    with refused("already spent this turn's attack"):
        fight.attack("Reyes", "Dummy")


def test_with_no_turn_order_attacks_are_not_counted(table):
    table.option("strict", "on")
    for _ in range(6):
        table.attack("Reyes", "Dummy", "1")
    assert "Attacks" not in table.status("Reyes")


def test_delay_moves_an_unspent_turn_once_in_that_pass_only(fight):
    fight.command("delay", "Reyes", to=7)
    assert turns(fight, 2) == ["Rebel", "Reyes"]
    assert "Attacks 4/4" in fight.status("Reyes")
    with refused("already delayed"):
        fight.command("delay", "Reyes")
    assert turns(fight, 3) == ["Reyes", "Dummy", "Reyes"]
    fight.command("delay", "Reyes")
    assert turns(fight, 3) == ["Rebel", "Dummy", "Reyes"]


def test_a_spent_turn_cannot_be_delayed(fight):
    fight.act("Reyes", "move")
    with refused("nothing to delay"):
        fight.command("delay", "Reyes")


def test_aiming_and_vehicles_are_refused(table):
    with refused("counts as aimed"):
        table.command("aim", "Reyes")
    with refused("no vehicles"):
        table.vehicle("Jeep")
    with refused("no vehicles"):
        table.command("vehicle-turn", "Reyes")
    assert table.attack("Reyes", "Dummy", "1", situation="aimed").modifiers("strike") == {}


def test_reload_fills_the_gun_that_needs_it(table):
    with refused("fully loaded"):
        table.command("reload", "Reyes")
    table.edit("Reyes", "Shots 0/30")
    with refused("no shots left"):
        table.attack("Reyes", "Dummy")
    table.attack("Reyes", "Dummy", "1", weapon="Knife")
    with refused("needs no reloading"):
        table.command("reload", "Reyes", weapon="Knife")
    table.command("reload", "Reyes")
    assert "Battle Rifle Shots 30/30" in table.status("Reyes")


def test_a_move_can_set_the_range(table):
    table.act("Reyes", "move", target="Dummy", range="2")
    assert table.attack("Reyes", "Dummy", "1").modifiers("strike") == {"point blank": 2}
    with refused("give both"):
        table.act("Reyes", "move", range="2")


def test_on_a_sides_turn_each_member_has_one_attack(table):
    table.option("turns", "sides")
    table.option("strict", "on")
    table.initiative("5 20", surprised="foes")
    assert turns(table, 2) == ["party", "foes"]
    table.attack("Rebel", "Reyes", "1")
    with refused("already spent"):
        table.attack("Rebel", "Reyes")
    table.next()
    assert all("Attacks 3/4" in table.status(name) for name in ("Reyes", "Rebel", "Dummy"))


def test_a_new_fight_starts_with_every_attack(fight):
    fight.edit("Reyes", "Attacks 0/4, Borrowed 2")
    fight.end_fight()
    fight.initiative("15 10 5")
    assert "Attacks 4/4" in fight.status("Reyes")
