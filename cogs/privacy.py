"""`/privacy`: what is kept of a user, and exporting or erasing it."""

import logging

from discord import ButtonStyle, app_commands
from discord.ext import tasks

from bot import privacy
from bot.client import Snapfire
from bot.store import StoreError
from bot.store.encounters import KEPT_DAYS
from cogs.draw.contact import contact_line
from cogs.draw.message import File, Message, Press
from cogs.interaction.handlers import EVERYWHERE, Cog, PressHandler, handler
from cogs.interaction.playing import post_unasked
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

_MINUTES_A_DAY = 24 * 60
_BROKE_OFF = "The erasure broke off, and some of your data may be left. Use /privacy delete again to finish it."

_POLICY = f"""### What Snapfire keeps
- Your Discord id, with the macros, characters and prepared fights that you save.
- In an encounter: your id and display name, your combatants, what you did and when, and earlier states for undo.
- The ids of servers, channels and trackers, and a server's own gear and pictures for maps.

It reads no messages, and keeps an open `/roll` only in an encounter's log. It uses this only to run your games, and \
neither sells nor shares it. Whoever hosts this copy of the bot can read its database and backups.

A closed encounter is deleted after {KEPT_DAYS} days, and all of a server's data {KEPT_DAYS} days after the bot \
leaves it. `/privacy export` gives you your data, and `/privacy delete` erases it."""

_WARNING = """### Erase your data from every server?
This deletes your macros, saved characters, preps, combatants and log entries, and ends your refereeing. \
Those encounters lose their undo history. It cannot be undone; `/privacy export` gives you a copy first."""


class Privacy(Cog):
    group = app_commands.Group(name="privacy", description="What Snapfire keeps about you", **EVERYWHERE)

    async def cog_load(self) -> None:
        """Start the loop that wipes erased data from the database's files."""
        self.wipe.start()

    async def cog_unload(self) -> None:
        """Stop the loop that wipes erased data."""
        self.wipe.cancel()

    @tasks.loop(minutes=1)
    async def wipe(self) -> None:
        """Every minute, wipe erased data from the database's files if that delays nobody.

        On the first run, and then once a day, it does so even if the database is busy.
        """
        await self._wipe(even_if_busy=self.wipe.current_loop % _MINUTES_A_DAY == 0)

    async def _wipe(self, *, even_if_busy: bool = False) -> None:
        """Clear the database's files of what has been erased. A failure is only logged, to be tried again."""
        try:
            await self.bot.store.personal.wipe_erased(even_if_busy=even_if_busy)
        except StoreError as error:
            log.warning("Erased data could not be wiped from the database's file, and will be tried again: %s", error)

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the button that confirms the erasure of a user's data."""
        return {"erase-me": self._erase}

    @group.command(description="What is kept, why, and for how long")
    @handler()
    async def policy(self, interaction: Interaction) -> None:
        """`/privacy policy`: show the caller what is kept, why and for how long, and whom to contact."""
        await reply_to(interaction).private(Message(f"{_POLICY}\n{contact_line(self.bot)}"))

    @group.command(description="All that is kept about you, as a file")
    @handler()
    async def export(self, interaction: Interaction) -> None:
        """`/privacy export`: send the caller all that is stored about them, as a file."""
        file = File(*await privacy.export_user(self.bot.engine, interaction.user.id))
        await reply_to(interaction).private(Message("Your data.", files=[file]))

    @group.command(description="Erase all that is kept about you")
    @handler()
    async def delete(self, interaction: Interaction) -> None:
        """`/privacy delete`: warn the caller, with a button that erases their data. Nothing is erased yet."""
        erase = Press("erase-me").button("Erase", ButtonStyle.danger)
        await reply_to(interaction).private(Message(_WARNING, [[erase]]))

    async def _erase(self, interaction: Interaction, press: Press) -> None:
        """Answer the button Erase: erase the presser's data everywhere, and tell them so.

        The channels that this changed are brought up to date, and a wipe of the database's files is started. A failure
        partway becomes a refusal that says so.
        """
        try:
            changed = await privacy.erase_user(self.bot.engine, interaction.user.id)
        except Refusal:
            raise
        except Exception:
            # An erasure takes many transactions, so it has neither gone through nor changed nothing.
            log.exception("An erasure broke off")
            raise Refusal(_BROKE_OFF) from None
        for channel_id, done in changed.items():
            trackers_of(self.bot).refresh(channel_id)
            if done:
                self.bot.spawn(post_unasked(self.bot, done))
        self.bot.spawn(self._wipe())
        await reply_to(interaction).update(Message("Your data is erased. Messages already on Discord stay there."))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Privacy(bot))
