"""Putting pieces on the map, and keeping a rider where the vehicle is."""

from collections.abc import Sequence
from itertools import cycle

from rules.engine.hiding import lurks
from rules.engine.places.routes import require_ground, require_on_map
from rules.engine.places.space import TOUCHING, pair_key
from rules.engine.places.travel import face_open_ground
from rules.engine.play import AnyPlay
from rules.engine.report import Viewer
from rules.engine.state import PARTY, AnyCombatant, AnyVehicle, Combatant, Piece, Vehicle
from rules.space.drawing import opened_along
from rules.space.layout import steps
from rules.space.model import DOOR, LOCKED_DOOR, WALL, Map
from rules.space.paths import paths_on
from rules.space.squares import Square, ahead, centre, heading_to, name_of, read_squares, square_of
from rules.text.names import counted, quoted
from rules.text.refusal import Refusal

_SPILL = 12  # Squares. Several who are put on one square spread out up to so far.
_KNOWS_ALL = Viewer(referee=True)


def require_map(play: AnyPlay) -> Map:
    """Return the encounter's map, and refuse if it has none."""
    if play.encounter.map is None:
        raise Refusal("This encounter has no map. A referee makes one with /map new.")
    return play.encounter.map


def place(play: AnyPlay, pieces: Sequence[Piece], typed: str) -> None:
    """Put pieces on a typed square and around it, or spread them over a typed block. Refuses if there is no room.

    It also refuses if there is no map, a square that is off it, and a lone square that is a wall, a locked door or in
    the fog. A taken square is refused for one piece; several go around it. A shut door that is typed alone is opened.
    """
    board = require_map(play)
    squares = read_squares(typed)
    for square in squares:
        require_on_map(board, square)
    # Somebody must be the first to see anything, so the first may be put in the dark.
    viewer = play.caller if board.seen_squares() else _KNOWS_ALL
    if len(squares) == 1:
        require_ground(play, viewer, squares[0])
    holders = _holders(play, pieces)
    if len(squares) == len(pieces) == 1 and (holder := holders.get(squares[0])):
        raise Refusal(f"{holder.name} stands at {name_of(squares[0])}. Choose a free square.")
    spread = len(squares) > 1 or board.crowds
    ground = squares if spread else _around(play, squares[0])
    free = [each for each in ground if each not in holders and not play.space.is_dark(viewer, each)]
    # A shut door will do only if it is the one square that was typed.
    free = [each for each in free if [each] == squares or _is_open(play, each)]
    if not free or (len(free) < len(pieces) and not board.crowds):
        raise Refusal(f"{quoted(typed)} has {counted(len(free), 'free square')}, too few for {len(pieces)}.")
    spacing = max(1, len(free) // len(pieces)) if spread else 1
    _put(play, pieces, free[::spacing])


def place_at_start(play: AnyPlay, pieces: Sequence[Piece]) -> None:
    """Put pieces on the map's starting squares, and around those when they are full. With none, it does nothing.

    The party has one block of them, and all other sides share the other. A piece that has a place already is moved too,
    but riders are left alone. A vehicle whose heading is 0 is turned to face open ground.
    """
    board = play.encounter.map
    if not (board and board.starts):
        return
    party_start, others_start = board.starts
    not_riding = [piece for piece in pieces if play.space.carrier(piece) is piece]
    in_the_open = [piece for piece in not_riding if not lurks(piece)]
    hidden = [piece for piece in not_riding if lurks(piece)]
    for group in (in_the_open, hidden):  # The hidden come last, so that they leave no gap among the others.
        _put_in_block(play, [piece for piece in group if piece.side != PARTY], others_start)
        _put_in_block(play, [piece for piece in group if piece.side == PARTY], party_start)
    for piece in not_riding:
        if isinstance(piece, Vehicle) and not piece.heading:
            face_open_ground(play, piece)


def _put_in_block(play: AnyPlay, pieces: Sequence[Piece], typed: str) -> None:
    """Put pieces on the free squares of a block such as `B2-D4`, and around its first square once those are full.

    Refuses text that names no squares.
    """
    if not pieces:
        return
    holders = _holders(play, pieces)
    block = read_squares(typed)
    ground = dict.fromkeys([*block, *_around(play, block[0])])
    _put(play, pieces, [square for square in ground if square not in holders and _is_open(play, square)])


def arrive(play: AnyPlay, pieces: Sequence[Piece], at: str | None) -> None:
    """Put newcomers on the typed square or block, refusing if there is no room.

    With none typed, those who have no place yet go to their side's starting squares, if the map has any.
    """
    if at:
        place(play, pieces, at)
    else:
        place_at_start(play, [piece for piece in pieces if piece.at is None])


def make_way(play: AnyPlay, newcomers: Sequence[Piece]) -> None:
    """Move each newcomer whose square is taken to the nearest free one."""
    for who in newcomers:
        if not who.at:
            continue
        square = square_of(who.at)
        holders = _holders(play, [who])
        if square in holders:
            _put(play, [who], [each for each in _around(play, square) if each not in holders and _is_open(play, each)])


def mount(play: AnyPlay, who: AnyCombatant, vehicle: AnyVehicle) -> None:
    """Take a boarding combatant off the map and drop their ranges, since a rider is wherever the vehicle is.

    The vehicle takes over their place and ranges where it has none of its own. It does not seat them: the caller does.
    """
    ranges = play.encounter.ranges
    vehicle.at = vehicle.at or who.at
    who.at = None
    who.trail = None
    for other in play.pieces:
        metres = ranges.pop(pair_key(who, other), None)
        if metres is not None and play.space.carrier(other) is not vehicle:
            ranges.setdefault(pair_key(vehicle, play.space.carrier(other)), metres)


def dismount(play: AnyPlay, who: AnyCombatant) -> None:
    """Take a combatant out of their vehicle, if any, and leave them beside it with its ranges.

    They stay on the vehicle's own square if squares are large enough to share, or if none nearby is free.
    """
    if (vehicle := play.vehicle_of(who)) is None:
        return
    ranges = play.encounter.ranges
    who.vehicle = who.seat = None
    for other in play.pieces:
        if other is not who and (metres := ranges.get(pair_key(vehicle, other))) is not None:
            ranges[pair_key(who, other)] = metres
    play.space.set_range(who, vehicle, TOUCHING)
    if vehicle.at and play.encounter.map:
        holders = _holders(play, [who])
        here = square_of(vehicle.at)
        beside = (each for each in _around(play, here)[1:] if each not in holders and _is_open(play, each))
        who.at = centre(here if play.encounter.map.crowds else next(beside, here))


def push_back(play: AnyPlay, pusher: AnyCombatant, who: AnyCombatant, metres: float) -> None:
    """Push a combatant until they are `metres` from the pusher, with no report.

    If both are on the map they go straight back, and a wall or somebody may stop them short. Otherwise their range is
    set to `metres`.
    """
    play.space.set_range(pusher, who, metres)
    if not (pusher.at and who.at and (board := play.encounter.map)):
        return
    start = square_of(who.at)
    taken = _holders(play, [who])
    paths = paths_on(play.space.layout)
    far = square_of(ahead(who.at, heading_to(pusher.at, who.at), board.squares_in(metres) + 1))
    for x, y, dx, dy in steps(start, far):
        passable = (dx, dy) in (way[:2] for way in paths.exits((x, y))) and play.space.layout.is_clear(x, y, dx, dy)
        if play.space.between(pusher, who) >= metres or not passable or (x + dx, y + dy) in taken:
            return
        who.at = centre((x + dx, y + dy))
        who.trail = [centre(start), who.at]


def _holders(play: AnyPlay, moving: Sequence[Piece]) -> dict[Square, AnyCombatant]:
    """Return, by square, the standing combatants who keep the pieces in `moving` from being put there.

    Only those whom the caller's map shows count, and the hidden only if the movers are hidden too, so that nothing
    shows where they stand. It is empty where squares are large enough to share, or if only vehicles move.
    """
    if require_map(play).crowds or not any(isinstance(piece, Combatant) for piece in moving):
        return {}
    ids = {piece.id for piece in moving}
    unseen = all(lurks(piece) for piece in moving)
    holders = {}
    for who, square in play.space.standing(play.caller):
        if who.id not in ids and play.space.shows(play.caller, who) and (unseen or not lurks(who)):
            holders[square] = who
    return holders


def _around(play: AnyPlay, square: Square) -> list[Square]:
    """List the square and then those within a short walk of it that it has in sight, nearest first."""
    layout = play.space.layout
    near = paths_on(layout).within(square, _SPILL, frozenset())
    return [square, *(each for each in near if each != square and layout.sees(square, each))]


def _is_open(play: AnyPlay, square: Square) -> bool:
    """Whether a square is on the map and is no wall or shut door, whoever stands there. With no grid, all are."""
    grid = play.space.layout.grid
    return grid is None or (grid.holds(square) and grid.terrain(square) not in (WALL, DOOR, LOCKED_DOOR))


def _put(play: AnyPlay, pieces: Sequence[Piece], squares: list[Square]) -> None:
    """Put each piece on the next of the squares, clearing its trail and opening any shut door under it.

    If the squares run out they are used again, on a map whose squares can be shared. On any other, the pieces left over
    stay as they were.
    """
    board = require_map(play)
    for piece, square in zip(pieces, cycle(squares) if board.crowds else squares, strict=False):
        piece.at = centre(square)
        piece.trail = None
        board.grid = opened_along(board.grid, [square]) if board.grid else None
