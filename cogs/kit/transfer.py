"""Carrying an encounter, or its party, from one place to another."""

import discord

from cogs.kit.reply import Interaction


async def send_export(interaction: Interaction) -> None:
    raise NotImplementedError


async def open_export(interaction: Interaction, file: discord.Attachment) -> None:
    raise NotImplementedError


async def bring_party(interaction: Interaction, channel_id: int) -> None:
    raise NotImplementedError
