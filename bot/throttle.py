"""Slowing one user's flood without touching anybody else."""

import time
from collections.abc import Callable

from cachetools import TTLCache

_TRACKED = 10_000


class Throttle:
    """A rate limit for each user: a bucket that refills at the limit and holds a third of a minute's worth."""

    def __init__(self, per_minute: int, now: Callable[[], float] = time.monotonic) -> None:
        """Allow each user `per_minute` commands a minute. 0 means no limit."""
        # The bucket is measured in the seconds that it takes to refill.
        self._cost = 60 / per_minute if per_minute else 0.0  # Of one command.
        self._depth = max(20.0, self._cost)
        self._now = now
        self._full_at = TTLCache[int, float](_TRACKED, self._depth, now)  # By then the bucket is full again.

    def wait_for(self, user: int) -> float:
        """Return 0 and count one command if the user may go ahead now, or else the seconds to wait, counting nothing.

        A user may spend 20 seconds' allowance in a burst. With a limit of 0, the answer is always 0.
        """
        now = self._now()
        full_at = max(self._full_at.get(user, now), now) + self._cost
        if full_at - now > self._depth + 1e-6:
            return full_at - now - self._depth
        self._full_at[user] = full_at
        return 0.0
