"""What every random map is given, whatever drew it: one connected floor, starting places, two ways round, and cover."""

import math
from collections.abc import Iterable, Iterator, Set
from heapq import heappop, heappush
from itertools import islice
from operator import countOf
from random import Random

from rules.space.generators.canvas import Canvas, beside, block
from rules.space.generators.kinds import Span
from rules.space.model import COVER, DOOR, FLOOR, OPEN_DOOR, WALL
from rules.space.squares import Square, steps_apart

STARTING_SQUARES = 12  # For each side, where the map has room.
_POCKET = 8  # A cut-off region with fewer squares is filled in, and a larger one is tunnelled to.
_DIGGING = 8  # The cost of a way through a wall, where a step on the floor costs 1.
_CANDIDATES = 120  # Pairs of starting places that are compared.
_COVER_WITHIN = 2  # Squares from a starting place.
_START_WITHIN = 4  # Squares from a side's anchor, the square that it gathers around.


def connect(canvas: Canvas) -> None:
    """Make one connected region of all that is not wall.

    A canvas that is over two thirds wall is first hollowed out. Small cut-off pockets are filled in, and larger regions
    and rooms are tunnelled to.
    """
    _widen(canvas)
    main, *others = sorted(_regions(canvas.passable()), key=len, reverse=True)
    for region in others:
        if len(region) < _POCKET and canvas.rooms.isdisjoint(region):
            canvas.paint(region - main, WALL)
        else:
            tunnel = _cheapest_way(canvas, region, main, barred=set())
            _dig(canvas, tunnel)
            main |= {*region, *tunnel}
    # A tunnel may have led through a pocket, of which some part is now cut off.
    if others:
        canvas.paint(canvas.passable() - set(_outwards(canvas.passable(), min(main))), WALL)


def choose_anchors(canvas: Canvas, apart: Span, rng: Random) -> tuple[Square, Square]:
    """Choose the square that each side gathers around, and return the western one first.

    They are roomy, near the middle, about `apart` squares apart, and in the hall if it is a wide one.
    """
    wanted = rng.randint(*apart)
    middle = (canvas.width // 2, canvas.height // 2)
    x, y = middle
    central = block(x - wanted, y - wanted, x + wanted, y + wanted)
    floor = [square for square in central if canvas.marks.get(square) == FLOOR and not canvas.is_on_rim(square)]
    hall = [square for square in floor if square not in canvas.rooms]
    ground = hall if len(hall) > max(1, len(floor) / 5) else floor

    def merit(pair: list[Square]) -> float:
        """Score a pair of squares: higher if both are roomy, as far apart as wanted, and around the middle."""
        one, other = pair
        off_centre = math.dist(((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), middle)
        off_distance = abs(math.dist(one, other) - wanted)
        return min(map(room_around, pair)) - off_distance - off_centre / 2

    def room_around(square: Square) -> int:
        """Count the squares of floor or cover among the nine around and on a square."""
        around = block(square[0] - 1, square[1] - 1, square[0] + 1, square[1] + 1)
        return sum(canvas.marks[near] in (FLOOR, COVER) for near in around)

    pairs = [rng.sample(ground, 2) for _ in range(_CANDIDATES)]
    west, east = sorted(max(pairs, key=merit))
    return west, east


def open_second_way(canvas: Canvas, anchors: tuple[Square, Square]) -> None:
    """Dig where need be, so that two routes which share only their ends join the two anchors.

    If the first route leaves no room for a second inside the rim, there is only the one.
    """
    start, end = anchors
    first = _cheapest_way(canvas, {start}, {end}, barred=set())
    _dig(canvas, first)
    _dig(canvas, _cheapest_way(canvas, {start}, {end}, barred=set(first[1:-1])))


def starting_squares(canvas: Canvas, anchor: Square, foes_anchor: Square, rng: Random) -> list[Square]:
    """Choose one side's starting squares near its anchor, on its own half and this side of any door.

    The nearest and those beside cover tend to come first. If there is no cover near, it puts some on the canvas.
    """
    x, y = anchor
    ground = {
        square
        for square in block(x - _START_WITHIN, y - _START_WITHIN, x + _START_WITHIN, y + _START_WITHIN)
        if canvas.marks.get(square, WALL) not in (WALL, DOOR, OPEN_DOOR)
        and math.dist(square, anchor) < math.dist(square, foes_anchor)
    }
    nearest = list(islice(_outwards(ground, anchor), 2 * STARTING_SQUARES))
    _provide_cover(canvas, nearest, foes_anchor)

    def rank(square: Square) -> float:
        """Return a partly random sort key for a square, lower if it is near the anchor or beside cover."""
        is_sheltered = any(canvas.marks.get(near) == COVER for near in beside(square))
        return math.dist(square, anchor) - is_sheltered + 2 * rng.random()

    return sorted((square for square in nearest if canvas.marks[square] == FLOOR), key=rank)[:STARTING_SQUARES]


def _provide_cover(canvas: Canvas, nearest: list[Square], foes_anchor: Square) -> None:
    """Put one square of cover on bare floor near a side's start, towards the foe, unless there is some near already.

    `nearest` is the start and then the squares around it, and `foes_anchor` is where the other side starts.
    """
    anchor, *others = nearest
    close = [square for square in others if steps_apart(square, anchor) <= _COVER_WITHIN]
    bare = [square for square in close if canvas.marks[square] == FLOOR and not canvas.is_by_door(square)]
    if bare and not any(canvas.marks[square] == COVER for square in close):
        canvas.marks[min(bare, key=lambda square: math.dist(square, foes_anchor))] = COVER


def _widen(canvas: Canvas) -> None:
    """Hollow out the middle of a canvas that came out nearly solid, until at most two thirds of it is wall."""
    x = canvas.width // 2
    y = canvas.height // 2
    reach = 1
    while countOf(canvas.marks.values(), WALL) > len(canvas.marks) * 2 / 3:
        middle = block(x - 2 * reach, y - reach, x + 2 * reach, y + reach)
        canvas.paint([square for square in middle if not canvas.is_on_rim(square)], FLOOR)
        reach += 1


def _outwards(ground: Set[Square], start: Square) -> Iterator[Square]:
    """Yield the start and each square that can be walked to from it without leaving `ground`, nearest first."""
    found = [start]
    unseen = set(ground) - {start}
    for square in found:
        yield square
        for near in beside(square):
            if near in unseen:
                unseen.remove(near)
                found.append(near)


def _regions(ground: set[Square]) -> Iterator[set[Square]]:
    """Yield each connected part of a set of squares. It empties that set as it goes."""
    while ground:
        found = [ground.pop()]
        for square in found:
            for near in beside(square):
                if near in ground:
                    ground.remove(near)
                    found.append(near)
        yield set(found)


def _cheapest_way(canvas: Canvas, starts: Iterable[Square], ends: Set[Square], barred: Set[Square]) -> list[Square]:
    """List the squares of the cheapest way between any start and any end, from the end back. It changes nothing.

    A wall costs several times as much as an open square. The way enters no barred square, and no wall of the rim. The
    list is empty if there is no way.
    """
    came_from: dict[Square, Square | None] = dict.fromkeys(starts)
    queue = sorted((0, square) for square in came_from)
    while queue:
        cost, square = heappop(queue)
        if square in ends:
            way = [square]
            while (before := came_from[way[-1]]) is not None:
                way.append(before)
            return way
        for near in beside(square):
            mark = canvas.marks.get(near)
            if mark is None or near in came_from or near in barred or (mark == WALL and canvas.is_on_rim(near)):
                continue
            came_from[near] = square
            heappush(queue, (cost + (_DIGGING if mark == WALL else 1), near))
    return []


def _dig(canvas: Canvas, way: list[Square]) -> None:
    """Clear the walls along a way. A hole in a room's wall gets a shut door, where one fits."""
    holes = [square for square in way if canvas.marks[square] == WALL]
    canvas.paint(holes, FLOOR)
    for square in holes:
        if not canvas.rooms.isdisjoint(beside(square)) and canvas.is_doorway(square):
            canvas.marks[square] = DOOR
