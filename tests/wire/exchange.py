"""What passes between the bot and the fake Discord: requests, errors and replies."""

import asyncio
import time
from dataclasses import dataclass, field

EPHEMERAL, LOADING = 1 << 6, 1 << 7


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str):
        self.status, self.code, self.message = status, code, message


@dataclass
class Request:
    """One REST call made by the bot."""

    method: str
    path: str
    body: object
    files: dict[str, tuple[str, bytes]]  # attachment index -> (filename, data)
    query: dict[str, str] = field(default_factory=dict)
    status: int = 0


@dataclass
class Reply:
    """What the bot did about one interaction. Messages are live Discord-shaped dicts."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None  # Seconds until the first callback arrived.
    callback_type: int | None = None
    repeat_expected: bool = False  # Its answer was taken and then failed, so the bot cannot know better.
    message: dict | None = None  # The original response, or the message a button updated.
    followups: list[dict] = field(default_factory=list)
    choices: list[dict] | None = None
    modal: dict | None = None

    @property
    def content(self) -> str:
        return self.message["content"]

    @property
    def ephemeral(self) -> bool:
        return bool(self.message["flags"] & EPHEMERAL)
