"""Every slash command, among 12 combatants and among 120, beside `/roll`: `python -m tests.benchmarks.commands`.

It plays one script through the real bot process, and fails if a command is missing from the script. Linux only.
docs/performance.md has the method.
"""

import argparse
import asyncio
import shlex
import sys
from collections import defaultdict

from tests.benchmarks.hosting import SHEET, Time, table_for, timed
from tests.benchmarks.waits import Channel
from tests.wire.play import ROOT, is_refusal, seen

SIZES = (12, 120)
# A line is the referee's unless it starts with `ann`. A command that comes twice is reported by its slower line.
# `elsewhere` is a second channel, and `{side}` is the size of a side.
# `file=/a command` attaches what that command sent earlier.
SCRIPT = f"""
/encounter open rules=hostile-intent range=10
/encounter add sheet="Marine {SHEET}, Medic-1, Drive-1" count={{side}} side=party player=ann
/encounter add sheet="Pirate {SHEET}" count={{side}}
ann /join sheet="Mara {SHEET}, Medic-1, Drive-1"
/roll dice=2d6+1
/macro save name=swing dice=2d6+1
/macro list
/macro delete name=swing
/help
/say text="The airlock opens [2d6 8+]"
/range distance=12
/map new size=40x40
/map draw what=wall squares=T1-T12
/map place name=party at=A1-H20
/map place name=foes at=AA20-AK30
/map show
/prep save name=Ambush
/prep list
/initiative roll
/initiative set name="Pirate 1" value=1
/status
/sheet name="Pirate 1"
/odds roll dice=4d6kh3
ann /odds attack who="Marine 1" target="Pirate 1"
/move who="Pirate 2" to=AN31
/aim who="Pirate 1" target="Marine 1"
/attack who="Pirate 1" target="Marine 1" range=10
/reload who="Pirate 1"
/dodge who="Pirate 3"
/parry who="Pirate 4"
/check who="Pirate 1" skill=Recon
/act who="Pirate 5" action=surrender
/damage target="Marine 2" amount=9
/heal who=Mara target="Marine 2"
/effect add target=everyone name=Gloom dm=-1
/effect remove target=everyone name=Gloom
/give who="Pirate 1" item=Dagger to="Pirate 2"
/next
/auto
/undo
/redo
/encounter edit name=everyone change="STR 7/7, DEX 7/7, END 7/7"
/encounter option name=morale value=on
/encounter referee member=bo
/encounter add sheet=Lurker hidden=true
/encounter reveal name=Lurker
/encounter remove name=Lurker
/encounter tracker
/encounter log
ann /away
ann /back
/initiative end
/rest time="8 hours"
/map remove
/vehicle add model="Ground Car" name=Van driver=Mara
/vehicle add model="Ground Car" name=Truck driver="Pirate 1"
/vehicle board vehicle=Van who="Marine 1"
/vehicle leave who="Marine 1"
/vehicle chase pursuer=Truck quarry=Van
/vehicle-turn vehicle=Van speed=20
ann /character save name=Mara
ann /character list
ann /character show name=Mara
ann /character export
ann /character import file="/character export"
ann /character delete name=Mara
/gear list
/gear show name=Autopistol
/gear export
/gear import file=gear
/gear delete name=Zip
/privacy policy
ann /privacy export
ann /privacy delete
/encounter export
/encounter close
/encounter reopen
/encounter close
/encounter import file="/encounter export"
/encounter remove name=foes
/prep load name=Ambush
/prep delete name=Ambush
elsewhere /encounter open rules=hostile-intent
elsewhere /encounter bring channel=first
elsewhere /encounter close
elsewhere /encounter open rules=generic
elsewhere /encounter add sheet="Bandit, HP 9" count={{side}}
elsewhere /encounter add sheet="Guard, HP 9" count={{side}} side=guards
elsewhere /initiative set name="Guard 1" value=99
elsewhere /initiative roll
elsewhere /hp who="Guard 1" change=-2
elsewhere /delay
elsewhere /encounter close
elsewhere /adventure start rules=hostile-intent
elsewhere /adventure retreat
"""
GEAR = ("gear.csv", b"kind,name,damage,magazine\nweapon,Zip,2D,10\n")
# These play fights in worker processes for as long as they are allowed. They have benchmarks of their own.
LEFT_OUT = {"/odds fight", "/encounter build", "/adventure next"}


def all_commands(fake):
    """The full name of each slash command that the bot has declared."""
    for command in fake.commands[None]:
        members = [option["name"] for option in command.get("options", []) if option["type"] == 1]
        if command.get("type", 1) == 1:
            yield from [f"/{command['name']} {member}" for member in members] or [f"/{command['name']}"]


async def play_script(table, size):
    """Play the script in new channels, and yield each command's name with its time."""
    here, elsewhere = Channel(table), Channel(table)
    files = {"gear": GEAR}
    for line in SCRIPT.format(side=size // 2).strip().splitlines():
        words = shlex.split(line)
        prefix = "" if words[0].startswith("/") else words.pop(0)
        name = " ".join(word for word in words if "=" not in word)
        typed = dict(word.split("=", 1) for word in words if "=" in word)
        options = table.typed(name[1:].split(), typed)
        if "file" in typed:
            options["file"] = files[typed["file"]]
        if "channel" in typed:
            options["channel"] = here.place
        user = table.users["ann" if prefix == "ann" else "referee"]
        place = (elsewhere if prefix == "elsewhere" else here).place
        command = asyncio.ensure_future(table.fake.slash(user, place, name[1:], **options))
        yield name, await timed(table.bot, command)
        reply = command.result()
        assert not is_refusal(reply), f"{line}: {seen(reply)}"
        for attached in (reply.message or {}).get("attachments", []):
            files[name] = (attached["filename"], table.fake.file(attached))


async def measure(repeats):
    """By command and size, the best time of the repeats; and the commands that the script leaves out."""
    tries = defaultdict(list)
    async with table_for(ROOT) as table:
        for size in SIZES * repeats:
            slowest = {}
            async for name, taken in play_script(table, size):
                slowest[name] = max(taken, slowest.get(name, taken), key=lambda each: each.processor)
            for name, taken in slowest.items():
                tries[name, size].append(taken)
        missing = set(all_commands(table.fake)) - LEFT_OUT - {name for name, _ in tries}
    return {key: Time(*map(min, zip(*taken, strict=True))) for key, taken in tries.items()}, missing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the best of so many is given")
    best, missing = asyncio.run(measure(parser.parse_args().repeats))
    small, large = SIZES
    print(f"{'':22}{'ms by the clock':>20}{'ms of processor':>20}{'times /roll':>20}")
    print(f"{'Among':22}" + f"{small:10}{large:10}" * 3)
    for name in sorted({name for name, _ in best}, key=lambda name: -best[name, large].processor):
        clocks = [best[name, size].clock * 1000 for size in SIZES]
        processors = [best[name, size].processor * 1000 for size in SIZES]
        ratios = [best[name, size].processor / best["/roll", size].processor for size in SIZES]
        print(f"{name:22}" + "".join(f"{figure:10.1f}" for figure in (*clocks, *processors, *ratios)))
    return f"The script leaves out {', '.join(sorted(missing))}." if missing else 0


if __name__ == "__main__":
    sys.exit(main())
