"""When, in real time, to nudge whoever holds the game up, and to answer for them."""

from bot.store.encounters import Row, Timers
from rules.engine.options import ANSWER_WITHIN, REMIND
from rules.engine.scene import AnyScene
from rules.requests.base import turn_number


def timers_for(scene: AnyScene, row: Row | None, now: float) -> Timers:
    """They run on for as long as the game waits for the same thing, so other commands do not reset them."""
    waiting, turn = scene.encounter.waiting, turn_number(scene)
    remind, answer_within = int(scene.option(REMIND)), int(scene.option(ANSWER_WITHIN))
    # One attack is answered at a time, so the newest stands for all that were made with it.
    holdup = f"{turn} {waiting[-1].id if waiting else 0} {remind} {answer_within}"
    if row and row.holdup == holdup:
        return Timers(holdup, row.remind_at, row.answer_at)
    return Timers(
        holdup,
        now + remind if remind and (turn or waiting) else None,
        now + answer_within if answer_within and waiting else None,
    )
