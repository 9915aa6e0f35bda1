"""Making a map, drawing on it, putting pieces on it, and taking it away."""

from functools import partial
from itertools import combinations

from pydantic import ValidationError

from rules.engine import lookup, presence
from rules.engine.places import fog, placing
from rules.engine.places.routes import require_on_map
from rules.engine.places.space import pair_key
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyPiece, Combatant
from rules.requests import offstage
from rules.requests.base import Request
from rules.space import drawing
from rules.space.edges import edges_of
from rules.space.model import DOOR, LOCKED_DOOR, TERRAIN, WALL, Map
from rules.space.rows import bare_grid, read_rows, read_size
from rules.space.squares import name_of, read_squares
from rules.text import limits
from rules.text.names import counted, fold, listed, pick, quoted
from rules.text.refusal import Refusal

OPEN = "open"


def read_scale(scene: AnyScene, typed: str | None) -> float:
    """Read a typed width of a square as metres.

    With nothing typed, it is the ruleset's. Refuses one that is unreadable or out of bounds.
    """
    if not typed:
        return float(scene.catalogue.map.square)
    least, most = limits.MAP_SCALE
    metres = scene.read_distance(typed, in_squares=True)
    if metres is None or not least <= metres <= most:
        raise Refusal(
            f"{quoted(typed)} is no scale. Give a square's width, from {least} m to {most:,} m: 2 m, or 5 ft."
        )
    return metres


def typed_map(scale: float, size: str | None, rows: str | None) -> Map:
    """Make a map from typed rows, or a bare one from a typed size, which may be `open` for a plane with no edges.

    Refuses rows or a size that cannot be read, and a size that the rows contradict.
    """
    if rows is not None:
        grid = read_rows(rows)
        if size and (fold(size) == OPEN or read_size(size) != (grid.width, grid.height)):
            raise Refusal(f"The rows are {grid.width} by {grid.height}, not {quoted(size)}. Leave the size out.")
        return Map(grid=grid, scale=scale)
    if size and fold(size) == OPEN:
        return Map(grid=None, scale=scale)
    width, height = read_size(size or "")
    return Map(grid=bare_grid(width, height), scale=scale)


class NewMap(Request):
    """Lay a map. If it replaces another, nobody keeps their place, and unfound or beaten foes stay behind."""

    referee_only = True
    set_up = True

    map: Map
    notes: tuple[str, ...] = ()  # Notes on the file that the map was read from, to be reported.

    def run(self, play: AnyPlay) -> None:
        """Lay the map in place of any other, put the pieces at its starts under any fog, and tell the referees.

        If there was a map before, foes who have fallen or fled, and anybody whom the players have not found, are left
        behind with it, out of play. The turn ends if that leaves nobody to take it.
        """
        behind = offstage.leave_behind(play, partial(_stays_on_old_map, play))
        board = self.map.model_copy()
        play.encounter.map = board
        _clear_places(play)
        placing.place_at_start(play, play.pieces)
        fog.shroud(play, play.pieces)
        extent = f"{board.grid.width} by {board.grid.height} squares" if board.grid else "open ground, in squares"
        say = play.to_referees()
        title = f"New map, {board.name}" if board.name else "New map"
        say.headline(f"{title}: {extent} of {play.show_distance(board.scale)}")
        for note in self.notes:
            say.note(note)
        if unplaced := [piece.name for piece in play.pieces if not play.space.place(piece)]:
            say.note(f"Not on it yet: {listed(unplaced, most=6)}. Use /map place.")
        offstage.tell_left_behind(play, behind)
        offstage.end_empty_turn(play)


def _stays_on_old_map(scene: AnyScene, piece: AnyPiece) -> bool:
    """Whether a piece is left behind when the map changes: a foe who has fallen or fled, or anybody unfound.

    Foes in sight and on their feet come along, as in a chase, and so do prisoners who have not fallen. It is always
    False if there is no map now.
    """
    if scene.encounter.map is None:
        return False
    has_fled = isinstance(piece, Combatant) and piece.left == "fled" and presence.is_foe(scene, piece)
    return has_fled or presence.is_fallen_foe(scene, piece) or offstage.is_unfound(scene, piece)


class Draw(Request):
    """`/map draw`: draw one kind of terrain on some squares."""

    referee_only = True
    set_up = True

    what: str
    squares: str

    def run(self, play: AnyPlay) -> None:
        """Draw terrain on the named squares, and announce it, with where any new door leads.

        Refuses if there is no map or it is open ground. Also refuses a square off the map, a wall or shut door on top
        of a piece, too many walls or doors, and a drawing that changes nothing.
        """
        board = placing.require_map(play)
        marks = {meaning: mark for mark, meaning in TERRAIN.items()}
        if board.grid is None:
            raise Refusal("An open map has nothing to draw on. Make one that has a size, with /map new.")
        what = pick(self.what, marks, "thing to draw")
        squares = read_squares(self.squares)
        for square in squares:
            require_on_map(board, square)
        try:
            grid = drawing.drawn(board.grid, squares, marks[what])
        except ValidationError:
            raise Refusal(
                f"That would leave over {limits.MAP_WALLS:,} separate walls or {limits.MAP_DOORS} doors."
            ) from None
        for piece in play.pieces:
            there = play.space.square(piece)
            if there and there in squares and grid.terrain(there) in (WALL, DOOR, LOCKED_DOOR):
                raise Refusal(f"{piece.name} is at {name_of(there)}. Move them first, with /map place.")
        if grid == board.grid:
            advice = " To clear a thin wall, name the squares on both its sides." if grid.walls else ""
            raise Refusal(f"The map has {what} there already, so nothing was drawn.{advice}")
        new_doors = grid.doors[len(board.grid.doors) :]
        board.grid = grid
        where = name_of(squares[0]) if len(squares) == 1 else counted(len(squares), "square")
        play.about().headline(f"Drawn: {what}, on {where}")
        if edges := [edge for door in new_doors for edge in edges_of(door.segments)]:
            ways = listed([f"from {name_of(one)} to {name_of(other)}" for one, other in edges], most=6)
            advice = " To choose one wall, name the squares on both its sides." if len(edges) > 1 else ""
            play.about().note(f"It leads {ways}.{advice}")


class PlacePieces(Request):
    """`/map place`: put pieces on squares with no move, bringing back any that were left behind."""

    name: str
    at: str

    def run(self, play: AnyPlay) -> None:
        """Put the named pieces, or the vehicles that carry them, on the squares in `at`, spending no move.

        Any who were left behind on an earlier map come back into play. A referee's placing is private. Refuses if there
        is no map, and a player who places what is not theirs, or places anything in a fight.
        """
        placing.require_map(play)
        if play.fight and not play.caller.referee:
            raise Refusal("In a fight only a referee places anybody. Use /move.")
        returned, names = offstage.recall(play, self.name)
        carriers = map(play.space.carrier, lookup.find_pieces(play, names))
        pieces = list({piece.id: piece for piece in carriers}.values())
        for piece in pieces:
            if not play.controls(play.caller, piece):
                named = piece.name if play.sees(play.caller, piece) else "The vehicle"
                raise Refusal(f"{named} is not yours to place. Ask its player or the referee.")
        placing.place(play, pieces, self.at)
        # Like the rest of a referee's preparation, it is not announced.
        play.report.private |= play.caller.referee
        say = play.to_referees() if play.caller.referee else play.about(*pieces)
        say.headline(listed([f"{piece.name} is at {play.space.where(piece)}" for piece in pieces], most=6))
        fog.shroud(play, returned)
        offstage.roll_in(play, returned)


class RemoveMap(Request):
    """Go on without the map. Those whom its fog hid stay behind, since nothing would hide them any longer."""

    referee_only = True

    def run(self, play: AnyPlay) -> None:
        """Remove the map, and announce it.

        In a game that has ranges, everybody keeps the distances that they had on it.

        Those whom its fog hid are left behind, out of play. Refuses if there is no map.
        """
        placing.require_map(play)
        space = play.space
        in_fog = {space.carrier(piece).id for piece in play.pieces if piece.fogged}
        behind = offstage.leave_behind(play, lambda piece: piece.hidden and space.carrier(piece).id in in_fog)
        if space.keeps_ranges:
            placed = [piece for piece in play.pieces if piece.at]
            for one, other in combinations(placed, 2):
                play.encounter.ranges[pair_key(one, other)] = min(space.between(one, other), limits.FIGURE)
        play.encounter.map = None
        _clear_places(play)
        play.about().headline("The map is removed")
        if space.keeps_ranges:
            play.about().note("Everybody keeps the ranges that they had on it.")
        offstage.tell_left_behind(play, behind)


def _clear_places(play: AnyPlay) -> None:
    """Take every piece off the map, and forget its trail."""
    for piece in play.pieces:
        piece.at = None
        piece.trail = None
