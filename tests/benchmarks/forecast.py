"""The tactic against release 1's: who wins, and how long a forecast takes. docs/performance.md has the method.

python -m tests.benchmarks.forecast --against FOLDER [--fights N] [RULES ...]
"""

import argparse
import asyncio
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from random import Random

from rules.files.maps.stock import stock_map
from rules.games.registry import KEYS, ruleset
from rules.odds.forecast import RUNS, Run, fight_once
from rules.odds.rehearsal import Snapshot
from rules.odds.tally import Tally
from rules.requests.maps import NewMap
from tests.benchmarks.old_tactic import OldTactic
from tests.rules.table import Table
from tests.wire.play import open_table

TURNS = 10
# It runs in release 1. For each line of a ruleset and two seeds, it prints the seconds that the fights between took.
TIMER = """
import sys, time
from random import Random
from rules.odds.forecast import fight_once
from tests.benchmarks.forecast import KEYS, four_against_four
for key, first, last in map(str.split, sys.stdin):
    if key not in KEYS:
        print("nan", flush=True)
        continue
    snapshot, start = four_against_four(key), time.process_time()
    for seed in range(int(first), int(last)):
        fight_once(snapshot, Random(seed))
    print(time.process_time() - start, flush=True)
"""


def four_against_four(key, *, on_map=False):
    catalogue = ruleset(key).catalogue
    table = Table(key, range=catalogue.scenario.range, seed=1)
    for side in ("party", "foes"):
        for sheet in catalogue.scenario.players:
            table.add(sheet, count=2, side=side)
    if on_map:
        table.do(NewMap(map=stock_map(catalogue.scenario.map).at_scale(catalogue.map.square)))
    table.option("strict", "on")
    return Snapshot.of(table.scene)


class Duel(Run):
    """Release 1's tactic plays the foes."""

    def __init__(self, snapshot, rng):
        super().__init__(snapshot, rng)
        self.old = OldTactic(self.play, rng)

    def plans_for(self, who):
        return self.old.plans(who) if who.side == "foes" else super().plans_for(who)


def tally_of(run, snapshot, fights):
    tally = Tally()
    for seed in range(fights):
        tally.run(lambda rng: run(snapshot, rng).play_out(), seed)
    return tally


def seconds(snapshot, seeds):
    start = time.process_time()
    for seed in seeds:
        fight_once(snapshot, Random(seed))
    return time.process_time() - start


@contextmanager
def timer_in(checkout):
    with subprocess.Popen([sys.executable, "-Bc", TIMER], cwd=checkout, stdin=-1, stdout=-1, text=True) as process:

        def timed(key, seeds):
            print(key, seeds.start, seeds.stop, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield timed


async def first_figures(key):
    """By the clock, on the map, from a bot whose worker has yet to start."""
    scenario = ruleset(key).catalogue.scenario
    async with open_table() as table:
        await table.do(f"referee /encounter open rules={key}")
        for side in ("party", "foes"):
            for sheet in scenario.players:
                await table.do(f'referee /encounter add sheet="{sheet}" count=2 side={side}')
        await table.do(f"referee /map new layout={scenario.map}")
        start, asking = time.perf_counter(), asyncio.create_task(table.do("referee /odds fight"))
        await table.fake.until(lambda: any("Win for" in str(each.body) for each in table.fake.requests), 30)
        taken = time.perf_counter() - start
        asking.cancel()
        return taken


def main(checkout, fights, keys):
    print(f"{'wins':>28}  release 1  no map  ratio  on a map  ratio  first  rounds, and on a map")
    missed = []
    with timer_in(checkout) as release_1:
        for key in keys:
            plain, mapped = four_against_four(key), four_against_four(key, on_map=True)
            timers = partial(release_1, key), partial(seconds, plain), partial(seconds, mapped)
            batches = (range(fights * turn // TURNS, fights * (turn + 1) // TURNS) for turn in range(TURNS))
            taken = [[timer(seeds) for timer in timers] for seeds in batches]
            old, new, on_map = (sum(column) * RUNS / fights for column in zip(*taken, strict=True))
            won, first = tally_of(Duel, plain, fights).chance("won", "party"), asyncio.run(first_figures(key))
            lengths = (tally_of(Run, each, fights // TURNS).mean("rounds").value for each in (plain, mapped))
            rounds = "".join(f"{length:6.1f}" for length in lengths)
            times = f"{old:11.1f}{new:8.1f}{new / old:7.2f}{on_map:10.1f}{on_map / new:7.2f}{first:7.1f}"
            print(f"{key:16}{won.value:7.0%} ± {won.margin * 100:2.0f}{times}{rounds}", flush=True)
            missed += [key] * (won.value < 0.6 or new / old > 0.5 or on_map / new > 3 or first > 2)
    return f"Missed a target: {', '.join(missed)}." if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", required=True, metavar="FOLDER", help="a checkout of release 1")
    parser.add_argument("--fights", type=int, default=RUNS)
    parser.add_argument("rules", nargs="*", default=KEYS)
    options = parser.parse_args()
    sys.exit(main(options.against, options.fights, options.rules))
