"""Snapfire beside a discord.py bot that does nothing, over loopback: `python -m tests.benchmarks.hosting`.

Linux only, since it reads memory from /proc. docs/performance.md has the method. Exits 1 if a target is missed.
"""

import asyncio
import re
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median

from tests.wire import idle_bot
from tests.wire.fake_discord import FakeDiscord
from tests.wire.play import is_refusal, open_table, seen

CHANNELS, STORED, LONG_RUN, SAMPLE, BATCH = 200, 10_000, 5_000, 2_400, 30
SHEET = "777777, Gun Combat-1, Melee-1, Athletics-0, Recon-1, Autopistol, Dagger, Mesh"


class Fight:
    """Two sides shooting at each other, with the bot's own dice, and made whole between volleys."""

    def __init__(self, table, channel, size):
        self.table, self.channel, self.half, self.shots = table, channel, size // 2, count()

    async def do(self, line):
        reply = await self.table.do(f"referee {line}", self.channel)
        assert not is_refusal(reply), seen(reply)
        return reply.latency

    async def begin(self):
        await self.do("/encounter open rules=hostile-intent range=10")
        for name, side in (("Marine", "party player=ann"), ("Pirate", "foes")):
            await self.do(f'/encounter add sheet="{name} {SHEET}" count={self.half} side={side}')
        await self.do("/initiative roll")
        return self

    async def attack(self):
        shot = next(self.shots)
        if shot and shot % 6 == 0:
            await self.do('/encounter edit name="Marine 1-6, Pirate 1-6" change="STR 7/7, DEX 7/7, END 7/7, Shots 7/7"')
        return await self.do(f'/attack who="Pirate {shot % 6 + 1}" target="Marine {shot % 6 + 1}"')


async def medians(*actions, samples=SAMPLE):
    """In alternating batches, so that a busy moment on the machine falls on all alike."""
    times = [[] for _ in actions]
    for _ in range(samples // BATCH):
        for action, taken in zip(actions, times, strict=True):
            taken += [await action() for _ in range(BATCH)]
            await asyncio.sleep(0.01)
    return [1000 * median(taken) for taken in times]


def megabytes(bot):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]) / 1024


def store_copies(database, channel):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(
            "INSERT INTO encounters (id, guild_id, channel_id, rules, revision, tracker_revision, step, document)"
            " SELECT ?, guild_id, ?, rules, 1, 1, 0, document FROM encounters"
            " WHERE channel_id = ? AND closed_at IS NULL",
            [(number, number, int(channel["id"])) for number in range(1, STORED + 1)],
        )


def verdict(what, figure, limit, unit):
    print(f"{'ok  ' if figure <= limit else 'MISS'} {what}: {figure:.2f}{unit} (at most {limit:.4g}{unit})", flush=True)
    return figure <= limit


async def main():
    async with (
        FakeDiscord(validate=False) as floor,
        open_table(CHANNELS, validate=False) as table,
        asyncio.timeout(900),
    ):
        channel, user = floor.add_channel(floor.add_guild()), floor.add_user("ann")
        idle = await floor.start_bot(idle_bot.__file__, stderr=asyncio.subprocess.DEVNULL)

        async def ping():
            return (await floor.slash(user, channel, "ping")).latency

        small, large = await Fight(table, 0, 12).begin(), await Fight(table, 1, 120).begin()
        await medians(ping, small.attack, large.attack, samples=10 * BATCH)
        nothing, twelve, many = await medians(ping, small.attack, large.attack)
        print(f"     Medians: idle bot {nothing:.2f} ms, /attack among 12 {twelve:.2f} ms, among 120 {many:.2f} ms")
        met = [verdict("12 against idle", twelve / nothing, 5, "×"), verdict("120 against 12", many / twelve, 10, "×")]

        for _ in range(LONG_RUN):
            await small.attack()
        fights = [small, large] + [await Fight(table, place, 12).begin() for place in range(2, CHANNELS)]
        old, new = await medians(small.attack, fights[2].attack)
        met.append(verdict(f"After {LONG_RUN:,} attacks against a new channel", old / new, 1.15, "×"))

        await table.bot.stop()
        store_copies(table.database, table.channels[0])
        await table.bot.start()
        slowest = max([max(await asyncio.gather(*(fight.attack() for fight in fights))) for _ in range(5)])
        met.append(verdict(f"Slowest answer of {CHANNELS} channels at once", slowest, 3, " s"))
        await asyncio.sleep(3)
        print(f"     The idle bot holds {megabytes(idle):.0f} MB")
        met.append(verdict(f"Memory with {STORED:,} stored", megabytes(table.bot), 1.5 * megabytes(idle) + 40, " MB"))
        assert not table.fake.violations, table.fake.violations
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
