"""Where a blast goes off on the map, and whom it reaches. What it does to them is the ruleset's business.

Call these only while resolving a plan, and not while making one, since they reach the hidden too.
"""

import math
from collections.abc import Iterable

from rules.engine.orders import AnyOrder, AnyTarget, Target
from rules.engine.places.areas import Area
from rules.engine.places.fog import is_foggy
from rules.engine.places.routes import Walker
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant, Piece
from rules.engine.teller import Teller
from rules.space.model import MOST_CLOUDS, Blast, Cloud, Map, rounded
from rules.space.squares import HEADINGS, Point, ahead, centre, square_of

_ONE_STEP_ANY_WAY = 1.5  # Squares: enough for a diagonal step.


def aimed_at(scene: AnyScene, order: AnyOrder, target: AnyTarget) -> Point | None:
    """Return the point that a blast is aimed at: the first square that the order names, else the target's place.

    It is None if the target has no place, or if any target was typed with a distance, as in `Pirate 2 at 4`.
    """
    if any(each.metres is not None for each in order.targets):
        return None
    square = next((each.square for each in order.targets if each.square), None)
    return centre(square) if square else scene.space.place(target.piece)


def off_the_map(scene: AnyScene, targets: Iterable[AnyTarget]) -> list[AnyTarget]:
    """List the targets that are pieces with no place on the map. A blast catches them as it would with no map."""
    return [target for target in targets if target.piece and not scene.space.place(target.piece)]


def scatter(play: AnyPlay, say: Teller, point: Point, metres: float, heading: float | None = None) -> Point:
    """Report where a missed throw lands, and return the centre of that square.

    It lands `metres` from the point, or short of a wall. With no `heading`, a d8 is rolled for one, with 1 for north.
    Only referees are told of a square in the fog.
    """
    space = play.space
    assert space.map is not None
    if heading is None:
        thrown = play.dice.roll("1d8")
        direction, heading = list(HEADINGS.items())[thrown.total - 1]
        say.roll("Direction", thrown, verdict=direction)
    aim = square_of(ahead(point, heading, space.map.squares_in(metres)))
    rest = space.layout.stopped_at(square_of(point), aim)
    off = play.show_distance(metres)
    landing = f"It lands {off} off," if rest == aim else f"It would land {off} off, but a wall stops it"
    where = "beyond the map's edge" if space.map.grid and not space.map.grid.holds(rest) else f"at {space.name(rest)}"
    if space.is_dark(PUBLIC, rest):
        say.note("It lands out of sight.")
        say = play.to_referees()
    say.note(f"{landing} {where}.")
    return centre(rest)


def go_off(play: AnyPlay, point: Point, radius: float | None, *, reach: float | None = None) -> list[AnyTarget]:
    """Mark a blast on the map, and return a target, with its distance, for each piece that it reaches past no wall.

    Hidden pieces are among the targets. It deals no harm itself, but lifts the fog from unhidden victims. `radius` is
    the metres within which the blast does full harm, and `reach` half harm. Either may be None, if it does that
    nowhere.
    """
    space = play.space
    assert space.map is not None
    _mark(play, Blast(at=rounded(point), radius=radius, reach=reach))
    farthest = max(radius or 0, reach or 0)
    found: list[AnyTarget] = []
    for piece in play.pieces:
        if (place := space.place(piece)) is None:
            continue
        metres = _metres_between(space.map, point, place, space.altitude(piece))
        if metres <= farthest and space.layout.sees(square_of(point), square_of(place)):
            found.append(Target(piece, None, metres) if isinstance(piece, Combatant) else Target(None, piece, metres))
    _light_up(play, (each.piece for each in found if each.piece))
    return found


def mark_area(play: AnyPlay, area: Area, victims: Iterable[Piece], *, spares_origin: bool) -> None:
    """Make a spell's or a breath's area the map's one blast mark, and lift the fog from its unhidden victims' squares.

    There must be a map. The mark replaces the last one, and is not made if nobody will see the map, as in a forecast.
    With `spares_origin`, the square that it spreads from is left unmarked.
    """
    blast = Blast(
        at=rounded(area.origin),
        radius=area.size,
        shape=area.shape,
        toward=rounded(area.toward),
        diagonals=area.diagonals,
        hollow=spares_origin,
    )
    _mark(play, blast)
    _light_up(play, victims)


def is_within(board: Map, middle: Point, point: Point, metres: float) -> bool:
    """Whether a point on the ground is at most `metres` from the middle of a blast. Walls are not considered."""
    return _metres_between(board, middle, point) <= metres


def _metres_between(board: Map, middle: Point, point: Point, height: float = 0) -> float:
    """Return the straight distance in metres, to a tenth, between two map points that differ by `height` metres."""
    return round(math.hypot(math.dist(middle, point) * board.scale, height), 1)


def _mark(play: AnyPlay, blast: Blast) -> None:
    """Store a blast as the map's latest, filling in its time and the squares that no wall shelters from it now.

    A door that opens later then leaves its mark alone. It does nothing if nobody will see the map.
    """
    if not play.is_watched:
        return
    board = play.space.map
    assert board is not None
    blast.clock = play.clock
    if board.grid:
        blast.exposed = f"{play.space.layout.bits_exposed_to(square_of(blast.at)):x}"
    board.blast = blast


def _light_up(play: AnyPlay, victims: Iterable[Piece]) -> None:
    """Lift the fog from the squares of the victims who are not hidden, since the report tells where they are."""
    if play.space.map and is_foggy(play):
        play.space.map.see(filter(None, (play.space.square(piece) for piece in victims if not piece.hidden)))


def lay_cloud(play: AnyPlay, cloud: Cloud) -> None:
    """Put a cloud of smoke on the map, and say who is in it.

    Clouds that have lifted are dropped, and so is the oldest if the map holds too many.
    """
    space = play.space
    assert space.map is not None
    space.map.clouds = (*space.clouds, cloud)[-MOST_CLOUDS:]
    for piece in play.pieces:
        if (place := space.place(piece)) and space.is_in(cloud, place):
            say = play.about(piece) if space.shows(PUBLIC, piece) else play.to_referees()
            say.note(f"{piece.name} is in {cloud.word}.")


def way_out(scene: AnyScene, who: AnyCombatant, point: Point, metres: float) -> Point | None:
    """Return the point to which a combatant could leap, to get clear of a blast at `point` whose radius is `metres`.

    It moves nobody. The leap is at most the radius, rounded up to whole squares, and ends on the square in sight that
    is farthest from the blast. It is None if that square is still inside the radius or is their own, or if they are not
    on foot on the map.
    """
    if not who.at:
        return None
    walker = Walker(scene, who, Viewer(referee=True))
    layout = scene.space.layout
    here = who.at
    scale = walker.map.scale
    leap = max(math.ceil(metres / scale), _ONE_STEP_ANY_WAY)
    reach = walker.reach(leap * scale)
    farther = (centre(square) for square in reach if layout.sees(walker.start, square))
    best = max([here, *farther], key=lambda place: math.dist(place, point))
    is_clear = round(math.dist(best, point) * scale, 1) >= metres
    return best if is_clear and best != here else None


def throw_to(piece: AnyCombatant, place: Point) -> None:
    """Put a combatant on the point where their leap ends, and leave a trail to it. It uses none of their own move."""
    piece.trail = [piece.at or place, place]
    piece.at = place
