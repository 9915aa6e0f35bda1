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
        """Hand a press or a submitted form to the cog that answers its verb. Refuses an unknown verb.

        If that cog refuses a press on an encounter, the tracker is brought up to date. A refused form is answered here,
        with a button to correct it, and an accepted one is forgotten, so that it next opens empty.
        """
        press = Press.read(payload(interaction).get("custom_id", ""))
        answer = self._handler_for(press.verb) if press else None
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

    def _handler_for(self, verb: str) -> PressHandler | None:
        """Find the handler that some cog has for this verb, or None if no cog answers it."""
        for cog in self.bot.cogs.values():
            if isinstance(cog, Cog) and (handler := cog.presses().get(verb)):
                return handler
        return None


async def _unclaimed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Log a command that could not be read, and tell its user that it may have changed.

    That happens when Discord sends a command or an option that this version does not have.
    """

    async def refuse() -> None:
        raise Refusal("I could not read that command; it may have changed. Restart Discord and type it again.")

    log.warning("A command could not be read: %s", error)
    if interaction.type is discord.InteractionType.application_command:
        await answering(interaction, refuse)


async def setup(bot: Snapfire) -> None:
    """Add the cog that routes presses, and make `_unclaimed` the handler of the command tree's errors."""
    bot.tree.error(_unclaimed)
    await bot.add_cog(Presses(bot))
