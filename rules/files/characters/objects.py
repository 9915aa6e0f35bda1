"""JSON of no known program: plain objects with a name, which are read as the rows of a table."""

import json
import re
from typing import Any

from rules.files.characters.columns import add_row, header_key, name_header
from rules.files.characters.drafts import Drafts
from rules.files.characters.glossary import Glossary
from rules.files.characters.records import Record, record_at, system_of
from rules.files.characters.words import LISTS, TRIVIA
from rules.text.names import fold

_SCORE_GROUPS = ("characteristics", "stats", "attributes", "abilities", "ability scores")
_ABOUT_GROUPS = ("overview", "info", "details", "profile", "identity", "personal", "basics", "general", "character")
_TRACKER_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)\.")
_OWN_LISTS = (*LISTS, "actions", "special abilities", "spells", "features", "armor class")
_DEEPEST = 3


def records_in(document: Any) -> list[Any]:
    """List the records of a JSON document: itself if it is one character, else its items or the objects in its lists.

    A backup of Improved Initiative gives its creatures. An object in which no record is found is itself the one record.
    """
    if not isinstance(document, dict):
        return list(document)
    if name_header(list(_flattened(document))) or system_of(document) or "build" in document:
        return [document]
    # Improved Initiative's backup keeps each creature as a text of JSON.
    if saved := [each for key, each in document.items() if _TRACKER_KEY.match(key)]:
        return list(map(_parsed, saved))
    # A list of weapons or skills is part of one character, and no list of characters.
    lists = [each for key, each in document.items() if isinstance(each, list) and header_key(key) not in _OWN_LISTS]
    return [record for each in lists for record in each if isinstance(record, dict)] or [document]


def _parsed(value: Any) -> Any:
    """Decode a value that is a text of JSON. Any other value is returned as it is."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def add_object(drafts: Drafts, place: str, record: Any, glossary: Glossary) -> None:
    """Add an object that has a name to `drafts` as a character. List any other record there as skipped."""
    cells = {key: _text(value) for key, value in _flattened(record_at(record)).items()}
    if names := name_header(list(cells)):
        add_row(drafts, place, cells, names, glossary)
    else:
        drafts.skip(place, _text(record))


def _flattened(record: Record) -> Record:
    """Return a record with the contents of groups such as `stats` and `overview` moved up to its top level.

    A moved field that is an object with a `value` becomes that value. A field that the top level has already stays.
    """
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, dict) and header_key(key) in (*_SCORE_GROUPS, *_ABOUT_GROUPS):
            for label, field in value.items():
                if label not in record:
                    flat[label] = record_at(field).get("value", field)
        else:
            flat[key] = value
    return flat


def _text(value: Any, depth: int = 0) -> str:
    """Write a JSON value as the text of a table's cell. Null gives an empty text, and a list is joined with commas.

    `{"name": "Rifle", "range": 50, "level": 2}` gives `Rifle (range 50) 2`, leaving out keys in `TRIVIA`, such as
    weight. An object with no name gives its keys and values: `str 7, dex 9`. `depth` is how deeply the value is nested,
    and a list or an object deeper than `_DEEPEST` becomes `…`.
    """
    if value is None:
        return ""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if not isinstance(value, list | dict):
        return str(value)
    if depth > _DEEPEST:
        return "…"
    if isinstance(value, list):
        return ", ".join(_text(each, depth + 1) for each in value)
    fields = {fold(key): _text(each, depth + 1) for key, each in value.items()}
    if (name := fields.pop("name", None)) is None:
        return ", ".join(f"{key} {_text(each, depth + 1)}" for key, each in value.items())
    level = fields.pop("level", "") or fields.pop("value", "")
    figures = []
    for key, text in fields.items():
        if text and key not in TRIVIA:
            figures.append(text if key in ("damage", "speciality") else f"{key} {text}")
    bracketed = f"({', '.join(figures)})" if figures else ""
    return " ".join(filter(None, [name, bracketed, level]))
