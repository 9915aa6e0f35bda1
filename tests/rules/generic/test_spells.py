"""The spells of `5e`: whom each may be aimed at, and what those that are named on a sheet do."""

import pytest

from rules.files.characters.reading import read_characters
from rules.games.registry import ruleset
from rules.requests.acting import Act
from rules.requests.effects import AddEffect, RemoveEffect
from rules.views.sheet import sheet_card
from tests.rules.table import ANN, BO, Table, refused

RULES = ruleset("5e")

ELARA = (
    "Elara, HP 20, AC 12, Level 5, DEX 14, INT 16, Slots 1 4/4, Slots 2 3/3, Slots 3 2/2, "
    "Magic Missile, Scorching Ray, Eldritch Blast, Hold Person, Bless, Cure Wounds, Sacred Flame, Fire Bolt"
)


@pytest.fixture
def table():
    table = Table("5e")
    table.join(ELARA)
    table.join("Thorin, HP 10/30, AC 16", by=BO)
    table.add("Brute, HP 40, AC 10, Club (+4, 1d6)", count=4)
    return table


def lost(table):
    return [40 - table[f"Brute {number}"].sheet.hp.left for number in range(1, 5)]


@pytest.mark.parametrize(
    ("target", "situation", "rolled", "expected"),
    [
        ("Brute 1", None, "1 2 3", [9, 0, 0, 0]),
        ("Brute 1-3", None, "1 2 3", [2, 3, 4, 0]),
        ("Brute 1-3", "slot 2", "1 1 3 4", [4, 4, 5, 0]),
        ("Brute 1, Brute 2, Brute 2, Brute 2", "slot 2", "4 1 1 1", [5, 6, 0, 0]),
    ],
)
def test_darts_are_dealt_out_among_the_targets(table, target, situation, rolled, expected):
    table.attack("Elara", target, rolled, weapon="Magic Missile", situation=situation)
    assert lost(table) == expected


@pytest.mark.parametrize(
    ("spell", "target", "cause"),
    [
        ("Magic Missile", "Brute 1-4", "takes 3 targets. A higher slot takes more"),
        ("Hold Person", "Brute 1-2", "takes one target. A higher slot takes more"),
        ("Bless", "Brute 1-4", "takes 3 targets. A higher slot takes more"),
        ("Sacred Flame", "Brute 1-2", "takes one target. If it should take more"),
        ("Cure Wounds", "Elara, Thorin", "takes one target"),
        ("Fire Bolt", "Brute 1-2", "takes one target"),
        ("Scorching Ray", "Brute 1-4", "has 3 attacks"),
    ],
)
def test_more_targets_than_a_spell_takes_are_refused(table, spell, target, cause):
    with refused(cause):
        table.act("Elara", spell, target=target)


def test_a_higher_slot_holds_one_more(table):
    table.attack("Elara", "Brute 1-2", "1 1", weapon="Hold Person", situation="slot 3")
    assert [len(table[f"Brute {number}"].effects) for number in (1, 2, 3)] == [1, 1, 0]


def test_a_higher_slot_makes_one_more_ray_and_a_name_may_be_repeated(table):
    rays = "10 1 1  10 2 2  10 3 3  10 4 4"
    table.attack("Elara", "Brute 1, Brute 2, Brute 2, Brute 2", rays, weapon="Scorching Ray", situation="slot 3")
    assert lost(table) == [2, 18, 0, 0]


def test_eldritch_blast_has_two_beams_at_level_5(table):
    table.attack("Elara", "Brute 1-2", "10 7  10 3", weapon="Eldritch Blast")
    assert lost(table) == [7, 3, 0, 0]


def read(line):
    return RULES.sheets.read_with_stock(line, RULES.catalogue).whole().sheet


def effects_of(table, name):
    return [effect.name for effect in table[name].effects]


def test_all_319_spells_are_read_by_name_and_written_back():
    names = list(RULES.catalogue.spells)
    assert len(names) == 319
    names[names.index("Darkvision")] = "Darkvision (spell)"
    for start in range(0, len(names), 55):
        some = names[start : start + 55]
        sheet = read(f"Ann, {', '.join(some)}, Slots 1 2/2")
        assert {each.name for each in sheet.attacks} == {name.removesuffix(" (spell)") for name in some}
        written = [part for parts in RULES.sheets.write(sheet, RULES.catalogue).values() for part in parts]
        assert read(f"Ann, {', '.join(written)}") == sheet


@pytest.mark.parametrize(
    ("parts", "actions"),
    [
        ("Mace, Shield, Darkvision, Sleep, Fly 60 ft, light sleeper", ["Mace"]),
        ("Fly (spell), Fly 60 ft, Resistance (fire)", ["Fly"]),
        ("AC 18 (shield), Darkvision, Darkvision 60 ft, Items (Shield), Slots 1 2/2", []),
        ("Shield, Sleep, Fire Bolt", ["Fire Bolt", "Shield", "Sleep"]),
        ("Light (spell)", ["Light"]),
        ("AC 18 (chain mail, shield), Mace, Shield, Slots 1 2/2", ["Mace"]),
        ("Mace, Shield, Chain mail, Slots 1 2/2", ["Mace"]),
        ("Shield (spell), Chain mail, Slots 1 2/2", ["Shield"]),
        ("AC 15 (mage armor), Shield, Slots 1 2/2", ["Shield"]),
    ],
)
def test_an_everyday_word_is_a_spell_only_for_a_caster_or_when_marked(parts, actions):
    assert [each.name for each in read(f"Ann, HP 9, {parts}").attacks] == actions


def test_a_spell_by_hand_spends_its_slot_and_is_concentrated_on_for_its_time(table):
    table.edit("Elara", "Fog Cloud, Misty Step, Sleep")
    table.act("Elara", "Fog Cloud")
    table.act("Elara", "Misty Step")
    assert "with the name asleep" in table.act("Elara", "Sleep", target="Brute 1-2", situation="slot 3").text
    assert [each.left for each in table["Elara"].sheet.counters.values()] == [3, 2, 1]
    table.rest("59 min")
    assert effects_of(table, "Elara") == ["concentrating"]
    table.rest("1 min")
    assert effects_of(table, "Elara") == []


def test_a_spell_by_hand_runs_once_it_is_given_figures(table):
    table.edit("Elara", "Spirit Guardians")
    table.edit("Elara", "Spirit Guardians (WIS save, 3d8 radiant, half, radius 15 ft)")
    table.attack("Elara", "Brute 1-2", "2 2 2  1 20", weapon="Spirit Guardians")
    assert lost(table) == [6, 3, 0, 0]
    assert table["Elara"].sheet.counters["Slots 3"].left == 1


def test_a_ritual_spends_no_slot(table):
    table.edit("Elara", "Detect Magic")
    table.act("Elara", "Detect Magic", situation="ritual")
    assert table["Elara"].sheet.counters["Slots 1"].left == 4
    with refused("not listed as a ritual"):
        table.act("Elara", "Bless", situation="ritual")


def test_mage_armor_and_shield_raise_the_ac_and_shield_ends_as_her_turn_starts(table):
    table.edit("Elara", "Mage Armor, Shield")
    table.act("Elara", "Mage Armor")
    table.initiative("10 1 20 2 2 2")
    table.act("Elara", "Shield")
    assert "misses" in table.attack("Brute 1", "Elara", "15").text  # 19, against 13 + 2 + 5.
    table.next()
    assert effects_of(table, "Elara") == ["mage-armored"]
    assert "misses" in table.attack("Brute 2", "Elara", "10").text
    assert "hits" in table.attack("Brute 3", "Elara", "11 1").text


def test_an_effect_may_be_named_by_its_spell(table):
    table.effect("Elara", "Shield")
    assert effects_of(table, "Elara") == ["force-shielded"]
    assert table["Elara"].effects[0].until.edge == "start"
    table.effect("Elara", "Shield of Faith")
    table.do(RemoveEffect(target="Elara", name="Shield"))
    assert effects_of(table, "Elara") == ["shielded"]


def test_a_monster_casts_its_spells_by_hand_and_a_whirlwind_takes_several(table):
    table.add("Mage")
    table.act("Mage", "Misty Step")
    assert table["Mage"].sheet.counters["Slots 2"].left == 2
    table.add("Air Elemental")
    table.attack("Air Elemental", "Brute 1-2", "1 1 1  1 1", weapon="Whirlwind")
    assert lost(table) == [5, 5, 0, 0]


def test_an_imported_list_of_spells_leaves_room_for_those_that_run():
    by_hand = [name for name, figures in RULES.catalogue.spells.items() if figures.endswith("manual")][:80]
    block = (
        "Sage\nArmor Class 12\nHit Points 9 (2d8)\nActions\nSpellcasting. Its spellcasting ability is Intelligence.\n"
        f"1st level (4 slots): {', '.join(by_hand)}, fireball, hex\n"
    )
    [imported] = read_characters(block, RULES, RULES.catalogue).sheets
    sheet = RULES.sheets.model.model_validate_json(imported.character.sheet)
    assert [each.name for each in sheet.attacks] == [*by_hand[:25], "Fireball"]
    assert sheet.notes[0].startswith(f"Spells by hand: {by_hand[25]}")
    assert sheet.notes[-1].endswith("Hex")


def test_concentration_lasts_on_an_action_whose_rider_is_only_damage(table):
    table.edit("Elara", "Brand (+5, 1d4, DC 13 CON or 1d6 fire, concentration)")
    table.attack("Elara", "Brute 1", "15 1 1 20", weapon="Brand")
    assert effects_of(table, "Elara") == ["concentrating"]


def test_a_spell_that_is_not_on_the_sheet_is_refused_with_how_to_add_it(table):
    with refused("Add it with /sheet change: Mage Armor"):
        table.act("Elara", "Mage Armor")


@pytest.mark.parametrize("typed", ["Potion of Healing", "2 Potions of Healing", "3 Potions of Greater Healing"])
def test_a_potion_is_carried_and_drunk_however_it_is_counted(table, typed):
    table.edit("Thorin", typed)
    name, rolled = ("Potion of Greater Healing", "1 1 1 1") if "Greater" in typed else ("Potion of Healing", "3 3")
    table.do(Act(command="heal", who="Thorin", action=name, target="Thorin", rolled=rolled))
    assert table["Thorin"].sheet.hp.left == 18
    assert (
        sum(item.amount for item in table["Thorin"].sheet.items)
        == sum(item.amount for item in read(f"Ann, {typed}").items) - 1
    )


@pytest.mark.parametrize("typed", ["Spell slots 4/2", "Spell slots 4/2/0"])
def test_slots_by_level_leave_no_empty_counter(typed):
    assert read(f"Ann, {typed}").counters == read("Ann, Slots 1 4/4, Slots 2 2/2").counters


def test_an_ongoing_spell_is_used_again_with_no_slot(table):
    table.edit("Elara", "Spiritual Weapon")
    assert "“ongoing”" in table.attack("Elara", "Brute 1", "15 2", weapon="Spiritual Weapon").text
    table.attack("Elara", "Brute 2", "15 4", weapon="Spiritual Weapon", situation="ongoing")
    assert lost(table) == [5, 7, 0, 0]
    assert table["Elara"].sheet.counters["Slots 2"].left == 2
    with refused("leave ongoing out"):
        table.attack("Elara", "Brute 1", weapon="Magic Missile", situation="ongoing")


def test_an_ongoing_spell_keeps_its_concentration_and_its_level(table):
    table.edit("Elara", "Moonbeam")
    cast = table.attack("Elara", "Brute 1", "1 1 1  1", weapon="Moonbeam", situation="slot 3")
    assert "“ongoing, slot 3”" in cast.text
    before = table["Elara"].effects[0].model_copy()
    table.attack("Elara", "Brute 2", "2 2 2  1", weapon="Moonbeam", situation="ongoing, slot 3")
    assert lost(table) == [3, 6, 0, 0]
    assert table["Elara"].effects == [before]
    assert [each.left for each in table["Elara"].sheet.counters.values()] == [4, 3, 1]


def test_a_caster_puts_her_own_spells_condition_on_foes_and_no_other(table):
    sleep = AddEffect(target="Brute 1, Brute 2", name="Sleep")
    with refused("neither on your side"):
        table.do(sleep, by=ANN)
    table.edit("Elara", "Sleep")
    table.do(sleep, by=ANN)
    table.do(AddEffect(target="Brute 3", name="asleep"), by=ANN)
    assert [effects_of(table, f"Brute {number}") for number in (1, 2, 3)] == [["asleep"]] * 3
    with refused("neither on your side"):
        table.do(AddEffect(target="Brute 4", name="stunned"), by=ANN)


def test_spare_the_dying_makes_a_friend_stable(table):
    table.edit("Elara", "Spare the Dying")
    assert "not dying" in table.act("Elara", "Spare the Dying", target="Thorin").text
    table.edit("Thorin", "HP 0/30")
    table.act("Elara", "Spare the Dying", target="Thorin")
    assert table["Thorin"].sheet.dying.fate == "stable"


def test_a_spell_by_hand_says_how_it_is_carried_out(table):
    table.edit("Elara", "Prayer of Healing, Misty Step")
    with refused("Prayer of Healing is used with /act"):
        table.do(Act(command="heal", who="Elara", action="Prayer of Healing", target="Thorin"))
    assert "/map place" in table.act("Elara", "Misty Step").text


def test_a_sheet_names_the_effects_that_its_figures_leave_out(table):
    table.effect("Elara", "Mage Armor")
    assert sheet_card(table.scene, table["Elara"]).rows[-1].endswith("figures above: mage-armored")


def test_a_bugbear_throws_for_one_die(table):
    table.add("Bugbear")
    table.attack("Bugbear", "Brute 1", "15 6", weapon="Javelin", situation="thrown")
    assert lost(table) == [8, 0, 0, 0]


def test_only_a_spare_natural_attack_is_taken_for_a_multiattack(table):
    assert "Multiattack" not in table.add("Scout Leader, HP 9, 4 javelins, two daggers").text
    assert "Multiattack (Claw x2)" in table.add("Beast, HP 9, Claw (+3, 1d8) x2").text
