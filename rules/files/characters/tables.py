"""Finding a table in text, as spreadsheets save it and as people type it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from rules.text.names import fold
from rules.text.refusal import Refusal

_SEPARATORS = ",\t;|"
_ROWS_ABOVE = 30  # Titles and notes that may stand above the header.
_COLUMNS = 200
_ROWS = 5_000
_FEWEST_TURNED_HEADERS = 3  # Known ones, down the first column.
_MOST_LINES_IN_HEADER = 10  # A quoted cell may hold line breaks.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_RULE = re.compile(r"[-:=+ ]*")
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_END = "\x00"  # A last line of our own: a quote that is never closed swallows it.


class TableRow(NamedTuple):
    """One row of a table, with its cells by their headers."""

    line: int  # Where it begins, counted from 1.
    cells: dict[str, str]  # By header, trimmed. Every header is there; a cell beyond them is under `column 9`.


class Table(NamedTuple):
    """A table that was found in a text."""

    headers: list[str]  # As written. A repeated one is numbered (`Weapon 2`), and an empty one is `column 3`.
    rows: list[TableRow]  # Without blank rows, ruled lines and repeats of the header.
    line: int  # The number of the line that holds the headers.
    above: list[tuple[int, str]]  # Titles and notes above the header, with their lines.


class CellRow(NamedTuple):
    """One row as it was split into cells, with the number of its first line."""

    line: int
    cells: list[str]


def find_table(text: str, known: Callable[[str], bool]) -> Table | None:
    """Find a table in CSV, tabbed or Markdown text. Its header is the row with the most cells that `known` accepts.

    Returns None if none of the first 30 filled rows has two such cells. Refuses a table that is too large, or has a
    quote that is never closed.
    """
    lines = text.split("\n")
    separators = _SEPARATORS
    if declared := _DECLARED.fullmatch(lines[0]):  # Excel's first line, `sep=;`.
        lines[0] = ""
        separators = declared[1].replace('"', ",")
    most_known = 1
    best: tuple[str, int] | None = None  # The separator, and the header's line.
    for separator in separators:
        for row in _top(lines, separator):
            headers_known = sum(known(cell) for cell in row.cells[:_COLUMNS] if cell)
            if headers_known > most_known:
                most_known = headers_known
                best = (separator, row.line)
    return _table(lines, *best) if best else None


def find_turned_table(text: str, known: Callable[[str], bool]) -> Table | None:
    """Find a table whose headers run down its first column, from the first line on, or return None.

    `known` must accept the first header, which may not repeat, and several in all. Each further column becomes a row,
    whose `line` is the column's number. Refuses too many columns, or a quote that is never closed.
    """
    lines = text.strip().split("\n")
    separator = max(_SEPARATORS, key=lines[0].count)
    corner = _bare(lines[0].strip("|").split(separator)[0])
    if len(lines) > _COLUMNS or separator not in lines[0] or not known(corner):
        return None
    grid = [cells for _, cells in _records(lines, separator, 1) if _is_filled(cells)]
    if not grid:
        return None
    first, *others = islice(zip_longest(*grid, fillvalue=""), _ROWS)
    if sum(map(known, filter(None, first))) < _FEWEST_TURNED_HEADERS or first.count(first[0]) > 1:
        return None
    if any(cell for cells in grid for cell in cells[_ROWS:]):
        raise Refusal(f"That table has more than {_ROWS:,} columns. Split it into parts.")
    headers = distinct(list(first))
    rows = [
        TableRow(number, dict(zip(headers, cells, strict=True))) for number, cells in enumerate(others, 2) if any(cells)
    ]
    return Table(headers, rows, 1, [])


def find_grid(text: str, known: Callable[[str], bool]) -> list[CellRow]:
    """Split a text into its filled rows of cells, by the first separator that gives a cell which `known` accepts.

    That cell must be near the top, in a row of several. The list is empty if there is none, or the text has too many
    lines. Cells past the limit for columns are dropped. Refuses a quote that is never closed.
    """
    lines = text.rstrip().split("\n")
    if len(lines) > _ROWS:
        return []
    for separator in _SEPARATORS:
        if any(len(cells) > 1 and any(map(known, cells[:_COLUMNS])) for _, cells in _top(lines, separator)):
            rows = _records(lines, separator, 1)
            return [CellRow(line, cells[:_COLUMNS]) for line, cells in rows if _is_filled(cells)]
    return []


def _is_filled(cells: list[str]) -> bool:
    """Whether a row has a cell that is not empty, a ruled line, or FALSE, which is a spreadsheet's unticked box."""
    return not all(_RULE.fullmatch(cell) or cell == "FALSE" for cell in cells)


def _top(lines: list[str], separator: str) -> Iterator[CellRow]:
    """Yield the first 30 filled lines as rows of cells, among which a header is looked for.

    Each is split by itself, so that a stray quote in a title cannot hide the header.
    """
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(f"{separator} "))
    for number, line in islice(filled, _ROWS_ABOVE):
        row = None
        if '"' in line:
            start = number - 1
            with suppress(Refusal):
                row = next(_records(lines[start : start + _MOST_LINES_IN_HEADER], separator, number), None)
        yield row or CellRow(number, [_bare(cell) for cell in line.strip("|").split(separator, _COLUMNS)])


def _table(lines: list[str], separator: str, line: int) -> Table:
    """Read the table whose header is on `line`, counted from 1, keeping the filled lines above as its titles.

    Empty rows and repeats of the header are dropped. Refuses too many rows or columns, or a quote that is never closed.
    """
    header, *records = _records(lines[line - 1 :], separator, line)
    while not header.cells[-1]:
        header.cells.pop()
    if len(header.cells) > _COLUMNS:
        raise Refusal(f"The header in line {line} has more than {_COLUMNS} columns. Delete those that are not needed.")
    headers = distinct(header.cells)
    filled = [record for record in records if _is_filled(record.cells) and not _repeats(record, header)]
    if len(filled) > _ROWS:
        raise Refusal(f"That table has more than {_ROWS:,} rows. Split it into parts.")
    rows = [TableRow(record.line, _by_header(headers, record.cells)) for record in filled]
    titles = ((number, title.strip(f'{separator}" ')) for number, title in enumerate(lines[: line - 1], 1))
    return Table(headers, rows, line, [(number, title) for number, title in titles if title])


def _repeats(row: CellRow, header: CellRow) -> bool:
    """Whether a row begins with the header's cells, in any letter case, as at the top of a second page."""
    return [cell.casefold() for cell in row.cells[: len(header.cells)]] == [cell.casefold() for cell in header.cells]


def _records(lines: list[str], separator: str, first: int) -> Iterator[CellRow]:
    """Yield the rows of CSV or of a Markdown table, numbered from `first`. Refuses a quote that is never closed."""
    if separator == "|" and lines[0].lstrip().startswith("|"):
        yield from (CellRow(number, _markdown_cells(line)) for number, line in enumerate(lines, first))
        return
    reader = csv.reader((f"{line}\n" for line in [*lines, _END]), delimiter=separator, skipinitialspace=True)
    number = first
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and _END in cells[-1]:
                break
            yield CellRow(number, [_bare(cell) for cell in cells])
            number = first + reader.line_num
    except csv.Error:
        raise Refusal(f"Line {number} has a cell that is far too long. Is a closing quote missing?") from None
    raise Refusal(f'Line {number} opens a quote (") that is never closed. Close it or take it out.')


def _markdown_cells(line: str) -> list[str]:
    """Split a row of a Markdown table into bare cells. An escaped bar stays in its cell."""
    return [_bare(cell.replace("\\|", "|")) for cell in _UNESCAPED_BAR.split(line.strip().removeprefix("|"))]


def _bare(cell: str) -> str:
    """Trim a cell, and unwrap it from Markdown's bold or from the `="007"` by which a spreadsheet keeps it as text."""
    cell = cell.strip().strip("\u200b\ufeff")
    for start, end in (("**", "**"), ('="', '"')):
        if len(cell) > len(start + end) and cell.startswith(start) and cell.endswith(end):
            return cell[len(start) : -len(end)].strip()
    return cell


def distinct(cells: list[str]) -> list[str]:
    """Make a row of headers unique: a repeat becomes `Weapon 2`, and an empty one `column 3`."""
    headers: list[str] = []
    seen: Counter[str] = Counter()
    for place, cell in enumerate(cells, 1):
        header = stem = cell or f"column {place}"
        while fold(header) in seen:
            seen[fold(stem)] += 1
            header = f"{stem} {seen[fold(stem)]}"
        seen[fold(header)] = 1
        headers.append(header)
    return headers


def _by_header(headers: list[str], cells: list[str]) -> dict[str, str]:
    """Map each header to its cell in a row, or to an empty text if the row is short.

    A filled cell beyond the headers goes under its column's number, as in `column 9`.
    """
    beyond = {f"column {place}": cell for place, cell in enumerate(cells[len(headers) :], len(headers) + 1) if cell}
    return dict.fromkeys(headers, "") | dict(zip(headers, cells, strict=False)) | beyond
