"""Characters as rows under a header, from a spreadsheet or a list of plain JSON objects."""

import re
from collections.abc import Mapping

from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.spelling import Speller
from rules.files.characters.tables import Table, find_table, find_turned_table
from rules.files.characters.words import BRACKETS, CHARACTERISTICS, LISTS, MONEY, NAMES, NOTHING, plain
from rules.sheets.parts import Part, figure, split_parts
from rules.text.names import fold, listed, quoted, tidy
from rules.text.refusal import Refusal

_TICKS = ("x", "y", "yes", "true", "✓", "✔")
_TOTALS = ("total", "totals", "sum", "average")
_HEADER_NOISE = re.compile(r" ?[0-9]+$|[:*]|\(s\)")
_WHOLE_NUMBER = re.compile(r"'?([+-]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[,. '][0-9]{3}){1,2}))(?:[.,]0{1,2})?")
_POWER = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,9})?[eE]\+0[0-4]")  # Any more is a UPP that was taken for a number.
_UNIT = re.compile(r" \((m|ft|feet|%)\.?\)$", re.IGNORECASE)  # `Speed (ft)`.
_LONGEST_HEADER = 60


def read_table(text: str, speller: Speller) -> Drafts | None:
    """None if the text is no table of characters."""
    for find, unit in ((find_table, "Line"), (find_turned_table, "Column")):
        table = find(text, lambda cell: is_header(cell, speller))
        if table and (names := _name_column(table, speller)):
            return _read_rows(table, unit, names, speller)
        # With a name above it, a row of labels is part of one sheet.
        if table and not table.above and len(table.headers) > 2:
            raise Refusal(f"The table in line {table.line} has no column called Name. Add one.")
    return None


def _read_rows(table: Table, unit: str, names: str, speller: Speller) -> Drafts:
    drafts = Drafts()
    for line, title in table.above:
        drafts.skip(f"Line {line}", title)
    for row in table.rows:
        add_row(drafts, f"{unit} {row.line}", row.cells, names, speller)
    return drafts


def name_header(headers: list[str]) -> str | None:
    return next((header for name in NAMES for header in headers if _key(header) == name), None)


def add_row(drafts: Drafts, place: str, cells: Mapping[str, str], names: str, speller: Speller) -> None:
    draft = Draft(tidy(cells[names]), place)
    filled = {header: _value(cell) for header, cell in cells.items() if header != names}
    filled = {header: cell for header, cell in filled.items() if tidy(cell).casefold() not in NOTHING}
    if draft.name and fold(draft.name).rstrip(":") not in _TOTALS:
        _join_figures(filled, list(cells))
        for header, cell in filled.items():
            _add_cell(draft, header, cell, speller)
    blank = [header for header in cells if header not in filled and CHARACTERISTICS.get(_key(header), "Hits") != "Hits"]
    if blank and not any(_key(header) in ("upp", "hits") for header in filled):
        draft.doubts.append(f"There is no figure for {listed(blank)}, so I took the average.")
    if draft.entries:
        drafts.keep(draft)
    else:
        drafts.skip(place, ", ".join(filter(None, cells.values())))


def _key(header: str) -> str:
    return _HEADER_NOISE.sub("", plain(_UNIT.sub("", header[:_LONGEST_HEADER].replace("_", " ")))).strip()


def is_header(cell: str, speller: Speller) -> bool:
    key = _key(cell)
    # A number is allowed after `Weapon`, but `STR 7` is a part of a stat line.
    is_score = speller.is_score(key) and not cell[-1].isdigit()
    return is_score or (key in (*NAMES, "upp", *LISTS) and not speller.is_score(key) and ": " not in cell)


def _name_column(table: Table, speller: Speller) -> str | None:
    """The column that is called so, else the first if its header means nothing else and its cells are no numbers."""
    first = table.headers[0]
    unnamed = not is_header(first, speller) and not speller.is_background(_key(first)) and len(table.headers) > 3
    has_words = any(letter.isalpha() for row in table.rows for letter in row.cells[first])
    return name_header(table.headers) or (first if unnamed and has_words else None)


def _value(cell: str) -> str:
    """A whole number without a spreadsheet's formatting: `1,200.00` or `1.20E+03`."""
    text = tidy(cell)
    if _POWER.fullmatch(text):
        return f"{float(text.replace(',', '.')):g}"
    return re.sub("[,. ']", "", number[1]) if (number := _WHOLE_NUMBER.fullmatch(text)) else cell


def _join_figures(filled: dict[str, str], headers: list[str]) -> None:
    """Put each Damage into the brackets of its Weapon, and each Protection into those of its Armour."""
    for name, figures in BRACKETS.items():
        kind = "armour" if name == "rating" else "weapon"
        owners = [header for header in headers if LISTS.get(_key(header)) == kind]
        columns = [header for header in headers if _key(header) in figures]
        for owner, column in zip(owners, columns, strict=False):
            items, values = split_parts(filled.get(owner, "")), split_parts(filled.get(column, ""))
            is_bonus = name == "damage" and "d" not in fold(filled.get(column, ""))
            values = [f"+{value}" if name == "to_hit" and value.isdecimal() else value for value in values]
            if items and len(items) == len(values) and not is_bonus and not filled[owner].isdecimal():
                filled[owner] = ", ".join(map(_with_figure, items, values))
                del filled[column]


def _with_figure(item: str, value: str) -> str:
    part = Part.of(item)
    return f"{part.name} ({', '.join([value, *part.bracketed])})"


def _add_cell(draft: Draft, header: str, cell: str, speller: Speller) -> None:
    key, label = _key(header), header.replace("_", " ").rstrip(":* ")
    is_number = tidy(cell).lstrip("+-")[:1].isdigit()
    if unit := _UNIT.search(label):
        label, cell = label[: unit.start()], f"{cell} {unit[1]}" if cell[-1].isdigit() else cell
    if key == "upp":
        digits, _, psi = cell.strip("' ").partition("-")
        draft.add_list(", ".join(speller.upp_parts(digits.upper())) or f"UPP {cell}")
        draft.unused += [f"PSI {psi}"] if psi else []
    elif key in BRACKETS["rating"]:
        draft.add(cell, "armour")
    elif key in LISTS and not (is_number and speller.is_score(key)):
        draft.add_list(cell, LISTS[key])
    elif key == "column":  # Beyond the header, as when a list's commas were not quoted.
        draft.add_list(cell)
    elif key in MONEY:
        draft.add(f"Cr {cell}" if is_number and cell[-1].isdigit() else cell, "carried")
    elif speller.is_choice(key, cell):
        draft.add(cell)
    elif speller.is_background(key):
        draft.unused.append(f"{label} {cell}")
    elif cell.casefold() in _TICKS:
        draft.add(label)
    elif speller.takes_any_label and label and figure(cell):  # `HP about 31` would become a skill.
        draft.doubts.append(f"Under {quoted(label)}, {quoted(cell)} is no plain figure, so I left it out.")
    else:
        if re.fullmatch(r"\([0-9]+\)", cell):
            draft.doubts.append(f"Under {quoted(label)}, I did not take the brackets of {cell} for a minus.")
        draft.add(f"{label} {cell}")
