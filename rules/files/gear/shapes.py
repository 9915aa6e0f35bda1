"""Turning what a file says into the types that a catalogue's models want, guided by their JSON schema."""

import re
from functools import cache
from typing import Any

from rules.engine.ruleset import AnyRuleset
from rules.files.gear.overlay import TABLES, WORDS
from rules.files.gear.spelling import loose
from rules.sheets.statline import split_parts
from rules.text import limits
from rules.text.names import counted, exact, fold, listed, nearest, quoted, tidy

Shape = dict[str, Any]
Path = tuple[str, ...]

LIST_MARKS = "|;/,"  # Each can divide the items in a cell.
LONGEST_TEXT = 100
MOST_ITEMS = 200
_WORD_DM = 100
_YES, _NO = ("yes", "y", "true", "on", "1", "1.0", "x", "✓"), ("no", "n", "false", "off", "0", "0.0", "-")
_NOTHING = ("", "-", "n/a")
_WHOLE = re.compile(r"[+-]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '][0-9]{3}){1,2})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{0,9}[.,])?[0-9]{1,20}(?:[eE][+-]?[0-9]{1,2})?")
TWO_WAYS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # Thousands in some countries, and a fraction in others.


class Misfit(Exception):
    """A value that cannot be, and the way to it from its entry."""

    def __init__(self, path: Path, cause: str) -> None:
        self.path, self.cause = path, cause


@cache
def shape_of(rules: AnyRuleset, kind: str) -> Shape:
    """Of a piece of gear without its name, of a word's dm, or of all the tables together."""
    if kind == WORDS:
        return {"type": "integer", "most": _WORD_DM}
    schema = _schema(rules)
    shape: Shape = _inlined(schema["properties"][kind], schema["$defs"])
    if kind == TABLES:
        return shape
    gear = shape["additionalProperties"]
    return {"type": "object", "properties": {name: each for name, each in gear["properties"].items() if name != "name"}}


@cache
def _schema(rules: AnyRuleset) -> Shape:
    schema: Shape = rules.catalogue_model.model_json_schema()
    return schema


def _inlined(shape: Any, definitions: dict[str, Shape]) -> Any:
    if isinstance(shape, list):
        return [_inlined(each, definitions) for each in shape]
    if not isinstance(shape, dict):
        return shape
    if "$ref" in shape:
        return _inlined(definitions[shape["$ref"].rpartition("/")[2]], definitions)
    return {name: _inlined(each, definitions) for name, each in shape.items()}


def conform(value: Any, shape: Shape, path: Path = ()) -> Any:
    """The value in the shape's types and spellings; None for nothing. Bounds are left to the model."""
    if "anyOf" in shape:
        return _any_of(value, shape["anyOf"], path)
    if shape.get("type") == "object":
        return _fields(value, shape, path)
    if shape.get("type") == "array":
        return _items(value, shape, path)
    if not isinstance(value, str | int | float):
        raise Misfit(path, "it takes one number or word")
    text = tidy(str(value))
    if shape.get("type") == "boolean":
        if fold(text) not in _YES + _NO:
            raise Misfit(path, f"it is yes or no, not {quoted(text)}")
        return fold(text) in _YES
    if shape.get("type") in ("integer", "number"):
        return None if "default" in shape and fold(text) in _NOTHING else _number(value, shape, path)
    # What is none of the choices goes on to the model, which may know other ways to say them.
    return exact(text, shape.get("enum", ())) or _text(text, path)


def _any_of(value: Any, shapes: list[Shape], path: Path) -> Any:
    options = [shape for shape in shapes if shape.get("type") != "null"]
    if len(options) < len(shapes) and isinstance(value, str) and fold(value) in _NOTHING:
        return None
    for shape in options[:-1]:
        try:
            return conform(value, shape, path)
        except Misfit:
            continue
    return conform(value, options[-1], path)


def _text(text: str, path: Path) -> str:
    if len(text) > LONGEST_TEXT:
        raise Misfit(path, f"it has more than {LONGEST_TEXT} characters")
    if ";" in text or not text.isprintable():
        raise Misfit(path, "it may hold no semicolon, and nothing unprintable")
    return text


def _number(value: str | float, shape: Shape, path: Path) -> int | float:
    text, fractions, most = tidy(str(value)), shape["type"] == "number", shape.get("most", limits.FIGURE)
    number: int | float
    if fractions and isinstance(value, str) and TWO_WAYS.fullmatch(text):
        readings = f"{re.sub('[.,]', '', text)} or {text.replace(',', '.')}0"
        raise Misfit(path, f"{quoted(text)} can be read two ways. Write {readings}")
    if _WHOLE.fullmatch(text):
        number = int(re.sub(r"[.,]0{1,2}$|[, ']", "", text))
    elif _DECIMAL.fullmatch(text) and (fractions or _is_whole_power(text)):
        number = (float if fractions else int)(float(text.replace(",", ".")))
    else:
        raise Misfit(path, f"it is a {'' if fractions else 'whole '}number with no unit, not {quoted(text)}")
    if abs(number) > most:
        raise Misfit(path, f"it is at most {most:,} either way")
    return number


def _is_whole_power(text: str) -> bool:
    """A spreadsheet may save 30 as `3.00E+01`."""
    return "e" in text.lower() and float(text.replace(",", ".")).is_integer()


def _fields(value: Any, shape: Shape, path: Path) -> dict[str, Any]:
    fields = shape.get("properties", {})
    if not isinstance(value, dict):
        example = f", such as {'.'.join([*path, next(iter(fields))])}" if fields else ""
        raise Misfit(path, f"it has several figures, each with a name{example}")
    if len(value) > MOST_ITEMS:
        raise Misfit(path, f"it has more than {MOST_ITEMS} figures")
    spellings, found = {loose(name): name for name in fields}, {}
    for typed, item in value.items():
        if not fields:
            name, inner = _free_name(typed, shape, path), shape["additionalProperties"]
        elif name := spellings.get(loose(typed), ""):
            inner = fields[name]
        else:
            raise Misfit(
                (*path, typed), f"there is no such figure. Did you mean {listed(nearest(typed, fields), 'or')}"
            )
        if name in found:
            raise Misfit((*path, name), "it is given twice")
        found[name] = conform(item, inner, (*path, name))
    return {name: item for name, item in found.items() if item is not None}


def _free_name(typed: str, shape: Shape, path: Path) -> str:
    name: str = conform(typed, shape.get("propertyNames", {}), path)
    if not name or "." in name or "," in name:
        raise Misfit(path, f"{quoted(typed)} cannot be a name, which is not empty and holds no comma or full stop")
    return name


def _split(text: str) -> list[str]:
    """At bars; failing that, at commas and semicolons outside brackets; failing that, at slashes."""
    items = text.split("|") if "|" in text else split_parts(text)
    if len(items) == 1 and "(" not in text:
        items = text.split("/")
    return [] if fold(text) in _NOTHING else [item for item in items if item.strip()]


def _items(value: Any, shape: Shape, path: Path) -> list[Any]:
    if isinstance(value, dict):
        numbers = [str(number) for number in range(1, len(value) + 1)]
        if set(numbers) != set(value):
            raise Misfit(path, f"its {counted(len(value), 'row')} must be numbered from 1, with no gap")
        value = [value[number] for number in numbers]
    elif not isinstance(value, list):
        value = _split(tidy(str(value)))
    if len(value) > MOST_ITEMS:
        raise Misfit(path, f"it has more than {MOST_ITEMS} items")
    fixed = shape.get("prefixItems", [])
    return [
        conform(item, fixed[place] if place < len(fixed) else shape.get("items", {}), (*path, str(place + 1)))
        for place, item in enumerate(value)
    ]
