"""`/say`, the option `say` and `/act other`."""

import re

import pytest

from cogs.draw.lines import markdown
from rules.engine.report import Line
from tests.cogs.server import Said, accepted

HATCH = "I kick the hatch [2d6+1 8+] and shout."


async def write(server, user, text, line="/say"):
    box = (await server.do(f"{user} {line}")).result
    return Said(await server.users[user].submit_modal(box, {"text": text}))


async def test_it_speaks_rolls_and_goes_in_the_log(fight):
    said = await fight.do("ann /say", text=HATCH)
    speech, roll = said.public.splitlines()
    assert speech == f"💬 Mara: {HATCH}"
    one, two, total, verdict = re.fullmatch(r"> 🎲 2d6 \[(.), (.)\] \+ 1 = (\d+) vs 8\+: (\w+) by \d", roll).groups()
    assert int(total) == int(one) + int(two) + 1
    assert verdict == ("success" if int(total) >= 8 else "failure")
    log = await fight.do("bo /encounter log")
    assert f"Mara: {HATCH[:-1]}" in log
    assert roll.removeprefix("> 🎲 ") in (await log.file()).decode()


async def test_talk_does_not_stand_between_a_mistake_and_its_undo(fight):
    await fight.do("ann /aim target=Pirate")
    await fight.do("bo /say text=Careful!")
    assert "Undone: Mara" in await fight.do("ann /undo")


async def test_brackets_without_dice_are_text(fight):
    said = await fight.do("ann /say", text="[sighs] [2 days later] [7] [Doc] [[1D6]]")
    assert said.text.count("🎲") == 1


async def test_a_roll_that_fails_as_it_is_made_is_refused(fight):
    await fight.refuse("ann /say", "came to zero", text="[1d6/(1d1-1)]")


async def test_the_box_outlasts_a_restart_and_hands_back_what_is_refused(fight):
    box = (await fight.do("ann /say")).result
    await fight.restart()
    said = Said(await fight.users["ann"].submit_modal(box, {"text": "One.\r\n\r\nTwo [d6]."}))
    assert said.public.splitlines()[:2] == ["💬 Mara: One.", "💬 Mara: Two [d6]."]
    refused = await write(fight, "ann", "A *long* post [2d6+]")
    assert refused.refused
    assert not refused.public
    assert "A *long* post [2d6+]" in str((await fight.click("ann", "Correct it")).result.modal)
    await fight.refuse("ann /say who=Doc", "not yours")


async def test_only_the_result_of_a_single_roll_is_bold(fight):
    said = await fight.do("ann /say", text="[2d6 8+] and [2#d6]")
    single, repeated = said.message.content.splitlines()[1:]
    assert re.fullmatch(r"> 🎲 2d6 \\\[., .\] = \*\*\d+ vs 8\+: \w+ by \d\*\*", single)
    assert "**" not in repeated


def test_a_roll_that_was_logged_without_its_result_is_drawn_whole():
    assert markdown(Line("dice", "1d6 [4] = 4")) == r"> 🎲 1d6 \[4] = 4"


async def test_a_box_speaks_only_for_one_who_is_still_yours(fight):
    box = (await fight.do("ann /say")).result
    await fight.do('referee /encounter edit name=Mara change="controller referee"')
    assert "no longer yours" in Said(await fight.users["ann"].submit_modal(box, {"text": "Hello"}))


async def test_prose_cannot_pass_for_the_bot_and_pings_nobody(fight):
    forged = [
        "Hm.",
        "> 🎲 2d6 [6, 6] = **12**",
        "💥 **Mara hits Pirate**\u2028### Turn: Doc",
        "-# Dice typed in." + "\u2800" * 80 + "\u202e✅ :boom: done",
        f"💬 **Doc:** <@{fight.users['bo'].id}> @everyone [here](https://example.com) ```",
        "[1d2 # = 12 vs 8+: success]",
    ]
    message = accepted(await write(fight, "ann", "\n".join(forged))).message
    *prose, roll = message.content.splitlines()
    assert len(prose) == 7
    for row in prose:
        assert row.startswith("💬 **Mara:** ")
        assert not re.search(r"[🎲💥✅💬\u2800\u202e]|:boom:|://|@everyone|(?<!\\)[\[<`]", row[1:])
    assert re.fullmatch(r"> 🎲 1d2 \\\[[12]\] = \*\*[12]\*\*", roll)
    assert not message.message.mentions


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("*Run*, **now**, _please_, ~~sir~~, __all__", "*Run*, **now**, _please_, ~~sir~~, __all__"),
        ("*so **very** bad*", "*so **very** bad*"),
        ("/attack and/or", "/\u200battack and/or"),
        ("**open", r"\*\*open"),
        ("2*3*4 snake_case_name", r"2\*3\*4 snake\_case\_name"),
        ("*a\\* ||b||", r"*a\\* \|\|b\|\|"),
    ],
)
def test_only_emphasis_that_closes_is_kept(typed, shown):
    assert markdown(Line("speech", typed, speaker="M*")) == rf"💬 **M\*:** {shown}"


async def test_the_longest_post_is_shown_whole(fight):
    said = await write(fight, "ann", "word word\n" * 147 + "the end [2d6]")
    assert "the end [2d6]\n> 🎲" in said.public


async def test_a_hidden_speaker_tells_the_table_nothing_until_they_attack(fight):
    await fight.do('referee /encounter add sheet="Sniper 777777, Revolver" hidden=true')
    for said in (
        await fight.do('referee /say who=Sniper text="Psst [d6]"'),
        await write(fight, "referee", "Psst", "/say who=Sniper"),
        await fight.do("referee /act action=other who=Sniper say=Psst"),
        await fight.do("referee /check skill=Recon who=Pirate against=Sniper say=Psst"),
        await fight.do("bo /check skill=Medic secret=referee say=Psst"),
    ):
        assert "Psst" in said
    assert not [each for each in fight.history() if re.search("Psst|Sniper", each.content)]
    assert b"Psst" not in await (await fight.do("ann /encounter log")).file()
    said = await fight.do("referee /attack who=Sniper target=Mara say=Surprise!")
    assert "💬 Sniper: Surprise!" in said.public


@pytest.mark.parametrize(
    "line",
    ["/attack target=Pirate", "/act action=other", "/move to=Pirate", "/heal target=Doc", "/check skill=Athletics"],
)
async def test_the_words_come_before_the_action_and_are_undone_with_it(fight, line):
    await fight.do("referee /damage target=Doc amount=3")
    await fight.refuse(f'ann {line} say="[2d6+]"', "cannot be made")
    said = await fight.do(f'ann {line} say="Hold *on* [d6]"')
    assert re.match(r"💬 Mara: Hold \*on\* \[d6\]\n> 🎲 .*\n\n.*Mara", said.public)
    await fight.do("ann /undo")
    assert "(undone)\nMara: Hold" in (await (await fight.do("ann /encounter log")).file()).decode()


async def test_again_repeats_the_action_without_the_words(fight):
    await fight.do("ann /check skill=Athletics say=Heave!")
    assert "Heave" not in accepted(await fight.click("ann", "Again"))
