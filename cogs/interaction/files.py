"""Fetching a file that somebody attached."""

import discord

from cogs.interaction.reply import UNREACHABLE
from rules.text import limits
from rules.text.refusal import Refusal


async def read_attachment(file: discord.Attachment, limit: int = limits.FILE_BYTES) -> bytes:
    """The file's bytes. One past the limit is refused before it is fetched."""
    if file.size > limit:
        raise Refusal(f"That file has {file.size:,} bytes, and the limit is {limit / 1e6:g} MB. Send a smaller one.")
    try:
        return await file.read()
    except UNREACHABLE:
        raise Refusal("I could not download that file from Discord, so nothing was changed. Send it again.") from None
