"""Pay, spending, the stash and sums that are split."""

import pytest

from rules.games.registry import KEYS
from rules.requests.giving import Give
from rules.views.sheet import stat_line
from rules.views.stash import contents
from tests.rules.table import ANN, BO, Table, refused


@pytest.fixture
def table():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777, Rifle, Items (Cr 1000)")
    table.join("Doc 777777", BO)
    return table


def stash(table):
    return contents(table.scene, table.scene.encounter.stash)


def sheet(table, name):
    return stat_line(table.scene, table[name])


@pytest.mark.parametrize("key", KEYS)
def test_pay_is_split_evenly_and_the_remainder_goes_to_the_stash(key):
    table = Table(key, seed=1)
    for name in ("Ada", "Ben", "Cy"):
        table.join(name)
    told = table.do(Give(item="100 gp", to="party", who="world")).public
    assert "Ada, Ben and Cy get 33 gp each" in told
    assert "The remainder, 1 gp, is in the stash." in told
    assert "Ben has 33 gp." in told
    assert stash(table) == ["1 gp"]


def test_a_giver_keeps_the_remainder_and_a_fraction_is_split_exactly(table):
    assert "The remainder, Cr 1, is with Mara." in table.do(Give(item="Cr 101", to="party"), ANN).public
    assert "Cr 950" in sheet(table, "Mara")
    assert "get 0.15 gp each" in table.do(Give(item="0.3 gp", to="party", who="world")).public
    assert stash(table) == []


def test_the_dead_and_the_hidden_get_no_share(table):
    table.add("Spy", side="party", hidden=True)
    table.join("Late 777777")
    table.damage("Late", 100)
    assert "Mara and Doc get Cr 5 each" in table.do(Give(item="Cr 10", to="party", who="world")).public


def test_spending_and_gifts_announce_the_new_balance(table):
    assert table.do(Give(item="Cr 200", to="world"), ANN).public == "Spent by Mara: Cr 200\nMara has Cr 800."
    assert table.do(Give(item="Cr 800", to="Doc"), ANN).public.endswith("Mara has no Cr.\nDoc has Cr 800.")


def test_gear_keeps_its_state_in_the_stash_and_armour_piles_up(table):
    table.add("Thug", count=3)
    table.attack("Mara", "Thug 1")
    shots = table.status("Mara")
    table.do(Give(item="Rifle", to="stash"), ANN)
    table.damage("foes", 50)
    assert "Jack x3" in table.do(Give(item="everything", to="stash"), ANN).public
    table.do(Give(item="Rifle", to="Mara", who="stash"), BO)
    assert table.status("Mara") == shots
    table.do(Give(item="Jack", to="Doc", who="stash"), BO)
    assert stash(table).count("Jack") == 2


def test_the_world_gives_real_gear_and_warns_of_a_near_miss(table):
    told = table.do(Give(item="Autopistol, Lazer Pistol", to="Doc", who="world"))
    assert "Autopistol, Items (Lazer Pistol)" in sheet(table, "Doc")
    assert "Did you mean the gear Laser Pistol?" in told.text


def test_what_a_concealed_foe_is_paid_stays_secret(table):
    table.add("Thug")
    assert table.do(Give(item="Cr 50", to="Thug", who="world")).public == ""
    assert "Thug has" not in table.do(Give(item="Cr 5", to="Thug"), ANN).public


@pytest.mark.parametrize(
    ("options", "by", "cause"),
    [
        ({"item": "Cr 1001", "to": "world"}, ANN, "only Cr 1000"),
        ({"item": "Cr 5", "to": "stash"}, BO, "no Cr to give"),
        ({"item": "Cr 5", "to": "Mara", "who": "world"}, ANN, "Only a referee gives from the world"),
        ({"item": "Cr 5", "to": "Mara", "who": "stash"}, ANN, "stash is empty"),
        ({"item": "Cr 5", "to": "stash", "who": "Mara"}, BO, "not yours"),
        ({"item": "Rifle", "to": "party"}, ANN, "cannot be split"),
        ({"item": "500", "to": "Mara", "who": "world"}, 1, "does not say of what"),
        ({"item": "Cr -5", "to": "Mara", "who": "world"}, 1, "no amount to give"),
        ({"item": "everything", "to": "Mara", "who": "world"}, 1, "Say what the world gives"),
        ({"item": "Cr 5", "to": "party"}, 1, "world"),
    ],
)
def test_a_refusal_names_the_cause(table, options, by, cause):
    with refused(cause):
        table.do(Give(**options), by)


def test_money_under_another_name_is_the_same_money(table):
    table.do(Give(item="100 credits", to="Doc", who="world"))
    assert table.do(Give(item="50 credits", to="Mara", who="world")).public.endswith("Mara has Cr 1050.")
    assert table.do(Give(item="Cr 5", to="Doc"), ANN).public.endswith("Doc has 105 credits.")
    table.do(Give(item="Crowbar, 30 gold", to="Doc", who="world"))
    assert table.do(Give(item="Cr 5", to="world"), BO).public.endswith("Doc has 100 credits.")
    assert table.do(Give(item="10 gp", to="stash"), BO).public.endswith("Doc has 20 gold.\nThe stash has 10 gold.")
    assert table.do(Give(item="1 gp", to="stash", who="world")).public.endswith("The stash has 11 gold.")
    with refused("The stash has only 11 gold to give"):
        table.do(Give(item="12 gp", to="Doc", who="stash"), BO)


@pytest.mark.parametrize(
    ("typed", "rolled", "held"),
    [
        ("2d6 gp", "3 4", ["7 gp"]),
        ("Cr 1d6x100", "5", ["Cr 500"]),
        ("1d4+1 Healing Potions", "2", ["Healing Potions x3"]),
        ("20 gp, 7 sp and a ruby", None, ["20 gp", "7 sp", "a ruby"]),
        ("Rope, and 1,500 gp", None, ["Rope", "1500 gp"]),
        ("Rifle and Cloth", None, ["Rifle", "Cloth"]),
        ("Ball and chain", None, ["Ball and chain"]),
    ],
)
def test_pay_is_read_as_people_write_it(table, typed, rolled, held):
    table.do(Give(item=typed, to="stash", who="world", rolled=rolled))
    assert stash(table) == held


def test_the_referee_is_told_who_had_no_share(table):
    table.add("Spy", side="party", hidden=True)
    told = table.do(Give(item="Cr 10", to="Spy, Mara", who="world"))
    assert "No share for Spy (hidden)." in told.text
    assert "Spy" not in told.public


@pytest.mark.parametrize("to", ["Mara and Doc", "Mara, and Doc", "mara & doc"])
def test_names_may_be_joined_by_and(table, to):
    table.add("Salt and Pepper", side="crew")
    assert "Mara and Doc get Cr 5 each" in table.do(Give(item="Cr 10", to=to, who="world")).public
    assert "Salt and Pepper gets Cr 1" in table.do(Give(item="Cr 1", to="salt and pep", who="world")).text


def test_the_stash_shows_no_balance_when_only_gear_is_left_over(table):
    told = table.do(Give(item="Cr 10, Rifle", to="party", who="world")).public
    assert "The remainder, Rifle, is in the stash." in told
    assert "The stash has" not in told
