"""The catalogue's pages and cards, and what a change to it did."""

from collections.abc import Iterator

from cogs.draw.message import Message, Press, page_of
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, pages, size
from rules.engine.catalogue import GEAR_KINDS
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.changes import GearChange
from rules.files.gear.listing import HOUSE_KINDS, GearIndex, summary
from rules.files.gear.overlay import CONDITIONS, OPTIONS, TABLES, WORDS, Key
from rules.text.names import counted, listed
from rules.views.status import Card

_OWN, _OURS = "⭐", "🏠"
_KEY = f"-# {_OWN} this server's own · {_OURS} our house ruling · /gear show has every figure"
_ROW = 130
_NAMES = 1000  # Characters in a run of names, so that a page can end between two runs.


def list_message(shelf: GearIndex, kind: str, page: int = 0) -> Message:
    """Draw a page of the catalogue: one kind with its main figures, or with no kind every name."""
    head = f"### {escaped(shelf.rules.title)}: {kind or 'gear and tables'}\n{_KEY}"
    rows = _rows_with_figures(shelf, kind) if kind else _names(shelf)
    press = Press("gear-page", number=page, detail=f"{shelf.rules.key} {kind}".strip())
    return page_of(press, head, pages(rows, CONTENT - size(head) - 30))


def _own_first(shelf: GearIndex, kind: str) -> list[Key]:
    """List the keys of one kind of gear, with the server's own before the shipped ones."""
    return sorted((Key(kind, name) for name in shelf.entries[kind]), key=lambda key: not shelf.is_own(key))


def _names(shelf: GearIndex) -> Iterator[str]:
    """Yield a heading for each kind of gear, then runs of its names, the server's own marked and first."""
    for kind in shelf.entries:
        yield bold(kind.capitalize()) + (f" {_OURS}" if kind in HOUSE_KINDS else "")
        names = [(f"{_OWN}\u00a0" if shelf.is_own(key) else "") + escaped(key.name) for key in _own_first(shelf, kind)]
        yield from (run.replace("\n", ", ") for run in pages(names, _NAMES))


def _rows_with_figures(shelf: GearIndex, kind: str) -> Iterator[str]:
    """Yield a Markdown row for each entry of one kind, with its name and figures. The server's own come first."""
    entries = shelf.entries[kind]
    for key in _own_first(shelf, kind):
        mark = f"{_OURS} " if kind in HOUSE_KINDS else ""
        if shelf.is_own(key):
            mark = f"{_OWN} "
        figures = f"{entries[key.name]:+}" if kind == WORDS else summary(entries[key.name])
        yield f"{mark}{bold(escaped(key.name))} {escaped(clipped(figures, _ROW))}"


def entry_message(card: Card) -> Message:
    """Draw a catalogue entry's card, with as many of its rows as fit."""
    rows = [bold(escaped(card.title)), *map(escaped, card.rows)]
    notice = "-# /gear export has the rest."
    shown = fitting(rows, CONTENT - len(notice))
    return Message("\n".join(shown if shown == rows else [*shown, notice]))


def outcome_message(rules: AnyRuleset, outcome: GearChange, passed_over: list[str]) -> Message:
    """Draw what an import or a deletion did to the server's gear, with any parts of the file that
    were `passed_over`.
    """
    groups = {
        "Added": outcome.added,
        "Changed": outcome.changed,
        "As shipped again": outcome.restored,
        "Deleted": outcome.deleted,
    }
    keys = [key for group in groups.values() for key in group]
    rows = [bold(f"{escaped(rules.title)}: this server's gear {'is updated' if keys else 'is unchanged'}")]
    rows += [
        f"{verb}: {escaped(listed([key.name for key in group], most=8))}" for verb, group in groups.items() if group
    ]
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
