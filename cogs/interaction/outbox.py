"""Seeing that every committed action is reported, even when its reply failed or the process died first."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from http import HTTPStatus
from operator import attrgetter
from typing import Any

import discord

from bot.client import Snapfire
from bot.engine import Damaged, Done
from bot.store.log import LogEntry
from bot.threads import off_loop
from cogs.draw.mentions import with_mentions
from cogs.draw.message import Message
from cogs.draw.reports import public_message
from cogs.interaction.pictures import add_map_if_due
from cogs.interaction.reply import UNREACHABLE
from rules.requests.base import turn_number

log = logging.getLogger(__name__)

_LATE = "-# Posted late. This has been applied once, so there is no need to repeat it."
_GRACE = 5  # Seconds in which an entry that is not yet marked is taken to be on its way.


class Outbox:
    """Tracks which log entries have reached Discord, and posts those that have not."""

    def __init__(self, bot: Snapfire) -> None:
        self._bot = bot
        self._started = bot.engine.now()
        # Log entries, each as its encounter's id and its revision.
        self._carried: set[tuple[int, int]] = set()  # Those whose reply is on its way.
        self._receipts: set[tuple[int, int]] = set()  # Those that are delivered, and not yet marked so in the store.
        self._catching_up: set[int] = set()  # The channels in which late reports are being posted.
        self._will_store_receipts = False

    @contextmanager
    def carrying(self, done: Done) -> Iterator[None]:
        """Mark a change's reply as on its way for the length of the block, so that `catch_up` leaves it alone."""
        self._carried.add((done.encounter_id, done.revision))
        try:
            yield
        finally:
            self._carried.discard((done.encounter_id, done.revision))

    def delivered(self, done: Done) -> None:
        """Note that a change's report has reached Discord. The store learns of it shortly."""
        self._add_receipt((done.encounter_id, done.revision))

    async def post(self, done: Done, message: Message) -> bool:
        """Post a change's message in its channel, and return whether the change is now marked as delivered.

        It is marked if the message was posted, or if Discord refused it for good. After a passing fault it is left
        unmarked, for `catch_up` to try again.
        """
        if settled := await self.send(done, message, nonce_of(done)):
            self.delivered(done)
        return settled

    async def post_late(self, done: Done, user: int, key: int | None, at: float = 0) -> bool:
        """Post a report whose reply failed or was cut off, with a note that it is late, and mark it as delivered.

        What the channel shows already is not posted again. If the report has nothing public, `user` is pinged and told
        that their command went through. Returns False, and marks nothing, after a passing fault.

        `key` is the id of the interaction. A change that a timer made has none: it pings nobody in that way, and its
        messages are looked for from the time `at`.
        """
        reply = await off_loop(public_message, done)
        if reply and reply.before:
            since = key or discord.utils.time_snowflake(datetime.fromtimestamp(at - _GRACE, UTC))
            return await self._post_the_rest(done, reply, since)
        has_nothing_to_tell = key is None and reply is None
        if has_nothing_to_tell or (reply and key and await self._is_posted(done.channel_id, key, reply)):
            self.delivered(done)
            return True
        lost = f"<@{user}> your command went through, but its private reply may be lost. /encounter log shows it."
        late = await off_loop(public_message, done, _LATE)
        return await self.post(done, late or Message(lost, pings=[user]))

    async def _post_the_rest(self, done: Done, reply: Message, since: int) -> bool:
        """Post those messages of a long report that the channel lacks, looking at what came after the id `since`.

        Returns False after a passing fault. Otherwise it marks the report as delivered, and returns True.
        """
        parts = reply.parts(nonce_of(done))
        posted = await self._count_posted(done.channel_id, since, [part for part, _ in parts])
        settled = True
        if posted < len(parts):
            notice = Message(_LATE), f"{nonce_of(done)}.L"
            settled = await self._send_parts(done, [notice, *parts[posted:-1]], reply, nonce_of(done))
        if settled:
            self.delivered(done)
        return settled

    async def _count_posted(self, channel_id: int, since: int, parts: list[Message]) -> int:
        """Count how many of the parts, from the first on, the bot has posted in the channel after the id `since`.

        Only the next 100 messages are read. If the channel cannot be read, it returns the count so far.
        """
        count = 0
        with suppress(*UNREACHABLE):
            channel = self._bot.get_partial_messageable(channel_id)
            async for message in channel.history(limit=100, after=discord.Object(max(since, 1))):
                if count < len(parts) and message.author == self._bot.user:
                    # The last part ends with a turn's ping, which may read otherwise by now.
                    is_last = count == len(parts) - 1
                    if self._shows(message, parts[count], lines=1 if is_last else None):
                        count += 1
        return count

    def _shows(self, message: discord.Message, part: Message, lines: int | None) -> bool:
        """Whether a posted message has the part's text, with or without its commands as mentions.

        With `lines`, only so many first lines are compared.
        """
        forms = part, with_mentions(part, self._bot.mentions)
        return any(message.content.splitlines()[:lines] == form.content.splitlines()[:lines] for form in forms)

    async def _is_posted(self, channel_id: int, key: int, reply: Message) -> bool:
        """Whether this reply is among the channel's first 100 messages after `key`. False if they cannot be read.

        `key` is the id of the interaction, or of the message whose button it came from. Any finished answer to that
        very interaction counts, whatever its text.
        """
        with suppress(*UNREACHABLE):
            channel = self._bot.get_partial_messageable(channel_id)
            async for message in channel.history(limit=100, after=discord.Object(key)):
                if (source := message.interaction_metadata) and not message.flags.loading:
                    alike = message.content.splitlines()[:1] == reply.content.splitlines()[:1]
                    if source.id == key or (source.interacted_message_id == key and alike):
                        return True
        return False

    async def send(self, done: Done, message: Message, nonce: str | None = None) -> bool:
        """Post a message in the change's channel, after any parts that go before it, and add the map if it is due.

        Files are left out if they are forbidden, and nothing is marked as delivered. Returns False only if it failed
        and is worth trying again. Discord counts refusals against the bot, so those are final.
        """
        return await self._send_parts(done, message.parts(nonce_of(done))[:-1], message, nonce)

    async def _send_parts(
        self, done: Done, ahead: list[tuple[Message, str]], message: Message, nonce: str | None
    ) -> bool:
        """Post the messages `ahead`, each with its nonce, and then `message`, to which the map is added if that is due.

        Returns False only if it failed and is worth trying again.
        """
        channel = self._bot.get_partial_messageable(done.channel_id)
        once: dict[str, Any] = {"nonce": nonce}
        try:
            for part, its_nonce in ahead:
                await channel.send(**part.arguments(), nonce=its_nonce)
            try:
                sent = await channel.send(**message.arguments() | once)
            except discord.Forbidden:
                if not message.files:
                    raise
                sent = await channel.send(**replace(message, files=[]).arguments() | once)
        except UNREACHABLE as error:
            log.warning("Could not post in channel %s: %s", done.channel_id, error)
            return _is_final(error)
        self._bot.spawn(add_map_if_due(self._bot, done, message, lambda amended: sent.edit(**amended.edits())))
        return True

    async def catch_up(self) -> None:
        """Start posting, in a task for each channel, the logged reports that were never delivered.

        Reports whose reply may still be on its way are left alone, and so are servers that another process serves. It
        also writes to the store the deliveries that `delivered` has noted.
        """
        bot = self._bot
        owed = defaultdict(list)
        busy = self._carried | self._receipts
        catching_up = set(self._catching_up)
        before = max(self._started, bot.engine.now() - _GRACE)
        for guild_id, channel_id, entry in await bot.store.log.undelivered(before):
            if bot.serves(guild_id) and (entry.encounter_id, entry.revision) not in busy:
                owed[channel_id].append(entry)
        for channel_id in owed.keys() - catching_up:
            self._catching_up.add(channel_id)
            bot.spawn(self._catch_up_in(channel_id, owed[channel_id]))
        await self._store_receipts()

    async def _catch_up_in(self, channel_id: int, entries: list[LogEntry]) -> None:
        """Post one channel's undelivered entries in order, stopping at the first that meets a passing fault.

        An entry whose encounter is closed or damaged is marked as delivered without being posted. A ping for a turn
        that has passed is left out. At the end, the channel is free for the next `catch_up`.
        """
        try:
            loaded = None
            with suppress(Damaged):
                loaded = await self._bot.engine.peek(channel_id)
            for entry in entries:
                if not loaded or loaded.row.id != entry.encounter_id:
                    self._add_receipt((entry.encounter_id, entry.revision))
                    continue
                report = await off_loop(attrgetter("report"), entry)
                if report.call and report.call.number != turn_number(loaded.scene):
                    report.call = None
                done = Done(entry.encounter_id, loaded.row.guild_id, channel_id, entry.revision, loaded.scene, report)
                if not await self.post_late(done, entry.user_id, entry.interaction_id, entry.at):
                    break  # The rest wait, to keep their order.
        finally:
            self._catching_up.discard(channel_id)

    def _add_receipt(self, key: tuple[int, int]) -> None:
        """Note a delivered entry, to be written to the store with others soon."""
        self._receipts.add(key)
        if not self._will_store_receipts:
            self._will_store_receipts = True
            self._bot.spawn(self._store_receipts_soon())

    async def _store_receipts_soon(self) -> None:
        """Wait a little for more receipts to gather, then mark their entries as delivered in the store."""
        await asyncio.sleep(self._bot.waits.receipts)
        self._will_store_receipts = False
        await self._store_receipts()

    async def _store_receipts(self) -> None:
        """Write to the store that the noted entries are delivered, and forget those notes."""
        if receipts := list(self._receipts):
            await self._bot.store.log.mark_delivered(receipts)
            self._receipts.difference_update(receipts)


def _is_final(error: Exception) -> bool:
    """Whether Discord refused a request for good, as against a rate limit, an outage or a broken connection."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status != HTTPStatus.TOO_MANY_REQUESTS


def nonce_of(done: Done) -> str:
    """Return the nonce for a change's message, made of its encounter's id and its revision.

    For some minutes Discord ignores a second message with the same nonce, so a retry cannot post twice.
    """
    return f"{done.encounter_id:x}.{done.revision:x}"


def outbox_of(bot: Snapfire) -> Outbox:
    """Return the bot's one outbox, making it on first use."""
    return bot.service(Outbox)
