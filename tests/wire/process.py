"""One bot process, which can be stopped, killed and started again with the same settings."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress

from tests.wire.gateway import Gateway
from tests.wire.warm import WarmProcess

START_DEADLINE, EXIT_DEADLINE = 60.0, 15.0


async def until(condition: Callable[[], object], seconds: float = 5):
    """Poll for work that the bot does after answering, such as a tracker edit."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110 - any condition will do, so there is no event to await.
            await asyncio.sleep(0.005)
    return result


class BotProcess:
    process: asyncio.subprocess.Process | WarmProcess

    def __init__(self, gateway: Gateway, shards: set[int], launch: Callable[[], Awaitable]) -> None:
        """`launch` starts the process, and returns it."""
        self.shards = shards
        self._gateway = gateway
        self._launch = launch

    @property
    def running(self) -> bool:
        return hasattr(self, "process") and self.process.returncode is None

    async def start(self, *, wait: bool = True) -> None:
        """Return once every shard is online; without `wait`, at once, for a bot that is expected to exit."""
        self._forget_shards()
        self.process = await self._launch()
        if wait:
            await until(lambda: self.shards <= self._gateway.sockets.keys() or not self.running, START_DEADLINE)
            if not self.running:
                violations = self._gateway.world.violations
                raise RuntimeError(f"bot exited with {self.process.returncode}; violations: {violations}")

    async def wait(self) -> int:
        """The exit code, once the process has ended by itself."""
        return await asyncio.wait_for(self.process.wait(), EXIT_DEADLINE)

    async def stop(self, sig: int = signal.SIGTERM) -> None:
        """Ask the process to end, and kill it if it does not."""
        if self.running:
            with suppress(ProcessLookupError, TimeoutError):
                self.process.send_signal(sig)
                await self.wait()
            await self.kill()
            self._forget_shards()

    async def kill(self) -> None:
        """A crash: kill -9, or its like on Windows."""
        if self.running:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()
            self._forget_shards()

    async def restart(self) -> None:
        await self.kill()
        await self.start()

    def _forget_shards(self) -> None:
        # The gateway may notice a dead socket only after the next step of a test.
        for shard in self.shards:
            self._gateway.sockets.pop(shard, None)
