"""The practice table: the real bot and its real cogs in simcord's browser page, on loopback."""

import asyncio
import math
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord

from bot.client import Snapfire, Waits
from bot.engine import Engine
from bot.practice_page import mended
from bot.store import Store
from rules.games.registry import ruleset

# simcord waits for background work after every command, so there is nothing to gain by gathering it.
# Its clock stands still, so the age of an interaction says nothing. No other table needs the processor.
# It also waits out any timer that is nearly due, so no timer may ever end an idle worker.
AT_ONCE = Waits(doubtful=math.inf, tracker=0, receipts=0, idle_worker=math.inf, polite=False)


@dataclass(frozen=True)
class Seats:
    """The simulated server's channel and members."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    referee: simcord.MemberActor
    players: tuple[simcord.MemberActor, simcord.MemberActor]


@asynccontextmanager
async def simulated_server(store: Store, rng: Random | None = None) -> AsyncIterator[Seats]:
    """Start the bot in a simulated server that has a referee, two players and an empty channel.

    It yields their `Seats`. At the end the server is shut down, and any error that the bot met is raised.
    """
    bot = Snapfire(Engine(store, rng), shard_count=1, waits=AT_ONCE)
    # Not `simcord.run`, which must begin and end in one task, as a pytest fixture does not.
    env = simcord.Env(bot, settle_timeout=150)
    await env.start()
    try:
        env.backend.bot_user.name = "Snapfire"
        guild = env.create_guild("Practice table")
        managers = guild.create_role("Referees", permissions=discord.Permissions(manage_guild=True))
        referee = guild.add_member(env.create_user("Referee"), roles=[managers])
        ann, bo = (guild.add_member(env.create_user(name)) for name in ("Ann", "Bo"))
        yield Seats(env, guild.create_text_channel("table"), referee, (ann, bo))
    finally:
        await env.shutdown()
    env.raise_errors()


async def set_scenario(seats: Seats, rules: str) -> None:
    """Set up the ruleset's sample fight, by typing the commands of a referee and two players.

    They open the encounter, join, add the foes, make the map and roll initiative.
    """
    scenario = ruleset(rules).catalogue.scenario
    referee = seats.referee
    channel = seats.channel
    options = {"rules": rules, "name": scenario.name}
    if scenario.range:
        options["range"] = scenario.range
    await referee.slash(channel, "encounter open", **options)
    for player, sheet in zip(seats.players, scenario.players, strict=True):
        await player.slash(channel, "join", sheet=sheet)
    for foes in scenario.foes:
        await referee.slash(channel, "encounter add", sheet=foes.sheet, count=foes.count)
    await referee.slash(channel, "map new", layout=scenario.map)
    await referee.slash(channel, "initiative roll")


async def set_adventure(seats: Seats, rules: str) -> None:
    """Start an adventure, and have Ann join with each character of the ruleset's sample party. No fight is begun."""
    ann = seats.players[0]
    await ann.slash(seats.channel, "adventure start", rules=rules)
    for sheet in ruleset(rules).catalogue.scenario.players:
        await ann.slash(seats.channel, "join", sheet=sheet)


async def host_practice(rules: str, *, solo: bool, browser: bool) -> None:
    """Run the bot on a temporary database, set a game of `rules` up, and serve its page until that is closed.

    It prints the page's address and how to play, and with `browser` opens it. With `solo` the game is an adventure that
    the bot referees; otherwise it is the sample fight, with the user as referee.
    """
    with tempfile.TemporaryDirectory(prefix="snapfire-") as folder:
        store = await Store.open(str(Path(folder, "practice.db")))
        try:
            async with simulated_server(store) as seats:
                set_up = set_adventure if solo else set_scenario
                await set_up(seats, rules)
                viewers = [*seats.players, seats.referee] if solo else [seats.referee, *seats.players]
                async with mended(seats.env.preview(seats.channel, viewers=viewers, layout="channel")) as page:
                    print(f"The practice table is at {page.url}")
                    print("You are Ann, on an adventure that the bot referees." if solo else "You are the referee.")
                    print("Press the newest blue button, or type / for commands. The picker at the top switches")
                    print("between Ann, Bo and Referee, who has Manage Server.")
                    print("Nothing is kept. Ctrl-C ends it.", flush=True)
                    if browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await page.wait_closed()
        finally:
            await store.close()
