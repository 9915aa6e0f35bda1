"""The menus and the blue button, with no Discord."""

import pytest

from rules.games.registry import KEYS
from rules.menus.kinds import menu_for
from rules.menus.likeliest import tapped
from rules.requests.flow import SetInitiative
from rules.requests.giving import Give
from tests.rules import buttons
from tests.rules.table import ANN, BO, REFEREE, Table, refused


def facing(key, own, foe, rolled, range="10"):
    table = Table(key, range=range, seed=1)
    table.join(own)
    table.add(foe)
    table.initiative(rolled)
    return table


def offered(menu):
    return [offer.label for offer in menu.offers.values()]


# Joining.


def join_list(table, saved=()):
    return list(menu_for(table.scene, table.scene.viewer(ANN), "join", {}, list(saved)).selectors["sheet"].hints)


def test_join_lists_the_saved_and_the_player_like_before_the_foes():
    names = join_list(Table("hostile-intent"), ["Vik"])
    assert names[:5] == ["Vik", "Soldier", "Marine", "Medic", "random"]
    assert names.index("random Pilot") < names.index("Thug") < names.index("random animal")


@pytest.mark.parametrize("key", KEYS)
def test_join_leads_with_a_players_role_or_a_random_person(key):
    table = Table(key)
    assert join_list(table)[0] in ("random", *table.scene.catalogue.recipes.roles)


# Attacking.


def test_the_attack_menu_leads_with_the_manner_that_is_worth_most():
    table = facing("hostile-intent", "Mara 777777, Gun Combat-0, Revolver", "Mark 777777", "6 1")
    menu = buttons.menu(table, "attack", ANN)
    assert (offered(menu), menu.bends) == (["Aim and attack", "Attack"], False)
    assert "snap fire" not in table.do(buttons.first_offer(menu), ANN).modifiers("Revolver")


def test_a_menu_warns_of_a_friend_in_the_line_and_starts_at_a_foe_who_is_clear():
    table = Table("megatraveller", seed=1)
    table.map("......\n......\n......")
    table.join("Ressa 777777, Rifle-2, Carbine", at="A1")
    table.join("Tobin 777777", by=BO, at="B1")
    table.add("Screened 777777", at="D1")
    table.add("Clear 777777", at="B3")
    menu = buttons.menu(table, "attack", ANN, weapon="Carbine")
    assert (menu.selectors["target"].picked, menu.bends) == (["Clear"], False)
    assert "endangers a friend" in menu.selectors["target"].hints["Screened"]
    menu = buttons.menu(table, "attack", ANN, weapon="Carbine", target="Screened")
    assert ("⚠️ It may hit Tobin" in menu.notes, menu.bends) == (True, True)


def test_several_actors_each_use_their_own_weapon():
    table = Table("generic", seed=1)
    table.join("Hero, HP 90")
    table.add("Orc, HP 9, Axe (+1, 1d6)")
    table.add("Imp, HP 9, Sting (+1, 1d4)")
    told = table.do(buttons.first_offer(buttons.menu(table, "attack", who=["Orc", "Imp"]))).text
    assert ("Axe" in told, "Sting" in told) == (True, True)


# The blue button.


def test_a_tap_is_refused_once_its_actor_has_moved_on():
    table = Table("generic", seed=1)
    table.map("." * 30)
    table.join("Hero, HP 9, Axe (+1, 1d6)", at="A1")
    table.add("Orc, HP 9", at="AD1")
    table.initiative("20 1")
    step = buttons.blue(table)
    request = tapped(table.scene, table.scene.viewer(ANN), step.detail)
    table.do(request, ANN)
    with refused("not done twice"):
        table.do(request, ANN)
    with refused("not done twice"):
        buttons.press(table, step, ANN)


def test_a_concealed_foes_button_opens_a_private_menu_when_the_true_pick_differs():
    table = facing("hostile-intent", "Mara 777777, Cloth", "Thug", "1 6", range="30")
    table.edit("Thug", "Revolver Shots 0/6")
    step = buttons.blue(table)
    assert step.label.endswith("Attack Mara")
    kind, picks = tapped(table.scene, table.scene.viewer(REFEREE), step.detail)
    assert offered(buttons.menu(table, kind, **picks)) == ["Reload Revolver"]


def test_in_a_step_for_moving_the_button_is_a_move_for_one_who_has_not_moved():
    table = Table("star-frontiers", range="30", seed=1)
    table.join("Rex, Beam-2, Laser Pistol")
    table.join("Ada, Knife", by=BO)
    table.add("Ox")
    table.initiative("1 10")
    assert table.turn == "party (move)"
    leads = [step.label for step in buttons.first_row(table) if step.likely]
    assert leads == ["Rex: Move…", "Ada: Move toward Ox"]
    assert "Rex moves" in buttons.press(table, buttons.blue(table), ANN).public
    assert [step.label for step in buttons.first_row(table) if step.likely] == ["Ada: Move toward Ox"]


def test_a_dying_character_is_offered_a_death_save():
    table = facing("5e", "Hero, HP 9", "Orc, HP 9", "1 20", range=None)
    table.join("Ally, HP 9", by=BO, rolled="1")
    table.do(SetInitiative(name="Ally", value=0))
    table.damage("Hero", 9)
    table.next()
    assert buttons.blue(table).label.endswith("Death save")


# First aid.


def test_first_aid_starts_at_the_best_medic_and_the_worst_patient_and_shows_its_chance():
    table = Table("hostile-intent", seed=1)
    for sheet in ("Nurse 777777, Medic-0", "Scratched FFF777", "Mauled FFF777", "Doc 777777, Medic-2"):
        table.join(sheet)
    table.damage("Scratched", 1)
    table.damage("Mauled", 14)
    menu = buttons.menu(table, "heal", ANN)
    assert (menu.title, menu.notes[-1]) == ("Doc · first aid → Mauled", "72% to work")


def test_first_aid_is_offered_on_a_bleeding_characters_turn():
    table = facing("palladium", "Rex, SDC 90, First Aid 60%", "Ox", "20 1")
    assert "First aid" not in buttons.labels(table)
    table.damage("Rex", 2, situation="sharp", rolled="1")
    assert "First aid" in buttons.labels(table)


def test_medical_care_is_offered_but_never_leads():
    table = Table("megatraveller", seed=1)
    table.join("Doc 777777, Medical-2")
    table.join("Tobin FFFFFF", by=BO)
    table.damage("Tobin", 5)
    assert buttons.blue(table).label == "First aid"
    table.heal("Doc", "Tobin", rolled="4 4 1 1 1")
    assert "First aid (Doc)" in buttons.labels(table)
    assert buttons.blue(table).label == "Rest"


@pytest.mark.parametrize(("key", "lead"), [("generic", "Add foes"), ("expanse", "Rest")])
def test_rest_leads_only_where_it_heals(key, lead):
    table = Table(key, seed=1)
    table.join("Hero, HP 9" if key == "generic" else "Hero")
    table.damage("Hero", 1)
    if key == "expanse":
        table.heal("Hero", "Hero", rolled="1 1")
    assert (buttons.blue(table).label, "Rest" in buttons.labels(table)) == (lead, True)


# Two rules that the menus lean on.


def test_low_cover_costs_double_to_cross():
    table = Table("generic", seed=1)
    table.map(".o..", scale="1")
    table.join("Hero, HP 9", at="A1")
    assert "moves 4 m to D1" in table.move("Hero", "D1").public


def test_gear_cannot_be_given_while_a_hit_waits():
    table = Table("palladium", range="10", seed=1)
    table.join("Rex, Knife, Kevlar Vest")
    table.join("Ada", by=BO)
    table.add("Ox, Pistol")
    table.attack("Ox", "Rex", "19 1 1 1")
    with refused("waiting for an answer"):
        table.do(Give(item="Kevlar Vest", to="Ada", who="Rex"), ANN)


def test_the_stale_blue_button_of_somebody_unconscious_says_why_it_does_nothing():
    table = facing("hostile-intent", "Doc 777777, Revolver", "Pirate 777777", "6 1")
    key = buttons.blue(table).detail
    table.edit("Doc", "unconscious")
    viewer = table.scene.viewer(ANN)
    kind, picks = tapped(table.scene, viewer, key)
    assert menu_for(table.scene, viewer, kind, picks, []).notes == ["Doc is unconscious, and cannot act"]
