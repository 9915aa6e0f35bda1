"""What a model found wrong, in our own words. pydantic's messages are written for programmers."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.text.names import quoted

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
    "extra_forbidden": "is not known",
    "string_too_long": "has at most {max_length} characters",
    "string_too_short": "is empty",
    "json_invalid": "is not JSON, or is cut short",
    "too_long": "has at most {max_length} entries",
    "too_short": "has at least {min_length} entries",
}


def explain(error: ValidationError) -> str:
    """Word a validation's first fault with the name of its figure: `damage is at most 100, not 999`."""
    fault = error.errors()[0]
    steps = [step.replace("_", " ") for step in fault["loc"] if isinstance(step, str) and "[" not in step]
    if steps and fault["type"] == "value_error":
        return f"{steps[-1]}: {cause_of(fault)}"
    return cause_of(fault, steps[-1] if steps else "the figure")


def cause_of(fault: ErrorDetails, subject: str = "it") -> str:
    """Word one validation fault as a clause about `subject`, with no full stop: `it is at most 100, not 999`.

    A fault raised by a validator of our own keeps its own words, and gets no subject.
    """
    context = fault.get("ctx", {})
    given = fault.get("input")
    if fault["type"] == "value_error":
        cause = str(context["error"]).rstrip(".")
        starts_with_capitals = cause[1:2].isupper()  # As in `STR`, whose first letter must stay as it is.
        return cause if starts_with_capitals else cause[:1].lower() + cause[1:]
    context = {name: value.replace("'", "") if isinstance(value, str) else value for name, value in context.items()}
    typed = quoted(str(given)) if isinstance(given, str | int | float | None) else "that"
    wording = _WORDINGS.get(fault["type"], "cannot be {typed}")
    return f"{subject} {wording.format(**context, typed=typed, given=given)}"
