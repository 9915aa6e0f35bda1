import pytest

from tests.rules.table import BO, Table


@pytest.fixture
def skirmish():
    """Hostile Intent, round 1: Mara (Ann's) on 6, the Pirate on 4, Doc (Bo's) on 1. Untyped dice are rolled."""
    table = Table("hostile-intent", range="10", seed=1)
    table.join("Mara 798A87, Gun Combat-2, Athletics-1, Drive-1, Infantry, Autopistol")
    table.join("Doc 666897, Medic-2", by=BO)
    table.add("Pirate 777777, Gun Combat-1, Revolver, Jack")
    table.initiative("3 1 4")
    return table
