"""The random campaign in every ruleset. SNAPFIRE_CAMPAIGNS=50 plays more than the usual one."""

import os
from collections import Counter

import pytest

from rules.engine import turn_order
from rules.games.registry import KEYS
from rules.requests import handover, offstage, world
from tests.rules import campaign_moves  # noqa: F401 (it registers the moves and the checks)
from tests.rules.campaign import Campaign

CAMPAIGNS = int(os.environ.get("SNAPFIRE_CAMPAIGNS", "1"))
STEPS = 200
EXPECTED = ("RollInitiative", "LoadPrep", "NewMap", "PassTime", "Give", "GoAway", "Undone", "restart", "refused")


@pytest.mark.parametrize("rules", KEYS)
def test_a_random_campaign_keeps_every_promise(rules):
    tally = sum((Campaign(rules, f"{rules} {seed}").play(STEPS).tally for seed in range(CAMPAIGNS)), Counter())
    never = [kind for kind in EXPECTED if not tally[kind]]
    assert len(never) <= 2, "the campaign is too thin to be worth checking"


def from_the_first_purse_only(planner, name, amount, holders, move_item=handover._Planner._move_item):
    move_item(planner, name, amount, holders[:1])


FAULTS = {
    "nobody is left behind": (offstage, "leave_behind", lambda play, stays: [], "left behind, and is here"),
    "a rest heals foes": (world, "is_fallen_foe", lambda scene, who: False, "rose from the dead"),
    "the beaten roll": (turn_order, "is_out_of_play", lambda scene, who: False, "rolled initiative"),
    "one purse is looted": (handover._Planner, "_move_item", from_the_first_purse_only, "could not be looted"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_finds_a_fault_that_is_put_back(monkeypatch, fault):
    owner, name, faulty, finding = FAULTS[fault]
    monkeypatch.setattr(owner, name, faulty)
    with pytest.raises(AssertionError, match=finding):
        [Campaign("generic", seed).play(STEPS) for seed in range(10)]
