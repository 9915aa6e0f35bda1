"""Timers outlast a crash, and fire once."""

from tests.wire.play import warm_table
from tests.wire.test_faults import begin, posts, query


async def test_a_skip_and_a_return_that_fell_due_while_the_bot_was_down_each_happen_once():
    async with warm_table() as table:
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


async def test_a_default_answer_a_skip_and_a_return_each_come_when_they_are_due():
    async with warm_table(channels=3) as table:
        await table.do("referee /encounter open rules=palladium", 0)
        await table.do("ann /join sheet=Brawler", 0)
        await table.do("referee /encounter add sheet=Thug", 0)
        await table.do('referee /encounter option name=answer-within value="1 s"', 0)
        await table.do("referee /attack who=Thug target=Brawler weapon=Punch range=1 rolled=15", 0)
        await begin(table, 1)
        await table.do('referee /encounter option name=skip-after value="1 s"', 1)
        await begin(table, 2)
        await table.do('ann /away proxy=bo until="1 s"', 2)

        def is_waiting():
            return query(table, """SELECT 1 FROM encounters WHERE rules = 'palladium' AND answer_at IS NOT NULL""")

        await table.fake.until(lambda: posts(table, "No word from Mara", 1) and posts(table, "Back: Mara", 2), 30)
        await table.fake.until(lambda: posts(table, "No answer", 0) and not is_waiting(), 30)
        assert table.fake.violations == []
