"""What surrounds every command and press, so that each is answered, whatever goes wrong."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.engine import NoEncounter
from bot.store import StoreError, Unconfirmed
from bot.store.database import has_committed, watch_commits
from bot.threads import work_for
from cogs.interaction.onward import onward_rows
from cogs.interaction.reply import UNREACHABLE, Interaction, Reply, reply_to
from cogs.interaction.signposts import (
    refusal_pointing_to_closed,
    refusal_pointing_to_own_in_parent,
    refusal_pointing_to_parent,
)
from cogs.interaction.venues import choose_encounter_channel
from rules.dice import DiceError
from rules.engine.presence import NobodyHere
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

_UNSHOWN = "That went through, but I failed to show it. /status and /encounter log have the result."
_NO_DATABASE = (
    "The database is locked, full or out of reach, so nothing was changed. Try again, or tell the bot's host."
)
_OUR_FAULT = "Something went wrong on my side. It has been logged, and nothing was changed."
_UNKNOWN = (
    "I lost the database while saving, and cannot tell whether that went through. Look before you repeat it: "
    "in an encounter, /encounter log shows all that was done."
)


async def answering(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> None:
    """Run the work of a command or press, and see that the user gets an answer whatever happens.

    It makes the `Reply` that `reply_to` returns. A slow interaction is deferred, and a refusal or an error becomes a
    private message. The work is not run if the interaction has expired, the bot is stopping, the thread is locked, or
    the user is past the rate limit.
    """
    reply = interaction.extras["reply"] = Reply(interaction)
    interaction.client.finish_before_stopping(asyncio.current_task())
    work_for(interaction.user.id)
    try:
        if not await reply.begin():
            log.warning("An interaction had expired when its turn came, so nothing was done")
        elif cause := _reason_not_to_start(interaction) or await _attempt(interaction, work):
            await reply.refuse(cause)
    except UNREACHABLE as error:
        log.warning("A refusal did not reach Discord: %s", error)
    finally:
        reply.end()


def _reason_not_to_start(interaction: Interaction) -> str | None:
    """Return what to tell the user if the bot is stopping, the thread is locked or they are past the rate limit.

    Otherwise it counts the command against that limit, and returns None.
    """
    bot = interaction.client
    if bot.stopping:
        return "Snapfire is restarting, so nothing was done. Try again in a moment."
    if _in_locked_thread(interaction):
        return "This thread is locked, so I cannot post here, and nothing was done. Ask a moderator to unlock it."
    if wait := bot.throttle.wait_for(interaction.user.id):
        return (
            f"That is more commands than the rate limit allows, so nothing was done. Try again in {math.ceil(wait)} s."
        )
    return None


async def _attempt(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> str | None:
    """Run a command's work, and return None if it succeeds, or else what to tell the user.

    First it chooses the channel whose encounter the command is about, starts watching for a commit, and has private
    replies carry the caller's next buttons. An error other than a refusal is logged, and gets no such buttons.
    """
    reply = reply_to(interaction)
    watch_commits()
    try:
        await choose_encounter_channel(interaction)
        reply.onward = partial(onward_rows, interaction)
        try:
            await work()
        except NoEncounter as refusal:
            better = await refusal_pointing_to_parent(interaction) or await refusal_pointing_to_closed(interaction)
            raise better or refusal from None
        except NobodyHere as refusal:
            raise await refusal_pointing_to_own_in_parent(interaction) or refusal from None
    except (Refusal, DiceError) as refusal:
        return str(refusal)
    except StoreError as error:
        log.error("The database failed: %s", error)
        reply.onward = None
        if isinstance(error, Unconfirmed):
            return _UNKNOWN
        return _UNSHOWN if _went_through(interaction) else _NO_DATABASE
    except Exception:
        name = interaction.command.qualified_name if interaction.command else "a press"
        log.exception("Unexpected error in %s", name)
        reply.onward = None
        return _UNSHOWN if _went_through(interaction) else _OUR_FAULT
    return None


def _went_through(interaction: Interaction) -> bool:
    """Whether the command has had its effect: a write to the store, or a roll that others have been shown."""
    return has_committed() or bool(interaction.extras.get("committed"))


def _in_locked_thread(interaction: Interaction) -> bool:
    """Whether the command came from a locked thread that is archived, or in which the bot lacks Manage Threads.

    Discord may refuse every answer there.
    """
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.locked):
        return False
    return thread.archived or not interaction.app_permissions.manage_threads
