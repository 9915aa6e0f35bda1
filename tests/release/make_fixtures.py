"""Write the fixtures of a new format: `python -m tests.release.make_fixtures`. It never replaces a folder."""

import asyncio
import gzip
import tempfile
from pathlib import Path
from random import Random

from bot.store import copying
from rules.engine.state import FORMAT
from rules.games.registry import KEYS, ruleset
from tests.cogs.server import open_server
from tests.cogs.test_random_play import as_command
from tests.rules.maps.files import picture
from tests.rules.random_fight import random_request

WHOLE_CHARACTER = "Mara 777777, Revolver x2, Battle Rage 5%, Psi 4/9, Age 34, Notes (Owes Vik), Items (Cr 1000)"


async def play(server, channel, key):
    """Random play, stopped in the thick of a fight."""
    rng, names = Random(key), {user.id: name for name, user in server.users.items()}
    players = tuple(server.users[name].id for name in ("ann", "bo"))
    for step in range(2000):
        scene = await server.scene(channel)
        ripe = scene.fight and (scene.vehicles or not scene.rules.vehicles)
        if step > 120 and ripe and scene.encounter.map and (scene.encounter.waiting or not scene.rules.defence):
            return
        request, user = random_request(scene, rng, players=players)
        if command := as_command(server, request):
            await server.attempt(f"{names[user]} /{command[0]}", channel, **command[1])
    raise RuntimeError(f"no fight came about in {key}")


def own_weapon(exported, rules):
    """The exported header, and the first weapon under another name."""
    if not rules.catalogue.weapons:
        return b"kind,name,damage\nweapons,Heirloom,1d8\n"
    header, *rows = exported.decode("utf-8-sig").splitlines()
    first = next(iter(rules.catalogue.weapons))
    row = next(row for row in rows if row.startswith(f"weapons,{first},"))
    return f"{header}\n{row.replace(first, 'Heirloom', 1)}\n".encode()


async def fill(database):
    files = {}
    async with open_server(database) as server:
        await server.do("ann /macro save name=stab dice=2d6+1")
        for key in KEYS:
            rules, channel = ruleset(key), server.env.guild.create_text_channel(key)
            await server.do(f"referee /encounter open rules={key}", channel)
            gear = own_weapon(await (await server.do("referee /gear export", channel)).file(), rules)
            await server.do("referee /gear import", channel, file=("gear.csv", gear))
            await server.do("ann /join", channel, sheet=rules.catalogue.scenario.players[0])
            await server.do("ann /character save", channel, name=(await server.scene(channel)).combatants[0].name)
            await play(server, channel, key)
            if key == KEYS[-1]:
                await server.do("referee /map new size=9x7", channel, file=("art.png", picture()))
                await server.do("referee /map place name=everyone at=A1-I7", channel)
            await server.do("referee /encounter option name=fog value=on", channel)
            await server.do("referee /encounter option name=remind value=24h", channel)
            await server.do('ann /join sheet="Bard, Items (Lute)"', channel)
            await server.do('ann /say text="I *wait* [2d6 8+]." who=Bard', channel)
            await server.do('ann /away proxy=bo until="3 days"', channel)
            await server.do('referee /encounter add sheet="Sentry, Items (Keycard x2, Cr 500)" hidden=true', channel)
            await server.do(f"referee /prep save name={key}", channel)
            files[f"gear-{key}.csv"] = gear
            files[f"encounter-{key}.json"] = await (await server.do("referee /encounter export", channel)).file()
        files["characters.json"] = await (await server.do("ann /character export")).file()
    await copying.backup(str(database), database.with_name("backup.db"))
    return files


async def fill_journeys(database):
    """A party that is split between two channels, with a stash; and an adventure in its second fight."""
    async with open_server(database) as server:
        docks, quest = (server.env.guild.create_text_channel(name) for name in ("docks", "quest"))
        await server.do("referee /encounter open rules=hostile-intent")
        await server.do("ann /join", sheet=WHOLE_CHARACTER)
        await server.do('bo /join sheet="Doc 777777"')
        await server.do('referee /give item="Cr 12.5, Rifle" to=stash who=world')
        await server.do("referee /encounter open rules=hostile-intent", docks)
        await server.users["referee"].slash(docks, "encounter bring", channel=server.channel, who="Mara")
        await server.do("ann /adventure start rules=5e difficulty=easy", quest)
        await server.do('ann /join sheet="Hero, HP 200, AC 20, Bow (+15, 4d8+9, range 600 ft)"', quest)
        for _ in range(200):
            scene = await server.scene(quest)
            if scene.fight and scene.encounter.adventure.won:
                break
            await server.do("ann /auto" if scene.fight else "ann /adventure next", quest)
    await copying.backup(str(database), database.with_name("journeys-backup.db"))


if __name__ == "__main__":
    folder = Path(__file__).with_name(f"format-{FORMAT}")
    with tempfile.TemporaryDirectory() as scratch:
        made = asyncio.run(fill(Path(scratch, "snapfire.db")))
        made["snapfire.db.gz"] = gzip.compress(Path(scratch, "backup.db").read_bytes(), mtime=0)
        asyncio.run(fill_journeys(Path(scratch, "journeys.db")))
        made["journeys.db.gz"] = gzip.compress(Path(scratch, "journeys-backup.db").read_bytes(), mtime=0)
    folder.mkdir()
    for name, data in made.items():
        (folder / name).write_bytes(data)
