"""How far apart things are. Every question of distance is asked here, through `scene.space`."""

from typing import TYPE_CHECKING

from rules.engine.orders import AnyOrder, AnyTarget
from rules.engine.state import Piece
from rules.engine.words import Situation

if TYPE_CHECKING:
    from rules.engine.scene import AnyScene


class Space:
    def __init__(self, scene: "AnyScene") -> None:
        self._scene = scene

    def between(self, one: Piece, other: Piece | None) -> float:
        """The pair's range, else the encounter's."""
        encounter = self._scene.encounter
        default = encounter.range if encounter.range is not None else self._scene.rules.default_range or 0
        return encounter.ranges.get(pair_key(one, other), default) if other else default

    def range_to(self, order: AnyOrder, target: Piece | None) -> float:
        """The range for one action: a typed one wins."""
        return order.range if order.range is not None else self.between(order.actor, target)

    def around(self, order: AnyOrder, target: AnyTarget) -> Situation:
        """The words that hold at the target of an attack, such as its cover. Typed words win."""
        return self._scene.lasting(target.piece) | order.situation

    def set_range(self, one: Piece, other: Piece, metres: float) -> None:
        self._scene.encounter.ranges[pair_key(one, other)] = metres


def pair_key(one: Piece, other: Piece) -> str:
    return f"{min(one.id, other.id)}-{max(one.id, other.id)}"
