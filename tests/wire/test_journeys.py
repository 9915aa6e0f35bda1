"""The real process, killed while it moves a party between two channels."""

import asyncio
from contextlib import suppress

from tests.wire.play import is_refusal, warm_table
from tests.wire.test_faults import locked, posts, query


def heads(table):
    """How many combatants each channel has."""
    sql = "SELECT json_array_length(document, '$.combatants') FROM encounters ORDER BY channel_id"
    return [number for (number,) in query(table, sql)]


async def test_a_kill_in_the_middle_of_a_move_leaves_everybody_one_life():
    async with warm_table(channels=2, validate=False) as table:
        referee, moves = table.users["referee"], []

        async def bring(here):
            there = table.channels[1 - here]
            return await table.fake.slash(referee, table.channels[here], "encounter bring", channel=there)

        async def to_and_fro(here):
            with suppress(TimeoutError, ConnectionError):
                for _ in range(2000):
                    if not is_refusal(await bring(here)):
                        moves.append(here)

        for channel in range(2):
            await table.do("referee /encounter open rules=hostile-intent", channel)
        await table.do("ann /join sheet=Mara")
        await table.do("bo /join sheet=Doc")

        # Killed with the move worked out, and waiting to be written.
        with locked(table):
            waiting = asyncio.ensure_future(bring(1))
            await asyncio.sleep(0.3)
            await table.bot.kill()
        with suppress(TimeoutError, ConnectionError):
            await waiting
        assert heads(table) == [2, 0]

        # Killed while both channels pull at the party as fast as they can.
        await table.bot.start()
        pulling = asyncio.gather(to_and_fro(0), to_and_fro(1))
        await table.fake.until(lambda: len(moves) >= 20, 60)
        await table.bot.kill()
        await pulling
        assert sorted(heads(table)) == [0, 2]

        await table.bot.start()
        await table.fake.until(lambda: not query(table, "SELECT 1 FROM log WHERE delivered = 0"), 30)
        for here in range(2):
            farewells = [each for each in posts(table, "Gone to", here) if not each["content"].startswith("###")]
            assert len(farewells) == len(posts(table, "Arrived from", 1 - here))
