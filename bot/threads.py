"""Work whose length depends on an encounter's size, done beside the event loop so that the bot keeps answering."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# Not asyncio's own pool, in which the look-ups of Discord's address would queue behind this work.
_POOL = ThreadPoolExecutor(16, "snapfire")


async def off_loop(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_POOL, partial(work, *arguments, **options))


def favour_the_loop() -> None:
    """Python runs one thread at a time, and a reply waits for its turn dozens of times: 5 ms each, by default."""
    sys.setswitchinterval(0.0005)
