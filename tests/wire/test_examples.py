"""Each transcript in tests/examples, replayed against the real bot process."""

from pathlib import Path

import pytest

from tests.wire.play import replay

TRANSCRIPTS = sorted((Path(__file__).parents[1] / "examples").glob("*.play"))


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_transcript_holds(transcript):
    problems = await replay(transcript)
    assert not problems, "\n".join(problems)
