import asyncio
import threading

from bot.threads import off_loop, work_for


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
