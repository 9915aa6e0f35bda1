"""Discord's gateway. Frames are plain text: discord.py asks for compression but accepts these."""

import asyncio
import itertools

from aiohttp import WSMsgType, web

from tests.wire.world import World

PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
FATAL_CLOSE_CODES = {4004, 4010, 4011, 4012, 4013, 4014}


def gateway_url(world: World) -> str:
    return world.url.replace("http", "ws", 1) + "/gateway"


class Gateway:
    def __init__(self, world: World) -> None:
        self.world = world
        self.sockets: dict[int, web.WebSocketResponse] = {}  # The shards that are online.
        self._sequence = itertools.count(1)

    async def send(self, guild_id: str | None, event: str, data: dict) -> None:
        """Send an event to the shard that serves a server, or direct messages."""
        shard = self.world.shard_of(guild_id)
        if shard not in self.sockets:
            raise ConnectionError(f"shard {shard} is offline")
        await self._dispatch(self.sockets[shard], event, data)

    async def serve(self, http: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(http)
        try:
            await self._converse(socket)
        except ConnectionError:
            pass  # The bot was killed in mid-sentence.
        finally:
            self.sockets = {shard: other for shard, other in self.sockets.items() if other is not socket}
        return socket

    async def _converse(self, socket: web.WebSocketResponse) -> None:
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = frame.json()
            if packet["op"] == 1:
                await asyncio.sleep(0.01)  # An instant answer can outrun discord.py's note of when it asked.
                await socket.send_json({"op": 11})
            elif packet["op"] in (2, 6) and self.world.refusal_code:
                await socket.close(code=self.world.refusal_code)
            elif packet["op"] == 2:
                await self._identify(socket, packet["d"])
            elif packet["op"] == 6:
                self.sockets[int(packet["d"]["session_id"])] = socket
                await self._dispatch(socket, "RESUMED", {})
                self.world.resumes += 1

    async def _identify(self, socket: web.WebSocketResponse, data: dict) -> None:
        self.world.identifies.append(data)
        if data["intents"] & PRIVILEGED_INTENTS:  # Like a new app: no privileged intent is enabled.
            self.world.violations.append("identified with a privileged intent")
            await socket.close(code=4014)
            return
        shard = data.get("shard", [0, 1])
        guilds = [g for g in self.world.guilds.values() if self.world.shard_of(g["id"]) == shard[0]]
        await self._dispatch(
            socket,
            "READY",
            {
                "v": 10,
                "user": self.world.bot_user,
                "session_id": str(shard[0]),
                "shard": shard,
                "resume_gateway_url": gateway_url(self.world),
                "application": {"id": self.world.bot_user["id"], "flags": 0},
                "guilds": [{"id": g["id"], "unavailable": True} for g in guilds],
            },
        )
        for guild in guilds if data["intents"] & 1 else []:
            await self._dispatch(socket, "GUILD_CREATE", self.guild_payload(guild))
        self.sockets[shard[0]] = socket

    def guild_payload(self, guild: dict) -> dict:
        channels = [c for c in self.world.channels.values() if c.get("guild_id") == guild["id"]]
        everyone = {
            "id": guild["id"],
            "name": "@everyone",
            "permissions": str(self.world.bot_permissions),
            "position": 0,
        }
        return {
            **guild,
            "unavailable": False,
            "member_count": 1,
            "roles": [everyone],
            "members": [self.world.member(self.world.bot_user)],
            "channels": [c for c in channels if c["type"] in (0, 2)],
            "threads": [c for c in channels if c["type"] == 11 and not c["thread_metadata"]["archived"]],
        }

    async def _dispatch(self, socket: web.WebSocketResponse, event: str, data: dict) -> None:
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})
