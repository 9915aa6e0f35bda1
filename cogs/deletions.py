"""Closing the encounter of a channel or thread that has been deleted, so that its visitors go home."""

import discord

from bot import journeys
from bot.client import Snapfire
from bot.engine import Caller
from cogs.interaction.handlers import Cog
from cogs.interaction.outbox import outbox_of
from cogs.interaction.playing import tell_other_channels
from rules.engine.whereabouts import Venue
from rules.text.refusal import Refusal


class Deletions(Cog):
    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """Pass a deleted thread on to `on_channel_gone`."""
        await self.on_channel_gone(event.thread_id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Pass a deleted channel on to `on_channel_gone`."""
        await self.on_channel_gone(channel.id)

    @Cog.listener()
    async def on_channel_gone(self, channel_id: int) -> None:
        """Close a deleted channel's open encounter, if it has one, send its visitors home, and tell their channels.

        If that is refused, the encounter is closed as it stands. The tracker sends this event too, when it finds a
        channel that was deleted while the bot was down.
        """
        engine = self.bot.engine
        if not (row := await engine.store.encounters.open_in(channel_id)):
            return
        venue = Venue(encounter=row.id, channel=channel_id, label="a deleted channel")
        try:
            done = await journeys.close(engine, Caller.bot_in(row), venue, for_good=True)
        except Refusal:
            # It is damaged, or a home is full. /encounter bring can still fetch its visitors while it is kept.
            await engine.store.encounters.abandon(row.id, engine.now())
            return
        outbox_of(self.bot).delivered(done)
        tell_other_channels(self.bot, done)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Deletions(bot))
