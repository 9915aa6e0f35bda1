"""Each folder `format-N` holds a database and exports as that format's release wrote them. They are never rewritten."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from bot import history
from bot.engine import Caller, Engine
from bot.store import Store, copying
from rules.engine.state import FORMAT
from rules.files.encounters.preps import LoadPrep
from rules.files.upgrade import upgrade_encounter
from rules.games.registry import KEYS, ruleset
from rules.requests.roster import Remove
from rules.views.sheet import stat_line
from rules.views.stash import contents
from tests.cogs.server import open_server

HERE = Path(__file__).parent
DATABASES = sorted(HERE.glob("format-*/snapfire.db.gz"))
EXPORTS = sorted(HERE.glob("format-*/encounter-*.json"))


def holds(new, old):
    """All of the old document is in the new, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def upgraded(old):
    """What the upgrade makes of an old document. `test_upgrade.py` shows that it keeps the meaning."""
    upgrade_encounter(old)
    return old


def rulesets_of(folder):
    """How many that format's release had. Its fixtures hold an encounter, a character and a weapon for each."""
    return len(list(folder.glob("encounter-*.json")))


def test_the_current_format_has_fixtures():
    assert HERE / f"format-{FORMAT}" / "snapfire.db.gz" in DATABASES
    assert rulesets_of(HERE / f"format-{FORMAT}") == len(KEYS)


def dumped(file):
    """All the tables and rows of a SQLite file, as SQL."""
    with closing(sqlite3.connect(file)) as database:
        return sorted(database.iterdump())


@pytest.mark.parametrize("packed", DATABASES, ids=lambda path: path.parent.name)
async def test_a_backup_keeps_the_format_and_changes_nothing(packed, tmp_path):
    old = tmp_path / "old.db"
    old.write_bytes(gzip.decompress(packed.read_bytes()))
    before = dumped(old)
    await copying.backup(str(old), tmp_path / "backup.db")
    assert dumped(old) == before
    assert dumped(tmp_path / "backup.db") == before


@pytest.mark.parametrize("packed", DATABASES, ids=lambda path: path.parent.name)
async def test_a_database_opens_whole(packed, location, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(packed.read_bytes()))
    await copying.restore(tmp_path / "old.db", location)
    engine = Engine(await Store.open(location))
    database, count = engine.store.database, rulesets_of(packed.parent)
    try:
        places = await database.fetch("SELECT guild_id, channel_id FROM encounters")
        assert len(places) == count >= 5
        for guild, channel in places:
            row, scene = await engine.peek(channel)
            assert holds(scene.encounter.model_dump(mode="json"), json.loads(row.document) | {"format": FORMAT})
            assert all([entry.report.lines async for page in engine.store.log.pages(row.id) for entry in page])
            members = await database.fetch("SELECT user_id FROM members WHERE encounter_id = ?", row.id)
            players = {who.controller for who in scene.combatants} - {None}
            assert {user for (user,) in members} >= {*scene.encounter.referees, *players}
            steps = await engine.store.encounters.steps(row.id, 0, row.step)
            assert len(steps) >= 20
            for _ in steps:
                await history.undo(engine, Caller(guild, channel, scene.encounter.referees[0], "Referee", None))
        characters = await database.fetch("SELECT rules, sheet FROM characters")
        sheets = [ruleset(rules).sheets.model.model_validate_json(sheet) for rules, sheet in characters]
        assert len(sheets) == len({rules for rules, _ in characters}) == count
        own_gear = await database.fetch("SELECT guild_id, rules FROM gear")
        assert len(own_gear) == count
        for guild, rules in own_gear:
            assert "Heirloom" in (await engine.catalogues.of(guild, ruleset(rules))).weapons
        preps = await database.fetch("SELECT rules, document FROM preps")
        assert bool(preps) == (packed.parent.name != "format-1")
        for rules, document in preps:
            kept = ruleset(rules).encounter_model.model_validate_json(document)
            assert holds(kept.model_dump(mode="json"), json.loads(document) | {"format": FORMAT})
        assert [tuple(row) for row in await database.fetch("SELECT name, dice FROM macros")] == [("stab", "2d6+1")]
    finally:
        await engine.store.close()


@pytest.mark.parametrize("packed", DATABASES[1:], ids=lambda path: path.parent.name)
async def test_preps_pictures_and_absences_open_whole(packed, location, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(packed.read_bytes()))
    await copying.restore(tmp_path / "old.db", location)
    engine = Engine(store := await Store.open(location))
    try:
        pictures = []
        for guild, channel in await store.database.fetch("SELECT guild_id, channel_id FROM encounters"):
            row, scene = await engine.peek(channel)
            referee, background = scene.encounter.referees[0], scene.encounter.map.background
            pictures += [await store.backgrounds.get(guild, background)] if background else []
            assert scene.encounter.away[0].proxy
            prep = await store.preps.get(guild, referee, row.rules)
            caller = Caller(guild, channel, referee, "Referee", None)
            await engine.run(caller, Remove(name="Sentry"))  # Or the prep may take them for an ally who is here.
            done = await engine.run(caller, LoadPrep(prep=prep))
            assert "Keycard x2" in stat_line(done.scene, done.scene.combatants[-1])
        assert [Image.open(io.BytesIO(picture)).format for picture in pictures] == ["JPEG"]
    finally:
        await store.close()


@pytest.mark.parametrize("packed", sorted(HERE.glob("format-*/journeys.db.gz")), ids=lambda path: path.parent.name)
async def test_a_split_party_and_an_adventure_open_whole(packed, location, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(packed.read_bytes()))
    await copying.restore(tmp_path / "old.db", location)
    engine = Engine(store := await Store.open(location))
    try:
        channels = await store.database.fetch("SELECT channel_id FROM encounters ORDER BY id")
        home, docks, quest = [await engine.peek(channel) for (channel,) in channels]
        assert [mark.name for mark in home.scene.encounter.departures] == ["Mara"]
        assert contents(home.scene, home.scene.encounter.stash) == ["Cr 12.5", "Rifle"]
        assert (quest.scene.encounter.adventure.won, bool(quest.scene.fight)) == (1, True)
        referee = Caller(home.row.guild_id, home.row.channel_id, home.scene.encounter.referees[0], "Referee", None)
        back = (await history.undo(engine, referee)).scene
        assert not (await engine.peek(docks.row.channel_id)).scene.combatants
        mara = stat_line(back, back.combatants[0])
        for part in ("Revolver x2", "Battle Rage 5%", "Psi 4/9", "Age 34", "Notes (Owes Vik)", "Cr 1000"):
            assert part in mara
    finally:
        await store.close()


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_exports_come_back_whole(export, tmp_path):
    rules = export.stem.removeprefix("encounter-")
    async with open_server(tmp_path / "snapfire.db") as server:
        said = await server.do("referee /encounter import", file=(export.name, export.read_bytes()))
        old = {
            key: value for key, value in json.loads(export.read_bytes()).items() if key not in ("snapfire", "partial")
        }
        carries_picture = bool(old.pop("picture", None))
        if (old.get("map") or {}).get("background") and not carries_picture:
            # Format 2 only named a map's picture, and this server has never had it.
            assert "the map is drawn without it" in said
            old["map"]["background"] = None
        new = (await server.scene()).encounter.model_dump(mode="json")
        assert holds(new, upgraded(old) | {"referees": new["referees"]})
        gear = export.with_name(f"gear-{rules}.csv")
        await server.do("referee /gear import", file=(gear.name, gear.read_bytes()))
        assert "Heirloom" in await server.do("ann /gear show name=Heirloom")
        characters = export.with_name("characters.json")
        preview = await server.do("ann /character import", file=(characters.name, characters.read_bytes()))
        await server.click("ann", "Save", preview.message)
        assert len(await server.store.database.fetch("SELECT 1 FROM characters")) == rulesets_of(export.parent)
