"""What an encounter that is opened in a thread takes from that of its channel."""

from rules.engine.options import AUTOPILOT
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene


def take_after(parent: AnyScene, scene: AnyScene, report: Report, user: int) -> None:
    """Give a thread's new encounter its parent channel's options, clock, range and absences.

    The opening report's notes are replaced by one that says so, with a button to bring the party. Does nothing if their
    rules differ. A range that is set already stays, and only a referee inherits `autopilot`.
    """
    if scene.rules is not parent.rules:
        return
    old = parent.encounter
    new = scene.encounter
    new.options = dict(old.options)
    if not parent.viewer(user).referee:
        new.options.pop(AUTOPILOT.name, None)  # It may name a side that is hidden.
    new.clock = old.clock
    new.away = [absence.model_copy() for absence in old.away]
    if new.range is None:
        new.range = old.range
    report.lines[1:] = [Line("note", "It has the options, the clock and the absences of this thread's channel.")]
    report.offers = "bring"
