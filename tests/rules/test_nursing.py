"""Nursing through a rest."""

import pytest

from rules.text import limits
from tests.rules.table import BO, Table, refused

WARDS = {
    "hostile-intent": ("Doc 777777, Medic-2", "STR 1/7 DEX 1/7 END 1/7"),
    "megatraveller": ("Doc 777777, Medical-1", "Hits 0/3 Life 2/5"),
}


def ward(key="hostile-intent"):
    nurse, wounds = WARDS[key]
    table = Table(key, seed=1)
    table.join(nurse, by=BO)
    table.join("Mara 777777, Recon-1")
    table.add("Pirate 777777")
    table.edit("Mara, Pirate", wounds)
    return table


def sheets(table):
    return table.scene.clock, [who.sheet for who in table.scene.combatants]


@pytest.mark.parametrize("key", WARDS)
def test_a_rest_with_care_is_each_days_care_and_rest(key):
    by_hand, neglected, nursed = ward(key), ward(key), ward(key)
    for _ in range(2):
        by_hand.heal("Doc", "Mara", "medical care", by=BO)
        by_hand.rest("1 day")
    neglected.rest("2 days")
    assert "Doc nurses Mara for 2 days." in nursed.rest("2 days", care="Doc").public
    assert sheets(nursed) == sheets(by_hand) != sheets(neglected)


def test_nursing_stops_with_the_wounds_and_tells_no_concealed_figure():
    table = ward()
    told = table.rest("365 days", care="Doc", who="everyone")
    assert "Doc nurses Mara for 4 days." in told.public
    assert "nurses Pirate" not in told.public
    assert "Doc nurses Pirate for 4 days." in told.text
    assert table.scene.clock == 365 * 86400


def test_nursing_is_refused_with_its_cause(monkeypatch):
    table = ward()
    with refused("Mara is untrained"):
        table.rest("7 days", care="Mara")
    with refused("no combatant"):
        table.rest("7 days", care="Nobody")
    monkeypatch.setattr(limits, "NURSING_VISITS", 1)
    with refused("days of nursing"):
        table.rest("7 days", care="Doc")
    table.edit("Doc", "dead")
    with refused("Doc is dead"):
        table.rest("1 day", care="Doc")


def test_a_game_with_no_daily_nursing_says_what_it_has():
    table = Table("palladium", seed=1)
    table.join("Doc")
    with refused("no daily nursing.*hospital"):
        table.rest("7 days", care="Doc")
