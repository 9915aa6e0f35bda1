"""What every stored model allows and refuses when its fields are assigned."""

import pytest
from pydantic import ValidationError

from rules.engine.state import Effect
from rules.space.model import Grid


def test_a_frozen_model_refuses_a_change():
    with pytest.raises(ValidationError, match="frozen"):
        Grid(rows=(".",)).rows = ("#",)


def test_an_assigned_field_is_dumped_and_a_missing_one_cannot_be_read():
    effect = Effect(name="prone")
    effect.dm = -2
    assert Effect.model_validate_json(effect.model_dump_json()) == effect == Effect(name="prone", dm=-2)
    assert not hasattr(effect, "bonus")


def test_a_misspelt_field_cannot_be_assigned():
    with pytest.raises(ValueError, match="no field"):
        Effect(name="prone").bonus = 2
