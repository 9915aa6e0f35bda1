"""Every button under every newest message is pressed by each user whom it is for, and none may be refused.

The messages are the real ones, but no simulator carries them: a press goes to a copy of the `Table`, as in
cogs/buttons.py. Whom a button is for is read from the message alone, as a player would. test_whole_fights.py covers
the way through Discord, and the buttons that change nothing.
"""

import os
import re
from copy import copy
from random import Random

import pytest

from bot.engine import Done
from cogs.draw.menus import menu_message
from cogs.draw.message import Press
from cogs.draw.reports import public_message
from cogs.draw.steps import menu_extras, own_rows
from rules.files.maps.stock import stock_map
from rules.games.registry import KEYS, ruleset
from rules.menus.kinds import menu_for
from rules.menus.likeliest import tapped
from rules.requests.acting import Act
from rules.requests.adventure import NextFight, Retreat, new_adventure
from rules.requests.auto import Auto
from rules.requests.base import Request
from rules.requests.chosen import read_again
from rules.requests.flow import EndFight, Next, RollInitiative
from rules.requests.maps import NewMap
from rules.requests.roster import Add, ClearFoes, Join
from rules.requests.staging import StagedFight, StagedFoe
from rules.text.refusal import Refusal
from rules.views.order import holding_up
from tests.rules.table import ANN, BO, REFEREE, Table

SEEDS = range(int(os.environ.get("SNAPFIRE_TEST_SEEDS", "1")))
MESSAGES = int(os.environ.get("SNAPFIRE_TEST_MESSAGES", "14"))
BLUE = 1
LOOKS = ("status", "map", "details", "undo", "build")
REFEREES_OWN = ("Add foes", "Build a fight", "Roll initiative", "Clear", "Rest", "End fight")
OF_THE_TURN = ("next", "auto", "attack", "move", "drive", "more", "heal")


def square_map(table):
    catalogue = table.rules.catalogue
    return stock_map(catalogue.scenario.map).at_scale(catalogue.map.square)


def next_fight(table):
    """The scenario's foes stand in for a fight that the bot would build."""
    reading = table.rules.sheets.read(foe_line(table), table.scene.catalogue).whole()
    foes = [StagedFoe(name=f"Foe {number}", sheet=reading.sheet.model_dump(mode="json")) for number in (1, 2)]
    fight = StagedFight(foes=foes, map=square_map(table))
    return NextFight(fight=fight, chance=0.9, after=table.scene.encounter.adventure.fights)


def foe_line(table):
    sheet = table.rules.catalogue.scenario.foes[0].sheet
    stock = table.rules.catalogue.stock
    return f"{sheet}, {stock[sheet]}" if sheet in stock else sheet


def requests_behind(table, press, user, report):
    """The request that a button makes; or if it opens a menu, those of all the menu's buttons."""
    scene, turn = table.scene, press.number
    if press.verb == "step":
        found = tapped(scene, scene.viewer(user), press.detail)
        return [found] if isinstance(found, Request) else requests_in_menu(table, *found, user)
    if press.verb == "menu":
        return requests_in_menu(table, press.detail, {}, user)
    if press.verb == "answer":
        command = next(action.command for action in scene.rules.actions if action.name == press.detail)
        return [Act(command=command, action=press.detail, answering=press.number)]
    makers = {
        "next": lambda: Next(in_turn=turn),
        "auto": lambda: Auto(in_turn=turn),
        "again": lambda: read_again(report.again),
        "fight": lambda: RollInitiative(in_turn=0) if press.detail == "start" else EndFight(in_turn=turn),
        "clear": lambda: ClearFoes(in_turn=0, among=press.number, only_casualties=bool(press.detail)),
        "add-foes": lambda: Add(sheet=scene.catalogue.scenario.foes[0].sheet),
        "adventure": lambda: (
            {"random": Join(sheet="random"), "retreat": Retreat()}.get(press.detail) or next_fight(table)
        ),
    }
    return [] if press.verb in LOOKS else [makers[press.verb]()]


def requests_in_menu(table, kind, picks, user):
    scene, viewer = table.scene, table.scene.viewer(user)
    menu = menu_for(scene, viewer, kind, picks, [])
    assert menu.offers or "column" in menu.selectors, (kind, menu)
    extras = menu_extras(scene, 1, viewer, kind)
    assert len(menu_message(menu, kind, Press("menu", 1), extras).rows) <= 5
    requests = [offer.request for offer in menu.offers.values()]
    return requests + [each for button in extras for each in requests_behind(table, press_of(button), user, None)]


def press_of(button):
    return Press.read(button["custom_id"])


def addressees(scene, button, author):
    """Whom a player would take the button to be for."""
    label, press = button["label"], press_of(button)
    kind = press.detail if press.verb == "menu" else press.verb
    if named := [
        who for who in scene.combatants if re.search(rf"^{who.name}: |[( ]{who.name}(,| and|\)).*(?<=\))$", label)
    ]:
        return scene.users_for(named)
    if label.endswith("(referee)") or (author == REFEREE and label.startswith(REFEREES_OWN)):
        return [REFEREE]
    if kind == "again":
        return [author]
    if kind == "answer":
        return scene.users_for(
            scene.combatant(hit.defender) for hit in scene.encounter.waiting if hit.id == press.number
        )
    defenders = scene.users_for(scene.awaited(scene.combatants))
    if kind == "defend":
        return defenders
    if scene.turn and kind in OF_THE_TURN:
        # Somebody who has a hit to answer does that first.
        return [user for user in scene.users_for(holding_up(scene)) if user not in defenders] or []
    return [ANN, BO]


def try_every_button(table, buttons, users_of, report):
    """Press each on a copy of the table. An outcome is the button, its presser, the table and what was told."""
    outcomes = []
    for button in buttons:
        for user in users_of(button):
            try:
                for request in requests_behind(table, press_of(button), user, report):
                    twin = copy(table)
                    outcomes.append((button, user, twin, twin.do(request, user)))
                    if getattr(request, "manner", None):
                        assert places(twin.scene) != places(table.scene), request
            except Refusal as refusal:
                pytest.fail(f"{button['label']} of {[each['label'] for each in buttons]} for user {user}: {refusal}")
    return outcomes


def places(scene):
    return [
        (who.at, who.moved, [scene.space.between(who, each) for each in scene.combatants]) for who in scene.combatants
    ]


def check_the_layout(scene, buttons):
    labels = [button["label"] for button in buttons]
    assert not any(button["disabled"] for button in buttons)
    if scene.turn:
        assert len(labels) <= 8, labels
        first_words = [label.partition(":")[0] if ": " in label else label.split()[0] for label in labels]
        assert len(set(first_words)) == len(labels), labels


def set_table(rules, mode, seed):
    table, scenario = Table(rules, seed=seed), ruleset(rules).catalogue.scenario
    if mode == "adventure":
        table.scene, _ = new_adventure(table.rules, table.rules.catalogue, "fair", record=0)
    else:
        table.add(scenario.foes[0].sheet, count=2)
    if mode == "autopilot":
        table.do(NewMap(map=square_map(table)))
        table.option("autopilot", "foes")
    if mode == "sides" and "turns" in table.rules.options:
        table.option("turns", "sides")
    table.join(scenario.players[0], ANN)
    return table, table.join(scenario.players[1], BO)


def pick_a_way_on(outcomes, rng):
    """Mostly the blue button, so that fights end. Never the end of an adventure."""
    going_on = [each for each in outcomes if not each[3].report.closes and each[3].public]
    blue = [each for each in going_on if each[0]["style"] == BLUE]
    if blue and rng.random() < 0.8:
        return rng.choice(blue)
    if not going_on:
        return None
    label = rng.choice(sorted({each[0]["label"] for each in going_on}))  # Join has many outcomes, but is one button.
    return rng.choice([each for each in going_on if each[0]["label"] == label])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["refereed", "sides", "autopilot", "adventure"])
@pytest.mark.parametrize("rules", KEYS)
def test_no_button_is_refused_to_a_user_whom_it_is_for(rules, mode, seed):
    (table, told), author, rng, pressed = set_table(rules, mode, seed), BO, Random(seed), set()
    for _ in range(MESSAGES):
        scene = table.scene
        message = public_message(Done(1, 1, 1, 1, scene, told.report, author))
        buttons = [button for row in message.rows for button in row]
        check_the_layout(scene, buttons)
        outcomes = try_every_button(table, buttons, lambda button: addressees(scene, button, author), told.report)  # noqa: B023
        pressed |= {press_of(each[0]).verb for each in outcomes}
        # A private answer has one user's own next step. Most of it has just been tried.
        user = rng.choice([ANN, BO, *scene.encounter.referees])
        tried = {each[0]["custom_id"] for each in outcomes if each[1] == user}
        own = [button for row in own_rows(scene, 1, scene.viewer(user)) for button in row]
        try_every_button(table, [each for each in own if each["custom_id"] not in tried], lambda _: [user], None)  # noqa: B023
        if not (way_on := pick_a_way_on(outcomes, rng)):
            break
        _, author, table, told = way_on
    assert {"step", "next", "menu"} <= pressed
