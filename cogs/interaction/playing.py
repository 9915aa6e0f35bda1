"""Running a request for an interaction, and announcing what was committed."""

import json
import logging

from bot.client import Snapfire
from bot.engine import Caller, Done, Loaded
from bot.threads import off_loop
from cogs.draw.message import Message, Press
from cogs.draw.reports import asides_for, lines_message, private_message, public_message
from cogs.interaction.outbox import nonce_of, outbox_of
from cogs.interaction.pictures import illustrate
from cogs.interaction.reply import UNREACHABLE, Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from cogs.interaction.typed import storable
from cogs.interaction.venues import table_id
from rules.requests.base import Request
from rules.requests.roster import Saved
from rules.sheets.recipes import asks_for_random
from rules.text.names import exact, only_with_word
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)


def is_installed(interaction: Interaction) -> bool:
    """Whether the bot is in this server. A user who added it to their own account can call it from anywhere."""
    return bool(interaction.guild_id) and (interaction.is_guild_integration() or not interaction.is_user_integration())


def caller_of(interaction: Interaction, press: Press | None = None) -> Caller:
    """Say who made an interaction, and in which channel. Refuses outside a server that has the bot.

    A `press` adds the encounter that its button was drawn for, so that a stale button can be refused.
    """
    channel_id = table_id(interaction)
    if interaction.guild_id is None or channel_id is None or not is_installed(interaction):
        raise Refusal(
            "That needs an encounter, and so a server that has Snapfire installed. Here you have /roll (with "
            "secret: self for your eyes only), /macro and /odds roll."
        )
    user = interaction.user
    manager = interaction.permissions.manage_guild or interaction.permissions.administrator
    name = storable(user.display_name)
    drawn_for = press.encounter if press else None
    return Caller(interaction.guild_id, channel_id, user.id, name, interaction.id, manager, drawn_for)


async def look(interaction: Interaction, press: Press | None = None) -> Loaded:
    """Load the channel's encounter for reading, or refuse if there is none."""
    return await interaction.client.engine.load(caller_of(interaction, press))


async def play(interaction: Interaction, request: Request, press: Press | None = None) -> None:
    """Run the request and announce it. A private message whose button was pressed has served, and is taken away."""
    done = await interaction.client.engine.run(caller_of(interaction, press), request)
    await announce(interaction, done, from_menu=bool(interaction.message and interaction.message.flags.ephemeral))


async def saved_character(interaction: Interaction, typed: str) -> Saved | None:
    """The caller's saved character of that name for this channel's ruleset, or the only one with that word. None if
    there is none, or the text is a stat line.
    """
    if "," in typed:
        return None
    caller = caller_of(interaction)
    characters = interaction.client.store.characters
    scene = (await look(interaction)).scene
    library = (caller.guild_id, caller.user, scene.rules.key)
    names = await characters.names(*library)
    name = exact(typed, names)
    if not (name or exact(typed, scene.catalogue.stock) or asks_for_random(typed)):
        name = only_with_word(typed, names)
    found = await characters.get(*library, name) if name else None
    return Saved(name=found.name, sheet=json.loads(found.sheet)) if found else None


async def announce(interaction: Interaction, done: Done, *, from_menu: bool = False, track: bool = True) -> None:
    """Answer the caller and tell the channel of a change. If Discord will not take that, it is posted another way.

    With `from_menu`, the private menu is taken away or replaced. The map, other channels that the change touched and,
    with `track`, the tracker are brought up to date too.
    """
    bot = interaction.client
    reply = reply_to(interaction)
    outbox = outbox_of(interaction.client)
    interaction.extras["committed"] = True
    if track:
        trackers_of(bot).follow(done)
    tell_other_channels(bot, done)
    with outbox.carrying(done):
        public, private, asides = await off_loop(_draw, done, interaction.user.id)
        try:
            if private:
                if from_menu:
                    await reply.update(private)
                else:
                    await reply.private(private)
            elif from_menu:
                await reply.dismiss()
            heard = True
            for part, nonce in public.parts(nonce_of(done)) if public else ():
                if from_menu:
                    heard &= await reply.post(part, nonce)
                else:
                    heard &= await reply.public(part)
        except UNREACHABLE as error:
            log.warning("A reply failed after its action was committed, so it is posted in the channel: %s", error)
            await outbox.post_late(done, interaction.user.id, interaction.id)
            return
        if public and not heard:
            await outbox.post(done, public)
        else:
            outbox.delivered(done)
    if asides:
        await reply.private(asides)
    if notice := trackers_of(bot).take_notice(interaction):
        await reply.private(Message(notice))
    if public and heard:
        await illustrate(bot, done, public, reply.amend, may_attach=interaction.app_permissions.attach_files)


def tell_other_channels(bot: Snapfire, done: Done) -> None:
    """Report a move between channels in those where it was not asked for. Each goes at its own pace."""
    for other in done.others:
        bot.spawn(post_unasked(bot, other))


async def post_unasked(bot: Snapfire, done: Done) -> None:
    """Post in its channel a change that answers no command there, and bring the tracker up to date.

    A change to an encounter that was closed already is only marked as delivered.
    """
    outbox = outbox_of(bot)
    is_heard = done.is_open or done.report.closes
    if is_heard:
        trackers_of(bot).follow(done)
    with outbox.carrying(done):
        if is_heard and (message := await off_loop(public_message, done)):
            await outbox.post(done, message)
        else:
            outbox.delivered(done)


def _draw(done: Done, user: int) -> tuple[Message | None, Message | None, Message | None]:
    """Draw a change's public message, the caller's private answer, and any asides for the caller. Each may be None."""
    viewer = done.scene.viewer(user)
    public = public_message(done)
    if done.report.private or public is None:
        return public, private_message(done, viewer), None
    asides = asides_for(done, viewer, public)
    return public, None, lines_message(asides) if asides else None
