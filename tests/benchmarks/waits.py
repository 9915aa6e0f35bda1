"""The heaviest commands, and how long each keeps a `/roll` in another channel waiting. Run by hosting.py.

To add a row, write a function under `@row`. It gets a new channel, sets the scene, yields, and then does the heavy
thing. Only what follows the `yield` is measured. Its name, with spaces for underscores, is the row's. It may then yield
the text of further figures.
"""

import asyncio
import io
import re
import shlex
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from PIL import Image

from bot.client import Waits
from rules.games.registry import KEYS
from rules.space.squares import name_of
from tests.rules.importing.test_repeated_text import repeating_xlsx
from tests.wire import fake_discord
from tests.wire.play import is_refusal, seen
from tests.wire.test_faults import query

PAUSE = 0.05  # Between one `/roll` elsewhere and the next.
ROWS = {}


class Channel:
    """A new channel, with a referee of its own."""

    def __init__(self, table):
        self.table, self.number = table, len(table.channels)
        self.place, self.referee = table.fake.add_channel(table.guild), f"referee{self.number}"
        table.channels.append(self.place)
        table.users[self.referee] = table.fake.add_user(self.referee)

    async def attempt(self, line, user=None):
        return await self.table.do(f"{user or self.referee} {line}", self.number)

    async def do(self, line, user=None):
        reply = await self.attempt(line, user)
        assert not is_refusal(reply), seen(reply)
        return reply

    async def fill(self, rules, sheet, each_side):
        await self.do(f"/encounter open rules={rules} range=10")
        for name, side in (("Blue", "blues"), ("Red", "foes")):
            await self.do(f"/encounter add sheet={shlex.quote(f'{name}, {sheet}')} count={each_side} side={side}")


def row(case):
    ROWS[case.__name__.replace("_", " ")] = case
    return case


GUNMAN = "STR 7, DEX 7, END 7, Gun Combat-1, Recon-1, Autopistol, Mesh"


async def grenadiers(channel, each_side):
    await channel.fill("palladium", "Grenade x3", each_side)


async def laden(channel):
    await channel.fill("hostile-intent", GUNMAN, 100)
    for number in range(25):
        await channel.do(f"/effect add target=everyone name=Hex{number} dm={number % 2 * 2 - 1}")


async def wounded(channel):
    await channel.fill("hostile-intent", "STR 33, DEX 33, END 3", 100)
    await channel.do('/encounter edit name=everyone change="STR 1/33, DEX 1/33, END 1/3"')


async def long_log(channel, entries=50_000):
    """One real attack, copied in the database."""
    await channel.fill("hostile-intent", GUNMAN, 6)
    await channel.do('/attack who="Red 1" target="Blue 1" rolled="6 6 1 1 1"')

    def copy():
        with closing(sqlite3.connect(channel.table.database)) as database, database:
            sql = "SELECT id, revision FROM encounters WHERE channel_id = ?"
            [(encounter, last)] = database.execute(sql, [int(channel.place["id"])])
            changed = {"revision": "?", "interaction_id": "NULL", "delivered": "1"}
            columns = ", ".join(changed.get(name, name) for _, name, *_ in database.execute("PRAGMA table_info(log)"))
            sql = f"INSERT INTO log SELECT {columns} FROM log WHERE encounter_id = {encounter} AND revision = {last}"
            database.executemany(sql, [(last + number,) for number in range(1, entries + 1)])
            database.execute("UPDATE encounters SET revision = revision + ? WHERE id = ?", (entries, encounter))

    await channel.table.bot.stop()
    copy()
    await channel.table.bot.start()
    await channel.do("/status")  # The ruleset is loaded on first use.


@row
async def nothing_at_all(channel):
    yield
    await asyncio.sleep(1)


@row
async def first_use_of_every_ruleset(channel):
    yield
    for key in KEYS:
        await Channel(channel.table).do(f"/encounter open rules={key}")


@row
async def check_of_6000_brackets_among_12(channel):
    await channel.fill("hostile-intent", GUNMAN, 6)
    yield
    await channel.attempt(f"/check who=everyone skill={'(' * 6000}")


@row
async def join_with_5995_fractions(channel):
    await channel.do("/encounter open rules=expanse")
    yield
    await channel.attempt(f'/join sheet="Bob, {"⅒" * 5995}"')


@row
async def grenades_10_against_10(channel):
    await grenadiers(channel, 10)
    yield
    await channel.do("/attack who=foes target=blues weapon=Grenade")


@row
async def grenades_100_against_100(channel):
    await grenadiers(channel, 100)
    yield
    await channel.do("/attack who=foes target=blues weapon=Grenade")


@row
async def check_among_200_with_25_effects_each(channel):
    await laden(channel)
    yield
    await channel.do("/check who=everyone skill=Recon")
    await channel.do("/status")


@row
async def rest_of_a_year_for_200_wounded(channel):
    await wounded(channel)
    yield
    await channel.do('/rest time="365 days"')


@row
async def odds_of_12_attackers_among_200(channel):
    await channel.fill("hostile-intent", GUNMAN, 100)
    yield
    await channel.do('/odds attack who="Red 1-12" target="Blue 1"')


@row
async def eight_rests_and_grenades_at_once(channel):
    camps, fields = [[Channel(channel.table) for _ in range(4)] for _ in range(2)]
    for camp, field in zip(camps, fields, strict=True):
        await wounded(camp)
        await grenadiers(field, 100)
    yield
    await asyncio.gather(
        *(camp.do('/rest time="365 days"') for camp in camps),
        *(field.do("/attack who=foes target=blues weapon=Grenade") for field in fields),
    )


@row
async def one_members_40_maps_at_once(channel):
    """The rate limit allows a burst of 40."""
    await channel.fill("hostile-intent", GUNMAN, 6)
    await channel.do("/map new size=100x100")
    await channel.do("/map place name=blues at=A1-C2")
    yield
    await asyncio.gather(*(channel.do("/map show around=all") for _ in range(40)))


@row
async def one_members_40_largest_rolls_at_once(channel):
    yield
    await asyncio.gather(*(channel.do("/roll dice=25#40d1000000k20") for _ in range(40)))


@row
async def one_members_12_largest_files_at_once(channel):
    table = channel.table
    await channel.fill("hostile-intent", GUNMAN, 100)
    [export] = (await channel.do("/encounter export")).message["attachments"]
    files = {
        "character import": ("all.txt", "".join(f"Guard {n}, {GUNMAN}\n" for n in range(10_000)).encode()),
        "gear import": ("all.csv", ("name,damage\n" + "".join(f"Gun {n},2D\n" for n in range(50_000))).encode()),
        "encounter import": ("all.json", table.fake.file(export)),
    }
    yield
    await asyncio.gather(
        *(table.fake.slash(table.users["referee"], channel.place, name, file=files[name]) for name in [*files] * 4)
    )


@row
async def ten_logs_of_50000_entries_at_once(channel):
    await long_log(channel)
    readers = [Channel(channel.table).referee for _ in range(10)]
    yield
    await asyncio.gather(*(channel.do("/encounter log", reader) for reader in readers))


@row
async def privacy_export_beside_50000_entries_of_others(channel):
    await long_log(channel)
    yield
    await channel.do("/privacy export", "bo")


@row
async def privacy_export_of_50000_entries(channel):
    await long_log(channel)
    yield
    await channel.do("/privacy export")


@row
async def ten_rounds_of_rest_and_undo(channel):
    await wounded(channel)
    yield
    for _ in range(10):
        await channel.do('/rest time="365 days"')
        await channel.do("/undo")


@row
async def privacy_delete_of_50000_entries(channel):
    await long_log(channel)
    asked = await channel.do("/privacy delete")
    yield
    await channel.table.fake.click(channel.table.users[channel.referee], asked.message, "Erase")
    await asyncio.sleep(1)  # For the rewriting of the file, should it follow.


async def behind_a_long_wall(channel, foes, party=5):
    """A map of 100 by 100, with the one way round its wall at the far end. It is the foes' turn."""
    await channel.do("/encounter open rules=star-frontiers")
    await channel.do("/map new size=100x100 scale=2")
    await channel.do("/map draw what=wall squares=AX1-AX99")
    await channel.do(f'/encounter add sheet="Blue, Sword" count={party} side=party at=BA1-BF9')
    await channel.do(f'/encounter add sheet="Red, Sword" count={foes} at=AM1-AV20')
    await channel.do('/initiative roll rolled="1 10"')


async def play_round(channel):
    """Hand every step of a round to the autopilot, and on to the next round."""
    while "Round 2" not in seen(await channel.do("/auto")):
        pass


async def rolls_until(done, channel, line="/roll dice=2d6"):
    """The longest that a command took to be answered in full, over and over until the work is done."""
    waits = []
    while not (waits and done.done()):
        began = time.perf_counter()
        await channel.do(line)
        waits.append(time.perf_counter() - began)
        await asyncio.wait([done], timeout=PAUSE)
    done.result()
    return max(waits)


async def tracker_lags_until(done, channel):
    """The longest from a change's answer to its showing in the tracker, less the pause that gathers changes."""
    sql = f"SELECT 1 FROM encounters WHERE channel_id = {channel.place['id']} AND tracker_revision = revision"
    lags = []
    while not (lags and done.done()):
        await channel.do('/rest time="1 s"')
        began = time.perf_counter()
        await channel.table.fake.until(lambda: query(channel.table, sql), 300)
        lags.append(time.perf_counter() - began - Waits().tracker)
    return max(0, *lags)


@row
async def two_runs_of_55_foes_behind_a_long_wall(channel):
    fields, large, small = [channel, Channel(channel.table)], Channel(channel.table), Channel(channel.table)
    for field in fields:
        await behind_a_long_wall(field, 55)
    await large.fill("hostile-intent", GUNMAN, 50)
    await small.fill("hostile-intent", GUNMAN, 3)
    yield
    runs = asyncio.gather(*map(play_round, fields))
    wait, lag = await asyncio.gather(rolls_until(runs, large), tracker_lags_until(runs, small))
    yield f"a table of 100 waits {wait:.3f} s, and a tracker {lag:.3f} s"


@row
async def forecast_of_60_behind_a_long_wall(channel):
    other, question = Channel(channel.table), "/odds roll dice=2d6"
    await behind_a_long_wall(channel, 55)
    await other.do(question)  # The first starts its worker.
    yield
    forecast = asyncio.ensure_future(channel.do("/odds fight runs=10"))
    finished = asyncio.ensure_future(forecast_finished(channel, forecast))
    yield f"/odds roll takes {await rolls_until(finished, other, question):.3f} s"


async def forecast_finished(channel, forecast):
    reply = await forecast
    await channel.table.fake.until(lambda: "Going on to" not in seen(reply), 300)


async def refused_file(channel, command, file, cause, **options):
    """Send a file that is refused, and time `/odds roll` elsewhere meanwhile and just after."""
    table, other, question = channel.table, Channel(channel.table), "/odds roll dice=2d6"
    await channel.do("/encounter open")
    await other.do(question)
    yield
    user = table.users[channel.referee]
    sent = asyncio.ensure_future(table.fake.slash(user, channel.place, command, file=file, **options))
    waits = await rolls_until(sent, other, question), await rolls_until(sent, other, question)
    assert cause in seen(sent.result()), seen(sent.result())
    yield f"/odds roll takes {max(waits):.3f} s; the largest worker has had {workers_peak(table.bot):.0f} MB"


@row
def picture_of_26_million_pixels(channel):
    huge = io.BytesIO()
    Image.new("1", (5200, 5000)).save(huge, "PNG")
    return refused_file(channel, "map new", ("huge.png", huge.getvalue()), "million pixels", size="20x20")


@row
def workbook_that_repeats_one_long_cell(channel):
    return refused_file(channel, "character import", ("crew.xlsx", repeating_xlsx(30_000, 500, 20)), "MB of text")


@row
async def autopilot_for_250_rounds_of_opening_doors(channel):
    await channel.do("/encounter open")
    await channel.do("/map new size=100x100")
    await channel.do("/map draw what=cover squares=F1-F20")
    for name, side, square in (("Blue", "party", "B5"), ("Red", "foes", "P5")):
        await channel.do(f'/encounter add sheet="{name}, HP 9999, Bow (+0, 1d4, range 60 m)" side={side} at={square}')
    await channel.do("/initiative roll")
    yield
    before = megabytes(channel.table.bot)
    for number in range(250):  # Each door makes a layout that was never seen before.
        await channel.do(f"/map draw what=door squares={name_of((30 + number % 50, 30 + number // 50))}")
        await channel.do("/auto")
        if number == 49:
            full = megabytes(channel.table.bot)
    after = megabytes(channel.table.bot)
    yield f"memory grew by {full - before:.0f} MB in the first 50, and by {after - full:.0f} MB in the rest"


def workers_peak(bot):
    """The most megabytes that any of the bot's worker processes has held."""
    threads = Path(f"/proc/{bot.process.pid}/task").iterdir()
    children = [pid for thread in threads for pid in (thread / "children").read_text().split()]
    return max(_status(pid, "VmHWM") for pid in children)


def _status(pid, figure):
    return int(re.search(rf"{figure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def megabytes(bot):
    return _status(bot.process.pid, "VmRSS")


def stored_megabytes(table):
    with closing(sqlite3.connect(table.database)) as database:
        [(size,)] = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return size / 2**20


async def longest_waits(table, only):
    table.fake.ack_deadline = fake_discord.FINISH_DEADLINE = 300  # A stall is to be measured, not given up on.
    bare, playing = Channel(table), Channel(table)
    await playing.fill("hostile-intent", GUNMAN, 6)  # There, a roll also goes into the log.
    print(f"{'':48}{'/roll waits':>12}{'in a fight':>12}{'it takes':>10}{'peak memory':>13}{'database':>11}")
    for name, case in ROWS.items():
        if only and not any(word in name for word in only):
            continue
        steps = case(Channel(table))
        await anext(steps)
        stored, began, memory = stored_megabytes(table), time.perf_counter(), []
        heavy = asyncio.ensure_future(anext(steps, None))
        waits = await asyncio.gather(*(longest_roll(channel, heavy, memory) for channel in (bare, playing)))
        remark = heavy.result()
        taken, growth = time.perf_counter() - began, stored_megabytes(table) - stored
        figures = f"{waits[0]:10.3f} s{waits[1]:10.3f} s{taken:8.2f} s{max(memory):10.0f} MB{growth:+8.1f} MB"
        print(f"{name:48}{figures}", flush=True)
        if remark:
            print(f"    {remark}", flush=True)


async def longest_roll(channel, heavy, memory):
    waits = []
    while not (waits and heavy.done()):
        await asyncio.sleep(0)  # The heavy command is sent first.
        waits.append((await channel.do("/roll dice=2d6")).latency)
        memory.append(megabytes(channel.table.bot))
        await asyncio.wait([heavy], timeout=PAUSE)
    return max(waits)
