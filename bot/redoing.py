"""Keeping what a player may redo across a secret move of the referee's.

Any new action ends what could be redone. If a secret one did, the refusal of `/redo` would tell the player of it.
"""

from pydantic import ValidationError

from bot.store.encounters import UndoStep, pack, unpack
from rules.engine.report import PUBLIC, Report
from rules.engine.scene import AnyScene, Scene
from rules.files.encounters.replay import Move, is_secret_from, made_in
from rules.text.refusal import Refusal


def still_redoable(undone: list[UndoStep], document: str, after: AnyScene, report: Report) -> list[UndoStep]:
    """Return the players' undone steps that can still be redone after a secret action, each rewritten to include it.

    The action led from `document` to `after`. If its `report` has a public line, no step is kept. The list stops before
    the first step that is a referee's or a move between channels, clashes with the action, or would let its player
    learn of the action. Each step that is kept is numbered one higher.
    """
    if not undone or report.seen_by(PUBLIC):
        return []

    def scene_of(stored: str) -> AnyScene:
        return Scene(after.rules.encounter_model.model_validate_json(stored), after.rules, after.catalogue)

    secret = Move(scene_of(document), after)
    kept = []
    for step in undone:
        player = after.viewer(step.user_id)
        if step.link or player.referee or not is_secret_from(player, secret, report):
            break
        try:
            redone = scene_of(unpack(step.snapshot))
            with_secret = made_in(redone, secret)
            other_way_round = made_in(after, Move(secret.before, redone))
        except (Refusal, ValidationError):
            break
        if with_secret.encounter.model_dump() != other_way_round.encounter.model_dump():
            break  # Both changed one figure, so one of the changes would be lost.
        if not is_secret_from(player, Move(redone, with_secret), report):
            break
        snapshot = pack(with_secret.encounter.model_dump_json(exclude_none=True))
        kept.append(step._replace(step=step.step + 1, snapshot=snapshot))
    return kept
