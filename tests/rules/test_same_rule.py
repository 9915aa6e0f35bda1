"""Rules of the articles that must hold on the map as they do when typed. `tests/examples/articles` has the rest."""

import pytest

from rules.requests.effects import RemoveEffect
from rules.requests.flow import sides_standing
from tests.rules.table import Table, refused


def corridor(pike_at, friend_at=None, foe_at="H2"):
    table = Table("hostile-intent", seed=1)
    table.map("########/......../########")
    table.add("Foe 777777", at=foe_at)
    table.join("Pike 777777, Melee-1, Pike", at=pike_at)
    if friend_at:
        table.add("Friend 777777", side="party", at=friend_at)
    table.initiative("1 6 2" if friend_at else "1 6")
    table.option("strict", "on")
    return table


@pytest.mark.parametrize(
    ("start", "friend", "end", "reach"),
    [
        ("G2", None, "G2", None),
        ("F2", None, "F2", -3),
        ("D2", None, "G2", None),
        ("D2", "G2", "F2", -3),
        ("B2", None, "F2", -3),  # One stride is 6 m, and a second would leave no time for the blow.
    ],
)
def test_a_pike_strikes_from_where_it_can(start, friend, end, reach):
    table = corridor(start, friend)
    told = table.attack("Pike", "Foe", "1 1 3")
    assert (table.where("Pike"), told.modifiers().get("reach")) == (end, reach)


def test_a_pike_cannot_strike_from_the_third_rank():
    table = corridor("D2", "G2")
    table.add("Second 777777", side="party", at="F2")
    with refused("within reach"):
        table.attack("Pike", "Foe")


def test_one_felled_on_a_tie_keeps_the_fight_going_until_their_turn_is_over():
    table = Table("hostile-intent", seed=1)
    table.join("A 777777, Rifle")
    table.add("B 777777, Rifle")
    table.initiative("4 4")
    table.damage("B", 15)
    assert sides_standing(table.scene) == {"party", "foes"}
    assert "is standing" not in table.next().text
    assert (table.turn, sides_standing(table.scene)) == ("B", {"party", "foes"})
    table.next()
    assert sides_standing(table.scene) == {"party"}


@pytest.mark.parametrize("rules", ["hostile-intent", "megatraveller", "star-frontiers", "expanse"])
def test_the_effect_aiming_is_the_games_own_aim(rules):
    table = Table(rules, seed=1)
    table.join("Kit")
    table.effect("Kit", "aiming")
    assert (table["Kit"].sheet.aim.actions, table["Kit"].effects) == (1, [])
    assert "aiming" in table.status("Kit")
    table.do(RemoveEffect(target="Kit", name="aiming"))
    assert table["Kit"].sheet.aim is None
    with refused("Leave dm and until out"):
        table.effect("Kit", "aiming", until="3 rounds")


def frontier():
    table = Table("star-frontiers", seed=1)
    table.map(size="30x3")
    table.join("Rex, Laser Pistol 10/20", at="A2")
    table.add("Foe, STA 500", at="J2")
    table.initiative("9 1")
    table.next()
    table.option("strict", "on")
    return table


def test_a_careful_aim_is_the_only_shot_of_a_round_with_no_move():
    table = frontier()
    assert table.attack("Rex", "Foe", situation="aimed").modifiers()["aimed"] == 15
    with refused("given up this round's attacks"):
        table.attack("Rex", "Foe")
    with refused("taken careful aim"):
        table.move("Rex", "B2")


@pytest.mark.parametrize("aim", [{"command": "aim"}, {"command": "attack", "target": "Foe", "situation": "aimed"}])
def test_one_who_has_moved_cannot_aim(aim):
    table = frontier()
    table.move("Rex", "B2")
    with refused("has moved"):
        table.command(who="Rex", **aim)


def test_one_who_has_fired_cannot_take_an_aimed_shot():
    table = frontier()
    table.attack("Rex", "Foe")
    with refused("already spent"):
        table.attack("Rex", "Foe", situation="aimed")


def test_an_aim_taken_before_costs_the_same_and_a_step_loses_it():
    table = frontier()
    table.command("aim", "Rex")
    table.attack("Rex", "Foe")
    with refused("given up"):
        table.attack("Rex", "Foe")
    table = frontier()
    table.command("aim", "Rex")
    table.move("Rex", "B2")
    assert "aimed" not in table.attack("Rex", "Foe").modifiers()


def test_one_who_reloads_may_walk_and_may_run_again_next_round():
    table = frontier()
    table.command("reload", "Rex")
    with refused("walk at most"):
        table.move("Rex", "I2")
    table.move("Rex", "B2")
    table.next()
    table.next("9 1")
    table.next()
    assert "runs" in table.move("Rex", "I2").text


def test_a_leap_from_a_blast_ends_outside_it():
    table = Table("star-frontiers")
    table.map(size="9x1")
    table.join("Rex, STA 100, RS 50", at="F1")
    table.add("Foe, DEX 90, Frag Grenade", at="A1")
    table.attack("Foe", "Rex", "20  5 5 5 5 5 5 5 5  50")
    assert table.where("Rex") in ("D1", "H1")
    assert "STA 80/100" in table.status("Rex")


@pytest.mark.parametrize(
    ("rules", "sheet", "everywhere", "counts"),
    [
        ("expanse", "Kit, Rifle", "expansive cover", "expansive cover"),
        ("expanse", "Kit, Rifle", "normal terrain", "heavy cover"),
        ("star-frontiers", "Kit, Laser Pistol", "hard cover", "hard cover"),
        ("palladium", "Kit, Pistol", "heavy cover", "heavy cover"),
        ("hostile-intent", "Kit 777777, Rifle", "full cover", "full cover"),
    ],
)
def test_the_map_never_lowers_the_scenes_cover(rules, sheet, everywhere, counts):
    table = Table(rules, seed=1)
    table.map("........o.")
    table.join(sheet, at="A1")
    table.add("Foe", at="J1")
    table.effect("everyone", everywhere)
    names = [name for _, roll in table.size_up("Kit", "Foe").rolls for name, _ in roll.modifiers]
    assert [name for name in names if "cover" in name or "terrain" in name] == [counts]
