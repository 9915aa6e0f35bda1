"""What is left when the shooting stops: spent grenades, stances, a thinned group and the unconscious."""

import pytest

from rules.games.registry import KEYS, ruleset
from tests.rules.table import ANN, Table


@pytest.mark.parametrize(
    ("rules", "gun", "grenade"),
    [
        ("hostile-intent", "Autopistol", "Frag Grenade"),
        ("palladium", "Battle Rifle", "Grenade"),
        ("star-frontiers", "Auto Pistol", "Frag Grenade"),
    ],
)
@pytest.mark.parametrize("first", [True, False], ids=["carried first", "carried last"])
def test_a_spent_grenade_is_not_the_default_weapon(rules, gun, grenade, first):
    table = Table(rules, range="10", seed=1)
    table.add(f"Kit, {grenade}, {gun}" if first else f"Kit, {gun}, {grenade}")
    table.add("Dummy")
    table.attack("Kit", "Dummy", weapon=grenade)
    table.add("Other")
    table.attack("Kit", "Other")
    assert table["Kit"].last_weapon == gun


@pytest.mark.parametrize("rules", KEYS)
def test_ending_a_fight_drops_cover_and_says_so(rules):
    table, cover = Table(rules, seed=1), ruleset(rules).catalogue.map.low_cover
    table.join("Kit")
    table.add("Sniper", hidden=True)
    table.initiative()
    for target, name in (("Kit", cover), ("Kit", "blessed"), ("Sniper", cover), ("everyone", cover)):
        table.effect(target, name)
    assert f"Stances and cover end: Kit ({cover})." in table.end_fight().public
    assert [effect.name for effect in table["Kit"].effects] == ["blessed"]
    assert table["Sniper"].effects
    assert table.scene.encounter.effects


def test_players_see_how_many_of_a_group_stand():
    table = Table("expanse", seed=1)
    table.add("Picket, Size 5")
    assert "5 strong" in table.status("Picket", by=ANN)
    table.edit("Picket", "Size 3/5")
    assert "reduced to 3 of 5" in table.status("Picket", by=ANN)


def test_tries_at_waking_fold_into_one_line():
    table = Table("hostile-intent", seed=1)
    table.join("Kit 777777")
    table.edit("Kit", "unconscious")
    said = table.rest("10 min", rolled="1 1  1 2  6 6")
    assert "Kit tries to wake, after failing with 2 (1, 1), 4 (1, 2):" in said.text
    assert len([line for line in said.report.lines if line.kind == "roll"]) == 1
