"""Figures as the cells of a spreadsheet."""

import re
from collections.abc import Iterator
from typing import Any

from rules.files.gear.shapes import LIST_MARKS, TWO_WAYS, Path

# What a spreadsheet would run, or turn into a date or another number; and what our reader takes for Markdown.
_RISKY = re.compile(r"'*(?:[=+@*#-]|[0-9.]+(?:[ /:,eE-]+[0-9.]+)+$|0[0-9]+$)")


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        text = " | ".join(map(as_text, value))
        return f"{text} |" if len(value) == 1 and any(mark in text for mark in LIST_MARKS) else text
    return f"{value}0" if isinstance(value, float) and TWO_WAYS.fullmatch(str(value)) else str(value)


def as_cell(value: Any) -> str:
    """An apostrophe keeps text as text. A plain number needs none."""
    text = as_text(value)
    return f"'{text}" if not isinstance(value, int | float) and _RISKY.match(text) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def flattened(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """Each figure of a table that fits one cell, with the way to it. Rows are numbered from 1."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from flattened(item, (*path, name))
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for number, item in enumerate(value, 1):
            yield from flattened(item, (*path, str(number)))
    else:
        yield path, value
