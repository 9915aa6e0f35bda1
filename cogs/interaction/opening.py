"""Opening and closing an encounter, where the tracker comes and goes with it."""

from contextlib import suppress

from bot import journeys
from bot.engine import Damaged, Done
from bot.threads import off_loop
from cogs.draw.message import Message
from cogs.interaction import venues
from cogs.interaction.playing import announce, caller_of, load_encounter
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from rules.engine.scene import AnyScene
from rules.games.registry import find_ruleset
from rules.requests.settings import new_scene, opening_report
from rules.requests.threads import take_after
from rules.text.refusal import Refusal


async def open_encounter(interaction: Interaction, rules: str | None, name: str | None, range: str | None) -> None:
    """Open an encounter with the caller as its referee, announce it, and post its tracker.

    In a thread whose channel has an encounter, `rules` defaults to that encounter's. If the two then have the same
    rules, the new one also takes its options, clock, range and absences. Refuses if one is open here already.
    """
    engine = interaction.client.engine
    caller = caller_of(interaction)
    parent = await _parent_scene(interaction)
    ruleset = parent.rules if parent and rules is None else await off_loop(find_ruleset, rules)
    scene = new_scene(ruleset, await engine.catalogues.of(caller.guild_id, ruleset), caller.user, name, range)
    scene.encounter.in_private_thread = venues.in_private_thread(interaction)
    report = opening_report(scene)
    if parent:
        take_after(parent, scene, report, caller.user)
    await announce_with_tracker(interaction, await engine.open(caller, scene, report))


async def _parent_scene(interaction: Interaction) -> AnyScene | None:
    """Return the scene open in this thread's parent channel. None outside a thread, or if it has none or is damaged."""
    if (parent_id := venues.parent_id(interaction)) is not None:
        with suppress(Damaged):
            if loaded := await interaction.client.engine.peek(parent_id):
                return loaded.scene
    return None


async def announce_with_tracker(interaction: Interaction, done: Done) -> None:
    """Announce an encounter that has just been opened, and post and pin its tracker.

    The caller is told privately of any trouble with that.
    """
    trackers = trackers_of(interaction.client)
    await announce(interaction, done, track=False)
    await trackers.repost(done.channel_id)
    if notice := trackers.take_notice(interaction):
        await reply_to(interaction).private(Message(notice))


async def repost_tracker(interaction: Interaction) -> None:
    """Post and pin a new tracker in place of the old, and tell the caller privately how that went.

    Refuses if no encounter is open.
    """
    channel_id = (await load_encounter(interaction)).row.channel_id
    trackers = trackers_of(interaction.client)
    posted = await trackers.repost(channel_id)
    notice = trackers.take_notice(interaction)
    if not (posted or notice):
        raise Refusal("I could not post the tracker. I need View Channel and Send Messages (or in Threads).")
    # Not as a refusal, whose text is escaped: a notice may hold a link.
    sign = "" if posted else "⚠️ "
    await reply_to(interaction).private(Message(sign + (notice or "The tracker is posted.")))


async def close(interaction: Interaction) -> None:
    """Close the channel's encounter, announce it, send home those who were brought to it, and unpin its tracker.

    Refuses if none is open, or the caller is neither a referee nor a member with Manage Server. A damaged encounter is
    set aside unchanged, and only a member with Manage Server may do that.
    """
    bot = interaction.client
    caller = caller_of(interaction)
    row = await bot.engine.row_for(caller)
    try:
        done = await journeys.close(bot.engine, caller, venues.venue_here(interaction, row))
        await announce(interaction, done, track=False)
    except Damaged:
        if not caller.manager:
            raise
        await bot.store.encounters.abandon(row.id, bot.engine.now())
        await reply_to(interaction).public(Message("The damaged encounter is set aside, unchanged, for 30 days."))
    await trackers_of(bot).retire(row)
