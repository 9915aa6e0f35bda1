"""Sending the map's picture: to one viewer who asks, and to the channel with a turn's ping."""

import logging
from dataclasses import replace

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
    files = [await _picture(interaction, view)] if interaction.app_permissions.attach_files else []
    note = "" if files else "\n-# With the permission Attach Files, I would draw it."
    await reply_to(interaction).private(Message(who_is_where(view, CONTENT - 100) + note, files=files))


async def show_result(interaction: Interaction, scene: AnyScene) -> None:
    """The whole map, for a referee who has just made it or drawn on it."""
    if interaction.app_permissions.attach_files:
        view = await off_loop(map_view, scene, scene.viewer(interaction.user.id), WHOLE)
        await reply_to(interaction).private(Message("", files=[await _picture(interaction, view)]))


async def illustrate(interaction: Interaction, done: Done, ping: Message) -> None:
    """Add the map to a ping that has been sent, if the channel has not seen things as they now stand."""
    view, shown = await off_loop(map_view, done.scene, PUBLIC), interaction.client.service(_Shown).positions
    positions = view.positions()
    if not view.tokens or shown.get(done.encounter_id) == positions:
        return
    if interaction.app_permissions.attach_files:
        ping = replace(ping, files=[*ping.files, await _picture(interaction, view)])
    elif (room := min(_BRIEF, CONTENT - size(ping.content) - 1)) > 20:
        ping = replace(ping, content=f"{ping.content}\n{places_in_brief(view, room)}")
    try:
        await reply_to(interaction).amend(ping)
    except UNREACHABLE as error:
        log.warning("The map could not be added to a ping: %s", error)
    else:
        shown[done.encounter_id] = positions


class _Shown:
    """What each encounter's channel was last shown. Forgetting it, as in a restart, costs one more picture."""

    def __init__(self, bot: Snapfire) -> None:
        self.positions = LRUCache[int, int](10_000)


async def _picture(interaction: Interaction, view: MapView) -> File:
    backgrounds = interaction.client.store.backgrounds
    art = await backgrounds.get(interaction.guild_id or 0, view.background) if view.background else None
    return await off_loop(_draw, view, art)


def _draw(view: MapView, art: bytes | None) -> File:
    from cogs.draw.map.picture import map_picture  # On first use, so that the bot starts without Pillow.

    return File(*map_picture(view, art), alt_text(view))
