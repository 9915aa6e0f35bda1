import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """At Short. Cooley shoots at +2 and fights at +1; Thug and Goon are average, and in their shirts."""
    table = Table("megatraveller", range="5")
    table.join("Cooley 777777, Pistol-1, Revolver, Derringer")
    table.add("Thug 777777, Autopistol")
    table.add("Goon 777777")
    return table


@pytest.fixture
def fight(table):
    """The order is Cooley on 13, Thug on 9, Goon on 3."""
    table.initiative("6 6  4 4  1 1")
    return table


@pytest.fixture
def next_round():
    def advance(table):
        number = table.scene.fight.round
        while table.scene.fight.round == number:
            table.next()

    return advance


@pytest.fixture
def needs(table):
    """The number that an attack's first roll must make, and its DMs."""

    def size_up(who="Cooley", target="Thug", **options):
        _, working = table.size_up(who, target, **options).rolls[0]
        return working.goal, dict(working.modifiers)

    return size_up
