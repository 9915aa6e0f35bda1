"""What can be seen from where. The answers are remembered for each grid, since a forecast asks thousands of times."""

import math
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache

from rules.space.edges import edges_of
from rules.space.model import COVER, DOOR, FLOOR, LOCKED_DOOR, OPEN_DOOR, WALL, Grid, Segment
from rules.space.shadows import squares_in_sight
from rules.space.squares import Square, steps_apart

GridStep = tuple[int, int, int, int]  # From x and y, by dx and dy.
STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))  # The steps to a square's neighbours, as dx and dy.
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))
AROUND = STRAIGHT + _DIAGONAL
_SHOULDER = 0.35  # Squares. A wall's corner this near to the line hides a part of the target.


class Cover(IntEnum):
    """What shelters a target from a shot: nothing, low cover, or the corner of a wall."""

    NONE = 0
    LOW = 1
    CORNER = 2


@lru_cache(maxsize=32)
def layout_of(grid: Grid | None) -> "Layout":
    """Return the cached `Layout` of a grid, or of an open plane for None."""
    return Layout(grid)


class Layout:
    """Answers questions of sight and cover on one grid, or on an open plane. Get one from `layout_of`."""

    def __init__(self, grid: Grid | None) -> None:
        self.grid = grid
        rows = enumerate(grid.rows if grid else ())
        self._opaque = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark in (WALL, DOOR, LOCKED_DOOR)}
        self.thin: dict[GridStep, str] = {}  # The wall, or the door that is not open, which a step would cross.
        self.windows: set[GridStep] = set()  # The steps that would cross one.
        if grid:
            self.thin.update(dict.fromkeys(_steps_across(grid.walls), WALL))
            for door in grid.doors:
                if door.state != OPEN_DOOR:
                    self.thin.update(dict.fromkeys(_steps_across(door.segments), door.state))
            self.windows.update(_steps_across(grid.windows))
        self._sees = lru_cache(maxsize=8192)(self._work_out_sight)
        self.cover = lru_cache(maxsize=8192)(self._work_out_cover)
        self.bits_seen_from = lru_cache(maxsize=256)(lambda start: grid.bits(self.seen_from(start)) if grid else 0)

    def terrain(self, square: Square) -> str:
        """Return the mark of a square's terrain. Beyond the grid's edges, or without a grid, every square is floor."""
        return self.grid.terrain(square) if self.grid else FLOOR

    def sees(self, one: Square, other: Square) -> bool:
        """Whether the line between two squares' centres crosses no wall or shut door. It may graze a corner."""
        if not (self._opaque or self.thin):
            return True
        return self._sees(one, other) if one < other else self._sees(other, one)

    def _work_out_cover(self, shooter: Square, target: Square) -> Cover:
        """Return what shelters a target that is in sight: a wall's corner, else low cover, else nothing.

        Low cover counts on the target's square, or on the next one towards the shooter.
        """
        if not self.grid or shooter == target:
            return Cover.NONE
        if self._behind_corner(shooter, target):
            return Cover.CORNER
        x, y, dx, dy = next(steps(target, shooter))
        sheltering = {target, (x + dx, y + dy)} - {shooter}
        return Cover.LOW if any(self.terrain(square) == COVER for square in sheltering) else Cover.NONE

    def stopped_at(self, start: Square, end: Square) -> Square:
        """Return the square where something that goes straight from `start` comes to rest.

        That is `end`, or the last square before a wall, a shut door or a window.
        """
        return self._as_far_as(start, end, self._is_open)

    def _as_far_as(self, start: Square, end: Square, passes: Callable[[int, int, int, int], bool]) -> Square:
        """Follow the line from start to end, and return the last square before a step that `passes` rejects.

        It returns `end` if none is rejected. The part of the line that lies well outside the grid is not checked.
        """
        if inside := self._clipped(start, end):
            for step in steps(*inside):
                if not passes(*step):
                    return step[0], step[1]
        return end

    def _is_open(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether the step from a square to the next is clear to sight and crosses no window."""
        return self.is_clear(x, y, dx, dy) and not self.meets_window(x, y, dx, dy)

    def meets_window(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether the step from (x, y) by (dx, dy) would cross a window or, diagonally, brush past one."""
        if not self.windows:
            return False
        if dx and dy:
            return not self.windows.isdisjoint([(x, y, dx, 0), (x + dx, y, 0, dy), (x, y, 0, dy), (x, y + dy, dx, 0)])
        return (x, y, dx, dy) in self.windows

    def is_clear(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether sight passes from (x, y) to the next square by (dx, dy), with no wall or shut door in the way.

        Diagonally, one way round the corner is enough.
        """
        if dx and dy:
            return any(self.ways_round(x, y, dx, dy))
        return (x + dx, y + dy) not in self._opaque and (x, y, dx, dy) not in self.thin

    def ways_round(self, x: int, y: int, dx: int, dy: int) -> tuple[bool, bool]:
        """For a diagonal step, say whether each way round the corner is clear: across first, and down or up first."""
        clear = self.is_clear
        return clear(x, y, dx, 0) and clear(x + dx, y, 0, dy), clear(x, y, 0, dy) and clear(x, y + dy, dx, 0)

    def _work_out_sight(self, one: Square, other: Square) -> bool:
        """Whether a line of sight runs from one square to the other, traced afresh. None starts in an opaque square."""
        return one not in self._opaque and self._as_far_as(one, other, self.is_clear) == other

    def seen_from(self, start: Square) -> frozenset[Square]:
        """Return every square of the grid that is in sight of `start`, and the walls and shut doors that bound them.

        `start` itself is included. Without a grid the set is empty.
        """
        if not (grid := self.grid):
            return frozenset()
        if grid.holds(start) and start not in self._opaque:
            seen = squares_in_sight(start, grid.width, grid.height, self.is_clear, self.sees)
        else:
            seen = {start, *(square for square in grid.squares() if self.sees(start, square))}
        into_walls = ((x, y, dx, dy) for x, y in seen for dx, dy in AROUND if (x + dx, y + dy) in self._opaque)
        walls = {(x + dx, y + dy) for x, y, dx, dy in into_walls if (x, y, dx, dy) not in self.thin}
        return frozenset(seen | walls)

    def bits_exposed_to(self, start: Square) -> int:
        """Return the squares in sight of `start`, less walls and shut doors, as one number with a bit for each square.

        It is 0 if `start` is itself a wall or a shut door.
        """
        return self.bits_seen_from(start) & ~self._opaque_bits if start not in self._opaque else 0

    @cached_property
    def _opaque_bits(self) -> int:
        """The squares that block sight, as one number with a bit for each. It is 0 without a grid."""
        return self.grid.bits(self._opaque) if self.grid else 0

    def _behind_corner(self, shooter: Square, target: Square) -> bool:
        """Whether a wall touches a corner of the target's square that is close to the line, on the shooter's side."""
        to_x, to_y = shooter[0] - target[0], shooter[1] - target[1]
        length = math.hypot(to_x, to_y)
        return any(
            dx * to_x + dy * to_y > 0
            and abs(dx * to_y - dy * to_x) / 2 < _SHOULDER * length
            and not all(self.ways_round(*target, dx, dy))
            for dx, dy in _DIAGONAL
        )

    def _clipped(self, start: Square, end: Square) -> tuple[Square, Square] | None:
        """Return the two ends of the part of a line that crosses the grid, since a vehicle may be kilometres off it.

        It is None if the line misses the grid, or there is no grid.
        """
        if not (grid := self.grid):
            return None
        enters, leaves = 0.0, 1.0
        for first, last, size in zip(start, end, (grid.width, grid.height), strict=True):
            if first != last:
                low, high = sorted(((-1 - first) / (last - first), (size - first) / (last - first)))
                enters, leaves = max(enters, low), min(leaves, high)
            elif not -1 <= first <= size:
                return None
        return (_along(start, end, enters), _along(start, end, leaves)) if enters <= leaves else None


def _steps_across(segments: Iterable[Segment]) -> Iterator[GridStep]:
    """Yield each orthogonal step, in both directions, that crosses one of these segments of thin wall, door or window.

    A step is `(x, y, dx, dy)`. Diagonal steps are not included.
    """
    for (x1, y1), (x2, y2) in edges_of(segments):
        yield x1, y1, x2 - x1, y2 - y1
        yield x2, y2, x1 - x2, y1 - y2


def steps(start: Square, end: Square) -> Iterator[GridStep]:
    """Yield each step of the line between two squares' centres, as the x and y that it leaves and its dx and dy.

    Where the line runs exactly through a corner, it steps diagonally.
    """
    x, y = start
    across, down = abs(end[0] - x), abs(end[1] - y)
    right = 1 if end[0] > x else -1
    lower = 1 if end[1] > y else -1
    lead = down - across  # Below 0, the next upright line comes before the next level one.
    while (x, y) != end:
        dx = right if lead <= 0 else 0
        dy = lower if lead >= 0 else 0
        yield x, y, dx, dy
        x += dx
        y += dy
        lead += 2 * (down * abs(dx) - across * abs(dy))


def lies_between(square: Square, start: Square, end: Square) -> bool:
    """Whether the line between the centres of `start` and `end` passes through `square`, which is neither of them."""
    across, down = end[0] - start[0], end[1] - start[1]
    x, y = square[0] - start[0], square[1] - start[1]
    if square in (start, end) or 2 * abs(x * down - y * across) >= abs(across) + abs(down):
        return False
    return max(steps_apart(square, start), steps_apart(square, end)) <= steps_apart(start, end)


def _along(start: Square, end: Square, share: float) -> Square:
    """Return the square that lies this share of the way from start to end."""
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)
