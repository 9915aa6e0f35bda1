"""What a `5e` character gains between fights: the weapons of the fallen, and a level."""

import pytest

from rules.requests.giving import Give
from tests.rules.table import BO, Table


@pytest.fixture
def table():
    table = Table("5e")
    table.join("Elara, HP 20, Level 3, HD 3d6, STR 8, DEX 14, Fire Bolt")
    table.join("Thorin, HP 30, Level 5, STR 18", by=BO)
    return table


def give(table, item, who, to):
    return table.do(Give(item=item, who=who, to=to))


def hints(table, name):
    return table.scene.rules.combat.weapons(table.scene, table[name])


def items(table, name):
    return [str(item) for item in table[name].sheet.items]


@pytest.mark.parametrize("stops", [["Elara"], ["stash", "Elara"]])
def test_a_looted_weapon_is_the_listed_one_with_its_takers_modifiers(table, stops):
    table.add("Bugbear")
    for giver, taker in zip(["Bugbear", *stops], stops, strict=False):
        give(table, "Morningstar", giver, taker)
    assert hints(table, "Elara")["Morningstar"] == "+1, 1d8-1 piercing"


@pytest.mark.parametrize(
    ("written", "in_her_hands"),
    [
        ("+7, 1d8+4", "+1, 1d8-1 slashing"),
        ("+8, 1d8+5", "+2, 1d8 slashing, magical"),
        ("+7, 1d8+4 slashing + 2d6 fire", "+7, 1d8+4 slashing + 2d6 fire"),
    ],
)
def test_a_players_weapon_follows_its_taker_only_if_nothing_is_lost(table, written, in_her_hands):
    table.edit("Thorin", f"Longsword ({written})")
    give(table, "Longsword", "Thorin", "Elara")
    assert hints(table, "Elara")["Longsword"] == in_her_hands


def test_spare_weapons_are_looted_as_items_and_handed_on_as_weapons(table):
    table.add("Goblin", count=3)
    table.damage("Goblin 1-3", "20")
    assert "Left with" not in give(table, "everything", "Goblin 1-3", "Elara").text
    assert items(table, "Elara") == ["Scimitar x2", "Shortbow x2"]
    give(table, "Scimitar", "Elara", "Thorin")
    assert hints(table, "Thorin")["Scimitar"] == "+7, 1d6+4 slashing"
    assert "Scimitar" in hints(table, "Elara")
    assert items(table, "Elara") == ["Scimitar", "Shortbow x2"]


def test_a_different_weapon_of_the_same_name_is_numbered(table):
    table.edit("Thorin", "Longsword (plus 1)")
    table.edit("Elara", "Longsword")
    give(table, "Longsword", "Thorin", "Elara")
    assert hints(table, "Elara")["Longsword 2"] == "+2, 1d8 slashing, magical"


@pytest.mark.parametrize(("left", "after"), [(20, 26), (5, 11), (0, 0)])
def test_a_level_brings_its_hit_points_and_its_hit_die(table, left, after):
    table.edit("Elara", f"HP {left}/20, INT 16")
    table.edit("Elara", "Level 4, max HP 26")
    sheet = table["Elara"].sheet
    assert (sheet.hp.left, sheet.hp.full, sheet.hit_dice) == (after, 26, "4d6")


def test_hit_dice_that_are_typed_or_never_matched_the_level_stay(table):
    table.edit("Elara", "Level 4, HD 2d6")
    table.edit("Elara", "Level +1")
    assert table["Elara"].sheet.hit_dice == "2d6"


def test_spares_go_to_the_stash_and_come_out_as_weapons(table):
    assert "plain item" not in give(table, "Dagger x3", "world", "Elara").text
    give(table, "everything", "Elara", "stash")
    assert "Dagger" not in hints(table, "Elara")
    for name in ("Elara", "Thorin"):
        give(table, "Dagger", "stash", name)
        assert "Dagger" in hints(table, name)
