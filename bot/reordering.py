"""Finding a player's newest actions in the undo history, under any moves that are secret from them."""

from typing import NamedTuple

from pydantic import ValidationError

from bot.engine import Engine, Loaded, checked_dump
from bot.store.encounters import UndoStep, pack, unpack
from bot.threads import off_loop
from rules.engine.report import Viewer
from rules.files.encounters.replay import Move, is_secret_from, replayed
from rules.text import limits
from rules.text.refusal import Refusal


class Reordered(NamedTuple):
    """The newest steps of a history, oldest first, rewritten as if the secret ones had come before the player's."""

    secret: list[UndoStep]
    own: list[UndoStep]


async def own_steps_last(engine: Engine, loaded: Loaded, user: int, count: int) -> Reordered | None:
    """Reorder the undo history so that the user's newest `count` steps come after any that are secret from them.

    Nothing is stored. Returns the rewritten secret steps and the user's own. Returns None if the user has too few
    steps, if a move between channels or somebody else's step that they know of is in the way, or if the steps clash in
    the new order.
    """
    row, after = loaded
    own: list[tuple[UndoStep, Move]] = []
    secret: list[tuple[UndoStep, Move]] = []
    history = await engine.store.encounters.steps(row.id, row.step - limits.UNDO_STEPS + 1, row.step)
    for step in reversed(history):
        if step.link:
            return None
        move = Move(await engine.scene_of(row, await off_loop(unpack, step.snapshot)), after)
        if step.user_id == user:
            own.insert(0, (step, move))
        elif await _is_secret(engine, row.id, step, move, user):
            secret.insert(0, (step, move))
        else:
            return None
        if len(own) == count:
            try:
                steps = await off_loop(_renumbered, [*secret, *own], move, step.step)
            except (Refusal, ValidationError):  # The two clash, and the reason may name a secret.
                return None
            return Reordered(steps[: len(secret)], steps[len(secret) :])
        after = move.before
    return None


async def _is_secret(engine: Engine, encounter_id: int, step: UndoStep, move: Move, user: int) -> bool:
    """Whether the step's logged report makes the move a secret from this player. False if it is not in the log."""
    entry = await engine.store.log.entry(encounter_id, step.revision)
    return entry is not None and await off_loop(lambda: is_secret_from(Viewer(user), move, entry.report))


def _renumbered(order: list[tuple[UndoStep, Move]], oldest: Move, first_number: int) -> list[UndoStep]:
    """Replay the moves in this order from the state before the `oldest`, and return their undo steps.

    The steps are numbered from `first_number`, and each has a new snapshot of the state before it. Raises Refusal or
    ValidationError if the moves clash in this order.
    """
    scenes = replayed(oldest.before, [move for _, move in order])
    steps: list[UndoStep] = []
    for (step, _), scene in zip(order, scenes, strict=True):
        document, _copy = checked_dump(scene.encounter)
        steps.append(step._replace(step=first_number + len(steps), snapshot=pack(document)))
    return steps
