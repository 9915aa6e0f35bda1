"""Characters as rows under a header, from a spreadsheet or a list of plain JSON objects."""

import re
from collections.abc import Mapping

from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.glossary import Glossary
from rules.files.characters.labelled import read_labelled
from rules.files.characters.parts import Aside, ItemPart, Verbatim
from rules.files.characters.phrases import add_phrase, add_phrases
from rules.files.characters.tables import Table, find_table, find_turned_table
from rules.files.characters.words import BRACKETS, CHARACTERISTICS, COLUMNS, LISTS, MONEY, NAMES, NOTHING, plain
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
_ROLLED_INITIATIVE = 10  # With no sign, this much is more likely a roll than a bonus.


def read_table(text: str, glossary: Glossary) -> Drafts | None:
    """Read a character from each row, or from each column. None if the text is no table of characters.

    Refuses a table of three columns or more that opens the text but has no column of names.
    """
    for find, row_word in ((find_table, "Line"), (find_turned_table, "Column")):
        table = find(text, lambda cell: is_header(cell, glossary))
        if table and (names := _name_column(table, glossary)):
            return _read_rows(table, row_word, names, glossary)
        # With a name above it, a row of labels is part of one sheet.
        if table and not table.above and len(table.headers) > 2:
            raise Refusal(f"The table in line {table.line} has no column called Name. Add one.")
    return None


def _read_rows(table: Table, row_word: str, names: str, glossary: Glossary) -> Drafts:
    """Read a character from each row of a table, and record the titles above it as skipped.

    `names` is the header of the column of names. `row_word` is what messages call a row: `Line` or `Column`.
    """
    drafts = Drafts()
    for line, title in table.above:
        drafts.skip(f"Line {line}", title)
    for row in table.rows:
        add_row(drafts, f"{row_word} {row.line}", row.cells, names, glossary)
    return drafts


def name_header(headers: list[str]) -> str | None:
    """Return the header, such as `Name` or `Character`, under which a table has its names. None if there is none."""
    return next((header for name in NAMES for header in headers if header_key(header) == name), None)


def add_row(drafts: Drafts, place: str, cells: Mapping[str, str], names: str, glossary: Glossary) -> None:
    """Add the character of one row, whose name is under the header `names`, with doubts for scores left blank.

    An initiative that seems a past roll is left out. A row with no name, a row of totals and a row with nothing for a
    sheet are recorded as skipped. Refuses if that makes too many characters, or the row has far too many parts.
    """
    draft = Draft(tidy(cells[names]), place)
    filled = {header: _value(cell) for header, cell in cells.items() if header != names}
    filled = {header: cell for header, cell in filled.items() if tidy(cell).casefold() not in NOTHING}
    if draft.name and fold(draft.name).rstrip(":") not in _TOTALS:
        _join_figures(filled, list(cells))
        _join_hit_points(filled)
        _drop_rolled_initiative(draft, filled)
        for header, cell in filled.items():
            _add_cell(draft, header, cell, glossary)
    _doubt_blanks(draft, list(cells), filled, glossary)
    if any(not isinstance(part, Aside) for part in draft.parts):
        drafts.keep(draft)
    else:
        drafts.skip(place, ", ".join(filter(None, cells.values())))


def _doubt_blanks(draft: Draft, headers: list[str], filled: Mapping[str, str], glossary: Glossary) -> None:
    """Add a doubt to the draft for characteristics whose cells are not `filled`, and one if no hit points are.

    Blank characteristics are no fault in a row that has a UPP, or an animal's Hits.
    """
    characteristics = [header for header in headers if CHARACTERISTICS.get(header_key(header)) not in (None, "Hits")]
    blank = [header for header in characteristics if header not in filled]
    if blank and not any(header_key(header) in ("upp", "hits") for header in filled):
        draft.doubts.append(f"There is no figure for {listed(blank)}, so I took the average.")
    hit_points = [header for header in headers if glossary.score(header_key(header)) == "HP"]
    if hit_points and not filled.keys() & hit_points:
        draft.doubts.append(f"There is no figure for {listed(hit_points)}.")


def header_key(header: str) -> str:
    """Normalise a header as the lists of words spell it: `maxHp` gives `max hp`, and `Weapon 2` gives `weapon`."""
    return _HEADER_NOISE.sub("", plain(_UNIT.sub("", _spaced(header[:_LONGEST_HEADER])))).strip()


def _spaced(header: str) -> str:
    """Put spaces in a program's name for a column: `max_hp` gives `max hp`, and `maxHp` gives `max Hp`."""
    return re.sub("_|(?<=[a-z])(?=[A-Z])", " ", header)


def is_header(cell: str, glossary: Glossary) -> bool:
    """Whether the cell is a header that the importer or the game knows."""
    key = header_key(cell)
    # A number is allowed after `Weapon`, but `STR 7` is a part of a stat line.
    is_score = glossary.is_score(key) and not cell[-1].isdigit()
    return is_score or (key in (*NAMES, "upp", *LISTS) and not glossary.is_score(key) and ": " not in cell)


def _name_column(table: Table, glossary: Glossary) -> str | None:
    """Return the header of a table's column of names, or None.

    It is the one that is called so. Failing that, in a table of four columns or more, it is the first if its header
    means nothing else and its cells have words.
    """
    if named := name_header(table.headers):
        return named
    first = table.headers[0]
    is_known = is_header(first, glossary) or glossary.is_background(header_key(first))
    has_words = any(letter.isalpha() for row in table.rows for letter in row.cells[first])
    return first if has_words and not is_known and len(table.headers) > 3 else None


def _value(cell: str) -> str:
    """Strip a spreadsheet's formatting from a whole number, as in `1,200.00` or `1.20E+03`.

    Other cells stay as they are.
    """
    text = tidy(cell)
    if _POWER.fullmatch(text):
        return f"{float(text.replace(',', '.')):g}"
    if number := _WHOLE_NUMBER.fullmatch(text):
        return re.sub("[,. ']", "", number[1])
    return cell


def _join_figures(filled: dict[str, str], headers: list[str]) -> None:
    """Move, in place, the cells of columns such as Damage and Protection into the brackets of their weapon or armour.

    A cell stays apart if its values and the items differ in number, if it is a damage with no dice, or if the item's
    own cell is only a number.
    """
    for name, figures in BRACKETS.items():
        kind = "armour" if name == "rating" else "weapon"
        owners = [header for header in headers if LISTS.get(header_key(header)) == kind]
        columns = [header for header in headers if header_key(header) in figures]
        for owner, column in zip(owners, columns, strict=False):
            items = split_parts(filled.get(owner, ""))
            values = split_parts(filled.get(column, ""))
            is_bonus = name == "damage" and "d" not in fold(filled.get(column, ""))
            if name == "to_hit":
                values = [f"+{value}" if value.isdecimal() else value for value in values]
            if items and len(items) == len(values) and not is_bonus and not filled[owner].isdecimal():
                filled[owner] = ", ".join(map(_with_figure, items, values))
                del filled[column]


def _with_figure(item: str, value: str) -> str:
    """Put a value first in an item's brackets: `Axe` and `1d8` give `Axe (1d8)`."""
    part = Part.of(item)
    return f"{part.name} ({', '.join([value, *part.bracketed])})"


def _filled_column(filled: Mapping[str, str], meaning: str) -> str | None:
    """Return the first header of a row's filled cells that has a meaning of `COLUMNS`, such as `hp_left`, or None."""
    return next((header for header in filled if header_key(header) in COLUMNS[meaning]), None)


def _join_hit_points(filled: dict[str, str]) -> None:
    """Merge, in place, a row's cells for hit points left and in full into one, as `4/7`."""
    left = _filled_column(filled, "hp_left")
    full = _filled_column(filled, "hp_full")
    if left and full:
        filled[full] = f"{filled.pop(left)}/{filled[full]}"


def _drop_rolled_initiative(draft: Draft, filled: dict[str, str]) -> None:
    """Take an initiative out of a row, in place, if it is a past roll and not a bonus.

    If the row also has an initiative bonus, the roll is listed on the draft as unused. Otherwise only an unsigned
    figure of 10 or more is taken out, with a doubt.
    """
    header = _filled_column(filled, "initiative")
    if header is None:
        return
    if _filled_column(filled, "initiative_bonus"):
        draft.unused.append(f"{header} {filled.pop(header)}")
    elif filled[header].isdecimal() and float(filled[header]) >= _ROLLED_INITIATIVE:
        rolled = f"{header} {filled.pop(header)}"
        draft.doubts.append(f"I left out {quoted(rolled)}, which seems to be a roll. Write a bonus with its sign.")


def _add_cell(draft: Draft, header: str, cell: str, glossary: Glossary) -> None:
    """Add one cell of a row to the draft, as whatever its header says: a UPP, a list, money, background or a figure.

    A unit in the header goes after the cell's number. A cell that cannot be a UPP or a plain figure, where one is
    expected, is left out with a doubt.
    """
    key = header_key(header)
    label = _spaced(header).rstrip(":* ")
    is_number = tidy(cell).lstrip("+-")[:1].isdigit()
    if unit := _UNIT.search(label):
        label = label[: unit.start()]
        cell = f"{cell} {unit[1]}" if cell[-1].isdigit() else cell
    if key == "upp":
        _add_upp(draft, cell, glossary)
    elif key in BRACKETS["rating"]:
        add_phrase(draft, cell, "armour", glossary)
    elif key in LISTS and not (is_number and glossary.is_score(key)):
        add_phrases(draft, cell, LISTS[key], glossary)
    elif key == "column":  # Beyond the header, as when a list's commas were not quoted.
        add_phrases(draft, cell, "any", glossary)
    elif key in MONEY:
        draft.parts.append(ItemPart(f"Cr {cell}" if is_number and cell[-1].isdigit() else cell))
    elif glossary.is_choice(key, cell):
        add_phrase(draft, cell, "any", glossary)
    elif glossary.is_background(key):
        heading = label if key == fold(label) else key.title()
        add_phrase(draft, f"{heading}: {cell}", "any", glossary)
    else:
        _add_under_label(draft, label, cell, glossary)


def _add_under_label(draft: Draft, label: str, cell: str, glossary: Glossary) -> None:
    """Add a cell whose header is its label, as for a figure or a list of resistances.

    A tick adds the label itself, as for a column `Cutlass`. A cell that mixes words and a number is left out with a
    doubt. A number in brackets is taken as positive, with a doubt.
    """
    if labelled := read_labelled(f"{label}: {cell}", glossary):
        draft.parts.append(labelled)
    elif cell.casefold() in _TICKS:
        add_phrase(draft, label, "any", glossary)
    elif label and figure(cell):  # `HP about 31` would become a figure of that name.
        draft.doubts.append(f"Under {quoted(label)}, {quoted(cell)} is no plain figure, so I left it out.")
    elif bracketed := re.fullmatch(r"\(([0-9]+)\)", cell):
        draft.doubts.append(f"Under {quoted(label)}, I did not take the brackets of {cell} for a minus.")
        add_phrase(draft, f"{label} {bracketed[1]}", "any", glossary)
    else:
        add_phrase(draft, f"{label} {cell}", "any", glossary)


def _add_upp(draft: Draft, cell: str, glossary: Glossary) -> None:
    """Add the characteristics in a UPP cell to the draft, or a doubt if it is no UPP. What follows a dash is PSI."""
    digits, _, psi = cell.strip("' ").partition("-")
    if scores := glossary.upp_parts(digits.upper()):
        draft.parts += map(Verbatim, scores)
    else:
        draft.doubts.append(f"{quoted(cell)} is no UPP, so I left it out. In a spreadsheet, format the column as text.")
    if psi:
        add_phrase(draft, f"PSI {psi}", "any", glossary)
