"""A foe's turn in one line, and reports that leave out what changes nothing."""

from random import Random

import pytest

from bot.engine import Done
from cogs.draw.brief import brief_rows
from cogs.draw.odds import forecast_message
from cogs.draw.reports import public_message
from rules.engine.report import Deed, Line, Wound
from rules.games.registry import KEYS, ruleset
from rules.odds.forecast import Forecast
from rules.odds.tally import Estimate
from rules.requests.auto import Auto
from rules.requests.pools import ChangePool
from tests.cogs.server import readable
from tests.rules.table import ANN, Table

TOUGH = "Mara FFF777, Gun Combat-1, Revolver"


def drawn(table, told):
    message = public_message(Done(1, 1, 1, 1, table.scene, told.report))
    return [readable(row) for row in "\n".join([*message.before, message.content]).splitlines()]


@pytest.mark.parametrize("rules", KEYS)
def test_a_round_of_six_foes_fits_in_twelve_lines(rules):
    scenario, table = ruleset(rules).catalogue.scenario, Table(rules, seed=3)
    table.join(scenario.players[0])
    table.add(scenario.foes[0].sheet, count=6)
    table.option("group-initiative", "on")
    table.initiative()
    table.option("autopilot", "foes")
    foes, runs = [who.name for who in table.scene.combatants[1:]], 0
    for _ in range(6):
        if not (table.scene.turn and table.scene.stands(table.scene.combatants[0])):
            break
        was_waiting = bool(table.scene.encounter.waiting)
        told = table.do(Auto(), ANN) if was_waiting else table.next()
        turns = {(line.deed.actor, line.deed.round) for line in told.report.lines if line.deed}
        if turns:
            if was_waiting:  # The player's own answer, with its dice, comes before the run.
                del told.report.lines[: [bool(line.deed) for line in told.report.lines].index(True)]
            runs += 1
            rows = drawn(table, told)
            assert len(rows) <= 12 + max(0, len(turns) - 6), rows
            assert sum(any(row.split(" ", 1)[-1].startswith(foe) for foe in foes) for row in rows) == len(turns), rows
    assert runs


def test_a_foes_line_has_its_weapon_its_move_and_the_damage_and_the_wounds_come_last():
    table = Table("hostile-intent")
    table.join(TOUGH)
    table.add("Pirate 777777, Melee-1, Dagger", count=2)
    table.map(size="8x2")
    for name, at in (("Mara", "A1"), ("Pirate 1", "C1"), ("Pirate 2", "B2")):
        table.place(name, at)
    table.option("turns", "sides")
    table.rng = Random(1)
    table.initiative()
    while not table.scene.is_turn_of(table["Pirate 1"]):
        table.next()
    table.rng.randint = lambda low, high: high
    told = table.do(Auto())
    rows, points = drawn(table, told), [harm.net for harm in told.report.harm]
    assert rows[0] == f"💥 Pirate 1 hits Mara · {points[0]} damage · Dagger · moved to B1"
    assert [row for row in rows if row[0] in "💥🩸"][-1].startswith(f"🩸 Mara takes {sum(points)}: STR ")
    assert not any("2d6" in row for row in rows)
    table.option("brief", "off")
    assert sum("2d6" in row for row in drawn(table, told)) >= 2


def test_a_players_combatant_keeps_the_full_form_when_the_bot_plays_it():
    table = Table("hostile-intent", range="10", seed=1)
    table.join(TOUGH)
    table.add("Thug")
    table.initiative("6 1")
    assert any("2d6" in row for row in drawn(table, table.do(Auto(), ANN)))


def test_the_brief_form_tells_no_figure_of_a_concealed_victim():
    table = Table("generic", seed=1)
    table.add("Ogre, HP 30, AC 10, Club +30 1d1+6")
    table.add("Guard, HP 20, AC 10", side="town")
    table.initiative("20 1")
    rows = drawn(table, table.do(Auto()))
    assert rows[:2] == ["💥 Ogre hits Guard · Club", "🩸 Guard is injured"]


def test_a_foes_line_names_a_breath_once_and_no_square_for_one_who_has_fled():
    table = Table("generic", seed=1)
    table.add("Drake, HP 30, Fire Breath (DEX save DC 30, 1d1+6)")
    table.join("Kit, HP 20")
    table.map(size="40x2")
    table.place("Drake", "A1")
    table.place("Kit", "B1")
    table.initiative("20 1")
    assert drawn(table, table.do(Auto()))[0] == "💥 Drake uses Fire Breath on Kit · 7 damage"
    table.next()
    table.edit("Drake", "behaviour flee")
    table.place("Drake", "AL1")
    rows = [row for _ in range(4) if not table["Drake"].left for row in drawn(table, table.do(Auto()))]
    assert "▫️ Drake flees the fight" in [row.partition(" · moved to A")[0] for row in rows], rows


async def test_details_shows_a_player_the_dice_but_no_concealed_figure(fight):
    await fight.do("referee /encounter option name=autopilot value=foes")
    assert "2d6" not in await fight.do("ann /next")
    details = await fight.click("bo", "Details")
    assert "2d6" in details
    assert "Revolver: " not in details  # The shots that the Pirate has left.
    assert not details.public
    assert "Revolver: " in await fight.click("referee", "Details")


def test_the_timing_die_is_told_only_as_the_location_of_a_hit():
    table = Table("hostile-intent", range="10")
    table.join(TOUGH)
    table.add("Thug")
    assert [line.kind for line in table.attack("Mara", "Thug", "1 1 2").report.lines if line.sum] == ["roll", "moot"]
    assert table.attack("Mara", "Thug", "5 5 2 1 1").roll("Hit location").verdict == "arm"


async def test_a_die_that_changed_nothing_is_only_in_details(server):
    await server.do("referee /encounter open rules=hostile-intent")
    await server.do('ann /join sheet="Mara 777777, Rifle"')
    await server.do("referee /encounter add sheet=Thug")
    assert "Hit location" not in await server.do('ann /attack target=Thug rolled="1 1 2"')
    assert "Hit location: 1d6 (2)" in await server.click("ann", "Details")


def test_one_who_has_a_long_task_is_said_to_be_busy_with_it():
    table = Table("megatraveller", range="50", seed=1)
    table.add("Thug 777777, Revolver")
    table.join("Kit 777777")
    table.initiative("6 6 1 1")
    table.edit("Thug", "Roundtime 9")
    assert drawn(table, table.do(Auto()))[0] == "⏱️ Thug is busy with the task"


def test_a_forecast_that_has_had_one_run_gives_counts_and_no_margin():
    never = Estimate(0, 0.793)
    forecast = Forecast(1, {"party": Estimate(1, 0.793)}, never, never, Estimate(3, 0), (3, 3), [], under_way=False)
    text = readable(forecast_message(forecast, "", None).content)
    assert "Win for party 1 of 1" in text
    assert "±" not in text


def test_healing_tells_what_was_really_gained():
    table = Table("generic")
    table.join("Tavi, HP 29/31")
    assert "Tavi regains 2 HP: HP 31/31" in table.do(ChangePool(change="+10"), ANN).text


def foes_line(text, round=1, **deed):
    return Line("headline", text, deed=Deed(7, round, **deed))


def test_a_wound_is_told_before_the_next_round_begins():
    hit = foes_line("Thug hits Mara", wounds=[Wound(1, "Mara", 7, "injured")])
    rows = brief_rows([hit, Line("headline", "Round 3 begins", tone="time"), foes_line("Thug misses Mara", 3)], {})
    assert "Mara takes 7" in rows[1]
    assert "Round 3 begins" in rows[2]


def test_a_foe_is_named_once_in_its_row():
    moves = [foes_line(f"Thug 2 moves {how}", is_move=True) for how in ("4 m to O7", "11 m to H9")]
    assert brief_rows(moves, {7: "Thug 2"}) == ["▫️ Thug 2 moves 4 m to O7; moves 11 m to H9"]
    mixed = [foes_line(text) for text in ("Thug hits Doc", "Thug 2 dodges", "Thug reloads")]
    assert brief_rows(mixed, {7: "Thug"}) == ["▫️ Thug hits Doc; Thug 2 dodges; Thug reloads"]
