"""Turning what a file says into the types that a catalogue's models want.

Each model gets a lenient twin, with the same fields but no bounds and nothing required, and pydantic reads with that.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError, create_model

from rules.engine.catalogue import Gear
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.overlay import OPTIONS, STOCK, TABLES, WORDS, Key
from rules.files.gear.spelling import loose
from rules.sheets.brackets import types_in
from rules.sheets.parts import split_parts
from rules.text import limits
from rules.text.names import counted, exact, fold, listed, nearest, quoted, tidy

Path = tuple[str, ...]
"""The keys, and the numbers of rows, that lead to a figure in nested tables."""

LIST_MARKS = "|;/,"  # Each can divide the items in a cell.
LONGEST_TEXT = 100
MOST_ITEMS = 200
_WORD_DM = 100
_YES = ("yes", "y", "true", "on", "1", "1.0", "x", "✓")
_NO = ("no", "n", "false", "off", "0", "0.0", "-")
_NOTHING = ("", "-", "n/a")
_WHOLE = re.compile(r"[+-]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '][0-9]{3}){1,2})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{0,9}[.,])?[0-9]{1,20}(?:[eE][+-]?[0-9]{1,2})?")
TWO_WAYS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # Thousands in some countries, and a fraction in others.


class Misfit(ValueError):
    """A value in a file does not fit its field. `path` leads to it from its entry, and `cause` says why."""

    def __init__(self, path: Path, cause: str) -> None:
        self.path = path
        self.cause = cause


def figures_of(rules: AnyRuleset, kind: str) -> list[str]:
    """List the names of the figures that a kind of entry, such as `weapons`, has in this game. `name` is not one."""
    return list(_fields(_model(rules, kind)))


def conform(value: Any, rules: AnyRuleset, key: Key) -> Any:
    """Convert an entry from a file to its model's types and spellings, or raise `Misfit`.

    Figures left empty are dropped, and their own bounds are left to the model. A situation word gives its dm, a stock
    character its stat line, and an option its value as text; a bad value for an option raises `Refusal`.
    """
    if key.kind == WORDS:
        return _number(value, fractions=False, most=_WORD_DM)
    if key.kind == OPTIONS:
        option = rules.options[key.name]
        return option.show(option.read(_text(value)))
    if key.kind == STOCK:
        if len(line := _text(value)) > limits.TYPED_SHEET:
            raise Misfit((), f"a stat line has at most {limits.TYPED_SHEET:,} characters")
        return line
    model = _model(rules, key.kind)
    adapter = _adapter(model, key.name if key.kind == TABLES else None)
    try:
        return adapter.dump_python(adapter.validate_python(value), exclude_none=True)
    except ValidationError as error:
        fault = error.errors()[0]
        steps = (str(step + 1) if isinstance(step, int) else step for step in fault["loc"])
        misfit = fault["ctx"]["error"]
        raise Misfit((*steps, *misfit.path), misfit.cause) from None


def _model(rules: AnyRuleset, kind: str) -> Any:
    """Return the model of one entry of this kind of gear, or of all the tables if the kind is tables."""
    annotation = rules.catalogue_model.model_fields[kind].annotation
    return annotation if kind == TABLES else get_args(annotation)[1]


def _fields(model: type[BaseModel]) -> dict[str, Any]:
    """Return a model's fields by name, leaving out the `name` of gear."""
    return {name: info for name, info in model.model_fields.items() if name != "name" or not issubclass(model, Gear)}


@cache
def _adapter(model: type[BaseModel], table: str | None) -> TypeAdapter[Any]:
    """Return a lenient validator for a model, or for its one field `table`."""
    return TypeAdapter(_lenient(model.model_fields[table].annotation if table else model))


def _lenient(annotation: Any, *, has_default: bool = False) -> Any:
    """Make the lenient twin of a type: one of the same shape that reads what people write in cells.

    It has no bounds, and no required fields. With `has_default`, an empty number is read as None.
    """
    origin = get_origin(annotation)
    inner = get_args(annotation)
    if origin is Annotated:
        return _lenient(inner[0], has_default=has_default)
    if origin in (Union, UnionType) and NoneType in inner:
        when_given = next(each for each in inner if each is not NoneType)
        return _read_by(_nothing, _lenient(when_given) | None)
    if origin is list:
        return _read_by(_items, list[_lenient(inner[0])])  # type: ignore[misc]
    if origin is dict:
        return _read_by(partial(_named, types_in(inner[0]), free=True), dict[str, _lenient(inner[1])])  # type: ignore[misc]
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = _fields(annotation).items()
        twins: Any = {
            name: (_lenient(info.annotation, has_default=not info.is_required()), None) for name, info in fields
        }
        return _read_by(partial(_named, list(twins), free=False), create_model(annotation.__name__, **twins))
    return _read_by(partial(_single, types_in(annotation), has_default=has_default), Any)


def _read_by(reader: Callable[[Any], Any], annotation: Any) -> Any:
    """Make a type whose input first goes through `reader`."""
    return Annotated[annotation, BeforeValidator(lambda value: reader(value))]


def _nothing(value: Any) -> Any:
    """Return None for a cell that means nothing, such as `-` or `n/a`, and any other value as it is."""
    return None if isinstance(value, str) and fold(value) in _NOTHING else value


def _single(types: Sequence[Any], value: Any, *, has_default: bool = False) -> Any:
    """Read one cell as a number, a yes or no, or a text: the first of these that `types` allows.

    Raise Misfit if the cell is not that, or is a text that is too long or holds a semicolon or anything unprintable. An
    empty number is None if it `has_default`. A text that matches a choice among `types` takes its spelling.
    """
    if int in types or float in types:
        if has_default and _nothing(value) is None:
            return None
        return _number(value, fractions=float in types)
    text = _text(value)
    if bool in types:
        if fold(text) not in _YES + _NO:
            raise Misfit((), f"it is yes or no, not {quoted(text)}")
        return fold(text) in _YES
    if len(text) > LONGEST_TEXT:
        raise Misfit((), f"it has more than {LONGEST_TEXT} characters")
    if ";" in text or not text.isprintable():
        raise Misfit((), "it may hold no semicolon, and nothing unprintable")
    # What is none of the choices goes on to the model, which may know other ways to say them.
    return exact(text, (choice for choice in types if isinstance(choice, str))) or text


def _text(value: Any) -> str:
    """Return a number or word as tidy text, and raise Misfit for anything else."""
    if not isinstance(value, str | int | float):
        raise Misfit((), "it takes one number or word")
    return tidy(str(value))


def _number(value: Any, *, fractions: bool, most: int = limits.FIGURE) -> int | float:
    """Read a number as spreadsheets write them, or raise `Misfit` if it is none, ambiguous or too large."""
    text = _text(value)
    number: int | float
    if fractions and isinstance(value, str) and TWO_WAYS.fullmatch(text):
        readings = f"{re.sub('[.,]', '', text)} or {text.replace(',', '.')}0"
        raise Misfit((), f"{quoted(text)} can be read two ways. Write {readings}")
    if _WHOLE.fullmatch(text):
        number = int(re.sub(r"[.,]0{1,2}$|[, ']", "", text))
    elif _DECIMAL.fullmatch(text) and (fractions or _is_whole_power(text)):
        number = float(text.replace(",", "."))
        if not fractions:
            number = int(number)
    else:
        wanted = "number" if fractions else "whole number"
        raise Misfit((), f"it is a {wanted} with no unit, not {quoted(text)}")
    if abs(number) > most:
        raise Misfit((), f"it is at most {most:,} either way")
    return number


def _is_whole_power(text: str) -> bool:
    """Whether the text is a whole number with an exponent. A spreadsheet may save 30 as `3.00E+01`."""
    return "e" in text.lower() and float(text.replace(",", ".")).is_integer()


def _named(names: Sequence[Any], value: Any, *, free: bool) -> dict[str, Any]:
    """Respell the keys of a table of figures as `names` has them. If `free`, other keys are allowed too, as skills are.

    Raise Misfit for a value that is no table or has too many keys, and for a key that is unknown, repeated or empty, or
    holds a comma or full stop.
    """
    if not isinstance(value, dict):
        example = "" if free else f", such as {names[0]}"
        raise Misfit((), f"it has several figures, each with a name{example}")
    if len(value) > MOST_ITEMS:
        raise Misfit((), f"it has more than {MOST_ITEMS} figures")
    found = {}
    for typed, item in value.items():
        name = _single(names, typed) if free else _spelt_alike(names, typed)
        if name is None:
            raise Misfit((typed,), f"there is no such figure. Did you mean {listed(nearest(typed, names), 'or')}?")
        if not name or "." in name or "," in name:
            raise Misfit((), f"{quoted(typed)} cannot be a name, which is not empty and holds no comma or full stop")
        if name in found:
            raise Misfit((name,), "it is given twice")
        found[name] = item
    return found


def _spelt_alike(names: Sequence[str], typed: str) -> str | None:
    """Find the name that is spelt as the typed one, by the rules of `loose`. None if there is none."""
    return next((name for name in names if loose(name) == loose(typed)), None)


def _split(text: str) -> list[str]:
    """Split a cell into items at bars, or else at commas and semicolons outside brackets, or else at slashes.

    Slashes divide only a cell with no brackets. Blank items are dropped, and a cell such as `-` or `n/a` has none.
    """
    items = text.split("|") if "|" in text else split_parts(text)
    if len(items) == 1 and "(" not in text:
        items = text.split("/")
    return [] if fold(text) in _NOTHING else [item for item in items if item.strip()]


def _items(value: Any) -> list[Any]:
    """Read a list from a list, from one cell, or from rows numbered from 1.

    Raise Misfit for a gap in the numbers, or too many items.
    """
    if isinstance(value, dict):
        numbers = [str(number) for number in range(1, len(value) + 1)]
        if set(numbers) != set(value):
            raise Misfit((), f"its {counted(len(value), 'row')} must be numbered from 1, with no gap")
        value = [value[number] for number in numbers]
    items = value if isinstance(value, list) else _split(tidy(str(value)))
    if len(items) > MOST_ITEMS:
        raise Misfit((), f"it has more than {MOST_ITEMS} items")
    return items
