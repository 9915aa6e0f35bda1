"""How long an interaction has waited, on a host whose clock may be wrong or may jump."""

from math import inf

_ALLOWED = 3.0  # Seconds in which Discord takes a first answer.
_PROMPT = 1.0  # An interaction younger than this, in seconds, is prompt.
_TRUSTED = 60.0  # Seconds for which a prompt interaction is taken as proof that our clock is right.


class Lateness:
    """Estimates how old an interaction is.

    Discord stamps each interaction by its own clock. The quickest to arrive shows how far ours is from that.
    """

    def __init__(self, doubtful: float) -> None:
        self._doubtful = doubtful  # The age, in seconds, from which an interaction may have expired.
        self._offset = 0.0  # How far our clock is ahead of Discord's.
        self._vouched_at = -inf  # When that offset was last borne out.

    def age(self, stamped: float, now: float) -> float | None:
        """Return the seconds since an interaction was sent, or None if it may have expired.

        `stamped` is by Discord's clock, and `now` by ours. None means that they differ, either way, by the `doubtful`
        limit or more; with an infinite limit the age is always 0. A prompt interaction also corrects the estimate of
        how far off our clock is.
        """
        if self._doubtful == inf:
            return 0
        age = now - stamped - self._offset
        if abs(age) >= self._doubtful:
            return None
        if age < _PROMPT:
            self._offset = min(self._offset, now - stamped)
            self._vouched_at = now
        return max(age, 0)

    def proved_alive(self, stamped: float, now: float) -> None:
        """Note that Discord accepted an answer to an interaction that looked expired.

        Unless it can have been merely slow, our clock is at fault, and the offset is corrected.
        """
        merely_slow = 0 < now - stamped - self._offset < _ALLOWED and now - self._vouched_at < _TRUSTED
        if not merely_slow:
            self._offset = now - stamped
            self._vouched_at = now
