"""The menu Rest names whoever would die, and does not make that rest the blue button."""

from rules.engine.ruleset import Health
from rules.menus.kinds import menu_for
from tests.rules.table import ANN, REFEREE, Table, refused


def rest_menu(table, time):
    return menu_for(table.scene, table.scene.viewer(REFEREE), "rest", {"time": [time]}, [])


def test_a_rest_that_kills_asks_first():
    table = Table("palladium", seed=1)
    table.join("Reyes")
    table.edit("Reyes", "HP -1, dies in 2 h")
    before = table.scene.encounter.model_dump_json()
    short, long = rest_menu(table, "1 min"), rest_menu(table, "30 days")
    assert table.scene.encounter.model_dump_json() == before
    assert (list(short.offers), short.bends) == ([""], False)
    assert "Reyes would die in this rest" in long.notes[-1]
    assert long.bends
    assert [offer.label for offer in long.offers.values()] == ["Rest anyway"]
    assert not long.offers.keys() & short.offers.keys()
    table.do(long.offers["deadly"].request)
    assert table.scene.health(table["Reyes"]) is Health.DEAD


def test_a_dying_foe_gets_no_warning():
    table = Table("palladium", seed=1)
    table.add("Thug")
    table.edit("Thug", "HP -1, dies in 2 h")
    assert not rest_menu(table, "30 days").bends


def test_a_rest_of_a_kind_leads_and_one_warning_serves_both_buttons():
    table = Table("5e", seed=1)
    table.join("Vex, HP 9")
    assert [offer.label for offer in rest_menu(table, "1 h").offers.values()] == [
        "Rest: short",
        "Rest, restoring nothing",
    ]
    table.edit("Vex", "HP 0/9")
    assert sum("Vex may die" in note for note in rest_menu(table, "8 h").notes) == 1


def fallen_medic():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777")
    table.join("Doc 777777, Medic-2")
    table.edit("Doc", "END 0/7, STR 0/7, unconscious")
    return table


def test_a_rest_with_no_medic_standing_warns_of_the_worsening_that_follows():
    table = fallen_medic()
    warning = "Without care, Doc worsens by 3 a day"
    assert f"⚠️ {warning}" in rest_menu(table, "7 days").notes
    for nurse in ("Doc", "Mara"):
        with refused(f"{warning}.*/encounter add") as refusal:
            table.rest("7 days", care=nurse)
        assert "leave care out" not in str(refusal.value)
    assert "Doc worsens by 3" in table.rest("1 day").text


def test_a_hired_doctor_nurses_the_fallen_medic():
    table = fallen_medic()
    table.add("Medic", side="party")
    assert "Medic nurses Doc for 1 day" in table.rest("1 day", care="Medic").text


def test_after_a_fight_first_aid_comes_before_waking_the_incapacitated():
    table = fallen_medic()
    menu = menu_for(table.scene, table.scene.viewer(ANN), "heal", {"who": ["Mara"]}, [])
    assert menu.selectors["action"].picked == ["first aid"]
    assert "Mara fails to revive Doc" in table.heal("Mara", "Doc", "revive", rolled="1 1 1").public
