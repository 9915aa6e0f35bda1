"""Laying a server's own gear over the catalogue as shipped."""

import json
from typing import Any, NamedTuple

from rules.engine.catalogue import GEAR_KINDS, Catalogue
from rules.engine.ruleset import AnyRuleset

TABLES = "tables"
WORDS = "words"  # Situation words, such as `dim`.
# Only `generic`, and the games that run on its code, have these three.
CONDITIONS = "conditions"
OPTIONS = "options"
STOCK = "stock"
ROW_KINDS = (*GEAR_KINDS, CONDITIONS)  # An entry of these is a row of figures.
KINDS = (*ROW_KINDS, TABLES, WORDS, OPTIONS, STOCK)

Entries = dict[str, dict[str, Any]]
"""By kind, then by name: a row as it was given, a table's figures, a word's dm, an option's default or a stat line.

A server's own are stored in this shape, as JSON. A row is kept as given, so that what follows from it follows anew.
"""


class Key(NamedTuple):
    """Names one entry of a catalogue, such as `Key("weapons", "Cutlass")`."""

    kind: str
    name: str


def shipped_entries(rules: AnyRuleset) -> Entries:
    """Return the shipped entries that a server may replace, by kind and then by name.

    A kind that the game lacks is absent. Of the situation words, only those whose modifier is our ruling are given.
    Only a game that runs on the code of `generic` has options and stock here, and its stock is given empty.
    """
    raw = rules.raw_catalogue
    words = rules.catalogue.words
    entries = {kind: raw[kind] for kind in (*ROW_KINDS, TABLES) if kind in raw}
    if CONDITIONS in raw:
        entries[OPTIONS] = {name: option.show(option.default) for name, option in rules.options.items()}
        entries[STOCK] = {}  # The shipped stock may be hundreds of long lines, so only a server's own is listed.
    ours = {name: word.dm for name, word in words.items() if word.ours and word.dm is not None}
    if ours:
        entries[WORDS] = ours
    return entries


def entries_with(rules: AnyRuleset, own: Entries) -> Entries:
    """Return the shipped entries with the server's own laid over them.

    An own entry replaces its namesake whole, except that a table is merged figure by figure.
    """
    entries = {kind: rows | own.get(kind, {}) for kind, rows in shipped_entries(rules).items()}
    if TABLES in own:
        entries[TABLES] = laid_over(rules.raw_catalogue[TABLES], own[TABLES])
    return entries


def laid_over(table: Any, figures: Any) -> Any:
    """Return a nested table with some figures replaced. Those left out keep their values; a list is replaced whole."""
    if not (isinstance(table, dict) and isinstance(figures, dict)):
        return figures
    return table | {name: laid_over(table.get(name), figure) for name, figure in figures.items()}


def catalogue_with(rules: AnyRuleset, own: Entries) -> Catalogue:
    """Build the ruleset's catalogue with the server's own entries. Raises ValidationError if they do not fit."""
    raw = rules.raw_catalogue
    entries = entries_with(rules, own)
    entries[WORDS] = laid_over(raw[WORDS], {name: {"dm": dm} for name, dm in entries.get(WORDS, {}).items()})
    entries[STOCK] = raw[STOCK] | own.get(STOCK, {})
    defaults = {name: rules.options[name].read(typed) for name, typed in own.get(OPTIONS, {}).items()}
    changed = {name: value for name, value in defaults.items() if value != rules.options[name].default}
    entries[OPTIONS] = raw.get(OPTIONS, {}) | changed
    catalogue: Catalogue = rules.catalogue_model.model_validate(raw | entries)
    return catalogue


def figures_in(catalogue: Catalogue, key: Key) -> Any:
    """Return an entry as the rules read it from the catalogue; for a situation word, only its dm.

    An unknown name gives None, except that an unknown table or word raises AttributeError.
    """
    if key.kind == TABLES:
        return getattr(getattr(catalogue, TABLES), key.name)
    found = getattr(catalogue, key.kind).get(key.name)
    return found.dm if key.kind == WORDS else found


def to_document(own: Entries) -> str | None:
    """Write a server's own entries as JSON to store, or return None if there are none."""
    kinds = {kind: rows for kind, rows in own.items() if rows}
    return json.dumps(kinds) if kinds else None


def from_document(document: str | None) -> Entries:
    """Parse a server's stored gear from JSON. With no document, there are no entries."""
    return json.loads(document) if document else {}
