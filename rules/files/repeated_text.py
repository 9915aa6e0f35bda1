"""How much text a workbook holds once its repeats are written out.

An xlsx file stores a text once and refers to it by number, and an ods file says how often a cell and a row repeat.
The library that reads them makes a copy for each cell, so a small file could take gigabytes.
"""

import io
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element, iterparse

_HOLDS_CELLS = (b"sheetData", b"sst", b"table-row")


def text_when_unfolded(parts: Iterable[bytes]) -> int:
    """Count the characters in all the cells that share or repeat a text, given the files in a workbook's archive.

    Raises ParseError if the XML of one is damaged.
    """
    lengths: list[int] = []  # Of the shared texts, by number.
    uses = Counter[int]()
    repeated = 0
    for part in filter(_may_hold_cells, parts):
        for _, element in iterparse(io.BytesIO(part)):
            match _without_namespace(element.tag):
                case "si":
                    lengths.append(_length(element))
                case "row":
                    cells = (cell for cell in element if cell.get("t") == "s")
                    uses.update(int(cell.findtext("{*}v") or 0) for cell in cells)
                case "table-row":
                    in_row = sum(_length(cell) * _number(cell, "number-columns-repeated", 1) for cell in element)
                    repeated += in_row * _number(element, "number-rows-repeated", 1)
                case _:
                    continue
            element.clear()
    return repeated + sum(length * uses[number] for number, length in enumerate(lengths))


def _may_hold_cells(part: bytes) -> bool:
    """Whether a part of a workbook looks like XML, and has any of the words that mark cells."""
    is_xml = b"<" in part[:8]
    return is_xml and any(word in part for word in _HOLDS_CELLS)


def _length(cell: Element) -> int:
    """Count the characters of a shared text or a cell.

    That includes the two ways in which an ods file shortens them: text in an attribute, and a run of spaces as a
    number.
    """
    written = sum(map(len, cell.itertext()))
    spaces = sum(_number(part, "c", 1) for part in cell.iter() if _without_namespace(part.tag) == "s")
    in_attribute = sum(len(value) for name, value in cell.items() if _without_namespace(name) == "string-value")
    return written + spaces + in_attribute


def _number(element: Element, attribute: str, default: int) -> int:
    """Return the absolute value of an XML element's whole-number attribute, or `default` if it has no such attribute.

    The attribute's namespace is ignored. Raises ValueError if its value is not a whole number.
    """
    return next((abs(int(value)) for name, value in element.items() if _without_namespace(name) == attribute), default)


def _without_namespace(name: str) -> str:
    """A tag's or an attribute's name without its namespace."""
    return name.rpartition("}")[2]
