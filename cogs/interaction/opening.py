"""Opening and closing an encounter, where the tracker comes and goes with it."""

from bot.engine import Damaged, Done
from cogs.draw.message import Message
from cogs.interaction.playing import announce, caller_of, look
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from rules.text.refusal import Refusal


async def announce_with_tracker(interaction: Interaction, done: Done) -> None:
    trackers = trackers_of(interaction.client)
    await announce(interaction, done, track=False)
    await trackers.repost(done.channel_id)
    if notice := trackers.take_notice(interaction):
        await reply_to(interaction).private(Message(notice))


async def repost_tracker(interaction: Interaction) -> None:
    channel_id, trackers = (await look(interaction)).row.channel_id, trackers_of(interaction.client)
    posted, notice = await trackers.repost(channel_id), trackers.take_notice(interaction)
    if not posted:
        raise Refusal(notice or "I could not post the tracker. I need View Channel and Send Messages (or in Threads).")
    await reply_to(interaction).private(Message(notice or "The tracker is posted."))


async def close(interaction: Interaction) -> None:
    bot, caller = interaction.client, caller_of(interaction)
    row = await bot.store.encounters.open_in(caller.channel_id)
    try:
        await announce(interaction, await bot.engine.close(caller), track=False)
    except Damaged:
        if not (row and caller.manager):
            raise
        await bot.store.encounters.abandon(row.id, bot.engine.now())
        await reply_to(interaction).public(Message("The damaged encounter is set aside, unchanged, for 30 days."))
    if row:
        await trackers_of(bot).retire(row)
