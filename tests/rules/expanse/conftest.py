import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """Typed dice only. Kit and Foe have 2 in every stat, and so Health 5 and Resolve 5."""
    table = Table("expanse")
    table.join("Kit, Rifle, Blade")
    table.add("Foe, Rifle, Blade")
    return table


@pytest.fixture
def fight(table):
    """Kit's turn, and then Foe's."""
    table.initiative("9 1")
    return table
