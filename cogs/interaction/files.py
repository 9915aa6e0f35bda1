"""Fetching a file that somebody attached."""

import discord

from bot.threads import off_loop
from cogs.interaction.reply import UNREACHABLE, Interaction
from cogs.interaction.workers import workers_of
from rules.files.decoding import decode
from rules.files.workbooks import Tabs, is_workbook, read_workbook
from rules.text import limits
from rules.text.refusal import Refusal


async def read_attachment(file: discord.Attachment, limit: int = limits.FILE_BYTES) -> bytes:
    """Download an attached file. Refuses one of over `limit` bytes before it is fetched, and a failed download."""
    if file.size > limit:
        raise Refusal(f"That file has {file.size:,} bytes, and the limit is {limit / 1e6:g} MB. Send a smaller one.")
    try:
        return await file.read()
    except UNREACHABLE:
        raise Refusal("I could not download that file from Discord, so nothing was changed. Send it again.") from None


async def attached_tabs(interaction: Interaction, file: discord.Attachment) -> Tabs:
    """Download a file and return the text of each tab of a workbook by name, or a plain file's text under "".

    Refuses a file that is too large or cannot be fetched.
    """
    data = await read_attachment(file)
    if not is_workbook(data):
        return {"": await off_loop(decode, data)}
    readers = workers_of(interaction.client).files
    with readers.place_for(interaction.user.id):
        return await readers.call(read_workbook, data)
