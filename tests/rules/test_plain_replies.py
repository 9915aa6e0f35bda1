"""Replies say what an action cost or ended, once, and a refusal names what to type instead."""

import pytest

from rules.requests.editing import ChangeSheet
from rules.requests.flow import Next
from rules.requests.giving import Give
from rules.requests.pools import ChangePool
from rules.requests.staging import StagedFight, StagedFoe, UseFight
from tests.cogs.test_brief import drawn
from tests.rules.table import ANN, BO, Table, refused


def duel(key, sheet="Mara", foe="Thug", seed=1):
    table = Table(key, seed=seed)
    table.join(sheet)
    table.add(foe)
    return table


def start_with(table, *names):
    table.initiative()
    for place, name in enumerate(names):
        table.edit(name, f"initiative {30 - place}")
    while table.on_turn != [names[0]]:
        table.next()


def test_a_foes_one_line_turn_says_whose_spell_has_ended():
    table = duel("5e", "Borin, HP 1, AC 1, WIS 16, Slots 1 2/2, Bless (spell)", "Thug, HP 30, Club +20 (1d4+1)")
    table.act("Borin", "Bless", target="Borin")
    start_with(table, "Borin", "Thug")
    table.option("autopilot", "foes")
    rows = drawn(table, table.next())
    assert any("Ended for Borin: blessed" in row for row in rows), rows


@pytest.mark.parametrize(("damage", "is_told"), [(0, True), (30, False)])
def test_a_passing_effect_ends_in_silence_on_a_fallen_foe(damage, is_told):
    table = duel("5e", "Mara, HP 9, Slots 1 2/2, Guiding Bolt (spell)", "Thug, HP 30")
    table.add("Goon")
    start_with(table, "Mara", "Thug", "Goon")
    table.attack("Mara", "Thug", "19 1 1 1 1", weapon="Guiding Bolt")
    if damage:
        table.damage("Thug", damage)
    told = [table.next().public for _ in range(6)]
    assert any("Ended for Thug: exposed" in text for text in told) == is_told, told
    assert not table["Thug"].effects


@pytest.mark.parametrize(("square", "dashes"), [("G1", False), ("I1", True)])
def test_a_dash_says_that_it_takes_the_action(square, dashes):
    table = duel("5e")
    table.map(size="20x20")
    table.place("Mara", "A1")
    start_with(table, "Mara", "Thug")
    assert ("Running takes Mara's action." in table.move("Mara", square).public) == dashes


def test_hp_sends_several_changes_to_sheet():
    table = duel("5e", "Mara, HP 9, Arcane Recovery 1/1, Slots 2 1/2")
    change = "Arcane Recovery -1, Slots 2 +1"
    with refused("/hp takes one change at a time. /sheet takes several"):
        table.do(ChangePool(change=change), ANN)
    assert "1/2 → 2/2" in table.do(ChangeSheet(change=change), ANN).text


def test_a_purchase_is_refused_with_advice_that_works():
    table = duel("star-frontiers", "Mara, 100 Cr")
    with refused("Leave out the word “bought”"):
        table.do(ChangeSheet(change="bought 2 Frag Grenades, spent 40 credits"), ANN)
    table.do(ChangeSheet(change="Frag Grenade"), ANN)
    assert "x3, Cr 100 → 60" in table.do(ChangeSheet(change="Frag Grenade +2, Cr -40"), ANN).text


def test_a_foes_healing_does_not_read_as_harm():
    table = duel("star-frontiers")
    table.damage("Thug", 10)
    assert "Thug recovers: injured" in table.rest("1 day").public


def test_loot_with_no_place_points_to_the_stash():
    table = duel("star-frontiers", "Mara, Skeinsuit", "Thug, Skeinsuit, 5 Cr")
    table.edit("Thug", "tangled")
    assert "Try the stash" in table.do(Give(item="everything", to="Mara"), ANN).text


@pytest.mark.parametrize(("rolled", "more"), [("9 1", ""), ("1 9", ", and the initiative goes to the foes")])
def test_a_new_round_says_when_the_initiative_changes_hands(rolled, more):
    table = duel("star-frontiers")
    table.initiative("9 1")
    for _ in range(8):
        told = table.do(Next(rolled=rolled), spare_dice=True)
        if table.scene.fight.round == 2:
            break
    assert f"Round 2 begins{more}" in told.public.splitlines()


def test_a_built_fight_warns_when_the_party_has_changed():
    table = duel("5e")
    foe = StagedFoe(name="Goon", sheet=table["Thug"].sheet.model_dump(mode="json"))
    use = UseFight(fight=StagedFight(foes=[foe], party=["Mara"]))
    assert "party has changed" not in table.do(use).text
    table.join("Doc", BO)
    told = table.do(use)
    assert "this fight was built for Mara" in told.text
    assert "built for" not in told.public


def test_the_last_side_standing_is_told_once():
    table = duel("5e", "Mara, HP 9", "Thug, HP 9, Club +2 (1d4)")
    start_with(table, "Mara", "Thug")
    table.option("autopilot", "foes")
    table.damage("Mara", 9)
    assert table.next().public.count("Nobody is left standing") == 1


@pytest.mark.parametrize("key", ["hostile-intent", "star-frontiers"])
def test_a_square_that_is_aimed_at_is_called_one(key):
    table = duel(key, "Mara, Frag Grenade")
    table.map(size="20x20")
    table.place("Mara", "A1")
    assert " square H1" in table.attack("Mara", "H1", weapon="Frag").public


def test_a_signed_speed_or_heading_is_added():
    table = Table("hostile-intent")
    table.vehicle("ATV", speed=30)
    table.edit("ATV", "heading 90")
    table.edit("ATV", "heading -30, speed -10")
    assert (table["ATV"].heading, table["ATV"].speed) == (60, 20)
