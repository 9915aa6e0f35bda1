"""A small workbook that repeats one long cell is refused before it is unfolded."""

import io
import zipfile

import pytest

from rules.files import workbooks
from rules.files.workbooks import read_workbook
from tests.rules.importing.books import ods, xlsx, zipped
from tests.rules.table import refused


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def repeating_xlsx(length, rows, columns):
    row = "<row>" + '<c t="s"><v>1</v></c>' * columns + "</row>"
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts = parts_of(xlsx({"Crew": []}))
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {main}><sheetData>{row * rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {main}><si><t>unused</t></si><si><t>{'x' * length}</t></si></sst>"
    return zipped(parts)


def repeating_ods(length, rows, columns):
    parts = parts_of(ods({"Crew": [["x" * length]]}))
    plain = "<table:table-row><table:table-cell "
    repeated = (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" '
    )
    return zipped(parts | {"content.xml": parts["content.xml"].replace(plain, repeated)})


@pytest.mark.parametrize("save", [repeating_xlsx, repeating_ods])
def test_repeats_are_read_up_to_the_limit_and_past_it_never_reach_the_library(save, monkeypatch):
    assert read_workbook(save(3, 2, 2)) == {"Crew": "xxx,xxx\nxxx,xxx\n"}
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with refused("more than 1 MB of text"):
        read_workbook(save(30_000, 500, 20))


def test_a_binary_workbook_whose_repeats_cannot_be_counted_is_refused(monkeypatch):
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with refused("Send an xlsx or ods"):
        read_workbook(zipped({"xl/workbook.bin": "", "xl/sharedStrings.bin": ""}))
