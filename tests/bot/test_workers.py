import asyncio
import importlib
import inspect
import io
import multiprocessing
import os
import pickle
import pkgutil
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest
from PIL import Image

import rules
from bot.series import Series, tallies, tally_of
from bot.workers import QUEUE, QUEUE_EACH, WorkerPool, Workers, WorkLost, usable_cores
from rules.dice import DiceError, parse
from rules.files.maps.reading import read_map_file
from rules.odds.forecast import fight_once
from rules.odds.rehearsal import Snapshot
from rules.odds.stopping import MOST_RUNS, is_sharp
from rules.odds.tally import Event, Tally
from rules.text.refusal import Refusal
from tests.rules.table import Table
from tests.wire.play import ROOT, open_table, seen
from tests.wire.process import until


@pytest.fixture
async def workers():
    opened = WorkerPool("questions of odds", width=2)
    yield opened
    await opened.close()


@pytest.fixture
def trial():
    table = Table("expanse")
    table.add("Ruby, Rifle", side="red")
    table.add("Sky, Rifle", side="blue")
    return partial(fight_once, Snapshot.of(table.scene))


async def test_a_worker_is_used_again_and_ends_when_it_is_idle(workers):
    pid = await workers.call(os.getpid)
    workers.idle_seconds = 0
    assert await workers.call(os.getpid) == pid != os.getpid()
    await until(lambda: pid not in [child.pid for child in multiprocessing.active_children()], 30)
    assert await workers.call(abs, -1) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It has no niceness to read.")
async def test_forecasts_take_the_cores_at_a_low_priority_and_hold_up_no_question():
    workers = Workers(forecast_cores=1)
    assert (workers.forecasts.width, Workers(forecast_cores=999).forecasts.width) == (1, usable_cores())
    workers.questions.idle_seconds = 0
    long = asyncio.create_task(workers.forecasts.call(time.sleep, 600))
    try:
        with ExitStack() as places:
            for user in range(QUEUE):
                places.enter_context(workers.forecasts.place_for(user))
            with workers.questions.place_for(0):
                assert await workers.questions.call(os.nice, 0) == os.nice(0)
        pid = await workers.questions.call(os.getpid)
        assert await workers.forecasts.call(os.nice, 0) == min(19, os.nice(0) + 10)
        assert await workers.questions.call(os.getpid) == pid
        assert not long.done()
    finally:
        long.cancel()
        await workers.close()


async def test_errors_come_back_and_the_worker_lives_on(workers):
    pid = await workers.call(os.getpid)
    with pytest.raises(DiceError, match="▸"):
        await workers.call(parse, "2d6+*")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.call(divmod, 1, 0)
    assert await workers.call(os.getpid) == pid


def kinds_of(error):
    return [error, *(kind for subclass in error.__subclasses__() for kind in kinds_of(subclass))]


def test_every_refusal_survives_pickling():
    """One that does not would break the worker that raises it."""
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        importlib.import_module(module.name)
    kinds = [*kinds_of(Refusal), *kinds_of(DiceError)]
    assert len(kinds) > 3
    for kind in kinds:
        parameters = list(inspect.signature(kind.__init__).parameters.values())[1:]
        needed = [each for each in parameters if each.default is each.empty and each.kind is not each.VAR_KEYWORD]
        raised = kind(*(each.name for each in needed))
        arrived = pickle.loads(pickle.dumps(raised))
        assert (type(arrived), str(arrived), vars(arrived)) == (kind, str(raised), vars(raised))


async def test_too_large_a_picture_is_refused_and_the_worker_lives_on(workers):
    pid = await workers.call(os.getpid)
    huge = io.BytesIO()
    Image.new("1", (5001, 5000)).save(huge, "PNG")
    with pytest.raises(Refusal, match="more than 25 million pixels"):
        await workers.call(read_map_file, huge.getvalue(), "10x10")
    assert await workers.call(os.getpid) == pid


async def test_a_killed_worker_is_replaced(workers):
    pid = await workers.call(os.getpid)
    os.kill(pid, signal.SIGTERM)
    assert await workers.call(os.getpid) != pid
    with pytest.raises(WorkLost, match="keeps stopping"):
        await workers.call(os._exit, 1)
    assert await workers.call(abs, -1) == 1


async def test_a_stuck_worker_is_replaced(workers):
    pid = await workers.call(os.getpid)
    workers.task_seconds, usual = 0.1, workers.task_seconds
    with pytest.raises(WorkLost, match=r"over 0\.1 s"):
        await workers.call(time.sleep, 600)
    workers.task_seconds = usual
    assert await workers.call(os.getpid) != pid


async def test_a_cancelled_task_does_not_answer_the_next(workers):
    await workers.call(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(workers.call(time.sleep, 0.3), 0.1)
    assert await workers.call(abs, -2) == 2


async def test_closing_ends_the_work_in_hand(workers):
    await workers.call(os.getpid)
    tasks = [asyncio.create_task(workers.call(time.sleep, 600)) for _ in range(2)]
    await asyncio.sleep(0.05)
    await workers.close()
    for task in (*tasks, workers.call(os.getpid)):
        with pytest.raises(WorkLost, match="restarting"):
            await task


async def test_the_queue_is_bounded_for_each_user_and_for_all(workers):
    with ExitStack() as places:
        for _ in range(QUEUE_EACH):
            places.enter_context(workers.place_for(0))
        with pytest.raises(Refusal, match="of yours"):
            places.enter_context(workers.place_for(0))
        for user in range(QUEUE_EACH, QUEUE):
            places.enter_context(workers.place_for(user))
        with pytest.raises(Refusal, match=f"{QUEUE} questions of odds"):
            places.enter_context(workers.place_for(99))
    with workers.place_for(0):
        assert await workers.call(abs, -1) == 1


async def test_a_series_gives_the_tally_of_each_seed_however_it_is_sliced(workers, trial):
    expected = Tally()
    for seed in range(5, 85):
        expected.run(trial, seed)
    assert await tally_of(workers, Series(trial, seed=5, runs=80, seconds=60)) == expected
    early = Series(trial, seed=5, runs=10**9, seconds=60, enough=lambda tally: tally.runs > 30)
    assert (await tally_of(workers, early)).runs == 50
    assert len(multiprocessing.active_children()) >= workers.width


async def test_long_work_lets_others_in_and_ends_with_the_pool(workers, trial):
    stages = tallies(workers, Series(trial, seed=0, runs=10**9, seconds=600))
    first = (await anext(stages)).runs
    assert await workers.call(abs, -1) == 1
    assert (await anext(stages)).runs > first
    await workers.close()
    assert len([tally async for tally in stages]) <= 1


async def test_out_of_time_the_finished_runs_are_kept(workers, trial):
    tally = await tally_of(workers, Series(trial, seed=0, runs=10**9, seconds=0))
    assert 0 < tally.runs == sum(tally.amounts("rounds").values())


@pytest.mark.parametrize(("wins_in_ten", "runs"), [(10, 125), (9, 500), (5, 1075)])
def test_a_forecast_stops_at_a_margin_of_three_points(wins_in_ten, runs):
    series, tally = Series(list, 0, MOST_RUNS, 60, is_sharp), Tally()
    while not series.is_complete(tally):
        tally.add([Event("won", "red" if tally.runs % 10 < wins_in_ten else "blue"), Event("down", tally.runs % 2)])
    assert tally.runs == runs
    assert tally.chance("won", "red").margin <= 0.03


_BOT = """
import asyncio, os, time
from bot.workers import WorkerPool

async def main():
    workers = WorkerPool("naps", width=1)
    await workers.call(os.getpid)
    busy = asyncio.create_task(workers.call(time.sleep, 120))
    await asyncio.sleep(0.2)
    print("busy", flush=True)
    await busy

asyncio.run(main())
"""


def test_a_busy_worker_does_not_outlive_a_killed_bot():
    with subprocess.Popen([sys.executable, "-c", _BOT], stdout=subprocess.PIPE, cwd=ROOT) as bot:
        assert bot.stdout.readline().strip() == b"busy"
        bot.kill()
        # The worker shares the pipe, which therefore ends only when it does.
        assert bot.communicate(timeout=30)[0] == b""


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGTERM to stop the bot with.")
@pytest.mark.parametrize("launcher", ["module", "script"])
async def test_the_real_bot_answers_during_a_forecast_and_stops_cleanly(launcher, tmp_path):
    script = tmp_path / "snapfire.py"  # As pip writes the console script.
    script.write_text('from bot.cli import main\nif __name__ == "__main__":\n    main()\n')
    launch = {"command": [str(script)], "env": {"PYTHONPATH": str(ROOT)}} if launcher == "script" else {}
    async with open_table(channels=2, stderr=subprocess.PIPE, **launch) as table:
        await table.do("referee /encounter open rules=expanse")
        await table.do("referee /encounter add sheet=Picket count=20")
        await table.do("referee /encounter add sheet=Guard count=20 side=party")
        forecast = asyncio.create_task(table.do("referee /odds fight runs=10000"))
        await until(lambda: any("Going on to 10,000" in str(each.body) for each in table.fake.requests), 30)
        odds = await table.do('ann /odds roll dice="2d6 8+"', channel=1)
        await until(lambda: "41.7%" in seen(odds), 30)
        await table.bot.stop()
        assert "of the 10,000 finished" in seen(await forecast)
        errors = await asyncio.wait_for(table.bot.process.stderr.read(), 30)
        assert (table.bot.process.returncode, table.fake.violations) == (0, [])
        assert not re.search(rb"Traceback|Warning|WARNING", errors), errors.decode()
