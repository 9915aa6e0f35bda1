"""Routes every button, menu and modal to the cog that answers its verb, and answers what no command claims."""

import logging

import discord
from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Press
from cogs.interaction.forms import forget_form, refusal_of_form, reopen_form
from cogs.interaction.guard import answering
from cogs.interaction.handlers import Cog, PressHandler
from cogs.interaction.reply import Interaction, payload, reply_to
from cogs.interaction.trackers import trackers_of
from rules.dice import DiceError
from rules.text.refusal import NO_LONGER_DRAWN, Refusal

log = logging.getLogger(__name__)


class Presses(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a button press, menu pick or submitted form to its handler. Other interactions are ignored."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answering(interaction, lambda: self._route(interaction))

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the button that reopens a form."""
        return {"form": reopen_form}

    async def _route(self, interaction: Interaction) -> None:
        """Hand a press to the cog that answers its verb. Refuses an unknown verb. After a refusal, the encounter's
        tracker is redrawn and a form is offered for correction.
        """
        press = Press.read(payload(interaction).get("custom_id", ""))
        cogs = [cog for cog in self.bot.cogs.values() if isinstance(cog, Cog)]
        answer = next((found for cog in cogs if press and (found := cog.presses().get(press.verb))), None)
        if not press or not answer:
            raise Refusal(NO_LONGER_DRAWN)
        is_form = interaction.type is discord.InteractionType.modal_submit
        try:
            await answer(interaction, press)
        except (Refusal, DiceError) as refusal:
            # A stale press may mean a stale tracker.
            if press.encounter and interaction.channel_id:
                trackers_of(self.bot).refresh(interaction.channel_id)
            if not is_form:
                raise
            await reply_to(interaction).private(refusal_of_form(interaction, str(refusal)))
        else:
            if is_form:
                forget_form(interaction)


async def _unclaimed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command or option that Discord sent but this version does not have."""

    async def refuse() -> None:
        raise Refusal("I could not read that command; it may have changed. Restart Discord and type it again.")

    log.warning("A command could not be read: %s", error)
    if interaction.type is discord.InteractionType.application_command:
        await answering(interaction, refuse)


async def setup(bot: Snapfire) -> None:
    bot.tree.error(_unclaimed)
    await bot.add_cog(Presses(bot))
