"""Published stat blocks of fifth-edition, old-school and percentile games. The monsters are our own."""

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files.characters.reading import ruleset_for
from rules.text.refusal import Refusal
from tests.rules.importing.test_published import assert_is
from tests.rules.importing.test_sheets import HOSTILE, read, sample
from tests.rules.table import refused

SAVES = "Saves (Death 12+, Wands 13+, Paralysis 14+, Breath 15+, Spells 16+)"
# The ruleset of each file, the stat line that it equals, and a word of each doubt.
CASES = {
    "ge_srd-markdown.md": [
        "5e",
        "Bog Skulker, HP 10, AC 14, Speed 25 ft, Traits (Humanoid), Hook (+3, 1d6+1 piercing)",
    ],
    "ge_srd-plain.txt": [
        "5e",
        "Toll Keeper, HP 16, AC 13, Speed 30 ft, Cudgel (+4, 1d6+2 bludgeoning), "
        "Sling (+3, 1d4+1 bludgeoning, range 30/120 ft)",
    ],
    "ge_hit-dice-attack.json": ["5e", "Moss Ogre, HP 60, AC 14, Speed 40 ft, STR 19, Log (+6, 2d8+4)"],
    "ge_value-objects.json": ["5e", "Hesper, HP 19, AC 16, Init +2, Speed 30 ft"],
    "ge_foundry-dnd5e.json": ["5e", "Gate Sentry, HP 11, AC 15, Speed 30 ft, DEX 12"],
    "ge_pathbuilder.json": ["generic", "Quill, HP 26, AC 19, Level 2, Speed 25 ft, Rapier (+8, 1d6+4), Traits (Rogue)"],
    "ge_ose-line.txt": [
        "osr",
        f"Crypt Rat, HD 1, HP 4, AC 8 [11], THAC0 19, ML 6, Speed 40 ft, {SAVES}, bite (+0, 1d3)",
    ],
    "ge_bfrpg-line.txt": ["osr", "Ditch Newt, AC 13, HD 2, ML 7, Speed 30 ft, bite (1d6), Traits (Saves as F2)"],
    "ge_cthulhu-block.txt": [
        "percentile",
        "Silas Crake, STR 55, CON 65, SIZ 70, DEX 45, APP 40, INT 70, POW 60, EDU 75, HP 13, Sanity 48/99, MP 12/12, "
        "DB +1d4, Build 1, MOV 6, Brawl (45%, 1d3), Shotgun (35%, 4d6), Dodge 25%",
        "range of “Shotgun”",
    ],
}

HERON = """\
Ash Heron
Large Monstrosity, Unaligned
AC 15 Initiative +5 (15)
HP 68 (8d10 + 24)
Speed 30 ft., Fly 60 ft. (hover)
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 14 +2 +5 Con 16 +3 +3
Int 4 −3 −3 Wis 12 +1 +1 Cha 7 −2 −2
Skills Perception +4
Resistances Cold
Immunities Fire, Poison; Frightened, Poisoned
Senses Darkvision 60 ft.; Passive Perception 14
CR 4 (XP 1,100; PB +2)
Traits
Legendary Resistance (2/Day). The heron may turn a failed save into a success.
Actions
Multiattack. The heron makes one Beak attack and two Talon attacks.
Beak. Melee Attack Roll: +6, reach 10 ft. Hit: 13 (2d8 + 4) Piercing damage plus 3 (1d6) Fire damage.
Talon. Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d6 + 4) Slashing damage. If the target is a Medium or smaller \
creature, it has the Grappled condition (escape DC 14).
Cinder Breath (Recharge 5–6). Dexterity Saving Throw: DC 13, each creature in a 30-foot Cone. Failure: 21 (6d6) Fire \
damage. Success: Half damage.
Legendary Actions
Legendary Action Uses: 2. It acts after the turns of others.
Peck. The heron makes one Beak attack.
"""
HERON_LINE = (
    "Ash Heron, HP 68, AC 15, Init +5, Speed 30 ft, Fly 60 ft, CR 4, STR 18, DEX 14, CON 16, INT 4, WIS 12, CHA 7, "
    "Saves (DEX +5), Perception +4, Resist (cold), Immune (fire, poison, frightened, poisoned), Traits (Monstrosity), "
    "Legendary Resistance 2/2 long, Legendary Actions 2/2, Multiattack (Beak, Talon x2), "
    "Beak (+6, 2d8+4 piercing + 1d6 fire, reach 10 ft), Talon (+6, 1d6+4 slashing, grappled, escape DC 14), "
    "Cinder Breath (DC 13 DEX, 6d6 fire, half, cone 30 ft, recharge 5), "
    "Peck (+6, 2d8+4 piercing + 1d6 fire, reach 10 ft, legendary)"
)
TOP = "Newt\nArmor Class 12\nHit Points 9 (2d8)\n"
NEWT = "Newt, HP 9, AC 12"
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
BITE = "Bite (+4, 1d6+2 piercing"
BY_HAND = "Notes (Partly by hand: Bite)"


@pytest.mark.parametrize("name", CASES)
def test_a_case_reads_in_its_ruleset_which_the_text_alone_tells(name):
    key, *wanted = CASES[name]
    assert_is(key, sample(f"cases/{name}"), *wanted)
    assert ruleset_for(sample(f"cases/{name}")) == key


@pytest.mark.parametrize("name", CASES)
def test_a_case_reads_in_generic_and_is_refused_by_a_game_with_no_place_for_it(name):
    key, _, *doubts = CASES[name]
    [own], [generic] = (read(sample(f"cases/{name}"), each).sheets for each in (key, "generic"))
    assert len(generic.unread) == len(doubts), generic.unread
    figures = [json.loads(each.character.sheet) for each in (own, generic)]
    assert figures[0]["ac"] == figures[1]["ac"]
    assert [each["name"].title() for each in figures[0]["attacks"]] == [
        each["name"].title() for each in figures[1]["attacks"]
    ]
    with refused(f"rules: {key}"):
        read(sample(f"cases/{name}"), HOSTILE)


def as_markdown(text):
    rows = ["> ## " + text.splitlines()[0] + " <!-- draft -->"]
    for line in text.splitlines()[1:]:
        title, stop, rest = line.partition(". ")
        rows += [">", f"> ***{title}.*** {rest}" if stop and title[-2:] != "ft" else f"> {line}"]
    return "\n".join(rows).replace("Cone", "[Cone](rules/cone.md)")


@pytest.mark.parametrize(
    "layout",
    [
        str,
        as_markdown,
        lambda text: "\n".join(row for line in text.splitlines() for row in textwrap.wrap(line, 48)),
        lambda text: text.replace("Piercing", "Pierc-\ning").replace("\n", "\\\n"),
        lambda text: "".join(f"<p>{line}</p>" for line in text.splitlines()),
    ],
    ids=["copied", "markdown", "wrapped", "hyphenated", "html"],
)
def test_the_wording_of_2024_in_any_layout(layout):
    assert_is("5e", layout(HERON), HERON_LINE)


@pytest.mark.parametrize(
    "scores",
    [
        "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|8 (−1)|14 (+2)|10 (+0)| 3 (-4)|12 (+1)|6 (-2)|",
        "STR\n8 (-1)\nDEX\n14 (+2)\nCON\n10 (+0)\nINT\n3 (-4)\nWIS\n12 (+1)\nCHA\n6 (-2)",
        "STR DEX CON INT WIS CHA\n8 14 10 3 12 6",
        "**STR** 8 (-1), **DEX** 14 (+2), **CON** 10 (+0), **INT** 3 (-4), **WIS** 12 (+1), **CHA** 6 (-2)",
    ],
)
def test_the_six_scores_however_they_are_laid_out(scores):
    assert_is("5e", TOP + scores, f"{NEWT}, STR 8, DEX 14, CON 10, INT 3, WIS 12, CHA 6")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (f"Bite. {HIT}, or 7 (1d10 + 2) piercing damage if used with two hands.", f"{BITE}), {BY_HAND}"),
        (f"Bite. {HIT}, plus 2 (1d4) fire damage if the attack roll had Advantage.", f"{BITE}), {BY_HAND}"),
        (f"Bite. {HIT}. If the newt moved 20 feet, the target is knocked prone.", f"{BITE}), {BY_HAND}"),
        (f"Bite. {HIT}. The target takes 3 (1d6) fire damage at the start of each turn.", f"{BITE}), {BY_HAND}"),
        (
            f"Bite. {HIT}. The target must succeed on a DC 11 Strength saving throw or be knocked prone.",
            f"{BITE}, DC 11 STR or prone)",
        ),
        (
            f"Bite. {HIT}, and the target must make a DC 12 Constitution saving throw, taking 10 (3d6) poison damage "
            "on a failed save, or half as much damage on a successful one.",
            f"{BITE}, DC 12 CON or 3d6 poison, half)",
        ),
        (
            f"Bite. {HIT}. Constitution Saving Throw: DC 10. Failure: The target has the Paralyzed condition for "
            "1 minute, and repeats the save at the end of each of its turns.",
            f"{BITE}, DC 10 CON or paralyzed for 1 min, save ends)",
        ),
        (
            "Spit (2/Day). The newt spits at a point within 60 feet. Each creature within 10 feet of that point must "
            "succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.",
            "Spit (DC 12 DEX, 2d6 acid, radius 10 ft, range 60 ft, 2/day)",
        ),
        (
            "Croak (Recharges after a Short or Long Rest). Each creature of the newt's choice within 30 feet must "
            "succeed on a DC 11 Wisdom saving throw or become frightened until the end of the newt's next turn.",
            "Croak (DC 11 WIS, frightened for 1 round, radius 30 ft, foes only, 1/short)",
        ),
        ("Blink (Recharge 4-6). The newt is somewhere else.", "Blink (manual, recharge 4)"),
        (
            f"Multiattack. The newt makes two melee attacks or three ranged attacks.\nBite. {HIT}.\n"
            "Spine. Ranged Weapon Attack: +4 to hit, range 20/60 ft., one target. Hit: 1 piercing damage.",
            f"{BITE}), Spine (+4, 1 piercing, range 20/60 ft), Multiattack (Bite x2 or Spine x3)",
        ),
        (
            "Spellcasting. The newt is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, "
            "+5 to hit with spell attacks).\nCantrips (at will): fire bolt, light\n3rd level (2 slots): fireball\n"
            "1/day each: web",
            "Level 5, Casting WIS, Spell DC 13, Spell attack +5, Fire Bolt, Light (spell), Slots 3 2/2, Fireball, "
            "Web (no uses, 1/day)",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_an_action_runs_as_far_as_it_is_certain_and_the_rest_is_named(text, parts):
    assert_is("5e", f"{TOP}Actions\n{text}", f"{NEWT}, {parts}")


@pytest.mark.parametrize(
    ("text", "line", "doubt"),
    [
        ("Newt\nArmor Class 12 + PB\nHit Points 9 (2d8)", "Newt, HP 9", "“12 + PB”"),
        (f"{TOP}Skills Stealth +3 plus PB", f"{NEWT}, Stealth +3", "“plus PB”"),
        (
            f"{TOP}Actions\nHex. Melee Spell Attack: +4 to hit. Hit: It is cursed.",
            f"{NEWT}, Hex (magical, manual)",
            "name only",
        ),
        (f"{TOP}Actions\nBite. {HIT}.\n\nOrc, HP 15, AC 13", f"{NEWT}, {BITE})", "another sheet"),
    ],
)
def test_what_a_block_leaves_unclear_is_doubted(text, line, doubt):
    assert_is("5e", text, line, doubt)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("5e", TOP + "It bites.\n" * 4000),
        ("osr", "Moth: AC 1, HD 1, Att 1 x wing (1d6),\n" + "and so on,\n" * 700),
        ("percentile", "Ida\nSTR 50 POW 50 HP 13\n" + "She sings.\n" * 4000),
    ],
    ids=lambda value: value[:10],
)
def test_an_endless_block_is_refused(key, text):
    with refused("stat block has more than"):
        read(text, key)


def test_several_blocks_under_a_title():
    batch = read(f"# Chapter 3\n\nSome prose.\n\n{HERON}\n{sample('cases/ge_srd-markdown.md')}", "5e")
    assert [(each.character.name, each.unread) for each in batch.sheets] == [("Ash Heron", []), ("Bog Skulker", [])]
    assert batch.skipped == ["Line 1: “Chapter 3”", "Line 3: “Some prose.”"]


def test_generic_keeps_an_attack_whose_condition_it_lacks():
    text = f"{TOP}Actions\nBite. {HIT}, and the target must succeed on a DC 11 Constitution save or be petrified."
    assert_is("generic", text, f"{NEWT}, {BITE}), {BY_HAND}")


JSON_NEWT = (
    f"{NEWT}, Speed 30 ft, Swim 20 ft, CR 1/4, DEX 14, Saves (DEX +4), Stealth +6, Resist (nonmagical slashing), "
    f"Immune (poisoned), {BITE})"
)
RESISTED = "slashing from nonmagical attacks"


@pytest.mark.parametrize(
    "document",
    [
        {
            "name": "Newt",
            "hit_points": 9,
            "armor_class": [{"type": "dex", "value": 12}, {"type": "spell", "value": 15}],
            "speed": {"walk": "30 ft.", "swim": "20 ft."},
            "dexterity": 14,
            "challenge_rating": 0.25,
            "proficiencies": [
                {"value": 4, "proficiency": {"name": "Saving Throw: DEX"}},
                {"value": 6, "proficiency": {"name": "Skill: Stealth"}},
            ],
            "damage_resistances": [RESISTED],
            "condition_immunities": [{"index": "poisoned", "name": "Poisoned"}],
            "actions": [{"name": "Bite", "desc": HIT, "attack_bonus": 4}],
        },
        {
            "count": 1,
            "results": [
                {
                    "name": "Newt",
                    "hit_points": 9,
                    "armor_class": 12,
                    "speed": {"walk": 30, "swim": 20, "fly": None},
                    "dexterity": 14,
                    "dexterity_save": 4,
                    "strength_save": None,
                    "skills": {"stealth": 6},
                    "challenge_rating": "1/4",
                    "damage_resistances": RESISTED,
                    "condition_immunities": "poisoned",
                    "reactions": "",
                    "actions": [{"name": "Bite", "desc": HIT, "damage_dice": "1d6", "damage_bonus": 2}],
                }
            ],
        },
        {
            "name": "Newt",
            "hit_points": 9,
            "armor_class": 12,
            "speed": {"walk": 30.0, "swim": 20.0, "unit": "feet"},
            "ability_scores": {"dexterity": 14},
            "saving_throws": {"dexterity": 4},
            "skill_bonuses": {"stealth": 6},
            "challenge_rating_text": "1/4",
            "resistances_and_immunities": {
                "damage_resistances_display": RESISTED,
                "condition_immunities": [{"name": "Poisoned"}],
            },
            "actions": [{"name": "Bite", "desc": HIT, "action_type": "ACTION"}],
        },
    ],
    ids=["5e-database", "Open5e 1", "Open5e 2"],
)
def test_a_monster_of_a_database(document):
    assert_is("5e", json.dumps(document), JSON_NEWT)


def test_a_legendary_action_may_come_before_the_attack_that_it_repeats():
    legendary = {"action_type": "LEGENDARY_ACTION", "legendary_action_cost": 2}
    actions = [{"name": "Ambush", "desc": "The newt makes one Bite attack."} | legendary, {"name": "Bite", "desc": HIT}]
    newt = json.dumps({"name": "Newt", "hit_points": 9, "armor_class": 12, "actions": actions})
    ambush = "Ambush (+4, 1d6+2 piercing, uses Legendary Actions x2, legendary)"
    assert_is("5e", newt, f"{NEWT}, {BITE}), {ambush}, Legendary Actions 3/3")


def test_improved_initiative_adds_its_modifier_to_that_of_dexterity():
    block = {
        "Name": "Newt",
        "HP": {"Value": 9, "Notes": "(2d8)"},
        "AC": {"Value": 12},
        "Speed": ["walk 30 ft.", "swim 20 ft."],
        "Abilities": {"Dex": 14},
        "InitiativeModifier": 1,
        "InitiativeAdvantage": True,
        "Challenge": "1/4",
        "Saves": [{"Name": "Dex", "Modifier": 4}],
        "Skills": [{"Name": "Stealth", "Modifier": 6}],
        "DamageResistances": [RESISTED],
        "ConditionImmunities": ["poisoned"],
        "Actions": [{"Name": "Bite", "Content": HIT, "Usage": ""}],
    }
    assert_is("5e", json.dumps(block), f"{JSON_NEWT}, Init +3 advantage")
    backup = {"ImprovedInitiative.Creatures.a1": json.dumps(block), "ImprovedInitiative.Creatures": '["a1"]'}
    assert_is("5e", json.dumps(backup), f"{JSON_NEWT}, Init +3 advantage")


def foundry(*items, ac=None, **system):
    abilities = {"str": {"value": 12}, "dex": {"value": 16, "proficient": 1}}
    attributes = {"hp": {"value": 9, "max": 9}, "ac": ac or {"calc": "default"}}
    listed = [{"type": kind, "name": name, "system": figures} for kind, name, figures in items]
    system = {"abilities": abilities, "attributes": attributes} | system
    return json.dumps({"name": "Newt", "type": "npc", "system": system, "items": listed})


def worn(kind, value, **armour):
    return "equipment", kind, {"equipped": True, "type": {"value": kind}, "armor": {"value": value} | armour}


OLD_DIRK = {
    "actionType": "mwak",
    "properties": {"fin": True, "thr": True},
    "range": {"value": 20, "long": 60},
    "damage": {"parts": [["1d4 + @mod", "piercing"]]},
}
NEW_DIRK = {
    "properties": ["fin", "thr"],
    "range": {"value": 20, "long": 60},
    "damage": {"base": {"number": 1, "denomination": 4, "types": ["piercing"]}},
    "activities": {"a": {"type": "attack", "attack": {"type": {"value": "melee"}}, "damage": {"includeBase": True}}},
}
NEW_BREATH = {
    "description": {"value": "<p>[[/save]]. Failure: [[/damage average]].</p>"},
    "uses": {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
    "activities": {
        "a": {
            "type": "save",
            "activation": {"type": "action"},
            "save": {"ability": ["dex"], "dc": {"calculation": "str"}},
            "damage": {"onSave": "half", "parts": [{"number": 3, "denomination": 6, "types": ["fire"]}]},
            "target": {"template": {"type": "cone", "size": "15"}},
        }
    },
}
DIRK = "Dirk (+5, 1d4+3 piercing, reach 5 ft, range 20/60 ft)"


@pytest.mark.parametrize(
    ("actor", "parts"),
    [
        (foundry(("weapon", "Dirk", OLD_DIRK)), f"AC 13, {DIRK}"),
        (foundry(("weapon", "Dirk", NEW_DIRK)), f"AC 13, {DIRK}"),
        (
            foundry(("weapon", "Dirk", NEW_DIRK | {"magicalBonus": 1})),
            "AC 13, Dirk (+6, 1d4+4 piercing, reach 5 ft, range 20/60 ft, magical)",
        ),
        (
            foundry(("feat", "Flame", NEW_BREATH)),
            "AC 13, Flame (DC 11 DEX, 3d6 fire, half, cone 15 ft, recharge 5), Notes (Partly by hand: Flame)",
        ),
        (foundry(worn("medium", 14, dex=2), worn("shield", 2)), "AC 18, Items (medium, shield)"),
        (foundry(worn("heavy", 18)), "AC 18, Items (heavy)"),
        (foundry(ac={"calc": "mage"}, skills={"ste": {"value": 2}}), "AC 16, Stealth +7"),
        (
            foundry(traits={"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}}),
            "AC 13, Resist (cold, nonmagical slashing)",
        ),
    ],
    ids=["version 3", "version 4", "magic", "breath", "medium", "heavy", "expertise", "resistance"],
)
def test_foundry_holds_no_totals_so_they_are_worked_out(actor, parts):
    assert_is("5e", actor, f"Newt, HP 9, STR 12, DEX 16, Saves (DEX +5), {parts}")


def test_a_formula_of_foundry_that_cannot_be_worked_out_is_doubted():
    actor = foundry(ac={"calc": "custom", "formula": "12 + @scale.ward"})
    assert_is("5e", actor, "Newt, HP 9, STR 12, DEX 16, Saves (DEX +5)", "@scale.ward", "no AC")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Moor Cat\nIt hunts at dusk.\nAC 6, HD 3+1* (15hp), Att [2 × claw (1d3), 1 × bite (2-8)] or howl, "
            "THAC0 16 [+3], MV 150’ (50’) /\n60’ (20’) swim, ML 8, AL Neutral",
            [
                "Moor Cat, HD 3+1, HP 15, AC 6 [13], THAC0 16, ML 8, Speed 50 ft, Swim 20 ft, claw (+3, 1d3), "
                "bite (+3, 2d4), howl (manual), Multiattack (claw x2, bite)"
            ],
        ),
        (
            "Crag Hag: AC 13, HD 2*, #At 2 claws/1 beak + special, Dam 1d4/1d4/1d6, Mv 20' Fly 50' (10'), Ml 7",
            [
                "Crag Hag, HD 2, AC 13, ML 7, Speed 20 ft, Fly 50 ft, claw (1d4), beak (1d6), "
                "Multiattack (claw x2, beak), Notes (Partly by hand: beak)"
            ],
        ),
        (
            "Moth\nArmour Class 7 [12]\nHit Dice 1 (4hp)\nAttacks 1 × wing (1d2)\nSaving Throws D12 W13 P14 B15 S16",
            [f"Moth, HD 1, HP 4, AC 7 [12], wing (1d2), {SAVES}"],
        ),
        (
            "Moth (MV 120', AC 5, HD 3, hp 14, #AT 1, D 2-7)",
            ["Moth, HD 3, HP 14, AC 5 [14], Speed 40 ft, attack (1d6+1)", "feet in a turn"],
        ),
        ("Moth: HD 4; AC 5[14]; Atk horn (1d6); Move 9", ["Moth, HD 4, AC 5 [14], horn (1d6)", "no unit"]),
    ],
)
def test_old_school_lines(text, wanted):
    assert_is("osr", text, *wanted)


def test_percentile_blocks_with_a_damage_bonus_and_wrapped_skills():
    text = (
        "Ida Marsh, age 40\nSTR 70 CON 50 SIZ 80 POW 50 APP — HP 13\nDamage Bonus: +1D4. Armor: 2-point coat\n"
        "Fighting (Brawl) 45% (Hard 22%/Extreme 9%), damage 1D3 + DB\nRifle 40%, damage 2D6+4, base range 110 yards\n"
        "Skills: Art (Song) 40%, Spot\nHidden 45%."
    )
    line = (
        "Ida Marsh, STR 70, CON 50, SIZ 80, POW 50, HP 13, DB +1d4, Armour 2, Fighting Brawl (45%, 1d3+1d4), "
        "Rifle (40%, 2d6+4, range 330 ft), Art (Song) 40%, Spot Hidden 45%"
    )
    assert_is("percentile", text, line)
    assert [each.character.name for each in read(f"{text}\n\n{text.replace('Ida', 'Una')}", "percentile").sheets] == [
        "Ida Marsh",
        "Una Marsh",
    ]
    assert_is("percentile", "Ida\nSTR 14 POW 10 HP 13", "Ida, STR 14, POW 10, HP 13", "3 to 18")


LINES = [
    line
    for text in (HERON, *(sample(f"cases/{name}") for name in CASES if "json" not in name))
    for line in text.splitlines()
]
PIECES = [*(f"{line}\n" for line in LINES), *(word for line in LINES for word in line.split())]
VALUES = st.sampled_from([None, -1, 0, 1.5, "", "x", "1d6", [], [None], [{}], [[]], {}, {"value": []}, True, 10**12])


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(st.sampled_from(PIECES), max_size=20),
    st.sampled_from(list(CASES)),
    st.sampled_from(["5e", "osr", "generic"]),
)
def test_a_jumbled_block_is_read_or_refused_and_never_crashes(pieces, name, key):
    try:
        batch = read(sample(f"cases/{name}") + " ".join(pieces), key)
    except Refusal:
        return
    assert all(each.character.name for each in batch.sheets)


def places(value):
    """Each container in a document, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [found for key in keys for found in [(value, key), *places(value[key])]]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data())
def test_json_with_a_value_of_the_wrong_type_is_read_or_refused(data):
    actor = foundry(("weapon", "Dirk", NEW_DIRK), ("weapon", "Old", OLD_DIRK), ("feat", "Flame", NEW_BREATH))
    document = json.loads(data.draw(st.sampled_from([actor, *(sample(f"cases/{n}") for n in CASES if "json" in n)])))
    container, key = data.draw(st.sampled_from(places(document)))
    container[key] = data.draw(VALUES)
    try:
        batch = read(json.dumps(document), "5e")
    except Refusal:
        return
    assert all(each.character.name for each in batch.sheets)
