"""Changing a server's own entries: all of a file, or none of it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rules.engine.catalogue import GEAR_KINDS, Catalogue
from rules.engine.lookup import check_name
from rules.engine.ruleset import AnyRuleset
from rules.engine.words import read_word
from rules.files.gear.cells import flattened
from rules.files.gear.csv_file import has_table, read_csv
from rules.files.gear.given import OWN_ENTRIES, GearFile, Given, refuse_any, require_few
from rules.files.gear.overlay import (
    CONDITIONS,
    OPTIONS,
    STOCK,
    TABLES,
    WORDS,
    Entries,
    Key,
    catalogue_with,
    entries_with,
    figures_in,
    laid_over,
)
from rules.files.gear.shapes import MOST_ITEMS, Misfit, conform
from rules.files.gear.spelling import NameIndex
from rules.files.gear.toml_file import is_toml, read_toml
from rules.files.gear.trials import fault_of_name, faults_of_stock
from rules.files.workbooks import Tabs
from rules.text.faults import cause_of
from rules.text.names import exact, fold, listed, nearest, quoted
from rules.text.refusal import Refusal

_NOT_ADDED = {WORDS: "no word whose dm is ours", TABLES: "no such table", OPTIONS: "no such option"}


@dataclass(slots=True)
class GearChange:
    """A server's own entries after a change, and which of them the change touched."""

    own: Entries
    added: list[Key] = field(default_factory=list)
    changed: list[Key] = field(default_factory=list)
    restored: list[Key] = field(default_factory=list)  # They are as shipped again.
    deleted: list[Key] = field(default_factory=list)
    unchanged: int = 0


def read_gear_file(rules: AnyRuleset, name: str, tabs: Tabs) -> GearFile:
    """Read the entries of a TOML file, a CSV file or a workbook. `name` is the file's.

    Of several tabs, one with no gear table is passed over. Refuse a file with a faulty tab, no entries or too many.
    """
    file = GearFile([])
    for title, text in tabs.items():
        if len(tabs) > 1 and not has_table(rules, text):
            file.passed_over.append(f"the tab {quoted(title)}")
            continue
        read = read_toml if name.lower().endswith(".toml") or is_toml(text) else read_csv
        try:
            tab = read(rules, text)
        except Refusal as refusal:
            raise Refusal(f"In the tab {quoted(title)}: {refusal}" if title else str(refusal)) from None
        file.entries += tab.entries
        file.passed_over += [each for each in tab.passed_over if each not in file.passed_over]
    require_few(len(file.entries))
    if not file.entries:
        raise Refusal("That file has no entries. /gear export gives a file to start from.")
    return file


def with_file(rules: AnyRuleset, own: Entries, file: GearFile) -> GearChange:
    """Lay a file's entries over a copy of the server's own, and return them with what was added, changed or restored.

    An entry that equals the shipped one is not kept, so later releases still correct it. Any fault refuses the whole
    file, as do too many entries, a name that a stat line would misread, or a change that spoils a stock character.
    """
    given, values, faults = _understood(rules, own, file)
    outcome = GearChange({kind: dict(own.get(kind, {})) for kind in entries_with(rules, own)})
    for key, value in values.items():
        outcome.own[key.kind][key.name] = value
    before = catalogue_with(rules, own)
    after = _built(rules, outcome.own, given, faults)
    for key in values:
        was, now, shipped = (figures_in(each, key) for each in (before, after, rules.catalogue))
        if now == shipped:
            del outcome.own[key.kind][key.name]
        if now == was:
            outcome.unchanged += 1
        elif was is None and key.kind != OPTIONS:
            outcome.added.append(key)
        elif now == shipped:
            outcome.restored.append(key)
        else:
            outcome.changed.append(key)
    count = sum(map(len, outcome.own.values()))
    if count > OWN_ENTRIES:
        raise Refusal(f"That makes {count} entries of the server's own, and the limit for a ruleset is {OWN_ENTRIES}.")
    for key in (*outcome.added, *outcome.changed):
        if key.kind in GEAR_KINDS and (cause := fault_of_name(rules, after, key)):
            faults.append(given[key].fault(cause))
    refuse_any(faults or faults_of_stock(rules, after))
    return outcome


def without(rules: AnyRuleset, own: Entries, key: Key) -> GearChange:
    """Return the server's own entries without one of them. Refuse if other entries or the stock need it.

    The change lists it as restored if it replaced a shipped entry, and otherwise as deleted.
    """
    others = {name: row for name, row in own[key.kind].items() if name != key.name}
    outcome = GearChange(own | {key.kind: others})
    catalogue = _built(rules, outcome.own, given={}, faults=[])
    refuse_any(faults_of_stock(rules, catalogue))
    is_shipped = key.kind == OPTIONS or figures_in(rules.catalogue, key) is not None
    if is_shipped:
        outcome.restored.append(key)
    else:
        outcome.deleted.append(key)
    return outcome


def _understood(rules: AnyRuleset, own: Entries, file: GearFile) -> tuple[dict[Key, Given], dict[Key, Any], list[str]]:
    """Match a file's entries to the catalogue's names, and convert their values to the types that it wants.

    Returns three things: the entries as given, by key; their converted values, by key; and a sentence for each fault. A
    new name gets a new key.
    """
    current = entries_with(rules, own)
    names = {kind: NameIndex(rows) for kind, rows in current.items()}
    given: dict[Key, Given] = {}
    values = {}
    faults = []
    for entry in file.entries:
        try:
            key = Key(entry.kind, names[entry.kind].find(entry.name) or _new_name(rules, entry, names, current))
            if earlier := given.get(key):
                raise Misfit((), f"it is in row {earlier.row} too" if earlier.row else "it is given twice")
            given[key] = entry
            values[key] = _value(rules, key, entry.value, current)
        except Misfit as misfit:
            faults.append(entry.fault(misfit.cause, misfit.path))
        except Refusal as refusal:
            faults.append(entry.fault(str(refusal)))
    return given, values, faults


def _new_name(rules: AnyRuleset, entry: Given, names: dict[str, NameIndex], current: Entries) -> str:
    """Return the name that a new entry is kept under, and add it to `names`. A condition's is put in small letters.

    Refuse a name that is not valid. Raise Misfit for one that clashes, or for a new table, word or option, since those
    cannot be added.
    """
    if what := _NOT_ADDED.get(entry.kind):
        raise Misfit((), f"there is {what}. Did you mean {listed(nearest(entry.name, current[entry.kind]), 'or')}?")
    name = check_name(entry.name)
    if entry.kind == CONDITIONS:
        name = fold(name)
        if read_word(name, rules.catalogue.words) or " and " in name or " for " in name:
            raise Misfit((), "a condition's name is no situation word, and holds neither “and” nor “for”")
    elif entry.kind == STOCK:
        name = exact(name, rules.catalogue.stock) or name
    if entry.kind in GEAR_KINDS:
        for kind in GEAR_KINDS:
            if kind in names and (namesake := names[kind].find(name)):
                raise Misfit((), f"there is {quoted(namesake)} among the {kind}. Choose another name")
    names[entry.kind].add(name)
    return name


def _value(rules: AnyRuleset, key: Key, value: Any, current: Entries) -> Any:
    """Convert an entry's value to its model's types. A table's figures are laid over its current ones.

    Raise Misfit if it does not fit.
    """
    figures = conform(value, rules, key)
    if key.kind != TABLES:
        return figures
    table = current[TABLES][key.name]
    if isinstance(table, dict):
        figures = {exact(name, table) or name: figure for name, figure in figures.items()}
    table = laid_over(table, figures)
    if sum(1 for _ in flattened(table, ())) > MOST_ITEMS:
        raise Misfit((), f"a table has at most {MOST_ITEMS} figures")
    return table


def _built(rules: AnyRuleset, own: Entries, given: dict[Key, Given], faults: list[str]) -> Catalogue:
    """Build the catalogue with the server's own entries. Refuse if the models find any fault, or `faults` has any.

    The models' faults are added to `faults`, each with its place in the file if its entry is among those `given`.
    """
    try:
        catalogue = catalogue_with(rules, own)
    except ValidationError as error:
        for fault in error.errors():
            steps = [str(step + 1) if isinstance(step, int) else step for step in fault["loc"]]
            cause = cause_of(fault)
            if len(steps) < 2:
                faults.append(f"{cause[:1].upper()}{cause[1:]}.")
            else:
                kind, name, *path = steps
                entry = given.get(Key(kind, name)) or Given(kind, name, None)
                faults.append(entry.fault(cause, tuple(path)))
    refuse_any(faults)
    return catalogue
