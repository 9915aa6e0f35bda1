"""Gear with figures of its own: `Blaster (3d10, beam, laser, ammo 12, bands 5/20/50/100/200)`.

An item is a field's name and its value, a switch's name, `no` and a field's name, or a value that speaks for itself.
"""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_origin

from rules.engine.catalogue import Gear
from rules.games.star_frontiers.gear import DamageType, Place, WeaponSkill
from rules.sheets.statline import Part
from rules.text.names import exact, fold, listed, nearest, quoted
from rules.text.refusal import Refusal

G = TypeVar("G", bound=Gear)

_SELF_EVIDENT = {
    value: field
    for field, kind in {"skill": WeaponSkill, "type": DamageType, "worn": Place}.items()
    for value in get_args(kind)
}
_DICE = re.compile(r"\(?[0-9]*d[0-9].*|[0-9]+")


def read_gear(kind: type[G], part: Part, base: G | None) -> G:
    """The part's gear: the bracketed figures, on top of the base's."""
    fields = base.model_dump() if base else {"name": part.name}
    for item in part.bracketed:
        field, value = _read_item(kind, fold(item), part.name)
        fields[field] = value
    return kind.model_validate(fields)


def write_gear(gear: G, catalogue: Mapping[str, G]) -> str:
    """Its name, with whatever sets it apart from the catalogue's."""
    items = write_items(gear, catalogue.get(gear.name))
    return f"{gear.name} ({', '.join(items)})" if items else gear.name


def write_items(gear: G, base: G | None) -> list[str]:
    items = []
    for field in _fields(type(gear)).values():
        value = getattr(gear, field)
        usual = getattr(base, field) if base else _default(type(gear), field)
        if value != usual or (base is None and field in ("skill", "type")):
            items.append(_write_item(field, value))
    return items


def _fields(kind: type[Gear]) -> dict[str, str]:
    """By the label that is typed."""
    return {field.replace("_", " "): field for field in kind.model_fields if field != "name"}


def _default(kind: type[Gear], field: str) -> Any:
    return kind.model_fields[field].get_default(call_default_factory=True)


def _read_item(kind: type[Gear], item: str, name: str) -> tuple[str, Any]:
    fields = _fields(kind)
    evident = {value: field for value, field in _SELF_EVIDENT.items() if field in kind.model_fields}
    if value := exact(item.removesuffix(" weapons"), evident):
        return evident[value], value
    if "damage" in fields and _DICE.fullmatch(item):
        return "damage", item
    for label in sorted(fields, key=len, reverse=True):
        field, annotation = fields[label], kind.model_fields[fields[label]].annotation
        if item == f"no {label}":
            return field, False if annotation is bool else [] if get_origin(annotation) is list else None
        if item == label and annotation is bool:
            return field, True
        if given := re.fullmatch(rf"{label}(?: ?[:=] ?| |(?=[0-9]))(.+)", item):
            entries = ["0" if entry.strip() == "-" else entry.strip() for entry in given[1].split("/")]
            return field, entries if get_origin(annotation) is list else given[1]
    near = listed(nearest(item, [*fields, *evident]), "or")
    raise Refusal(f"I do not understand {quoted(item)} among the figures of {quoted(name)}. Did you mean {near}?")


def _write_item(field: str, value: Any) -> str:
    label = field.replace("_", " ")
    if value is None or value is False or value == []:
        return f"no {label}"
    if value is True:
        return label
    if isinstance(value, list):
        return f"{label} {'/'.join(str(entry or '-') for entry in value)}"
    if _SELF_EVIDENT.get(value) == field or (field == "damage" and _DICE.fullmatch(value)):
        return str(value)
    return f"{label} {value}"
