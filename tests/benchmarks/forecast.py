"""How long a forecast's fights take, here and in another checkout.

The fights run on one core with no Discord, and are timed in processor time. Each side is two of each of the practice
table's player characters.

python -m tests.benchmarks.forecast --against FOLDER [--fights N] [RULES ...]
"""

import argparse
import subprocess
import sys
from contextlib import contextmanager

from rules.files.maps.stock import stock_map
from rules.games.registry import KEYS, ruleset
from rules.odds.rehearsal import Snapshot
from rules.requests.maps import NewMap
from tests.rules.table import Table

TURNS = 5
# For each line of a ruleset, a map or none, and two seeds, it prints the seconds that the fights between them took.
TIMER = """
import sys, time
from functools import cache
from random import Random
from rules.odds.forecast import fight_once
from tests.benchmarks.forecast import KEYS, four_against_four
snapshot_of = cache(four_against_four)
for key, on_map, first, last in map(str.split, sys.stdin):
    if key not in KEYS:
        print("nan", flush=True)
        continue
    snapshot, start = snapshot_of(key, on_map=on_map == "True"), time.process_time()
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


@contextmanager
def timer_in(checkout):
    with subprocess.Popen([sys.executable, "-Bc", TIMER], cwd=checkout, stdin=-1, stdout=-1, text=True) as process:

        def timed(key, on_map, seeds):
            print(key, on_map, seeds.start, seeds.stop, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield timed


def main(checkout, fights, keys):
    """The two checkouts take turns, so that a busy machine slows both alike."""
    print(f"{'ms a fight':16}{'map':>6}{'there':>8}{'here':>8}{'ratio':>8}")
    batches = [range(fights * turn // TURNS, fights * (turn + 1) // TURNS) for turn in range(TURNS)]
    with timer_in(checkout) as other, timer_in(".") as own:
        for key in keys:
            for on_map in (False, True):
                taken = [(other(key, on_map, seeds), own(key, on_map, seeds)) for seeds in batches]
                there, here = (sum(column) * 1000 / fights for column in zip(*taken, strict=True))
                print(f"{key:16}{'yes' if on_map else 'no':>6}{there:8.1f}{here:8.1f}{there / here:8.2f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", required=True, metavar="FOLDER", help="a checkout of an earlier release")
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("rules", nargs="*", default=KEYS)
    options = parser.parse_args()
    main(options.against, options.fights, options.rules)
