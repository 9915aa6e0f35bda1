"""What a menu lists, and what it picks unasked."""

from tests.rules.buttons import blue, menu
from tests.rules.table import ANN, REFEREE, Table


def against_a_pirate(*sheets):
    """Ann's first combatant is first in the order."""
    table = Table("hostile-intent", range="10", seed=1)
    for sheet in sheets:
        table.join(sheet)
    table.add("Pirate")
    table.initiative("6" + " 1" * len(sheets))
    return table


def test_a_players_chance_tells_no_concealed_figure():
    table = Table("expanse")
    table.join("Soldier")
    table.add("Slow, Control 1")
    table.add("Quick, Control 6")
    assert len(set(menu(table, "attack", ANN).selectors["target"].hints.values())) == 1
    assert len(set(menu(table, "attack", REFEREE).selectors["target"].hints.values())) == 2


def test_leadership_picks_an_ally_and_a_charge_picks_the_explosive():
    table = against_a_pirate("Sapper", "Medic")
    assert "leadership → Medic" in menu(table, "more", ANN, action="leadership").title
    assert "place charge · Plastic → Pirate" in menu(table, "more", ANN, action="place charge").title


def test_a_drivers_menu_warns_of_a_wall():
    table = Table("hostile-intent")
    table.map("......#/......#/......#")
    table.join("Kit")
    table.add("Goon", at="A3")
    table.vehicle("Ground Car", driver="Kit", speed=10, at="A1", heading="east")
    table.initiative("6 1")
    driving = menu(table, "drive", ANN)
    assert "A wall is 8.2 m ahead" in " ".join(driving.notes)
    warned = [offer.label.split()[0] for offer in driving.offers.values() if "hits a wall" in offer.label]
    assert warned == ["Faster:"]


def test_a_spent_grenade_is_offered_no_more():
    table = against_a_pirate("Kit 777777, Frag Grenade, Revolver")
    table.attack("Kit", "Pirate", dm=-20, by=ANN)
    table.initiative("6 1")
    assert blue(table).label.endswith("Revolver")
    assert list(menu(table, "attack", ANN).selectors["weapon"].hints) == ["Revolver", "Unarmed"]
