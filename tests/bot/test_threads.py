import asyncio
import threading

from bot import threads
from bot.threads import expect_long_work, give_way, off_loop, work_for
from tests.wire.process import until


async def test_one_users_burst_takes_one_thread_and_leaves_the_rest():
    started, release = [], threading.Event()

    def stall():
        started.append(True)
        release.wait(10)

    async def command(user, work):
        work_for(user)
        return await off_loop(work)

    burst = asyncio.gather(*(command(1, stall) for _ in range(40)))
    await asyncio.create_task(command(2, list))
    assert len(started) <= 1
    release.set()
    await burst
    assert len(started) == 40


async def test_runs_that_give_way_take_turns_and_hold_up_no_other_large_table():
    steps, release = [0] * 5, threading.Event()

    def run(number):
        while not release.wait(0.001):
            give_way()
            steps[number] += 1

    expect_long_work()
    runs = asyncio.gather(*(off_loop(run, number) for number in range(5)))
    try:
        await until(lambda: min(steps) > 2, 20)
        assert await asyncio.wait_for(off_loop(list), 20) == []
    finally:
        release.set()
    await runs


async def test_what_follows_a_long_run_stays_out_of_the_other_lanes(monkeypatch):
    monkeypatch.setattr(threads, "LONG_RUN_SECONDS", 0)
    assert (await off_loop(threading.current_thread)).name.startswith("usual")
    await off_loop(give_way)
    assert (await off_loop(threading.current_thread)).name.startswith("slowest")
