import json
import re
import textwrap
from pathlib import Path

import discord
import pytest

from bot.store import Store
from bot.store.characters import Character
from bot.store.macros import Macros
from rules.games import registry
from rules.text import limits
from rules.text.refusal import Refusal
from tests.cogs.server import Said, accepted, labels
from tests.rules.importing.books import xlsx

SHEETS = Path(__file__).parents[1] / "sheets"
IMPORT = "ann /character import rules=hostile-intent"
MARA = "Mara 798A87, Gun Combat-2, Medic-1, Autopistol"


def upload(text):
    return ("crew.txt", text if isinstance(text, bytes) else text.encode())


def guards(count):
    return "\n".join(f"Guard {number} 777666, Gun Combat-1, Carbine, Mesh" for number in range(count))


async def keep(server, text, line=IMPORT):
    preview = await server.do(line, file=upload(text))
    return accepted(await server.click(line.split()[0], "Save", preview.message))


async def test_a_paste_is_previewed_privately_saved_after_a_restart_and_joined_with(server):
    await server.do("referee /encounter open rules=hostile-intent")
    ann = server.users["ann"]
    box = await ann.slash(server.channel, "character import")
    preview = Said(await ann.submit_modal(box, {"text": f"{MARA}, Towel\nAge 31"}))
    assert (preview.public, labels(preview.message)) == ("", ["Save", "Cancel"])
    assert all(text in preview for text in ("Mara: 798A87, Gun Combat-2", "“Towel”", "No rule reads: Age 31"))
    assert "no saved characters" in await server.do("ann /character list")
    await server.restart()
    saved = await server.click("ann", "Save", preview.message)
    assert ("Saved Mara" in saved, labels(saved.message), saved.message.attachments) == (True, [], [])
    assert (await server.suggestions("ann /join", "sheet"))[0] == "Mara"
    await server.do("ann /join sheet=mara")
    assert "798A87" in await server.do("ann /sheet")


async def test_a_workbook_is_imported_for_the_generic_game(server):
    rows = [["Name", "HP", "AC", "Speed", "Attacks", "Gear"], ["Thorin", 31, 18, "30 ft", "Axe (+5, 1d12)", "Rope"]]
    await keep(server, xlsx({"Party": rows}), "ann /character import rules=generic")
    said = await server.do("ann /character show name=Thorin")
    assert all(part in said for part in ("HP 31", "AC 18", "Speed 30 ft", "Axe (+5, 1d12)", "Rope"))


async def test_a_whole_word_of_one_saved_name_finds_it(server):
    await server.do("referee /encounter open rules=hostile-intent")
    saved = "Dr. Éowyn Façade 9A9999\nAl Smith 888888\nBo Smith 888888\nOld Thug 888888"
    await keep(server, saved, "referee /character import")
    assert "Dr. Éowyn Façade" in await server.do("referee /encounter add sheet=façade")
    for typed in ("Faç", "Smith", "Thug"):
        await server.do(f"referee /encounter add sheet={typed}")
        assert not re.search("9A9999|888888", str(await server.do(f"referee /sheet name={typed}")))
    assert "9A9999" in await server.do("referee /sheet name=Éowyn")


async def test_cancel_saves_nothing(server):
    preview = await server.do(IMPORT, file=upload((SHEETS / "crew.csv").read_bytes()))
    assert "2 characters" in preview
    assert "Nothing was saved" in await server.click("ann", "Cancel", preview.message)
    assert "no saved characters" in await server.do("ann /character list")


async def test_nobody_else_sees_a_saved_character(server):
    await keep(server, MARA)
    await keep(server, "Doc 666897", "referee /character import rules=hostile-intent")
    await server.do("referee /encounter open rules=hostile-intent")
    assert "Mara" not in await server.do("referee /character list")
    assert await server.suggestions("referee /character show", "name") == ["Doc"]
    assert "Mara" not in await server.suggestions("referee /encounter add", "sheet")
    assert b"Mara" not in await (await server.do("referee /character export")).file()
    await server.refuse("referee /character show name=Mara", "no saved character called")
    await server.refuse("referee /character delete name=Mara", "no saved character called")
    assert "798A87" in await server.do("ann /character show name=mar")


async def test_an_export_of_every_ruleset_comes_back_whole(server):
    for key in registry.KEYS:
        await keep(server, registry.ruleset(key).catalogue.guide.stat_lines[0], f"ann /character import rules={key}")
    export = await (await server.do("ann /character export")).file()
    assert (json.loads(export)["version"], len(json.loads(export)["characters"])) == (2, len(registry.KEYS))
    await keep(server, export, "bo /character import")
    assert await (await server.do("bo /character export")).file() == export


async def test_save_keeps_wounds_and_hands_back_the_sheet_that_it_replaces(fight):
    await fight.do("ann /character save name=Mara")
    await fight.do('referee /encounter edit name=Mara change="END 3/8"')
    earlier = await (await fight.do("ann /character save name=Mara")).file()
    assert "END 3/8" in await fight.do("ann /character show name=Mara")
    assert "Save replaces your Mara" in await fight.do(IMPORT, file=upload(earlier))
    await keep(fight, earlier)
    assert "END 8/8" in await fight.do("ann /character show name=Mara")
    await fight.refuse("ann /character save name=Pirate", "that you control")


async def test_delete_can_be_taken_back_and_tells_namesakes_apart(server):
    await keep(server, MARA)
    await keep(server, "Mara, HP 31", "ann /character import rules=palladium")
    await server.refuse("ann /character delete name=Mara", r"Mara \(hostile-intent\) or Mara \(palladium\)")
    deleted = await (await server.do('ann /character delete name="Mara (palladium)"')).file()
    assert "Your 1 character" in await server.do("ann /character list")
    await keep(server, deleted, "ann /character import")
    assert "HP 31" in await server.do('ann /character show name="Mara (palladium)"')


async def test_five_hundred_sheets_and_a_full_server(server, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_CHARACTERS", 501)
    preview = await server.do(IMPORT, file=upload(guards(500) + ", Towel"))
    assert "Towel" in preview, "doubts come first in a shortened preview"
    assert (await preview.file()).count(b"Guard") == 500
    accepted(await server.click("ann", "Save", preview.message))
    listing = await server.do("ann /character list")
    assert "Your 500 characters" in listing
    assert "Page 2 of" in await server.click("ann", "Next page", listing.message)
    two = await server.do("bo /character import rules=hostile-intent", file=upload(guards(2)))
    assert "at most 501 characters" in await server.click("bo", "Save", two.message)
    assert "no saved characters" in await server.do("bo /character list")
    await keep(server, guards(3))  # Replacing takes no room.


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * 1_000_001, "limit is 1 MB"), (guards(501), "500 sheets"), (b"%PDF-1.7", "Copy its text")],
    ids=["large", "many", "pdf"],
)
async def test_bad_files_are_refused(server, data, cause):
    await server.refuse(IMPORT, cause, file=upload(data))


async def test_a_failed_download_is_refused(server, monkeypatch):
    async def fail(attachment):
        raise ConnectionResetError

    monkeypatch.setattr(discord.Attachment, "read", fail)
    await server.refuse(IMPORT, "could not download", file=upload(MARA))


async def test_import_needs_a_ruleset(server):
    await server.refuse("ann /character import", "option rules")
    await server.refuse("ann /character import", "option rules", file=upload(MARA))


async def test_a_name_stays_text(server):
    preview = await server.do(IMPORT, file=upload("Name,UPP\n<@&1> *x @everyone,777777"))
    assert "\\<@&1> \\*x @\u200beveryone" in preview.message.content


async def test_check_with_no_encounter_uses_the_saved_character(server):
    await server.refuse("ann /check skill=Medic", "no saved character")
    await keep(server, MARA)
    said = await server.do('ann /check skill=Medic rolled="6 5 1"')
    assert all(text in said.public for text in ("Mara", "+1 Medic", "= 12")), said
    assert not labels(said.message)
    assert "Medic" in (secret := await server.do("ann /check skill=Medic secret=self"))
    assert not secret.public
    await server.refuse("ann /check skill=Medic secret=blind", "needs an encounter")
    await server.refuse("ann /check skill=Medic against=Doc", "needs an encounter")
    await keep(server, "Doc 666897, Medic-2")
    await server.refuse("ann /check skill=Medic", "option who: Doc or Mara")
    assert await server.suggestions("ann /check", "who") == ["Doc", "Mara"]
    assert "Gun Combat" in await server.suggestions("ann /check who=Mara", "skill", "gun")
    assert "+2 Medic" in await server.do("ann /check skill=Medic who=doc")
    assert await server.stored() is None


@pytest.mark.parametrize(
    ("key", "skill"),
    [("megatraveller", "Pistol"), ("star-frontiers", "DEX"), ("palladium", '"First Aid"'), ("expanse", "Control")],
)
async def test_check_with_no_encounter_in_the_other_rulesets(server, key, skill):
    line = registry.ruleset(key).catalogue.guide.stat_lines[0]
    await keep(server, line, f"ann /character import rules={key}")
    said = await server.do(f"ann /check skill={skill}")
    assert line.replace(",", " ").split()[0] in said.public
    assert re.search(r"\dd\d+ \(", said.public), said


async def test_both_databases_keep_characters_and_macros(location, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_CHARACTERS", 250)
    store, guild, user = await Store.open(location), 2**60, 2**61
    crowd = [Character("expanse", f"O'Guard? {number:03}", "{}") for number in range(251)]
    try:
        await store.characters.save(guild, user, crowd[:250])
        with pytest.raises(Refusal, match="none was saved"):
            await store.characters.save(guild, user, [crowd[0]._replace(sheet="[]"), crowd[250]])
        await store.characters.delete(guild, user, "expanse", "o'guard? 249")
        assert await store.characters.all(guild, user) == crowd[:249]
        macros = Macros(store.database)
        for name, dice in (("stab", "1d4"), ("Stab", "1d6"), ("kick", "1d2")):
            await macros.save(user, name, dice)
        await macros.delete(user, "KICK")
        assert await macros.of(user) == {"Stab": "1d6"}
    finally:
        await store.close()


async def import_posted(server, message):
    return Said(await server.users["ann"].context_menu(server.channel, "Import stat block", message))


async def test_a_posted_stat_block_is_imported_for_its_own_ruleset_where_no_encounter_is_open(server):
    block = (SHEETS / "cases" / "ge_srd-markdown.md").read_text(encoding="utf-8")
    preview = await import_posted(server, await server.users["bo"].send(server.channel, f"```\n{block}\n```"))
    assert (preview.public, "Hook (+3, 1d6+1 piercing)" in preview) == ("", True)
    await server.click("ann", "Save", preview.message)
    await server.do("referee /encounter open rules=5e")
    await server.do("ann /join sheet=Skulker")
    assert "HP 10/10" in await server.do("ann /status name=Skulker")


async def test_a_posted_file_or_stat_line_is_imported_for_the_channels_ruleset(server):
    bo = server.users["bo"]
    line = await bo.send(server.channel, MARA)
    assert "say which ruleset" in await import_posted(server, line)
    await server.do("referee /encounter open rules=hostile-intent")
    assert "Mara: 798A87" in await import_posted(server, line)
    assert "Doc: 666897" in await import_posted(
        server, await bo.send(server.channel, "", attachments=[upload("Doc 666897")])
    )
    assert "no Hostile Intent character" in await import_posted(server, await bo.send(server.channel, "Pizza?"))


async def test_a_stat_block_in_another_bots_embed_is_imported(server):
    embed = discord.Embed(title="Newt", description="**Armor Class** 12\n**Hit Points** 9 (2d8)")
    embed.add_field(name="Actions", value="**Bite.** Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) piercing damage.")
    await server.bot.get_channel(server.channel.id).send(embed=embed)
    assert "Bite (+4, 1d6 piercing)" in await import_posted(server, server.history()[-1])


async def test_a_preview_fits_a_phone_and_gives_its_advice_once(server):
    preview = await server.do(IMPORT, file=upload("Al 777777, Towel, Spoon, Kettle"))
    assert (preview.text.count("❓ I do not understand"), preview.text.count("/help")) == (3, 1)
    assert preview.text.count("To keep it anyway") == 1
    preview = await server.do(IMPORT, file=upload(guards(40) + ", Towel"))
    assert "Towel" in preview
    assert sum(len(textwrap.wrap(row, 40)) for row in preview.text.splitlines()) <= 21
