"""Gear and tables as TOML, laid out as in `data/`."""

import re
import tomllib
from typing import Any

import tomli_w

from rules.engine.ruleset import AnyRuleset
from rules.files.gear.given import GearFile, Given, require_few
from rules.files.gear.overlay import ROW_KINDS, WORDS, Entries, shipped_entries
from rules.files.gear.spelling import kind_named, loose
from rules.text.names import listed, quoted
from rules.text.refusal import Refusal

_HEADING = re.compile(r"^[ \t]*\[\[?[ \t]*[\"']?([A-Za-z]+)[\"']?[ \t]*[.\]]", re.MULTILINE)
_MOST_DOTS = 60  # In a line. The parser's time grows with the square of a dotted key's length.


def write_toml(rules: AnyRuleset, entries: Entries) -> bytes:
    """Write entries as a TOML file for `/gear import`, headed by a line of advice and the game's key."""
    advice = f"# Gear and tables for {rules.title}. Edit or add entries, and bring the file back with /gear import.\n"
    return (advice + tomli_w.dumps({"rules": rules.key} | entries)).encode()


def is_toml(text: str) -> bool:
    """Whether the text has a TOML heading for a kind of entry, such as `[weapons]`."""
    return any(kind_named(heading[1]) for heading in _HEADING.finditer(text))


def read_toml(rules: AnyRuleset, text: str) -> GearFile:
    """Read the entries of a TOML file of gear, without checking their figures.

    Refuse one that is invalid, is for another ruleset, has an unknown section or has too many entries.
    """
    document = _parsed(text)
    kinds = shipped_entries(rules)
    entries: list[Given] = []
    key = str(document.pop("rules", rules.key))
    if key != rules.key:
        raise Refusal(f"That file is for {quoted(key)}, not {rules.key}. Name its ruleset with the option rules.")
    for heading, section in document.items():
        kind = kind_named(heading)
        if kind is None or kind not in kinds or not isinstance(section, dict | list):
            raise Refusal(f"{quoted(heading)} is no section of {rules.title}'s, which are {listed(list(kinds))}.")
        require_few(len(entries) + len(section))
        rows = section.items() if isinstance(section, dict) else [_named(kind, row) for row in section]
        entries += [Given(kind, name, _value(kind, name, value)) for name, value in rows]
    return GearFile(entries)


def _parsed(text: str) -> dict[str, Any]:
    """Parse TOML. Refuse it if it is invalid, nested too deeply, or has a line with too many full stops."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise Refusal(f"Line {number} has more than {_MOST_DOTS} full stops. Break it into shorter lines.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        advice = 'Text goes in straight quotes, as in damage = "2d6".'
        raise Refusal(f"That is not valid TOML: {str(error)[-200:]}. {advice}") from None
    except (RecursionError, ValueError):
        raise Refusal("That TOML is nested too deeply, or has a number that is far too long.") from None


def _named(kind: str, row: Any) -> tuple[str, Any]:
    """Take the name out of a row under `[[weapons]]`, in place, and return both. Refuse a row with no name."""
    names = [key for key in row if loose(key) == "name"] if isinstance(row, dict) else []
    if not names:
        raise Refusal(f'Each [[{kind}]] needs a line such as name = "Zapper".')
    return str(row.pop(names[0])), row


def _value(kind: str, name: str, value: Any) -> Any:
    """Return an entry's value, unwrapping a word's `{dm = 1}`.

    A `name` that repeats the entry's is deleted in place.
    """
    if kind == WORDS and isinstance(value, dict) and list(value) == ["dm"]:
        return value["dm"]
    if kind in ROW_KINDS and isinstance(value, dict) and value.get("name") == name:
        del value["name"]
    return value
