import pytest

from tests.rules.table import ANN, refused


def pools(table, who="Kit", target="Foe", **options):
    return [dict(roll.modifiers) for _, roll in table.size_up(who, target, **options).rolls]


def test_a_shot_adds_the_better_speciality_and_the_bonus(table):
    table.edit("Kit, Foe", "Control 3, Rifle-2, Personal Weapons-1, Machine Gun")
    assert pools(table) == [{"Control": 3, "Rifle": 2}, {"Control": 3}]
    assert pools(table, weapon="Machine Gun")[0] == {"Control": 3, "Personal Weapons": 1, "weapon bonus": 1}


@pytest.mark.parametrize(
    ("word", "dice"),
    [("wide open", 0), ("normal terrain", 1), ("close terrain", 2), ("heavy cover", 3), ("expansive cover", 4)],
)
def test_cover_is_defence_dice(table, word, dice):
    assert sum(pools(table, situation=word)[1].values()) == 2 + dice


def test_one_cover_counts_and_the_nearest_wins(table):
    table.effect("Foe", "expansive cover")
    table.effect("Foe", "normal terrain")
    table.effect("everyone", "heavy cover")
    assert pools(table, "Foe", "Kit")[1] == {"Control": 2, "heavy cover": 3}
    assert pools(table)[1] == {"Control": 2, "normal terrain": 1}
    assert pools(table, situation="wide open")[1] == {"Control": 2}


def test_melee_is_power_against_control_without_cover(table):
    table.edit("Kit, Foe", "Power 4, Hand to Hand-1, Personal Weapons-3")
    attack, defence = pools(table, weapon="Blade", situation="heavy cover")
    assert (attack, defence) == ({"Power": 4, "Hand to Hand": 1}, {"Control": 2, "Hand to Hand": 1})
    table.option("melee-speciality", "off")
    assert pools(table, weapon="Unarmed") == [attack, {"Control": 2}]


def test_each_net_success_fells_one_extra(table):
    table.add("Mob, Size 3, Rifle, Assault Suit")
    table.attack("Kit", "Mob", "6 6  2 2")
    assert table.status("Mob") == "Size 1/3 · injured"
    assert pools(table, "Mob", "Kit")[0] == {"Control": 2}
    assert "Mob loses 1: Size 0/3, down" in table.attack("Kit", "Mob", "6 6  2 2").text


@pytest.mark.parametrize(
    ("armour", "health"),
    [("Pistol", 3), ("Combat Armour", 4), ("Heavy Armour, Combat Armour", 5), ("Vault (armour 9)", 7)],
)
def test_a_hit_takes_net_plus_damage_less_the_best_armour(table, armour, health):
    table.edit("Foe", f"Power 4, {armour}")
    (harm,) = table.attack("Kit", "Foe", "6 6  2 2").report.harm
    assert f"Health {health}/7" in table.status("Foe")
    assert (harm.raw, harm.net) == (4, 7 - health)
    assert pools(table, "Foe", "Kit")[0] == {"Control": 2}


def test_players_learn_neither_armour_nor_health(table):
    table.edit("Foe", "Heavy Armour")
    told = table.attack("Kit", "Foe", "6 6  2 2")
    assert "Heavy Armour stops 2" in told.text
    assert "Damage 4: net 2 + Rifle 2.\nFoe is injured\n" in told.public
    assert table.status("Foe", by=ANN) == "injured"


def test_damage_comes_straight_off_and_stops_at_nothing(table):
    table.edit("Kit", "Assault Suit")
    table.add("Mob, Size 9")
    table.damage("Kit, Mob", 2)
    table.damage("Kit, Mob", 1, situation="resolve")
    assert (table.status("Kit"), table.status("Mob")) == ("Health 3/5 Resolve 4/5 · injured", "Size 6/9 · injured")
    table.damage("Kit", 50)
    table.edit("Kit", "Power 3")
    assert "Health 1/6" in table.status("Kit")


def test_range_ammunition_and_vehicles_are_not_kept(table):
    assert pools(table, range="900") == pools(table)
    with refused("no count of ammunition"):
        table.command("reload", "Kit")
    with refused("as a combatant"):
        table.command("vehicle-turn", "Kit")
    with refused("as a combatant") as refusal:
        table.vehicle("Tank")
    table.add(str(refusal.value).partition(": ")[2].rstrip("."))
    with refused("one target"):
        table.attack("Kit", "Foe, Tank")


def test_an_aim_adds_two_dice_to_one_shot(table):
    table.command("aim", "Kit")
    table.command("aim", "Kit", target="Foe")
    assert table.attack("Kit", "Foe", "2 2 2 2  2 2").modifiers() == {"Control": 2, "aiming": 2}
    assert "aiming" not in table.status("Kit")


def test_aimed_is_an_aim_and_a_shot_and_so_two_actions(fight):
    told = fight.attack("Kit", "Foe", "2 2 2 2  2 2", situation="aimed")
    assert told.modifiers()["aiming"] == 2
    assert "takes 2 actions" in told.text
    fight.next()
    fight.option("strict", "on")
    with refused("takes 2 actions"):
        fight.attack("Foe", "Kit", situation="aimed")


@pytest.mark.parametrize(
    "options",
    [
        {"command": "dodge"},
        {"command": "attack", "target": "Foe", "weapon": "Blade", "rolled": "2 2  2 2"},
        {"command": "attack", "target": "Foe", "situation": "running", "rolled": "2  2 2"},
    ],
)
def test_any_other_action_or_running_loses_the_aim(table, options):
    table.command("aim", "Kit")
    assert "Kit is no longer aiming" in table.command(who="Kit", **options).text
    assert "aiming" not in table.status("Kit")


def test_a_dodge_is_for_shots_and_a_parry_for_melee(table):
    def defences():
        return [pools(table, weapon=weapon)[1] for weapon in ("Rifle", "Blade")]

    table.command("dodge", "Foe")
    assert defences() == [{"Control": 2, "dodging": 2}, {"Control": 2}]
    table.command("parry", "Foe")
    assert defences() == [{"Control": 2}, {"Control": 2, "parrying": 2}]


def test_a_stance_lasts_until_the_next_turn(fight):
    fight.command("dodge", "Kit")
    fight.next()
    assert "dodging" in fight.status("Kit")
    fight.next()
    assert "dodging" not in fight.status("Kit")


def test_running_costs_a_shot_two_dice(table):
    table.edit("Kit", "Control 5")
    assert pools(table, situation="running")[0] == {"Control": 5, "running": -2}
    with refused("goes with a shot"):
        table.attack("Kit", "Foe", weapon="Blade", situation="running")


def test_digging_in_adds_one_cover_up_to_four(table):
    table.act("Foe", "take cover")
    defences = [sum(pools(table, situation=word)[1].values()) for word in (None, "heavy cover", "expansive cover")]
    assert defences == [3, 6, 6]


@pytest.mark.parametrize(
    ("options", "rolled", "kept"),
    [({}, "2 2  2 2", True), ({"situation": "running"}, "2  2 2", False), ({"weapon": "Blade"}, "2 2  2 2", False)],
)
def test_running_or_melee_ends_dug_in(table, options, rolled, kept):
    table.act("Kit", "take cover")
    table.attack("Kit", "Foe", rolled, **options)
    assert ("dug in" in table.status("Kit")) == kept


def test_suppression_pins_until_the_targets_turn_ends(fight):
    fight.act("Kit", "suppress", target="Foe", rolled="6 6  6 6 2", situation="normal terrain")
    assert "pinned" not in fight.status("Foe")
    fight.act("Kit", "suppress", target="Foe", rolled="6 6  6 2")
    fight.next()
    assert "Health 5/5" in fight.status("Foe")
    assert [pools(fight, "Foe", "Kit", weapon=weapon)[0]["pinned"] for weapon in ("Rifle", "Blade")] == [-2, -2]
    assert fight.act("Foe", "persuade", target="Kit", rolled="2 2  2 2").modifiers() == {"Charisma": 2}
    with refused("pinned and cannot run"):
        fight.attack("Foe", "Kit", situation="running")
    fight.next()
    assert "pinned" not in fight.status("Foe")


def test_suppression_takes_a_gun(table):
    table.attack("Kit", "Foe", "2 2  2 2", weapon="Blade")
    with refused("Blade is a melee weapon"):
        table.act("Kit", "suppress", target="Foe", weapon="Blade")
    assert table.act("Kit", "suppress", target="Foe", rolled="2 2  2 2").roll("Rifle")
    table.edit("Kit", "-Rifle")
    with refused("Kit carries none"):
        table.act("Kit", "suppress", target="Foe")


def test_a_hit_on_the_unarmoured_tells_of_no_armour_and_healing_of_no_resolve(table):
    table.edit("Foe", "Robe (armour 0)")
    assert "stops" not in table.attack("Kit", "Foe", "6 6  1 1").text
    table.edit("Foe", "broken")
    assert "no longer broken" not in table.heal("Kit", "Foe", rolled="6 6").text


def test_a_dm_may_fill_the_largest_pool(table):
    assert table.size_up("Kit", "Foe", dm=100).rolls[0][1].dice == "100d10"
