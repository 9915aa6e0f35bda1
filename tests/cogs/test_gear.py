"""`/gear`, through the real cogs."""

import asyncio
import threading

import pytest

from bot.catalogues import Catalogues
from bot.store import Store
from rules.files.gear.changes import read_gear_file, with_file
from rules.games.registry import KEYS, ruleset
from tests.cogs.server import labels
from tests.rules.importing.books import ods

HI = "hostile-intent"
SLUGGER = ("guns.csv", b"Name,Category,Damage,Magazine,Auto,Recoil\nSlugger,Rifles,3D+1,40,4,2\n")


async def own(server, key=HI):
    return await server.bot.engine.catalogues.own(server.channel.guild.id, ruleset(key))


async def test_band_shots_and_to_hit_follow_from_the_books_figures(fight):
    assert "Added: Slugger" in await fight.do("referee /gear import", file=SLUGGER)
    await fight.restart()
    await fight.do("ann /sheet change=Slugger")
    attack = 'referee /attack who=Mara target=Pirate weapon=Slugger situation=aimed rolled="1 1" range='
    at_its_band = await fight.do(f"{attack}Long")
    assert "+4 autofire" in at_its_band
    assert "-2 range" not in at_its_band
    assert "-2 range" in await fight.do(f"{attack}400")
    assert "Slugger Shots 8/10" in await fight.do("ann /status name=Mara")

    # The export holds the book's figures too, so what follows from them follows an edit.
    data = await (await fight.do("referee /gear export format=toml")).file()
    head, _, row = data.partition(b"[weapons.Slugger]")
    edited = head + b"[weapons.Slugger]" + row.replace(b"auto = 4", b"auto = 2", 1)
    assert "Changed: Slugger" in await fight.do("referee /gear import", file=("guns.toml", edited))
    await fight.do("bo /sheet change=Slugger")
    assert "Slugger Shots 20/20" in await fight.do("bo /status name=Doc")
    assert "Slugger Shots 8/10" in await fight.do("ann /status name=Mara")


async def test_only_a_manager_changes_anything(fight):
    await fight.refuse("ann /gear import", "Manage Server", file=SLUGGER)
    await fight.do("referee /gear import", file=SLUGGER)
    await fight.refuse("ann /gear delete name=Slugger", "Manage Server")
    assert "⭐ Slugger" in await fight.do("ann /gear list kind=weapon")
    assert "Slugger (weapon, this server's own)" in await fight.do("ann /gear show name=slug")
    assert "range (table, our house ruling)" in await fight.do("ann /gear show name=range")
    assert b"Slugger" in await (await fight.do("ann /gear export")).file()


async def test_a_file_with_one_fault_changes_nothing(fight):
    file = ("guns.csv", b"name,damage\nGood,2d6\nBad,plenty\n")
    await fight.refuse("referee /gear import", "Row 3, “Bad”, damage", file=file)
    await fight.refuse("referee /gear import", "limit is 1 MB", file=("big.csv", b"x" * 1_000_001))
    assert await own(fight) == {}


async def test_a_table_holds_at_once_and_delete_restores_it(fight):
    attack = 'referee /attack who=Mara target=Pirate range=Medium rolled="1 1"'
    assert "-2 range" in (await fight.do(attack)).text.lower()
    await fight.do("referee /gear import", file=("house.toml", b"[tables.range]\nband_dm = -5\n"))
    assert "-5 range" in (await fight.do(attack)).text.lower()
    assert await fight.suggestions("referee /gear delete", "name") == ["range"]
    assert "As shipped again: range" in await fight.do("referee /gear delete name=range")
    assert "-2 range" in (await fight.do(attack)).text.lower()
    assert await fight.store.gear.get(fight.channel.guild.id, HI) is None


async def test_a_shipped_name_never_deletes_a_longer_one(fight):
    await fight.do("referee /gear import", file=("a.csv", b"name,damage\nLong Rifle,3d6\n"))
    await fight.refuse("referee /gear delete name=Rifle", "Rifle is as shipped")
    assert "Deleted: Long Rifle" in await fight.do("referee /gear delete name=long")
    await fight.refuse('ann /sheet change="Long Rifle"', "do not understand")


@pytest.mark.parametrize(
    ("form", "old", "new"),
    [("csv", b"weapons,Revolver,", b"weapons,Sixgun,"), ("toml", b"[weapons.Revolver]", b"[weapons.Sixgun]")],
)
async def test_an_export_is_edited_and_brought_back(server, form, old, new):
    data = await (await server.do(f"ann /gear export rules={HI} format={form}")).file()
    await server.do(f"referee /gear import rules={HI}", file=(f"mine.{form}", data.replace(old, new)))
    assert await own(server) == {"weapons": {"Sixgun": ruleset(HI).raw_catalogue["weapons"]["Revolver"]}}


async def test_gear_stays_in_its_server_and_ruleset(server):
    await server.refuse("ann /gear list", "option rules")
    await server.do(f"referee /gear import rules={HI}", file=SLUGGER)
    assert await server.suggestions(f"ann /gear show rules={HI}", "name", "slug") == ["Slugger"]
    assert "Slugger" not in await server.do("ann /gear list rules=megatraveller")
    assert "Slugger" not in (await server.bot.engine.catalogues.of(1, ruleset(HI))).weapons


async def test_a_books_table_in_a_workbook_names_the_columns_not_read(server):
    book = ods({"Guns": [["Weapon", "TL", "Cost", "Dmg"], ["Farm Rifle", 5, "Cr180", "3D6"]]})
    said = await server.do(f"referee /gear import rules={HI}", file=("guns.ods", book))
    assert "Added: Farm Rifle" in said
    assert "Not read: the column TL and the column Cost." in said


async def test_every_page_of_every_list_is_shown(server):
    for key in KEYS:
        everything = await server.do(f"ann /gear list rules={key}")
        assert all(name in everything for name in ruleset(key).raw_catalogue.get("armour", ()))
        for kind in await server.suggestions(f"ann /gear list rules={key}", "kind"):
            message = (await server.do(f"ann /gear list rules={key} kind={kind}")).message
            text = message.content
            while "Next page" in labels(message):
                await server.click("ann", "Next page", message)
                message = next(each for each in server.history() if each.id == message.id)
                text += message.content
            assert kind != "weapons" or all(name in text for name in ruleset(key).catalogue.weapons)


@pytest.mark.parametrize("earlier", [[], ["Cap"]])
async def test_two_processes_importing_at_once_lose_nothing(server, earlier):
    rules, both_have_read = ruleset(HI), threading.Barrier(2, timeout=10)

    async def add(name, waits):
        file = read_gear_file(rules, "a.csv", {"": f"name,armour\n{name},3"})

        def edit(entries):
            if waits:
                waits.pop().wait()
            return with_file(rules, entries, file)

        await Catalogues(server.store.gear).change(server.channel.guild.id, rules, edit)

    for name in earlier:
        await add(name, [])
    await asyncio.gather(add("Vest", [both_have_read]), add("Cape", [both_have_read]))
    assert set((await own(server))["armour"]) == {*earlier, "Vest", "Cape"}


async def test_the_store_replaces_only_the_version_that_was_read(location):
    store, guild = await Store.open(location), 2**62
    gear = store.gear
    try:
        assert await gear.replace(guild, HI, None, "first")
        assert not await gear.replace(guild, HI, None, "rival")
        first = await gear.get(guild, HI)
        assert await gear.replace(guild, HI, first, "second")
        assert not await gear.replace(guild, HI, first, "rival")
        assert not await gear.replace(guild, HI, first, None)
        second = await gear.get(guild, HI)
        assert second.document == "second"
        assert await gear.replace(guild, HI, second, None)
        assert await gear.get(guild, HI) is None
    finally:
        await store.close()
