"""What the option to-the-letter changes, each beside the ruling that it replaces."""

import pytest


@pytest.fixture(params=[False, True], ids=["ours", "letter"])
def literal(request, table):
    table.option("to-the-letter", "on" if request.param else "off")
    return request.param


def test_a_bullet_bruises_only_under_armour_either_way(table, literal):
    table.damage("Dummy", 10, situation="bullet", rolled="1")
    assert "Body HP 15/20 SDC 30/40" in table.status("Dummy")


def test_piercing_damage_once_sdc_is_gone(table, literal):
    table.edit("Dummy", "SDC 0/40")
    table.damage("Dummy", 4, situation="sharp", rolled="1")
    assert f"Body HP {18 if literal else 16}/20" in table.status("Dummy")


def test_the_penalties_of_two_limbs(table, literal):
    table.edit("Dummy", "Left Arm HP 4/10, Right Leg HP 9/15, Climb 90%")
    assert table.attack("Dummy", "Rebel", "1").modifiers()["wounds"] == (-6 if literal else -4)
    assert table.command("check", "Dummy", skill="Climb", rolled="1").modifiers()["wounds"] == (-60 if literal else -40)


def test_the_penalty_shown_can_be_typed_back(table, literal):
    penalty = f"Penalty {-6 if literal else -4}"
    table.edit("Dummy", f"Left Arm HP 4/10, Right Leg HP 9/15, {penalty}")
    assert penalty in table.status("Dummy")


def test_a_punch_on_a_bare_head(table, literal):
    table.damage("Dummy", 2, situation="head", rolled="10")
    assert ("Head injury -3" in table.status("Dummy")) == literal
