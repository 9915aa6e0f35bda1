"""Ammunition, aims and spent actions of format 2 mean the same in format 3, by every way in.

Release 2 exported the encounters in `mid-fight`, and they are never rewritten. What is expected of each combatant is
what release 2 showed: rows of `/status`, and the actions left.
"""

import json
import zlib
from pathlib import Path

import pytest

from bot.store import Store, connect, migrations
from rules.engine.scene import Scene
from rules.files.characters import library
from rules.files.encounters.reading import read_export, restore
from rules.files.upgrade import upgrade_encounter
from rules.games.registry import ruleset
from rules.text.refusal import Refusal
from tests.rules.table import REFEREE, Table, refused

SHOWN = {
    "hostile-intent": {"Mara": (["Autopistol Shots 6/7", "Frag Grenade x2", "aiming +1"], 1), "Foe": ([], 3)},
    "megatraveller": {"Mara": (["Revolver 2 Shots 2/6", "Actions 1/2", "aiming +1", "Revolver dropped"], 1)},
    "star-frontiers": {
        "Mara": (["Laser Pistol 16/20", "Frag Grenade x2", "aiming"], 1),
        "Foe": (["Laser Rifle 20/20"], 0),
    },
    "palladium": {"Mara": (["Pistol Shots 9/15", "Grenade x3", "Attacks 1/4", "Borrowed 1"], 1)},
    "expanse": {"Mara": (["aiming"], 0), "Foe": ([], 1)},
    "generic": {"Mara": ([], 2), "Foe": (["HP 99/100"], 1)},
}


def old_document(rules):
    return json.loads((Path(__file__).parent / "mid-fight" / f"{rules}.json").read_text(encoding="utf-8"))


def imported(document):
    table = Table(document["rules"], seed=1)
    table.scene, _ = restore(read_export(json.dumps(document).encode()), table.rules.catalogue, REFEREE)
    return table


def check_meaning(table):
    for name, (rows, actions) in SHOWN[table.rules.key].items():
        assert [row for row in rows if row not in table.status(name)] == []
        assert table.rules.allowance.left(table.scene, table[name]) == actions


@pytest.mark.parametrize("rules", SHOWN)
def test_an_export_keeps_its_meaning(rules):
    check_meaning(imported(old_document(rules)))


def test_a_thrown_blade_and_a_damaged_mount_stay_so():
    table = imported(old_document("hostile-intent"))
    with refused("has been thrown"):
        table.attack("Mara", "Foe", weapon="Dagger")
    [mount] = table["Truck"].sheet.weapons
    assert (mount.supply, mount.hits) == ("Shots 4/9", 1)


@pytest.mark.parametrize(
    ("rules", "modifier", "value"),
    [
        ("hostile-intent", "aim", 1),
        ("megatraveller", "aim", 1),
        ("star-frontiers", "aimed", 15),
        ("expanse", "aiming", 2),
    ],
)
def test_an_old_aim_counts_on_the_next_shot(rules, modifier, value):
    table = imported(old_document(rules))
    weapon = {"hostile-intent": "Autopistol", "megatraveller": "Revolver 2"}.get(rules)
    told = table.attack("Mara", "Foe", weapon=weapon)
    assert any((modifier, value) in line.sum.modifiers for line in told.report.lines if line.sum), told.text


@pytest.mark.parametrize("rules", SHOWN)
def test_a_second_upgrade_changes_nothing(rules):
    document = old_document(rules)
    upgrade_encounter(document)
    once = json.dumps(document)
    upgrade_encounter(document)
    assert json.dumps(document) == once


def test_an_old_file_of_characters_keeps_their_ammunition():
    sheet = old_document("star-frontiers")["combatants"][0]["sheet"]
    file = {"version": 1, "characters": [{"rules": "star-frontiers", "name": "Mara", "sheet": sheet}]}
    [character] = library.read_file(file)
    [who] = library.alone(character, ruleset("star-frontiers").catalogue).combatants
    assert [each.supply for each in who.sheet.weapons] == ["16/20", "x2"]


@pytest.mark.parametrize("weapons", [5, [5], [{}], [{"weapon": {"ammo": "many"}, "left": 1}]])
def test_a_damaged_old_export_is_refused_with_its_place(weapons):
    document = old_document("star-frontiers")
    document["combatants"][0]["sheet"]["weapons"] = weapons
    with pytest.raises(Refusal, match="combatants, number 1"):
        imported(document)


async def store_in_format_2(location, monkeypatch):
    """Each old encounter as an open one, its undo snapshot, a prep and a character; and one row of each that is cut."""
    documents = {}
    for rules in SHOWN:
        document = old_document(rules)
        del document["snapfire"], document["partial"]
        documents[rules] = json.dumps(document), json.dumps(document["combatants"][0]["sheet"])
    documents["damaged"] = '{"format": 2, "rul', "["
    database = await connect(location)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:2])
        await migrations.migrate(database)
    async with database.transaction() as transaction:
        for number, (rules, (document, sheet)) in enumerate(documents.items()):
            columns = "id, guild_id, channel_id, rules, revision, step, document"
            insert = f"INSERT INTO encounters ({columns}) VALUES (?, 1, ?, ?, 1, 1, ?)"
            await transaction.run(insert, number, number, rules, document)
            await transaction.run("INSERT INTO steps VALUES (?, 1, 1, 1, ?)", number, zlib.compress(document.encode()))
            await transaction.run("INSERT INTO preps VALUES (1, 1, ?, 'a', ?, '', NULL, ?)", rules, rules, document)
            await transaction.run("INSERT INTO characters VALUES (1, 1, ?, 'mara', 'Mara', ?)", rules, sheet)
    await database.close()


async def test_the_migration_keeps_the_meaning_and_passes_over_damage(location, monkeypatch):
    monkeypatch.setattr("bot.store.upgrading._PAGE", 2)
    await store_in_format_2(location, monkeypatch)
    store = await Store.open(location)
    try:
        rows = await store.database.fetch(
            "SELECT e.rules, e.document, s.snapshot, p.document, c.sheet FROM encounters e"
            " JOIN steps s ON s.encounter_id = e.id JOIN preps p ON p.rules = e.rules"
            " JOIN characters c ON c.rules = e.rules ORDER BY e.id"
        )
    finally:
        await store.close()
    *whole, damaged = rows
    assert (damaged[1], damaged[4]) == ('{"format": 2, "rul', "[")
    assert [row[0] for row in whole] == list(SHOWN)
    for rules, document, snapshot, prep, sheet in whole:
        table = Table(rules)
        for text in (document, zlib.decompress(snapshot), prep):
            encounter = table.rules.encounter_model.model_validate_json(text)
            table.scene = Scene(encounter, table.rules, table.rules.catalogue)
            check_meaning(table)
        saved = table.rules.sheets.model.model_validate_json(sheet)
        assert saved.model_dump(exclude={"aim", "spent"}) == table["Mara"].sheet.model_dump(exclude={"aim", "spent"})
