"""Every stock character of the games that are data fights under `strict`: by the tactic, and with each action."""

from random import Random

import pytest

from rules.engine.orders import Order, Target
from rules.engine.plans import plan, resolve
from rules.engine.play import Play
from rules.engine.throws import Dice
from rules.games.generic.brackets import spell_named
from rules.games.registry import FROM_DATA, ruleset
from rules.requests.base import apply
from rules.requests.roster import Add
from tests.rules.table import REFEREE, Table

AT_A_TIME = 8
DUMMY = "Dummy, HP 99999, AC 12, Speed 0, Dodge 30%, Poke (+5, 1)"
BATCHES = [(key, first) for key in FROM_DATA for first in range(0, len(ruleset(key).catalogue.stock), AT_A_TIME)]


def around_a_dummy(key, sheets, seed):
    """They stand in a ring round it. The scene is not copied between these requests, which would be slow."""
    table = Table(key, seed=seed)
    table.map(size="9x9", scale="5 ft")
    table.option("strict", "on")
    apply(table.scene, Add(sheet=DUMMY, side="party", at="E5"), REFEREE, table.rng)
    for sheet in sheets:
        apply(table.scene, Add(sheet=sheet, at="D4-F6"), REFEREE, table.rng)
    return table


def use_every_action(table, who):
    """Each is used at the dummy, or on its own bearer, in a scene with no turn order. Returns their names."""
    play = Play(table.scene, table.scene.viewer(REFEREE), Dice(Random(0)))
    use, dummy = table.rules.actions_of("act")["use"], play.combatants[0]
    fresh = who.sheet.model_dump_json()
    names = list(use.from_sheet(play, who))
    for name in names:
        target = dummy if name in table.rules.attack.from_sheet(play, who) else who
        planned = plan(play, Order(use, who, play.caller, [Target(target)], weapon=name))
        assert not planned.breaches, (who.name, name)
        others = {each.id: each.sheet.hp.left for each in play.combatants}
        resolve(play, planned)
        who.sheet = type(who.sheet).model_validate_json(fresh)
        for each in play.combatants:
            each.effects, each.sheet.hp.left, each.sheet.dying = [], others[each.id], None
    return names


@pytest.mark.parametrize(("key", "first"), BATCHES)
def test_every_stock_character_fights_with_no_refusal(key, first):
    table = around_a_dummy(key, list(ruleset(key).catalogue.stock)[first : first + AT_A_TIME], first)
    for who in table.scene.members("foes"):
        use_every_action(table, who)
    table.option("autopilot", "foes")
    told = [table.initiative(), table.next()]
    assert not [line.text for each in told for line in each.report.lines if line.kind == "flag"]
    armed = [who for who in table.scene.members("foes") if any(each.damage != "0" for each in who.sheet.attacks)]
    assert not [who.name for who in armed if who.last_target is None], "these never attacked"


def test_every_spell_that_runs_and_a_tenth_of_the_rest_can_be_cast():
    catalogue = ruleset("5e").catalogue
    slots = ", ".join(f"Slots {level} 1/1" for level in range(1, 10))
    by_hand = [name for name in catalogue.spells if "manual" in spell_named(name, catalogue).switches]
    spells = [name for name in catalogue.spells if name not in by_hand] + by_hand[::10]
    marked = [f"{name} (spell)" for name in spells]
    halves = (marked[::2], marked[1::2])
    table = around_a_dummy(
        "5e", [f"Caster, HP 9999, Level 17, INT 20, {slots}, {', '.join(half)}" for half in halves], 0
    )
    used = {name for who in table.scene.members("foes") for name in use_every_action(table, who)}
    assert set(spells) <= used
