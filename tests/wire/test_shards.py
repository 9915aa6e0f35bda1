"""Two processes, a shard each, on one PostgreSQL database."""

import asyncio

from tests.wire.fake_discord import FakeDiscord
from tests.wire.play import ROOT, Table, seen
from tests.wire.test_faults import begin, posts


async def test_two_shards_share_a_database_and_one_is_killed(postgres_url, tmp_path):
    async with FakeDiscord(shards=2) as fake:
        table = Table(fake, str(tmp_path), 0)
        table.channels = [fake.add_channel(fake.add_guild(shard=shard)) for shard in (0, 1)]
        settings = {"SNAPFIRE_DATABASE": postgres_url, "SNAPFIRE_SHARD_COUNT": "2", "PYTHONPATH": str(ROOT)}
        quietly = {"warm": True, "cwd": tmp_path, "stdout": asyncio.subprocess.DEVNULL}
        _, second = await asyncio.gather(
            *(
                fake.start_bot(
                    "-m", "bot", env=settings | {"SNAPFIRE_SHARD_IDS": str(shard)}, shards=[shard], **quietly
                )
                for shard in (0, 1)
            )
        )
        for channel in (0, 1):
            await begin(table, channel)
            await table.do('referee /encounter option name=remind value="3 s"', channel)
        await second.kill()
        assert "Turn: Mara" in seen(await table.do("ann /status", 0))
        await fake.until(lambda: posts(table, "The game is waiting", 0), 30)
        assert not posts(table, "The game is waiting", 1), "the first process took up the second's reminder"
        await second.start()
        await fake.until(lambda: posts(table, "The game is waiting", 1), 30)
        await second.restart()
        assert "Turn: Mara" in seen(await table.do("ann /status", 1))
        await asyncio.sleep(1)
        await fake.stop_bot()
        assert [len(posts(table, "The game is waiting", channel)) for channel in (0, 1)] == [1, 1]
        assert sum(request.method == "PUT" and request.path.endswith("/commands") for request in fake.requests) == 1
        assert not fake.violations
