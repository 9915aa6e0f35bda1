"""Timers outlast a crash, and fire once."""

from tests.wire.play import open_table
from tests.wire.test_faults import begin, posts, query


async def test_a_skip_and_a_return_that_fell_due_while_the_bot_was_down_each_happen_once():
    async with open_table() as table:
        await begin(table)
        await table.do("bo /join sheet=Doc")
        await table.do('bo /away proxy=ann until="3 s"')
        await table.do('referee /encounter option name=skip-after value="3 s"')
        await table.do("referee /initiative set name=Doc value=1")
        await table.crash()
        await table.fake.until(lambda: posts(table, "No word from Mara"), 30)
        await table.crash()
        await table.fake.until(lambda: not query(table, "SELECT 1 FROM log WHERE delivered = 0"), 30)
        assert [len(posts(table, text)) for text in ("No word from", "Back: Doc")] == [1, 1]
        assert query(table, "SELECT answer_at FROM encounters") == [(None,)]
