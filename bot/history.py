"""Undo and redo: swapping the encounter with a snapshot of its whole state.

To "cross" a step is to undo it or to redo it. A move between channels is one step in each encounter that it changed.
Those steps are linked, and are crossed together or not at all, so that nobody is lost or left alive in two places.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from bot.engine import Caller, Done, Engine, Loaded, PendingChange
from bot.reordering import own_steps_last
from bot.store.encounters import EncounterRow, Link, UndoStep, pack, unpack
from bot.store.log import LogEntry
from bot.threads import off_loop
from rules.engine.scene import AnyScene
from rules.requests.restoring import restore
from rules.text import limits
from rules.text.names import counted
from rules.text.refusal import Refusal

Verb = Literal["undo", "redo"]

_MOVE_BY_HAND = "/encounter bring moves them again."


@dataclass(slots=True)
class _Crossing:
    """Some steps of one encounter that are about to be undone or redone, with all that this takes."""

    loaded: Loaded
    verb: Verb
    steps: list[UndoStep]  # Each now holds the state that a return crossing needs.
    entries: list[LogEntry]
    restored: AnyScene
    closed_at: float | None
    beneath: Sequence[UndoStep] = ()  # Secret steps that stay in force, renumbered to come before these.

    def draft(self) -> PendingChange:
        """Draft the change that puts the restored scene in place and moves the step counter back or on.

        Its report names the actions that are undone or redone. The restored scene is changed in place: it keeps the
        present absences, and attacks that wait again get new ids.
        """
        row, scene = self.loaded
        reports = (entry.report for entry in self.entries)
        report = restore(scene, self.restored, reports, "Undone" if self.verb == "undo" else "Redone")
        report.closes = self.closed_at is not None
        step = row.step - len(self.steps) if self.verb == "undo" else row.step + len(self.steps)
        return PendingChange(self.restored, report, step, [*self.beneath, *self.steps], closed_at=self.closed_at)


async def undo(engine: Engine, caller: Caller, count: int = 1, revision: int | None = None) -> Done:
    """Take back the newest `count` steps, and commit. Refuses if there are too few.

    A player may undo only their own newest steps, passing over any that are secret from them. A move between channels
    is undone in all of them, and only by itself. `revision` comes from a button, and is refused unless it is the
    encounter's or that of the newest step to take back.
    """
    async with _holding(engine, caller, "undo"):
        loaded = await engine.load(caller)
        row = loaded.row
        if not 1 <= count <= limits.UNDO_STEPS:
            raise Refusal(f"Undo goes from 1 to {limits.UNDO_STEPS} steps back.")
        steps = await engine.store.encounters.steps(row.id, row.step - count + 1, row.step)
        beneath: list[UndoStep] = []
        is_referee = loaded.scene.viewer(caller.user).referee
        are_all_own = len(steps) == count and all(step.user_id == caller.user for step in steps)
        if not (is_referee or are_all_own):
            # One refusal for every cause, since the number of steps would count the referee's secret ones.
            if not (reordered := await own_steps_last(engine, loaded, caller.user, count)):
                raise _not_their_own(loaded.scene, "undo")
            beneath, steps = reordered
        if not steps:
            raise Refusal("There is nothing to undo.")
        if revision not in (None, row.revision, steps[-1].revision):
            raise Refusal("Something has happened since that button was drawn. /undo takes back the newest action.")
        if len(steps) < count:
            raise Refusal(f"Only {counted(len(steps), 'step')} can be undone.")
        return await _swap(engine, caller, loaded, steps[::-1], "undo", beneath)


async def redo(engine: Engine, caller: Caller) -> Done:
    """Restore the step that was undone last, and commit. No dice are rolled again.

    A move between channels is redone in all of them. Refuses if there is no such step, or if a player asks for somebody
    else's.
    """
    async with _holding(engine, caller, "redo"):
        loaded = await engine.load(caller)
        step = await _next_step(engine, loaded.row, "redo")
        if not loaded.scene.viewer(caller.user).referee and not (step and step.user_id == caller.user):
            raise _not_their_own(loaded.scene, "redo")
        if not step:
            raise Refusal("There is nothing to redo. Only what /undo took back can be redone, until the next action.")
        return await _swap(engine, caller, loaded, [step], "redo")


def _not_their_own(scene: AnyScene, verb: Verb) -> Refusal:
    """Return, without raising it, the refusal for a player who has no newest action of their own to undo or redo."""
    return scene.refusal(
        f"You have nothing to {verb}. A player may {verb} only their own action, while it is the newest.",
        "Ask the referee.",
    )


@asynccontextmanager
async def _holding(engine: Engine, caller: Caller, verb: Verb) -> AsyncIterator[None]:
    """Lock the caller's channel for the block, and any others that the step to undo or redo also changed."""
    encounters = engine.store.encounters
    channels = [caller.channel_id]
    row = await encounters.open_in(caller.channel_id)
    step = await _next_step(engine, row, verb) if row else None
    if step and step.link:
        others = [await encounters.by_id(identity) for identity in Link.read(step.link).encounters]
        channels += [other.channel_id for other in others if other]
    async with engine.changing_all(channels, caller.user):
        yield


async def _next_step(engine: Engine, row: EncounterRow, verb: Verb) -> UndoStep | None:
    """Fetch the step that an undo would take back, or that a redo would repeat. None if there is none."""
    number = row.step if verb == "undo" else row.step + 1
    steps = await engine.store.encounters.steps(row.id, number, number)
    return steps[0] if steps else None


async def _swap(
    engine: Engine, caller: Caller, loaded: Loaded, steps: list[UndoStep], verb: Verb, beneath: Sequence[UndoStep] = ()
) -> Done:
    """Undo or redo the steps, here and in every encounter that they are linked to, and commit.

    `beneath` are steps that stay done, but have been rewritten to come before these. Refuses if there are several steps
    and one is a move between channels, or if a player would change who the referees are.
    """
    is_referee = loaded.scene.viewer(caller.user).referee
    if len(steps) > 1 and any(step.link for step in steps):
        raise Refusal("One of those steps is a move between channels, which is undone by itself. Undo fewer at once.")
    here = await _load_crossing(engine, loaded, steps, verb)
    here.beneath = beneath
    if not is_referee and here.restored.encounter.referees != loaded.scene.encounter.referees:
        raise Refusal(f"Only a referee may {verb} a change of referees.")
    crossings = [here]
    if steps[0].link:
        link = Link.read(steps[0].link)
        others = [identity for identity in link.encounters if identity != loaded.row.id]
        crossings += [await _load_linked_crossing(engine, identity, link, verb) for identity in others]

    def make_drafts() -> dict[int, PendingChange]:
        return {each.loaded.row.id: each.draft() for each in crossings}

    return await engine.commit_all(caller, [each.loaded for each in crossings], make_drafts)


async def _load_crossing(engine: Engine, loaded: Loaded, steps: list[UndoStep], verb: Verb) -> _Crossing:
    """Load what is needed to undo or redo the steps, which come in the order of crossing. Nothing is stored.

    The result holds the scene to restore, the steps' log entries, the snapshots for the way back, and whether the
    encounter ends up closed.
    """
    row = loaded.row
    # Each step is given the state from before it was crossed. The last one's own snapshot is the state to restore.
    snapshots = [await off_loop(pack, row.document), *(step.snapshot for step in steps)]
    swapped = [step._replace(snapshot=snapshot) for step, snapshot in zip(steps, snapshots, strict=False)]
    entries = [await engine.store.log.entry(row.id, step.revision) for step in steps]
    restored = await engine.scene_of(row, await off_loop(unpack, snapshots[-1]))
    closed_at = row.closed_at
    if steps[0].link and Link.read(steps[0].link).closes == row.id:
        closed_at = None if verb == "undo" else engine.now()
    return _Crossing(loaded, verb, swapped, [entry for entry in entries if entry], restored, closed_at)


async def _load_linked_crossing(engine: Engine, identity: int, link: Link, verb: Verb) -> _Crossing:
    """Prepare the undo or redo of the part that the encounter with id `identity` had in a move between channels.

    Refuses if that encounter has been played on or closed since, or if the undo would reopen it in a channel that now
    has another.
    """
    encounters = engine.store.encounters
    row = await encounters.by_id(identity)
    step = await _next_step(engine, row, verb) if row else None
    if not (row and step and step.link == link.text):
        raise Refusal(
            f"That step is a move between channels, and play in the other has gone on since, so I cannot {verb} it. "
            + _MOVE_BY_HAND
        )
    reopens = verb == "undo" and link.closes == identity
    if row.closed_at is not None and identity not in link.were_closed:
        if not reopens:
            raise Refusal(f"That step is a move between channels, and the other has been closed since. {_MOVE_BY_HAND}")
        if await encounters.open_in(row.channel_id):
            raise Refusal(f"That step closed an encounter whose channel has a new one now. {_MOVE_BY_HAND}")
    return await _load_crossing(engine, Loaded(row, await engine.scene_of(row, row.document)), [step], verb)
