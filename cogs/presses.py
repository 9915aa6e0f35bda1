"""Routes every button, menu and modal to the cog that answers its verb, and answers what no command claims."""

import logging

import discord
from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Press
from cogs.interaction.guard import answering
from cogs.interaction.handlers import Cog
from cogs.interaction.reply import Interaction, payload
from cogs.interaction.trackers import trackers_of
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)


class Presses(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answering(interaction, lambda: self._route(interaction))

    async def _route(self, interaction: Interaction) -> None:
        press = Press.read(payload(interaction).get("custom_id", ""))
        cogs = [cog for cog in self.bot.cogs.values() if isinstance(cog, Cog)]
        answer = next((found for cog in cogs if press and (found := cog.presses().get(press.verb))), None)
        if not press or not answer:
            raise Refusal("I do not know that button. Use the slash command instead.")
        try:
            await answer(interaction, press)
        except Refusal:
            # A stale press may mean a stale tracker.
            if press.encounter and interaction.channel_id:
                trackers_of(self.bot).refresh(interaction.channel_id)
            raise


async def _unclaimed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Discord sent a command, or an option, that this version does not have."""

    async def refuse() -> None:
        raise Refusal("I could not read that command; it may have changed. Restart Discord and type it again.")

    log.warning("A command could not be read: %s", error)
    if interaction.type is discord.InteractionType.application_command:
        await answering(interaction, refuse)


async def setup(bot: Snapfire) -> None:
    bot.tree.error(_unclaimed)
    await bot.add_cog(Presses(bot))
