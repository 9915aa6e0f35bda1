"""The headers and cells of a book's gear table, rewritten as ours by the patterns in `data/imports`."""

import re
from collections.abc import Container

from rules.engine.catalogue import read_folder
from rules.files.characters.tables import TableRow
from rules.files.gear.spelling import loose
from rules.text.names import fold

Patterns = dict[str, str]
"""Our spelling of a cell, by the regular expression that matches a book's."""

# By a book's header: the figures that it may stand for, each with its patterns.
HEADERS: dict[str, dict[str, Patterns]] = read_folder("imports")["gear"]


def in_our_words(headers: list[str], rows: list[TableRow], known: Container[str]) -> tuple[list[str], list[TableRow]]:
    """Return a book's headers and rows, with the columns renamed to our figures and their cells rewritten to match.

    A column stays as it is if it fits none of the `known` figures, if another column already has the figure's name, or
    if any of its cells fits none of the figure's patterns. A figure spelt like the first header is put in capitals.
    """
    for header in list(headers):
        others = {loose(each) for each in headers[1:] if each != header}
        for figure, patterns in HEADERS.get(loose(header), {}).items():
            cells = [_rewritten(row.cells[header], patterns) for row in rows]
            if figure in known and figure not in others and None not in cells:
                # A first column headed `armour` holds the names, so the figure of that name needs another spelling.
                clashes = figure == headers[0] and header != headers[0]
                ours = figure.upper() if clashes else figure
                headers = [ours if each == header else each for each in headers]
                rows = [_with_column(row, header, ours, cell or "") for row, cell in zip(rows, cells, strict=True)]
                break
    return headers, rows


def _rewritten(cell: str, patterns: Patterns) -> str | None:
    """Rewrite a cell by the first regex that matches all of it, tidied and in lower case. None if none does.

    An empty cell comes back unchanged, and so does any cell if there are no patterns.
    """
    if not cell or not patterns:
        return cell
    for pattern, ours in patterns.items():
        if match := re.fullmatch(pattern, fold(cell)):
            return match.expand(ours)
    return None


def _with_column(row: TableRow, header: str, ours: str, cell: str) -> TableRow:
    """Return the row with the column `header` renamed to `ours`, and holding `cell`."""
    cells = {}
    for each, text in row.cells.items():
        if each == header:
            cells[ours] = cell
        else:
            cells[each] = text
    return TableRow(row.line, cells)
