"""The next step, for a refusal or a private answer that pushes the ping off a phone's screen."""

from contextlib import suppress

from bot.store import StoreError
from bot.threads import off_loop
from cogs.draw.steps import ControlRows, own_rows
from cogs.interaction.reply import Interaction
from cogs.interaction.venues import encounter_channel_id
from rules.text.refusal import Refusal


async def onward_rows(interaction: Interaction) -> ControlRows:
    """Draw the buttons for the caller's next steps in the channel's encounter, to go under a private message.

    There are none unless the encounter is in a fight, has a hit waiting or is an adventure. If it cannot be read there
    are none either, and nothing is raised.
    """
    if not interaction.guild_id:
        return []
    with suppress(Refusal, StoreError):
        if loaded := await interaction.client.engine.peek(encounter_channel_id(interaction) or 0):
            row, scene = loaded
            if scene.turn or scene.encounter.waiting or scene.encounter.adventure:
                return await off_loop(own_rows, scene, row.id, scene.viewer(interaction.user.id))
    return []
