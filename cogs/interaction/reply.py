"""Answering one interaction: at once if that is quick, else with a private deferral that is then completed."""

import asyncio
import gzip
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.client import Snapfire
from cogs.draw.message import File, Message
from cogs.draw.text import CONTENT, clipped, escaped

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Snapfire]

_ALREADY_ANSWERED = 40060
_TOO_LARGE = (40005, 50045)
_MALFORMED = (50035, 50006)
_FILTERED = (200000, 240000)
_NO_PERMISSION = 50013


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._answered = self._thinking = False
        self._turn = asyncio.Lock()
        bot = interaction.client
        self._timer = asyncio.get_running_loop().call_later(bot.pace.defer, lambda: bot.spawn(self.defer()))

    def end(self) -> None:
        self._timer.cancel()

    async def defer(self) -> None:
        """Always privately, since a public deferral could not become a refusal."""
        async with self._turn:
            if not self._answered:
                self.end()
                with suppress(discord.HTTPException):  # Sending then fails too, and is dealt with there.
                    await self._interaction.response.defer(ephemeral=True, thinking=True)
                    self._answered = self._thinking = True

    async def progress(self, text: str) -> None:
        """Show how far slow work has come. The next private message takes its place."""
        await self.defer()
        async with self._turn:
            if self._thinking:
                with suppress(discord.HTTPException):
                    await self._interaction.edit_original_response(**Message(escaped(text)).edits())

    async def refuse(self, cause: str) -> None:
        await self.private(Message(f"⚠️ {escaped(cause)}"))

    async def private(self, message: Message) -> None:
        await self._send(message, private=True)

    async def public(self, message: Message) -> None:
        await self._send(message, private=False)

    async def update(self, message: Message) -> None:
        """Replace the private message whose button or menu was used."""
        async with self._turn:
            if not self._answered:
                self.end()
                await self._interaction.response.edit_message(**message.edits())
                self._answered = True
                return
        await self.private(message)

    async def modal(self, modal: discord.ui.Modal) -> None:
        """It must be the first answer. Its id is a `Press`, by which the submission is routed."""
        async with self._turn:
            self.end()
            modal.stop()
            await self._interaction.response.send_modal(modal)
            self._answered = True

    async def _send(self, message: Message, *, private: bool) -> None:
        async with self._turn:
            self.end()
            message = self._sendable(message)
            try:
                await self._deliver(message, private=private)
            except discord.HTTPException as error:
                if not (second_try := self._fallback(message, error)):
                    raise
                log.warning("Discord refused a reply, so a simpler one was sent: %s", error)
                await self._deliver(second_try, private=private)

    async def _deliver(self, message: Message, *, private: bool) -> None:
        interaction = self._interaction
        if not self._answered:
            await interaction.response.send_message(**message.arguments(), ephemeral=private)
            self._answered = True
            return
        if self._thinking:
            await interaction.edit_original_response(**(message if private else Message("Done.")).edits())
            self._thinking = False
            if private:
                return
        await interaction.followup.send(**message.arguments(), ephemeral=private)

    def _sendable(self, message: Message) -> Message:
        """Compress a file that is over this server's limit."""
        limit = self._interaction.filesize_limit
        if all(len(file.data) <= limit for file in message.files):
            return message
        return replace(message, files=[File(f"{name}.gz", gzip.compress(data)) for name, data, _ in message.files])

    def _fallback(self, message: Message, error: discord.HTTPException) -> Message | None:
        if error.code == _ALREADY_ANSWERED:
            log.warning("An interaction was answered already. Is a second copy of the bot running?")
            self._answered = True
            return message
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


def payload(interaction: Interaction) -> dict[str, Any]:
    """What Discord sent with a press or a modal."""
    return dict(interaction.data or {})


def reply_to(interaction: Interaction) -> Reply:
    """The reply that `answering` began."""
    reply: Reply = interaction.extras["reply"]
    return reply
