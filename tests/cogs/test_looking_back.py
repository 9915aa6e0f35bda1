"""Closed encounters and long logs."""

import re

from tests.cogs.server import labels


async def test_nobody_can_bury_a_closed_encounter(server):
    for user, name in (("ann", "Docks"), ("ann", "Mine"), ("ann", "Docks"), ("bo", "Spam")):
        await server.do(f"{user} /encounter open rules=expanse name={name}")
        await server.do("ann /join sheet=Al")
        await server.do(f"{user} /encounter close")
    assert await server.suggestions("ann /encounter reopen", "name") == ["Docks", "Mine", "Docks (2)"]
    assert await server.suggestions("bo /encounter reopen", "name") == ["Spam"]
    assert len(await server.suggestions("referee /encounter reopen", "name")) == 4, "with Manage Server"
    assert "Docks" not in (await server.refuse("bo /encounter reopen name=Mine", "no closed encounter called"))

    assert "Docks is open again" in await server.do("ann /encounter reopen")
    newer = await server.store.encounters.open_in(server.channel.id)
    await server.refuse("ann /encounter reopen name=Mine", "open here already")
    await server.do("ann /encounter close")
    await server.do('ann /encounter reopen name="docks (2)"')
    assert (await server.store.encounters.open_in(server.channel.id)).id < newer.id


async def test_a_long_log_comes_in_parts_that_miss_nothing(server, monkeypatch):
    monkeypatch.setattr("cogs.draw.recap.FILE_CHARACTERS", 200)
    monkeypatch.setattr("bot.store.log._PAGE", 3)
    await server.do("referee /encounter open rules=expanse")
    for seconds in range(1, 13):
        await server.do(f'referee /rest time="{seconds} s"')
    parts = [await server.do("ann /encounter log")]
    while "Earlier" in labels(parts[-1].message):
        parts.append(await server.click("ann", "Earlier", parts[-1].message))
    whole = b"\n".join([await part.file() for part in reversed(parts)]).decode()
    assert len(parts) > 2
    assert re.findall(r"Time passes: (\d+)", whole) == [str(seconds) for seconds in range(1, 13)]
