"""`/odds`: of a roll, of an attack, and of the whole fight."""

import time
from contextlib import aclosing
from functools import partial
from random import Random

from discord import app_commands

from bot.client import Snapfire
from bot.series import Series, tallies, tally_of
from bot.threads import off_loop
from cogs.draw.charts import bar_chart, charted_roll
from cogs.draw.odds import attack_message, cut_short, forecast_bars, forecast_message, going_on, roll_message
from cogs.interaction.handlers import EVERYWHERE, Cog, handler
from cogs.interaction.macros import suggest_macros, with_macros
from cogs.interaction.options import CommandOption, Text, completing, from_encounter
from cogs.interaction.playing import caller_of, load_encounter
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.workers import workers_of
from rules.engine.scene import AnyScene
from rules.odds import attack, forecast, stopping
from rules.odds.exact import check_size
from rules.odds.rehearsal import Snapshot
from rules.odds.tally import Tally
from rules.requests.acting import Act
from rules.views import suggest

PROGRESS_SECONDS = 2.0  # Between edits of a forecast's figures.

Runs = app_commands.Range[int, forecast.MIN_RUNS, forecast.MAX_RUNS]


class Odds(Cog):
    odds = app_commands.Group(name="odds", description="The chances of a roll, an attack or a fight", **EVERYWHERE)
    # After so long, the runs that have finished are reported.
    attack_seconds = 10.0
    fight_seconds = 120.0

    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self.workers = workers_of(bot)

    async def cog_unload(self) -> None:
        """Shut down the worker processes."""
        await self.workers.close()

    @odds.command(name="roll", description="The exact odds of a roll, with a chart")
    @handler(dice=CommandOption("As for /roll: 2d6 8+, 4d6k3, 3d6!, d20+4 adv, or a macro", completing(suggest_macros)))
    async def odds_roll(self, interaction: Interaction, dice: str) -> None:
        """`/odds roll`: work out the exact odds of a roll or a macro, and post them.

        A chart goes with them if the bot may attach files.
        """
        dice = await with_macros(interaction, dice)
        check_size(dice)
        pool = self.workers.questions
        with pool.place_for(interaction.user.id):
            summary, chart = await pool.call(charted_roll, dice, interaction.app_permissions.attach_files)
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
        dm: Text = None,
        who: Text = None,
    ) -> None:
        """`/odds attack`: show the caller privately an attack's chance to hit and its likely harm. Nothing is changed.

        The harm is exact if the attack is small, and otherwise comes from trial runs in a worker.
        """
        request = Act(
            command="attack", target=target, weapon=weapon, range=range, situation=situation, dm=dm or 0, who=who
        )
        scene = (await load_encounter(interaction)).scene
        gear = await self._own_gear(interaction, scene)
        pool = self.workers.questions
        with pool.place_for(interaction.user.id):
            question = await off_loop(attack.Question, scene, request, interaction.user.id, gear)
            if question.is_small:
                answer = await off_loop(question.answer, Random(self._seed()))
            else:
                series = Series(question.excerpt.run, self._seed(), attack.RUNS, self.attack_seconds)
                answer = await off_loop(question.answer_from, await tally_of(pool, series))
        await reply_to(interaction).private(attack_message(answer, defended=scene.rules.defence is not None))

    @odds.command(name="fight", description="Referee: play this encounter to its end many times, and see who wins")
    @handler(runs=f"How many times. Default: until each side's chance is known within {stopping.MARGIN * 100:g} points")
    async def odds_fight(self, interaction: Interaction, runs: Runs | None = None) -> None:
        """`/odds fight`: play the encounter to its end many times in the workers, and show the referee the forecast.

        With no `runs`, it goes on until the chances are known closely enough. A time limit may cut it short either way.
        The figures are shown privately as they come, and nothing is changed.
        """
        scene = (await load_encounter(interaction)).scene
        await off_loop(forecast.check_forecast, scene, interaction.user.id)
        snapshot = await off_loop(Snapshot.of, scene, await self._own_gear(interaction, scene))
        trial = partial(forecast.fight_once, snapshot)
        if runs is None:
            series = Series(trial, self._seed(), stopping.MOST_RUNS, self.fight_seconds, stopping.is_sharp)
        else:
            series = Series(trial, self._seed(), runs, self.fight_seconds)
        pool = self.workers.forecasts
        with pool.place_for(interaction.user.id):
            tally = await self._follow(interaction, scene, series, runs)
            result = forecast.read_forecast(scene, tally)
            chart = None
            if interaction.app_permissions.attach_files:
                chart = await pool.call(bar_chart, scene.encounter.name, forecast_bars(result))
        status = "" if series.is_complete(tally) else cut_short(tally.runs, runs)
        await reply_to(interaction).private(forecast_message(result, status, chart))

    async def _follow(self, interaction: Interaction, scene: AnyScene, series: Series, asked: int | None) -> Tally:
        """Play a forecast's runs, show the caller its figures so far every few seconds, and return the final tally.

        It ends early if the bot is stopping. `asked` is the option `runs`, and only words the note on progress.
        """
        tally = Tally()
        due = 0.0
        async with aclosing(tallies(self.workers.forecasts, series)) as stages:
            async for tally in stages:
                if self.bot.stopping:
                    break
                if not series.is_complete(tally) and time.monotonic() >= due:
                    so_far = forecast.read_forecast(scene, tally)
                    await reply_to(interaction).progress(forecast_message(so_far, going_on(asked), None))
                    due = time.monotonic() + PROGRESS_SECONDS
        return tally

    def _seed(self) -> int:
        """Draw a seed for a simulation from the engine's random generator."""
        return self.bot.engine.rng.getrandbits(64)

    async def _own_gear(self, interaction: Interaction, scene: AnyScene) -> str | None:
        """Fetch the server's own gear as a document, from which a worker builds its catalogue. None if it has none."""
        own = await self.bot.store.gear.get(caller_of(interaction).guild_id, scene.rules.key)
        return own.document if own else None


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Odds(bot))
