"""A server's own figures, in place of our house rulings."""

from rules.files.gear.overlay import catalogue_with


def replace(table, **tables):
    table.scene.catalogue = catalogue_with(table.rules, {"tables": tables})


def test_the_level_of_an_untrained_defender(table):
    table.edit("Dummy", "DEX 15")
    assert "take -3" in table.command("dodge", "Dummy").text
    replace(table, defence={"untrained": -1})
    assert "take -2" in table.command("dodge", "Dummy").text
    assert "take -2" in table.command("parry", "Dummy").text


def test_the_least_end_against_stun(table):
    replace(table, wounds={"least_end": 3})
    table.edit("Dummy", "END 0/7")
    assert "against END 3/7 (no effect)" in table.damage("Dummy", 2, situation="stun").text


def test_how_often_first_aid_works(table):
    replace(table, wounds={"first_aid_hours": 1})
    table.join("Doc 777777, Medic-0")
    table.damage("Dummy", 6)
    table.heal("Doc", "Dummy", rolled="5 5 1")
    table.rest("1 h")
    table.heal("Doc", "Dummy", rolled="5 5 1")
    assert "END 5/7" in table.status("Dummy")


def test_the_speed_after_a_skid(table):
    replace(table, mishaps={"skid_speed": 25})
    table.vehicle("ATV", driver="Dummy", speed=60)
    table.command("vehicle-turn", "Dummy", turn=90, rolled="4 4")
    assert "Speed 15 kph" in table.status("ATV")


def test_the_hits_that_armour_takes(table):
    table.option("to-the-letter", "off")
    replace(table, vehicle_hits={"armour_hits": 2})
    table.vehicle("ATV")
    table.damage("ATV", 9, situation="row 5")
    assert "Hull 4/5 Structure 5/5 Armour 10/12" in table.status("ATV")
