"""`/odds`: of a roll, of an attack, and of the whole fight."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.client import Snapfire
from bot.threads import off_loop
from cogs.draw.charts import bar_chart, charted_roll
from cogs.draw.odds import attack_message, forecast_bars, forecast_message, roll_message
from cogs.interaction.handlers import EVERYWHERE, Cog, handler
from cogs.interaction.macros import suggest_macros, with_macros
from cogs.interaction.options import Field, Number, Text, completing, from_encounter
from cogs.interaction.playing import caller_of, look
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.workers import workers_of
from rules.engine.scene import AnyScene
from rules.odds import attack, forecast
from rules.odds.exact import check_size
from rules.odds.rehearsal import Snapshot
from rules.odds.tally import Tally, Trial
from rules.requests.acting import Act
from rules.views import suggest
from rules.views.known import known_scene

PROGRESS_SECONDS = 2.0  # Between edits of a forecast's figures.

Runs = app_commands.Range[int, forecast.MIN_RUNS, forecast.MAX_RUNS]


class Odds(Cog):
    odds = app_commands.Group(name="odds", description="The chances of a roll, an attack or a fight", **EVERYWHERE)
    attack_seconds, fight_seconds = 10.0, 120.0  # After these, the runs that have finished are reported.

    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self.workers = workers_of(bot)

    async def cog_unload(self) -> None:
        await self.workers.close()

    @odds.command(name="roll", description="The exact odds of a roll, with a chart")
    @handler(dice=Field("As for /roll: 2d6 8+, 4d6k3, 3d6!, d20+4 adv, or a macro", completing(suggest_macros)))
    async def odds_roll(self, interaction: Interaction, dice: str) -> None:
        dice = await with_macros(interaction, dice)
        check_size(dice)
        with self.workers.place_for(interaction.user.id):
            summary, chart = await self.workers.call(charted_roll, dice, interaction.app_permissions.attach_files)
        await reply_to(interaction).public(roll_message(summary, chart))

    @odds.command(name="attack", description="An attack's chance to hit and its likely harm. It spends nothing")
    @handler(range=from_encounter("Metres or a band's name, for this question only", suggest.ranges))
    async def odds_attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: Text = None,
        range: Text = None,
        situation: Text = None,
        dm: Number = 0,
        who: Text = None,
    ) -> None:
        request = Act(command="attack", target=target, weapon=weapon, range=range, situation=situation, dm=dm, who=who)
        scene = (await look(interaction)).scene
        known = await off_loop(known_scene, scene, scene.viewer(interaction.user.id))
        question = attack.Question(await self._snapshot(interaction, known), request, interaction.user.id)
        with self.workers.place_for(interaction.user.id):
            chances = await off_loop(question.chances, scene.catalogue)
            tally = await self._repeat(question.trial, attack.RUNS, self.attack_seconds)
        tolls = await off_loop(question.tolls, tally, scene.catalogue)
        defended = scene.rules.defence is not None
        await reply_to(interaction).private(attack_message(chances, tolls, tally.runs, defended=defended))

    @odds.command(name="fight", description="Referee: play this encounter to its end many times, and see who wins")
    @handler(runs=f"How many times. Default: {forecast.RUNS:,}")
    async def odds_fight(self, interaction: Interaction, runs: Runs = forecast.RUNS) -> None:
        reply, scene = reply_to(interaction), (await look(interaction)).scene
        forecast.check_forecast(scene, interaction.user.id)
        trial = partial(forecast.fight_once, await self._snapshot(interaction, scene))

        async def show_progress(tally: Tally) -> None:
            await reply.progress(forecast_message(forecast.read_forecast(scene, tally), runs, None, running=True))

        with self.workers.place_for(interaction.user.id):
            result = forecast.read_forecast(scene, await self._repeat(trial, runs, self.fight_seconds, show_progress))
            chart = None
            if interaction.app_permissions.attach_files:
                chart = await self.workers.call(bar_chart, scene.encounter.name, forecast_bars(result))
        await reply.private(forecast_message(result, runs, chart))

    async def _snapshot(self, interaction: Interaction, scene: AnyScene) -> Snapshot:
        own = await self.bot.store.gear.get(caller_of(interaction).guild_id, scene.rules.key)
        return await off_loop(Snapshot.of, scene, own.document if own else None)

    async def _repeat(
        self, trial: Trial, runs: int, seconds: float, progress: Callable[[Tally], Awaitable[None]] | None = None
    ) -> Tally:
        tally, due = Tally(), 0.0
        async for tally in self.workers.repeat(trial, runs, self.bot.engine.rng.getrandbits(64), seconds):
            if self.bot.stopping:
                break
            if progress and tally.runs < runs and time.monotonic() >= due:
                await progress(tally)
                due = time.monotonic() + PROGRESS_SECONDS
        return tally


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Odds(bot))
