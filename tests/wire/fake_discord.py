"""A small Discord (REST and gateway) on 127.0.0.1, and the users who type into it."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from aiohttp import web

from tests.wire import contract
from tests.wire.command_data import command_data
from tests.wire.exchange import Reply
from tests.wire.gateway import FATAL_CLOSE_CODES, Gateway
from tests.wire.process import BotProcess, until
from tests.wire.rest import RestApi
from tests.wire.warm import CAN_START_WARM, start_warm
from tests.wire.world import ADMINISTRATOR, MANAGE_SERVER, MEMBER_PERMISSIONS, PIN_MESSAGES, TOKEN, World

__all__ = ["ADMINISTRATOR", "MANAGE_SERVER", "MEMBER_PERMISSIONS", "PIN_MESSAGES", "TOKEN", "FakeDiscord", "Reply"]

LAUNCHER = str(Path(__file__).with_name("loopback.py"))
FINISH_DEADLINE = 30.0


class FakeDiscord(World):
    until = staticmethod(until)

    def __init__(self, *, shards: int = 1, validate: bool = True) -> None:
        """`validate` checks request bodies against the file that SNAPFIRE_TEST_OPENAPI names, if any."""
        super().__init__(shards)
        self.bots: list[BotProcess] = []
        self._gateway = Gateway(self)
        self._rest = RestApi(self, os.environ.get("SNAPFIRE_TEST_OPENAPI") if validate else None)

    async def start(self) -> "FakeDiscord":
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self._gateway.serve)
        app.router.add_get("/cdn/attachments/{id}", self._rest.download)
        app.router.add_route("*", "/api/v10{path:/.*}", self._rest.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def stop(self) -> None:
        await self.stop_bot()
        await self._runner.cleanup()

    __aenter__ = start

    async def __aexit__(self, *exc) -> None:
        await self.stop()

    # Bot processes

    async def start_bot(
        self,
        *argv: str,
        env: dict[str, str] | None = None,
        shards: Iterable[int] | None = None,
        python: str | Path = sys.executable,
        wait: bool = True,
        warm: bool = False,
        **popen,
    ) -> BotProcess:
        """Run a script or `-m package` through loopback.py, and wait until its shards are online.

        `shards` says which to wait for (all, by default); tell the bot itself through `env`.
        `warm` skips the bot's imports where that is possible: see warm.py.
        """
        # A developer's own settings, such as their database, must never reach a bot under test.
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("SNAPFIRE_")}
        env = {**inherited, "DISCORD_TOKEN": TOKEN, **(env or {}), "FAKE_DISCORD_URL": self.url}
        shards = range(self.shards) if shards is None else shards
        if warm and CAN_START_WARM:
            launch = partial(start_warm, argv, env=env, **popen)
        else:
            launch = partial(asyncio.create_subprocess_exec, python, "-P", LAUNCHER, *argv, env=env, **popen)
        bot = BotProcess(self._gateway, set(shards), launch)
        self.bots.append(bot)
        await bot.start(wait=wait)
        return bot

    async def stop_bot(self, sig: int = signal.SIGTERM) -> None:
        """End every bot process."""
        await asyncio.gather(*(bot.stop(sig) for bot in self.bots))

    # What Discord does

    def fail(
        self,
        method: str,
        glob: str,
        status: int,
        code: int = 0,
        *,
        times: int = 1,
        retry_after: float = 0.2,
        everywhere: bool = False,
        taken: bool = False,
    ) -> None:
        """Answer the next `times` matching REST calls with an error.

        `everywhere` makes a 429 global. With `taken`, the call has its effect all the same, as behind a failing proxy.
        """
        body = {"code": code, "message": "injected", "retry_after": retry_after, "global": everywhere}
        fault = {"method": method, "glob": glob, "status": status, "body": body, "times": times, "taken": taken}
        self._rest.faults.append(fault)

    async def change_thread(self, thread: dict, **metadata: bool) -> None:
        """THREAD_UPDATE: `locked=True`, `archived=False`."""
        thread["thread_metadata"].update(metadata)
        await self._announce(self.guilds[thread["guild_id"]], "THREAD_UPDATE", thread)

    async def request_reconnect(self) -> None:
        """Ask every shard to reconnect, and wait until each has resumed."""
        expected = self.resumes + len(self._gateway.sockets)
        for socket in list(self._gateway.sockets.values()):
            await socket.send_json({"op": 7, "d": None})
        await self.until(lambda: self.resumes >= expected, 10)

    async def close_gateway(self, code: int, shard: int | None = None) -> None:
        """Hang up on one shard, or on all. discord.py comes back after 4000 and gives up after 4004."""
        if code in FATAL_CLOSE_CODES:
            # A hang-up can outrun its code. The bot then tries to resume, and must be turned away again.
            self.refusal_code = code
        for number in list(self._gateway.sockets) if shard is None else [shard]:
            if socket := self._gateway.sockets.pop(number, None):
                await socket.close(code=code)

    async def join_guild(self, guild: dict) -> None:
        """GUILD_CREATE: the bot is added to a server, or the server's outage ends."""
        self.guilds[guild["id"]] = guild
        await self._announce(guild, "GUILD_CREATE", self._gateway.guild_payload(guild))

    async def leave_guild(self, guild: dict, *, outage: bool = False) -> None:
        """GUILD_DELETE: the bot is removed from a server or, in an outage, only loses sight of it."""
        if not outage:
            del self.guilds[guild["id"]]
        await self._announce(guild, "GUILD_DELETE", {"id": guild["id"], **({"unavailable": True} if outage else {})})

    async def _announce(self, guild: dict, event: str, data: dict) -> None:
        """A shard that is offline misses the event, and sees only its result when it next connects."""
        if self.shard_of(guild["id"]) in self._gateway.sockets:
            await self._gateway.send(guild["id"], event, data)

    # What users do. Each call returns once the user would see an answer, or raises TimeoutError.

    async def slash(self, user: dict, channel: dict, command: str, /, **options) -> Reply:
        """`command` is e.g. "init add". Pass users and channels as dicts, files as (name, bytes)."""
        return await self._interact(2, user, channel, command_data(self, channel, command, options))

    async def autocomplete(self, user: dict, channel: dict, command: str, option: str, text: str, /, **filled) -> Reply:
        data = command_data(self, channel, command, {**filled, option: text}, focused=option)
        return await self._interact(4, user, channel, data)

    async def click(self, user: dict, message: dict, target: str, values: list[str] | None = None) -> Reply:
        """Use the button or string select whose custom_id or label is `target`."""
        parts = [c for c in contract.walk(message["components"]) if "custom_id" in c and not c.get("disabled")]
        part = next((c for c in parts if target in (c["custom_id"], c.get("label"))), None)
        if part is None:
            raise LookupError(f"no enabled component {target!r}")
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        if values is not None:
            data["values"] = values
        return await self._interact(3, user, self.channels[message["channel_id"]], data, message)

    async def forge(self, user: dict, message: dict, custom_id: str, values: list[str] | None = None) -> Reply:
        """A press of a button, or with `values` of a select, that the message does not have."""
        data = {"custom_id": custom_id, "component_type": 2 if values is None else 3, "values": values or []}
        return await self._interact(3, user, self.channels[message["channel_id"]], data, message)

    async def submit_modal(self, user: dict, shown: Reply, values: dict[str, str]) -> Reply:
        """Fill in text inputs by custom_id or label; others keep their pre-filled text."""
        unused = dict(values)

        def fill(part: dict, label: str | None) -> dict:
            key = part["custom_id"] if part["custom_id"] in unused else label
            return {"type": 4, "custom_id": part["custom_id"], "value": unused.pop(key, part.get("value") or "")}

        rows = []
        for row in shown.modal["components"]:
            if row["type"] == 1:
                rows.append({"type": 1, "components": [fill(c, c.get("label")) for c in row["components"]]})
            elif row["type"] == 18 and row["component"]["type"] == 4:
                rows.append({"type": 18, "component": fill(row["component"], row["label"])})
        if unused:
            raise LookupError(f"no text input {sorted(unused)}")
        data = {"custom_id": shown.modal["custom_id"], "components": rows}
        return await self._interact(5, user, shown.payload["channel"], data, shown.payload.get("message"))

    async def _interact(self, kind: int, user: dict, channel: dict, data: dict, message: dict | None = None) -> Reply:
        interaction_id, guild_id = self.new_id(), channel.get("guild_id")
        payload = {
            "id": interaction_id,
            "token": f"token-{interaction_id}",
            "type": kind,
            "version": 1,
            "data": data,
            "application_id": self.bot_user["id"],
            "channel": channel,
            "channel_id": channel["id"],
            "app_permissions": str(self.bot_permissions),
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "context": 0 if guild_id else 1,
            # In a server that the bot is not in, only the user's own install can have sent it.
            "authorizing_integration_owners": (
                {"1": user["id"]} if guild_id and guild_id not in self.guilds else {"0": guild_id or "0"}
            ),
        }
        if guild_id:
            guild = {"id": guild_id, "locale": "en-US", "features": []}
            payload.update(guild_id=guild_id, guild=guild, guild_locale="en-US", member=self.member(user))
        else:
            payload["user"] = user
        if message:
            payload["message"] = message
        reply = self.replies[payload["token"]] = Reply(payload)
        await self._gateway.send(guild_id, "INTERACTION_CREATE", payload)
        stages = (reply.acknowledged, self.ack_deadline, "acknowledged"), (reply.finished, FINISH_DEADLINE, "completed")
        for event, seconds, what in stages:
            try:
                async with asyncio.timeout(seconds):
                    await event.wait()
            except TimeoutError:
                self.violations.append(f"{data.get('name') or data['custom_id']}: not {what} in {seconds} s")
                raise TimeoutError(self.violations[-1]) from None
        return reply
