"""When a forecast has been run often enough."""

from rules.odds.tally import Tally

MARGIN = 0.03
MOST_RUNS = 1_200  # An even fight, which is the slowest to settle, reaches the margin before this.
_ENDINGS = ("won", "all down", "stalemate")


def is_sharp(tally: Tally, margin: float = MARGIN) -> bool:
    """Whether the chance of each ending that the runs have shown is known within the margin.

    False if there is none yet.
    """
    endings = [event for event in tally.events if event.kind in _ENDINGS]
    return bool(endings) and all(tally.chance(event.kind, event.subject).margin <= margin for event in endings)
