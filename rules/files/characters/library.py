"""Saved characters: their export file, and turning one into a combatant and back."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic import JsonValue, ValidationError

from rules.engine.lookup import check_exported_name
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant
from rules.files.upgrade import upgrade_sheet
from rules.games import registry
from rules.requests.settings import new_scene
from rules.stored import Model
from rules.text import limits
from rules.text.faults import explain
from rules.text.names import quoted
from rules.text.refusal import Refusal

FORMAT = "snapfire-characters"
VERSION = 2
_OLD_VERSION = 1  # Its sheets are in format 1 or 2.

_HEAD = f'{{"format": "{FORMAT}", "version": {VERSION}, "characters": [\n'
_BETWEEN = ",\n"
_FOOT = "\n]}\n"
_NOBODY = 0


class Character(NamedTuple):
    """A saved character: the key of its ruleset, its name and its sheet."""

    rules: str
    name: str
    sheet: str  # JSON of the ruleset's sheet.


class _LibraryEntry(Model):
    rules: str
    name: str
    sheet: dict[str, JsonValue]


def write_file(characters: Iterable[Character]) -> bytes:
    """Write characters as one export file of JSON."""
    return (_HEAD + _BETWEEN.join(map(_entry, characters)) + _FOOT).encode()


def write_files(characters: Iterable[Character]) -> Iterator[bytes]:
    """Write characters as export files, as many as it takes for each to be within what an import accepts.

    There is always at least one file. A character too large for any file gets one to itself.
    """
    room = limits.FILE_BYTES - len(_HEAD + _FOOT)
    part: list[Character] = []
    size = 0
    for character in characters:
        more = len(_entry(character).encode()) + len(_BETWEEN)
        if part and (len(part) == limits.SHEETS_IN_FILE or size + more > room):
            yield write_file(part)
            part = []
            size = 0
        part.append(character)
        size += more
    yield write_file(part)


def _entry(character: Character) -> str:
    """Write a saved character as one JSON object of its rules, name and sheet."""
    name = json.dumps(character.name, ensure_ascii=False)
    return f'{{"rules": "{character.rules}", "name": {name}, "sheet": {character.sheet}}}'


def is_ours(document: Any) -> bool:
    """Whether a JSON document is Snapfire's own export of saved characters."""
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_file(document: dict[str, Any]) -> list[Character]:
    """Read the characters of our own export, upgrading an older one.

    Refuses the whole file for an unknown version, a missing or overlong list, or one character that is not valid.
    """
    version = document.get("version")
    entries = document.get("characters")
    is_old = str(version) == str(_OLD_VERSION)
    if str(version) != str(VERSION) and not is_old:
        raise Refusal(f"That export has version {quoted(str(version))}, and I read {VERSION}. Ask the host to update.")
    if not isinstance(entries, list):
        raise Refusal("That export has no list of characters. Export it again.")
    require_within_limit(len(entries))
    return [_read_entry(number, entry, is_old=is_old) for number, entry in enumerate(entries, 1)]


def _read_entry(number: int, raw: Any, *, is_old: bool) -> Character:
    """Validate one character of an export, or refuse with its number and the cause.

    With `is_old`, its sheet is first upgraded to the current format.
    """
    try:
        entry = _LibraryEntry.model_validate(raw)
        rules = registry.find_ruleset(entry.rules)
        if is_old:
            upgrade_sheet(rules.key, entry.sheet)
        sheet = rules.sheets.model.model_validate_json(json.dumps(entry.sheet))
        return Character(rules.key, check_exported_name(entry.name), sheet.model_dump_json())
    except ValidationError as error:
        raise Refusal(f"Character {number} of that export is damaged: {explain(error)}.") from None
    except Refusal as refusal:
        raise Refusal(f"Character {number} of that export: {refusal}") from None


def taken_from(scene: AnyScene, who: AnyCombatant) -> Character:
    """Copy a combatant as a saved character, which is returned and not stored.

    Wounds are kept. What belongs to the fight is dropped, and the sheet's timers are counted from a clock at zero.
    """
    sheet = who.sheet.model_copy(deep=True)
    scene.rules.sheets.carry_over(sheet, scene.encounter.clock)
    return Character(scene.rules.key, who.name, sheet.model_dump_json())


def alone(character: Character, catalogue: Any, owner: int = _NOBODY) -> AnyScene:
    """Build a scene, never stored, whose only combatant is this character, in the party and controlled by `owner`."""
    rules = registry.ruleset(character.rules)
    scene = new_scene(rules, catalogue, _NOBODY)
    sheet = rules.sheets.model.model_validate_json(character.sheet)
    who = rules.combatant_model(id=scene.encounter.next_serial(), name=character.name, side=PARTY, sheet=sheet)
    who.controller = owner
    scene.combatants.append(who)
    return scene


def require_within_limit(sheets: int) -> None:
    """Refuse a file with more sheets than the limit."""
    if sheets > limits.SHEETS_IN_FILE:
        raise Refusal(f"A file holds at most {limits.SHEETS_IN_FILE} sheets, and that has more. Split it into parts.")
