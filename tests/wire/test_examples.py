"""Each transcript in tests/examples, replayed against the real bot process, each in a server of its own."""

from pathlib import Path

import pytest
import pytest_asyncio

from tests.wire.play import open_table, replay_at

TRANSCRIPTS = sorted((Path(__file__).parents[1] / "examples").glob("*.play"))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def first_table():
    async with open_table() as table:
        yield table


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_transcript_holds(first_table, transcript):
    problems = await replay_at(await first_table.another(), transcript)
    assert not problems, "\n".join(problems)
