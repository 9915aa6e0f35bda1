"""Work whose length depends on an encounter's size, done beside the event loop so that the bot keeps answering."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from bot.locks import Locks

P = ParamSpec("P")
T = TypeVar("T")

# Python runs one thread at a time, so each busy thread slows the event loop, and more threads would get no more done.
# Long work therefore queues for a few, and leaves the others to tables of the usual size.
_USUAL, _LONG = ThreadPoolExecutor(4, "usual"), ThreadPoolExecutor(2, "long")
_pool = ContextVar("pool", default=_USUAL)
_user = ContextVar[int | None]("user", default=None)
_users = Locks()


async def off_loop(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """One piece of work at a time for each user, so that nobody's burst of commands fills the queue."""
    user = _user.get()
    async with nullcontext() if user is None else _users[user]:
        return await asyncio.get_running_loop().run_in_executor(_pool.get(), partial(work, *arguments, **options))


def work_for(user: int | None) -> None:
    """Say whose work the current task does, from here on. None is the bot's own."""
    _user.set(user)
    _pool.set(_USUAL)


def expect_long_work(long: bool = True) -> None:
    """Say which queue the current task's work belongs in, from here on."""
    _pool.set(_LONG if long else _USUAL)


def favour_the_loop() -> None:
    """A reply waits dozens of times for a busy thread to give way, which by default takes 5 ms."""
    sys.setswitchinterval(0.0005)
