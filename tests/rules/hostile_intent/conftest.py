import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """Dummy is average, unarmed and unarmoured, 10 m from everybody."""
    table = Table("hostile-intent")
    table.add("Dummy 777777")
    return table
