"""The generator of built places: a hall that runs west to east, with rooms along it."""

from itertools import pairwise
from random import Random

from rules.space.generators.canvas import Canvas, block
from rules.space.generators.kinds import Hall
from rules.space.model import DOOR, FLOOR, OPEN_DOOR, WALL

_OPEN_DOORS = 0.3
_END_ROOM = 4  # Columns, with the wall that parts it from the hall.
_SHORTEST_HULL = 16  # Columns. A shorter map has no end rooms.


def draw_hall(plan: Hall, width: int, height: int, rng: Random) -> Canvas:
    """Draw the hall and its rooms, with a bow and a stern if the plan has end rooms and there is length for them.

    With rooms on both sides, a map that is deep enough has several halls, one below another, with doors between.
    """
    canvas = Canvas(width, height, WALL)
    has_ends = plan.end_rooms and width >= _SHORTEST_HULL
    margin = 0 if plan.outdoors else 1
    if has_ends:
        margin += _END_ROOM
    west = margin
    east = width - 1 - margin
    usual_height = plan.rows_of_rooms * (plan.room_depth + 1) + plan.hall_width + 1
    halls = max(1, (height - 1) // usual_height) if plan.rows_of_rooms == 2 else 1
    walls = [(height - 1) * number // halls for number in range(halls + 1)]
    for top, bottom in pairwise(walls):
        _draw_strip(canvas, plan, (west, top + 1, east, bottom - 1), rng)
    for wall in walls[1:-1]:
        _pierce(canvas, [(x, wall) for x in range(west, east + 1)], max(2, width // 10), rng)
    if has_ends:
        _draw_end_rooms(canvas, rng)
    elif canvas.marks[0, height // 2] == WALL and canvas.marks[1, height // 2] == FLOOR:
        canvas.marks[0, height // 2] = DOOR  # The way in.
    return canvas


def _draw_strip(canvas: Canvas, plan: Hall, bounds: tuple[int, int, int, int], rng: Random) -> None:
    """Draw one hall with its rows of rooms, within the bounds west, top, east and bottom.

    If there is no depth for rooms, it is all floor.
    """
    west, top, east, bottom = bounds
    canvas.paint(block(*bounds), FLOOR)
    spare = bottom - top + 1 - plan.hall_width
    depth = min(plan.room_depth, spare // plan.rows_of_rooms - 1)
    if depth < 1:
        return
    rows = [(top, top + depth), (bottom, bottom - depth)]
    for back, front in rng.sample(rows, plan.rows_of_rooms):
        _draw_row_of_rooms(canvas, plan, (west, east), back, front, rng)


def _draw_row_of_rooms(canvas: Canvas, plan: Hall, ends: tuple[int, int], back: int, front: int, rng: Random) -> None:
    """Draw rooms, each with a door, along one side of a hall between the columns `ends`.

    `back` is their farthest row of floor, and `front` is the row of their wall to the hall.
    """
    west, east = ends
    top, bottom = sorted((back, front))
    left = west + 1 if plan.outdoors else west
    while left <= east:
        right = left + rng.randint(*plan.room_length) - 1
        if east - right <= plan.room_length[0] + 1:
            right = east - 1 if plan.outdoors else east
        floor = [(x, y) for x, y in block(left, top, right, bottom) if y != front]
        canvas.paint(block(left - 1, top, right + 1, bottom), WALL)
        canvas.paint(floor, FLOOR)
        canvas.rooms.update(floor)
        _pierce(canvas, [(x, front) for x in range(left, right + 1)], 1, rng)
        if rng.random() < plan.inner_doors:
            _pierce(canvas, [(left - 1, y) for y in range(top, bottom + 1)], 1, rng)
        left = right + 2
        if rng.random() < plan.gaps:
            gap = rng.randint(1, 2) if plan.outdoors else rng.randint(3, 6)
            if plan.outdoors:  # An alley goes through to the edge of the map.
                canvas.paint(block(left, top - 1, left + gap - 1, bottom + 1), FLOOR)
            left += gap + 1
        if east - left < plan.room_length[0]:
            return


def _draw_end_rooms(canvas: Canvas, rng: Random) -> None:
    """Draw a blunt stern in the west and a pointed bow in the east, each with doors to what lies between."""
    last_column, last_row = canvas.width - 1, canvas.height - 1
    most_inset = (last_row - 2) // 2
    bow_step = max(1, canvas.height // 10)
    for depth in range(1, _END_ROOM):
        stern_inset = min(most_inset, 3 if depth == 1 else 2)
        bow_inset = min(most_inset, 2 + bow_step * (_END_ROOM - 1 - depth))
        for x, inset in ((depth, stern_inset), (last_column - depth, bow_inset)):
            floor = list(block(x, inset, x, last_row - inset))
            canvas.paint(floor, FLOOR)
            canvas.rooms.update(floor)
    for x in (_END_ROOM, last_column - _END_ROOM):
        bulkhead = [(x, y) for y in range(canvas.height)]
        to_halls = [(x, y) for x, y in bulkhead if not canvas.rooms.issuperset({(x - 1, y), (x + 1, y)})]
        _pierce(canvas, to_halls, max(1, canvas.height // 12), rng, is_open=True)
        _pierce(canvas, [square for square in bulkhead if square not in to_halls], 2, rng)


def _pierce(canvas: Canvas, wall: list[tuple[int, int]], doors: int, rng: Random, *, is_open: bool = False) -> None:
    """Put up to so many doors in a stretch of wall, where they fit.

    Each is open if `is_open`, and otherwise open or shut at random.
    """
    for square in rng.sample(wall, len(wall)):
        if doors and canvas.marks.get(square) == WALL and canvas.is_doorway(square):
            canvas.marks[square] = OPEN_DOOR if is_open or rng.random() < _OPEN_DOORS else DOOR
            doors -= 1
