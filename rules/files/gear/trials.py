"""Trying a changed catalogue out on stat lines, before anybody depends on it."""

from collections.abc import Iterator
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.overlay import CONDITIONS, TABLES, Key, figures_in
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_BEARER = "Somebody"
_UNFIT = "a stat line would not read that as its name. Avoid brackets, semicolons, a leading minus and a last number"


def fault_of_name(rules: AnyRuleset, catalogue: Catalogue, key: Key) -> str | None:
    """Say why a piece of gear could not be had by typing its name in a stat line, or return None if it could.

    The game's own check of the gear's figures is run too, and its refusal is returned as the reason.
    """
    try:
        rules.sheets.check_gear(figures_in(catalogue, key), catalogue)
        if key.kind == "vehicles" and rules.vehicles:
            reading = rules.vehicles.sheets.read(key.name, catalogue)
            is_found = not reading.bare and reading.whole().name == key.name
            return None if is_found else _UNFIT
        if figures_in(rules.catalogue, key):
            return None  # A shipped name is known to work.
        return _fault_of_carried(rules, catalogue, key)
    except Refusal as refusal:
        return str(refusal)


def _fault_of_carried(rules: AnyRuleset, catalogue: Catalogue, key: Key) -> str | None:
    """Say why a new weapon or armour's name would not be read as that in a stat line, or return None."""
    sheets = rules.sheets
    shipped = rules.catalogue
    line = f"{_BEARER}, {key.name}"
    if exact(key.name, sheets.vocabulary(shipped)) and not sheets.read(line, shipped).unread:
        return "that means something else in a stat line already. Choose another name"
    # Among the shipped gear alone, so that a long file takes no longer for each row.
    gear = getattr(shipped, key.kind) | {key.name: figures_in(catalogue, key)}
    changes = {key.kind: gear, CONDITIONS: catalogue.conditions}
    if TABLES in rules.raw_catalogue:
        changes[TABLES] = getattr(catalogue, TABLES)
    reading = sheets.read(line, shipped.model_copy(update=changes))
    is_found = not reading.unread and key.name in _texts(reading.sheet.model_dump(mode="json"))
    return None if is_found else _UNFIT


def _texts(value: Any) -> Iterator[str]:
    """Yield every string in a value, through nested lists and dictionaries. Keys are left out."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield value


def _stock_at_risk(rules: AnyRuleset, catalogue: Catalogue) -> dict[str, str]:
    """Return, by name, the stat lines of the stock characters that a server's changes may have spoilt.

    In a game that runs on the code of `generic`, those are the server's own lines, and shipped lines that name a
    changed weapon or condition. In any other game, every line of the stock is returned.
    """
    shipped = rules.catalogue
    if CONDITIONS not in rules.raw_catalogue:
        return dict(catalogue.stock)
    changed = [
        name.casefold()
        for kind in ("weapons", CONDITIONS)
        for name, entry in getattr(catalogue, kind).items()
        if entry != getattr(shipped, kind).get(name)
    ]
    return {
        name: line
        for name, line in catalogue.stock.items()
        if line != shipped.stock.get(name) or any(each in line.casefold() for each in changed)
    }


def faults_of_stock(rules: AnyRuleset, catalogue: Catalogue) -> list[str]:
    """List a sentence for each stock character or vehicle that could no longer be added with this catalogue.

    A bare name, with no figures, is tried too.
    """
    lines = [(rules.sheets, name, f"{name}, {line}") for name, line in _stock_at_risk(rules, catalogue).items()]
    lines.append((rules.sheets, "any bare name", _BEARER))
    if rules.vehicles:
        lines += [(rules.vehicles.sheets, name, name) for name in getattr(catalogue, "vehicles", ())]
    faults = []
    for reader, name, line in lines:
        try:
            reader.read(line, catalogue).whole()
        except Refusal as refusal:
            faults.append(f"After that, {quoted(name)} could not be added to an encounter. {refusal}")
    return faults
