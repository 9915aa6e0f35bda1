"""A four-against-four forecast, against the same fight played through the engine on a SQLite file.

The target: in every ruleset, an action of the forecast is at least 5 times as fast as a stored one. An action is an
attack, a reload or the end of a turn. The forecast's time includes its worker's messages and every order that the
rules refused; the stored time includes no refusal. The target is for wall time; processor time, which leaves
out the waits for the disk, is steadier on a busy machine.

    python -m tests.benchmarks.forecast [RULES ...]
"""

import asyncio
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine import Caller, Engine
from bot.store import Store
from bot.workers import Workers
from rules.engine.report import Report
from rules.games.registry import KEYS, ruleset
from rules.odds.forecast import MAX_ROUNDS, RUNS, fight_once
from rules.odds.rehearsal import Snapshot
from rules.requests.acting import Act
from rules.requests.flow import Next, RollInitiative, TimeOut
from rules.text.refusal import Refusal
from tests.rules.table import REFEREE, Table

STORED_ACTIONS, TURNS = 3_000, 20


class Time(NamedTuple):
    wall: float
    processor: float

    @classmethod
    def now(cls):
        return cls(time.perf_counter(), time.process_time())

    def elapsed(self):
        return Time(*(now - then for now, then in zip(Time.now(), self, strict=True)))


def four_against_four(key):
    scenario = ruleset(key).catalogue.scenario
    table = Table(key, range=scenario.range, seed=1)
    for side in ("red", "blue"):
        for sheet in scenario.players:
            table.add(sheet, count=2, side=side)
    table.option("strict", "on")
    return Snapshot.of(table.scene)


async def forecast_time(workers, snapshot, runs, seed):
    start, in_worker = Time.now(), await workers.call(time.process_time)
    *_, tally = [each async for each in workers.repeat(partial(fight_once, snapshot), runs, seed, seconds=600)]
    wall, processor = start.elapsed()
    processor += await workers.call(time.process_time) - in_worker
    return Time(wall, processor), round(tally.mean("actions").value * tally.runs)


class StoredFights:
    def __init__(self, engine):
        self.engine, self.keys, self.times = engine, count(1), []

    async def play(self, snapshot):
        self.channel, self.scene = next(self.keys), snapshot.scene()
        await self.engine.open(self.caller(), self.scene, Report())
        await self.run(RollInitiative())
        while self.scene.turn and self.scene.fight.round <= MAX_ROUNDS:
            for who in self.scene.actors(self.scene.turn):
                while await self.attack(who):
                    pass
            if len({who.side for who in self.standing()}) < 2:
                return
            await self.run(Next())

    async def attack(self, who):
        foes = [foe.name for foe in self.standing() if foe.side != who.side]
        if not foes:
            return False
        order = partial(Act, command="attack", who=who.name, target=self.engine.rng.choice(foes))
        aims = bool(self.scene.rules.actions_of("aim"))
        done = (aims and await self.run(order(situation="aimed"))) or await self.run(order())
        if waiting := [each.id for each in self.scene.encounter.waiting]:
            await self.run(TimeOut(waiting=waiting))
        return done

    async def run(self, request):
        start = Time.now()
        try:
            self.scene = (await self.engine.run(self.caller(), request)).scene
        except Refusal:
            return False
        self.times.append(start.elapsed())
        return True

    def standing(self):
        return [who for who in self.scene.combatants if not self.scene.health(who).fallen]

    def caller(self):
        return Caller(1, self.channel, REFEREE, "Referee", next(self.keys))


async def compare(workers, snapshot):
    """The forecast's time and actions, and a stored action's time: in turns, so that a busy spell falls on both."""
    await workers.call(fight_once, snapshot, Random(0))  # The worker starts, and loads the ruleset.
    parts, runs = [], RUNS // TURNS
    with tempfile.TemporaryDirectory() as folder:
        store = await Store.open(str(Path(folder, "benchmark.db")))
        try:
            fights = StoredFights(Engine(store, Random(1)))
            for turn in range(TURNS):
                parts.append(await forecast_time(workers, snapshot, runs, seed=1 + turn * runs))
                while len(fights.times) < STORED_ACTIONS * (turn + 1) // TURNS:
                    await fights.play(snapshot)
        finally:
            await store.close()
    times, actions = zip(*parts, strict=True)
    return Time(*map(sum, zip(*times, strict=True))), sum(actions), Time(*map(fmean, zip(*fights.times, strict=True)))


async def main(keys):
    print(f"{'':26}{'forecast s':>11}{'actions':>9}{'µs each':>9}{'stored µs':>11}{'ratio':>7}")
    workers, ratios = Workers(), []
    try:
        for key in keys:
            seconds, actions, stored = await compare(workers, four_against_four(key))
            for clock, whole, theirs in zip(Time._fields, seconds, stored, strict=True):
                ours = whole / actions
                figures = f"{whole:11.1f}{actions:9}{ours * 1e6:9.0f}{theirs * 1e6:11.0f}{theirs / ours:7.1f}"
                print(f"{key:16}{clock:10}{figures}", flush=True)
            ratios.append(stored.wall * actions / seconds.wall)
    finally:
        await workers.close()
    return 0 if min(ratios) >= 5 else "Missed the target."


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:] or KEYS)))
