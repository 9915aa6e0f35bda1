"""What the reader cannot place is kept and named, or refused; and leaving out commas never changes a sheet unsaid."""

from random import Random

import pytest

from rules.games.registry import KEYS, ruleset
from rules.sheets.parts import figure
from rules.text.refusal import Refusal
from tests.rules.sheets.test_as_people_type import read
from tests.rules.sheets.test_changes import change
from tests.rules.table import Table, refused

LINES = 40
EVERYDAY = ["rope", "3 torches", "25 credits", "Age 34", "XP 3", "Height 6 ft", "luck 2/3", "half-elf", "2 rations"]


@pytest.mark.parametrize(
    ("key", "part"),
    [
        ("generic", "Darkvision"),
        ("5e", "Sleep"),
        ("5e", "chain mail"),
        ("percentile", "SAN loss 0/1D6"),
        ("star-frontiers", "PSA Military"),
        ("palladium", "Climb 60%/50%"),
        ("hostile-intent", "TAS member"),
    ],
)
def test_a_harmless_unknown_part_is_kept_as_a_note_and_named(key, part):
    table = Table(key)
    assert f"Kept, though no rule reads: {part}." in table.add(f"Kel, {part}").text
    assert table["Kel"].sheet.notes == [part]


def test_all_that_no_rule_reads_is_listed_in_one_sentence():
    told = Table("hostile-intent").add("Mara, TAS member, 3 mags, age 34").text
    assert told.endswith("\nKept, though no rule reads: age 34, TAS member, 3 mags.")


def test_a_stock_character_keeps_an_unknown_part_too():
    assert "no rule reads: scarred." in Table("hostile-intent").add("Thug, scarred").text


@pytest.mark.parametrize(
    ("key", "part", "cause"),
    [
        ("hostile-intent", "Cutlas", "Did you mean Cutlass"),
        ("5e", "Firbolt", "Did you mean Fire Bolt"),
        ("expanse", "shotgun", "Gear of your own"),
        ("expanse", "light armor", "Gear of your own"),
        ("palladium", "sai (1d6)", "Gear of your own"),
        ("palladium", "rail gun 1d4x10 MD", "no mega-damage"),
        ("percentile", "Spot Hidden 60 7 bullets", "do not understand"),
        ("osr", "dmg 2-8", "damage as dice"),
        ("percentile", "claws 40% 1d6+db", "damage bonus is not added"),
        ("star-frontiers", "Computers 2", "Did you mean Computer-2"),
        ("star-frontiers", "stam 60", "Did you mean Stamina"),
        ("5e", "Immune: fire, cold except at night", "except at night"),
    ],
)
def test_a_part_that_seems_meant_for_a_rule_is_never_kept_as_a_note(key, part, cause):
    with refused(cause):
        Table(key).add(f"Kel, {part}")


def test_an_unknown_word_in_a_change_is_refused():
    with refused("do not understand “wounded”"):
        change("hostile-intent", "Medic-1", "wounded")


@pytest.mark.parametrize(
    ("key", "typed", "plainly"),
    [
        ("generic", "Door hp 30 notes: locked", "Door, HP 30, Notes (locked)"),
        ("generic", "Ash, mana 10 Speed 30 ft hp 8/8", "Ash, mana 10, Speed 30 ft, HP 8"),
        ("generic", "Ash, gear: cape, whistle, HP 9", "Ash, Items (cape, whistle), HP 9"),
        ("generic", "Ash, XP 4,100/8,000", "Ash, XP 4100/8000"),
        ("generic", "Bandit (HP 8, AC 12) scimitar 1d6+1", "Bandit, HP 8, AC 12, scimitar (1d6+1)"),
        ("generic", "Ash, HP 8 * AC 12", "Ash, HP 8, AC 12"),
        ("percentile", "Ed, Contact Ghoul — old knife 55%, 1D4+2", "Ed, Contact Ghoul, old knife (55%, 1d4+2)"),
        ("percentile", "Ed, Claw 50%, damage 1D3+1D4", "Ed, Claw (50%, 1d3 + 1d4)"),
        ("5e", "Ed, Stealth +7 longsword +5 (1d8+3)", "Ed, Stealth +7, longsword (+5, 1d8+3)"),
        ("5e", "Ed, firebolt +5 d10", "Ed, Fire Bolt (+5, 1d10)"),
        ("5e", "Ed, immune to fire and poison", "Ed, Immune (fire, poison)"),
        (
            "5e",
            "Ed, resistances: necrotic; bludgeoning, piercing, and slashing from nonmagical attacks",
            "Ed, Resist (necrotic, nonmagical bludgeoning, nonmagical piercing, nonmagical slashing)",
        ),
        ("osr", "Ed, Death 8, Wands 9, Paralysis 10, Breath 13, Spells 12", "Ed, Saves D8 W9 P10 B13 S12"),
        ("osr", "Ed, Dwarf 2", "Ed, Level 2, Notes (Dwarf)"),
        ("palladium", "Ed, long sword 2D6, bat (1d8)", "Ed, long sword (sharp, 2d6), bat (blunt, 1d8)"),
        ("expanse", "Ed, Pow 4, Ctrl 3, Rifles 2, armor 3", "Ed, Power 4, Control 3, Rifle-2, Armour (armour 3)"),
        ("expanse", "Ed, Power 4, Health 8", "Ed, Power 4, Health 8/8"),
        ("star-frontiers", "Ed, IM/RS 8/75, DAMAGE 4d10", "Ed, IM 8, RS 75, Natural Weapon (4d10, melee)"),
        ("generic", "Ed, Health 8/10", "Ed, HP 8/10"),
        ("percentile", "Ed, dagger 1d4+1d4, armor 2 points", "Ed, dagger (1d4 + 1d4), Armour 2"),
        ("star-frontiers", "Ed, current stamina 32, STR/STA 40/50", "Ed, STR/STA 40/50, STA 32/50"),
        ("star-frontiers", "Ed, to hit 60%", "Ed, Attack 60"),
        ("palladium", "Ed, Bonuses: +2 to strike, parry and dodge", "Ed, Strike +2, Parry +2, Dodge +2"),
        ("5e", "Ed 2 AC 16 HP 11 spear +3 to hit 1d6+1 piercing", "Ed 2, AC 16, HP 11, spear (+3, 1d6+1)"),
        ("5e", "Ed 16 AC 31 HP +4 init", "Ed, AC 16, HP 31, Init +4"),
        ("megatraveller", "Ed, 996543 medkit", "Ed 996543, medkit"),
        ("megatraveller", "Ed, 120000 credits rifle", "Ed, 120000 credits, Rifle"),
        ("5e", "Ed: AC 15 • Saves Str +4, Dex +5 • HP 65", "Ed, AC 15, Saves (STR +4, DEX +5), HP 65"),
        ("hostile-intent", "Ed, STR 8/DEX 9/END 6", "Ed, STR 8, DEX 9, END 6"),
        ("hostile-intent", "Ed, STR 10/+1", "Ed, STR 10"),
        ("generic", "Ed [HP 13, AC 9] club 1d6", "Ed, HP 13, AC 9, club (1d6)"),
        ("generic", "Ed (Belter). HP 4", "Ed (Belter), HP 4"),
        ("generic", "Ed, Gear: + crowbar", "Ed, crowbar"),
        ("star-frontiers", "Ed, frag grenades ×3 (8d10)", "Ed, Frag Grenade x3"),
        ("megatraveller", "Ed, jot-1", "Ed, Jack-of-all-Trades-1"),
        ("percentile", "Ed hp 9 of 13 san 52", "Ed, HP 9/13, san 52"),
        ("percentile", "Ed DEX 55 Fighting 45% (22/9), damage 1D3+1D4", "Ed, DEX 55, Fighting (45%, 1d3 + 1d4)"),
        ("5e", "Ed, Con 16 Saves: Str +7, Con +6", "Ed, CON 16, Saves (STR +7, CON +6)"),
        ("hostile-intent", "Ed, cloth armour 8", "Ed, Cloth (armour 8)"),
        ("5e", "Ed hp 9 saves wis +3 cha +4 mace", "Ed, HP 9, Saves (WIS +3, CHA +4), Mace"),
        ("percentile", "Ed hp9 mp12 san60", "Ed, HP 9, mp 12, san 60"),
        ("percentile", "Ed, Knife 40% (20/8), damage 1D4", "Ed, Knife (40%, 1d4)"),
        ("5e", "Ed, saves: wis +5, cha +3 mace", "Ed, Saves (WIS +5, CHA +3), Mace"),
        (
            "megatraveller",
            "Ed 997755 rifle-2 gauss rifle hits 4/5 cloth",
            "Ed 997755, Rifle-2, Gauss Rifle, Hits 4/5, Cloth",
        ),
        ("palladium", "Ed, +5 to parry +3 init", "Ed, Parry +5, Initiative +3"),
        ("palladium", "Ed, +2 to strike +3 to parry +1 on initiative", "Ed, Strike +2, Parry +3, Initiative +1"),
        ("hostile-intent", "Ed, cloth armour +8", "Ed, Cloth (armour 8)"),
        ("5e", "Ed 7 hp 20 gp", "Ed, HP 7, 20 gp"),
        ("5e", "Ed 7 hp 2 daggers", "Ed, HP 7, Dagger x2"),
        ("hostile-intent", "Ed, Equipment: laser pistol 3D", "Ed, laser pistol (3D)"),
        ("star-frontiers", "Ed, STA 55 (currently 32)", "Ed, STA 32/55"),
        ("palladium", "Ed, scout: Hit Points 11", "Ed, scout, HP 11"),
        ("expanse", "Ed, Power 3d10", "Ed, Power 3"),
        ("megatraveller", "Ed, armor 2", "Ed, Armour (AV 2)"),
        ("megatraveller", "Ed, armor cloth", "Ed, Cloth"),
    ],
)
def test_an_everyday_form_is_read_as_the_plain_one(key, typed, plainly):
    assert read(key, typed) == read(key, plainly)


@pytest.mark.parametrize(
    ("key", "line", "remark"),
    [
        ("generic", "Orc hp 9 darkvision axe +5 1d12", "“darkvision axe” is read as one name"),
        ("percentile", "Ed, POW 70 bible dex 70", "“bible dex” is read as one name"),
        ("generic", "Orc, axe +5 1d8 shield", "“shield” is read as the type of axe's damage"),
        ("generic", "Orc, crowbar 12hp gun 2d6", "with the 12hp in it"),
        ("generic", "Guard 2 hp 9", "The 2 is a part of the name"),
        ("star-frontiers", "grr yaz str35", "“yaz” is a part of the name"),
        ("star-frontiers", "Quickdeath: MV Fast; STA 180", "“MV Fast” is a part of the name"),
        ("expanse", "Power 3, Control 3", "“Power 3” is read as the name"),
        ("star-frontiers", "Quickdeath MV Very Fast; STA 180", "“MV Very Fast” is a part of the name"),
        ("palladium", "Skelebot - Main Body 100 MDC", "“Main Body” is a part of the name"),
        ("generic", "Ripley, Speed 40", "read as metres"),
        ("5e", "Dave, armor 18", "An armour class is AC 18"),
        ("percentile", "Ed, shotty 40% 4d6", "shotty has no range, so it is melee"),
        ("megatraveller", "Tax, combat armor-12", "is read as a skill"),
        ("star-frontiers", "Zik, machete", "“machete” is read as Sword"),
        ("star-frontiers", "Zik, inertia screen", "other gear needs it: Power Beltpack"),
        ("percentile", "Phil, CON 50", "has no HP"),
        ("generic", "Phil, AC 15 (17 with a shield)", "no rule reads: (17 with a shield) after AC 15"),
        ("5e", "Odo, HP 9, Slots 1 2/2, Cure Wounds, shield", "Shield is read as the spell"),
        ("5e", "Goblin, DEX +2", "is added to the stock figure"),
        ("generic", "Alrik, MU 13", "no rule reads: MU 13"),
        ("percentile", "Kowalski, Kevlar vest 3", "no rule reads: Kevlar vest 3"),
        ("star-frontiers", "Hukk [Yazirian] STR 40", "Yazirian is only a part of the name"),
        ("megatraveller", "Mora, nav-1", "“nav” is no listed skill"),
        ("hostile-intent", "João, Cr2.500", "For thousands, write 2500"),
        ("generic", "João, XP 1.250", "For thousands, write 1250"),
        ("expanse", "Prax, Botany 4 gun (damage 2)", "with the 4 in it"),
        ("generic", "Ash, 6 ft tall lance 2d6", "with the 6 in it"),
        ("osr", "Ash, 3 rations 2 claws 1d4", "with the 2 in it"),
        ("5e", "Ogre, immune poison Greatclub +6 (2d8+4)", "is read as one name"),
        ("generic", "Ash, acid touch 2d6 silver key +2 init", "“silver key” is read as the type"),
        ("generic", "Ash, lore +3 dmg 1d6", "“lore” is read as an attack"),
        ("generic", "Ash, thirty hp grit 3/3", "is read as one name"),
        ("hostile-intent", "Pax, 2 frags", "Kept, though no rule reads: 2 frags"),
    ],
)
def test_a_reading_that_may_be_wrong_is_pointed_out(key, line, remark):
    assert remark in Table(key).add(line).text


def test_a_plain_sheet_gets_no_remark():
    rules = ruleset("5e")
    line = (
        "Kel Voss, HP 20, AC 14, heavy club +5 (1d8+3), level 6 cleric, spell slots 4/3, first aid kit, "
        "Credit Rating 30, 2 potions of healing, 35 gp"
    )
    assert rules.sheets.read_with_stock(line, rules.catalogue).whole().remarks == []


@pytest.mark.parametrize("line", ["Kit Vacc Suit 1 777777", "Kit 2x dagger", "Kit 2k credits", "UPP 777777, Medic-1"])
def test_a_name_that_would_swallow_a_figure_is_refused(line):
    with refused("a figure"):
        read("hostile-intent", line)


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "told"),
    [
        ("generic", "HP 12", "HP 18", "HP 12/12 → 18/18"),
        ("expanse", "Control 2", "raise Control by 1", "Control 2 → 3"),
        ("5e", "Immune (fire, poison)", "no longer immune to poison", "Immune (fire, poison) → (fire)"),
        ("hostile-intent", "Cloth", "Mesh", "Mesh added\nThe sheet still has Cloth as well. -Cloth removes it."),
        ("hostile-intent", "Jack, Mesh", "swap Jack for Mesh", "Jack removed\nThe sheet had Mesh already."),
        ("hostile-intent", "Cloth", "-Cloth, Mesh", "Cloth removed, Mesh added"),
        (
            "generic",
            "Spot 60%",
            "Spot Hidden 65%",
            "Spot Hidden none → 65%\nThe sheet still has Spot as well. -Spot removes it.",
        ),
        ("generic", "Vitality 20", "Vitality 15", "Vitality 20 → 15\nKept, though no rule reads: Vitality 15."),
        ("generic", "HP 20", "health -5", "HP 20/20 → 15/20"),
        ("generic", "HP 20, Health 9", "Health -5", "Health 9 → 4\nKept, though no rule reads: Health 4."),
        ("expanse", "Integrity 5", "Integrity drops to 4", "Integrity 5 → 4, Resolve 8/8 → 7/7"),
        ("osr", "Level 4", "leveled up to 5", "Level 4 → 5"),
        ("expanse", "coffee", "remove coffee", "the note “coffee” removed"),
        ("percentile", "HP 9, dodge 45", "dodge 50%", "dodge 45 → 50%"),
        ("5e", "STR 18", "Strength goes up to 20", "STR 18 → 20"),
        ("5e", "DEX 12", "DEX is actually 10", "DEX 12 → 10"),
        ("5e", "2 potions of healing", "drank a potion of healing", "potions of healing 2 → 1"),
    ],
)
def test_a_change_says_all_that_it_did(key, sheet, typed, told):
    assert change(key, sheet, typed) == told


@pytest.mark.parametrize(
    ("sheet", "typed", "cause"),
    [
        ("HP 5/12", "HP 18", "write HP 18/18"),
        ("HP 5", "heal 4", "To heal, write HP"),
        ("HP 5", "arrows -2", "no “arrows”"),
        ("HP 5", "rename to Pip", "name Pip"),
        ("XP 5", "XP up 3", "Write XP and a number"),
        ("Level 6, Notes (Rogue; Ranger)", "Rogue 5", "total level"),
    ],
)
def test_a_change_with_two_meanings_or_none_is_refused(sheet, typed, cause):
    with refused(cause):
        change("generic", sheet, typed)


def typed_parts(rules):
    """Parts as a hurried player types them: the game's figures, skills and gear in small letters, and everyday ones."""
    offers = rules.sheets.vocabulary(rules.catalogue)
    words = [f"{number.label} 2" if (number := figure(offer)) else offer for offer in offers if "(" not in offer]
    return [word.lower() for word in words] + EVERYDAY * (len(words) // 30 + 1)


def reply_and_sheet(key, line):
    """The reply's sentences, without its echo of the sheet, and the combatant; or None if the line is refused."""
    table = Table(key, seed=1)
    try:
        told = table.add(line)
    except Refusal:
        return None
    who = table.scene.pieces[0]
    sentences = {row for row in told.text.splitlines() if row.endswith(".") and not row.startswith("Only a name")}
    return sentences, (who.name, who.sheet)


@pytest.mark.parametrize("key", KEYS)
def test_leaving_out_the_commas_gives_the_same_sheet_or_a_refusal_or_a_remark(key):
    rng = Random(key)
    pool = typed_parts(ruleset(key))
    compared = 0
    for _ in range(LINES):
        parts = rng.sample(pool, 3)
        with_commas = reply_and_sheet(key, f"Kit, {', '.join(parts)}")
        without = with_commas and reply_and_sheet(key, f"Kit {' '.join(parts)}")
        if with_commas and without:
            compared += 1
            assert without[1] == with_commas[1] or without[0] - with_commas[0], parts
    assert compared >= LINES / 10


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("hostile-intent", "nix stength 6 dex 11 end 6 recon 2 rifle 3d", "Did you mean Strength"),
        ("generic", "Clanrat M5 WS30 BS30 T30, HP 9", "seems to hold a figure"),
        ("star-frontiers", "Pirate RW 55 M 45 IM 5", "seems to hold a figure"),
        ("expanse", "Bram, brawl 3 wrench", "Put a comma"),
        ("megatraveller", "Bram, soc C", "SOC takes a number in digits"),
        ("5e", "Pip, stealth+7 dagger+5 (d4+3)", "seems to hold a figure"),
        ("expanse", "Amos 4/3/2/3/1/3", "figures with no names"),
        ("megatraveller", "Amos, laser pistol pen 4/2 dmg 3", "go in its brackets"),
        ("percentile", "Kit Dodge 25 luck 45 nippers 45% 1d6", "may be a skill"),
        ("5e", "Vex, Rogue 4, Ranger 2", "total level"),
        ("5e", "Vex, level 3 fighter longsword shield", "longsword"),
        ("5e", "Vex, longsword +12 (1d8+4 S)", "“1d8.4 s” is no damage"),
    ],
)
def test_a_sheet_whose_numbers_or_gear_would_go_astray_is_refused(key, line, cause):
    with refused(cause):
        Table(key).add(line)


@pytest.mark.parametrize(
    ("sheet", "typed", "remark"),
    [("Brawl (45%, 1d3)", "Brawl 55", "still has Brawl as well"), ("Spot 40%", "Occult +3", "so it is a new bonus")],
)
def test_a_change_that_may_have_missed_its_aim_says_so(sheet, typed, remark):
    assert remark in change("percentile", f"HP 9, {sheet}", typed)


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "advice"),
    [
        ("generic", "HP 63", "HP 50", "write HP 50/50"),
        ("generic", "HP 14/22", "max HP 25", "write HP 14/25"),
        ("hostile-intent", "END 10", "END -2", "write END 8/8"),
    ],
)
def test_a_change_to_a_pool_with_two_meanings_says_how_to_get_the_other(key, sheet, typed, advice):
    assert advice in change(key, sheet, typed)
