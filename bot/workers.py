"""Heavy work, done in another process so that the bot keeps answering."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from rules.dice import DiceError
from rules.odds.tally import Tally, Trial
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

QUEUE = 8  # Questions being worked on or waiting,
QUEUE_EACH = 2  # and of them, one user's.
TASK_SECONDS = 20.0  # A worker that is silent for this long is replaced.
_SLICE_SECONDS = 0.5  # Long work goes in slices, between which other questions get their turn.


class WorkLost(Refusal):
    """The worker gave no answer."""


class Workers:
    """One worker process, started on first use and again after any mishap."""

    def __init__(self) -> None:
        self.task_seconds = TASK_SECONDS
        self._asking = Counter[int]()
        # Its one thread does all the waiting on the worker, so tasks go in order and a cancelled one upsets nothing.
        self._courier = ThreadPoolExecutor(1, "workers")
        self._worker: _Worker | None = None
        self._starting = threading.Lock()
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
        self._require_open()
        result: T = await asyncio.wrap_future(self._courier.submit(self._exchange, partial(task, *arguments)))
        return result

    async def repeat(self, trial: Trial, runs: int, seed: int, seconds: float) -> AsyncIterator[Tally]:
        """The tally so far, slice by slice. It stops short if time runs out or the worker is lost, but never at 0."""
        tally, deadline = Tally(), time.monotonic() + seconds
        while not tally.runs or (tally.runs < runs and time.monotonic() < deadline):
            try:
                tally.add(await self.call(_run_slice, trial, range(seed + tally.runs, seed + runs)))
            except WorkLost:
                if not tally.runs:
                    raise
                return
            yield tally

    async def close(self) -> None:
        if self._closed:
            return
        with self._starting:
            self._closed = True
            if self._worker:
                self._worker.process.kill()
        await asyncio.wrap_future(self._courier.submit(self._discard))
        self._courier.shutdown()

    def _require_open(self) -> None:
        if self._closed:
            raise WorkLost("Snapfire is restarting, so that was not worked out. Try again in a moment.")

    def _exchange(self, task: Callable[[], Any]) -> Any:
        # A second try, since the worker may have died of something else, even before this task came.
        for _ in range(2):
            try:
                return self._running().ask(task, self.task_seconds)
            except TimeoutError:
                self._discard()
                raise WorkLost(
                    f"That took over {self.task_seconds:g} s, so I stopped. Try something smaller."
                ) from None
            except (EOFError, OSError) as error:
                self._discard()
                self._require_open()
                log.warning("The worker process was lost: %r", error)
        raise WorkLost("The process that works out odds keeps stopping. Try again, or tell the bot's host.")

    def _running(self) -> "_Worker":
        with self._starting:
            self._require_open()
            self._worker = self._worker or _Worker()
            return self._worker

    def _discard(self) -> None:
        with self._starting:
            worker, self._worker = self._worker, None
        if worker:
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        # Spawned, since Windows cannot fork, and a fork would inherit the bot's threads and sockets.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), name="snapfire-odds", daemon=True)
        with far_end:
            self.process.start()

    def ask(self, task: Callable[[], Any], seconds: float) -> Any:
        self._pipe.send(task)
        if not self._pipe.poll(seconds):
            raise TimeoutError
        result, error = self._pipe.recv()
        if error:
            raise error
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self._pipe.close()


# What follows runs in the worker.


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both processes, and the bot does the stopping.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_attempt(pipe.recv()))
    except (EOFError, OSError):
        return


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


def _run_slice(trial: Trial, seeds: range) -> Tally:
    """Each run has its own seed, so the tally does not depend on where the slices fall."""
    tally, deadline = Tally(), time.monotonic() + _SLICE_SECONDS
    for seed in seeds:
        tally.run(trial, seed)
        if time.monotonic() > deadline:
            break
    return tally
