"""Discord's REST API: the routes that a bot with slash commands uses."""

import asyncio
import json
import re
import time
from fnmatch import fnmatchcase
from pathlib import Path

from aiohttp import web

from tests.wire import contract
from tests.wire.exchange import EPHEMERAL, LOADING, ApiError, Reply, Request
from tests.wire.gateway import gateway_url
from tests.wire.world import ADMINISTRATOR, ATTACH_FILES, PIN_MESSAGES, TOKEN, World, now

TOKEN_LIFETIME = 900.0


def _json(data, status: int = 200) -> web.Response:
    # discord.py parses a body only if Content-Type is exactly this (no charset),
    # and retries a 429 only if Via is present.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class RestApi:
    def __init__(self, world: World, openapi: str | Path | None) -> None:
        self.world = world
        self.faults: list[dict] = []
        self._by_nonce: dict[str | None, dict] = {}
        self._openapi = contract.open_api(openapi) if openapi else None
        self._routes = [
            ("GET", r"/users/@me", lambda r: self.world.bot_user),
            ("GET", r"/(?:oauth2/)?applications/@me", self._application),
            ("GET", r"/gateway/bot", self._gateway_info),
            ("GET|PUT", r"/applications/\d+(?:/guilds/(\d+))?/commands", self._sync),
            ("POST", r"/interactions/\d+/([^/]+)/callback", self._callback),
            ("POST", r"/webhooks/\d+/([^/]+)", self._followup),
            ("GET|PATCH|DELETE", r"/webhooks/\d+/([^/]+)/messages/([^/]+)", self._webhook_message),
            ("GET", r"/channels/(\d+)", lambda r, channel_id: self._channel(channel_id)),
            ("POST", r"/channels/(\d+)/messages", self._send),
            ("GET", r"/channels/(\d+)/messages", self._history),
            ("PUT|DELETE", r"/channels/(\d+)/messages/pins/(\d+)", self._pin),
            ("GET|PATCH|DELETE", r"/channels/(\d+)/messages/(\d+)", self._channel_message),
        ]

    async def serve(self, http: web.Request) -> web.Response:
        request = Request(http.method, http.match_info["path"], None, {}, dict(http.query))
        if http.content_type == "multipart/form-data":
            async for part in await http.multipart():
                if part.name == "payload_json":
                    request.body = json.loads(await part.text())
                else:
                    request.files[part.name.removeprefix("files[").rstrip("]")] = (
                        part.filename,
                        bytes(await part.read()),
                    )
        elif http.can_read_body:
            request.body = await http.json()
        if request.files and self.world.upload_seconds:
            await asyncio.sleep(self.world.upload_seconds)
        self.world.requests.append(request)
        try:
            response = self._answer(request, http.headers.get("Authorization"))
        except ApiError as error:
            response = _json({"code": error.code, "message": error.message}, error.status)
        request.status = response.status
        return response

    def _answer(self, request: Request, authorization: str | None) -> web.Response:
        if authorization != f"Bot {TOKEN}" and not request.path.startswith(("/interactions/", "/webhooks/")):
            raise ApiError(401, 0, "unauthorized")
        for fault in self.faults:
            if fault["times"] and fault["method"] == request.method and fnmatchcase(request.path, fault["glob"]):
                fault["times"] -= 1
                if fault["taken"]:
                    self._route(request)
                    if request.path.startswith("/interactions/"):
                        self.world.replies[request.path.split("/")[3]].repeat_expected = True
                return _json(fault["body"], fault["status"])
        return self._route(request)

    def _route(self, request: Request) -> web.Response:
        if any(len(data) > 10 << 20 for _, data in request.files.values()):
            raise self._violation(request, 413, 40005, "file over 10 MiB")
        if request.files:
            self._need(ATTACH_FILES)
        if self._openapi and request.body is not None:
            self._require(request, self._openapi.check(request.method, request.path, request.body))
        for methods, pattern, handler in self._routes:
            if request.method in methods.split("|") and (match := re.fullmatch(pattern, request.path)):
                result = handler(request, *match.groups())
                return web.Response(status=204) if result is None else _json(result)
        raise self._violation(request, 404, 0, "route not implemented by FakeDiscord")

    def _violation(self, request: Request, status: int, code: int, text: str) -> ApiError:
        self.world.violations.append(f"{request.method} {request.path}: {text}")
        return ApiError(status, code, text)

    def _require(self, request: Request, problems: list[str]) -> None:
        if problems:
            raise self._violation(request, 400, 50006 if problems == ["empty message"] else 50035, "; ".join(problems))

    def _need(self, permission: int) -> None:
        if not self.world.bot_permissions & (permission | ADMINISTRATOR):
            raise ApiError(403, 50013, "missing permissions")

    # The application

    def _application(self, request: Request) -> dict:
        return {
            "id": self.world.bot_user["id"],
            "name": "bot",
            "description": "",
            "icon": None,
            "flags": 0,
            "verify_key": "",
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.world.bot_user,
            "integration_types_config": {"0": {}, "1": {}},
            **self.world.application,
        }

    def _gateway_info(self, request: Request) -> dict:
        left, reset = self.world.connections_left, self.world.connections_reset
        limit = {"total": 1000, "remaining": left, "reset_after": reset, "max_concurrency": 1}
        return {"url": gateway_url(self.world), "shards": self.world.shards, "session_start_limit": limit}

    def _sync(self, request: Request, guild_id: str | None) -> list[dict]:
        if request.method == "PUT":
            self._require(request, contract.check_commands(request.body))
            extra = {
                "application_id": self.world.bot_user["id"],
                "version": "1",
                **({"guild_id": guild_id} if guild_id else {}),
            }
            self.world.commands[guild_id] = [
                {"description": "", **c, **extra, "id": self.world.new_id()} for c in request.body
            ]
        return self.world.commands.get(guild_id, [])

    # Interactions

    def _callback(self, request: Request, token: str) -> dict:
        reply = self.world.replies.get(token)
        if reply and reply.repeat_expected:
            raise ApiError(400, 40060, "interaction already acknowledged")
        if reply and reply.acknowledged.is_set():
            raise self._violation(request, 400, 40060, "interaction already acknowledged")
        if not reply or time.perf_counter() - reply.sent_at > self.world.ack_deadline:
            raise ApiError(404, 10062, "unknown interaction")
        thread = reply.payload["channel"].get("thread_metadata", {})
        if thread.get("locked") and thread.get("archived"):
            raise ApiError(403, 50083, "thread is archived")
        kind, data, source = request.body["type"], request.body.get("data") or {}, reply.payload.get("message")
        allowed = {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5, 6, 7) if source else (4, 5)}
        if kind not in allowed[reply.payload["type"]]:
            self._require(request, [f"callback type {kind} does not fit this interaction"])
        if kind in (4, 5):
            flags = (data.get("flags") or 0) | (LOADING if kind == 5 else 0)
            reply.message = self._create_answer(request, reply, {**data, "flags": flags})
        elif kind in (6, 7):
            reply.message = self._edit(request, source, data) if kind == 7 else source
        elif kind == 8:
            self._require(request, contract.check_choices(data["choices"]))
            reply.choices = data["choices"]
        else:
            fits = len(data["title"]) <= 45 and len(data["custom_id"]) <= 100 and 1 <= len(data["components"]) <= 5
            self._require(request, [] if fits else ["modal title, custom_id or component count out of range"])
            reply.modal = data
        reply.callback_type, reply.latency = kind, time.perf_counter() - reply.sent_at
        reply.acknowledged.set()
        if kind != 5:
            reply.finished.set()
        summary = {"id": reply.payload["id"], "type": reply.payload["type"]}
        if reply.message:
            summary.update(
                response_message_id=reply.message["id"],
                response_message_loading=kind == 5,
                response_message_ephemeral=reply.ephemeral,
            )
        resource = {"type": kind, **({"message": reply.message} if kind in (4, 7) else {})}
        return {"interaction": summary, "resource": resource}

    def _create_answer(self, request: Request, reply: Reply, body: dict) -> dict:
        asked = reply.payload
        user = asked.get("user") or asked["member"]["user"]
        flags = (body.get("flags") or 0) | (EPHEMERAL if user["id"] in self.world.muted else 0)
        message = self._create(request, asked["channel_id"], {**body, "flags": flags})
        message["interaction_metadata"] = {"id": asked["id"], "type": asked["type"], "user": user}
        if "message" in asked:
            message["interaction_metadata"]["interacted_message_id"] = asked["message"]["id"]
        return message

    def _live_reply(self, request: Request, token: str) -> Reply:
        reply = self.world.replies.get(token)
        if not reply or not reply.acknowledged.is_set():
            raise self._violation(request, 404, 10015, "webhook used before the interaction was acknowledged")
        if time.perf_counter() - reply.sent_at > TOKEN_LIFETIME:
            raise ApiError(401, 50027, "invalid webhook token")
        # As reported in discord-api-docs issue 3087.
        if reply.message and reply.message["flags"] & LOADING and reply.message["id"] not in self.world.messages:
            raise self._violation(request, 404, 10008, "the deferral was deleted before it was filled in")
        return reply

    def _followup(self, request: Request, token: str) -> dict:
        reply = self._live_reply(request, token)
        if reply.finished.is_set():
            reply.followups.append(self._create_answer(request, reply, request.body))
            return reply.followups[-1]
        self._edit(request, reply.message, request.body)  # The first follow-up fills in "thinking...".
        reply.finished.set()
        return reply.message

    def _webhook_message(self, request: Request, token: str, message_id: str) -> dict | None:
        reply = self._live_reply(request, token)
        if message_id == "@original" and reply.message:
            message_id = reply.message["id"]
        result = self._apply(request, self._message(message_id))
        if request.method != "GET":
            reply.finished.set()
        return result

    # Channels and messages

    def _channel(self, channel_id: str) -> dict:
        if channel_id not in self.world.channels:
            raise ApiError(404, 10003, "unknown channel")
        channel = self.world.channels[channel_id]
        if "guild_id" in channel and channel["guild_id"] not in self.world.guilds:
            raise ApiError(403, 50001, "missing access")
        if channel["type"] == 12 and channel_id not in self.world.joined:
            raise ApiError(403, 50001, "missing access")
        return channel

    def _message(self, message_id: str) -> dict:
        if message_id not in self.world.messages:
            raise ApiError(404, 10008, "unknown message")
        return self.world.messages[message_id]

    def _public_message(self, request: Request, channel_id: str, message_id: str) -> dict:
        channel, message = self._channel(channel_id), self._message(message_id)
        if message["channel_id"] != channel_id or message["flags"] & EPHEMERAL:
            raise ApiError(404, 10008, "unknown message")
        if request.method in ("PATCH", "PUT") and channel.get("thread_metadata", {}).get("archived"):
            raise ApiError(400, 50083, "thread is archived")
        return message

    def _send(self, request: Request, channel_id: str) -> dict:
        thread = self._channel(channel_id).get("thread_metadata")
        self._need(1 << 38 if thread else 1 << 11)
        if thread and thread["locked"]:
            raise ApiError(403, 160005, "thread is locked")
        if channel_id in self.world.failing:
            raise ApiError(502, 0, "bad gateway")
        if thread:
            thread["archived"] = False
        nonce = request.body.get("nonce") if request.body.get("enforce_nonce") else None
        if nonce not in self._by_nonce or nonce is None:
            self._by_nonce[nonce] = self._create(request, channel_id, request.body)
        return self._by_nonce[nonce]

    def _history(self, request: Request, channel_id: str) -> list[dict]:
        """The oldest messages after one, listed newest first."""
        self._need(1 << 16)
        after, limit = int(request.query["after"]), int(request.query["limit"])
        return [each for each in self.world.history(self._channel(channel_id)) if int(each["id"]) > after][:limit][::-1]

    def _pin(self, request: Request, channel_id: str, message_id: str) -> None:
        self._need(PIN_MESSAGES)
        if self._channel(channel_id)["type"] == 2:
            raise self._violation(request, 400, 50019, "a voice channel's chat has no pins")
        self._public_message(request, channel_id, message_id)["pinned"] = request.method == "PUT"

    def _channel_message(self, request: Request, channel_id: str, message_id: str) -> dict | None:
        return self._apply(request, self._public_message(request, channel_id, message_id))

    def _apply(self, request: Request, message: dict) -> dict | None:
        if request.method == "DELETE":
            del self.world.messages[message["id"]]
            return None
        return self._edit(request, message, request.body) if request.method == "PATCH" else message

    def _create(self, request: Request, channel_id: str, body: dict) -> dict:
        message = {
            "id": self.world.new_id(),
            "channel_id": channel_id,
            "author": self.world.bot_user,
            "type": 0,
            "tts": False,
            "timestamp": now(),
            "edited_timestamp": None,
            "pinned": False,
            "flags": body.get("flags") or 0,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
        }
        if not message["flags"] & LOADING:
            self._write(request, message, body)
        self.world.messages[message["id"]] = message
        return message

    def _edit(self, request: Request, message: dict, body: dict) -> dict:
        self._write(request, message, body)
        message["edited_timestamp"] = now()
        return message

    def _write(self, request: Request, message: dict, body: dict) -> None:
        changes = {key: body[key] or type(message[key])() for key in ("content", "embeds", "components") if key in body}
        changes["flags"] = message["flags"] & ~LOADING | (body.get("flags") or 0) & contract.COMPONENTS_V2
        if "attachments" in body or request.files:
            kept = {str(a["id"]) for a in body.get("attachments") or []}
            changes["attachments"] = [a for a in message["attachments"] if a["id"] in kept]
            changes["attachments"] += [self.world.store_file(*upload) for upload in request.files.values()]
        self._require(request, contract.check_message({**message, **changes}))
        message.update(changes, _allowed_mentions=body.get("allowed_mentions"))

    async def download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.world.blobs[request.match_info["id"]])
