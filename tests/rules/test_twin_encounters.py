"""Two encounters that differ only in what is hidden or concealed look the same to a player."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.engine.report import Viewer
from rules.files.encounters.export import export_document
from rules.games.registry import KEYS
from rules.odds.attack import Question
from rules.odds.tally import Tally
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.requests.maps import NewMap
from rules.requests.roster import Remove
from rules.requests.vehicles import AddVehicle, BoardVehicle
from rules.space.model import Map
from rules.space.rows import bare_grid
from rules.text.refusal import Refusal
from rules.views.board import board_of
from rules.views.status import status_card
from tests.rules.random_fight import random_request
from tests.rules.table import ANN, Table

PLAYER = Viewer(ANN)
# A referee's word for a group takes in its hidden members, and acting would bring them to light.
GROUPS = re.compile(r'"(who|target|name|surprised)":"(foes|everyone)"')


class SameFaces(Random):
    """A face depends only on the request and the die, so a roll for the hidden shifts nobody else's."""

    def __init__(self, step):
        super().__init__()
        self.share = Random(step).random()

    def randint(self, low, high):
        return low + int(self.share * (high - low + 1))


def with_lurkers(key, turns):
    table = Table(key, seed=1)
    table.option("turns", turns)
    for side, (name, line) in zip(("foes", "Zhodani"), table.rules.catalogue.stock.items(), strict=False):
        table.add(f"Unseen {name}, {line}", hidden=True, side=side)
    return table


def seen_by_player(table, request, user, step):
    scene = table.copy()
    try:
        report = apply(scene, request, user, SameFaces(step))
    except Refusal as refusal:
        return str(refusal) if user == ANN else "refused"
    table.scene = scene
    lines = [replace(line, referees=True) for line in report.seen_by(PLAYER)]
    cards = [status_card(scene, PLAYER, piece) for piece in scene.visible(PLAYER)]
    export = None if step % 3 else export_document(scene, PLAYER)  # It is costly, and what it shows lasts.
    return lines, report.call, board_of(scene, PLAYER), cards, export


@pytest.mark.parametrize("turns", ["single", "sides"])
@pytest.mark.parametrize("key", KEYS)
def test_an_ambush_leaves_no_trace(key, turns):
    for seed in range(2):
        ambush, empty, draws = with_lurkers(key, turns), with_lurkers(key, turns), Random(seed)
        empty.do(Remove(name="everyone"))
        if seed:
            for table in (ambush, empty):
                table.do(NewMap(map=Map(grid=bare_grid(9, 7), starts=("A1-B7", "E3-F5"))))
        calls = 0
        for step in range(120):
            request, user = random_request(empty.scene, draws)
            if request.rolled or GROUPS.search(request.model_dump_json()):
                continue
            if isinstance(request, Act) and user != ANN and not request.who:
                continue  # A referee who has hidden combatants too must say who acts.
            if user != ANN and "my " in (getattr(request, "until", None) or ""):
                continue  # And whose turn is meant.
            # The hidden do keep out of each other's way on a map, so a fight has either a map or more of them.
            hides = getattr(request, "hidden", False) or getattr(request, "change", "") == "hidden"
            if hides if seed else isinstance(request, NewMap):
                continue
            seen = seen_by_player(ambush, request, user, step)
            assert seen == seen_by_player(empty, request, user, step), (seed, step, request)
            calls += not isinstance(seen, str) and seen[1] is not None
        assert calls


@pytest.mark.parametrize("seat", [None, "driver", "gunner", "passenger"])
def test_a_vehicle_full_of_the_hidden_is_boarded_like_an_empty_one(seat):
    ambush, empty = tables = [Table("hostile-intent", seed=1) for _ in range(2)]
    for table in tables:
        table.join("Mara 777777")
        table.do(AddVehicle(model="AFV", name="Van"))
    ambush.add("Spy 777777", hidden=True, count=ambush.rules.vehicles.capacity(ambush.scene.vehicles[0]))
    for spy in ambush.scene.combatants[1:]:
        for place in ambush.rules.vehicles.seats:
            with suppress(Refusal):
                ambush.do(BoardVehicle(vehicle="Van", seat=place, who=spy.name))
                break
    assert {spy.seat for spy in ambush.scene.combatants[1:]} == {"driver", "gunner", "passenger"}
    boarding = BoardVehicle(vehicle="Van", seat=seat)
    assert seen_by_player(ambush, boarding, ANN, 0) == seen_by_player(empty, boarding, ANN, 0)
    assert ambush.scene.combatants[0].seat == (seat or "driver")
    assert [who.seat for who in ambush.scene.combatants].count("driver") == 1


@pytest.mark.parametrize("key", KEYS)
def test_a_players_odds_are_the_same_against_every_concealed_foe(key):
    table, answers = Table(key, range="1", seed=1), {}
    catalogue = table.rules.catalogue
    table.join(catalogue.scenario.players[0])
    weapons = table.rules.combat.weapons(table.scene, table.scene.combatants[0])
    for line in catalogue.stock.values():
        table.add(f"Foe, {line}")
        for weapon in weapons:
            request = Act(command="attack", target="Foe", weapon=weapon)
            try:
                answer = Question(table.scene, request, ANN).answer_from(Tally(runs=1)).chances
            except Refusal as refusal:
                answer = str(refusal)
            assert answers.setdefault(weapon, answer) == answer
        table.do(Remove(name="Foe"))
    assert any(isinstance(answer, list) for answer in answers.values())
