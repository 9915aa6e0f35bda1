"""How long one request may go on playing turns. The rules have no clock, so whoever calls them supplies one."""

from collections.abc import Callable


class Patience:
    """Says whether the autopilot may play one more combatant. Once it has said no, it always does."""

    def __init__(self, is_time_up: Callable[[], bool] | None = None) -> None:
        """Make a patience that runs out once `is_time_up` returns True. With None, it never does."""
        self._is_time_up = is_time_up
        self.has_run_out = False

    def allows_more(self) -> bool:
        """Whether there is still time to play another combatant. With no `is_time_up` there always is.

        Once the time is up it sets `has_run_out`, and the answer stays False.
        """
        if self._is_time_up and not self.has_run_out:
            self.has_run_out = self._is_time_up()
        return not self.has_run_out
