"""`/privacy`, and forgetting servers that the bot has left."""

import json

import discord
from discord import ButtonStyle, app_commands

from bot import privacy
from bot.client import Snapfire
from bot.store.encounters import KEPT_DAYS
from cogs.draw.message import File, Message, Press
from cogs.interaction.handlers import EVERYWHERE, Cog, PressHandler, handler
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of

_POLICY = f"""### What Snapfire keeps
- Your Discord id, with the macros and characters that you save.
- In an encounter: your id and display name, your combatants, what you did and when, and earlier states for undo.
- The ids of servers, channels and trackers, and a server's own gear.

It reads no messages, and keeps nothing of an ordinary `/roll`. It uses this only to run your games, and neither sells \
nor shares it. Whoever hosts this copy of the bot can read its database and backups.

A closed encounter is deleted after {KEPT_DAYS} days, and all of a server's data {KEPT_DAYS} days after the bot \
leaves it. `/privacy export` gives you your data, and `/privacy delete` erases it."""

_WARNING = """### Erase your data from every server?
This deletes your macros, saved characters, combatants and log entries, and ends your refereeing. \
Those encounters lose their undo history. It cannot be undone; `/privacy export` gives you a copy first."""


class Privacy(Cog):
    group = app_commands.Group(name="privacy", description="What Snapfire keeps about you", **EVERYWHERE)

    def presses(self) -> dict[str, PressHandler]:
        return {"erase-me": self._erase}

    @group.command(description="What is kept, why, and for how long")
    @handler()
    async def policy(self, interaction: Interaction) -> None:
        await reply_to(interaction).private(Message(_POLICY))

    @group.command(description="All that is kept about you, as a file")
    @handler()
    async def export(self, interaction: Interaction) -> None:
        data = json.dumps(await privacy.export_user(self.bot.engine, interaction.user.id), indent=1, ensure_ascii=False)
        await reply_to(interaction).private(Message("Your data.", files=[File("my-data.json", data.encode())]))

    @group.command(description="Erase all that is kept about you")
    @handler()
    async def delete(self, interaction: Interaction) -> None:
        await reply_to(interaction).private(
            Message(_WARNING, [[Press("erase-me").button("Erase", ButtonStyle.danger)]])
        )

    async def _erase(self, interaction: Interaction, press: Press) -> None:
        for row in await privacy.erase_user(self.bot.engine, interaction.user.id):
            trackers_of(self.bot).refresh(row.channel_id)
        await reply_to(interaction).update(Message("Your data is erased. Messages already on Discord stay there."))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.store.departures.left(guild.id, self.bot.engine.now())

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        await self.bot.store.departures.returned(guild.id)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Discord does not say which servers removed the bot while it was off."""
        for guild_id in await self.bot.store.departures.servers_with_data():
            if self.bot.serves(guild_id) and self.bot.get_guild(guild_id) is None:
                await self.bot.store.departures.left(guild_id, self.bot.engine.now())


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Privacy(bot))
