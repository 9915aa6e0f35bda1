"""A fifth-edition cleric who is played by the buttons."""

import pytest

from tests.rules.buttons import blue, first_offer, menu, press
from tests.rules.table import ANN, BO, Table

ELARA = "Elara, HP 20, Level 3, WIS 16, Slots 1 4/4, Slots 2 2/2, Sacred Flame, Bless, Hold Person, Healing Word"


@pytest.fixture
def table():
    table = Table("5e", seed=1)
    table.join(ELARA)
    table.join("Thorin, HP 28, Longsword", by=BO)
    table.join("Pip, HP 9, Dagger", by=BO)
    table.add("Brute, HP 40, Club (+4, 1d6)")
    table.map(size="30x20")
    for name, at in (("Elara", "A1"), ("Thorin", "C3"), ("Pip", "A12"), ("Brute", "K5")):
        table.place(name, at)
    return table


def start(table):
    table.initiative("20 3 2 1")


def test_bless_is_given_to_those_picked_among_all_in_range(table):
    start(table)
    opened = menu(table, "more", ANN, weapon="Bless", recipients=["Elara", "Thorin"])
    assert list(opened.selectors["recipients"].hints) == ["Elara", "Thorin"]
    assert opened.title.endswith("Bless → Elara, Thorin")
    assert opened.selectors["weapon"].prompt == "Spell or other action"
    assert "half cover" not in opened.selectors["situation"].hints
    table.do(first_offer(opened), ANN)
    assert [effect.name for effect in table["Thorin"].effects] == ["blessed"]
    assert "blessed" in [effect.name for effect in table["Elara"].effects]


def test_the_blue_button_keeps_a_spell_up_and_the_menu_warns_of_ending_it(table):
    start(table)
    assert "Hold Person" in blue(table).label
    table.end_fight()
    table.act("Elara", "Bless", target="Thorin")
    start(table)
    press(table, blue(table), ANN)
    assert [effect.name for effect in table["Thorin"].effects] == ["blessed"]
    assert "⚠️ It ends Bless" in menu(table, "attack", ANN, weapon="Hold Person").notes


def test_the_blue_button_offers_a_bonus_action_cure_after_the_action(table):
    start(table)
    table.attack("Elara", "Brute", weapon="Sacred Flame")
    table.damage("Thorin", "28")
    assert blue(table).label == "Elara: Healing Word for Thorin"
    press(table, blue(table), ANN)
    assert table["Thorin"].sheet.hp.left > 0
    assert blue(table).label == "End turn"
