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
from cogs.interaction.venues import find_table, pointing_to_parent
from rules.dice import DiceError
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

_UNSHOWN = "That went through, but I failed to show it. /status and /encounter log have the result."
_UNKNOWN = (
    "I lost the database while saving, and cannot tell whether that went through. Look before you repeat it: "
    "in an encounter, /encounter log shows all that was done."
)


async def answering(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> None:
    """Run the work of a command or press, and see that the user gets an answer whatever happens.

    An expired interaction is dropped, a slow one is deferred, and a refusal or an error becomes a private message.
    """
    reply = interaction.extras["reply"] = Reply(interaction)
    interaction.client.finish_before_stopping(asyncio.current_task())
    work_for(interaction.user.id)
    try:
        if not await reply.begin():
            log.warning("An interaction had expired when its turn came, so nothing was done")
        elif cause := await _cause_of_refusal(interaction, work):
            await reply.refuse(cause)
    except UNREACHABLE as error:
        log.warning("A refusal did not reach Discord: %s", error)
    finally:
        reply.end()


async def _cause_of_refusal(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> str | None:
    """Run the work, and return what to tell the user if it was refused or failed in any way, or None if it succeeded.

    The work is not run while the bot is stopping, in a locked thread, or past the user's rate limit.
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
    watch_commits()
    try:
        await find_table(interaction)
        reply_to(interaction).onward = partial(onward_rows, interaction)
        try:
            await work()
        except NoEncounter as refusal:
            raise await pointing_to_parent(interaction) or refusal from None
    except (Refusal, DiceError) as refusal:
        return str(refusal)
    except StoreError as error:
        log.error("The database failed: %s", error)
        reply_to(interaction).onward = None
        if isinstance(error, Unconfirmed):
            return _UNKNOWN
        if _went_through(interaction):
            return _UNSHOWN
        return (
            "The database is locked, full or out of reach, so nothing was changed. Try again, or tell the bot's host."
        )
    except Exception:
        reply_to(interaction).onward = None
        log.exception(
            "Unexpected error in %s", interaction.command.qualified_name if interaction.command else "a press"
        )
        if _went_through(interaction):
            return _UNSHOWN
        return "Something went wrong on my side. It has been logged, and nothing was changed."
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
