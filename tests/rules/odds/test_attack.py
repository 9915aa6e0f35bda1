from fractions import Fraction
from random import Random

import pytest

from rules.games.registry import KEYS, ruleset
from rules.odds.attack import Question
from rules.odds.tally import Event, Tally
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.requests.flow import TimeOut
from tests.rules.table import ANN, REFEREE, Table, refused


def ask(table, who, target, by=REFEREE, **options):
    return Question(table.scene, Act(command="attack", who=who, target=target, **options), by)


def chances(question):
    return question.answer_from(Tally(runs=1)).chances


def tolls(question, runs=300):
    tally = Tally()
    for seed in range(runs):
        tally.run(question.excerpt.run, seed)
    return question.answer_from(tally).tolls


def duel(key):
    """Ann's Hero and the referee's Villain, with one sheet."""
    scenario = ruleset(key).catalogue.scenario
    table, (_, rest) = Table(key, range=scenario.range, seed=1), scenario.players[0].split(",", 1)
    table.join(f"Hero,{rest}")
    table.add(f"Villain,{rest}")
    return table


def test_six_expanse_dice_against_five_hit_half_the_time():
    table = Table("expanse")
    table.add("Imre, Control 4, Rifle-2, Rifle")
    table.add("Mark, Control 5")
    [chance] = chances(ask(table, "Imre", "Mark"))
    assert [working.dice for _, working in chance.prospect.rolls] == ["6d10", "5d10"]
    assert f"{float(chance.prospect.chance):.1%}" == "50.0%"
    assert chance.aimed > chance.prospect.chance


def test_what_aiming_adds_is_the_aimed_attack():
    table = Table("hostile-intent", range="10")
    table.add("Mara 777777, Gun Combat-0, Autopistol")
    table.add("Mark 777777")
    [snap], [aimed] = (chances(ask(table, "Mara", "Mark", situation=words)) for words in (None, "aimed"))
    assert snap.prospect.chance < snap.aimed == aimed.prospect.chance
    assert aimed.aimed is None


def test_harm_agrees_with_the_arithmetic():
    table = Table("star-frontiers", range="1")
    table.add("Rex, DEX/RS 60/60, Beam-2, Laser Pistol")
    table.add("Mark, STR/STA 50/50")
    question = ask(table, "Rex", "Mark", situation="setting 2")
    [toll] = tolls(question, 600)
    assert chances(question)[0].prospect.chance == Fraction(1, 2)
    assert toll.raw == toll.net
    assert toll.raw.value == pytest.approx(11 / 2, abs=toll.raw.margin * 1.5)
    assert toll.dead.value == 0


@pytest.mark.parametrize("key", KEYS)
def test_a_run_is_the_real_attack(key):
    table = duel(key)
    question, hero, hits = ask(table, "Villain", "Hero"), table["Hero"].id, 0
    for seed in range(40):
        scene, rng = table.copy(), Random(seed)
        harm = apply(scene, question.excerpt.request, REFEREE, rng).harm
        if waiting := [each.id for each in scene.encounter.waiting]:
            harm += apply(scene, TimeOut(waiting=waiting), REFEREE, rng).harm
        events = question.excerpt.run(Random(seed))
        amounts = {event.kind: event.amount for event in events if event.subject == hero}
        assert amounts.get("raw", 0) == sum(each.raw for each in harm)
        assert amounts.get("net", 0) == sum(each.net for each in harm)
        assert (Event("down", hero) in events) == scene.health(scene.combatant(hero)).fallen
        hits += bool(harm)
    assert hits


@pytest.mark.parametrize("key", KEYS)
def test_a_question_is_never_off_turn(key):
    table = duel(key)
    before = [chances(ask(table, *pair))[0].prospect.chance for pair in (("Hero", "Villain"), ("Villain", "Hero"))]
    table.option("strict", "on")
    table.initiative()
    questions = [ask(table, "Hero", "Villain"), ask(table, "Villain", "Hero")]
    assert [chances(question)[0].prospect.chance for question in questions] == before
    assert all(tolls(question, 40)[0].raw.value for question in questions)


@pytest.mark.parametrize("key", KEYS)
def test_a_player_learns_only_harm_before_armour(key):
    table = duel(key)
    [concealed] = tolls(ask(table, "Hero", "Villain", by=ANN), 40)
    table.option("open-stats", "on")
    [shown] = tolls(ask(table, "Hero", "Villain", by=ANN), 40)
    assert (concealed.net, concealed.down, concealed.dead) == (None, None, None)
    assert concealed.raw.value > 0
    assert 0 < shown.net.value <= shown.raw.value
    assert shown.down is not None


def test_a_waiting_attack_does_not_hold_a_question_up():
    table = duel("palladium")
    table.attack("Villain", "Hero", rolled="19")
    assert table.scene.encounter.waiting
    assert chances(ask(table, "Hero", "Villain", by=ANN))[0].prospect.chance > 0


def test_what_attack_refuses_is_refused():
    table = duel("palladium")
    with refused("out of range"):
        chances(ask(table, "Hero", "Villain", range="90 km"))
    with refused("not yours"):
        chances(ask(table, "Villain", "Hero", by=ANN))


def test_in_a_list_one_who_cannot_is_passed_over():
    table = Table("expanse", seed=1)
    table.add("Guard, Rifle", count=13)
    table.add("Mark")
    table.damage("Guard 1", 99)
    assert [chance.attacker for chance in chances(ask(table, "Guard 1-3", "Mark"))] == ["Guard 2", "Guard 3"]
    with refused("at most 12 attackers"):
        chances(ask(table, "Guard 1-13", "Mark"))


@pytest.mark.parametrize("by", [ANN, REFEREE], ids=["player", "referee"])
@pytest.mark.parametrize("key", KEYS)
def test_harm_that_is_worked_out_agrees_with_many_runs(key, by):
    question = ask(duel(key), "Hero", "Villain", by=by)
    [toll], [sampled] = question.answer(Random(1)).tolls, tolls(question, 500)
    assert toll.raw.value == pytest.approx(sampled.raw.value, abs=1.5 * (sampled.raw.margin + toll.raw.margin))


def test_few_dice_are_gone_through_exactly():
    table = Table("generic")
    table.add("Rex, HP 9, Axe (+4, 1d8+1)")
    table.add("Mark, HP 6, AC 15")
    answer = ask(table, "Rex", "Mark").answer(Random())
    [toll] = answer.tolls
    assert answer.runs is None
    assert (toll.net, toll.down) == (pytest.approx((0.5 * 5.5, 0)), (0.5 * 4 / 8, 0))


def test_a_players_mean_harm_in_hostile_intent_is_exact():
    table = Table("hostile-intent", range="1")
    table.join("Mara 777777, Melee-0, Cudgel")
    table.add("Mark 777777, Cloth")
    answer = ask(table, "Mara", "Mark", by=ANN).answer(Random())
    # 3d6 and the Effect, on 8+: 5, 4, 3, 2 and 1 ways in 36 for Effects of 0 to 4.
    assert (answer.runs, answer.tolls[0].raw) == (None, pytest.approx(((15 * 10.5 + 20) / 36, 0)))


def test_bystanders_are_left_out_of_the_runs_but_a_melee_is_not():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777, Gun Combat-2, Rifle")
    table.join("Doc 777777")
    table.add("Mark 777777")
    table.map(size="20x20")
    for name, square in (("Mara", "A20"), ("Mark", "H20"), ("Doc", "I20")):
        table.place(name, square)
    table.add("Extra 777777", count=20, at="A1-T2")
    question = ask(table, "Mara", "Mark")
    assert [who.name for who in question.excerpt.snapshot.scene().combatants] == ["Mara", "Doc", "Mark"]
    assert "into melee" in dict(chances(question)[0].prospect.rolls[0][1].modifiers)
