from rules.games.expanse.catalogue import Catalogue
from tests.rules.table import refused


def test_each_success_of_first_aid_restores_one_health(table):
    table.edit("Kit", "Smarts 3, Medicine-1, Health 4")
    table.edit("Foe", "down")
    assert table.heal("Kit", "Foe", rolled="6 6 6 2").modifiers() == {"Smarts": 3, "Medicine": 1}
    assert "Health 3/5" in table.status("Foe")
    assert "Kit recovers 1 Health: Health 5/5" in table.heal("Kit", "Kit", rolled="6 6 6 6").text


def test_a_patient_gets_one_try_a_day(table):
    table.edit("Kit", "Health 1")
    table.heal("Foe", "Kit", rolled="2 2")
    table.rest("23 h")
    assert "first aid again in 1 h" in table.status("Kit")
    with refused("Try again in 1 h"):
        table.heal("Kit", "Kit")
    table.rest("1 h")
    table.heal("Kit", "Kit", rolled="6 2")
    table.edit("Kit", "-treated")
    table.heal("Kit", "Kit", rolled="6 2")
    assert "Health 3/5" in table.status("Kit")


def test_groups_and_the_unhurt_are_refused(table):
    table.add("Mob, Size 5/9")
    with refused("is a group"):
        table.heal("Kit", "Mob")
    with refused("is unhurt"):
        table.heal("Kit", "Foe")


def test_an_hour_restores_resolve_and_each_full_day_one_health(table):
    table.edit("Kit", "down, broken")
    table.add("Mob, Size 5/9")
    table.rest("59 min")
    assert "Health 0/5 Resolve 0/5" in table.status("Kit")
    table.rest("1 h")
    assert "Health 0/5 Resolve 5/5" in table.status("Kit")
    table.rest("71 h")
    assert "Health 2/5" in table.status("Kit")
    told = table.rest("1 year")
    assert told.text.splitlines()[1:] == ["Kit recovers 3 Health: Health 5/5 Resolve 5/5, unhurt"]
    assert "Size 5/9" in table.status("Mob")


def test_a_servers_own_table_takes_effect_in_a_running_fight(table):
    table.edit("Kit", "down")
    raw = table.rules.raw_catalogue
    reserves = {"health_over_power": 1, "resolve_over_integrity": 5}
    table.scene.catalogue = Catalogue.model_validate(raw | {"tables": raw["tables"] | {"reserves": reserves}})
    table.rest("1 day")
    assert "Health 1/3 Resolve 7/7" in table.status("Kit")


def test_the_wait_for_first_aid_travels_to_another_encounter(fight):
    fight.edit("Kit", "Health 1")
    fight.rest("10 min")
    fight.heal("Kit", "Kit", rolled="2 2")
    sheet = fight["Kit"].sheet
    fight.rules.sheets.carry_over(sheet, 900)
    assert (sheet.treated_at, sheet.spent, sheet.losses) == (-300, 0, 4)
