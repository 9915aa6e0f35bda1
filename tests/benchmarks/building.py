"""How well and how fast fights are built: `python -m tests.benchmarks.building`.

Each party is rolled at random, so none was tuned to. The fight that is built for it is then forecast again, with
other dice. It fails unless nine fights in ten come within 5 points of their band.
"""

import argparse
import asyncio
import statistics
import sys
import time
from functools import partial
from itertools import cycle
from random import Random

from bot.building import build
from bot.series import Series, tally_of
from bot.workers import Workers
from rules.building.builder import Builder, Wish, staged
from rules.building.difficulty import figures
from rules.files.maps.random_maps import RandomPlace, place_kinds
from rules.games.registry import KEYS
from rules.odds.forecast import fight_once
from rules.odds.rehearsal import Snapshot
from tests.rules.table import Table

SIZES = (4, 1, 4, 2, 4, 6, 3)
NEAR = 0.05


def time_maps():
    for size in (None, "100x100"):
        slowest = 0.0
        for kind in place_kinds():
            started = time.process_time()
            for number in range(5):
                RandomPlace(kind, number).map(1.5, size)
            slowest = max(slowest, (time.process_time() - started) / 5)
        print(f"A map of the slowest kind, at {size or 'its usual size'}: {slowest * 1000:.1f} ms")


async def try_party(pool, key, size, difficulty, runs, rng):
    """Returns the seconds that the build took, and how far the second forecast is from the band."""
    table, band = Table(key, seed=rng.getrandbits(32)), figures().difficulties[difficulty]
    for user in range(size):
        table.join("random", by=10 + user)
    started = time.perf_counter()
    built = await build(pool, Builder(table.scene, None, Wish(band), rng.getrandbits(32)), rng)
    seconds = time.perf_counter() - started
    trial = partial(fight_once, Snapshot.of(staged(table.scene, built.fight)))
    chance = (await tally_of(pool, Series(trial, rng.getrandbits(64), runs, 600))).chance("won", "party").value
    miss = band.distance_to(chance)
    foes = f"{len(built.fight.foes)} {built.title}, {built.place.split()[1]}"
    said = f"said {built.wins.value:4.0%} of {built.runs:3}, was {chance:4.0%}"
    print(f"{key:15} {size} {difficulty:7} {foes:26} {seconds:4.1f} s  {said}  off {miss * 100:2.0f}")
    return seconds, miss


async def main(options):
    time_maps()
    rng, workers, results = Random(options.seed), Workers(options.cores), []
    difficulties = list(figures().difficulties)
    try:
        for _, key, size in zip(range(options.parties), cycle(options.rules or KEYS), cycle(SIZES)):
            difficulty = difficulties[len(results) % len(difficulties)]
            results.append((size, *await try_party(workers.forecasts, key, size, difficulty, options.runs, rng)))
    finally:
        await workers.close()
    near = sum(miss <= NEAR for _, _, miss in results)
    fours = [seconds for size, seconds, _ in results if size == 4]
    print(f"Within 5 points of the band: {near} of {len(results)}")
    print(f"A party of four: median {statistics.median(fours):.1f} s, slowest {max(fours):.1f} s")
    return near >= 0.9 * len(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=20)
    parser.add_argument("--runs", type=int, default=1_000, help="of each second forecast")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", nargs="*", choices=KEYS)
    sys.exit(not asyncio.run(main(parser.parse_args())))
