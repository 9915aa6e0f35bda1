"""The catalogue's pages and cards, and what a change to it did."""

from collections.abc import Iterator
from typing import Any

from cogs.draw.message import Message, Press, page_of
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, pages, size
from rules.engine.catalogue import GEAR_KINDS
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.changes import GearChange
from rules.files.gear.listing import HOUSE_KINDS, SPELLS, GearIndex, spell_summary, summary
from rules.files.gear.overlay import CONDITIONS, OPTIONS, TABLES, WORDS, Key
from rules.text.names import counted, listed
from rules.views.status import Card

_OWN = "⭐"
_OURS = "🏠"
_KEY = f"-# {_OWN} this server's own · {_OURS} our house ruling · /gear show has every figure"
_ROW = 130  # The most characters of figures in a row.
_NAMES = 1000  # Characters in a run of names, so that a page can end between two runs.


def list_message(index: GearIndex, kind: str, page: int = 0) -> Message:
    """Draw a page of the catalogue: one kind with its main figures, or with no kind every name."""
    head = f"### {escaped(index.rules.title)}: {kind or 'gear and tables'}\n{_KEY}"
    rows = _rows_with_figures(index, kind) if kind else _names(index)
    press = Press("gear-page", number=page, detail=f"{index.rules.key} {kind}".strip())
    return page_of(press, head, pages(rows, CONTENT - size(head) - 30))


def _own_first(index: GearIndex, kind: str) -> list[Key]:
    """List the keys of one kind of gear, with the server's own before the shipped ones."""
    return sorted((Key(kind, name) for name in index.shown[kind]), key=lambda key: not index.is_own(key))


def _names(index: GearIndex) -> Iterator[str]:
    """Yield a heading for each kind of gear, then runs of its names, the server's own marked and first."""
    for kind in index.shown:
        yield bold(kind.capitalize()) + (f" {_OURS}" if kind in HOUSE_KINDS else "")
        names = []
        for key in _own_first(index, kind):
            mark = f"{_OWN}\u00a0" if index.is_own(key) else ""
            names.append(mark + escaped(key.name))
        yield from (run.replace("\n", ", ") for run in pages(names, _NAMES))


def _rows_with_figures(index: GearIndex, kind: str) -> Iterator[str]:
    """Yield a Markdown row for each entry of one kind, with its name and figures. The server's own come first."""
    entries = index.shown[kind]
    for key in _own_first(index, kind):
        mark = f"{_OURS} " if kind in HOUSE_KINDS else ""
        if index.is_own(key):
            mark = f"{_OWN} "
        figures = _in_brief(kind, entries[key.name])
        yield f"{mark}{bold(escaped(key.name))} {escaped(clipped(figures, _ROW))}"


def _in_brief(kind: str, entry: Any) -> str:
    """Write an entry of this kind on one line: its figures, or for a condition its hint if it has one."""
    if kind == WORDS:
        return f"{entry:+}"
    if kind == SPELLS:
        return spell_summary(entry)
    if kind == CONDITIONS and entry.get("hint"):
        return str(entry["hint"])
    return summary(entry)


def entry_message(card: Card) -> Message:
    """Draw a catalogue entry's card, with as many of its rows as fit and, if some do not, a pointer to /gear export."""
    rows = [bold(escaped(card.title)), *map(escaped, card.rows)]
    notice = "-# /gear export has the rest."
    shown = fitting(rows, CONTENT - len(notice))
    return Message("\n".join(shown if shown == rows else [*shown, notice]))


def outcome_message(rules: AnyRuleset, outcome: GearChange, passed_over: list[str]) -> Message:
    """Draw what an import or a deletion did to the server's gear, with notes on when the changes take hold.

    `passed_over` names the parts of the file that were not read.
    """
    groups = {
        "Added": outcome.added,
        "Changed": outcome.changed,
        "As shipped again": outcome.restored,
        "Deleted": outcome.deleted,
    }
    keys = [key for group in groups.values() for key in group]
    state = "updated" if keys else "unchanged"
    rows = [bold(f"{escaped(rules.title)}: this server's gear is {state}")]
    for verb, group in groups.items():
        if group:
            names = listed([key.name for key in group], most=8)
            rows.append(f"{verb}: {escaped(names)}")
    notes = [f"Unchanged: {counted(outcome.unchanged, 'item')}."] if outcome.unchanged else []
    if passed_over:
        notes.append(f"Not read: {listed(passed_over)}.")
    if any(key.kind in (TABLES, WORDS) for key in keys):
        notes.append("Tables and words hold at once, in open encounters too.")
    if any(key.kind == CONDITIONS for key in keys):
        notes.append("Conditions hold at once, in open encounters too.")
    if any(key.kind == OPTIONS for key in keys):
        notes.append("Options hold in encounters that are opened from now on.")
    if any(key.kind in GEAR_KINDS for key in keys if key not in outcome.added):
        notes.append("Gear that is on a sheet already keeps its figures there.")
    return Message("\n".join([*rows, *(f"-# {escaped(note)}" for note in notes)]))
