"""Sheets as people publish them. Each file in `tests/sheets/cases` is our own, and stands for a kind."""

import json

import pytest

from rules.files.characters.reading import read_characters
from rules.games import registry
from tests.rules.importing.test_sheets import HOSTILE, actor, assert_reads_as, read, sample
from tests.rules.table import refused

KEYS = {"hi": HOSTILE, "mt": "megatraveller", "sf": "star-frontiers", "pa": "palladium", "ge": "generic"}
# The stat line that each file equals, and a word of each doubt that its preview has.
CASES = {
    "hi_untrained-minus.csv": ["Pell Ardry 698777, Melee-1"],
    "hi_mongoose-actor.json": ["Corin Vale, STR 9, DEX 8, END 6/10, INT 7, EDU 6, SOC 5, Recon-2"],
    "hi_actor-stun.json": ["Bouncer 897675, Jolt Stick (2d6 stun, melee)"],
    "hi_actor-blast.json": ["Sapper 897675, Shard Bomb (4d6, thrown, blast 6)"],
    "hi_actor-auto.json": ["Trooper 897675, Storm Rifle (3d6, rifle, magazine 30, auto 3)"],
    "hi_actor-ranged-as-melee.json": ["Sentry Drone, Hits 22, Turret Beam (3d6, melee)", "took it for melee"],
    "hi_actor-unarmed-formula.json": ["Mud Strider, Hits 22, Unarmed, Kick (2d6, melee)"],
    "hi_actor-social-skill.json": ["Envoy 897675, Social-2"],
    "hi_surname-first.txt": ["Okonkwo Lise 697A85, Recon-1, Medic-0"],
    "hi_benefit-weapon.txt": [
        "Marine Captain Odo Finch 97A765, Cutlass-2, Tactics-1, Cutlass, Age 30, Items (Cr 9000, High Passage)"
    ],
    "hi_common-names.txt": ["Jory Tan 787866, Diplomat-1, Dagger, Submachinegun"],
    "hi_form-sheet.csv": ["Ansa Pike 698777, Recon-2, Stealth-1, Medic-1, Age 30"],
    "mt_weight-as-upp.txt": ["Hale Dorrit 8796A7, Pilot-1, Medical-1"],
    "pa_blank-line-palladium.txt": ["Dell Okafor, HP 24, SDC 35, PE 16, ME 14, IQ 11, PS 17", "+2 damage"],
    "pa_palladium-prose.txt": ["Sergeant Holm, HP 31, SDC 44, PE 15, ME 13, IQ 10, PS 19, Spd 14"],
    "pa_figure-with-note.txt": ["Ines Marl, HP 14, SDC 28", "+1D6 a level"],
    "sf_blank-line-frontiers.txt": [
        "Dralasite Dock Guard, STR/STA 55/60, DEX/RS 40, IM 4, Beam-2, Melee-1, Laser Pistol, Skeinsuit, "
        "Items (Field Pack, torch, Cr 12)"
    ],
    "hi_stale-hits.json": ["Salt Ox, Hits 54, Recon-1, Horns (3d6, melee)"],
    "hi_natural-armour.json": ["Plate Grazer, Hits 21, Recon-1, Tail (2d6, melee), Armour 4"],
    "hi_nested-json.json": ["Pia Lunt 698A75, Recon-2, Carbine (3D), Age 34, Items (Torch)"],
    "ge_bonus-as-percent.csv": ["Old Wyrm, HP 180, AC 19, Perception +12, Stealth +11"],
    "sf_trample.txt": ["Plains Lumberer, IM 3, RS 30, STA 140, Attack 35, trample (3d10, melee)"],
    "sf_dice-stamina.txt": ["Burrow Pup, IM 5, RS 50, STA 15, Attack 40, bite (1d10, melee)"],
    "sf_sectioned-sheet.md": ["TOVIK, STR/STA 45/45, DEX/RS 55/55, Beam-2", "I left out “As rolled"],
    "pa_dice-monster.txt": [
        "Fen Wight, IQ 5, ME 13, PS 20, PE 15, Spd 10, HP 24, SDC 25, Horror Factor 12, Initiative +2, Parry +3"
    ],
    "sf_creature-block.txt": ["Glass Crab, STA 110, RS 30, IM 3, Attack 50, pincer (3d10, melee)"],
}
MONGOOSE = {
    "characteristics": {"STR": {"value": 8}},
    "skills": {
        "guncombat": {"trained": True, "value": 0, "specialities": {"slug": {"value": 2}, "energy": {"value": 0}}},
        "vaccsuit": {"trained": True, "value": "0"},
    },
    "finance": {"cash": 250},
}


def assert_is(key, text, line, *doubts):
    rules = registry.ruleset(key)
    [sheet], typed = read(text, key).sheets, rules.sheets.read(line, rules.catalogue).whole()
    assert sheet.character.name == typed.name
    assert json.loads(sheet.character.sheet) == typed.sheet.model_dump(mode="json")
    assert len(sheet.unread) == len(doubts), sheet.unread
    assert all(word in str(doubt) for word, doubt in zip(doubts, sheet.unread, strict=True)), sheet.unread


@pytest.mark.parametrize("name", CASES)
def test_a_case(name):
    assert_is(KEYS[name[:2]], sample(f"cases/{name}"), *CASES[name])


@pytest.mark.parametrize(
    ("key", "part"),
    [(HOSTILE, "STR 9"), (HOSTILE, "987654"), ("star-frontiers", "STR/STA 40/50"), ("generic", "HP 15")],
)
def test_a_colon_may_follow_the_name_in_a_typed_line(key, part):
    rules = registry.ruleset(key)
    with_colon, with_comma = (rules.sheets.read(f"Orc{mark} {part}", rules.catalogue) for mark in ":,")
    assert (with_colon.name, with_colon.sheet) == ("Orc", with_comma.sheet)
    assert rules.sheets.read("Unit: Alpha", rules.catalogue).name == "Unit: Alpha"


def test_a_table_of_animals_is_not_named_after_its_die_rolls():
    with refused("no column called Name"):
        read(sample("cases/hi_animal-table.txt"))


@pytest.mark.parametrize(
    ("key", "text", "wanted"),
    [
        (
            HOSTILE,
            "Al 777777\nSkills: Investigation 2, Piloting 1\nWeapons: Combat Knife, 2 Revolvers",
            ["Al 777777, Investigate-2, Pilot-1, Dagger, Revolver x2"],
        ),
        ("palladium", "Vic\nHP 20\nFive attacks per melee", ["Vic, HP 20, Attacks 5"]),
        ("palladium", "Vic\nHP 20\n\nHorror Factor 2d6", ["Vic, HP 20, Horror Factor 2d6"]),
        ("generic", "Name,HP,Max HP,Luck\nOrc,9,15,3", ["Orc, HP 9/15, Luck 3"]),
        ("generic", "Name,HP,Initiative\nOrc,15,17", ["Orc, HP 15", "seems to be a roll"]),
        ("generic", "Name,HP,Notes\nOrc,15,Hates cats", ["Orc, HP 15, Notes (Hates cats)"]),
        ("generic", "Orc, HP 15, Notes (Hates cats)", ["Orc, HP 15, Notes (Hates cats)"]),
        ("star-frontiers", "Slug\nSTA 40\nSpit (2d10)", ["Slug, STA 40, Spit (2d10, melee)", "took it for melee"]),
        (
            HOSTILE,
            actor(("weapon", "Derringer", {"weapon": {"damage": "2D", "skill": "guncombat.slug", "range": 5}})),
            ["Teal, STR 8, Derringer (2D, pistol)"],
        ),
        (
            HOSTILE,
            actor(("weapon", "Stub", {"weapon": {"damage": "2D", "skill": "guncombat.slug", "range": 10}})),
            ["Teal, STR 8, Stub (2D, pistol)", "took it for a pistol"],
        ),
        (
            HOSTILE,
            actor(("weapon", "Sun Rifle", {"weapon": {"damage": "2D6", "traits": "destructive"}})),
            ["Teal, STR 8, Sun Rifle (2DD, rifle)"],
        ),
        (HOSTILE, actor(kind="creature", hits={"value": 21, "max": 54, "damage": 4}), ["Teal, Hits 50/54"]),
        (HOSTILE, "Guard: STR 8, DEX 9, Rifle", ["Guard, STR 8, DEX 9, Rifle"]),
        ("palladium", "Boss: 31 Hit Points, 44 S.D.C.", ["Boss, HP 31, SDC 44"]),
        ("star-frontiers", "Guard: STR/STA 40/50; DEX/RS 35/40", ["Guard, STR/STA 40/50, DEX/RS 35/40"]),
        (HOSTILE, "Guard - STR 8, DEX 9", ["Guard, STR 8, DEX 9"]),
        ("palladium", "Guard 2 - HP 25, SDC 30", ["Guard 2, HP 25, SDC 30"]),
        ("palladium", "Guard HP 25 SDC 30 PE 14", ["Guard, HP 25, SDC 30, PE 14"]),
        ("star-frontiers", "Dock Guard STR/STA 40/50, RS 35", ["Dock Guard, STR/STA 40/50, RS 35"]),
        ("expanse", "Vex: Power 4, Control 3", ["Vex, Power 4, Control 3"]),
        ("generic", "Orc: HP 15, AC 13", ["Orc, HP 15, AC 13"]),
        ("palladium", "Vehicle: Jeep, SDC 300", ["Vehicle: Jeep, SDC 300", "for a name"]),
        (
            "palladium",
            "Vic\nSDC 30\nBody Armor: Kevlar Vest, S.D.C. 70\nHP 22",
            ["Vic, HP 22, SDC 30, Kevlar Vest", "the armour's"],
        ),
        ("palladium", "Vic\nSDC 30\nS.D.C. 70", ["Vic, SDC 70", "given 2 times"]),
        (HOSTILE, "Al 777777\nGear: Frag Grenade (3)", ["Al 777777, Frag Grenade x3"]),
        (HOSTILE, "Al 777777\nGear: 2 Frag Grenades", ["Al 777777, Frag Grenade x2"]),
        (
            "star-frontiers",
            "Rex\nSTA 45\nEquipment: Knife\nCurrent STA: 30",
            ["Rex, STA 45, Knife, Items (Current STA: 30)", "only an item"],
        ),
        ("generic", "Name,HP,Gold\nBram,12,45", ["Bram, HP 12, Gold 45"]),
        ("generic", "Imp\nHP 7\nSTR CON WIS\n8 (-1) 12 (+1) 14 (+2)", ["Imp, HP 7, STR 8, CON 12, WIS 14"]),
        (HOSTILE, "Okonkwo, Lise 697A85\nRecon-1", ["Okonkwo Lise 697A85, Recon-1"]),
        (HOSTILE, "Name: Okonkwo, Lise\nUPP: 697A85", ["Okonkwo Lise 697A85"]),
        (HOSTILE, "Al 777777\nBorn: 120045\nHeight 180CMS", ["Al 777777"]),
        (HOSTILE, "Al 777777\nSkills: Stealth -3, Recon -1, Pilot - 1", ["Al 777777, Pilot-1", "Recon"]),
        (HOSTILE, "My sheet,,\nName,Al\nStat,DM,Score\nSTR,-1,5\nDEX,1,9\nRifle", ["Al, STR 5, DEX 9, Rifle"]),
        (
            HOSTILE,
            "Al 777777\nCash: 1,500\nEquipment: Medikit, Keycard x2, Rifle, Rations (3)",
            ["Al 777777, Rifle, Items (Cr 1500, Medikit, Keycard x2, Rations (3))"],
        ),
        (HOSTILE, "Al 777777\nWeapons: Vibroknife", ["Al 777777, Items (Vibroknife)", "no figures"]),
        (HOSTILE, "Al 777777\nGear: Autopistl", ["Al 777777, Items (Autopistl)", "no figures"]),
        (
            HOSTILE,
            actor(
                ("weapon", "Zap", {"weapon": {"damage": "3D", "skill": "guncombat.slug", "traits": "auto 2, ap 3"}}),
                ("armour", "Vest", {"status": "equipped", "armour": {"protection": 4}}),
                ("armour", "Mesh", {"status": "carried", "armour": {"protection": 2}}),
                ("item", "Flare", {"status": "carried", "quantity": 3}),
                ("item", "Piano", {"status": "owned"}),
                ("term", "Navy", {}),
                **MONGOOSE,
            ),
            [
                "Teal, STR 8, Gun Combat (slug)-2, Vacc Suit-0, Zap (3D, rifle, auto 2, AP 3), Vest (armour 4), "
                "Items (Cr 250, Mesh, Flare x3)",
                "took it for a rifle",
            ],
        ),
        (
            HOSTILE,
            actor(("weapon", "Zap", {"damage": "2d6", "range": "50/200", "rateOfFire": "1/4"})),
            ["Teal, STR 8, Zap (2d6, rifle, auto 4)", "took it for a rifle"],
        ),
        (
            "palladium",
            "Vera Stroud\nAttributes: I.Q. 12, M.A. 9, P.P. 16, P.B. 11, Speed 20.\nHit Points: 22; S.D.C.: 30\n"
            "Attacks per Melee: 5\nBonuses: +2 to strike, +3 to parry and dodge, +1 on initiative.\n"
            "Skills of Note: First Aid (55%), W.P. Rifle\nWeapons: Claws 2D6",
            [
                "Vera Stroud, IQ 12, MA 9, PP 16, PB 11, Spd 20, HP 22, SDC 30, Attacks 5, Strike +2, Parry +3, "
                "Dodge +3, Initiative +1, First Aid 55%, WP Rifle, Claws (sharp, 2d6)"
            ],
        ),
        (
            "star-frontiers",
            "Dune Cat\nIM/RS: 6/60\nSTAMINA: 40\nATTACK: 65\nDAMAGE: 2d10 bite, 1d10 claws",
            ["Dune Cat, IM 6, RS 60, STA 40, Attack 65, bite (2d10, melee), claws (1d10, melee)"],
        ),
        ("generic", "Name;HP;AC;Cash\nOrc;1.200;1,50E+01;12 000", ["Orc, HP 1200, AC 15, Items (Cr 12000)"]),
        ("generic", "Name,HP,AC,Init\nOrc,about 31,15,(1)", ["Orc, AC 15, Init +1", "about 31", "for a minus"]),
        (HOSTILE, "Al 777777\nPilot-1\nThug, Rifle", ["Al 777777, Pilot-1, Rifle", "Thug"]),
        (HOSTILE, "Al 777777\nWeapons: None\nBenefits: +1 EDU", ["Al 777777", "EDU"]),
        ("palladium", "Joe\nLevel: 3, HP 25, SDC 30", ["Joe, HP 25, SDC 30, Level 3"]),
        ("star-frontiers", "Rex\nRace: Yazirian  Sex: M\nDEX/RS 50/60", ["Rex, Yazirian, DEX/RS 50/60"]),
        (
            "generic",
            "Imp\nArmor Class 13\nHit Points 7 (2d6)\nSTR 8 (-1) WIS 14 (+2) CHA 10 (+0)",
            ["Imp, AC 13, HP 7, STR 8, WIS 14, CHA 10"],
        ),
        ("star-frontiers", "Rex\nRace: Vrusk\nSTR/STA: 40/50", ["Rex, Vrusk, STR/STA 40/50"]),
        (
            "generic",
            "Name,Class,Level,HP,AC,Init,Speed (ft),Stealth,Spot,Sanity,Attacks,Gear\n"
            'Thorin,Fighter,3,31,18,-1,30,4,55%,55/60,"Axe (+5, 1d12+3)","Rope, Torch 3"',
            [
                "Thorin, Level 3, HP 31, AC 18, Init -1, Speed 30 ft, Stealth +4, Spot 55%, Sanity 55/60, "
                "Axe (+5, 1d12+3), Items (Rope, Torch 3)"
            ],
        ),
        (
            "generic",
            "Monster;Hit Points;Armor Class;Initiative;Attack;To Hit;Damage\nWolf;11;13;2;Bite;4;2d4+2",
            ["Wolf, HP 11, AC 13, Init +2, Bite (+4, 2d4+2)"],
        ),
        (
            "generic",
            "Name,HP,Speed,STR,Attack,Damage\nOrc,15,30,16,Bow,1d8",
            ["Orc, HP 15, Speed 30 m, STR 16, Bow (1d8)", "30 m", "melee"],
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_others_of_their_kinds(key, text, wanted):
    assert_is(key, text, *wanted)


@pytest.mark.parametrize(("skills", "doubts"), [("Pilot-2, Medic-1, pilot-1", 1), ("Pilot-2, Medic-1, Pilot-2", 0)])
def test_a_skill_with_two_levels_is_doubted(skills, doubts):
    [sheet] = read(f"Hale Dorrit 8796A7\nSkills: {skills}").sheets
    assert [doubt.cause.startswith("Pilot is given 2 times") for doubt in sheet.unread] == [True] * doubts


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("ge_column-names.csv", ["Wren, HP 9, AC 14, Init +3", "Osk, HP 8, AC 16, Init +1"]),
        ("ge_rolled-initiative.csv", ["Corva, HP 30, AC 15, Init +2", "Dunn, HP 41, AC 18"]),
    ],
)
def test_the_columns_of_a_tracker(name, lines):
    assert_reads_as(sample(f"cases/{name}"), lines, "generic")


def test_a_score_in_dice_is_rolled_and_the_roll_is_told():
    rules = registry.ruleset("star-frontiers")
    [pup] = read_characters(sample("cases/sf_dice-stamina.txt"), rules, rules.catalogue, lambda dice: 23).sheets
    assert pup.rolled == ["STA 2d10+4 = 23"]
    assert json.loads(pup.character.sheet)["scores"]["STA"] == 23


def test_a_doubt_quotes_the_users_own_words():
    [sheet] = read("Al\nStrength: 99\nDEX 7").sheets
    assert ["“Strength: 99”" in doubt.cause for doubt in sheet.unread] == [True]
