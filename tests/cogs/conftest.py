import logging

import pytest

from tests.cogs.server import open_server


@pytest.fixture
async def server(tmp_path, caplog):
    """An empty channel. A test that provokes a logged error must look at it and call `caplog.clear()`."""
    async with open_server(tmp_path / "snapfire.db") as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def fight(server):
    """Hostile Intent, round 1: Mara (Ann's) on 6, the Pirate on 4, Doc (Bo's) on 1."""
    await server.do("referee /encounter open rules=hostile-intent range=10")
    await server.do('ann /join sheet="Mara 798A87, Gun Combat-2, Athletics-1, Drive-1, Infantry, Autopistol"')
    await server.do('bo /join sheet="Doc 666897, Medic-2"')
    await server.do('referee /encounter add sheet="Pirate 777777, Gun Combat-1, Revolver, Jack"')
    await server.do('referee /initiative roll rolled="3 1 4"')
    return server
