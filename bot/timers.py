"""When, in real time, to nudge whoever holds the game up, and to act for them."""

import json
from typing import NamedTuple

from bot.store.encounters import EncounterRow, Timers
from rules.engine.options import ANSWER_WITHIN, REMIND, SKIP_AFTER
from rules.engine.scene import AnyScene
from rules.requests.absence import EndAbsences, SkipTurn, open_to_skipping
from rules.requests.base import Request, turn_number
from rules.requests.flow import TimeOut


class _TimeLimit(NamedTuple):
    """The time allowed for one answer or one turn."""

    seconds: int
    subject: int | str  # The id of a waiting hit, or the key of a combatant whose turn it is.


def timers_for(scene: AnyScene, row: EncounterRow | None, now: float) -> Timers:
    """Work out when to remind players, and when to act for them or end an absence, after a change to the scene.

    A timer in `row` runs on for as long as the game waits for the same thing, so other commands do not reset it. With
    no row, all start now.
    """
    waiting = scene.encounter.waiting
    turn = turn_number(scene)
    remind = int(scene.option(REMIND))
    newest_hit = waiting[-1].id if waiting else 0
    holdup = f"{turn} {newest_hit} {remind} {scene.option(ANSWER_WITHIN)}"
    remind_at = None
    if row and row.holdup == holdup:
        remind_at = row.remind_at
    elif remind and (turn or waiting):
        remind_at = now + remind
    running = _deadlines(row) if row else {}
    deadlines = {name: running.get(name, now + limit.seconds) for name, limit in _limits(scene).items()}
    returns = [absence.until for absence in scene.encounter.away if absence.until is not None]
    answer_at = min([*deadlines.values(), *returns], default=None)
    return Timers(holdup, remind_at, answer_at, json.dumps(deadlines))


def overdue(scene: AnyScene, row: EncounterRow, now: float) -> Request | None:
    """Return the request that the bot should now make unasked, or None if no deadline has passed.

    Absences that have run out come first, then unanswered hits, then late turns. A time limit for which the row has no
    deadline counts as passed.
    """
    if any(each.until is not None and each.until <= now for each in scene.encounter.away):
        return EndAbsences(now=now)
    # A row of format 1 lists no deadlines: its `answer_at` is that of all its hits.
    deadlines = _deadlines(row)
    late = [limit.subject for name, limit in _limits(scene).items() if deadlines.get(name, 0) <= now]
    if hits := [subject for subject in late if isinstance(subject, int)]:
        return TimeOut(waiting=hits)
    if late:
        return SkipTurn(keys=[str(subject) for subject in late])
    return None


def _deadlines(row: EncounterRow) -> dict[str, float]:
    """Read the row's stored deadlines: when each timer runs out, by its key. Empty if there are none."""
    return dict(json.loads(row.deadlines or "{}"))


def _limits(scene: AnyScene) -> dict[str, _TimeLimit]:
    """Return the running time limits, each by a name that lasts while it runs.

    Each waiting hit has one, from the option `ANSWER_WITHIN`, or `SKIP_AFTER` if that is off. So has each player's
    combatant whom the turn is waiting on, from `SKIP_AFTER`. Those whom the referee or the autopilot plays have none.
    """
    skip_after = int(scene.option(SKIP_AFTER))
    answer_within = int(scene.option(ANSWER_WITHIN)) or skip_after
    limits = []
    if answer_within:
        limits += [_TimeLimit(answer_within, hit.id) for hit in scene.encounter.waiting]
    if skip_after:
        limits += [_TimeLimit(skip_after, key) for key in open_to_skipping(scene)]
    return {f"{limit.seconds} {limit.subject}": limit for limit in limits}
