"""A server's own game: the manual's file is imported, and its transcript played, through the real cogs."""

import re
from pathlib import Path

import pytest

from tests.cogs.test_transcripts import play_transcript

MANUAL = (Path(__file__).parents[2] / "docs" / "own-game.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


async def test_the_manuals_small_game_plays(server, tmp_path):
    said = await server.do("referee /gear import rules=generic", file=("reef.toml", block("toml").encode()))
    assert "Added: rattled, corroding, Cutlass, Bile Spit, Deckhand and Reef Horror" in said
    assert "Changed: checks, initiative" in said
    await play_transcript(server, block("console"), tmp_path)

    for form in ("csv", "toml"):
        exported = await (await server.do(f"referee /gear export format={form}")).file()
        assert "is unchanged" in await server.do("referee /gear import", file=(f"again.{form}", exported))
    assert "In a new encounter: 2d6" in await server.do("ann /gear show name=checks")
    await server.refuse("referee /gear delete name=Cutlass", "Deckhand")
    assert "As shipped again: checks" in await server.do("referee /gear delete name=checks")


async def test_a_replaced_condition_holds_at_once_and_a_default_in_the_next_encounter(server):
    await server.do("referee /encounter open rules=5e")
    await server.do("ann /join sheet=Fighter")
    await server.do("ann /effect add target=Fighter name=poisoned")
    house = b'[options]\nstrict = true\n[conditions.poisoned]\ndm = "-2"\ndm_on = ["check"]'
    await server.do("referee /gear import", file=("house.toml", house))
    assert "-2 poisoned" in await server.do("ann /check skill=STR rolled=10")
    assert not (await server.scene()).encounter.options
    await server.do("referee /encounter close")
    await server.do("referee /encounter open rules=5e")
    assert (await server.scene()).encounter.options == {"strict": True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[options]\nchekcs = "2d6"', "no such option. Did you mean checks"),
        ('[options]\nchecks = "4d6"', "1d20"),
        ('[conditions.dazed]\nadvantage = ["attak"]', "kind of roll"),
        ('[conditions.dazed]\nscript = "import os"', "no such figure"),
        ('[conditions.dazed]\ndm = "lots"', "dm"),
        ("[conditions.advantage]\nac = 1", "no situation word"),
        ('[weapons.Zapper]\nto_hit = 1\ninflicts = "dazed"', "dazed"),
        ('[stock]\nOgre = "HP 9, Club (+2, 1d6, wobbly)"', "wobbly"),
    ],
)
async def test_a_bad_entry_is_refused_with_its_cause(server, text, cause):
    await server.refuse("referee /gear import rules=generic", cause, file=("house.toml", text.encode()))
