"""Where on a sheet a field is kept: a path such as `hp`, `wounds.cuts` or `scores.STR`."""

from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.text.names import quoted
from rules.text.refusal import Refusal

# By the kind of fault, what follows the name of the figure.
_WORDINGS = {
    "greater_than_equal": "is at least {ge:,}, not {given}",
    "less_than_equal": "is at most {le:,}, not {given}",
    "greater_than": "is more than {gt:,g}, not {given}",
    "less_than": "is less than {lt:,g}, not {given}",
    "int_parsing": "is a whole number, not {typed}",
    "int_from_float": "is a whole number, not {typed}",
    "int_type": "is a whole number, not {typed}",
    "float_parsing": "is a number, not {typed}",
    "bool_parsing": "is yes or no, not {typed}",
    "literal_error": "is {expected}, not {typed}",
    "enum": "is {expected}, not {typed}",
    "missing": "is missing",
    "extra_forbidden": "is no figure that it can have",
    "string_too_long": "has at most {max_length} characters",
    "string_too_short": "is empty",
    "too_long": "has at most {max_length} entries",
    "too_short": "has at least {min_length} entries",
}


def fetch(sheet: Any, at: str) -> Any:
    for step in at.split("."):
        sheet = sheet.get(step) if isinstance(sheet, dict) else getattr(sheet, step)
    return sheet


def store(sheet: Any, at: str, value: Any, label: str) -> None:
    """Set it, or refuse what the model's bounds forbid. So a bound is written once, on the model."""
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
    path, _, name = at.rpartition(".")
    return type(fetch(sheet, path) if path else sheet).model_fields[name].get_default(call_default_factory=True)


def reset(sheet: BaseModel, at: str) -> None:
    store(sheet, at, default_of(sheet, at), at)


@cache
def _checker(model: type[BaseModel], name: str) -> TypeAdapter[Any]:
    info = model.model_fields[name]
    return TypeAdapter(info.rebuild_annotation())


def explain(error: ValidationError) -> str:
    """The first fault that a model found, in our own words."""
    fault = error.errors()[0]
    steps = [str(step).replace("_", " ") for step in fault["loc"] if isinstance(step, str) and "[" not in step]
    subject, context = steps[-1] if steps else "the figure", fault.get("ctx", {})
    if fault["type"] == "value_error":
        cause = str(context["error"]).rstrip(".")
        cause = cause[:1].lower() + cause[1:]
        return f"{subject}: {cause}" if steps else cause
    context = {name: value.replace("'", "") if isinstance(value, str) else value for name, value in context.items()}
    wording = _WORDINGS.get(fault["type"], "cannot be {typed}")
    return f"{subject} {wording.format(**context, typed=quoted(str(fault['input'])), given=fault['input'])}"
