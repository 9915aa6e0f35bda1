"""Noting which servers the bot has left, so that their data is deleted in time, and no other's."""

import logging

import discord

from bot.client import Snapfire
from bot.store import StoreError
from cogs.interaction.handlers import Cog
from cogs.interaction.playing import is_installed
from cogs.interaction.reply import Interaction

log = logging.getLogger(__name__)


class DepartureWatch(Cog):
    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._present: set[int] = set()  # Servers that are known to have no departure stored.

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Record that the bot has been removed from a server, whose data is then deleted after `KEPT_DAYS`."""
        await self._left(guild.id)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        """Clear the record that the bot left this server, so that its data is kept."""
        await self.bot.store.departures.returned(guild.id)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Note the servers that removed the bot while it was off, which Discord does not announce."""
        for guild_id in await self.bot.store.departures.servers_with_data():
            if self.bot.serves(guild_id) and self.bot.get_guild(guild_id) is None:
                await self._left(guild_id)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Clear any record that the bot left the server that an interaction comes from, so that its data is kept.

        A server may have the commands without the bot's user. A call through a user's own installation does not count.
        The store is asked once for each server, and again only after a departure or a failure, which is just logged.
        """
        guild_id = interaction.guild_id
        if guild_id is None or guild_id in self._present or not is_installed(interaction):
            return
        self._present.add(guild_id)
        try:
            await self.bot.store.departures.returned(guild_id)
        except StoreError as error:
            self._present.discard(guild_id)
            log.warning("The departure of server %s is cleared at its next command, not now: %s", guild_id, error)

    async def _left(self, guild_id: int) -> None:
        """Store the time at which the bot left a server, and stop counting the server as present."""
        await self.bot.store.departures.left(guild_id, self.bot.engine.now())
        self._present.discard(guild_id)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(DepartureWatch(bot))
