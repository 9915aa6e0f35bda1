import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """At 5 m, which is point blank for a Laser Pistol and a grenade."""
    return Table("star-frontiers", range="5")


@pytest.fixture
def duel(table):
    """Sets Rex (party, DEX 50, IM 6) against a Pirate (foes, 45 throughout, IM 5), each with the parts given."""

    def set_up(rex="Laser Pistol", pirate="Laser Pistol", edition="expanded"):
        table.option("edition", edition)
        table.join(f"Rex, DEX/RS 50/60, {rex}")
        table.add(f"Pirate, {pirate}")
        return table

    return set_up


@pytest.fixture
def chance(table):
    """The number that an attack must roll at or under."""
    return lambda who="Rex", target="Pirate", **options: table.size_up(who, target, **options).rolls[0][1].goal
