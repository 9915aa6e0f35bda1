"""What the option to-the-letter changes, each beside the ruling that it replaces."""

import pytest


@pytest.fixture(params=[False, True], ids=["ours", "letter"])
def literal(request, table):
    table.option("to-the-letter", "on" if request.param else "off")
    return request.param


def test_burns_incapacitate_above_the_sta_that_is_left_either_way(duel, literal):
    table = duel()
    table.damage("Rex", 22, situation="burn")
    assert not table["Rex"].sheet.incapacitated
    table.damage("Rex", 1, situation="burn")
    assert table["Rex"].sheet.incapacitated


@pytest.mark.parametrize("worn", ["Skeinsuit", "Inertia Screen"])
def test_needles_and_energy_blades_against_what_halves_impact(duel, literal, worn):
    table = duel(f"Sonic Sword, Laser Pistol, {worn}", worn)
    table.attack("Rex", "Pirate", "21 4 4 4 4 4")
    table.attack("Rex", "Pirate", "21 6", weapon="Laser Pistol")
    table.damage("Rex", 10, situation="needle")
    assert (table["Pirate"].sheet.damage, table["Rex"].sheet.damage) == ((16, 5) if literal else (26, 0))


def test_a_gauss_screen_stops_an_electric_sword_either_way(duel, literal):
    table = duel("Electric Sword", "Gauss Screen")
    table.attack("Rex", "Pirate", "21 4 4 4 4")
    assert table["Pirate"].sheet.damage == 0


@pytest.mark.parametrize(
    ("rex", "pirate", "rolled"),
    [
        ("Frag Grenade", "Knife", "2 1 1 1 1 1 1 1 1 99"),
        ("Laser Pistol", "Albedo Suit", "2 5"),
    ],
)
def test_knockouts_that_only_the_letter_allows(duel, literal, rex, pirate, rolled):
    table = duel(rex, pirate)
    table.attack("Rex", "Pirate", rolled + " 10" * literal)
    assert table["Pirate"].sheet.unconscious == 60 * literal


def test_martial_arts_never_widens_the_knockout_of_a_gun(duel, literal):
    table = duel("Laser Pistol, Martial Arts-2", "Knife")
    table.attack("Rex", "Pirate", "4 5")
    assert not table["Pirate"].sheet.unconscious
