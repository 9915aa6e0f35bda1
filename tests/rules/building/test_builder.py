"""The builder, against made-up odds in place of real runs, so that the right answer is known."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.building.builder import Builder, Wish, staged
from rules.building.difficulty import adventure_band, figures
from rules.odds.tally import Event, Tally
from rules.requests.roster import Remove, Saved
from rules.requests.staging import UseFight
from tests.rules.table import ANN, Table, refused

BANDS = figures().difficulties
WORTH = {"Pirate Deckhand": 1, "Pirate": 1.3, "Pirate Boarder": 1.8, "Pirate Captain": 2.2, "Thug": 1}


@pytest.fixture
def table():
    table = Table("hostile-intent", seed=1)
    for user in range(ANN, ANN + 4):
        table.join("random", by=user)
    return table


def chance_against(names, party_worth):
    return 1 / (1 + (sum(WORTH.get(name, 1) for name in names) / party_worth) ** 6)


def build(table, difficulty="fair", party_worth=8, seed=0, **wish):
    builder, rng, runs = Builder(table.scene, None, Wish(BANDS[difficulty], **wish), seed), Random(seed), 0
    while batch := builder.next_batch():
        chance = chance_against(batch.entry.attempt.search.ladders.names(batch.entry.lineup), party_worth)
        tally = Tally()
        for _ in range(batch.runs):
            won = [Event("won", "party")] if rng.random() < chance else []
            tally.add([*won, *([Event("party hurt")] if rng.random() < 40 * (1 - chance) else [])])
        builder.record(batch, tally)
        runs += batch.runs
        assert runs < 5_000
    return builder.result()


def names(built):
    return [foe.name for foe in built.fight.foes]


def test_the_true_chance_lies_within_5_points_of_the_band_for_18_parties_in_20(table):
    misses = []
    for seed, (difficulty, party_worth) in enumerate(product(BANDS, [4, 6, 8, 11, 15])):
        foes = names(build(table, difficulty, party_worth, seed, foes="pirates", place="none"))
        assert foes.count("Pirate Captain") <= 1
        misses.append(BANDS[difficulty].distance_to(chance_against(foes, party_worth)))
    assert sum(miss <= 0.05 for miss in misses) >= 18


def test_with_a_count_only_the_quality_is_tuned(table):
    weak, strong = (build(table, "hard", worth, foes="pirates", count=5, place="none") for worth in (7, 10))
    assert len(names(weak)) == len(names(strong)) == 5
    assert sum(map(WORTH.get, names(weak))) < sum(map(WORTH.get, names(strong)))


def test_foes_that_cannot_reach_the_band_come_as_near_as_they_can(table):
    assert not (feeble := build(table, "deadly", 100, foes="Thug")).fits
    assert (len(names(feeble)), feeble.wins.value) == (22, 1)
    assert not (mighty := build(table, "easy", 0.8, foes="Thug")).fits
    assert names(mighty) == ["Thug"]


def test_everybody_named_comes_and_a_leader_only_once(table):
    *crew, leader = names(build(table, foes="pirate captain, Thug", party_worth=9))
    assert (set(crew), leader) == ({"Thug"}, "Pirate Captain")


def test_foes_may_be_a_stat_line_or_a_saved_character(table):
    saved = Saved(name="Vik", sheet=table.scene.combatants[0].sheet.model_dump(mode="json"))
    assert set(names(build(table, foes="vik", saved={"vik": saved}))) == {"Vik"}
    typed = build(table, foes="Ogre, STR 14, Melee-1, Cudgel")
    table.do(UseFight(fight=typed.fight))
    assert "STR 14" in table.status("Ogre 1")


def test_a_kind_is_met_where_it_belongs_and_carries_its_loot(table):
    built = build(table, foes="pirates", party_worth=12)
    assert built.place.split()[1] in table.scene.catalogue.kinds["pirates"].places
    assert any(foe.sheet["items"] for foe in built.fight.foes)
    assert build(table, place="cave").kind in ("raiders", "beasts")


def test_everybody_has_a_square_and_the_leader_stands_behind(table):
    table.add("Guard", count=2)
    table.do(UseFight(fight=build(table, "deadly", 25, foes="pirates", place="bar").fight))
    scene = table.scene
    assert not [who for who in scene.combatants if who.name.startswith("Guard")]
    assert len({scene.space.square(who) for who in scene.combatants} - {None}) == len(scene.combatants) > 16
    first = scene.combatants[0]
    farthest = max(scene.space.between(first, who) for who in scene.combatants if who.side == "foes")
    assert scene.space.between(first, table["Pirate Captain"]) == pytest.approx(farthest)


def test_a_fight_on_a_map_is_refused_if_the_party_has_gone_since_it_was_built(table):
    built = build(table, foes="Thug", place="bar")
    table.do(Remove(name="party"))
    with refused("Nobody of the party is on the map"):
        table.do(UseFight(fight=built.fight))


@pytest.mark.parametrize("size", ["30x8", "open"])
def test_here_keeps_the_map_and_the_party_and_none_drops_the_map(table, size):
    table.map(size=size)
    with refused("Not on the map yet"):
        build(table, place="here")
    table.place("party", "B2-C3")
    ready = staged(table.scene, build(table, place="here").fight)
    assert ready.encounter.map == table.scene.encounter.map
    assert [who.at for who in ready.combatants[:4]] == [who.at for who in table.scene.combatants]
    assert all(9 < ready.space.between(ready.combatants[0], foe) < 22 for foe in ready.combatants[4:])
    assert staged(table.scene, build(table, place="none").fight).encounter.map is None


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"foes": "zombies"}, "no kind of foe.*zombies.*Choose from thugs"),
        ({"foes": "pirats"}, "Did you mean.*pirates"),
        ({"foes": "6 thugs"}, "option count"),
        ({"foes": "pirates, beasts"}, "a kind stands alone"),
        ({"foes": "Ogre, STR 14, Cudgle"}, "Cudgle"),
        ({"foes": "Thug, Guard", "count": 1}, "count is 1, but 2"),
        ({"place": "castle"}, "no kind of place.*here or none"),
        ({"place": "here"}, "has no map"),
        ({"count": 0}, "from 1 to 40"),
    ],
)
def test_a_bad_wish_is_refused_before_any_run(table, wish, cause):
    with refused(cause):
        Builder(table.scene, None, Wish(BANDS["fair"], **wish), 0)


@pytest.mark.parametrize(("wins", "fits"), [(953, True), (956, False), (797, True), (794, False)])
def test_a_fight_fits_if_the_percentage_that_is_shown_is_in_the_band(table, wins, fits):
    builder = Builder(table.scene, None, Wish(BANDS["fair"], foes="Thug", count=1), 0)
    builder.record(builder.next_batch(), Tally(1000, Counter({Event("won", "party"): wins})))
    assert builder.result().fits == fits


@pytest.mark.parametrize(
    ("hero", "foes", "name"), [("Bob", None, "Bob"), ("Bob, HP 9", "Ogre, AC 11, Club (+5, 2d8)", "Ogre")]
)
def test_no_fight_is_built_with_somebody_who_cannot_fall(hero, foes, name):
    table = Table("generic")
    table.join(hero)
    with refused(f"{name} cannot fall with no hit points"):
        Builder(table.scene, None, Wish(BANDS["fair"], foes=foes), 0)


def test_the_party_must_be_standing_not_too_large_and_out_of_any_fight():
    table = Table("generic", seed=1)
    table.join("Fighter")
    table.damage("Fighter", 99)
    with refused("no party"):
        build(table)
    table.add("Guard", count=21, side="party")
    with refused("too large to forecast: 21"):
        build(table)
    table.initiative()
    with refused("fight is going on"):
        build(table)


def test_each_fight_of_an_adventure_has_a_lower_band_than_the_last():
    assert adventure_band("fair", 0, None).high == BANDS["fair"].high
    assert adventure_band("fair", 1, 0.95).high < BANDS["fair"].high
    assert adventure_band("fair", 1, 0.7).high < 0.7
    assert adventure_band("deadly", 50, 0.01).low > 0
