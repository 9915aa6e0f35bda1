"""Fog: what the players' combatants have seen of the map, and which of the referee's pieces they have found."""

import math
from collections.abc import Iterable, Iterator

from rules.engine.hiding import reveal
from rules.engine.numbering import renumber
from rules.engine.options import FOG
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant, Piece
from rules.space.drawing import opened_along
from rules.space.layout import Layout, layout_of
from rules.space.model import WALL
from rules.space.paths import Route
from rules.space.squares import Square
from rules.text.names import listed

_LOOKS = 4  # On a long move, so many squares of the way are looked around from, besides the last.


def is_foggy(scene: AnyScene) -> bool:
    """Whether the encounter has a map and the option `fog` is on."""
    return scene.encounter.map is not None and bool(scene.option(FOG))


def is_unexplored(scene: AnyScene) -> bool:
    """Whether fog hides a square next to open ground that the players have seen, so that there is more to explore.

    It does not depend on what lies there, so it gives nothing away.
    """
    board = scene.encounter.map
    if not (board and (grid := board.grid) and is_foggy(scene)):
        return False
    seen = board.seen_squares()
    trodden = (square for square in seen if grid.terrain(square) != WALL)
    beyond = (each for x, y in trodden for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    return any(square not in seen and grid.holds(square) for square in beyond)


def shroud(scene: AnyScene, pieces: Iterable[Piece]) -> None:
    """Hide these pieces in the fog until a player's combatant sees them. It does nothing without fog.

    It leaves alone a piece that is hidden already, or that a player runs, rides in or has in sight.
    """
    if not is_foggy(scene):
        return
    eyes = _eyes(scene)
    ridden = {who.vehicle for who in scene.combatants if who.controller is not None}
    for piece in pieces:
        played = piece.id in ridden or (isinstance(piece, Combatant) and piece.controller is not None)
        if not (piece.hidden or played or _is_seen(scene, eyes, piece)):
            piece.hidden = True
            piece.fogged = True


def cut_short(scene: AnyScene, who: AnyCombatant, route: Route) -> Route | None:
    """Return a player's route as far as the first free square from which a piece in the fog can be seen.

    It is None if there is none before the route's end, if fog is off, or if no player runs the combatant.
    """
    if not (is_foggy(scene) and who.controller is not None):
        return None
    unfound = {square for piece in scene.pieces if piece.fogged and (square := scene.space.square(piece))}
    if not unfound:
        return None
    taken = {square for _, square in scene.space.standing()}
    for count, square, layout in _along(scene, route):
        if square != route.end and square not in taken and any(layout.sees(square, other) for other in unfound):
            return route.first(count + 1)
    return None


def explore(play: AnyPlay, who: AnyCombatant, route: Route) -> None:
    """Lift the fog from what a player's combatant sees from a few squares along a route.

    It does nothing without fog, or for the referee's combatants.
    """
    board = play.encounter.map
    if not (board and is_foggy(play) and who.controller is not None):
        return
    every = math.ceil(len(route.squares) / _LOOKS)
    for count, square, layout in _along(play, route):
        if count % every == 0:
            board.see_bits(layout.bits_seen_from(square))


def _along(scene: AnyScene, route: Route) -> Iterator[tuple[int, Square, Layout]]:
    """Yield each step of a route: its number from 1, its square, and the layout once the doors so far are open.

    It yields nothing on a map with no grid.
    """
    layout = scene.space.layout
    for count, square in enumerate(route.squares[1:], 1):
        if layout.grid is None:
            return
        grid = opened_along(layout.grid, route.squares[count - 1 : count + 1])
        if grid is not layout.grid:
            layout = layout_of(grid)
        yield count, square, layout


def look_around(play: AnyPlay) -> None:
    """Lift the fog from what the players' combatants can see, and reveal and announce the pieces that they have found.

    It runs after each request. A found piece may trade numbers with a hidden namesake, and loses this round's turn if
    it has spent an action already. A piece that a player now runs is revealed wherever it is, and if fog has been
    turned off, so is every piece that the fog hid.
    """
    board = play.encounter.map
    eyes = _eyes(play) if is_foggy(play) else None
    if board:
        for eye in eyes or ():
            board.see_bits(play.space.layout.bits_seen_from(eye))
    found = []
    in_fog = [piece for piece in play.pieces if piece.fogged]
    for piece in in_fog:
        if eyes is None or play.owner(piece) is not None or _is_seen(play, eyes, piece):
            found.append(piece)
            reveal(play, piece)
            if board and (square := play.space.square(piece)):
                board.see([square])
    if found:
        renumber(play, found)
        shown = []
        for piece in found:
            where = play.space.where(piece)
            shown.append(f"{piece.name} at {where}" if where else piece.name)
        play.about().headline(f"In sight: {listed(shown, most=6)}")


def _eyes(scene: AnyScene) -> set[Square]:
    """Return the squares from which players see: those of their combatants who have not fallen."""
    watching = (who for who in scene.combatants if who.controller is not None and not scene.health(who).fallen)
    return set(filter(None, map(scene.space.square, watching)))


def _is_seen(scene: AnyScene, eyes: set[Square], piece: Piece) -> bool:
    """Whether the piece is on the map and in line of sight from any of the squares `eyes`."""
    square = scene.space.square(piece)
    return square is not None and any(scene.space.layout.sees(eye, square) for eye in eyes)
