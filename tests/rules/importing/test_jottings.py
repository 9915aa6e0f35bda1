"""Blocks as referees type them from memory. Each figure is on the sheet, or named in a doubt."""

import pytest

from tests.rules.importing.test_published import assert_is
from tests.rules.importing.test_sheets import HOSTILE, read

BRUTE = "Brute\nAC 11\nHit Points 59 (7d10+21)\n"
SCORES = "STR 18, DEX 8, CON 16, INT 4, WIS 6, CHA 6"


@pytest.mark.parametrize(
    ("lines", "parts", "doubts"),
    [
        ("Speed: 40ft\nSTR +4, DEX -1, CON +3, INT -3, WIS -2, CHA -2", f"Speed 40 ft, {SCORES}", ["modifiers"]),
        ("Speed 40 ft\nSTR +4", "Speed 40 ft", ["STR +4"]),
        ("Speed 30 ft. (40 ft. as a bear)", "Speed 30 ft", ["as a bear"]),
        ("Immune: fire\nResist: cold", "Immune (fire), Resist (cold)", []),
        ("Attacks: Maul +6 (2d8+4), Horn +7 (2d6 piercing)", "Maul (+6, 2d8+4), Horn (+7, 2d6 piercing)", []),
        (f"Horn: +7 to hit, 2d6\n{SCORES}\nSpeed: 40 ft", f"Horn (+7, 2d6), {SCORES}, Speed 40 ft", []),
        (
            "Bite: +6 to hit, 1d10+4 piercing plus 1d6 fire\n"
            "Fire Breath (Recharge 5-6): 15 ft cone, DC 13 Dex save, 7d6 fire, half on success",
            "Bite (+6, 1d10+4 piercing + 1d6 fire), Fire Breath (DC 13 DEX, 7d6 fire, half, cone 15 ft, recharge 5)",
            [],
        ),
        (
            "Spray: DC 11 Con save, 1d12 poison, range 10 ft\nDark Devotion: is seldom charmed",
            "Spray (DC 11 CON, 1d12 poison, range 10 ft), Traits (Dark Devotion)",
            [],
        ),
        ("Aura. Those nearby take 1d6 cold damage.", "Traits (Aura)", ["by name only"]),
        ("Regeneration. Regains 10 HP at the start of its turn.", "Traits (regenerating 10)", []),
        ("Claw (x2). +7 to hit, 11 (2d6+4) slashing", "Claw (+7, 2d6+4 slashing), Multiattack (Claw x2)", ["x2"]),
        ("Spit. +4 to hit, 60 ft, 2d6 acid", "Spit (+4, 2d6 acid, range 60 ft)", []),
        (
            "Horn. +5 to hit, 1d8\nTusk +5 to hit, 1d12\nKeen Smell. It smells well",
            "Horn (+5, 1d8), Tusk (+5, 1d12), Traits (Keen Smell)",
            [],
        ),
        ("Tail. +4 to hit, 10 ft, 2d6", "Tail (+4, 2d6, reach 10 ft)", []),
        (
            "Sting. +4 to hit, 1d6 piercing and DC 12 Con save or poisoned for 1 minute",
            "Sting (+4, 1d6 piercing, DC 12 CON or poisoned for 1 min)",
            [],
        ),
        (
            "Spellcasting. 5th-level caster.\nCantrips: fire bolt\n"
            "1st (4 slots): magic missile\n3rd (2 slots): fireball",
            "Level 5, Fire Bolt, Slots 1 4/4, Magic Missile, Slots 3 2/2, Fireball",
            [],
        ),
    ],
)
def test_a_jotted_block(lines, parts, doubts):
    assert_is("5e", BRUTE + lines, f"Brute, AC 11, HP 59, {parts}", *doubts)


@pytest.mark.parametrize(
    ("key", "text", "line", "doubts"),
    [
        ("5e", "Imp (CR 1)\nAC 12 (15 with mage armor)\nHit Points 9 (2d8)", "Imp, AC 12, HP 9, CR 1", ["mage armor"]),
        (
            "5e",
            "Boss - AC 15, HP 45\nMultiattack: 2 hook attacks\nHook: +5 to hit, range 20/60, 1d4+3 piercing",
            "Boss, AC 15, HP 45, Hook (+5, 1d4+3 piercing, range 20/60 ft), Multiattack (Hook x2)",
            [],
        ),
        (
            "5e",
            "Thora, HP 44, AC 18\nSaves: STR +6, CON +6\nResistances: fire, cold\nPick +1: +7 to hit, 1d8+4 piercing",
            "Thora, HP 44, AC 18, Saves (STR +6, CON +6), Resist (fire, cold), Pick +1 (+7, 1d8+4 piercing)",
            [],
        ),
        (
            "5e",
            "Captain (AC 18, 65 hp). Two attacks: longsword +6, 1d8+4.",
            "Captain, AC 18, HP 65, Longsword (+6, 1d8+4), Multiattack (Longsword x2)",
            [],
        ),
        (
            "5e",
            "Newt, HP 9\nSpray: DC 11 Con save, 1d12 poison, range 10 ft",
            "Newt, HP 9, Spray (DC 11 CON, 1d12 poison, range 10 ft)",
            [],
        ),
        ("5e", "Newt, HP 9\nClaw (x2): +7 to hit, 2d6", "Newt, HP 9, Claw (+7, 2d6)", ["one attack"]),
        ("5e", 'Name,HP,Resistances\nGrog,55,"fire, cold"', "Grog, HP 55, Resist (fire, cold)", []),
        (
            "osr",
            "Bandit: AC 7 (6 with shield), HD 1, hp 5, Att 1 x bite (1d6), ML Steady",
            "Bandit, AC 7, HD 1, HP 5, bite (1d6)",
            ["with shield", "Steady"],
        ),
        (HOSTILE, "Animal: Stalker\nHits: 28", "Stalker, Hits 28", []),
        (HOSTILE, "Sool   UPP: 465CD9\nSkills: Medic 3", "Sool 465CD9, Medic-3", []),
        ("megatraveller", "Thugs (x3) 987543 Brawling-2", "Thugs 987543, Brawling-2", []),
        (
            "megatraveller",
            "Voss 7A8B96\nPilot-3\nCarries an autopistol and wears cloth.",
            "Voss 7A8B96, Pilot-3",
            ["no gear"],
        ),
        (
            "star-frontiers",
            "Ripper: MV Fast; IM/RS 7/65; STA 15; ATT 35; DM 1d10 claws; SA none",
            "Ripper, IM 7, RS 65, STA 15, Attack 35, claws (1d10, melee)",
            [],
        ),
        (
            "star-frontiers",
            "Grak\nSTR/STA 40/45\nEquipment: sonic knife, rifle scope",
            "Grak, STR/STA 40/45, Items (sonic knife, rifle scope)",
            ["sonic knife"],
        ),
        (
            "palladium",
            "Dog Boy (3rd level)\nHP 24, SDC 40\nAttacks per melee: Three",
            "Dog Boy, HP 24, SDC 40, Attacks 3",
            [],
        ),
        (
            "percentile",
            "Name,HP,SAN,Luck,Dodge,Spot Hidden\nAda,11,55/60,45,30,65",
            "Ada, HP 11, Sanity 55/60, Luck 45/99, Dodge 30%, Spot Hidden 65%",
            [],
        ),
        (
            "percentile",
            "Fish\nchar. averages rolls\nSTR 70 (4D6 x5)\nPOW 50 (3D6 x5)\nHP: 13\nBite 45%, damage 1D6 + worry 1D4\n"
            "Dodge 25%",
            "Fish, STR 70, POW 50, HP 13, Bite (45%, 1d6), Dodge 25%, Notes (Partly by hand: Bite)",
            [],
        ),
    ],
)
def test_a_jotted_sheet(key, text, line, doubts):
    assert_is(key, text, line, *doubts)


@pytest.mark.parametrize("line", ["Damage: Bite does 2D6 damage", "M.D.C.: 80 (body armor)"])
def test_a_labelled_line_begins_no_second_sheet(line):
    text = f"Spider\nHit Points: 24\n{line}\nAttacks: 3\nBonuses: +3 to strike"
    assert [each.character.name for each in read(text, "palladium").sheets] == ["Spider"]


def test_the_games_remarks_on_typed_words_are_shown():
    [imported] = read("Vik 777777, Brawling 2 dagger 25 cr, 5 atks").sheets
    assert ["5 atks" in str(doubt) for doubt in imported.unread] == [True, False]
    assert "separate parts" in str(imported.unread[1])
