"""Channels and threads: what each is called elsewhere, and when a thread plays on its parent's encounter."""

from typing import Any

import discord

from bot.store.encounters import EncounterRow
from cogs.draw.message import Press
from cogs.interaction.reply import Interaction, payload
from cogs.interaction.typed import storable
from rules.engine.whereabouts import Venue

# The commands that work on the parent's encounter, in a public thread that has none of its own.
_BORROWING = ("say", "check", "give", "sheet", "status", "encounter log")
_THREADS = (discord.ChannelType.public_thread, discord.ChannelType.private_thread, discord.ChannelType.news_thread)


def venue_of(row: EncounterRow, name: str | None, kind: discord.ChannelType | None) -> Venue:
    """Make the `Venue` by which other channels know an encounter: its id, its channel, and a label such as `#docks`.

    A private thread's name is itself private, so its label is `a private thread`. With no name it is `another channel`.
    """
    venue = Venue(encounter=row.id, channel=row.channel_id, label="another channel", is_thread=kind in _THREADS)
    if kind is discord.ChannelType.private_thread:
        venue.label = "a private thread"
        venue.is_private = True
    elif name:
        venue.label = f"#{storable(name)}"
    return venue


def venue_here(interaction: Interaction, row: EncounterRow) -> Venue:
    """Make the `Venue` of the row's encounter, labelled after the channel that the interaction came from."""
    channel = interaction.channel
    return venue_of(row, getattr(channel, "name", None), channel.type if channel else None)


def picked_channel(interaction: Interaction, channel_id: int) -> dict[str, Any]:
    """Return the raw data that Discord sent about a channel picked in an option: its name, type and permissions.

    It is empty if there is none. The cache is not used, since an archived thread is not in it.
    """
    channels: dict[str, dict[str, Any]] = payload(interaction).get("resolved", {}).get("channels", {})
    return channels.get(str(channel_id), {})


def parent_id(interaction: Interaction) -> int | None:
    """Return the id of the channel that the interaction's thread belongs to, or None outside a thread."""
    return interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None


def in_private_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


async def choose_encounter_channel(interaction: Interaction) -> None:
    """Note on the interaction whether it works on the parent channel's encounter, for `encounter_channel_id`.

    In a public thread, a button drawn for the parent's open encounter does. So do the commands in `_BORROWING`, if the
    thread has no encounter of its own. A private thread never does, since its posts would go in a log that others read.
    """
    parent = parent_id(interaction)
    if parent is None or interaction.channel_id is None or in_private_thread(interaction):
        return
    press = Press.read(payload(interaction).get("custom_id", ""))
    if not (press or (interaction.command and interaction.command.qualified_name in _BORROWING)):
        return
    encounters = interaction.client.store.encounters
    if not (parents := await encounters.open_in(parent)):
        return
    borrows = press.encounter == parents.id if press else not await encounters.open_in(interaction.channel_id)
    if borrows:
        interaction.extras["encounter channel"] = parent


def encounter_channel_id(interaction: Interaction) -> int | None:
    """Return the id of the channel whose encounter the interaction works on.

    That is its own channel, unless `choose_encounter_channel` has chosen the thread's parent.
    """
    borrowed: int | None = interaction.extras.get("encounter channel")
    return borrowed or interaction.channel_id
