"""Making a map, drawing on it, putting pieces on it, and taking it away."""

from itertools import combinations

from pydantic import ValidationError

from rules.engine import lookup
from rules.engine.places import fog, placing
from rules.engine.places.routes import require_on_map
from rules.engine.places.space import pair_key
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.requests.base import Request
from rules.space import drawing
from rules.space.model import DOOR, LOCKED_DOOR, TERRAIN, WALL, Map
from rules.space.rows import bare_grid, read_rows, read_size
from rules.space.squares import name_of, read_squares
from rules.text import limits, units
from rules.text.names import counted, fold, listed, pick, quoted
from rules.text.refusal import Refusal

OPEN = "open"


def read_scale(scene: AnyScene, typed: str | None) -> float:
    """Metres across a square; by default, the ruleset's."""
    if not typed:
        return float(scene.catalogue.map.square)
    least, most = limits.MAP_SCALE
    if (metres := units.metres(typed, in_squares=True)) is None or not least <= metres <= most:
        raise Refusal(
            f"{quoted(typed)} is no scale. Give a square's width, from {least} m to {most:,} m: 2 m, or 5 ft."
        )
    return metres


def typed_map(scale: float, size: str | None, rows: str | None) -> Map:
    """From rows, or from a size, which may be `open`."""
    if rows is not None:
        grid = read_rows(rows)
        if size and (fold(size) == OPEN or read_size(size) != (grid.width, grid.height)):
            raise Refusal(f"The rows are {grid.width} by {grid.height}, not {quoted(size)}. Leave the size out.")
        return Map(grid=grid, scale=scale)
    return Map(grid=None if fold(size or "") == OPEN else bare_grid(*read_size(size or "")), scale=scale)


class NewMap(Request):
    """It replaces any other. Nobody keeps their place."""

    referee_only = set_up = True

    map: Map
    notes: tuple[str, ...] = ()  # Of the file that it was read from.

    def run(self, play: AnyPlay) -> None:
        board = play.encounter.map = self.map.model_copy()
        _clear_places(play)
        placing.place_at_start(play, play.pieces)
        fog.shroud(play, play.pieces)
        extent = f"{board.grid.width} by {board.grid.height} squares" if board.grid else "open ground, in squares"
        say = play.about()
        say.headline(f"New map{f', {board.name}' if board.name else ''}: {extent} of {units.show_metres(board.scale)}")
        for note in self.notes:
            say.note(note)
        if unplaced := [piece.name for piece in play.pieces if not play.space.place(piece)]:
            say.note(f"Not on it yet: {listed(unplaced, most=6)}. Use /map place.")


class Draw(Request):
    referee_only = set_up = True

    what: str
    squares: str

    def run(self, play: AnyPlay) -> None:
        board, marks = placing.require_map(play), {meaning: mark for mark, meaning in TERRAIN.items()}
        if board.grid is None:
            raise Refusal("An open map has nothing to draw on. Make one that has a size, with /map new.")
        what, squares = pick(self.what, marks, "thing to draw"), read_squares(self.squares)
        for square in squares:
            require_on_map(board, square)
        try:
            grid = drawing.drawn(board.grid, squares, marks[what])
        except ValidationError:
            raise Refusal(f"That would leave over {limits.MAP_WALLS:,} separate walls.") from None
        for piece in play.pieces:
            there = play.space.square(piece)
            if there and there in squares and grid.terrain(there) in (WALL, DOOR, LOCKED_DOOR):
                raise Refusal(f"{piece.name} is at {name_of(there)}. Move them first, with /map place.")
        board.grid = grid
        play.about().headline(
            f"Drawn: {what}, on {name_of(squares[0]) if len(squares) == 1 else counted(len(squares), 'square')}"
        )


class PlacePieces(Request):
    name: str
    at: str

    def run(self, play: AnyPlay) -> None:
        placing.require_map(play)
        if play.fight and not play.caller.referee:
            raise Refusal("In a fight only a referee places anybody. Use /move.")
        pieces = list(
            {(own := play.space.carrier(each)).id: own for each in lookup.find_pieces(play, self.name)}.values()
        )
        for piece in pieces:
            if not play.controls(play.caller, piece):
                named = piece.name if play.sees(play.caller, piece) else "The vehicle"
                raise Refusal(f"{named} is not yours to place. Ask its player or the referee.")
        placing.place(play, pieces, self.at)
        # Like the rest of a referee's preparation, it is not announced.
        play.report.private |= play.caller.referee
        say = play.to_referees() if play.caller.referee else play.about(*pieces)
        say.headline(listed([f"{piece.name} is at {play.space.where(piece)}" for piece in pieces], most=6))


class RemoveMap(Request):
    referee_only = True

    def run(self, play: AnyPlay) -> None:
        placing.require_map(play)
        space = play.space
        for one, other in combinations([piece for piece in play.pieces if piece.at and space.keeps_ranges], 2):
            play.encounter.ranges[pair_key(one, other)] = min(space.between(one, other), limits.FIGURE)
        play.encounter.map = None
        _clear_places(play)
        play.about().headline("The map is removed")
        if space.keeps_ranges:
            play.about().note("Everybody keeps the ranges that they had on it.")


def _clear_places(play: AnyPlay) -> None:
    for piece in play.pieces:
        piece.at = piece.trail = None
