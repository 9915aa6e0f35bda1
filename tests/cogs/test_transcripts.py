"""Short transcripts through the real cogs: rulings that are easy to get wrong, and the manual's own examples."""

import re
from pathlib import Path

import pytest

from tests.wire.play import contains, read_steps

ROOT = Path(__file__).parents[2]
EXAMPLES = {
    f"{path.parent.name}-{path.stem}": path.read_text(encoding="utf-8") for path in ROOT.glob("tests/examples/*/*.play")
}
MANUAL = {
    f"{page.stem}-{number}": block
    for page in ROOT.glob("docs/**/*.md")
    for number, block in enumerate(re.findall(r"```play\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
}


@pytest.mark.parametrize("name", sorted(EXAMPLES | MANUAL))
async def test_transcript_holds(server, name, tmp_path):
    await play_transcript(server, (EXAMPLES | MANUAL)[name], tmp_path)


async def play_transcript(server, steps, folder):
    (transcript := folder / "transcript.play").write_text(steps, encoding="utf-8")
    for _, line, expectations in read_steps(transcript):
        said = await server.attempt(line)
        text = " ".join(said.text.replace("·", "").split())
        assert said.refused == ("refused" in expectations), (line, said)
        for kind, _, wanted in (each.partition(" ") for each in expectations if each != "refused"):
            assert contains(text, wanted) == {"shows": True, "hides": False}[kind], (line, kind, wanted, said)
