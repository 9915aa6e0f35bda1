"""An open roll, for the encounter's log."""

from rules.engine.play import AnyPlay
from rules.requests.base import Request


class OpenRoll(Request):
    """Write a `/roll` into the log. Its dice are thrown already, since `/roll` works the same with no encounter."""

    undoable = False

    shown: str

    def run(self, play: AnyPlay) -> None:
        """Put a roll that has been made already into the report, as one headline. Nothing else changes."""
        play.about().headline("Roll: " + " · ".join(self.shown.splitlines()))
