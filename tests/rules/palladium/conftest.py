import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """At 20 m, which is no modifier for a gun. Reyes is asked; Rebel parries in melee, and Dummy never defends."""
    table = Table("palladium", range="20")
    table.join("Reyes, PE 13, WP Rifle, Battle Rifle, Knife")
    table.add("Rebel, WP Rifle, Battle Rifle, Knife, Grenade x3")
    table.add("Dummy, Defence take it")
    return table


@pytest.fixture
def fight(table):
    """In the order Reyes, Rebel, Dummy."""
    table.initiative("15 10 5")
    return table
