import gc
import weakref
from random import Random

import pytest
from pydantic import ValidationError

from bot.engine import checked_dump
from rules.engine.scene import Scene
from rules.games.registry import KEYS, ruleset
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.text.refusal import Refusal
from tests.rules.random_fight import random_request
from tests.rules.table import REFEREE, Table


@pytest.mark.parametrize("key", KEYS)
def test_a_document_reads_back_as_the_encounter_that_was_written(key):
    rng, table = Random(key), Table(key)
    rules, document, changes = table.rules, checked_dump(table.scene.encounter)[0], 0
    for _ in range(300):
        scene = Scene(rules.encounter_model.model_validate_json(document), rules, rules.catalogue)
        try:
            apply(scene, *random_request(scene, rng), rng)
        except Refusal:
            continue
        document, changes = checked_dump(scene.encounter)[0], changes + 1
        assert rules.encounter_model.model_validate_json(document) == scene.encounter
    assert changes > 100


@pytest.mark.parametrize("key", KEYS)
def test_an_encounter_is_freed_without_the_garbage_collector(key):
    """The bot collects seldom, so a cycle would keep every encounter that a command has touched."""
    table = Table(key, range="1", seed=1)
    table.add(table.rules.catalogue.scenario.foes[0].sheet, count=2)
    first, second = (who.name for who in table.scene.combatants)
    scene = table.copy()
    encounter = weakref.ref(scene.encounter)
    gc.disable()
    try:
        apply(scene, Act(command="attack", who=first, target=second), REFEREE, Random(1))
        del scene
        assert encounter() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("key", KEYS)
def test_a_field_that_may_be_empty_is_so_by_default(key):
    """Empty fields are left out of the document."""
    whole = ruleset(key).encounter_model.model_json_schema(mode="serialization")
    models = whole["$defs"] | {"Encounter": whole}
    fields = {
        (model, name): field for model, schema in models.items() for name, field in schema.get("properties", {}).items()
    }
    optional = {place: field for place, field in fields.items() if {"type": "null"} in field.get("anyOf", [])}
    assert optional
    assert [place for place, field in optional.items() if field.get("default", "required") is not None] == []


def test_a_state_that_would_not_load_is_not_written():
    table = Table("hostile-intent")
    table.add("Thug", count=3)
    table.scene.encounter.combatants[1].sheet.wounds["END"] = 99
    with pytest.raises(ValidationError):
        checked_dump(table.scene.encounter)
