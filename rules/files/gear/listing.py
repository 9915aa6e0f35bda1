"""The catalogue as a server has it, to look at."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from rules.engine.catalogue import Catalogue
from rules.engine.conditions import Condition, given_by
from rules.engine.ruleset import AnyRuleset
from rules.engine.scene import Scene
from rules.engine.state import PARTY
from rules.files.gear.cells import as_text
from rules.files.gear.overlay import CONDITIONS, KINDS, OPTIONS, TABLES, WORDS, Entries, Key, entries_with, figures_in
from rules.files.gear.spelling import kind_named
from rules.sheets.parts import split_parts
from rules.text.names import exact, pick
from rules.text.refusal import Refusal
from rules.views.status import Card

SPELLS = "spells"  # These can be looked at, but a server cannot replace them.
_SINGULAR = {kind: kind.removesuffix("s") for kind in (*KINDS, SPELLS)}
_BY_HAND = "manual"  # In a spell's brackets.
HOUSE_KINDS = (TABLES, WORDS)  # What is shipped of these is our house ruling.


def labelled(keys: Iterable[Key]) -> dict[str, Key]:
    """Index entries by the name to type. Where two kinds share a name, the later has its kind in brackets."""
    labels: dict[str, Key] = {}
    taken = set()
    for key in keys:
        label = f"{key.name} ({_SINGULAR[key.kind]})" if key.name.casefold() in taken else key.name
        labels[label] = key
        taken.add(key.name.casefold())
    return labels


@dataclass(frozen=True)
class GearIndex:
    """A ruleset's entries with a server's own on top, for `/gear` to list, find and show."""

    rules: AnyRuleset
    own: Entries

    @property
    def entries(self) -> Entries:
        """The game's entries by kind, with the server's own laid over those shipped."""
        return entries_with(self.rules, self.own)

    @property
    def shown(self) -> Entries:
        """All that can be listed, by kind: the entries, and then any spells, each with the text of its brackets."""
        spells = getattr(self.rules.catalogue, SPELLS, None)
        return self.entries | {SPELLS: spells} if spells else self.entries

    def labels(self, *, own_only: bool = False) -> dict[str, Key]:
        """Index the entries, or only the server's own, by the name to type."""
        labels = labelled(Key(kind, name) for kind, rows in self.shown.items() for name in rows)
        return {label: key for label, key in labels.items() if not own_only or self.is_own(key)}

    def find(self, typed: str) -> Key:
        """Find the entry that a typed name or alias means, or refuse."""
        labels = self.labels()
        aliases = self.rules.catalogue.aliases
        alias = exact(typed, aliases)
        if alias and aliases[alias] in labels and not exact(typed, labels):
            return labels[aliases[alias]]
        return labels[pick(typed, labels, f"gear, table or word in {self.rules.title}")]

    def find_own(self, typed: str) -> Key:
        """Find the server's own entry that a typed name means, or refuse.

        A shipped entry's full name never stands for part of one of the server's, which would then be deleted.
        """
        labels = self.labels()
        own = self.labels(own_only=True)
        if (label := exact(typed, labels)) and label not in own:
            raise Refusal(f"{label} is as shipped. Only the server's own entries can be deleted.")
        return own[pick(typed, own, "entry of this server's own")]

    def find_kind(self, typed: str) -> str:
        """Return the kind of gear that was typed, or refuse a word that names none in this game."""
        return pick(kind_named(typed) or typed, self.shown, f"kind of gear in {self.rules.title}")

    def is_own(self, key: Key) -> bool:
        """Whether the server has added or changed this entry."""
        return key.name in self.own.get(key.kind, {})

    def describe(self, key: Key) -> str:
        """Say what kind of entry this is, and whose: `weapon, this server's own`."""
        if self.is_own(key):
            return f"{_SINGULAR[key.kind]}, this server's own"
        return f"{_SINGULAR[key.kind]}, our house ruling" if key.kind in HOUSE_KINDS else _SINGULAR[key.kind]

    def card(self, key: Key, catalogue: Catalogue) -> Card:
        """Make the card that shows an entry's figures, and for a weapon what the rules make of them.

        An option's card has its hint and its default, and a spell's says how much of it the bot runs.
        """
        if key.kind == OPTIONS:
            rows = [self.rules.options[key.name].hint, f"In a new encounter: {self.entries[OPTIONS][key.name]}"]
            return Card(f"{key.name} ({self.describe(key)})", rows)
        if key.kind == SPELLS:
            return Card(f"{key.name} ({self.describe(key)})", _spell_rows(key.name, self.shown[SPELLS], catalogue))
        rows = _rows(key, catalogue)
        if key.kind == "weapons" and (hint := _in_average_hands(self.rules, catalogue, key.name)):
            rows.append(f"In average hands: {hint}")
        if self.is_own(key) and figures_in(self.rules.catalogue, key) is not None:
            rows.append("It replaces the shipped entry, which /gear delete brings back.")
        return Card(f"{key.name} ({self.describe(key)})", rows)


def _rows(key: Key, catalogue: Catalogue) -> list[str]:
    """Write an entry's figures as lines to show: mostly one for each field, or for each row of a table."""
    if key.kind == CONDITIONS:
        return _condition_rows(catalogue.conditions[key.name])
    figures = _without_blanks(figures_in(catalogue, key))
    if key.kind == WORDS:
        return [catalogue.words[key.name].hint, f"dm: {figures:+}"]
    if isinstance(figures, dict):
        return [f"{name.replace('_', ' ')}: {summary(value)}" for name, value in figures.items() if name != "name"]
    if isinstance(figures, list):
        return [f"Row {number}: {summary(row)}" for number, row in enumerate(figures, 1)]
    return [summary(figures)]


def _condition_rows(condition: Condition) -> list[str]:
    """Write a condition as lines to show: any hint, and then any figures that differ from the defaults."""
    rows = [f"{condition.hint}."] if condition.hint else []
    if figures := condition.model_dump(exclude_defaults=True, exclude={"hint"}):
        rows.append(f"Its figures in a gear file: {summary(figures)}")
    return rows


def spell_summary(brackets: str) -> str:
    """Write the text of a spell's brackets for a reader: without `spell`, and led by `by hand` if it is `manual`."""
    items = [item for item in split_parts(brackets) if item != "spell"]
    if _BY_HAND in items:
        items.remove(_BY_HAND)
        items.insert(0, "by hand")
    return ", ".join(items)


def _spell_rows(name: str, spells: dict[str, str], catalogue: Catalogue) -> list[str]:
    """Write a spell as lines to show: its figures, whether the bot runs it, any condition, and how to take it."""
    rows = [spell_summary(spells[name])]
    if _BY_HAND in split_parts(spells[name]):
        rows.append("/act spends what it costs and keeps any concentration. The table decides what it does.")
    if condition := given_by(name, catalogue.conditions):
        rows.append(f"Its condition is {condition}: {catalogue.conditions[condition].hint}.")
    rows.append(f"To put it on a sheet: /sheet change: {name} (spell)")
    return rows


def _without_blanks(value: Any) -> Any:
    """Turn a model into plain data, without the figures that are empty both here and by default."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        usual = {name: field.get_default(call_default_factory=True) for name, field in fields.items()}
        return {name: _without_blanks(item) for name, item in value if item or item != usual[name]}
    return [_without_blanks(item) for item in value] if isinstance(value, list) else value


def _in_average_hands(rules: AnyRuleset, catalogue: Catalogue, weapon: str) -> str | None:
    """Return the game's one-line hint on a weapon, as an average combatant would have it. None if it gives none."""
    sheet = rules.sheets.read_parts("", [weapon], catalogue).sheet
    who = rules.combatant_model(id=1, name="", side=PARTY, sheet=sheet)
    scene = Scene(rules.encounter_model(rules=rules.key, name="", referees=[], combatants=[who]), rules, catalogue)
    return rules.combat.weapons(scene, who).get(weapon)


def summary(value: Any) -> str:
    """Write an entry's figures on one line: `category pistol, damage 2d6, laser`."""
    if isinstance(value, dict):
        return ", ".join(_figure(name, item) for name, item in value.items() if item != [])
    if isinstance(value, list):
        is_nested = any(isinstance(item, dict | list) for item in value)
        divider = "; " if is_nested else "/"
        return divider.join(map(summary, value))
    return f"{value:.10g}" if isinstance(value, float) else as_text(value)


def _figure(name: str, value: Any) -> str:
    """Write a figure as its label and value, or as the label alone if the value is True."""
    label = name.replace("_", " ")
    return label if value is True else f"{label} {summary(value)}"
