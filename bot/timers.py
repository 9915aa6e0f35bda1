"""When, in real time, to nudge whoever holds the game up, and to act for them."""

import json

from bot.store.encounters import EncounterRow, Timers
from rules.engine.options import ANSWER_WITHIN, REMIND, SKIP_AFTER
from rules.engine.scene import AnyScene
from rules.requests.absence import EndAbsences, SkipTurn, open_to_skipping
from rules.requests.base import Request, turn_number
from rules.requests.flow import TimeOut


def timers_for(scene: AnyScene, row: EncounterRow | None, now: float) -> Timers:
    """Work out when to remind players and when to act for them, after a change to the scene.

    A timer runs on for as long as the game waits for the same thing, so other commands do not reset it.
    """
    waiting = scene.encounter.waiting
    turn = turn_number(scene)
    remind = int(scene.option(REMIND))
    holdup = f"{turn} {waiting[-1].id if waiting else 0} {remind} {scene.option(ANSWER_WITHIN)}"
    remind_at = now + remind if remind and (turn or waiting) else None
    running = _deadlines(row) if row else {}
    deadlines = {name: running.get(name, now + span) for name, (span, _) in _limits(scene).items()}
    returns = [each.until for each in scene.encounter.away if each.until is not None]
    return Timers(
        holdup,
        row.remind_at if row and row.holdup == holdup else remind_at,
        min([*deadlines.values(), *returns], default=None),
        json.dumps(deadlines),
    )


def overdue(scene: AnyScene, row: EncounterRow, now: float) -> Request | None:
    """Return the request that the bot should now make unasked, or None if no deadline has passed.

    Absences that have run out come first, then unanswered hits, then late turns.
    """
    if any(each.until is not None and each.until <= now for each in scene.encounter.away):
        return EndAbsences(now=now)
    # A row of format 1 lists no deadlines: its `answer_at` is that of all its hits.
    deadlines = _deadlines(row)
    late = [what for name, (_, what) in _limits(scene).items() if deadlines.get(name, 0) <= now]
    if hits := [what for what in late if isinstance(what, int)]:
        return TimeOut(waiting=hits)
    return SkipTurn(keys=[str(what) for what in late]) if late else None


def _deadlines(row: EncounterRow) -> dict[str, float]:
    """Read the row's stored deadlines: when each timer runs out, by its key. Empty if there are none."""
    return dict(json.loads(row.deadlines or "{}"))


def _limits(scene: AnyScene) -> dict[str, tuple[int, int | str]]:
    """List the time limits that now apply, each under a name that stays the same while it runs.

    A limit is its seconds, and either the id of a waiting hit or the key of a combatant whose turn it is.
    """
    skip_after = int(scene.option(SKIP_AFTER))
    answer_within = int(scene.option(ANSWER_WITHIN)) or skip_after
    limits: list[tuple[int, int | str]] = [(answer_within, each.id) for each in scene.encounter.waiting]
    limits += [(skip_after, key) for key in (open_to_skipping(scene) if skip_after else ())]
    return {f"{span} {what}": (span, what) for span, what in limits if span}
