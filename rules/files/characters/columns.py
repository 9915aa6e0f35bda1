"""Characters as rows under a header, from a spreadsheet or a list of plain JSON objects."""

import re
from collections.abc import Mapping

from rules.files.characters.drafts import Draft, Drafts, Kind
from rules.files.characters.spelling import CHARACTERISTICS, Speller
from rules.files.characters.tables import Table, find_table, find_turned_table
from rules.sheets.parts import Part, split_parts
from rules.text.names import fold, listed, tidy
from rules.text.refusal import Refusal

LISTS: dict[str, Kind] = {
    "skills": "skill",
    "skill": "skill",
    "armour": "armour",
    "armor": "armour",
    "weapons": "any",
    "weapon": "any",
    "attacks": "any",
    "equipment": "any",
    "gear": "any",
    "possessions": "any",
    "traits": "any",
    "characteristics": "any",
    "stats": "any",
    "stat line": "any",
    "sheet": "any",
}
BACKGROUND = (
    *("age", "gender", "sex", "species", "homeworld", "career", "rank", "terms", "psi", "speed"),
    *("benefits", "cash", "credits", "behavior", "behaviour", "description", "note", "notes", "remarks"),
    *("player", "id", "no", "#"),
)

_NAMES = ("name", "character name", "character", "full name", "npc", "pc", "traveller", "crew member", "who")
_DAMAGE = ("damage", "dmg", "weapon damage")
_RATING = ("protection", "armour rating", "armor rating", "armour value", "armor value", "av")
_NOTHING = ("", "-", "--", "n/a", "na", "none", "null", "no", "false")
_TICKS = ("x", "y", "yes", "true", "✓", "✔")
_TOTALS = ("total", "totals", "sum", "average")
_HEADER_NOISE = re.compile(r" ?[0-9]+$|[:*]|\(s\)")
_WHOLE_NUMBER = re.compile(r"'?([+-]?[0-9]{1,6})(?:[.,]0{1,2})?(?:[eE]\+00)?")
_LONGEST_HEADER = 60


def read_table(text: str, speller: Speller) -> Drafts | None:
    """None if the text is no table of characters."""
    for find, unit in ((find_table, "Line"), (find_turned_table, "Column")):
        table = find(text, lambda cell: _is_header(cell, speller))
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
    return next((header for name in _NAMES for header in headers if _key(header) == name), None)


def add_row(drafts: Drafts, place: str, cells: Mapping[str, str], names: str, speller: Speller) -> None:
    draft = Draft(tidy(cells[names]), place)
    filled = {header: _value(cell) for header, cell in cells.items() if header != names}
    filled = {header: cell for header, cell in filled.items() if tidy(cell).casefold() not in _NOTHING}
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
    return _HEADER_NOISE.sub("", fold(header[:_LONGEST_HEADER].replace("_", " "))).strip()


def _is_header(cell: str, speller: Speller) -> bool:
    key = _key(cell)
    # A number is allowed after `Weapon`, but `STR 7` is a part of a stat line.
    is_score = speller.is_score(key) and not cell[-1].isdigit()
    return is_score or (key in (*_NAMES, "upp", *LISTS) and not speller.is_score(key) and ": " not in cell)


def _name_column(table: Table, speller: Speller) -> str | None:
    """The column that is called so, else the first if its header means nothing else."""
    first = table.headers[0]
    unnamed = not _is_header(first, speller) and _key(first) not in BACKGROUND and len(table.headers) > 3
    return name_header(table.headers) or (first if unnamed else None)


def _value(cell: str) -> str:
    number = _WHOLE_NUMBER.fullmatch(tidy(cell))
    return number[1] if number else cell


def _join_figures(filled: dict[str, str], headers: list[str]) -> None:
    """Put each Damage into the brackets of its Weapon, and each Protection into those of its Armour."""
    for things, figures in ((("weapon", "weapons"), _DAMAGE), (("armour", "armor"), _RATING)):
        owners = [header for header in headers if _key(header) in things]
        columns = [header for header in headers if _key(header) in figures]
        for owner, column in zip(owners, columns, strict=False):
            items, values = split_parts(filled.get(owner, "")), split_parts(filled.get(column, ""))
            is_bonus = figures is _DAMAGE and "d" not in fold(filled.get(column, ""))
            if items and len(items) == len(values) and not is_bonus:
                filled[owner] = ", ".join(map(_with_figure, items, values))
                del filled[column]


def _with_figure(item: str, value: str) -> str:
    part = Part.of(item)
    return f"{part.name} ({', '.join([value, *part.bracketed])})"


def _add_cell(draft: Draft, header: str, cell: str, speller: Speller) -> None:
    key, label = _key(header), header.replace("_", " ").rstrip(":* ")
    is_number = cell.lstrip("+-")[:1].isdigit()
    if key == "upp":
        digits, _, psi = cell.strip("' ").partition("-")
        draft.add_list(", ".join(speller.upp_parts(digits.upper())) or f"UPP {cell}")
        draft.unused += [f"PSI {psi}"] if psi else []
    elif key in _RATING:
        draft.add(cell, "armour")
    elif key in LISTS and not (is_number and speller.is_score(key)):
        draft.add_list(cell, LISTS[key])
    elif key == "column":  # Beyond the header, as when a list's commas were not quoted.
        draft.add_list(cell)
    elif (
        not is_number
        and not speller.is_score(key)
        and key in ("race", "species", "career")
        and speller.understands(cell)
    ):
        draft.add(cell)
    elif key in BACKGROUND and not speller.is_score(key):
        draft.unused.append(f"{label} {cell}")
    elif cell.casefold() in _TICKS:
        draft.add(label)
    else:
        draft.add(f"{label} {cell}")
