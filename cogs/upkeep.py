"""What the bot does unasked: catching up after a crash, reminders, default answers, skipped turns, and clearing out."""

import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks

from bot.client import Snapfire
from bot.engine import Caller, Damaged, Done
from bot.threads import off_loop
from bot.timers import overdue, timers_for
from cogs.draw.reports import reminder
from cogs.interaction.handlers import Cog
from cogs.interaction.outbox import outbox_of
from cogs.interaction.playing import post_unasked
from cogs.interaction.trackers import trackers_of
from rules.engine.report import Report
from rules.text.refusal import Refusal
from rules.views.order import call_for

log = logging.getLogger(__name__)


class Upkeep(Cog):
    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._firing: set[int] = set()  # The channels whose timers are being acted on.

    async def cog_load(self) -> None:
        """Make the outbox, and start the frequent and the hourly loops of upkeep."""
        outbox_of(self.bot)  # It notes when the process started, to tell what a crash cut off from work in flight.
        self.often.start()
        self.hourly.start()

    async def cog_unload(self) -> None:
        """Stop both loops of upkeep."""
        self.often.cancel()
        self.hourly.cancel()

    @tasks.loop(seconds=5)
    async def often(self) -> None:
        """Every few seconds, retry failed trackers, post undelivered reports, and fire timers that are due.

        The first run also redraws the trackers that are behind their encounters. Nothing is done once the bot is
        stopping.
        """
        if self.bot.stopping:
            return
        if self.often.current_loop == 0:
            await _logged(self._mend_trackers)
        trackers_of(self.bot).retry_failed()
        await _logged(outbox_of(self.bot).catch_up)
        await _logged(self._fire_timers)

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        """Every hour, delete expired encounters, the data of servers long left, and unused pictures."""
        await _logged(lambda: self.bot.store.encounters.purge_closed(self.bot.engine.now()))
        await _logged(lambda: self.bot.store.departures.purge(self.bot.engine.now()))
        await _logged(self.bot.store.backgrounds.purge)

    @hourly.before_loop
    async def _once_connected(self) -> None:
        """Wait until Discord has said which servers the bot is in, so that nothing is purged before then."""
        await self.bot.wait_until_ready()

    async def _mend_trackers(self) -> None:
        """Have every tracker that is behind its encounter redrawn, on the servers that this process serves."""
        for guild_id, channel_id in await self.bot.store.encounters.with_stale_trackers():
            if self.bot.serves(guild_id):
                trackers_of(self.bot).refresh(channel_id)

    async def _fire_timers(self) -> None:
        """Start a task for each of this process's channels that has a deadline or a reminder due, and no such task yet.

        Each has its own, so that one failing post delays no other channel.
        """
        for guild_id, channel_id in await self.bot.store.encounters.due(self.bot.engine.now()):
            if self.bot.serves(guild_id) and channel_id not in self._firing:
                self._firing.add(channel_id)
                self.bot.spawn(self._fire_guarded(channel_id))

    async def _fire_guarded(self, channel_id: int) -> None:
        """Act on one channel's due timer with `_fire`, and then free the channel for the next `_fire_timers`.

        A damaged encounter's timers are dropped, and any other refusal is ignored.
        """
        try:
            await self._fire(channel_id)
        except Damaged:
            await self.bot.store.encounters.drop_timers(channel_id)
        except Refusal:
            pass  # Somebody acted just in time.
        finally:
            self._firing.discard(channel_id)

    async def _fire(self, channel_id: int) -> None:
        """Act for whoever has missed the channel's deadline, and post that, or else send its reminder if one is due.

        If the deadline has passed but nothing is overdue any more, it is only set anew. A reminder is marked as sent
        before it is posted, so one that fails is not repeated.
        """
        engine = self.bot.engine
        outbox = outbox_of(self.bot)
        if not (loaded := await engine.peek(channel_id)):
            return
        row, scene = loaded
        now = engine.now()
        if row.answer_at is not None and row.answer_at <= now:
            if not (request := await off_loop(overdue, scene, row, now)):
                # What it was set for has gone without a command, as when a user is erased.
                await self.bot.store.encounters.set_answer_time(row, timers_for(scene, row, now).answer_at)
                return
            caller = Caller.bot_in(row)
            await post_unasked(self.bot, await engine.run(caller, request))
        elif await self.bot.store.encounters.claim_reminder(row, now):
            call = call_for(scene)
            standing = Done(row.id, row.guild_id, channel_id, row.revision, scene, Report(call=call))
            await outbox.send(standing, reminder(scene, row.id, call))


async def _logged(chore: Callable[[], Awaitable[None]]) -> None:
    """Run a chore and log any error, which would otherwise end the loop for good."""
    try:
        await chore()
    except Exception:
        log.exception("Upkeep failed, and will be tried again")


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Upkeep(bot))
