"""A workbook's tabs as CSV text, so that every reader of tables reads them too.

The library holds the interpreter while it works, and takes memory for every cell: run it in a worker.
"""

import csv
import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from rules.files.repeated_text import text_when_unfolded
from rules.text import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal

Tabs = dict[str, str]
"""Texts by title. A text file is one tab with no title."""

_DAMAGED = "That is no workbook that I can read. Send an xlsx or ods file with no password, or save it as CSV."
_UNREADABLE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError)
_TOO_MUCH = f"That workbook holds more than {limits.FILE_BYTES / 1e6:g} MB of text. Split it into parts."
_LAST_ROW = 9_999
_LAST_COLUMN = 702  # ZZ.
_TOO_FAR = "That workbook has a cell beyond row 9,999 or column ZZ. Delete it, or save the table as CSV."
# One stray cell in a far corner would have the library fill in all those before it, which takes gigabytes.
_FAR_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["'](?:[A-Za-z]{3}|[A-Za-z]+[0-9]{5})[^<>]*(?<!/)>""")
# What marks a cell as an error, in xlsx and in ods, with what makes it text instead.
_ERROR_CELLS = {
    re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']"""): rb'\1"str"',
    re.compile(rb'office:string-value=""(?=[^<>]*value-type="error")|calcext:value-type="error"'): b"",
}


def is_workbook(data: bytes) -> bool:
    """Whether the bytes open as a zip archive does. Nothing inside is checked."""
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> Tabs:
    """Read each visible tab that is not empty as CSV text, by title.

    A formula gives the value that was saved with it. Refuse a workbook that is damaged, empty or too large.
    """
    try:
        _require_small(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data)))
        titles = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        tabs = _texts(book, titles)
    except _UNREADABLE:
        raise Refusal(_DAMAGED) from None
    if not tabs:
        raise Refusal("That workbook is empty, so there is nothing to import.")
    return tabs


def _texts(book: CalamineWorkbook, titles: list[str]) -> Tabs:
    """Read the tabs that are not empty as CSV, by title. Refuse as soon as they hold too much."""
    tabs = {}
    length = 0
    for title in titles:
        text = _as_csv(book, title)
        if text.strip():
            tabs[title] = text
            length += len(text)
        if length > limits.FILE_BYTES:
            raise Refusal(_TOO_MUCH)
    return tabs


def _require_small(data: bytes) -> None:
    """Refuse a workbook that would take too much memory to read, or an xlsb file, whose size cannot be told."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal(f"That workbook unpacks to more than {limits.UNPACKED_BYTES / 1e6:g} MB, which is the limit.")
        for xml in map(archive.read, archive.infolist()):
            rows = _repeats(xml, b"rows", b"</table:table>")
            columns = _repeats(xml, b"columns", b"<table:table-row")
            if rows > _LAST_ROW or columns > _LAST_COLUMN or _FAR_CELL.search(xml):
                raise Refusal(_TOO_FAR)
        if any(name.lower().endswith("workbook.bin") for name in archive.namelist()):
            raise Refusal(_DAMAGED)  # An xlsb file, whose repeats cannot be counted.
        # With room for hidden tabs, which are counted here and never read.
        if text_when_unfolded(map(archive.read, archive.infolist())) > limits.UNPACKED_BYTES:
            raise Refusal(_TOO_MUCH)


def _with_errors_as_text(data: bytes) -> bytes:
    """Return a copy of a workbook in which each error, such as `#REF!`, is text.

    The library would give an empty cell for it, and so hide it.
    """
    mended = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(mended, "w") as copy:
        for part in archive.infolist():
            xml = archive.read(part)
            for error, as_text in _ERROR_CELLS.items():
                xml = error.sub(as_text, xml)
            copy.writestr(part.filename, xml)
    return mended.getvalue()


def _repeats(xml: bytes, what: bytes, divider: bytes) -> int:
    """Return the most rows or columns that an ods file repeats in any one stretch of its XML between dividers.

    `what` is `rows` or `columns`. Repeats after a stretch's last value cost nothing, and are not counted.
    """
    pattern = re.compile(rb"number-%b-repeated=.([0-9]{1,9})" % what)
    most = 0
    for stretch in xml.split(divider):
        before_last_value, _, _ = stretch.rpartition(b"value-type=")
        most = max(most, sum(map(int, pattern.findall(before_last_value))))
    return most


def _as_csv(book: CalamineWorkbook, title: str) -> str:
    """Write one tab as CSV, with its rows at their own line numbers. Refuse a tab that spans too many cells."""
    tab = book.get_sheet_by_name(title)
    text = io.StringIO()
    if tab.height * tab.width > limits.FILE_BYTES:
        raise Refusal(f"The tab {quoted(title)} spans more than {limits.FILE_BYTES:,} cells. Delete those far out.")
    # Blank lines above it keep the rows' numbers.
    rows_above, _ = tab.start or (0, 0)
    text.write("\n" * rows_above)
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in tab.to_python())
    return text.getvalue()


def _cell(value: object) -> str:
    """Write a cell's value as a spreadsheet shows it: `TRUE`, and `3` for 3.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
