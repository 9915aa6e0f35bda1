"""Running one trial many times, in slices that are spread over a pool's workers."""

import asyncio
import heapq
import math
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from random import Random

from bot.workers import WorkerPool, WorkLost
from rules.odds.tally import Event, Tally, Trial

_SLICE_SECONDS = 0.2  # Between slices, other people's work gets its turn.
_FIRST_SLICE = 25  # Runs, while it is not known how long one takes.
_CHECK_EVERY = 25  # How many runs pass between two calls of `enough`.

_RunEvents = list[Event]


@dataclass(frozen=True, slots=True)
class Series:
    """A trial to repeat, and when to stop. Run number n has the seed `seed + n`.

    Runs are counted in that order. So unless time runs out, the tally depends on neither the cores nor their speed.
    """

    trial: Trial  # One run of the series. It is pickled, to be sent to a worker.
    seed: int
    runs: int  # The most runs to make.
    seconds: float  # The time limit. The first run is waited for even if it takes longer.
    enough: Callable[[Tally], bool] | None = None  # Whether to stop early.

    def is_complete(self, tally: Tally) -> bool:
        """Whether the tally has all the runs that were asked for, or the series' `enough` test says to stop early.

        That test is tried only when the number of runs is a multiple of `_CHECK_EVERY`.
        """
        if tally.runs >= self.runs:
            return True
        is_time_to_ask = tally.runs > 0 and tally.runs % _CHECK_EVERY == 0
        return is_time_to_ask and self.enough is not None and self.enough(tally)


async def tally_of(pool: WorkerPool, series: Series) -> Tally:
    """Run the series until it is complete, its time is up or a worker is lost, and return the final tally.

    The tally has at least one run: a worker that is lost before then raises `WorkLost`.
    """
    async with aclosing(tallies(pool, series)) as stages:
        return [tally async for tally in stages][-1]


async def tallies(pool: WorkerPool, series: Series) -> AsyncGenerator[Tally]:
    """Run the series in the pool, and yield the same tally each time that it grows.

    It ends early if time runs out or a worker is lost. The first run is always waited for, and a worker that is lost
    before then raises `WorkLost`.
    """
    tally = Tally()
    slices = _Slices(pool, series)
    deadline = time.monotonic() + series.seconds
    try:
        while not series.is_complete(tally):
            patience = deadline - time.monotonic() if tally.runs else None
            if patience is not None and patience <= 0:
                return
            try:
                runs = await slices.next_runs(patience)
            except WorkLost:
                if tally.runs:
                    return
                raise
            for run in runs:
                if not series.is_complete(tally):
                    tally.add(run)
            if runs:
                yield tally
    finally:
        slices.abandon()


class _Slices:
    """The runs of a series: those yet to be handed out, those in a worker's hands, and those that came back early."""

    def __init__(self, pool: WorkerPool, series: Series) -> None:
        self._pool = pool
        self._trial = series.trial
        self._to_do = [(series.seed, series.seed + series.runs)]  # A heap of spans of seeds.
        self._in_hand: dict[asyncio.Task[tuple[list[_RunEvents], float]], range] = {}
        self._finished: dict[int, list[_RunEvents]] = {}  # By the first seed of each slice.
        self._next_seed = series.seed
        self._size = _FIRST_SLICE

    async def next_runs(self, patience: float | None) -> list[_RunEvents]:
        """Hand out slices, wait for one to finish, and return the runs that follow on from those returned so far.

        The list is empty if none follow on yet, or if `patience` seconds pass first. A `patience` of None sets no
        limit.
        """
        self._hand_out()
        done, _ = await asyncio.wait(self._in_hand, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            self._take_back(self._in_hand.pop(task), *task.result())
        runs: list[_RunEvents] = []
        while following := self._finished.pop(self._next_seed, None):
            runs += following
            self._next_seed += len(following)
        return runs

    def abandon(self) -> None:
        """Stop waiting for the slices that workers still have, by cancelling their tasks. Their runs are dropped."""
        for task in self._in_hand:
            if not task.cancel() and not task.cancelled():
                task.exception()  # Or asyncio would log that nobody had looked.

    def _hand_out(self) -> None:
        """Start a task in the pool for each next slice of seeds, until as many run as the pool has workers."""
        while self._to_do and len(self._in_hand) < self._pool.width:
            first, end = heapq.heappop(self._to_do)
            seeds = range(first, min(first + self._size, end))
            if seeds.stop < end:
                heapq.heappush(self._to_do, (seeds.stop, end))
            task = asyncio.create_task(self._pool.call(_run_slice, self._trial, seeds))
            self._in_hand[task] = seeds

    def _take_back(self, seeds: range, runs: list[_RunEvents], seconds: float) -> None:
        """Keep a slice's runs, queue again the seeds that it did not reach, and resize the next slices."""
        self._finished[seeds.start] = runs
        if unfinished := seeds[len(runs) :]:
            heapq.heappush(self._to_do, (unfinished.start, unfinished.stop))
        # A little less than fits, so that few slices come back unfinished.
        fitting = len(runs) * _SLICE_SECONDS / max(seconds, 0.001)
        self._size = math.ceil(0.7 * fitting)


def _run_slice(trial: Trial, seeds: range) -> tuple[list[_RunEvents], float]:
    """In a worker: run the trial with the first seed, and with each next one until `_SLICE_SECONDS` have passed.

    Returns each run's events, and the seconds that they all took.
    """
    runs = []
    started = time.monotonic()
    for seed in seeds:
        runs.append(list(trial(Random(seed))))
        if time.monotonic() - started > _SLICE_SECONDS:
            break
    return runs, time.monotonic() - started
