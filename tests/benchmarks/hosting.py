"""The real bot process, over loopback: `python -m tests.benchmarks.hosting attack|long|crowd|waits|timers`.

Linux only, since it reads memory from /proc. docs/performance.md has the method.
"""

import argparse
import asyncio
import sqlite3
import time
import uuid
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import asyncpg

from tests.benchmarks.waits import Channel, longest_waits, megabytes
from tests.wire import idle_bot
from tests.wire.fake_discord import FakeDiscord
from tests.wire.play import ROOT, open_table
from tests.wire.test_faults import query

CHANNELS, STORED, LONG_RUN, SAMPLE, BATCH = 200, 10_000, 5_000, 300, 30
SHEET = "777777, Gun Combat-1, Melee-1, Athletics-0, Recon-1, Autopistol, Dagger, Mesh"


class Fight(Channel):
    """Two sides shooting at each other, with the bot's own dice, and made whole between volleys."""

    async def begin(self, size):
        self.shots = 0
        await self.do("/encounter open rules=hostile-intent range=10")
        for name, side in (("Marine", "party player=ann"), ("Pirate", "foes")):
            await self.do(f'/encounter add sheet="{name} {SHEET}" count={size // 2} side={side}')
        await self.do("/initiative roll")
        return self

    def shot(self):
        self.shots += 1
        return f'/attack who="Pirate {self.shots % 6 + 1}" target="Marine {self.shots % 6 + 1}"'

    async def mend(self):
        if self.shots % 6 == 0:
            await self.do('/encounter edit name="Marine 1-6, Pirate 1-6" change="STR 7/7, DEX 7/7, END 7/7, Shots 7/7"')

    async def attack(self):
        await self.mend()
        # In play, the tracker or a suggestion reads the encounter between any two commands.
        await self.table.fake.autocomplete(self.table.users[self.referee], self.place, "attack", "target", "Mar")
        return await timed(self.table.bot, self.do(self.shot()))


class Time(NamedTuple):
    clock: float
    processor: float  # Of the bot's threads. A busy host moves it far less.


async def timed(bot, command):
    def processor():
        threads = Path(f"/proc/{bot.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    before = processor()
    return Time((await command).latency, processor() - before)


@asynccontextmanager
async def table_for(checkout, postgres=None):
    """With `postgres`, on a database that is made on that server for this run."""
    async with AsyncExitStack() as stack:
        database = None
        if postgres:
            admin, name = await asyncpg.connect(postgres), f"snapfire_{uuid.uuid4().hex}"
            stack.push_async_callback(admin.close)
            await admin.execute(f"CREATE DATABASE {name}")
            stack.push_async_callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)")
            database = f"{postgres.rpartition('/')[0]}/{name}"
        env = {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
        yield await stack.enter_async_context(open_table(0, validate=False, env=env, database=database))


@asynccontextmanager
async def idle_process():
    """A discord.py bot that does nothing, and how to time its answer."""
    async with FakeDiscord(validate=False) as fake:
        channel, user = fake.add_channel(fake.add_guild()), fake.add_user("ann")
        bot = await fake.start_bot(idle_bot.__file__, stderr=asyncio.subprocess.DEVNULL)
        yield bot, lambda: timed(bot, fake.slash(user, channel, "ping"))


async def medians(actions, samples):
    """In alternating batches, so that a busy moment on the machine falls on all alike. The first is a warm-up."""
    times = {name: [] for name in actions}
    for _ in range(1 + samples // BATCH):
        for name, action in actions.items():
            times[name] += [await action() for _ in range(BATCH)]
            await asyncio.sleep(0.01)
    return {name: Time(*map(median, zip(*taken[BATCH:], strict=True))) for name, taken in times.items()}


async def attack(options):
    """The median /attack, beside an idle bot and, if asked, beside PostgreSQL and another checkout."""
    bots = {"SQLite": (options.checkout, None)}
    bots |= {"PostgreSQL": (options.checkout, options.postgres)} if options.postgres else {}
    bots |= {str(options.against): (options.against, None)} if options.against else {}
    async with AsyncExitStack() as stack:
        _, ping = await stack.enter_async_context(idle_process())
        actions = {"idle": ping}
        for name, launch in bots.items():
            table = await stack.enter_async_context(table_for(*launch))
            for size in (12, 120):
                actions[name, size] = (await Fight(table).begin(size)).attack
        taken = await medians(actions, options.samples)
    print(f"The idle bot's /ping: {1000 * (idle := taken.pop('idle').clock):.2f} ms")
    for (name, size), (clock, processor) in taken.items():
        print(f"/attack among {size}, {name}: {1000 * clock:.2f} ms, {clock / idle:.1f}× the idle bot", end="")
        print(f"; processor {1000 * processor:.2f} ms", end="")
        if other := taken.get((str(options.against), size)):
            print(f"; {clock / other.clock:.2f}× the other ({processor / other.processor:.2f}× by processor)", end="")
        print()


async def long(options):
    """Whether a long history slows a channel."""
    async with table_for(options.checkout, options.postgres) as table:
        old, new = await Fight(table).begin(12), await Fight(table).begin(12)
        for _ in range(LONG_RUN):
            await old.mend()
            await old.do(old.shot())
        taken = await medians({"old": old.attack, "new": new.attack}, SAMPLE)
    ratio = taken["old"].clock / taken["new"].clock
    print(f"/attack after {LONG_RUN:,} in one channel: {ratio:.2f}× that in a new channel")


async def crowd(options):
    """Many channels at once, just after a restart, and the memory that they take."""
    async with table_for(options.checkout, options.postgres) as table, idle_process() as (idle, ping):
        table.fake.ack_deadline = 30
        fights = [await Fight(table).begin(12) for _ in range(CHANNELS)]
        await table.bot.stop()
        if not options.postgres:
            store_copies(table.database, fights[0].place)
        await table.bot.start()
        volleys = [await asyncio.gather(*(fight.do(fight.shot()) for fight in fights)) for _ in range(5)]
        slowest = max(reply.latency for volley in volleys for reply in volley)
        print(f"The slowest answer of {CHANNELS} channels at once: {slowest:.2f} s")
        await ping()
        await asyncio.sleep(3)
        stored = CHANNELS + (0 if options.postgres else STORED)
        print(f"Memory with {stored:,} stored: {megabytes(table.bot):.0f} MB; the idle bot's: {megabytes(idle):.0f} MB")
        assert not table.fake.violations, table.fake.violations


async def waits(options):
    """The longest wait of a /roll elsewhere, during each of the heaviest commands."""
    async with table_for(options.checkout) as table:
        await longest_waits(table, options.only)


async def timers(options):
    """How late a reminder comes, before and after another channel's posts begin to fail."""
    async with table_for(options.checkout) as table:
        bad, good = [(await Fight(table).begin(2)).place for _ in range(2)]

        async def lateness():
            def reminders():
                return sum("is waiting" in message["content"] for message in table.fake.history(good))

            before, began = reminders(), time.perf_counter()
            query(table, f"UPDATE encounters SET remind_at = CASE channel_id WHEN {bad['id']} THEN 1 ELSE 2 END")
            await table.fake.until(lambda: reminders() > before, 300)
            return time.perf_counter() - began

        print(f"The latest of 3 reminders: {max([await lateness() for _ in range(3)]):.1f} s")
        table.fake.failing.add(bad["id"])
        owed = f"SELECT id FROM encounters WHERE channel_id = {bad['id']}"
        query(table, f"UPDATE log SET delivered = 0, interaction_id = NULL, at = 0 WHERE encounter_id = ({owed})")
        print(f"While another channel's posts fail: {max([await lateness() for _ in range(3)]):.1f} s")
        await table.bot.kill()


def store_copies(database, channel):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(
            "INSERT INTO encounters (id, guild_id, channel_id, rules, revision, tracker_revision, step, document)"
            " SELECT ?, guild_id, ?, rules, 1, 1, 0, document FROM encounters"
            " WHERE channel_id = ? AND closed_at IS NULL",
            [(number, number, int(channel["id"])) for number in range(1, STORED + 1)],
        )


def main():
    def folder(typed):
        return Path(typed).resolve()

    parser = argparse.ArgumentParser(description="Time the real bot process over loopback.")
    parts = parser.add_subparsers(required=True)
    for part in (attack, long, crowd, waits, timers):
        command = parts.add_parser(part.__name__, help=part.__doc__)
        command.set_defaults(part=part)
        command.add_argument("--checkout", type=folder, default=ROOT, help="the source of the bot. Default: this one")
        if part is waits:
            command.add_argument("only", nargs="*", metavar="ROW", help="the rows whose names hold one of these words")
        elif part is not timers:
            command.add_argument("--postgres", metavar="URL", help="a throwaway PostgreSQL server")
        if part is attack:
            command.add_argument("--samples", type=int, default=SAMPLE, help="for each median")
            command.add_argument("--against", type=folder, help="another checkout, timed in turns with the first")
    options = parser.parse_args()
    asyncio.run(options.part(options))


if __name__ == "__main__":
    main()
