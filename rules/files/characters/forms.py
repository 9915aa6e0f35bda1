"""A character laid out as a form: labels anywhere on a grid, each with its value in the next cell."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from rules.files.characters.columns import add_row, is_header, name_header
from rules.files.characters.drafts import Drafts
from rules.files.characters.glossary import Glossary
from rules.files.characters.tables import distinct, find_grid
from rules.files.characters.words import FORM_DERIVED, FORM_HEADINGS, plain


def read_form(text: str, glossary: Glossary) -> Drafts | None:
    """Read each character sheet that is laid out as a form of labels and values.

    Returns None unless the text has a row that gives one name, and at least two scores with a number in the next cell.
    """
    grid = find_grid(text, lambda cell: name_header([cell]) is not None)
    scores = sum(glossary.is_score(label) and _is_number(value) for _, row in grid for label, value in pairwise(row))
    name_rows = [index for index, row in enumerate(grid) if _names_one(row.cells, glossary)]
    if scores < 2 or not name_rows:
        return None
    drafts = Drafts()
    above_first_name = grid[: name_rows[0]]
    titles = list(takewhile(lambda row: not any(map(glossary.is_score, row.cells)), above_first_name))
    for line, cells in titles:
        drafts.skip(f"Line {line}", ", ".join(filter(None, cells)))
    # The first form begins after the titles, since its scores may stand above its name.
    for start, end in pairwise([len(titles), *name_rows[1:], len(grid)]):
        pairs = list(_pairs([row.cells for row in grid[start:end]], glossary))
        headers = distinct([label for label, _ in pairs])
        values = [value for _, value in pairs]
        if names := name_header(headers):
            add_row(drafts, f"Line {grid[start].line}", dict(zip(headers, values, strict=True)), names, glossary)
    return drafts


def _names_one(row: list[str], glossary: Glossary) -> bool:
    """Whether a row gives the name of exactly one character, as `Name, Ansa, Age, 30` does.

    `Name, Ansa, Bren` does not: it begins a table with a column for each character.
    """
    cells = list(filter(None, row))
    if not (label := name_header(cells[:-1])):
        return False
    name, *after = cells[cells.index(label) + 1 :]
    return not _is_label(name, glossary) and (not after or _is_label(after[0], glossary) or after[0].endswith(":"))


def _pairs(rows: list[list[str]], glossary: Glossary) -> Iterator[tuple[str, str]]:
    """Yield each label of a form with the value in the next filled cell, skipping headings and derived numbers.

    A known label or skill that stands alone has an empty value, and any other lone cell has an empty label.
    """
    derived: set[int] = set()  # The columns under a heading such as `DM`, whose numbers follow from others.
    for row in rows:
        if all(plain(cell) in (*FORM_HEADINGS, *FORM_DERIVED) for cell in row if cell):
            derived = {column for column, cell in enumerate(row) if plain(cell) in FORM_DERIVED}
            continue
        cells = [cell for column, cell in enumerate(row) if cell and not (column in derived and _is_number(cell))]
        while cells:
            cell = cells.pop(0)
            following = cells[0] if cells else ""
            takes_text = _is_label(cell, glossary) and not glossary.is_score(following)
            if following and not _is_number(cell) and (_is_number(following) or takes_text):
                yield cell, cells.pop(0)
            elif _is_label(cell, glossary) or glossary.skill(cell):
                yield cell, ""
            else:
                yield "", cell


def _is_label(cell: str, glossary: Glossary) -> bool:
    """Whether a cell is a known header, or names a piece of background."""
    return is_header(cell, glossary) or glossary.is_background(cell)


def _is_number(cell: str) -> bool:
    """Whether a cell starts with a digit, after any sign."""
    return cell.lstrip("+-")[:1].isdigit()
