"""Figures as the cells of a spreadsheet."""

import re
from collections.abc import Iterator
from typing import Any

from rules.files.gear.shapes import LIST_MARKS, TWO_WAYS, Path

# What a spreadsheet would run, or turn into a date or another number; and what our reader takes for Markdown.
_RISKY = re.compile(r"'*(?:[=+@*#-]|[0-9.]+(?:[ /:,eE-]+[0-9.]+)+$|0[0-9]+$)")


def as_text(value: Any) -> str:
    """Write a figure as the gear reader reads it back: `yes` or `no`, a number, a text, or a list divided by bars.

    A lone item that would be split gets a bar after it, and a number such as 1.125 gets a final 0.
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        text = " | ".join(map(as_text, value))
        would_be_split = len(value) == 1 and any(mark in text for mark in LIST_MARKS)
        return f"{text} |" if would_be_split else text
    if isinstance(value, float) and TWO_WAYS.fullmatch(str(value)):
        return f"{value}0"  # Or 1.125 could be read back as a thousand and more.
    return str(value)


def as_cell(value: Any) -> str:
    """Write a figure for a spreadsheet, with an apostrophe before text that it would run or take for a date."""
    text = as_text(value)
    return f"'{text}" if not isinstance(value, int | float) and _RISKY.match(text) else text


def from_cell(cell: str) -> str:
    """Return a cell without the apostrophe that `as_cell` puts before risky text. Any other apostrophe stays."""
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def flattened(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """Yield each figure of a nested table that fits one cell, with its keys appended to `path`.

    A list of plain values is one figure. The rows of any other list are numbered from 1.
    """
    if isinstance(value, dict):
        for name, item in value.items():
            yield from flattened(item, (*path, name))
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for number, item in enumerate(value, 1):
            yield from flattened(item, (*path, str(number)))
    else:
        yield path, value
