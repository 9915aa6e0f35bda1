"""The headline figures, beside an earlier release's: `python -m tests.benchmarks --against FOLDER`.

Both releases run as real bot processes, and take turns at the same commands. Times are by the clock. Linux only.
docs/performance.md has the method.
"""

import argparse
import asyncio
import re
import shlex
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from rules.games.registry import ANY_GAME, FROM_DATA, KEYS, ruleset
from tests.benchmarks import dice
from tests.benchmarks.hosting import CHANNELS, Fight, medians, table_for
from tests.benchmarks.waits import Channel
from tests.wire import fake_discord
from tests.wire.play import ROOT, seen

IN_BOTH = [key for key in KEYS if key == ANY_GAME or key not in FROM_DATA]
WARM_UP = "/odds fight runs=26"  # Enough for two workers to start, and to load the ruleset.
PATIENCE = 600  # Seconds for any one command.


def show(name, there, here, unit="s", note=""):
    print(f"{name:46}{there:9.2f} {unit:2}{here:9.2f} {unit:2}{there / here:9.2f}  {note}", flush=True)


async def to_the_end(channel, line, user=None):
    """Give the command, and return the seconds until its reply is final, with that reply's text."""
    began = time.perf_counter()
    reply = await channel.do(line, user)
    await channel.table.fake.until(lambda: "Going on to" not in seen(reply), PATIENCE)
    return time.perf_counter() - began, seen(reply)


def practice_sheet(key, name, place=0):
    """One of the practice table's player characters under another name, quoted for a command."""
    figures = ruleset(key).catalogue.scenario.players[place].partition(",")[2]
    return shlex.quote(f"{name},{figures}")


async def on_an_open_map(table, key):
    channel = Channel(table)
    await channel.do(f"/encounter open rules={key}")
    await channel.do("/map new size=30x30")
    await channel.do(f"/join at=A1 sheet={practice_sheet(key, 'Hero')}", "ann")
    return channel


async def odds_of_an_attack(tables, options):
    async def among(table, pieces):
        channel = await on_an_open_map(table, options.rules)
        await channel.do(f"/encounter add at=F1 sheet={practice_sheet(options.rules, 'Mark')}")
        await channel.do(f"/encounter add count={pieces - 2} at=G2-Z13 sheet={practice_sheet(options.rules, 'Extra')}")
        await channel.do("/encounter option name=fog value=on")
        await table.trackers_drawn()
        return (await to_the_end(channel, "/odds attack target=Mark", "ann"))[0]

    for table in tables:
        await among(table, 3)  # It starts the worker.
    for pieces in (11, 100):
        show(f"/odds attack in fog, among {pieces}", *[await among(table, pieces) for table in tables])


async def four_against_four(table, key, *, on_map):
    scenario, channel = ruleset(key).catalogue.scenario, Channel(table)
    await channel.do(f"/encounter open rules={key}" + (f" range={scenario.range}" if scenario.range else ""))
    for side, names in (("party", ("Ash", "Bay")), ("foes", ("Cob", "Dun"))):
        for place, name in enumerate(names):
            await channel.do(f"/encounter add count=2 side={side} sheet={practice_sheet(key, name, place)}")
    if on_map:
        await channel.do(f"/map new layout={scenario.map}")
    return channel


async def forecasts(tables, options):
    for key in options.forecast:
        for on_map in (False, True):
            channels = [await four_against_four(table, key, on_map=on_map) for table in tables]
            times = []
            for channel in channels:
                await to_the_end(channel, WARM_UP)
                times.append((await to_the_end(channel, f"/odds fight runs={options.runs}"))[0])
            note = ""
            if options.unasked:
                seconds, text = await to_the_end(channels[-1], "/odds fight")
                note = f"With no runs: {seconds:.2f} s, {re.search(r'[0-9,]+ (fights|runs)', text)[0]}"
            show(f"{options.runs:,} fights, {key}, {'on a map' if on_map else 'no map'}", *times, note=note)


async def auto(tables, options):
    async def side_of(table, size):
        """The side faces as many again, so that it does not run out of targets."""
        key = options.rules
        channel = await on_an_open_map(table, key)
        await channel.do(f"/encounter add count={size} at=G2-R13 sheet={practice_sheet(key, 'Foe')}")
        await channel.do(f"/encounter add count={size - 1} side=party at=A3-D22 sheet={practice_sheet(key, 'Friend')}")
        await channel.do("/encounter option name=turns value=sides")
        await channel.do("/initiative set name=foes value=12")
        await channel.do("/initiative set name=party value=2")
        await channel.do("/initiative roll")
        times = []
        for _ in range(3):
            await table.trackers_drawn()
            times.append((await channel.do("/auto")).latency * 1000)
            await channel.do("/undo")
        return median(times)

    few, many = [[await side_of(table, size) for table in tables] for size in (4, 40)]
    show("/auto for a side of 4", *few, "ms")
    show("/auto for a side of 40", *many, "ms", f"Times a side of 4: {many[0] / few[0]:.1f}, {many[1] / few[1]:.1f}")


async def attack(tables, options):
    for size in (12, 120):
        fights = [await Fight(table).begin(size) for table in tables]
        there, here = (await medians({fight: fight.attack for fight in fights}, options.samples)).values()
        note = f"By processor time: {there.processor / here.processor:.2f}"
        show(f"/attack among {size}", there.clock * 1000, here.clock * 1000, "ms", note)


async def crowd(tables, options):
    """The median of three volleys' slowest answers. Each volley starts when all the trackers are drawn."""
    crowds = [await asyncio.gather(*(Fight(table).begin(12) for _ in range(CHANNELS))) for table in tables]
    slowest = [[], []]
    for _ in range(3):
        for fights, times in zip(crowds, slowest, strict=True):
            for table in tables:
                await table.trackers_drawn()
            replies = await asyncio.gather(*(fight.do(fight.shot()) for fight in fights))
            times.append(max(reply.latency for reply in replies))
    show(f"The slowest of {CHANNELS} channels at once", *map(median, slowest))


async def dice_against_d20(tables, options):
    ours, _, theirs, _ = dice.measure()["mean"]
    show("Dice, with d20 as the other", theirs, ours, "µs")


PARTS = {
    "odds": odds_of_an_attack,
    "forecasts": forecasts,
    "auto": auto,
    "attack": attack,
    "crowd": crowd,
    "dice": dice_against_d20,
}


async def main(options):
    fake_discord.FINISH_DEADLINE = PATIENCE
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(table_for(folder)) for folder in (options.against.resolve(), ROOT)]
        for table in tables:
            table.fake.ack_deadline = PATIENCE
        print(f"{'':46}{'The other':>12}{'This':>12}{'As fast':>9}")
        for part in options.only:
            await PARTS[part](tables, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", required=True, type=Path, metavar="FOLDER", help="a checkout of release 2")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--runs", type=int, default=100, help="fights in each forecast")
    parser.add_argument("--samples", type=int, default=120, help="attacks for each median")
    parser.add_argument("--rules", choices=IN_BOTH, default="hostile-intent", help="for /odds attack and /auto")
    parser.add_argument("--forecast", nargs="+", choices=IN_BOTH, default=IN_BOTH, help="the rulesets to forecast")
    parser.add_argument("--unasked", action="store_true", help="also time each forecast with no runs")
    asyncio.run(main(parser.parse_args()))
