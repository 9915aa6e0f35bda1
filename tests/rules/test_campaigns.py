"""Looting, nursing and preps hold wherever a random fight has got to."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.files.encounters.preps import LoadPrep, prepare
from rules.games.registry import KEYS, ruleset
from rules.requests.base import apply
from rules.requests.giving import Give
from rules.requests.settings import new_scene
from rules.requests.world import PassTime
from rules.text.names import fold
from rules.text.refusal import Refusal
from tests.rules.random_fight import random_request
from tests.rules.table import REFEREE, reloaded


def after(scene, request, user, rng):
    """The scene as it would be stored and loaded again."""
    copy = reloaded(scene)
    apply(copy, request, user, rng)
    return reloaded(copy)


def gear_count(scene):
    return sum(len(scene.rules.sheets.gear(who.sheet)) for who in scene.combatants)


@pytest.mark.parametrize("key", KEYS)
def test_they_leave_a_sound_encounter(key):
    rules, rng, done = ruleset(key), Random(key), Counter()
    scene = new_scene(rules, rules.catalogue, REFEREE)
    for step in range(200):
        with suppress(Refusal):
            scene = after(scene, *random_request(scene, rng), rng)
        if step % 10 or len(scene.combatants) < 2:
            continue
        giver, taker = rng.sample(scene.combatants, 2)
        with suppress(Refusal):
            assert gear_count(after(scene, Give(who=giver.name, to=taker.name), REFEREE, rng)) <= gear_count(scene)
            done["give"] += 1
        with suppress(Refusal):
            rested = after(scene, PassTime(time="3 days", care=taker.name), REFEREE, rng)
            assert rested.clock == scene.clock + 3 * rules.time.day
            done["care"] += 1
        with suppress(Refusal):
            loaded = after(scene, LoadPrep(prep=prepare(scene, REFEREE, "Again")), REFEREE, rng)
            assert len({piece.id for piece in loaded.pieces}) == len(loaded.pieces)
            assert len({fold(piece.name) for piece in loaded.pieces}) == len(loaded.pieces)
            assert all(loaded.vehicle_of(who) for who in loaded.combatants if who.vehicle)
            done["load"] += 1
    assert set(done) == {"give", "load", *(["care"] if rules.time.nursing else [])}
