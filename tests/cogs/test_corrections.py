"""Each transcript in tests/examples/corrections holds one ruling that is easy to get wrong."""

from pathlib import Path

import pytest

from tests.wire.play import contains, read_steps

TRANSCRIPTS = sorted((Path(__file__).parents[1] / "examples" / "corrections").glob("*.play"))


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_transcript_holds(server, transcript):
    for _, line, expectations in read_steps(transcript):
        said = await server.attempt(line)
        text = " ".join(said.text.replace("·", "").split())
        assert said.refused == ("refused" in expectations), (line, said)
        for kind, _, wanted in (each.partition(" ") for each in expectations if each != "refused"):
            assert contains(text, wanted) == {"shows": True, "hides": False}[kind], (line, kind, wanted, said)
