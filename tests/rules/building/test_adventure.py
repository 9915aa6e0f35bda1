"""The bot as referee: an adventure's rules, with fights that are staged by hand."""

import pytest

from rules.building.builder import Builder, Wish
from rules.building.difficulty import adventure_band
from rules.files.maps.random_maps import RandomPlace
from rules.games.registry import KEYS
from rules.menus.steps import steps_for
from rules.odds.tally import Tally
from rules.requests.adventure import NextFight, Retreat, new_adventure
from rules.requests.auto import Auto
from rules.requests.effects import AddEffect
from rules.requests.flow import EndFight
from rules.requests.giving import Give
from rules.requests.roster import Add, Forget
from rules.requests.secrets import SecretRoll
from rules.requests.settings import SetReferee
from rules.requests.staging import StagedFight, StagedFoe
from rules.requests.world import PassTime
from rules.space.model import Map
from rules.space.rows import read_rows
from tests.rules.table import ANN, BO, Table, refused

HERO = "Hero, HP 30, AC 30, Init +50, Bow (+50, 9, range 90 m)"
RAT = "Rat, HP 1, Init -50, Items (5 gp, Tail)"
DRAGON = "Dragon, HP 999, Init +99, Breath (+99, 200, range 90 m)"
ROOM = Map(grid=read_rows("......../......../########/........"), name="Cellar 1234", starts=("A1-A2", "H1, H2, H4"))


@pytest.fixture
def table():
    table = Table("generic", seed=3)
    table.scene, _ = new_adventure(table.rules, table.rules.catalogue, "fair", record=1)
    table.join(HERO)
    return table


def next_fight(table, *lines, board=ROOM, by=ANN):
    readings = [table.rules.sheets.read(line, table.scene.catalogue).whole() for line in lines]
    foes = [StagedFoe(name=each.name, sheet=each.sheet.model_dump(mode="json")) for each in readings]
    fight = StagedFight(foes=foes, map=board)
    return table.do(NextFight(fight=fight, chance=0.9, after=table.scene.encounter.adventure.fights), by)


def shoot(table, target):
    return table.command("attack", "Hero", by=ANN, target=target)


def labels(table):
    return [step.label for row in steps_for(table.scene) for step in row]


def test_a_fight_ends_by_itself_and_the_account_tells_the_whole_run(table):
    for number in (1, 2):
        assert f"Fight {number}: Cellar\n" in next_fight(table, RAT).public
        assert f"Fight {number} is won" in shoot(table, "Rat").public
        assert labels(table)[:2] == ["Loot", "Next fight"]
        table.do(Give(), ANN)
    told = next_fight(table, DRAGON)
    assert told.report.closes
    assert told.report.call is None
    account = told.public[told.public.index("The adventure ends") :].splitlines()
    assert account[0] == "The adventure ends in defeat: 2 fights won"
    assert account[1].startswith("Fell: Hero")
    assert account[2:] == [
        "Best shot: Hero, for 9 on Rat.",
        "The haul: 10 gp and Tail x2.",
        "A new record for this channel, on fair! It was 1 fight.",
    ]


def test_a_foe_in_the_fog_is_not_told_of_and_keeps_the_fight_going(table):
    told = next_fight(table, RAT, "Mouse, HP 1, Init -50", "Lurker, HP 5, Init -50", board=ROOM)
    hidden = [who.name for who in table.scene.combatants if who.hidden]
    assert hidden == ["Lurker"]
    assert "Lurker" not in told.public
    assert "1234" not in told.public + table.scene.encounter.map.name
    for who in table.scene.combatants[1:3]:
        who.left = "fled"
    table.next(by=ANN)
    assert table.scene.fight
    assert labels(table)[0] == "Seek the foe"
    assert "End fight" not in labels(table)
    with refused("ends when every foe is beaten"):
        table.do(EndFight(), ANN)


def test_a_foe_in_the_fog_comes_to_the_fight_from_beyond_earshot(table):
    rows = ["." * 40, "#" * 39 + ".", "." * 40]
    board = Map(grid=read_rows("/".join(rows)), name="Tunnel", starts=("A1", "A3"))
    next_fight(table, "Lurker, HP 5, Init -50, Speed 30 m, Bite (+0, 1)", board=board)
    assert any("In sight: Lurker" in table.next(by=ANN).public for _ in range(3))


def test_no_round_begins_after_the_last_foe_has_fled(table):
    next_fight(table, RAT, board=Map(grid=read_rows("......../........"), name="Yard", starts=("A1", "H1")))
    table["Rat"].nerve = "broken"
    told = table.next(by=ANN).public
    assert "Fight 1 is won, in round 1" in told
    assert "Round 2" not in told


def test_the_record_forgets_an_erased_players_characters_even_the_dead(table):
    table.join("Bystander, HP 5", by=BO)
    next_fight(table, RAT)
    shoot(table, "Rat")
    table["Hero"].sheet.hp.left = 0
    table.scene.encounter.options["at-zero"] = "dead"
    table.do(PassTime(time="1 min"), BO)
    next_fight(table, RAT, by=BO)
    assert table.scene.encounter.adventure.fallen == {"Hero": "dead"}
    assert "Hero" not in [who.name for who in table.scene.combatants]
    table.do(Forget(), ANN)
    assert "Hero" not in table.scene.encounter.model_dump_json()


@pytest.mark.parametrize("key", ["hostile-intent", "megatraveller", "star-frontiers", "palladium"])
def test_the_party_reloads_after_a_win(key):
    table = Table(key, seed=1)
    table.scene, _ = new_adventure(table.rules, table.rules.catalogue, "fair", record=0)
    table.join(table.scene.catalogue.scenario.players[0])
    hero = table.scene.combatants[0].name
    yard = Map(grid=read_rows("......../........"), name="Yard", starts=("A1", "H1"))
    table.scene.encounter.options |= {"autopilot": "none", "strict": False}
    next_fight(table, f"Dummy, {next(iter(table.scene.catalogue.stock.values()))}", board=yard)
    table.command("attack", hero, by=ANN, target="Dummy")
    table.scene.encounter.waiting = []
    table["Dummy"].left = "fled"
    told = table.do(AddEffect(target=hero, name="proud"), ANN).public
    assert f"{hero} reloads" in told.partition("Fight 1 is won")[2]


def test_between_fights_a_refusal_points_to_next_fight(table):
    with refused("Press Next fight"):
        table.do(Auto(), ANN)


def test_nobody_has_a_referees_powers_but_players_rest_between_fights(table):
    with refused("the referee is me"):
        table.do(Add(sheet="Wolf"), ANN)
    with refused("no referee but me"):
        table.do(SetReferee(member=ANN, member_name="Ann", manager=True), ANN)
    with refused("no referee to read"):
        table.do(SecretRoll(dice="d6", secret="referee"), ANN)
    with refused("those who have joined"):
        table.do(PassTime(time="1 h"), BO)
    table.do(PassTime(time="1 h"), ANN)
    next_fight(table, RAT)
    with refused("between fights"):
        table.do(PassTime(time="1 h"), ANN)


def test_only_its_players_go_on_or_retreat(table):
    with refused("Join first"):
        next_fight(table, RAT, by=BO)
    with refused("Only its players"):
        table.do(Retreat(), BO)
    with refused("moved on"):
        table.do(NextFight(fight=StagedFight(foes=[], map=ROOM), chance=0.5, after=7), ANN)
    next_fight(table, RAT, board=RandomPlace("cave", 1).map(1.5))
    with refused("Fight 1 is going on"):
        next_fight(table, RAT)
    told = table.do(Retreat(), ANN)
    assert "ends in retreat: 0 fights won" in told.public
    assert "record on fair is 1 fight" in told.public
    assert not table.scene.fight


@pytest.mark.parametrize("key", KEYS)
def test_in_every_ruleset_a_built_fight_plays_to_its_end_with_no_referee(key):
    table = Table(key, seed=1)
    table.scene, _ = new_adventure(table.rules, table.rules.catalogue, "fair", record=0)
    for sheet in table.scene.catalogue.scenario.players:
        table.join(sheet)
    builder = Builder(table.scene, None, Wish(adventure_band("fair", 0, None), face_to_face=True), seed=1)
    batch, tally = builder.next_batch(), Tally()
    tally.run(batch.trial, seed=1)
    builder.record(batch, tally)
    table.do(NextFight(fight=builder.result().fight, chance=0.9, after=0), ANN)
    for _ in range(200):
        if not table.scene.fight:
            return
        table.do(Auto(), ANN)
    pytest.fail("The fight did not end.")


def test_the_haul_keeps_fractions_of_money(table):
    for _ in range(2):
        next_fight(table, "Rat, HP 1, Init -50, Items (1.25 gp)")
        shoot(table, "Rat")
        table.do(Give(), ANN)
    assert "The haul: 2.5 gp." in next_fight(table, DRAGON).public
