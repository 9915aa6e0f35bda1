from random import Random

import pytest
from pydantic import ValidationError

from bot.documents import Documents
from rules.engine.scene import Scene
from rules.games.registry import KEYS, ruleset
from rules.requests.base import apply
from rules.text.refusal import Refusal
from tests.rules.random_fight import random_request
from tests.rules.table import Table


@pytest.mark.parametrize("key", KEYS)
def test_a_kept_encounter_plays_exactly_as_a_fresh_parse(key):
    documents, rng, table = Documents(), Random(key), Table(key)
    rules, document, changes = table.rules, documents.write(table.scene.encounter), 0
    for step in range(300):
        kept, parsed = documents.read(rules, document), rules.encounter_model.model_validate_json(document)
        assert kept == parsed
        request, user = random_request(Scene(parsed, rules, rules.catalogue), rng)
        try:
            reports = [
                apply(Scene(each, rules, rules.catalogue), request, user, Random(step)) for each in (kept, parsed)
            ]
        except Refusal:
            continue
        assert (reports[0], kept) == (reports[1], parsed)
        document, changes = documents.write(kept, document), changes + 1
    assert changes > 100


@pytest.mark.parametrize("key", KEYS)
def test_a_field_that_may_be_empty_is_so_by_default(key):
    """Empty fields are left out of the document."""
    models = ruleset(key).encounter_model.model_json_schema(mode="serialization")["$defs"]
    fields = {
        (model, name): field for model, schema in models.items() for name, field in schema.get("properties", {}).items()
    }
    optional = {place: field for place, field in fields.items() if {"type": "null"} in field.get("anyOf", [])}
    assert optional
    assert [place for place, field in optional.items() if field.get("default", "required") is not None] == []


def test_a_state_that_would_not_load_is_not_written():
    documents, table = Documents(), Table("hostile-intent")
    table.add("Thug", count=3)
    before = documents.write(table.scene.encounter)
    encounter = documents.read(table.rules, before)
    encounter.combatants[1].sheet.wounds["END"] = 99
    with pytest.raises(ValidationError):
        documents.write(encounter, before)
