"""Carrying an encounter, or its party, from one place to another."""

import discord

from bot.threads import off_loop
from cogs.draw.message import File, Message
from cogs.draw.text import bold, escaped
from cogs.interaction.files import read_attachment
from cogs.interaction.opening import announce_with_tracker
from cogs.interaction.playing import caller_of, look, play
from cogs.interaction.reply import Interaction, payload, reply_to
from rules.engine.scene import AnyScene
from rules.files.encounters.bring import Bring
from rules.files.encounters.export import export_file
from rules.files.encounters.reading import read_export, restore
from rules.text.refusal import Refusal

_WHOLE = "This is all of it, secrets included. /encounter import opens it again, in any channel."
_PARTIAL = "This is a partial export: it holds only what you can see. A referee's export is whole."
_OUT_OF_SIGHT = "You can bring a party only from a channel that you can see, or a private thread that you play in."


async def send_export(interaction: Interaction) -> None:
    scene = (await look(interaction)).scene
    viewer = scene.viewer(interaction.user.id)
    name, data = await off_loop(export_file, scene, viewer)
    content = f"{bold(escaped(scene.encounter.name))}\n{_WHOLE if viewer.referee else _PARTIAL}"
    await reply_to(interaction).private(Message(content, files=[File(name, data)]))


async def open_export(interaction: Interaction, file: discord.Attachment) -> None:
    """It never takes the place of an open encounter, which the engine refuses."""
    engine, caller = interaction.client.engine, caller_of(interaction)
    export = await off_loop(read_export, await read_attachment(file))
    catalogue = await engine.catalogues.of(caller.guild_id, export.rules)
    scene, report = await off_loop(restore, export, catalogue, caller.user)
    done = await engine.open(caller, scene, report)
    await announce_with_tracker(interaction, done)


async def bring_party(interaction: Interaction, channel_id: int) -> None:
    await look(interaction)  # With no encounter here, that is the first thing to say.
    await play(interaction, Bring(source=await _source(interaction, channel_id)))


async def _source(interaction: Interaction, channel_id: int) -> AnyScene:
    """The encounter there, else the last that was closed. One out of sight is refused as if there were none."""
    channel = payload(interaction).get("resolved", {}).get("channels", {}).get(str(channel_id), {})
    allowed = discord.Permissions(int(channel.get("permissions", 0)))
    if not (allowed.view_channel or allowed.administrator):
        raise Refusal(_OUT_OF_SIGHT)
    engine, caller = interaction.client.engine, caller_of(interaction)
    row = None if channel_id == caller.channel_id else await engine.store.encounters.open_in(channel_id)
    row = row or await engine.store.encounters.last_closed_in(channel_id)
    scene = await engine.scene_of(row, row.document) if row and row.guild_id == caller.guild_id else None
    # A private thread has its parent's permissions, which do not say who is in it.
    private = channel.get("type") == discord.ChannelType.private_thread.value
    if private and not (allowed.manage_threads or allowed.administrator or (scene and _plays_in(scene, caller.user))):
        raise Refusal(_OUT_OF_SIGHT)
    if not scene:
        if channel_id == caller.channel_id:
            raise Refusal("That is this channel, and no earlier encounter is kept here. Pick another.")
        raise Refusal("That channel has no encounter, open or recently closed.")
    return scene


def _plays_in(scene: AnyScene, user: int) -> bool:
    return user in scene.encounter.referees or any(who.controller == user for who in scene.combatants)
