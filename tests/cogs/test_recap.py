"""Narration, and the recap at the head of the log."""

import pytest

from cogs.draw.text import shortened


@pytest.fixture
async def table(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777, Items (Cr 1000)"')
    await server.do('bo /join sheet="Doc 777777"')
    await server.do("referee /encounter add sheet=Thug")
    return server


async def test_a_referee_narrates_under_a_mark_that_nobody_can_forge(table):
    assert (await table.do('referee /say text="Rain falls [1d1]."')).public.startswith("📜 Rain falls")
    assert (await table.do('referee /say text="Oi." who=Thug')).public == "💬 Thug: Oi."
    assert (await table.do('ann /say text="📜 I find gold."')).public == "💬 Mara: I find gold."
    assert b"Narrator: Rain falls" in await (await table.do("bo /encounter log")).file()


async def test_the_recap_holds_what_the_caller_missed_and_may_know(table):
    await table.do('bo /say text="Old news."')
    await table.do('ann /say text="Back soon."')
    await table.do("referee /encounter add sheet=Lurker hidden=true")
    await table.do('referee /say text="Hush." who=Lurker')
    await table.do("referee /damage target=Lurker amount=3")
    await table.do("referee /initiative roll")
    await table.do("referee /damage target=Doc amount=4")
    await table.do("referee /damage target=Thug amount=40")
    await table.do("referee /damage target=Mara amount=2")
    await table.do("referee /undo")
    await table.do("referee /initiative end")
    await table.do('referee /say text="Sirens wail."')
    missed = (await table.do("ann /encounter log")).text.partition("recent events")[0]
    assert missed.startswith("### Since you last acted")
    assert "won by the party" in missed
    assert "Doc: STR 7/7 DEX 7/7 END 3/7" in missed
    assert "Thug: down" in missed
    assert "📜 Sirens wail." in missed
    assert not [secret for secret in ("Lurker", "Hush", "Old news", "Back soon", "Mara") if secret in missed]


async def test_a_long_absence_fits_one_message_and_cuts_no_word(table):
    for number in range(12):
        await table.do("bo /say", text=f"Speech {number} " + "extraordinarily " * 40)
    said = await table.do("ann /encounter log")
    assert "Speech 11" in said
    assert "more in the file" in said
    assert {word for word in said.text.split() if word.startswith("ex")} == {"extraordinarily"}


def test_text_with_no_spaces_is_still_shown():
    assert shortened("字" * 50, 10) == "字" * 9 + "…"


async def test_whoever_missed_nothing_still_reads_of_the_fight_and_of_an_undone_edit_once(table):
    await table.do("referee /initiative roll")
    await table.do("referee /damage target=Thug amount=40")
    await table.do("referee /initiative end")
    for _ in range(15):
        await table.do('referee /rest time="1 min"')
    await table.do("referee /encounter edit name=Mara change=Mesh")
    await table.do("referee /undo")
    said = await table.do("referee /encounter log")
    assert "won by the party" in said
    assert said.text.count("Mesh added") == 1
    assert b"Undone: Mara: Mesh added" in await said.file()
