"""Keeping each channel's pinned tracker current, in the background."""

import asyncio
import logging
from contextlib import suppress
from typing import Literal, NamedTuple

import discord

from bot.client import Snapfire, invite_link
from bot.engine import Damaged, Done, is_large
from bot.locks import Locks
from bot.store.encounters import EncounterRow
from bot.threads import off_loop
from cogs.draw.boards import tracker_message
from cogs.draw.message import Message
from cogs.interaction.reply import UNREACHABLE, Interaction

log = logging.getLogger(__name__)

_MESSAGE_GONE = 10008
_CHANNEL_GONE = (10003, 10004)
_THREAD_SHUT = (50083, 160005)
_THROTTLED = (30046, 20028, 20029)
_PINS_FULL = 30003
_VOICE = (discord.VoiceChannel, discord.StageChannel)
_EDIT_SECONDS = 8  # discord.py sleeps through throttling; after this long a new tracker is quicker.
_BARRED_SECONDS = 600  # Discord counts refused requests against the bot.
_PIN_TRIES = 6
_PIN_AGAIN_SECONDS = 5  # It doubles with each try.

_NOT_A_MEMBER = (
    "This server has my commands but not me, so I cannot keep the tracker or post reminders. Play goes on. "
    "A member with Manage Server can [add me]({link}); then type /encounter tracker."
)
_CANNOT_POST = (
    "I cannot keep the tracker here without the permissions View Channel and Send Messages (in a thread, Send Messages "
    "in Threads). Play goes on: /status shows the order, and /encounter tracker tries again."
)
_NOT_IN_THREAD = (
    "I cannot keep the tracker in a private thread until I am in it. Send a message here that mentions {bot}, then "
    "type /encounter tracker. If I am in it already, I lack the permission Send Messages in Threads. Play goes on."
)
_CANNOT_CONNECT = (
    "I cannot keep the tracker in a voice channel's chat without the permissions View Channel, Connect and Send "
    "Messages. Play goes on: /status shows the order, and /encounter tracker tries again."
)
_NO_PINS = "A voice channel's chat has no pins. Play goes on, and /encounter tracker brings the tracker down again."
_CANNOT_PIN = "I lack the permission Pin Messages, so the tracker is not pinned. Play goes on."
_NO_ROOM_TO_PIN = "This channel has as many pins as Discord allows, so the tracker is not pinned. Play goes on."
_PIN_LATER = "Discord would not pin the tracker just now, so I will try again shortly. Play goes on."
_PIN_GIVEN_UP = "Discord would not pin the tracker. Play goes on, and /encounter tracker tries again."


class _OwedPin(NamedTuple):
    """A tracker that Discord could not pin for the moment."""

    message_id: int
    tries: int
    due: float


_NoticeSubject = Literal["post", "pin", "pin-later"]


class _Notice(NamedTuple):
    """Trouble with a tracker that its channel's users have yet to be told of."""

    subject: _NoticeSubject
    text: str


class Trackers:
    """Posts, edits and pins every channel's tracker, and copes with whatever Discord refuses."""

    def __init__(self, bot: Snapfire) -> None:
        self._bot = bot
        self._locks = Locks()  # Not the engine's: a slow edit must hold up no command.
        self._composing = asyncio.Lock()
        self._composing_large = asyncio.Lock()
        # The rest are by channel.
        self._waiting: set[int] = set()  # A redraw is on its way.
        self._failed: set[int] = set()  # The last redraw met a passing fault.
        self._barred: dict[int, float] = {}  # Discord forbade a post, so none is tried until this time.
        self._owed_pins: dict[int, _OwedPin] = {}
        self._notices: dict[int, _Notice] = {}

    def refresh(self, channel_id: int) -> None:
        """Have the channel's tracker redrawn shortly, so that a burst of changes becomes one edit."""
        if channel_id not in self._waiting:
            self._waiting.add(channel_id)
            self._bot.spawn(self._refresh_soon(channel_id))

    def follow(self, done: Done) -> None:
        """Bring the tracker up to date with a change, or retire it if the change closed the encounter."""
        if done.report.closes:
            self._bot.spawn(self._retire_closed(done.encounter_id))
        else:
            self.refresh(done.channel_id)

    def retry_failed(self) -> None:
        """Start another try at each tracker that met a passing fault, and at each such pin whose wait is over."""
        for channel_id, owed in list(self._owed_pins.items()):
            if owed.due <= self._bot.engine.now():
                del self._owed_pins[channel_id]
                self._bot.spawn(self._pin_again(channel_id, owed))
        while self._failed:
            self.refresh(self._failed.pop())

    def take_notice(self, interaction: Interaction) -> str | None:
        """Remove and return the notice of trouble with this channel's tracker, or None if there is none.

        If the trouble is that the tracker could not be posted, the notice names the likeliest cause for this kind of
        channel.
        """
        notice = self._notices.pop(interaction.channel_id or 0, None)
        if notice is None:
            return None
        if notice.subject == "post" and interaction.channel:
            if self._bot.is_ready() and not self._bot.get_guild(interaction.guild_id or 0):
                return _NOT_A_MEMBER.format(link=invite_link(interaction.application_id))
            if interaction.channel.type is discord.ChannelType.private_thread:
                return _NOT_IN_THREAD.format(bot=f"@{self._bot.user.name}" if self._bot.user else "me")
            if isinstance(interaction.channel, _VOICE):
                return _CANNOT_CONNECT
        return notice.text

    async def repost(self, channel_id: int) -> bool:
        """Post and pin a new tracker in place of any old one, even where posts were forbidden a short while ago.

        Returns whether it was posted.
        """
        self._barred.pop(channel_id, None)
        return await self._draw(channel_id, anew=True)

    async def retire(self, row: EncounterRow) -> None:
        """Edit an encounter's tracker to say only that it is closed, and unpin it. Discord's errors are ignored."""
        async with self._locks[row.channel_id]:
            if row.tracker_id:
                with suppress(*UNREACHABLE):
                    message = self._message(row, row.tracker_id)
                    await message.edit(**Message("This encounter is closed.").edits())
                    await message.unpin()

    async def _retire_closed(self, encounter_id: int) -> None:
        """Fetch a closed encounter's row, if it is still stored, and `retire` its tracker."""
        if row := await self._bot.store.encounters.by_id(encounter_id):
            await self.retire(row)

    async def _refresh_soon(self, channel_id: int) -> None:
        """Wait a little for more changes, then bring the channel's tracker up to date."""
        await asyncio.sleep(self._bot.waits.tracker)
        await self._draw(channel_id, anew=False)

    async def _draw(self, channel_id: int, *, anew: bool) -> bool:
        """Bring the tracker up to date, or with `anew` post a new one. Returns whether anything was shown.

        Nothing is tried for a while after Discord has forbidden a post there. Discord's errors are not raised, but go
        to `_handle_failure`.
        """
        async with self._locks[channel_id]:
            if not anew:
                self._waiting.discard(channel_id)
            if self._barred.get(channel_id, 0) > self._bot.engine.now():
                return False
            if not (drawn := await self._compose(channel_id, anew=anew)):
                return False
            row, message = drawn
            try:
                await self._show(row, message, anew=anew)
            except UNREACHABLE as error:
                await self._handle_failure(row, error)
                return False
            return True

    async def _compose(self, channel_id: int, *, anew: bool) -> tuple[EncounterRow, Message] | None:
        """Draw the channel's tracker, and return it with the encounter's row.

        Returns None if the encounter is missing or damaged or, unless `anew`, if its tracker is up to date. One is
        drawn at a time, with large ones in a queue of their own, so that trackers give way to commands.
        """
        row = await self._bot.store.encounters.open_in(channel_id)
        if row and (anew or row.tracker_revision < row.revision):
            queue = self._composing_large if is_large(row.document) else self._composing
            async with queue:
                with suppress(Damaged):
                    scene = await self._bot.engine.scene_of(row, row.document)
                    return row, await off_loop(tracker_message, scene, row.id, row.revision)
        return None

    async def _show(self, row: EncounterRow, message: Message, *, anew: bool) -> None:
        """Put the message in the encounter's tracker, and store which message that is and which revision it shows.

        The tracker is edited in place. With `anew`, or if it cannot be, a new one is posted and pinned, and the old
        deleted.
        """
        encounters = self._bot.store.encounters
        if row.tracker_id and not anew and await self._edit(self._message(row, row.tracker_id), message):
            await encounters.set_tracker(row.id, row.tracker_id, row.revision)
            return
        posted = await self._bot.get_partial_messageable(row.channel_id).send(**message.arguments())
        await encounters.set_tracker(row.id, posted.id, row.revision)
        if row.tracker_id:
            with suppress(*UNREACHABLE):
                await self._message(row, row.tracker_id).delete()
        await self._pin(row, posted.id)

    async def _edit(self, tracker: discord.PartialMessage, message: Message) -> bool:
        """Edit the tracker's message, and return whether that was done.

        False means that the message is gone, or the edit was throttled or too slow, so that a new tracker is needed.
        Other errors are raised.
        """
        try:
            # Never cancelled: in a global rate limit, discord.py would then keep its lock on every request for good.
            await asyncio.wait_for(asyncio.shield(tracker.edit(**message.edits())), _EDIT_SECONDS)
        except (TimeoutError, discord.RateLimited):
            return False
        except discord.HTTPException as error:
            if error.code in (_MESSAGE_GONE, *_THROTTLED):
                return False
            raise
        return True

    async def _pin(self, row: EncounterRow, message_id: int, tries: int = 1) -> None:
        """Pin the tracker. If that fails, or the channel is a voice channel, leave a notice for the next user.

        After a passing fault another try is queued for `retry_failed`, up to `_PIN_TRIES` in all. `tries` counts this
        one.
        """
        if isinstance(self._bot.get_channel(row.channel_id), _VOICE):
            await self._warn(row, "pin", _NO_PINS)
            return
        try:
            await self._message(row, message_id).pin()
        except discord.Forbidden:
            await self._warn(row, "pin", _CANNOT_PIN)
        except UNREACHABLE as error:
            log.warning("Could not pin the tracker in channel %s: %s", row.channel_id, error)
            if isinstance(error, discord.HTTPException) and error.code == _PINS_FULL:
                await self._warn(row, "pin", _NO_ROOM_TO_PIN)
            elif _will_pass(error) and tries < _PIN_TRIES:
                wait = error.retry_after if isinstance(error, discord.RateLimited) else _PIN_AGAIN_SECONDS * 2**tries
                self._owed_pins[row.channel_id] = _OwedPin(message_id, tries, self._bot.engine.now() + wait)
                await self._warn(row, "pin-later", _PIN_LATER)
            else:
                await self._warn(row, "pin", _PIN_GIVEN_UP)

    async def _pin_again(self, channel_id: int, owed: _OwedPin) -> None:
        """Try once more to pin a tracker, if it is still that of the channel's open encounter."""
        async with self._locks[channel_id]:
            row = await self._bot.store.encounters.open_in(channel_id)
            if row and row.tracker_id == owed.message_id:
                await self._pin(row, owed.message_id, owed.tries + 1)

    async def _handle_failure(self, row: EncounterRow, error: Exception) -> None:
        """Deal with a failure to show the tracker.

        A deleted channel has its encounter closed, a missing permission leaves a notice and stops tries for a while,
        and a passing fault is queued for `retry_failed`. Anything else is only logged.
        """
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code in _CHANNEL_GONE:
            self._bot.dispatch("channel_gone", row.channel_id)
        elif code in _THREAD_SHUT:
            log.info("Thread %s is shut; its tracker waits for the next command", row.channel_id)
        elif isinstance(error, discord.Forbidden):
            self._barred[row.channel_id] = self._bot.engine.now() + _BARRED_SECONDS
            await self._warn(row, "post", _CANNOT_POST)
        else:
            log.warning("Could not draw the tracker in channel %s: %s", row.channel_id, error)
            if _will_pass(error):
                self._failed.add(row.channel_id)

    async def _warn(self, row: EncounterRow, subject: _NoticeSubject, text: str) -> None:
        """Leave a notice for the channel's next user, once for each subject in an encounter."""
        if await self._bot.store.encounters.first_warning(row, subject):
            self._notices[row.channel_id] = _Notice(subject, text)

    def _message(self, row: EncounterRow, message_id: int) -> discord.PartialMessage:
        """Return a handle on a message in the encounter's channel, without asking Discord for it."""
        # By id, since an archived thread is not in the cache.
        return self._bot.get_partial_messageable(row.channel_id, guild_id=row.guild_id).get_partial_message(message_id)


def _will_pass(error: Exception) -> bool:
    """Whether a failed call is worth another try: it met a rate limit, an outage or a broken connection."""
    return not isinstance(error, discord.HTTPException) or error.status >= 429


def trackers_of(bot: Snapfire) -> Trackers:
    """Return the bot's one keeper of trackers, making it on first use."""
    return bot.service(Trackers)
