"""The stat line of the games that are data: each form is read, written back, and refused with its cause."""

import pytest

from rules.games.registry import ruleset
from tests.rules.table import Table, refused


def written(key, parts):
    rules = ruleset(key)
    sheet = rules.sheets.read(f"Kit, {parts}", rules.catalogue).whole().sheet
    line = ", ".join(part for parts in rules.sheets.write(sheet, rules.catalogue).values() for part in parts)
    assert rules.sheets.read(f"Kit, {line}", rules.catalogue).whole().sheet == sheet
    return line


def hint(parts, action):
    table = Table("5e")
    table.add(f"Kit, {parts}")
    return (
        table.rules.attack.from_sheet(table.scene, table["Kit"]).get(action)
        or table.rules.actions_of("heal")["heal"].from_sheet(table.scene, table["Kit"])[action]
    )


@pytest.mark.parametrize("key", ["generic", "5e"])
@pytest.mark.parametrize(
    "parts",
    [
        "Bite (+7, 2d10+6 piercing + 1d6 fire, reach 10 ft)",
        "Gun (45%, 1d10, range 15 m)",
        "Bow (+3, 1d8, range 80/320 ft)",
        "Breath (DC 15 DEX, 8d6 fire, half, cone 30 ft, recharge 5)",
        "Ray (auto, 3d4+3 force, line 60 ft, 3/day, magical)",
        "Mend (heal 1d8+3, temp 5, targets 3, uses Slots 1, bonus)",
        "Hold (DC 13 WIS, paralyzed for 1 min, save ends, range 60 ft, concentration)",
        "Trip (+4, 1d6, DC 11 STR or prone)",
        "Sting (+4, 1d4, DC 12 CON or 3d6 poison and poisoned for 1 h, half)",
        "Grip (+4, 1d4, restrained, escape DC 14)",
        "Torch (+2, 1d4, burning 1d6 for 3 rounds)",
        "Teleport (recharge 4, manual)",
        "Saves (DEX +4, CON +9)",
        "Resist (cold, nonmagical slashing), Immune (fire, poisoned), Vulnerable (radiant)",
        "Multiattack (Bite, Claw x2 or Claw x3), Bite (+2, 1d6), Claw (+2, 1d4)",
        "Init +2 advantage",
        "Init +1d8",
        "Initiative 20 fixed",
        "Armour 2, Speed 30 ft",
        "Slots 1 4/4, Ki 3/3 short",
    ],
)
def test_each_form_is_written_as_it_was_typed(key, parts):
    assert written(key, parts) == parts


@pytest.mark.parametrize(
    ("key", "typed", "kept"),
    [
        ("generic", "Axe (1d12+3, to hit +5, range 30)", "Axe (+5, 1d12+3, range 30 m)"),
        ("generic", "AC 4 [15]", "AC 15"),
        ("5e", "Spit (+5, 1d4, range 30)", "Spit (+5, 1d4, range 30 ft)"),
        ("5e", "Blast (20 ft radius, 2d6 fire damage, dc 12 dexterity)", "Blast (DC 12 DEX, 2d6 fire, radius 20 ft)"),
        ("5e", "Glare (DC 13 WIS or frightened)", "Glare (DC 13 WIS, frightened)"),
        ("5e", "Strength 18 (+4), DEX save +3", "STR 18, Saves (DEX +3)"),
        ("5e", "Multiattack (2 Claws), Claw (+2, 1d4)", "Multiattack (Claw x2), Claw (+2, 1d4)"),
        ("5e", "Longbow +5 (1d8+3)", "Longbow (+5, 1d8+3 piercing, range 150/600 ft)"),
        ("5e", "Web (+5, restrained, range 30/60 ft)", "Web (+5, restrained, range 30/60 ft)"),
        ("5e", "Immune (exhaustion)", "Immune (exhaustion)"),
        ("osr", "AC 4", "AC 4 [15]"),
        ("osr", "AC 13", "AC 6 [13]"),
        ("osr", "HP 9, HD 2+1, THAC0 17, Poison 12+", "HP 9, HD 2+1, THAC0 17 [+2], Saves (Poison 12+)"),
    ],
)
def test_other_ways_to_type_it(key, typed, kept):
    assert written(key, typed) == kept


@pytest.mark.parametrize(
    ("parts", "action", "figures"),
    [
        ("STR 18, Level 5, Longsword", "Longsword", "+7, 1d8+4 slashing"),
        ("STR 18, Longsword (1d10)", "Longsword", "+6, 1d10+4 slashing"),
        ("STR 18, Longsword (plus 1)", "Longsword", "+7, 1d8+5 slashing, magical"),
        ("STR 8, DEX 16, Rapier", "Rapier", "+5, 1d8+3 piercing"),
        ("STR 16", "Unarmed", "+5, 4 bludgeoning"),
        ("INT 18, Level 5, Fire Bolt", "Fire Bolt", "+7, 2d10 fire,"),
        ("INT 18, WIS 20, Casting INT, Level 9, Fireball", "Fireball", "DC 16 DEX, 8d6 fire, half"),
        ("Spell DC 13, Fireball", "Fireball", "DC 13 DEX"),
        ("WIS 16, Cure Wounds", "Cure Wounds", "heal 1d8+3"),
    ],
)
def test_a_name_alone_takes_its_figures_from_the_catalogue_and_the_sheet(parts, action, figures):
    assert hint(parts, action).startswith(figures)


def test_a_weapon_follows_its_score_when_that_changes():
    table = Table("5e")
    table.add("Kit, STR 16, Longsword")
    table.add("Foe")
    table.edit("Kit", "STR 20")
    assert table.attack("Kit", "Foe", "2").modifiers() == {"Longsword": 7}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ("Zap (DC 15, 2d6)", "DC 15 DEX"),
        ("Zap (+3, 2d6, half)", "go with a save"),
        ("Zap (+3, 2d6, DC 12 CON)", "DC 11 STR or prone"),
        ("Zap (DC 15 LUK, 2d6)", "is no save"),
        ("Zap (+3, 2d6 fier)", "Did you mean fire"),
        ("Zap (+3, 2d6, paralized)", "paralized.*Did you mean paralyzed"),
        ("Zap (+3, 2d6, DC 12 CON or sad)", "sad for 1 min"),
        ("Zap (+3, stunned for ever)", "no.* length of time"),
        ("Zap (+3, 2d6, 1d4)", "second damage"),
        ("Zap (+3, 2d6, range 80/20 ft)", "range 80/320 ft"),
        ("Zap (+3, 2d6, recharge 9)", "at most 6"),
        ("Multiattack (Bite)", "no attack on the sheet"),
        ("Resist (fyre)", "fyre"),
        ("Saves (DEX)", "DEX \\+4"),
        ("Longsword +1", "plus 1"),
        ("HD 0", "HD 2"),
    ],
)
def test_a_bad_part_is_refused_with_its_cause(parts, cause):
    with refused(cause):
        Table("5e", seed=0).add(f"Kit, {parts}")


def test_a_spell_with_no_slots_on_the_sheet_is_pointed_out():
    assert "Fireball uses Slots 3, which is not on the sheet" in Table("5e").add("Kit, Fireball").text


def test_an_attack_that_is_taken_off_leaves_the_multiattack():
    table = Table("5e")
    table.add("Kit, Multiattack (Bite, Claw x2), Bite (+2, 1d6), Claw (+2, 1d4)")
    table.edit("Kit", "-Bite")
    assert table["Kit"].sheet.routines == [["Claw", "Claw"]]
