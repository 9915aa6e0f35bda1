"""A seeded random campaign over three channels, on each database: moves, closings, payments, undo and restarts."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from bot import history, journeys, reopening
from bot.engine import Caller, Engine
from bot.store import Store
from rules.engine.whereabouts import Venue
from rules.games.registry import ruleset
from rules.requests.flow import EndFight, RollInitiative
from rules.requests.giving import Give
from rules.requests.roster import Join
from rules.requests.settings import new_scene, opening_report
from rules.requests.world import PassTime
from rules.text.refusal import Refusal
from rules.views.stash import totals

GUILD, REFEREE, CHANNELS = 7, 1, (11, 12, 13)
PARTY = {"Ada": 2, "Ben": 3, "Cy": 4}
PURSE = 100


class Campaign:
    def __init__(self, location, seed):
        self.location, self.rng, self.keys = location, Random(seed), count(100)
        self.done = Counter()

    async def start(self, key):
        self.engine = Engine(await Store.open(self.location), self.rng)
        rules = ruleset(key)
        for channel in CHANNELS:
            scene = new_scene(rules, rules.catalogue, REFEREE)
            await self.engine.open(self.caller(channel), scene, opening_report(scene))
        for name, user in PARTY.items():
            await self.engine.run(self.caller(CHANNELS[0], user), Join(sheet=f"{name}, Items (Cr {PURSE})"))
        await self.engine.store.database.write("DELETE FROM steps")  # So that no undo takes back a joining.

    def caller(self, channel, user=REFEREE):
        return Caller(GUILD, channel, user, "Somebody", next(self.keys))

    async def row(self, channel):
        encounters = self.engine.store.encounters
        return await encounters.open_in(channel) or await encounters.last_closed_in(channel)

    async def venue(self, channel):
        row = await self.row(channel)
        return Venue(encounter=row.id, channel=channel, label=f"#{channel}", is_thread=channel != CHANNELS[0])

    async def restart(self):
        await self.engine.store.close()
        self.engine = Engine(await Store.open(self.location), self.rng)

    async def step(self):
        rng, engine = self.rng, self.engine
        channel, other = rng.sample(CHANNELS, 2)
        caller, here, there = self.caller(channel), await self.venue(channel), await self.venue(other)
        name, who = rng.choice(list(PARTY)), rng.choice([None, *PARTY])
        giver, taker = rng.sample([name, "stash", rng.choice(list(PARTY))], 2)
        moves = {
            "bring": (6, lambda: journeys.bring(engine, caller, here, there, who)),
            "recall": (2, lambda: journeys.recall(engine, caller, here, who)),
            "close": (1, lambda: journeys.close(engine, caller, here)),
            "reopen": (3, lambda: reopening.reopen(engine, caller)),
            "undo": (6, lambda: history.undo(engine, caller, rng.choice([1, 1, 1, 2]))),
            "redo": (3, lambda: history.redo(engine, caller)),
            "give": (3, lambda: engine.run(caller, Give(item="Cr 7", who=giver, to=rng.choice([taker, "party"])))),
            "rest": (1, lambda: engine.run(caller, PassTime(time="1 h"))),
            "fight": (1, lambda: engine.run(caller, rng.choice([RollInitiative(), EndFight()]))),
            "restart": (0.3, self.restart),
        }
        [kind] = rng.choices(list(moves), [weight for weight, _ in moves.values()])
        before = [await self.row(each) for each in CHANNELS]
        try:
            done = await moves[kind][1]()
        except Refusal:
            assert [await self.row(each) for each in CHANNELS] == before, f"a refused {kind} changed something"
        else:
            self.done[f"{kind} across channels" if done and done.others else kind] += 1

    async def check(self):
        rows = [await self.row(each) for each in CHANNELS]
        scenes = [await self.engine.scene_of(row, row.document) for row in rows]
        people = [who for scene in scenes for who in scene.combatants]
        assert sorted((who.name, who.controller) for who in people) == sorted(PARTY.items())
        sheets = [*(who.sheet for who in people), *(pile for scene in scenes for pile in scene.encounter.stash)]
        assert [item.amount for item in totals(sheets)] == [PURSE * len(PARTY)]
        for scene in scenes:
            marks = [mark.name for mark in scene.encounter.departures]
            assert len({*marks, *(who.name for who in scene.combatants)}) == len(marks) + len(scene.combatants)


@pytest.mark.parametrize(("key", "seed"), [("hostile-intent", 1), ("generic", 2)])
async def test_everybody_has_one_life_and_no_money_is_made_or_lost(location, key, seed):
    campaign = Campaign(location, seed)
    await campaign.start(key)
    try:
        for _ in range(300):
            await campaign.step()
            await campaign.check()
    finally:
        await campaign.engine.store.close()
    crossed = {f"{kind} across channels" for kind in ("bring", "recall", "close", "undo", "redo")}
    assert {*crossed, "give", "restart"} <= set(campaign.done), campaign.done
