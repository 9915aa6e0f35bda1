"""An encounter as a file: the stored document, under a few keys that say what it is."""

import base64
import gzip
import json
import re
from typing import Any

from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.whereabouts import LINKS
from rules.files.encounters.partial import as_seen
from rules.text import limits

KIND = "encounter"  # The value of the key `snapfire`.
PICTURE = "picture"  # The key of the picture behind the map, in base64.


def export_document(scene: AnyScene, viewer: Viewer) -> dict[str, Any]:
    """Return the encounter as JSON data: whole for a referee, and only what they can see for a player.

    Absences and links to other channels are left out. A piece whose figures are concealed has `looks`, a word for its
    health, in place of its sheet. Fields at their defaults are written too, so that a default that changes later does
    not change an old file.
    """
    seen = scene
    concealed: dict[int, str] = {}
    if not viewer.referee:
        seen, concealed = as_seen(scene, viewer)
    document: dict[str, Any] = {"snapfire": KIND, "partial": not viewer.referee}
    # An absence is from one table, and a copy must not send its characters home to another.
    document |= seen.encounter.model_dump(mode="json", exclude={"away", *LINKS})
    for piece in (*document["combatants"], *document["vehicles"]):
        if piece["id"] in concealed:
            del piece["sheet"]
            piece["looks"] = concealed[piece["id"]]
    return document


def with_picture(document: dict[str, Any], picture: bytes | None) -> dict[str, Any]:
    """Return a copy of an export's document with the map's picture added in base64.

    With no picture, the document itself is returned.
    """
    return document | {PICTURE: base64.b64encode(picture).decode()} if picture else document


def export_file(scene: AnyScene, viewer: Viewer, picture: bytes | None = None) -> tuple[str, bytes]:
    """Return the name and bytes of the viewer's export.

    The JSON is indented if it is small, compact if it is large, and gzipped if it would pass the limit for files.
    """
    document = with_picture(export_document(scene, viewer), picture)
    stem = "-".join(re.findall(r"[a-z0-9]+", scene.encounter.name.lower())) or KIND
    name = f"{stem}.json" if viewer.referee else f"{stem}-partial.json"
    tight = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    if len(tight) > limits.FILE_BYTES:
        return f"{name}.gz", gzip.compress(tight, mtime=0)
    indented = (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()
    # With room to spare, for an editor that saves it with longer line ends.
    is_small = len(indented) <= limits.FILE_BYTES // 2
    return name, indented if is_small else tight
