"""Looking into other programs' JSON, where any value may be missing or of another type."""

from typing import Any

from rules.text.names import fold

Record = dict[str, Any]
"""A JSON object."""

_LONGEST_NUMBER = 8  # Characters.


def record_at(value: Any, *path: str) -> Record:
    """Follow the keys of `path` into nested JSON, and return the object there. Anything else gives an empty one."""
    found = value_at(value, *path)
    return found if isinstance(found, dict) else {}


def value_at(value: Any, *path: str) -> Any:
    """Follow the keys of `path` into nested JSON, and return the value there. None if a key is missing."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_at(value: Any, *path: str) -> list[Any]:
    """Follow the keys of `path` into nested JSON, and return the list there. Anything else gives an empty one."""
    found = value_at(value, *path)
    return found if isinstance(found, list) else []


def text_at(value: Any, *path: str) -> str:
    """Return the text or number under the keys of `path`, as text. Anything else gives an empty text."""
    found = value_at(value, *path)
    return str(found) if isinstance(found, str | int | float) else ""


def keyword_at(value: Any, *path: str) -> str:
    """Return the text or number under the keys of `path`, tidied, in small letters and with no final stop.

    Anything else gives an empty text.
    """
    return fold(text_at(value, *path)).rstrip(".")


def number_at(value: Any, *path: str) -> int | None:
    """Return the whole number under the keys of `path`, or None if there is none of at most eight characters.

    It may be written as text, or be the `value` of an object there.
    """
    text = (text_at(value, *path) or text_at(value, *path, "value")).strip().removesuffix(".0")
    digits = text[1:] if text[:1] in ("+", "-") else text
    return int(text) if len(text) <= _LONGEST_NUMBER and text.isascii() and digits.isdecimal() else None


def system_of(record: Any) -> Record:
    """Return the figures of a Foundry actor or item: its `system`, or in old exports its `data`. Empty if neither."""
    return record_at(record, "system") or record_at(record, "data")
