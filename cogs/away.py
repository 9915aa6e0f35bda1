"""`/away` and `/back`."""

import discord
from discord import app_commands

from bot.client import Snapfire
from cogs.interaction.handlers import Cog, handler
from cogs.interaction.options import Text
from cogs.interaction.playing import play
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import storable
from rules.requests.absence import ComeBack, GoAway
from rules.text.refusal import Refusal


class Away(Cog):
    @app_commands.command(description="Lend your combatants to a friend, or to the bot, until you are back")
    @handler(
        proxy="Who plays them. Default: the bot", until="How long, in real time: 2 h, 3 days. Default: until /back"
    )
    async def away(self, interaction: Interaction, proxy: discord.User | None = None, until: Text = None) -> None:
        """`/away`: lend the caller's combatants to the `proxy`, or to the bot, for the typed time or until `/back`.

        Refuses a proxy that is a bot.
        """
        request = GoAway(now=self.bot.engine.now(), until=until)
        if proxy and proxy.bot:
            raise Refusal("A bot cannot be your proxy. Leave proxy out, and Snapfire plays for you.")
        if proxy:
            request.proxy = proxy.id
            request.proxy_name = storable(proxy.display_name)
        await play(interaction, request)

    @app_commands.command(description="Take your combatants back after /away")
    @handler()
    async def back(self, interaction: Interaction) -> None:
        """`/back`: end the caller's absence, so that they play their combatants again."""
        await play(interaction, ComeBack())


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Away(bot))
