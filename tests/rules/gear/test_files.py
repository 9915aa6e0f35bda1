"""Gear files, in every ruleset's own shapes."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files.decoding import decode
from rules.files.gear.cells import as_cell, from_cell
from rules.files.gear.changes import read_gear_file, with_file, without
from rules.files.gear.csv_file import write_csv
from rules.files.gear.given import OWN_ENTRIES, ROWS_IN_FILE
from rules.files.gear.listing import GearIndex
from rules.files.gear.overlay import Key, catalogue_with, entries_with, from_document, shipped_entries, to_document
from rules.files.gear.toml_file import write_toml
from rules.files.gear.trials import faults_of_stock
from rules.games.registry import KEYS, ruleset
from tests.rules.table import refused

WRITERS = {"csv": write_csv, "toml": write_toml}
HI, SF = "hostile-intent", "star-frontiers"


def imported(key, text, own=None, name="gear.txt"):
    rules = ruleset(key)
    data = text if isinstance(text, bytes) else text.encode()
    outcome = with_file(rules, own or {}, read_gear_file(rules, name, {"": decode(data)}))
    outcome.own = from_document(to_document(outcome.own))
    return outcome


def catalogue(key, text):
    return catalogue_with(ruleset(key), imported(key, text).own)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("form", WRITERS)
def test_an_unchanged_export_stores_nothing(key, form):
    entries = shipped_entries(ruleset(key))
    outcome = imported(key, WRITERS[form](ruleset(key), entries))
    assert (outcome.own, outcome.unchanged) == ({}, sum(map(len, entries.values())))


@pytest.mark.parametrize("key", [key for key in KEYS if ruleset(key).catalogue.weapons])
@pytest.mark.parametrize("form", WRITERS)
def test_a_copy_of_all_the_gear_has_the_same_figures(key, form):
    rules = ruleset(key)
    kinds = [kind for kind in ("weapons", "armour", "vehicles") if kind in rules.raw_catalogue]
    copies = {kind: {f"Old {name}": row for name, row in rules.raw_catalogue[kind].items()} for kind in kinds}
    mine = catalogue(key, WRITERS[form](rules, copies))
    for kind in kinds:
        for name, gear in getattr(rules.catalogue, kind).items():
            assert getattr(mine, kind)[f"Old {name}"].model_copy(update={"name": name}) == gear


@pytest.mark.parametrize("key", KEYS)
def test_every_entry_has_a_card(key):
    shelf = GearIndex(ruleset(key), {})
    assert len(shelf.labels()) == sum(map(len, shelf.shown.values()))
    for label, entry in shelf.labels().items():
        assert shelf.find(label) == entry
        rows = shelf.card(entry, shelf.rules.catalogue).rows
        assert rows
        assert entry.kind != "weapons" or rows[-1].startswith("In average hands")


@pytest.mark.parametrize(
    "text",
    [
        "name,damage,bands,top setting,pack\nZapper,1d10,5/20/50,10,yes",
        "Our guns\r\n\r\nWeapon;Damage;Bands;Top-Setting;Pack;Notes\r\n;;;;;\r\nZapper;1D10;5, 20, 50;10,0;X;Loud\r\n",
        "kind\tNAME\tdamage\tbands\ttop_setting\tpack\tammo\nWeapon\t Zapper \t1d10\t5 | 20 | 50\t+10\tTRUE\t-\n",
        "| name | damage | bands | top setting | pack |\n|---|---|---|---|---|\n| Zapper | 1d10 | 5/20/50 | 10 | y |",
        '[weapons.Zapper]\ndamage = "1d10"\nbands = [5, 20, 50]\ntop_setting = 10\npack = true',
        '[[Weapon]]\nName = "Zapper"\ndamage = "1d10"\nbands = "5/20/50"\n"top setting" = "10"\npack = "yes"',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_however_it_was_saved(text, encoding):
    row = {"damage": "1d10", "bands": [5, 20, 50], "top_setting": 10, "pack": True}
    assert catalogue(SF, text.encode(encoding)).weapons["Zapper"].model_dump(include=set(row)) == row


@pytest.mark.parametrize(("cell", "metres"), [("2,5", 2.5), ("1.2340", 1.234), ("4.05E+01", 40.5), ("1 200", 1200)])
def test_a_fraction_is_read_and_comes_back(cell, metres):
    rules, own = ruleset("palladium"), imported("palladium", f"section;name;value\ntables;melee_metres;{cell}").own
    assert own == {"tables": {"melee_metres": metres}}
    assert all(imported("palladium", write(rules, own)).own == own for write in WRITERS.values())


def test_a_table_keeps_the_figures_that_are_left_out():
    mine = catalogue(
        HI, "section,name,value\ntables,range.band_dm,−3\ntables,skills.Xenology,edu\ntable,skills.medic,INT"
    )
    assert (mine.tables.range.band_dm, mine.tables.range.bands_past) == (-3, 3)
    assert mine.tables.skills == ruleset(HI).catalogue.tables.skills | {"Xenology": "EDU", "Medic": "INT"}


def test_a_game_that_ships_no_gear_takes_a_servers_own():
    mine = catalogue("generic", "Weapon,To Hit,Damage,Range\nLongbow,+2,1d8,45")
    [bow] = ruleset("generic").sheets.read("Tavi, Longbow", mine).whole().sheet.attacks
    assert (bow.to_hit, bow.damage, bow.range) == (2, "1d8", 45)


@pytest.mark.parametrize(
    ("name", "row", "unread"),
    [
        (
            "hi_book-columns.txt",
            {"Farm Rifle": {"category": "rifle", "damage": "3D6", "auto": 0, "recoil": "normal"}},
            ["TL", "Cost", "Wgt", "LL"],
        ),
        ("hi_armour-table.txt", {"Quilt Coat": {"armour": 2}}, ["TL", "Cost", "Wgt"]),
        ("hi_empty-checkbox.csv", {"Beam Stub": {"category": "pistol", "damage": "3D", "laser": True}}, []),
        ("hi_code-fence.csv", {"Rivet Gun": {"category": "pistol", "damage": "2D"}}, []),
    ],
)
def test_a_table_from_a_book_or_a_chat_gives_what_we_use(name, row, unread):
    text = decode((Path(__file__).parents[2] / "sheets" / "gear" / name).read_bytes())
    assert list(imported(HI, text).own.values()) == [row]
    assert read_gear_file(ruleset(HI), name, {"": text}).passed_over == [f"the column {each}" for each in unread]


def test_a_books_column_is_read_only_if_all_its_cells_fit():
    text = "Weapon,RoF,Range,Dmg\nStorm Rifle,1/4,250,3D"
    assert imported(HI, text).own == {"weapons": {"Storm Rifle": {"auto": 4, "damage": "3D"}}}
    assert read_gear_file(ruleset(HI), "", {"": text}).passed_over == ["the column Range"]


def test_a_list_of_rows_is_replaced_whole():
    rows = "tables,lost_control.2.least,90\ntables,lost_control.2.crashes,yes\ntables,lost_control.1.least,0"
    table = catalogue(SF, f"section,name,value\n{rows}").tables.lost_control
    assert [(row.least, row.slows, row.crashes) for row in table] == [(0, 0, False), (90, 0, True)]


def test_only_the_dm_of_our_own_words_can_change():
    words = ruleset("palladium").catalogue.words
    ours = next(iter(shipped_entries(ruleset("palladium"))["words"]))
    theirs = next(name for name, word in words.items() if word.dm and not word.ours)
    assert catalogue("palladium", f'[words]\n"{ours}" = -9').words[ours] == words[ours].model_copy(update={"dm": -9})
    with refused("no word whose dm is ours"):
        imported("palladium", f'[words]\n"{theirs}" = -9')


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        (HI, "name,damage\nGood,2d6\n\nBad,lots", "Row 4, “Bad”, damage: "),
        (HI, "name,damage,ap\nBad,2d6,1.5", "Row 2, “Bad”, ap: it is a whole number"),
        (HI, "name,damage,ap\nBad,2d6,-1", "Row 2, “Bad”, ap: it is at least 0"),
        (HI, "name,damage,category\nBad,2d6,spoon", "Row 2, “Bad”, category: it is melee"),
        (HI, "name,damage,magazin\nBad,2d6,3", "“magazin”, which is no figure.*magazine"),
        (HI, "name,damage,damage\nBad,2d6,3d6", "“damage 2”"),
        (HI, "name,damage\nBad,2d6,3", "Row 2.*more cells than the header"),
        (HI, "name,damage\n,2d6", "Row 2 has no name"),
        (HI, "name,damage\nTwin Gun,2d6\ntwin-gun,3d6", "Row 3.*in row 2 too"),
        (HI, "name,damage\nCloth,2d6", "“Cloth” among the armour"),
        (HI, "name,damage\nInfantry,2d6", "means something else"),
        (HI, "name,damage\n-Gun,2d6", "a stat line would not read"),
        (HI, "name,damage\nGun;Knife,2d6", "a stat line would not read"),
        (HI, "name,damage\n" + "x" * 51 + ",2d6", "at most 50 characters"),
        (HI, "name,armour\nVest,3\n\nname,damage,ap\nGun,2d6,1", "another header"),
        (HI, "name,damage,hull\nBoth,2d6,3", "Add a column called section"),
        (HI, "section,name,damage,hull\nweapons,Both,2d6,3", "Row 2, “Both”, hull: there is no such figure"),
        (HI, "name,hull,weapons\nTank,3,Death Ray", "Row 2, “Tank”.*Death Ray"),
        (HI, "section,name,value\ntables,range.band_dm,-3\ntables,range.bands_past,999", "Row 3, “range”, bands_past"),
        (HI, "section,name,value\ntables,range.band_dm,", "Row 2.*whole number"),
        (HI, "section,name,value\ntables,range.band_dm,1\ntables,range.band_dm,2", "Row 3.*earlier row"),
        (HI, "section,name,value\ntables,range,1", "several figures"),
        (HI, "section,name,value\ntables,rnage.band_dm,1", "no such table.*range"),
        (SF, "section,name,value\ntables,lost_control.2.least,5", "numbered from 1"),
        (SF, "[tables]\nlost_control = [{least = 5}, {least = 2}]", "must rise"),
        ("palladium", 'section,name,value\ntables,melee_metres,"1,500"', "two ways"),
        ("palladium", "section,name,value\ntables,melee_metres,1.500", "Write 1500 or 1.5000"),
        (HI, "name,damage,magazine\nBad,2d6,1.000", "whole number"),
        ("expanse", "section,name,damage\nvehicles,Car,3", "a section is weapons, armour"),
        (HI, "[figures.tasks]\ngoal = 2\n[weapons]", "“figures” is no section"),
        (HI, "[weapons.Gun]\ndamage = 2d6", "not valid TOML.*line 2"),
        (HI, "[weapons.Gun]\nap = true\ndamage = '2d6'", "whole number"),
        (HI, "[weapons.Gun]\nap = " + "[" * 2000, "TOML"),
        (HI, "[weapons]\n" + "a." * 5000 + "a = 1", "full stops"),
        (HI, 'rules = "expanse"\n[weapons]', "is for “expanse”"),
        (HI, "name,damage\n", "no entries"),
        (HI, "Dear diary", "neither a header row"),
        (HI, "name,damage\n" + "Gun,2d6\n" * (ROWS_IN_FILE + 1), "at most 2,000 rows"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named_with_its_place(key, text, cause):
    with refused(cause):
        imported(key, text)


def test_a_server_has_a_limit_of_entries():
    own = {"armour": {f"Suit {number}x": {"armour": 1} for number in range(OWN_ENTRIES)}}
    assert imported(HI, "name,armour\nSuit 1x,2", own).changed == [Key("armour", "Suit 1x")]
    with refused("limit for a ruleset is 500"):
        imported(HI, "name,armour\nVest,2", own)


def test_what_is_shipped_must_still_read():
    with refused("ATV.*Death Ray"):
        imported(HI, '[vehicles.ATV]\nweapons = ["Death Ray"]')


def test_a_stock_character_that_no_longer_reads_is_named():
    rules = ruleset(HI)
    name, line = next((name, line) for name, line in rules.catalogue.stock.items() if "Cloth" in line)
    armour = {each: row for each, row in rules.catalogue.armour.items() if each not in line}
    assert faults_of_stock(rules, rules.catalogue) == []
    assert any(name in fault for fault in faults_of_stock(rules, rules.catalogue.model_copy(update={"armour": armour})))


def test_a_weapon_that_a_vehicle_mounts_cannot_be_deleted():
    own = imported(
        HI, '[weapons."Death Ray"]\ndamage = "9d6"\nlaser = true\n[vehicles.Tripod]\nweapons = ["Death Ray"]'
    ).own
    with refused("“Tripod” could not be added"):
        without(ruleset(HI), own, Key("weapons", "Death Ray"))


def test_the_shipped_row_takes_the_place_of_the_servers_own():
    rules = ruleset(HI)
    own = imported(HI, "name,armour\ncloth,12").own
    assert own == {"armour": {"Cloth": {"armour": 12}}}
    outcome = imported(HI, write_csv(rules, shipped_entries(rules)), own)
    assert (outcome.own, outcome.restored) == ({}, [Key("armour", "Cloth")])


def test_no_exported_cell_is_a_formula_and_each_comes_back():
    names = ["=A1+B", "+Plus", "@Home", "'=Quoted", "'Ard Case", "**Bold**", "#1 Gun", 'The "Big" One', "Épée"]
    rows = "".join(f"{json.dumps(name)} = {{ damage = '2d6', to_hit = -2, speciality = '=1+1' }}\n" for name in names)
    own = imported(HI, f"[weapons]\n{rows}").own
    data = write_csv(ruleset(HI), entries_with(ruleset(HI), own))
    cells = {cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row}
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].isdigit()]
    assert imported(HI, data).own == own


@settings(derandomize=True, deadline=None)
@given(st.text("'=+-@*#0123/. ae"))
def test_text_comes_back_from_its_cell(text):
    assert from_cell(as_cell(text)) == text
    assert not as_cell(text).startswith(tuple("=+-@"))


def test_the_manuals_examples_import():
    manual = (Path(__file__).parents[3] / "docs" / "gear.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(?:csv|toml)\n(.*?)```", manual, re.DOTALL)
    for key, example in zip((HI, SF, "palladium"), examples, strict=True):
        outcome = imported(key, example)
        assert (len(outcome.added), outcome.unchanged) == (1, 0)
