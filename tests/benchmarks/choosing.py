"""How long `/odds attack` and `/auto` take among few and among many.

Each figure is the least processor time of three tries, from a command to its reply in simcord. `/odds attack` is a
player's, on a map in fog. `/auto` plays a side that faces as many again.

python -m tests.benchmarks.choosing [RULES ...]
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from rules.games.registry import KEYS, ruleset
from tests.cogs.server import open_server

REPEATS = 3


async def fastest(server, line, *, undo=False):
    """The least processor time of a few tries, in milliseconds, from the command to its reply in the simulator."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        await server.do(line)
        times.append(time.process_time() - start)
        if undo:
            await server.do("referee /undo")
    return min(times) * 1000


async def open_encounter(server, key, foes):
    """One player's combatant against copies of itself, on a map."""
    sheet = ruleset(key).catalogue.scenario.players[0].partition(",")[2]
    await server.do(f"referee /encounter open rules={key}")
    await server.do("referee /map new size=30x30")
    await server.do("ann /join at=A1", sheet=f"Hero,{sheet}")
    await server.do("referee /encounter add at=F1", sheet=f"Mark,{sheet}")
    await server.do(f"referee /encounter add count={foes - 1} at=G2-R13", sheet=f"Extra,{sheet}")
    return sheet


async def odds(server, key, pieces):
    await open_encounter(server, key, min(pieces - 1, 50))
    if pieces > 51:
        await server.do(f"referee /encounter add sheet=Crowd count={pieces - 51} at=A20-Z30")
    await server.do("referee /encounter option name=fog value=on")
    taken = await fastest(server, "ann /odds attack target=Mark")
    await server.do("referee /encounter close")
    return taken


async def auto(server, key, size):
    """The side's turn. It faces as many again, so that it does not run out of targets."""
    sheet = await open_encounter(server, key, size)
    await server.do(f"referee /encounter add side=party count={size - 1} at=A3-D22", sheet=f"Friend,{sheet}")
    await server.do("referee /encounter option name=turns value=sides")
    await server.do("referee /initiative roll")
    while (turn := (await server.scene()).turn).side != "foes" or turn.phase == "move":
        await server.do("referee /next")
    taken = await fastest(server, "referee /auto", undo=True)
    await server.do("referee /encounter close")
    return taken


async def main(keys):
    print(f"{'ms':16}{'odds, 11':>10}{'odds, 100':>10}{'auto, 4':>10}{'auto, 40':>10}{'ratio':>8}")
    for key in keys:
        with tempfile.TemporaryDirectory() as folder:
            async with open_server(Path(folder) / "snapfire.db", 1) as server:
                row = [await odds(server, key, 11), await odds(server, key, 100)]
                row += [await auto(server, key, 4), await auto(server, key, 40)]
        print(f"{key:16}{''.join(f'{each:10.0f}' for each in row)}{row[3] / row[2]:8.1f}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or KEYS))
