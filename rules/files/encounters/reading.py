"""From an exported file back to an encounter."""

import base64
import zlib
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from rules.choices.known import stand_in
from rules.engine.report import Line, Report
from rules.engine.ruleset import AnyRuleset
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import FORMAT
from rules.engine.whereabouts import LINKS
from rules.files.decoding import decode
from rules.files.encounters.checks import check_bounds, check_scene
from rules.files.encounters.export import KIND, PICTURE
from rules.files.maps.art import DAMAGED_IN_EXPORT
from rules.files.upgrade import upgrade_encounter
from rules.games.registry import KEYS, ruleset
from rules.text.faults import cause_of
from rules.text.limits import UNPACKED_BYTES
from rules.text.names import counted, listed, quoted
from rules.text.refusal import Refusal
from rules.views.order import call_for

_GZIP = b"\x1f\x8b"
_WANTED = "Attach the file that /encounter export gave."


@dataclass(frozen=True, slots=True)
class Export:
    """A file that is an export in a format that we read. What it holds is not yet checked."""

    rules: AnyRuleset
    document: dict[str, Any]
    partial: bool
    picture: bytes | None = None


def read_export(data: bytes) -> Export:
    """Parse an exported encounter, gzipped or not, and upgrade it to the current format.

    Refuses any other file, and an export that is from a newer release, is for an unknown game or has a damaged picture.
    Its figures are not checked until `restore`.
    """
    text = decode(_unpacked(data) if data.startswith(_GZIP) else data)
    try:
        document = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"That file is not JSON, or is cut short: {error}. {_WANTED}") from None
    if not isinstance(document, dict) or document.pop("snapfire", None) != KIND:
        raise Refusal(f"That file is not an exported encounter. {_WANTED} Characters go to /character import.")
    version = document.get("format")
    key = document.get("rules")
    if type(version) is not int or version < 1:
        raise Refusal(f"That file does not say which format it is in. {_WANTED}")
    if version > FORMAT:
        raise Refusal(f"That file is from a newer Snapfire; this one reads up to format {FORMAT}. Tell the bot's host.")
    if key not in KEYS:
        raise Refusal(f"That file is for the ruleset {quoted(str(key))}. I know {listed(KEYS)}.")
    partial = bool(document.pop("partial", False))
    picture = _picture(document.pop(PICTURE, ""))
    upgrade_encounter(document)
    return Export(ruleset(key), document, partial, picture)


def _picture(encoded: Any) -> bytes | None:
    """Decode an export's picture from base64, or return None if it is empty. Refuse a damaged one."""
    try:
        return base64.b64decode(encoded) or None
    except (TypeError, ValueError):
        raise Refusal(DAMAGED_IN_EXPORT) from None


def _unpacked(data: bytes) -> bytes:
    """Unpack a gzipped export, or refuse one that is damaged or too large."""
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        unpacked = stream.decompress(data, UNPACKED_BYTES + 1)
    except zlib.error:
        unpacked = b""
    if len(unpacked) > UNPACKED_BYTES:
        raise Refusal(f"That file unpacks to more than {UNPACKED_BYTES // 1_000_000} MB, which is the limit.")
    if not stream.eof:
        raise Refusal(f"That packed file is damaged or cut short. {_WANTED}")
    return unpacked


def restore(export: Export, catalogue: Any, referee: int) -> tuple[AnyScene, Report]:
    """Check an export and make a scene of it, with `referee` as its only referee. Also returns the report to show.

    The scene is not stored. It has no absences, adventure or links to other channels, and concealed pieces get average
    figures. The export's document is changed in place. Refuse an export that fails a check.
    """
    rules = export.rules
    document = export.document
    for name in LINKS:
        document.pop(name, None)
    try:
        check_bounds(document)
        unknown = _fill_sheets(export, catalogue) if export.partial else []
        scene = Scene(_validated(rules, document), rules, catalogue)
        check_scene(scene)
    except Refusal as refusal:
        raise Refusal(f"That file cannot be imported. {refusal}") from None
    had_other_referees = any(each != referee for each in scene.encounter.referees)
    scene.encounter.referees = [referee]
    scene.encounter.away = []
    scene.encounter.adventure = None
    return scene, _report(scene, unknown, is_partial=export.partial, had_other_referees=had_other_referees)


def _report(scene: AnyScene, unknown: list[str], *, is_partial: bool, had_other_referees: bool) -> Report:
    """Write the private report of an import, which also calls whoever is to act or answer.

    `unknown` names the pieces that were given average figures.
    """
    report = Report(call=call_for(scene), private=True, asks=bool(scene.encounter.waiting))
    report.lines.append(Line("headline", f"{scene.encounter.name} is imported, under {scene.rules.title} rules"))
    counts = [counted(len(scene.combatants), "combatant")]
    if scene.vehicles:
        counts.append(counted(len(scene.vehicles), "vehicle"))
    notes = [f"It has {listed(counts)}. You are its referee."]
    if had_other_referees:
        notes.append("Its earlier referees are not referees here. /encounter referee adds one.")
    if is_partial:
        notes.append("This is a player's partial export, with only what they could see.")
    if unknown:
        notes.append(f"Unhurt and with average figures, until /encounter edit: {listed(unknown)}.")
    report.lines += (Line("note", note, players=False) for note in notes)
    return report


def _fill_sheets(export: Export, catalogue: Any) -> list[str]:
    """Give a stand-in sheet, in place, to each piece whose figures were concealed, and return their names.

    The name of one who was not unhurt is followed by how they looked, in brackets.
    """
    rules = export.rules
    readers = {"combatants": rules.sheets}
    if rules.vehicles:
        readers["vehicles"] = rules.vehicles.sheets
    unknown = []
    for kind, reader in readers.items():
        for piece in export.document.get(kind, ()):
            looks = piece.pop("looks", None) if isinstance(piece, dict) else None
            if not looks or "sheet" in piece:
                continue
            piece["sheet"] = stand_in(reader, catalogue)
            name = str(piece.get("name"))
            unknown.append(name if looks == "unhurt" else f"{name} (was {looks})")
    return unknown


def _validated(rules: AnyRuleset, document: dict[str, Any]) -> Any:
    """Build the game's encounter from a document, or refuse it, naming the first fault and where it is."""
    try:
        return rules.encounter_model.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ", ".join(f"number {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        raise Refusal(f"At {quoted(place)}: {cause_of(fault)}.") from None
