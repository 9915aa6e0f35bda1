"""The shortest ways on foot, in eight directions. Lengths are in squares."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush

from rules.space.layout import AROUND, Layout
from rules.space.model import COVER, DOOR, LOCKED_DOOR, ROUGH, WALL
from rules.space.squares import Square
from rules.text import limits

Squares = frozenset[Square]
_Exits = tuple[tuple[int, int, float], ...]  # By dx and dy, at a cost.
_Reached = dict[Square, tuple[float, Square]]  # The cost of getting there, and the square before.
# What a diagonal step costs, by the option `diagonals`. But for `exact`, a way's cost is then rounded down: so two
# alternating steps cost 3, and of two ways that are equally long the straighter is taken.
_DIAGONALS = {"exact": math.sqrt(2), "equal": 1.001, "alternating": 1.5}
_SLOW = 2  # Times the cost, for entering rough ground or low cover.
_MOST_SQUARES = 2 * limits.MAP_SIDE**2  # Where a search on ground with no edges gives up.


@dataclass(frozen=True, slots=True)
class Route:
    squares: tuple[Square, ...]  # From the start to the end.
    costs: tuple[float, ...]  # Of getting as far as each.

    @property
    def end(self) -> Square:
        return self.squares[-1]

    @property
    def cost(self) -> float:
        return self.costs[-1]

    def first(self, count: int) -> "Route":
        return Route(self.squares[:count], self.costs[:count])

    def cut(self, limit: float, taken: Squares) -> "Route":
        """As much of it as is within the limit and ends on a free square."""
        fitting = (n for n, square in enumerate(self.squares) if self.costs[n] <= limit + 1e-9 and square not in taken)
        return self.first(max(fitting, default=0) + 1)

    def corners(self) -> list[Square]:
        """Its ends, and where it turns."""
        line = self.squares
        turns = [
            b for a, b, c in zip(line, line[1:], line[2:], strict=False) if (2 * b[0] - a[0], 2 * b[1] - a[1]) != c
        ]
        return [line[0], *turns, line[-1]]


@lru_cache(maxsize=32)
def paths_on(layout: Layout, diagonals: str = "exact") -> "Paths":
    return Paths(layout, diagonals)


def squares_apart(across: float, down: float, diagonals: str) -> float:
    """The distance in squares between two points that are so far apart along each axis."""
    longer, shorter = max(abs(across), abs(down)), min(abs(across), abs(down))
    if diagonals == "exact":
        return math.hypot(across, down)
    return longer if diagonals == "equal" else longer + shorter // 2


class Paths:
    """Get one from `paths_on`. In each question, `barred` squares cannot be entered, as a foe's cannot."""

    def __init__(self, layout: Layout, diagonals: str = "exact") -> None:
        self.layout = layout
        self._diagonal, self._in_whole_squares = _DIAGONALS[diagonals], diagonals != "exact"
        self._exits: dict[Square, _Exits] = {}
        # All that can be reached from where a search has failed, so that the next one fails at once.
        self._regions: list[Squares] = []
        self.to = lru_cache(maxsize=64)(self._to)
        self.beside = lru_cache(maxsize=256)(self._beside)
        self.within = lru_cache(maxsize=16)(self._within)

    def _to(self, start: Square, end: Square, barred: Squares) -> Route | None:
        return self._shortest(start, end, {end} - barred, barred, 0)

    def _beside(self, start: Square, other: Square, barred: Squares, taken: Squares) -> Route | None:
        """To the nearest free square from which the other can be touched."""
        x, y = other
        touching = {other, *((x + dx, y + dy) for dx, dy in AROUND if self.layout.is_clear(x + dx, y + dy, -dx, -dy))}
        free = {square for square in touching if square == start or square not in taken}
        ends = {square for square in free if self.layout.terrain(square) not in (WALL, LOCKED_DOOR)}
        return self._shortest(start, other, ends, barred, self._diagonal)

    def _within(self, start: Square, limit: float, barred: Squares) -> dict[Square, float]:
        """The cost of each square in reach, nearest first. The result is shared: do not change it."""
        reached: _Reached = {}
        if self._in_whole_squares and limit < math.inf:
            limit = self._counted(limit) + 0.5
        found = self._search(start, barred, lambda _: 0, reached, limit)
        return {square: self._counted(reached[square][0]) for square in found}

    def _counted(self, cost: float) -> float:
        return math.floor(cost + 1e-6) if self._in_whole_squares else cost

    def _shortest(self, start: Square, goal: Square, ends: set[Square], barred: Squares, slack: float) -> Route | None:
        """To any of the ends, which are all within `slack` of the goal."""

        def at_least(square: Square) -> float:
            across, down = abs(goal[0] - square[0]), abs(goal[1] - square[1])
            return max(0, max(across, down) + (self._diagonal - 1) * min(across, down) - slack)

        region = next((region for region in self._regions if start in region), None)
        if not ends or (region and region.isdisjoint(ends)):
            return None
        reached: _Reached = {}
        found = (square for square in self._search(start, barred, at_least, reached, math.inf) if square in ends)
        if (end := next(found, None)) is None:
            if region is None and self.layout.grid and self.layout.grid.holds(start):
                self._regions.append(frozenset(self._within(start, math.inf, frozenset())))
            return None
        squares = [end]
        while squares[-1] != start:
            squares.append(reached[squares[-1]][1])
        return Route(tuple(reversed(squares)), tuple(self._counted(reached[square][0]) for square in reversed(squares)))

    def _search(
        self, start: Square, barred: Squares, at_least: Callable[[Square], float], reached: _Reached, limit: float
    ) -> Iterator[Square]:
        """A*: each square as the shortest way to it becomes known. `at_least` is a floor on what is still to go."""
        reached[start] = (0, start)
        queue, done = [(0.0, 0.0, start)], set[Square]()
        while queue and len(done) < _MOST_SQUARES:
            x, y = square = heappop(queue)[2]
            if square in done:
                continue
            done.add(square)
            yield square
            so_far = reached[square][0]
            for dx, dy, step in self.exits(square):
                onto, cost = (x + dx, y + dy), so_far + step
                known = reached.get(onto)
                if (known is None or cost < known[0] - 1e-9) and cost <= limit + 1e-9 and onto not in barred:
                    reached[onto] = (cost, square)
                    heappush(queue, (round(cost + at_least(onto), 6), -cost, onto))

    def exits(self, square: Square) -> _Exits:
        """The steps that can be taken from a square. Nobody walks off a grid, though somebody may walk on to it."""
        if (known := self._exits.get(square)) is not None:
            return known
        layout, grid = self.layout, self.layout.grid
        on_grid = grid is not None and grid.holds(square)
        found = []
        for dx, dy in AROUND:
            onto = (square[0] + dx, square[1] + dy)
            if (grid and on_grid and not grid.holds(onto)) or (terrain := layout.terrain(onto)) in (WALL, LOCKED_DOOR):
                continue
            if (
                all(layout.ways_round(*square, dx, dy))
                if dx and dy
                else layout.thin.get((*square, dx, dy), DOOR) == DOOR
            ):
                step = self._diagonal if dx and dy else 1.0
                found.append((dx, dy, step * (_SLOW if terrain in (ROUGH, COVER) else 1)))
        exits = _shared(tuple(found))
        if on_grid:
            self._exits[square] = exits
        return exits


@lru_cache(maxsize=1024)
def _shared(exits: _Exits) -> _Exits:
    """Most squares have the same exits as many others, so one copy serves them all."""
    return exits
