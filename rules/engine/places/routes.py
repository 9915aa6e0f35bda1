"""The way that a combatant takes to a destination on the map. It goes by what is known, so it tells no secret."""

import math
from functools import lru_cache

from rules.engine.hiding import lurks
from rules.engine.options import FOG
from rules.engine.orders import Destination
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Piece
from rules.space.layout import Cover
from rules.space.model import LOCKED_DOOR, TERRAIN, WALL, Grid, Map
from rules.space.paths import Route, Squares
from rules.space.squares import Square, ahead, centre, has_name, heading_to, name_of, square_of
from rules.text import limits
from rules.text.refusal import Refusal

_FARTHEST = 2 * limits.MAP_SIDE  # Squares in one move. Only an open map has more.
_LOOKED_OVER = 30  # Squares, at most, when looking for cover or a way out.
_FOES_WEIGHED = 8  # The nearest, when looking for cover or a way out.


class Walker:
    """Finds routes for one combatant on the map, past whatever the viewer knows to be in the way."""

    def __init__(self, scene: AnyScene, who: AnyCombatant, viewer: Viewer) -> None:
        """Prepare to find routes for a combatant who is on foot on the map, using only what the viewer knows.

        A route may pass through a friend but not a foe, and a player's keeps out of the fog.
        """
        assert scene.encounter.map is not None
        assert who.at is not None
        self.scene = scene
        self.who = who
        self.viewer = viewer
        self.map = scene.encounter.map
        self.start = square_of(who.at)
        self.paths = scene.paths
        # Everybody sees the way that an unhidden combatant takes, so it must not bend round the hidden.
        known = scene.space.standing(viewer if who.hidden else PUBLIC)
        self._others = [
            (other, square) for other, square in known if other is not who and (lurks(who) or not lurks(other))
        ]
        if not viewer.referee:
            self._others = [(other, at) for other, at in self._others if not scene.space.is_dark(viewer, at)]
        solid = [] if self.map.crowds else self._others
        # A route may pass through a square that is only taken, but not end there. It cannot enter a barred one.
        self.taken = frozenset(square for _, square in solid)
        self.barred = frozenset(square for other, square in solid if other.side != who.side)
        if self.map.grid and scene.option(FOG) and not viewer.referee:
            self.barred |= _dark(self.map.grid, self.map.seen)

    def route(self, to: Destination, metres: float) -> Route:
        """Find the route to a destination, or refuse. `metres` bounds a move that has no fixed end."""
        limit = min(self.map.squares_in(metres), _FARTHEST)
        if to.square:
            # With metres, it was asked for as `6 m north`, and any part of the way will do.
            return self._to_square(to.square if to.metres is None else self._short_of_the_dark(to.square, metres))
        if to.piece and to.manner == "beside":
            return self.beside(to.piece)
        if to.piece:
            return self._toward(to.piece).cut(limit, self.taken)
        limit = min(limit, _LOOKED_OVER)
        return self._to_square(self._in_cover(limit) if to.manner == "cover" else self._farthest_from_foes(limit))

    def reach(self, metres: float) -> dict[Square, float]:
        """Map each free square within `metres` on foot to the metres that it takes, nearest first.

        The walker's own square is left out.
        """
        costs = self.paths.within(self.start, min(self.map.squares_in(metres), limits.MAP_SIDE), self.barred)
        return {square: cost * self.map.scale for square, cost in costs.items() if cost and square not in self.taken}

    def beside(self, piece: Piece) -> Route:
        """Find the route to a free square next to a piece, or refuse.

        Where squares are large enough to share, it goes to the piece's own.
        """
        there = self._square_of(piece)
        self._require_near(there, piece.name)
        if self.map.crowds:
            route = self.paths.to(self.start, there, self.barred)
        else:
            route = self.paths.beside(self.start, there, self.barred, self.taken)
        if route is None:
            raise Refusal(f"{self.who.name} has no way to a free square next to {piece.name}.")
        return route

    def _toward(self, piece: Piece) -> Route:
        """Find the route up to a piece or, if others block the way, as far along it as is clear.

        Refuses if there is no way at all.
        """
        there = self._square_of(piece)
        if math.dist(self.start, there) > _FARTHEST:
            there = square_of(ahead(centre(self.start), heading_to(self.start, there), _FARTHEST))
        elif self.map.crowds and (route := self.paths.to(self.start, there, self.barred)):
            return route
        route = self.paths.beside(self.start, there, self.barred, self.taken)
        route = route or self.paths.to(self.start, there, self.barred - self.taken)
        if not route:
            raise Refusal(f"{self.who.name} has no way to {piece.name}.")
        for count, square in enumerate(route.squares[1:], 1):
            if square in self.barred:
                return route.first(count)
        return route

    def _short_of_the_dark(self, end: Square, metres: float) -> Square:
        """Return `end` if the viewer has seen it, and otherwise the square nearest to it within `metres` on foot.

        If no square is nearer than the start, it returns `end`, which the caller then refuses.
        """
        if not self.scene.space.is_dark(self.viewer, end):
            return end
        best = min([self.start, *self.reach(metres)], key=lambda square: math.dist(square, end))
        return end if best == self.start else best

    def _to_square(self, square: Square) -> Route:
        """Find the route to a square, or refuse if it is taken, unknown or cannot be reached."""
        space = self.scene.space
        require_ground(self.scene, self.viewer, square)
        self._require_near(square, space.name(square))
        if square in self.taken:
            holder = next(other for other, there in self._others if there == square)
            raise Refusal(f"{holder.name} stands at {space.name(square)}. Choose a free square, or name them.")
        if (route := self.paths.to(self.start, square, self.barred)) is None:
            way = "known way" if self.scene.option(FOG) and not self.viewer.referee else "way"
            raise Refusal(f"{self.who.name} has no {way} to {space.name(square)}: a wall, locked door or foe bars it.")
        return route

    def _in_cover(self, limit: float) -> Square:
        """Find the square that is sheltered from the most foes, yet seen through cover by one. The nearest wins a tie.

        Refuses if the walker knows of no foe, if there is no such square within `limit` squares' walk, or if they are
        on it already.
        """
        layout = self.scene.space.layout
        foes = self._foes()

        def shelter(square: Square) -> int:
            """Count the foes who have no clear shot at a square. It is 0 unless one sees it, and only through cover."""
            covers = [layout.cover(foe, square) for foe in foes if layout.sees(foe, square)]
            return len(foes) - covers.count(Cover.NONE) if any(covers) else 0

        best = max([self.start, *self.reach(limit * self.map.scale)], key=shelter)
        if not shelter(best):
            raise Refusal(f"There is no cover within {self.who.name}'s reach. Name a square, or move away.")
        if best == self.start:
            raise Refusal(f"{self.who.name} has the best cover within reach already.")
        return best

    def _farthest_from_foes(self, limit: float) -> Square:
        """Find the square within `limit` squares' walk that is farthest from its nearest foe.

        Refuses if the walker is on it already, or knows of no foe on the map.
        """
        foes = self._foes()
        squares = [self.start, *self.reach(limit * self.map.scale)]
        best = max(squares, key=lambda square: min(math.dist(square, foe) for foe in foes))
        if best == self.start:
            raise Refusal(f"{self.who.name} can get no farther away. Name a square.")
        return best

    def _foes(self) -> list[Square]:
        """List the squares of the nearest few foes whom the walker knows of, nearest first.

        Refuses if there are none.
        """
        space = self.scene.space
        side = self.who.side
        riders = (who for who in self.scene.combatants if who.vehicle and not who.hidden and self.scene.is_able(who))
        pieces = [*(other for other, _ in self._others), *(who for who in riders if space.shows(self.viewer, who))]
        foes = [square for who in pieces if who.side != side and (square := space.square(who))]
        if not foes:
            raise Refusal(f"{self.who.name} knows of no foe on the map. Name a square.")
        return sorted(foes, key=lambda foe: math.dist(foe, self.start))[:_FOES_WEIGHED]

    def _square_of(self, piece: Piece) -> Square:
        """Return a piece's square. Refuses if the map does not show it to the viewer, or it has no place."""
        require_shown(self.scene, self.viewer, piece)
        if (square := self.scene.space.square(piece)) is None:
            raise Refusal(f"{piece.name} has no place on the map. The referee gives one with /map place.")
        return square

    def _require_near(self, square: Square, name: str) -> None:
        """Refuse a destination that is too many squares from the start for one move."""
        if math.dist(self.start, square) > _FARTHEST:
            raise Refusal(f"{name} is over {_FARTHEST} squares away, too far for one move.")


def require_on_map(board: Map, square: Square) -> None:
    """Refuse a square that is outside the map's grid. Open ground has no outside."""
    if (grid := board.grid) and not grid.holds(square):
        what = name_of(square) if has_name(square) else "That"
        raise Refusal(f"{what} is off the map, which runs from A1 to {name_of((grid.width - 1, grid.height - 1))}.")


def require_known(scene: AnyScene, viewer: Viewer, square: Square) -> None:
    """Refuse a square that is off the map, or still in the fog for this viewer."""
    assert scene.encounter.map is not None
    require_on_map(scene.encounter.map, square)
    if scene.space.is_dark(viewer, square):
        raise Refusal(f"Nobody has seen {name_of(square)} yet. Choose a square that the map shows, or open a door.")


def require_ground(scene: AnyScene, viewer: Viewer, square: Square) -> None:
    """Refuse a square that is a wall or a locked door, is off the map, or is still in the fog for this viewer."""
    require_known(scene, viewer, square)
    if (terrain := scene.space.layout.terrain(square)) in (WALL, LOCKED_DOOR):
        raise Refusal(f"{name_of(square)} is a {TERRAIN[terrain]}. Choose another square.")


def require_shown(scene: AnyScene, viewer: Viewer, piece: Piece) -> None:
    """Refuse a piece that the viewer knows of, but that stands in the fog. Referees and its own player always pass."""
    if scene.sees(viewer, piece) and not scene.space.shows(viewer, piece):
        raise Refusal(f"{piece.name} is somewhere that nobody has seen yet.")


@lru_cache(maxsize=8)
def _dark(grid: Grid, seen: str) -> Squares:
    """Return the grid's squares that are not in `seen`, a map's stored record of what players have seen."""
    return frozenset(grid.squares()) - Map(grid=grid, seen=seen).seen_squares()
