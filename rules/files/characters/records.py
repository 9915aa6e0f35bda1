"""Looking into other programs' JSON, where any value may be missing or of another type."""

from typing import Any

from rules.text.names import fold

Record = dict[str, Any]


def record_at(value: Any, *path: str) -> Record:
    """The object at the end of the path, or an empty one."""
    found = value_at(value, *path)
    return found if isinstance(found, dict) else {}


def value_at(value: Any, *path: str) -> Any:
    """The value at the end of the path, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_at(value: Any, *path: str) -> list[Any]:
    """The list at the end of the path, or an empty one."""
    found = value_at(value, *path)
    return found if isinstance(found, list) else []


def text_at(value: Any, *path: str) -> str:
    """The text or number at the end of the path, as text. It is empty for anything else."""
    found = value_at(value, *path)
    return str(found) if isinstance(found, str | int | float) else ""


def keyword_at(value: Any, *path: str) -> str:
    """The text at the end of the path, in small letters and with no final stop. It is empty if there is none."""
    return fold(text_at(value, *path)).rstrip(".")


def number_at(value: Any, *path: str) -> int | None:
    """The whole number at the end of the path. It may be written as text, or be an object's `value`.

    None if there is no such number.
    """
    text = (text_at(value, *path) or text_at(value, *path, "value")).strip().removesuffix(".0")
    digits = text[1:] if text[:1] in ("+", "-") else text
    return int(text) if len(text) < 9 and text.isascii() and digits.isdecimal() else None


def system_of(record: Any) -> Record:
    """The figures of an actor or item of Foundry, which kept under `data` what it now keeps under `system`."""
    return record_at(record, "system") or record_at(record, "data")
