"""Undo and redo: swapping the encounter with a snapshot of its whole state."""

from bot.engine import Caller, Done, Draft, Engine, Loaded
from bot.store.encounters import Step, pack, unpack
from bot.threads import off_loop
from rules.requests.restoring import restore
from rules.text import limits
from rules.text.names import counted
from rules.text.refusal import Refusal


async def undo(engine: Engine, caller: Caller, count: int = 1, revision: int | None = None) -> Done:
    """`revision` is from a button: that of the action to take back, or the encounter's when the tracker was drawn."""
    async with engine.changing(caller.channel_id, caller.user):
        loaded = await engine.load(caller)
        row = loaded.row
        if not 1 <= count <= limits.UNDO_STEPS:
            raise Refusal(f"Undo goes from 1 to {limits.UNDO_STEPS} steps back.")
        steps = await engine.store.encounters.steps(row.id, row.step - count + 1, row.step)
        if not steps:
            raise Refusal("There is nothing to undo.")
        if revision not in (None, row.revision, steps[-1].revision):
            raise Refusal("Something has happened since that button was drawn. /undo takes back the newest action.")
        if len(steps) < count:
            raise Refusal(f"Only {counted(len(steps), 'step')} can be undone.")
        return await _swap(engine, caller, loaded, steps[::-1], "undo")


async def redo(engine: Engine, caller: Caller) -> Done:
    async with engine.changing(caller.channel_id, caller.user):
        loaded = await engine.load(caller)
        row = loaded.row
        if not (steps := await engine.store.encounters.steps(row.id, row.step + 1, row.step + 1)):
            raise Refusal("There is nothing to redo. Only what /undo took back can be redone, until the next action.")
        return await _swap(engine, caller, loaded, steps, "redo")


async def _swap(engine: Engine, caller: Caller, loaded: Loaded, steps: list[Step], verb: str) -> Done:
    """Cross each step in turn, leaving in it the state that a return crossing needs."""
    row, scene = loaded
    if not scene.viewer(caller.user).referee and any(step.user_id != caller.user for step in steps):
        raise Refusal(f"A player may {verb} only their own action, while it is the newest. Ask the referee.")
    snapshots = [await off_loop(pack, row.document), *(step.snapshot for step in steps)]
    swapped = [step._replace(snapshot=snapshot) for step, snapshot in zip(steps, snapshots, strict=False)]
    entries = [await engine.store.log.entry(row.id, step.revision) for step in steps]
    restored = await engine.scene_of(row, await off_loop(unpack, snapshots[-1]))
    if restored.encounter.referees != scene.encounter.referees and not scene.viewer(caller.user).referee:
        raise Refusal(f"Only a referee may {verb} a change of referees.")

    def draft() -> Draft:
        reports = (entry.report for entry in entries if entry)
        report = restore(scene, restored, reports, "Undone" if verb == "undo" else "Redone")
        return Draft(restored, report, row.step + (-len(steps) if verb == "undo" else len(steps)), swapped)

    return await engine.commit(caller, loaded, draft)
