"""Carrying an encounter from one place to another, as a file."""

import discord

from bot.threads import off_loop
from cogs.draw.message import File, Message
from cogs.draw.text import bold, escaped
from cogs.interaction.files import read_attachment
from cogs.interaction.opening import announce_with_tracker
from cogs.interaction.playing import caller_of, look
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.venues import in_private_thread
from rules.engine.presence import departed
from rules.files.encounters.export import export_file
from rules.files.encounters.reading import read_export, restore
from rules.text.names import listed

_WHOLE = "This is all of it, secrets included. /encounter import opens it again, in any channel."
_PARTIAL = "This is a partial export: it holds only what you can see. A referee's export is whole."


async def send_export(interaction: Interaction) -> None:
    scene = (await look(interaction)).scene
    viewer = scene.viewer(interaction.user.id)
    name, data = await off_loop(export_file, scene, viewer)
    content = f"{bold(escaped(scene.encounter.name))}\n{_WHOLE if viewer.referee else _PARTIAL}"
    if absent := list(departed(scene, viewer)):
        content += f"\n-# In other channels, and so not in the file: {escaped(listed(absent))}."
    await reply_to(interaction).private(Message(content, files=[File(name, data)]))


async def open_export(interaction: Interaction, file: discord.Attachment) -> None:
    """It never takes the place of an open encounter, which the engine refuses."""
    engine, caller = interaction.client.engine, caller_of(interaction)
    export = await off_loop(read_export, await read_attachment(file))
    catalogue = await engine.catalogues.of(caller.guild_id, export.rules)
    scene, report = await off_loop(restore, export, catalogue, caller.user)
    scene.encounter.in_private_thread = in_private_thread(interaction)
    done = await engine.open(caller, scene, report)
    await announce_with_tracker(interaction, done)
