"""The rules of `5e`, with scripted dice. The figures are the SRD's."""

from fractions import Fraction
from random import Random

import pytest

from rules.engine.conditions import Condition
from rules.engine.scene import Scene
from rules.files.maps.random_maps import RandomPlace
from rules.games.generic.influences import Influences
from rules.games.generic.rolls import GameCheck
from rules.menus.resting import kind_of_rest
from rules.menus.steps import steps_for
from rules.requests.auto import Auto
from rules.requests.effects import AddEffect, RemoveEffect
from rules.requests.flow import RollInitiative
from rules.requests.maps import NewMap
from rules.requests.pools import ChangePool
from rules.requests.roster import Remove
from rules.requests.world import Damage, PassTime
from rules.views import suggest
from rules.views.sheet import sheet_card
from tests.rules.table import ANN, BO, Table, refused

ELARA = (
    "Elara, HP 30, AC 12, CON 14, HD 4d6, Slots 1 2/2, Slots 3 1/1, Slots 4 1/1, Ki 2/2 short, Sanity 9/9, "
    "Spell DC 15, Spell attack +5, Fire Bolt, Fireball, Bless, "
    "Hold Person (uses Slots 1), Mend (heal 1d8+3, range 30 ft, bonus)"
)
THORIN = "Thorin, HP 20, AC 15, STR 16, Axe (+5, 1d8+3 slashing), Bow (+5, 1d6, range 20/60 ft)"
ORC = "Brute, HP 40, AC 13, Club (+4, 1d6+2 bludgeoning)"


@pytest.fixture
def table():
    table = Table("5e")
    table.join(ELARA)
    table.join(THORIN, by=BO)
    table.add(ORC)
    return table


@pytest.fixture
def mapped(table):
    table.map(size="30x20")
    for name, at in (("Elara", "A1"), ("Thorin", "B5"), ("Brute", "K5")):
        table.place(name, at)
    return table


def hp(table, name):
    return table[name].sheet.hp.left


def effects(table, name):
    return [effect.name for effect in table[name].effects]


def chance(table, who="Thorin", target="Brute", **options):
    return table.size_up(who, target, **options).chance


HIT = Fraction(13, 20)  # +5 against AC 13.
ADVANTAGE, DISADVANTAGE = 1 - (1 - HIT) ** 2, HIT**2


# Attacks and damage.


def test_a_natural_20_doubles_the_dice_of_each_term_and_no_number(table):
    table.edit("Thorin", "Axe (1d8+3 slashing + 1d6 fire)")
    table.attack("Thorin", "Brute", "20  1 2  3 4")
    assert hp(table, "Brute") == 40 - 13


@pytest.mark.parametrize(
    ("defences", "situation", "taken"),
    [
        ("Resist (slashing)", None, 5),
        ("Resist (slashing, nonmagical slashing)", None, 5),
        ("Resist (nonmagical slashing)", "magical", 11),
        ("Immune (slashing)", None, 0),
        ("Vulnerable (slashing)", None, 22),
        ("Resist (slashing), Vulnerable (slashing)", None, 10),
        ("Resist (slashing), Armour 2", None, 4),
        ("Resist (fire)", None, 11),
    ],
)
def test_armour_comes_first_and_resistance_rounds_down(table, defences, situation, taken):
    table.edit("Brute", defences)
    told = table.attack("Thorin", "Brute", "15 8", situation=situation)
    assert hp(table, "Brute") == 40 - taken
    assert "resist" not in told.public


def test_damage_from_outside_meets_defences_by_its_type(table):
    table.edit("Brute", "Resist (fire)")
    table.damage("Brute", 9, situation="fire")
    table.damage("Brute", "22 fire")
    assert hp(table, "Brute") == 40 - 4 - 11


@pytest.mark.parametrize(
    ("bearer", "condition", "weapon", "expected"),
    [
        ("Thorin", "poisoned", "Axe", DISADVANTAGE),
        ("Thorin", "blinded", "Axe", DISADVANTAGE),
        ("Thorin", "invisible", "Axe", ADVANTAGE),
        ("Thorin", "exhaustion 2", "Axe", HIT),
        ("Thorin", "exhaustion 3", "Axe", DISADVANTAGE),
        ("Thorin", "blessed", "Axe", Fraction(31, 40)),
        ("Thorin", "baned", "Axe", Fraction(21, 40)),
        ("Brute", "prone", "Axe", ADVANTAGE),
        ("Brute", "prone", "Bow", DISADVANTAGE),
        ("Brute", "restrained", "Bow", ADVANTAGE),
        ("Brute", "unconscious", "Bow", HIT),
        ("Brute", "dodging", "Axe", DISADVANTAGE),
        ("Brute", "shielded", "Axe", Fraction(11, 20)),
        ("Brute", "half cover", "Bow", Fraction(11, 20)),
        ("Brute", "three-quarters cover", "Bow", Fraction(8, 20)),
    ],
)
def test_a_condition_bears_on_an_attack(table, bearer, condition, weapon, expected):
    table.effect(bearer, condition)
    assert chance(table, weapon=weapon) == expected


def test_any_advantage_and_any_disadvantage_cancel(table):
    table.effect("Brute", "prone")
    table.effect("Brute", "restrained")
    table.effect("Thorin", "poisoned")
    assert "They cancel" in table.attack("Thorin", "Brute", "2").public


def test_a_dodge_is_lost_with_the_freedom_to_move(table):
    table.command("dodge", "Brute")
    table.effect("Brute", "grappled")
    assert chance(table) == HIT


@pytest.mark.parametrize(
    ("paralyzed", "headline"),
    [
        (["Brute"], "Thorin beats Brute"),
        (["Thorin"], "Thorin loses to Brute"),
        (["Thorin", "Brute"], "Thorin ties with Brute"),
    ],
)
def test_a_save_that_fails_with_no_roll_loses_a_contest(table, paralyzed, headline):
    for name in paralyzed:
        table.effect(name, "paralyzed")
    told = table.command("check", "Thorin", skill="STR save", against="Brute").public
    assert headline in told
    assert f"Being paralyzed, {paralyzed[0]} fails with no roll." in told


def test_only_a_hit_from_beside_the_paralyzed_is_critical(table):
    table.effect("Brute", "paralyzed")
    table.attack("Thorin", "Brute", "9 9  1", weapon="Bow")
    table.attack("Thorin", "Brute", "9 9  1 1", weapon="Axe")
    assert hp(table, "Brute") == 40 - 1 - 5


def test_dice_in_a_dm_are_rolled_after_the_d20(table):
    table.effect("Thorin", "inspired", dm="1d6")
    told = table.attack("Thorin", "Brute", "2  6 1", dm="-1d4")
    assert told.modifiers() == {"Axe": 5, "inspired 1d6": 6, "DM 1d4": -1}


@pytest.mark.parametrize(
    ("dm", "value"), [("-1d4-1", -4), ("-1d4+1", -2), ("-2+1d4", 1), ("1d4-1", 2), ("-2+3", 1), ("1-3", -2)]
)
def test_a_dm_is_read_as_arithmetic(table, dm, value):
    faces = "2  3" if "d" in dm else "2"
    told = table.attack("Thorin", "Brute", faces, dm=dm)
    assert sum(told.modifiers().values()) == 5 + value


def test_a_dm_that_takes_off_a_bracket_of_dice_is_refused(table):
    with refused("a few plain dice"):
        table.attack("Thorin", "Brute", "", dm="-(1d4+1)")


def test_the_chance_of_a_roll_reads_its_dm_as_arithmetic():
    check = GameCheck("", "1d20", 11, influences=Influences(dice=[("DM", "-1d4-1")]))
    assert check.chance() == Fraction(8 + 7 + 6 + 5, 80)


def test_one_who_attacks_from_hiding_has_advantage_once(table):
    table.add("Lurker, Multiattack (Knife x2), Knife (+0, 1d4)", hidden=True)
    assert table.attack("Lurker", "Thorin", "2 3  4").text.count("Advantage: unseen") == 1


def test_help_gives_advantage_to_one_roll(table):
    table.act("Elara", "help", target="Thorin")
    table.attack("Thorin", "Brute", "2 2")
    assert chance(table) == HIT


def test_a_sneak_attack_adds_its_dice_once_a_turn(table):
    table.edit("Thorin", "Traits (Sneak Attack 2d6)")
    table.attack("Thorin", "Brute", "15  1")
    table.initiative("1 20 1")
    table.attack("Thorin", "Brute", "15 15  1  2 2", situation="advantage")
    table.attack("Thorin", "Brute", "15 15  1", situation="advantage")
    assert hp(table, "Brute") == 40 - 4 - 8 - 4


@pytest.mark.parametrize(("save", "taken", "held"), [("11", 3 + 4, []), ("10", 3 + 9, ["poisoned"])])
def test_a_rider_is_saved_against_after_a_hit(table, save, taken, held):
    table.edit("Brute", "Sting (+4, 1d4, DC 11 CON or 2d6 poison and poisoned for 1 min, half)")
    table.attack("Brute", "Thorin", f"15  3  4 5  {save}", weapon="Sting")
    assert (20 - hp(table, "Thorin"), effects(table, "Thorin")) == (taken, held)


def test_a_multiattack_moves_on_when_a_foe_falls(table):
    table.edit("Thorin", "Multiattack (Axe x3)")
    table.add("Rat, HP 2, AC 10")
    table.initiative("1 20 1 1")
    table.option("strict", "on")
    table.attack("Thorin", "Rat", "15 1  15 2  2")
    assert (hp(table, "Rat"), hp(table, "Brute")) == (0, 35)
    with refused("no action left"):
        table.attack("Thorin", "Brute")


def test_a_multiattack_never_moves_on_to_the_hidden(table):
    table.edit("Thorin", "Multiattack (Axe x2)")
    table.add("Lurker, HP 9", hidden=True)
    table.edit("Brute", "HP 1/40")
    told = table.attack("Thorin", "Brute", "15 1")
    assert "No foe is left" in told.public
    assert hp(table, "Lurker") == 9
    with refused("down for good"):
        table.attack("Thorin", "Brute")


# The map.


def test_a_fireball_finds_its_victims_and_does_all_in_one_step(mapped):
    mapped.add("Near, HP 40, Resist (fire)", at="O5")
    mapped.add("Far, HP 40", at="P5")
    mapped.add("Lurker, HP 40", at="K6", hidden=True)
    mapped.edit("Near", "Focus (blessed for 1 min, self, concentration)")
    mapped.act("Near", "Focus")
    # The damage; the saves of Brute, of Near with its d4, and of Lurker; then Near's concentration.
    told = mapped.attack("Elara", "Brute", "3 3 3 3 3 3 3 4  15  2 1  2  1 1", weapon="Fireball")
    assert [40 - hp(mapped, name) for name in ("Brute", "Near", "Far", "Lurker")] == [12, 12, 0, 25]
    assert effects(mapped, "Near") == []
    assert "Slots 3 0/1" in mapped.status("Elara")
    assert "Lurker" not in told.public


@pytest.mark.parametrize(
    ("area", "caught"),
    [
        ("cone 30 ft", {"Brute", "Edge", "Behind"}),
        ("line 60 ft", {"Brute", "Behind", "Far"}),
        ("radius 15 ft", {"Brute", "Aside"}),
        ("cube 15 ft", {"Brute"}),
    ],
)
def test_each_shape_catches_its_own(mapped, area, caught):
    mapped.edit("Thorin", f"Blast (auto, 1, {area})")
    mapped.place("Brute", "D5")
    for name, at in (("Edge", "F7"), ("Behind", "H5"), ("Far", "L5"), ("Aside", "B7")):
        mapped.add(f"{name}, HP 40", at=at)
    harmed = mapped.attack("Thorin", "Brute", weapon="Blast").report.harm
    assert {mapped.scene.combatant(each.victim).name for each in harmed} == caught


def test_a_wall_stops_an_area(table):
    table.map(rows="......#..\n......#..\n......#..")
    for name, at in (("Elara", "A1"), ("Thorin", "A3"), ("Brute", "H2")):
        table.place(name, at)
    table.attack("Elara", "F2", "1 1 1 1 1 1 1 1", weapon="Fireball")
    assert hp(table, "Brute") == 40


def test_cover_helps_a_dex_save(table):
    told = table.attack("Elara", "Brute", "1 1 1 1 1 1 1 1  13", weapon="Fireball", situation="half cover")
    assert told.roll("save").verdict == "success"


def test_a_shot_is_at_disadvantage_at_long_range_and_beside_a_foe(mapped):
    assert chance(mapped, weapon="Bow") == DISADVANTAGE
    mapped.place("Brute", "F9")
    assert chance(mapped, weapon="Bow") == HIT
    mapped.place("Brute", "C5")
    assert chance(mapped, weapon="Bow") == DISADVANTAGE
    mapped.place("Brute", "O5")
    with refused("reaches 60 ft"):
        mapped.attack("Thorin", "Brute", weapon="Bow")


def test_a_long_weapon_closes_in_only_as_far_as_it_must(mapped):
    mapped.edit("Thorin", "Axe (reach 10 ft)")
    mapped.attack("Thorin", "Brute", "2")
    assert mapped.where("Thorin") == "I5"


def test_a_dash_takes_the_action(mapped):
    mapped.initiative("1 20 1")
    mapped.option("strict", "on")
    with refused("running takes the action"):
        mapped.attack("Thorin", "Brute")
    assert "runs 40 ft" in mapped.move("Thorin", "J5").text
    with refused("no action left"):
        mapped.attack("Thorin", "Brute")


def test_standing_up_takes_half_the_move(mapped):
    mapped.initiative("1 20 1")
    mapped.effect("Thorin", "prone")
    mapped.act("Thorin", "stand")
    assert "Moved 15 ft" in mapped.places("Thorin")


def test_a_grip_holds_until_it_is_escaped_or_its_holder_falls(mapped):
    mapped.edit("Brute", "Grab (+4, grappled, escape DC 14)")
    mapped.attack("Brute", "Thorin", "15", weapon="Grab")
    with refused("grappled and cannot move"):
        mapped.move("Thorin", "A9")
    assert "fails to escape" in mapped.act("Thorin", "escape", rolled="10").text
    mapped.act("Thorin", "escape", rolled="11")
    assert effects(mapped, "Thorin") == effects(mapped, "Brute") == []
    mapped.attack("Brute", "Thorin", "15", weapon="Grab")
    mapped.damage("Brute", 40)
    assert effects(mapped, "Thorin") == []


# What an action costs.


def test_a_spent_slot_is_a_breach(table):
    table.edit("Elara", "Slots 3 0/1")
    assert "no Slots 3 left" in table.attack("Elara", "Brute", "1 1 1 1 1 1 1 1  2", weapon="Fireball").text
    table.option("strict", "on")
    with refused("“slot 4” uses a higher one"):
        table.attack("Elara", "Brute", weapon="Fireball")
    told = table.attack("Elara", "Brute", "1 1 1 1 1 1 1 1 1  2", weapon="Fireball", situation="slot 4")
    assert told.roll("Damage").dice == "9d6"
    assert "Slots 4 0/1" in table.status("Elara")


def test_a_spell_never_becomes_the_default_weapon(table):
    table.attack("Elara", "Brute", "1 1 1 1 1 1 1 1  2", weapon="Fireball")
    assert table.attack("Elara", "Brute", "2").roll("Fire Bolt")


def test_breaths_recharge_together_as_a_turn_starts(table):
    table.edit("Brute", "Fire Breath (auto, 1, range 9 ft, recharge 5), Cold Breath (auto, 1, range 9 ft, recharge 5)")
    table.initiative("1 1 20")
    table.option("strict", "on")
    table.attack("Brute", "Thorin", weapon="Fire Breath")
    for face, status in (("4", "spent"), ("5", "ready")):
        table.next()
        table.next()
        table.next(face)
        assert f"Cold Breath {status}" in table.status("Brute")
        if status == "spent":
            with refused("has not recharged"):
                table.attack("Brute", "Thorin", weapon="Cold Breath")


def test_a_turn_has_one_bonus_action_beside_its_action(table):
    table.initiative("20 1 1")
    table.option("strict", "on")
    table.heal("Elara", "Thorin", rolled="1")
    table.attack("Elara", "Brute", "2")
    with refused("taken a bonus action"):
        table.heal("Elara", "Thorin")


def test_reactions_and_legendary_actions_are_used_off_turn(table):
    table.edit("Brute", "Legendary Actions 1/1, Roar (legendary, manual)")
    table.initiative("20 10 1")
    table.option("strict", "on")
    table.attack("Thorin", "Brute", "2", situation="opportunity attack")
    table.act("Brute", "Roar")
    with refused("taken a reaction"):
        table.attack("Thorin", "Brute", situation="reaction")
    with refused("no Legendary Actions left"):
        table.act("Brute", "Roar")
    table.next()
    table.next()
    assert "Legendary Actions 1/1" in table.status("Brute")


def test_an_action_given_to_the_wrong_command_names_the_right_one(table):
    with refused("Mend is used with /heal"):
        table.attack("Elara", "Brute", weapon="Mend")


# Conditions in time.


def test_a_held_foe_loses_turns_until_it_saves(table):
    table.initiative("20 1 10")
    table.attack("Elara", "Brute", "14", weapon="Hold Person")
    table.next("14")
    assert (table.turn, effects(table, "Brute")) == ("Thorin", ["paralyzed"])
    table.next()
    table.next("15")
    assert effects(table, "Brute") == effects(table, "Elara") == []


def test_the_paralyzed_fail_dex_saves_with_no_roll(table):
    table.effect("Brute", "paralyzed")
    table.attack("Elara", "Brute", "1 1 1 1 1 1 1 1", weapon="Fireball")
    assert hp(table, "Brute") == 32


@pytest.mark.parametrize(
    ("spell", "rolled", "change", "tone"),
    [
        ("Hold Person", "14", None, "hit"),
        ("Hold Person", "15", None, "miss"),
        ("Hold Person", None, "Immune (paralyzed)", "miss"),
        ("Fireball", "1 1 1 1 1 1 1 1 20", None, "hit"),
        ("Fireball", "1 1 1 1 1 1 1 1 20", "Immune (fire)", "miss"),
    ],
)
def test_a_spell_is_headed_as_a_hit_only_if_it_did_something(table, spell, rolled, change, tone):
    if change:
        table.edit("Brute", change)
    headline = table.attack("Elara", "Brute", rolled, weapon=spell).report.lines[0]
    assert (headline.text, headline.tone) == (f"Elara uses {spell} on Brute", tone)


def test_the_immune_roll_no_save(table):
    table.edit("Brute", "Immune (paralyzed)")
    assert "immune" in table.attack("Elara", "Brute", weapon="Hold Person").public
    assert effects(table, "Elara") == []


@pytest.mark.parametrize(("damage", "save", "keeps"), [(5, 8, True), (5, 7, False), (25, 10, True), (25, 9, False)])
def test_concentration_is_saved_against_10_or_half_the_damage(table, damage, save, keeps):
    table.act("Elara", "Bless", target="Thorin")
    table.damage("Elara", damage, rolled=str(save))
    assert effects(table, "Thorin") == (["blessed"] if keeps else [])


@pytest.mark.parametrize(
    "cause",
    [
        AddEffect(target="Elara", name="stunned"),
        RemoveEffect(target="Elara", name="concentrating"),
        Damage(target="Elara", amount="30"),
        Remove(name="Elara"),
    ],
)
def test_a_spell_ends_with_its_casters_concentration(table, cause):
    table.act("Elara", "Bless", target="Thorin")
    table.do(cause)
    assert effects(table, "Thorin") == []


def test_a_second_spell_ends_the_first(table):
    table.act("Elara", "Bless", target="Thorin")
    table.attack("Elara", "Brute", "20", weapon="Hold Person")
    assert effects(table, "Thorin") == []


def test_a_trait_regenerates_as_each_turn_starts(table):
    table.edit("Brute", "HP 20/40, Traits (regenerating 10)")
    table.initiative("1 1 20")
    assert hp(table, "Brute") == 30


@pytest.mark.parametrize(
    ("part", "rolled", "count"),
    [("DEX 16", "5", 8), ("Init +1 advantage", "5 9", 10), ("Init +1d8", "5 7", 12), ("Initiative 20 fixed", "", 20)],
)
def test_initiative(table, part, rolled, count):
    table.edit("Brute", part)
    table.initiative(f"1 1 {rolled}")
    assert table["Brute"].initiative == count


@pytest.mark.parametrize(("skill", "total"), [("Strength", 13), ("athletics", 13), ("STR save", 15), ("Stealth", 14)])
def test_a_check_takes_the_sheets_figure_or_else_its_score(table, skill, total):
    table.edit("Thorin", "Saves (STR +5), Stealth +4")
    assert table.command("check", "Thorin", skill=skill, rolled="10").roll().total == total


# At 0 HP.


@pytest.mark.parametrize(
    ("faces", "shown"),
    [
        ("10 9 10", "saves made 2, failed 1"),
        ("10 10 10", "stable"),
        ("9 1", "dead"),
        ("9 9 20", "HP 1/20"),
    ],
)
def test_death_saves(table, faces, shown):
    table.damage("Thorin", 20)
    for face in faces.split():
        table.command("check", "Thorin", skill="death save", rolled=face)
    assert shown in table.status("Thorin")


def test_a_death_save_that_is_left_unrolled_is_rolled_as_the_turn_ends(table):
    table.damage("Thorin", 20)
    table.initiative("1 20 1")
    table.next("5")
    assert "failed 1" in table.status("Thorin")


def test_a_turn_has_one_death_save(table):
    table.damage("Thorin", 20)
    table.initiative("1 20 1")
    table.option("strict", "on")
    table.act("Thorin", "death save", rolled="10")
    with refused("one death save"):
        table.act("Thorin", "death save")
    table.next()


@pytest.mark.parametrize(
    ("blows", "shown"), [([39], "failed 0"), ([40], "dead"), ([20, 1], "failed 1"), ([20, 20], "dead")]
)
def test_massive_damage_and_damage_at_0_hp(table, blows, shown):
    for amount in blows:
        table.damage("Thorin", amount)
    assert shown in table.status("Thorin")


def test_a_blow_from_beside_the_dying_is_two_failures(table):
    table.damage("Thorin", 20)
    table.attack("Brute", "Thorin", "2 15  1 1")
    assert "failed 2" in table.status("Thorin")


def test_the_referees_combatants_die_unless_they_are_knocked_out(table):
    table.add("Rat, HP 1", count=2)
    table.attack("Thorin", "Rat 1", "15 1")
    table.attack("Thorin", "Rat 2", "15 1", situation="knock out")
    assert "dead" in table.status("Rat 1")
    assert "stable" in table.status("Rat 2")
    with refused("past healing"):
        table.heal("Elara", "Rat 1")


def test_first_aid_makes_the_dying_stable_and_healing_wakes_them(table):
    table.damage("Thorin", 20)
    table.heal("Elara", "Thorin", "first aid", rolled="10")
    assert "stable" in table.status("Thorin")
    table.heal("Elara", "Thorin", rolled="2")
    assert table.status("Thorin").startswith("HP 5/20 · injured")


def test_time_settles_the_dying(table):
    table.damage("Thorin", 20)
    table.rest("3 h", rolled="10 10 10  3")
    assert hp(table, "Thorin") == 1


def test_bless_helps_the_death_saves_of_a_rest(table):
    table.act("Elara", "Bless", target="Thorin")
    table.damage("Thorin", 20)
    table.rest("10 min", rolled="8 2  8 2  8 2")
    assert "stable" in table.status("Thorin")
    assert "blessed" not in table.status("Thorin")


def test_bless_helps_only_the_death_saves_that_come_before_it_ends(table):
    table.act("Elara", "Bless", target="Thorin")
    table.rest("54 s")
    table.damage("Thorin", 20)
    table.rest("20 s", rolled="8 2  8  8")
    assert "saves made 1, failed 2" in table.status("Thorin")


def test_coming_round_by_a_death_save_does_not_earn_a_long_rest(table):
    table.damage("Thorin", 20)
    assert "began it at 0 HP" in table.rest("long", rolled="20").text
    assert hp(table, "Thorin") == 1


def test_a_natural_20_on_a_death_save_uses_up_a_one_use_bonus(table):
    catalogue = table.scene.catalogue
    inspired = Condition(hint="+1d6 on their next save", dm="+1d6", dm_on=["save"], used_up=True)
    with_it = catalogue.model_copy(update={"conditions": catalogue.conditions | {"inspired": inspired}})
    table.scene = Scene(table.scene.encounter, table.rules, with_it)
    table.damage("Thorin", 20)
    table.effect("Thorin", "inspired")
    assert "inspired" in table.status("Thorin")
    table.act("Thorin", "death save", rolled="20 3")
    assert hp(table, "Thorin") == 1
    assert "inspired" not in table.status("Thorin")


def test_temporary_hit_points_do_not_add_up(table):
    table.edit("Elara", "Ward (temp 1d8)")
    for face in "53":
        table.heal("Elara", "Thorin", "Ward", rolled=face)
    assert table["Thorin"].sheet.temp == 5


# Rests.


@pytest.fixture
def weary(table):
    table.edit("Elara", "HP 16/30, Slots 1 0/2, Ki 0/2, Sanity 5/9")
    return table


def test_a_short_rest_spends_hit_dice_and_fills_what_is_marked_short(weary):
    weary.rest("1 h", situation="short", rolled="4 3")
    assert weary.status("Elara").startswith("HP 27/30")
    assert "Slots 1 0/2 · Slots 3 1/1 · Slots 4 1/1 · Ki 2/2 · Sanity 5/9 · Hit dice 2/4" in weary.status("Elara")


def test_a_player_may_spend_hit_dice_one_at_a_time(weary):
    weary.rest("1 h", situation="short, no hit dice")
    weary.heal(None, "Elara", "hit die", rolled="6", by=ANN)
    assert hp(weary, "Elara") == 24
    with refused("for their player"):
        weary.heal(None, "Elara", "hit die", by=BO)


def test_a_long_rest_restores_all_but_sanity_and_half_the_hit_dice(weary):
    weary.rest("1 h", situation="short", rolled="1 1 1")
    weary.effect("Elara", "exhaustion 2")
    weary.rest("8 h", situation="long")
    assert weary.status("Elara").startswith("HP 30/30")
    assert "Slots 1 2/2 · Slots 3 1/1 · Slots 4 1/1 · Ki 2/2 · Sanity 5/9 · Hit dice 3/4" in weary.status("Elara")
    assert effects(weary, "Elara") == ["exhaustion 1"]


def test_a_rest_that_is_too_short_is_a_breach(weary):
    weary.option("strict", "on")
    with refused("at least 8 h"):
        weary.rest("2 h", situation="long")


# What players may do to others.


def test_a_player_deals_typed_damage_and_marks_whom_they_hit(table):
    with refused("last one whom you attacked"):
        table.do(AddEffect(target="Brute", name="prone"), BO)
    told = table.do(Damage(target="Brute", amount="7"), BO)
    assert hp(table, "Brute") == 33
    assert "33" not in told.public
    table.do(AddEffect(target="Brute", name="prone"), BO)
    with refused("another player's"):
        table.do(Damage(target="Elara", amount="7"), BO)


def test_a_player_heals_and_helps_a_friend_but_does_not_harm_one(table):
    table.damage("Elara", 9)
    table.do(ChangePool(who="Elara", change="+4"), BO)
    table.do(AddEffect(target="Elara", name="blessed"), BO)
    assert (hp(table, "Elara"), effects(table, "Elara")) == (25, ["blessed"])
    for request in (ChangePool(who="Elara", change="-4"), ChangePool(who="Brute", change="+4")):
        with refused("not yours"):
            table.do(request, BO)


def test_a_referee_may_keep_all_that_to_themself(table):
    table.option("players-apply", "off")
    with refused("only a referee"):
        table.do(Damage(target="Brute", amount="7"), BO)


def test_friends_are_suggested_as_bearers_of_an_effect_only_while_players_may_apply_one(table):
    assert table.suggestions(suggest.bearers, "effect add", by=BO) == ["Thorin", "Elara"]
    table.option("players-apply", "off")
    assert table.suggestions(suggest.bearers, "effect add", by=BO) == ["Thorin"]


# The tactic.


def test_a_dragon_breathes_on_a_crowd_and_then_makes_its_multiattack():
    table = Table("5e", seed=1)
    table.map(size="20x20")
    for name, at in (("Ash", "C3"), ("Birch", "D3"), ("Cedar", "C4")):
        table.join(f"{name}, HP 999, Initiative 1 fixed", at=at)
    table.add("Young Red Dragon, Initiative 20 fixed", at="M3")
    table.option("strict", "on")
    table.initiative()
    told = table.do(Auto())
    assert "uses Fire Breath" in told.text
    assert len(told.report.harm) == 3
    table.edit("Dragon", "-Fire Breath")
    for _ in range(3):
        table.next()
    told = table.do(Auto())
    assert [line.text for line in told.report.lines if line.text in ("Bite", "Claw") and line.players] == [
        "Bite",
        "Claw",
        "Claw",
    ]


def test_the_tactic_spares_a_friend_from_its_fireball_and_heals_one_who_is_down(mapped):
    mapped.rng = Random(1)
    mapped.place("Thorin", "J5")
    mapped.initiative("20 10 1")
    assert "Fireball" not in mapped.do(Auto()).text
    mapped.damage("Thorin", 20)
    mapped.place("Thorin", "B2")
    while mapped.turn != "Elara":
        mapped.next(rolled="10" if mapped.turn == "Thorin" else None)
    assert "uses Mend on Thorin" in mapped.do(Auto()).text


def test_the_tactic_stands_up_before_it_strikes_and_rolls_its_death_saves(table):
    table.rng = Random(1)
    table.effect("Brute", "prone")
    table.damage("Thorin", 20)
    table.initiative("1 10 20")
    assert table.do(Auto()).text.startswith("Brute stands up")
    told = table.do(Auto())
    assert "Death save" in told.text
    assert "waits" not in told.text


def test_a_javelin_is_thrown_only_when_told_or_when_its_bearer_cannot_walk_up(mapped):
    mapped.edit("Thorin", "Javelin")
    assert "long range" in mapped.attack("Thorin", "Brute", "2 2", weapon="Javelin").text
    mapped.place("Brute", "F5")
    mapped.attack("Thorin", "Brute", "2", weapon="Javelin", situation="thrown")
    assert mapped.where("Thorin") == "B5"
    mapped.attack("Thorin", "Brute", "2", weapon="Javelin")
    assert mapped.where("Thorin") == "E5"


def test_only_things_are_offered_as_loot(table):
    table.edit("Brute", "Claws (+4, 1d4), Fire Bolt, Roar (DC 9 WIS, frightened)")
    assert table.rules.sheets.portable(table["Brute"].sheet) == ["Club"]


@pytest.mark.parametrize(("hours", "kind"), [(0.5, None), (1, "short"), (24, "long")])
def test_the_rest_menu_offers_the_longest_kind_that_fits(table, hours, kind):
    assert kind_of_rest(table.scene, hours * 3600) == kind


def test_rage_adds_to_a_blow_and_halves_one(table):
    table.effect("Thorin", "raging")
    assert table.attack("Thorin", "Brute", "15 1").roll("Damage").dice == "1d8+5"
    table.attack("Brute", "Thorin", "15 5")
    assert hp(table, "Thorin") == 17


def test_a_spent_slot_is_a_reason_to_rest_and_lost_sanity_is_not(table):
    table.edit("Elara", "Sanity 1/9")
    assert not table.rules.time.is_weary(table.scene, table["Elara"])
    table.edit("Elara", "Slots 1 1/2")
    assert table.rules.time.is_weary(table.scene, table["Elara"])


def test_sacred_flame_ignores_cover_and_a_save_against_it_says_so(table):
    table.edit("Elara", "Sacred Flame")
    assert not table.attack("Elara", "Brute", "1 14", weapon="Sacred Flame", situation="half cover").modifiers("save")
    assert "Brute takes no damage" in table.attack("Elara", "Brute", "1 15", weapon="Sacred Flame").public


def test_players_see_that_a_blow_does_nothing_to_the_immune(table):
    table.edit("Brute", "Immune (slashing)")
    assert "It does Brute no harm" in table.attack("Thorin", "Brute", "15 1").public


def test_a_sneak_attack_may_be_typed_on_its_own(table):
    table.add("Sly, Sneak Attack 3d6")
    assert table["Sly"].sheet.traits == ["Sneak Attack 3d6"]


def test_a_sheet_shows_the_figures_of_every_action(table):
    assert any(row.startswith("Bless: blessed for 1 min") for row in sheet_card(table.scene, table["Elara"]).rows)


@pytest.mark.parametrize(("typed", "hours", "slots"), [("short", 1, 0), ("Long Rest", 8, 2)])
def test_a_kind_of_rest_may_be_typed_as_its_time(table, typed, hours, slots):
    table.edit("Elara", "Slots 1 0/2, Ki 0/2 short")
    table.do(PassTime(time=typed))
    counters = table["Elara"].sheet.counters
    assert (table.scene.clock, counters["Slots 1"].left, counters["Ki"].left) == (hours * 3600, slots, 2)


def test_a_carried_potion_heals_and_is_used_up(table):
    table.edit("Thorin", "HP 1/20, Potion of Healing x2")
    assert "Thorin has Potion of Healing left" in table.command("heal", by=BO, target="Thorin", rolled="3 4").public
    assert hp(table, "Thorin") == 1 + 3 + 4 + 2
    table.edit("Elara", "HP 0/30")
    table.command("heal", by=BO, target="Elara", action="potion", rolled="1 1")
    assert (hp(table, "Elara"), table["Thorin"].sheet.items) == (4, [])
    with refused("Nothing on Thorin's sheet heals"):
        table.command("heal", by=BO, target="Thorin")


@pytest.mark.parametrize("slots", ["", ", Slots 1 0/4, Slots 3 0/2"])
def test_a_wizard_with_no_slot_falls_back_on_a_cantrip(slots):
    table = Table("5e", seed=1)
    table.do(NewMap(map=RandomPlace("cave", 7265).map(table.scene.catalogue.map.square)))
    table.join("Elara, Init +50, HP 27, INT 18, Level 5, Fire Bolt, Fireball, Magic Missile" + slots, at="J7")
    for square in ("S9", "S8", "P8", "R8"):
        table.add("Goblin", at=square)
    table.do(RollInitiative())
    assert "Attack Goblin" in steps_for(table.scene)[0][0].label
    assert "Fire Bolt" in table.do(Auto(), ANN).public


def test_join_offers_the_player_characters_before_the_bestiary(table):
    assert next(iter(table.scene.catalogue.stock)) == "Fighter"


def test_a_spell_of_several_attacks_begins_its_concentration_once(table):
    table.act("Elara", "Bless", target="Thorin")
    table.edit("Elara", "Sparks (+5, 1d4 fire, range 60 ft, attacks 2, concentration)")
    table.attack("Elara", "Brute", "2 2", weapon="Sparks")
    assert (effects(table, "Thorin"), effects(table, "Elara")) == ([], ["concentrating"])


@pytest.mark.parametrize(("carried", "held"), [("Arrow x2", "only Arrow x2"), ("Rope", "none")])
def test_an_action_that_lacks_its_items_says_how_many_there_are(table, carried, held):
    table.edit("Thorin", "Items (Arrow x3), Volley (+5, 1d6, range 60 ft, uses Arrow x3)")
    table.edit("Thorin", f"-Arrow x3, Items ({carried})")
    assert (
        f"Volley uses Arrow, and Thorin's sheet has {held}."
        in table.attack("Thorin", "Brute", "2", weapon="Volley").text
    )


@pytest.mark.parametrize("face", ["10", "20"])
def test_a_death_save_uses_up_a_condition_that_lasts_one_roll(table, face):
    lucky = Condition(dm="+1", dm_on=["save"], used_up=True)
    catalogue = table.scene.catalogue
    table.scene.catalogue = catalogue.model_copy(update={"conditions": catalogue.conditions | {"guided": lucky}})
    table.damage("Thorin", 20)
    table.effect("Thorin", "guided")
    assert "+1 guided" in table.command("check", "Thorin", skill="death save", rolled=face).text
    assert "guided" not in effects(table, "Thorin")


def test_sneak_attack_is_once_in_each_turn_whoever_has_it():
    table = Table("5e")
    table.join("Pip, HP 9, Traits (Sneak Attack 1d6), Blade (+5, 1d4)")
    table.add(ORC)
    table.initiative("20 1")
    table.attack("Pip", "Brute", "15 1 6", situation="beside an ally")
    table.attack("Pip", "Brute", "15 1", situation="beside an ally, bonus action")
    table.next()
    table.attack("Pip", "Brute", "15 1 6", situation="beside an ally, reaction")
    assert table["Brute"].sheet.hp.left == 40 - 7 - 1 - 7
