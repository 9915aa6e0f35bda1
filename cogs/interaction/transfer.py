"""Carrying an encounter from one place to another, as a file."""

import discord

from bot.store.backgrounds import picture_id
from bot.threads import off_loop
from cogs.draw.message import File, Message
from cogs.draw.text import bold, escaped
from cogs.interaction.files import read_attachment
from cogs.interaction.opening import announce_with_tracker
from cogs.interaction.playing import caller_of, load_encounter
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.venues import in_private_thread
from cogs.interaction.workers import workers_of
from rules.engine.presence import departed
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene
from rules.files.encounters.export import export_file
from rules.files.encounters.reading import read_export, restore
from rules.files.maps.art import check_shrunk
from rules.text import limits
from rules.text.names import listed

_WHOLE = "This is all of it, secrets included. /encounter import opens it again, in any channel."
_NO_PICTURE = (
    "The picture behind its map is neither in the file nor kept in this server, so the map is drawn without it."
)
_PARTIAL = "This is a partial export: it holds only what you can see. A referee's export is whole."


async def send_export(interaction: Interaction) -> None:
    """Send the caller the encounter as a file, privately, with only what they may see. Refuses if none is open."""
    scene = (await load_encounter(interaction)).scene
    viewer = scene.viewer(interaction.user.id)
    picture = None
    if viewer.referee and (board := scene.encounter.map):  # A player may not see what is under the fog.
        picture = await interaction.client.store.backgrounds.get(caller_of(interaction).guild_id, board.background)
    name, data = await off_loop(export_file, scene, viewer, picture)
    content = f"{bold(escaped(scene.encounter.name))}\n{_WHOLE if viewer.referee else _PARTIAL}"
    if absent := list(departed(scene, viewer)):
        content += f"\n-# In other channels, and so not in the file: {escaped(listed(absent))}."
    await reply_to(interaction).private(Message(content, files=[File(name, data)]))


async def open_export(interaction: Interaction, file: discord.Attachment) -> None:
    """Open the encounter in an attached file, with the caller as its referee, and post its tracker.

    Refuses if one is open in the channel already.
    """
    engine = interaction.client.engine
    caller = caller_of(interaction)
    export = await off_loop(read_export, await read_attachment(file, limits.UNPACKED_BYTES))
    catalogue = await engine.catalogues.of(caller.guild_id, export.rules)
    scene, report = await off_loop(restore, export, catalogue, caller.user)
    scene.encounter.in_private_thread = in_private_thread(interaction)
    await _settle_background(interaction, scene, report, export.picture)
    done = await engine.open(caller, scene, report, export.picture)
    await announce_with_tracker(interaction, done)


async def _settle_background(interaction: Interaction, scene: AnyScene, report: Report, picture: bytes | None) -> None:
    """Check the picture that came with an imported map, in a worker, and make it the map's background.

    A picture that fails the check is refused. With no picture in the file or in the server's store, or with one for a
    map that has no grid, the background is cleared, and the report gets a note for the referee. A map that names no
    background is left alone.
    """
    bot = interaction.client
    caller = caller_of(interaction)
    board = scene.encounter.map
    if not (board and board.background):
        return
    if picture and board.grid:
        readers = workers_of(bot).files
        with readers.place_for(caller.user):
            await readers.call(check_shrunk, picture, (board.grid.width, board.grid.height))
        board.background = picture_id(picture)
    elif picture or not await bot.store.backgrounds.get(caller.guild_id, board.background):
        board.background = None
        report.lines.append(Line("note", _NO_PICTURE, players=False))
