"""Sheets in the shapes that people bring."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files.characters.library import write_file, write_files
from rules.files.characters.reading import read_characters
from rules.files.decoding import decode
from rules.games import registry
from rules.text.refusal import Refusal

SHEETS = Path(__file__).parents[2] / "sheets"
HOSTILE = "hostile-intent"
SAMPLES = {
    "classic-block.txt": [
        "Captain Ysolde Marrakin 7A8B96, Admin-1, Gun Combat-2, Jack-of-All-Trades-1, Pilot-2, Vacc Suit-0, "
        "Autopistol, Cloth, Age 42, Items (Cr 31500, Low passage x2)"
    ],
    "generator.txt": [
        "Sergeant Orrin Valdeshi 98A675, Gun Combat-2, Melee (blade)-1, Vacc Suit-1, Tactics-1, "
        "Age 30, PSI 4, Items (Cr 100000)"
    ],
    "pdf-paste.txt": [
        "TAMSIN OKORRO 6A7985, Athletics (dexterity)-1, Gun Combat (slug)-2, Melee (blade)-1, Recon-1, Stealth-0, "
        "Flak Jacket (armour 5), Autopistol (3d6-3), Dagger (1d6+2), Age 34"
    ],
    "several.txt": [
        "Dock thug 877553, Melee-1, Revolver (3D), Jack",
        "Ridge Skarn, Hits 22, Melee (natural)-2, Recon-1, Bite (2D+1), Armour 3, Speed 9m",
    ],
    "crew.csv": [
        "Ivo Pell 897654, Armour 5, Carbine (3D), Gun Combat (slug)-1, Recon-0",
        "Nyx O'Haran 5B6AC8, Stunner, Medic-2",
    ],
    "foundry-twodsix.json": ["Brannoch Teal, STR 8, DEX 9, END 4/7, Gun Combat-2, Carbine (3D), Items (Mesh)"],
}


def read(text, key=HOSTILE):
    rules = registry.ruleset(key)
    return read_characters(text, rules, rules.catalogue)


def assert_reads_as(text, lines, key=HOSTILE):
    """The text gives what these stat lines give when they are typed, and nothing is in doubt."""
    rules, sheets = registry.ruleset(key), read(text, key).sheets
    typed = [rules.sheets.read(line, rules.catalogue).whole() for line in lines]
    assert [(each.character.name, json.loads(each.character.sheet), each.unread) for each in sheets] == [
        (each.name, each.sheet.model_dump(mode="json"), []) for each in typed
    ]


def sample(name):
    return (SHEETS / name).read_text(encoding="utf-8")


def actor(*items, kind="traveller", **system):
    system = system or {"characteristics": {"strength": {"value": 8}, "lifeblood": {"value": 14}}}
    listed = [{"type": sort, "name": name, "system": figures} for sort, name, figures in items]
    return json.dumps({"name": "Teal", "type": kind, "system": system, "items": listed})


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \n").encode("utf-16"),
        lambda text: f"\n\n```\n{text}\n```\n".encode("utf-32"),
    ],
)
def test_samples_however_they_were_saved(name, save):
    assert_reads_as(decode(save(sample(name))), SAMPLES[name])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_blocks_of_different_kinds_in_one_paste(gap):
    names = [name for name in SAMPLES if name.endswith(".txt")]
    text = gap.join(sample(name).strip() for name in names)
    assert_reads_as(text, [line for name in names for line in SAMPLES[name]])


def test_what_is_not_used_is_listed():
    assert read(sample("classic-block.txt")).sheets[0].unused == ["Merchant (6 terms)"]
    assert "PSI 4" in read(sample("generator.txt")).sheets[0].idle
    assert read("Orc, HP 15, Class: Raider", "generic").sheets[0].unused == ["Class: Raider"]
    assert read("My crew\n\nIvo 777777").skipped == ["Line 1: “My crew”"]
    assert read("Name,STR\nIvo,8\n,9\nTotal,17").skipped == ["Line 3: “9”", "Line 4: “Total, 17”"]


@pytest.mark.parametrize("key", registry.KEYS)
def test_stat_lines_of_every_ruleset_read_as_when_typed_and_export_whole(key):
    rules = registry.ruleset(key)
    stock = [f"{name}, {rest}" for name, rest in rules.catalogue.stock.items()]
    lines = [*rules.catalogue.guide.stat_lines, *stock[:: len(stock) // 40 + 1]]
    characters = [each.character for each in read("\n".join(lines), key).sheets]
    assert [each.sheet for each in characters] == [
        rules.sheets.read(line, rules.catalogue).sheet.model_dump_json() for line in lines
    ]
    back = read_characters(write_file(characters).decode(), None, None)
    assert [each.character for each in back.sheets] == characters


@pytest.mark.parametrize(
    "text",
    [
        "Ivo 897654 Pilot-1 Recon-0 Laser Pistol, Cloth",
        "Ivo 8 9 7 6 5 4\nPilot-1, Recon-0\nLaser Pistol, Cloth",
        "Name: Ivo\nUPP: 897654\nCareer: Scout\nSkills: Pilot 1, Recon 0\nEquipment: Laser\nPistol, Cloth.",
        "## Ivo\n- **STR:** 8\n- **DEX:** 9 (+1)\n**INT** 6 | **EDU** 5 | **SOC** 4\n"
        "- **Skills:** Pilot 1; Recon 0\n- **Weapons:** Laser Pistol\n- **Armour:** Cloth",
        "Ivo\nSTR DEX END INT EDU SOC\n8 9 7 6 5 4\nSkills:\nPilot (1)\nRecon 0\nGear:\nLaser Pistol\nCloth",
        "Ivo\n\n|STR|DEX|INT|EDU|SOC|\n|-|-|-|-|-|\n| 8 (+0) | 9 (+1) | 6 | 5 | 4 |\n\n"
        "Pilot-1, Recon-0, Laser Pistol, Cloth\n\nHe was born on a moon, and hates it.",
        "Ivo, Strength 8, Dexterity 9, Intellect 6, Education 5, Social Standing 4,\n"
        "Pilot-1, Recon-0, Laser Pistol, Cloth",
        "Crew;;\n\nNAME;upp;Pilot;Recon;Medic;Weapon;Armor\n;;;;\nIvo;897654;1.0;0;;Laser Pistol;Cloth",
        "sep=;\nCharacter;UPP;Skills;Gear\nIvo;897654;Pilot 1, Recon 0;Laser Pistol, Cloth",
        "| Name | UPP | Skills | Gear |\n|---|---|---|---|\n"
        "| **Ivo** | 897654 | Pilot 1, Recon 0 | Laser Pistol, Cloth |",
        "Name\tIvo\nUPP\t897654\nSkills\tPilot 1, Recon 0\nGear\tLaser Pistol, Cloth",
        '{"crew": [{"name": "Ivo", "upp": "897654", "skills": {"Pilot": 1.0, "Recon": 0}, '
        '"gear": ["Laser Pistol", "Cloth"]}]}',
    ],
)
def test_one_character_in_many_shapes(text):
    assert_reads_as(text, ["Ivo 897654, Pilot-1, Recon-0, Laser Pistol, Cloth"])


@pytest.mark.parametrize(
    ("key", "text", "lines"),
    [
        (HOSTILE, "Decade\nSTR 4 DEX A", ["Decade, STR 4, DEX 10"]),
        (HOSTILE, "DECADE 888888\nJack 789789, Jack", ["DECADE 888888", "Jack 789789, Jack"]),
        (HOSTILE, "Al 777777\nSMG-1 Vacc-1 JoT-2", ["Al 777777, Submachinegun-1, Vacc Suit-1, Jack-of-All-Trades-2"]),
        (HOSTILE, "Al 777777, Vest (4), Zap Pistol (2D)", ["Al 777777, Vest (armour 4), Zap Pistol (2D, pistol)"]),
        (
            HOSTILE,
            "Name,STR,Weapon,Damage,Weapon,Damage,Armour,Protection\nAl,9,Dagger,,Rifle,4D,Vest,4",
            ["Al, STR 9, Dagger, Rifle (4D), Vest (armour 4)"],
        ),
        (HOSTILE, "Name,Al,Bea\nSTR,8,5\nDEX,9,6", ["Al, STR 8, DEX 9", "Bea, STR 5, DEX 6"]),
        (
            HOSTILE,
            actor(("skills", "Recon", {"value": 0}), ("Skills", "Medic", {"value": -3})),
            ["Teal, STR 8, Recon-0"],
        ),
        (HOSTILE, actor(("armor", "Vest", {"armor": 4, "equipped": "equipped"})), ["Teal, STR 8, Vest (armour 4)"]),
        (
            HOSTILE,
            actor(("weapon", "Zap", {"damage": "2d6", "armorPiercing": 2, "rangeBand": "rifle"})),
            ["Teal, STR 8, Zap (2D, rifle, AP 2)"],
        ),
        (
            HOSTILE,
            actor(kind="animal", hits={"value": 9, "max": 22}, primaryArmor={"value": 3}),
            ["Teal, Hits 9/22, Armour 3"],
        ),
        ("megatraveller", "Al 777777\nSKILLS Medic 2\nEQUIPMENT Vest (+4)", ["Al 777777, Medical-2, Vest (AV 4)"]),
        (
            "star-frontiers",
            "Name,Race,STR/STA,RS,Beam\nRex,Vrusk,60/45,60,2",
            ["Rex, Vrusk, STR/STA 60/45, RS 60, Beam-2"],
        ),
        (
            "palladium",
            "Name,H.P.,Attacks,Dodge,Damage,First Aid,Weapon\nReyes,21,5,2,3,45%,Assault Rifle",
            ["Reyes, HP 21, Attacks 5, Dodge +2, Damage +3, First Aid 45%, Assault Rifle"],
        ),
        ("expanse", "Name,Power,Size,Rifle,Gear\nOl,3,,2,Rifle", ["Ol, Power 3, Rifle-2, Rifle"]),
    ],
)
def test_other_notations(key, text, lines):
    assert_reads_as(text, lines, key)


@pytest.mark.parametrize(
    ("key", "text", "doubt"),
    [
        (HOSTILE, "Ivo 777777, Pilot-1, Towel", "“Towel”"),
        (HOSTILE, "Ivo 89765\nPilot-1", "no characteristics"),
        (HOSTILE, "Ivo 777777\nSTR 5\nSTR 6", "STR is given 2 times"),
        (HOSTILE, "Ivo 777777\nSTR 5 DEX 6 END 7", "STR is given 2 times"),
        (HOSTILE, "Ivo 777777, Autopistol (3D-3, TL5)", "“TL5”"),
        (HOSTILE, "Ivo 777777\nSTR DEX END\n8 9", "STR DEX END: 8 9"),
        (HOSTILE, "Name,UPP,Pilot\nIvo,7.77E+79,1", "7.77E+79"),
        (HOSTILE, "Name,STR,DEX\nIvo,,9", "no figure for STR"),
        (HOSTILE, "Name,STR,DEX\nIvo,#DIV/0!,9", "#DIV/0!"),
        (HOSTILE, "Ivo 777777\nivo 888888", "numbered"),
        ("generic", "Name,maxHp,AC\nWren,,14", "no figure for maxHp"),
        ("megatraveller", sample("foundry-twodsix.json"), "the wound, 4/7"),
    ],
)
def test_no_doubt_is_silent(key, text, doubt):
    assert doubt in " ".join(map(str, read(text, key).sheets[-1].unread))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("hello there\nhow are you", "no Hostile Intent character"),
        ('{"hit_points": 60, "actions": [{"name": "Log", "damage": "2d8"}]}', "no Hostile Intent character"),
        ("STR,DEX,END\n7,8,9", "no column called Name"),
        ('Name,STR\n"Ivo,8\nNyx,9', "Line 2 opens a quote"),
        ('{"name": "Ivo",', "broken at line 1"),
        ("[" * 100_000, "nested too deeply"),
        ("Ivo 777777\n" + "x" * 51 + " 777777", "Line 2: A name has at most 50"),
        ("Ivo 777777" + ", Rifle" * 200, "100 parts"),
        ("Name,STR\n" + ",7\n" * 5001, "more than 5,000 rows"),
        ("Ivo 777777\n" + ("(" * 500 + "\n") * 110, "100 parts"),
        ("Thug 777777\n" * 501, "at most 500 sheets"),
        ("Name,STR\n" + "Thug,7\n" * 501, "at most 500 sheets"),
        ('{"format": "snapfire-characters", "version": 3}', "version “3”"),
        (
            '{"format": "snapfire-characters", "version": 1, "characters": [{"rules": "expanse", "name": "Al"}]}',
            "Character 1 .* sheet",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04x", "not text"), (b"%PDF-1.7", "Copy its text"), (bytes(range(256)), "not text")],
    ids=["xlsx", "pdf", "binary"],
)
def test_what_is_not_text_is_refused_with_what_to_do(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)


@pytest.mark.parametrize("text", ["Name,STR,DEX\nИван,8,9\n", "tables,range.band_dm,−3", "#~~.\n+o.'\n", "Zoë 777777"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_file_is_never_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_large_library_exports_in_parts_that_import_accepts():
    [one] = read(sample("pdf-paste.txt")).sheets
    characters = [one.character._replace(name=f"Guard {number}") for number in range(1200)]
    parts = list(write_files(characters))
    assert max(map(len, parts)) <= 1_000_000
    assert [each.character for part in parts for each in read(decode(part)).sheets] == characters


PIECES = [piece for name in SAMPLES for line in sample(name).splitlines() for piece in (line, *line.split())]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, *'\n\n\n\t,;|"()[]:']), max_size=25), st.sampled_from(registry.KEYS))
def test_any_jumble_is_refused_or_gives_characters_that_load(pieces, key):
    try:
        characters = [each.character for each in read(" ".join(pieces), key).sheets]
    except Refusal:
        return
    assert [each.character for each in read(write_file(characters).decode()).sheets] == characters


def test_a_last_row_of_labels_with_no_values_is_reported():
    assert "STR DEX END" in repr(read("Vik 777777\nSTR DEX END"))
