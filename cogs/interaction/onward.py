"""The next step, for a refusal or a private answer that pushes the ping off a phone's screen."""

from contextlib import suppress

from bot.store import StoreError
from bot.threads import off_loop
from cogs.draw.steps import ControlRows, own_rows
from cogs.interaction.reply import Interaction
from cogs.interaction.venues import table_id
from rules.text.refusal import Refusal


async def onward_rows(interaction: Interaction) -> ControlRows:
    """Draw the buttons that the caller can press now, in a fight or an adventure.

    A refusal or a database fault gives none.
    """
    with suppress(Refusal, StoreError):
        loaded = await interaction.client.engine.peek(table_id(interaction) or 0) if interaction.guild_id else None
        if loaded and (loaded.scene.turn or loaded.scene.encounter.waiting or loaded.scene.encounter.adventure):
            return await off_loop(own_rows, loaded.scene, loaded.row.id, loaded.scene.viewer(interaction.user.id))
    return []
