"""One viewer's outlook on a scene: what they may be told, and what they must assume."""

from dataclasses import replace
from typing import Any

from rules.choices.known import known_scene
from rules.engine.orders import AnyOrder
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Piece
from rules.lazy import cached_property

REFEREE = Viewer(referee=True)


def viewer_for(who: AnyCombatant) -> Viewer:
    """Return the viewer who runs a combatant: its player, or else the referee."""
    return REFEREE if who.controller is None else Viewer(who.controller)


class Outlook:
    """A scene with those who look at it.

    `viewer` gives the orders and weighs them. `reader` sees the result, so it may name only what they know of.
    """

    def __init__(self, scene: AnyScene, viewer: Viewer, reader: Viewer | None = None) -> None:
        """Look at a scene as `viewer`. The `reader` is the viewer too, unless another is given."""
        self.scene = scene
        self.viewer = viewer
        self.reader = reader or viewer

    @cached_property
    def known(self) -> AnyScene:
        """The scene as the viewer knows it."""
        return known_scene(self.scene, self.viewer)


def order_in(scene: AnyScene, order: AnyOrder) -> AnyOrder:
    """Return a copy of an order that refers to the pieces of `scene`, which is a copy of the order's own scene.

    Each piece is found there by its id.
    """
    pieces: dict[int, Any] = {piece.id: piece for piece in scene.pieces}

    def twin(piece: Piece | None) -> Any:
        """Return the scene's piece that has the same id as this one, or None for None."""
        return pieces[piece.id] if piece else None

    targets = [replace(each, combatant=twin(each.combatant), vehicle=twin(each.vehicle)) for each in order.targets]
    destination = order.destination
    if destination:
        destination = replace(destination, piece=twin(destination.piece))
    return replace(
        order,
        actor=twin(order.actor),
        targets=targets,
        against=twin(order.against),
        vehicle=twin(order.vehicle),
        destination=destination,
    )
