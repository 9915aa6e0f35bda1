"""The Discord client: it loads the cogs, syncs their commands, and stops without dropping work."""

import asyncio
import hashlib
import json
import logging
import pkgutil
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine import Engine
from bot.lateness import Lateness
from bot.settings import FORECAST_CORES
from bot.threads import work_for
from bot.throttle import Throttle
from bot.workers import IDLE_SECONDS

log = logging.getLogger(__name__)

T = TypeVar("T")

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
SYNC_REFUSED = "commands refused"  # The name of the stored fact that says why the last sync failed, if it did.
_DRAIN_SECONDS = 10


class NoCommands(Exception):
    """Discord refused the commands, and has no earlier ones."""


@dataclass(frozen=True, slots=True)
class Waits:
    """The bot's waits, in seconds, which tests and the practice table change."""

    defer: float = 2.0  # Before a slow command is deferred; Discord allows 3.
    doubtful: float = 2.0  # An interaction this late is deferred first, to learn whether it has expired.
    tracker: float = 0.75  # The wait that gathers a burst of changes into one edit of the tracker.
    receipts: float = 0.05  # The wait that gathers notes of delivered replies into one write.
    idle_worker: float = IDLE_SECONDS  # Before a worker process that has nothing to do ends.
    polite: bool = True  # Forecasts and the reading of files wait for every other use of the processor.


def invite_link(application_id: int) -> str:
    """Return the URL that adds the bot to a server, with its slash commands and the permissions that it needs."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


class Snapfire(commands.AutoShardedBot):
    """The Discord client. It holds what the cogs share: the engine, the store, the throttle and services."""

    def __init__(
        self,
        engine: Engine,
        *,
        rate_limit: int = 0,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        waits: Waits | None = None,
        contact: str = "",
        forecast_cores: int = FORECAST_CORES,
    ) -> None:
        """Make the client, which asks Discord only for servers' events and pings nobody unless a message says so.

        `rate_limit` is each user's commands a minute, or 0 for none. `contact` is where users report a problem.
        """
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.engine = engine
        self.store = engine.store
        self.throttle = Throttle(rate_limit)
        self.contact = contact
        self.forecast_cores = forecast_cores
        self.waits = waits or Waits()
        self.lateness = Lateness(self.waits.doubtful)
        self.stopping = False
        self.mentions: dict[str, str] = {}  # The clickable mention of each registered command, by its full name.
        self._services: dict[object, object] = {}
        self.in_flight: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        """Load every cog, sync the commands if this process has shard 0, and store each one's mention in `mentions`."""
        # Cogs are loaded by name, so that this package never imports the one above it.
        # Not with `load_extension`, which runs a module again even if it has been imported.
        spec = find_spec("cogs")
        for module in pkgutil.iter_modules(spec.submodule_search_locations if spec else []):
            if not module.ispkg:
                await import_module(f"cogs.{module.name}").setup(self)
        registered = await self.tree.fetch_commands()
        if self.shard_ids is None or 0 in self.shard_ids:
            registered = await self._sync_commands(registered)
        for command in registered:
            subcommands = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
            for subcommand in subcommands:
                self.mentions[subcommand.qualified_name] = subcommand.mention
            if not subcommands:
                self.mentions[command.name] = command.mention

    async def _sync_commands(self, registered: list[app_commands.AppCommand]) -> list[app_commands.AppCommand]:
        """Send the commands to Discord if they have changed, and return those that it then has.

        Unchanged commands are not sent, since Discord caps how often commands are created. If Discord refuses them, the
        cause is stored and the old set stays; with no old set, `NoCommands` is raised.
        """
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree], sort_keys=True).encode()).hexdigest()
        names = {command.name for command in registered}
        if await self.store.fact("commands") == digest and names == {command["name"] for command in tree}:
            return registered
        try:
            registered = await self.tree.sync()
        except (discord.HTTPException, discord.RateLimited) as error:
            cause = " ".join(str(error).split())[:300]
            await self.store.set_fact(SYNC_REFUSED, cause)
            if not registered:
                raise NoCommands(cause) from None
            log.warning("Discord did not take the new commands, so the old set stays until the next start: %s", error)
        else:
            await self.store.set_fact("commands", digest)
            await self.store.set_fact(SYNC_REFUSED, "")
            log.info("Synced %d commands", len(tree))
        return registered

    async def connect(self, *, reconnect: bool = True) -> None:
        """Connect to the gateway and run until closed, waiting first if under half of the day's connections are left.

        Discord resets a token that uses them all up, so a bot that keeps restarting must spread them out.
        """
        limits = await self.fetch_session_start_limits()
        needed = len(self.shard_ids or []) or self.shard_count or 1
        if limits.remaining < limits.total / 2:
            seconds_to_reset = limits.reset_after / 1000
            # At this rate of restarts, half of the connections that are left outlast the day.
            share = min(1, 2 * needed / max(limits.remaining, 1))
            wait = seconds_to_reset * share
            log.warning("Discord allows only %d more connections today, so this one waits %d s", limits.remaining, wait)
            await asyncio.sleep(wait)
        await super().connect(reconnect=reconnect)

    def service(self, kind: "Callable[[Snapfire], T]") -> T:
        """Return the bot's one instance of something that several cogs share, made by `kind(bot)` on first use."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast("T", self._services[kind])

    def serves(self, guild_id: int) -> bool:
        """Whether this process runs the server's shard."""
        shard = (guild_id >> 22) % (self.shard_count or 1)  # Discord's own formula.
        return self.shard_ids is None or shard in self.shard_ids

    def finish_before_stopping(self, task: asyncio.Task[Any] | None) -> None:
        """Add the task to `in_flight` until it is done, so that `stop` waits for it. None is ignored."""
        if task and task not in self.in_flight:
            self.in_flight.add(task)
            task.add_done_callback(self.in_flight.discard)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a coroutine in the background as the bot's own work, with any error logged. `stop` waits for it."""

        async def logged() -> None:
            work_for(None)
            try:
                await work
            except Exception:
                log.exception("Background work failed")

        self.finish_before_stopping(asyncio.create_task(logged()))

    async def stop(self) -> None:
        """Refuse new commands, wait up to `_DRAIN_SECONDS` for the work in flight, and disconnect."""
        self.stopping = True
        deadline = self.loop.time() + _DRAIN_SECONDS
        while self.in_flight and (left := deadline - self.loop.time()) > 0:
            await asyncio.wait(self.in_flight, timeout=left)
        await self.close()
