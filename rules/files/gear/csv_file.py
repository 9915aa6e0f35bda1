"""Gear and tables as one spreadsheet."""

import csv
import io
from functools import partial
from typing import Any

from rules.engine.ruleset import AnyRuleset
from rules.files.characters.tables import Table, TableRow, find_table
from rules.files.gear.books import HEADERS, in_our_words
from rules.files.gear.cells import as_cell, flattened, from_cell
from rules.files.gear.given import GearFile, Given, refuse_any, require_few
from rules.files.gear.overlay import ROW_KINDS, TABLES, Entries, shipped_entries
from rules.files.gear.shapes import figures_of
from rules.files.gear.spelling import kind_named, loose
from rules.sheets.mistakes import near_miss
from rules.text.names import listed, quoted
from rules.text.refusal import Refusal

SECTION = "section"
NAME = "name"
VALUE = "value"
_LIKE_SECTION = ("kind", "type", "category")  # They stand for it where they hold nothing but its words.
_DEEPEST = 6


def _fields(rules: AnyRuleset) -> dict[str, list[str]]:
    """Map each kind of entry in this game to the columns that hold its figures."""
    kinds = shipped_entries(rules)
    return {kind: figures_of(rules, kind) if kind in ROW_KINDS else [VALUE] for kind in kinds}


def write_csv(rules: AnyRuleset, entries: Entries) -> bytes:
    """Write entries as one CSV file, which begins with the mark by which Excel knows UTF-8."""
    figures = [name for names in _fields(rules).values() for name in names]
    columns = dict.fromkeys([SECTION, NAME, VALUE, *figures])
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    for kind, rows in entries.items():
        if kind not in ROW_KINDS:
            rows = {".".join(path): {VALUE: figure} for path, figure in flattened(rows, ())}
        for name, row in rows.items():
            values = {SECTION: kind, NAME: name} | row
            writer.writerow({column: as_cell(value) for column, value in values.items()})
    return text.getvalue().encode("utf-8-sig")


def has_table(rules: AnyRuleset, text: str) -> bool:
    """Whether the text has a header row of a gear table."""
    return find_table(text, partial(_is_header, _known(rules))) is not None


def _known(rules: AnyRuleset) -> dict[str, str]:
    """Map the loose spelling of each column that this game reads to its proper name."""
    return {loose(name): name for names in ([SECTION, NAME], *_fields(rules).values()) for name in names}


def _is_header(known: dict[str, str], cell: str) -> bool:
    """Whether a cell names a known column, a usual header, or a kind of gear."""
    return loose(cell) in known or loose(cell) in HEADERS or kind_named(cell) is not None


def read_csv(rules: AnyRuleset, text: str) -> GearFile:
    """Read a table of gear, in our columns or a book's, as entries whose values are still text.

    A row that begins with `#` is a comment. Columns that are not read are listed as passed over. Any faulty row refuses
    the whole file.
    """
    known = _known(rules)
    # Refuse a huge file before any time is spent on it, with room for titles and cells of several lines.
    filled_lines = sum(1 for line in text.split("\n") if line.strip(",;\t| "))
    require_few(filled_lines // 2)
    table = _find(text, known)
    rows = [row for row in table.rows if not row.cells[table.headers[0]].startswith("#")]
    require_few(len(rows))
    headers, rows = in_our_words(table.headers, rows, known)
    sheet = _Spreadsheet(rules, headers, rows, known)
    for row in rows:
        sheet.read(row)
    refuse_any(sheet.faults)
    return GearFile([*sheet.entries, *sheet.tables.values()], [f"the column {header}" for header in sheet.unread])


def _find(text: str, known: dict[str, str]) -> Table:
    """Find the one table of gear in the text, or refuse if there is none or more than one."""
    is_header = partial(_is_header, known)
    if not (table := find_table(text, is_header)):
        raise Refusal(
            "I found neither a header row, with name and at least one figure, nor TOML such as [weapons]. "
            "/gear export gives a file to start from."
        )
    if find_table("\n".join(title for _, title in table.above), is_header):
        raise Refusal(f"There is another header above that in row {table.line}. Give one table, or one file for each.")
    return table


class _Spreadsheet:
    """Reads a table's rows into entries, and gathers their faults."""

    def __init__(self, rules: AnyRuleset, headers: list[str], rows: list[TableRow], known: dict[str, str]) -> None:
        """Work out which columns hold names, sections and figures, and which go unread.

        Refuse a table with no column of names, one whose kind of gear cannot be told, or a filled column whose header
        looks like a misspelt figure.
        """
        self.entries: list[Given] = []
        self.tables: dict[str, Given] = {}
        self.faults: list[str] = []
        self._rules = rules
        self._fields = _fields(rules)
        self._name = self._name_column(headers)
        self._section = next((header for header in headers if _holds_sections(header, rows)), None)
        used = [header for header in headers if any(row.cells[header] for row in rows)]
        self.unread = [
            header for header in used if loose(header) not in known and header not in (self._name, self._section)
        ]
        self._skipped = {self._name, self._section, *self.unread}
        columns = [header for header in used if header not in self._skipped]
        for header in self.unread:
            # A slip, or a second column of one name, would leave the figure at its default.
            if meant := near_miss(header.rstrip(" 0123456789"), known.values()):
                row = next(row.line for row in rows if row.cells[header])
                raise Refusal(
                    f"Row {row} has something under {quoted(header)}, which is no figure in {rules.title}. "
                    f"Delete that column, or rename it: {meant}?"
                )
        self._only = None  # The kind of every row, where no column gives it.
        if rows and not self._section:
            self._only = kind_named(self._name) or self._kind_of(columns)

    def _name_column(self, headers: list[str]) -> str:
        """Find the column that holds the names: `Name`, or failing that a first column headed like `Weapon`.

        Refuse headers with neither.
        """
        for header in headers:
            if loose(header) == NAME:
                return header
        if kind_named(headers[0]):
            return headers[0]
        raise Refusal("The header row has no column called name. /gear export gives a file to start from.")

    def _kind_of(self, columns: list[str]) -> str:
        """Tell from its columns which kind of gear a table without a section column holds, or refuse."""
        wanted = set(map(loose, columns))
        kinds = [kind for kind, names in self._fields.items() if wanted <= set(map(loose, names))]
        # Vehicles have armour too, but a file of them has much else.
        if kinds and wanted and kinds[0] in ROW_KINDS and (len(kinds) == 1 or loose(kinds[0]) in wanted):
            return kinds[0]
        raise Refusal(f"Add a column called section, which says what each row is: {listed(list(self._fields), 'or')}.")

    def read(self, row: TableRow) -> None:
        """Add one row to `entries`, or to `tables` if it is a table's figure. A faulty row adds to `faults` instead."""
        name = from_cell(row.cells[self._name])
        kind = kind_named(row.cells[self._section]) if self._section else self._only
        cells = {header: from_cell(cell) for header, cell in row.cells.items() if cell and header not in self._skipped}
        given = Given(kind or "", name, cells, row.line)
        if not name:
            self.faults.append(f"Row {row.line} has no name.")
        elif kind not in self._fields:
            self.faults.append(given.fault(f"in {self._rules.title} a section is {listed(list(self._fields), 'or')}"))
        elif any(header.startswith("column ") for header in cells):
            self.faults.append(given.fault("it has more cells than the header. Put a cell with a comma in quotes"))
        elif kind in ROW_KINDS:
            self.entries.append(given)
        elif any(loose(header) not in (VALUE, "dm") for header in cells) or len(cells) > 1:
            self.faults.append(given.fault(f"its one figure goes under {VALUE}, and its other cells stay empty"))
        else:
            given.value = next(iter(cells.values()), "")
            if kind != TABLES:
                self.entries.append(given)
            else:
                self._read_figure(given, row.line)

    def _read_figure(self, figure: Given, row: int) -> None:
        """File a row such as `range.band_dm` as one figure of the table `range`.

        A figure given twice is noted as a fault.
        """
        name, *steps = (step.strip() for step in figure.name.split(".", _DEEPEST))
        is_new = loose(name) not in self.tables
        table = self.tables.setdefault(loose(name), Given(TABLES, name, {} if steps else figure.value, row))
        was_free = _put(table.value, steps, figure.value) if steps else is_new
        if not was_free:
            self.faults.append(figure.fault("an earlier row gives that figure too"))
        for end in range(1, len(steps) + 1):
            table.rows.setdefault(tuple(map(loose, steps[:end])), row)


def _put(figures: Any, steps: list[str], value: str) -> bool:
    """Set a value in nested dictionaries at the path `steps`, making those on the way, and return True.

    Return False, and set nothing, if that place or one on the way holds a value already.
    """
    for step in steps[:-1]:
        figures = figures.setdefault(step, {}) if isinstance(figures, dict) else None
    if not isinstance(figures, dict) or steps[-1] in figures:
        return False
    figures[steps[-1]] = value
    return True


def _holds_sections(header: str, rows: list[TableRow]) -> bool:
    """Whether a column says what kind of entry each row is.

    One headed `section` always does. One headed `kind`, `type` or `category` does if every row names a kind there.
    """
    if loose(header) in _LIKE_SECTION and rows:
        return all(kind_named(row.cells[header]) for row in rows)
    return loose(header) == SECTION
