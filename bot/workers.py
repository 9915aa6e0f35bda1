"""Heavy work, done in another process so that the bot keeps answering."""

import asyncio
import logging
import multiprocessing
import os
import threading
import time
import traceback
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from pebble import ProcessExpired, ProcessPool

from rules.dice import DiceError
from rules.odds.tally import Tally, Trial
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

QUEUE = 8  # Questions being worked on or waiting,
QUEUE_EACH = 2  # and of them, one user's.
TASK_SECONDS = 20.0  # A worker that is silent for this long is replaced.
_QUEUE_SECONDS = 200.0  # For a worker that cannot even start, and so never begins the task.
_SLICE_SECONDS = 0.5  # Long work goes in slices, between which other questions get their turn.
_FIRST_SLICE_SECONDS = 0.25  # Somebody is waiting for the first figures, and the worker may have had to start.


class WorkLost(Refusal):
    """The worker gave no answer."""


class Workers:
    """One worker process, started on first use and again after any mishap."""

    def __init__(self) -> None:
        self.task_seconds = TASK_SECONDS
        self._asking = Counter[int]()
        self._pool: ProcessPool | None = None
        self._in_hand: set[Future[Any]] = set()
        self._closed = False

    @contextmanager
    def place_for(self, user: int) -> Iterator[None]:
        """A place in the queue, to hold for the whole of a question."""
        if self._asking[user] >= QUEUE_EACH:
            raise Refusal(f"I am still working on {QUEUE_EACH} questions of yours. Ask again when one is answered.")
        if self._asking.total() >= QUEUE:
            raise Refusal(f"I am working on {QUEUE} questions of odds already. Ask again in a moment.")
        self._asking += Counter([user])
        try:
            yield
        finally:
            self._asking -= Counter([user])

    async def call(self, task: Callable[..., T], *arguments: Any) -> T:
        """The task, its arguments and its result are pickled. Its refusals are raised here."""
        # A second try, since the worker may have died of something else, even before this task came.
        for _ in range(2):
            try:
                result, error = await self._schedule(partial(task, *arguments))
            except TimeoutError:
                raise WorkLost(
                    f"That took over {self.task_seconds:g} s, so I stopped. Try something smaller."
                ) from None
            except (ProcessExpired, BrokenProcessPool) as mishap:
                log.warning("The worker process was lost: %r", mishap)
                continue
            if error:
                raise error
            return cast("T", result)
        raise WorkLost("The process that works out odds keeps stopping. Try again, or tell the bot's host.")

    async def repeat(self, trial: Trial, runs: int, seed: int, seconds: float) -> AsyncIterator[Tally]:
        """The tally so far, slice by slice. It stops short if time runs out or the worker is lost, but never at 0."""
        tally, deadline = Tally(), time.monotonic() + seconds
        while not tally.runs or (tally.runs < runs and time.monotonic() < deadline):
            span = _SLICE_SECONDS if tally.runs else _FIRST_SLICE_SECONDS
            try:
                tally.add(await self.call(_run_slice, trial, range(seed + tally.runs, seed + runs), span))
            except WorkLost:
                if not tally.runs:
                    raise
                return
            yield tally

    async def close(self) -> None:
        self._closed = True
        for future in list(self._in_hand):
            future.cancel()
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(self._pool.join)

    async def _schedule(self, task: Callable[[], Any]) -> Any:
        if not self._closed:
            if not (self._pool and self._pool.active):
                # Spawned, since Windows cannot fork, and a fork would inherit the bot's threads and sockets.
                self._pool = ProcessPool(1, initializer=_watch_parent, context=multiprocessing.get_context("spawn"))
            future = self._pool.schedule(_attempt, [task], timeout=self.task_seconds)
            self._in_hand.add(future)
            try:
                return await asyncio.wait_for(asyncio.wrap_future(future), _QUEUE_SECONDS)
            except asyncio.CancelledError:
                if not self._closed:
                    raise
            finally:
                self._in_hand.discard(future)
        raise WorkLost("Snapfire is restarting, so that was not worked out. Try again in a moment.")


# What follows runs in the worker.


def _watch_parent() -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _attempt(task: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return task(), None
    except (Refusal, DiceError) as refusal:
        return None, refusal
    except Exception:
        # As text, since not every error can be pickled, and none takes its traceback along.
        return None, RuntimeError(f"In the worker:\n{traceback.format_exc()}")


def _die_with_parent() -> None:
    """Even in the middle of a task, and however the bot went."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run_slice(trial: Trial, seeds: range, seconds: float) -> Tally:
    """Each run has its own seed, so the tally does not depend on where the slices fall."""
    tally, deadline = Tally(), time.monotonic() + seconds
    for seed in seeds:
        tally.run(trial, seed)
        if time.monotonic() > deadline:
            break
    return tally
