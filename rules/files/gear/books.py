"""The headers and cells of a book's gear table, rewritten as ours by the patterns in `data/imports`."""

import re
from collections.abc import Container

from rules.engine.catalogue import read_folder
from rules.files.characters.tables import TableRow
from rules.files.gear.spelling import loose
from rules.text.names import fold

Patterns = dict[str, str]

HEADERS: dict[str, dict[str, Patterns]] = read_folder("imports")["gear"]


def in_our_words(headers: list[str], rows: list[TableRow], known: Container[str]) -> tuple[list[str], list[TableRow]]:
    """Return a book's headers and rows, with the columns renamed to our figures and their cells rewritten to match.

    A column stays as it is if it fits none of the `known` figures, if another column already has the figure's name, or
    if any of its cells fits none of the figure's patterns.
    """
    for header in list(headers):
        others = {loose(each) for each in headers[1:] if each != header}
        for figure, patterns in HEADERS.get(loose(header), {}).items():
            cells = [_rewritten(row.cells[header], patterns) for row in rows]
            if figure in known and figure not in others and None not in cells:
                # A first column headed `armour` holds the names.
                ours = figure.upper() if figure == headers[0] != header else figure
                headers = [ours if each == header else each for each in headers]
                rows = [_with(row, header, ours, cell or "") for row, cell in zip(rows, cells, strict=True)]
                break
    return headers, rows


def _rewritten(cell: str, patterns: Patterns) -> str | None:
    """Rewrite a cell by the first regex that matches all of it, tidied and in lower case. None if none does.

    An empty cell comes back unchanged, and so does any cell if there are no patterns.
    """
    if not cell or not patterns:
        return cell
    matches = ((re.fullmatch(pattern, fold(cell)), ours) for pattern, ours in patterns.items())
    return next((match.expand(ours) for match, ours in matches if match), None)


def _with(row: TableRow, header: str, ours: str, cell: str) -> TableRow:
    """Return the row with the column `header` renamed to `ours`, and holding `cell`."""
    return TableRow(
        row.line, dict((ours, cell) if each == header else (each, text) for each, text in row.cells.items())
    )
