"""Running a request for an interaction, and announcing what was committed."""

import json
import logging

from bot.client import Snapfire
from bot.engine import Caller, Done, Loaded
from bot.threads import off_loop
from cogs.draw.message import Message, Press
from cogs.draw.reports import asides_for, lines_message, private_message, public_message
from cogs.interaction.outbox import nonce_of, outbox_of
from cogs.interaction.pictures import add_map_if_due
from cogs.interaction.reply import UNREACHABLE, Interaction, Reply, reply_to
from cogs.interaction.trackers import trackers_of
from cogs.interaction.typed import storable
from cogs.interaction.venues import encounter_channel_id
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
    """Say who made an interaction, and which channel's encounter it works on: in a thread, maybe the parent's.

    A `press` adds the encounter that its button was drawn for, so that a stale button can be refused. Refuses outside a
    server that has the bot.
    """
    channel_id = encounter_channel_id(interaction)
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


async def load_encounter(interaction: Interaction, press: Press | None = None) -> Loaded:
    """Load the channel's encounter for reading. Refuses if there is none, or if `press` was drawn for another."""
    return await interaction.client.engine.load(caller_of(interaction, press))


async def play(interaction: Interaction, request: Request, press: Press | None = None) -> None:
    """Run the request on the channel's encounter, commit it and announce it.

    If it came from a button of a private message, that message is taken away or replaced. Refuses if no encounter is
    open, if `press` was drawn for another one, and whatever the request refuses.
    """
    done = await interaction.client.engine.run(caller_of(interaction, press), request)
    await announce(interaction, done, from_menu=bool(interaction.message and interaction.message.flags.ephemeral))


async def saved_character(interaction: Interaction, typed: str) -> Saved | None:
    """Fetch the caller's saved character that the typed text names, for the ruleset of the channel's encounter.

    One word of a name serves if only one character has it, unless the text names a stock or random character. Returns
    None if there is no such character, or the text has a comma, as a stat line does. Otherwise refuses if no encounter
    is open.
    """
    if "," in typed:
        return None
    caller = caller_of(interaction)
    characters = interaction.client.store.characters
    scene = (await load_encounter(interaction)).scene
    library = (caller.guild_id, caller.user, scene.rules.key)
    names = await characters.names(*library)
    name = exact(typed, names)
    if not (name or exact(typed, scene.catalogue.stock) or asks_for_random(typed)):
        name = only_with_word(typed, names)
    found = await characters.get(*library, name) if name else None
    return Saved(name=found.name, sheet=json.loads(found.sheet)) if found else None


async def announce(interaction: Interaction, done: Done, *, from_menu: bool = False, track: bool = True) -> None:
    """Answer the caller and tell the channel of a change. If the reply fails, the report is posted in the channel.

    The caller is also sent, privately, lines that only they may read, and any notice of trouble with the tracker. With
    `from_menu`, the private menu is taken away or replaced. The map, other channels that the change touched and, with
    `track`, the tracker are brought up to date too.
    """
    bot = interaction.client
    reply = reply_to(interaction)
    outbox = outbox_of(bot)
    interaction.extras["committed"] = True
    if track:
        trackers_of(bot).follow(done)
    tell_other_channels(bot, done)
    with outbox.carrying(done):
        public, private, asides = await off_loop(_draw, done, interaction.user.id)
        try:
            await _answer_caller(reply, private, from_menu=from_menu)
            heard = public is None or await _tell_channel(reply, public, nonce_of(done), from_menu=from_menu)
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
        await add_map_if_due(bot, done, public, reply.amend, may_attach=interaction.app_permissions.attach_files)


async def _answer_caller(reply: Reply, private: Message | None, *, from_menu: bool) -> None:
    """Send the caller's private answer, if there is one.

    With `from_menu` the answer replaces the menu that was pressed, and with no answer that menu is deleted.
    """
    if private and from_menu:
        await reply.update(private)
    elif private:
        await reply.private(private)
    elif from_menu:
        await reply.dismiss()


async def _tell_channel(reply: Reply, public: Message, nonce: str, *, from_menu: bool) -> bool:
    """Send each part of a public message, as a plain post if `from_menu`. Returns whether everybody sees them all."""
    heard = True
    for part, its_nonce in public.parts(nonce):
        if from_menu:
            heard &= await reply.post(part, its_nonce)
        else:
            heard &= await reply.public(part)
    return heard


def tell_other_channels(bot: Snapfire, done: Done) -> None:
    """Post, in the background, what a move between channels did in each channel other than the caller's."""
    for other in done.others:
        bot.spawn(post_unasked(bot, other))


async def post_unasked(bot: Snapfire, done: Done) -> None:
    """Post in its channel a change that answers no command there, mark it as delivered, and update the tracker.

    Nothing is posted if it has no public lines. For an encounter that was closed already, it is only marked. After a
    passing fault it is left unmarked, for the outbox to post later.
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
    """Draw a change as three messages: the public one, the caller's private answer, and asides for the caller.

    Each may be None. The asides are lines that only the caller may read, and never come with a private answer.
    """
    viewer = done.scene.viewer(user)
    public = public_message(done)
    if done.report.private or public is None:
        return public, private_message(done, viewer), None
    asides = asides_for(done, viewer, public)
    return public, None, lines_message(asides) if asides else None
