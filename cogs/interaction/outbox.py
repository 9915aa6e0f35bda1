"""Seeing that every committed action is reported, even when its reply failed or the process died first."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.client import Snapfire
from bot.engine import Damaged, Done
from cogs.draw.message import Message
from cogs.draw.reports import public_message
from cogs.interaction.guard import UNREACHABLE
from rules.requests.base import turn_number

log = logging.getLogger(__name__)

_LATE = "-# Posted late. This has been applied once, so there is no need to repeat it."
_GRACE = 5  # Seconds in which an entry that is not yet marked is taken to be on its way.


class Outbox:
    def __init__(self, bot: Snapfire) -> None:
        self._bot = bot
        self._started = bot.engine.now()
        self._carried: set[tuple[int, int]] = set()
        self._receipts: set[tuple[int, int]] = set()
        self._filing = False

    @contextmanager
    def carrying(self, done: Done) -> Iterator[None]:
        """While a reply is on its way, `catch_up` leaves its entry alone."""
        self._carried.add((done.encounter_id, done.revision))
        try:
            yield
        finally:
            self._carried.discard((done.encounter_id, done.revision))

    def delivered(self, done: Done) -> None:
        self._note((done.encounter_id, done.revision))

    async def post(self, done: Done, user: int, head: str = _LATE) -> None:
        """Post a report in the channel. After a passing fault it stays undelivered, for `catch_up` to try again."""
        lost = f"<@{user}> your command went through, but its private reply was lost. /encounter log shows it."
        message = public_message(done, head) or Message(lost, pings=[user])
        if await self.send(done.channel_id, message):
            self.delivered(done)

    async def send(self, channel_id: int, message: Message) -> bool:
        """False if it is worth trying again. Discord counts refusals against the bot, so those are final."""
        channel = self._bot.get_partial_messageable(channel_id)
        try:
            try:
                await channel.send(**message.arguments())
            except discord.Forbidden:
                if not message.files:
                    raise
                await channel.send(**replace(message, files=[]).arguments())
        except UNREACHABLE as error:
            log.warning("Could not post in channel %s: %s", channel_id, error)
            return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
        return True

    async def catch_up(self) -> None:
        """Post what was committed and never announced."""
        bot = self._bot
        busy = self._carried | self._receipts
        for guild_id, channel_id, entry in await bot.store.log.undelivered(
            max(self._started, bot.engine.now() - _GRACE)
        ):
            key = (entry.encounter_id, entry.revision)
            if not bot.serves(guild_id) or key in busy:
                continue
            loaded = None
            with suppress(Damaged):
                loaded = await bot.engine.peek(channel_id)
            if not loaded or loaded.row.id != entry.encounter_id:
                self._note(key)
                continue
            report = entry.report
            if report.call and report.call.number != turn_number(loaded.scene):
                report.call = None
            await self.post(Done(entry.encounter_id, channel_id, entry.revision, loaded.scene, report), entry.user_id)
        await self._file()

    def _note(self, key: tuple[int, int]) -> None:
        self._receipts.add(key)
        if not self._filing:
            self._filing = True
            self._bot.spawn(self._file_soon())

    async def _file_soon(self) -> None:
        await asyncio.sleep(self._bot.pace.receipts)
        self._filing = False
        await self._file()

    async def _file(self) -> None:
        if receipts := list(self._receipts):
            await self._bot.store.log.mark_delivered(receipts)
            self._receipts.difference_update(receipts)


def outbox_of(bot: Snapfire) -> Outbox:
    return bot.service(Outbox)
