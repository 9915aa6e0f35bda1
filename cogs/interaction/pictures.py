"""Sending the map's picture: to one viewer who asks, and to the channel with a turn's ping."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.client import Snapfire
from bot.engine import Done
from bot.threads import off_loop
from cogs.draw.map.words import alt_text, places_in_brief, who_is_where
from cogs.draw.message import File, Message
from cogs.draw.text import CONTENT, size
from cogs.interaction.reply import UNREACHABLE, Interaction, reply_to
from rules.engine.places.fog import is_foggy
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.views.map import WHOLE, MapView, map_view

log = logging.getLogger(__name__)

_BRIEF = 600  # Characters for the list that stands in for a ping's picture.


async def show_map(interaction: Interaction, scene: AnyScene, around: str | None = None) -> None:
    """Send the caller the map privately, as they may see it: who is where, and a picture if the bot may attach files.

    `around` is the typed name or square to centre it on.
    """
    view = await off_loop(map_view, scene, scene.viewer(interaction.user.id), around)
    bot = interaction.client
    guild_id = interaction.guild_id or 0
    files = [await _picture(bot, guild_id, view)] if interaction.app_permissions.attach_files else []
    note = "" if files else "\n-# With the permission Attach Files, I would draw it."
    await reply_to(interaction).private(Message(who_is_where(view, CONTENT - 100) + note, files=files))


async def show_whole_map(interaction: Interaction, scene: AnyScene) -> None:
    """Send the caller a picture of the whole map privately, as after they have made it or drawn on it.

    Nothing is sent where the bot may not attach files.
    """
    if files := await whole_picture(interaction, scene):
        await reply_to(interaction).private(Message("", files=files))


async def whole_picture(interaction: Interaction, scene: AnyScene) -> list[File]:
    """Draw the whole map as the caller may see it, and return it as a list of one attachment.

    The list is empty where the bot may not attach files.
    """
    if not interaction.app_permissions.attach_files:
        return []
    view = await off_loop(map_view, scene, scene.viewer(interaction.user.id), WHOLE)
    return [await _picture(interaction.client, interaction.guild_id or 0, view)]


async def add_map_if_due(
    bot: Snapfire, done: Done, ping: Message, amend: Callable[[Message], Awaitable[object]], *, may_attach: bool = True
) -> None:
    """Add the players' picture of the map to `ping`, a message that has been sent, by handing `amend` its new form.

    It does so only on a new turn or a discovery in fog, and only if the picture shows somebody and differs from the
    encounter's last one in who is where. Where files cannot be attached, a line of places is added instead. A failure
    to edit the message is only logged.
    """
    if not done.scene.encounter.map:
        return
    pictures = bot.service(_Shown).pictures
    last = pictures.get(done.encounter_id)
    turn = _turn_in_view(done.scene)
    found = _found_in_fog(done.scene)
    turn_has_passed = last is not None and last.turn != turn
    has_found_more = found is not None and (last is None or last.found != found)
    if not (done.report.call or turn_has_passed or has_found_more):
        return
    view = await off_loop(map_view, done.scene, PUBLIC)
    now = _Picture(view.positions(), turn, found)
    if not view.tokens:
        return
    if last and last.positions == now.positions:
        pictures[done.encounter_id] = now
        return
    if may_attach:
        illustrated = replace(ping, files=[*ping.files, await _picture(bot, done.guild_id, view)])
    else:
        room = min(_BRIEF, CONTENT - size(ping.content) - 1)
        places = f"\n{places_in_brief(view, room)}" if room > 20 else ""
        illustrated = replace(ping, content=ping.content + places, files=[])
    try:
        await amend(illustrated)
    except UNREACHABLE as error:
        if may_attach and isinstance(error, discord.Forbidden):
            await add_map_if_due(bot, done, ping, amend, may_attach=False)
        else:
            log.warning("The map could not be added to a ping: %s", error)
    else:
        pictures[done.encounter_id] = now


def _turn_in_view(scene: AnyScene) -> frozenset[int]:
    """Return the ids of the combatants whose turn it is, among those that the players' map shows."""
    return frozenset(who.id for who in scene.actors(scene.turn) if scene.space.shows(PUBLIC, who))


def _found_in_fog(scene: AnyScene) -> int | None:
    """Return a hash of the squares that the players have seen and the referee's combatants that their map shows.

    It changes when they find more. It is None unless the map is in fog and no fight is on.
    """
    board = scene.encounter.map
    if board is None or scene.fight or not is_foggy(scene):
        return None
    strangers = (who.id for who in scene.combatants if who.controller is None and scene.space.shows(PUBLIC, who))
    return hash((board.seen, frozenset(strangers)))


class _Picture(NamedTuple):
    """What a picture in a channel showed."""

    positions: int  # From `MapView.positions`.
    turn: frozenset[int]  # From `_turn_in_view`.
    found: int | None  # From `_found_in_fog`.


class _Shown:
    """The newest picture of each encounter. Forgetting it, as in a restart, costs one more picture."""

    def __init__(self, bot: Snapfire) -> None:
        """Start with no pictures. `bot` is unused: `Snapfire.service` passes it to every service."""
        self.pictures = LRUCache[int, _Picture](10_000)


async def _picture(bot: Snapfire, guild_id: int, view: MapView) -> File:
    """Draw the map as an attachment, off the event loop, on its stored background picture if it has one."""
    art = await bot.store.backgrounds.get(guild_id, view.background) if view.background else None
    return await off_loop(_draw, view, art)


def _draw(view: MapView, art: bytes | None) -> File:
    """Draw the map as an attachment with alt text. The drawing code is imported only on first use."""
    from cogs.draw.map.picture import map_picture  # On first use, so that the bot starts without Pillow.

    return File(*map_picture(view, art), alt_text(view))
