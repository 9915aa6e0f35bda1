"""Playing the trial fights that `/encounter build` needs, in the forecast workers and within a time limit."""

import asyncio
import math
import time
from random import Random

from bot.series import Series, tally_of
from bot.threads import off_loop
from bot.workers import WorkerPool
from rules.building.builder import Builder, Built

HURRY_SECONDS = 3.0  # After this long, the builder settles for a rougher estimate.
LIMIT_SECONDS = 20.0  # After this long, the best fight so far is the answer.


async def build(pool: WorkerPool, builder: Builder, rng: Random) -> Built:
    """Search for a fight: play each batch of trial runs that the builder asks for, and give it the results.

    Each batch is shared among the pool's workers. After `HURRY_SECONDS` the builder is told to hurry. Returns the
    builder's best fight once it asks for no more, or after `LIMIT_SECONDS`.
    """
    started = time.perf_counter()  # Not `monotonic`, which stands still on the practice table.
    elapsed = 0.0
    while elapsed < LIMIT_SECONDS:
        batch = await off_loop(lambda: builder.next_batch(hurried=time.perf_counter() - started > HURRY_SECONDS))
        if batch is None:
            break
        runs_each = math.ceil(batch.runs / pool.width)
        seconds_left = LIMIT_SECONDS - elapsed
        shares = [Series(batch.trial, rng.getrandbits(64), runs_each, seconds_left) for _ in range(pool.width)]
        for tally in await asyncio.gather(*(tally_of(pool, series) for series in shares)):
            builder.record(batch, tally)
        elapsed = time.perf_counter() - started
    return await off_loop(builder.result)
