"""Checks, initiative, and what a round allows."""

import pytest

from rules.requests.editing import ChangeSheet
from rules.requests.flow import SetInitiative
from rules.requests.roster import Remove
from tests.rules.table import ANN, BO, refused

PHASED = ["foes (move)", "party (move and attack)", "foes (attack)"]


def steps(table, count):
    """The turn now, and those that follow it in this round."""
    seen = [table.turn]
    for _ in range(count - 1):
        table.next()
        seen.append(table.turn)
    return seen


@pytest.mark.parametrize(("roll", "dm", "verb"), [(50, 0, "passes"), (51, 0, "fails"), (60, 10, "passes")])
def test_a_check_passes_at_or_under_the_score(duel, roll, dm, verb):
    assert f"Rex {verb}" in duel().command("check", "Rex", skill="dexterity", dm=dm, rolled=str(roll)).text


@pytest.mark.parametrize(("rolled", "verb"), [("30 26", "beats"), ("30 25", "loses to"), ("90 99", "beats")])
def test_a_contest_compares_margins(duel, rolled, verb):
    assert f"Rex {verb} Pirate" in duel().command("check", "Rex", skill="DEX", against="Pirate", rolled=rolled).text


def test_sta_is_tested_as_it_stands_and_a_foes_stays_concealed(duel):
    table = duel(pirate="STA 31/45")
    told = table.command("check", "Pirate", skill="STA", rolled="32")
    assert "fails" in told.public
    assert "31" in told.text
    assert "31" not in told.public


def test_only_what_is_on_the_sheet_is_checked_and_effects_count(duel):
    table = duel("Medical-2")
    with refused("tests a score"):
        table.command("check", "Rex", skill="Robotics")
    table.effect("Rex", "dazzled", dm=-10)
    assert table.command("check", "Rex", skill="RS", rolled="1").roll().goal == 50


def test_a_side_adds_its_best_able_im_rounded_up(duel):
    table = duel()
    table.add("Quick, RS 61")
    table.add("Sleeper, RS 100, unconscious")
    assert table.initiative("3 3").modifiers("foes") == {"IM": 7}


def test_each_round_is_rolled_anew(duel):
    table = duel()
    table.initiative("9 1")
    assert steps(table, 3) == PHASED
    table.next("1 9")
    assert table.turn == "party (move)"


def test_sides_roll_by_their_first_combatant_even_a_fallen_one(table):
    table.join("Gone, dead")
    table.add("Pirate")
    table.join("Rex")
    table.initiative("9 1")
    assert (table["Rex"].initiative, table["Pirate"].initiative) == (14, 6)


def test_a_side_with_nobody_able_is_passed_over(duel):
    table = duel(pirate="tangled")
    table.initiative("1")
    assert table.turn == "party (move and attack)"
    assert "Round 2" in table.next("1").text


def test_late_arrivals_do_not_roll_and_a_new_side_goes_last(duel):
    table = duel()
    table.initiative("4 5")
    table.add("Quick, RS 100")
    table.add("Beast, RS 100", side="beasts")
    assert table["Quick"].initiative == 10
    assert steps(table, 5) == ["foes (move)", "beasts (move)", *PHASED[1:], "beasts (attack)"]


@pytest.mark.parametrize(
    ("pirate", "rolled", "loser"),
    [
        ("RS 70", "5 4", "party"),
        ("RS 10, IM 7", "5 4", "party"),
        ("RS 61, IM 6", "5 5", "party"),
        ("RS 60", "5 5", "foes"),
    ],
)
def test_a_tie_goes_to_im_then_rs_then_the_first_added(duel, pirate, rolled, loser):
    table = duel(pirate=pirate)
    assert "A tie between party and foes" in table.initiative(rolled).public
    assert table.turn == f"{loser} (move)"


def test_an_expanded_tie_delays_no_damage(duel):
    table = duel()
    table.initiative("4 5")
    table.damage("Pirate", 45)
    with refused("dead"):
        table.attack("Pirate", "Rex")


def test_a_casualty_does_not_overturn_a_tie(duel):
    table = duel()
    table.join("Slow, RS 10")
    table.initiative("4 5")
    table.damage("Rex", 45)
    assert steps(table, 3) == PHASED


def test_the_order_of_steps_with_three_sides(duel):
    table = duel()
    table.add("Beast", side="beasts")
    table.initiative("9 5 1")
    assert steps(table, 5) == ["beasts (move)", *PHASED, "beasts (attack)"]


def test_a_step_ends_when_every_player_has_finished(duel):
    table = duel()
    table.join("Doc", by=BO)
    table.initiative("1 9")
    table.next(by=ANN)
    assert table.turn == "party (move)"
    table.next(by=BO)
    assert table.turn == "foes (move and attack)"


def test_phases_off_gives_one_step_each(duel):
    table = duel()
    table.option("phases", "off")
    table.initiative("9 1")
    assert steps(table, 2) == ["party (move and attack)", "foes (move and attack)"]


def test_a_step_allows_only_what_it_names(duel):
    table = duel()
    table.option("strict", "on")
    table.initiative("9 1")
    with refused("step for moving"):
        table.attack("Pirate", "Rex")
    steps(table, 3)
    with refused("step for attacking"):
        table.command("dodge", "Pirate")
    table.attack("Pirate", "Rex", "99")


def test_no_change_of_rank_gives_or_costs_a_step(duel):
    table = duel()
    table.initiative("9 1")
    table.next()
    table.do(SetInitiative(name="foes", value=30))
    assert steps(table, 2) == PHASED[1:]
    assert "Round 2" in table.next("9 1").text
    table.next()
    table.do(Remove(name="Rex"))
    assert table.turn == "foes (attack)"


def test_basic_gives_the_winner_the_first_step_and_damage_at_once(duel):
    table = duel(edition="basic")
    table.initiative("9 1")
    assert table.turn == "party (move and attack)"
    table.damage("Pirate", 45)
    assert "Round 2" in table.next("1").text


def test_on_a_tie_the_best_rs_leads_and_damage_waits(duel):
    table = duel(pirate="RS 50, IM 7, Laser Pistol", edition="basic")
    table.initiative("5 4")
    assert table.turn == "party (move and attack)"
    table.damage("Pirate", 45)
    assert "unconscious" in table.status("Pirate")
    table.next()
    assert "Pirate hits Rex" in table.attack("Pirate", "Rex", "10 4").text
    table.next("5")
    with refused("unconscious"):
        table.attack("Pirate", "Rex")


def test_the_edition_is_fixed_during_a_fight(duel):
    table = duel()
    table.initiative("9 1")
    with refused("cannot change during a fight"):
        table.option("edition", "basic")


@pytest.mark.parametrize("edition", ["basic", "expanded"])
def test_single_turns_go_highest_first(duel, edition):
    table = duel(edition=edition)
    table.join("Doc")
    table.option("turns", "single")
    table.initiative("1 5 9")
    assert steps(table, 3) == ["Doc", "Pirate", "Rex"]


def test_a_group_shares_its_roll_and_a_late_arrival_makes_one(duel):
    table = duel()
    table.add("Guard", count=2)
    table.option("turns", "single")
    table.option("group-initiative", "on")
    table.initiative("1 5 9")
    table.add("Late", rolled="3")
    assert steps(table, 5) == ["Guard 1", "Guard 2", "Pirate", "Late", "Rex"]


def test_the_surprised_only_move_and_a_surprised_side_ranks_last(duel):
    table = duel()
    table.option("strict", "on")
    table.initiative("1 10", surprised="foes")
    table.command("dodge", "Pirate")
    assert steps(table, 3) == PHASED
    for command, options in [("attack", {"target": "Rex"}), ("parry", {}), ("aim", {})]:
        with refused("surprised"):
            table.command(command, "Pirate", **options)
    table.next("1 10")
    table.next()
    table.attack("Pirate", "Rex", "99")


def test_one_alert_member_keeps_the_sides_rank(duel):
    table = duel()
    table.add("Lookout")
    table.initiative("1 10", surprised="Pirate")
    assert table.turn == "party (move)"


@pytest.fixture
def rex_to_act(duel):
    def set_up(rex, edition="expanded"):
        table = duel(rex, edition=edition)
        table.option("strict", "on")
        table.option("phases", "off")
        table.initiative("9 1")
        return table

    return set_up


def test_reloading_replaces_the_rounds_shots(rex_to_act):
    table = rex_to_act("Laser Pistol 3/20")
    table.command("reload", "Rex")
    assert "Laser Pistol 20/20" in table.status("Rex")
    with refused("given up"):
        table.attack("Rex", "Pirate")


def test_no_reload_after_a_shot_or_at_a_run(rex_to_act):
    table = rex_to_act("Laser Pistol 3/20")
    table.effect("Rex", "running")
    with refused("running"):
        table.command("reload", "Rex")
    table.attack("Rex", "Pirate", "99")
    with refused("already spent"):
        table.command("reload", "Rex")


@pytest.mark.parametrize(
    ("weapon", "cause"),
    [
        ("Frag Grenade 0/1", "grenade"),
        ("Heavy Laser", "pack"),
        ("Sword", "needs no reloading"),
        ("Bow", "fully loaded"),
    ],
)
def test_what_cannot_be_reloaded(duel, weapon, cause):
    with refused(cause):
        duel(weapon).command("reload", "Rex", weapon=weapon.removesuffix(" 0/1"))


def test_a_round_has_one_weapons_use_unless_two_are_fired(rex_to_act):
    table = rex_to_act("Laser Pistol, Auto Pistol, Knife")
    table.attack("Rex", "Pirate", "99")
    with refused("another weapon"):
        table.attack("Rex", "Pirate", weapon="Auto Pistol")
    table.attack("Rex", "Pirate", "99", weapon="Auto Pistol", situation="two weapons")
    with refused("another weapon"):
        table.attack("Rex", "Pirate", weapon="Knife", situation="two weapons")


@pytest.mark.parametrize(
    ("weapon", "edition", "rate"),
    [("Auto Rifle", "expanded", 3), ("Unarmed", "expanded", 2), ("Sword", "expanded", 1), ("Auto Rifle", "basic", 1)],
)
def test_attacks_run_to_the_rate_each_round(rex_to_act, weapon, edition, rate):
    table = rex_to_act(weapon, edition)
    for _ in range(rate):
        table.attack("Rex", "Pirate", "99")
    with refused("past the rate"):
        table.attack("Rex", "Pirate")
    table.next()
    table.next("9 1")
    table.attack("Rex", "Pirate", "99")


def test_nothing_is_counted_without_a_turn_order(duel):
    table = duel("Sword")
    table.option("strict", "on")
    assert all("misses" in table.attack("Rex", "Pirate", "99").text for _ in range(3))


def test_opportunity_fire_is_never_off_turn_and_delay_points_to_it(duel):
    table = duel()
    table.option("strict", "on")
    table.initiative("9 1")
    with refused("off turn"):
        table.attack("Rex", "Pirate")
    table.attack("Rex", "Pirate", "99", situation="opportunity")
    table.attack("Pirate", "Rex", "99", situation="opportunity")
    with refused("opportunity"):
        table.command("delay", "Pirate")


@pytest.mark.parametrize(
    ("race", "walk", "run"), [("Human", 10, 30), ("Yazirian", 10, 30), ("Dralasite", 5, 20), ("Vrusk", 15, 35)]
)
def test_a_race_sets_the_pace(duel, race, walk, run):
    table = duel()
    table.do(ChangeSheet(change=race), ANN)
    assert f"Walk {walk} m · Run {run} m" in table.status("Rex")


def test_the_default_range_is_10_m(duel):
    table = duel()
    table.scene.encounter.range = None
    assert "at 10 m" in table.attack("Rex", "Pirate", "99").text


def test_a_burst_spends_the_whole_rate(rex_to_act):
    table = rex_to_act("Auto Rifle (ammo 40)")
    table.attack("Rex", "Pirate", "99", situation="burst")
    with refused("past the rate"):
        table.attack("Rex", "Pirate")
    table.next()
    table.next("9 1")
    table.attack("Rex", "Pirate", "99")
    with refused("or one burst"):
        table.attack("Rex", "Pirate", situation="burst")


def test_a_wholly_surprised_side_ties_with_nobody(duel):
    table = duel(edition="basic")
    table.initiative("4 5", surprised="foes")
    table.damage("Rex", 45)
    with refused("unconscious"):
        table.attack("Rex", "Pirate")


@pytest.mark.parametrize(("typed", "goal"), [("reaction", 60), ("dext", 50), ("de x", 50), ("lead", 45)])
def test_a_part_of_a_scores_name_will_do(duel, typed, goal):
    assert duel().command("check", "Rex", skill=typed, rolled="1").roll().goal == goal


def test_a_part_that_fits_two_scores_is_refused(duel):
    with refused("could be STR or STA"):
        duel().command("check", "Rex", skill="st")
