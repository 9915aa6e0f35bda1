"""Characters and gear from xlsx and ods files."""

import zipfile
from io import BytesIO

import pytest

from rules.files.characters.reading import read_characters, read_tabs
from rules.files.gear.changes import read_gear_file, with_file
from rules.files.workbooks import read_workbook
from rules.games.registry import ruleset
from tests.rules.importing.books import ods, xlsx, zipped
from tests.rules.importing.test_sheets import SHEETS
from tests.rules.table import refused

RULES = ruleset("hostile-intent")
CREW = [["Name", "UPP", "Pilot", "Infantry", "Gear"], ["Zoë", 897654.0, 1.0, True, "Rifle, Rope"], ["", "", "", False]]
FORM = [["Name", "Ansa Pike", "", "Age", 30], ["STR", 6, "Recon", 2], ["DEX", 9]]
BOTH = pytest.mark.parametrize("save", [xlsx, ods])


@BOTH
def test_every_tab_is_read_and_one_of_notes_is_named(save):
    tabs = read_workbook(save({"Notes": [["Bring snacks"]], "Crew": CREW, "Empty": [], "Ansa": FORM}))
    typed = "Zoë 897654, Pilot-1, Infantry, Rifle, Items (Rope)\nAnsa Pike, STR 6, DEX 9, Recon-2, Age 30"
    batch, wanted = read_tabs(tabs, RULES, RULES.catalogue), read_characters(typed, RULES, RULES.catalogue)
    assert [(each.character, each.unread) for each in batch.sheets] == [(each.character, []) for each in wanted.sheets]
    assert batch.skipped == ["The tab “Notes”"]


@BOTH
def test_gear_comes_from_every_tab(save):
    guns = [["Weapon", "Damage", "Laser", "TL"], ["Beam Stub", "3D", True, 9]]
    tabs = read_workbook(save({"Guns": guns, "Notes": [["Ask first"]], "Suits": [["Armor", "AR"], ["Quilt", 2.0]]}))
    file = read_gear_file(RULES, "gear", tabs)
    own = {kind: rows for kind, rows in with_file(RULES, {}, file).own.items() if rows}
    assert own == {"weapons": {"Beam Stub": {"damage": "3D", "laser": True}}, "armour": {"Quilt": {"armour": 2}}}
    assert file.passed_over == ["the column TL", "the tab “Notes”"]


@BOTH
def test_a_fault_has_the_workbooks_own_row_number(save):
    tabs = read_workbook(save({"Guns": [["Name", "Damage"], ["Bad", "lots"]]}, first_row=4))
    with refused("Row 5, “Bad”"):
        with_file(RULES, {}, read_gear_file(RULES, "gear", tabs))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx({"Crew": CREW}, first_row=20_000), "beyond row 9,999"),
        (ods({"Crew": CREW}, first_row=20_000), "beyond row 9,999"),
        (zipped({"content.xml": " " * 10_000_001}), "unpacks to more than 10 MB"),
        (zipped({"word/document.xml": "<document/>"}), "no workbook that I can read"),
        (xlsx({"Crew": CREW})[:300], "no workbook that I can read"),
        (xlsx({"Crew": []}), "empty"),
    ],
    ids=["far xlsx", "far ods", "large", "docx", "cut short", "empty"],
)
def test_a_bad_workbook_is_refused_with_its_cause(data, cause):
    with refused(cause):
        read_workbook(data)


def test_an_error_in_an_xlsx_cell_is_refused_with_its_row():
    tabs = read_workbook((SHEETS / "gear" / "gear_error-cell.xlsx").read_bytes())
    with refused("Row 2.*#REF!"):
        with_file(RULES, {}, read_gear_file(RULES, "gear", tabs))


def test_an_error_in_an_ods_cell_is_doubted():
    book = zipfile.ZipFile(BytesIO(ods({"Crew": [["Name", "STR", "Pilot"], ["Ivo", 8.0, "#REF!"]]})))
    as_text = 'office:value-type="string"><text:p>#REF!'
    as_error = 'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#REF!'
    as_error = f'xmlns:calcext="urn:calcext" {as_error}'
    data = zipped({name: book.read(name).decode().replace(as_text, as_error) for name in book.namelist()})
    [sheet] = read_tabs(read_workbook(data), RULES, RULES.catalogue).sheets
    assert "#REF!" in " ".join(map(str, sheet.unread))
