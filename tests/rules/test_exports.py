"""Exporting an encounter, reading it back, and bringing its party to another."""

import gzip
import json
from random import Random

import pytest

from rules.engine.places.space import pair_key
from rules.engine.report import PUBLIC, Viewer
from rules.engine.state import Effect
from rules.files.encounters.export import export_document, export_file
from rules.files.encounters.reading import read_export, restore
from rules.games.registry import KEYS
from rules.requests.base import apply
from rules.requests.bring import Bring
from rules.requests.flow import Next
from rules.text import limits
from rules.text.refusal import Refusal
from rules.views.order import turn_label
from tests.rules.random_fight import random_request
from tests.rules.table import ANN, REFEREE, Table, refused


def reopened(scene, viewer):
    return restore(read_export(export_file(scene, viewer)[1]), scene.catalogue, REFEREE)[0]


def random_states(key, seed, steps=120):
    table, draws = Table(key, seed=seed), Random(seed)
    table.add("Sniper", hidden=True)
    for step in range(steps):
        try:
            table.do(*random_request(table.scene, draws), spare_dice=True)
        except Refusal:
            continue
        if step % 4 == 0 or table.scene.encounter.waiting:
            yield table.scene


@pytest.mark.parametrize("key", KEYS)
def test_any_state_comes_back_whole_or_as_a_player_sees_it(key):
    states = [scene for seed in range(2) for scene in random_states(key, seed)]
    assert any(scene.fight for scene in states)
    assert any(piece.hidden for scene in states for piece in scene.pieces)
    for scene in states:
        whole = scene.encounter.model_copy(update={"referees": [REFEREE]})
        assert reopened(scene, Viewer(REFEREE, referee=True)).encounter == whole
        player = Viewer(ANN)
        seen = reopened(scene, player)
        assert [piece.name for piece in seen.pieces] == [piece.name for piece in scene.visible(player)]
        assert [piece.id for piece in seen.pieces] == list(range(1, len(seen.pieces) + 1))
        document = export_document(scene, player)
        for piece, written in zip(scene.visible(player), document["combatants"] + document["vehicles"], strict=True):
            assert ("sheet" in written) == scene.reads_figures(player, piece)
        sides = {piece.side for piece in scene.pieces} - {piece.side for piece in seen.pieces}
        assert not [side for side in sides if f'{side}"' in json.dumps(document)]
        if seen.turn:
            label = turn_label(scene, PUBLIC, scene.turn).split(" (")[0]
            assert label == "the referee" or turn_label(seen, PUBLIC, seen.turn).startswith(label) or scene.by_sides
            apply(seen, Next(), REFEREE, Random(1))


def test_a_full_encounter_comes_back():
    table, draws = Table("hostile-intent", seed=1), Random(1)
    table.add("Trooper 777777, Gun Combat-2, ACR, Autopistol, Dagger, Sword, Cloth", count=limits.COMBATANTS)
    table.vehicle("AFV", count=limits.VEHICLES)
    table.initiative()
    scene, pieces = table.scene, table.scene.pieces
    scene.encounter.ranges = {pair_key(one, other): draws.randint(1, 999) for one in pieces for other in pieces}
    for piece in pieces:
        piece.effects = [Effect(name=f"label {draws.random()}", dm=1) for _ in range(limits.EFFECTS)]
    name, data = export_file(scene, scene.viewer(REFEREE))
    assert name.endswith(".json.gz")
    assert len(data) <= limits.FILE_BYTES
    assert restore(read_export(data), scene.catalogue, REFEREE)[0].encounter == scene.encounter


@pytest.fixture
def document():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777")
    table.add("Pirate 777777")
    table.vehicle("ATV", driver="Mara")
    table.initiative()
    return export_document(table.scene, table.scene.viewer(REFEREE))


def restored(data):
    export = read_export(data)
    return restore(export, export.rules.catalogue, REFEREE)[0]


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("snapfire", "characters", "not an exported encounter"),
        ("format", 99, "newer Snapfire"),
        ("format", "one", "which format"),
        ("rules", "gurps", "ruleset “gurps”"),
        ("rules", ["expanse"], "I know hostile-intent"),
        ("combatants", [{}] * 201, "200 at most"),
        ("vehicles", [{}] * 51, "50 at most"),
        ("vehicles", 3, "not a list"),
        ("colour", "red", "colour"),
        ("serial", 1, "serial"),
        ("clock", -1, "clock"),
        ("clock", "9" * 30, "too large"),
        ("range", -5, "A range is from 0"),
        ("ranges", {"1-9": 5}, "“1-9”"),
        ("options", {"strict": "yes"}, "strict cannot be"),
        ("options", {"remind": "soon"}, "remind cannot be"),
        ("options", {"turns": "both"}, "turns cannot be"),
        ("options", {"gore": True}, "no option “gore”"),
        ("waiting", [{"id": 4, "attacker": 1, "defender": 2, "prompt": "", "blow": {}}], "No attack waits"),
        ("effects", [{"name": "x"}] * 500, "limit of 25 effects"),
        ("effects", [{"name": "x", "until": {}}], "must end"),
        ("combatants.1.id", 1, "id 1 is used twice"),
        ("combatants.1.name", "mara", "used twice"),
        ("combatants.1.name", "A, B", "no comma"),
        ("combatants.1.name", "x" * 51, "at most 50"),
        ("combatants.1.name", "Foes", "is a side"),
        ("combatants.1.controller", 2**64, "not a Discord user"),
        ("combatants.1.sheet", {}, "combatants, number 2, sheet"),
        ("combatants.0.vehicle", 2, "aboard a vehicle that is not"),
        ("combatants.0.seat", "roof", "seat must be"),
        ("fight.turn", None, "no turn"),
        ("fight.turn.actor", 3, "not in the file"),
        ("fight.taken", [], "missing from those taken"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_export_is_refused_with_the_cause(document, place, value, cause):
    *way, last = (int(step) if step.isdigit() else step for step in place.split("."))
    part = document
    for step in way:
        part = part[step]
    part[last] = value
    with refused(cause):
        restored(json.dumps(document).encode())


def test_an_export_reads_however_it_was_saved_again(document):
    text = json.dumps(document, indent=2, sort_keys=True)
    for data in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), gzip.compress(text.encode())):
        assert export_document(restored(data), Viewer(REFEREE, referee=True)) == document
    broken = {
        text[:500].encode(): "cut short",
        gzip.compress(text.encode())[:-20]: "cut short",
        gzip.compress(b" " * 10_000_001): "more than 10 MB",
        b"[" * 5000: "not JSON",
        b"[]": "not an exported encounter",
    }
    for data, cause in broken.items():
        with refused(cause):
            restored(data)


@pytest.mark.parametrize("key", KEYS)
def test_the_brought_join_a_fight_and_keep_the_time_that_their_effects_have_left(key):
    source, here = Table(key, seed=1), Table(key, seed=2)
    source.join("Mara")
    source.rest("2 h")
    source.initiative()
    source.effect("Mara", "blessed", dm=1, until="10 min")
    source.effect("Mara", "braced up", dm=1, until="end of Mara's next turn")
    here.add("Guard")
    here.initiative()
    here.do(Bring(source=source.scene))
    assert [(effect.name, effect.until.clock) for effect in here["Mara"].effects] == [("blessed", 600)]
    assert here["Mara"].initiative is not None
