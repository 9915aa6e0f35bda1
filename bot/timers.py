"""When, in real time, to nudge whoever holds the game up, and to act for them."""

import json

from bot.store.encounters import Row, Timers
from rules.engine.options import ANSWER_WITHIN, REMIND, SKIP_AFTER
from rules.engine.scene import AnyScene
from rules.requests.absence import EndAbsences, SkipTurn, open_to_skipping
from rules.requests.base import Request, turn_number
from rules.requests.flow import TimeOut


def timers_for(scene: AnyScene, row: Row | None, now: float) -> Timers:
    """They run on for as long as the game waits for the same thing, so other commands do not reset them."""
    waiting, turn, remind = scene.encounter.waiting, turn_number(scene), int(scene.option(REMIND))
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


def overdue(scene: AnyScene, row: Row, now: float) -> Request | None:
    """What the bot is to do first, once the row's `answer_at` has come."""
    if any(each.until is not None and each.until <= now for each in scene.encounter.away):
        return EndAbsences(now=now)
    # A row of format 1 lists no deadlines: its `answer_at` is that of all its hits.
    deadlines = _deadlines(row)
    late = [what for name, (_, what) in _limits(scene).items() if deadlines.get(name, 0) <= now]
    if hits := [what for what in late if isinstance(what, int)]:
        return TimeOut(waiting=hits)
    return SkipTurn(keys=[str(what) for what in late]) if late else None


def _deadlines(row: Row) -> dict[str, float]:
    return dict(json.loads(row.deadlines or "{}"))


def _limits(scene: AnyScene) -> dict[str, tuple[int, int | str]]:
    """By name, the seconds allowed for each hit, with its id, and for each player's turn, with its key."""
    skip_after = int(scene.option(SKIP_AFTER))
    answer_within = int(scene.option(ANSWER_WITHIN)) or skip_after
    limits: list[tuple[int, int | str]] = [(answer_within, each.id) for each in scene.encounter.waiting]
    limits += [(skip_after, key) for key in (open_to_skipping(scene) if skip_after else ())]
    return {f"{span} {what}": (span, what) for span, what in limits if span}
