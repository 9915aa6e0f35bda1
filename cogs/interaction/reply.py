"""Answering one interaction: at once if that is quick, else with a private deferral that is then completed."""

import asyncio
import gzip
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

import aiohttp
import discord

from bot.client import Snapfire
from bot.threads import off_loop
from cogs.draw.mentions import with_mentions
from cogs.draw.message import Control, File, Message
from cogs.draw.text import CONTENT, clipped, escaped
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Snapfire]

UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord fails."""

_ALREADY_ANSWERED = 40060  # Mostly by us: Discord can take an answer and say 502, and discord.py then sends it again.
_TOO_LARGE = (40005, 50045)
_MALFORMED = (50035, 50006)
_FILTERED = (200000, 240000)
_NO_PERMISSION = 50013


class Reply:
    """All that is sent in answer to one interaction.

    It knows whether the next message is the first answer or a follow-up.
    """

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._answered = False
        self._thinking: Literal["private", "public"] | None = None  # A deferral that is yet to be filled in.
        self._last: discord.Message | None = None  # The newest public message, unless that is the first answer.
        self._turn = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        # Gives the caller's next step, which goes under any private message that has no buttons of its own.
        self.onward: Callable[[], Awaitable[list[list[Control]]]] | None = None

    async def begin(self) -> bool:
        """Start the timer that defers a slow answer, or defer at once if the interaction is old already.

        Returns False if that deferral fails, which means that the interaction has expired. Discord has then told the
        user that it failed, so the command must not be run.
        """
        bot = self._interaction.client
        stamped = self._interaction.created_at.timestamp()
        now = time.time()
        if (age := bot.lateness.age(stamped, now)) is not None:
            wait = max(bot.waits.defer - age, bot.waits.defer / 4)
            self._timer = asyncio.get_running_loop().call_later(wait, lambda: bot.spawn(self.defer()))
            return True
        await self.defer()
        if self._answered:
            bot.lateness.proved_alive(stamped, now)
        return self._answered

    def end(self) -> None:
        """Cancel the timer that would defer the answer."""
        if self._timer:
            self._timer.cancel()

    async def defer(self) -> None:
        """Show "thinking" to the caller, unless they have had an answer.

        Only the caller sees it, since a public "thinking" could not become a private refusal.
        """
        async with self._turn:
            await self._defer(private=True)

    async def progress(self, message: Message) -> None:
        """Show the caller the message's text in place of "thinking", deferring first if need be.

        The next private message takes its place. Nothing is shown if there has been an answer already.
        """
        await self.defer()
        async with self._turn:
            if self._thinking:
                with suppress(discord.HTTPException):
                    await self._interaction.edit_original_response(**replace(message, files=[]).edits())

    async def refuse(self, cause: str) -> None:
        """Tell the user privately, after a warning sign, why their request was refused."""
        await self.private(Message(f"⚠️ {escaped(cause)}"))

    async def private(self, message: Message, *, leads_on: bool = True) -> None:
        """Send a message that only the caller sees.

        If it has no buttons, it gets those of the caller's next steps, unless `leads_on` is False.
        """
        if leads_on and self.onward and not any(message.rows):
            message = replace(message, rows=await self.onward())
        await self._send(message, private=True)

    async def public(self, message: Message) -> bool:
        """Send a message for the whole channel.

        Returns False if Discord showed it to the caller alone, as it does for a member who may not post there.
        """
        return await self._send(message, private=False)

    async def update(self, message: Message) -> None:
        """Replace the message whose button or menu was used.

        After an earlier answer or a deferral, a new private message is sent instead.
        """
        interaction = self._interaction
        message = self._with_mentions(message)
        async with self._turn:
            if not self._answered:
                self.end()
                with _ignoring_already_answered():
                    if message.files:  # An upload can outlast the 3 s that Discord allows.
                        await interaction.response.defer()
                    else:
                        await interaction.response.edit_message(**message.edits())
                self._answered = True
                if message.files:
                    await interaction.edit_original_response(**message.edits())
                return
        await self.private(message)

    async def dismiss(self) -> None:
        """Answer a press on a private message by deleting that message.

        If the press has been deferred, it is the "thinking" message that is deleted. A failure to delete is ignored.
        """
        async with self._turn:
            if not self._answered:
                self.end()
                with _ignoring_already_answered():
                    await self._interaction.response.defer()
                self._answered = True
            with suppress(*UNREACHABLE):
                if self._thinking:
                    # If a message is deleted while it still says "thinking", Discord refuses every follow-up.
                    await self._interaction.edit_original_response(**Message("Done.").edits())
                    self._thinking = None
                await self._interaction.delete_original_response()

    async def post(self, message: Message, nonce: str) -> bool:
        """Send a public message as a plain post in the channel, and return whether everybody sees it.

        If it has files, or the bot may not post there, it goes through `self.public` instead. This is for a press on a
        private message, whose follow-up others would see as a reply to nothing. Discord drops a second post with the
        same `nonce`.
        """
        interaction = self._interaction
        channel = interaction.channel
        allowed = interaction.app_permissions
        may_post = allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
        if may_post and allowed.view_channel and not message.files and isinstance(channel, discord.abc.Messageable):
            with suppress(discord.Forbidden):
                self._last = await channel.send(**self._with_mentions(message).arguments(), nonce=nonce)
                return True
        return await self.public(message)

    async def amend(self, message: Message) -> None:
        """Edit the newest public message of this reply into `message`."""
        message = self._with_mentions(message)
        async with self._turn:
            if self._last:
                await self._last.edit(**message.edits())
            else:
                await self._interaction.edit_original_response(**message.edits())

    async def modal(self, modal: discord.ui.Modal) -> None:
        """Open a form, which must be the first answer. Refuses if there has been an answer or a deferral.

        Its id is a `Press`, by which the submission is routed.
        """
        async with self._turn:
            if self._answered:
                raise Refusal("I was too slow to open the box. Try again.")
            self.end()
            modal.stop()
            with _ignoring_already_answered():
                await self._interaction.response.send_modal(modal)
            self._answered = True

    async def _defer(self, *, private: bool) -> None:
        """Show "thinking", to the caller alone if `private`, and cancel the timer that would have done so.

        Nothing happens if there has been an answer. A failure to reach Discord is ignored.
        """
        if not self._answered:
            self.end()
            with suppress(*UNREACHABLE):  # Sending then fails too, and is dealt with there.
                with _ignoring_already_answered():
                    deferred = await self._interaction.response.defer(ephemeral=private, thinking=True)
                    private |= bool(deferred and deferred.is_ephemeral())
                self._answered = True
                self._thinking = "private" if private else "public"

    def _with_mentions(self, message: Message) -> Message:
        """Turn the names of commands in a message into mentions that can be tapped."""
        return with_mentions(message, self._interaction.client.mentions)

    async def _send(self, message: Message, *, private: bool) -> bool:
        """Send a message, or a simpler one if Discord refuses it, and return whether everybody sees it.

        Commands in it become mentions. One with files is deferred first, and they are gzipped if too large.
        """
        message = self._with_mentions(message)
        async with self._turn:
            if message.files:
                # An upload can outlast the 3 s. A ping that is edited in notifies nobody, so it goes in a follow-up.
                await self._defer(private=private or bool(message.pings))
                message = await self._within_file_limit(message)
            self.end()
            try:
                return await self._deliver(message, private=private)
            except discord.HTTPException as error:
                if error.code == _ALREADY_ANSWERED:
                    return await self._deliver_unless_taken(message, private=private)
                if not (second_try := self._fallback(message, error)):
                    raise
                log.warning("Discord refused a reply, so a simpler one was sent: %s", error)
                return await self._deliver(second_try, private=private)

    async def _deliver(self, message: Message, *, private: bool) -> bool:
        """Send a message as the first answer, in place of "thinking", or as a follow-up. Return whether it is public.

        If "thinking" is public and the message private, or the reverse, it becomes "Done." and the message follows.
        """
        interaction = self._interaction
        if not self._answered:
            taken = await interaction.response.send_message(**message.arguments(), ephemeral=private)
            self._answered = True
            return not (private or taken.is_ephemeral())
        if self._thinking:
            fits = private == (self._thinking == "private")
            await interaction.edit_original_response(**(message if fits else Message("Done.")).edits())
            self._thinking = None
            if fits:
                return not private
        sent = await interaction.followup.send(**message.arguments(), ephemeral=private, wait=True)
        if not private:
            self._last = sent
        return not (private or sent.flags.ephemeral)

    async def _deliver_unless_taken(self, message: Message, *, private: bool) -> bool:
        """Deliver a message that Discord refused because the interaction had been answered already.

        If that first answer has this message's text, it did arrive, and is not sent again. Returns whether everybody
        sees the message.
        """
        self._answered = True
        with suppress(discord.HTTPException):
            first = await self._interaction.original_response()
            if first.content.split() == clipped(message.content, CONTENT).split():
                return not first.flags.ephemeral
            if first.flags.loading:
                self._thinking = "private" if first.flags.ephemeral else "public"
        log.warning("An interaction was answered already. Is a second copy of the bot running?")
        return await self._deliver(message, private=private)

    async def _within_file_limit(self, message: Message) -> Message:
        """Return the message with all its files gzipped if any is over this server's limit, or else as it is."""
        limit = self._interaction.filesize_limit
        if all(len(file.data) <= limit for file in message.files):
            return message
        files = [File(f"{name}.gz", await off_loop(gzip.compress, data)) for name, data, _ in message.files]
        return replace(message, files=files)

    def _fallback(self, message: Message, error: discord.HTTPException) -> Message | None:
        """Return a simpler message that may get past this error, or None if there is none.

        That is the message without its files, a notice that a filter blocked it, or its bare text cut short.
        """
        if message.files and (error.code in (*_TOO_LARGE, _NO_PERMISSION) or error.status == 413):
            cause = "I lack the permission Attach Files" if error.code == _NO_PERMISSION else "it is too large"
            note = f"\n-# The file is left out: {cause}."
            return replace(message, content=clipped(message.content, CONTENT - len(note)) + note, files=[])
        if error.code in _FILTERED:
            return Message(
                "This server's AutoMod or link filter blocked my reply. Any action went through: see /status."
            )
        if error.code in _MALFORMED:
            return Message(clipped(message.content, 1000) or "Done.", pings=message.pings)
        return None


@contextmanager
def _ignoring_already_answered() -> Iterator[None]:
    """Ignore Discord's error for an interaction that has been answered already."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise


def payload(interaction: Interaction) -> dict[str, Any]:
    """Return the raw data that Discord sent with the interaction, such as a button's id or a form's values."""
    return dict(interaction.data or {})


def reply_to(interaction: Interaction) -> Reply:
    """Return the `Reply` through which this interaction is answered, which `answering` has made."""
    reply: Reply = interaction.extras["reply"]
    return reply
