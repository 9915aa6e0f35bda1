"""Going back or forward to a stored state."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.report import PUBLIC, Line, Report, Viewer
from rules.engine.scene import AnyScene
from rules.requests.base import turn_number
from rules.views.order import call_for


def restore(current: AnyScene, restored: AnyScene, crossed: Iterable[Report], verb: str) -> Report:
    """Prepare a stored state to replace the current one in an undo or redo, and return the report of that.

    `restored` is changed in place: it keeps the present absences, no id is used again, and attacks that wait again get
    new ids, so that their old buttons stay dead.

    The report has a headline, such as `Undone: ...`, for each of the `crossed` actions; `verb` is its first word. It is
    private if players can read none of it, and asks for answers if any attack waits. If the turn differs, it calls
    whoever is now to act.
    """
    encounter = restored.encounter
    encounter.serial = max(encounter.serial, current.encounter.serial)
    encounter.away = current.encounter.away  # Who is away is no part of any action.
    # An attack that waits again gets a new id, so that the buttons which answered it stay dead.
    if encounter.waiting != current.encounter.waiting:
        for waiting in encounter.waiting:
            waiting.id = encounter.next_serial()
    report = Report([line for each in crossed for line in _summary(each, verb)], asks=bool(encounter.waiting))
    report.private = not report.seen_by(PUBLIC)
    if turn_number(restored) != turn_number(current):
        report.call = call_for(restored)
    return report


def _summary(report: Report, verb: str) -> list[Line]:
    """Return the headlines, one for the referees and one for the players, that say which action was undone or redone.

    Each is `verb` and the first headline that its audience heard at the time. If they heard none, the referees and the
    action's owner read `a private action`, and other players nothing.
    """
    report = Report(report.lines[report.undoable_from :])
    lines = []
    for referee in (True, False):
        seen = [line for line in report.seen_by(Viewer(referee=referee)) if line.kind == "headline"]
        if seen:
            more = f", and {len(seen) - 1} more" if len(seen) > 1 else ""
            text = f"{verb}: {seen[0].text}{more}"
            owners = [] if seen[0].owner is None else [seen[0].owner]
            lines.append(
                Line("headline", text, tone="undo", referees=referee, players=not referee, quoted_owners=owners)
            )
    unnamed = Line("headline", f"{verb}: a private action", tone="undo", players=False, quoted_owners=[])
    if not any(line.referees for line in lines):
        lines.append(unnamed)
    if not any(line.players for line in lines):
        owner = next((line.owner for line in report.lines if line.owner is not None), None)
        lines.append(replace(unnamed, referees=False, owner=owner))
    return lines
