"""`/privacy`, and what an unexpected error does."""

import io
import json
import zlib
from pathlib import Path
from zipfile import ZipFile

from bot import privacy
from bot.store import Unconfirmed
from bot.store.tables import TABLES


async def all_stored(server):
    rows = [row for table in TABLES for row in await server.store.database.fetch(f"SELECT * FROM {table}")]
    return " ".join(
        zlib.decompress(cell).decode() if isinstance(cell, bytes) else str(cell) for row in rows for cell in row
    )


async def test_the_policy_says_how_to_get_and_erase_data_and_works_in_a_dm(server):
    result = await server.users["ann"].user.slash("privacy policy")
    assert "/privacy delete" in result.response.content


async def test_export_holds_ones_own_data_and_no_secret(fight):
    await fight.do("ann /macro save name=stab dice=1d6")
    await fight.do('ann /attack target=Pirate rolled="3 4 2 4 4"')
    data = json.loads(raw := await (await fight.do("ann /privacy export")).file())
    [encounter] = data["encounters"]
    assert data["macros"] == [{"name": "stab", "dice": "1d6"}]
    assert [who["name"] for who in encounter["combatants"]] == ["Mara"]
    assert "Mara hits Pirate" in encounter["log"][-1]["lines"]
    assert b"STR 1/7" not in raw


async def test_a_long_export_comes_in_parts_that_miss_nothing(fight, monkeypatch):
    await fight.do("ann /character save name=Mara")
    for number in range(5):
        await fight.do(f"ann /roll dice=d6+{number}")
    whole = json.loads(await (await fight.do("ann /privacy export")).file())
    monkeypatch.setattr(privacy, "PART_LINES", 4)
    with ZipFile(io.BytesIO(await (await fight.do("ann /privacy export")).file())) as archive:
        parts = [json.loads(archive.read(name)) for name in archive.namelist()]
    assert len(parts) > 2
    assert parts[0]["characters"] == whole["characters"]
    assert [event for part in parts[::-1] for event in part["encounters"][0]["log"]] == whole["encounters"][0]["log"]


async def test_delete_asks_first_then_erases_logs_and_snapshots_too(fight):
    ann = str(fight.users["ann"].id)
    await fight.do("ann /macro save name=stab dice=1d6")
    await fight.do("ann /character save name=Mara")
    await fight.do("referee /encounter referee member=ann")
    await fight.do("referee /encounter close")
    await fight.do("referee /encounter open rules=expanse")
    await fight.do("referee /encounter add sheet=Loan player=ann")
    await fight.do("referee /encounter remove name=Loan")
    asked = await fight.do("ann /privacy delete")
    assert ann in await all_stored(fight)
    assert "erased" in await fight.click("ann", "Erase", asked.message)
    stored = await all_stored(fight)
    assert ann not in stored
    assert "Ann" not in stored
    assert "Doc" in stored


async def test_an_erased_id_is_gone_from_the_databases_files(fight):
    [(_, _, file)] = await fight.store.database.fetch("PRAGMA database_list")
    ann = fight.users["ann"].id

    def traces():
        held = b"".join(each.read_bytes() for each in Path(file).parent.glob(f"{Path(file).name}*"))
        return [form in held for form in (str(ann).encode(), ann.to_bytes(8))]

    await fight.do("ann /macro save name=stab dice=1d6")
    await fight.do("ann /next")
    assert traces() == [True, True]
    await fight.click("ann", "Erase", (await fight.do("ann /privacy delete")).message)
    assert traces() == [False, False]


async def test_a_fight_goes_on_when_its_players_and_referee_erase_themselves(fight):
    for user in ("ann", "referee"):
        await fight.click(user, "Erase", (await fight.do(f"{user} /privacy delete")).message)
    assert "Turn: Pirate" in fight.tracker().content
    await fight.do("referee /encounter referee member=referee")
    assert "Turn: Doc" in await fight.do("referee /next")


async def test_a_server_that_removed_the_bot_is_forgotten_after_30_days(fight):
    await fight.bot.get_cog("DepartureWatch").on_guild_remove(fight.bot.guilds[0])
    for days, kept in ((29, True), (2, False)):
        await fight.wait(days * 86400)
        await fight.clear_out()
        assert bool(await fight.stored()) == kept


async def test_a_commit_of_unknown_fate_is_not_called_unchanged(fight, monkeypatch, caplog):
    async def lost(*arguments):
        raise Unconfirmed("connection was closed in the middle of operation")

    monkeypatch.setattr(fight.store.encounters, "commit", lost)
    fight.bot.engine.confirm_seconds = 0
    assert "nothing was changed" not in await fight.refuse("ann /next", "cannot tell whether that went through")
    caplog.clear()


async def test_an_unexpected_error_is_logged_answered_and_changes_nothing(fight, monkeypatch, caplog):
    monkeypatch.setattr("rules.engine.turns._begin", None)
    await fight.refuse("ann /next", "nothing was changed")
    assert "nothing was changed" in await fight.click("ann", "Next")
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [TypeError, TypeError]
    caplog.clear()
