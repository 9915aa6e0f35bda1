"""A lock for each channel or user, kept only while somebody holds or awaits it."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """An asyncio lock for each key, as in `async with locks[channel_id]`."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        """Return the key's lock, making one if it has none."""
        return self._locks.setdefault(key, asyncio.Lock())
