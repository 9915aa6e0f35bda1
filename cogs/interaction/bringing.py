"""`/encounter bring`: finding the encounter that a party comes from, and moving or copying it."""

import discord

from bot import journeys
from bot.engine import Loaded
from bot.threads import off_loop
from cogs.draw.message import Press
from cogs.interaction import venues
from cogs.interaction.playing import announce, caller_of, load_encounter, play
from cogs.interaction.reply import Interaction
from rules.engine.scene import AnyScene
from rules.engine.whereabouts import Venue
from rules.requests import itinerary
from rules.requests.bring import Bring
from rules.text.refusal import Refusal

_OUT_OF_SIGHT = "You can bring a party only from a channel that you can see, or a private thread that you play in."


async def bring_party(
    interaction: Interaction,
    channel_id: int | None = None,
    who: str | None = None,
    *,
    copy: bool = False,
    press: Press | None = None,
) -> None:
    """Move a party from another channel's encounter into this one, and announce it. Only a referee may.

    `who` is a typed list of names, to bring only those, and `copy` leaves the originals where they are. With no
    `channel_id`, a thread takes the party from its parent channel. Any other channel then fetches back those who have
    left it, and refuses if nobody has left or `copy` is asked for.
    """
    engine = interaction.client.engine
    caller = caller_of(interaction, press)
    row, scene = await load_encounter(interaction, press)
    itinerary.require_referee_here(scene, caller.user)
    here = venues.venue_here(interaction, row)
    if channel_id is not None:
        source, venue = await _picked_source(interaction, channel_id)
    elif (parent := venues.parent_id(interaction)) is not None:
        source, venue = await _parent_source(interaction, parent)
    elif scene.encounter.departures and not copy:
        await announce(interaction, await journeys.recall(engine, caller, here, who))
        return
    else:
        raise Refusal("Say where the party comes from, with the option channel.")
    if copy:
        named = await off_loop(itinerary.named_in, source.scene, caller.user, who) if who else []
        chosen = [piece.id for piece in named] if named else None
        await play(interaction, Bring(source=source.scene, chosen=chosen))
        return
    await announce(interaction, await journeys.bring(engine, caller, here, venue, who))


async def _picked_source(interaction: Interaction, channel_id: int) -> tuple[Loaded, Venue]:
    """Load the open or last closed encounter of the channel in the option, and return it with its venue.

    Refuses a channel that has none, and one that the caller cannot see. A private thread is refused too, unless the
    caller has Manage Threads, or referees or plays in its encounter.
    """
    channel = venues.picked_channel(interaction, channel_id)
    allowed = discord.Permissions(int(channel.get("permissions", 0)))
    if not (allowed.view_channel or allowed.administrator):
        raise Refusal(_OUT_OF_SIGHT)
    source = await _latest_in(interaction, channel_id)
    kind = discord.enums.try_enum(discord.ChannelType, channel.get("type"))
    # A private thread has its parent's permissions, which do not say who is in it.
    may_enter = allowed.manage_threads or allowed.administrator
    is_member = source is not None and _referees_or_plays(source.scene, interaction.user.id)
    if kind is discord.ChannelType.private_thread and not (may_enter or is_member):
        raise Refusal(_OUT_OF_SIGHT)
    if not source:
        if channel_id == interaction.channel_id:
            raise Refusal("That is this channel, and no earlier encounter is kept here. Pick another.")
        raise Refusal("That channel has no encounter, open or recently closed.")
    return source, venues.venue_of(source.row, channel.get("name"), kind)


async def _parent_source(interaction: Interaction, parent_id: int) -> tuple[Loaded, Venue]:
    """Load the open or last closed encounter of a thread's parent channel, and return it with its venue.

    Refuses if there is none. No permission is checked, since all in a thread can see its parent.
    """
    if not (source := await _latest_in(interaction, parent_id)):
        raise Refusal(
            "This thread's channel has no encounter. Say where the party comes from, with the option channel."
        )
    parent = interaction.client.get_channel(parent_id)
    return source, venues.venue_of(source.row, getattr(parent, "name", None), None)


async def _latest_in(interaction: Interaction, channel_id: int) -> Loaded | None:
    """Load the encounter that is open in a channel, or else the last closed there. None if this server has neither.

    In the caller's own channel only a closed one counts.
    """
    engine = interaction.client.engine
    caller = caller_of(interaction)
    row = None if channel_id == caller.channel_id else await engine.store.encounters.open_in(channel_id)
    row = row or await engine.store.encounters.last_closed_in(channel_id)
    if not row or row.guild_id != caller.guild_id:
        return None
    return Loaded(row, await engine.scene_of(row, row.document))


def _referees_or_plays(scene: AnyScene, user: int) -> bool:
    """Whether the user referees the encounter or plays one of its combatants."""
    return user in scene.encounter.referees or any(who.controller == user for who in scene.combatants)
