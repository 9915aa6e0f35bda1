"""What the fake Discord holds: users, servers, channels, messages, and a record of what the bot did."""

import itertools
import time
from datetime import UTC, datetime

from tests.wire.exchange import EPHEMERAL, Reply, Request

TOKEN = "fake-token"
ADMINISTRATOR, MANAGE_SERVER, ATTACH_FILES, PIN_MESSAGES = 1 << 3, 1 << 5, 1 << 15, 1 << 51
# View, send, embed, attach, history, use commands, send in threads.
MEMBER_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 16, 31, 38))
DISCORD_EPOCH_MS = 1_420_070_400_000


def now() -> str:
    return datetime.now(UTC).isoformat()


class World:
    def __init__(self, shards: int) -> None:
        self.url = ""
        self.shards = shards
        self.commands: dict[str | None, list[dict]] = {}  # Guild id (None = global) -> synced JSON.
        self.requests: list[Request] = []
        self.violations: list[str] = []  # Contract breaches and unknown routes; assert it is empty.
        self.identifies: list[dict] = []
        self.resumes = 0
        self.bot_permissions = MEMBER_PERMISSIONS | PIN_MESSAGES
        self.guilds: dict[str, dict] = {}
        self.channels: dict[str, dict] = {}
        self.messages: dict[str, dict] = {}
        self.replies: dict[str, Reply] = {}  # By interaction token.
        self.blobs: dict[str, bytes] = {}  # By attachment id.
        self.ack_deadline = 3.0
        self.upload_seconds = 0.0  # How long any request with a file takes to arrive.
        self.clock_offset = 0.0  # Discord's clock less the host's, in seconds.
        self.muted: set[str] = set()  # Ids of users who may not post, whose replies Discord makes private.
        self.failing: set[str] = set()  # Ids of channels in which every post gets a 502.
        self.joined: set[str] = set()  # Ids of the private threads that the bot is in.
        self.connections_left, self.connections_reset = 1000, 0  # Today's, and milliseconds until tomorrow's.
        self.application: dict = {}  # What was changed in the developer portal.
        self.refusal_code: int | None = None  # Set it to turn away every gateway session, new or resumed.
        self._serial = itertools.count()
        self._user_permissions: dict[str, int] = {}
        self.bot_user = {**self.add_user("bot"), "bot": True}

    def add_user(self, name: str, *, permissions: int = MEMBER_PERMISSIONS) -> dict:
        user = {"id": self.new_id(), "username": name, "global_name": name, "discriminator": "0", "avatar": None}
        self._user_permissions[user["id"]] = permissions
        return user

    def add_guild(self, name: str = "guild", *, shard: int | None = None) -> dict:
        """A running bot learns of a new server, and its channels, only through FakeDiscord.join_guild."""
        guild_id = int(self.new_id())
        if shard is not None:
            guild_id += (shard - self.shard_of(guild_id)) % self.shards << 22
        guild = {
            "id": str(guild_id),
            "name": name,
            "owner_id": self.new_id(),
            "features": [],
            "preferred_locale": "en-US",
        }
        self.guilds[guild["id"]] = guild
        return guild

    def add_channel(self, guild: dict, name: str = "general") -> dict:
        return self._add_channel(type=0, guild_id=guild["id"], name=name, position=0, permission_overwrites=[])

    def add_voice_channel(self, guild: dict, name: str = "voice") -> dict:
        voice = {"bitrate": 64000, "user_limit": 0}
        return self._add_channel(type=2, guild_id=guild["id"], name=name, position=0, permission_overwrites=[], **voice)

    def add_thread(self, parent: dict, name: str = "thread", *, private: bool = False) -> dict:
        """FakeDiscord.change_thread archives or locks it."""
        metadata = {"archived": False, "locked": False, "auto_archive_duration": 1440, "archive_timestamp": now()}
        return self._add_channel(
            type=12 if private else 11,
            guild_id=parent["guild_id"],
            parent_id=parent["id"],
            name=name,
            thread_metadata=metadata,
            owner_id=self.bot_user["id"],
            message_count=0,
            member_count=1,
        )

    def add_dm(self, user: dict) -> dict:
        return self._add_channel(type=1, recipients=[user])

    def history(self, channel: dict) -> list[dict]:
        """The channel's public messages, oldest first."""
        return [m for m in self.messages.values() if m["channel_id"] == channel["id"] and not m["flags"] & EPHEMERAL]

    def file(self, attachment: dict) -> bytes:
        return self.blobs[attachment["id"]]

    def store_file(self, name: str, data: bytes) -> dict:
        file_id = self.new_id()
        self.blobs[file_id] = data
        url = f"{self.url}/cdn/attachments/{file_id}"
        return {"id": file_id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def new_id(self) -> str:
        return str(
            (int((time.time() + self.clock_offset) * 1000) - DISCORD_EPOCH_MS) << 22 | next(self._serial) % (1 << 22)
        )

    def shard_of(self, guild_id: str | int | None) -> int:
        return (int(guild_id or 0) >> 22) % self.shards

    def _add_channel(self, **fields) -> dict:
        channel = {"id": self.new_id(), **fields}
        self.channels[channel["id"]] = channel
        return channel

    def member(self, user: dict) -> dict:
        permissions = str(self._user_permissions[user["id"]])
        return {"user": user, "roles": [], "joined_at": now(), "flags": 0, "permissions": permissions}
