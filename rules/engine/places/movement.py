"""How far a combatant gets on foot. The figures come from `[map]` in a ruleset's data."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from rules.engine.catalogue import C
from rules.engine.state import Combatant, S, V

if TYPE_CHECKING:
    from rules.engine.play import Play
    from rules.engine.scene import Scene

RUNNING = "running"


@dataclass(slots=True)
class Pace:
    """How fast a combatant moves on foot, and at what cost.

    A stride is as far as one payment takes them. Where moving is free, they have one stride a round.
    """

    walk: float  # Metres in a stride.
    run: float
    cost: int = 0  # What a stride costs, in the units of the ruleset's `Allowance`.
    strides: int = 1  # The most in a round.
    verb: str = ""  # Said in place of `moves` and `runs`, such as `crawls`.
    manner: str = ""  # Words for the report on how they move: `at half speed`.

    def stride(self, *, running: bool) -> float:
        """Return the metres in one stride, at a run or at a walk."""
        return self.run if running else self.walk

    def price(self, metres: float, *, running: bool) -> int:
        """Return what going so far costs, in the units of the game's `Allowance`.

        A part of a stride costs a whole one.
        """
        return self.cost * math.ceil(metres / self.stride(running=running) - 1e-6)


class Movement(Generic[S, V, C]):
    """A ruleset's rules for moving on foot. It overrides these where a sheet or a step of the round matters."""

    def pace(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> Pace:
        """Return a combatant's speeds as they are now. An override must keep both walk and run above 0.

        By default they are the catalogue's figures, slowed by the worst of the combatant's lasting effects.
        """
        figures = scene.catalogue.map
        slowest = 1.0
        if lasting := scene.lasting(who):
            slowest = min((share for word, share in figures.slowed.items() if word in lasting), default=1)
        run = figures.run or figures.walk
        return Pace(figures.walk * slowest, run * slowest, figures.cost, figures.strides)

    def held(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> str | None:
        """Say why a combatant cannot move at all, in words that follow `Mara is`, or return None if they can.

        By default all can.
        """
        return None

    def breaches(self, scene: "Scene[S, V, C]", who: Combatant[S], *, running: bool) -> list[str]:
        """List, as sentences, the rules that a move would bend, other than its length. By default there are none."""
        return []

    def moved(self, play: "Play[S, V, C]", who: Combatant[S], *, running: bool) -> None:
        """A hook for what goes with a move that has been made, such as losing an aim. By default it does nothing."""


def forget_moves(play: "Play[S, V, C]") -> None:
    """Reset how far everybody has moved, as a round ends, and clear older marks from the map.

    This round's trails, blast and last shot stay for one more.
    """
    for piece in play.pieces:
        if piece.moved:
            piece.moved = 0
            piece.ran = False
        elif piece.trail:
            piece.trail = None
    if board := play.encounter.map:
        if board.blast and board.blast.clock < play.clock:
            board.blast = None
        if board.shot and board.shot.clock < play.clock:
            board.shot = None
