"""Fog: what the players' combatants have seen of the map, and which of the referee's pieces they have found."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.engine.hiding import reveal
from rules.engine.options import FOG
from rules.engine.state import AnyCombatant, Combatant, Piece
from rules.space.drawing import opened_along
from rules.space.layout import layout_of
from rules.space.model import WALL
from rules.space.paths import Route
from rules.space.squares import Square
from rules.text.names import listed

if TYPE_CHECKING:
    from rules.engine.play import AnyPlay
    from rules.engine.scene import AnyScene

_LOOKS = 4  # On a long move, so many squares of the way are looked around from, besides the last.


def is_foggy(scene: "AnyScene") -> bool:
    return scene.encounter.map is not None and bool(scene.option(FOG))


def is_unexplored(scene: "AnyScene") -> bool:
    """Whether the players know of a way on into the dark. What lies there makes no difference, so it tells nothing."""
    board = scene.encounter.map
    if not (board and (grid := board.grid) and is_foggy(scene)):
        return False
    seen = board.seen_squares()
    trodden = (square for square in seen if grid.terrain(square) != WALL)
    beyond = (each for x, y in trodden for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    return any(square not in seen and grid.holds(square) for square in beyond)


def shroud(scene: "AnyScene", pieces: Iterable[Piece]) -> None:
    """In fog, hide those that no player runs or has in sight, until one does."""
    if not is_foggy(scene):
        return
    eyes = _eyes(scene)
    ridden = {who.vehicle for who in scene.combatants if who.controller is not None}
    for piece in pieces:
        played = piece.id in ridden or (isinstance(piece, Combatant) and piece.controller is not None)
        if not (piece.hidden or played or _is_seen(scene, eyes, piece)):
            piece.hidden = piece.fogged = True


def explore(play: "AnyPlay", who: AnyCombatant, route: Route, *, wary: bool) -> Route:
    """Look around on the way. For the `wary`, the route is cut short where somebody comes into sight."""
    board = play.encounter.map
    if not (board and board.grid and is_foggy(play)) or who.controller is None:
        return route
    lurking = {square for piece in play.pieces if wary and piece.fogged and (square := play.space.square(piece))}
    taken = {square for _, square in play.space.standing()}
    every, layout = -(-len(route.squares) // _LOOKS), play.space.layout
    for count, square in enumerate(route.squares[1:], 1):
        if layout.grid and (grid := opened_along(layout.grid, route.squares[count - 1 : count + 1])) is not layout.grid:
            layout = layout_of(grid)
        if count % every == 0:
            board.see_bits(layout.bits_seen_from(square))
        if square not in taken and any(layout.sees(square, other) for other in lurking):
            return route.first(count + 1)
    return route


def settle(play: "AnyPlay") -> None:
    """After a request: note what is in sight, and announce whoever has been found."""
    board, eyes = play.encounter.map, _eyes(play) if is_foggy(play) else None
    if board:
        for eye in eyes or ():
            board.see_bits(play.space.layout.bits_seen_from(eye))
    found = []
    for piece in (piece for piece in play.pieces if piece.fogged):
        if eyes is None or play.owner(piece) is not None or _is_seen(play, eyes, piece):
            found.append(piece)
            reveal(play, piece)
            if board and (square := play.space.square(piece)):
                board.see([square])
    if found:
        shown = [" at ".join(filter(None, (piece.name, play.space.where(piece)))) for piece in found]
        play.about().headline(f"In sight: {listed(shown, most=6)}")


def _eyes(scene: "AnyScene") -> set[Square]:
    watching = (who for who in scene.combatants if who.controller is not None and not scene.health(who).fallen)
    return set(filter(None, map(scene.space.square, watching)))


def _is_seen(scene: "AnyScene", eyes: set[Square], piece: Piece) -> bool:
    square = scene.space.square(piece)
    return square is not None and any(scene.space.layout.sees(eye, square) for eye in eyes)
