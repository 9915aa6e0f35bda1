"""Heavy work, done in other processes so that the bot keeps answering."""

import asyncio
import gc
import logging
import multiprocessing
import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from pebble import ProcessExpired, ProcessPool

from rules.dice import DiceError
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

QUEUE = 8  # The most requests that one pool is working on or has waiting.
QUEUE_EACH = 2  # The most of those that may be one user's.
TASK_SECONDS = 20.0  # A worker that is silent for this long is replaced.
POLITE_TASK_SECONDS = 90.0  # On a busy host, one with a low priority gets a tenth of the usual time.
IDLE_SECONDS = 180.0  # A worker that has had nothing to do for this long ends.
_START_SECONDS = 200.0  # For a worker that cannot even start, and so never begins the task.
_NICENESS = 10
_BELOW_NORMAL_PRIORITY = 0x4000  # On Windows.
_RESTARTING = "Snapfire is restarting, so that was not worked out. Try again in a moment."

_ResultOrError = tuple[Any, Exception | None]


class WorkLost(Refusal):
    """The worker gave no answer."""


class Workers:
    """The bot's pools. Each kind of work has its own, so that a slow kind never holds up a quick one."""

    def __init__(self, forecast_cores: int, *, polite: bool = True, idle_seconds: float = IDLE_SECONDS) -> None:
        """Make the pools for questions of odds, for files and for forecasts. No process starts until it is needed.

        With `polite`, the last two run at a low priority.
        """
        self.questions = WorkerPool("questions of odds", width=1, keeps_one=True)
        self.files = WorkerPool("files", width=1, polite=polite)
        self.forecasts = WorkerPool("forecasts", width=min(forecast_cores, usable_cores()), polite=polite)
        for pool in (self.questions, self.files, self.forecasts):
            pool.idle_seconds = idle_seconds

    async def close(self) -> None:
        """Shut down all three pools of worker processes."""
        await asyncio.gather(self.questions.close(), self.files.close(), self.forecasts.close())


def usable_cores() -> int:
    """Count the cores that this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class WorkerPool:
    """Worker processes that start when they are needed, and end when they have been idle for a while.

    One request uses at most `width` of them. There is room for one more, so that a second request need not wait.
    `polite` workers run at a low priority. With `keeps_one` the last worker stays, to answer without starting up.
    """

    def __init__(self, work: str, *, width: int, polite: bool = False, keeps_one: bool = False) -> None:
        """Make a pool with no process yet. `work` is a plural noun by which refusals name its tasks."""
        self.width = width
        self.task_seconds = POLITE_TASK_SECONDS if polite else TASK_SECONDS
        self.idle_seconds = IDLE_SECONDS
        self._work = work
        self._polite = polite
        self._keeps_one = keeps_one
        self._asking = Counter[int]()
        self._room = asyncio.Semaphore(width + 1)
        self._idle: dict[ProcessPool, asyncio.TimerHandle] = {}  # Each with the timer that will end it.
        self._busy: dict[asyncio.Future[_ResultOrError], ProcessPool] = {}
        self._ending: set[asyncio.Future[None]] = set()
        self._closed = False

    @contextmanager
    def place_for(self, user: int) -> Iterator[None]:
        """Hold a place in the queue for the length of the block. Refuses if the user's share or the queue is full."""
        if self._asking[user] >= QUEUE_EACH:
            raise Refusal(f"I am still working on {QUEUE_EACH} {self._work} of yours. Try again when one is done.")
        if self._asking.total() >= QUEUE:
            raise Refusal(f"I am working on {QUEUE} {self._work} already. Try again in a moment.")
        self._asking += Counter([user])
        try:
            yield
        finally:
            self._asking -= Counter([user])

    async def call(self, task: Callable[..., T], *arguments: Any) -> T:
        """Run a function in a worker, and return its result. The function, its arguments and its result are pickled.

        Its refusals and dice errors are raised here, and its other errors as RuntimeError. If the worker dies, the
        function is run once more. Raises `WorkLost` if that worker dies too, if it takes too long, or if the pool is
        closed.
        """
        # A second try, since the worker may have died of something else, even before this task came.
        for _ in range(2):
            try:
                result, error = await self._run(partial(task, *arguments))
            except TimeoutError:
                raise WorkLost(
                    f"That took over {self.task_seconds:g} s, so I stopped. Try something smaller."
                ) from None
            except (ProcessExpired, BrokenProcessPool) as mishap:
                log.warning("A worker process was lost: %r", mishap)
                continue
            if error:
                raise error
            return cast("T", result)
        raise WorkLost(f"The process that works on {self._work} keeps stopping. Try again, or tell the bot's host.")

    async def close(self) -> None:
        """End every worker, with any work that it has in hand, and wait for them to exit.

        Calls that are in progress, or made later, raise `WorkLost`.
        """
        self._closed = True
        for worker in list(self._idle):
            self._idle.pop(worker).cancel()
            self._end(worker)
        for answer in list(self._busy):
            answer.cancel()
            self._take_back(answer)
        await asyncio.gather(*self._ending)

    async def _run(self, task: Callable[[], Any]) -> _ResultOrError:
        """Hand a task to a free worker, waiting for room if need be, and return its result or its error.

        Raises TimeoutError if no answer comes in time, and `WorkLost` if the pool is closed.
        """
        await self._room.acquire()
        try:
            worker = self._free_worker()
            answer = asyncio.wrap_future(worker.schedule(_attempt, [task], timeout=self.task_seconds))
        except BaseException:
            self._room.release()
            raise
        self._busy[answer] = worker
        answer.add_done_callback(self._take_back)
        # If the caller gives up, the task runs on. To stop it would cost a new process.
        await asyncio.wait([answer], timeout=_START_SECONDS)
        if not answer.done():
            answer.cancel()
            raise TimeoutError
        if answer.cancelled():
            raise WorkLost(_RESTARTING)
        return answer.result()

    def _free_worker(self) -> ProcessPool:
        """Take an idle worker for a task, or start a new one. Raises WorkLost if the pool is closed.

        The one that was busy last is taken, so that the others can end.
        """
        if self._closed:
            raise WorkLost(_RESTARTING)
        if self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            return worker
        # Spawned, since Windows cannot fork, and a fork would inherit the bot's threads and sockets.
        context = multiprocessing.get_context("spawn")
        return ProcessPool(1, initializer=_start_up, initargs=[self._polite], context=context)

    def _take_back(self, answer: asyncio.Future[_ResultOrError]) -> None:
        """Free the room that a finished task held, and put its worker among the idle, with a timer that will end it.

        `answer` is the task's future; one that was taken back already is ignored. If the task was cancelled or lost, or
        the pool is closed, the worker is ended at once.
        """
        if (worker := self._busy.pop(answer, None)) is None:
            return
        self._room.release()
        if answer.cancelled() or answer.exception() or self._closed:
            self._end(worker)
        else:
            self._idle[worker] = asyncio.get_running_loop().call_later(self.idle_seconds, self._retire, worker)

    def _retire(self, worker: ProcessPool) -> None:
        """End a worker that has been idle for too long, unless it is the one that the pool keeps."""
        if self._keeps_one and len(self._idle) + len(self._busy) == 1:
            return
        del self._idle[worker]
        self._end(worker)

    def _end(self, worker: ProcessPool) -> None:
        """Stop a worker process, and have a thread wait for its exit in the background."""
        worker.stop()  # type: ignore[no-untyped-call]
        ending = asyncio.get_running_loop().run_in_executor(None, worker.join)
        self._ending.add(ending)
        ending.add_done_callback(self._ending.discard)


# What follows runs in the worker.


def _start_up(polite: bool) -> None:
    """Set up a new worker: it dies with its parent, collects garbage seldom and, if `polite`, has low priority."""
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.set_threshold(20_000)  # Each run of a forecast makes thousands of objects that die with it.
    if polite:
        _lower_priority()


def _lower_priority() -> None:
    """Lower this process's scheduling priority, on Windows or Unix."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(_NICENESS)


def _attempt(task: Callable[[], Any]) -> _ResultOrError:
    """Run a task in the worker, and return its result and None, or None and its error.

    A refusal or a dice error is returned as it is, and any other as a RuntimeError that holds the traceback.
    """
    try:
        return task(), None
    except (Refusal, DiceError) as refusal:
        return None, refusal
    except Exception:
        # As text, since not every error can be pickled, and none takes its traceback along.
        return None, RuntimeError(f"In the worker:\n{traceback.format_exc()}")


def _die_with_parent() -> None:
    """End the worker when the bot ends: even in the middle of a task, and however the bot went."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
