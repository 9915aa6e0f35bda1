"""What a map costs: `python -m tests.benchmarks.map`. Linux only, since it reads memory from /proc."""

import asyncio
import io
import re
import shlex
import sys
import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image

from cogs.draw.map.picture import map_picture
from rules.files.maps.reading import read_map_file
from rules.requests.maps import NewMap
from rules.space.model import Map
from rules.views.map import map_view
from tests.benchmarks.hosting import medians, timed
from tests.benchmarks.waits import GUNMAN, PAUSE, Channel, megabytes
from tests.rules.maps.files import universal
from tests.rules.table import ANN, Table
from tests.wire.play import open_table

SLOWER, PICTURE_MS, PICTURE_KB, WAIT_SECONDS, IMPORT_MB = 2, 25, 80, 0.5, 50


def walls(width, height, number):
    """Thin walls, no two in line, with a corridor of six rows left clear."""
    places = [(x, y) for x in range(1, width) for y in range(8, height, 2)]
    return [[(x, y), (x, y + 1)] for x, y in Random(1).sample(places, number)]


def mottled(width, height, **how):
    """Art with detail at the size of a few flagstones."""
    noise = Image.frombytes("RGB", (width // 24, height // 24), Random(1).randbytes(width // 24 * (height // 24) * 3))
    out, art = io.BytesIO(), noise.point(lambda level: 70 + level // 3).resize((width, height))
    art.save(out, **how)
    return out.getvalue()


class Skirmish(Channel):
    async def begin(self, each_side, export=None, starts=()):
        self.steps = count()
        await self.do("/encounter open rules=hostile-intent range=10")
        if export:
            await self.upload(export)
        for place, (name, side) in enumerate((("Blue", "party player=ann"), ("Red", "foes"))):
            at = f"at={starts[place]}" if export else ""
            await self.do(f"/encounter add sheet={shlex.quote(f'{name}, {GUNMAN}')} count={each_side} side={side} {at}")
        await self.do("/initiative roll")
        self.on_map = bool(export)
        return self

    async def upload(self, export):
        fake = self.table.fake
        reply = await fake.slash(self.table.users[self.referee], self.place, "map new", file=("map.dd2vtt", export))
        await fake.until(lambda: "New map" in (reply.message or {}).get("content", ""), 60)

    async def attack(self):
        number = next(self.steps) % 6 + 1
        if number == 1:
            await self.do('/encounter edit name=everyone change="STR 7/7, DEX 7/7, END 7/7, Shots 7/7"')
        return await timed(self.table.bot, self.do(f'/attack who="Red {number}" target="Blue {number}"'))

    async def move(self):
        step = next(self.steps)
        # A new square each time, so that no path is remembered.
        to = f"{'FGHIJK'[step % 6]}{step // 6 % 20 + 8}" if self.on_map else ("away", "'Red 1'")[step % 2]
        return await timed(self.table.bot, self.do(f'/move who="Blue 12" to={to}'))


async def commands(table):
    mapped = await Skirmish(table).begin(12, universal((40, 30), walls=walls(40, 30, 300)), ("A1-B6", "O1-P6"))
    bare = await Skirmish(table).begin(12)
    for name in ("attack", "move"):
        taken = await medians({"map": getattr(mapped, name), "bare": getattr(bare, name)}, 60)
        for kind, on_map, without in zip(("clock", "processor"), taken["map"], taken["bare"], strict=True):
            times = f"{1000 * on_map:.1f} and {1000 * without:.1f} ms"
            yield f"/{name} among 24 and 300 walls, over no map, by {kind}: {times}", on_map / without, SLOWER, "×"


async def pictures(_):
    for name, image in (("plain", None), ("over art", mottled(1920, 1440, format="JPEG"))):
        found, table = (
            read_map_file(universal((40, 30), walls=walls(40, 30, 300), image=image), None),
            Table("hostile-intent", seed=1),
        )
        table.do(NewMap(map=Map(grid=found.grid, starts=("B8-D12", "P12-R16"))))
        table.add(f"Blue, {GUNMAN}", count=12, side="party", player=ANN)
        table.add(f"Red, {GUNMAN}", count=12)
        table.initiative()
        times = []
        for _ in range(15):
            began = time.process_time()
            _, data = map_picture(map_view(table.scene, table.scene.viewer(ANN)), found.background)
            times.append(time.process_time() - began)
        yield f"A picture of them, {name}: processor time", 1000 * median(times), PICTURE_MS, "ms"
        yield f"A picture of them, {name}: size", len(data) / 1000, PICTURE_KB, "kB"


async def largest(table):
    export = universal((100, 100), walls=walls(100, 100, 2000))
    crowd, elsewhere = await Skirmish(table).begin(100, export, ("A1-T30", "CA70-CV100")), Channel(table)

    async def heavy():
        await crowd.do("/encounter option name=fog value=on")
        await crowd.do('/move who="Blue 1" to=BZ90')
        await crowd.do("/next")
        await crowd.do("/map show around=all")
        await crowd.do("/map show", "ann")
        await asyncio.sleep(0.5)  # Pictures follow their replies.

    work, waits = asyncio.ensure_future(heavy()), []
    while not work.done():
        waits.append((await elsewhere.do("/roll dice=2d6")).latency)
        await asyncio.wait([work], timeout=PAUSE)
    work.result()
    yield "100 by 100 with 200 in fog: the longest wait of a /roll elsewhere", max(waits), WAIT_SECONDS, "s"


def peak_megabytes(bot):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]) / 1024


async def importing(table):
    # Padded to the largest file that Discord passes on.
    image = mottled(6144, 3456, format="WEBP", method=0).ljust(7_400_000, b"\0")
    export, channel = universal((48, 27), image=image), Skirmish(table)
    await channel.do("/encounter open rules=hostile-intent")
    before = megabytes(table.bot)
    await channel.upload(export)
    peak = peak_megabytes(table.bot)
    yield (
        f"Importing {len(export) / 1e6:.1f} MB, 6144 by 3456: the rise in the bot's memory",
        peak - before,
        IMPORT_MB,
        "MB",
    )


async def main():
    missed = 0
    async with open_table(0, validate=False) as table:
        table.fake.ack_deadline = 60
        for part in (importing, commands, largest, pictures):  # Memory first, while the process's peak is still low.
            async for what, figure, target, unit in part(table):
                missed += figure > target
                print(
                    f"{what:76}{figure:7.2f} {unit:3} {'MISSES' if figure > target else 'within'} {target}", flush=True
                )
    return bool(missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
