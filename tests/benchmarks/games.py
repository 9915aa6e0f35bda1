"""The games that are data: `python -m tests.benchmarks.games [--against FOLDER]`.

Commands go through the real cogs in simcord, in turns, and are timed in processor time with the simulator's own share.
`--against` names a checkout of another version, to compare the start-up with. That part needs Linux.
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rules.games.registry import ruleset
from rules.views.suggest import narrowed
from tests.cogs.server import open_server

TIMES = 30
FOE = "Goblin, HP 9999"
HERO = "Kit, HP 9999, AC 18, STR 18, Level 5, Slots 3 999/999"
# By its name: the ruleset, the hero's action, the foe and how many, and whether there is a map.
CASES = {
    "/attack in generic, among 12": ("generic", "Axe (+5, 1d12+3)", "Bandit, HP 9999", 11, False),
    "/attack in 5e, among 12": ("5e", "Longsword", FOE, 11, False),
    "A fireball that catches 24, on a map": ("5e", "Fireball", FOE, 24, True),
}
START = """
import re, time, pkgutil, importlib, bot.cli, cogs
from rules.games.registry import ruleset
for module in pkgutil.iter_modules(cogs.__path__):
    importlib.import_module(f"cogs.{module.name}")
def resident():
    return int(re.search(r'VmRSS:.*?([0-9]+)', open('/proc/self/status').read())[1])
before = time.process_time(), resident()
ruleset(%r).catalogue
after = time.process_time(), resident()
print(after[0], after[1] / 1024, after[0] - before[0], (after[1] - before[1]) / 1024)
"""


async def set_table(server, name, rules, action, foe, count, on_map):
    channel = server.channel.guild.create_text_channel(f"table-{len(name)}")
    await server.do(f"referee /encounter open rules={rules}", channel)
    if on_map:
        await server.do("referee /map new size=20x20", channel)
    await server.do("ann /join", channel, sheet=f"{HERO}, {action}", **({"at": "A1"} if on_map else {}))
    await server.do(
        f"referee /encounter add count={count}", channel, sheet=foe, **({"at": "K10-O14"} if on_map else {})
    )
    return channel, f'ann /attack target="{"M12" if on_map else foe.split(",")[0] + " 1"}"'


async def commands():
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(Path(folder) / "snapfire.db") as server:
            tables = {name: await set_table(server, name, *case) for name, case in CASES.items()}
            times = {name: [] for name in tables}
            for _ in range(TIMES):
                for name, (channel, line) in tables.items():
                    await server.wait(60)  # For the rate limit.
                    start = time.process_time()
                    await server.do(line, channel)
                    times[name].append(time.process_time() - start)
    for name, taken in times.items():
        print(f"{name}: {1000 * statistics.median(taken):.1f} ms")


def suggestions():
    stock = ruleset("5e").catalogue.stock
    for typed in ("", "o", "dragon", "yung red dragn"):
        start = time.process_time()
        for _ in range(TIMES):
            narrowed(typed, stock, open_ended=True)
        print(f"Suggestions for {typed!r} among {len(stock)}: {1000 * (time.process_time() - start) / TIMES:.2f} ms")


def start_up(folder, keys, cache):
    """The best of several runs, of which the first compiles the code, as installing it does."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    for key in keys:
        command = [sys.executable, "-c", START % key]
        runs = [subprocess.check_output(command, cwd=folder, env=environment, text=True) for _ in range(3)]
        seconds, memory, own_seconds, own_memory = min(tuple(map(float, run.split())) for run in runs)
        own = f"of which the ruleset is {own_seconds:.2f} s and {own_memory:.1f} MB"
        print(f"Start-up with {key} in {folder}: {seconds:.2f} s and {memory:.0f} MB, {own}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    asyncio.run(commands())
    suggestions()
    with tempfile.TemporaryDirectory() as cache:
        start_up(Path(), ("hostile-intent", "generic", "5e"), cache)
        if arguments.against:
            start_up(arguments.against, ("hostile-intent", "generic"), cache)
