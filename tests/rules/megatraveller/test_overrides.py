"""A referee can set any figure, and a change to the catalogue sets none."""

import pytest

from rules.views.sheet import stat_line
from tests.rules.table import refused


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("Hits 5/6 Life 9/9", "Hits 5/6 Life 9/9 · injured"),
        ("Hits 0/2 Life 1/3", "Hits 0/2 Life 1/3 · unconscious"),
        ("Hits 2/3, Non-lethal 1", "Hits 2/3 Life 5/5 · injured | Non-lethal 1"),
        ("Hits 3/3 Life 5/5, unhurt, Bruises 1", "Hits 3/3 Life 5/5 · unhurt | Bruises 1"),
        ("Hits 4, STR 12", "Hits 4/4 Life 5/5"),
        ("Derringer Shots 2/7", "Derringer Shots 2/7"),
    ],
)
def test_an_edit_shows_what_was_typed(table, change, shown):
    table.edit("Cooley", change)
    assert shown in table.status("Cooley")


@pytest.mark.parametrize("change", ["Hits 0/0", "Life 1/1000", "Derringer Shots 0/0", "Hits 7/6", "Kick (shots 2)"])
def test_a_figure_that_cannot_be_is_refused(table, change):
    with refused("from 1 to 999|at least 1 shot|7 out of 6|only pen, block and damage"):
        table.edit("Cooley", change)


def test_a_new_maximum_of_hits_leaves_life_alone(table):
    table.damage("Cooley", 5)
    table.edit("Cooley", "Hits 0/2")
    assert "Hits 0/2 Life 3/5" in table.status("Cooley")


def test_only_a_maximum_that_differs_ignores_the_characteristics(table):
    table.edit("Cooley", "Hits 6/6 Life 5/5")
    table.edit("Cooley", "STR 13")
    assert "Hits 6/6 Life 6/6" in table.status("Cooley")


def test_brackets_in_an_edit_amend_the_gun_that_is_carried(table):
    table.edit("Cooley", "Revolver Shots 4/6, Revolver (damage 5)")
    assert "Revolver Shots 4/6 | Derringer Shots 2/2" in table.status("Cooley")
    assert len(table["Cooley"].sheet.weapons) == 2
    table.attack("Cooley", "Goon", "3 3")
    assert "Hits 0/3 Life 3/5" in table.status("Goon")


def test_brackets_in_a_new_line_add_a_second_gun(table):
    table.add("Vik, Revolver, Revolver (shots 5)")
    assert "Revolver Shots 6/6 | Revolver 2 Shots 5/5" in table.status("Vik")


def test_own_figures_are_written_and_read_back(table):
    table.edit("Thug", "Hits 6/6, Punch (damage 2), Shots 9/9")
    table.add("Twin, " + stat_line(table.scene, table["Thug"]))
    assert table["Twin"].sheet == table["Thug"].sheet
    table.attack("Twin", "Goon", "4 4", weapon="Punch", situation="soft")
    assert "Non-lethal 2" in table.status("Goon")


@pytest.mark.parametrize(
    ("weapon", "situation", "hits"),
    [
        ("Punch", "soft", 1),
        ("Kick", "prone", 2),
        ("Rifle", "butt stroke", 2),
        ("Rifle", "swung", 3),
        ("Bat", "one-handed", 2),
    ],
)
def test_a_change_to_the_catalogue_alters_no_blow(table, weapon, situation, hits):
    table.add("Vik, Rifle, Bat")
    catalogue = table.scene.catalogue = table.scene.catalogue.model_copy(deep=True)
    for each in catalogue.weapons.values():
        each.damage = each.block = 0
    table.attack("Vik", "Goon", "4 4" + " 1 1 1" * (situation == "swung"), weapon=weapon, situation=situation)
    assert table["Goon"].sheet.wounds.non_lethal == hits


def test_those_struck_down_by_an_edit_finish_no_task(fight):
    fight.edit("Cooley", "Revolver Shots 0/6")
    fight.command("reload", "Cooley", rolled="6 6 6")
    fight.edit("Cooley", "dead")
    fight.end_fight()
    assert "Revolver Shots 0/6" in fight.status("Cooley")


def test_players_cannot_tell_when_a_foes_bruises_make_a_hit(table):
    table.edit("Goon", "Hits 2/3")
    first, second = (table.attack("Cooley", "Goon", "4 3", weapon="Punch", situation="soft") for _ in range(2))
    assert "3 make a hit" in second.text
    assert first.public == second.public
