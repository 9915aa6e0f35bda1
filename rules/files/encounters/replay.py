"""Letting a player undo their action although the referee has made secret moves since.

A refusal would tell the player that something secret has happened. So history is rewritten as if the secret moves
had come first, which leaves the player's action the newest, to be undone in the usual way.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.engine.report import Report, Viewer
from rules.engine.scene import AnyScene, Scene
from rules.files.encounters.checks import check_scene
from rules.files.encounters.export import export_document

_ABSENT = object()


class Move(NamedTuple):
    """One undo step, as the scenes on either side of it."""

    before: AnyScene
    after: AnyScene


def is_secret_from(viewer: Viewer, move: Move, report: Report) -> bool:
    """Whether the viewer saw nothing of a move's report, and can see no sign of the move in the scene.

    A move whose report called anybody to act is never secret.
    """
    if report.call or report.seen_by(viewer):
        return False
    return export_document(move.before, viewer) == export_document(move.after, viewer)


def replayed(start: AnyScene, moves: Sequence[Move]) -> list[AnyScene]:
    """List the scene before each move, had they been made in this order from `start`, which comes first.

    The last move is not made. Refuse if any of the scenes would be unsound.
    """
    scenes = [start]
    for move in moves[:-1]:
        scenes.append(made_in(scenes[-1], move))
    return scenes


def made_in(start: AnyScene, move: Move) -> AnyScene:
    """Return the scene that a move would have led to, had it been made in `start`. Neither argument is changed.

    Ranges to pieces that are absent from the result are dropped. Refuse if that scene would be unsound.
    """
    before, after, onto = (scene.encounter.model_dump(mode="json") for scene in (*move, start))
    encounter = start.rules.encounter_model.model_validate(_merged(before, after, onto))
    scene = Scene(encounter, start.rules, start.catalogue)
    ids = {str(piece.id) for piece in scene.pieces}
    encounter.ranges = {pair: far for pair, far in encounter.ranges.items() if ids.issuperset(pair.split("-"))}
    check_scene(scene)
    return scene


def _merged(before: Any, after: Any, onto: Any) -> Any:
    """Return the JSON value `onto` with the change that led from `before` to `after`: a three-way merge.

    Where both changed one figure, `after` wins, but a change within an object that `onto` no longer has is dropped. No
    argument is changed.
    """
    if before == after:
        return onto
    if before == onto:
        return after
    if isinstance(before, dict) and isinstance(after, dict):
        return _merged_fields(before, after, onto) if isinstance(onto, dict) else onto
    if all(isinstance(each, list) for each in (before, after, onto)):
        return _merged_lists(before, after, onto)
    return after


def _merged_fields(before: dict[Any, Any], after: dict[Any, Any], onto: dict[Any, Any]) -> dict[Any, Any]:
    """Replay onto `onto`, key by key, the change from `before` to `after`. Return a new dictionary."""
    merged = {}
    for key in onto | after:
        value = _merged(before.get(key, _ABSENT), after.get(key, _ABSENT), onto.get(key, _ABSENT))
        if value is not _ABSENT:
            merged[key] = value
    return merged


def _merged_lists(before: list[Any], after: list[Any], onto: list[Any]) -> list[Any]:
    """Return the list `onto` with the change that led from `before` to `after`.

    Pieces are matched by id, and gear and effects by name. Any other list is replaced whole, unless it only grew.
    """
    for key in ("id", "name"):
        keyed = [_by_key(entries, key) for entries in (before, after, onto)]
        if list(map(len, keyed)) == [len(before), len(after), len(onto)]:
            return list(_merged_fields(*keyed).values())
    if after[: len(before)] == before:
        return onto + after[len(before) :]
    return after


def _by_key(entries: list[Any], key: str) -> dict[Any, Any]:
    """Index entries by their value for `key`, skipping any that is not a dictionary with that key."""
    return {entry[key]: entry for entry in entries if isinstance(entry, dict) and key in entry}
