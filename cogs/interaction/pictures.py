"""Sending the map's picture: to one viewer who asks, and to the channel with a turn's ping."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord
from cachetools import LRUCache

from bot.client import Snapfire
from bot.engine import Done
from bot.threads import off_loop
from cogs.draw.map.words import alt_text, places_in_brief, who_is_where
from cogs.draw.message import File, Message
from cogs.draw.text import CONTENT, size
from cogs.interaction.reply import UNREACHABLE, Interaction, reply_to
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.views.map import WHOLE, MapView, map_view

log = logging.getLogger(__name__)

_BRIEF = 600  # Characters for the list that stands in for a ping's picture.


async def show_map(interaction: Interaction, scene: AnyScene, around: str | None = None) -> None:
    """Privately, as the caller may see it."""
    view = await off_loop(map_view, scene, scene.viewer(interaction.user.id), around)
    bot, guild_id = interaction.client, interaction.guild_id or 0
    files = [await _picture(bot, guild_id, view)] if interaction.app_permissions.attach_files else []
    note = "" if files else "\n-# With the permission Attach Files, I would draw it."
    await reply_to(interaction).private(Message(who_is_where(view, CONTENT - 100) + note, files=files))


async def show_result(interaction: Interaction, scene: AnyScene) -> None:
    """The whole map, for a referee who has just made it or drawn on it."""
    if files := await whole_picture(interaction, scene):
        await reply_to(interaction).private(Message("", files=files))


async def whole_picture(interaction: Interaction, scene: AnyScene) -> list[File]:
    """The whole map as the caller may see it, to attach; nothing where the bot may not attach files."""
    if not interaction.app_permissions.attach_files:
        return []
    view = await off_loop(map_view, scene, scene.viewer(interaction.user.id), WHOLE)
    return [await _picture(interaction.client, interaction.guild_id or 0, view)]


async def illustrate(
    bot: Snapfire, done: Done, ping: Message, amend: Callable[[Message], Awaitable[object]], *, may_attach: bool = True
) -> None:
    """Add the map to a turn's ping that has been sent, if the channel has not seen things as they stand."""
    if not (done.report.call and done.scene.encounter.map):
        return
    view, shown = await off_loop(map_view, done.scene, PUBLIC), bot.service(_Shown).positions
    positions = view.positions()
    if not view.tokens or shown.get(done.encounter_id) == positions:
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
            await illustrate(bot, done, ping, amend, may_attach=False)
        else:
            log.warning("The map could not be added to a ping: %s", error)
    else:
        shown[done.encounter_id] = positions


class _Shown:
    """What each encounter's channel was last shown. Forgetting it, as in a restart, costs one more picture."""

    def __init__(self, bot: Snapfire) -> None:
        self.positions = LRUCache[int, int](10_000)


async def _picture(bot: Snapfire, guild_id: int, view: MapView) -> File:
    art = await bot.store.backgrounds.get(guild_id, view.background) if view.background else None
    return await off_loop(_draw, view, art)


def _draw(view: MapView, art: bytes | None) -> File:
    from cogs.draw.map.picture import map_picture  # On first use, so that the bot starts without Pillow.

    return File(*map_picture(view, art), alt_text(view))
