"""Where a blast goes off on the map, and whom it reaches. What it does to them is the ruleset's business.

It is all for a resolution, since the hidden are reached too.
"""

import math
from collections.abc import Iterable

from rules.engine.orders import AnyOrder, AnyTarget, Target
from rules.engine.places.fog import is_foggy
from rules.engine.places.routes import Walker
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant
from rules.engine.teller import Teller
from rules.space.model import MOST_CLOUDS, Blast, Cloud, rounded
from rules.space.squares import HEADINGS, Point, ahead, centre, square_of


def aimed_at(scene: AnyScene, order: AnyOrder, target: AnyTarget) -> Point | None:
    """The square named, else the target's place. None where the map has no say, as when distances are typed."""
    if any(each.metres is not None for each in order.targets):
        return None
    square = next((each.square for each in order.targets if each.square), None)
    return centre(square) if square else scene.space.place(target.piece)


def off_the_map(scene: AnyScene, targets: Iterable[AnyTarget]) -> list[AnyTarget]:
    """Those who are named but have no place. They are caught as they would be with no map."""
    return [target for target in targets if target.piece and not scene.space.place(target.piece)]


def scatter(play: AnyPlay, say: Teller, point: Point, metres: float, heading: float | None = None) -> Point:
    """Where a miss comes to rest: so far off, or short of a wall. With no heading, a d8 gives one, 1 for north."""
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
    if space.is_dark(PUBLIC, rest):
        say.note("It lands out of sight.")
    where = "beyond the map's edge" if space.map.grid and not space.map.grid.holds(rest) else f"at {space.name(rest)}"
    (play.to_referees() if space.is_dark(PUBLIC, rest) else say).note(f"{landing} {where}.")
    return centre(rest)


def go_off(play: AnyPlay, point: Point, radius: float, *, reach: float | None = None) -> list[AnyTarget]:
    """Mark the blast on the map, and give all within `reach` with no wall between, each at its distance.

    `reach` is the radius, unless the blast does some harm beyond that.
    """
    space = play.space
    assert space.map is not None
    space.map.blast = Blast(at=rounded(point), radius=radius, clock=play.clock)
    found: list[AnyTarget] = []
    for piece in play.pieces:
        if (place := space.place(piece)) is None:
            continue
        metres = round(math.hypot(math.dist(point, place) * space.map.scale, space.altitude(piece)), 1)
        if metres <= (radius if reach is None else reach) and space.layout.sees(square_of(point), square_of(place)):
            found.append(Target(piece, None, metres) if isinstance(piece, Combatant) else Target(None, piece, metres))
    # In fog, the flash shows where they are, since the report does.
    if is_foggy(play):
        space.map.see(filter(None, (space.spot(each) for each in found if each.piece and not each.piece.hidden)))
    return found


def lay_cloud(play: AnyPlay, cloud: Cloud) -> None:
    """It stays where it is, whoever comes and goes."""
    space = play.space
    assert space.map is not None
    space.map.clouds = (*space.clouds, cloud)[-MOST_CLOUDS:]
    for piece in play.pieces:
        if (place := space.place(piece)) and space.is_in(cloud, place):
            say = play.about(piece) if space.shows(PUBLIC, piece) else play.to_referees()
            say.note(f"{piece.name} is in {cloud.word}.")


def way_out(scene: AnyScene, who: AnyCombatant, point: Point, metres: float) -> Point | None:
    """Where a leap takes them out of a blast of this radius. None if there is no such square, or they are not on foot.

    The leap is as long as the radius, rounded up to whole squares.
    """
    if not who.at:
        return None
    walker = Walker(scene, who, Viewer(referee=True))
    layout, here = scene.space.layout, who.at
    scale = walker.map.scale
    reach = walker.reach(max(math.ceil(metres / scale), 1.5) * scale)
    farther = (centre(square) for square in reach if layout.sees(walker.start, square))
    best = max([here, *farther], key=lambda place: math.dist(place, point))
    is_clear = round(math.dist(best, point) * scale, 1) >= metres
    return best if is_clear and best != here else None


def throw_to(piece: AnyCombatant, place: Point) -> None:
    """A leap is no part of their own move."""
    piece.trail, piece.at = [piece.at or place, place], place
