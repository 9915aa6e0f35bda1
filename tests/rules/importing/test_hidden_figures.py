"""Fields of other programs that change a figure. Each is applied, or else named in a doubt."""

import json

import pytest

from rules.files.characters.reading import read_characters
from rules.games import registry
from tests.rules.importing.test_other_programs import NEWT, QUILL, natural_weapon, pathbuilder, traveller
from tests.rules.importing.test_published import assert_is
from tests.rules.importing.test_sheets import HOSTILE, read
from tests.rules.importing.test_stat_blocks import foundry

OF_2024 = ("class", "Rogue", {"levels": 5, "source": {"rules": "2024"}})
BASICS = {"hp": {"value": 9, "max": 9}, "ac": {"calc": "default"}}


def flagged(flags, *items, **system):
    return json.dumps(json.loads(foundry(*items, **system)) | {"flags": {"dnd5e": flags}})


@pytest.mark.parametrize(
    ("flags", "parts", "doubts"),
    [
        ({"initiativeAlert": True}, ", Init +8", ["5 to initiative"]),
        ({"initiativeAdv": True}, ", Init +3 advantage", []),
        ({"initiativeDisadv": True}, ", Init +3 disadvantage", []),
        ({"initiativeAdv": True, "initiativeDisadv": True}, "", []),
        ({"initiativeHalfProf": True}, ", Init +4", []),
        (
            {"remarkableAthlete": True},
            ", Init +4, Acrobatics +4, Athletics +2, Sleight of Hand +4, Stealth +4",
            ["score alone"],
        ),
        ({"halflingLucky": True}, "", ["Halfling Lucky"]),
        ({"weaponCriticalThreshold": 19}, "", ["critical hits on 19"]),
        ({"weaponCriticalThreshold": 20, "initiativeAlert": False, "powerfulBuild": True}, "", []),
    ],
)
def test_foundrys_flags(flags, parts, doubts):
    assert_is("5e", flagged(flags), NEWT + parts, *doubts)


def test_alert_of_2024_adds_the_proficiency_bonus():
    line = "Newt, HP 9, STR 12, DEX 16, Saves (DEX +6), AC 13, Level 5, Init +6, Traits (Rogue)"
    assert_is("5e", flagged({"initiativeAlert": True}, OF_2024), line, "2024")


def test_diamond_soul_gives_every_save():
    line = "Newt, HP 9, STR 12, DEX 16, AC 13, Saves (STR +3, DEX +5, CON +2, INT +2, WIS +2, CHA +2)"
    assert_is("5e", flagged({"diamondSoul": True}), line)


def test_jack_of_all_trades_helps_only_what_is_untrained():
    actor = flagged({"jackOfAllTrades": True}, skills={"ste": {"value": 1}})
    [imported] = read(actor, "5e").sheets
    rules = registry.ruleset("5e")
    sheet = rules.sheets.model.model_validate_json(imported.character.sheet)
    written = {part for parts in rules.sheets.write(sheet, rules.catalogue).values() for part in parts}
    assert written >= {"Stealth +5", "Acrobatics +4", "Arcana +1", "Init +4"}


@pytest.mark.parametrize(
    ("system", "parts", "doubts"),
    [
        ({"traits": {"dm": {"amount": {"fire": "-3", "cold": ""}}}}, "", ["fire “-3”."]),
        ({"skills": {"ste": {"value": 0, "bonuses": {"check": "2"}}}}, ", Stealth +5", []),
        ({"skills": {"itm": {"value": 0, "ability": "str"}}}, ", Intimidation +1", []),
        ({"skills": {"ste": {"value": 1, "bonuses": {"check": "1d4"}}}}, ", Stealth +5", ["1d4"]),
        ({"skills": {"ste": {"roll": {"mode": 1}}}}, "", ["Stealth"]),
        ({"attributes": BASICS | {"init": {"ability": "str", "bonus": "1d8"}}}, ", Init +1", ["1d8"]),
        ({"attributes": BASICS | {"exhaustion": 2}}, "", ["exhaustion 2"]),
        ({"attributes": BASICS | {"hp": {"value": 9, "max": 9, "tempmax": 5}}}, "", ["+5"]),
        ({"attributes": BASICS | {"movement": {"speeds": {"walk": 25}}}}, ", Speed 25 ft", []),
        ({"resources": {"primary": {"label": "Ki", "value": 1, "max": 3, "sr": True}}}, ", Ki 1/3 short", []),
    ],
)
def test_foundrys_other_fields(system, parts, doubts):
    assert_is("5e", foundry(**system), NEWT + parts, *doubts)


@pytest.mark.parametrize(
    ("more", "figures", "doubts"),
    [
        ({"magicalBonus": 1, "attunement": "required", "attuned": True}, "+6, 1d4+4 piercing, magical", []),
        ({"magicalBonus": 1, "attunement": "required", "attuned": False}, "+5, 1d4+3 piercing, magical", []),
        ({"critical": {"threshold": 19}}, "+5, 1d4+3 piercing", ["critical hits of “Nip”"]),
    ],
)
def test_a_weapon_of_foundry(more, figures, doubts):
    assert_is("5e", foundry(("weapon", "Nip", natural_weapon() | more)), f"{NEWT}, Nip ({figures})", *doubts)


def test_noisy_armour_of_foundry_is_named():
    coat = ("equipment", "Bell Coat", {"equipped": True, "properties": ["stealthDisadvantage"]})
    assert_is("5e", foundry(coat), f"{NEWT}, Items (Bell Coat)", "Stealth")


@pytest.mark.parametrize(("strength", "doubts"), [(7, []), (9, ["STR on the damage"]), (5, ["STR on the damage"])])
def test_a_characteristic_on_mongooses_damage_is_named_unless_its_dm_is_0(strength, doubts):
    dagger = {"name": "Dagger", "type": "weapon", "system": {"weapon": {"damageBonus": "STR"}}}
    actor = traveller(dagger, characteristics={"STR": {"value": strength}})
    assert_is(HOSTILE, actor, f"Ola, STR {strength}, Dagger", *doubts)


def test_mongooses_modifiers_are_named():
    actor = traveller(modifiers={"melee": {"custom": 1}}, skills={"recon": {"trained": True, "value": 1, "augdm": 2}})
    assert_is(HOSTILE, actor, "Ola, 777777, Recon-1", "+1 on melee and the augment +2 on recon")


@pytest.mark.parametrize(
    ("strength", "name", "kind", "is_doubted"),
    [
        (10, "Studded Leather", "light", True),
        (12, "Studded Leather", "light", False),
        (18, "Chain Mail", "medium", True),
        (18, "Full Plate", "heavy", True),
        (8, "Buckler", "shield", False),
    ],
)
def test_pathbuilders_armour_is_doubted_where_it_may_hinder(strength, name, kind, is_doubted):
    text = pathbuilder(abilities={"str": strength}, armor=[{"name": name, "prof": kind, "worn": True}])
    assert_is("generic", text, QUILL, *([name] if is_doubted else []))


def test_pathbuilders_untrained_skills_runes_and_other_bonuses():
    text = pathbuilder(
        proficiencies={"reflex": 4, "stealth": 0, "arcana": 0, "piloting": 0, "perception": 2},
        armor=[{"name": "Robe", "prof": "unarmored", "worn": True, "res": "greaterResilient"}],
        mods={"Reflex": {"Item Bonus": 1}, "Initiative": {"Circumstance Bonus": 2}, "Class DC": {"Item Bonus": 1}},
    )
    assert_is("generic", text, f"{QUILL}, Stealth +4, Perception +4, Init +6, Reflex +12", "Class DC")


def test_dice_in_a_length_of_time_are_rolled_and_shown():
    rules = registry.ruleset(HOSTILE)
    text = "Drunk 777777, stunned 1d6 min, Notes (sings for 1d4 hours)"
    [drunk] = read_characters(text, rules, rules.catalogue, lambda dice: 5).sheets
    [typed] = read(text.replace("1d6", "5")).sheets
    assert (drunk.character, drunk.unread, drunk.rolled) == (typed.character, [], ["1d6 min = 5"])
    assert "1d4 hours" in drunk.character.sheet
