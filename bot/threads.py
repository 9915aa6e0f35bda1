"""Work whose length depends on an encounter's size, done beside the event loop so that the bot keeps answering."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from bot.locks import Locks

P = ParamSpec("P")
T = TypeVar("T")

# Usual work that has had this much processor time, and can pause, moves to the slowest lane.
LONG_RUN_SECONDS = 0.05
_PAUSED = 32  # Threads that a lane keeps for work that has moved on: as many as the engine has changes in hand.


class _Lane:
    """A queue for work, of which only so much runs at once."""

    def __init__(self, name: str, at_once: int) -> None:
        self.threads = ThreadPoolExecutor(at_once + _PAUSED, name)
        self.places = threading.Semaphore(at_once)


class _Running(threading.local):
    """What is known of the work that the current thread is doing."""

    lane: _Lane | None = None  # The lane in which the thread holds a place.
    began = 0.0  # When the current work began, by the thread's own processor clock.


# Python runs one thread at a time, so each busy thread slows the event loop, and more threads would get no more done.
# Long work therefore queues for a few, and leaves the others to tables of the usual size.
_USUAL = _Lane("usual", at_once=4)
_LONG = _Lane("long", at_once=2)
_SLOWEST = _Lane("slowest", at_once=1)
_running = _Running()
_lane = ContextVar("lane", default=_USUAL)
_user = ContextVar[int | None]("user", default=None)
_users = Locks()


async def off_loop(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call `work` in a thread of the current task's lane, and return its result.

    Each user has one piece running at a time, so that nobody's burst of commands fills the queue. If the work moves to
    a slower lane, the task's later work starts there.
    """
    user = _user.get()
    lane = _lane.get()
    loop = asyncio.get_running_loop()
    async with nullcontext() if user is None else _users[user]:
        result, ended_in = await loop.run_in_executor(lane.threads, _run, lane, partial(work, *arguments, **options))
    _lane.set(ended_in)  # What follows a long run, such as drawing its report, is likely to be slow as well.
    return result


def _run(lane: _Lane, work: Callable[[], T]) -> tuple[T, _Lane]:
    """Wait for a place in the lane and do the work in this thread. Return its result, and the lane that it ended in."""
    lane.places.acquire()
    _running.lane = lane
    _running.began = time.thread_time()
    try:
        return work(), _running.lane
    finally:
        _running.lane.places.release()


def seconds_worked() -> float:
    """Return the processor time that the current piece of `off_loop` work has used so far."""
    return time.thread_time() - _running.began


def give_way() -> None:
    """Let other work run: give up this thread's place in its lane, and wait for one in the slowest lane.

    Work that `off_loop` runs calls this between its steps, and stays in the slowest lane afterwards. It does nothing
    outside `off_loop`, or for work in the usual lane that has run for less than `LONG_RUN_SECONDS`.
    """
    # Among many combatants even the first step may be long, so work of the long lane moves at once.
    if _running.lane is None or (_running.lane is _USUAL and seconds_worked() < LONG_RUN_SECONDS):
        return
    _running.lane.places.release()
    time.sleep(0.001)  # Or this thread would have the place again before one that waits for it has woken.
    _SLOWEST.places.acquire()
    _running.lane = _SLOWEST


def work_for(user: int | None) -> None:
    """Count the current task's later `off_loop` work as this user's, and put it back in the usual lane.

    None stands for the bot itself, whose work waits for no user's.
    """
    _user.set(user)
    _lane.set(_USUAL)


def expect_long_work(long: bool = True) -> None:
    """Send the current task's later `off_loop` work to the lane for long work, or if not `long` to the usual one."""
    _lane.set(_LONG if long else _USUAL)


def favour_the_loop() -> None:
    """Make Python switch threads more often, so that busy threads delay the event loop less.

    A reply waits dozens of times for a busy thread to give way, which by default takes 5 ms.
    """
    sys.setswitchinterval(0.0005)
