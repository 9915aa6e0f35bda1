"""Where on a sheet a field is kept: a path such as `hp`, `wounds.cuts` or `scores.STR`."""

from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.text.refusal import Refusal


def fetch(sheet: Any, at: str) -> Any:
    """Return the value at a dotted path of attributes and keys on a sheet. A last key that is missing gives None."""
    for step in at.split("."):
        sheet = sheet.get(step) if isinstance(sheet, dict) else getattr(sheet, step)
    return sheet


def store(sheet: Any, at: str, value: Any, label: str) -> None:
    """Set the value at a dotted path on a sheet. Refuse a number or a length that the model's bounds forbid.

    `label` names the value in a refusal. Any other fault in it raises pydantic's `ValidationError`.
    """
    path, _, name = at.rpartition(".")
    owner = fetch(sheet, path) if path else sheet
    if isinstance(owner, dict):
        store(sheet, path, owner | {name: value}, label)
        return
    try:
        setattr(owner, name, _checker(owner.__class__, name).validate_python(value))
    except ValidationError as error:
        fault = error.errors()[0]
        bounds = fault.get("ctx", {})
        if "ge" in bounds or "le" in bounds:
            bound = f"at least {bounds['ge']:,}" if "ge" in bounds else f"at most {bounds['le']:,}"
            raise Refusal(f"{label[:1].upper()}{label[1:]} is {bound}, not {fault['input']}.") from None
        if fault["type"] == "too_long":
            raise Refusal(f"There is no room for {label}: the limit for {name} is {bounds['max_length']}.") from None
        raise


def default_of(sheet: BaseModel, at: str) -> Any:
    """Return the model's default for the field at a dotted path."""
    path, _, name = at.rpartition(".")
    owner = fetch(sheet, path) if path else sheet
    return type(owner).model_fields[name].get_default(call_default_factory=True)


def reset(sheet: BaseModel, at: str) -> None:
    """Set the field at a dotted path back to the model's default."""
    store(sheet, at, default_of(sheet, at), at)


@cache
def _checker(model: type[BaseModel], name: str) -> TypeAdapter[Any]:
    """Return a validator for one field of a model, with that field's limits."""
    info = model.model_fields[name]
    return TypeAdapter(info.rebuild_annotation())
